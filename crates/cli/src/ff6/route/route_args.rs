//! The flags that name a route and where it starts.

use luckwright_core::{Error, Result};
use luckwright_ff6::ops::WithFiles;
use luckwright_ff6::rules::field::{Counters, Route, Start};

use super::typed;
use crate::args;
use crate::ff6::files::GameFiles;
use crate::report::Report;
use crate::ui::{FileOrExample, Ui};

#[derive(clap::Args)]
pub(crate) struct RouteArgs {
    #[command(flatten)]
    route: FileOrExample,
    #[command(flatten)]
    files: GameFiles,
}

impl RouteArgs {
    /// The route file, whose start gives way to a save's.
    pub(crate) fn read(&self, ui: &mut Ui) -> Result<WithFiles<Route>> {
        let mut route: Route = ui.document(&self.route)?.ok_or_else(|| {
            Error::new("there is no route")
                .with_help("give a route file, or try --example ff6-narshe")
        })?;
        if self.files.has_save() {
            (route.seed, route.danger, route.state) = (None, None, None);
            route.veldt_formations.clear();
        }
        self.files.around(route, ui)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "The start, in place of the file's")]
pub(super) struct StartArgs {
    /// The seed byte just after the load; with --counters or --state, only resets use it
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    seed: Option<u8>,
    /// Danger at the start ($1F6E)
    #[arg(long, value_name = "N", value_parser = args::number::<u16>)]
    danger: Option<u16>,
    /// Step index, step salt, pack index, pack salt, Veldt index and danger, with commas between
    #[arg(long, value_name = "LIST", value_parser = typed::counters, conflicts_with = "danger")]
    counters: Option<Counters>,
}

impl StartArgs {
    pub(super) fn apply(&self, route: &mut Route) {
        if self.counters.is_some() {
            (route.state, route.seed, route.danger) = (self.counters, self.seed, None);
        } else if self.seed.is_some() {
            let danger = route.state.take().map(|state| state.danger);
            (route.seed, route.danger) = (self.seed, route.danger.or(danger));
        }
        if let Some(danger) = self.danger {
            if let Some(state) = &mut route.state {
                state.danger = 0;
            }
            route.danger = Some(danger);
        }
    }
}

/// A report that opens with the route's title.
pub(super) fn titled(route: &Route) -> Report {
    let mut report = Report::new();
    if let Some(title) = &route.title {
        report.heading(title);
    }
    report
}

pub(super) fn describe_start(start: Start) -> String {
    match start.seed.filter(|&seed| start == Start::seeded(seed, start.state.danger)) {
        Some(seed) => format!("seed {seed}, danger {}", start.state.danger),
        None => describe_counters(start.state),
    }
}

pub(super) fn describe_counters(counters: Counters) -> String {
    let Counters { step_index, step_salt, pack_index, pack_salt, veldt_index, danger } = counters;
    format!(
        "step index {step_index}, salt {step_salt}; pack index {pack_index}, salt {pack_salt}; \
         Veldt {veldt_index}; danger {danger}"
    )
}
