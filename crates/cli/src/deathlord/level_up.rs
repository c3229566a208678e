//! `deathlord level-up`.

use luckwright_core::Result;
use luckwright_deathlord::ops::{GainOdds, LevelUpReply, LevelUpRequest};
use luckwright_deathlord::rules::{Class, Distribution};

use super::{or_word, tenths, tries_cells, tries_headers};
use crate::args;
use crate::report::{Report, Table};
use crate::ui::{Exit, Ui};

/// The odds of each hit-point gain at training, and the reloads that a good one takes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  luckwright deathlord level-up --class fighter --con 18")]
pub(crate) struct Args {
    /// The class, by its Japanese or Western name
    #[arg(long)]
    class: Class,
    /// The character's CON
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    con: u8,
    /// What to assume of the roll: flat, two-dice or three-dice
    #[arg(long, value_name = "NAME", value_parser = args::value::<Distribution>, default_value_t)]
    distribution: Distribution,
}

impl Args {
    pub(super) fn run(self, ui: &Ui) -> Result<Exit> {
        let Self { class, con, distribution } = self;
        let reply = ui.ask(LevelUpRequest { class, con, distribution })?;
        ui.show(&reply, &report(&reply))
    }
}

fn report(reply: &LevelUpReply) -> Report {
    let LevelUpReply { class, hit_die, modifier, .. } = reply;
    let headers = ["Roll", "HP gained", "Odds", "This or better"].map(String::from);
    let tries = tries_headers("Tries", &reply.gains[0].tries);
    let mut table = Table::new(headers.into_iter().chain(tries));
    for GainOdds { gain, tries, .. } in &reply.gains {
        let row =
            [gain.roll.into(), or_word(gain.hp, "unknown"), gain.odds.into(), gain.at_least.into()];
        table.row(row.into_iter().chain(tries_cells(tries)));
    }
    let mut report = Report::new();
    report
        .heading(format!("A new level: {class}, 1 to {hit_die} hit points, {modifier:+} for CON"));
    report.table(table).fact("Mean gain", or_word(reply.mean_hp.map(tenths), "unknown"));
    report.warn(&reply.notes);
    report.evidence(reply.evidence);
    report
}
