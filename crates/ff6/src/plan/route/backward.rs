//! The backward pass: from the end of the route, the states that lie on a plan within a limit.
//!
//! A sweep keeps only costs. So each leg's moves are found again, from the few states before it
//! that are near enough and cheap enough to end in one of those after it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use luckwright_core::Result;
use rustc_hash::FxHashMap;

use super::advance::Workspace;
use super::branch::{EVERYWHERE, Exit};
use super::costs::{Cost, capped, plus, times};
use super::cycles::Spot;
use super::graph::{END, Edge, Event, Graph};
use super::leg::{Decision, Kind, Resetting};
use super::moves::{Move, moves};
use super::part::{Live, Part, Place};
use super::rows::Row;
use super::sweep::Sweep;
use super::tally::Tally;

/// The graph of the plans that cost at most `limit`. Unless the Veldt list matters one plan is
/// enough, and `limit` must be the sweep's best.
pub(super) fn graph<'a>(sweep: &mut Sweep<'a>, limit: Cost) -> Result<Graph<'a>> {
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

/// The least cost to go of the states after a leg, for a quick look before their tallies are known.
struct Goals {
    /// After the last leg any state will do.
    is_any: bool,
    by_spot: FxHashMap<(u32, Spot), Cost>,
    by_place: FxHashMap<Place, Cost>,
}

impl Goals {
    fn of(part: &Part<'_, '_>) -> Self {
        let (by_spot, by_place) = Default::default();
        let mut goals = Self { is_any: part.is_last, by_spot, by_place };
        for (live, &to_go) in part.after.iter().zip(&part.to_go) {
            let least = goals.by_spot.entry((live.place.branch, live.place.spot)).or_insert(to_go);
            *least = to_go.min(*least);
            let least = goals.by_place.entry(live.place).or_insert(to_go);
            *least = to_go.min(*least);
        }
        goals
    }

    fn at_spot(&self, branch: u32, spot: Spot) -> Option<Cost> {
        if self.is_any { Some(0) } else { self.by_spot.get(&(branch, spot)).copied() }
    }

    fn at_place(&self, place: Place) -> Option<Cost> {
        if self.is_any { Some(0) } else { self.by_place.get(&place).copied() }
    }
}

impl<'a> Part<'a, '_> {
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
        let goals = Goals::of(self);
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
                    self.try_move(&goals, (index, row, layer.cells.of(row)), step, &mut nodes);
                }
                self.tick(1 + found.len() as u64)?;
            }
        }
        Ok(())
    }

    /// Adds one move for each of a row's states that can afford it. `nodes` has theirs, by cell.
    fn try_move(
        &mut self,
        goals: &Goals,
        (branch, row, cells): (u32, &Row, &[Cost]),
        step: &Move,
        nodes: &mut [Option<u32>],
    ) {
        let Some(least_to_go) = goals.at_spot(branch, step.end) else { return };
        let most = self.limit - plus(step.cost, times(step.battles, self.model.cheapest_battle));
        for ((pack_position, &spent), node) in (row.first..).zip(cells).zip(nodes) {
            if spent + least_to_go > most {
                continue;
            }
            let from = Place { branch, spot: row.spot, pack_position };
            let to = Place { branch, spot: step.end, pack_position: pack_position + step.battles };
            if let Some(to_go) = goals.at_place(to).filter(|to_go| spent + to_go <= most) {
                let node = *node.get_or_insert_with(|| self.add_state(from, row.tally, spent));
                self.add_move(node, from, step, to_go);
            }
        }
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
}
