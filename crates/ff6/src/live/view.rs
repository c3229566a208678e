//! What a watcher says of a game.

use luckwright_core::Evidence;
use schemars::JsonSchema;
use serde::Serialize;

use super::action::ActionView;
use super::ahead::Coming;
use super::calibration::Calibration;
use super::check::Checked;
use super::game_state::Scene;
use super::played_route::RouteView;
use super::screen::Screen;
use super::waits::NextBattle;
use crate::rules::field::Counters;

/// A game as it stands, and what comes next.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct View {
    /// The frame counter (`$021E`), which is 1 to 60 in FF6.
    pub frame: u8,
    /// The encounter counters, as `ff6.walk` takes them. In the menu, these and the map and steps
    /// are as they were when it opened.
    pub state: Counters,
    /// Which part of the game's code is running.
    pub scene: Scene,
    /// What the game is showing.
    pub screen: Screen,
    /// The map; 0 and 1 are the world maps.
    pub map: u16,
    /// The steps walked, as the menu shows them.
    pub steps: u32,
    /// The next few battles, if the party keeps walking where it is.
    pub battles: Vec<Coming>,
    /// Why there are none.
    pub no_battles: Option<String>,
    /// How the first of them starts, for each wait; null unless the party is free to walk.
    pub next: Option<NextBattle>,
    /// In a battle: the generator's index (`$BE`).
    pub battle_index: Option<u8>,
    /// In a battle: the chosen action, if there is one.
    pub action: Option<ActionView>,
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
