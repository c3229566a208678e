//! The view that fills a terminal and is drawn again as the game moves.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use anstream::adapter::strip_str;
use anstream::{AutoStream, ColorChoice};
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use luckwright_core::{Error, Result};

use super::mismatches::Mismatches;
use super::update::Status;
use super::{Feed, view};
use crate::report::{Cell, Report, Tone, WIDTH};

/// Every second frame: nobody reads faster, and it halves the work.
const REDRAW: Duration = Duration::from_millis(33);

/// Holds the terminal, and gives it back as it was.
struct Screen {
    lines: Vec<String>,
    has_colour: bool,
}

impl Screen {
    fn open() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let screen = Self { lines: Vec::new(), has_colour };
        execute!(io::stdout(), terminal::EnterAlternateScreen, terminal::DisableLineWrap)?;
        execute!(io::stdout(), cursor::Hide)?;
        Ok(screen)
    }

    /// Writes only the lines that changed. `footer` stays in sight however short the window is.
    fn draw(
        &mut self,
        body: &str,
        footer: &str,
        (columns, rows): (usize, usize),
    ) -> io::Result<()> {
        let options = textwrap::Options::new(columns).subsequent_indent("  ");
        let body = body.lines().flat_map(|line| textwrap::wrap(line, &options));
        let body = body.chain(std::iter::repeat("".into())).take(rows - 1);
        let shown = |line: Cow<'_, str>| match self.has_colour {
            true => line.into_owned(),
            false => strip_str(&line).to_string(),
        };
        let lines: Vec<String> = body.chain([footer.trim_end().into()]).map(shown).collect();
        let mut output = Vec::new();
        for (line, row) in lines.iter().zip(0..) {
            if self.lines.get(usize::from(row)) != Some(line) {
                queue!(output, cursor::MoveTo(0, row), Clear(ClearType::CurrentLine))?;
                output.extend(line.as_bytes());
            }
        }
        self.lines = lines;
        io::stdout().write_all(&output).and_then(|()| io::stdout().flush())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // If the terminal has gone, there is nothing to give back.
        let _ = execute!(io::stdout(), cursor::Show, terminal::EnableLineWrap);
        let _ = execute!(io::stdout(), terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

/// Whether standard output is a terminal that can be drawn on.
pub(super) fn is_available() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Shows the feed until the user quits.
pub(super) fn show(feed: &Feed, mismatches: &mut Mismatches) -> Result<()> {
    run(feed, mismatches).map_err(|cause| {
        Error::new(format!("cannot use the terminal: {cause}"))
            .with_help("add --once, or --format json")
    })
}

fn run(feed: &Feed, mismatches: &mut Mismatches) -> io::Result<()> {
    let mut screen = Screen::open()?;
    let (mut body, mut news) = (String::new(), None);
    loop {
        let (reading, size) = (feed.latest(), size());
        news = mismatches.collect(&reading).or(news);
        let fresh = view::for_screen(&reading, size.0).to_terminal();
        let shown = match reading.status {
            Status::Late if screen.has_colour => fresh + &faded(&body),
            // With no styles, old values could not be told from current ones.
            Status::Late => fresh,
            _ => {
                body.clone_from(&fresh);
                fresh
            }
        };
        screen.draw(&shown, &footer(mismatches, news.as_deref()), size)?;
        if !event::poll(REDRAW)? {
            continue;
        }
        match event::read()? {
            Event::Resize(..) => screen.lines.clear(),
            Event::Key(key) if key.kind == KeyEventKind::Press => match key.code {
                KeyCode::Char('q' | 'Q') | KeyCode::Esc => return Ok(()),
                KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => return Ok(()),
                KeyCode::Char('s' | 'S') => news = Some(mismatches.save()),
                _ => {}
            },
            _ => {}
        }
    }
}

/// Columns and rows. A terminal that does not know its size says 0.
fn size() -> (usize, usize) {
    let size = terminal::size().ok().filter(|&(columns, rows)| columns > 1 && rows > 1);
    size.map_or((WIDTH, 50), |(columns, rows)| (columns.into(), rows.into()))
}

/// A late answer is usually over in an instant, and clearing the screen would make it flash. So
/// the old lines stay, struck out, under a status line that says that they are old.
fn faded(body: &str) -> String {
    let old = anstyle::Style::new().dimmed().strikethrough();
    body.lines().skip(1).map(|line| format!("{old}{}{old:#}\n", strip_str(line))).collect()
}

fn footer(mismatches: &Mismatches, news: Option<&str>) -> String {
    let save =
        if mismatches.has_unsaved() { "   s: save the mismatch for a bug report" } else { "" };
    let keys = Cell::new(format!("q: quit{save}   {}", news.unwrap_or_default()), Tone::Dim);
    Report::new().picture(vec![vec![keys]]).to_terminal()
}
