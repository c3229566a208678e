//! `ff6.live`: what one reading of work RAM says.

use luckwright_core::{Locate, Progress, Result, snes_state};
use luckwright_request::{Blob, Request};
use schemars::JsonSchema;
use serde::Deserialize;

use super::view::View;
use super::watcher::Watcher;
use crate::files::rom::Rom;
use crate::rules::Pick;
use crate::rules::action::ActionScenario;
use crate::rules::field::Route;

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
    /// The frames from setting off on the last step until the game samples the counter, in
    /// place of the game's own.
    pub offset: Option<i32>,
    /// An action to time in a battle, with its `want`. The game gives the fighters and the index.
    pub action: Option<ActionScenario>,
    /// A route to plan, as `ff6.plan` takes it. The game gives the counters.
    pub route: Option<Route>,
    /// The leg that the player is on; by default the first on this map.
    pub leg: Option<Pick>,
    /// The steps already taken on that leg.
    pub step: Option<u32>,
}

impl Request for LiveRequest {
    const OP: &'static str = "ff6.live";
    type Reply = View;

    fn answer(self, progress: &dyn Progress) -> Result<View> {
        let rom = self.rom_base64.as_deref().map(Rom::read).transpose().at("rom_base64")?;
        let mut watcher = Watcher::new(rom, self.want, self.offset)?;
        if let Some(action) = self.action {
            watcher.set_action(action).at("action")?;
        }
        if let Some(route) = self.route {
            watcher.set_route(route).at("route")?;
        }
        watcher.set_position(self.leg.as_ref(), self.step)?;
        let work_ram = snes_state::work_ram_or_part(&self.work_ram_base64).at("work_ram_base64")?;
        watcher.glance(&work_ram, progress).at("work_ram_base64")
    }
}
