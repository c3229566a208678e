use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The statuses that bear on the start of a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// Wounded. Immunity never blocks it.
    Dead,
    /// Turned to stone.
    Petrify,
    /// Does not count towards a side attack.
    Zombie,
    /// Has a countdown.
    Condemned,
    /// Its gauge stands still.
    Sleep,
    /// Its gauge stands still.
    Stop,
    /// Its gauge fills faster.
    Haste,
    /// Its gauge fills at half the rate.
    Slow,
}

impl Status {
    const ALL: [Self; 8] = {
        use Status::*;
        [Dead, Petrify, Zombie, Condemned, Sleep, Stop, Haste, Slow]
    };

    /// Its bit in the game's three status bytes, first byte lowest.
    const fn bit(self) -> u32 {
        match self {
            Self::Zombie => 0x02,
            Self::Petrify => 0x40,
            Self::Dead => 0x80,
            Self::Condemned => 0x01 << 8,
            Self::Sleep => 0x80 << 8,
            Self::Slow => 0x04 << 16,
            Self::Haste => 0x08 << 16,
            Self::Stop => 0x10 << 16,
        }
    }
}

/// A set of statuses, as the game's three status bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Statuses(u32);

impl Statuses {
    pub(crate) fn of(list: &[Status]) -> Self {
        Self(list.iter().fold(0, |bits, status| bits | status.bit()))
    }

    pub(crate) fn from_bytes([first, second, third]: [u8; 3]) -> Self {
        Self(u32::from_le_bytes([first, second, third, 0]))
    }

    pub(crate) fn to_list(self) -> Vec<Status> {
        Status::ALL.into_iter().filter(|&status| self.has(status)).collect()
    }

    pub(crate) fn has(self, status: Status) -> bool {
        self.0 & status.bit() != 0
    }

    pub(crate) fn has_any(self, list: &[Status]) -> bool {
        self.0 & Self::of(list).0 != 0
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn without(self, list: &[Status]) -> Self {
        Self(self.0 & !Self::of(list).0)
    }

    /// What is left of these starting statuses once the battle has applied them.
    pub(crate) fn effective(self, immune: Self) -> Self {
        use Status::*;
        let mut left = Self(self.0 & !immune.without(&[Dead]).0);
        if left.has_any(&[Dead, Petrify]) {
            left = left.without(&[Haste, Slow, Stop]);
        }
        if left.has(Haste) && left.has(Slow) {
            left = left.without(&[Haste, Slow]);
        }
        left
    }

    /// Whether this is a mixture that was never run on the game's code, and no monster has.
    pub(crate) fn is_untested(self) -> bool {
        use Status::*;
        [Dead, Petrify, Zombie, Sleep].into_iter().filter(|&status| self.has(status)).count() > 1
    }
}
