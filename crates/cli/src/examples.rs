//! `luckwright example`: the files of `scenarios/`.

use luckwright_core::Result;
use serde::Serialize;

use crate::embedded;
use crate::report::{Report, Table};
use crate::ui::{self, Exit, Ui};

/// List the example files, or print one to start from
#[derive(clap::Args)]
#[command(after_help = "Example:\n  luckwright example ff6-first-fight")]
pub(crate) struct Args {
    /// The example to print
    name: Option<String>,
}

#[derive(Serialize)]
struct Listing {
    name: String,
    description: String,
}

impl Args {
    pub(crate) fn run(self, ui: &Ui) -> Result<Exit> {
        if let Some(name) = self.name {
            return ui::print_bytes(embedded::example(&name)?.as_bytes()).map(|()| Exit::Answer);
        }
        let list = |(name, text): (String, String)| {
            let description = text.lines().next().unwrap_or_default().trim_start_matches("# ");
            Listing { name, description: description.to_owned() }
        };
        let listings: Vec<Listing> = embedded::examples().into_iter().map(list).collect();
        // Scripts take the first word of each line as a name.
        let mut table = Table::new(["Name", "Description"]).bare();
        for listing in &listings {
            table.row([(&listing.name).into(), (&listing.description).into()]);
        }
        ui.show(&listings, Report::new().table(table))
    }
}
