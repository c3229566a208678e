//! Runs a game's own random routine and says what it is.
//!
//! Put the code in a [`Memory`] and name its entry with a [`Routine`]. Then [`analyze`] it,
//! [`find`] an output, or [`check`] the odds of a routine that uses it.
//!
//! ```
//! use luckwright_core::Silent;
//! use luckwright_probe::{Budget, Cpu, Memory, Routine, analyze};
//!
//! // LDA $10, ASL, ASL, SEC, ADC $10, STA $10, RTS
//! let mut memory = Memory::zeroed(Cpu::Mos6502);
//! memory.load(0x800, &[0xA5, 0x10, 0x0A, 0x0A, 0x38, 0x65, 0x10, 0x85, 0x10, 0x60])?;
//! let analysis = analyze(Routine::new(memory, 0x800)?, 4, Budget::default(), &Silent)?;
//! assert_eq!(analysis.outputs, [1, 6, 31, 156]);
//! assert_eq!(analysis.period, Some(256));
//! assert_eq!(analysis.family.unwrap().formula[1], "x' = (5 * x + 1) mod 2^8");
//! # Ok::<(), luckwright_core::Error>(())
//! ```

mod analysis;
pub mod apple;
mod budget;
mod call;
mod census;
mod check;
mod condition;
mod cpu;
mod cycle;
mod distribution;
mod family;
mod files;
mod find;
mod hex;
mod inputs;
mod memory;
mod noise;
mod place;
mod routine;
mod scan;
mod seed;

// The typed requests gain a field with every new key, so programs outside this project speak JSON.
#[doc(hidden)]
pub mod ops;

pub use analysis::{Analysis, Method, analyze};
pub use budget::Budget;
pub use census::{Cycles, CyclesOfLength};
pub use check::{Check, Checked, Mismatch, Outcome, Row, check};
pub use condition::Condition;
pub use cpu::{Address, Cpu};
pub use distribution::{Basis, Distribution};
pub use family::{Family, FamilyKind, Part};
pub use find::{Found, Match, OnCycle, find};
pub use memory::{Access, AccessKind, Mapping, Memory};
pub use place::Place;
pub use routine::{MAX_STATE_BYTES, Routine};
