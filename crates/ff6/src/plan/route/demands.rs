//! The cheapest path through a graph on which the Veldt list is what each Veldt battle needs.
//!
//! A fact is that one formation has joined the list, or that it has not. Going backwards, a Veldt
//! battle demands some facts, and each earlier battle meets a demand or makes it impossible.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use luckwright_core::Result;

use super::budget::{Budget, Meter};
use super::costs::{Cost, UNREACHED, plus};
use super::graph::{END, Edge, Event, Graph};
use super::leg::Decision;
use crate::rules::field::ground::Veldt;

/// A fact's number. An even one says that a formation has joined, and the next that it has not.
type Fact = usize;
/// How much more than the cheapest way to a node it costs to get there with some fact true.
type Surcharge = u16;
const IMPOSSIBLE: Surcharge = Surcharge::MAX;
const NONE: u32 = u32::MAX;

/// An [`Effect`](super::graph::Effect) in facts.
#[derive(Default)]
struct Facts {
    made_true: Option<Fact>,
    demanded: Vec<Fact>,
}

/// A way from a node to the end.
struct Label {
    node: u32,
    to_go: Cost,
    /// Its first edge, and the label that follows that.
    edge: u32,
    rest: u32,
}

/// The cost and decisions of the cheapest plan in the graph, if one costs at most `limit`.
pub(super) fn cheapest_plan(
    graph: &Graph<'_>,
    limit: Cost,
    budget: &Budget<'_>,
) -> Result<Option<(Cost, Vec<Decision>)>> {
    let Some(start) = graph.start else { return Ok(None) };
    let bounds = Bounds::new(graph, start, limit, budget.meter())?;
    let mut labels = Labels::new(&bounds, budget.meter());
    let mut demands = vec![0; labels.words];
    labels.offer(Label { node: END, to_go: 0, edge: NONE, rest: NONE }, &mut demands);
    while let Some((_, node, Reverse(label))) = labels.queue.pop() {
        let to_go = labels.all[label as usize].to_go;
        if node == start {
            return Ok(Some((to_go, labels.decisions(graph, label))));
        }
        let mut edge = bounds.first_edge_to[node as usize];
        while edge != NONE {
            let Edge { from, cost, event, .. } = graph.edges[edge as usize];
            demands.copy_from_slice(labels.demands_of(label));
            if go_back(&mut demands, bounds.facts_of(event)) {
                labels.offer(
                    Label { node: from, to_go: plus(to_go, cost), edge, rest: label },
                    &mut demands,
                );
            }
            labels.tick()?;
            edge = bounds.next_edge[edge as usize];
        }
    }
    Ok(None)
}

/// Turns the demands after a battle into those before it. False if the battle contradicts one.
fn go_back(demands: &mut [u64], facts: &Facts) -> bool {
    let has = |demands: &[u64], fact: Fact| demands[fact / 64] >> (fact % 64) & 1 == 1;
    if let Some(fact) = facts.made_true {
        demands[fact / 64] &= !(1 << (fact % 64));
        return !has(demands, fact ^ 1);
    }
    for &fact in &facts.demanded {
        if has(demands, fact ^ 1) {
            return false;
        }
        demands[fact / 64] |= 1 << (fact % 64);
    }
    true
}

/// For each node, what it costs at least to get there with each fact true.
struct Bounds<'a> {
    limit: Cost,
    /// The frames in one unit of a surcharge.
    unit: Cost,
    /// By effect, and one more for a decision.
    facts: Vec<Facts>,
    /// One more than the facts, rounded up. The last surcharge is that of getting there at all.
    width: usize,
    spent: Vec<Cost>,
    /// By node, which lot of `surcharges` is its own.
    lots: Vec<u32>,
    surcharges: Vec<Surcharge>,
    /// The edges that a plan within the limit may take, as a list for each node they lead to.
    first_edge_to: Vec<u32>,
    next_edge: Vec<u32>,
    meter: Meter<'a>,
}

impl<'a> Bounds<'a> {
    fn new(graph: &Graph<'_>, start: u32, limit: Cost, meter: Meter<'a>) -> Result<Self> {
        let nodes = graph.to_go.len();
        let mut spent = vec![UNREACHED; nodes];
        spent[start as usize] = 0;
        for edge in graph.edges.iter().rev() {
            let cost = plus(spent[edge.from as usize], edge.cost);
            spent[edge.to as usize] = cost.min(spent[edge.to as usize]);
        }
        let (facts, count) = number_facts(graph);
        let width = (count + 1).next_multiple_of(8);
        let at_start =
            |fact: Fact| if fact < count && fact.is_multiple_of(2) { IMPOSSIBLE } else { 0 };
        let mut bounds = Self {
            unit: (limit - spent[END as usize]).max(0) / Cost::from(IMPOSSIBLE - 1) + 1,
            lots: vec![NONE; nodes],
            surcharges: (0..width).map(at_start).collect(),
            first_edge_to: vec![NONE; nodes],
            next_edge: vec![NONE; graph.edges.len()],
            limit,
            facts,
            width,
            spent,
            meter,
        };
        bounds.lots[start as usize] = 0;
        let mut offered = vec![0; width];
        for (number, edge) in graph.edges.iter().enumerate().rev() {
            if bounds.follow(edge, graph.to_go[edge.to as usize], &mut offered) {
                bounds.next_edge[number] = bounds.first_edge_to[edge.to as usize];
                bounds.first_edge_to[edge.to as usize] = number as u32;
            }
            let bytes = 12 * nodes + 4 * graph.edges.len() + 2 * bounds.surcharges.len();
            bounds.meter.tick(1 + width as u64 / 128, bytes)?;
        }
        Ok(bounds)
    }

    fn facts_of(&self, event: Event) -> &Facts {
        match event {
            Event::Fight(effect) => &self.facts[effect as usize],
            Event::Decide(_) => &self.facts[self.facts.len() - 1],
        }
    }

    fn surcharges_of(&self, node: u32) -> Option<&[Surcharge]> {
        let lot = Some(self.lots[node as usize]).filter(|&lot| lot != NONE)?;
        Some(&self.surcharges[lot as usize * self.width..][..self.width])
    }

    /// The largest surcharge at a node that keeps within the limit, with that cost to go.
    fn room(&self, node: u32, to_go: Cost) -> Option<Surcharge> {
        let frames = self.limit - plus(self.spent[node as usize], to_go);
        (frames >= 0).then(|| (frames / self.unit).min(Cost::from(IMPOSSIBLE - 1)) as Surcharge)
    }

    /// Carries the surcharges along an edge. False if no plan within the limit can take it.
    fn follow(&mut self, edge: &Edge, to_go: Cost, offered: &mut [Surcharge]) -> bool {
        let Some(before) = self.surcharges_of(edge.from) else { return false };
        let facts = self.facts_of(edge.event);
        let demanded = facts.demanded.iter().map(|&fact| before[fact]);
        let least = demanded.fold(before[self.width - 1], Surcharge::max);
        let waste = plus(self.spent[edge.from as usize], edge.cost) - self.spent[edge.to as usize];
        let waste = Surcharge::try_from(waste / self.unit).unwrap_or(IMPOSSIBLE);
        if self.room(edge.to, to_go).is_none_or(|room| least.saturating_add(waste) > room) {
            return false;
        }
        for (offered, &before) in offered.iter_mut().zip(before) {
            *offered = before.max(least).saturating_add(waste);
        }
        if let Some(fact) = facts.made_true {
            offered[fact] = least + waste;
        }
        for &fact in facts.demanded.iter().chain(&facts.made_true) {
            offered[fact ^ 1] = IMPOSSIBLE;
        }
        let lot = &mut self.lots[edge.to as usize];
        if *lot == NONE {
            *lot = (self.surcharges.len() / self.width) as u32;
            self.surcharges.extend_from_slice(offered);
        } else {
            let known = &mut self.surcharges[*lot as usize * self.width..][..self.width];
            for (known, &offered) in known.iter_mut().zip(&*offered) {
                *known = offered.min(*known);
            }
        }
        true
    }
}

/// Each effect in facts, and how many there are. Only the formations that the Veldt looks at count.
fn number_facts(graph: &Graph<'_>) -> (Vec<Facts>, usize) {
    let mut numbers: Vec<Option<Fact>> = vec![None; Veldt::FORMATIONS.into()];
    let mut count = 0;
    for effect in &graph.effects {
        for &formation in effect.absent.iter().chain(&effect.present) {
            if numbers[usize::from(formation)].is_none() {
                numbers[usize::from(formation)] = Some(count);
                count += 2;
            }
        }
    }
    let joined = |formation: &u16| numbers[usize::from(*formation)];
    let mut facts = Vec::new();
    for effect in &graph.effects {
        let absent = effect.absent.iter().filter_map(joined).map(|fact| fact ^ 1);
        facts.push(Facts {
            made_true: effect.joins.as_ref().and_then(joined),
            demanded: effect.present.iter().filter_map(joined).chain(absent).collect(),
        });
    }
    facts.push(Facts::default());
    (facts, count)
}

/// The labels so far, and those still to be taken further, the most promising first.
struct Labels<'a> {
    bounds: &'a Bounds<'a>,
    /// A label's demands take this many words, a bit for each fact.
    words: usize,
    all: Vec<Label>,
    demands: Vec<u64>,
    /// By node: for each label there, its cost to go and then its demands.
    by_node: Vec<Vec<u64>>,
    /// Nodes are numbered from the end, so on a tie the one nearest the start goes first.
    queue: BinaryHeap<(Reverse<Cost>, u32, Reverse<u32>)>,
    work: u64,
    meter: Meter<'a>,
}

impl<'a> Labels<'a> {
    fn new(bounds: &'a Bounds<'a>, meter: Meter<'a>) -> Self {
        Self {
            words: bounds.width.div_ceil(64),
            all: Vec::new(),
            demands: Vec::new(),
            by_node: vec![Vec::new(); bounds.spent.len()],
            queue: BinaryHeap::new(),
            work: 0,
            bounds,
            meter,
        }
    }

    fn demands_of(&self, label: u32) -> &[u64] {
        &self.demands[label as usize * self.words..][..self.words]
    }

    /// Queues a label, unless it cannot be completed within the limit or another is as good.
    fn offer(&mut self, label: Label, demands: &mut [u64]) {
        let bounds = self.bounds;
        self.work += 2;
        let Some(surcharges) = bounds.surcharges_of(label.node) else { return };
        let Some(room) = bounds.room(label.node, label.to_go) else { return };
        let mut surcharge = surcharges[bounds.width - 1];
        for (word, demands) in demands.iter_mut().enumerate() {
            let mut left = *demands;
            while left != 0 {
                let bit = left.trailing_zeros() as usize;
                left &= left - 1;
                let fact = 64 * word + bit;
                surcharge = surcharge.max(surcharges[fact]);
                // A fact that is true on every way here within the limit need not be demanded.
                if surcharges[fact ^ 1] > room {
                    *demands &= !(1 << bit);
                }
            }
        }
        if surcharge > room {
            return;
        }
        let rivals = &mut self.by_node[label.node as usize];
        self.work += (rivals.len() / 32) as u64;
        let is_as_good = |rival: &[u64]| {
            rival[0] <= label.to_go as u64
                && rival[1..].iter().zip(&*demands).all(|(theirs, ours)| theirs & !ours == 0)
        };
        if rivals.chunks_exact(self.words + 1).any(is_as_good) {
            return;
        }
        rivals.push(label.to_go as u64);
        rivals.extend_from_slice(demands);
        let least =
            bounds.spent[label.node as usize] + Cost::from(surcharge) * bounds.unit + label.to_go;
        self.queue.push((Reverse(least), label.node, Reverse(self.all.len() as u32)));
        self.demands.extend_from_slice(demands);
        self.all.push(label);
    }

    fn tick(&mut self) -> Result<()> {
        let each = size_of::<Label>() + 32 + 24 * self.words;
        let bytes = self.all.len() * each + size_of_val(self.by_node.as_slice());
        self.meter.tick(std::mem::take(&mut self.work), bytes)
    }

    fn decisions(&self, graph: &Graph<'_>, label: u32) -> Vec<Decision> {
        let mut decisions = Vec::new();
        let mut label = &self.all[label as usize];
        while label.edge != NONE {
            if let Event::Decide(decision) = graph.edges[label.edge as usize].event {
                decisions.push(decision);
            }
            label = &self.all[label.rest as usize];
        }
        decisions
    }
}
