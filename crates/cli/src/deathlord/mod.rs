//! The `deathlord` commands.

mod check;
mod level_up;
mod party;
mod readings;
mod reroll;
mod rng;
mod search;
mod table;

use clap::Subcommand;
use luckwright_core::Result;
use luckwright_deathlord::odds::Tries;

use crate::report::Cell;
use crate::ui::{Exit, Ui};

/// The width of a bar of odds.
const BAR_CHARS: usize = 16;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// The odds of one check: picking, smashing, searching or a monster's attack
    #[command(subcommand)]
    #[command(after_help = "Example:\n  luckwright deathlord check smash --str 18 --siz 16")]
    Check(check::Command),
    /// Whole tables of odds, races and classes, as for a wiki
    #[command(subcommand)]
    #[command(after_help = "Example:\n  luckwright deathlord table smash")]
    Table(table::Command),
    Party(party::Args),
    Search(search::Args),
    Reroll(reroll::Args),
    LevelUp(level_up::Args),
    Rng(rng::Args),
}

impl Command {
    pub(crate) fn run(self, ui: &mut Ui) -> Result<Exit> {
        match self {
            Self::Check(command) => command.run(ui),
            Self::Table(command) => command.run(ui),
            Self::Party(args) => args.run(ui),
            Self::Search(args) => args.run(ui),
            Self::Reroll(args) => args.run(ui),
            Self::LevelUp(args) => args.run(ui),
            Self::Rng(args) => args.run(ui),
        }
    }
}

/// A header for each of `tries`, such as "Tries for 90%".
fn tries_headers(what: &str, tries: &[Tries]) -> Vec<String> {
    let header = |(place, tries): (usize, &Tries)| match place {
        0 => format!("{what} for {}%", tries.percent),
        _ => format!("for {}%", tries.percent),
    };
    tries.iter().enumerate().map(header).collect()
}

fn tries_cells(tries: &[Tries]) -> impl Iterator<Item = Cell> {
    tries.iter().map(|tries| or_word(tries.tries, "never"))
}

fn or_word(value: Option<impl Into<Cell>>, word: &str) -> Cell {
    value.map_or_else(|| word.into(), Into::into)
}

fn tenths(value: f64) -> String {
    format!("{value:.1}")
}
