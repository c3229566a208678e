//! `ff6.places`: where monsters are met.

use luckwright_core::words::{counted, list};
use luckwright_core::{Evidence, Odds, Progress, Result, text};
use luckwright_request::{Blob, Request};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::files::rom::{Place, Resident};
use crate::ops::files::read_rom;
use crate::rules::Pick;
use crate::rules::field::{Leg, LegKind};

/// More maps or event packs than this are counted, and not listed.
const MAX_NUMBERS_LISTED: usize = 8;

/// The field maps, world zones and scripted battles that have some monsters.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlacesRequest {
    /// The ROM.
    pub rom_base64: Blob,
    /// Names or parts of names with commas between, or a formation's number; empty for all.
    #[serde(default)]
    pub text: String,
}

/// Places of one kind that have the same rate and pack, so that one leg serves for any of them.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PlaceGroup {
    /// A leg that is there, but for its steps: its place if it has only one, and otherwise its
    /// rate and pack.
    pub leg: Leg,
    /// That leg's keys but its kind, each as a line of TOML.
    pub keys: Vec<String>,
    /// The encounter rate code; none for a scripted battle.
    pub rate: Option<u8>,
    /// The formations sought that it has.
    pub formations: Vec<Resident>,
    /// The pack rolls that give one of them.
    pub share: Odds,
    /// Where it is, in words.
    pub found_in: String,
    /// Its places, as positions in `places`.
    pub places: Vec<usize>,
}

/// The reply to [`PlacesRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PlacesReply {
    /// The places, gathered by rate and pack.
    pub groups: Vec<PlaceGroup>,
    /// Field maps, then world zones, then scripted battles.
    pub places: Vec<Place>,
    /// If there is none, why.
    pub no_answer: Option<String>,
    /// How it is known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for PlacesRequest {
    const OP: &'static str = "ff6.places";
    type Reply = PlacesReply;

    fn answer(self, _: &dyn Progress) -> Result<PlacesReply> {
        let rom = read_rom(&self.rom_base64)?;
        let found = rom.find_formations(&self.text)?;
        let places = rom.places(&found.iter().filter_map(|found| found.id).collect::<Vec<_>>())?;
        let numbered: Vec<(usize, &Place)> = places.iter().enumerate().collect();
        let alike = gather(numbered, |(_, place)| (place.leg.kind, place.rate, &place.pack));
        Ok(PlacesReply {
            groups: alike.into_iter().map(|(_, places)| group(&places)).collect(),
            no_answer: (places.is_empty())
                .then(|| format!("no pack holds a formation with {}", text::quote(&self.text))),
            places,
            // Which maps have battles at all was read, not run.
            evidence: Evidence::Disassembly,
            notes: rom.note().into_iter().collect(),
        })
    }
}

/// The items of each key, with the keys in the order that they first come.
fn gather<T, K: PartialEq>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<(K, Vec<T>)> {
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    for item in items {
        let key = key(&item);
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, items)) => items.push(item),
            None => groups.push((key, vec![item])),
        }
    }
    groups
}

fn group(places: &[(usize, &Place)]) -> PlaceGroup {
    let first = places[0].1;
    let leg = match places {
        [_] => first.leg.clone(),
        _ => {
            let mut leg = Leg { rate: first.rate, ..Leg::new(first.leg.kind) };
            leg.set_pack(&first.pack);
            leg
        }
    };
    let formations: Vec<Resident> =
        first.formations.iter().filter(|resident| resident.sought).cloned().collect();
    let rolls = formations.iter().map(|resident| resident.odds.hits()).sum();
    let legs: Vec<&Leg> = places.iter().map(|(_, place)| &place.leg).collect();
    PlaceGroup {
        keys: leg.place_keys(),
        leg,
        rate: first.rate,
        formations,
        share: Odds::new(rolls, 256),
        found_in: found_in(&legs),
        places: places.iter().map(|&(position, _)| position).collect(),
    }
}

fn found_in(legs: &[&Leg]) -> String {
    let numbered = |noun: &str, numbers: Vec<u16>| match numbers.len() {
        1 => format!("{noun} {}", numbers[0]),
        2..=MAX_NUMBERS_LISTED => format!("{noun}s {}", list(numbers)),
        count => counted(count, noun),
    };
    match legs[0].kind {
        LegKind::Field => numbered("map", legs.iter().filter_map(|leg| leg.map).collect()),
        LegKind::Event => numbered(
            "event pack",
            legs.iter().filter_map(|leg| leg.event_pack.map(u16::from)).collect(),
        ),
        _ => {
            let worlds = gather(legs, |leg| leg.world.clone());
            worlds
                .iter()
                .map(|(world, legs)| in_world(world.as_ref(), legs))
                .collect::<Vec<_>>()
                .join("; ")
        }
    }
}

/// `Balance: grass or forest in 3 zones`.
fn in_world(world: Option<&Pick>, legs: &[&&Leg]) -> String {
    let world = if world == Some(&"ruin".into()) { "Ruin" } else { "Balance" };
    let terrains = gather(legs, |leg| leg.terrain.as_ref().map(Pick::to_string));
    let terrains = list(terrains.into_iter().filter_map(|(terrain, _)| terrain));
    let zones = gather(legs, |leg| leg.x.zip(leg.y));
    let corners: Vec<String> =
        zones.iter().filter_map(|(zone, _)| *zone).map(|(x, y)| format!("{x},{y}")).collect();
    match corners.len() {
        ..=3 => format!("{world}: {terrains} at {}", corners.join(" and ")),
        count => format!("{world}: {terrains} in {count} zones"),
    }
}
