//! `luckwright ff6 action`.

use std::path::PathBuf;

use luckwright_core::{Error, Result, number};
use luckwright_ff6::ops::{ActionOddsRequest, ActionRecoverRequest, ActionRequest, ActionTrial};
use luckwright_ff6::rules::action::{ActionKind, ActionScenario};

use super::action_args::{self, ActionFlags};
use super::odds_view::{self, Listing};
use super::views;
use crate::args;
use crate::ff6::files::GameFiles;
use crate::ui::{Exit, Ui};

const AFTER_HELP: &str = "\
Actions:
  steal, fight, capture, spell, metamorph, sketch, control   a character's commands
  battle, special, script                                    a monster's blow, and its choice of move
  victory, flee, rage, dance, stumble, slot-esper            the drops, running away, and the rest

Results, for --want, --seen and --trial:
  rare, common, critical, miss, kill, \"rare drop\", an item, a move, any row of the odds
  \"critical x2\"                  at least twice
  \"at least 500 damage\"          also \"at most 500\" and \"400 to 500\"
  412, \"412 + 198\"               exactly these numbers appear
  Join them with not, and, or. Those between commas must all hold.

Examples:
  luckwright ff6 action steal --level 7 --target-level 5
  luckwright ff6 action steal --level 7 --target-level 5 --want rare --now 100
  luckwright ff6 action --example ff6-two-weapons --index 41 --explain
  luckwright ff6 action --example ff6-two-weapons --seen \"261 + 199\"
  luckwright ff6 action fight --attacker Locke --target Guard --rom ff6.sfc --save locke.srm";

/// What a steal, blow or drop does from each of the 256 indexes, and how long to delay
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// What is done (see below); or a TOML file, or - for standard input
    #[arg(value_name = "ACTION|FILE")]
    action: Option<PathBuf>,
    /// Use this embedded example in place of a file
    #[arg(long, value_name = "NAME", conflicts_with = "action")]
    example: Option<String>,
    /// Show what happens if it begins at this battle index, 0 to 255
    #[arg(long, value_name = "N", value_parser = args::number::<u8>, group = "view")]
    #[arg(conflicts_with_all = ["now", "offset", "odd_offset", "trials"])]
    index: Option<u8>,
    /// List each draw from that index
    #[arg(long, requires = "index")]
    explain: bool,
    /// List all 256 indexes
    #[arg(long, group = "view", conflicts_with = "trials")]
    all: bool,
    /// List every amount of damage
    #[arg(long, group = "view", conflicts_with = "trials")]
    damage: bool,
    /// A result to aim for; it replaces the file's `want`
    #[arg(long, value_name = "RESULT", help_heading = "Plan")]
    want: Vec<String>,
    /// The battle index ($BE) now: say how long to delay [default: that of --state]
    #[arg(long, value_name = "N", value_parser = args::number::<u8>, help_heading = "Plan")]
    now: Option<u8>,
    /// How far the index moves from confirming until the action begins (find it with --trial)
    #[arg(long, value_name = "N", value_parser = args::number::<i16>, help_heading = "Plan")]
    #[arg(allow_negative_numbers = true, conflicts_with_all = ["seen", "trials"])]
    offset: Option<i16>,
    /// The same after an odd number of frames' delay
    #[arg(long, value_name = "N", value_parser = args::number::<i16>, help_heading = "Plan")]
    #[arg(allow_negative_numbers = true, conflicts_with_all = ["seen", "trials"])]
    odd_offset: Option<i16>,
    /// What the action did: list the indexes that fit
    #[arg(long, value_name = "RESULT", group = "view", help_heading = "Recover")]
    seen: Vec<String>,
    /// A delay in frames from one save state and what you then saw; a few give the offsets
    #[arg(long = "trial", value_name = "DELAY:RESULT", value_parser = trial)]
    #[arg(help_heading = "Recover")]
    trials: Vec<ActionTrial>,
    #[command(flatten)]
    flags: ActionFlags,
    #[command(flatten)]
    files: GameFiles,
}

fn trial(typed: &str) -> Result<ActionTrial> {
    let (delay, seen) = typed.split_once(':').ok_or_else(|| {
        Error::new("the trial has no delay").with_help("write it as \"2: 412\" or \"0: rare\"")
    })?;
    Ok(ActionTrial { delay: number::parse(delay)?, seen: vec![seen.to_owned()] })
}

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let has_file = self.action.as_deref().and_then(action_args::kind).is_none();
        self.answer(ui).map_err(|error| self.flags.at_flag(error, has_file))
    }

    fn scenario(&self, ui: &mut Ui) -> Result<ActionScenario> {
        let chosen = action_args::scenario(self.action.as_deref(), self.example.as_ref(), ui)?;
        let mut scenario = chosen.ok_or_else(|| {
            Error::new("there is no action").with_help(
                "name one, as in `steal --level 7 --target-level 5`, or give a file; or try \
                 --example ff6-steal",
            )
        })?;
        self.flags.apply(&mut scenario)?;
        if !self.want.is_empty() {
            scenario.want = self.want.clone();
        }
        scenario.now = self.now.or(scenario.now);
        scenario.offset = self.offset.or(scenario.offset);
        scenario.odd_offset = self.odd_offset.or(scenario.odd_offset);
        Ok(scenario)
    }

    fn answer(&self, ui: &mut Ui) -> Result<Exit> {
        let action = self.files.around(self.scenario(ui)?, ui)?;
        let is_spin =
            action.subject.action == Some(ActionKind::Slots) && action.subject.stops.is_some();
        if self.index.is_some() || is_spin {
            let reply = ui.ask(ActionRequest { index: self.index, trace: self.explain, action })?;
            return ui.show(&reply, &views::prediction(&reply, self.index));
        }
        if !self.seen.is_empty() || !self.trials.is_empty() {
            let seen = self.seen.clone();
            let reply =
                ui.ask(ActionRecoverRequest { seen, trials: self.trials.clone(), action })?;
            return ui.show(&reply, &views::recovery(&reply));
        }
        let listing = match (self.all, self.damage) {
            (true, _) => Listing::Indexes,
            (_, true) => Listing::Amounts,
            _ => Listing::Odds,
        };
        let reply = ui.ask(ActionOddsRequest { action })?;
        ui.show(&reply, &odds_view::report(&reply, listing))
    }
}
