//! `luckwright ff6 plan`.

use std::path::{Path, PathBuf};

use luckwright_core::{Cure, Error, Result, text};
use luckwright_ff6::ops::{
    BookFormat, BookRequest, PlanReply, PlanRequest, PlanSeedsReply, PlanSeedsRequest,
};

use super::route_args::{RouteArgs, StartArgs, describe_start, titled};
use super::sheet;
use crate::ff6::{counted, duration};
use crate::files::Output;
use crate::report::{Cell, Report, Table, Tone};
use crate::ui::{Exit, Ui};
use crate::{args, files};

/// The provably cheapest way through a step route, as a sheet to run with
#[derive(clap::Args)]
#[command(after_help = "Examples:
  luckwright ff6 plan --example ff6-narshe --all-seeds -o book.html
  luckwright ff6 plan --example ff6-narshe --all-seeds --format csv
  luckwright ff6 plan --example ff6-gau")]
pub(crate) struct Args {
    /// Plan from each of the 256 seeds, and rank them
    #[arg(long, conflicts_with_all = ["seed", "counters"])]
    all_seeds: bool,
    /// With --all-seeds: write the book of every seed's sheet to this .html or .md file
    #[arg(short, long, value_name = "FILE", requires = "all_seeds")]
    output: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    /// The least number of random battles, in place of the file's
    #[arg(long, value_name = "N", value_parser = args::number::<u16>)]
    min_battles: Option<u16>,
    /// Where a proof is out of reach, give the best plan found and a bound on the least cost
    #[arg(long)]
    best_effort: bool,
    /// The most memory that the search may take, in MiB, or as 2G
    #[arg(long = "memory", value_name = "MIB", value_parser = mebibytes)]
    memory_mib: Option<u32>,
    #[command(flatten)]
    route: RouteArgs,
    #[command(flatten)]
    start: StartArgs,
}

fn mebibytes(typed: &str) -> Result<u32> {
    let lower = typed.trim().to_lowercase();
    let unit = ["gib", "gb", "g", "mib", "mb", "m"].into_iter().find(|unit| lower.ends_with(unit));
    let unit = unit.unwrap_or_default();
    let count: u32 = args::number(&lower[..lower.len() - unit.len()])
        .map_err(|error| error.with_help("write it as 1500, 1500M or 2G"))?;
    Ok(count.saturating_mul(if unit.starts_with('g') { 1024 } else { 1 }))
}

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let mut route = self.route.read(ui)?;
        self.start.apply(&mut route.subject);
        route.subject.min_battles = self.min_battles.unwrap_or(route.subject.min_battles);
        let mut report = titled(&route.subject);
        let request =
            PlanRequest { best_effort: self.best_effort, memory_mib: self.memory_mib, route };
        if let Some(path) = &self.output {
            let format = book_format(path)?;
            // Asked for first, so that minutes of planning are not lost to a name that is taken.
            let output = Output::new(path, self.force)?;
            let book = ui.ask(BookRequest { format, plan: request }).map_err(naming_flags)?;
            output.stage(book.text.as_bytes())?.finish()?;
            report.fact("Wrote", files::name(path));
            return ui.show(&book.ranking, ranking(&mut report, &book.ranking));
        }
        if self.all_seeds {
            let reply = ui.ask(PlanSeedsRequest(request)).map_err(naming_flags)?;
            return ui.show(&reply, ranking(&mut report, &reply));
        }
        let reply = ui.ask(request).map_err(naming_flags)?;
        ui.show(&reply, plan(&mut report, &reply))
    }
}

fn book_format(path: &Path) -> Result<BookFormat> {
    files::by_extension(path).ok_or_else(|| {
        Error::new(format!("{} is no name for a book", text::quote(&files::name(path))))
            .with_help("end it in .html or .md")
            .at("output")
    })
}

/// A search that is refused names two keys of the request, which a route file does not have.
fn naming_flags(error: Error) -> Error {
    let (Some(Cure::SetKey("best_effort" | "memory_mib")), Some(help)) =
        (error.cure(), error.help())
    else {
        return error;
    };
    let help = help.replace("`best_effort`", "--best-effort").replace("`memory_mib`", "--memory");
    Error::limit(error.message()).with_help(help)
}

fn plan<'a>(report: &'a mut Report, reply: &PlanReply) -> &'a Report {
    report.fact("Start", describe_start(reply.start));
    if let (Some(headline), Some(end)) = (&reply.headline, &reply.end) {
        let straight = &reply.straight;
        let fault = straight.breaks.as_ref().map(|fault| format!("; but it {fault}"));
        let battles = counted(straight.battles, "random battle");
        report.fact("Plan", Cell::new(headline, Tone::Strong));
        report.fact(
            "Walking straight",
            format!("{}, {battles}{}", duration(straight.cost), fault.unwrap_or_default()),
        );
        if !reply.floors.is_empty() {
            let floors = reply.floors.iter().map(|(name, points)| format!("{name}: {points}"));
            report.fact("Floors", floors.collect::<Vec<_>>().join("; "));
        }
        sheet::end(report, end);
        sheet::sheet(report, &reply.legs);
    }
    if let Some(reason) = &reply.no_answer {
        report.no_answer(format!("No plan exists: {reason}."));
    }
    report.evidence(reply.evidence).warn(&reply.notes)
}

fn ranking<'a>(report: &'a mut Report, reply: &PlanSeedsReply) -> &'a Report {
    let shown = ["Rank", "Seed", "Cost", "Straight", "Saved", "Battles", "Plan, by leg"];
    let more = ["Proved", "Lower bound", "Resets worth making", "Cost with those"];
    let mut table = Table::new(shown.into_iter().chain(more)).last_only_in_csv(more.len());
    for row in &reply.seeds {
        table.row([
            Cell::maybe(row.rank),
            row.seed.into(),
            Cell::maybe(row.cost),
            row.straight.cost.into(),
            Cell::maybe(row.saved),
            Cell::maybe(row.battles),
            (&row.summary).into(),
            row.proved.to_string().into(),
            Cell::maybe(row.lower_bound),
            Cell::maybe(row.resets.as_ref().map(|resets| &resets.advice)),
            Cell::maybe(row.resets.as_ref().map(|resets| resets.total)),
        ]);
    }
    report
        .fact("Start", format!("each of the 256 seeds, danger {}", reply.danger))
        .table(table)
        .text(
            "Costs are in frames, and +N is extra steps. `--seed N` gives a seed's sheet, and \
         `--all-seeds -o book.html` all of them, with the resets that are worth making.",
        );
    if let Some(reason) = &reply.no_answer {
        report.no_answer(format!("No plan exists: {reason}."));
    }
    report.evidence(reply.evidence).warn(&reply.notes)
}
