//! Filling in what a Rage, a Dance or a script chooses from.

use luckwright_core::{Error, Locate, Result, names, number};

use super::state::LookUp;
use crate::files::battle_ram::BattleRam;
use crate::rules::Pick;
use crate::rules::action::kind::ActionKind;
use crate::rules::action::moves::BLOWS;
use crate::rules::action::script::ONE_ENEMY;

#[rustfmt::skip]
const DANCES: [&str; 8] = [
    "Wind Song", "Forest Suite", "Desert Aria", "Love Sonata",
    "Earth Blues", "Water Rondo", "Dusk Requiem", "Snowman Jazz",
];

impl LookUp<'_> {
    pub(super) fn moves(&mut self, kind: ActionKind) -> Result<()> {
        if let Some(id) = self.filled.id.take() {
            self.moves_of(kind, &id).at("id")?;
        } else if self.filled.background.is_some() {
            return Err(Error::missing("id").with_help("name the dance").at("background"));
        }
        for (position, made) in self.filled.moves.iter_mut().enumerate() {
            *made = self.sources.named_move(*made).at(position).at("moves")?;
        }
        let mut is_aim_unknown = false;
        for (position, choice) in self.filled.choices.iter_mut().enumerate() {
            let choice = choice.get_or_insert_default();
            let Some(made) = &mut choice.made else { continue };
            *made = self.sources.named_move(*made).at(position).at("choices")?;
            let is_blow = made.number.is_some_and(|number| BLOWS.contains(&number))
                || ["battle", "special"].contains(&&*names::normalize(&made.label("move")));
            let recorded = self.sources.tables().zip(made.number).map(|(rom, n)| rom.targeting(n));
            choice.targeting =
                choice.targeting.or(if is_blow { Some(ONE_ENEMY) } else { recorded });
            is_aim_unknown |= choice.targeting.is_none();
        }
        if is_aim_unknown {
            self.assume("a move with no `targeting` is assumed to be aimed at one character");
        }
        Ok(())
    }

    fn moves_of(&mut self, kind: ActionKind, id: &Pick) -> Result<()> {
        let is_spelt_out = !self.filled.moves.is_empty() || self.filled.home.is_some();
        if is_spelt_out {
            return Ok(());
        }
        let rom = self.sources.need_tables("a Rage or Dance by name or number")?;
        if kind == ActionKind::Rage {
            self.filled.moves = rom.rage(id)?.into();
            return Ok(());
        }
        let dance = match id {
            Pick::Number(number) => number::within(*number, 0..=7)? as u8,
            Pick::Name(name) => names::lookup("dance", name, DANCES.into_iter().zip(0..))?,
        };
        if kind == ActionKind::Dance {
            self.filled.moves = rom.dance(dance).into();
            return Ok(());
        }
        let background = self.filled.background.take();
        let background = background.or(self.sources.battle.map(BattleRam::background));
        let missing = || Error::missing("background").with_help("give its number, or `home`");
        self.filled.home = Some(rom.home_dance(background.ok_or_else(missing)?)? == dance);
        Ok(())
    }
}
