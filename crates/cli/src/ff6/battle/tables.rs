//! `luckwright ff6 rng`, `formations` and `census`.

use luckwright_core::{Odds, Result};
use luckwright_ff6::ops::{CensusRequest, FormationsRequest, FoundFormation, RngRequest};
use luckwright_ff6::rules::battle::Monster;

use super::fight_args::PartyArgs;
use crate::args;
use crate::ff6::files::RomArg;
use crate::ff6::list;
use crate::report::{Cell, Report, Table, Tone};
use crate::ui::{Exit, Ui};

/// The next results of each of the battle generator's three functions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  luckwright ff6 rng --index 4 --below 20")]
pub(crate) struct RngArgs {
    /// The index now ($BE)
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    index: u8,
    /// How many draws, up to 256
    #[arg(long, value_name = "N", value_parser = args::number::<u16>)]
    #[arg(default_value_t = RngRequest::default().count)]
    count: u16,
    /// The n of below(n)
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    #[arg(default_value_t = RngRequest::default().below)]
    below: u8,
    #[command(flatten)]
    rom: RomArg,
}

impl RngArgs {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let Self { index, count, below, rom } = self;
        let rom_base64 = rom.read(ui)?;
        let reply = ui.ask(RngRequest { index, count, below, rom_base64 })?;
        let below = format!("below({below}) C2/4B65");
        let mut table = Table::new(["Draw", "Index", "byte C2/4B5A", &below, "coin C2/4B53"]);
        for (draw, number) in reply.draws.iter().zip(1..) {
            let results = [draw.index, draw.byte, draw.below, draw.coin.into()].map(Cell::from);
            table.row([Cell::from(number)].into_iter().chain(results));
        }
        let mut report = Report::new();
        report
            .table(table)
            .text("Each function takes one draw, so a row holds whichever is called.");
        ui.show(&reply, report.evidence(reply.evidence).warn(&reply.notes))
    }
}

/// Find a ROM's formations by their monsters
#[derive(clap::Args)]
#[command(after_help = "Example:\n  luckwright ff6 formations --rom ff6.sfc \"guard x2, lobo\"")]
pub(crate) struct FormationsArgs {
    /// Monsters' names or parts of them, with commas between; or a number [default: all]
    text: Vec<String>,
    #[command(flatten)]
    rom: RomArg,
}

impl FormationsArgs {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let rom_base64 = self.rom.require(ui, "its formations")?;
        let reply = ui.ask(FormationsRequest { rom_base64, text: self.text.join(" ") })?;
        let mut table = Table::new(["Formation", "Monsters", "Speeds", "Types", "Also"]);
        for FoundFormation { title, formation } in &reply.formations {
            let any = |test: fn(&Monster) -> bool| formation.monsters.iter().any(test);
            let also = [
                any(|monster| monster.first_strike).then_some("first strike"),
                any(|monster| monster.hidden).then_some("some hidden"),
                formation.hide_start_messages.then_some("no message"),
            ];
            table.row([
                Cell::maybe(formation.id),
                title.into(),
                list(formation.monsters.iter().map(|monster| monster.speed)).into(),
                if formation.types.len() == 4 {
                    "any".into()
                } else {
                    list(&formation.types).into()
                },
                list(also.into_iter().flatten()).into(),
            ]);
        }
        let mut report = Report::new();
        match &reply.no_answer {
            Some(reason) => report.no_answer(format!("Nothing found: {reason}.")),
            None => report.table(table),
        };
        ui.show(&reply, report.evidence(reply.evidence).warn(&reply.notes))
    }
}

/// The odds of how every formation opens, for one party, as a wiki would publish them
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  luckwright ff6 census --rom ff6.sfc --party 33,35,36 --format markdown"
)]
pub(crate) struct CensusArgs {
    #[command(flatten)]
    party: PartyArgs,
}

impl CensusArgs {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let request = CensusRequest(self.party.read(ui)?);
        let reply = ui.ask(request)?;
        let counts = ["Front", "Front+P", "Side", "Side+P", "Back", "Pincer"];
        let mut table = Table::new(["No.", "Monsters"].iter().chain(&counts).chain(&["Note"]));
        for entry in &reply.formations {
            let count = |frames: Option<u64>| {
                let tone = if frames == Some(0) { Tone::Red } else { Tone::Plain };
                let shown = frames.map(|frames| frames.to_string()).unwrap_or_default();
                let cell = Cell::new(shown, tone);
                // A formation with no counts at all is unknown, where one blank is a 0.
                let is_known = entry.frames.iter().any(Option::is_some);
                if is_known { cell.stating(Odds::new(frames.unwrap_or(0), 60)) } else { cell }
            };
            let cells = [entry.id.into(), (&entry.title).into()].into_iter();
            table.row(
                cells.chain(entry.frames.map(count)).chain([Cell::maybe(entry.note.as_ref())]),
            );
        }
        let mut report = Report::new();
        report.table(table).text(
            "Frames of 60; +P is preemptive. A blank is ruled out for this party, and 0 is allowed \
             but never happens.",
        );
        ui.show(&reply, report.evidence(reply.evidence).warn(&reply.notes))
    }
}
