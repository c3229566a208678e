//! `ff6.live`: what one reading of work RAM says.

use crate::files::rom::Rom;
use crate::rules::Pick;
use crate::rules::field::{Counters, Route};
use luckwright_core::{Evidence, Locate, Progress, Result, snes_state};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Calibration, Checked, Coming, NextBattle, RouteView, Scene, Watcher};
use luckwright_request::{Blob, Request};

/// What comes next in a game, given its work RAM.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LiveRequest {
    /// A save state, or work RAM from `$7E0000`, at least up to `$7E3B40`.
    pub work_ram_base64: Blob,
    /// A ROM of the game or of a hack.
    pub rom_base64: Option<Blob>,
    /// Conditions on the next battle's start, such as `preemptive`.
    #[serde(default)]
    pub want: Vec<String>,
    /// The frames from setting off on the last step until the game samples the counter.
    pub offset: Option<i32>,
    /// A route to plan, as `ff6.plan` takes it. The game gives the counters.
    pub route: Option<Route>,
    /// The leg that the player is on; by default the first on this map.
    pub leg: Option<Pick>,
    /// The steps already taken on that leg.
    pub step: Option<u32>,
}

/// A game as it stands, and what comes next.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct View {
    /// The frame counter (`$021E`), which is 1 to 60 in FF6.
    pub frame: u8,
    /// The encounter counters, as `ff6.walk` takes them.
    pub state: Counters,
    /// Which part of the game is running.
    pub scene: Scene,
    /// The map; 0 and 1 are the world maps.
    pub map: u16,
    /// The steps walked, as the menu shows them.
    pub steps: u32,
    /// The next few battles, if the party keeps walking where it is.
    pub battles: Vec<Coming>,
    /// Why there are none.
    pub no_battles: Option<String>,
    /// How the first of them starts, for each wait.
    pub next: Option<NextBattle>,
    /// The route, if there is one.
    pub route: Option<RouteView>,
    /// The last few battles against their predictions, newest first.
    pub checks: Vec<Checked>,
    /// How many of all the battles seen went against the prediction.
    pub mismatches: u32,
    /// What the battles say of the offset.
    pub calibrations: Vec<Calibration>,
    /// How it is known.
    pub evidence: Evidence,
    /// Signs that this is not FF6 in play. With any, nothing is predicted.
    pub warnings: Vec<String>,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for LiveRequest {
    const OP: &'static str = "ff6.live";
    type Reply = View;

    fn answer(self, progress: &dyn Progress) -> Result<View> {
        let rom = self.rom_base64.as_deref().map(Rom::read).transpose().at("rom_base64")?;
        let mut watcher = Watcher::new(rom, self.want, self.offset)?;
        if let Some(route) = self.route {
            watcher.set_route(route).at("route")?;
        }
        watcher.set_position(self.leg.as_ref(), self.step)?;
        let work_ram = snes_state::work_ram_or_part(&self.work_ram_base64).at("work_ram_base64")?;
        watcher.glance(&work_ram, progress).at("work_ram_base64")
    }
}
