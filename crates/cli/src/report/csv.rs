//! CSV holds one table: the report's main one, with any others that share its headers. A report
//! with no table gives its facts.

use luckwright_core::Odds;
use luckwright_core::text::printable;

use super::{Block, Cell, Report, Table};

impl Report {
    pub(crate) fn to_csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for record in self.records() {
            let fields = record.iter().map(|field| inert(field));
            writer.write_record(fields).expect("rows of one width go into memory");
        }
        let bytes = writer.into_inner().expect("memory needs no flushing");
        String::from_utf8_lossy(&bytes).into_owned()
    }

    fn records(&self) -> Vec<Vec<String>> {
        let Some(main) = tables(&self.blocks[self.main_table.unwrap_or(0)..]).next() else {
            let facts = self.facts();
            return records(&facts.headers, &facts.rows.iter().collect::<Vec<_>>());
        };
        let alike = tables(&self.blocks).filter(|table| table.headers == main.headers);
        records(&main.csv_headers(), &alike.flat_map(|table| &table.rows).collect::<Vec<_>>())
    }

    fn facts(&self) -> Table {
        let mut table = Table::new(["Fact", "Value"]);
        for block in &self.blocks {
            let Block::Facts(facts) = block else { continue };
            for (label, cell) in facts {
                table.row([label.into(), cell.clone()]);
            }
        }
        table
    }
}

/// The headers and rows, with three more columns for each one that states odds.
fn records(headers: &[String], rows: &[&Vec<Cell>]) -> Vec<Vec<String>> {
    let states_odds = |column: &usize| rows.iter().any(|row| row[*column].odds.is_some());
    let with_odds: Vec<usize> = (0..headers.len()).filter(states_odds).collect();
    let more_headers = with_odds.iter().flat_map(|&column| {
        ["count", "total", "probability"].map(|part| format!("{} {part}", headers[column]))
    });
    let record = |row: &&Vec<Cell>| {
        let texts = row.iter().map(|cell| cell.for_csv.as_ref().unwrap_or(&cell.text).clone());
        let numbers =
            with_odds.iter().flat_map(|&column| row[column].odds.map(numbers).unwrap_or_default());
        texts.chain(numbers).collect()
    };
    let headers = headers.iter().cloned().chain(more_headers).collect();
    std::iter::once(headers).chain(rows.iter().map(record)).collect()
}

fn numbers(odds: Odds) -> [String; 3] {
    [odds.hits().to_string(), odds.total().to_string(), odds.to_f64().to_string()]
}

fn tables(blocks: &[Block]) -> impl Iterator<Item = &Table> {
    blocks.iter().filter_map(|block| match block {
        Block::Table(table) => Some(table),
        _ => None,
    })
}

/// A leading quote keeps a spreadsheet from running text as a formula.
fn inert(text: &str) -> String {
    let text = printable(text);
    let formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text.len() > 1;
    if formula && text.parse::<f64>().is_err() { format!("'{text}") } else { text }
}
