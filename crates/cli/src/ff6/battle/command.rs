//! `luckwright ff6 battle`.

use luckwright_core::{Error, Result, text};
use luckwright_ff6::ops::{
    BattleRecoverRequest, BattleRequest, FramesRequest, TimingRequest, Trial,
};
use luckwright_ff6::rules::battle::Frame;

use super::fight_args::{FormationArgs, PartyArgs};
use super::running::RunningArgs;
use super::timing_args::TimingArgs;
use super::{frames_view, press_view, recover_view, start_view};
use crate::args;
use crate::ui::{Exit, Ui};

const AFTER_HELP: &str = "\
Conditions, for --want, --seen and --trial:
  front, back, pincer, side, preemptive, \"variant 2\"
  \"Terra first\"                  her gauge fills before any other
  \"Terra before monsters\"        each on the left is ready before any on the right
  \"Wedge then Guard then Terra\"  they are ready in this order, others aside
  \"Terra gauge 200\"              her gauge starts at 200 or more, of 255
  \"party escapes by 70\"          with L and R held, they get away (by that tick, if given)
  Join them with not, and, or and brackets. Those between commas must all hold.

Examples:
  luckwright ff6 battle --example ff6-first-fight
  luckwright ff6 battle --example ff6-first-fight --frame 17 --explain
  luckwright ff6 battle --example ff6-first-fight --seen \"Vicks then Guard then Terra\"
  luckwright ff6 battle --example ff6-full-party --place field --sprint-shoes --now 10 --phase 2
  luckwright ff6 battle --example ff6-full-party --run-away --run-values 5,4,4,4
  luckwright ff6 battle --party 40,34,30,37 --monsters 30,30 --want preemptive --place world";

/// What a fight does on each of the 60 frames it can start on, and when to press
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// Show this frame, 1 to 60, in full
    #[arg(long, value_name = "N", value_parser = args::value::<Frame>, group = "view")]
    frame: Option<Frame>,
    /// List each draw of that frame
    #[arg(long, requires = "frame")]
    explain: bool,
    /// Show only the odds
    #[arg(long, group = "view")]
    odds: bool,
    /// Mark the frames on which this holds; it replaces the file's `want`
    #[arg(long, value_name = "CONDITION")]
    want: Vec<String>,
    /// Show what pressing the direction at this counter gives; it needs --place
    #[arg(long, value_name = "N", value_parser = args::value::<Frame>, group = "view")]
    press: Option<Frame>,
    /// What you saw in a battle: list the frames that fit
    #[arg(long, value_name = "CONDITION", group = "view", help_heading = "Recover")]
    seen: Vec<String>,
    /// The counter as you set off and what you then saw; several give the offset
    #[arg(long = "trial", value_name = "COUNTER:CONDITION", value_parser = trial, group = "view")]
    #[arg(help_heading = "Recover")]
    trials: Vec<Trial>,
    /// By how many frames each trial's counter may be out
    #[arg(long, value_name = "FRAMES", value_parser = args::number::<u8>, requires = "trials")]
    #[arg(help_heading = "Recover")]
    tolerance: Option<u8>,
    #[command(flatten)]
    party: PartyArgs,
    #[command(flatten)]
    formation: FormationArgs,
    #[command(flatten)]
    timing: TimingArgs,
    #[command(flatten)]
    running: RunningArgs,
}

fn trial(typed: &str) -> Result<Trial> {
    let typed = text::as_typed(typed).replace('"', "");
    let (counter, seen) = typed.split_once(':').ok_or_else(|| {
        Error::new("the trial has no counter").with_help("write it as \"17: front, Terra first\"")
    })?;
    Ok(Trial { counter: args::value(counter)?, seen: vec![seen.to_owned()] })
}

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let mut fight = self.party.read(ui)?;
        self.formation.apply(&mut fight.subject);
        if !self.want.is_empty() {
            fight.subject.want = self.want;
        }
        if self.press.is_some() && self.timing.has_lone_phase() {
            fight.subject.now = None;
        }
        self.timing.apply(&mut fight.subject);
        self.running.apply(&mut fight.subject)?;
        let title = fight.subject.title.clone();
        if let Some(frame) = self.frame {
            let reply = ui.ask(BattleRequest { frame, trace: self.explain, fight })?;
            return ui.show(&reply, &start_view::report(title, &reply));
        }
        if !self.seen.is_empty() || !self.trials.is_empty() {
            let tolerance = self.tolerance.unwrap_or(0);
            let reply = ui.ask(BattleRecoverRequest {
                seen: self.seen,
                trials: self.trials,
                tolerance,
                fight,
            })?;
            return ui.show(&reply, &recover_view::report(title, &reply));
        }
        if let Some(press) = self.press {
            let reply = ui.ask(TimingRequest { press, map: None, fight })?;
            return ui.show(&reply, &press_view::one_press(title, &reply));
        }
        let reply = ui.ask(FramesRequest(fight))?;
        ui.show(&reply, &frames_view::report(title, &reply, self.odds))
    }
}
