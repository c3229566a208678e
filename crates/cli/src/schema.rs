//! `luckwright schema`.

use luckwright_api::{file_kinds, operations};
use luckwright_core::{Error, Result, names};
use serde_json::{Map, Value};

use crate::ui::{self, Exit};

/// Print JSON Schemas of the TOML files and the requests, for an editor to complete them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  luckwright schema ff6-route > route.schema.json")]
pub(crate) struct Args {
    /// A kind of file (ff6-battle, ff6-chain, ff6-route, deathlord-party) or an operation (such as
    /// ff6.plan) [default: all of them, in one object by name]
    name: Option<String>,
    /// Describe what an operation replies, not what it takes
    #[arg(long)]
    reply: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<Exit> {
        let schema = match &self.name {
            None => Value::Object(
                self.all().map(|(name, s)| (name.to_owned(), s)).collect::<Map<_, _>>(),
            ),
            Some(name) if self.reply && file_kinds().any(|kind| names::same(kind.name(), name)) => {
                return Err(Error::new("a file has no reply")
                    .with_help("name an operation; `luckwright batch` lists them"));
            }
            Some(name) => {
                names::lookup("schema", name, self.all()).map_err(|error| match error.help() {
                    Some(_) => error,
                    None => error.with_help("`luckwright schema --help` says what may be named"),
                })?
            }
        };
        ui::print_bytes(format!("{schema:#}\n").as_bytes()).map(|()| Exit::Answer)
    }

    fn all(&self) -> impl Iterator<Item = (&'static str, Value)> {
        let files = file_kinds().filter(|_| !self.reply).map(|kind| (kind.name(), kind.schema()));
        files.chain(operations().map(|operation| {
            let schema =
                if self.reply { operation.reply_schema() } else { operation.request_schema() };
            (operation.name(), schema)
        }))
    }
}
