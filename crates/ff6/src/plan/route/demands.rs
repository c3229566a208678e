//! The cheapest path through a graph on which the Veldt list is what each Veldt battle needs.
//!
//! A fact is that one formation has joined the list, or that it has not. Going backwards, a Veldt
//! battle demands some facts, and each earlier battle meets a demand or makes it impossible.

use luckwright_core::Result;

use super::budget::{Budget, Meter};
use super::costs::Cost;
use super::graph::{END, Event, Graph};
use super::leg::Decision;
use super::surcharges::{Entry, Fact, Surcharges};

/// A way from a node to the end.
struct Label {
    node: u32,
    to_go: Cost,
    /// Its first edge, and the label that follows that. The end's own label has neither.
    first: Option<(u32, u32)>,
}

/// What a graph holds within a limit.
pub(super) enum Verdict {
    /// The cost and decisions of its cheapest plan.
    Plan(Cost, Vec<Decision>),
    /// No plan, and what one would seem to cost from each formation taken alone, if it is in reach.
    Nothing(Option<Cost>),
}

pub(super) fn cheapest_plan(
    graph: &Graph<'_>,
    limit: Cost,
    budget: &Budget<'_>,
) -> Result<Verdict> {
    let Some(start) = graph.start else { return Ok(Verdict::Nothing(None)) };
    let surcharges = Surcharges::new(graph, start, limit, budget.meter())?;
    let mut labels = Labels::new(&surcharges, limit, budget.meter());
    let seeming = surcharges.entries_to(END).iter().map(|entry| entry.least_spent).min();
    Ok(match labels.search(start)? {
        Some(label) => Verdict::Plan(labels.all[label].to_go, labels.decisions(graph, label)),
        None => Verdict::Nothing(seeming),
    })
}

/// The labels so far, and the ways to take them further.
struct Labels<'a> {
    surcharges: &'a Surcharges<'a>,
    /// It falls as plans are found.
    limit: Cost,
    /// A label's demands take this many words, a bit for each fact.
    words: usize,
    all: Vec<Label>,
    demands: Vec<u64>,
    /// By node: for each label there, its cost to go and then its demands.
    by_node: Vec<Vec<u64>>,
    /// Labels, each with the number of an entry to its node. They wait in buckets by the least
    /// that a plan of them can cost, in surcharge units above the cheapest path.
    waiting: Vec<Vec<(u32, u32)>>,
    bucket: usize,
    bytes: usize,
    meter: Meter<'a>,
}

impl<'a> Labels<'a> {
    fn new(surcharges: &'a Surcharges<'a>, limit: Cost, meter: Meter<'a>) -> Self {
        let by_node = vec![Vec::new(); surcharges.spent.len()];
        Self {
            words: surcharges.width.div_ceil(64),
            all: Vec::new(),
            demands: Vec::new(),
            waiting: vec![Vec::new(); 256],
            bucket: 0,
            bytes: size_of_val(by_node.as_slice()),
            by_node,
            surcharges,
            limit,
            meter,
        }
    }

    /// The cheapest label at the start.
    fn search(&mut self, start: u32) -> Result<Option<usize>> {
        let surcharges = self.surcharges;
        let cheapest_path = surcharges.spent[END as usize];
        let mut demands = vec![0; self.words];
        let mut best = (start == END).then_some(0);
        self.add(Label { node: END, to_go: 0, first: None }, &mut demands)?;
        while cheapest_path + self.bucket as Cost * surcharges.unit <= self.limit {
            let Some((rest, entry)) = self.waiting[self.bucket].pop() else {
                self.bucket += 1;
                continue;
            };
            let Label { node, to_go, .. } = self.all[rest as usize];
            let entry = &surcharges.entries_to(node)[entry as usize];
            let label = Label {
                node: entry.from,
                to_go: to_go + entry.cost,
                first: Some((entry.edge, rest)),
            };
            if entry.least_spent + to_go > self.limit {
                continue;
            }
            self.go_back(rest, entry, &mut demands);
            self.drop_certainties(entry, to_go, &mut demands);
            if entry.from == start {
                best = Some(self.all.len());
                self.limit = label.to_go - 1;
            } else if self.is_beaten(&label, &demands)? {
                continue;
            }
            self.add(label, &mut demands)?;
        }
        Ok(best)
    }

    /// Turns a label's demands into those before an entry. False if its battle contradicts one.
    #[inline(always)]
    fn go_back(&self, label: u32, entry: &Entry, demands: &mut [u64]) -> bool {
        for (word, later) in demands.iter_mut().zip(&self.demands[label as usize * self.words..]) {
            *word = *later;
        }
        let has = |demands: &[u64], fact: Fact| demands[fact / 64] >> (fact % 64) & 1 == 1;
        let facts = &self.surcharges.facts[entry.facts as usize];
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

    /// The least that a way can cost which meets those demands and ends with the entry.
    #[inline(always)]
    fn least_spent(&self, entry: &Entry, demands: &[u64]) -> Cost {
        let surcharges = self.surcharges.before(entry);
        let mut most = 0;
        for (word, &bits) in demands.iter().enumerate() {
            most = facts_in(word, bits).fold(most, |most, fact| most.max(surcharges[fact]));
        }
        self.surcharges.least_spent(entry, most).max(entry.least_spent)
    }

    /// A fact need not be demanded if it is true on every way to the entry within the limit.
    fn drop_certainties(&self, entry: &Entry, to_go: Cost, demands: &mut [u64]) {
        let surcharges = self.surcharges.before(entry);
        for (word, demands) in demands.iter_mut().enumerate() {
            for fact in facts_in(word, *demands) {
                let if_false = self.surcharges.least_spent(entry, surcharges[fact ^ 1]);
                *demands &= !(u64::from(if_false + to_go > self.limit) << (fact % 64));
            }
        }
    }

    /// Whether a label at its node is as cheap, and demands no more.
    fn is_beaten(&mut self, label: &Label, demands: &[u64]) -> Result<bool> {
        let rivals = &self.by_node[label.node as usize];
        self.meter.tick(2 + rivals.len() as u64 / 64, self.bytes)?;
        let is_as_good = |rival: &[u64]| {
            let more = rival[1..]
                .iter()
                .zip(demands)
                .fold(0, |more, (theirs, ours)| more | theirs & !ours);
            more == 0 && rival[0] <= label.to_go as u64
        };
        Ok(rivals.rchunks_exact(self.words + 1).any(is_as_good))
    }

    /// Keeps a label, and queues each way to take it further. It overwrites `demands`.
    fn add(&mut self, label: Label, demands: &mut [u64]) -> Result<()> {
        let surcharges = self.surcharges;
        let number = self.all.len() as u32;
        let to_go = label.to_go;
        let entries = surcharges.entries_to(label.node);
        let rivals = &mut self.by_node[label.node as usize];
        rivals.push(label.to_go as u64);
        rivals.extend_from_slice(demands);
        self.demands.extend_from_slice(demands);
        self.all.push(label);
        self.bytes += size_of::<Label>() + 16 + 24 * self.words;
        for (index, entry) in (0..).zip(entries) {
            if entry.least_spent + to_go > self.limit || !self.go_back(number, entry, demands) {
                continue;
            }
            let cost = self.least_spent(entry, demands) + to_go;
            if cost <= self.limit {
                let bucket = (cost - surcharges.spent[END as usize]) / surcharges.unit;
                self.waiting[self.bucket.max(bucket as usize)].push((number, index));
                self.bytes += 8;
            }
        }
        self.meter.tick(1 + entries.len() as u64 / 2, self.bytes)
    }

    fn decisions(&self, graph: &Graph<'_>, label: usize) -> Vec<Decision> {
        let mut decisions = Vec::new();
        let mut label = &self.all[label];
        while let Some((edge, rest)) = label.first {
            if let Event::Decide(decision) = graph.edges[edge as usize].event {
                decisions.push(decision);
            }
            label = &self.all[rest as usize];
        }
        decisions
    }
}

/// The facts whose bits are set in one word of some demands.
#[inline(always)]
fn facts_in(word: usize, mut bits: u64) -> impl Iterator<Item = Fact> {
    std::iter::from_fn(move || {
        let bit = bits.trailing_zeros() as usize;
        bits &= bits.checked_sub(1)?;
        Some(64 * word + bit)
    })
}
