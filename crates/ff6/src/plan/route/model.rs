//! Turns a course and its costs into the legs that the search plays.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use luckwright_core::{Error, Result};

use super::costs::{Cost, CostModel, UNREACHED, capped, plus};
use super::leg::{Battle, FloorModel, Kind, LegModel, PackModel, Resetting, Ride, Walking};
use super::tally::{ANY_VELDT_INDEX, Bits, Field, Fields, Tally};
use crate::plan::resets::{self, Way};
use crate::rules::field::ground::{Action, Ground, Pack, Stretch, Target};
use crate::rules::field::{Course, Start, seed_after};

/// A route as the search sees it.
#[derive(Debug)]
pub(super) struct Model {
    pub(super) legs: Vec<LegModel>,
    /// For each leg, and for the end: the rest of the route costs at least this from any state.
    pub(super) least_to_go: Vec<Cost>,
    /// Whether some Veldt battle depends on which battles the plan had before.
    pub(super) list_matters: bool,
    /// The bits of a tally that count towards floors and `max_detours`.
    pub(super) progress_bits: u64,
    /// The random battles so far, as far as `min_battles`.
    pub(super) random_battles: Field,
    fields: Fields,
    first_latch: u64,
}

impl Model {
    pub(super) fn new(course: &Course, costs: &CostModel, min_battles: u16) -> Result<Self> {
        let mut builder = Builder::new(course, costs, min_battles)?;
        let mut legs = Vec::new();
        for leg in 0..course.legs.len() {
            legs.push(builder.leg(leg)?);
        }
        let mut least_to_go = vec![0; legs.len() + 1];
        let mut veldt_follows = false;
        for (leg, model) in legs.iter_mut().enumerate().rev() {
            least_to_go[leg] = plus(least_to_go[leg + 1], builder.least_cost(leg, model));
            model.keeps_veldt_index = veldt_follows;
            veldt_follows |= model.packs.iter().any(|pack| pack.pack == Pack::Veldt);
            veldt_follows &= !matches!(&model.kind, Kind::Reset(reset) if !reset.may_walk_on);
        }
        let floors = legs.iter().flat_map(|leg| &leg.floors);
        let floor_bits = floors.fold(0, |bits, floor| bits | floor.field.mask());
        let packs = legs.iter().flat_map(|leg| &leg.packs);
        let mut veldt =
            packs.filter(|pack| pack.pack == Pack::Veldt).flat_map(|pack| &pack.battles);
        Ok(Self {
            list_matters: veldt.any(|battle| battle.touches_list),
            progress_bits: floor_bits | builder.fields.detours.mask(),
            random_battles: builder.floors.last().map(|floor| floor.field).unwrap_or_default(),
            fields: builder.fields,
            first_latch: course.latched_zone.map_or(0, |zone| builder.latch(zone)),
            least_to_go,
            legs,
        })
    }

    pub(super) fn first_tally(&self, start: Start) -> Tally {
        let tally = self.fields.latch.set(0, self.first_latch);
        self.fields.veldt_index.set(tally, (start.state.veldt_index % 64).into())
    }

    pub(super) fn has_veldt(&self) -> bool {
        self.fields.veldt_index.mask() != 0
    }

    /// The cost of a middling battle, as a measure of what is much and what is little.
    pub(super) fn usual_battle(&self) -> Cost {
        let battles = self.legs.iter().flat_map(|leg| &leg.packs).flat_map(|pack| &pack.battles);
        let mut costs: Vec<Cost> =
            battles.filter_map(|battle| battle.cost).filter(|&cost| cost > 0).collect();
        costs.sort_unstable();
        costs.get(costs.len() / 2).copied().unwrap_or(1)
    }
}

/// A floor, and the legs that count for it.
struct Span {
    target: Target,
    legs: Vec<usize>,
    field: Field,
}

struct Builder<'a> {
    course: &'a Course,
    costs: &'a CostModel,
    bits: Bits,
    fields: Fields,
    /// The last is `min_battles`, which is a floor over every leg that is walked.
    floors: Vec<Span>,
    /// The zones that legs list as stale, with the last leg that does; the latest first.
    stale_zones: Vec<(u16, usize)>,
    latches: BTreeMap<u16, u64>,
    max_detours: Option<u32>,
    zone: Option<u64>,
    /// The formations in the Veldt list by now, in every plan and in some.
    surely_listed: BTreeSet<u16>,
    maybe_listed: BTreeSet<u16>,
}

impl<'a> Builder<'a> {
    fn new(course: &'a Course, costs: &'a CostModel, min_battles: u16) -> Result<Self> {
        let legs = || course.legs.iter().enumerate();
        let grounds = || legs().filter_map(|(leg, stretch)| Some((leg, stretch.ground()?)));
        let mut last_uses = BTreeMap::new();
        for (leg, ground) in grounds() {
            last_uses.extend(ground.stale.keys().map(|&zone| (zone, leg)));
        }
        let mut stale_zones: Vec<(u16, usize)> = last_uses.into_iter().collect();
        stale_zones.sort_by_key(|&(_, leg)| std::cmp::Reverse(leg));

        let detours = grounds().filter(|(_, ground)| ground.max_extra_steps > 0).count();
        let max_detours = course.max_detours.filter(|&most| (most as usize) < detours);
        let has_charms = grounds().any(|(_, ground)| !ground.may_wear.is_empty());
        let has_veldt = legs().any(|(_, stretch)| stretch.packs().contains(&Pack::Veldt));
        let has_wants = legs().any(|(_, stretch)| stretch.want.is_some());
        let counted =
            legs().filter_map(|(_, stretch)| max_battles(stretch).or(want_after(stretch)));
        let mut bits = Bits::default();
        let mut take = |most: u32| bits.take(most).ok_or_else(too_much_to_count);
        let fields = Fields {
            latch: take(stale_zones.len() as u32)?,
            charm: take(if has_charms { 2 } else { 0 })?,
            veldt_index: take(if has_veldt { ANY_VELDT_INDEX } else { 0 })?,
            detours: take(max_detours.unwrap_or(0))?,
            battles: take(counted.max().unwrap_or(0))?,
            wanted: take(has_wants.into())?,
        };

        let mut floors = Vec::new();
        for (index, target) in course.floors.iter().enumerate() {
            let counting = legs().filter(|(_, stretch)| stretch.floors.contains(&index));
            let legs = counting.map(|(leg, _)| leg).collect();
            floors.push(Span { target: target.clone(), legs, field: Field::default() });
        }
        let target = Target { name: String::new(), at_least: min_battles.into(), points: None };
        let walked = grounds().map(|(leg, _)| leg).collect();
        floors.push(Span { target, legs: walked, field: Field::default() });

        let listed: BTreeSet<u16> = course.veldt.formations().into_iter().collect();
        let mut builder = Self {
            latches: stale_zones.iter().map(|&(zone, _)| zone).zip(1..).collect(),
            zone: None,
            surely_listed: listed.clone(),
            maybe_listed: listed,
            course,
            costs,
            bits,
            fields,
            floors,
            stale_zones,
            max_detours,
        };
        builder.zone = course.latched_zone.map(|zone| builder.latch(zone));
        Ok(builder)
    }

    fn latch(&self, zone: u16) -> u64 {
        self.latches.get(&zone).copied().unwrap_or(0)
    }

    fn floors_of(&self, leg: usize) -> impl Iterator<Item = &Span> {
        let counts = move |span: &&Span| span.legs.binary_search(&leg).is_ok();
        self.floors.iter().filter(|span| span.target.at_least > 0).filter(counts)
    }

    /// Call it for each leg in order.
    fn leg(&mut self, leg: usize) -> Result<LegModel> {
        let stretch = &self.course.legs[leg];
        for span in self.floors.iter_mut().filter(|span| span.legs.first() == Some(&leg)) {
            let field = self.bits.take(span.target.at_least);
            span.field = field.ok_or_else(|| too_much_to_count().at(leg).at("legs"))?;
        }
        for span in self.floors.iter().filter(|span| span.legs.last() == Some(&leg)) {
            self.bits.give_back(span.field);
        }
        let floor = |span: &Span| FloorModel {
            field: span.field,
            at_least: span.target.at_least.into(),
            ends_here: span.legs.last() == Some(&leg),
        };
        let floors = self.floors_of(leg).map(floor).collect();

        let zone_before = self.zone;
        if !matches!(stretch.action, Action::Save { .. }) {
            self.zone = stretch.ground().and_then(|ground| Some(self.latch(ground.zone?)));
        }
        let lasting = self.stale_zones.partition_point(|&(_, last)| last > leg);

        let packs = self.packs(leg);
        let costs = packs.iter().flat_map(|pack| &pack.battles).filter_map(|battle| battle.cost);
        Ok(LegModel {
            kind: self.kind(&stretch.action),
            fields: self.fields,
            cheapest_battle: costs.min().unwrap_or(UNREACHED),
            want_after: want_after(stretch).map(u64::from),
            max_battles: max_battles(stretch).map(u64::from),
            zone: self.zone,
            lasting_latches: if self.zone.is_some() { lasting as u64 } else { 0 },
            keeps_veldt_index: true,
            zone_before,
            floors,
            packs,
        })
    }

    fn packs(&mut self, leg: usize) -> Vec<PackModel> {
        let stretch = &self.course.legs[leg];
        let packs = stretch.packs();
        let words = packs.iter().flat_map(Pack::words).copied();
        self.maybe_listed.extend(words.filter(|&word| self.course.joins_veldt(word)));
        let battle = |word: u16, touches_list: bool| {
            let regarded = self.costs.battle(stretch, word);
            Battle {
                cost: (!regarded.avoided).then(|| capped(regarded.frames)),
                wanted: regarded.wanted,
                points: self.floors_of(leg).map(|span| span.target.points(word)).collect(),
                word,
                touches_list,
            }
        };
        let on_veldt = |&word: &u16| battle(word, !self.surely_listed.contains(&word));
        let elsewhere = |&word: &u16| battle(word, self.course.joins_veldt(word));
        let model = |&pack: &Pack| match pack {
            Pack::Veldt => {
                PackModel { pack, battles: self.maybe_listed.iter().map(on_veldt).collect() }
            }
            _ => PackModel { pack, battles: pack.words().iter().map(elsewhere).collect() },
        };
        let models = packs.iter().map(model).collect();
        if let Action::Event(Pack::Scripted([first, second])) = stretch.action
            && first == second
            && self.course.joins_veldt(first)
        {
            self.surely_listed.insert(first);
        }
        models
    }

    fn kind(&self, action: &Action) -> Kind {
        match *action {
            Action::Walk(ref ground) => Kind::Walk(self.walking(ground)),
            Action::Event(_) => Kind::Scripted(None),
            Action::Ride(ref raft) => Kind::Scripted(Some(Ride {
                fork_costs: raft.forks.iter().map(|&(_, frames)| capped(frames.into())).collect(),
                drift_cost: self.costs.drift(),
                by_seed: vec![OnceLock::new(); 256],
                raft: raft.clone(),
            })),
            Action::Save { min_resets, max_resets, max_half_resets } => {
                // Every way begins with all but one of the resets that are demanded.
                let made = min_resets.saturating_sub(1);
                let allowance =
                    self.costs.allowance(max_resets.saturating_sub(made), max_half_resets);
                let mut ways = resets::ways(seed_after(0, made, 0), allowance);
                for way in &mut ways {
                    way.resets += made;
                    way.cost =
                        way.cost.saturating_add(u64::from(made) * u64::from(allowance.reset_cost));
                }
                Kind::Reset(Resetting { may_walk_on: min_resets == 0, ways, loaded_danger: None })
            }
            Action::Load { stored_seed, danger } => {
                let seed = seed_after(stored_seed, 1, 0);
                let ways = vec![Way { seed, resets: 0, half_resets: 0, cost: 0 }];
                Kind::Reset(Resetting { may_walk_on: false, ways, loaded_danger: Some(danger) })
            }
        }
    }

    fn walking(&self, ground: &Ground) -> Walking {
        let stale =
            ground.stale.iter().map(|(&zone, terrain)| (self.latch(zone), terrain.increments));
        Walking {
            steps: ground.steps,
            pace_steps: ground.extra_multiple,
            max_paces: ground.max_extra_steps / ground.extra_multiple,
            pace_cost: capped(self.costs.step(ground) * u64::from(ground.extra_multiple)),
            detour_cost: capped(self.costs.detour()),
            max_detours: self.max_detours.map(u64::from),
            charms: ground.charms().collect(),
            change_cost: capped(self.costs.charm_change()),
            opens_menu: ground.open_menu,
            menu_cost: (ground.may_open_menu && !ground.open_menu)
                .then(|| capped(self.costs.open_menu())),
            terrains: [(0, ground.own.increments)].into_iter().chain(stale).collect(),
        }
    }

    /// What a leg costs at least, whatever the luck.
    fn least_cost(&self, leg: usize, model: &LegModel) -> Cost {
        let mut battles = model.want_after.map_or(0, |after| after + 1);
        let all = || model.packs.iter().flat_map(|pack| &pack.battles);
        for (index, span) in self.floors_of(leg).enumerate() {
            let most = all().map(|battle| battle.points[index]).max().unwrap_or(0);
            if span.legs.len() == 1 {
                battles = battles.max(span.target.at_least.div_ceil(most.max(1)).into());
            }
        }
        match &model.kind {
            Kind::Reset(Resetting { may_walk_on: false, ways, .. }) => {
                return ways.iter().map(|way| capped(way.cost)).min().unwrap_or(0);
            }
            Kind::Scripted(None) => battles = 1,
            _ => {}
        }
        // A leg that no plan gets through adds nothing, so that the search comes as far as it.
        let cheapest = if model.cheapest_battle < UNREACHED { model.cheapest_battle } else { 0 };
        capped(battles * cheapest as u64)
    }
}

/// No leg can have more battles than this.
fn most_battles(stretch: &Stretch) -> u32 {
    stretch.ground().map_or(64, |ground| ground.steps + ground.max_extra_steps)
}

fn max_battles(stretch: &Stretch) -> Option<u32> {
    stretch.max_battles.filter(|&most| most < most_battles(stretch))
}

fn want_after(stretch: &Stretch) -> Option<u32> {
    stretch.want.as_ref().map(|_| stretch.want_after.min(most_battles(stretch)))
}

fn too_much_to_count() -> Error {
    Error::limit("a plan cannot keep count of so many floors at once")
        .with_help("let fewer floors overlap, or divide their points and `at_least` by ten")
}
