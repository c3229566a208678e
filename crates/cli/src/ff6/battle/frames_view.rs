//! The 60 frames as a table, with the odds or the wait.

use luckwright_ff6::odds::battle::Chance;
use luckwright_ff6::ops::{FramesReply, LineupView, Start, WaitPlan};
use luckwright_ff6::plan::wait::Window;
use luckwright_ff6::rules::battle::{BattleType, ENTITIES, PARTY_SLOTS, StartUp};

use crate::ff6::{FRAME_MS, counted, list};
use crate::report::{Cell, Report, Table, Tone};

/// Past this many characters of names, the monsters' columns are headed by slot.
const MAX_HEADER_CHARS: usize = 52;

pub(crate) fn report(title: Option<String>, reply: &FramesReply, only_odds: bool) -> Report {
    let mut report = heading(title, &reply.lineups);
    report.fact("Battle speed", reply.battle_speed);
    if reply.plan.is_none() {
        if !only_odds {
            report.table(frames(&reply.lineups, &reply.frames));
            report.text(
                "Under each name is the starting gauge, of 255. A tick is two frames, and on a \
                 tie the later column is ready first (disassembly).",
            );
        }
        odds(&mut report, reply);
    }
    if let Some(wanted) = reply.wanted.as_ref().filter(|wanted| !wanted.frames.is_empty()) {
        report.fact("Wanted", &wanted.outcome).fact("Odds", wanted.odds);
        report.fact("On frames", Cell::new(list(&wanted.frames), Tone::Green));
    }
    match (&reply.no_answer, &reply.plan) {
        (Some(reason), _) => {
            report.no_answer(format!("What is wanted never happens: {reason}."));
        }
        (None, Some(plan)) => waits(&mut report, plan),
        (None, None) if reply.wanted.is_some() => {
            report.fact("To plan a wait", "add --now with the frame counter");
        }
        (None, None) => {}
    }
    report.evidence(reply.plan.as_ref().map_or(reply.evidence, |plan| plan.evidence));
    report.warn(&reply.notes);
    report
}

/// A report that opens with who is fighting whom.
pub(crate) fn heading(title: Option<String>, lineups: &[LineupView]) -> Report {
    let mut report = Report::new();
    if let Some(title) = title {
        report.heading(title);
    }
    let first = &lineups[0];
    let members = first.party.iter().map(|member| {
        let roles = [member.hidden.then_some("hidden"), member.enemy.then_some("enemy")];
        let speed = format!("speed {}", member.speed);
        let about = list(roles.into_iter().flatten().chain([speed.as_str()]));
        format!("{} ({about})", name(first, member.slot.into()))
    });
    report.fact("Party", list(members));
    for (variant, lineup) in lineups.iter().enumerate() {
        let label =
            if lineups.len() == 1 { "Against".into() } else { format!("Variant {variant}") };
        let id = lineup.formation.id.map(|id| format!(" (formation {id})")).unwrap_or_default();
        report.fact(&label, format!("{}{id}", lineup.title));
    }
    report
}

pub(crate) fn name(lineup: &LineupView, entity: usize) -> &str {
    lineup.names[entity].as_deref().unwrap_or_default()
}

/// `front`, or `side, preemptive`, in a colour that says whom it favours.
pub(crate) fn opening(start: &StartUp) -> Cell {
    let tone = match start.battle_type {
        BattleType::Back | BattleType::Pincer => Tone::Red,
        BattleType::Side => Tone::Cyan,
        BattleType::Front if start.preemptive => Tone::Green,
        BattleType::Front => Tone::Plain,
    };
    let preemptive = if start.preemptive { ", preemptive" } else { "" };
    Cell::new(format!("{}{preemptive}", start.battle_type), tone)
}

pub(crate) fn frames(lineups: &[LineupView], starts: &[Start]) -> Table {
    let occupied = |&entity: &usize| lineups.iter().any(|lineup| lineup.names[entity].is_some());
    let entities: Vec<usize> = (0..ENTITIES).filter(occupied).collect();
    let marked = starts.iter().any(|start| start.wanted.is_some());
    let varied = lineups.len() > 1;
    let mut headers: Vec<String> = vec!["Frame".into()];
    headers.extend(marked.then(|| "Want".into()));
    headers.extend(varied.then(|| "Variant".into()));
    headers.push("Start".into());
    headers.extend(entity_headers(lineups, &entities));
    headers.extend(["Ready first".into(), "Tick".into()]);
    let mut table = Table::new(headers);
    for Start { start, ready_order, wanted } in starts {
        let lineup = &lineups[start.variant.map_or(0, usize::from)];
        let mut row = vec![Cell::from(start.frame.get())];
        row.extend(wanted.map(|wanted| Cell::new(if wanted { "yes" } else { "" }, Tone::Green)));
        row.extend(start.variant.map(Cell::from));
        row.push(opening(start));
        let gauge =
            |&entity: &usize| Cell::maybe(start.atb_rate[entity].map(|_| start.atb[entity]));
        row.extend(entities.iter().map(gauge));
        if let Some(&first) = ready_order.first() {
            let tone = if first < PARTY_SLOTS { Tone::Plain } else { Tone::Yellow };
            row.extend([Cell::new(name(lineup, first), tone), Cell::maybe(start.full_tick[first])]);
        }
        table.row(row);
    }
    table
}

fn entity_headers(lineups: &[LineupView], entities: &[usize]) -> Vec<String> {
    let named = |entity: usize| name(&lineups[0], entity);
    let width: usize = entities.iter().map(|&entity| named(entity).chars().count() + 2).sum();
    let by_slot = lineups.len() > 1 || width > MAX_HEADER_CHARS;
    let header = |&entity: &usize| match entity.checked_sub(PARTY_SLOTS) {
        Some(slot) if by_slot => format!("M{slot}"),
        _ => named(entity).to_owned(),
    };
    entities.iter().map(header).collect()
}

fn odds(report: &mut Report, reply: &FramesReply) {
    let mut table = Table::new(["Outcome", "Odds", "Nominal", "mod 4 = 0", "= 1", "= 2", "= 3"]);
    let row = |label: Cell, chance: &Chance| {
        let nominal = chance.nominal.map(|odds| format!("{:.1}/60", 60.0 * odds.to_f64()));
        let phases = chance.by_frame_mod_4.map(|odds| format!("{}/{}", odds.hits(), odds.total()));
        [label, chance.odds.into(), Cell::maybe(nominal)].into_iter().chain(phases.map(Cell::from))
    };
    for chance in &reply.odds {
        table.row(row((&chance.outcome).into(), chance));
    }
    if let Some(wanted) = &reply.wanted {
        table.row(row(Cell::new("wanted", Tone::Green), wanted));
    }
    report.table(table).text(
        "Nominal is what independent draws would give. Indoors a walk can begin only every fourth \
         frame (published), so waiting stays within one value of frame mod 4.",
    );
    for chance in reply.odds.iter().filter(|chance| chance.never) {
        report.fact(
            "Never",
            format!("{}: the rules allow it, but no frame gives it", chance.outcome),
        );
    }
}

fn waits(report: &mut Report, plan: &WaitPlan) {
    let width = |window: &Window| {
        format!("{} ({:.0} ms)", counted(window.width, "frame"), f64::from(window.width) * FRAME_MS)
    };
    let advice = |window: &Window| {
        let (wait, counter) = (counted(window.wait, "frame"), window.counter);
        format!("{wait}: set off at counter {counter}; open for {}", width(window))
    };
    let Some(soonest) = plan.windows.first() else { return };
    report.fact("Shortest wait", Cell::new(advice(soonest), Tone::Strong));
    let widest = plan.windows.iter().rev().max_by_key(|window| window.width);
    if let Some(widest) = widest.filter(|widest| widest.width > soonest.width) {
        report.fact("Widest window", advice(widest));
    }
    let mut table = Table::new(["Wait", "Counter", "Open for", "Starts on frames"]);
    for window in &plan.windows {
        let (counter, frames) = (window.counter.get(), list(&window.frames));
        table.row([window.wait.into(), counter.into(), width(window).into(), frames.into()]);
    }
    report.table(table).text("Each window comes round again 60 frames later.");
}
