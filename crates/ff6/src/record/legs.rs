//! From the events of a play to legs and battles.

use luckwright_core::words::counted;

use super::history::{Doubt, Event, Fight, FightCause};
use super::sample::{Footing, Zone};
use crate::files::rom::{RANDOM_VARIANT, Rom, TERRAINS, WORLDS};
use crate::rules::Pick;
use crate::rules::field::{LOAD_GAIN, Leg, LegKind, SCRIPTED_SECOND_SLOT};

const VELDT_TERRAIN: u8 = 6;
const RIVER_MAPS: [u16; 2] = [113, 114];

/// Which zone a leg on the world map is said to be in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Zoning {
    /// The one in force. Such legs give the same walk only as long as no battle moves.
    Latched,
    /// The one that the party stands in, as a plan needs it.
    Standing,
}

/// A leg, with what is known of it beyond its keys.
pub(super) struct PlayedLeg {
    pub(super) leg: Leg,
    pub(super) footing: Option<Footing>,
    /// The menu was opened, or the world map left, after its last step.
    pub(super) ends_with_latch: bool,
    pub(super) guesses: Vec<String>,
}

pub(super) struct PlayedBattle<'a> {
    pub(super) fight: &'a Fight,
    pub(super) leg: usize,
    pub(super) step: Option<u32>,
}

#[derive(Default)]
pub(super) struct Play<'a> {
    pub(super) legs: Vec<PlayedLeg>,
    pub(super) battles: Vec<PlayedBattle<'a>>,
    /// Battles that spend no roll change nothing on a route.
    pub(super) unrolled_battles: usize,
    /// The next step may lengthen the last leg.
    is_open: bool,
    /// The zone that a walk of these legs has latched by now.
    latch: Option<Zone>,
}

impl<'a> Play<'a> {
    pub(super) fn new(events: &[&'a Event], zoning: Zoning, rom: Option<&Rom>) -> Self {
        let mut play = Self::default();
        for event in events {
            match event {
                Event::Start { .. } => {}
                &&Event::Load { seed, danger, .. } => {
                    let mut leg = Leg::new(LegKind::Load);
                    leg.sram_seed = Some(seed.wrapping_sub(LOAD_GAIN));
                    leg.danger = Some(danger);
                    play.add(leg, None);
                }
                &&Event::Steps { footing, count } => play.walk(footing, count, zoning),
                Event::Fight(fight) => play.fight(fight, rom),
                Event::Save => {
                    play.latch_here();
                    play.add(Leg::new(LegKind::Save), None);
                }
                Event::NewMap => play.latch_here(),
                Event::Doubt(doubt) => play.guess(explain(*doubt)),
            }
        }
        play
    }

    fn add(&mut self, leg: Leg, footing: Option<Footing>) {
        if leg.kind != LegKind::Save {
            let zone = footing.and_then(|footing| footing.outdoors).map(|place| place.standing);
            self.latch = zone.and(self.latch.or(zone));
        }
        self.is_open = footing.is_some();
        self.legs.push(PlayedLeg { leg, footing, ends_with_latch: false, guesses: Vec::new() });
    }

    fn guess(&mut self, text: String) {
        if let Some(last) = self.legs.last_mut().filter(|last| !last.guesses.contains(&text)) {
            last.guesses.push(text);
        }
    }

    fn last_zone(&self) -> Option<Zone> {
        Some(self.legs.last()?.footing?.outdoors?.standing)
    }

    fn latch_here(&mut self) {
        self.is_open = false;
        if let (Some(zone), Some(last)) = (self.last_zone(), self.legs.last_mut()) {
            last.ends_with_latch = true;
            self.latch = Some(zone);
        }
    }

    fn walk(&mut self, mut footing: Footing, count: u32, zoning: Zoning) {
        if let Some(place) = &mut footing.outdoors {
            let latched = place.latched;
            match zoning {
                Zoning::Latched => place.standing = latched,
                Zoning::Standing => place.latched = place.standing,
            }
            if zoning == Zoning::Standing && self.latch.unwrap_or(place.standing) != latched {
                self.latch_zone(latched, footing);
            }
        }
        // Putting on Sprint Shoes changes only what a step costs, so it starts no leg.
        let is_same = |last: &PlayedLeg| {
            let is_sprinting = footing.is_sprinting;
            last.footing.map(|old| Footing { is_sprinting, ..old }) == Some(footing)
        };
        if !self.is_open || !self.legs.last().is_some_and(is_same) {
            self.add(walking_leg(footing), Some(footing));
        }
        let leg = &mut self.legs.last_mut().expect("a leg was just added").leg;
        leg.steps = leg.steps.map(|steps| steps.saturating_add(count));
    }

    /// Has a walk latch `zone` as the game did: by the menu, or by a leg of no steps for a town's
    /// exit.
    fn latch_zone(&mut self, zone: Zone, mut footing: Footing) {
        if self.last_zone() != Some(zone) {
            if let Some(place) = &mut footing.outdoors {
                place.standing = zone;
                place.latched = zone;
            }
            self.add(walking_leg(footing), Some(footing));
        }
        self.latch_here();
    }

    fn fight(&mut self, fight: &'a Fight, rom: Option<&Rom>) {
        let step = match fight.cause {
            FightCause::NoRoll => {
                self.unrolled_battles += 1;
                return;
            }
            FightCause::Script => {
                self.scripted_battle(fight, rom);
                None
            }
            FightCause::UnseenStep => None,
            FightCause::Step => self.legs.last().and_then(|last| last.leg.steps),
        };
        self.latch = self.last_zone();
        self.battles.push(PlayedBattle { fight, leg: self.legs.len() - 1, step });
    }

    /// The game keeps the formation but not the pack that it came from.
    fn scripted_battle(&mut self, fight: &Fight, rom: Option<&Rom>) {
        let formation = fight.asked & !RANDOM_VARIANT;
        let packs = rom.map(|rom| fitting_packs(fight, rom)).unwrap_or_default();
        let mut leg = Leg::new(LegKind::Event);
        match packs.first() {
            Some(&(number, _)) => leg.event_pack = Some(number),
            None => {
                leg.pack = vec![Pick::Number(formation); 2];
                leg.random_variant = fight.asked != formation;
            }
        }
        self.add(leg, None);
        if packs.is_empty() {
            self.guess(format!(
                "Only formation {formation} was seen, so both slots of its pack are taken to hold it."
            ));
        } else if packs.iter().any(|(_, pack)| *pack != packs[0].1) {
            self.guess(format!(
                "Several scripted battles give formation {formation}, and the first was taken."
            ));
        }
        if RIVER_MAPS.contains(&fight.map) {
            self.guess(
                "The Lete River's battles are written as they fell. For other seeds, put one leg of \
                 kind `lete` in their place."
                    .to_owned(),
            );
        }
    }
}

/// The scripted packs that would have given this battle's formation on its roll.
fn fitting_packs(fight: &Fight, rom: &Rom) -> Vec<(u8, [u16; 2])> {
    let byte = rom.rules().table.at(fight.counters.pack_index);
    let slot = usize::from(byte.wrapping_add(fight.counters.pack_salt) >= SCRIPTED_SECOND_SLOT);
    let packs = (0..=255).map(|number| (number, rom.event_pack(number)));
    packs.filter(|(_, pack)| pack[slot] == fight.asked).collect()
}

fn walking_leg(footing: Footing) -> Leg {
    let mut leg = Leg::new(LegKind::Field);
    leg.steps = Some(0);
    leg.charm_bangle = footing.charm_bangle;
    leg.moogle_charm = footing.moogle_charm;
    let Some(place) = footing.outdoors else {
        leg.map = Some(footing.map);
        return leg;
    };
    leg.kind = LegKind::World;
    leg.world = Some(named(&WORLDS, footing.map as u8));
    leg.x = Some(place.standing.x);
    leg.y = Some(place.standing.y);
    // The World of Ruin's forest has a code of its own, but the same pack and rate.
    leg.terrain = Some(named(&TERRAINS, if place.terrain == 1 { 3 } else { place.terrain }));
    leg
}

pub(super) fn is_on_veldt(leg: &PlayedLeg) -> bool {
    leg.footing.and_then(|footing| footing.outdoors).is_some_and(|at| at.terrain == VELDT_TERRAIN)
}

fn named(names: &[(&str, u8)], code: u8) -> Pick {
    let name = names.iter().find(|(_, named)| *named == code);
    name.map_or(Pick::Number(code.into()), |(name, _)| Pick::Name((*name).to_owned()))
}

fn explain(doubt: Doubt) -> String {
    match doubt {
        Doubt::Ground { steps } => format!(
            "The ground changed during {} that went unseen, and all were counted here.",
            counted(steps, "step")
        ),
        Doubt::Battles { count } => format!(
            "{} began while the game was not seen; the counters suggest this kind and place.",
            counted(count, "battle")
        ),
        Doubt::DangerAtLoad => {
            "The first steps after this load were not seen, so its danger is a guess.".to_owned()
        }
        Doubt::WentBack => "The game came back to this point, by a save state or a game over, and \
                            the play that this undid is left out."
            .to_owned(),
        Doubt::Jumped => {
            "After this a save state from outside the recording was loaded, so a walk \
                          will not give the later battles."
                .to_owned()
        }
    }
}
