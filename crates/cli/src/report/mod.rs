//! A reply laid out for people. Commands fill a [`Report`]; the files beside this one print it.
//! All text is taken as a stranger's, and each printer escapes it in its own way.

mod csv;
mod markdown;
mod terminal;

use std::fmt::Display;

use luckwright_core::words::list;
use luckwright_core::{Evidence, Odds};

/// The columns that terminal output fits.
pub(crate) const WIDTH: usize = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    #[default]
    Table,
    Json,
    Csv,
    #[value(alias = "md")]
    Markdown,
}

/// A colour on a terminal. It only ever repeats what the text says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tone {
    #[default]
    Plain,
    Strong,
    Dim,
    Green,
    Red,
    Yellow,
    Blue,
    Cyan,
    Magenta,
}

/// Text in a table, or a run of text in a picture.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cell {
    text: String,
    tone: Tone,
    /// What CSV holds in place of the text, where that is a picture or is cut short.
    for_csv: Option<String>,
    /// The odds that the text states, which CSV also gives as numbers.
    odds: Option<Odds>,
}

impl Cell {
    pub(crate) fn new(text: impl ToString, tone: Tone) -> Self {
        Self { text: text.to_string(), tone, for_csv: None, odds: None }
    }

    /// Odds as `54/60 (90.0%)`. CSV appends their count, total and probability as columns.
    pub(crate) fn odds(odds: Odds, tone: Tone) -> Self {
        Self::new(odds, tone).stating(odds)
    }

    /// Marks any other wording as these odds, for the columns that CSV appends.
    pub(crate) fn stating(self, odds: Odds) -> Self {
        Self { odds: Some(odds), ..self }
    }

    /// Gives CSV another value than people see: the probability for a bar, say.
    pub(crate) fn in_csv(self, value: impl ToString) -> Self {
        Self { for_csv: Some(value.to_string()), ..self }
    }

    /// The first `shown` of the items and how many more there are. CSV holds them all.
    pub(crate) fn abridged(items: &[impl Display], shown: usize) -> Self {
        let whole = list(items);
        if items.len() <= shown {
            return whole.into();
        }
        let cut = format!("{} and {} more", list(&items[..shown]), items.len() - shown);
        Self::from(cut).in_csv(whole)
    }

    /// The value, or an empty cell.
    pub(crate) fn maybe(value: Option<impl Into<Self>>) -> Self {
        value.map(Into::into).unwrap_or_default()
    }
}

macro_rules! plain_cells {
    ($($type:ty),*) => {$(
        impl From<$type> for Cell {
            fn from(value: $type) -> Self {
                Self::new(value, Tone::Plain)
            }
        }
    )*};
}
plain_cells!(&str, &String, String, char, u8, u16, u32, u64, usize, i8, i16, i32, i64);

impl From<Odds> for Cell {
    fn from(odds: Odds) -> Self {
        Self::odds(odds, Tone::Plain)
    }
}

/// A bar of `width` characters, filled in proportion.
pub(crate) fn bar(filled: u64, of: u64, width: usize) -> String {
    let filled = ((filled as f64 / of.max(1) as f64 * width as f64).round() as usize).min(width);
    "█".repeat(filled) + &"░".repeat(width - filled)
}

/// Rows under headers. Columns of numbers are aligned right.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    headers: Vec<String>,
    rows: Vec<Vec<Cell>>,
    bare: bool,
    /// Headers, each with the released name that CSV keeps for it.
    csv_names: Vec<(&'static str, &'static str)>,
    /// How many of the last columns only CSV has.
    only_in_csv: usize,
}

impl Table {
    pub(crate) fn new(headers: impl IntoIterator<Item = impl ToString>) -> Self {
        let headers = headers.into_iter().map(|header| header.to_string()).collect();
        Self { headers, rows: Vec::new(), bare: false, csv_names: Vec::new(), only_in_csv: 0 }
    }

    /// Keeps a column's released name in CSV, where programs rely on it, while people see `header`.
    pub(crate) fn csv_name(mut self, header: &'static str, released: &'static str) -> Self {
        self.csv_names.push((header, released));
        self
    }

    /// Keeps the last columns for CSV alone, where width does not matter.
    pub(crate) fn last_only_in_csv(self, columns: usize) -> Self {
        Self { only_in_csv: columns, ..self }
    }

    /// The part of a row, or of the headers, that people see.
    fn shown<'a, T>(&self, row: &'a [T]) -> &'a [T] {
        &row[..row.len() - self.only_in_csv]
    }

    fn csv_headers(&self) -> Vec<String> {
        let released = |header: &String| {
            let renamed = self.csv_names.iter().find(|(shown, _)| shown == header);
            renamed.map_or(header.as_str(), |(_, released)| released).to_owned()
        };
        self.headers.iter().map(released).collect()
    }

    /// On a terminal, leaves out the headers and keeps each row on one line.
    pub(crate) fn bare(self) -> Self {
        Self { bare: true, ..self }
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let mut row: Vec<Cell> = cells.into_iter().collect();
        debug_assert!(row.len() <= self.headers.len(), "a row is wider than its table");
        row.resize_with(self.headers.len(), Cell::default);
        self.rows.push(row);
    }

    fn is_numeric(&self, column: usize) -> bool {
        let numeric = |text: &str| {
            text.chars().all(|c| c.is_ascii_digit() || " +-.,/%()$".contains(c))
                && !text.contains(", ")
        };
        self.rows.iter().all(|row| numeric(&row[column].text))
    }
}

#[derive(Clone, Debug)]
enum Block {
    Heading(String),
    Text(String),
    /// Labelled values, one a line.
    Facts(Vec<(String, Cell)>),
    Table(Table),
    /// Lines whose columns must stay as they are.
    Picture(Vec<Vec<Cell>>),
    Evidence(Evidence),
    NoAnswer(String),
}

/// Headings, text and tables in reading order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    blocks: Vec<Block>,
    notes: Vec<String>,
    csv_notes: Vec<String>,
    main_table: Option<usize>,
}

impl Report {
    pub(crate) fn new() -> Self {
        Self::default()
    }

    fn push(&mut self, block: Block) -> &mut Self {
        self.blocks.push(block);
        self
    }

    pub(crate) fn heading(&mut self, text: impl Into<String>) -> &mut Self {
        self.push(Block::Heading(text.into()))
    }

    /// A paragraph; it is wrapped to fit.
    pub(crate) fn text(&mut self, text: impl Into<String>) -> &mut Self {
        self.push(Block::Text(text.into()))
    }

    /// A labelled value. Those in a row are lined up.
    pub(crate) fn fact(&mut self, label: &str, value: impl Into<Cell>) -> &mut Self {
        let fact = (label.to_owned(), value.into());
        if let Some(Block::Facts(facts)) = self.blocks.last_mut() {
            facts.push(fact);
            return self;
        }
        self.push(Block::Facts(vec![fact]))
    }

    pub(crate) fn table(&mut self, table: Table) -> &mut Self {
        self.push(Block::Table(table))
    }

    /// The table that CSV holds, where that is not the first.
    pub(crate) fn main_table(&mut self, table: Table) -> &mut Self {
        self.main_table = Some(self.blocks.len());
        self.table(table)
    }

    /// A map or chart, as lines of coloured runs.
    pub(crate) fn picture(&mut self, lines: Vec<Vec<Cell>>) -> &mut Self {
        self.push(Block::Picture(lines))
    }

    pub(crate) fn evidence(&mut self, evidence: Evidence) -> &mut Self {
        self.push(Block::Evidence(evidence))
    }

    /// Warnings and caveats. They go to standard error in every format.
    pub(crate) fn warn(&mut self, notes: impl IntoIterator<Item = impl ToString>) -> &mut Self {
        self.notes.extend(notes.into_iter().map(|note| note.to_string()));
        self
    }

    /// Text that must not be missed. CSV has no place for it, so there it is a note.
    pub(crate) fn caveat(&mut self, text: impl ToString) -> &mut Self {
        let text = text.to_string();
        self.warn_in_csv([&text]).text(text)
    }

    /// The same for caveats that the body shows in another form.
    pub(crate) fn warn_in_csv(
        &mut self,
        notes: impl IntoIterator<Item = impl ToString>,
    ) -> &mut Self {
        self.csv_notes.extend(notes.into_iter().map(|note| note.to_string()));
        self
    }

    pub(crate) fn csv_notes(&self) -> &[String] {
        &self.csv_notes
    }

    /// Says which condition emptied the set, and makes the exit status 1.
    pub(crate) fn no_answer(&mut self, reason: impl Into<String>) -> &mut Self {
        self.push(Block::NoAnswer(reason.into()))
    }

    pub(crate) fn notes(&self) -> &[String] {
        &self.notes
    }

    pub(crate) fn no_answer_reason(&self) -> Option<&str> {
        self.blocks.iter().find_map(|block| match block {
            Block::NoAnswer(reason) => Some(reason.as_str()),
            _ => None,
        })
    }
}

fn evidence_line(evidence: Evidence) -> String {
    format!("Evidence: {evidence} ({})", evidence.meaning())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hostile() -> Report {
        let mut table = Table::new(["Name", "N"]);
        table.row(["=1+1".into(), (-3).into()]);
        table.row(["<b>|*x*\x1b[2J".into(), 12.into()]);
        Report::new().heading("# one").table(table).clone()
    }

    #[test]
    fn csv_never_holds_a_formula() {
        assert_eq!(hostile().to_csv(), "Name,N\n'=1+1,-3\n<b>|*x*[2J,12\n");
    }

    #[test]
    fn csv_gives_odds_as_numbers_and_cuts_nothing() {
        let mut table = Table::new(["Odds", "Chart", "Frames"]);
        let chart = Cell::from(bar(9, 10, 10)).in_csv(0.9);
        table.row([Odds::new(54, 60).into(), chart, Cell::abridged(&[1, 2, 3], 2)]);
        table.row(["unknown".into()]);
        let mut report = Report::new();
        assert!(report.table(table).to_markdown().contains("1, 2 and 1 more"));
        let expected = "Odds,Chart,Frames,Odds count,Odds total,Odds probability\n\
                        54/60 (90.0%),0.9,\"1, 2, 3\",54,60,0.9\nunknown,,,,,\n";
        assert_eq!(report.to_csv(), expected);
    }

    #[test]
    fn markdown_keeps_text_as_text() {
        let expected = "## \\# one\n\n| Name | N |\n|---|--:|\n| =1+1 | -3 |\n\
                        | &lt;b&gt;\\|\\*x\\*\\[2J | 12 |\n";
        assert_eq!(hostile().to_markdown(), expected);
    }

    #[test]
    fn a_terminal_gets_no_stray_escape_and_no_long_line() {
        let mut report = hostile();
        let mut wide = Table::new(["A", "B"]);
        wide.row(["word ".repeat(40).into(), "x".repeat(150).into()]);
        report.table(wide).text("word ".repeat(50)).fact("Label", "word ".repeat(50));
        let printed = report.to_terminal();
        assert!(!printed.contains("\x1b[2J"));
        let plain = anstream::adapter::strip_str(&printed).to_string();
        assert!(plain.lines().all(|line| line.chars().count() <= WIDTH), "{plain}");
    }
}
