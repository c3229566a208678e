//! The report of what a generator is.

use luckwright_core::words::{counted, list};
use luckwright_probe::ops::ranges;
use luckwright_probe::{Analysis, Basis, Cycles, Distribution, Family, Method};

use crate::report::{Cell, Report, Table, bar};

/// The rows of a histogram.
const BINS: usize = 16;
/// Longer lists of ranges are cut short; JSON has them whole.
const MAX_RANGES: usize = 24;
/// The states that a row of cycles shows.
const SHOWN_STARTS: usize = 4;

pub(crate) fn add_analysis(report: &mut Report, analysis: &Analysis) {
    report.fact("State", state(&analysis.state_addresses));
    add_cycle(report, analysis);
    report.fact(
        "Registers",
        match &analysis.inputs_that_matter[..] {
            [] => "no incoming register or carry was seen to matter".to_owned(),
            names => format!(
                "the incoming {} can change the draws, so all this holds only for the given values",
                names.join(", ")
            ),
        },
    );
    if let Some(family) = &analysis.family {
        add_family(report, family);
    } else if analysis.pure {
        report.fact("Family", "not recognised");
    }
    let mut table = Table::new(["Call", "Output", "Hex"]);
    for (call, &output) in (1_u32..).zip(&analysis.outputs) {
        table.row([call.into(), output.into(), format!("0x{output:02X}").into()]);
    }
    if !analysis.outputs.is_empty() {
        report.heading("Next outputs").main_table(table);
    }
    if let Some(distribution) = &analysis.distribution {
        add_distribution(report, distribution);
    }
    if let Some(cycles) = &analysis.cycles {
        add_all_cycles(report, cycles);
    }
}

fn add_cycle(report: &mut Report, analysis: &Analysis) {
    let Some((lead_in, period)) = analysis.lead_in.zip(analysis.period) else {
        report.fact("Period", match analysis.lower_bound {
            Some(bound) => format!(
                "not established; only a lower bound: lead-in plus period is at least {} calls (raise --budget to look on)",
                grouped(bound)
            ),
            None => "none, since the routine is not a pure function".to_owned(),
        });
        return;
    };
    let method = if analysis.method == Some(Method::Algebra) {
        "by algebra, from the formula"
    } else {
        "run in full"
    };
    report
        .fact("Lead-in", counted(grouped(lead_in), "call"))
        .fact("Period", format!("{} ({method})", counted(grouped(period), "call")));
}

fn add_family(report: &mut Report, family: &Family) {
    let reach = if family.exhaustive { ", one from every state" } else { "" };
    let kind = family.kind.name();
    let is_plain = family.name.contains(kind) || !family.parts.is_empty();
    report.fact(
        "Family",
        if is_plain { family.name.clone() } else { format!("{} ({kind})", family.name) },
    );
    for (line, text) in family.formula.iter().enumerate() {
        report.fact(if line == 0 { "Formula" } else { "" }, text);
    }
    report.fact(
        "Checked",
        format!("against {} of the code{reach}", counted(grouped(family.checked_calls), "call")),
    );
    for state in &family.exceptions {
        report.fact("Except", format!("when {state}"));
    }
}

fn add_distribution(report: &mut Report, distribution: &Distribution) {
    let (heading, missing) = match distribution.basis {
        Basis::Sample => (
            format!("Distribution over the first {}", counted(grouped(distribution.calls), "call")),
            "Not seen",
        ),
        Basis::Algebra => ("Distribution over a cycle, by algebra".to_owned(), "Never"),
        _ => ("Distribution over a cycle".to_owned(), "Never"),
    };
    let counts = &distribution.counts;
    // A routine with few results, such as a die, gets a row for each.
    let used = counts.iter().rposition(|&count| count > 0).map_or(1, |last| last + 1);
    let width = used.div_ceil(BINS).next_power_of_two();
    let bins: Vec<u64> =
        counts.chunks(width).take(used.div_ceil(width)).map(|bin| bin.iter().sum()).collect();
    let tallest = bins.iter().copied().max().unwrap_or(0);
    let mut table = Table::new(["Outputs", "Calls", "Histogram"]);
    for (first, &calls) in (0..).step_by(width).zip(&bins) {
        let values = range(first, first + width as u32 - 1);
        let share = calls as f64 / distribution.calls as f64;
        let picture = Cell::from(bar(calls, tallest, 40)).in_csv(share);
        table.row([values.into(), Cell::from(calls), picture]);
    }
    let seen = || counts.iter().copied().filter(|&count| count > 0);
    let (least, most) = (seen().min().unwrap_or(0), seen().max().unwrap_or(0));
    let times = if least == most {
        counted(grouped(most), "time")
    } else {
        format!("{} to {} times", grouped(least), grouped(most))
    };
    let never = distribution.never.iter().map(|&[first, last]| range(first.into(), last.into()));
    report.heading(heading).table(table);
    report.fact(
        "Occur",
        format!(
            "{} of {} values, each {times}",
            grouped(seen().count() as u64),
            grouped(counts.len() as u64)
        ),
    );
    report.fact(missing, abridged(&Vec::from_iter(never)));
}

fn add_all_cycles(report: &mut Report, cycles: &Cycles) {
    let mut table = Table::new(["Length", "Cycles", "A state on each", "This seed"]);
    for alike in &cycles.lengths {
        let shown = &alike.starts[..alike.starts.len().min(SHOWN_STARTS)];
        let more = if alike.count > shown.len() as u64 { ", ..." } else { "" };
        table.row([
            grouped(alike.length).into(),
            grouped(alike.count).into(),
            (list(shown) + more).into(),
            if alike.is_current { "leads to the first" } else { "" }.into(),
        ]);
    }
    report.heading(format!("All cycles of {}", list(ranges(&cycles.addresses)))).table(table);
    if cycles.states_off_cycles > 0 {
        report.fact("On no cycle", counted(grouped(cycles.states_off_cycles), "state"));
    }
}

fn state(addresses: &[u32]) -> String {
    let (ranges, bytes) = (ranges(addresses), counted(grouped(addresses.len() as u64), "byte"));
    match ranges.len() {
        0 => format!("none ({bytes})"),
        1..=MAX_RANGES => format!("{} ({bytes})", list(ranges)),
        _ => format!("{} and more ({bytes}; --format json lists all)", list(&ranges[..MAX_RANGES])),
    }
}

fn range(first: u32, last: u32) -> String {
    if first == last { first.to_string() } else { format!("{first}-{last}") }
}

fn abridged(ranges: &[String]) -> Cell {
    if ranges.is_empty() { "none".into() } else { Cell::abridged(ranges, MAX_RANGES) }
}

/// With commas between the thousands.
pub(super) fn grouped(number: impl Into<u128>) -> String {
    match number.into() {
        number @ ..1000 => number.to_string(),
        number => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
