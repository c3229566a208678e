//! The commands about luck inside a fight.

mod action_args;
mod command;
mod fighter_args;
mod monsters;
mod odds_view;
mod parts;
mod slots;
mod views;

pub(crate) use action_args::ChosenAction;

use clap::Subcommand;
use luckwright_core::Result;

use crate::ui::{Exit, Ui};

#[derive(Subcommand)]
pub(crate) enum Command {
    Action(Box<command::Args>),
    Slots(slots::Args),
    Monsters(monsters::Args),
}

impl Command {
    pub(crate) fn run(self, ui: &mut Ui) -> Result<Exit> {
        match self {
            Self::Action(args) => args.run(ui),
            Self::Slots(args) => args.run(ui),
            Self::Monsters(args) => args.run(ui),
        }
    }
}
