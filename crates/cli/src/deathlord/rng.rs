//! `deathlord rng`.

use std::path::PathBuf;

use luckwright_core::Result;
use luckwright_deathlord::files::snapshot::MAX_FILE_BYTES;
use luckwright_deathlord::ops::rng::{PercentCheck, Phase, RngReply, RngRequest};
use luckwright_deathlord::rules::check::LOCKPICK_CAP;
use luckwright_probe::{Address, Cpu};

use crate::args;
use crate::probe::{add_analysis, address};
use crate::report::Report;
use crate::ui::{Exit, Ui};

/// The scores shown where no reading fits.
const SHOWN_SCORES: [usize; 6] = [0, 1, 2, 42, 97, 108];

/// Run the generator in your own snapshot: next draws, period, and the percent check's reading
#[derive(clap::Args)]
#[command(after_help = "\
This has never been tried on a real Deathlord snapshot; the addresses are from published notes.

Example:
  luckwright deathlord rng game.aws.yaml --count 20")]
pub(crate) struct Args {
    /// An AppleWin state, or a dump of 48 or 64 KiB
    snapshot: PathBuf,
    /// How many draws to list [default: 16]
    #[arg(long, value_name = "N", value_parser = args::number::<usize>)]
    count: Option<usize>,
    /// Assume this phase, whatever memory looks like: creation or play
    #[arg(long, value_parser = args::value::<Phase>)]
    phase: Option<Phase>,
    /// The generator's address [default: 0x6780 in creation, 0x4AE0 in play]
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    entry: Option<u32>,
    /// Where it leaves the draw: a register or an address [default: a]
    #[arg(long, value_name = "PLACE")]
    result: Option<String>,
    /// 6502 or 65c02 [default: the state's own, or else 65c02]
    #[arg(long, value_parser = str::parse::<Cpu>)]
    cpu: Option<Cpu>,
    /// The most instructions to spend looking for the cycle [default: 1_000_000_000]
    #[arg(long, value_name = "N", value_parser = args::number::<u64>)]
    budget: Option<u64>,
}

impl Args {
    pub(crate) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let Self { snapshot, count, phase, entry, result, cpu, budget } = self;
        let file_base64 = ui.blob("file_base64", &snapshot, MAX_FILE_BYTES)?;
        let reply = ui.ask(RngRequest { file_base64, phase, entry, result, cpu, count, budget })?;
        ui.show(&reply, &report(&reply))
    }
}

fn report(reply: &RngReply) -> Report {
    let mut report = Report::new();
    let phase = if reply.phase == Phase::Creation { "character creation" } else { "play" };
    let found = reply.marks.iter().filter(|mark| mark.found).count();
    report.fact("Phase", format!("{phase} ({found} of {} signs found)", reply.marks.len()));
    report.fact("Generator", format!("{}, on a {}", Address(reply.entry), reply.cpu));
    add_analysis(&mut report, &reply.generator);
    if reply.phase == Phase::Creation && reply.generator.period.is_some() {
        report.text(
            "A re-roller that answers at once, with the same draws spent each time, goes round this \
             cycle: what has not come up by then never will. Waiting at the prompt spends draws, and \
             so breaks the rhythm.",
        );
    }
    if let Some(cap) = reply.lockpick_cap {
        report.heading("The rules in this copy");
        if let Some(check) = &reply.percent_check {
            add_percent_check(&mut report, check);
        } else {
            report.fact("Percent check", "could not be run");
        }
        let table = reply.search_table.map(|at| format!("as published, at {}", Address(at)));
        report.fact(
            "Search table",
            table.unwrap_or_else(|| "the published one is not in memory".to_owned()),
        );
        let verdict =
            if u16::from(cap) == LOCKPICK_CAP { "as published" } else { "not the published 97" };
        report.fact("Lock limit", format!("{cap} at $93D0, {verdict}"));
    }
    report.evidence(reply.evidence).warn(&reply.notes);
    report
}

fn add_percent_check(report: &mut Report, check: &PercentCheck) {
    if let Some(reading) = check.reading {
        let odd =
            if reading.carry { "an odd score gains 1" } else { "an odd score is rounded down" };
        let equal = if reading.inclusive { "succeeds" } else { "fails" };
        report.fact("Percent check", format!("{odd}; a byte equal to the threshold {equal}"));
        report.fact(
            "Keys for a party file",
            format!("carry = {}, inclusive = {}", reading.carry, reading.inclusive),
        );
    } else {
        let counts = SHOWN_SCORES.map(|score| format!("{score} gives {}", check.successes[score]));
        report.fact(
            "Percent check",
            format!("fits no published reading; of 256, a score of {}", counts.join(", ")),
        );
    }
    let state = if check.set_on_success { "set" } else { "clear" };
    report.fact(
        "Called with",
        format!(
            "the score in {}; success is {} {state}",
            check.score_in.to_uppercase(),
            check.flag
        ),
    );
}
