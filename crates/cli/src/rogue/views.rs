//! The parts that several reports share: maps, identity tables and lists of draws.

use luckwright_rogue::ops::Thing;
pub(super) use luckwright_rogue::ops::thousands as count;
use luckwright_rogue::rules::level;
use luckwright_rogue::rules::level::{LegendEntry, Spot};
use luckwright_rogue::rules::looks::Identity;
use luckwright_rogue::rules::{Build, Class, Draw, Seed};

use crate::report::{Cell, Report, Table, Tone};

/// The help of every `--build` flag lists these.
pub(super) const BUILDS: &str = "retail, nitros9, nitros9_sound or nitros9_2023";

pub(super) fn tone(symbol: char) -> Tone {
    match symbol {
        level::PLAYER | level::STAIRS => Tone::Strong,
        level::TRAP | level::SECRET_DOOR | 'A'..='Z' => Tone::Red,
        '$' | '&' => Tone::Yellow,
        '?' => Tone::Magenta,
        '~' => Tone::Cyan,
        'o' | '%' => Tone::Green,
        '!' | '^' | '*' => Tone::Blue,
        ':' | '#' => Tone::Dim,
        _ => Tone::Plain,
    }
}

/// A map with rulers, so that a cell can be found from its coordinates, and its legend.
pub(super) fn map(report: &mut Report, rows: &[String], legend: &[LegendEntry]) {
    let ruler: String = (0..8).map(|tens| format!("{:<10}", tens * 10)).collect();
    let mut lines = vec![vec![Cell::new(format!("   {}", ruler.trim_end()), Tone::Dim)]];
    for (y, row) in (1..).zip(rows) {
        let symbols: Vec<char> = row.chars().collect();
        let runs = symbols.chunk_by(|&a, &b| tone(a) == tone(b));
        let runs = runs.map(|run| Cell::new(String::from_iter(run), tone(run[0])));
        let number =
            Cell::new(format!("{y:>2}{}", if row.is_empty() { "" } else { " " }), Tone::Dim);
        lines.push(std::iter::once(number).chain(runs).collect());
    }
    lines.push(Vec::new());
    for entries in legend.chunks(5) {
        let entry = |(column, entry): (usize, &LegendEntry)| {
            let width = if column + 1 == entries.len() { 0 } else { 15 };
            [
                Cell::new(entry.symbol, tone(entry.symbol)),
                format!(" {:width$}", entry.meaning).into(),
            ]
        };
        lines.push(entries.iter().enumerate().flat_map(entry).collect());
    }
    report.picture(lines);
}

pub(super) const IDENTITY_HEADERS: [&str; 4] = ["Appearance", "Class", "Is", "Kind"];

pub(super) fn appearance_cells(class: Class, appearance: &str) -> [Cell; 2] {
    [Cell::new(appearance, tone(class.symbol())), Cell::new(class, Tone::Dim)]
}

pub(super) fn identity_cells(class: Class, appearance: &str, name: &str, kind: u8) -> Vec<Cell> {
    let is = [name.into(), Cell::new(format!("{kind:x}"), Tone::Dim)];
    appearance_cells(class, appearance).into_iter().chain(is).collect()
}

pub(super) fn identity_row(identity: &Identity) -> Vec<Cell> {
    identity_cells(identity.class, &identity.appearance, identity.name, identity.kind)
}

pub(super) fn draws(trace: &[Draw]) -> Table {
    let mut table = Table::new(["#", "For", "Decides", "Call", "Read", "Value", "Gives"]);
    for (number, draw) in (1usize..).zip(trace) {
        table.row([
            number.into(),
            (&draw.subject).into(),
            draw.purpose.into(),
            format!("{}({})", draw.call, draw.range).into(),
            draw.raw.into(),
            draw.value.into(),
            Cell::maybe(draw.meaning.as_ref()),
        ]);
    }
    table
}

pub(super) fn seed(seed: Seed) -> Cell {
    Cell::new(seed, Tone::Strong)
}

pub(super) fn builds(builds: &[Build]) -> String {
    let label = |build: &Build| match build.caveat() {
        Some(_) => format!("{build} (inferred; not tried on a real disk)"),
        None => build.to_string(),
    };
    builds.iter().map(label).collect::<Vec<_>>().join(", ")
}

/// The command behind the warning that a build cannot restore.
pub(super) fn restore_cure(build: Option<Build>) -> Option<&'static str> {
    let cure = "The cure for restoring is `luckwright rogue patch IMAGE --fix-restore -o OUT`.";
    build.is_some_and(Build::cannot_restore).then_some(cure)
}

pub(super) fn spot(Spot(x, y): Spot) -> String {
    format!("column {x}, row {y}")
}

pub(super) fn things(things: &[Thing]) -> Table {
    let mut table = Table::new(["Symbol", "What", "Column", "Row", "Detail"]);
    for thing in things {
        let symbol = Cell::new(thing.symbol, tone(thing.symbol));
        let detail = Cell::maybe(thing.detail.as_ref());
        table.row([symbol, (&thing.name).into(), thing.x.into(), thing.y.into(), detail]);
    }
    table
}

/// A heading and its numbered lines, if there are any.
pub(super) fn numbered(report: &mut Report, heading: &str, lines: &[String]) {
    if !lines.is_empty() {
        report.heading(heading);
    }
    for (number, line) in (1..).zip(lines) {
        report.fact(&format!("{number}."), line);
    }
}
