//! Flags for the points on which the published notes differ. Each command takes those that bear
//! on it.

use luckwright_deathlord::ops::ReadingOptions;
use luckwright_deathlord::rules::check::{Cap, Overflow};

use crate::args;

const HEADING: &str = "Where the published notes differ";

#[derive(clap::Args)]
pub(super) struct Scaling {
    /// The bit dropped in scaling a score joins the sum, so an odd score gains 1/256
    #[arg(long, help_heading = HEADING)]
    carry: bool,
    /// A byte equal to the threshold succeeds, which adds 1/256
    #[arg(long, help_heading = HEADING)]
    inclusive: bool,
}

impl Scaling {
    pub(super) fn options(&self) -> ReadingOptions {
        ReadingOptions { carry: self.carry, inclusive: self.inclusive, ..Default::default() }
    }
}

#[derive(clap::Args)]
pub(super) struct Picking {
    /// What each point of DEX over 12 adds: 3 (wiki, the default) or 2 (walkthrough)
    #[arg(long, value_name = "N", value_parser = args::number::<u8>, help_heading = HEADING)]
    dex_factor: Option<u8>,
    /// When the limit of 97 applies: last (wiki, the default), before-bonus or none (walkthrough)
    #[arg(long, value_name = "WHEN", value_parser = args::value::<Cap>, help_heading = HEADING)]
    cap: Option<Cap>,
    #[command(flatten)]
    scaling: Scaling,
}

impl Picking {
    pub(super) fn options(&self) -> ReadingOptions {
        ReadingOptions { dex_factor: self.dex_factor, cap: self.cap, ..self.scaling.options() }
    }
}

#[derive(clap::Args)]
pub(super) struct Searching {
    /// A byte equal to the threshold succeeds, which adds 1/256
    #[arg(long, help_heading = HEADING)]
    pub(super) inclusive: bool,
    #[command(flatten)]
    pub(super) game: Game,
}

impl Searching {
    pub(super) fn options(&self) -> ReadingOptions {
        let (inclusive, relorded) = (self.inclusive, self.game.relorded);
        ReadingOptions { inclusive, relorded, ..Default::default() }
    }
}

#[derive(clap::Args)]
pub(super) struct Game {
    /// Searches always succeed, as in Deathlord Relorded
    #[arg(long, help_heading = HEADING)]
    pub(super) relorded: bool,
}

#[derive(clap::Args)]
pub(super) struct Attack {
    /// What to assume of a monster's score above 100, which no source covers: limit or wrap
    #[arg(long, value_name = "HOW", value_parser = args::value::<Overflow>, help_heading = HEADING)]
    pub(super) overflow: Option<Overflow>,
}
