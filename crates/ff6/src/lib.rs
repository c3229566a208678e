//! The luck of Final Fantasy VI (SNES, US 1.0 and 1.1). The rules are set out in `docs/ff6/rules.md`.
//!
//! `C2/23ED` is a CPU address and `$1FA1` is work RAM.
//!
//! ```
//! use luckwright_ff6::rules::battle::{Fight, Formation, Frame, Lineup, Member, Monster};
//! use luckwright_ff6::rules::Rules;
//!
//! let party = [40, 34, 30, 37].into_iter().zip(0..).map(|(speed, slot)| Member::new(slot, speed));
//! let formation = Formation::new(vec![Monster::new(0, 30), Monster::new(1, 30)]);
//! let fight = Fight::new(&Rules::ORIGINAL, vec![Lineup::new(party.collect(), formation)?], 3)?;
//!
//! assert_eq!(fight.start(Frame::new(1)?).atb[..4], [161, 118, 119, 109]);
//! assert!(fight.start(Frame::new(25)?).preemptive);
//! # Ok::<(), luckwright_core::Error>(())
//! ```

pub mod files;
pub mod generator;
pub mod odds;
pub mod plan;
pub mod recover;
pub mod rules;

// The typed requests gain a field with every new key, so programs outside this project speak JSON.
#[doc(hidden)]
pub mod live;
#[doc(hidden)]
pub mod ops;
#[doc(hidden)]
pub mod record;
#[doc(hidden)]
pub mod verify;
