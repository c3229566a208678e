//! `deathlord search`.

use luckwright_core::{Error, Result, text};
use luckwright_deathlord::ops::{SearchReply, SearchRequest};
use luckwright_deathlord::rules::Race;

use super::or_word;
use super::readings::Searching;
use crate::args;
use crate::report::{Cell, Report, Table};
use crate::ui::{Exit, Ui};

/// The chance that a hidden door is still there after some empty searches
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  luckwright deathlord search --failed 4 --race human --prior 25%"
)]
pub(crate) struct Args {
    /// The searches that found nothing
    #[arg(long, value_name = "N", value_parser = args::number::<u16>)]
    failed: u16,
    /// The chance that you gave a door before searching, as 25%, 0.25 or 1/4 [default: 50%]
    #[arg(long, value_name = "CHANCE", value_parser = chance)]
    prior: Option<f64>,
    /// The searcher's race, by its Japanese or Western name [default: each race]
    #[arg(long)]
    race: Option<Race>,
    #[command(flatten)]
    reading: Searching,
}

impl Args {
    pub(super) fn run(self, ui: &Ui) -> Result<Exit> {
        let Self { failed, prior, race, reading } = self;
        let (inclusive, relorded) = (reading.inclusive, reading.game.relorded);
        let reply = ui.ask(SearchRequest { failed, prior, race, inclusive, relorded })?;
        ui.show(&reply, &report(&reply))
    }
}

fn report(reply: &SearchReply) -> Report {
    let mut report = Report::new();
    let SearchReply { failed, prior, .. } = *reply;
    let searches = if failed == 1 { "search" } else { "searches" };
    report.heading(format!("After {failed} empty {searches}, from a prior of {}", percent(prior)));
    if let Some(reason) = reply.no_answer {
        report.no_answer(reason);
        return report;
    }
    let mut headers = ["Race", "One search finds", "Door still there"].map(String::from).to_vec();
    let goals = reply.searchers[0].until.iter().zip(["Empty searches to", "to", "to"]);
    headers.extend(goals.map(|(until, words)| format!("{words} {}%", until.percent)));
    headers.push("Door still there probability".to_owned());
    let mut table = Table::new(headers).last_only_in_csv(1);
    for doubt in &reply.searchers {
        let (race, odds) = (doubt.searcher.race, doubt.searcher.odds);
        let row = [race.name().into(), odds.into(), Cell::maybe(doubt.still_there.map(percent))];
        let until = doubt.until.map(|until| or_word(until.searches, "never"));
        let probability = Cell::maybe(doubt.still_there.map(|chance| chance.to_string()));
        table.row(row.into_iter().chain(until).chain([probability]));
    }
    report.table(table).evidence(reply.evidence);
    report
}

/// Only never is 0% and only always is 100%.
fn percent(chance: f64) -> String {
    match 100.0 * chance {
        whole @ (0.0 | 100.0) => format!("{}%", whole.abs()),
        ..0.001 => "under 0.001%".to_owned(),
        small @ ..1.0 => format!("{small:.3}%"),
        99.9.. => "over 99.9%".to_owned(),
        middling => format!("{middling:.1}%"),
    }
}

fn chance(typed: &str) -> Result<f64> {
    let number = |text: &str| text.trim().parse::<f64>().ok();
    let chance = match (typed.trim().strip_suffix('%'), typed.split_once('/')) {
        (Some(percent), _) => number(percent).map(|percent| percent / 100.0),
        (_, Some((count, of))) => number(count).zip(number(of)).map(|(count, of)| count / of),
        _ => number(typed),
    };
    chance.filter(|chance| (0.0..=1.0).contains(chance)).ok_or_else(|| {
        Error::new(format!("{} is not a chance", text::quote(typed)))
            .with_help("write it as 25%, 0.25 or 1/4")
    })
}
