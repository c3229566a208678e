//! Putting the suspects in order, and telling generators from the routines that use them.

use std::collections::BTreeMap;

use super::calls::Calls;
use super::tester::Suspect;

/// The most suspects that are compared with each other.
const MAX_COMPARED: usize = 256;

/// A suspect and its standing.
pub(super) struct Ranked {
    pub suspect: Suspect,
    pub score: f32,
    /// The entry of the generator that this one uses, or is a part of or another way into.
    pub belongs_to: Option<u32>,
}

/// Generators first, each kind by falling score.
pub(super) fn rank(suspects: Vec<Suspect>, calls: &Calls) -> Vec<Ranked> {
    let mut suspects = one_for_each_offset(suspects, calls);
    suspects.sort_by(|one, other| score(other).total_cmp(&score(one)));
    suspects.truncate(MAX_COMPARED);
    let leader = |suspect: &Suspect| {
        let others =
            suspects.iter().filter(|other| other.candidate.offset != suspect.candidate.offset);
        let mut leaders = others.filter(|other| leads(other, suspect, &suspects, calls));
        leaders.next().map(|leader| leader.candidate.entry)
    };
    let leaders: Vec<Option<u32>> = suspects.iter().map(leader).collect();
    let ranked = |(suspect, belongs_to)| Ranked { score: score(&suspect), suspect, belongs_to };
    let mut ranked: Vec<Ranked> = suspects.into_iter().zip(leaders).map(ranked).collect();
    ranked.sort_by_key(|ranked| ranked.belongs_to.is_some());
    ranked
}

/// A NES bank may be seen at two addresses; the likelier is kept.
fn one_for_each_offset(mut suspects: Vec<Suspect>, calls: &Calls) -> Vec<Suspect> {
    suspects.sort_by_key(|Suspect { candidate, .. }| {
        (candidate.is_sure, calls.view(candidate).map(|view| view.likelihood), candidate.callers)
    });
    let by_offset = suspects.into_iter().map(|suspect| (suspect.candidate.offset, suspect));
    BTreeMap::from_iter(by_offset).into_values().collect()
}

/// Each term is in bits: twice the callers count for as much as sixteen times the period.
fn score(Suspect { candidate, behaviour, starts_a_routine, .. }: &Suspect) -> f32 {
    let callers = if candidate.is_sure { candidate.callers as f32 } else { 0.5 };
    let period = behaviour.period.map_or(4096.0, |period| period as f32);
    let is_plain_data = behaviour.reads_plain_data();
    let marks = [(*starts_a_routine, 2.0), (!behaviour.is_pure, -6.0), (is_plain_data, -3.0)];
    let marks: f32 = marks.into_iter().filter(|&(applies, _)| applies).map(|(_, mark)| mark).sum();
    2.0 * (1.0 + callers).log2() + (period.log2() + behaviour.mixing.log2()) / 2.0 + marks
}

/// Whether `one` is the generator, and `other` only uses it, is part of it or enters it elsewhere.
fn leads(one: &Suspect, other: &Suspect, all: &[Suspect], calls: &Calls) -> bool {
    if one.path.contains(&other.candidate.offset) {
        outer_leads(one, other, all, calls)
    } else {
        other.path.contains(&one.candidate.offset) && !outer_leads(other, one, all, calls)
    }
}

/// For an `outer` whose calls pass through the entry of `inner`.
fn outer_leads(outer: &Suspect, inner: &Suspect, all: &[Suspect], calls: &Calls) -> bool {
    if !outer.callees.contains(&inner.candidate.offset) {
        return !inner.starts_a_routine && score(outer) > score(inner);
    }
    // A step that only one routine calls is that routine's helper, if the routine is the better
    // known or combines several.
    let is_helper = |part: &Suspect| {
        outer.callees.contains(&part.candidate.offset)
            && calls.callers(&part.candidate).all(|at| outer.path.contains(&(at as u32)))
    };
    is_helper(inner)
        && (outer.candidate.callers > inner.candidate.callers
            || all.iter().filter(|part| is_helper(part)).count() > 1)
}
