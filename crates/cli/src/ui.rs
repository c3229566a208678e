//! What every command does with its user: read their files, ask, and show the reply.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use luckwright_core::{Error, Result, text};
use luckwright_request::{Blob, Document, MAX_DOCUMENT_BYTES, Request};
use serde::{Serialize, de::DeserializeOwned};

pub(crate) use crate::exit::Exit;
use crate::failure::InputFile;
use crate::progress::Bar;
use crate::report::{Format, Report};
use crate::{embedded, files};

// A TOML file, or an embedded example in its place.
#[derive(clap::Args)]
pub(crate) struct FileOrExample {
    /// A TOML file, or - for standard input (`luckwright example` prints some to start from)
    pub(crate) file: Option<PathBuf>,
    /// Use this embedded example in place of a file
    #[arg(long, value_name = "NAME", conflicts_with = "file")]
    pub(crate) example: Option<String>,
}

/// Remembers which file each key of a request came from, so that an error can name it.
pub(crate) struct Ui {
    format: Format,
    inputs: Vec<InputFile>,
}

impl Ui {
    pub(crate) fn new(format: Format) -> Self {
        Self { format, inputs: Vec::new() }
    }

    /// For a command whose table for programs has another shape than the one for people.
    pub(crate) fn is_csv(&self) -> bool {
        self.format == Format::Csv
    }

    pub(crate) fn inputs(&self) -> &[InputFile] {
        &self.inputs
    }

    /// Reads the file for the request's `key`, such as `rom_base64`.
    pub(crate) fn blob(&mut self, key: &str, path: &Path, limit_bytes: usize) -> Result<Blob> {
        let bytes = files::read(path, limit_bytes)?;
        self.inputs.push(InputFile::Blob { key: key.to_owned(), name: files::name(path) });
        Ok(bytes.into())
    }

    /// Reads the TOML file or the example, if either was given. Its keys are the request's.
    pub(crate) fn document<T: DeserializeOwned>(
        &mut self,
        from: &FileOrExample,
    ) -> Result<Option<T>> {
        let (name, bytes) = match (&from.file, &from.example) {
            (Some(path), _) => (files::name(path), files::read(path, MAX_DOCUMENT_BYTES)?),
            (None, Some(name)) => (format!("example {name}"), embedded::example(name)?.into()),
            (None, None) => return Ok(None),
        };
        self.decode(name, &bytes).map(Some)
    }

    /// Reads a TOML file that is already in memory; `name` is what errors call it.
    pub(crate) fn decode<T: DeserializeOwned>(&mut self, name: String, bytes: &[u8]) -> Result<T> {
        let document = Document::new(bytes).map_err(|error| files::about(&name, &error))?;
        let value = match document.decode() {
            Err(error) if error.path().is_empty() => Err(files::about(&name, &error)),
            other => other,
        };
        self.inputs.push(InputFile::Document { name, document });
        value
    }

    /// Answers a request, with a progress bar if it takes over half a second.
    pub(crate) fn ask<R: Request>(&self, request: R) -> Result<R::Reply> {
        request.answer(&Bar::new())
    }

    /// Prints the reply itself as JSON, or the report of it in any other format.
    pub(crate) fn show(&self, reply: &impl Serialize, report: &Report) -> Result<Exit> {
        let output = match self.format {
            Format::Table => report.to_terminal(),
            Format::Csv => report.to_csv(),
            Format::Markdown => report.to_markdown(),
            Format::Json => {
                serde_json::to_string_pretty(reply)
                    .map_err(|cause| Error::new(cause.to_string()))?
                    + "\n"
            }
        };
        match self.format {
            Format::Table => checked(anstream::stdout().write_all(output.as_bytes()))?,
            _ => print_bytes(output.as_bytes())?,
        }
        if self.is_csv() {
            report.csv_notes().iter().for_each(|note| tell("note", note));
        }
        report.notes().iter().for_each(|note| tell("note", note));
        let Some(reason) = report.no_answer_reason() else { return Ok(Exit::Answer) };
        if matches!(self.format, Format::Csv | Format::Json) {
            tell("no answer", reason);
        }
        Ok(Exit::NoAnswer)
    }
}

/// Writes to standard output, untouched.
pub(crate) fn print_bytes(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    checked(stdout.write_all(bytes).and_then(|()| stdout.flush()))
}

/// Writes a labelled line to standard error.
pub(crate) fn tell(label: &str, message: &str) {
    let line = format!("{label}: {}", text::printable(message));
    let options = textwrap::Options::new(crate::report::WIDTH).subsequent_indent("  ");
    // With standard error closed there is nobody to tell.
    let _ = writeln!(io::stderr(), "{}", textwrap::fill(&line, options.break_words(false)));
}

/// A reader that has gone away, as `head` does, ends the command quietly.
fn checked(written: io::Result<()>) -> Result<()> {
    written.map_err(|cause| match cause.kind() {
        io::ErrorKind::BrokenPipe => Error::cancelled(),
        _ => Error::new(format!("cannot write the result: {cause}")),
    })
}
