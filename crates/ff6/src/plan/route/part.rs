//! The part of a graph that one leg adds.

use std::ops::Range;

use luckwright_core::Result;
use rustc_hash::FxHashMap;

use super::branch::Context;
use super::budget::Meter;
use super::costs::{Cost, UNREACHED, plus, times};
use super::cycles::Spot;
use super::graph::{Edge, Effect, Event, Graph};
use super::leg::{Decision, Kind, LegModel};
use super::moves::Move;
use super::tally::Tally;

/// A state, but for its tally.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Place {
    pub(super) branch: u32,
    pub(super) spot: Spot,
    pub(super) pack_position: u32,
}

/// A state that lies on a plan within the limit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Live {
    pub(super) place: Place,
    pub(super) tally: Tally,
    pub(super) spent: Cost,
    pub(super) node: u32,
}

/// A point inside a leg, once it is decided where the leg will end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Midway {
    /// Its pack position is that of the next battle.
    place: Place,
    tally: Tally,
    battles_left: u32,
    /// Those of a script.
    packs: u64,
    open_menu: bool,
}

/// It numbers its own nodes, the states after it first.
pub(super) struct Part<'a, 'b> {
    pub(super) context: Context<'a>,
    pub(super) leg: usize,
    pub(super) model: &'a LegModel,
    pub(super) limit: Cost,
    /// After the last leg all states are one.
    pub(super) is_last: bool,
    pub(super) after: &'b [Live],
    numbers: FxHashMap<(Place, Tally), u32>,
    /// By node.
    spent: Vec<Cost>,
    pub(super) to_go: Vec<Cost>,
    /// Each comes after those that lead to it.
    pub(super) edges: Vec<Edge>,
    before: Vec<Live>,
    midway: FxHashMap<Midway, u32>,
    /// By the battles left: each point with its node, and the least cost after the leg.
    waiting: Vec<Vec<(Midway, u32, Cost)>>,
    meter: Meter<'a>,
}

impl<'a, 'b> Part<'a, 'b> {
    pub(super) fn new(
        context: Context<'a>,
        leg: usize,
        limit: Cost,
        after: &'b [Live],
        graph: &Graph<'_>,
    ) -> Self {
        Self {
            model: &context.model.legs[leg],
            is_last: leg + 1 == context.model.legs.len(),
            numbers: after.iter().map(|live| (live.place, live.tally)).zip(0..).collect(),
            spent: after.iter().map(|live| live.spent).collect(),
            to_go: after.iter().map(|live| graph.to_go[live.node as usize]).collect(),
            edges: Vec::new(),
            before: Vec::new(),
            midway: FxHashMap::default(),
            waiting: Vec::new(),
            meter: context.budget.meter(),
            context,
            leg,
            limit,
            after,
        }
    }

    fn add_node(&mut self, spent: Cost) -> u32 {
        self.spent.push(spent);
        self.to_go.push(UNREACHED);
        self.spent.len() as u32 - 1
    }

    pub(super) fn add_state(&mut self, place: Place, tally: Tally, spent: Cost) -> u32 {
        let node = self.add_node(spent);
        self.before.push(Live { place, tally, spent, node });
        node
    }

    pub(super) fn tick(&mut self, work: u64) -> Result<()> {
        let nodes = self.spent.capacity() * (2 * size_of::<Midway>() + size_of::<Live>());
        self.meter.tick(work, nodes + self.edges.capacity() * size_of::<Edge>())
    }

    pub(super) fn add_move(&mut self, node: u32, from: Place, step: &Move, to_go: Cost) {
        let mut place = Place { spot: step.end, ..from };
        if self.is_last {
            place = Place { pack_position: from.pack_position, ..Place::default() };
        }
        let Move { tally, battles: battles_left, packs, open_menu, .. } = *step;
        let point = Midway { place, tally, battles_left, packs, open_menu };
        self.add_edge(node, step.cost, Event::Decide(step.decision), point, to_go);
    }

    /// `to_go` is the least cost after the leg, from where `point` ends it.
    fn add_edge(&mut self, from: u32, cost: Cost, event: Event, point: Midway, to_go: Cost) {
        let spent = plus(self.spent[from as usize], cost);
        let battles = times(point.battles_left, self.model.cheapest_battle);
        if plus(spent, battles) + to_go > self.limit {
            return;
        }
        let to = if point.battles_left == 0 {
            let Some(tally) = self.model.leave(point.tally, point.open_menu) else { return };
            let known =
                if self.is_last { Some(&0) } else { self.numbers.get(&(point.place, tally)) };
            let Some(&to) = known.filter(|&&to| spent + self.to_go[to as usize] <= self.limit)
            else {
                return;
            };
            to
        } else {
            let fresh = self.spent.len() as u32;
            let to = *self.midway.entry(point).or_insert(fresh);
            if to == fresh {
                self.add_node(spent);
                let left = point.battles_left as usize;
                if self.waiting.len() <= left {
                    self.waiting.resize(left + 1, Vec::new());
                }
                self.waiting[left].push((point, to, to_go));
            }
            self.spent[to as usize] = spent.min(self.spent[to as usize]);
            to
        };
        self.edges.push(Edge { from, to, cost, event });
    }

    pub(super) fn add_battles(&mut self, effects: &mut Vec<Effect>) -> Result<()> {
        let mut outcomes: Vec<(Tally, Cost, u32)> = Vec::new();
        let mut known: FxHashMap<(Tally, usize, u8), Range<usize>> = FxHashMap::default();
        while let Some(points) = self.waiting.pop() {
            for (point, node, to_go) in points {
                let pack = match &self.model.kind {
                    Kind::Walk(walk) => self.model.terrain(walk, point.tally).0,
                    _ => (point.packs & 1) as usize,
                };
                let roll = self.context.cycles.pack_roll(point.place.pack_position);
                let slot = self.model.packs[pack].pack.slot(roll);
                let span = known.entry((point.tally, pack, slot)).or_insert_with(|| {
                    let from = outcomes.len();
                    self.model.outcomes(point.tally, pack, slot, |outcome| {
                        outcomes.push((outcome.tally, outcome.cost, effects.len() as u32));
                        let (joins, present) = (outcome.joins, outcome.present);
                        effects.push(Effect { joins, present, absent: outcome.absent.to_vec() });
                    });
                    from..outcomes.len()
                });
                let place = Place { pack_position: point.place.pack_position + 1, ..point.place };
                let (battles_left, packs) = (point.battles_left - 1, point.packs >> 1);
                let outcomes = &outcomes[span.clone()];
                for &(tally, cost, effect) in outcomes {
                    let next = Midway { place, tally, battles_left, packs, ..point };
                    self.add_edge(node, cost, Event::Fight(effect), next, to_go);
                }
                self.tick(2 + 2 * outcomes.len() as u64)?;
            }
        }
        Ok(())
    }

    pub(super) fn is_within(&self, spent: Cost, edge: &Edge) -> bool {
        plus(spent, edge.cost) + self.to_go[edge.to as usize] <= self.limit
    }

    /// Adds to the graph the edges that lie on a plan within the limit. It gives the states before
    /// the leg that do.
    pub(super) fn join(mut self, graph: &mut Graph<'_>) -> Result<Vec<Live>> {
        let mut numbers: Vec<Option<u32>> = self.after.iter().map(|live| Some(live.node)).collect();
        numbers.resize(self.spent.len(), None);
        let mut plainest: Option<(Decision, u32)> = None;
        for edge in self.edges.iter().rev() {
            let Some(to) = numbers[edge.to as usize] else { continue };
            if !self.is_within(self.spent[edge.from as usize], edge) {
                continue;
            }
            let fresh = graph.to_go.len() as u32;
            let from = *numbers[edge.from as usize].get_or_insert(fresh);
            if from == fresh {
                graph.to_go.push(UNREACHED);
            }
            let to_go =
                self.to_go[edge.from as usize].min(edge.cost + self.to_go[edge.to as usize]);
            self.to_go[edge.from as usize] = to_go;
            graph.to_go[from as usize] = to_go;
            graph.edges.push(Edge { from, to, ..*edge });
            if let Event::Decide(decision) = edge.event
                && plainest.is_none_or(|(known, _)| decision <= known)
            {
                plainest = Some((decision, from));
            }
        }
        let effects = graph.effects.len() * 2 * size_of::<Effect>();
        graph.meter.hold(
            graph.edges.capacity() * size_of::<Edge>() + 4 * graph.to_go.capacity() + effects,
        )?;
        let numbered = |live: &Live| Some(Live { node: numbers[live.node as usize]?, ..*live });
        let mut before: Vec<Live> = self.before.iter().filter_map(numbered).collect();
        if !self.context.model.list_matters {
            before.retain(|live| plainest.is_some_and(|(_, node)| node == live.node));
        }
        Ok(before)
    }
}
