//! A reading, laid out for people.

use luckwright_core::words::counted;
use luckwright_ff6::live::{
    Calibration, Checked, Coming, NextBattle, RouteView, Scene, Verdict, View, Wait,
};
use luckwright_ff6::rules::battle::BattleType;

use super::reading::{Reading, Status};
use crate::report::{Cell, Report, Table, Tone};

const GRID_COLUMNS: usize = 10;
/// So many rows of each list leave room for the rest on a screen.
const ROWS_ON_SCREEN: usize = 3;
const LEGEND: &str = "By counter: P preemptive, S side, B back, X pincer, * wanted; who is first.";

/// For `--once`: every wait in a table.
pub(super) fn in_full(reading: &Reading) -> Report {
    let mut report = layout(reading, usize::MAX, |report, next| {
        report.main_table(waits(next));
    });
    if let Some(view) = &reading.view {
        report.evidence(view.evidence);
    }
    report
}

/// For a pipe, which gets one of these with each step.
pub(super) fn compact(reading: &Reading) -> Report {
    layout(reading, ROWS_ON_SCREEN, |_, _| ())
}

/// For the whole terminal, where notes have nowhere else to go.
pub(super) fn for_screen(reading: &Reading, columns: usize) -> Report {
    let name_chars = (columns / GRID_COLUMNS).saturating_sub(6).min(4);
    let mut report = layout(reading, ROWS_ON_SCREEN, |report, next| {
        report.picture(grid(next, name_chars));
    });
    if let Some(view) = &reading.view {
        view.notes.iter().fold(&mut report, |report, note| report.fact("Note", note));
        report.fact("Evidence", format!("{} ({})", view.evidence, view.evidence.meaning()));
    } else if let Some(help) = reading.problem.as_ref().and_then(|problem| problem.help.as_ref()) {
        report.fact("What to do", help).fact("", "Luckwright keeps trying.");
    }
    report
}

fn layout(reading: &Reading, rows: usize, starts: impl Fn(&mut Report, &NextBattle)) -> Report {
    let mut report = Report::new();
    report.fact("Source", status(reading));
    if let Some(problem) = &reading.problem {
        report.fact("Problem", Cell::new(&problem.message, Tone::Yellow));
    }
    let Some(view) = &reading.view else { return report };
    counters(&mut report, view);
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
        report.fact("Offset", offsets(calibration));
    }
    report
}

fn status(reading: &Reading) -> Cell {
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
    let (scene, state) = (view.scene.name(), view.state);
    let game = format!("frame {:>2}, {scene}, map {}, {} steps", view.frame, view.map, view.steps);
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
    let now = &next.waits[0];
    let first = now.first.as_ref().map(|name| format!("; {name} is ready first"));
    let text = format!("{}{}", opening(now), first.unwrap_or_default());
    report.fact("With no wait", Cell::new(text, mark(now).1));
    match next.windows.as_deref() {
        Some([soonest, ..]) => {
            let (wait, counter, width) = (soonest.wait, soonest.counter, soonest.width);
            let width = counted(width, "frame");
            let text = format!("wait {wait:>2}: last step at counter {counter}, open for {width}");
            report.fact("Wanted", Cell::new(text, Tone::Green));
        }
        Some([]) => {
            report.fact("Wanted", Cell::new("no wait gives it in this battle", Tone::Yellow));
        }
        None => {}
    }
}

fn opening(wait: &Wait) -> String {
    let preemptive = if wait.preemptive { ", preemptive" } else { "" };
    let variant = wait.variant.map(|variant| format!(", variant {variant}"));
    format!("{}{preemptive}{}", wait.battle_type, variant.unwrap_or_default())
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
fn grid(next: &NextBattle, name_chars: usize) -> Vec<Vec<Cell>> {
    let mut waits: Vec<&Wait> = next.waits.iter().collect();
    waits.sort_by_key(|wait| wait.counter);
    let cell = |wait: &&Wait| {
        let (letter, tone) = mark(wait);
        let (pointer, star) =
            (if wait.wait == 0 { "►" } else { " " }, if wait.wanted { '*' } else { ' ' });
        let (counter, first) = (wait.counter.get(), wait.first.as_deref().unwrap_or_default());
        [
            Cell::new(pointer, Tone::Strong),
            Cell::new(format!("{counter:02}{letter}{star}{first:name_chars$.name_chars$} "), tone),
        ]
    };
    let rows = waits.chunks(GRID_COLUMNS).map(|row| row.iter().flat_map(cell).collect());
    rows.chain([vec![Cell::new(LEGEND, Tone::Dim)]]).collect()
}

fn waits(next: &NextBattle) -> Table {
    let wanted = next.windows.as_ref().map(|_| "Want");
    let headers = ["Wait", "Counter", "Frame"].into_iter().chain(wanted);
    let mut table = Table::new(headers.chain(["Start", "Ready first", "Gauges: party / monsters"]));
    for wait in &next.waits {
        let names = &next.names[wait.variant.map_or(0, usize::from)];
        let side = |entities: std::ops::Range<usize>| {
            let present = entities.filter(|&entity| names[entity].is_some());
            present.map(|entity| format!("{:3}", wait.atb[entity])).collect::<Vec<_>>().join(" ")
        };
        let mut row = [wait.wait, wait.counter.get(), wait.frame.get()].map(Cell::from).to_vec();
        row.extend(wanted.map(|_| Cell::new(if wait.wanted { "yes" } else { "" }, Tone::Green)));
        row.extend([Cell::new(opening(wait), mark(wait).1), Cell::maybe(wait.first.as_ref())]);
        row.push(format!("{} / {}", side(0..4), side(4..10)).into());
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
        (None, Some(cost)) => report.fact("Plan", format!("costs {cost} frames from here")),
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
    let (title, reasons) = (&check.title, check.result.reasons.join("; "));
    match check.result.verdict {
        Verdict::Fits => {
            let (opening, frames) = (check.seen.opening(), few(&check.result.frames));
            format!("as predicted: {title}; {opening}; began on frame {frames}").into()
        }
        Verdict::Mismatch => Cell::new(format!("MISMATCH: {title}; {reasons}"), Tone::Red),
        Verdict::Unchecked => Cell::new(format!("not checked: {reasons}"), Tone::Dim),
    }
}

fn offsets(calibration: &Calibration) -> String {
    let place = if calibration.scene == Scene::World { "the world map" } else { "field maps" };
    let battles = counted(calibration.battles as u32, "battle");
    let aside = (calibration.set_aside > 0)
        .then(|| format!(" ({} earlier did not agree)", calibration.set_aside));
    let so_far = if calibration.learnt().is_some() { "" } else { " so far" };
    format!(
        "{}{so_far} on {place}, from {battles}{}",
        few(&calibration.offsets),
        aside.unwrap_or_default()
    )
}

/// `3 or 17`, cut short if there are many.
fn few(numbers: &[impl ToString]) -> String {
    let words: Vec<String> = numbers.iter().take(4).map(ToString::to_string).collect();
    let more = numbers.len() - words.len();
    words.join(" or ") + &if more > 0 { format!(" or {more} more") } else { String::new() }
}
