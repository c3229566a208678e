//! `luckwright ff6 plan`.

use luckwright_core::Result;
use luckwright_ff6::ops::{PlanReply, PlanRequest, PlanSeedsReply, PlanSeedsRequest, SeedPlan};
use luckwright_ff6::rules::field::Choice;

use super::route_args::{RouteArgs, StartArgs, describe_start, titled};
use super::walk::{SHEET_LEGEND, resets_in_words, sheet};
use crate::args;
use crate::ff6::{counted, duration};
use crate::report::{Cell, Report, Table, Tone};
use crate::ui::{Exit, Ui};

/// The provably cheapest extra steps, resets and charms for a step route
#[derive(clap::Args)]
#[command(after_help = "Examples:
  luckwright ff6 plan --example ff6-narshe --all-seeds --format csv
  luckwright ff6 plan --example ff6-narshe --seed 48")]
pub(crate) struct Args {
    /// Plan from each of the 256 seeds, and rank them
    #[arg(long, conflicts_with_all = ["seed", "counters"])]
    all_seeds: bool,
    /// The least number of random battles, in place of the file's
    #[arg(long, value_name = "N", value_parser = args::number::<u16>)]
    min_battles: Option<u16>,
    #[command(flatten)]
    route: RouteArgs,
    #[command(flatten)]
    start: StartArgs,
}

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let mut route = self.route.read(ui)?;
        self.start.apply(&mut route.subject);
        route.subject.min_battles = self.min_battles.unwrap_or(route.subject.min_battles);
        let mut report = titled(&route.subject);
        if self.all_seeds {
            let reply = ui.ask(PlanSeedsRequest(route))?;
            return ui.show(&reply, ranking(&mut report, &reply));
        }
        let reply = ui.ask(PlanRequest(route))?;
        ui.show(&reply, plan(&mut report, &reply))
    }
}

fn plan<'a>(report: &'a mut Report, reply: &PlanReply) -> &'a Report {
    let straight = &reply.straight;
    report.fact("Start", describe_start(reply.start));
    if let Some(cost) = reply.cost {
        let battles = reply.encounters.iter().filter(|battle| battle.step.is_some()).count();
        let summary =
            |cost, battles| format!("{}, {}", duration(cost), counted(battles, "random battle"));
        let fault = straight.breaks.as_ref().map(|fault| format!("; but it {fault}"));
        report.fact("This plan", summary(cost, battles));
        report.fact(
            "Walking straight",
            summary(straight.cost, straight.battles) + &fault.unwrap_or_default(),
        );
        match straight.cost.checked_sub(cost) {
            Some(saved) => report.fact("Saved", Cell::new(duration(saved), Tone::Green)),
            None => report.fact("Paid for the conditions", duration(cost - straight.cost)),
        };
        report.table(sheet(&reply.legs)).text(SHEET_LEGEND);
    }
    if let Some(reason) = &reply.no_answer {
        report.no_answer(format!("No plan exists: {reason}."));
    }
    report.evidence(reply.evidence).warn(&reply.notes)
}

fn ranking<'a>(report: &'a mut Report, reply: &PlanSeedsReply) -> &'a Report {
    let mut table =
        Table::new(["Rank", "Seed", "Cost", "Straight", "Saved", "Battles", "Plan, by leg"]);
    for SeedPlan { seed, cost, battles, choices, straight, no_answer } in &reply.seeds {
        let rank = cost.map(|_| 1 + reply.seeds.iter().take_while(|row| row.cost != *cost).count());
        let saved = cost.map(|cost| straight.cost as i64 - cost as i64);
        let plan =
            no_answer.as_ref().map_or_else(|| in_brief(choices), |why| format!("none: {why}"));
        let costs = [Cell::maybe(*cost), straight.cost.into(), Cell::maybe(saved)];
        let tail = [Cell::maybe(*battles), plan.into()];
        table.row([Cell::maybe(rank), (*seed).into()].into_iter().chain(costs).chain(tail));
    }
    report
        .table(table)
        .text("Costs are in frames. `luckwright ff6 plan --seed N` gives a seed's sheet.");
    if let Some(reason) = &reply.no_answer {
        report.no_answer(format!("No plan exists: {reason}."));
    }
    report.evidence(reply.evidence).warn(&reply.notes)
}

fn in_brief(choices: &[Choice]) -> String {
    let one = |(leg, choice): (usize, &Choice)| {
        let parts = [
            choice.charm.map(|charm| charm.name().to_owned()),
            (choice.extra_steps > 0).then(|| format!("+{}", choice.extra_steps)),
            (choice.resets > 0).then(|| resets_in_words(choice.resets, choice.half_resets)),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        (!parts.is_empty()).then(|| format!("{leg}: {}", parts.join(" ")))
    };
    let legs: Vec<String> = choices.iter().enumerate().filter_map(one).collect();
    if legs.is_empty() { "walk straight".to_owned() } else { legs.join("; ") }
}
