//! `luckwright ff6 places`.

use luckwright_core::Result;
use luckwright_ff6::ops::PlacesRequest;
use luckwright_ff6::rules::field::Leg;

use crate::ff6::files::RomArg;
use crate::report::{Cell, Report, Table, Tone};
use crate::ui::{Exit, Ui};

/// Find maps, world zones and scripted battles by the monsters met there
#[derive(clap::Args)]
#[command(after_help = "Example:\n  luckwright ff6 places --rom ff6.sfc were-rat")]
pub(crate) struct Args {
    /// Monsters' names or parts of them, with commas between; or a formation [default: all]
    text: Vec<String>,
    #[command(flatten)]
    rom: RomArg,
}

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let rom_base64 = self.rom.require(ui, "its places")?;
        let reply = ui.ask(PlacesRequest { rom_base64, text: self.text.join(" ") })?;
        let mut table = Table::new(["Kind", "Keys for a leg", "Rate", "No.", "Monsters", "Share"]);
        for place in &reply.places {
            for resident in place.formations.iter().filter(|resident| resident.sought) {
                let variants = if resident.random_variant { ", or a variant" } else { "" };
                table.row([
                    place.leg.kind.to_string().into(),
                    keys(&place.leg).into(),
                    Cell::maybe(place.rate),
                    resident.formation.into(),
                    Cell::new(format!("{}{variants}", resident.title), Tone::Yellow),
                    resident.odds.percent().into(),
                ]);
            }
        }
        let mut report = Report::new();
        match &reply.no_answer {
            Some(reason) => report.no_answer(format!("Nothing found: {reason}.")),
            None => report.table(table).text(
                "Share is of the pack's 256 rolls. A world zone runs 32 tiles on from x and y, and \
                 has a pack for each terrain whether or not it has such tiles.",
            ),
        };
        ui.show(&reply, report.evidence(reply.evidence).warn(&reply.notes))
    }
}

fn keys(leg: &Leg) -> String {
    let named = [("world", &leg.world), ("terrain", &leg.terrain)];
    let named =
        named.into_iter().filter_map(|(key, name)| Some(format!("{key}=\"{}\"", name.as_ref()?)));
    let small = |value: Option<u8>| value.map(u16::from);
    let numbered = [
        ("map", leg.map),
        ("x", small(leg.x)),
        ("y", small(leg.y)),
        ("event_pack", small(leg.event_pack)),
    ];
    let numbered =
        numbered.into_iter().filter_map(|(key, value)| Some(format!("{key}={}", value?)));
    crate::ff6::list(named.chain(numbered))
}
