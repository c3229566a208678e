//! The table of a walk or a plan.

use luckwright_ff6::ops::LegView;
use luckwright_ff6::rules::field::EndState;

use super::route_args::describe_counters;
use crate::report::{Cell, Report, Table, Tone};

const LEGEND: &str = "Left is the steps of the leg that follow a battle. Slack is how many more \
    could be taken at the leg's end without another; they would still move every later battle.";

/// What there is to do beyond walking, and then a line for each battle and for each leg that has
/// none.
pub(super) fn sheet(report: &mut Report, legs: &[LegView]) {
    let mut advice = Table::new(["Leg", "Name", "What to do, and why"]);
    for (number, leg) in legs.iter().enumerate() {
        if let Some(text) = &leg.advice {
            advice.row([number.into(), (&leg.name).into(), Cell::new(text, Tone::Green)]);
        }
    }
    if legs.iter().any(|leg| leg.advice.is_some()) {
        report.table(advice);
    }

    let headers = ["Leg", "Name", "Do", "At step", "Left", "No.", "Battle", "Slack", "Advice"];
    let mut table = Table::new(headers).last_only_in_csv(1);
    for (number, leg) in legs.iter().enumerate() {
        let tone = if leg.advice.is_some() { Tone::Green } else { Tone::Plain };
        for line in 0..leg.battles.len().max(1) {
            let lead = match line {
                0 => [(&leg.name).into(), Cell::new(&leg.instruction, tone)],
                _ => Default::default(),
            };
            let battle = leg.battles.get(line).map(|battle| {
                let tone = if battle.step.is_some() { Tone::Yellow } else { Tone::Plain };
                let (step, left) = (Cell::maybe(battle.step), Cell::maybe(battle.steps_left));
                [step, left, battle.formation.into(), Cell::new(&battle.title, tone)]
            });
            let slack = Cell::maybe(leg.slack.filter(|_| line + 1 >= leg.battles.len()));
            let advice = Cell::maybe(leg.advice.as_ref().filter(|_| line == 0));
            let cells = [number.into()].into_iter().chain(lead).chain(battle.unwrap_or_default());
            table.row(cells.chain([slack, advice]));
        }
    }
    report.main_table(table).text(LEGEND);
}

/// Where a walk or plan leaves the game.
pub(super) fn end(report: &mut Report, end: &EndState) {
    let seed = end.seed.map(|seed| format!("; seed {seed}")).unwrap_or_default();
    let zone = end.latched_zone.map(|zone| format!("; zone {zone} latched")).unwrap_or_default();
    report.fact("End", describe_counters(end.state) + &seed + &zone);
    if let Some(formations) = &end.veldt_formations {
        report.fact("Veldt list", Cell::abridged(formations, 16));
    }
}
