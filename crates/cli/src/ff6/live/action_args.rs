//! The flags that choose an action for `watch` and the overlay to time.

use luckwright_core::{Error, Result};
use luckwright_ff6::rules::action::ActionScenario;

use crate::args;
use crate::ff6::action::ChosenAction;
use crate::ui::Ui;

const HEADING: &str = "An action in battle";

#[derive(clap::Args)]
pub(super) struct TimedAction {
    /// How far the index moves from confirming it at an even index until it begins
    #[arg(long, value_name = "N", value_parser = args::number::<i16>, help_heading = HEADING)]
    #[arg(allow_negative_numbers = true)]
    action_offset: Option<i16>,
    /// The same from an odd index [default: 2 less]
    #[arg(long, value_name = "N", value_parser = args::number::<i16>, help_heading = HEADING)]
    #[arg(allow_negative_numbers = true, requires = "action_offset")]
    action_odd_offset: Option<i16>,
    #[command(flatten)]
    chosen: ChosenAction,
}

impl TimedAction {
    /// `None` if no action is chosen.
    pub(super) fn read(&self, ui: &mut Ui) -> Result<Option<ActionScenario>> {
        let mut chosen = self.chosen.read(ui)?;
        if self.action_offset.is_some() {
            let none = || Error::new("no action is chosen").with_help("add --action");
            let scenario = chosen.as_mut().ok_or_else(|| none().at("action_offset"))?;
            scenario.now = None;
            scenario.offset = self.action_offset;
            scenario.odd_offset = self.action_odd_offset;
        }
        Ok(chosen)
    }
}
