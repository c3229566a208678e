//! `rogue new-game`

use luckwright_core::Result;
use luckwright_rogue::ops::{NewGameReply, NewGameRequest, SeedFields, SeedInput};
use luckwright_rogue::rules::{Build, Seed};

use super::views;
use crate::args;
use crate::report::{Report, Table};
use crate::ui::{Exit, Ui};

/// Show what a seed decides: every title, colour, stone and material, and the starting pack
#[derive(clap::Args)]
#[command(after_help = "Example:\n  luckwright rogue new-game retail-cfb7-03")]
pub(crate) struct Args {
    /// A seed, as `rogue recover` and `rogue search` print it
    seed: Option<Seed>,
    /// List every draw and what it decides
    #[arg(long)]
    explain: bool,
    #[command(flatten, next_help_heading = "In place of SEED, what the game reads")]
    parts: Parts,
}

#[derive(clap::Args)]
struct Parts {
    #[arg(long, help = format!("{} [default: retail]", views::BUILDS))]
    build: Option<Build>,
    /// Keyboard polls plus key codes before the game starts, mod 256
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    keyboard_byte: Option<u8>,
    /// The leftover byte at $5FFF
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    stack_byte: Option<u8>,
    /// The clock's seconds, 0 to 59
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    second: Option<u8>,
    /// The clock readings before the second changed, 1 to 11 [default: no change]
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    tick_after: Option<u8>,
    /// The OS-9 process number [default: 0]
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    process_id: Option<u8>,
    /// The OS-9 user [default: 0]
    #[arg(long, value_name = "N", value_parser = args::number::<u16>)]
    user_id: Option<u16>,
    /// For a changed program, where its seeding routine returns to
    #[arg(long, value_name = "N", value_parser = args::number::<u16>)]
    return_address: Option<u16>,
}

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let Self { seed, explain, parts } = self;
        let fields = SeedFields {
            build: parts.build,
            return_address: parts.return_address,
            keyboard_byte: parts.keyboard_byte,
            process_id: parts.process_id,
            user_id: parts.user_id,
            stack_byte: parts.stack_byte,
            second: parts.second,
            tick_after: parts.tick_after,
        };
        let reply =
            ui.ask(NewGameRequest { seed: seed.map(SeedInput::Short), trace: explain, fields })?;
        ui.show(&reply, &report(&reply))
    }
}

fn report(reply: &NewGameReply) -> Report {
    let kit: Vec<String> =
        reply.kit.iter().map(|item| format!("{}) {}", item.letter, item.name)).collect();
    let mut identities = Table::new(views::IDENTITY_HEADERS);
    reply
        .tables
        .identities
        .iter()
        .for_each(|identity| identities.row(views::identity_row(identity)));
    let mut report = Report::new();
    report
        .fact("Seed", views::seed(reply.seed))
        .fact("Build", views::builds(&[reply.seed.build]))
        .fact("Pack", kit.join("  "))
        .fact("Generator when seeded", reply.state_after_seeding.to_string())
        .fact("Generator for level 1", reply.state_after_kit.to_string())
        .table(identities);
    if let Some(trace) = &reply.trace {
        report.heading("Draws").main_table(views::draws(trace));
    }
    report.evidence(reply.evidence).warn(&reply.notes);
    report
}
