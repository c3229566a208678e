//! Spells out what a route leaves to the ROM: packs given by number, and the world map's zones.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use luckwright_core::words::list;
use luckwright_core::{Error, Locate, Result};

use super::leg::{Leg, LegKind, Stale};
use super::route::Route;
use crate::files::rom::{self, Rom, VELDT_PACK, ZONES, zone_at};
use crate::rules::Pick;

impl Route {
    /// The same route with nothing of that left out. Each guess adds a line to `notes`.
    pub(super) fn filled_in(
        &self,
        rom: Option<&Rom>,
        notes: &mut Vec<String>,
    ) -> Result<Cow<'_, Self>> {
        let mut route = Cow::Borrowed(self);
        if self.latches_zones() {
            let legs = &mut route.to_mut().legs;
            fill_in_zones(legs, self.latched_zone, rom).at("legs")?;
        }
        let mut guessed = BTreeMap::new();
        for (position, leg) in self.legs.iter().enumerate() {
            let Some(number) = leg.pack_number else { continue };
            let leg = &mut route.to_mut().legs[position];
            let rates = leg.fill_in_pack(number, rom).at(position).at("legs")?;
            if rates.len() > 1 {
                guessed.entry(number).or_insert((position, rates));
            }
        }
        notes.extend(guessed.into_iter().map(|(number, (leg, rates))| {
            format!(
                "pack {number} is met at the rates {}, and leg {leg} has no `rate`, so the lowest number is taken",
                list(rates)
            )
        }));
        Ok(route)
    }

    /// Without a key that asks for it, each position stands for the latched one, as it always has.
    pub(super) fn latches_zones(&self) -> bool {
        let opens_menu = |leg: &Leg| leg.open_menu || leg.may_open_menu;
        self.zones_latch || self.legs.iter().any(|leg| opens_menu(leg) && leg.lacks_zone())
    }
}

fn fill_in_zones(legs: &mut [Leg], latched: Option<u16>, rom: Option<&Rom>) -> Result<()> {
    // The zones walked since the party came onto the world map: any of them may still be latched.
    let mut walked: BTreeSet<u16> = latched.into_iter().collect();
    for (position, leg) in legs.iter_mut().enumerate() {
        if leg.lacks_zone() {
            leg.fill_in_zone(&walked, rom).at(position)?;
        }
        match leg.zone {
            Some(zone) => walked.extend([zone]),
            None if leg.kind == LegKind::Save => {}
            None => walked.clear(),
        }
    }
    Ok(())
}

impl Leg {
    /// Gives the rates that the pack is met at, if the leg's had to be taken from among them.
    fn fill_in_pack(&mut self, number: u8, rom: Option<&Rom>) -> Result<BTreeSet<u8>> {
        self.check_keys()?;
        if self.is_ride {
            return Err(Error::new("a ride has two packs")
                .with_help("list their four formations, or leave it out")
                .at("pack"));
        }
        self.pack_number = None;
        let rom = rom.ok_or_else(|| rom::needed("a pack given by its number")).at("pack")?;
        if self.kind == LegKind::Event {
            self.pack = rom.event_pack(number).map(Pick::from).into();
            return Ok(BTreeSet::new());
        }
        if self.kind != LegKind::Field && number == VELDT_PACK {
            self.veldt = true;
            return Ok(BTreeSet::new());
        }
        let pack = rom.pack(number);
        let rates = match (self.rate, self.spot(Some(rom), false)) {
            (Some(rate), _) => BTreeSet::from([rate]),
            (None, spot) => match spot? {
                Some(spot) => BTreeSet::from([spot.rate]),
                None => rom.rates_of(pack, self.kind)?,
            },
        };
        self.pack = pack.map(Pick::from).into();
        self.rate = rates.first().copied();
        Ok(rates)
    }

    /// The game's number for the zone of its position, if it has one.
    pub(super) fn zone_of_position(&self) -> Result<Option<u16>> {
        let Some((x, y)) = self.x.zip(self.y) else { return Ok(None) };
        Ok(Some(zone_at(self.world_code()?, x, y)))
    }

    fn lacks_zone(&self) -> bool {
        let is_outside = matches!(self.kind, LegKind::World | LegKind::Veldt);
        is_outside && self.zone.is_none() && self.x.and(self.y).is_some()
    }

    fn fill_in_zone(&mut self, walked: &BTreeSet<u16>, rom: Option<&Rom>) -> Result<()> {
        self.zone = self.zone_of_position()?;
        let rom = rom.ok_or_else(|| rom::needed("the zone of a position")).at("x")?;
        let terrain = self.terrain_code()?;
        for &zone in walked.iter().filter(|&&zone| zone < ZONES && Some(zone) != self.zone) {
            let spot = rom.zone_spot(zone, terrain)?;
            self.stale.entry(zone).or_insert_with(|| Stale {
                rate: Some(spot.rate),
                pack: spot.pack.into_iter().flatten().map(Pick::from).collect(),
                veldt: spot.pack.is_none(),
            });
        }
        Ok(())
    }
}
