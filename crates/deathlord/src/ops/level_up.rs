use crate::odds::Tries;
use crate::rules::level;
use crate::rules::level::Gain;
use crate::rules::{Attribute, Class, Distribution};
use luckwright_core::{Evidence, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use luckwright_request::Request;

/// The odds of each hit-point gain at training.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LevelUpRequest {
    /// The class, which decides the die.
    pub class: Class,
    /// The character's CON.
    pub con: u8,
    /// What to assume of the roll.
    #[serde(default)]
    pub distribution: Distribution,
}

/// Every gain.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LevelUpReply {
    /// The class.
    pub class: Class,
    /// The faces of its die.
    pub hit_die: u8,
    /// What CON adds to the roll.
    pub modifier: i16,
    /// Each roll, lowest first.
    pub gains: Vec<GainOdds>,
    /// The mean gain; `null` if some gain is unknown.
    pub mean_hp: Option<f64>,
    /// What was assumed of the roll.
    pub distribution: Distribution,
    /// What to know before trusting it.
    pub notes: Vec<String>,
    /// Always `assumed`.
    pub evidence: Evidence,
}

/// A gain, and what it takes to hold out for it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct GainOdds {
    /// The roll and its odds.
    #[serde(flatten)]
    pub gain: Gain,
    /// The trainings, reloading after each, that give this roll or better with 50, 90 and 99%.
    pub tries: [Tries; 3],
}

impl Request for LevelUpRequest {
    const OP: &'static str = "deathlord.level-up";
    type Reply = LevelUpReply;

    fn answer(self, _progress: &dyn Progress) -> Result<LevelUpReply> {
        let Self { class, con, distribution } = self;
        let gains = level::gains(class, con, distribution);
        let mean_hp = level::mean_gain(&gains);
        let mut notes = vec![format!(
            "Nobody has published how the die is rolled. This assumes `{distribution}`: {}, and \
             each reload gives a fresh roll.",
            distribution.meaning()
        )];
        if mean_hp.is_none() {
            notes.push("No source says what a total of less than 1 gains.".to_owned());
        }
        let with_tries = |gain: Gain| GainOdds { gain, tries: super::reroll_tries(gain.at_least) };
        Ok(LevelUpReply {
            class,
            hit_die: class.hit_die(),
            modifier: Attribute::modifier(con),
            gains: gains.into_iter().map(with_tries).collect(),
            mean_hp,
            distribution,
            notes,
            evidence: Evidence::Assumed,
        })
    }
}
