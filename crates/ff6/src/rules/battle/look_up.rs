//! How the game's tables and a save fill in what a scenario leaves out.

use luckwright_core::{Error, Locate, Result, number};

use super::fight::{Caveats, wrong_variant_count};
use super::lineup::{check_formation, check_party};
use super::running::{DEFAULT_MESSAGE_SPEED, RunTraits};
use super::scenario::{FormationChoice, Scenario};
use super::staging::Stage;
use super::start_up::VARIANTS;
use super::{Fight, Formation, Lineup, Member};
use crate::files::rom;
use crate::files::rom::Rom;
use crate::files::save::Save;
use crate::rules::Rules;

/// The menu's battle speed in a new game.
const DEFAULT_BATTLE_SPEED: u8 = 3;
/// The longest that was measured is 62.
const MAX_LEAD_FRAMES: u16 = 400;

impl Scenario {
    /// Checks it, and looks up whatever it gives by name or leaves to the save.
    ///
    /// # Errors
    /// If it is incomplete or contradicts itself, or needs a ROM and has none.
    pub fn fight(&self, rom: Option<&Rom>, save: Option<&Save>) -> Result<Fight> {
        let party = self.players(rom, save)?;
        let mut caveats = Caveats::default();
        let lineups = match (&self.formation, self.variants.as_slice()) {
            (Some(FormationChoice::InRom(pick)), []) => {
                let rom = rom.ok_or_else(|| rom::needed("a formation by number or name"));
                let stage = Stage::new(self, rom.at("formation")?, save, party)?;
                stage.lineups(pick, &mut caveats)?
            }
            (Some(FormationChoice::Listed(formation)), []) => {
                self.refuse_rom_keys()?;
                vec![Lineup::new(party, formation.clone())?]
            }
            (None, [_, ..]) => self.variant_lineups(&party)?,
            (None, []) => {
                return Err(Error::new("there is no formation to fight")
                    .with_help("give `formation`: its monsters or, with a ROM, its number")
                    .at("formation"));
            }
            (Some(_), _) => {
                let both = Error::new("there is both a `formation` and `variants`");
                return Err(both.with_help("keep one").at("variants"));
            }
        };
        let rules = rom.map_or(&Rules::ORIGINAL, Rom::rules);
        let mut fight = Fight::new(rules, lineups, self.speed_setting(save))?;
        fight.caveats.merge(caveats);
        self.look_up_running(&mut fight, rom, save)?;
        Ok(fight)
    }

    fn look_up_running(
        &self,
        fight: &mut Fight,
        rom: Option<&Rom>,
        save: Option<&Save>,
    ) -> Result<()> {
        let typed = self.message_speed.map(|speed| number::within(speed, 1..=6));
        let message_speed =
            typed.transpose().at("message_speed")?.or(save.map(Save::message_speed));
        fight.running.message_speed = message_speed.unwrap_or(DEFAULT_MESSAGE_SPEED).min(6);
        number::within(self.lead.unwrap_or(0), 0..=MAX_LEAD_FRAMES).at("lead")?;
        fight.running.lead = self.lead;
        let Some(rom) = rom else { return Ok(()) };
        for (traits, lineup) in fight.running.traits.iter_mut().zip(&fight.lineups) {
            for member in lineup.party() {
                let own = || rom.run_value(member.known_actor()?);
                traits.run_values[usize::from(member.slot)] = member.run.or_else(own);
            }
            if matches!(self.formation, Some(FormationChoice::InRom(_))) {
                read_run_flags(traits, lineup.formation(), rom);
            }
        }
        Ok(())
    }

    /// The same scenario with all that `save` gave to its `fight` spelt out.
    pub(crate) fn without_save(
        &self,
        rom: Option<&Rom>,
        save: &Save,
        fight: &Fight,
    ) -> Result<Self> {
        let mut spelt = self.clone();
        spelt.party = self.players(rom, Some(save))?;
        spelt.battle_speed = Some(fight.battle_speed());
        let message_speed = fight.message_speed();
        spelt.message_speed = Some(message_speed).filter(|&speed| speed != DEFAULT_MESSAGE_SPEED);
        if let (Some(FormationChoice::InRom(_)), Some(rom)) = (&self.formation, rom) {
            spelt.swaps = self.swaps.or(Some(save.swaps()).filter(|&swaps| swaps != 0));
            spelt.gau_joined = self.gau_joined.or(self.veldt.then(|| save.gau_joined()));
            let stage = Stage::new(self, rom, Some(save), spelt.party.clone())?;
            spelt.guests.extend(stage.guests_from_save(fight.lineups()));
        }
        Ok(spelt)
    }

    /// The party before any formation has brought in guests.
    pub(crate) fn players(&self, rom: Option<&Rom>, save: Option<&Save>) -> Result<Vec<Member>> {
        check_party(&self.party)?;
        match save.filter(|_| self.party.is_empty()) {
            Some(save) if save.party_size() == 0 => Err(Error::new(
                "nobody is in the party, so this is not FF6 in play",
            )
            .with_help("give a save or a state of the game with a party, or type the party")),
            Some(save) => Ok(save.party(rom.ok_or_else(|| rom::needed("the save's equipment"))?)),
            None => Ok(self.party.clone()),
        }
    }

    pub(crate) fn speed_setting(&self, save: Option<&Save>) -> u8 {
        self.battle_speed.or(save.map(Save::battle_speed)).unwrap_or(DEFAULT_BATTLE_SPEED)
    }

    fn variant_lineups(&self, party: &[Member]) -> Result<Vec<Lineup>> {
        self.refuse_rom_keys()?;
        if self.variants.len() != VARIANTS {
            return Err(wrong_variant_count(self.variants.len()));
        }
        let lineup = |(position, formation): (usize, &Formation)| {
            check_formation(formation).at(position).at("variants")?;
            Lineup::new(party.to_vec(), formation.clone())
        };
        self.variants.iter().enumerate().map(lineup).collect()
    }

    /// These keys would have no effect on a listed formation, and the user must not think so.
    fn refuse_rom_keys(&self) -> Result<()> {
        let keys = [
            ("random_variant", self.random_variant, "list the four formations as `variants`"),
            ("veldt", self.veldt, "add Gau to the party with `enemy` and `hidden` set"),
            ("swaps", self.swaps.is_some(), "list the formation that results"),
            ("fighter", self.fighter.is_some(), "make the fighter the whole party, in slot 0"),
            ("opponent", self.opponent.is_some(), "list the opponent as the monster"),
        ];
        let Some((key, _, help)) = keys.into_iter().find(|&(_, given, _)| given) else {
            return Ok(());
        };
        let message = format!("`{key}` applies only to a formation taken from a ROM");
        Err(Error::new(message).with_help(help).at(key))
    }
}

fn read_run_flags(traits: &mut RunTraits, formation: &Formation, rom: &Rom) {
    if let Some((entrance, ignores_pad)) = formation.id.and_then(|id| rom.formation_run_flags(id)) {
        traits.entrance = Some(entrance);
        traits.ignores_pad = ignores_pad;
    }
    for monster in &formation.monsters {
        let (is_hard, cannot) = monster.id.map_or((false, false), |id| rom.monster_run_flags(id));
        traits.hard_to_run[usize::from(monster.slot)] = is_hard;
        traits.cannot_run[usize::from(monster.slot)] = cannot;
    }
}
