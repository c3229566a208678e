//! `luckwright batch`: a JSON request on each line of standard input, a reply on each line out.

use std::io::{self, BufRead};

use luckwright_api::{MAX_REQUEST_BYTES, error_reply};
use luckwright_core::{Error, Result, text};

use crate::progress::Bar;
use crate::ui::{self, Exit};

/// Answer JSON requests from standard input, one a line
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo '{\"index\": 4}' | luckwright batch ff6.rng")]
pub(crate) struct Args {
    /// The operation, such as ff6.battle; leave it out to list them
    op: Option<String>,
}

impl Args {
    pub(crate) fn run(self) -> Result<Exit> {
        let Some(name) = self.op else {
            let names = luckwright_api::operations().map(|op| format!("{}\n", op.name()));
            return ui::print_bytes(names.collect::<String>().as_bytes()).map(|()| Exit::Answer);
        };
        let operation = luckwright_api::operation(&name).map_err(|error| match error.help() {
            Some(_) => error,
            None => error.with_help("`luckwright batch` lists them"),
        })?;
        let unreadable = |cause| Error::new(format!("cannot read standard input: {cause}"));
        let mut lines = Lines::new(io::stdin().lock()).map_err(unreadable)?;
        let mut exit = Exit::Answer;
        while let Some(line) = lines.next_line().map_err(unreadable)? {
            if line.as_ref().is_ok_and(|line| line.trim().is_empty()) {
                continue;
            }
            let reply = line.and_then(|line| operation.answer(&line, &Bar::new()));
            let reply = reply.unwrap_or_else(|error| {
                exit = Exit::BadInput;
                error_reply(&error)
            });
            ui::print_bytes((reply + "\n").as_bytes())?;
        }
        Ok(exit)
    }
}

/// Splits UTF-8 or UTF-16 into lines without reading ahead, and without keeping an endless one.
/// Both CR and LF end a line, so CRLF leaves a blank one.
struct Lines<R> {
    input: R,
    /// For UTF-16, its byte-order mark and the way to read its units.
    wide: Option<([u8; 2], ReadUnit)>,
    /// The last line was refused before its end.
    is_overlong: bool,
}

type ReadUnit = fn([u8; 2]) -> u16;

impl<R: BufRead> Lines<R> {
    fn new(mut input: R) -> io::Result<Self> {
        let wide: Option<(_, ReadUnit)> = match input.fill_buf()? {
            [0xFF, 0xFE, ..] | [1..=127, 0, ..] => Some(([0xFF, 0xFE], u16::from_le_bytes)),
            [0xFE, 0xFF, ..] | [0, 1..=127, ..] => Some(([0xFE, 0xFF], u16::from_be_bytes)),
            _ => None,
        };
        Ok(Self { input, wide, is_overlong: false })
    }

    /// `None` at the end of the input. A line that cannot be read is an error of its own.
    fn next_line(&mut self) -> io::Result<Option<Result<String>>> {
        while self.is_overlong {
            self.is_overlong = !self.read_line(&mut Vec::new())?;
        }
        if self.input.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let mut line = self.wide.map_or(Vec::new(), |(mark, _)| mark.to_vec());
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
            let has_ended = match self.wide {
                Some((_, read_unit)) => self.read_wide(line, read_unit)?,
                None => self.read_narrow(line)?,
            };
            if has_ended {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn read_narrow(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        let ready = self.input.fill_buf()?;
        let end = memchr::memchr2(b'\n', b'\r', ready);
        line.extend_from_slice(&ready[..end.unwrap_or(ready.len())]);
        let used = end.map_or(ready.len(), |end| end + 1);
        self.input.consume(used);
        Ok(end.is_some() || used == 0)
    }

    fn read_wide(&mut self, line: &mut Vec<u8>, read_unit: ReadUnit) -> io::Result<bool> {
        let mut unit = [0; 2];
        match self.input.read_exact(&mut unit) {
            Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => return Ok(true),
            read => read?,
        }
        let has_ended = matches!(read_unit(unit), 0x0A | 0x0D);
        if !has_ended {
            line.extend(unit);
        }
        Ok(has_ended)
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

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
        let mut lines = Lines::new(BufReader::new(&input[..])).unwrap();
        assert!(lines.next_line().unwrap().unwrap().is_err());
        assert!(lines.input.get_ref().len() > 1 << 19);
        assert_eq!(lines.next_line().unwrap(), Some(Ok("next".to_owned())));
    }
}
