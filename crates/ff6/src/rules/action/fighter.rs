//! Whoever acts or is acted on.

use luckwright_core::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::moves::{Hand, Move};
use super::named::{Named, OrName, ShortForm};
use super::status::{Element, Elements, Status, Statuses};
use crate::rules::Pick;
use crate::rules::battle::is_default;

/// A monster's two slots for stealing or dropping. One that is left out is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Loot {
    /// The item of one draw in eight.
    #[serde(skip_serializing_if = "is_default")]
    pub rare: Option<Named>,
    /// The item of the other seven.
    #[serde(skip_serializing_if = "is_default")]
    pub common: Option<Named>,
}

impl Loot {
    /// Both slots hold some item, and which does not matter.
    pub fn any() -> Self {
        Self {
            rare: Some(Named::called(Named::ANY_RARE)),
            common: Some(Named::called(Named::ANY_COMMON)),
        }
    }

    pub(crate) fn items(&self) -> impl Iterator<Item = Named> + use<> {
        self.rare.into_iter().chain(self.common)
    }
}

/// Declares [`Fighter`] and its twin [`FighterKeys`], in which every value may be left out, so that
/// a user's keys can be laid over what the ROM and the save say.
macro_rules! fighter {
    (
        values { $($(#[$value_doc:meta])* $value:ident: $value_type:ty,)* }
        options { $($(#[$option_doc:meta])* $option:ident: $option_type:ty,)* }
    ) => {
        /// All that the rules read of a character or monster.
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        pub(crate) struct Fighter {
            $(pub(crate) $value: $value_type,)*
            $(pub(crate) $option: Option<$option_type>,)*
        }

        /// A character or monster. A name alone stands for `who`. Keys that are left out come from
        /// the game's files if `who` is given, and are otherwise 0, false or empty.
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        #[schemars(rename = "Fighter")]
        pub struct FighterKeys {
            /// Whom to look up: a character's name, or a monster's name or number.
            #[serde(skip_serializing_if = "is_default")]
            pub who: Option<Pick>,
            /// A monster's number, looked up if there is a ROM.
            #[serde(skip_serializing_if = "is_default")]
            pub id: Option<u16>,
            /// A character's actor number, looked up if there is a ROM.
            #[serde(skip_serializing_if = "is_default")]
            pub actor: Option<u8>,
            /// With a ROM: a character's vigor, speed, stamina and magic without equipment.
            #[serde(skip_serializing_if = "is_default")]
            pub base: Option<[u8; 4]>,
            /// With a ROM: all of a character's equipment, the right hand's before the left's.
            #[serde(skip_serializing_if = "is_default")]
            pub items: Option<Vec<Named>>,
            /// With a ROM: a weapon in place of the first one held.
            #[serde(skip_serializing_if = "is_default")]
            pub weapon: Option<Named>,
            $(
                $(#[$option_doc])*
                #[serde(skip_serializing_if = "is_default")]
                pub $option: Option<$option_type>,
            )*
            $(
                $(#[$value_doc])*
                #[serde(skip_serializing_if = "is_default")]
                pub $value: Option<$value_type>,
            )*
        }

        impl FighterKeys {
            /// The keys that spell out `fighter`, and look nothing up.
            pub(crate) fn of(fighter: Fighter) -> Self {
                Self {
                    $($value: Some(fighter.$value).filter(|value| !is_default(value)),)*
                    $($option: fighter.$option,)*
                    ..Self::default()
                }
            }

            /// `base`, changed by each key that is given.
            pub(crate) fn over(&self, base: Fighter) -> Fighter {
                let keys = self.clone();
                Fighter {
                    $($value: keys.$value.unwrap_or(base.$value),)*
                    $($option: keys.$option.or(base.$option),)*
                }
            }
        }
    };
}

fighter! {
    values {
        /// For a spell: it is a monster, not a character.
        monster: bool,
        /// 1 to 99.
        level: u8,
        /// Its HP now.
        hp: u16,
        /// Where healing stops; by default `hp`.
        max_hp: u16,
        /// With equipment. A monster's is 56 to 63, drawn as the battle starts.
        vigor: u8,
        /// Magic power, with equipment.
        magic: u8,
        /// With equipment.
        stamina: u8,
        /// With equipment.
        defense: u8,
        /// With equipment.
        magic_defense: u8,
        /// Magic block, which the game uses against blows too.
        mblock: u8,
        /// A monster's battle power.
        power: u8,
        /// A monster's hit rate; 255 always hits.
        hit_rate: u8,
        /// The statuses that it has.
        status: Statuses,
        /// The statuses that it can neither gain nor lose.
        immune: Statuses,
        /// The elements that heal it.
        absorbs: Elements,
        /// The elements that do nothing to it.
        ignores: Elements,
        /// The elements that do half damage.
        halves: Elements,
        /// The elements that do double damage.
        weak: Elements,
        /// How many different parrying pictures the equipment has for blows, up to 4.
        blocks: u8,
        /// The same for magic.
        magic_blocks: u8,
        /// How many Earrings or Hero Rings are worn, up to 2.
        earrings: u8,
        /// An Atlas Armlet or Hero Ring is worn.
        atlas_armlet: bool,
        /// A Sneak Ring is worn.
        sneak_ring: bool,
        /// A Beret is worn.
        beret: bool,
        /// A Coronet is worn.
        coronet: bool,
        /// A Sniper Sight is worn.
        sniper_sight: bool,
        /// A Black Belt is worn.
        black_belt: bool,
        /// A Genji Glove is worn with fewer than two weapons.
        lone_genji_glove: bool,
        /// It stands in the back row.
        back_row: bool,
        /// It is defending.
        defending: bool,
        /// It has made its desperation attack in this battle.
        desperation_used: bool,
        /// The Man Eater does double damage to it.
        human: bool,
        /// It cannot be sketched.
        no_sketch: bool,
        /// It cannot be controlled.
        no_control: bool,
        /// How hard it is to Metamorph, 0 to 7.
        morph_level: u8,
        /// What can be stolen from it.
        steal: Loot,
        /// A character's one or two striking hands, the right first.
        hands: Vec<Hand>,
    }
    options {
        /// What replies call it; only a label.
        name: String,
        /// A character's desperation attack.
        desperation: OrName<Move>,
        /// The four items that Metamorph chooses from.
        morph_items: [Named; 4],
        /// The two moves that Sketch chooses from, the rarer first.
        sketches: [Named; 2],
    }
}

impl Fighter {
    /// Adds the statuses and immunities of a monster's record or a character's equipment. Most of
    /// those statuses can never be lost, which the game arranges by making the fighter immune.
    pub(crate) fn start_with(&mut self, starting: Statuses, immune: Statuses) {
        use Status::*;
        const LASTING: Statuses = Statuses::of(&[
            Mute, Berserk, Confuse, Sap, Regen, Slow, Haste, Shell, Safe, Reflect, Float,
        ]);
        let mut status = self.status.with(starting).without(immune.without(Dead.into()));
        let mut immune = immune.with(starting.only(LASTING));
        if self.ignores.has(Element::Poison) {
            immune = immune.with(Poison.into());
        }
        for opposites in [Statuses::of(&[Sap, Regen]), Statuses::of(&[Slow, Haste])] {
            if immune.meets(opposites) {
                immune = immune.with(opposites);
            }
        }
        let speeds = Statuses::of(&[Slow, Haste]);
        if status.only(speeds) == speeds {
            status = status.without(speeds);
        }
        self.status = status;
        self.immune = immune;
    }
}

impl ShortForm for FighterKeys {
    fn from_short(pick: Pick) -> Result<Self> {
        Ok(Self { who: Some(pick), ..Self::default() })
    }

    fn to_short(&self) -> Option<Pick> {
        let only_who = Self { who: self.who.clone(), ..Self::default() };
        self.who.clone().filter(|_| *self == only_who)
    }
}
