//! The generator as the rules use it: every draw says what it is for.

use luckwright_core::{NoTrace, Odds, Trace};
use schemars::JsonSchema;
use serde::Serialize;

use crate::generator::Rng;

/// One draw from the generator, and what it decided.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "RogueDraw")]
#[non_exhaustive]
pub struct Draw {
    /// What was being made, such as `potion 3` or `room 0`.
    pub subject: String,
    /// What this draw decided.
    pub purpose: &'static str,
    /// The game's routine: `rnd` or `rnd16`.
    pub call: &'static str,
    /// How many values it can give.
    pub range: u16,
    /// What it read: `s0`, or `s0:s1` for `rnd16`.
    pub raw: u16,
    /// `raw` mod `range`.
    pub value: u16,
    /// What the value stands for, where it picks from a list.
    pub meaning: Option<String>,
}

/// A generator, and where its draws are reported.
pub(crate) struct Dice<'a, T = NoTrace> {
    pub(crate) rng: Rng,
    subject: (&'static str, Option<usize>),
    trace: &'a mut T,
}

impl Dice<'_> {
    /// Counts the values of `s0` for which one draw makes something happen.
    pub(crate) fn over_a_byte(happens: impl Fn(&mut Dice<'_>) -> bool) -> Odds {
        Odds::count((0..=u8::MAX).map(|byte| {
            let mut rng = Rng::default();
            rng.add(0, byte);
            happens(&mut Dice::new(rng, &mut NoTrace))
        }))
    }
}

impl<'a, T: Trace<Draw>> Dice<'a, T> {
    pub(crate) fn new(rng: Rng, trace: &'a mut T) -> Self {
        Self { rng, subject: ("", None), trace }
    }

    /// Names the subject of the draws that follow.
    pub(crate) fn about(&mut self, subject: &'static str, number: impl Into<Option<usize>>) {
        self.subject = (subject, number.into());
    }

    #[inline(always)]
    pub(crate) fn rnd(&mut self, range: u8, purpose: &'static str) -> u8 {
        self.rnd_meaning(range, purpose, |_| None)
    }

    /// Draws a position in `list`.
    #[inline(always)]
    pub(crate) fn pick(&mut self, list: &[impl ToString], purpose: &'static str) -> u8 {
        self.rnd_meaning(list.len() as u8, purpose, |at| Some(list[usize::from(at)].to_string()))
    }

    #[inline(always)]
    pub(crate) fn rnd_meaning(
        &mut self,
        range: u8,
        purpose: &'static str,
        meaning: impl FnOnce(u8) -> Option<String>,
    ) -> u8 {
        let raw = self.rng.byte(0);
        let value = self.rng.rnd(range);
        self.record("rnd", purpose, range.into(), raw.into(), || meaning(value));
        value
    }

    #[inline(always)]
    pub(crate) fn rnd16(&mut self, range: u16, purpose: &'static str) -> u16 {
        self.record("rnd16", purpose, range, self.rng.word(), || None);
        self.rng.rnd16(range)
    }

    #[inline(always)]
    fn record(
        &mut self,
        call: &'static str,
        purpose: &'static str,
        range: u16,
        raw: u16,
        meaning: impl FnOnce() -> Option<String>,
    ) {
        if range == 0 {
            return;
        }
        self.trace.record(|| {
            let subject = match self.subject {
                (name, Some(number)) => format!("{name} {number:x}"),
                (name, None) => name.to_owned(),
            };
            Draw { subject, purpose, call, range, raw, value: raw % range, meaning: meaning() }
        });
    }
}
