//! How the game turns a formation number into two sides: swaps, variants, guests, Gau on the
//! Veldt and the Colosseum.

use std::collections::BTreeSet;

use luckwright_core::{Cure, Error, Locate, Result, names};

use super::Status::{Dead, Petrify, Zombie};
use super::fight::Caveats;
use super::{ACTOR_NAMES, Formation, Guest, Lineup, Member, PARTY_SLOTS, Scenario};
use crate::files::rom;
use crate::files::rom::{GuestEntry, GuestRecord, Rom};
use crate::files::save::Save;
use crate::rules::Pick;

const GAU: u8 = 11;
/// The guest record that puts Gau in a Veldt battle, as a hidden enemy.
const GAU_RECORD: u8 = 10;
const FINAL_BATTLE: u16 = 471;

/// The state of a game in which formations are about to be fought.
pub(crate) struct Stage<'a> {
    scenario: &'a Scenario,
    rom: &'a Rom,
    save: Option<&'a Save>,
    party: Vec<Member>,
    guests: Vec<Member>,
}

/// A lineup, and the actors in it whose speed and equipment nobody gave.
pub(crate) struct Staged {
    pub(crate) lineup: Lineup,
    pub(crate) strangers: Vec<GuestEntry>,
}

impl<'a> Stage<'a> {
    pub(crate) fn new(
        scenario: &'a Scenario,
        rom: &'a Rom,
        save: Option<&'a Save>,
        mut party: Vec<Member>,
    ) -> Result<Self> {
        for member in &mut party {
            member.actor = member.known_actor();
        }
        let guests = scenario.guests.iter().enumerate();
        let guests = guests.map(|(position, guest)| guest.to_member().at(position).at("guests"));
        Ok(Self { scenario, rom, save, party, guests: guests.collect::<Result<_>>()? })
    }

    /// The lineup of the formation picked, or of its four variants.
    pub(crate) fn lineups(&self, pick: &Pick, caveats: &mut Caveats) -> Result<Vec<Lineup>> {
        let mut asked = self.rom.formation_word(pick).at("formation")?;
        if self.scenario.random_variant {
            asked |= rom::RANDOM_VARIANT;
        }
        let swaps = self.scenario.swaps.or(self.save.map(Save::swaps)).unwrap_or(0);
        let word = self.rom.swapped(asked, swaps);
        if word != asked {
            caveats.notes.push(format!("a swap is in force: formation {asked} becomes {word}"));
        }
        if word == FINAL_BATTLE {
            caveats
                .notes
                .push("this holds for the first tier; later tiers keep their gauges".into());
        }
        let lineup = |id: u16| {
            let staged = self.stage(id, self.formation(id)?)?;
            for GuestEntry { actor, hidden, .. } in staged.strangers {
                // A hidden guest's speed reaches only their own gauge, which does not move.
                if !hidden {
                    return Err(stranger(id, actor));
                }
                caveats.assume(format!(
                    "nothing gives the record of {}, a hidden guest, who is assumed to wear no \
                     Gale Hairpin or Back Guard; that guest's own speed and gauge mean nothing",
                    actor_name(actor)
                ));
            }
            Ok(staged.lineup)
        };
        rom::variants(word).map(lineup).collect()
    }

    fn formation(&self, id: u16) -> Result<Formation> {
        let opponent = self.scenario.opponent.as_ref();
        if opponent.is_some() && !rom::is_colosseum(id) {
            let error = Error::new(format!("formation {id} is not the Colosseum's"));
            return Err(error.with_help("use formation 575, or give no opponent").at("opponent"));
        }
        let opponent = opponent.map(|pick| self.rom.opponent(pick).at("opponent")).transpose()?;
        if opponent.is_none() && self.rom.needs_opponent(id) {
            let error =
                Error::new(format!("formation {id} is the Colosseum's, against any monster"));
            return Err(error
                .with_help("name the monster as `opponent`")
                .with_cure(Cure::SetKey("opponent"))
                .at("formation"));
        }
        self.rom.formation_against(id, opponent).at("formation")
    }

    /// Sets the party against formation `id`.
    pub(crate) fn stage(&self, id: u16, formation: Formation) -> Result<Staged> {
        let mut party =
            if rom::is_colosseum(id) { vec![self.fighter()?] } else { self.party.clone() };
        let mut strangers = Vec::new();
        if let Some(record) = self.guest_record(id, &party)? {
            if record.removes_party {
                party.clear();
            }
            for entry in record.entries {
                let known = self.character(entry.actor);
                let is_stranger = known.is_none();
                if seat(&mut party, entry, known.unwrap_or_default()) && is_stranger {
                    strangers.push(entry);
                }
            }
        }
        Ok(Staged { lineup: Lineup::new(party, formation)?, strangers })
    }

    fn guest_record(&self, id: u16, party: &[Member]) -> Result<Option<GuestRecord>> {
        let in_party = party.iter().any(|member| member.actor == Some(GAU));
        let joined = self.scenario.gau_joined.or(self.save.map(Save::gau_joined));
        let gau_waits = self.scenario.veldt
            && !joined.unwrap_or(in_party)
            && party.len() < PARTY_SLOTS
            && self.rom.has_room_for_gau(id);
        let number = if gau_waits { Some(GAU_RECORD) } else { self.rom.guest_record_number(id) };
        number.map(|number| self.rom.guest_record(number).at("formation")).transpose()
    }

    fn listed(&self, actor: u8) -> Option<&Member> {
        self.guests.iter().chain(&self.party).find(|member| member.actor == Some(actor))
    }

    fn character(&self, actor: u8) -> Option<Member> {
        self.listed(actor).cloned().or_else(|| self.save?.character(self.rom, actor))
    }

    /// Those of the lineups' characters whom only the save describes.
    pub(super) fn guests_from_save(&self, lineups: &[Lineup]) -> Vec<Guest> {
        let members = lineups.iter().flat_map(Lineup::party);
        let actors: BTreeSet<u8> = members.filter_map(|member| member.actor).collect();
        let guest = |actor: u8| {
            let Member { name, speed, status, immune, gale_hairpin, back_guard, .. } =
                cured(self.save?.character(self.rom, actor)?);
            let actor = Pick::Number(actor.into());
            Some(Guest { actor, name, speed, status, immune, gale_hairpin, back_guard })
        };
        actors.into_iter().filter(|&actor| self.listed(actor).is_none()).filter_map(guest).collect()
    }

    fn fighter(&self) -> Result<Member> {
        let named = self.party.iter().map(|member| (member.called().unwrap_or_default(), member));
        let fighter = match (&self.scenario.fighter, self.party.as_slice()) {
            (Some(name), _) => names::lookup("party member", name, named).at("fighter")?,
            (None, [alone]) => alone,
            (None, _) => {
                return Err(Error::new("only one character fights in the Colosseum")
                    .with_help("name that character as `fighter`")
                    .with_cure(Cure::SetKey("fighter")));
            }
        };
        Ok(Member { slot: 0, ..cured(fighter.clone()) })
    }
}

/// Puts a guest in their own slot, or else the lowest empty one. False if there is no room.
fn seat(party: &mut Vec<Member>, entry: GuestEntry, character: Member) -> bool {
    let own =
        party.iter().find(|member| member.actor == Some(entry.actor)).map(|member| member.slot);
    let empty = (0..PARTY_SLOTS as u8).find(|&slot| party.iter().all(|member| member.slot != slot));
    let Some(slot) = own.or(empty) else { return false };
    party.retain(|member| member.slot != slot);
    let GuestEntry { actor, enemy, hidden } = entry;
    party.push(Member { slot, actor: Some(actor), enemy, hidden, ..cured(character) });
    party.sort_by_key(|member| member.slot);
    true
}

fn cured(mut member: Member) -> Member {
    member.status.retain(|status| ![Dead, Petrify, Zombie].contains(status));
    member
}

fn actor_name(actor: u8) -> String {
    let name = ACTOR_NAMES.get(usize::from(actor));
    name.map_or_else(|| format!("actor {actor}"), |&name| name.to_owned())
}

fn stranger(id: u16, actor: u8) -> Error {
    let name = actor_name(actor);
    Error::new(format!("formation {id} brings in {name} as a guest, whose speed is not known"))
        .with_help(format!(
            "give a save that holds this character, or list actor {actor} with a speed among the \
             `guests`"
        ))
        .with_cure(Cure::SetKey("guests"))
        .at("formation")
}
