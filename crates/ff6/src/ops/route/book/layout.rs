//! A book as Markdown or HTML. All text is escaped here, since a route's names are in it.

use luckwright_core::text::{in_markdown, printable};

const STYLE: &str = include_str!("book.css");

pub(super) enum Block {
    Chapter(&'static str),
    Text(String),
    Table(&'static [&'static str], Vec<Vec<Cell>>),
    /// One seed's part, which links lead to.
    Sheet(u8, Vec<Block>),
}

pub(super) enum Cell {
    Text(String),
    Strong(String),
    Lines(Vec<String>),
    /// Text that leads to a seed's sheet.
    Link(String, u8),
    /// Seeds, each of which leads to its sheet.
    Seeds(Vec<u8>),
}

/// How one format writes the parts of a cell.
struct Markup {
    escape: fn(&str) -> String,
    strong: fn(String) -> String,
    link: fn(String, u8) -> String,
}

const MARKDOWN: Markup = Markup {
    escape: in_markdown,
    strong: |text| format!("**{text}**"),
    link: |text, seed| format!("[{text}](#seed-{seed})"),
};

const HTML: Markup = Markup {
    escape: in_html,
    strong: |text| format!("<strong>{text}</strong>"),
    link: |text, seed| format!("<a href=\"#seed-{seed}\">{text}</a>"),
};

impl Markup {
    fn cell(&self, cell: &Cell) -> String {
        let Self { escape, strong, link } = self;
        match cell {
            Cell::Text(text) => escape(text),
            Cell::Strong(text) => strong(escape(text)),
            Cell::Lines(lines) => {
                lines.iter().map(|line| escape(line)).collect::<Vec<_>>().join("<br>")
            }
            Cell::Link(text, seed) => link(escape(text), *seed),
            Cell::Seeds(seeds) => seeds
                .iter()
                .map(|&seed| link(seed.to_string(), seed))
                .collect::<Vec<_>>()
                .join(", "),
        }
    }
}

fn in_html(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub(super) fn markdown(title: &str, blocks: &[Block]) -> String {
    format!("# {}\n{}", in_markdown(title), blocks.iter().map(markdown_block).collect::<String>())
}

fn markdown_block(block: &Block) -> String {
    match block {
        Block::Chapter(heading) => format!("\n## {heading}\n"),
        Block::Text(text) => format!("\n{}\n", in_markdown(text)),
        Block::Table(headers, rows) => {
            let row = |cells: &Vec<Cell>| {
                let cells: Vec<String> = cells.iter().map(|cell| MARKDOWN.cell(cell)).collect();
                format!("| {} |\n", cells.join(" | "))
            };
            let rows: String = rows.iter().map(row).collect();
            format!("\n| {} |\n|{}\n{rows}", headers.join(" | "), "---|".repeat(headers.len()))
        }
        Block::Sheet(seed, blocks) => {
            format!("\n### Seed {seed}\n{}", blocks.iter().map(markdown_block).collect::<String>())
        }
    }
}

pub(super) fn html(title: &str, blocks: &[Block]) -> String {
    let title = in_html(title);
    let link = |block: &Block| match block {
        Block::Chapter(heading) => Some(format!("<a href=\"#{}\">{heading}</a>", anchor(heading))),
        _ => None,
    };
    let links: Vec<String> = blocks.iter().filter_map(link).collect();
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<main>\n<h1>{title}</h1>\n\
         <nav>{}</nav>\n{}</main>\n</body>\n</html>\n",
        links.join(" "),
        blocks.iter().map(html_block).collect::<String>()
    )
}

fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-")
}

fn html_block(block: &Block) -> String {
    match block {
        Block::Chapter(heading) => format!("<h2 id=\"{}\">{heading}</h2>\n", anchor(heading)),
        Block::Text(text) => format!("<p>{}</p>\n", in_html(text)),
        Block::Table(headers, rows) => {
            let row = |cells: &Vec<Cell>| {
                let cells: Vec<String> = cells.iter().map(|cell| HTML.cell(cell)).collect();
                format!("<tr><td>{}</td></tr>\n", cells.join("</td><td>"))
            };
            let head = format!("<thead><tr><th>{}</th></tr></thead>", headers.join("</th><th>"));
            let rows: String = rows.iter().map(row).collect();
            format!("<table>\n{head}\n<tbody>\n{rows}</tbody>\n</table>\n")
        }
        Block::Sheet(seed, blocks) => {
            let blocks: String = blocks.iter().map(html_block).collect();
            format!("<section id=\"seed-{seed}\">\n<h3>Seed {seed}</h3>\n{blocks}</section>\n")
        }
    }
}
