//! The `os9` commands, and what `rogue patch` shares with them.

pub(crate) mod edit;
mod edited;
mod get;
pub(crate) mod image;
mod ls;
mod modules;
mod on_demand;
mod poke;

use clap::Subcommand;
use luckwright_core::Result;
use luckwright_core::words::counted;

use crate::ui::{Exit, Ui};

#[derive(Subcommand)]
pub(crate) enum Command {
    Ls(ls::Args),
    Get(get::Args),
    Ident(modules::IdentArgs),
    Verify(modules::VerifyArgs),
    Poke(poke::Args),
}

impl Command {
    pub(crate) fn run(self, ui: &mut Ui) -> Result<Exit> {
        match self {
            Self::Ls(args) => args.run(ui),
            Self::Get(args) => args.run(ui),
            Self::Ident(args) => args.run(ui),
            Self::Verify(args) => args.run(ui),
            Self::Poke(args) => args.run(ui),
        }
    }
}
