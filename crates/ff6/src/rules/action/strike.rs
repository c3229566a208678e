//! What an attack does, strike by strike.

use arrayvec::ArrayVec;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::hit::StrikeResult;
use super::named::Named;
use super::status::Statuses;
use super::steal::Theft;
use crate::rules::battle::is_default;

/// Two blows, each with its weapon's spell.
pub(crate) const MAX_STRIKES: usize = 4;

/// What a strike is made with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StrikeSource {
    /// A blow, by a character or a monster.
    Weapon,
    /// A spell, cast or following a blow.
    Spell,
    /// A desperation attack, in place of the blows.
    Desperation,
}

/// One blow or spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Strike {
    /// What it is made with.
    pub by: StrikeSource,
    /// Whether it lands.
    pub result: StrikeResult,
    /// It is a critical blow.
    #[serde(skip_serializing_if = "is_default")]
    pub critical: bool,
    /// How its theft ends, if it makes one.
    #[serde(skip_serializing_if = "is_default")]
    pub steal: Option<Theft>,
    /// The item stolen.
    #[serde(skip_serializing_if = "is_default")]
    pub item: Option<Named>,
    /// The damage shown.
    #[serde(skip_serializing_if = "is_default")]
    pub damage: Option<u16>,
    /// The healing shown.
    #[serde(skip_serializing_if = "is_default")]
    pub healed: Option<u16>,
    /// Missing cost the target its image.
    #[serde(skip_serializing_if = "is_default")]
    pub image_lost: bool,
    /// The move's statuses that the target gained and kept.
    #[serde(skip_serializing_if = "is_default")]
    pub inflicted: Statuses,
}

impl Strike {
    /// The number that appears over the target.
    pub(crate) fn shown(&self) -> Option<u16> {
        self.damage.or(self.healed)
    }
}

/// A counter that the target earns. It is a later command, with draws of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "CounterAttack")]
pub enum Counter {
    Takedown,
    WildFang,
    BlackBelt,
}

impl Counter {
    pub(super) const ALL: [Self; 3] = [Self::Takedown, Self::WildFang, Self::BlackBelt];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Takedown => "Takedown",
            Self::WildFang => "Wild Fang",
            Self::BlackBelt => "Black Belt",
        }
    }
}

/// What an attack does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct AttackOutcome {
    /// Its strikes, in order.
    #[serde(serialize_with = "as_list")]
    #[schemars(with = "Vec<Strike>")]
    pub strikes: ArrayVec<Strike, MAX_STRIKES>,
    /// The target's HP afterwards.
    pub hp: u16,
    /// The target ends dead or petrified.
    pub killed: bool,
    /// The counter that follows.
    #[serde(skip_serializing_if = "is_default")]
    pub counter: Option<Counter>,
}

fn as_list<S: Serializer>(strikes: &[Strike], serializer: S) -> Result<S::Ok, S::Error> {
    strikes.serialize(serializer)
}

impl AttackOutcome {
    /// The damage of all strikes, or with `heals` their healing.
    pub fn total(&self, heals: bool) -> u16 {
        let amount = |strike: &Strike| if heals { strike.healed } else { strike.damage };
        self.strikes.iter().filter_map(amount).sum()
    }
}
