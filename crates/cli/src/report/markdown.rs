//! A report as Markdown, for a wiki or a forum.

use luckwright_core::text::{in_markdown as escape, printable};

use super::{Block, Cell, Report, Table, evidence_line};

impl Report {
    pub(crate) fn to_markdown(&self) -> String {
        let blocks: Vec<String> = self.blocks.iter().map(block).collect();
        blocks.join("\n")
    }
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(text) => format!("## {}\n", escape(text)),
        Block::Text(text) | Block::NoAnswer(text) => format!("{}\n", escape(text)),
        Block::Facts(facts) => (facts.iter())
            .map(|(label, cell)| format!("- **{}:** {}\n", escape(label), escape(&cell.text)))
            .collect(),
        Block::Table(rows) => table(rows),
        Block::Picture(lines) => picture(lines),
        Block::Evidence(evidence) => format!("{}\n", evidence_line(*evidence)),
    }
}

fn table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rule = |column| if table.is_numeric(column) { "--:|" } else { "---|" };
    let headers = table.shown(&table.headers);
    let rules: String = (0..headers.len()).map(rule).collect();
    let head = line(headers.iter().map(|header| escape(header)).collect());
    let row =
        |row: &Vec<Cell>| line(table.shown(row).iter().map(|cell| escape(&cell.text)).collect());
    format!("{head}|{rules}\n{}", table.rows.iter().map(row).collect::<String>())
}

fn picture(lines: &[Vec<Cell>]) -> String {
    let line = |runs: &Vec<Cell>| runs.iter().map(|run| printable(&run.text)).collect::<String>();
    let body: String = lines.iter().map(|runs| line(runs) + "\n").collect();
    // The fence must be longer than any run of backquotes inside it.
    let longest = body.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest + 1));
    format!("{fence}text\n{body}{fence}\n")
}
