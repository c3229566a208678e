//! The end of a battle (`C2/4840`): Gau, Shadow, and then the drops.

use arrayvec::ArrayVec;
use luckwright_core::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::dice::{Dice, Purpose, Roll};
use super::named::{Named, OrName, ShortForm};
use super::steal::RARE_BELOW;
use crate::rules::Pick;
use crate::rules::battle::{MONSTER_SLOTS, is_default};

/// A monster of the battle that is won. A name alone stands for `who`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BeatenMonster {
    /// Its name or number, to look up its drops in the ROM.
    #[serde(skip_serializing_if = "is_default")]
    pub who: Option<Pick>,
    /// Its number; only a label.
    #[serde(skip_serializing_if = "is_default")]
    pub id: Option<u16>,
    /// 0 to 5; by default the one after the monster before it.
    #[serde(skip_serializing_if = "is_default")]
    pub slot: Option<u8>,
    /// Its rare drop.
    #[serde(skip_serializing_if = "is_default")]
    pub rare: Option<Named>,
    /// Its common drop.
    #[serde(skip_serializing_if = "is_default")]
    pub common: Option<Named>,
    /// It fled or never appeared, and so makes no draw.
    #[serde(skip_serializing_if = "is_default")]
    pub gone: bool,
}

impl ShortForm for BeatenMonster {
    fn from_short(pick: Pick) -> Result<Self> {
        Ok(Self { who: Some(pick), ..Self::default() })
    }

    fn to_short(&self) -> Option<Pick> {
        let only_who = Self { who: self.who.clone(), ..Self::default() };
        self.who.clone().filter(|_| *self == only_who)
    }
}

/// Shadow, if he is in the party.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Shadow {
    /// He leaves on one draw in 16.
    MayLeave,
    /// He cannot leave, but his draw is still made.
    Stays,
}

/// How a battle ends once the last monster has fallen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// The drops are drawn.
    Won,
    /// Gau turns up, and what follows is not covered.
    GauAppears,
    /// Shadow walks out, and what follows is not covered.
    ShadowLeaves,
}

impl Ending {
    pub(super) const ALL: [Self; 3] = [Self::Won, Self::GauAppears, Self::ShadowLeaves];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::GauAppears => "Gau appears",
            Self::ShadowLeaves => "Shadow leaves",
        }
    }
}

/// One of a monster's two drops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Rarity {
    Rare,
    Common,
}

/// What one monster leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct MonsterDrop {
    /// The monster's slot.
    pub slot: u8,
    /// Which of its drops was drawn.
    pub roll: Rarity,
    /// Null if that one is empty.
    pub item: Option<Named>,
}

pub(super) type Drops = ArrayVec<MonsterDrop, MONSTER_SLOTS>;

/// All that the victory's draws depend on.
#[derive(Clone, Debug)]
pub(super) struct Victory {
    /// Those that draw, from the highest slot down.
    pub(super) monsters: Vec<BeatenMonster>,
    pub(super) gau: bool,
    pub(super) shadow: Option<Shadow>,
}

impl Victory {
    /// Each of `monsters` must have its slot.
    pub(super) fn new(
        monsters: &[OrName<BeatenMonster>],
        gau: bool,
        shadow: Option<Shadow>,
    ) -> Self {
        let drawing = monsters.iter().filter(|monster| !monster.gone);
        let mut monsters: Vec<BeatenMonster> = drawing.map(|monster| monster.0.clone()).collect();
        monsters.sort_by_key(|monster| std::cmp::Reverse(monster.slot));
        Self { monsters, gau, shadow }
    }

    pub(super) fn run(&self, dice: &mut impl Dice) -> (Ending, Option<Drops>) {
        if self.gau && dice.is_under(Roll::Byte, 160, Purpose::Gau) {
            return (Ending::GauAppears, None);
        }
        if self.shadow == Some(Shadow::Stays) {
            dice.discard(Roll::Byte, Purpose::ShadowStays);
        } else if self.shadow.is_some() && dice.is_under(Roll::Byte, 16, Purpose::Shadow) {
            return (Ending::ShadowLeaves, None);
        }
        let mut drops = Drops::new();
        // A monster with nothing to drop draws too.
        for monster in &self.monsters {
            let (roll, item) = match dice.is_under(Roll::Byte, RARE_BELOW, Purpose::Drop) {
                true => (Rarity::Rare, monster.rare),
                false => (Rarity::Common, monster.common),
            };
            drops.push(MonsterDrop { slot: monster.slot.unwrap_or(0), roll, item });
        }
        (Ending::Won, Some(drops))
    }
}
