//! The flags that say where a fight is met and what the counter reads, over a scenario file.

use luckwright_ff6::rules::battle::{BattlePlace, Frame, Scenario};

use crate::args;

#[derive(clap::Args)]
#[group(id = "timing", conflicts_with_all = ["frame", "seen", "trials"])]
#[command(next_help_heading = "When to press")]
pub(super) struct TimingArgs {
    /// Where the battle is met: field (a town or dungeon), world, or scripted
    #[arg(long, value_name = "PLACE", value_parser = args::value::<BattlePlace>)]
    place: Option<BattlePlace>,
    /// The frame counter ($021E) now: say how long to wait
    #[arg(long, value_name = "N", value_parser = args::value::<Frame>)]
    now: Option<Frame>,
    /// On a field map, $0047 mod 4 at that counter [default: a row for each]
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    phase: Option<u8>,
    /// The step that starts the battle, if you walk without stopping [default: 1]
    #[arg(long, value_name = "N", value_parser = args::number::<u32>)]
    steps: Option<u32>,
    /// Someone wears Sprint Shoes
    #[arg(long)]
    sprint_shoes: bool,
    /// The steps are on diagonal stairs, where Sprint Shoes do nothing
    #[arg(long)]
    stairs: bool,
    /// The party is in the Magitek armor of the opening, where Sprint Shoes do nothing
    #[arg(long)]
    magitek: bool,
    /// For a scene, hack or console: the frames from setting off on the last step until the game
    /// samples the counter (find it with --trial)
    #[arg(long, value_name = "FRAMES", value_parser = args::number::<i32>)]
    #[arg(allow_negative_numbers = true)]
    offset: Option<i32>,
    /// With no --place: a walk can begin only every fourth frame, of which --now is one
    #[arg(long)]
    every_fourth: bool,
}

impl TimingArgs {
    pub(super) fn apply(self, scenario: &mut Scenario) {
        // A phase belongs to the counter that it was read at, and an offset to its place.
        if self.now.is_some() || self.phase.is_some() {
            scenario.phase = self.phase;
        }
        if self.place.zip(scenario.place).is_some_and(|(new, old)| new != old) {
            scenario.offset = None;
        }
        scenario.place = self.place.or(scenario.place);
        scenario.now = self.now.or(scenario.now);
        scenario.steps = self.steps.or(scenario.steps);
        scenario.offset = self.offset.or(scenario.offset);
        scenario.sprint_shoes |= self.sprint_shoes;
        scenario.stairs |= self.stairs;
        scenario.magitek |= self.magitek;
        scenario.every_fourth |= self.every_fourth;
    }

    /// Whether the flags give a phase that is not read at `--now`.
    pub(super) fn has_lone_phase(&self) -> bool {
        self.phase.is_some() && self.now.is_none()
    }
}
