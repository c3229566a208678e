//! `rogue search`

use luckwright_core::{Odds, Result};
use luckwright_rogue::ops::{SearchReply, SearchRequest};
use luckwright_rogue::rules::Build;

use super::conditions::{ConditionArgs, SUMMARY_HEADERS, summary_cells};
use super::views;
use crate::args;
use crate::report::{Cell, Report, Table};
use crate::ui::{Exit, Ui};

/// Find the seeds whose first level meets conditions, and the exact odds of such a start
#[derive(clap::Args)]
#[command(
    arg_required_else_help = true,
    after_help = "Example:
  luckwright rogue search --holds \"two handed sword\" --no-monster hobgoblin --stairs-within 5"
)]
pub(crate) struct Args {
    #[command(flatten)]
    conditions: ConditionArgs,
    /// At least this many arrows in the pack
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    min_arrows: Option<u8>,
    /// Drop each level at its first failed condition, and give no odds for single conditions
    #[arg(long)]
    quick: bool,
    #[arg(long, help = views::BUILDS, default_value_t, help_heading = "Seeds")]
    build: Build,
    /// The OS-9 user
    #[arg(long, value_name = "N", value_parser = args::number::<u16>, default_value_t)]
    #[arg(help_heading = "Seeds")]
    user_id: u16,
    /// Only this leftover byte at $5FFF (a seed's third and fourth hex digits)
    #[arg(long, value_name = "N", value_parser = args::number::<u8>, help_heading = "Seeds")]
    stack_byte: Option<u8>,
    /// Only this second of the clock
    #[arg(long, value_name = "N", value_parser = args::number::<u8>, help_heading = "Seeds")]
    second: Option<u8>,
    /// How many seeds to list
    #[arg(long, value_name = "N", value_parser = args::number::<usize>, default_value_t = 10)]
    #[arg(help_heading = "Seeds")]
    limit: usize,
}

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let reply = ui.ask(SearchRequest {
            conditions: self.conditions.conditions()?,
            min_arrows: self.min_arrows,
            quick: self.quick,
            build: self.build,
            user_id: self.user_id,
            stack_byte: self.stack_byte,
            second: self.second,
            limit: Some(self.limit),
        })?;
        ui.show(&reply, &report(&reply))
    }
}

fn report(reply: &SearchReply) -> Report {
    let mut conditions = Table::new(["Condition", "Seeds", "Of", "Chance", "One in"]);
    for one in &reply.conditions {
        conditions.row(odds_row(&one.condition, one.odds));
    }
    if reply.conditions.len() != 1 {
        conditions.row(odds_row("all together", reply.odds));
    }
    let mut report = Report::new();
    report.fact("Build", views::builds(&[reply.build])).table(conditions);
    if let Some(reason) = &reply.no_answer {
        report.no_answer(reason);
    }
    if !reply.matches.is_empty() {
        report.main_table(matches(reply));
    }
    report.evidence(reply.evidence).warn(&reply.notes);
    report
}

fn odds_row(condition: &str, odds: Odds) -> [Cell; 5] {
    let one_in = (odds.hits() > 0).then(|| format!("{:.1}", 1.0 / odds.to_f64()));
    [
        condition.into(),
        odds.hits().into(),
        odds.total().into(),
        Cell::from(odds.percent()).stating(odds),
        Cell::maybe(one_in),
    ]
}

fn matches(reply: &SearchReply) -> Table {
    let mut table = Table::new(["Seed"].into_iter().chain(SUMMARY_HEADERS));
    for found in &reply.matches {
        table.row([views::seed(found.seed)].into_iter().chain(summary_cells(&found.summary)));
    }
    table
}
