//! An action's odds, its damage, and the delay to what is wanted.

use luckwright_core::Odds;
use luckwright_ff6::odds::action::{ActionChance, DamageOdds, DamageValue};
use luckwright_ff6::ops::{ActionOddsReply, DelayPlan};

use super::parts::{heading, independent, outcomes, with_flags};
use crate::ff6::list;
use crate::report::{Cell, Report, Table, Tone};

const BAR_CHARS: u64 = 40;
/// Past this many amounts, neighbours share a bar.
const MAX_BARS: u16 = 20;
/// An outcome with more indexes than this shows only its first few.
const MAX_INDEXES: usize = 32;
const FIRST_INDEXES: usize = 7;

/// The table that the report is about, and that CSV holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Listing {
    Odds,
    Amounts,
    Indexes,
}

pub(super) fn report(reply: &ActionOddsReply, listing: Listing) -> Report {
    let mut report = heading(&reply.heading);
    match (listing, &reply.damage) {
        (Listing::Indexes, _) => {
            report.table(outcomes(&reply.indexes));
        }
        (Listing::Amounts, Some(damage)) => {
            report.table(amounts(damage));
        }
        (Listing::Amounts, None) => {
            report.no_answer("No index deals any damage.");
        }
        (Listing::Odds, _) if reply.plan.is_none() => odds(&mut report, reply),
        (Listing::Odds, _) => {}
    }
    if let Some(wanted) = reply.wanted.as_ref().filter(|wanted| !wanted.indexes.is_empty()) {
        report.fact("Wanted", &wanted.outcome).fact("Odds", wanted.odds);
        report.fact("At indexes", Cell::new(list(&wanted.indexes), Tone::Green));
    }
    match (&reply.no_answer, &reply.plan) {
        (Some(reason), _) => {
            report.no_answer(format!("What is wanted never happens: {reason}."));
        }
        (None, Some(plan)) => delays(&mut report, plan),
        (None, None) if reply.wanted.is_some() && reply.indexes[0].outcome.escape.is_none() => {
            report.fact("To plan a delay", "add --now with the battle index");
        }
        (None, None) => {}
    }
    report.evidence(reply.plan.as_ref().map_or(reply.evidence, |plan| plan.evidence));
    report.warn(reply.notes.iter().map(with_flags));
    report
}

fn odds(report: &mut Report, reply: &ActionOddsReply) {
    let mut table = Table::new(["Outcome", "Odds", "If independent", "Indexes"]);
    let row = |label: Cell, chance: &ActionChance| {
        let shown = if chance.indexes.len() > MAX_INDEXES { FIRST_INDEXES } else { MAX_INDEXES };
        let indexes = match chance.indexes.len() {
            0 => Cell::new("never", Tone::Red).in_csv(""),
            256 => Cell::from("all").in_csv(list(&chance.indexes)),
            _ => Cell::abridged(&chance.indexes, shown),
        };
        [label, chance.odds.into(), independent(chance.independent), indexes]
    };
    for chance in &reply.odds {
        table.row(row((&chance.outcome).into(), chance));
    }
    if let Some(wanted) = &reply.wanted {
        table.row(row(Cell::new("wanted", Tone::Green), wanted));
    }
    report.table(table);
    let is_left_out = reply.odds.iter().any(|chance| chance.independent.is_none());
    let blank =
        if is_left_out { " It is blank where there are too many ways to add up." } else { "" };
    report.text(format!(
        "If independent is the count of 256 that multiplying chances gives, as guides do.{blank}"
    ));
    if let Some(damage) = &reply.damage {
        report.table(chart(damage));
        let DamageOdds { least, most, mean, .. } = damage;
        report.fact(noun(damage), format!("{least} to {most}; {mean:.1} on average"));
        if !damage.heals {
            report.fact("Chance to kill", damage.kill);
        }
    }
    for sentence in &reply.never {
        report.fact("Never", sentence);
    }
}

fn noun(damage: &DamageOdds) -> &'static str {
    if damage.heals { "Healing" } else { "Damage" }
}

fn chart(damage: &DamageOdds) -> Table {
    let is_few = damage.values.len() <= MAX_BARS.into();
    let width = if is_few { 1 } else { (damage.most - damage.least) / MAX_BARS + 1 };
    let bar_of =
        |value: &DamageValue| value.amount.checked_sub(damage.least).map(|over| over / width);
    let bars: Vec<&[DamageValue]> = damage.values.chunk_by(|a, b| bar_of(a) == bar_of(b)).collect();
    let count = |values: &[DamageValue]| values.iter().map(|value| value.odds.hits()).sum::<u64>();
    let tallest = bars.iter().map(|values| count(values)).max().unwrap_or(1);
    let mut table = Table::new([noun(damage), "Odds", "Kills", ""]);
    for values in bars {
        let first = values[0].amount;
        let last = values[values.len() - 1].amount;
        let kills: usize = values.iter().map(|value| value.kills).sum();
        let bar = "█".repeat((count(values) * BAR_CHARS).div_ceil(tallest) as usize);
        table.row([
            if first == last { first.into() } else { format!("{first}-{last}").into() },
            Odds::new(count(values), 256).into(),
            Cell::maybe((kills > 0).then_some(kills)),
            Cell::new(bar, if kills > 0 { Tone::Green } else { Tone::Blue }),
        ]);
    }
    table
}

fn amounts(damage: &DamageOdds) -> Table {
    let mut table = Table::new([noun(damage), "Odds", "Kills", "Indexes"]);
    for DamageValue { amount, odds, kills, indexes } in &damage.values {
        table.row([(*amount).into(), (*odds).into(), (*kills).into(), list(indexes).into()]);
    }
    table
}

fn delays(report: &mut Report, plan: &DelayPlan) {
    let mut table = Table::new(["Delay", "Index", "Outcome"]);
    for option in &plan.options {
        table.row([option.delay.frames.into(), option.delay.index.into(), (&option.words).into()]);
    }
    report.table(table);
    for sentence in &plan.advice {
        report.caveat(with_flags(sentence));
    }
}
