//! `luckwright ff6`.

mod battle;
mod fight_args;
pub(crate) mod files;
pub(crate) mod frames_view;
mod recover_view;
mod start_view;
mod tables;

use clap::Subcommand;
use luckwright_core::Result;

use crate::ui::{Exit, Ui};

#[derive(Subcommand)]
pub(crate) enum Command {
    Battle(Box<battle::Args>),
    Rng(tables::RngArgs),
    Formations(tables::FormationsArgs),
    Census(tables::CensusArgs),
}

impl Command {
    pub(crate) fn run(self, ui: &mut Ui) -> Result<Exit> {
        match self {
            Self::Battle(args) => args.run(ui),
            Self::Rng(args) => args.run(ui),
            Self::Formations(args) => args.run(ui),
            Self::Census(args) => args.run(ui),
        }
    }
}

/// The items with commas between.
fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// `1 frame`, `2 frames`.
fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
