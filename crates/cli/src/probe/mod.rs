//! The `probe` commands.

mod analysis;
mod program;
mod questions;

use clap::Subcommand;
use luckwright_core::Result;

pub(crate) use self::analysis::add_analysis;
pub(crate) use self::program::address;
use crate::ui::{Exit, Ui};

#[derive(Subcommand)]
pub(crate) enum Command {
    Run(questions::Run),
    Find(questions::Find),
    Check(questions::Check),
}

impl Command {
    pub(crate) fn run(self, ui: &mut Ui) -> Result<Exit> {
        match self {
            Self::Run(args) => args.run(ui),
            Self::Find(args) => args.run(ui),
            Self::Check(args) => args.run(ui),
        }
    }
}
