//! `luckwright ff6 watch`.

use std::path::PathBuf;

use luckwright_core::{Error, Result};

use super::mismatches::Mismatches;
use super::stream::{self, MessagePrinter};
use super::{Feed, FeedArgs, screen, view};
use crate::report::Format;
use crate::ui::{self, Exit, Ui};

const AFTER_HELP: &str = "\
The game's memory is only ever read. For RetroArch, turn on Settings > Network > Network Commands;
it then listens on every interface, with no password.

Examples:
  luckwright ff6 watch --sni ws://localhost:23074 --rom ff6.sfc --want preemptive
  luckwright ff6 watch --retroarch --rom ff6.sfc --action steal --attacker Locke --action-want rare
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
    #[arg(from_global)]
    format: Format,
    #[command(flatten)]
    feed: FeedArgs,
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
            MessagePrinter::default().tell(&reading);
            return exit;
        }
        let feed = Feed::follow(link);
        if self.format == Format::Table && screen::is_available() {
            return screen::show(&feed, &mut mismatches).map(|()| Exit::Answer);
        }
        stream::show(&feed, &mut mismatches, self.format, ui)
    }
}
