//! The kinds of action, and those that are refused by name.

use std::fmt;

use luckwright_core::{Error, Result, names};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use super::limits::left_out;

/// Commands with draws of their own, which no rule here follows.
const LEFT_OUT: [&str; 10] = [
    "Jump", "Throw", "Tools", "Item", "GP Rain", "Shock", "Possess", "Retort", "Roulette", "Runic",
];

/// What is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ActionKind {
    /// The Steal command.
    Steal,
    /// A character's Fight command.
    Fight,
    /// Fight and Steal in one.
    Capture,
    /// A monster's blow.
    Battle,
    /// A monster's Special: `battle`, with the `special` that the ROM gives it.
    Special,
    /// Magic, a lore, an esper or another record of the spell table, on one target.
    Spell,
    /// The drops, with Gau's and Shadow's draws before them.
    Victory,
    /// Running away, from the start of a battle.
    Flee,
    /// Ragnarok's Metamorph.
    Metamorph,
    /// Whether Sketch works, and which move it makes.
    Sketch,
    /// Whether Control works.
    Control,
    /// One spin of the Slots, which do not use the battle index.
    Slots,
    /// The esper that three bars give.
    SlotEsper,
    /// Which of a Rage's two moves is made.
    Rage,
    /// Which of a Dance's four moves is made.
    Dance,
    /// Whether a dancer stumbles.
    Stumble,
    /// The move and target of an attack line in a monster's script.
    Script,
}

impl ActionKind {
    pub const ALL: [Self; 17] = {
        use ActionKind::*;
        [
            Steal, Fight, Capture, Battle, Special, Spell, Victory, Flee, Metamorph, Sketch,
            Control, Slots, SlotEsper, Rage, Dance, Stumble, Script,
        ]
    };

    pub fn name(self) -> &'static str {
        #[rustfmt::skip]
        const NAMES: [&str; 17] = [
            "steal", "fight", "capture", "battle", "special", "spell", "victory", "flee",
            "metamorph", "sketch", "control", "slots", "slot_esper", "rage", "dance", "stumble",
            "script",
        ];
        NAMES[self as usize]
    }

    /// The kind that was typed, under its own name or a player's word for it.
    ///
    /// # Errors
    /// If there is none, or it is a command that is not modelled.
    pub fn parse(typed: &str) -> Result<Self> {
        if let Some(command) = LEFT_OUT.iter().find(|command| names::same(command, typed)) {
            return Err(left_out(command));
        }
        let others = [
            ("mug", Self::Capture),
            ("magic", Self::Spell),
            ("lore", Self::Spell),
            ("drops", Self::Victory),
            ("run", Self::Flee),
        ];
        let own = Self::ALL.map(|kind| (kind.name(), kind));
        names::lookup("action", typed, own.into_iter().chain(others)).map_err(|error| {
            match error.help() {
                Some(_) => error,
                None => error.with_help(format!("use one of: {}", own.map(|own| own.0).join(", "))),
            }
        })
    }

    pub(crate) fn is_attack(self) -> bool {
        matches!(self, Self::Fight | Self::Capture | Self::Battle | Self::Special | Self::Spell)
    }

    /// Whether someone does it to someone.
    pub(crate) fn has_target(self) -> bool {
        self.is_attack()
            || matches!(self, Self::Steal | Self::Metamorph | Self::Sketch | Self::Control)
    }

    /// Whether a monster does it to a character, not the reverse; `None` if either may.
    pub(crate) fn is_by_monster(self) -> Option<bool> {
        (self != Self::Spell).then_some(matches!(self, Self::Battle | Self::Special))
    }
}

impl fmt::Display for ActionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl<'de> Deserialize<'de> for ActionKind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?).map_err(Error::into_serde)
    }
}
