//! CSV holds one table: the report's main one, with any others that share its headers. A report
//! with no table gives its facts.

use luckwright_core::text::printable;

use super::{Block, Report, Table};

impl Report {
    pub(crate) fn to_csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for record in self.records() {
            let fields = record.into_iter().map(inert);
            writer.write_record(fields).expect("rows of one width go into memory");
        }
        let bytes = writer.into_inner().expect("memory needs no flushing");
        String::from_utf8_lossy(&bytes).into_owned()
    }

    fn records(&self) -> Vec<Vec<&str>> {
        let Some(main) = tables(&self.blocks[self.main_table.unwrap_or(0)..]).next() else {
            return self.fact_records();
        };
        let alike = tables(&self.blocks).filter(|table| table.headers == main.headers);
        let rows = alike.flat_map(|table| &table.rows);
        let rows = rows.map(|row| row.iter().map(|cell| cell.text.as_str()).collect());
        std::iter::once(main.headers.iter().map(String::as_str).collect()).chain(rows).collect()
    }

    fn fact_records(&self) -> Vec<Vec<&str>> {
        let mut records = vec![vec!["Fact", "Value"]];
        for block in &self.blocks {
            if let Block::Facts(facts) = block {
                records.extend(facts.iter().map(|(label, cell)| vec![label.as_str(), &cell.text]));
            }
        }
        records
    }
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
