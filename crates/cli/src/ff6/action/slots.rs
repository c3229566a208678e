//! `luckwright ff6 slots`.

use luckwright_core::{Error, Result, number};
use luckwright_ff6::ops::{SlotsQuestion, SlotsReply, SlotsRequest};
use luckwright_ff6::rules::Pick;
use luckwright_ff6::rules::action::Prize;

use crate::args;
use crate::ff6::files::GameFiles;
use crate::ff6::list;
use crate::list::List;
use crate::report::{Cell, Report, Table, Tone};
use crate::ui::{Exit, Ui};

const AFTER_HELP: &str = "\
Examples:
  luckwright ff6 slots
  luckwright ff6 slots --slot-index 12 --want bahamut
  luckwright ff6 slots --slot-index 16 --stops 0,3,4";

/// What Setzer's reels allow now, and how to reach Joker Doom or another prize
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// The Slots' own index ($72) [default: that of --state, or 0, as a battle starts]
    #[arg(long, alias = "index", value_name = "N", value_parser = args::number::<u8>)]
    slot_index: Option<u8>,
    /// joker-doom, bahamut, esper, h-bomb, chocobop or 7-flush [default: joker-doom]
    #[arg(long, value_name = "PRIZE", value_parser = prize)]
    want: Option<Prize>,
    /// Spin once, with the presses aimed at these stops, each 0 to 15
    #[arg(long, value_name = "A,B,C", value_parser = stops)]
    stops: Option<[u8; 3]>,
    /// The formation forbids Joker Doom
    #[arg(long)]
    no_joker_doom: bool,
    /// A formation in your ROM, to look that up
    #[arg(long, value_name = "WHICH")]
    formation: Option<Pick>,
    #[command(flatten)]
    files: GameFiles,
}

fn prize(typed: &str) -> Result<Prize> {
    args::value(&typed.replace('7', "seven"))
}

fn stops(typed: &str) -> Result<[u8; 3]> {
    let List(stops) = List::of_words(typed, number::parse::<u8>)?;
    stops.try_into().map_err(|_| Error::new("there are three reels").with_help("write 0,3,4"))
}

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let Self { slot_index, want, stops, no_joker_doom, formation, files } = self;
        let question = SlotsQuestion { slot_index, no_joker_doom, formation, want, stops };
        let question = files.around(question, ui)?;
        let reply = ui.ask(SlotsRequest { question })?;
        ui.show(&reply, &report(&reply))
    }
}

fn report(reply: &SlotsReply) -> Report {
    let mut report = Report::new();
    report.fact("Slots' index", reply.slot_index).fact("Rig", reply.rig);
    if reply.no_joker_doom {
        report.fact("Formation", "forbids Joker Doom");
    }
    if let Some(spin) = &reply.spin {
        report.fact("This spin gives", Cell::new(spin.result, Tone::Strong));
        report.fact("Reels halt on", list(spin.stops));
    }
    let mut table = Table::new(["Prize", "Allowed", "Blind odds", "Reel 1", "Reel 2", "Reel 3"]);
    for prize in &reply.prizes {
        let allowed =
            if prize.allowed { Cell::new("yes", Tone::Green) } else { Cell::new("no", Tone::Red) };
        let stops =
            prize.stops.iter().flatten().map(|stops| Cell::from(runs(stops)).in_csv(list(stops)));
        table.row([(&prize.name).into(), allowed, prize.odds.into()].into_iter().chain(stops));
    }
    report.table(table).text(
        "Under each reel are the stops to press on, counted from the seven. Reels turn towards lower \
         stops. Blind odds are for pressing with no timing at all.",
    );
    for sentence in reply.plan.iter().flat_map(|plan| &plan.advice) {
        report.caveat(sentence);
    }
    if let Some(reason) = &reply.no_answer {
        report.no_answer(format!("No spin gives it: {reason}."));
    }
    let of_plan = reply.plan.as_ref().map_or(reply.evidence, |plan| plan.evidence);
    report.evidence(reply.evidence.min(of_plan)).warn(&reply.notes);
    report
}

/// `0-4, 9`.
fn runs(stops: &[u8]) -> String {
    list(stops.chunk_by(|stop, next| stop + 1 == *next).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => list(run),
    }))
}
