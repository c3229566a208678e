//! `luckwright ff6 resets`.

use std::path::PathBuf;

use luckwright_core::Result;
use luckwright_ff6::ops::{ResetCosts, ResetsRequest};
use luckwright_ff6::plan::resets::Way;

use super::typed::{self, List};
use crate::args;
use crate::ff6::files::{read_save, read_state};
use crate::report::{Cell, Report, Table, Tone};
use crate::ui::{Exit, Ui};

#[derive(clap::Args)]
pub(super) struct ResetArgs {
    /// The seed of the game as it is loaded now
    #[arg(long, value_name = "N", value_parser = args::number::<u8>, conflicts_with = "save")]
    seed: Option<u8>,
    /// A save file (.srm) that has yet to be loaded, in place of --seed
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// An emulator's save state, in place of --save
    #[arg(long, value_name = "FILE", conflicts_with = "save")]
    state: Option<PathBuf>,
    /// What a reset costs [default: 1]
    #[arg(long, value_name = "FRAMES", value_parser = args::number::<u32>, help_heading = "Resets")]
    reset_cost: Option<u32>,
    /// What a half reset, made on the load screen, costs [default: 1]
    #[arg(long, value_name = "FRAMES", value_parser = args::number::<u32>, help_heading = "Resets")]
    half_reset_cost: Option<u32>,
    /// The most resets
    #[arg(long, value_name = "N", value_parser = args::number::<u32>, help_heading = "Resets")]
    max_resets: Option<u32>,
    /// The most half resets
    #[arg(long, value_name = "N", value_parser = args::number::<u32>, help_heading = "Resets")]
    max_half_resets: Option<u32>,
}

impl ResetArgs {
    pub(super) fn read(self, ui: &mut Ui) -> Result<ResetCosts> {
        Ok(ResetCosts {
            seed: self.seed,
            save_base64: self.save.map(|path| read_save(&path, ui)).transpose()?,
            work_ram_base64: self.state.map(|path| read_state(&path, ui)).transpose()?,
            reset_cost: self.reset_cost,
            half_reset_cost: self.half_reset_cost,
            max_resets: self.max_resets,
            max_half_resets: self.max_half_resets,
        })
    }
}

/// The cheapest resets and half resets from one seed to any of some others
#[derive(clap::Args)]
#[command(after_help = "Example:\n  luckwright ff6 resets --seed 13 --to 29,110,231")]
pub(crate) struct Args {
    /// The seeds wanted, such as 29,110 or 33-36
    #[arg(long, value_name = "LIST", required = true, value_parser = typed::seeds)]
    to: Vec<List<u8>>,
    #[command(flatten)]
    from: ResetArgs,
}

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let from = self.from.read(ui)?;
        let reply = ui.ask(ResetsRequest { to: List::join(self.to), from })?;
        let mut report = Report::new();
        match &reply.no_answer {
            Some(reason) => report.no_answer(format!("No way: {reason}.")),
            None => ways(&mut report, reply.advice.as_deref(), &reply.ways),
        };
        ui.show(&reply, report.evidence(reply.evidence))
    }
}

pub(super) fn ways<'a>(
    report: &'a mut Report,
    advice: Option<&str>,
    ways: &[Way],
) -> &'a mut Report {
    let Some(advice) = advice else { return report };
    let mut table = Table::new(["Seed", "Half resets", "Resets", "Cost"]);
    for way in ways {
        table.row([way.seed.into(), way.half_resets.into(), way.resets.into(), way.cost.into()]);
    }
    report.fact("Cheapest", Cell::new(advice, Tone::Strong)).table(table).text(
        "A reset goes on to load the game, and adds 14 to the seed. A half reset goes only as far \
         as the load screen, and adds 1.",
    )
}
