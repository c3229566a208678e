use std::ops::RangeInclusive;

use crate::rules::check::{Check, MASTER_LEVEL, Reading};
use crate::rules::{Class, Race};
use luckwright_core::{Error, Evidence, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::readings::{self, BEYOND_THE_NOTES, DISAGREEMENT};
use super::{Account, ReadingOptions, Searcher};
use luckwright_request::Request;

/// From the last DEX with no bonus to the most that any race rolls.
const DEX: RangeInclusive<u8> = 12..=20;
/// All that any race rolls.
const STR_AND_SIZ: RangeInclusive<u8> = 3..=21;

/// A table of odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TableKind {
    /// Lock picking by level and DEX.
    Lockpick,
    /// Smashing by STR and SIZ.
    Smash,
    /// Searching by race.
    Search,
}

/// A whole table of odds, as for a wiki.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TableRequest {
    /// Which table.
    pub table: TableKind,
    /// For lock picking, the class. The default is Yakuza.
    pub class: Option<Class>,
    /// How to read the notes.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub options: ReadingOptions,
}

/// The table.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TableReply {
    /// What it shows.
    pub title: String,
    /// For lock picking and smashing: a grid for each reading, the chosen one first.
    pub grids: Vec<Grid>,
    /// For searching: every race.
    pub searchers: Vec<Searcher>,
    /// What to know before trusting it.
    pub notes: Vec<&'static str>,
    /// How the first grid, or the list, is known.
    pub evidence: Evidence,
}

/// Odds by two figures.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Grid {
    /// Whose account this is.
    pub source: Account,
    /// What differs from row to row, such as `Level`.
    pub rows_by: &'static str,
    /// What differs from column to column, such as `DEX`.
    pub columns_by: &'static str,
    /// Each column's label.
    pub columns: Vec<String>,
    /// The rows.
    pub rows: Vec<GridRow>,
    /// The weakest evidence of any cell.
    pub evidence: Evidence,
}

/// A row of a grid.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct GridRow {
    /// Its label, such as `7` or `33+`.
    pub label: String,
    /// For each column, how many of the 256 byte values succeed.
    pub successes: Vec<u64>,
}

impl Request for TableRequest {
    const OP: &'static str = "deathlord.table";
    type Reply = TableReply;

    fn answer(self, _progress: &dyn Progress) -> Result<TableReply> {
        let chosen = self.options.reading()?;
        if self.class.is_some() && self.table != TableKind::Lockpick {
            let error = Error::new("only lock picking depends on the class");
            return Err(error.with_help("leave it out").at("class"));
        }
        let (mut grids, mut searchers, mut notes) = (Vec::new(), Vec::new(), Vec::new());
        let title = match self.table {
            TableKind::Lockpick => {
                let class = self.class.unwrap_or(Class::Yakuza);
                let readings = readings::of_picking(chosen).into_iter();
                grids.extend(readings.map(|reading| lockpick(class, reading)));
                notes.push(DISAGREEMENT);
                format!("Picking a lock: {class} ({}), by level and DEX", class.western_name())
            }
            TableKind::Smash => {
                grids.push(smash(chosen));
                "Smashing a door, by STR and SIZ".to_owned()
            }
            TableKind::Search => {
                searchers.extend(Race::ALL.map(|race| Searcher::new(race, chosen)));
                "Searching, by race".to_owned()
            }
        };
        if grids.iter().any(|grid| grid.evidence == Evidence::Assumed) {
            notes.push(BEYOND_THE_NOTES);
        }
        let evidence = grids.first().map_or(Evidence::Published, |grid| grid.evidence);
        Ok(TableReply { title, grids, searchers, notes, evidence })
    }
}

/// A figure that a grid varies: its name, and each value with its label.
struct Axis(&'static str, Vec<(u8, String)>);

impl Axis {
    fn new(name: &'static str, values: RangeInclusive<u8>) -> Self {
        Self(name, values.map(|value| (value, value.to_string())).collect())
    }
}

fn lockpick(class: Class, reading: (Account, Reading)) -> Grid {
    let mut levels = Axis::new("Level", 1..=MASTER_LEVEL - 1);
    levels.1.push((MASTER_LEVEL, format!("{MASTER_LEVEL}+")));
    if !class.is_thief() {
        levels.1 = vec![(1, "any".to_owned())];
    }
    let mut dex = Axis::new("DEX", DEX);
    dex.1[0].1 = format!("3-{}", DEX.start());
    grid(reading, levels, dex, |level, dex| Check::Lockpick { class, level, dex })
}

fn smash(reading: Reading) -> Grid {
    let (str, siz) = (Axis::new("STR", STR_AND_SIZ), Axis::new("SIZ", STR_AND_SIZ));
    grid((Account::Published, reading), str, siz, |str, siz| Check::Smash { str, siz })
}

fn grid(
    (source, reading): (Account, Reading),
    Axis(rows_by, rows): Axis,
    Axis(columns_by, columns): Axis,
    check: impl Fn(u8, u8) -> Check,
) -> Grid {
    let mut evidence = Evidence::Published;
    let mut cell = |row, column| {
        let chance = check(row, column).chance(reading);
        evidence = evidence.min(chance.evidence);
        chance.odds.hits()
    };
    let row = |(row, label)| {
        let successes = columns.iter().map(|&(column, _)| cell(row, column)).collect();
        GridRow { label, successes }
    };
    let rows = rows.into_iter().map(row).collect();
    let columns = columns.into_iter().map(|(_, label)| label).collect();
    Grid { source, rows_by, columns_by, columns, rows, evidence }
}
