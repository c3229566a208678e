//! What `check` is asked, and one call of the routine on given bytes.

use std::ops::RangeInclusive;

use luckwright_core::{Error, Result};

use crate::cpu::Registers;
use crate::{Condition, Cpu, Memory, Place, Routine};

/// The most bytes that are counted over: draws in one call, or varied bytes of state.
pub(super) const MAX_DRAWS: usize = 3;

/// A question for [`check`](crate::check).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// The generator's entry.
    pub generator: u32,
    /// Where the generator leaves its byte.
    pub generator_result: Place,
    /// Where the routine takes its input, and the inputs to try.
    pub input: Option<(Place, RangeInclusive<u16>)>,
    /// The results that count as success.
    pub success: Option<Condition>,
    /// State bytes that get every value in turn. If there are any, the real generator runs, and
    /// `generator` and `generator_result` are not used.
    pub vary: Vec<u32>,
}

impl Check {
    /// With no input and no test of success.
    pub fn new(generator: u32, generator_result: Place) -> Self {
        Self { generator, generator_result, input: None, success: None, vary: Vec::new() }
    }

    /// Runs the real generator from every value of the state bytes at `addresses`.
    pub fn varying(cpu: Cpu, addresses: Vec<u32>) -> Self {
        Self { vary: addresses, ..Self::new(0, Place::accumulator(cpu)) }
    }

    /// One call, which gets `bytes` and then those of `more`, which are added to them. `on_draw`
    /// sees the machine each time that the stand-in is about to answer.
    pub(super) fn call(
        &self,
        routine: &mut Routine,
        input: Option<u16>,
        bytes: &mut Vec<u8>,
        mut more: impl FnMut() -> u8,
        mut on_draw: impl FnMut(&Registers, &Memory),
    ) -> Result<u16> {
        routine.rewind();
        if let Some(((place, _), value)) = self.input.as_ref().zip(input) {
            routine.set(*place, value);
        }
        if !self.vary.is_empty() {
            bytes.resize_with(self.vary.len(), more);
            routine.put(&self.vary, bytes);
            return routine.call();
        }
        let mut drawn = 0;
        let generator = routine.memory.resolve(self.generator);
        let stand_in = |registers: &mut Registers, memory: &mut Memory| {
            if drawn == MAX_DRAWS {
                return Err(too_many_draws());
            }
            if drawn == bytes.len() {
                bytes.push(more());
            }
            on_draw(registers, memory);
            self.generator_result.load(registers, memory, bytes[drawn].into());
            drawn += 1;
            Ok(())
        };
        routine.call_with_stub(|pc| pc == generator, stand_in)
    }
}

fn too_many_draws() -> Error {
    Error::limit(format!("a call draws more than {MAX_DRAWS} times")).with_help(
        "give the entry of a part that draws less, or `vary` the generator's state, which also \
         counts a loop that retries",
    )
}
