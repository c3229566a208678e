//! Checks a leg's keys, and looks up its place and names.

use std::collections::BTreeMap;

use luckwright_core::{Error, Locate, Result, names, number, text};

use super::counters::LOAD_GAIN;
use super::ground::{Action, Charm, Ground, Pack, Raft, Stretch, Terrain};
use super::leg::{Leg, LegKind, Stale};
use super::lete;
use super::titles::Titles;
use crate::files::rom;
use crate::files::rom::{RANDOM_VARIANT, Rom, Spot, TERRAINS, WORLDS, zone_at};
use crate::rules::{Pick, Rules};

pub(super) const MAX_STEPS: u32 = 1_000_000;
const MAX_EXTRA_STEPS: u32 = 4096;
/// There and back.
const DEFAULT_EXTRA_MULTIPLE: u32 = 2;
/// The game has 128 zones.
pub(crate) const MAX_STALE_ZONES: usize = 128;
const MAX_FORKS: usize = 16;
const MAX_BATTLE_PERCENT: u32 = 10_000;

impl Leg {
    /// `floors` has the names of the route's floors.
    pub(super) fn stretch(
        &self,
        rom: Option<&Rom>,
        titles: &Titles,
        floors: &[&str],
    ) -> Result<Stretch> {
        self.check_keys()?;
        let action = match self.kind {
            LegKind::Field | LegKind::World | LegKind::Veldt => {
                Action::Walk(self.ground(rom, titles)?)
            }
            LegKind::Event if self.is_ride => Action::Ride(self.raft(rom, titles)?),
            LegKind::Event => Action::Event(Pack::Scripted(match (self.event_pack, rom) {
                (Some(number), Some(rom)) if self.pack.is_empty() => rom.event_pack(number),
                _ => self.own_words(titles, "with a ROM, `event_pack`")?,
            })),
            LegKind::Save => Action::Save {
                min_resets: self.min_resets.unwrap_or(0),
                max_resets: self.max_resets.unwrap_or(0),
                max_half_resets: self.max_half_resets.unwrap_or(0),
            },
            LegKind::Load => Action::Load {
                stored_seed: self.sram_seed.ok_or_else(|| {
                    missing("sram_seed", &format!("the seed byte before the load adds {LOAD_GAIN}"))
                })?,
                danger: self.danger.unwrap_or(0),
            },
        };
        let want = titles.matching_any(&self.want).at("want")?;
        let battle_percent = self.battle_percent.unwrap_or(100);
        Ok(Stretch {
            name: self.name.clone(),
            action,
            avoid: titles.matching_any(&self.avoid).at("avoid")?,
            want: (!self.want.is_empty()).then_some(want),
            want_after: self.want_after.unwrap_or(0),
            max_battles: self.max_battles,
            battle_percent: number::within(battle_percent, 0..=MAX_BATTLE_PERCENT)
                .at("battle_percent")?,
            floors: self.floors(floors).at("counts_for")?,
        })
    }

    fn floors(&self, known: &[&str]) -> Result<Vec<usize>> {
        let mut floors = Vec::new();
        for (position, name) in self.counts_for.iter().enumerate() {
            if known.is_empty() {
                let error = Error::new(format!("there is no floor {}", text::quote(name)));
                return Err(error.with_help("describe it under `floors`").at(position));
            }
            floors.push(match known.iter().position(|floor| floor == name) {
                Some(floor) => floor,
                None => {
                    names::lookup("floor", name, known.iter().copied().zip(0..)).at(position)?
                }
            });
        }
        floors.sort_unstable();
        floors.dedup();
        Ok(floors)
    }

    fn raft(&self, rom: Option<&Rom>, titles: &Titles) -> Result<Raft> {
        let packs = if self.pack.is_empty() {
            lete::river_packs(rom)
        } else {
            let [a, b, c, d] = self.words(&self.pack, titles)?;
            [[a, b], [c, d]]
        };
        if self.forks.len() > MAX_FORKS {
            return Err(Error::limit(format!("a ride may have {MAX_FORKS} forks")).at("forks"));
        }
        let fork = self.fork.unwrap_or_default();
        let mut forks: Vec<_> = self.forks.iter().map(|(&fork, &frames)| (fork, frames)).collect();
        if forks.is_empty() {
            forks.push((fork, 0));
        }
        let drift = self.drift.unwrap_or(0);
        let max_drift =
            number::within(self.max_drift.unwrap_or(drift), drift..=255).at("max_drift")?;
        let mut drifts = self.drifts.clone();
        for drifts in drifts.values_mut() {
            drifts.sort_unstable();
            drifts.dedup();
        }
        let hold_down = self.hold_down;
        if let Some(held) = hold_down {
            drifts = (0..=255).map(|seed| (seed, held.drift(seed).into_iter().collect())).collect();
        }
        let packs = packs.map(Pack::Scripted);
        Ok(Raft { packs, fork, drift, forks, max_drift, drifts, hold_down })
    }

    fn ground(&self, rom: Option<&Rom>, titles: &Titles) -> Result<Ground> {
        let veldt = self.veldt || self.kind == LegKind::Veldt;
        if veldt && !self.pack.is_empty() {
            return Err(veldt_with_pack());
        }
        let spot = if self.pack.is_empty() { self.spot(rom, veldt)? } else { None };
        let pack = match spot {
            _ if veldt => Pack::Veldt,
            Some(spot) => spot.pack.map_or(Pack::Veldt, Pack::Random),
            None if self.kind == LegKind::Field => {
                Pack::Random(self.own_words(titles, "with a ROM, `map`")?)
            }
            None => Pack::Random(self.own_words(titles, "with a ROM, `x`, `y` and `terrain`")?),
        };
        let rate = self.rate.or(spot.map(|spot| spot.rate)).unwrap_or(0);
        let rules = rom.map_or(&Rules::ORIGINAL, Rom::rules);
        let table = match self.kind {
            _ if spot.is_some_and(|spot| !spot.has_battles) => &[0; 16],
            kind => rules.increments(kind == LegKind::Field)?,
        };
        let own = Terrain { increments: self.increments(table, rate)?, pack };
        if self.stale.len() > MAX_STALE_ZONES {
            return Err(Error::limit(format!("a leg may list {MAX_STALE_ZONES} zones")).at("stale"));
        }
        let mut stale = BTreeMap::new();
        for (&zone, keys) in self.stale.iter().filter(|(zone, _)| Some(**zone) != self.zone) {
            let terrain = self.stale_terrain(keys, own, table, titles);
            let terrain = terrain.at(zone.to_string().as_str()).at("stale")?;
            if terrain != own {
                stale.insert(zone, terrain);
            }
        }
        let steps = self.steps.ok_or_else(|| missing("steps", "the number of steps walked"))?;
        let multiple = self.extra_multiple.unwrap_or(DEFAULT_EXTRA_MULTIPLE);
        let mut may_wear = self.may_wear.clone();
        may_wear.sort();
        may_wear.dedup();
        let charms =
            [(self.charm_bangle, Charm::CharmBangle), (self.moogle_charm, Charm::MoogleCharm)];
        Ok(Ground {
            steps: number::within(steps, 0..=MAX_STEPS).at("steps")?,
            own,
            zone: self.zone,
            stale,
            open_menu: self.open_menu,
            may_open_menu: self.may_open_menu,
            max_extra_steps: number::within(self.max_extra_steps.unwrap_or(0), 0..=MAX_EXTRA_STEPS)
                .at("max_extra_steps")?,
            extra_multiple: number::within(multiple, 1..=MAX_EXTRA_STEPS).at("extra_multiple")?,
            step_cost: self.step_cost,
            may_wear,
            worn: charms
                .into_iter()
                .filter_map(|(is_worn, charm)| is_worn.then_some(charm))
                .collect(),
        })
    }

    fn increments(&self, table: &[u16; 16], rate: u8) -> Result<[u16; 3]> {
        let rate = usize::from(number::within(rate, 0..=3).at("rate")?);
        let worn = usize::from(self.charm_bangle) | usize::from(self.moogle_charm) << 1;
        Ok([0, 1, 2].map(|added| table[4 * (worn | added) + rate]))
    }

    fn stale_terrain(
        &self,
        keys: &Stale,
        own: Terrain,
        table: &[u16; 16],
        titles: &Titles,
    ) -> Result<Terrain> {
        let pack = match (keys.veldt, keys.pack.is_empty()) {
            (true, false) => return Err(veldt_with_pack()),
            (true, true) => Pack::Veldt,
            (false, false) => Pack::Random(self.words(&keys.pack, titles)?),
            (false, true) => own.pack,
        };
        let increments =
            keys.rate.map_or(Ok(own.increments), |rate| self.increments(table, rate))?;
        Ok(Terrain { increments, pack })
    }

    /// What the ROM says of the place, if the leg names one.
    pub(super) fn spot(&self, rom: Option<&Rom>, veldt: bool) -> Result<Option<Spot>> {
        let needed = |key: &str| rom.ok_or_else(|| rom::needed("a place's rate and pack")).at(key);
        if let Some(map) = self.map {
            return needed("map")?.field_spot(map).map(Some).at("map");
        }
        // Without a ROM a position on the Veldt is only a remark, as it is beside a pack.
        let Some((x, y)) = self.x.zip(self.y).filter(|_| !veldt || rom.is_some()) else {
            return Ok(None);
        };
        let terrain = self.terrain_code()?;
        needed("x")?.zone_spot(zone_at(self.world_code()?, x, y), terrain).map(Some)
    }

    pub(super) fn world_code(&self) -> Result<u8> {
        self.world.as_ref().map_or(Ok(0), |world| code("world", world, &WORLDS, 1)).at("world")
    }

    pub(super) fn terrain_code(&self) -> Result<u8> {
        let terrain = self
            .terrain
            .as_ref()
            .ok_or_else(|| missing("terrain", "a terrain such as \"grass\""))?;
        code("terrain", terrain, &TERRAINS, 7).at("terrain")
    }

    fn own_words<const N: usize>(&self, titles: &Titles, otherwise: &str) -> Result<[u16; N]> {
        if self.pack.is_empty() {
            return Err(missing("pack", &format!("{N} formations; or, {otherwise}")));
        }
        self.words(&self.pack, titles)
    }

    fn words<const N: usize>(&self, pack: &[Pick], titles: &Titles) -> Result<[u16; N]> {
        if pack.len() != N {
            let message = format!("this pack needs {N} formations, not {}", pack.len());
            return Err(Error::new(message)
                .with_help("repeat one if it is in two slots")
                .at("pack"));
        }
        let mut words = [if self.random_variant { RANDOM_VARIANT } else { 0 }; N];
        for (slot, pick) in pack.iter().enumerate() {
            words[slot] |= titles.one(pick).at(slot).at("pack")?;
        }
        Ok(words)
    }
}

fn veldt_with_pack() -> Error {
    Error::new("the Veldt has no pack").with_help("leave out `pack`").at("pack")
}

fn missing(key: &str, meaning: &str) -> Error {
    Error::new(format!("the leg has no `{key}`")).with_help(format!("give it {meaning}"))
}

fn code(what: &str, pick: &Pick, named: &[(&str, u8)], last: u8) -> Result<u8> {
    match pick {
        Pick::Number(code) => number::within(*code, 0..=last.into()).map(|code| code as u8),
        Pick::Name(name) => names::lookup(what, name, named.iter().copied()),
    }
}
