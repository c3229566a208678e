//! The 60 frames as a table, with the odds or the wait.

use luckwright_core::Odds;
use luckwright_ff6::odds::battle::Chance;
use luckwright_ff6::ops::{FramesReply, LineupView, Start};
use luckwright_ff6::rules::battle::{ENTITIES, PARTY_SLOTS};

use super::parts::{first_ready, heading, name, opening, wanted_mark};
use super::{press_view, running};
use crate::ff6::list;
use crate::report::{Cell, Report, Table, Tone};

/// Past this many characters of names, the monsters' columns are headed by slot.
const MAX_HEADER_CHARS: usize = 52;

pub(super) fn report(title: Option<String>, reply: &FramesReply, only_odds: bool) -> Report {
    let mut report = heading(title, &reply.lineups);
    report.fact("Battle speed", reply.battle_speed);
    let asks_for_wait = reply.plan.is_some();
    if let Some(escapes) = &reply.escapes {
        report.fact("Message speed", escapes.message_speed);
    }
    match &reply.escapes {
        _ if only_odds || asks_for_wait => {}
        Some(escapes) => running::frames(&mut report, reply, escapes),
        None => {
            report.table(frames(&reply.lineups, &reply.frames)).text(legend(&reply.frames));
        }
    }
    if only_odds || !asks_for_wait {
        odds(&mut report, reply);
    }
    if let Some(wanted) = reply.wanted.as_ref().filter(|wanted| !wanted.frames.is_empty()) {
        report.fact("Wanted", &wanted.outcome).fact("Odds", wanted.odds);
        report.fact("On frames", Cell::new(list(&wanted.frames), Tone::Green));
    }
    match (&reply.verdict, &reply.plan) {
        (Some(verdict), _) => {
            report.no_answer(verdict);
        }
        (None, Some(plan)) => press_view::waits(&mut report, reply, plan),
        (None, None) if reply.wanted.is_some() => {
            report.fact("When to press", "add --place, and --now with the frame counter");
        }
        (None, None) => {}
    }
    report.evidence(
        reply.plan.as_ref().map_or(reply.evidence, |plan| plan.evidence).min(reply.evidence),
    );
    report.warn(&reply.notes);
    report
}

fn legend(starts: &[Start]) -> String {
    let acts_first = starts.iter().any(|start| start.start.atb.contains(&0));
    format!(
        "Under each name is the starting gauge, of 255{}. A tick is two frames, and on a tie the \
         later column is ready first (disassembly).",
        if acts_first { "; 0 means that it acts first" } else { "" }
    )
}

pub(super) fn frames(lineups: &[LineupView], starts: &[Start]) -> Table {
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
    for judged in starts {
        let Start { start, ready_order, wanted } = judged;
        let mut row = vec![Cell::from(start.frame.get())];
        row.extend(wanted.map(wanted_mark));
        row.extend(start.variant.map(Cell::from));
        row.push(opening(start));
        let gauge =
            |&entity: &usize| Cell::maybe(start.atb_rate[entity].map(|_| start.atb[entity]));
        row.extend(entities.iter().map(gauge));
        row.push(first_ready(lineups, judged));
        row.push(Cell::maybe(ready_order.first().and_then(|&first| start.full_tick[first])));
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
        let of_60 =
            |odds: Odds| Cell::from(format!("{:.1}/60", 60.0 * odds.to_f64())).stating(odds);
        let of_15 =
            |odds: Odds| Cell::from(format!("{}/{}", odds.hits(), odds.total())).stating(odds);
        let nominal = chance.nominal.map(of_60);
        let phases = chance.by_frame_mod_4.map(of_15);
        [label, chance.odds.into(), Cell::maybe(nominal)].into_iter().chain(phases)
    };
    for chance in reply.odds.iter().chain(reply.escapes.iter().flat_map(|escapes| &escapes.odds)) {
        table.row(row((&chance.outcome).into(), chance));
    }
    if let Some(wanted) = &reply.wanted {
        table.row(row(Cell::new("wanted", Tone::Green), wanted));
    }
    report.table(table).text(
        "Nominal is what independent draws would give. On a field map a walk can begin only every \
         fourth frame, so waiting stays within one value of frame mod 4.",
    );
    for chance in reply.odds.iter().filter(|chance| chance.never) {
        report.fact(
            "Never",
            format!("{}: the rules allow it, but no frame gives it", chance.outcome),
        );
    }
}
