//! `luckwright batch`: a JSON request on each line of standard input, a reply on each line out.

use std::io::{self, BufRead, Read};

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
struct Lines<R> {
    input: R,
    /// For UTF-16, its byte-order mark and its line feed.
    wide: Option<([u8; 2], [u8; 2])>,
}

impl<R: BufRead> Lines<R> {
    fn new(mut input: R) -> io::Result<Self> {
        let wide = match input.fill_buf()? {
            [0xFF, 0xFE, ..] | [1..=127, 0, ..] => Some(([0xFF, 0xFE], [b'\n', 0])),
            [0xFE, 0xFF, ..] | [0, 1..=127, ..] => Some(([0xFE, 0xFF], [0, b'\n'])),
            _ => None,
        };
        Ok(Self { input, wide })
    }

    /// `None` at the end of the input. A line that cannot be read is an error of its own.
    fn next_line(&mut self) -> io::Result<Option<Result<String>>> {
        if self.input.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let line = match self.wide {
            Some((mark, feed)) => self.wide_line(mark, feed)?,
            None => self.narrow_line()?,
        };
        Ok(Some(if line.len() > MAX_REQUEST_BYTES {
            Err(Error::limit(format!("the line is longer than {} MiB", MAX_REQUEST_BYTES >> 20)))
        } else {
            text::decode(&line).map_err(|_| Error::new("the line is not UTF-8 or UTF-16 text"))
        }))
    }

    fn narrow_line(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        (&mut self.input).take(MAX_REQUEST_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
        if line.len() > MAX_REQUEST_BYTES && line.last() != Some(&b'\n') {
            self.input.skip_until(b'\n')?;
        }
        Ok(line)
    }

    fn wide_line(&mut self, mark: [u8; 2], feed: [u8; 2]) -> io::Result<Vec<u8>> {
        let (mut line, mut unit) = (mark.to_vec(), [0; 2]);
        while unit != feed {
            match self.input.read_exact(&mut unit) {
                Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => break,
                read => read?,
            }
            if line.len() <= MAX_REQUEST_BYTES {
                line.extend(unit);
            }
        }
        Ok(line)
    }
}
