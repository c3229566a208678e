//! `luckwright example`: the files of `scenarios/`, embedded by the build script.

use luckwright_core::{Result, names};
use serde::Serialize;

use crate::report::{Report, Table};
use crate::ui::{self, Exit, Ui};

/// Names and contents. Each file opens with a comment line that says what it is.
const EXAMPLES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

/// List the example files, or print one to start from
#[derive(clap::Args)]
#[command(after_help = "Example:\n  luckwright example ff6-first-fight")]
pub(crate) struct Args {
    /// The example to print
    name: Option<String>,
}

#[derive(Serialize)]
struct Listing {
    name: &'static str,
    description: &'static str,
}

pub(crate) fn find(name: &str) -> Result<&'static str> {
    names::lookup("example", name, EXAMPLES.iter().copied())
}

impl Args {
    pub(crate) fn run(self, ui: &Ui) -> Result<Exit> {
        if let Some(name) = self.name {
            return ui::print_bytes(find(&name)?.as_bytes()).map(|()| Exit::Answer);
        }
        let list = |&(name, text): &(&'static str, &'static str)| {
            let description = text.lines().next().unwrap_or_default().trim_start_matches("# ");
            Listing { name, description }
        };
        let listings: Vec<Listing> = EXAMPLES.iter().map(list).collect();
        // Scripts take the first word of each line as a name.
        let mut table = Table::new(["Name", "Description"]).bare();
        for listing in &listings {
            table.row([listing.name.into(), listing.description.into()]);
        }
        ui.show(&listings, Report::new().table(table))
    }
}
