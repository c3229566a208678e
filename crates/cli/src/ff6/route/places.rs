//! `luckwright ff6 places`.

use luckwright_core::Result;
use luckwright_ff6::files::rom::{Place, Resident};
use luckwright_ff6::ops::{PlaceGroup, PlacesRequest};

use crate::ff6::files::RomArg;
use crate::ff6::list;
use crate::report::{Cell, Format, Report, Table, Tone};
use crate::ui::{Exit, Ui};

/// Find maps, world zones and scripted battles by the monsters met there
#[derive(clap::Args)]
#[command(after_help = "Example:\n  luckwright ff6 places --rom ff6.sfc were-rat")]
pub(crate) struct Args {
    /// Monsters' names or parts of them, with commas between; or a formation [default: all]
    text: Vec<String>,
    /// List every map and zone, where those with the same battles are otherwise one row
    #[arg(long)]
    each: bool,
    #[command(flatten)]
    rom: RomArg,
    #[arg(from_global)]
    format: Format,
}

const HEADERS: [&str; 6] = ["Kind", "Keys for a leg", "Rate", "No.", "Monsters", "Share"];

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let rom_base64 = self.rom.require(ui, "its places")?;
        let reply = ui.ask(PlacesRequest { rom_base64, text: self.text.join(" ") })?;
        let mut report = Report::new();
        if let Some(reason) = &reply.no_answer {
            report.no_answer(format!("Nothing found: {reason}."));
        } else if self.each || self.format == Format::Csv {
            report.table(each_place(&reply.places)).text(LEGEND);
        } else {
            report.table(groups(&reply.groups)).text(format!("{LEGEND} --each lists every place."));
            report.text("In a route file each key has a line of its own. For the first row:");
            report.picture(reply.groups.first().map(in_a_file).unwrap_or_default());
        }
        ui.show(&reply, report.evidence(reply.evidence).warn(&reply.notes))
    }
}

const LEGEND: &str = "Share is of the pack's 256 rolls. A world zone runs 32 tiles on from x and y, \
    and has a pack for each terrain whether or not it has such tiles.";

fn groups(groups: &[PlaceGroup]) -> Table {
    let mut table = Table::new(HEADERS.into_iter().chain(["Where"]));
    for group in groups {
        let titles: Vec<String> = group.formations.iter().map(title).collect();
        table.row([
            group.leg.kind.to_string().into(),
            on_one_line(&group.keys).into(),
            Cell::maybe(group.rate),
            list(group.formations.iter().map(|resident| resident.formation)).into(),
            Cell::new(titles.join("; "), Tone::Yellow),
            group.share.percent().into(),
            (&group.found_in).into(),
        ]);
    }
    table
}

fn each_place(places: &[Place]) -> Table {
    let mut table = Table::new(HEADERS);
    for place in places {
        for resident in place.formations.iter().filter(|resident| resident.sought) {
            table.row([
                place.leg.kind.to_string().into(),
                on_one_line(&place.leg.place_keys()).into(),
                Cell::maybe(place.rate),
                resident.formation.into(),
                Cell::new(title(resident), Tone::Yellow),
                Cell::from(resident.odds.percent()).stating(resident.odds),
            ]);
        }
    }
    table
}

fn title(resident: &Resident) -> String {
    let variants = if resident.random_variant { ", or a variant" } else { "" };
    format!("{}{variants}", resident.title)
}

/// With no space inside a key, so that a narrow column breaks only between them.
fn on_one_line(keys: &[String]) -> String {
    list(keys.iter().map(|key| key.replace(' ', "")))
}

fn in_a_file(group: &PlaceGroup) -> Vec<Vec<Cell>> {
    let opening = ["[[legs]]".to_owned(), format!("kind = \"{}\"", group.leg.kind)];
    let steps = group.rate.map(|_| "steps = 20".to_owned());
    let lines = opening.into_iter().chain(group.keys.iter().cloned()).chain(steps);
    lines.map(|line| vec![line.into()]).collect()
}
