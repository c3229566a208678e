//! Outputs that are simply a byte or word of the state.

use super::bytes::pack;
use super::lab::{Lab, Sample};
use super::order::Step;
use crate::{Address, Basis, Distribution};

/// The random states on which an output is checked before a distribution is built on it.
const CHECKS: usize = 512;

pub(super) struct Output {
    /// From the lowest byte up.
    addresses: Vec<u32>,
    /// Whether it is read after the step.
    after: bool,
}

impl Output {
    /// The one or two state bytes that every sample's output equals.
    pub(super) fn recognise(samples: &[Sample], addresses: &[u32]) -> Option<Self> {
        let bytes = if samples.iter().all(|sample| sample.output <= 0xFF) { 1 } else { 2 };
        [true, false].into_iter().find_map(|after| {
            let source = |byte: usize| {
                let holds = |&index: &usize| {
                    samples.iter().all(|sample| {
                        let state = if after { &sample.after } else { &sample.before };
                        state[index] == sample.output.to_le_bytes()[byte]
                    })
                };
                (0..addresses.len()).find(holds).map(|index| addresses[index])
            };
            Some(Self { addresses: (0..bytes).map(source).collect::<Option<_>>()?, after })
        })
    }

    /// As text, in terms of `x` if it is part of the `number` at those addresses.
    pub(super) fn describe(&self, number: Option<&[u32]>) -> String {
        let x = if self.after { "x'" } else { "x" };
        let (number, length) = (number.unwrap_or_default(), self.addresses.len());
        match number.windows(length).position(|part| part == self.addresses) {
            Some(_) if length == number.len() => format!("output = {x}"),
            Some(byte) => {
                format!("output = bits {} to {} of {x}", 8 * byte, 8 * (byte + length) - 1)
            }
            None => {
                let bytes: Vec<String> =
                    self.addresses.iter().rev().map(|&at| Address(at).to_string()).collect();
                format!(
                    "output = {} {} the step",
                    bytes.join(" "),
                    if self.after { "after" } else { "before" }
                )
            }
        }
    }

    /// The distribution over a cycle that takes in every state, or all but the fixed state 0.
    pub(super) fn distribution(
        &self,
        lab: &mut Lab,
        formula: &dyn Step,
        period: u128,
    ) -> Option<Distribution> {
        let (width, calls) = (lab.width(), u64::try_from(period).ok()?);
        let position = |address| lab.live_addresses().iter().position(|live| live == address);
        let positions: Vec<usize> = self.addresses.iter().map(position).collect::<Option<_>>()?;
        let states = 1_u128.checked_shl(8 * width as u32)?;
        let zero = vec![0; width];
        let covers = period == states || period == states - 1 && formula.apply(&zero) == zero;
        let distinct = positions.len() == 1 || positions[0] != positions[1];
        if !(covers && distinct && self.holds_at_random(lab, formula, &positions)) {
            return None;
        }
        let values = 1_usize << (8 * positions.len());
        let mut counts = vec![(states / values as u128) as u64; values];
        counts[0] -= u64::from(u128::from(calls) < states);
        counts.resize(values.max(usize::from(lab.max_result()) + 1), 0);
        Some(Distribution::new(Basis::Algebra, counts))
    }

    fn holds_at_random(&self, lab: &mut Lab, formula: &dyn Step, positions: &[usize]) -> bool {
        (0..CHECKS).all(|_| {
            let state = lab.random_bytes(lab.width());
            let source = if self.after { formula.apply(&state) } else { state.clone() };
            lab.output(&state).map(u128::from) == Some(pack(positions, &source))
        })
    }
}

/// As text, an output that is the XOR, sum or difference of two state bytes.
pub(super) fn of_two_bytes(samples: &[Sample], addresses: &[u32]) -> Option<String> {
    type Operator = fn(u8, u8) -> u8;
    let operators: [(char, Operator); 3] =
        [('^', |a, b| a ^ b), ('+', u8::wrapping_add), ('-', u8::wrapping_sub)];
    let bytes = || 0..addresses.len();
    let mut pairs = bytes().flat_map(|a| bytes().filter(move |&b| b != a).map(move |b| (a, b)));
    pairs.find_map(|(a, b)| {
        let (sign, _) = operators.into_iter().find(|(_, operator)| {
            let gives =
                |call: &Sample| call.output == u16::from(operator(call.after[a], call.after[b]));
            samples.iter().all(gives)
        })?;
        let [a, b] = [a, b].map(|byte| Address(addresses[byte]));
        Some(format!("output = {a} {sign} {b} after the step"))
    })
}
