//! The commands about step routes.

mod import;
mod lete;
mod places;
mod plan;
mod recover;
mod resets;
mod route_args;
mod sheet;
mod typed;
mod walk;

use clap::Subcommand;
use luckwright_core::Result;

use crate::ui::{Exit, Ui};

#[derive(Subcommand)]
pub(crate) enum Command {
    Walk(walk::Args),
    Recover(recover::Args),
    Plan(plan::Args),
    Resets(resets::Args),
    Lete(lete::Args),
    Places(places::Args),
    Import(import::Args),
}

impl Command {
    pub(crate) fn run(self, ui: &mut Ui) -> Result<Exit> {
        match self {
            Self::Walk(args) => args.run(ui),
            Self::Recover(args) => args.run(ui),
            Self::Plan(args) => args.run(ui),
            Self::Resets(args) => args.run(ui),
            Self::Lete(args) => args.run(ui),
            Self::Places(args) => args.run(ui),
            Self::Import(args) => args.run(ui),
        }
    }
}
