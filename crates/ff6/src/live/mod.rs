//! From readings of a running game's work RAM to what comes next. Whoever does the reading keeps
//! a [`Watcher`]; `ff6.live` answers for one reading alone.

mod action;
pub mod address;
mod ahead;
mod calibration;
mod check;
mod game_state;
mod played_route;
mod position;
mod replan;
mod request;
mod rest;
mod route_tracker;
mod screen;
mod script;
mod tracker;
mod view;
mod waits;
mod watcher;

pub use action::ActionView;
pub use ahead::Coming;
pub use calibration::Calibration;
pub use check::{CheckReply, CheckRequest, Checked, Verdict};
pub use game_state::{SPANS, Scene, Seen, WITNESS};
pub use played_route::RouteView;
pub use replan::{LegAhead, Replan, Replanned, RoutePlan};
pub use request::LiveRequest;
pub use screen::Screen;
pub(crate) use screen::WORLD_MAPS;
pub use script::{Emulator, ScriptReply, ScriptRequest};
pub use view::View;
pub use waits::{NextBattle, Wait};
pub use watcher::Watcher;

use luckwright_request::Operation;

pub(crate) const OPERATIONS: &[Operation] = &[
    Operation::of::<LiveRequest>(),
    Operation::of::<CheckRequest>(),
    Operation::of::<ScriptRequest>(),
];
