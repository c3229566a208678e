//! What it costs at least to reach each node of a graph with one formation in the Veldt list, or
//! out of it. That bounds the search of [`demands`](super::demands).

use luckwright_core::Result;

use super::budget::Meter;
use super::costs::{Cost, UNREACHED, plus};
use super::graph::{END, Edge, Event, Graph};
use crate::rules::field::ground::Veldt;

/// A fact's number. An even one says that a formation has joined, and the next that it has not.
pub(super) type Fact = usize;
/// How much more than the cheapest way to a node it costs to get there with some fact true.
pub(super) type Surcharge = u8;
const IMPOSSIBLE: Surcharge = Surcharge::MAX;
/// Surcharges are handled this many at a time.
const LOT: usize = 16;
const NONE: u32 = u32::MAX;

/// An [`Effect`](super::graph::Effect) in facts.
#[derive(Default)]
pub(super) struct Facts {
    pub(super) made_true: Option<Fact>,
    pub(super) demanded: Vec<Fact>,
}

/// An edge, seen from the node that it leads to.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    /// No way that ends with it costs less.
    pub(super) least_spent: Cost,
    /// The cheapest way to `from`, with the edge.
    spent: Cost,
    pub(super) from: u32,
    /// That of `from`.
    lot: u32,
    pub(super) cost: Cost,
    pub(super) facts: u32,
    pub(super) edge: u32,
}

/// For each node, what it costs at least to get there with each fact true.
pub(super) struct Surcharges<'a> {
    limit: Cost,
    /// The frames in one unit of a surcharge.
    pub(super) unit: Cost,
    /// By effect, and one more for a decision.
    pub(super) facts: Vec<Facts>,
    /// One more than the facts, rounded up. The last surcharge is that of getting there at all.
    pub(super) width: usize,
    pub(super) spent: Vec<Cost>,
    /// By node, which lot of `values` is its own.
    lots: Vec<u32>,
    values: Vec<Surcharge>,
    /// The edges that a plan within the limit may take, by the node that they lead to.
    entries: Vec<Entry>,
    first_entries: Vec<u32>,
    meter: Meter<'a>,
}

impl<'a> Surcharges<'a> {
    pub(super) fn new(
        graph: &Graph<'_>,
        start: u32,
        limit: Cost,
        meter: Meter<'a>,
    ) -> Result<Self> {
        let nodes = graph.to_go.len();
        let mut spent = vec![UNREACHED; nodes];
        spent[start as usize] = 0;
        for edge in graph.edges.iter().rev() {
            let cost = plus(spent[edge.from as usize], edge.cost);
            spent[edge.to as usize] = cost.min(spent[edge.to as usize]);
        }
        let (facts, count) = number_facts(graph);
        let width = (count + 1).next_multiple_of(LOT);
        let at_start =
            |fact: Fact| if fact < count && fact.is_multiple_of(2) { IMPOSSIBLE } else { 0 };
        let mut surcharges = Self {
            unit: (limit - spent[END as usize]).max(0) / Cost::from(IMPOSSIBLE - 1) + 1,
            lots: vec![NONE; nodes],
            values: (0..width).map(at_start).collect(),
            entries: Vec::new(),
            first_entries: vec![0; nodes + 1],
            limit,
            facts,
            width,
            spent,
            meter,
        };
        surcharges.lots[start as usize] = 0;
        let mut offered = vec![0; width];
        let mut least_spent = vec![UNREACHED; graph.edges.len()];
        for (edge, least_spent) in graph.edges.iter().zip(&mut least_spent).rev() {
            if let Some(spent) =
                surcharges.follow(edge, graph.to_go[edge.to as usize], &mut offered)
            {
                *least_spent = spent;
                surcharges.first_entries[edge.to as usize] += 1;
            }
            let lists = 12 * nodes + (4 + size_of::<Entry>()) * graph.edges.len();
            surcharges.meter.tick(1 + width as u64 / 128, lists + surcharges.values.len())?;
        }
        surcharges.list_entries(graph, &least_spent);
        Ok(surcharges)
    }

    /// `first_entries` has how many each node has.
    fn list_entries(&mut self, graph: &Graph<'_>, least_spent: &[Cost]) {
        let mut total = 0;
        for end in &mut self.first_entries {
            total += *end;
            *end = total;
        }
        self.entries = vec![Entry::default(); total as usize];
        for ((edge, &least_spent), number) in graph.edges.iter().zip(least_spent).zip(0..) {
            if least_spent < UNREACHED {
                let facts = self.facts_number(edge.event) as u32;
                let first = &mut self.first_entries[edge.to as usize];
                *first -= 1;
                let Edge { from, cost, .. } = *edge;
                let (spent, lot) = (self.spent[from as usize] + cost, self.lots[from as usize]);
                self.entries[*first as usize] =
                    Entry { least_spent, spent, from, lot, cost, facts, edge: number };
            }
        }
    }

    pub(super) fn entries_to(&self, node: u32) -> &[Entry] {
        let ends = &self.first_entries[node as usize..];
        &self.entries[ends[0] as usize..ends[1] as usize]
    }

    fn facts_number(&self, event: Event) -> usize {
        match event {
            Event::Fight(effect) => effect as usize,
            Event::Decide(_) => self.facts.len() - 1,
        }
    }

    fn at(&self, node: u32) -> Option<&[Surcharge]> {
        let lot = Some(self.lots[node as usize]).filter(|&lot| lot != NONE)?;
        Some(&self.values[lot as usize * self.width..][..self.width])
    }

    /// Those of the node that an entry comes from.
    #[inline(always)]
    pub(super) fn before(&self, entry: &Entry) -> &[Surcharge] {
        &self.values[entry.lot as usize * self.width..][..self.width]
    }

    /// The least cost of a way that ends with an entry, and has that surcharge before it.
    #[inline(always)]
    pub(super) fn least_spent(&self, entry: &Entry, surcharge: Surcharge) -> Cost {
        let spent = plus(entry.spent, Cost::from(surcharge) * self.unit);
        if surcharge == IMPOSSIBLE { UNREACHED } else { spent }
    }

    /// Carries the surcharges along an edge, and gives the least cost of a way that ends with it.
    /// `None` if no plan within the limit can take it.
    fn follow(&mut self, edge: &Edge, to_go: Cost, offered: &mut [Surcharge]) -> Option<Cost> {
        let before = self.at(edge.from)?;
        let facts = &self.facts[self.facts_number(edge.event)];
        let demanded = facts.demanded.iter().map(|&fact| before[fact]);
        let least = demanded.fold(before[self.width - 1], Surcharge::max);
        let spent = self.spent[edge.from as usize] + edge.cost;
        let least_spent = spent + Cost::from(least) * self.unit;
        if least == IMPOSSIBLE || least_spent > self.limit - to_go {
            return None;
        }
        let waste = ((spent - self.spent[edge.to as usize]) / self.unit) as Surcharge;
        for (offered, before) in
            offered.as_chunks_mut::<LOT>().0.iter_mut().zip(before.as_chunks::<LOT>().0)
        {
            *offered = before.map(|before| before.max(least).saturating_add(waste));
        }
        if let Some(fact) = facts.made_true {
            offered[fact] = least + waste;
        }
        for &fact in facts.demanded.iter().chain(&facts.made_true) {
            offered[fact ^ 1] = IMPOSSIBLE;
        }
        let lot = &mut self.lots[edge.to as usize];
        if *lot == NONE {
            *lot = (self.values.len() / self.width) as u32;
            self.values.extend_from_slice(offered);
            return Some(least_spent);
        }
        let known = self.values[*lot as usize * self.width..].as_chunks_mut::<LOT>().0;
        for (known, &offered) in known.iter_mut().zip(offered.as_chunks::<LOT>().0) {
            *known = std::array::from_fn(|fact| offered[fact].min(known[fact]));
        }
        Some(least_spent)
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
