//! Random encounters, which six counters decide, and one byte of the save file seeds.
//!
//! ```
//! use luckwright_ff6::rules::field::{Leg, LegKind, Route};
//!
//! let mut mine = Leg::new(LegKind::Field);
//! (mine.steps, mine.rate, mine.pack) = (Some(29), Some(1), [14, 44, 14, 44].map(Into::into).into());
//! let mut route = Route::default();
//! (route.seed, route.legs) = (Some(13), vec![mine]);
//!
//! let course = route.course(None, None)?;
//! let steps: Vec<_> = course.walk(route.start(None)?).map(|battle| battle.step).collect();
//! assert_eq!(steps, [Some(22)]);
//! # Ok::<(), luckwright_core::Error>(())
//! ```

mod check;
pub(crate) mod counters;
mod course;
mod fill_in;
mod floors;
pub(crate) mod ground;
mod hold_down;
mod leg;
mod leg_keys;
pub mod lete;
mod look_up;
mod outcome;
mod passage;
mod route;
mod seen;
mod titles;
mod walk;
mod warnings;
mod write;

pub use counters::{Counters, Start, seed_after};
pub use course::Course;
pub use ground::Charm;
pub use hold_down::HoldDown;
pub use leg::{Leg, LegKind, Stale};
pub use outcome::{Choice, Encounter, EndState, Halt, Roll};
pub use passage::Passage;
pub use route::{Costs, Floor, Route};
pub use seen::{Point, Seen};
pub use walk::Walk;

pub(crate) use check::{MAX_FLOORS, MAX_LEGS};
pub(crate) use counters::LOAD_GAIN;
pub(crate) use ground::{PACK_SLOT_BYTES, SCRIPTED_SECOND_SLOT};
pub(crate) use look_up::MAX_STALE_ZONES;
