//! A reading, laid out for people.

use luckwright_core::words::counted;
use luckwright_ff6::live::{
    ActionView, Checked, Coming, NextBattle, RouteView, Screen, Verdict, View, Wait,
};
use luckwright_ff6::ops::Press;
use luckwright_ff6::rules::battle::BattleType;

use super::update::{Status, Update};
use crate::report::{Cell, Report, Table, Tone};

/// So many lines of advice keep what is below them from jumping as a window opens and closes.
const ADVICE_ROWS: usize = 4;
/// So many rows of each list leave room for the rest on a screen.
const ROWS_ON_SCREEN: usize = 3;
const LEGEND: &str = "Press at: P preemptive, S side, B back, X pincer, * wanted; who is first.";

/// For `--once`: every frame in reach, in a table.
pub(super) fn in_full(reading: &Update) -> Report {
    let mut report = layout(reading, usize::MAX, |report, next| {
        report.main_table(waits(next));
    });
    if let Some(view) = &reading.view {
        report.evidence(view.evidence);
    }
    report
}

/// For a pipe, which gets one of these with each step.
pub(super) fn compact(reading: &Update) -> Report {
    layout(reading, ROWS_ON_SCREEN, |_, _| ())
}

/// For the whole terminal, where notes have nowhere else to go.
pub(super) fn for_screen(reading: &Update, columns: usize) -> Report {
    let mut report = layout(reading, ROWS_ON_SCREEN, |report, next| {
        let rows = if next.windows.is_some() { ADVICE_ROWS } else { 1 };
        for _ in next.advice.len()..rows {
            report.fact("", "");
        }
        report.picture(grid(next, columns));
    });
    if let Some(view) = &reading.view {
        view.notes.iter().fold(&mut report, |report, note| report.fact("Note", note));
        report.fact("Evidence", format!("{} ({})", view.evidence, view.evidence.meaning()));
    } else if let Some(help) = reading.problem.as_ref().and_then(|problem| problem.help.as_ref()) {
        report.fact("What to do", help).fact("", "Luckwright keeps trying.");
    }
    report
}

fn layout(reading: &Update, rows: usize, starts: impl Fn(&mut Report, &NextBattle)) -> Report {
    let mut report = Report::new();
    report.fact("Source", status(reading));
    if let Some(problem) = &reading.problem {
        report.fact("Problem", Cell::new(&problem.message, Tone::Yellow));
    }
    let Some(view) = &reading.view else { return report };
    counters(&mut report, view);
    if let Some(action) = &view.action {
        timed_action(&mut report, action);
    }
    battles(&mut report, view, rows);
    if let Some(next) = &view.next {
        advice(&mut report, next);
        starts(&mut report, next);
    }
    if let Some(route) = &view.route {
        plan(&mut report, route, rows);
    }
    for check in view.checks.iter().take(rows) {
        report.fact(&format!("Battle {}", check.number), verdict(check));
    }
    for calibration in &view.calibrations {
        report.fact("Offset", &calibration.text);
    }
    report
}

fn status(reading: &Update) -> Cell {
    let (word, tone) = match reading.status {
        Status::Connecting => ("connecting", Tone::Yellow),
        Status::Live => ("live", Tone::Green),
        Status::Paused => ("paused", Tone::Cyan),
        Status::Saved => ("as saved", Tone::Cyan),
        Status::Late => ("NO ANSWER, nothing is current", Tone::Yellow),
        Status::Lost => ("NO READING", Tone::Red),
    };
    Cell::new(format!("{}: {word}", reading.source), tone)
}

fn counters(report: &mut Report, view: &View) {
    for warning in &view.warnings {
        report.fact("Warning", Cell::new(warning, Tone::Yellow));
    }
    if view.mismatches > 0 {
        let text = format!("{} did not go as predicted", counted(view.mismatches, "battle"));
        report.fact("Mismatch", Cell::new(text, Tone::Red));
    }
    let (frame, screen, state) = (view.frame, view.screen.name(), view.state);
    if matches!(view.screen, Screen::Title | Screen::Load) {
        report.fact("Game", screen);
        return;
    }
    let phase = view.next.as_ref().and_then(|next| next.phase).map(|at| format!(", phase {at}"));
    let index = view.battle_index.map(|index| format!(", index {index:>3}"));
    let place = format!("{screen}, map {}, {} steps", view.map, view.steps);
    let game = format!("frame {frame:>2}, {place}{}", phase.or(index).unwrap_or_default());
    report.fact("Game", game).fact(
        "Counters",
        format!(
            "danger {}, step {} salt {}, pack {} salt {}, Veldt {}",
            state.danger,
            state.step_index,
            state.step_salt,
            state.pack_index,
            state.pack_salt,
            state.veldt_index
        ),
    );
}

fn timed_action(report: &mut Report, action: &ActionView) {
    if let Some(title) = &action.title {
        report.fact("Action", title);
    }
    for (advice, tone) in action.advice.iter().zip([Tone::Plain, Tone::Green]) {
        report.fact(&advice.label, Cell::new(&advice.text, tone));
    }
    if let Some(reason) = &action.no_answer {
        report.fact("Action", Cell::new(reason, Tone::Yellow));
    }
}

fn battles(report: &mut Report, view: &View, rows: usize) {
    if let Some(reason) = &view.no_battles {
        report.fact("No battles", reason);
    }
    for (position, battle) in view.battles.iter().take(rows).enumerate() {
        let (label, tone) =
            if position == 0 { ("Next battle", Tone::Strong) } else { ("", Tone::Plain) };
        let steps = counted(battle.step.unwrap_or(0), "step");
        let text = format!("in {steps}: {} (formation {})", battle.title, battle.formation);
        report.fact(label, Cell::new(text, tone));
    }
}

fn advice(report: &mut Report, next: &NextBattle) {
    for (position, advice) in next.advice.iter().enumerate() {
        let tone = match position {
            0 => mark(&next.waits[0]).1,
            1 if next.windows.as_ref().is_some_and(Vec::is_empty) => Tone::Yellow,
            1 => Tone::Green,
            _ => Tone::Plain,
        };
        report.fact(&advice.label, Cell::new(&advice.text, tone));
    }
}

fn mark(wait: &Wait) -> (char, Tone) {
    match wait.battle_type {
        BattleType::Side => ('S', Tone::Cyan),
        BattleType::Back => ('B', Tone::Red),
        BattleType::Pincer => ('X', Tone::Red),
        BattleType::Front if wait.preemptive => ('P', Tone::Green),
        BattleType::Front => (' ', if wait.monster_first { Tone::Yellow } else { Tone::Plain }),
    }
}

/// By counter and not by wait, so that the cells stand still and only the pointer moves.
fn grid(next: &NextBattle, screen_columns: usize) -> Vec<Vec<Cell>> {
    let mut presses: Vec<&Press> = next.presses.iter().collect();
    presses.sort_by_key(|press| press.counter);
    let (columns, other_chars) = if next.phase.is_some() { (5, 9) } else { (10, 6) };
    let name_chars = (screen_columns / columns).saturating_sub(other_chars).min(6);
    let cell = |press: &&Press| {
        let start = next.start_on(press.frame);
        let (letter, tone) = mark(start);
        let pointer = if press.wait == 0 { "►" } else { " " };
        let star = if press.wanted { '*' } else { ' ' };
        let last = next.phase.map(|_| format!("-{:02}", press.last_counter.get()));
        let counters = format!("{:02}{}", press.counter.get(), last.unwrap_or_default());
        let first = start.first.as_deref().unwrap_or_default();
        [
            Cell::new(pointer, Tone::Strong),
            Cell::new(format!("{counters}{letter}{star}{first:name_chars$.name_chars$} "), tone),
        ]
    };
    let rows = presses.chunks(columns).map(|row| row.iter().flat_map(cell).collect());
    rows.chain([vec![Cell::new(LEGEND, Tone::Dim)]]).collect()
}

fn waits(next: &NextBattle) -> Table {
    let wanted = next.windows.as_ref().map(|_| "Want");
    let headers = ["Wait", "Counter", "Frame"].into_iter().chain(wanted);
    let headers = headers.chain(["Start", "Ready first", "Gauges: party / monsters"]);
    let mut table = Table::new(headers.chain(next.phase.map(|_| "Last counter")));
    for press in &next.presses {
        let start = next.start_on(press.frame);
        let names = &next.names[start.variant.map_or(0, usize::from)];
        let side = |entities: std::ops::Range<usize>| {
            let present = entities.filter(|&entity| names[entity].is_some());
            present.map(|entity| format!("{:3}", start.atb[entity])).collect::<Vec<_>>().join(" ")
        };
        let mut row = [press.wait, press.counter.get(), press.frame.get()].map(Cell::from).to_vec();
        row.extend(wanted.map(|_| Cell::new(if press.wanted { "yes" } else { "" }, Tone::Green)));
        row.extend([Cell::new(start.opening(), mark(start).1), Cell::maybe(start.first.as_ref())]);
        row.push(format!("{} / {}", side(0..4), side(4..10)).into());
        row.extend(next.phase.map(|_| press.last_counter.get().into()));
        table.row(row);
    }
    table
}

fn plan(report: &mut Report, route: &RouteView, rows: usize) {
    let Some((leg, name)) = route.leg.zip(route.name.as_ref()) else {
        report.fact("Route", "finished");
        return;
    };
    let seed =
        route.seed.map_or("seed unknown, so no resets".into(), |seed| format!("seed {seed}"));
    report.fact("Route", format!("leg {leg} ({name}), step {}; {seed}", route.step));
    let Some(plan) = &route.plan else {
        // Blank rows keep what is below from jumping at each step.
        (0..rows.min(ROWS_ON_SCREEN))
            .fold(report.fact("Plan", "being made"), |report, _| report.fact("", ""));
        return;
    };
    match (&plan.no_answer, plan.cost) {
        (Some(reason), _) => {
            report.fact("Plan", Cell::new(format!("none: {reason}"), Tone::Yellow))
        }
        (None, Some(cost)) => {
            let doubt = if plan.proved { "" } else { "; not proved to be the cheapest" };
            report.fact("Plan", format!("costs {cost} frames from here{doubt}"))
        }
        (None, None) => report.fact("Plan", "walk it straight, since the route has no costs"),
    };
    for leg in plan.legs.iter().take(rows) {
        let mut parts: Vec<String> =
            leg.steps.iter().map(|&steps| counted(steps, "step")).collect();
        parts.extend((!leg.advice.is_empty()).then(|| leg.advice.clone()));
        parts.extend(leg.battles.iter().take(rows).map(met));
        let tone = if leg.advice.is_empty() { Tone::Plain } else { Tone::Green };
        let parts = if parts.is_empty() { "walk on".to_owned() } else { parts.join("; ") };
        report
            .fact(&format!("  leg {}", leg.leg), Cell::new(format!("{}: {parts}", leg.name), tone));
    }
}

fn met(battle: &Coming) -> String {
    battle.step.map_or(battle.title.clone(), |step| format!("{} at step {step}", battle.title))
}

fn verdict(check: &Checked) -> Cell {
    let tone = match check.result.verdict {
        Verdict::Fits => Tone::Plain,
        Verdict::Mismatch => Tone::Red,
        Verdict::Unchecked => Tone::Dim,
    };
    Cell::new(&check.text, tone)
}
