//! The `live` commands.

use clap::Subcommand;
use luckwright_core::Result;

use crate::ui::{Exit, Ui};

#[derive(Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self, _ui: &mut Ui) -> Result<Exit> {
        match self {}
    }
}
