//! An attack line of a monster's script: which move, and on whom.

use arrayvec::ArrayVec;
use luckwright_core::{Result, names};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::dice::{Dice, Purpose, Roll};
use super::named::{Named, ShortForm};
use crate::rules::Pick;
use crate::rules::battle::{PARTY_SLOTS, is_default};

/// The targeting of Battle and Special: one of the other side.
pub(super) const ONE_ENEMY: u8 = 0x41;
pub(super) const AIMS_AT_ENEMIES: u8 = 0x40;
const BOTH_HALVES: u8 = 0x04;
const WHOLE_GROUP: u8 = 0x08;
const MAY_SPREAD: u8 = 0x20;
const NOTHING: &str = "nothing";

/// A choice of an attack line. A name or number alone stands for `move`, and `nothing` for none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ScriptChoice {
    /// The move; without one the line ends.
    #[serde(rename = "move", skip_serializing_if = "is_default")]
    pub made: Option<Named>,
    /// Byte 0 of its record; by default from the ROM, or 0x41, which is one enemy.
    #[serde(skip_serializing_if = "is_default")]
    pub targeting: Option<u8>,
}

impl ShortForm for ScriptChoice {
    fn from_short(pick: Pick) -> Result<Self> {
        let made = match pick {
            Pick::Name(name) if names::same(&name, NOTHING) => None,
            pick => Some(pick.try_into()?),
        };
        Ok(Self { made, targeting: None })
    }

    fn to_short(&self) -> Option<Pick> {
        match (self.made, self.targeting) {
            (None, _) => Some(NOTHING.into()),
            (Some(made), None) => Some(made.pick()),
            (Some(_), Some(_)) => None,
        }
    }
}

pub(super) type Targets = ArrayVec<u8, PARTY_SLOTS>;

#[derive(Clone, Debug)]
pub(super) struct ScriptLine {
    /// One or three.
    pub(super) choices: Vec<ScriptChoice>,
    /// The slots of the living, in rising order.
    pub(super) party: Targets,
    pub(super) side_attack: bool,
}

impl ScriptLine {
    pub(super) fn choose(&self, dice: &mut impl Dice) -> u8 {
        if self.choices.len() == 1 { 0 } else { dice.roll(Roll::Below(3), Purpose::Choice) }
    }

    pub(super) fn aim(&self, dice: &mut impl Dice, targeting: u8) -> Targets {
        let mut targets = self.party.clone();
        let is_split =
            targets.iter().any(|&slot| slot < 2) && targets.iter().any(|&slot| slot >= 2);
        if self.side_attack && targeting & BOTH_HALVES == 0 && is_split {
            let keeps_lower_half = dice.coin(Purpose::Half);
            targets.retain(|slot| (*slot >= 2) == keeps_lower_half);
        }
        if targeting & (BOTH_HALVES | WHOLE_GROUP) != 0
            || targeting & MAY_SPREAD != 0 && dice.coin(Purpose::Spread)
        {
            return targets;
        }
        let picked = dice.roll(Roll::Below(targets.len() as u8), Purpose::Target);
        [targets[usize::from(picked)]].into_iter().collect()
    }
}
