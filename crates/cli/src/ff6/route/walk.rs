//! `luckwright ff6 walk`.

use luckwright_core::{Error, Result};
use luckwright_ff6::ops::{LegView, WalkOddsReply, WalkOddsRequest, WalkReply, WalkRequest};
use luckwright_ff6::rules::field::{Charm, Roll};

use super::route_args::{RouteArgs, StartArgs, describe_counters, describe_start, titled};
use crate::ff6::counted;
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
    report.fact("End", describe_counters(reply.state));
    report.table(sheet(&reply.legs)).text(SHEET_LEGEND);
    if let Some(trace) = &reply.trace {
        report.main_table(rolls(trace));
    }
    report.evidence(reply.evidence).warn(&reply.notes)
}

pub(super) const SHEET_LEGEND: &str = "Left is the steps of the leg that follow a battle. Slack is \
    how many more could be taken at the leg's end without another; they would still move every \
    later battle.";

/// A line for each battle, and for each leg that has none.
pub(super) fn sheet(legs: &[LegView]) -> Table {
    let headers = ["Leg", "Name", "Do", "At step", "Left", "No.", "Battle", "Slack"];
    let mut table = Table::new(headers);
    let mut worn: Option<Charm> = None;
    for (number, leg) in legs.iter().enumerate() {
        let mut actions = Vec::new();
        if leg.steps.is_some() && worn != leg.choice.charm {
            actions.extend(worn.map(|charm| format!("take off {}", charm.name())));
            worn = leg.choice.charm;
            actions.extend(worn.map(|charm| format!("put on {}", charm.name())));
        }
        let tone = if actions.is_empty() && leg.choice == Default::default() {
            Tone::Plain
        } else {
            Tone::Green
        };
        actions.extend(instruction(leg));
        let mut lead = [number.into(), (&leg.name).into(), Cell::new(actions.join(", "), tone)];
        for line in 0..leg.battles.len().max(1) {
            let battle = leg.battles.get(line).map(|battle| {
                let tone = if battle.step.is_some() { Tone::Yellow } else { Tone::Plain };
                let (step, left) = (Cell::maybe(battle.step), Cell::maybe(battle.steps_left));
                [step, left, battle.formation.into(), Cell::new(&battle.title, tone)]
            });
            let slack = Cell::maybe(leg.slack.filter(|_| line + 1 >= leg.battles.len()));
            table.row(lead.into_iter().chain(battle.unwrap_or_default()).chain([slack]));
            lead = [number.into(), Cell::default(), Cell::default()];
        }
    }
    table
}

fn instruction(leg: &LegView) -> Option<String> {
    let (choice, seed) = (leg.choice, leg.new_seed.map(|seed| format!(", to seed {seed}")));
    match (leg.steps, choice.extra_steps, choice.resets, seed) {
        (Some(steps), 0, ..) => Some(format!("walk {steps}")),
        (Some(steps), extra, ..) => Some(format!("walk {steps} + {extra} extra")),
        (None, _, 0, seed) => seed.map(|seed| format!("load{seed}")),
        (None, _, resets, seed) => {
            Some(resets_in_words(resets, choice.half_resets) + &seed.unwrap_or_default())
        }
    }
}

pub(super) fn resets_in_words(resets: u32, half_resets: u32) -> String {
    match half_resets {
        0 => counted(resets, "reset"),
        _ => format!("{} and {}", counted(half_resets, "half reset"), counted(resets, "reset")),
    }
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
