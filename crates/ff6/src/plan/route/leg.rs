//! What one leg does to a state: the search's twin of [`Walk`](crate::rules::field::Walk).

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::costs::{Cost, capped};
use super::tally::{ANY_VELDT_INDEX, Field, Fields, Tally};
use crate::generator::Table;
use crate::plan::resets::Way;
use crate::rules::field::ground::{Pack, Raft};
use crate::rules::field::{Charm, Choice};

/// A leg, with its costs and conditions worked out.
#[derive(Debug)]
pub(super) struct LegModel {
    pub(super) kind: Kind,
    pub(super) fields: Fields,
    /// In the order of [`Stretch::packs`](crate::rules::field::ground::Stretch::packs).
    pub(super) packs: Vec<PackModel>,
    /// The floors that it counts for.
    pub(super) floors: Vec<FloorModel>,
    /// If it has a `want`: its `want_after`.
    pub(super) want_after: Option<u64>,
    pub(super) max_battles: Option<u64>,
    /// The latch that its zone gives, if it has one.
    pub(super) zone: Option<u64>,
    /// The same for the last leg played before it.
    pub(super) zone_before: Option<u64>,
    /// Latches up to this one matter to later legs.
    pub(super) lasting_latches: u64,
    pub(super) keeps_veldt_index: bool,
    /// No battle here costs less.
    pub(super) cheapest_battle: Cost,
}

#[derive(Debug)]
pub(super) enum Kind {
    Walk(Walking),
    /// A scripted battle, or a ride.
    Scripted(Option<Ride>),
    /// A save point, or a load.
    Reset(Resetting),
}

#[derive(Debug)]
pub(super) struct Walking {
    pub(super) steps: u32,
    /// Extra steps come in paces of this many.
    pub(super) pace_steps: u32,
    pub(super) max_paces: u32,
    pub(super) pace_cost: Cost,
    pub(super) detour_cost: Cost,
    pub(super) max_detours: Option<u64>,
    pub(super) charms: Vec<Option<Charm>>,
    pub(super) change_cost: Cost,
    pub(super) opens_menu: bool,
    /// If a plan may open the menu: what that costs.
    pub(super) menu_cost: Option<Cost>,
    /// For each pack: the latch that gives it, and its increments by charm. The leg's own is first.
    pub(super) terrains: Vec<(u64, [u16; 3])>,
}

#[derive(Debug)]
pub(super) struct Ride {
    pub(super) raft: Raft,
    pub(super) fork_costs: Vec<Cost>,
    pub(super) drift_cost: u64,
    pub(super) by_seed: Vec<OnceLock<Vec<Script>>>,
}

/// The battles of a scripted leg.
#[derive(Clone, Copy, Debug)]
pub(super) struct Script {
    pub(super) decision: Decision,
    pub(super) cost: Cost,
    pub(super) battles: u32,
    /// From the lowest bit up, which of the leg's two packs each battle comes from.
    pub(super) packs: u64,
}

#[derive(Debug)]
pub(super) struct Resetting {
    pub(super) may_walk_on: bool,
    /// As if from seed 0.
    pub(super) ways: Vec<Way>,
    /// A load sets danger too, and takes no notice of the seed before it.
    pub(super) loaded_danger: Option<u16>,
}

#[derive(Debug)]
pub(super) struct PackModel {
    pub(super) pack: Pack,
    /// By slot. On the Veldt: each formation that may be in the list by now, in rising order.
    pub(super) battles: Vec<Battle>,
}

#[derive(Debug)]
pub(super) struct Battle {
    pub(super) word: u16,
    /// `None` if it is avoided.
    pub(super) cost: Option<Cost>,
    pub(super) wanted: bool,
    /// For each of the leg's floors.
    pub(super) points: Vec<u32>,
    /// Off the Veldt: whether it joins the list. On it: whether only some plans have it there.
    pub(super) touches_list: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct FloorModel {
    pub(super) field: Field,
    pub(super) at_least: u64,
    /// No later leg counts for it.
    pub(super) ends_here: bool,
}

/// One way that a battle can go.
pub(super) struct Outcome<'a> {
    pub(super) tally: Tally,
    pub(super) cost: Cost,
    /// The formation that it adds to the Veldt list.
    pub(super) joins: Option<u16>,
    /// A formation that has to be in the list for it.
    pub(super) present: Option<u16>,
    /// Those that must not be, or the Veldt would have given one of them.
    pub(super) absent: &'a [u16],
}

/// A [`Choice`] in few bytes. The plainer of two is the lesser.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Decision {
    /// Which of the leg's ways to reset.
    pub(super) way: Option<u8>,
    pub(super) paces: u16,
    pub(super) charm: Option<Charm>,
    pub(super) open_menu: bool,
    pub(super) drift: u8,
    /// Which of the ride's forks.
    pub(super) fork: u8,
}

impl LegModel {
    /// Puts on a charm and steps onto the leg. It gives the new tally, and the cost.
    #[inline(always)]
    pub(super) fn enter(
        &self,
        walk: &Walking,
        tally: Tally,
        charm: Option<Charm>,
    ) -> (Tally, Cost) {
        let Fields { latch, charm: worn, .. } = self.fields;
        let bits = Charm::bits(charm) as u64;
        let is_changed = worn.get(tally) != bits;
        let latched = match (self.zone, self.zone_before) {
            (None, _) => 0,
            (Some(zone), None) => zone,
            (_, Some(before)) if is_changed => before,
            _ => latch.get(tally),
        };
        (latch.set(worn.set(tally, bits), latched), if is_changed { walk.change_cost } else { 0 })
    }

    /// The pack that the latch gives, and what a step adds to danger.
    #[inline(always)]
    pub(super) fn terrain(&self, walk: &Walking, tally: Tally) -> (usize, u16) {
        let latch = self.fields.latch.get(tally);
        let stale = walk.terrains[1..].iter().position(|&(listed, _)| listed == latch);
        let pack = stale.map_or(0, |stale| stale + 1);
        (pack, walk.terrains[pack].1[self.fields.charm.get(tally) as usize])
    }

    /// After a battle or the menu.
    #[inline(always)]
    pub(super) fn latched(&self, tally: Tally) -> Tally {
        self.fields.latch.set(tally, self.zone.unwrap_or(0))
    }

    /// `None` if the plan has had all its detours.
    #[inline(always)]
    pub(super) fn begin_detour(&self, walk: &Walking, tally: Tally) -> Option<Tally> {
        let Some(most) = walk.max_detours else { return Some(tally) };
        let detours = self.fields.detours.get(tally);
        (detours < most).then(|| self.fields.detours.set(tally, detours + 1))
    }

    /// Whether its battles come from one pack, and change nothing in a tally but the latch.
    pub(super) fn is_plain(&self) -> bool {
        matches!(&self.packs[..], [only] if only.pack != Pack::Veldt)
            && self.floors.is_empty()
            && self.want_after.is_none()
            && self.max_battles.is_none()
    }

    /// Offers each way that a battle with that slot of that pack can go and keep the conditions.
    /// There is more than one only where the Veldt meets a formation that not every plan has.
    pub(super) fn outcomes(
        &self,
        tally: Tally,
        pack: usize,
        slot: u8,
        mut offer: impl FnMut(Outcome<'_>),
    ) {
        let PackModel { pack, battles } = &self.packs[pack];
        if *pack != Pack::Veldt {
            let Some(battle) = battles.get(usize::from(slot)) else { return };
            if let Some((tally, cost)) = self.fight(tally, battle) {
                let joins = battle.touches_list.then_some(battle.word);
                offer(Outcome { tally, cost, joins, present: None, absent: &[] });
            }
            return;
        }
        let index = self.fields.veldt_index.get(tally) as u16;
        if u32::from(index) == ANY_VELDT_INDEX {
            for (tally, cost) in battles.iter().filter_map(|battle| self.fight(tally, battle)) {
                offer(Outcome { tally, cost, joins: None, present: None, absent: &[] });
            }
            return;
        }
        let mut absent = Vec::new();
        for group in (1..=64).map(|ahead| (index + ahead) % 64) {
            let from = battles.partition_point(|battle| battle.word < 8 * group);
            let count =
                battles[from..].iter().take_while(|battle| battle.word / 8 == group).count();
            let members = &battles[from..from + count];
            let passed = members.partition_point(|battle| battle.word % 8 < slot.into());
            let moved = self.fields.veldt_index.set(tally, group.into());
            for battle in members[passed..].iter().chain(&members[..passed]) {
                let present = battle.touches_list.then_some(battle.word);
                if let Some((tally, cost)) = self.fight(moved, battle) {
                    offer(Outcome { tally, cost, joins: None, present, absent: &absent });
                }
                let Some(formation) = present else { return };
                absent.push(formation);
            }
        }
    }

    fn fight(&self, tally: Tally, battle: &Battle) -> Option<(Tally, Cost)> {
        let cost = battle.cost?;
        let mut tally = self.latched(tally);
        let before = self.fields.battles.get(tally);
        if self.max_battles.is_some_and(|most| before >= most) {
            return None;
        }
        if battle.wanted && self.want_after.is_some_and(|after| before >= after) {
            tally = self.fields.wanted.set(tally, 1);
        }
        let counted = self.max_battles.or(self.want_after).unwrap_or(0);
        tally = self.fields.battles.set(tally, counted.min(before + 1));
        for (floor, &points) in self.floors.iter().zip(&battle.points) {
            let sum = floor.field.get(tally) + u64::from(points);
            tally = floor.field.set(tally, sum.min(floor.at_least));
        }
        Some((tally, cost))
    }

    /// Checks the conditions that end with the leg, and forgets what later legs do not need.
    #[inline(always)]
    pub(super) fn leave(&self, mut tally: Tally, open_menu: bool) -> Option<Tally> {
        let Fields { latch, veldt_index, battles, wanted, .. } = self.fields;
        if self.want_after.is_some() && wanted.get(tally) == 0 {
            return None;
        }
        for floor in self.floors.iter().filter(|floor| floor.ends_here) {
            if floor.field.get(tally) < floor.at_least {
                return None;
            }
            tally = floor.field.set(tally, 0);
        }
        if open_menu {
            tally = self.latched(tally);
        }
        if latch.get(tally) > self.lasting_latches {
            tally = latch.set(tally, 0);
        }
        if !self.keeps_veldt_index {
            tally = veldt_index.set(tally, 0);
        }
        Some(tally & !battles.mask() & !wanted.mask())
    }

    pub(super) fn forgotten(&self, tally: Tally) -> Tally {
        self.fields.veldt_index.set(tally, ANY_VELDT_INDEX.into())
    }

    /// What of a tally lasts through a reset.
    pub(super) fn saved(&self, tally: Tally) -> Tally {
        tally & !self.fields.latch.mask() & !self.fields.veldt_index.mask()
    }

    /// The tally after a load that leaves that seed.
    pub(super) fn loaded(&self, saved: Tally, seed: u8) -> Tally {
        let latch = self.zone.filter(|&latch| latch <= self.lasting_latches).unwrap_or(0);
        let index = if self.keeps_veldt_index { seed % 64 } else { 0 };
        self.fields.veldt_index.set(self.fields.latch.set(saved, latch), index.into())
    }

    /// The scripts that a scripted leg allows at that seed.
    pub(super) fn scripts(&self, table: &Table, seed: Option<u8>) -> &[Script] {
        const DECISION: Decision =
            Decision { way: None, paces: 0, charm: None, open_menu: false, drift: 0, fork: 0 };
        match (&self.kind, seed) {
            (Kind::Scripted(Some(ride)), Some(seed)) => {
                ride.by_seed[usize::from(seed)].get_or_init(|| ride.scripts(table, seed))
            }
            (Kind::Scripted(None), _) => {
                &[Script { decision: DECISION, cost: 0, battles: 1, packs: 0 }]
            }
            _ => &[],
        }
    }

    pub(super) fn choice(&self, decision: Decision) -> Choice {
        let mut choice = Choice::default();
        match (&self.kind, decision.way) {
            (Kind::Walk(walk), _) => {
                choice.extra_steps = u32::from(decision.paces) * walk.pace_steps;
                choice.charm = decision.charm;
                choice.open_menu = decision.open_menu;
            }
            (Kind::Scripted(Some(ride)), _) => {
                choice.fork = Some(ride.raft.forks[usize::from(decision.fork)].0);
                choice.drift = decision.drift;
            }
            (Kind::Reset(reset), Some(way)) => {
                choice.resets = reset.ways[usize::from(way)].resets;
                choice.half_resets = reset.ways[usize::from(way)].half_resets;
            }
            _ => {}
        }
        choice
    }
}

impl Walking {
    /// What a step may add to danger with that charm, whichever zone is latched.
    pub(super) fn increments(&self, charm: Option<Charm>) -> impl Iterator<Item = u16> {
        self.terrains.iter().map(move |(_, increments)| increments[Charm::bits(charm)])
    }

    /// Where no step counts, extra ones can do nothing.
    pub(super) fn useful_paces(&self, charm: Option<Charm>) -> u32 {
        if self.increments(charm).all(|increment| increment == 0) { 0 } else { self.max_paces }
    }

    /// The least and the most that it moves the step position.
    pub(super) fn reach(&self) -> (u32, u32) {
        let mut increments = self.charms.iter().flat_map(|&charm| self.increments(charm));
        let least = if increments.any(|increment| increment == 0) { 0 } else { self.steps };
        (least, self.steps + self.max_paces * self.pace_steps)
    }
}

impl Ride {
    /// The cheapest fork and drift for each sequence of battles.
    fn scripts(&self, table: &Table, seed: u8) -> Vec<Script> {
        let mut cheapest: BTreeMap<(u32, u64), Script> = BTreeMap::new();
        for drift in self.raft.drifts(seed) {
            for (fork, (passage, _)) in self.raft.forks.iter().enumerate() {
                let battles = passage.battles(table, seed.wrapping_add(drift));
                let script = Script {
                    decision: Decision { fork: fork as u8, drift, ..Decision::default() },
                    cost: capped(self.fork_costs[fork] as u64 + u64::from(drift) * self.drift_cost),
                    battles: battles.len() as u32,
                    packs: battles.iter().rev().fold(0, |bits, &pack| bits << 1 | pack as u64),
                };
                let known = cheapest.entry((script.battles, script.packs)).or_insert(script);
                if script.cost < known.cost {
                    *known = script;
                }
            }
        }
        cheapest.into_values().collect()
    }
}

impl Resetting {
    /// Walking on, or else the cheapest way.
    pub(super) fn plainest(&self) -> (Decision, Cost) {
        match self.ways.first().filter(|_| !self.may_walk_on) {
            Some(way) => (Decision { way: Some(0), ..Decision::default() }, capped(way.cost)),
            None => (Decision::default(), 0),
        }
    }

    /// The seed and danger that its [ways](Self::ways) start from.
    pub(super) fn before(&self, seed: Option<u8>, danger: u16) -> (u8, u16) {
        self.loaded_danger.map_or((seed.unwrap_or(0), danger), |danger| (0, danger))
    }
}
