//! `luckwright ff6 recover`.

use luckwright_core::{Error, Result};
use luckwright_ff6::ops::{RecoverReply, RecoverRequest};
use luckwright_ff6::recover::field::{Point, Seen};
use luckwright_ff6::rules::Pick;
use luckwright_ff6::rules::field::Encounter;

use super::route_args::{RouteArgs, titled};
use crate::args;
use crate::ff6::list;
use crate::report::{Cell, Report, Table, Tone};
use crate::ui::{Exit, Ui};

/// With more seeds left than this, their forecasts would bury the advice.
const MAX_FORECASTS: usize = 40;

/// The seeds that fit the battles you met on a route, after a load
#[derive(clap::Args)]
#[command(after_help = "Examples:
  luckwright ff6 recover --example ff6-narshe --seen \"mine:22:Repo Man\" --tolerance 1
  luckwright ff6 recover --example ff6-narshe --seen 3:4:14 --seen 8:25 --seen 8:61 --danger unknown")]
pub(crate) struct Args {
    /// A battle, in order; the leg goes by name or number, and the other two may be left blank.
    /// Scripted battles may be left out
    #[arg(long, value_name = "LEG:STEP:FORMATION", value_parser = seen)]
    seen: Vec<Seen>,
    /// How far you have come without another battle [default: to the last one seen]
    #[arg(long, value_name = "LEG[:STEP]", value_parser = point)]
    through: Option<Point>,
    /// By how many steps each count may be off, either way
    #[arg(long, value_name = "STEPS", value_parser = args::number::<u32>, default_value_t = 0)]
    tolerance: u32,
    /// Danger at the start, or `unknown` [default: the file's, or 0]
    #[arg(long, value_name = "N")]
    danger: Option<Pick>,
    #[command(flatten)]
    route: RouteArgs,
}

fn seen(typed: &str) -> Result<Seen> {
    let mut parts = typed.splitn(3, ':').map(str::trim);
    let leg = parts.next().unwrap_or_default().into();
    let mut given = || parts.next().filter(|part| !["", "?"].contains(part));
    let step = given().map(args::number).transpose().map_err(|error: Error| {
        error.with_help("write 3:22, 3:22:Were-Rat or, with the step not counted, 3::Were-Rat")
    })?;
    Ok(Seen { leg, step, formation: given().map(Pick::from) })
}

fn point(typed: &str) -> Result<Point> {
    let (leg, step) = typed.split_once(':').map_or((typed, None), |(leg, step)| (leg, Some(step)));
    Ok(Point { leg: leg.trim().into(), step: step.map(args::number).transpose()? })
}

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let Self { seen, through, tolerance, danger, route } = self;
        let route = route.read(ui)?;
        let mut report = titled(&route.subject);
        let reply =
            ui.ask(RecoverRequest { seen, tolerance, danger, partial: true, through, route })?;
        match &reply.no_answer {
            Some(reason) => suspects(report.no_answer(format!("Nothing fits: {reason}.")), &reply),
            None => seeds(&mut report, &reply),
        }
        ui.show(&reply, report.evidence(reply.evidence).warn(&reply.notes))
    }
}

fn seeds(report: &mut Report, reply: &RecoverReply) {
    let label = format!("Seeds that fit ({} of 256)", reply.seeds.len());
    report.fact(&label, Cell::new(list(&reply.seeds), Tone::Strong));
    if let Some(next) = &reply.next {
        report.fact("To tell them apart", next);
    }
    let forecasts = reply.recovery.advice.as_ref().map_or(&[][..], |advice| &advice.forecasts);
    if reply.seeds.len() > MAX_FORECASTS {
        return;
    }
    let battle = |battle: &Encounter| {
        let step = battle.step.map(|step| format!(" step {step}")).unwrap_or_default();
        let title = reply.titles.get(&battle.formation).map_or("", String::as_str);
        format!("leg {}{step}: {title}", battle.leg)
    };
    let headers = ["Seed", "Starting danger", "Next battles"];
    let mut table = Table::new(&headers[..2 + usize::from(!forecasts.is_empty())]);
    for candidate in &reply.recovery.candidates {
        let danger = match (candidate.least_danger, candidate.most_danger) {
            (least, most) if least == most => least.to_string(),
            (least, most) => format!("{least}-{most}"),
        };
        let own = forecasts.iter().filter(|forecast| forecast.seed == candidate.seed);
        let futures: Vec<String> =
            own.map(|own| own.battles.iter().map(battle).collect::<Vec<_>>().join("; ")).collect();
        let futures = (!futures.is_empty()).then(|| futures.join(" OR ").into());
        table.row([candidate.seed.into(), danger.into()].into_iter().chain(futures));
    }
    report.table(table);
}

fn suspects(report: &mut Report, reply: &RecoverReply) {
    let mut table = Table::new(["If", "These seeds fit"]);
    for (suspect, suspicion) in reply.recovery.suspects.iter().zip(&reply.suspicions) {
        table.row([suspicion.into(), Cell::abridged(&suspect.seeds, 24)]);
    }
    if !reply.suspicions.is_empty() {
        report.table(table);
    }
}
