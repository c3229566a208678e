//! Splitting a state into parts that move alone, as when two shift registers are combined.

use std::collections::BTreeSet;
use std::rc::Rc;

use luckwright_core::words::list;
use num_integer::Integer;

use super::bytes::{bytes, pack};
use super::description::{Family, FamilyKind, Part};
use super::exact::{self, Motion, Orbit};
use super::lab::{Lab, Sample};
use super::lookup::Lookup;
use super::order::{Formula, Step};
use super::verify::Trial;
use super::{additive, carry_quirk};
use crate::census::PackedStep;
use crate::hex::ranges;

/// More parts than this are a list of unrelated variables.
const MAX_PARTS: usize = 8;
const RANDOM_BASES: usize = 48;

type Bytes = BTreeSet<usize>;

/// For each live byte, the live bytes that its values ever depend on, itself included.
pub(super) struct Dependencies(Vec<Bytes>);

impl Dependencies {
    pub(super) fn of(lab: &mut Lab) -> Self {
        let width = lab.width();
        let mut sources: Vec<Bytes> = (0..width).map(|byte| Bytes::from([byte])).collect();
        // Carries show at all ones, and borrows at all zeros.
        let mut bases = vec![lab.anchor(), vec![0; width], vec![0xFF; width]];
        bases.extend((0..RANDOM_BASES).map(|_| lab.random_bytes(width)));
        for base in bases {
            let Some(usual) = lab.next(&base) else { continue };
            for source in 0..width {
                let mut changed = base.clone();
                changed[source] ^= lab.random_bytes(1)[0].max(1);
                let next = lab.next(&changed).unwrap_or_else(|| usual.clone());
                for byte in (0..width).filter(|&byte| next[byte] != usual[byte]) {
                    sources[byte].insert(source);
                }
            }
        }
        for between in 0..width {
            let further = sources[between].clone();
            for sources in sources.iter_mut().filter(|sources| sources.contains(&between)) {
                sources.extend(&further);
            }
        }
        Self(sources)
    }

    /// The sets of bytes that have nothing to do with each other.
    fn groups(&self) -> Vec<Bytes> {
        let mut groups: Vec<Bytes> = Vec::new();
        for sources in &self.0 {
            let mut joined = sources.clone();
            joined.extend(groups.extract_if(.., |group| !group.is_disjoint(sources)).flatten());
            groups.push(joined);
        }
        groups.sort();
        groups
    }

    pub(super) fn has_groups(&self) -> bool {
        self.groups().len() > 1
    }

    /// The smaller sets within `group` that depend on nothing outside themselves, largest first.
    fn closed_within(&self, group: &Bytes) -> Vec<Bytes> {
        let sets = group.iter().map(|&byte| &self.0[byte]).filter(|set| *set != group);
        let mut sets = Vec::from_iter(BTreeSet::from_iter(sets.cloned()));
        sets.sort_by_key(|set| std::cmp::Reverse(set.len()));
        sets.truncate(MAX_PARTS);
        sets
    }
}

/// A part, and what was learnt of it.
struct Piece {
    positions: Vec<usize>,
    moves_alone: bool,
    family: Option<Family>,
    motion: Option<Motion>,
}

/// Names each part that it can. If the motion of all is known, that gives the motion of the whole.
pub(super) fn split(
    lab: &mut Lab,
    dependencies: &Dependencies,
    samples: &[Sample],
    calls: usize,
) -> Option<(Family, Option<Motion>)> {
    let groups = Some(dependencies.groups()).filter(|groups| groups.len() <= MAX_PARTS)?;
    let is_whole = groups.len() == 1;
    let mut pieces = Vec::new();
    for group in groups {
        let piece = (!is_whole).then(|| study(lab, &group, samples, calls));
        if piece.as_ref().is_some_and(|piece| piece.family.is_some() || piece.motion.is_some()) {
            pieces.extend(piece);
            continue;
        }
        let mut rest = group.clone();
        for closed in dependencies.closed_within(&group) {
            let piece = closed.is_subset(&rest).then(|| study(lab, &closed, samples, calls));
            if let Some(piece) = piece.filter(|piece| piece.family.is_some()) {
                rest = &rest - &closed;
                pieces.push(piece);
            }
        }
        let (moves_alone, positions) = (rest == group, Vec::from_iter(rest));
        if !positions.is_empty() {
            pieces.push(Piece { positions, moves_alone, family: None, motion: None });
        }
    }
    if pieces.iter().all(|piece| piece.family.is_none()) {
        return None;
    }
    let mut family = describe(&pieces, lab.live_addresses());
    let Some((step, orbit)) = combine(pieces, lab.width()) else { return Some((family, None)) };
    // A part was tried beside random values of the others, which can miss a rare link between them.
    let mut trial = Trial::new(lab, &step);
    trial.try_broadly(samples)?;
    trial.try_every_path(orbit.as_ref().map(|orbit| &*orbit.back))?;
    let verdict = Some(trial.finish()).filter(|verdict| verdict.exceptions.is_empty())?;
    family.checked_calls += verdict.calls;
    (family.exhaustive, family.untried_branches) = (verdict.exhaustive, verdict.untried_branches);
    Some((family, Some(Motion { step: Rc::new(step), orbit })))
}

fn study(lab: &mut Lab, part: &Bytes, samples: &[Sample], calls: usize) -> Piece {
    let positions = Vec::from_iter(part.iter().copied());
    let (family, motion) = lab.with_only(&positions, |lab| {
        if let Some(solution) = exact::solve(lab, samples, calls) {
            let is_settled = solution.motion.orbit.is_some();
            let listed = if is_settled { None } else { list_steps(lab, calls) };
            return (Some(solution.family), Some(listed.unwrap_or(solution.motion)));
        }
        let family = carry_quirk::fit(lab).map(|(family, _)| family);
        (family.or_else(|| additive::fit(lab)), list_steps(lab, calls))
    });
    Piece { positions, moves_alone: true, family, motion }
}

fn list_steps(lab: &mut Lab, calls: usize) -> Option<Motion> {
    let lookup = Lookup::fit(lab)?;
    let period = lookup.period(&lab.anchor());
    let orbit =
        period.and_then(|period| Orbit::new(lab, &lookup, lookup.power(period - 1), period, calls));
    Some(Motion { step: Rc::new(lookup), orbit })
}

fn describe(pieces: &[Piece], live: &[u32]) -> Family {
    let mut family = Family::new(FamilyKind::Combined, Vec::new(), 0);
    let mut names = Vec::new();
    for (number, piece) in (1..).zip(pieces) {
        let addresses: Vec<u32> = piece.positions.iter().map(|&position| live[position]).collect();
        let period = piece.motion.as_ref().and_then(|motion| Some(motion.orbit.as_ref()?.period));
        let name = match &piece.family {
            Some(family) => &family.name,
            None if piece.moves_alone => "not recognised",
            None => "driven by the others",
        };
        let mut formula = Vec::new();
        if let Some(own) = &piece.family {
            formula.clone_from(&own.formula);
            formula.extend(own.exceptions.iter().map(|state| format!("except when {state}")));
            family.checked_calls += own.checked_calls;
        }
        let length = period.map(|period| format!(", period {period}")).unwrap_or_default();
        family.formula.push(format!("part {number}, {}: {name}{length}", list(ranges(&addresses))));
        family.formula.extend(formula.iter().map(|line| format!("  {line}")));
        names.push(name);
        let kind = piece.family.as_ref().map(|family| family.kind);
        family.parts.push(Part {
            addresses,
            moves_alone: piece.moves_alone,
            kind,
            formula,
            period,
        });
    }
    family.name = format!("{} parts: {}", names.len(), names.join("; "));
    family
}

/// Each part's step, on its own bytes of the state.
struct Product(Vec<(Vec<usize>, Rc<dyn Step>)>);

impl Product {
    fn each(&self, state: &[u8], change: fn(&dyn Step, &[u8]) -> Vec<u8>) -> Vec<u8> {
        let mut changed = state.to_vec();
        for (positions, step) in &self.0 {
            let own: Vec<u8> = positions.iter().map(|&position| state[position]).collect();
            scatter(&mut changed, positions, &change(&**step, &own));
        }
        changed
    }
}

impl Step for Product {
    fn apply(&self, state: &[u8]) -> Vec<u8> {
        self.each(state, |step, own| step.apply(own))
    }

    fn admit(&self, state: &[u8]) -> Vec<u8> {
        self.each(state, |step, own| step.admit(own))
    }

    /// Each part has one or two bytes, so its share of the next state comes from a table.
    fn packed(&self) -> Option<PackedStep> {
        let mut tables = Vec::new();
        for (positions, step) in &self.0 {
            let share = |own: u128| {
                let (own, mut next) = (bytes(own, positions.len()), [0; 4]);
                scatter(&mut next, positions, &step.apply(&own));
                (step.admit(&own) == own).then_some(u32::from_le_bytes(next))
            };
            let shares: Vec<u32> =
                (0..1 << (8 * positions.len())).map(share).collect::<Option<_>>()?;
            tables.push((positions.clone(), shares));
        }
        Some(Box::new(move |state| {
            let share = |(positions, shares): &(Vec<usize>, Vec<u32>)| {
                shares[pack(positions, &state.to_le_bytes()) as usize]
            };
            tables.iter().map(share).sum()
        }))
    }
}

fn scatter(state: &mut [u8], positions: &[usize], own: &[u8]) {
    for (&position, &byte) in positions.iter().zip(own) {
        state[position] = byte;
    }
}

fn combine(pieces: Vec<Piece>, width: usize) -> Option<(Product, Option<Orbit>)> {
    let (mut steps, mut orbits) = (Vec::new(), Vec::new());
    for Piece { positions, motion, .. } in pieces {
        let Motion { step, orbit } = motion?;
        steps.push((positions.clone(), step));
        orbits.push((positions, orbit));
    }
    Some((Product(steps), common_orbit(orbits, width)))
}

/// The whole comes round when all its parts do at once.
fn common_orbit(orbits: Vec<(Vec<usize>, Option<Orbit>)>, width: usize) -> Option<Orbit> {
    let (mut period, mut before_start) = (1_u128, vec![0; width]);
    let (mut backs, mut changing) = (Vec::new(), Vec::new());
    for (positions, orbit) in orbits {
        let orbit = orbit?;
        period = (period / period.gcd(&orbit.period)).checked_mul(orbit.period)?;
        scatter(&mut before_start, &positions, &orbit.before_start);
        changing.extend(orbit.changing);
        backs.push((positions, orbit.back));
    }
    Some(Orbit { period, back: Rc::new(Product(backs)), before_start, changing })
}
