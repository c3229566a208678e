//! The commands about a battle's start.

mod chain;
mod command;
mod fight_args;
mod frames_view;
mod parts;
mod press_view;
mod recover_view;
mod running;
mod start_view;
mod tables;
mod timing_args;
pub(super) mod typed_lists;

pub(super) use start_view::explanation;

use clap::Subcommand;
use luckwright_core::Result;

use crate::ui::{Exit, Ui};

#[derive(Subcommand)]
pub(crate) enum Command {
    Battle(Box<command::Args>),
    Chain(chain::Args),
    Rng(tables::RngArgs),
    Formations(tables::FormationsArgs),
    Census(tables::CensusArgs),
}

impl Command {
    pub(crate) fn run(self, ui: &mut Ui) -> Result<Exit> {
        match self {
            Self::Battle(args) => args.run(ui),
            Self::Chain(args) => args.run(ui),
            Self::Rng(args) => args.run(ui),
            Self::Formations(args) => args.run(ui),
            Self::Census(args) => args.run(ui),
        }
    }
}
