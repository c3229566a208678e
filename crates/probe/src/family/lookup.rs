//! Any rule at all for one or two bytes, as the list of what follows each state. It has no name,
//! but it gives a period.

use super::bytes::{bytes, number};
use super::lab::Lab;
use super::order::{Formula, Step};

const MAX_BYTES: usize = 2;

#[derive(Clone)]
pub(super) struct Lookup(Vec<u16>);

impl Lookup {
    pub(super) fn fit(lab: &mut Lab) -> Option<Self> {
        let width = lab.width();
        if width > MAX_BYTES || !lab.affords(2 << (8 * width)) {
            return None;
        }
        let next = |state| Some(number(&lab.next(&bytes(state, width))?) as u16);
        (0..1 << (8 * width)).map(next).collect::<Option<_>>().map(Self)
    }
}

impl Step for Lookup {
    fn apply(&self, state: &[u8]) -> Vec<u8> {
        bytes(self.0[number(state) as usize].into(), state.len())
    }
}

impl Formula for Lookup {
    fn then(&self, next: &Self) -> Self {
        Self(self.0.iter().map(|&state| next.0[usize::from(state)]).collect())
    }

    fn period(&self, state: &[u8]) -> Option<u128> {
        let start = number(state) as u16;
        let next = |&state: &u16| Some(self.0[usize::from(state)]);
        let mut states = std::iter::successors(next(&start), next).take(self.0.len());
        states.position(|state| state == start).map(|steps| steps as u128 + 1)
    }
}
