//! `luckwright ff6 watch`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use luckwright_core::{Error, Result};

use super::mismatches::Mismatches;
use super::reading::{Reading, Status};
use super::{Feed, FeedArgs, screen, view};
use crate::report::Format;
use crate::ui::{self, Exit, Ui};

const AFTER_HELP: &str = "\
The game's memory is only ever read. For RetroArch, turn on Settings > Network > Network Commands;
it then listens on every interface, with no password.

Examples:
  luckwright ff6 watch --sni ws://localhost:23074 --rom ff6.sfc --want preemptive
  luckwright ff6 watch --state ff6.state --rom ff6.sfc --once
  luckwright ff6 watch --retroarch 127.0.0.1:55355";

/// Follow a running game, and say what comes next
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// Print one reading and stop
    #[arg(long)]
    once: bool,
    /// Save each battle that goes against the prediction to this new file, for a bug report
    #[arg(long, value_name = "FILE")]
    mismatches: Option<PathBuf>,
    #[command(flatten)]
    feed: FeedArgs,
    #[arg(from_global)]
    format: Format,
}

impl Args {
    pub(crate) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let mut mismatches = Mismatches::new(self.mismatches)?;
        let link = self.feed.link(ui)?.ok_or_else(|| {
            Error::new("there is no game to watch")
                .with_help("add --retroarch HOST:PORT, --sni URL or --state FILE")
        })?;
        if self.once {
            let reading = link.once()?;
            mismatches.collect(&reading).inspect(|done| ui::tell("note", done));
            let exit = ui.show(&reading, &view::in_full(&reading));
            tell_news(&reading, &mut Vec::new());
            return exit;
        }
        let feed = Feed::follow(link);
        if self.format == Format::Table && io::stdout().is_terminal() {
            return screen::show(&feed, &mut mismatches).map(|()| Exit::Answer);
        }
        stream(&feed, &mut mismatches, self.format, ui)
    }
}

/// Prints each change until nobody reads any more. Only JSON follows the frame counter.
fn stream(feed: &Feed, mismatches: &mut Mismatches, format: Format, ui: &Ui) -> Result<Exit> {
    let (mut printed, mut told) = (String::new(), Vec::new());
    loop {
        let reading = feed.next();
        mismatches.collect(&reading).inspect(|done| ui::tell("note", done));
        if format == Format::Json {
            let line = reading.to_json() + "\n";
            if line != printed {
                ui::print_bytes(line.as_bytes())?;
                printed = line;
            }
        } else {
            let gist = view::gist(&reading);
            if gist != printed {
                ui.show(&reading, &view::compact(&reading))?;
                printed = gist;
            }
        }
        if reading.status != Status::Late {
            tell_news(&reading, &mut told);
        }
    }
}

fn tell_news(reading: &Reading, told: &mut Vec<(&str, String)>) {
    let messages = view::messages(reading);
    for (label, message) in messages.iter().filter(|message| !told.contains(message)) {
        ui::tell(label, message);
    }
    *told = messages;
}
