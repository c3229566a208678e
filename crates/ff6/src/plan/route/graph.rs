//! The backward pass: from the end of the route, the states and moves of the plans within a limit.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use luckwright_core::Result;
use rustc_hash::FxHashMap;

use super::advance::Workspace;
use super::branch::{Context, EVERYWHERE, Exit};
use super::budget::Meter;
use super::costs::{Cost, UNREACHED, capped, plus, times};
use super::cycles::Spot;
use super::leg::{Decision, Kind, LegModel, Resetting};
use super::moves::{Move, moves};
use super::sweep::Sweep;
use super::tally::Tally;

/// The node that every plan ends at.
pub(super) const END: u32 = 0;

/// States, and the points between the battles of a leg.
pub(super) struct Graph<'a> {
    /// By node: the least cost from there to the end, whatever the Veldt list has to be for it.
    pub(super) to_go: Vec<Cost>,
    /// Each comes before those that lead to it.
    pub(super) edges: Vec<Edge>,
    pub(super) effects: Vec<Effect>,
    pub(super) start: Option<u32>,
    meter: Meter<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) cost: Cost,
    pub(super) event: Event,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    /// Each leg begins with one.
    Decide(Decision),
    /// With the number of its [`Effect`].
    Fight(u32),
}

/// What a battle has to do with the Veldt list, as in [`Outcome`](super::leg::Outcome).
pub(super) struct Effect {
    pub(super) joins: Option<u16>,
    pub(super) present: Option<u16>,
    pub(super) absent: Vec<u16>,
}

/// A state, but for its tally.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Place {
    branch: u32,
    spot: Spot,
    pack_position: u32,
}

/// A state that lies on a plan within the limit.
#[derive(Clone, Copy, Debug)]
struct Live {
    place: Place,
    tally: Tally,
    spent: Cost,
    node: u32,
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

/// The graph of the plans that cost at most `limit`. Unless the Veldt list matters one plan is
/// enough, and `limit` must be the sweep's best.
pub(super) fn build<'a>(sweep: &mut Sweep<'a>, limit: Cost) -> Result<Graph<'a>> {
    let context = sweep.context;
    let meter = context.budget.meter();
    let mut graph =
        Graph { to_go: vec![0], edges: Vec::new(), effects: Vec::new(), start: None, meter };
    let mut workspace = context.workspace();
    let mut live = vec![Live { place: Place::default(), tally: 0, spent: limit, node: END }];
    for (leg, model) in context.model.legs.iter().enumerate().rev() {
        let mut part = Part::new(context, leg, limit, &live, &graph);
        match &model.kind {
            Kind::Reset(reset) if !part.is_last => part.add_resets(sweep, &mut workspace, reset)?,
            _ => {
                part.add_moves(sweep, &mut workspace)?;
                part.add_battles(&mut graph.effects)?;
            }
        }
        live = part.join(&mut graph)?;
    }
    graph.start = live.first().map(|start| start.node);
    Ok(graph)
}

/// The part of the graph that one leg adds. It numbers its own nodes, the states after it first.
struct Part<'a, 'b> {
    context: Context<'a>,
    leg: usize,
    model: &'a LegModel,
    limit: Cost,
    /// After the last leg all states are one.
    is_last: bool,
    after: &'b [Live],
    numbers: FxHashMap<(Place, Tally), u32>,
    /// By node.
    spent: Vec<Cost>,
    to_go: Vec<Cost>,
    /// Each comes after those that lead to it.
    edges: Vec<Edge>,
    before: Vec<Live>,
    midway: FxHashMap<Midway, u32>,
    /// By the battles left: each point with its node, and the least cost after the leg.
    waiting: Vec<Vec<(Midway, u32, Cost)>>,
    meter: Meter<'a>,
}

impl<'a, 'b> Part<'a, 'b> {
    fn new(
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

    fn add_state(&mut self, place: Place, tally: Tally, spent: Cost) -> u32 {
        let node = self.add_node(spent);
        self.before.push(Live { place, tally, spent, node });
        node
    }

    fn tick(&mut self, work: u64) -> Result<()> {
        let nodes = self.spent.capacity() * (2 * size_of::<Midway>() + size_of::<Live>());
        self.meter.tick(work, nodes + self.edges.capacity() * size_of::<Edge>())
    }

    /// Makes sure that a branch has the states before the leg that can matter.
    fn restore(
        &self,
        sweep: &mut Sweep<'a>,
        workspace: &mut Workspace<'_>,
        branch: u32,
        (positions, most): (RangeInclusive<u32>, Cost),
    ) -> Result<()> {
        let needed = if self.context.model.list_matters {
            // Later graphs, with higher limits, use the same layers.
            (EVERYWHERE, self.context.limit_before(self.leg, sweep.limit))
        } else {
            (positions, most)
        };
        sweep.branches[branch as usize].restore(workspace, self.leg, needed)
    }

    /// For each branch with states after the leg: their positions, and their least cost to go.
    fn targets(&self, sweep: &Sweep<'_>) -> BTreeMap<u32, (RangeInclusive<u32>, Cost)> {
        let mut targets = BTreeMap::new();
        if self.is_last {
            // A reset that ends the route leads to no branch worth looking at.
            let (last, cost) = match &self.model.kind {
                Kind::Reset(reset) if !reset.may_walk_on => (self.leg, reset.plainest().1),
                _ => (self.leg + 1, 0),
            };
            for (index, branch) in (0..).zip(&sweep.branches) {
                let cheapest = branch.exits.get(&last).and_then(|exits| exits.first());
                let fits =
                    |exit: &&Exit| exit.cost + cost <= self.limit && branch.first_leg <= self.leg;
                let Some(exit) = cheapest.filter(fits) else { continue };
                if !self.context.model.list_matters {
                    return BTreeMap::from([(index, (exit.position..=exit.position, 0))]);
                }
                targets.insert(index, (EVERYWHERE, 0));
            }
            return targets;
        }
        for (live, &to_go) in self.after.iter().zip(&self.to_go) {
            let position = live.place.spot.position;
            let (positions, least) =
                targets.entry(live.place.branch).or_insert((position..=position, to_go));
            *positions = position.min(*positions.start())..=position.max(*positions.end());
            *least = to_go.min(*least);
        }
        targets
    }

    /// Adds each move from a state before the leg that may end in one of the states after it.
    fn add_moves(&mut self, sweep: &mut Sweep<'a>, workspace: &mut Workspace<'_>) -> Result<()> {
        let mut by_spot: FxHashMap<(u32, Spot), Cost> = FxHashMap::default();
        let mut by_place: FxHashMap<Place, Cost> = FxHashMap::default();
        for (live, &to_go) in self.after.iter().zip(&self.to_go) {
            let least = by_spot.entry((live.place.branch, live.place.spot)).or_insert(to_go);
            *least = to_go.min(*least);
            let least = by_place.entry(live.place).or_insert(to_go);
            *least = to_go.min(*least);
        }
        let (mut found, mut nodes) = (Vec::new(), Vec::new());
        for (index, (positions, least_to_go)) in self.targets(sweep) {
            let positions = self.context.positions_before(self.leg, &positions);
            let most = self.limit - least_to_go;
            self.restore(sweep, workspace, index, (positions.clone(), most))?;
            let branch = &sweep.branches[index as usize];
            let layer = &branch.layers[&self.leg];
            for row in layer.rows_within(&positions) {
                let least = layer.least(row);
                if least > most {
                    continue;
                }
                found.clear();
                moves(self.context, self.model, branch.seed, row, most - least, &mut found);
                nodes.clear();
                nodes.resize(row.len as usize, None);
                for step in &found {
                    let fought = times(step.battles, self.model.cheapest_battle);
                    let most = self.limit - plus(step.cost, fought);
                    let to_go =
                        if self.is_last { Some(&0) } else { by_spot.get(&(index, step.end)) };
                    let Some(&to_go) = to_go.filter(|&&to_go| least + to_go <= most) else {
                        continue;
                    };
                    for (cell, &spent) in (0..).zip(layer.cells.of(row)) {
                        if spent + to_go > most {
                            continue;
                        }
                        let from = Place {
                            branch: index,
                            spot: row.spot,
                            pack_position: row.first + cell,
                        };
                        let to = Place {
                            spot: step.end,
                            pack_position: from.pack_position + step.battles,
                            ..from
                        };
                        let to_go = if self.is_last { Some(&0) } else { by_place.get(&to) };
                        let Some(&to_go) = to_go.filter(|&&to_go| spent + to_go <= most) else {
                            continue;
                        };
                        let node = *nodes[cell as usize]
                            .get_or_insert_with(|| self.add_state(from, row.tally, spent));
                        self.add_move(node, from, step, to_go);
                    }
                }
                self.tick(1 + found.len() as u64)?;
            }
        }
        Ok(())
    }

    fn add_move(&mut self, node: u32, from: Place, step: &Move, to_go: Cost) {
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

    fn add_battles(&mut self, effects: &mut Vec<Effect>) -> Result<()> {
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
                let key = (point.tally, pack, slot);
                if !known.contains_key(&key) {
                    let from = outcomes.len();
                    self.model.outcomes(point.tally, pack, slot, |outcome| {
                        outcomes.push((outcome.tally, outcome.cost, effects.len() as u32));
                        let (joins, present) = (outcome.joins, outcome.present);
                        effects.push(Effect { joins, present, absent: outcome.absent.to_vec() });
                    });
                    known.insert(key, from..outcomes.len());
                }
                let place = Place { pack_position: point.place.pack_position + 1, ..point.place };
                let (battles_left, packs) = (point.battles_left - 1, point.packs >> 1);
                let outcomes = &outcomes[known[&key].clone()];
                for &(tally, cost, effect) in outcomes {
                    let next = Midway { place, tally, battles_left, packs, ..point };
                    self.add_edge(node, cost, Event::Fight(effect), next, to_go);
                }
                self.tick(2 + 2 * outcomes.len() as u64)?;
            }
        }
        Ok(())
    }

    /// Adds walking on, and each reset, that ends in one of the states after a save point.
    fn add_resets(
        &mut self,
        sweep: &mut Sweep<'a>,
        workspace: &mut Workspace<'_>,
        reset: &Resetting,
    ) -> Result<()> {
        // By seed, danger and saved tally: the edges that a state with those has.
        let mut resets: FxHashMap<(u8, u16, Tally), Vec<Edge>> = FxHashMap::default();
        let mut nodes: FxHashMap<(Place, Tally), u32> = FxHashMap::default();
        for (to, live) in (0..).zip(self.after) {
            let branch = &sweep.branches[live.place.branch as usize];
            if branch.first_leg <= self.leg {
                let from = self.add_state(live.place, live.tally, live.spent);
                nodes.insert((live.place, live.tally), from);
                self.edges.push(Edge {
                    from,
                    to,
                    cost: 0,
                    event: Event::Decide(Decision::default()),
                });
                continue;
            }
            for (number, way) in (0..=255).zip(&reset.ways) {
                let seed = branch.seed.unwrap_or(0).wrapping_sub(way.seed);
                let event = Event::Decide(Decision { way: Some(number), ..Decision::default() });
                let edge = Edge { from: 0, to, cost: capped(way.cost), event };
                let key = (seed, live.place.spot.danger, self.model.saved(live.tally));
                resets.entry(key).or_default().push(edge);
            }
        }
        for index in 0..sweep.branches.len() as u32 {
            let branch = &sweep.branches[index as usize];
            let (seed, _) = reset.before(branch.seed, 0);
            let edges_of = |danger, tally| resets.get(&(seed, danger, tally)).into_iter().flatten();
            let mut exits = branch.exits.get(&self.leg).into_iter().flatten();
            let Some(&exit) = exits.find(|exit| {
                edges_of(exit.danger, exit.tally).any(|edge| self.is_within(exit.cost, edge))
            }) else {
                continue;
            };
            let is_one_enough = !self.context.model.list_matters;
            let positions = if is_one_enough { exit.position..=exit.position } else { EVERYWHERE };
            self.restore(sweep, workspace, index, (positions.clone(), exit.cost))?;
            let layer = &sweep.branches[index as usize].layers[&self.leg];
            for row in layer.rows_within(&positions) {
                let (_, danger) = reset.before(None, row.spot.danger);
                for edge in edges_of(danger, self.model.saved(row.tally)) {
                    for (pack_position, &spent) in (row.first..).zip(layer.cells.of(row)) {
                        if self.is_within(spent, edge) {
                            let place = Place { branch: index, spot: row.spot, pack_position };
                            let known = nodes.entry((place, row.tally));
                            let from =
                                *known.or_insert_with(|| self.add_state(place, row.tally, spent));
                            self.edges.push(Edge { from, ..*edge });
                        }
                    }
                    self.tick(1)?;
                }
            }
            if is_one_enough {
                break;
            }
        }
        Ok(())
    }

    fn is_within(&self, spent: Cost, edge: &Edge) -> bool {
        plus(spent, edge.cost) + self.to_go[edge.to as usize] <= self.limit
    }

    /// Adds to the graph the edges that lie on a plan within the limit. It gives the states before
    /// the leg that do.
    fn join(mut self, graph: &mut Graph<'_>) -> Result<Vec<Live>> {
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
