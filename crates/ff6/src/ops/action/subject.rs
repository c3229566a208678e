//! What the replies about an action share.

use luckwright_core::{Cure, Error, Locate, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::files::battle_ram::BattleRam;
use crate::ops::files::{Game, WithFiles};
use crate::rules::action::{Action, ActionOutcome, ActionScenario, Detail, Want};

/// Which action a reply is about.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ActionHeading {
    /// Who does what to whom.
    pub title: String,
    /// The values that the outcomes rest on.
    pub about: Vec<Detail>,
}

/// What an action does from one index.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct IndexOutcome {
    /// The index as it begins.
    pub index: u8,
    /// The outcome in a few words.
    pub words: String,
    /// In a reply with `groups`, the position of this outcome's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<usize>,
    /// In a reply with `damage`, what all strikes deal together.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<u16>,
    /// Whether it meets `want`, if anything is wanted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wanted: Option<bool>,
    /// The outcome, as `ff6.action` gives it.
    #[serde(flatten)]
    pub outcome: ActionOutcome,
}

/// A request's action, looked up in its files.
pub(super) struct Subject {
    pub(super) game: Game,
    pub(super) action: Action,
    pub(super) want: Want,
}

impl Subject {
    pub(super) fn of(request: &WithFiles<ActionScenario>) -> Result<Self> {
        let game = request.game()?;
        let work_ram = game.work_ram.as_ref().map(|work_ram| work_ram.bytes());
        let action = request.subject.action(game.rom.as_ref(), game.save.as_ref(), work_ram)?;
        let want = Want::parse(&action, &request.subject.want).at("want")?;
        Ok(Self { game, action, want })
    }

    pub(super) fn heading(&self) -> ActionHeading {
        ActionHeading { title: self.action.title(), about: self.action.details() }
    }

    pub(super) fn notes(&self) -> Vec<String> {
        [&self.game.notes(), self.action.notes()].concat()
    }

    pub(super) fn wanted(&self, outcome: &ActionOutcome) -> Option<bool> {
        (!self.want.is_empty()).then(|| self.want.holds(outcome))
    }

    pub(super) fn row(&self, index: u8, outcome: ActionOutcome) -> IndexOutcome {
        let wanted = self.wanted(&outcome);
        IndexOutcome { index, words: outcome.words(), group: None, amount: None, wanted, outcome }
    }
}

/// The battle that a request's state is in, if any.
pub(super) fn battle(game: &Game) -> Option<BattleRam<'_>> {
    BattleRam::new(game.work_ram.as_ref()?.bytes())
}

/// The refusal to delay or calibrate running away.
pub(super) fn starts_with_the_battle() -> Error {
    Error::new("running away starts with the battle, and cannot be delayed")
        .with_help("choose the frame that the battle starts on")
        .with_cure(Cure::Ask("ff6.battle"))
}
