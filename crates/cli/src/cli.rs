//! The tree of commands.

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use luckwright_core::Result;

use crate::report::Format;
use crate::ui::{self, Exit, Ui};
use crate::{batch, deathlord, examples, failure, ff6, os9, patch, probe, rogue, schema, serve};

/// Predict, explain, recover and plan the luck of classic games.
#[derive(Parser)]
#[command(name = "luckwright", bin_name = "luckwright", version, max_term_width = 100)]
#[command(after_help = "Example:\n  luckwright ff6 battle --example ff6-first-fight")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// How to print the result
    #[arg(long, global = true, value_enum, default_value_t, ignore_case = true)]
    #[arg(help_heading = "Output")]
    format: Format,
}

#[derive(Subcommand)]
enum Command {
    /// Final Fantasy VI (SNES): step routes, how battles start, and luck inside a fight
    #[command(subcommand)]
    #[command(after_help = "Example:\n  luckwright ff6 battle --example ff6-first-fight")]
    Ff6(ff6::Command),
    /// Rogue (Tandy CoCo 3): item identities, fights, levels and the debug mode
    #[command(subcommand)]
    #[command(after_help = "Example:\n  luckwright rogue recover \"xi kam daqe voqxu\"")]
    Rogue(rogue::Command),
    /// Deathlord (Apple II): the odds of picking, smashing and searching
    #[command(subcommand, after_help = "Example:\n  luckwright deathlord table lockpick")]
    Deathlord(deathlord::Command),
    /// List, extract, check and change the files of an OS-9 disk image
    #[command(subcommand, after_help = "Example:\n  luckwright os9 ls game.dsk")]
    Os9(os9::Command),
    /// Create, apply and inspect IPS, BPS and UPS patches
    #[command(subcommand, after_help = "Example:\n  luckwright patch info change.bps")]
    Patch(patch::Command),
    /// Find any game's own random routine, run it and say what it is
    #[command(
        subcommand,
        after_help = "Example:
  luckwright probe run --cpu 6502 --entry 0x800 --memory 0x800=a5100a0a386510851060"
    )]
    Probe(probe::Command),
    Example(examples::Args),
    Batch(batch::Args),
    Schema(schema::Args),
    #[command(flatten)]
    Serve(serve::Command),
    /// Print a script that completes commands and flags in your shell
    #[command(after_help = "Example:\n  luckwright completions bash")]
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn run(self, ui: &mut Ui) -> Result<Exit> {
        match self {
            Self::Ff6(command) => command.run(ui),
            Self::Serve(command) => command.run(ui),
            Self::Rogue(command) => command.run(ui),
            Self::Deathlord(command) => command.run(ui),
            Self::Os9(command) => command.run(ui),
            Self::Patch(command) => command.run(ui),
            Self::Probe(command) => command.run(ui),
            Self::Example(args) => args.run(ui),
            Self::Batch(args) => args.run(),
            Self::Schema(args) => args.run(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "luckwright", &mut script);
                ui::print_bytes(&script).map(|()| Exit::Answer)
            }
        }
    }
}

/// Runs the command that the process was given.
pub(crate) fn run() -> Exit {
    let mut definition = Cli::command();
    let matches = definition.get_matches_mut();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let mut ui = Ui::new(cli.format);
    cli.command.run(&mut ui).unwrap_or_else(|error| {
        failure::report(&error, ui.inputs(), &failure::flags(&definition, &matches))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_definition_is_consistent() {
        Cli::command().debug_assert();
    }

    #[test]
    fn every_help_ends_with_an_example() {
        fn check(command: &clap::Command) {
            let ending = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let last = ending.lines().last().unwrap_or_default();
            assert!(ending.contains("luckwright "), "{} has no example", command.get_name());
            assert!(last.starts_with("  "), "{} ends with {last:?}", command.get_name());
            command.get_subcommands().for_each(check);
        }
        check(&Cli::command());
    }
}
