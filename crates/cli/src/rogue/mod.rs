//! The `rogue` commands.

mod conditions;
mod debug;
mod fight;
mod items;
mod level;
mod lists;
mod new_game;
mod next;
mod patch;
mod recover;
mod save;
mod search;
mod views;

use clap::Subcommand;
use luckwright_core::Result;

use crate::ui::{Exit, Ui};

#[derive(Subcommand)]
pub(crate) enum Command {
    Recover(recover::Args),
    Items(items::Args),
    NewGame(new_game::Args),
    Level(level::Args),
    Search(search::Args),
    Save(save::Args),
    Fight(fight::Args),
    Next(next::Args),
    Debug(debug::DebugArgs),
    Create(debug::CreateArgs),
    Patch(patch::Args),
}

impl Command {
    pub(crate) fn run(self, ui: &mut Ui) -> Result<Exit> {
        match self {
            Self::Recover(args) => args.run(ui),
            Self::Items(args) => args.run(ui),
            Self::NewGame(args) => args.run(ui),
            Self::Level(args) => args.run(ui),
            Self::Search(args) => args.run(ui),
            Self::Save(args) => args.run(ui),
            Self::Fight(args) => args.run(ui),
            Self::Next(args) => args.run(ui),
            Self::Debug(args) => args.run(ui),
            Self::Create(args) => args.run(ui),
            Self::Patch(args) => args.run(ui),
        }
    }
}
