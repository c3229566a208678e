//! `rogue items`

use luckwright_core::Result;
use luckwright_rogue::odds::{ClassOdds, KindOdds};
use luckwright_rogue::ops::{ItemsReply, ItemsRequest};
use luckwright_rogue::rules::Class;

use super::views;
use crate::report::{Cell, Report, Table, Tone};
use crate::ui::{Exit, Ui};

/// List every item with its hex number, worth and true chance, and the looks that items can have
#[derive(clap::Args)]
#[command(after_help = "Example:\n  luckwright rogue items potions")]
pub(crate) struct Args {
    /// Only these classes: weapons, armor, scrolls, potions, rings, sticks, food
    #[arg(value_name = "CLASS")]
    classes: Vec<Class>,
}

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let mut reply = ui.ask(ItemsRequest {})?;
        reply.classes.retain(|odds| self.classes.is_empty() || self.classes.contains(&odds.class));
        ui.show(&reply, &report(&reply))
    }
}

fn report(reply: &ItemsReply) -> Report {
    let mut report = Report::new();
    if reply.classes.is_empty() {
        report.no_answer("Gold and the amulet have no kinds, and are not among the random items.");
        return report;
    }
    let pools = &reply.pools;
    for odds in &reply.classes {
        let (class, symbol, weight, chance) = (odds.class, odds.symbol, odds.weight, odds.chance);
        report.heading(format!("{symbol} {class}: {chance} of random items, nominally {weight}%"));
        report.table(table(odds));
        let lists: &[_] = match class {
            Class::Potion => &[("Colours", pools.colours)],
            Class::Ring => &[("Stones", pools.stones)],
            Class::Stick => &[("Wands", pools.wand_materials), ("Staffs", pools.staff_materials)],
            _ => &[],
        };
        for (label, list) in lists {
            report.fact(label, list.join(", "));
        }
    }
    report.text(
        "A draw is a byte mod the range, which favours low values: True counts the 256 bytes that \
         give each kind within its class. Overall is its share of all random items.",
    );
    report.evidence(reply.evidence).warn(&reply.notes);
    report
}

fn table(odds: &ClassOdds) -> Table {
    let mut table =
        Table::new(["Class", "Hex", "Name", "Worth", "Nominal", "True", "Overall", "Stats"]);
    for KindOdds { kind, about, chance, overall, .. } in &odds.kinds {
        let damage = match (about.wielded, about.thrown, about.launcher) {
            (Some(held), Some(shot), Some(launcher)) => {
                Some(format!("{held}; {shot} from a {launcher}"))
            }
            (held, ..) => held.map(|dice| format!("{dice}, wielded or thrown")),
        };
        table.row([
            Cell::new(odds.class, Tone::Dim),
            format!("{kind:x}").into(),
            Cell::new(about.name, views::tone(odds.symbol)),
            Cell::maybe(about.worth),
            format!("{}%", about.weight).into(),
            (*chance).into(),
            Cell::from(overall.percent()).stating(*overall),
            Cell::maybe(damage.or(about.armor_class.map(|class| format!("armor class {class}")))),
        ]);
    }
    table
}
