//! `rogue debug` and `rogue create`

use luckwright_core::Result;
use luckwright_rogue::ops::{CreateReply, CreateRequest, DebugRequest};
use luckwright_rogue::rules::create::Blessing;

use crate::args;
use crate::report::{Cell, Report, Table, Tone};
use crate::ui::{Exit, Ui};

/// Show the three ways into the game's debug mode, and its keys
#[derive(clap::Args)]
#[command(after_help = "Example:\n  luckwright rogue debug")]
pub(crate) struct DebugArgs {}

impl DebugArgs {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let reply = ui.ask(DebugRequest {})?;
        let mut report = Report::new();
        report.text(format!(
            "Unlock it in one of three ways. Then, in play, press {}.",
            reply.open_keys
        ));
        for way in reply.ways_in {
            report.heading(format!("By {}", way.name));
            for (number, &step) in (1..).zip(way.steps) {
                report.fact(&format!("{number}."), step);
            }
            match way.name {
                "flag" => report.fact("Or", "luckwright rogue save FILE --set-debug -o OUT"),
                "patch" => report.fact("Or", "luckwright rogue patch IMAGE -o OUT"),
                _ => &mut report,
            };
        }
        let mut keys = Table::new(["Key", "At the Cmd: prompt"]);
        for command in reply.commands {
            keys.row([Cell::new(command.key, Tone::Strong), command.effect.into()]);
        }
        report.table(keys).evidence(reply.evidence);
        ui.show(&reply, &report)
    }
}

/// Give the keys that make the debug mode create an item or a monster
#[derive(clap::Args)]
#[command(after_help = "Examples:
  luckwright rogue create \"long sword\" --blessing blessed
  luckwright rogue create \"ring of see invisible\"")]
pub(crate) struct CreateArgs {
    /// An item or monster: "cursed plate mail", "wand of fire", "scroll 5", "500 gold", "dragon"
    #[arg(required = true)]
    thing: Vec<String>,
    /// For a weapon, an armor or a ring with a bonus: blessed (+), cursed (-) or plain (n)
    #[arg(long, value_parser = blessing, allow_hyphen_values = true)]
    blessing: Option<Blessing>,
    /// For gold, how much
    #[arg(long, value_name = "N", value_parser = args::number::<u16>)]
    amount: Option<u16>,
}

fn blessing(typed: &str) -> Result<Blessing> {
    match typed {
        "+" => Ok(Blessing::Blessed),
        "-" => Ok(Blessing::Cursed),
        "n" => Ok(Blessing::Plain),
        name => args::value(name),
    }
}

impl CreateArgs {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let Self { thing, blessing, amount } = self;
        let reply = ui.ask(CreateRequest { thing: thing.join(" "), blessing, amount })?;
        ui.show(&reply, &recipe(&reply))
    }
}

fn recipe(reply: &CreateReply) -> Report {
    let mut report = Report::new();
    report
        .fact("Creates", &reply.recipe.thing)
        .fact("Open with", format!("{} (see `luckwright rogue debug`)", reply.open_keys))
        .fact("Then type", Cell::new(&reply.keys, Tone::Strong));
    let mut steps = Table::new(["The game asks", "Type", "Meaning"]);
    for step in &reply.recipe.steps {
        steps.row([
            (&step.prompt).into(),
            Cell::new(&step.key, Tone::Strong),
            (&step.meaning).into(),
        ]);
    }
    report.table(steps);
    for choice in &reply.recipe.blessings {
        report.fact(&format!("Blessing {}", choice.key), choice.effect);
    }
    if !reply.recipe.notes.is_empty() {
        report.text(reply.recipe.notes.join(" "));
    }
    report.evidence(reply.evidence);
    report
}
