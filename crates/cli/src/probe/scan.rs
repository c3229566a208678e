//! `probe scan`.

use std::path::{Path, PathBuf};

use luckwright_core::Result;
use luckwright_core::words::list;
use luckwright_probe::Address;
use luckwright_probe::ops::{RunKeys, ScanRequest, Scanned, ScannedRoutine, ShuffledTable, ranges};

use super::analysis::grouped;
use super::machine::MachineArgs;
use super::questions::{BudgetArg, show};
use crate::args;
use crate::report::{Cell, Report, Table, WIDTH};
use crate::ui::{Exit, Ui};

/// The runs of state bytes that a row shows.
const SHOWN_RANGES: usize = 3;

/// Find the routines of a file that behave like random generators, and its shuffled tables
#[derive(clap::Args)]
#[command(after_help = "Example:\n  luckwright probe scan game.nes")]
pub(crate) struct Scan {
    /// A NES or SNES ROM, Apple II state or program, OS-9 module or raw dump
    file: PathBuf,
    /// How many routines to list [default: 10]
    #[arg(long, value_name = "N", value_parser = args::number::<usize>)]
    limit: Option<usize>,
    #[command(flatten)]
    budget: BudgetArg,
    #[command(flatten)]
    machine: MachineArgs,
}

impl Scan {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let flags = self.machine.flags();
        let machine = self.machine.read(Some(self.file.clone()), ui)?;
        let request = ScanRequest { machine, limit: self.limit, budget: self.budget.budget };
        let mut reply = ui.ask(request)?;
        let mut commands = Vec::new();
        for routine in &mut reply.answer.routines {
            let words = command(&self.file, &flags, &routine.run);
            routine.command = Some(words.join(" "));
            commands.push(words);
        }
        show(ui, &reply, |report, scanned| add_findings(report, scanned, &commands))
    }
}

/// The `probe run` command, with each flag and its value as one item.
fn command(file: &Path, given: &[(&'static str, String)], keys: &RunKeys) -> Vec<String> {
    let mut flags = vec![("--entry", format!("{:#X}", keys.entry))];
    flags.extend_from_slice(given);
    flags.extend(keys.banks.iter().map(|at| ("--bank", format!("{:#X}={}", at.address, at.bank))));
    flags.extend(
        keys.registers.iter().map(|(name, value)| ("--register", format!("{name}={value:#X}"))),
    );
    // A shell would take `$10` for a variable.
    flags.extend((keys.result != "a").then(|| ("--result", keys.result.replace('$', "0x"))));
    flags
        .extend(keys.memory.iter().map(|at| ("--memory", format!("{:#X}={}", at.address, at.hex))));
    let start = ["luckwright probe run".to_owned(), quoted(&file.display().to_string())];
    let flags = flags.iter().map(|(flag, value)| format!("{flag} {}", quoted(value)));
    start.into_iter().chain(flags).chain(keys.zeroed.then(|| "--zeroed".to_owned())).collect()
}

/// As a shell needs it. The library would quote every `=`, which no shell does need.
fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || c == '=');
    shlex::try_quote(word).ok().filter(|_| !is_plain).map_or_else(|| word.to_owned(), String::from)
}

fn add_findings(report: &mut Report, scanned: &Scanned, commands: &[Vec<String>]) {
    let headers = ["#", "Entry", "Bank", "State", "Result", "Family", "Period", "Callers"];
    let for_csv = ["Belongs to", "File offset", "Command"];
    let mut table = Table::new(headers.iter().chain(&for_csv)).last_only_in_csv(for_csv.len());
    for (rank, routine) in (1_usize..).zip(&scanned.routines) {
        table.row([rank.into()].into_iter().chain(row(routine)));
    }
    if !scanned.routines.is_empty() {
        report.heading("Routines that behave like a generator, likeliest first").main_table(table);
        let lines = (1..).zip(commands).flat_map(|(rank, words)| wrapped(rank, words));
        report.heading("To go on").picture(lines.map(|line| vec![line.into()]).collect());
    }
    if !scanned.tables.is_empty() {
        let mut table = Table::new(["Address", "Bank", "File offset", "Read by"]);
        for shuffled in &scanned.tables {
            table.row(table_row(shuffled));
        }
        report.heading("Shuffled tables of 256 bytes").table(table);
    }
}

fn row(routine: &ScannedRoutine) -> [Cell; 10] {
    let family = routine.family.as_ref().map(|family| family.name.as_str());
    let plain = family.unwrap_or(if routine.pure {
        "not recognised"
    } else {
        "reads I/O or unmapped memory"
    });
    let leader = routine.belongs_to.map(|leader| Address(leader).to_string());
    let family = match &leader {
        Some(leader) => Cell::from(format!("goes with {leader}")).in_csv(plain),
        None => plain.into(),
    };
    let period = match (routine.period, routine.lower_bound) {
        (Some(period), _) => Cell::from(grouped(period)).in_csv(period),
        (None, Some(bound)) => Cell::from(format!("no repeat in {}", grouped(bound))).in_csv(""),
        (None, None) => Cell::default(),
    };
    [
        Address(routine.entry).to_string().into(),
        bank(routine.bank, Some(routine.entry)),
        Cell::abridged(&ranges(&routine.state_addresses), SHOWN_RANGES),
        (&routine.result).into(),
        family,
        period,
        routine.callers.into(),
        Cell::maybe(leader),
        file_offset(routine.file_offset),
        Cell::maybe(routine.command.as_ref()),
    ]
}

fn table_row(table: &ShuffledTable) -> [Cell; 4] {
    [
        Cell::maybe(table.address.map(|address| Address(address).to_string())),
        bank(table.bank, table.address),
        file_offset(table.file_offset),
        list(table.read_by.iter().copied().map(Address)).into(),
    ]
}

/// A SNES's bank is part of the address, and is written as that is.
fn bank(bank: Option<u16>, address: Option<u32>) -> Cell {
    let is_in_address = address > Some(0xFFFF);
    Cell::maybe(
        bank.map(|bank| if is_in_address { format!("${bank:02X}") } else { bank.to_string() }),
    )
}

fn file_offset(offset: Option<usize>) -> Cell {
    Cell::maybe(offset.map(|offset| format!("{offset:#X}")))
}

/// A command under a comment with its rank, on lines that a shell joins again.
fn wrapped(rank: usize, words: &[String]) -> Vec<String> {
    let mut lines = vec![format!("# {rank}")];
    let mut line = words[0].clone();
    for word in &words[1..] {
        if line.len() + word.len() + 3 > WIDTH {
            lines.push(std::mem::replace(&mut line, "   ".to_owned()) + " \\");
        }
        line = format!("{line} {word}");
    }
    lines.push(line);
    lines
}
