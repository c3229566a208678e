//! `deathlord reroll`.

use luckwright_core::{Odds, Result};
use luckwright_deathlord::odds::Tries;
use luckwright_deathlord::ops::{RerollReply, RerollRequest};
use luckwright_deathlord::rules::{Class, ClassMinimums, Distribution, Race};

use super::{tenths, tries_cells, tries_headers};
use crate::args;
use crate::report::{Cell, Report, Table};
use crate::ui::{Exit, Ui};

const WANTED: &str = "Least values wanted";

/// How many rolls a new character takes, for the attributes or class that you want
#[derive(clap::Args)]
#[command(after_help = "Example:\n  luckwright deathlord reroll --race troll --str 20 --con 20")]
pub(crate) struct Args {
    /// The race, by its Japanese or Western name
    #[arg(long)]
    race: Race,
    /// A class that the roll must allow
    #[arg(long)]
    class: Option<Class>,
    /// Ask what Relorded's re-roller does: STR, CON, INT and DEX within 1 of the maximum
    #[arg(long)]
    relorded: bool,
    /// What to assume of each attribute's roll: flat, two-dice or three-dice
    #[arg(long, value_name = "NAME", value_parser = args::value::<Distribution>, default_value_t)]
    distribution: Distribution,
    /// Whose class minimums to follow: the walkthrough's table, or its author's script
    #[arg(long, value_name = "WHOSE", value_parser = args::value::<ClassMinimums>)]
    #[arg(default_value = "table")]
    class_minimums: ClassMinimums,
    /// Strength
    #[arg(long, value_name = "N", value_parser = args::number::<u8>, help_heading = WANTED)]
    str: Option<u8>,
    /// Constitution
    #[arg(long, value_name = "N", value_parser = args::number::<u8>, help_heading = WANTED)]
    con: Option<u8>,
    /// Size
    #[arg(long, value_name = "N", value_parser = args::number::<u8>, help_heading = WANTED)]
    siz: Option<u8>,
    /// Intelligence
    #[arg(long, value_name = "N", value_parser = args::number::<u8>, help_heading = WANTED)]
    int: Option<u8>,
    /// Dexterity
    #[arg(long, value_name = "N", value_parser = args::number::<u8>, help_heading = WANTED)]
    dex: Option<u8>,
    /// Charisma
    #[arg(long, value_name = "N", value_parser = args::number::<u8>, help_heading = WANTED)]
    cha: Option<u8>,
    /// Power
    #[arg(long, value_name = "N", value_parser = args::number::<u8>, help_heading = WANTED)]
    pow: Option<u8>,
}

impl Args {
    pub(super) fn run(self, ui: &Ui) -> Result<Exit> {
        let reply = ui.ask(RerollRequest {
            race: self.race,
            class: self.class,
            str: self.str,
            con: self.con,
            siz: self.siz,
            int: self.int,
            dex: self.dex,
            cha: self.cha,
            pow: self.pow,
            relorded: self.relorded,
            distribution: self.distribution,
            class_minimums: self.class_minimums,
        })?;
        let mut report = Report::new();
        let class = self.class.map(|class| format!(" {class}")).unwrap_or_default();
        report.heading(format!("Rolling a new {}{class}", reply.race));
        if !reply.needs.is_empty() {
            report.table(needs(&reply));
        }
        if let Some(reason) = &reply.no_answer {
            report.no_answer(reason);
        } else {
            report.fact("Each roll", reply.odds.reduced());
            report.fact("Mean rolls", Cell::maybe(reply.mean_rolls.map(tenths)));
            report.main_table(rolls(&reply, self.class_minimums));
            report.warn(&reply.notes);
        }
        ui.show(&reply, report.evidence(reply.evidence))
    }
}

fn needs(reply: &RerollReply) -> Table {
    let mut table = Table::new(["Attribute", "At least", "Range", "Odds"]);
    for need in &reply.needs {
        let (name, range) = (need.attribute.to_string(), format!("{} to {}", need.min, need.max));
        table.row([name.into(), need.at_least.into(), range.into(), need.odds.into()]);
    }
    table
}

fn rolls(reply: &RerollReply, chosen: ClassMinimums) -> Table {
    let headers = ["Assuming", "Each roll"].map(String::from);
    let mut table = Table::new(headers.into_iter().chain(tries_headers("Rolls", &reply.rolls)));
    let mut row = |assuming: String, odds: Odds, rolls: &[Tries]| {
        table.row(
            [assuming.into(), Cell::from(odds.percent()).stating(odds)]
                .into_iter()
                .chain(tries_cells(rolls)),
        );
    };
    row(format!("{} (chosen)", reply.distribution), reply.odds, &reply.rolls);
    for other in &reply.alternatives {
        let minimums = match other.class_minimums {
            same if same == chosen => "",
            ClassMinimums::Table => ", the table's minimums",
            ClassMinimums::Script => ", the script's minimums",
        };
        row(format!("{}{minimums}", other.distribution), other.odds, &other.rolls);
    }
    table
}
