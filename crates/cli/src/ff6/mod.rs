//! `luckwright ff6`.

mod battle;
mod battle_recover_view;
mod chain;
mod fight_args;
mod files;
mod frames_view;
mod lete;
pub(crate) mod live;
mod places;
mod plan;
mod recover;
mod resets;
mod route_args;
mod save;
mod start_view;
mod tables;
mod verify;
mod walk;

use clap::Subcommand;
use luckwright_core::Result;

use crate::ui::{Exit, Ui};

#[derive(Subcommand)]
pub(crate) enum Command {
    Battle(Box<battle::Args>),
    Chain(chain::Args),
    Walk(walk::Args),
    Recover(recover::Args),
    Plan(plan::Args),
    Resets(resets::Args),
    Lete(lete::Args),
    Places(places::Args),
    Save(save::Args),
    Rng(tables::RngArgs),
    Formations(tables::FormationsArgs),
    Census(tables::CensusArgs),
    Watch(Box<live::watch::Args>),
    Script(live::script::Args),
    Verify(verify::Args),
}

impl Command {
    pub(crate) fn run(self, ui: &mut Ui) -> Result<Exit> {
        match self {
            Self::Battle(args) => args.run(ui),
            Self::Chain(args) => args.run(ui),
            Self::Walk(args) => args.run(ui),
            Self::Recover(args) => args.run(ui),
            Self::Plan(args) => args.run(ui),
            Self::Resets(args) => args.run(ui),
            Self::Lete(args) => args.run(ui),
            Self::Places(args) => args.run(ui),
            Self::Save(args) => args.run(ui),
            Self::Rng(args) => args.run(ui),
            Self::Formations(args) => args.run(ui),
            Self::Census(args) => args.run(ui),
            Self::Watch(args) => args.run(ui),
            Self::Script(args) => args.run(ui),
            Self::Verify(args) => args.run(ui),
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

/// The first `shown` of the items, and how many more there are.
fn abridged(items: &[impl ToString], shown: usize) -> String {
    let head = list(items.iter().take(shown).map(ToString::to_string));
    if items.len() > shown { format!("{head} and {} more", items.len() - shown) } else { head }
}

/// An NTSC console shows 60.0988 frames a second.
const FRAME_MS: f64 = 16.639;

/// `1500 frames (25.0 s)`.
fn duration(frames: u64) -> String {
    format!("{} ({:.1} s)", counted(frames, "frame"), frames as f64 * FRAME_MS / 1000.0)
}
