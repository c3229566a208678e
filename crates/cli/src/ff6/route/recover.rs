//! `luckwright ff6 recover`.

use luckwright_core::Result;
use luckwright_ff6::ops::{RecoverReply, RecoverRequest};
use luckwright_ff6::rules::Pick;
use luckwright_ff6::rules::field::{Encounter, Point, Seen};

use super::route_args::{RouteArgs, titled};
use super::typed::{self, List};
use crate::args;
use crate::ff6::list;
use crate::report::{Cell, Report, Table, Tone};
use crate::ui::{Exit, Ui};

/// With more seeds left than this, their forecasts would bury the advice.
const MAX_FORECASTS: usize = 40;

/// The seeds that fit the battles you met on a route, after a load
#[derive(clap::Args)]
#[command(after_help = "Examples:
  luckwright ff6 recover --example ff6-narshe --seen \"mine:5:Repo Man\" --tolerance 1
  luckwright ff6 recover --example ff6-narshe --seen \"Were-Rat x3\" --seen \"Vaporite x2\"
  luckwright ff6 recover --example ff6-narshe --seen 3:4:14 --seen 8:25 --seen 8:61 --danger unknown")]
pub(crate) struct Args {
    /// A battle, in order. Any part may be left blank, and the monsters alone will do. Scripted
    /// battles may be left out [default: the file's]
    #[arg(long, value_name = "LEG:STEP:FORMATION", value_parser = typed::battles)]
    seen: Vec<List<Seen>>,
    /// How far you have come without another battle [default: to the last one seen]
    #[arg(long, value_name = "LEG[:STEP]", value_parser = typed::point)]
    through: Option<Point>,
    /// By how many steps each count may be off, either way [default: the file's, or 0]
    #[arg(long, value_name = "STEPS", value_parser = args::number::<u32>)]
    tolerance: Option<u32>,
    /// Danger at the start, or `unknown` [default: the file's, or 0]
    #[arg(long, value_name = "N")]
    danger: Option<Pick>,
    #[command(flatten)]
    route: RouteArgs,
}

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let Self { seen, through, tolerance, danger, route } = self;
        let mut route = route.read(ui)?;
        let file = &mut route.subject;
        // The file's `through` goes with the file's battles.
        let is_typed = !seen.is_empty();
        let (seen, through) = match is_typed {
            true => (List::join(seen), through),
            false => (file.seen.clone(), through.or(file.through.take())),
        };
        let tolerance = tolerance.unwrap_or(file.tolerance);
        file.danger_unknown &= danger.is_none();
        let mut report = titled(file);
        let request = RecoverRequest { seen, tolerance, danger, partial: true, through, route };
        let reply = ui
            .ask(request)
            .map_err(|error| if is_typed { typed::with_form(error) } else { error })?;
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
