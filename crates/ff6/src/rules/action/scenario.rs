//! An action as the user writes it.

use luckwright_core::{Cause, Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fighter::FighterKeys;
use super::flee::Runner;
use super::kind::ActionKind;
use super::moves::Move;
use super::named::{Named, OrName};
use super::script::ScriptChoice;
use super::victory::{BeatenMonster, Shadow};
use crate::rules::Pick;
use crate::rules::battle::is_default;

/// Declares the keys, each with the kinds of action that read it.
macro_rules! scenario {
    ($($(#[$doc:meta])* $key:ident: $type:ty => $kinds:pat,)*) => {
        /// One action inside a fight. A key that its kind does not read is refused.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(default)]
        pub struct ActionScenario {
            $(
                $(#[$doc])*
                #[serde(skip_serializing_if = "is_default")]
                pub $key: $type,
            )*
        }

        impl ActionScenario {
            /// The first key that is given and that `kind` does not read.
            fn stray_key(&self, kind: ActionKind) -> Option<&'static str> {
                use ActionKind::*;
                let keys = [$((stringify!($key), is_default(&self.$key) || matches!(kind, $kinds))),*];
                keys.into_iter().find(|&(_, fits)| !fits).map(|(key, _)| key)
            }
        }
    };
}

scenario! {
    /// A heading for replies.
    title: Option<String> => _,
    /// What is done.
    action: Option<ActionKind> => _,
    /// Results that are wanted, such as `rare`, `kill` or `at least 500 damage`; all must hold.
    want: Vec<String> => _,
    /// The battle index (`$BE`) now, from which delays are counted; by default that of a state in
    /// battle.
    now: Option<u8> => _,
    /// How far the index moves from confirming until the action begins, after an even delay.
    offset: Option<i16> => _,
    /// The same after an odd delay.
    odd_offset: Option<i16> => _,
    /// Who does it.
    attacker: Option<OrName<FighterKeys>>
        => Steal | Fight | Capture | Battle | Special | Spell | Metamorph | Sketch | Control,
    /// To whom. In a battle under way, by default the only monster left.
    target: Option<OrName<FighterKeys>>
        => Steal | Fight | Capture | Battle | Special | Spell | Metamorph | Sketch | Control,
    /// For `spell`: its name or number in the ROM, or its keys.
    spell: Option<OrName<Move>> => Spell,
    /// For `battle`: the blow is a Special, with these changes.
    special: Option<super::moves::Special> => Battle | Special,
    /// For `fight`: the battle's clock (`$3A3E`). Desperation attacks begin at 768.
    ticks: Option<u16> => Fight | Capture | Battle | Special | Spell,
    /// The attacker is at the target's back, in a side attack or a pincer.
    from_behind: Option<bool> => Fight | Capture | Battle | Special | Spell,
    /// For an attack: a kill ends the battle, so follow it with the drops. `monsters` or
    /// `formation` implies this.
    drops: bool => Fight | Capture | Spell,
    /// The main loop's passes from that kill to the drops: 1, or 3 and more if the monster has a
    /// counter script.
    passes: Option<u8> => Fight | Capture | Spell,
    /// For drops: all the monsters of the battle.
    monsters: Vec<OrName<BeatenMonster>> => Victory | Fight | Capture | Spell,
    /// In place of `monsters`: a formation in the ROM, by number or by its monsters.
    formation: Option<Pick> => Victory | Fight | Capture | Spell,
    /// For drops: Gau is waiting on the Veldt, and it is a front attack.
    gau: Option<bool> => Victory | Fight | Capture | Spell,
    /// For drops: Shadow is in the party.
    shadow: Option<Shadow> => Victory | Fight | Capture | Spell,
    /// For `flee`: by tick t the main loop has made 2t - `lead` passes.
    lead: Option<u16> => Flee,
    /// For `flee`: 2 for each monster, 6 if it is hard to run from; 0 if preemptive or from the side.
    difficulty: u8 => Flee,
    /// For `flee`: the first tick on which a monster's gauge is full; none if no gauge moves.
    monster_tick: Option<u16> => Flee,
    /// For `flee`: the characters. For `script`: the slots of the living.
    party: Vec<OrName<Runner>> => Flee | Script,
    /// For `script`: the line's one or three choices.
    choices: Vec<Option<OrName<ScriptChoice>>> => Script,
    /// For `script`: the party is on both sides of the monsters.
    side_attack: bool => Script,
    /// For `rage`: the monster. For `dance` and `stumble`: the dance. A name or a number.
    id: Option<Pick> => Rage | Dance | Stumble,
    /// In place of `id`: a Rage's two moves, or a Dance's four.
    moves: Vec<Named> => Rage | Dance,
    /// For `stumble`: the background is the dance's own.
    home: Option<bool> => Stumble,
    /// In place of `home`: the background's number (`$11E2`), to look up with `id`.
    background: Option<u8> => Stumble,
    /// For `slots`: their own index (`$72`), which is 0 as a battle starts.
    slot_index: u8 => Slots,
    /// For `slots`: where the three presses would halt the reels if left alone, each 0 to 15.
    stops: Option<[u8; 3]> => Slots,
    /// For `slots`: the formation forbids Joker Doom.
    no_joker_doom: bool => Slots,
}

impl ActionScenario {
    /// Its kind, once it is known to have no key that would be ignored.
    pub(crate) fn kind(&self) -> Result<ActionKind> {
        let kind = self.action.ok_or_else(|| {
            Error::missing("action").with_help("say what is done, such as steal or fight")
        })?;
        match self.stray_key(kind) {
            None => Ok(kind),
            Some(key) => Err(Error::new(format!("`{key}` has no bearing on the action {kind}"))
                .with_cause(Cause::UnknownKey)
                .with_help("leave it out")
                .at(key)),
        }
    }

    /// Whether drops are drawn: at once, or after a kill.
    pub(super) fn has_victory(&self) -> bool {
        let lists_monsters = !self.monsters.is_empty() || self.formation.is_some();
        self.action == Some(ActionKind::Victory) || self.drops || lists_monsters
    }
}
