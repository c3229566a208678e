//! `luckwright ff6 walk`.

use luckwright_core::{Error, Result};
use luckwright_ff6::ops::{WalkOddsReply, WalkOddsRequest, WalkReply, WalkRequest};
use luckwright_ff6::rules::field::Roll;

use super::route_args::{RouteArgs, StartArgs, describe_start, titled};
use super::sheet;
use crate::report::{Cell, Report, Table, Tone};
use crate::ui::{Exit, Ui};

/// The battles of a step route: where each falls, and what it is
#[derive(clap::Args)]
#[command(after_help = "Examples:
  luckwright ff6 walk --example ff6-narshe --odds
  luckwright ff6 walk --example ff6-narshe --seed 110 --danger 8256")]
pub(crate) struct Args {
    /// List every roll
    #[arg(long)]
    explain: bool,
    /// Give the odds over all 256 seeds
    #[arg(long, conflicts_with_all = ["explain", "seed", "counters"])]
    odds: bool,
    #[command(flatten)]
    route: RouteArgs,
    #[command(flatten)]
    start: StartArgs,
}

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let mut route = self.route.read(ui)?;
        self.start.apply(&mut route.subject);
        let mut report = titled(&route.subject);
        if self.odds {
            let reply = ui.ask(WalkOddsRequest(route))?;
            return ui.show(&reply, odds(&mut report, &reply));
        }
        if !route.has_start() {
            return Err(Error::new("the route has no start")
                .with_help("add --seed N or --save FILE; or --odds, for all seeds at once"));
        }
        let reply = ui.ask(WalkRequest { trace: self.explain, route })?;
        ui.show(&reply, walk(&mut report, &reply))
    }
}

fn walk<'a>(report: &'a mut Report, reply: &WalkReply) -> &'a Report {
    let random = reply.encounters.iter().filter(|battle| battle.step.is_some()).count();
    report.fact("Start", describe_start(reply.start)).fact("Random battles", random);
    sheet::end(report, &reply.end);
    sheet::sheet(report, &reply.legs);
    if let Some(trace) = &reply.trace {
        report.main_table(rolls(trace));
    }
    report.evidence(reply.evidence).warn(&reply.notes)
}

fn rolls(trace: &[Roll]) -> Table {
    let headers = ["Leg", "Step", "Site", "Index", "Salt", "Roll", "Danger", "Below", "Decides"];
    let mut table = Table::new(headers);
    for roll in trace {
        let decides = match (roll.formation, roll.threshold) {
            (Some(formation), _) => Cell::from(format!("formation {formation}")),
            (_, Some(threshold)) if roll.roll < threshold => Cell::new("battle", Tone::Yellow),
            _ => Cell::default(),
        };
        let place = [roll.leg.into(), Cell::maybe(roll.step), roll.site.into()];
        let numbers = [roll.index, roll.salt, roll.roll].map(Cell::from);
        let test = [Cell::maybe(roll.danger), Cell::maybe(roll.threshold), decides];
        table.row(place.into_iter().chain(numbers).chain(test));
    }
    table
}

fn odds<'a>(report: &'a mut Report, reply: &WalkOddsReply) -> &'a Report {
    let mut battles = Table::new(["Random battles", "Odds", "Seeds"]);
    for row in &reply.survey.battles {
        battles.row([row.battles.into(), row.odds.into(), Cell::abridged(&row.seeds, 12)]);
    }
    let mut formations = Table::new(["Formation", "Monsters", "Met at least once"]);
    for row in &reply.survey.formations {
        formations.row([row.formation.into(), Cell::maybe(row.title.as_ref()), row.odds.into()]);
    }
    report.fact("Start", format!("each of the 256 seeds, danger {}", reply.danger));
    report.table(battles).table(formations).evidence(reply.evidence).warn(&reply.notes)
}
