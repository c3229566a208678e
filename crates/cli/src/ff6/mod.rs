//! `luckwright ff6`.

mod action;
mod battle;
mod files;
pub(crate) mod live;
mod record;
mod route;
mod save;
mod verify;

use clap::Subcommand;
use luckwright_core::Result;
use luckwright_core::words::{counted, list};

use crate::ui::{Exit, Ui};

#[derive(Subcommand)]
pub(crate) enum Command {
    #[command(flatten)]
    Battle(battle::Command),
    #[command(flatten)]
    Action(action::Command),
    #[command(flatten)]
    Route(route::Command),
    #[command(flatten)]
    Live(live::Command),
    Record(record::Args),
    Save(save::Args),
    Verify(verify::Args),
}

impl Command {
    pub(crate) fn run(self, ui: &mut Ui) -> Result<Exit> {
        match self {
            Self::Battle(args) => args.run(ui),
            Self::Action(args) => args.run(ui),
            Self::Route(args) => args.run(ui),
            Self::Live(args) => args.run(ui),
            Self::Record(args) => args.run(ui),
            Self::Save(args) => args.run(ui),
            Self::Verify(args) => args.run(ui),
        }
    }
}

/// An NTSC console shows 60.0988 frames a second.
const FRAME_MS: f64 = 16.639;

/// `1500 frames (25.0 s)`.
fn duration(frames: u64) -> String {
    format!("{} ({:.1} s)", counted(frames, "frame"), frames as f64 * FRAME_MS / 1000.0)
}
