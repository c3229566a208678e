//! `rogue level`

use luckwright_core::Result;
use luckwright_rogue::ops::{LevelReply, LevelRequest, SeedInput};
use luckwright_rogue::rules::level::Risk;
use luckwright_rogue::rules::{Build, Seed};

use super::views;
use crate::args;
use crate::report::{Cell, Report, Tone};
use crate::ui::{Exit, Ui};

const ROOM_NAMES: [&str; 9] = [
    "top left",
    "top",
    "top right",
    "left",
    "centre",
    "right",
    "bottom left",
    "bottom",
    "bottom right",
];

/// Map a level with its items, monsters, trap and secret doors
#[derive(clap::Args)]
#[command(after_help = "\
A seed fixes only level 1. After that the timing of every key changes the generator, so a deeper
level needs --state and --depth.

Examples:
  luckwright rogue level --state 0fbe03d6fdb56c856a82fd18f2 --depth 25 --hunger-count 2
  luckwright rogue level retail-cfb7-03")]
pub(crate) struct Args {
    /// The game's seed. Beside --state, it adds what each item looks like
    seed: Option<Seed>,
    /// The 13 bytes at $2DE0 as the game starts to build the level, read from an emulator
    #[arg(long, value_name = "HEX")]
    state: Option<String>,
    /// The level's number
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    depth: Option<u8>,
    #[arg(long, help = format!("{} [default: the seed's, or retail]", views::BUILDS))]
    build: Option<Build>,
    /// The lines in the pack; they share 40 slots with the level [default: 5]
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    pool_used: Option<u8>,
    /// The levels built since one had food
    #[arg(long, value_name = "N", value_parser = args::number::<u8>, default_value_t)]
    hunger_count: u8,
    /// The code of a key pressed while the level opens
    #[arg(long, value_name = "CODE", value_parser = args::number::<u8>, default_value_t)]
    key_during_build: u8,
    /// Once the amulet has been seen, the deepest level reached
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    deepest_with_amulet: Option<u8>,
    /// List every draw and what it decides
    #[arg(long)]
    explain: bool,
}

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let reply = ui.ask(LevelRequest {
            seed: self.seed.map(SeedInput::Short),
            state: self.state,
            depth: self.depth,
            build: self.build,
            pool_used: self.pool_used,
            hunger_count: self.hunger_count,
            key_during_build: self.key_during_build,
            deepest_with_amulet: self.deepest_with_amulet,
            trace: self.explain,
        })?;
        ui.show(&reply, &report(&reply))
    }
}

fn report(reply: &LevelReply) -> Report {
    let mut report = Report::new();
    report.fact("Level", reply.depth);
    if let Some(seed) = reply.seed {
        report.fact("Seed", views::seed(seed));
    }
    report.fact("Build", views::builds(&[reply.build]));
    report.fact("Generator once it is built", reply.state.to_string());
    report.fact("Levels since one had food", reply.hunger_count);
    let dark = ROOM_NAMES.into_iter().zip(&reply.rooms).filter(|(_, room)| room.dark == Some(true));
    let dark: Vec<&str> = dark.map(|(name, _)| name).collect();
    if !dark.is_empty() {
        report.fact("Dark rooms", dark.join(", "));
    }
    if reply.overrun.risk != Risk::None {
        report.fact("Stack overrun", Cell::new("may spoil the items and monsters", Tone::Red));
    }
    views::map(&mut report, &reply.view, &reply.legend);
    report.table(views::things(&reply.things));
    if let Some(trace) = &reply.trace {
        report.heading("Draws").main_table(views::draws(trace));
    }
    if reply.depth == 1 {
        report.text(
            "A seed fixes only level 1, and a key pressed while the level opens changes it. Deeper \
             levels depend on the timing of every key: use --state for them.",
        );
    }
    report.evidence(reply.evidence).warn(&reply.notes);
    report
}
