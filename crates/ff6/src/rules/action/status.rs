//! The game's 32 statuses and 8 elements, and sets of them.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Declares names in the order of their bits, and a set that is written as a list of them.
macro_rules! named_bits {
    ($(#[$doc:meta])* $one:ident in $set:ident($bits:ty): $($variant:ident $name:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        $(#[$doc])*
        pub enum $one {
            $(#[serde(rename = $name)] $variant),*
        }

        impl $one {
            const ALL: &[Self] = &[$(Self::$variant),*];
        }

        impl fmt::Display for $one {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self { $(Self::$variant => $name),* })
            }
        }

        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $set(pub(crate) $bits);

        impl $set {
            pub const fn of(list: &[$one]) -> Self {
                let mut bits = 0;
                let mut position = 0;
                while position < list.len() {
                    bits |= 1 << list[position] as u8;
                    position += 1;
                }
                Self(bits)
            }

            pub fn has(self, one: $one) -> bool {
                self.0 >> one as u8 & 1 == 1
            }

            /// Whether the two have any member in common.
            pub fn meets(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            pub fn is_empty(&self) -> bool {
                self.0 == 0
            }

            pub fn iter(self) -> impl Iterator<Item = $one> {
                $one::ALL.iter().copied().filter(move |&one| self.has(one))
            }
        }

        impl Serialize for $set {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.iter())
            }
        }

        impl<'de> Deserialize<'de> for $set {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                Vec::deserialize(from).map(|list| Self::of(&list))
            }
        }

        impl JsonSchema for $set {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($set).into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                Vec::<$one>::json_schema(generator)
            }
        }
    };
}

named_bits! {
    /// A status that a fighter can have in battle.
    #[schemars(rename = "FighterStatus")]
    Status in Statuses(u32):
    Blind "blind" Zombie "zombie" Poison "poison" Magitek "magitek"
    Invisible "invisible" Imp "imp" Petrify "petrify" Dead "dead"
    Condemned "condemned" NearFatal "near_fatal" Image "image" Mute "mute"
    Berserk "berserk" Confuse "confuse" Sap "sap" Sleep "sleep"
    Dance "dance" Regen "regen" Slow "slow" Haste "haste"
    Stop "stop" Shell "shell" Safe "safe" Reflect "reflect"
    Rage "rage" Frozen "frozen" Reraise "reraise" Morph "morph"
    Chant "chant" Hide "hide" Interceptor "interceptor" Float "float"
}

named_bits! {
    /// An element of an attack.
    Element in Elements(u8):
    Fire "fire" Ice "ice" Bolt "bolt" Poison "poison"
    Wind "wind" Pearl "pearl" Earth "earth" Water "water"
}

impl Statuses {
    /// Those that take a fighter out of the battle.
    pub(crate) const FALLEN: Self = Self::of(&[Status::Dead, Status::Petrify]);

    /// From the game's four status bytes.
    pub(crate) fn from_bytes(bytes: [u8; 4]) -> Self {
        Self(u32::from_le_bytes(bytes))
    }

    /// Status number 0 to 31, counted from bit 0 of the first byte.
    pub(crate) fn numbered(number: u8) -> Option<Status> {
        Status::ALL.get(usize::from(number)).copied()
    }

    pub(crate) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) fn only(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl From<Status> for Statuses {
    fn from(status: Status) -> Self {
        Self::of(&[status])
    }
}
