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

pub(crate) mod counters;
mod course;
pub(crate) mod ground;
mod leg;
pub mod lete;
mod look_up;
mod passage;
mod route;
mod titles;
mod walk;

pub use counters::{Counters, Start, seed_after};
pub use course::Course;
pub use ground::Charm;
pub use leg::{Leg, LegKind, Stale};
pub use passage::Passage;
pub use route::{Costs, Floor, Route};
pub use walk::{Choice, Encounter, EndState, Halt, Roll, Walk};

pub(crate) use ground::{PACK_SLOT_BYTES, SCRIPTED_SECOND_SLOT};
