//! A report for a terminal. Colour is always written; `anstream` takes it out where unwanted.

use anstyle::{AnsiColor, Style};
use comfy_table::{Attribute, CellAlignment, Color, ContentArrangement, TableComponent, presets};
use luckwright_core::text::printable;
use unicode_width::UnicodeWidthStr;

use super::{Block, Cell, Report, Table, Tone, WIDTH, evidence_line};

/// Laying a table out takes kilobytes for each row.
const MAX_ROWS: usize = 200_000;

impl Report {
    pub(crate) fn to_terminal(&self) -> String {
        let blocks: Vec<String> = self.blocks.iter().map(block).collect();
        blocks.join("\n")
    }
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(text) => paragraph(text, Tone::Strong),
        Block::Text(text) => paragraph(text, Tone::Plain),
        Block::NoAnswer(text) => paragraph(text, Tone::Yellow),
        Block::Evidence(evidence) => paragraph(&evidence_line(*evidence), Tone::Dim),
        Block::Facts(list) => facts(list),
        Block::Table(rows) => table(rows, MAX_ROWS),
        Block::Picture(lines) => {
            let run = |run: &Cell| paint(&printable(&run.text), run.tone);
            lines.iter().map(|runs| runs.iter().map(run).collect::<String>() + "\n").collect()
        }
    }
}

fn paragraph(text: &str, tone: Tone) -> String {
    textwrap::wrap(&printable(text), WIDTH).iter().map(|line| paint(line, tone) + "\n").collect()
}

fn facts(facts: &[(String, Cell)]) -> String {
    let indent = 2 + facts.iter().map(|(label, _)| label.width()).max().unwrap_or(0);
    let mut text = String::new();
    for (label, value) in facts {
        let mut label = printable(label);
        for line in textwrap::wrap(&printable(&value.text), WIDTH.saturating_sub(indent).max(20)) {
            let gap = " ".repeat(indent.saturating_sub(label.width()));
            text += &format!("{}{gap}{}\n", paint(&label, Tone::Dim), paint(&line, value.tone));
            label.clear();
        }
    }
    text
}

fn table(table: &Table, max_rows: usize) -> String {
    let mut grid = comfy_table::Table::new();
    grid.load_preset(presets::NOTHING).enforce_styling().style_text_only();
    if !table.bare {
        let header = |text: &String| grid_cell(&Cell::new(text, Tone::Strong));
        grid.set_header(table.shown(&table.headers).iter().map(header))
            .set_style(TableComponent::HeaderLines, '─')
            .set_content_arrangement(ContentArrangement::Dynamic)
            .set_width(WIDTH as u16);
    }
    for row in table.rows.iter().take(max_rows) {
        grid.add_row(table.shown(row).iter().map(grid_cell));
    }
    for (index, column) in grid.column_iter_mut().enumerate() {
        column.set_padding((if index == 0 { 0 } else { 2 }, 0));
        if table.is_numeric(index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    let mut text = grid.trim_fmt() + "\n";
    if let more @ 1.. = table.rows.len().saturating_sub(max_rows) {
        text += &paragraph(&format!("and {more} more, which other formats list"), Tone::Yellow);
    }
    text
}

fn grid_cell(cell: &Cell) -> comfy_table::Cell {
    let plain = comfy_table::Cell::new(printable(&cell.text));
    match (cell.tone, colour(cell.tone)) {
        _ if cell.text.is_empty() => plain,
        (_, Some(colour)) => plain.fg(Color::AnsiValue(colour as u8)),
        (Tone::Strong, _) => plain.add_attribute(Attribute::Bold),
        (Tone::Dim, _) => plain.add_attribute(Attribute::Dim),
        _ => plain,
    }
}

fn paint(text: &str, tone: Tone) -> String {
    let style = match tone {
        Tone::Strong => Style::new().bold(),
        Tone::Dim => Style::new().dimmed(),
        _ => Style::new().fg_color(colour(tone).map(Into::into)),
    };
    format!("{style}{text}{style:#}")
}

fn colour(tone: Tone) -> Option<AnsiColor> {
    match tone {
        Tone::Plain | Tone::Strong | Tone::Dim => None,
        Tone::Green => Some(AnsiColor::Green),
        Tone::Red => Some(AnsiColor::Red),
        Tone::Yellow => Some(AnsiColor::Yellow),
        Tone::Blue => Some(AnsiColor::Blue),
        Tone::Cyan => Some(AnsiColor::Cyan),
        Tone::Magenta => Some(AnsiColor::Magenta),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_that_is_cut_short_says_so() {
        let mut rows = Table::new(["Word"]).bare();
        ["one", "two", "six"].into_iter().for_each(|word| rows.row([word.into()]));
        let plain = |max_rows| anstream::adapter::strip_str(&table(&rows, max_rows)).to_string();
        assert_eq!(plain(3), "one\ntwo\nsix\n");
        assert_eq!(plain(1), "one\nand 2 more, which other formats list\n");
    }
}
