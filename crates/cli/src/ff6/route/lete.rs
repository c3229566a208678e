//! `luckwright ff6 lete`.

use luckwright_core::Result;
use luckwright_ff6::ops::{LeteReply, LeteRequest, LeteRide};
use luckwright_ff6::rules::field::HoldDown;
use luckwright_ff6::rules::field::lete::Landing;

use super::resets::{ResetArgs, ways};
use crate::args;
use crate::ff6::files::RomArg;
use crate::ff6::{counted, list};
use crate::report::{Cell, Report, Table, Tone};
use crate::ui::{Exit, Ui};

const MAX_SEEDS_SHOWN: usize = 24;

/// The battles on the Lete River for each choice, the best seeds, and the resets to reach one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  luckwright ff6 lete --boarding 47
  luckwright ff6 lete --seed 242 --drift 12
  luckwright ff6 lete --seed 242 --hold-down sprint-shoes")]
pub(crate) struct Args {
    /// The event index ($1F6D) on boarding
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    boarding: Option<u8>,
    /// How far wandering people move the index from the seed on the way to the raft
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    drift: Option<u8>,
    /// If the drift varies, the most it may be; seeds are then ranked by their worst case
    #[arg(long, value_name = "N", value_parser = args::number::<u8>, requires = "drift")]
    max_drift: Option<u8>,
    /// You hold Down from the load, so each seed has its measured drift
    #[arg(long, value_name = "sprint-shoes|no-sprint-shoes", value_parser = args::value::<HoldDown>, conflicts_with = "drift")]
    hold_down: Option<HoldDown>,
    /// Where to begin: boarding, or after a load in the first-cave or second-cave
    #[arg(long, value_name = "WHERE", value_parser = args::value::<Landing>, default_value = "boarding")]
    from: Landing,
    /// How often to go up, and so round again, at the second fork
    #[arg(long, value_name = "N", value_parser = args::number::<u8>, default_value_t = 0)]
    loops: u8,
    /// Also the stretch that opens Terra's scenario
    #[arg(long)]
    later: bool,
    /// The battles between the load and the ride, which change the formations met
    #[arg(long, value_name = "N", value_parser = args::number::<u16>, default_value_t = 0)]
    battles_before: u16,
    #[command(flatten)]
    resets: ResetArgs,
    #[command(flatten)]
    rom: RomArg,
}

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let Self { boarding, drift, max_drift, from, loops, later, battles_before, .. } = self;
        let (resets, rom_base64) = (self.resets.read(ui)?, self.rom.read(ui)?);
        let reply = ui.ask(LeteRequest {
            boarding,
            drift,
            max_drift,
            hold_down: self.hold_down,
            from,
            loops,
            later,
            battles_before,
            rom_base64,
            resets,
        })?;
        ui.show(&reply, &report(&reply))
    }
}

fn report(reply: &LeteReply) -> Report {
    let mut report = Report::new();
    if let Some(boarding) = reply.boarding {
        report.fact("Event index", boarding);
    }
    for ride in &reply.rides {
        let [fewest, most] = ride.battle_range;
        let spread = (fewest != most).then(|| format!(" ({fewest} to {most} over the drifts)"));
        let way = ride.fork.map_or("The ride".to_owned(), |fork| format!("{fork:?}"));
        let battles = counted(ride.ride.battles, "battle") + &spread.unwrap_or_default();
        report.heading(format!("{way}: {battles}, Ultros aside")).table(spots(ride));
    }
    if let Some(reason) = &reply.no_answer {
        report.no_answer(format!("No ride: {reason}."));
    } else if reply.rides.is_empty() {
        let mut table = Table::new(["Battles going left or right", "Odds"]);
        for &(battles, odds) in &reply.odds {
            table.row([battles.into(), odds.into()]);
        }
        report.table(table);
    }
    report.fact("Best event indexes", list(&reply.best_boarding));
    if let Some(battles) = reply.best_seed_battles {
        let seeds = list(&reply.best_seeds);
        report.fact("Best seeds", format!("{seeds}: at most {}", counted(battles, "battle")));
    }
    ways(
        &mut report,
        reply.advice.as_deref(),
        &reply.ways[..reply.ways.len().min(MAX_SEEDS_SHOWN)],
    );
    report.evidence(reply.evidence).warn(&reply.notes);
    report
}

fn spots(ride: &LeteRide) -> Table {
    let mut table = Table::new(["Way", "Part", "Pack", "Index", "Roll", "Battle"]);
    let way = ride.fork.map(|fork| format!("{fork:?}").to_lowercase());
    for spot in &ride.ride.spots {
        let battle = match (&spot.title, spot.fought) {
            (Some(title), _) => Cell::new(title, Tone::Yellow),
            (None, true) => Cell::new("yes", Tone::Yellow),
            (None, false) => Cell::new("no", Tone::Dim),
        };
        let place = [Cell::maybe(way.as_ref()), spot.part.into(), spot.pack.into()];
        table.row(place.into_iter().chain([
            Cell::maybe(spot.index),
            Cell::maybe(spot.roll),
            battle,
        ]));
    }
    table
}
