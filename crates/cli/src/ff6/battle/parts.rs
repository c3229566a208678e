//! What several views of a fight show alike.

use luckwright_ff6::ops::{LineupView, Start};
use luckwright_ff6::rules::battle::{BattleType, PARTY_SLOTS, StartUp};

use crate::ff6::list;
use crate::report::{Cell, Report, Tone};

/// A report that opens with who is fighting whom.
pub(super) fn heading(title: Option<String>, lineups: &[LineupView]) -> Report {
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

pub(super) fn name(lineup: &LineupView, entity: usize) -> &str {
    lineup.names[entity].as_deref().unwrap_or_default()
}

/// `front`, or `side, preemptive`, in a colour that says whom it favours.
pub(super) fn opening(start: &StartUp) -> Cell {
    let tone = match start.battle_type {
        BattleType::Back | BattleType::Pincer => Tone::Red,
        BattleType::Side => Tone::Cyan,
        BattleType::Front if start.preemptive => Tone::Green,
        BattleType::Front => Tone::Plain,
    };
    let preemptive = if start.preemptive { ", preemptive" } else { "" };
    Cell::new(format!("{}{preemptive}", start.battle_type), tone)
}

pub(super) fn wanted_mark(wanted: bool) -> Cell {
    Cell::new(if wanted { "yes" } else { "" }, Tone::Green)
}

/// Whose gauge fills first, in yellow if that is a monster's.
pub(super) fn first_ready(lineups: &[LineupView], start: &Start) -> Cell {
    let lineup = &lineups[start.start.variant.map_or(0, usize::from)];
    let cell = |&first: &usize| {
        Cell::new(name(lineup, first), if first < PARTY_SLOTS { Tone::Plain } else { Tone::Yellow })
    };
    Cell::maybe(start.ready_order.first().map(cell))
}
