//! From readings of a running game's work RAM to what comes next. Whoever does the reading keeps
//! a [`Watcher`]; `ff6.live` answers for one reading alone.

pub mod address;
mod ahead;
mod calibration;
mod check;
mod position;
mod reading;
mod replan;
mod screen;
mod script;
mod tracker;
mod view;
mod waits;
mod watcher;

pub use ahead::Coming;
pub use calibration::Calibration;
pub use check::{CheckReply, CheckRequest, Checked, Seen, Verdict};
pub use reading::{SPANS, Scene, WITNESS};
pub use replan::{LegAhead, Replan, Replanned, RoutePlan, RouteView};
pub use screen::Screen;
pub(crate) use screen::WORLD_MAPS;
pub use script::{Emulator, ScriptReply, ScriptRequest};
pub use view::{LiveRequest, View};
pub use waits::{NextBattle, Wait};
pub use watcher::Watcher;

use luckwright_request::Operation;

pub(crate) const OPERATIONS: &[Operation] = &[
    Operation::of::<LiveRequest>(),
    Operation::of::<CheckRequest>(),
    Operation::of::<ScriptRequest>(),
];
