//! `luckwright batch`: a JSON request on each line of standard input, a reply on each line out.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use luckwright_api::{MAX_REQUEST_BYTES, Operation, error_reply};
use luckwright_core::{Error, Result, text};
use luckwright_request::Blob;

use crate::files;
use crate::progress::Bar;
use crate::ui::{self, Exit};

/// Answer JSON requests from standard input, one a line
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo '{\"index\": 4}' | luckwright batch ff6.rng")]
pub(crate) struct Args {
    /// The operation, such as ff6.battle; leave it out to list them
    op: Option<String>,
    /// An FF6 ROM for each request that has no `rom_base64` of its own; it is read once
    #[arg(long, env = "LUCKWRIGHT_FF6_ROM", value_name = "FILE")]
    rom: Option<OsString>,
    /// A save file for each request that has no `save_base64` of its own
    #[arg(long, value_name = "FILE")]
    save: Option<OsString>,
}

impl Args {
    /// The files that go with every request. An operation that takes no ROM ignores it, since the
    /// variable is set for a whole shell.
    fn files(&self, operation: &Operation) -> Result<Vec<(&'static str, Blob)>> {
        let mut attached = Vec::new();
        for (key, path) in [("rom_base64", &self.rom), ("save_base64", &self.save)] {
            let Some(path) = path.as_ref().filter(|path| !path.is_empty()) else { continue };
            if path == "-" {
                let error = Error::new("standard input carries the requests");
                return Err(error.with_help("name the file").at(key));
            }
            if operation.request_schema()["properties"].get(key).is_some() {
                attached.push((key, files::read(path.as_ref(), MAX_REQUEST_BYTES)?.into()));
            } else if key == "save_base64" {
                let error = Error::new(format!("`{}` has no `{key}`", operation.name()));
                return Err(error.with_help("leave it out").at(key));
            }
        }
        Ok(attached)
    }

    pub(crate) fn run(self) -> Result<Exit> {
        let Some(name) = &self.op else {
            let names = luckwright_api::operations().map(|op| format!("{}\n", op.name()));
            return ui::print_bytes(names.collect::<String>().as_bytes()).map(|()| Exit::Answer);
        };
        let operation = luckwright_api::operation(name).map_err(|error| match error.help() {
            Some(_) => error,
            None => error.with_help("`luckwright batch` lists them"),
        })?;
        let files = self.files(operation)?;
        let unreadable = |cause| Error::new(format!("cannot read standard input: {cause}"));
        let mut lines = Lines::new(io::stdin().lock()).map_err(unreadable)?;
        let mut exit = Exit::Answer;
        while let Some(line) = lines.next_line().map_err(unreadable)? {
            if line.as_ref().is_ok_and(|line| line.trim().is_empty()) {
                continue;
            }
            let reply =
                line.and_then(|line| operation.answer_with_files(&line, &files, &Bar::new()));
            let reply = reply.unwrap_or_else(|error| {
                exit = Exit::BadInput;
                error_reply(&error)
            });
            ui::print_bytes((reply + "\n").as_bytes())?;
        }
        Ok(exit)
    }
}

/// Splits text into lines without reading ahead, and without keeping an endless one. Both CR and LF
/// end a line, so CRLF leaves a blank one.
struct Lines<R> {
    /// UTF-16 comes through as UTF-8.
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    /// The last line was refused before its end.
    is_overlong: bool,
}

impl<R: BufRead> Lines<R> {
    fn new(mut input: R) -> io::Result<Self> {
        // UTF-8 is passed through, so that a line with a bad byte is refused and not mended.
        let wide =
            Some(text::encoding(input.fill_buf()?)).filter(|found| !found.is_ascii_compatible());
        let decoder =
            DecodeReaderBytesBuilder::new().encoding(wide).bom_sniffing(false).build(input);
        Ok(Self { input: BufReader::new(decoder), is_overlong: false })
    }

    /// `None` at the end of the input. A line that cannot be read is an error of its own.
    fn next_line(&mut self) -> io::Result<Option<Result<String>>> {
        while self.is_overlong {
            self.is_overlong = !self.read_line(&mut Vec::new())?;
        }
        if self.input.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let mut line = Vec::new();
        self.is_overlong = !self.read_line(&mut line)?;
        Ok(Some(if line.len() > MAX_REQUEST_BYTES {
            Err(Error::limit(format!("the line is longer than {} MiB", MAX_REQUEST_BYTES >> 20)))
        } else {
            text::decode(&line).map_err(|_| Error::new("the line is not UTF-8 or UTF-16 text"))
        }))
    }

    /// False if the line passes the limit before it ends.
    fn read_line(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        while line.len() <= MAX_REQUEST_BYTES {
            let ready = self.input.fill_buf()?;
            let end = memchr::memchr2(b'\n', b'\r', ready);
            line.extend_from_slice(&ready[..end.unwrap_or(ready.len())]);
            let used = end.map_or(ready.len(), |end| end + 1);
            self.input.consume(used);
            if end.is_some() || used == 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_line_end_will_do_in_any_encoding() {
        let typed = "a\rb\r\n\u{A0D}\nd";
        let little: Vec<u8> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = typed.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [typed.as_bytes(), &little, &big] {
            let mut lines = Lines::new(BufReader::with_capacity(3, bytes)).unwrap();
            let read = std::iter::from_fn(|| lines.next_line().unwrap()).map(Result::unwrap);
            assert_eq!(read.collect::<Vec<_>>(), ["a", "b", "", "\u{A0D}", "d"]);
        }
    }

    #[test]
    fn a_long_line_is_refused_before_its_end_is_read() {
        let input = [vec![b'x'; 33 << 20], b"\nnext".to_vec()].concat();
        let mut unread = &input[..];
        assert!(Lines::new(&mut unread).unwrap().next_line().unwrap().unwrap().is_err());
        assert!(unread.len() > 1 << 19);
        let mut lines = Lines::new(&input[..]).unwrap();
        assert!(lines.next_line().unwrap().unwrap().is_err());
        assert_eq!(lines.next_line().unwrap(), Some(Ok("next".to_owned())));
    }
}
