//! `luckwright ff6 watch` and `ff6 script`, and the feed that `serve` shares.

mod action_args;
mod feed;
mod feed_args;
mod mismatches;

mod screen;
mod script;
pub(super) mod source_args;
mod stream;
mod update;
mod view;
mod watch;

pub(crate) use feed::Feed;
pub(crate) use feed_args::FeedArgs;

use clap::Subcommand;
use luckwright_core::Result;

use crate::ui::{Exit, Ui};

#[derive(Subcommand)]
pub(crate) enum Command {
    Watch(Box<watch::Args>),
    Script(Box<script::Args>),
}

impl Command {
    pub(crate) fn run(self, ui: &mut Ui) -> Result<Exit> {
        match self {
            Self::Watch(args) => args.run(ui),
            Self::Script(args) => args.run(ui),
        }
    }
}
