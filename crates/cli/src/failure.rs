//! Prints an error with the flag, or the file and line, that it came from.

use std::io::Write;

use anstyle::{AnsiColor, Style};
use clap::{ArgMatches, parser::ValueSource};
use luckwright_core::archive::ZIP_MEMBER_KEY;
use luckwright_core::text::printable;
use luckwright_core::{Cure, Error, ErrorKind, Key, names};
use luckwright_request::Document;

use crate::exit::Exit;

const MAX_SHOWN_CHARS: usize = 90;

/// A file that went into a request.
pub(crate) enum InputFile {
    /// A whole file under one key.
    Blob { key: String, name: String },
    /// A TOML file whose keys are the request's.
    Document { name: String, document: Document },
}

/// A flag of the command that ran.
pub(crate) struct Flag {
    /// The field that it fills. An error at a request key of that name is the flag's.
    id: String,
    /// `None` for an argument that is known by its position.
    long: Option<String>,
    /// The environment variable that can stand for it.
    variable: Option<String>,
    given: bool,
}

/// The flags of the innermost subcommand.
pub(crate) fn flags(command: &clap::Command, matches: &ArgMatches) -> Vec<Flag> {
    if let Some((name, matches)) = matches.subcommand()
        && let Some(command) = command.find_subcommand(name)
    {
        return flags(command, matches);
    }
    let flag = |arg: &clap::Arg| {
        let id = arg.get_id().as_str();
        let given = matches.value_source(id) == Some(ValueSource::CommandLine);
        let variable = arg.get_env().map(|name| name.to_string_lossy().into_owned());
        Flag { id: id.to_owned(), long: arg.get_long().map(str::to_owned), variable, given }
    };
    command.get_arguments().map(flag).collect()
}

/// Tells the user, and gives the way to exit.
pub(crate) fn report(error: &Error, inputs: &[InputFile], flags: &[Flag]) -> Exit {
    if error.kind() == ErrorKind::Cancelled {
        return Exit::Answer;
    }
    let (red, bold) = (AnsiColor::Red.on_default().bold(), Style::new().bold());
    let mut lines = vec![format!("{red}error{red:#}: {}", printable(error.message()))];
    lines.extend(whereabouts(error, inputs, flags).iter().map(|line| printable(line)));
    if let Some(help) = error.help() {
        let cure = error.cure().map(|cure| format!(" ({})", word_cure(cure, flags)));
        lines.push(format!("{bold}help{bold:#}: {}{}", printable(help), cure.unwrap_or_default()));
    }
    // With standard error closed there is nobody to tell.
    let _ = writeln!(anstream::stderr(), "{}", lines.join("\n"));
    Exit::BadInput
}

/// The flag that fills a request's key.
fn flag_for<'a>(key: &str, flags: &'a [Flag]) -> Option<&'a Flag> {
    // Work RAM is the one file whose flag has another name than its key.
    let stem = if key == "work_ram_base64" { "state" } else { key.trim_end_matches("_base64") };
    let fills =
        |flag: &Flag| flag.long.iter().chain([&flag.id]).any(|name| names::same(name, stem));
    flags.iter().find(|flag| fills(flag))
}

/// A cure as a flag or a command.
fn word_cure(cure: Cure, flags: &[Flag]) -> String {
    match cure {
        Cure::SetKey(ZIP_MEMBER_KEY) => "write the file as ZIP/NAME".to_owned(),
        Cure::SetKey(key) => match flag_for(key, flags) {
            Some(Flag { long: Some(long), variable: Some(variable), .. }) => {
                format!("add --{long}, or set {variable}")
            }
            Some(Flag { long: Some(long), .. }) => format!("add --{long}"),
            _ => format!("key `{key}`"),
        },
        Cure::Ask("os9.repair") => "`luckwright os9 verify --repair`".to_owned(),
        Cure::Ask(operation) => format!("`luckwright {}`", operation.replace('.', " ")),
        _ => "`luckwright example` prints some".to_owned(),
    }
}

fn whereabouts(error: &Error, inputs: &[InputFile], flags: &[Flag]) -> Vec<String> {
    let (Some(Key::Name(first)), Some(key)) = (error.path().first(), error.key()) else {
        return Vec::new();
    };
    let flag = flag_for(first, flags);
    // A flag that was given overrides the file, so the fault is then the flag's.
    let overridden = flag.is_some_and(|flag| flag.given);
    let in_file = inputs.iter().rev().find_map(|input| match input {
        InputFile::Blob { key, name } => (key == first).then(|| vec![format!("  --> {name}")]),
        InputFile::Document { .. } if overridden => None,
        InputFile::Document { name, document } => {
            let (number, line) = document.line_of(error.path())?;
            let line: String = line.chars().take(MAX_SHOWN_CHARS).collect();
            Some(vec![format!("  --> {name}:{number}, key {key}"), format!("{number:>5} | {line}")])
        }
    });
    in_file.unwrap_or_else(|| match flag {
        Some(Flag { long: Some(long), given: true, .. }) => vec![format!("  --> flag --{long}")],
        Some(Flag { long: Some(long), .. }) => vec![format!("  --> see --{long}")],
        Some(Flag { id, .. }) => vec![format!("  --> argument {}", id.to_uppercase())],
        None => vec![format!("  --> key {key}")],
    })
}
