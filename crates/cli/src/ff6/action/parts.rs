//! What the views of an action share.

use luckwright_ff6::ops::{ActionHeading, IndexOutcome};

use crate::report::{Cell, Report, Table, Tone};

/// The keys that replies name and that have a flag of the same name.
const FLAGS: [&str; 10] = [
    "now",
    "offset",
    "odd_offset",
    "passes",
    "ticks",
    "monsters",
    "shadow",
    "vigor",
    "magic",
    "items",
];

/// A reply's sentence, with flags in place of its keys.
pub(super) fn with_flags(sentence: impl ToString) -> String {
    let text = FLAGS.iter().fold(sentence.to_string(), |text, key| {
        text.replace(&format!("`{key}`"), &format!("--{}", key.replace('_', "-")))
    });
    // So that a row of flags can be pasted.
    text.replace(", --", " --")
}

pub(super) fn heading(heading: &ActionHeading) -> Report {
    let mut report = Report::new();
    report.heading(&heading.title);
    for detail in &heading.about {
        report.fact(detail.label, &detail.value);
    }
    report
}

/// A row for each index.
pub(super) fn outcomes(rows: &[IndexOutcome]) -> Table {
    let is_marked = rows.iter().any(|row| row.wanted.is_some());
    let want = is_marked.then_some("Want");
    let rest = ["Outcome", "Draws", "Ends at", "Amount"];
    let mut table = Table::new(["Index"].into_iter().chain(want).chain(rest)).last_only_in_csv(1);
    for IndexOutcome { index, words, wanted, amount, outcome, .. } in rows {
        let mut row = vec![Cell::from(*index)];
        row.extend(wanted.map(|wanted| Cell::new(if wanted { "yes" } else { "" }, Tone::Green)));
        row.extend([words.into(), outcome.rng_calls.into(), outcome.rng_index.into()]);
        let dealt = outcome.attack.as_ref().map(|it| it.total(false).max(it.total(true)));
        row.push(Cell::maybe(amount.or(dealt)));
        table.row(row);
    }
    table
}

/// A count of 256 that need not be whole. CSV holds its probability.
pub(super) fn independent(of_256: Option<f64>) -> Cell {
    let Some(count) = of_256 else { return Cell::default() };
    let digits =
        if count >= 1.0 || count == 0.0 { 1 } else { (1.0 - count.log10().floor()) as usize };
    Cell::from(format!("{count:.digits$}")).in_csv(count / 256.0)
}
