//! The `probe` commands.

mod analysis;
mod machine;
mod program;
mod questions;
mod scan;

use clap::Subcommand;
use luckwright_core::Result;

pub(crate) use self::analysis::add_analysis;
pub(crate) use self::machine::address;
use crate::ui::{Exit, Ui};

#[derive(Subcommand)]
pub(crate) enum Command {
    Scan(scan::Scan),
    Run(questions::Run),
    Find(questions::Find),
    Check(questions::Check),
}

impl Command {
    pub(crate) fn run(self, ui: &mut Ui) -> Result<Exit> {
        match self {
            Self::Scan(args) => args.run(ui),
            Self::Run(args) => args.run(ui),
            Self::Find(args) => args.run(ui),
            Self::Check(args) => args.run(ui),
        }
    }
}
