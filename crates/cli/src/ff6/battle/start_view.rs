//! One start-up in full.

use luckwright_ff6::ops::{BattleReply, DrawView, Start};
use luckwright_ff6::rules::battle::{BattleType, ENTITIES, PARTY_SLOTS};

use super::parts::{heading, name, opening};
use crate::ff6::list;
use crate::report::{Cell, Report, Table, Tone, bar};

const BAR_CHARS: usize = 24;

pub(super) fn report(title: Option<String>, reply: &BattleReply) -> Report {
    let Start { start, ready_order, wanted } = &reply.start;
    let mut report = heading(title, std::slice::from_ref(&reply.lineup));
    report.fact("Battle speed", reply.battle_speed).fact("Frame", start.frame.get());
    if let Some(variant) = start.variant {
        report.fact("Variant", variant);
    }
    report.fact("Start", opening(start));
    match start.battle_type {
        BattleType::Back => {
            report.fact("Rows", "swapped (disassembly)");
        }
        BattleType::Pincer => {
            report.fact("Rows", "all in front (disassembly)");
        }
        BattleType::Front | BattleType::Side => {}
    }
    if let Some(wanted) = wanted {
        report.fact("Wanted", if *wanted { "yes" } else { "no" });
    }
    report.fact("Ready in order", list(ready_order.iter().map(|&e| name(&reply.lineup, e))));
    report.fact("Draws", format!("{}, ending at index {}", start.rng_calls, start.rng_index));
    report.table(entities(reply));
    report.text("A tick is two frames. The ticks hold while the clock runs and no status changes.");
    if let Some(draws) = &reply.draws {
        report.main_table(explanation(draws));
    }
    report.evidence(reply.evidence).warn(&reply.notes);
    report
}

fn entities(reply: &BattleReply) -> Table {
    let start = &reply.start.start;
    let mut table = Table::new(["Who", "Gauge", "Of 255", "Rate", "Full on tick", "Timer", "Also"]);
    for entity in (0..ENTITIES).filter(|&entity| reply.lineup.names[entity].is_some()) {
        let (atb, rate) = (start.atb[entity], start.atb_rate[entity]);
        let tone = if entity < PARTY_SLOTS { Tone::Green } else { Tone::Yellow };
        // A monster with first strike starts past the end of its gauge, which the game marks by 0.
        let gauge = match atb {
            0 => Cell::new("acts first", tone).in_csv(1),
            _ => Cell::new(bar(atb.into(), 255, BAR_CHARS), tone).in_csv(f64::from(atb) / 255.0),
        };
        let vigor = entity.checked_sub(PARTY_SLOTS).and_then(|slot| start.vigor[slot]);
        let count = start.condemned.get(entity).filter(|&&count| count > 0);
        let also = [
            rate.is_none().then(|| "hidden".to_owned()),
            (atb == 0).then(|| "already acting".to_owned()),
            (rate.is_some() && start.full_tick[entity].is_none()).then(|| "stands still".into()),
            vigor.map(|vigor| format!("vigor {vigor}")),
            count.map(|count| format!("Condemned {count}, shown as {}", count - 1)),
        ];
        table.row([
            name(&reply.lineup, entity).into(),
            gauge,
            atb.into(),
            Cell::maybe(rate),
            Cell::maybe(start.full_tick[entity]),
            start.timers[entity].into(),
            list(also.into_iter().flatten()).into(),
        ]);
    }
    table
}

pub(crate) fn explanation(draws: &[DrawView]) -> Table {
    let mut table = Table::new(["Site", "Index", "Byte", "Call", "Decides"]);
    for DrawView { site, index, byte, range, decided } in draws {
        let call = if *range == 256 { "byte".to_owned() } else { format!("below {range}") };
        table.row([(*site).into(), (*index).into(), (*byte).into(), call.into(), decided.into()]);
    }
    table
}
