//! What is met where, and how often.

use std::collections::BTreeSet;

use luckwright_core::{Error, Odds, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::locate::Movable;
use super::{RANDOM_VARIANT, Region, Rom, variants, word};
use crate::rules::Pick;
use crate::rules::field::{Leg, LegKind, PACK_SLOT_BYTES, SCRIPTED_SECOND_SLOT};

pub(crate) const WORLDS: [(&str, u8); 2] = [("balance", 0), ("ruin", 1)];
/// The two worlds have a code each for forest, but both lead to the same pack and rate.
pub(crate) const TERRAINS: [(&str, u8); 5] =
    [("grass", 0), ("forest", 3), ("desert", 2), ("wasteland", 5), ("veldt", 6)];
const MAPS: u16 = 415;
const ZONE_TILES: u8 = 32;
pub(crate) const ZONES: u16 = 128;
pub(crate) const VELDT_PACK: u8 = 255;

/// The game's number for the zone at a position of world 0 or 1.
pub(crate) fn zone_at(world: u8, x: u8, y: u8) -> u16 {
    (64 * world + 8 * (y / ZONE_TILES) + x / ZONE_TILES).into()
}

/// The encounters of a field map, or of one terrain in one zone of a world map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub(crate) has_battles: bool,
    pub(crate) rate: u8,
    /// `None` on the Veldt.
    pub(crate) pack: Option<[u16; 4]>,
}

/// Somewhere that battles happen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Place {
    /// A leg that is there, but for its steps. A zone of the world runs 32 tiles on from `x`, `y`.
    pub leg: Leg,
    /// The encounter rate code; none for a scripted battle.
    pub rate: Option<u8>,
    /// Its formations by slot, with bit 15 for a random variant.
    pub pack: Vec<u16>,
    /// Its formations, each once.
    pub formations: Vec<Resident>,
}

/// A formation of a place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Resident {
    /// Its number.
    pub formation: u16,
    /// Its monsters.
    pub title: String,
    /// It stands for itself or one of the next three.
    pub random_variant: bool,
    /// Of the 256 rolls.
    pub odds: Odds,
    /// It, or a variant of it, is one of those sought.
    pub sought: bool,
}

impl Rom {
    pub(crate) fn field_spot(&self, map: u16) -> Result<Spot> {
        let properties = self.record(Region::Maps, map).ok_or_else(|| {
            Error::new(format!("there is no map {map}")).with_help(format!("use 0 to {}", MAPS - 1))
        })?;
        Ok(Spot {
            has_battles: properties[5] & 0x80 != 0,
            rate: self.table(Region::MapRates)[usize::from(map / 4)] >> (2 * (map % 4)) & 3,
            pack: Some(self.pack(self.table(Region::MapPacks)[usize::from(map)])),
        })
    }

    /// `world` is 0 or 1, and `terrain` 0 to 7.
    pub(crate) fn world_spot(&self, world: u8, x: u8, y: u8, terrain: u8) -> Result<Spot> {
        self.zone_spot(zone_at(world, x, y), terrain)
    }

    /// `zone` is below [`ZONES`], and `terrain` 0 to 7.
    pub(crate) fn zone_spot(&self, zone: u16, terrain: u8) -> Result<Spot> {
        let zone = usize::from(zone);
        let column = self.table(Region::TerrainColumns)[usize::from(terrain)];
        let position = self.table(Region::TerrainPositions)[usize::from(terrain)];
        if column > 3 || position > 3 || self.offsets.of(Movable::Terrain).is_none() {
            return Err(Error::new("the terrain tables could not be found in this ROM")
                .with_help("give the leg's `rate` and `pack`"));
        }
        let pack = self.table(Region::ZonePacks)[4 * zone + usize::from(column)];
        Ok(Spot {
            has_battles: true,
            rate: self.table(Region::ZoneRates)[zone] >> (2 * position) & 3,
            pack: (pack != VELDT_PACK).then(|| self.pack(pack)),
        })
    }

    /// The rate codes of the field maps, or of the world's zones, that have this pack.
    pub(crate) fn rates_of(&self, pack: [u16; 4], kind: LegKind) -> Result<BTreeSet<u8>> {
        let spots: Result<Vec<Spot>> = match kind {
            LegKind::Field => (0..MAPS).map(|map| self.field_spot(map)).collect(),
            _ => (0..ZONES * 4)
                .map(|n| self.zone_spot(n / 4, TERRAINS[usize::from(n % 4)].1))
                .collect(),
        };
        let has_pack = |spot: &Spot| spot.has_battles && spot.pack == Some(pack);
        Ok(spots?.into_iter().filter(has_pack).map(|spot| spot.rate).collect())
    }

    pub(crate) fn pack(&self, number: u8) -> [u16; 4] {
        std::array::from_fn(|slot| word(self.table(Region::Packs), 4 * usize::from(number) + slot))
    }

    pub(crate) fn event_pack(&self, number: u8) -> [u16; 2] {
        [0, 1].map(|slot| word(self.table(Region::EventPacks), 2 * usize::from(number) + slot))
    }

    /// The field maps, world zones and scripted battles where one of `sought` can be met. A zone
    /// has a pack for every terrain, whether or not it has such tiles.
    ///
    /// # Errors
    /// If the ROM's terrain tables are not in their place.
    pub fn places(&self, sought: &[u16]) -> Result<Vec<Place>> {
        let place = |leg: Leg, rate: Option<u8>, pack: &[u16], shares: &[u64]| {
            let formations =
                self.residents(pack.iter().copied().zip(shares.iter().copied()), sought);
            let is_sought = formations.iter().any(|resident| resident.sought);
            is_sought.then(|| Place { leg, rate, pack: pack.to_vec(), formations })
        };
        let mut places = Vec::new();
        let share = u64::from(PACK_SLOT_BYTES);
        let shares = [share, share, share, 256 - 3 * share];
        for (leg, spot) in self.spots()? {
            places.extend(spot.pack.and_then(|pack| place(leg, Some(spot.rate), &pack, &shares)));
        }
        let first = u64::from(SCRIPTED_SECOND_SLOT);
        for number in 0..=255 {
            let leg = Leg { event_pack: Some(number), ..Leg::new(LegKind::Event) };
            places.extend(place(leg, None, &self.event_pack(number), &[first, 256 - first]));
        }
        Ok(places)
    }

    /// Every place where steps can start a battle.
    fn spots(&self) -> Result<Vec<(Leg, Spot)>> {
        let mut spots = Vec::new();
        for map in 0..MAPS {
            spots.push((Leg { map: Some(map), ..Leg::new(LegKind::Field) }, self.field_spot(map)?));
        }
        spots.retain(|(_, spot)| spot.has_battles);
        // The ROM's note says so if the world map must be left out.
        let has_terrain = self.offsets.of(Movable::Terrain).is_some();
        let Some(increments) = self.rules.world_increments.filter(|_| has_terrain) else {
            return Ok(spots);
        };
        let corners = (0..64).map(|zone| (zone % 8 * ZONE_TILES, zone / 8 * ZONE_TILES));
        for (world_name, world) in WORLDS {
            for (x, y) in corners.clone() {
                // The Veldt's own terrain shares the column of grass.
                for (terrain_name, terrain) in &TERRAINS[..4] {
                    let named = |name: &str| Some(Pick::Name(name.to_owned()));
                    let (x, y, spot) = (Some(x), Some(y), self.world_spot(world, x, y, *terrain)?);
                    let (world, terrain) = (named(world_name), named(terrain_name));
                    let rises = increments[usize::from(spot.rate)] > 0;
                    let leg = Leg { world, x, y, terrain, ..Leg::new(LegKind::World) };
                    spots.push((leg, Spot { has_battles: rises, ..spot }));
                }
            }
        }
        spots.retain(|(_, spot)| spot.has_battles);
        Ok(spots)
    }

    fn residents(&self, shares: impl Iterator<Item = (u16, u64)>, sought: &[u16]) -> Vec<Resident> {
        let mut totals: Vec<(u16, u64)> = Vec::new();
        for (word, share) in shares {
            match totals.iter_mut().find(|(seen, _)| *seen == word) {
                Some((_, total)) => *total += share,
                None => totals.push((word, share)),
            }
        }
        let resident = |(word, rolls): (u16, u64)| {
            let formation = word & !RANDOM_VARIANT;
            Resident {
                formation,
                title: self.formation(formation).map(|found| found.title()).unwrap_or_default(),
                random_variant: word != formation,
                odds: Odds::new(rolls, 256),
                sought: variants(word).any(|id| sought.contains(&id)),
            }
        };
        totals.into_iter().map(resident).collect()
    }
}
