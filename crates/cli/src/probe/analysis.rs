//! The report of what a generator is.

use luckwright_core::words::counted;
use luckwright_probe::{Address, Analysis, Basis, Distribution, Family, FamilyKind, Method};

use crate::report::{Cell, Report, Table, bar};

/// The rows of a histogram.
const BINS: usize = 16;
/// Longer lists of ranges are cut short; JSON has them whole.
const MAX_RANGES: usize = 24;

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
    let name = match family.kind {
        FamilyKind::LinearCongruential => "linear congruential",
        FamilyKind::Gf2Linear => "linear over GF(2)",
        FamilyKind::ByteAffine => "affine over bytes",
        _ => "table walk",
    };
    let reach = if family.exhaustive { ", one from every state" } else { "" };
    report.fact("Family", name);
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
        let values = range(first, first + width as u32 - 1, |value| value.to_string());
        table.row([values.into(), Cell::from(calls), bar(calls, tallest, 40).into()]);
    }
    let seen = || counts.iter().copied().filter(|&count| count > 0);
    let (least, most) = (seen().min().unwrap_or(0), seen().max().unwrap_or(0));
    let times = if least == most {
        counted(grouped(most), "time")
    } else {
        format!("{} to {} times", grouped(least), grouped(most))
    };
    let never = distribution
        .never
        .iter()
        .map(|&[first, last]| range(first.into(), last.into(), |value| value.to_string()));
    report.heading(heading).table(table);
    report.fact(
        "Occur",
        format!(
            "{} of {} values, each {times}",
            grouped(seen().count() as u64),
            grouped(counts.len() as u64)
        ),
    );
    report.fact(missing, list(never.collect()));
}

fn state(addresses: &[u32]) -> String {
    let runs = addresses.chunk_by(|one, next| one + 1 == *next);
    let ranges = runs.map(|run| range(run[0], run[run.len() - 1], |at| Address(at).to_string()));
    format!("{} ({})", list(ranges.collect()), counted(grouped(addresses.len() as u64), "byte"))
}

fn range(first: u32, last: u32, show: fn(u32) -> String) -> String {
    if first == last { show(first) } else { format!("{}-{}", show(first), show(last)) }
}

fn list(items: Vec<String>) -> String {
    match items.len() {
        0 => "none".to_owned(),
        1..=MAX_RANGES => items.join(", "),
        _ => format!("{} and more (--format json lists all)", items[..MAX_RANGES].join(", ")),
    }
}

/// With commas between the thousands.
pub(super) fn grouped(number: impl Into<u128>) -> String {
    match number.into() {
        number @ ..1000 => number.to_string(),
        number => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
