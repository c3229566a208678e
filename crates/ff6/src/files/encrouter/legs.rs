//! Makes legs and floors of an encrouter file's lines.

use std::collections::BTreeMap;

use luckwright_core::words::list;
use luckwright_core::{Error, Result};

use super::lines::Line;
use crate::files::rom::{FORMATIONS, RANDOM_VARIANT, Rom, variants};
use crate::rules::Pick;
use crate::rules::field::lete::{Fork, river_packs};
use crate::rules::field::{Floor, Leg, LegKind, MAX_FLOORS, MAX_STALE_ZONES, Route, Stale};

const LAST_WORLD_PACK: u8 = 0x38;
const EXTRA_STEPS: u32 = 64;
/// Where the plan must pace until battles come.
const PACING_STEPS: u32 = 256;
/// Holding Down never gives less.
const LEAST_DRIFT: u8 = 10;

pub(super) struct Builder<'a> {
    rom: &'a Rom,
    pub(super) route: Route,
    battle_percent: u32,
    /// The ground of the last walking line, as a leg with no steps.
    ground: Option<Leg>,
    /// The zones of the present run of world lines, each with the rate of its last line.
    run: Vec<(u16, u8)>,
    last_zone: u16,
    veldt_lines: usize,
    /// The legs since the last `re xp` that count for the next.
    for_experience: Vec<usize>,
    /// The same for `re num_encounters`.
    for_battles: Vec<usize>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(rom: &'a Rom) -> Self {
        Self {
            rom,
            route: Route::default(),
            battle_percent: 100,
            ground: None,
            run: Vec::new(),
            last_zone: 0,
            veldt_lines: 0,
            for_experience: Vec::new(),
            for_battles: Vec::new(),
        }
    }

    /// `is_followed` says whether the file has another line after this one.
    pub(super) fn add(&mut self, line: Line, is_followed: bool) -> Result<()> {
        match line {
            Line::Walk { pack, increment, same_zone, steps } => {
                self.walk(pack, increment, same_zone, steps)?
            }
            Line::Formation(id) => {
                self.scripted([id, id]);
            }
            Line::EventPack(number) => {
                let leg = self.scripted(self.rom.event_pack(number));
                self.for_experience.push(leg);
            }
            Line::Veldt { monster, steps } => self.veldt(monster, steps, is_followed)?,
            Line::Lete => self.lete(),
            Line::Reset => self.save_point(5, 13),
            Line::ForceBattle => {
                let ground = self.ground.clone().ok_or_else(|| {
                    Error::new("there is no ground to pace on")
                        .with_help("put a walking line with its rate before it")
                })?;
                let leg = self.push_battles(Leg {
                    steps: Some(0),
                    max_extra_steps: Some(PACING_STEPS),
                    ..ground
                });
                self.floor(1, None, &[leg])?;
            }
            Line::BattlePercent(percent) => self.battle_percent = percent,
            Line::Experience(at_least) => {
                let legs = std::mem::take(&mut self.for_experience);
                let words =
                    legs.iter().flat_map(|&leg| pack_words(&self.route.legs[leg], self.rom));
                let points =
                    words.flat_map(variants).map(|id| (id.to_string(), self.rom.experience(id)));
                self.floor(at_least, Some(points.collect()), &legs)?;
            }
            Line::Battles(at_least) => {
                let legs = std::mem::take(&mut self.for_battles);
                self.floor(at_least, None, &legs)?;
            }
        }
        Ok(())
    }

    /// Adds a leg, and gives its number.
    fn push(&mut self, mut leg: Leg) -> usize {
        if leg.kind != LegKind::Save && self.battle_percent != 100 {
            leg.battle_percent = Some(self.battle_percent);
        }
        self.route.legs.push(leg);
        self.route.legs.len() - 1
    }

    /// Adds a leg whose battles count for the next `re` of either kind.
    fn push_battles(&mut self, leg: Leg) -> usize {
        let gives_experience = !leg.veldt;
        let leg = self.push(leg);
        self.for_battles.push(leg);
        if gives_experience {
            self.for_experience.push(leg);
        }
        leg
    }

    fn floor(
        &mut self,
        at_least: u32,
        points: Option<BTreeMap<String, u32>>,
        legs: &[usize],
    ) -> Result<()> {
        if at_least == 0 {
            return Ok(());
        }
        if legs.is_empty() {
            return Err(Error::new("no line since the last such one has battles that count")
                .with_help("put it after the lines that it is about"));
        }
        if self.route.floors.len() == MAX_FLOORS {
            return Err(Error::limit(format!("the route has over {MAX_FLOORS} requirements"))
                .with_help("split the file at a reset"));
        }
        let kind = if points.is_some() { "experience" } else { "battles" };
        let name = format!("{kind} {}", self.route.floors.len() + 1);
        for &leg in legs {
            self.route.legs[leg].counts_for.push(name.clone());
        }
        self.route
            .floors
            .insert(name, Floor { at_least: Some(at_least), points, ..Floor::default() });
        Ok(())
    }

    fn walk(&mut self, pack: u8, increment: u32, same_zone: bool, steps: u32) -> Result<()> {
        let rules = self.rom.rules();
        let (kind, increments) = match pack {
            ..=LAST_WORLD_PACK => (LegKind::World, &rules.increments(false)?[..4]),
            _ => (LegKind::Field, &rules.increments(true)?[..4]),
        };
        let Some(rate) = increments.iter().position(|&known| u32::from(known) == increment) else {
            self.ground = None;
            if steps == 0 {
                return Ok(());
            }
            let known = list(increments.iter().map(|known| format!("{known:x}")));
            return Err(Error::new(format!("{increment:x} is no rate of a {kind} map")).with_help(
                format!(
                    "use one of {known}; for a Charm Bangle, give the imported leg `charm_bangle`"
                ),
            ));
        };
        let mut ground = Leg { rate: Some(rate as u8), ..Leg::new(kind) };
        ground.set_pack(&self.rom.pack(pack));
        if self.run.len() > MAX_STALE_ZONES {
            return Err(Error::limit(format!(
                "the rate changes over {MAX_STALE_ZONES} times on one walk of the world map"
            ))
            .with_help("mark other terrain within one zone with `!`"));
        }
        let starts_zone =
            kind == LegKind::World && self.enter_zone(&mut ground, rate as u8, same_zone);
        self.ground = Some(ground.clone());
        if steps == 0 {
            return Ok(());
        }
        if kind == LegKind::Field {
            self.run.clear();
        }
        ground.may_open_menu = !ground.stale.is_empty();
        // The menu helps only once the border is crossed, so that step is a leg of its own.
        let is_split = starts_zone && ground.may_open_menu && steps >= 2;
        if is_split {
            self.push_battles(Leg { steps: Some(1), ..ground.clone() });
        }
        let max_extra_steps = (steps >= 2).then_some(EXTRA_STEPS);
        self.push_battles(Leg {
            steps: Some(steps - u32::from(is_split)),
            max_extra_steps,
            ..ground
        });
        Ok(())
    }

    /// Gives world ground its zone and the rates that may be held over. True if the zone is new.
    fn enter_zone(&mut self, ground: &mut Leg, rate: u8, same_zone: bool) -> bool {
        let is_new = self.run.last().is_none_or(|&(_, last)| !same_zone && last != rate);
        if is_new {
            self.last_zone = self.last_zone.saturating_add(1);
        } else {
            self.run.pop();
        }
        if !same_zone {
            let others = self.run.iter().filter(|&&(_, held)| held != rate);
            let stale =
                |&(zone, held): &(u16, u8)| (zone, Stale { rate: Some(held), ..Stale::default() });
            ground.stale = others.map(stale).collect();
        }
        self.run.push((self.last_zone, rate));
        ground.zone = Some(self.last_zone);
        is_new
    }

    fn scripted(&mut self, pack: [u16; 2]) -> usize {
        self.run.clear();
        let mut leg = Leg::new(LegKind::Event);
        leg.set_pack(&pack);
        self.push(leg)
    }

    fn save_point(&mut self, max_resets: u32, max_half_resets: u32) {
        self.push(Leg {
            min_resets: Some(1),
            max_resets: Some(max_resets),
            max_half_resets: Some(max_half_resets),
            ..Leg::new(LegKind::Save)
        });
    }

    fn lete(&mut self) {
        self.run.clear();
        self.save_point(2, 2);
        let mut ride = Leg {
            fork: Some(Fork::Left.into()),
            drift: Some(LEAST_DRIFT),
            max_drift: Some(u8::MAX),
            max_battles: Some(2),
            ..Leg::ride()
        };
        // A hack's river is written out, so that the route needs no ROM.
        let packs = river_packs(Some(self.rom));
        if packs != river_packs(None) {
            ride.set_pack(packs.as_flattened());
        }
        self.push_battles(ride);
    }

    fn veldt(&mut self, monster: Option<u16>, steps: u32, is_followed: bool) -> Result<()> {
        self.run.clear();
        self.route.veldt_grows = true;
        self.veldt_lines += 1;
        let ground = Leg { veldt: true, rate: Some(0), ..Leg::new(LegKind::World) };
        self.ground = Some(ground.clone());
        let mut leg = Leg { steps: Some(steps), max_extra_steps: Some(EXTRA_STEPS), ..ground };
        let battles = match (self.veldt_lines, monster) {
            // One battle to feed Gau, one for his leap, and one for his return.
            (2.., Some(monster)) => {
                leg.want = self.formations_with(monster)?;
                leg.want_after = Some(1);
                3
            }
            (2, None) if is_followed => 2,
            _ => 0,
        };
        if battles > 0 {
            leg.max_extra_steps = Some(PACING_STEPS);
        }
        let leg = self.push_battles(leg);
        self.floor(battles, None, &[leg])
    }

    fn formations_with(&self, monster: u16) -> Result<Vec<Pick>> {
        let has_it = |id: &u16| {
            self.rom.monsters_of(*id).any(|own| own == monster) && self.rom.joins_veldt(*id)
        };
        let formations: Vec<Pick> = (0..FORMATIONS).filter(has_it).map(Pick::Number).collect();
        if formations.is_empty() {
            return Err(Error::new(format!("monster {monster:x} is never met on the Veldt"))
                .with_help("check its number, which is hexadecimal"));
        }
        Ok(formations)
    }
}

/// The formations of an imported leg's pack, with bit 15 for a random variant.
pub(super) fn pack_words(leg: &Leg, rom: &Rom) -> Vec<u16> {
    if leg.is_ride {
        return river_packs(Some(rom)).concat();
    }
    let variant = if leg.random_variant { RANDOM_VARIANT } else { 0 };
    let word = |pick: &Pick| match pick {
        Pick::Number(id) => Some(id | variant),
        Pick::Name(_) => None,
    };
    leg.pack.iter().filter_map(word).collect()
}
