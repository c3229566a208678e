//! `deathlord table`.

use clap::Subcommand;
use luckwright_core::words::list;
use luckwright_core::{Odds, Result};
use luckwright_deathlord::ops::{
    CatalogReply, CatalogRequest, Grid, ReadingOptions, Searcher, TableKind, TableRequest,
};
use luckwright_deathlord::rules::{Class, Race};

use super::readings::{Picking, Scaling, Searching};
use super::{tries_cells, tries_headers};
use crate::report::{Cell, Report, Table};
use crate::ui::{Exit, Ui};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Lock picking by level and DEX, as each source has it
    #[command(after_help = "Example:\n  luckwright deathlord table lockpick --class ninja")]
    Lockpick(Lockpick),
    /// Smashing by STR and SIZ
    #[command(after_help = "Example:\n  luckwright deathlord table smash --percent")]
    Smash(Smash),
    /// Searching by race
    #[command(after_help = "Example:\n  luckwright deathlord table search --format markdown")]
    Search(Search),
    /// The races and the attributes that each can roll
    #[command(after_help = "Example:\n  luckwright deathlord table races")]
    Races,
    /// The classes and what each asks for
    #[command(after_help = "Example:\n  luckwright deathlord table classes")]
    Classes,
}

#[derive(clap::Args)]
pub(crate) struct Lockpick {
    /// The picker's class, by its Japanese or Western name [default: yakuza]
    #[arg(long)]
    class: Option<Class>,
    #[command(flatten)]
    unit: Unit,
    #[command(flatten)]
    reading: Picking,
}

#[derive(clap::Args)]
pub(crate) struct Smash {
    #[command(flatten)]
    unit: Unit,
    #[command(flatten)]
    reading: Scaling,
}

#[derive(clap::Args)]
pub(crate) struct Search {
    #[command(flatten)]
    reading: Searching,
}

#[derive(Clone, Copy, Default, clap::Args)]
struct Unit {
    /// Show whole percentages in place of the exact successes of 256
    #[arg(long)]
    percent: bool,
}

impl Command {
    pub(super) fn run(self, ui: &Ui) -> Result<Exit> {
        match self {
            Self::Lockpick(Lockpick { class, unit, reading }) => {
                odds(ui, TableKind::Lockpick, class, reading.options(), unit)
            }
            Self::Smash(Smash { unit, reading }) => {
                odds(ui, TableKind::Smash, None, reading.options(), unit)
            }
            Self::Search(Search { reading }) => {
                odds(ui, TableKind::Search, None, reading.options(), Unit::default())
            }
            Self::Races => catalog(ui, races),
            Self::Classes => catalog(ui, classes),
        }
    }
}

fn odds(
    ui: &Ui,
    table: TableKind,
    class: Option<Class>,
    options: ReadingOptions,
    unit: Unit,
) -> Result<Exit> {
    let reply = ui.ask(TableRequest { table, class, options })?;
    let mut report = Report::new();
    if reply.grids.is_empty() {
        report.heading(&reply.title).table(searchers(&reply.searchers));
    } else {
        let unit = if unit.percent { "percent, rounded" } else { "successes of 256" };
        report.heading(format!("{} ({unit})", reply.title));
    }
    for one in &reply.grids {
        report.table(grid(one, reply.grids.len() > 1, unit));
    }
    report.warn(&reply.notes);
    ui.show(&reply, report.evidence(reply.evidence))
}

/// The reading is a column, so that CSV can join several grids.
fn grid(grid: &Grid, named: bool, unit: Unit) -> Table {
    let corner = format!("{} / {}", grid.rows_by, grid.columns_by);
    let labels = named.then_some("According to").into_iter().chain([corner.as_str()]);
    let mut table = Table::new(labels.chain(grid.columns.iter().map(String::as_str)))
        .csv_name("According to", "Reading");
    let cell = |&successes: &u64| match unit.percent {
        true => Cell::from((100.0 * Odds::new(successes, 256).to_f64()).round() as u8),
        false => Cell::from(successes),
    };
    for row in &grid.rows {
        let labels = named.then(|| grid.source.to_string()).into_iter().chain([row.label.clone()]);
        table.row(labels.map(Cell::from).chain(row.successes.iter().map(cell)));
    }
    table
}

fn searchers(searchers: &[Searcher]) -> Table {
    let headers = ["Race", "Western name", "Threshold", "Odds"].map(String::from);
    let mut table =
        Table::new(headers.into_iter().chain(tries_headers("Tries", &searchers[0].tries)));
    for Searcher { race, threshold, odds, tries, .. } in searchers {
        let row =
            [race.name().into(), race.western_name().into(), (*threshold).into(), (*odds).into()];
        table.row(row.into_iter().chain(tries_cells(tries)));
    }
    table
}

fn catalog(ui: &Ui, table: fn(&CatalogReply) -> Table) -> Result<Exit> {
    let reply = ui.ask(CatalogRequest {})?;
    ui.show(&reply, Report::new().table(table(&reply)).evidence(reply.evidence))
}

fn races(catalog: &CatalogReply) -> Table {
    let attributes = catalog.attributes.map(|attribute| attribute.to_string());
    let mut table =
        Table::new(["Race", "Western name"].map(String::from).into_iter().chain(attributes));
    for race in &catalog.races {
        // Not "3-18", which a spreadsheet would take for a date.
        let ranges =
            race.ranges.values().map(|range| format!("{} to {}", range.start(), range.end()));
        table.row(
            [race.name.into(), race.western_name.into()].into_iter().chain(ranges.map(Cell::from)),
        );
    }
    table
}

fn classes(catalog: &CatalogReply) -> Table {
    let mut table = Table::new(["Class", "Western name", "Die", "Alignment", "Minimums", "Races"]);
    for class in &catalog.classes {
        let alignments = match class.alignments {
            [_, _, _] => "any".to_owned(),
            some => list(some.iter().map(|one| format!("{one:?}").to_lowercase())),
        };
        let minimums =
            class.minimums.iter().map(|(attribute, least)| format!("{attribute} {least}"));
        let barred: Vec<_> = Race::ALL.iter().filter(|race| !class.races.contains(race)).collect();
        let races = match barred[..] {
            [] => "all".to_owned(),
            [one] => format!("all but {one}"),
            _ => list(&class.races),
        };
        let names = [class.name, class.western_name].map(Cell::from);
        let rest = [class.hit_die.to_string(), alignments, list(minimums), races].map(Cell::from);
        table.row(names.into_iter().chain(rest));
    }
    table
}
