//! `rogue.new-game`: all that a seed decides before level 1.

use crate::generator::Rng;
use crate::rules::looks::{Identity, Looks};
use crate::rules::{Class, Draw, KitItem, NewGame, Seed};
use luckwright_core::{Evidence, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::seed::{SeedFields, SeedInput};
use luckwright_request::Request;

/// Starts the game of one seed.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct NewGameRequest {
    /// The seed.
    pub seed: Option<SeedInput>,
    /// Whether to list the draws.
    pub trace: bool,
    /// The parts of a seed, in place of `seed`.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub fields: SeedFields,
}

/// The appearance of each kind, by the game's number for the kind.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Tables {
    /// Titles.
    pub scrolls: Vec<String>,
    /// Colours.
    pub potions: Vec<String>,
    /// Stones.
    pub rings: Vec<String>,
    /// Materials and forms, such as `brass wand`.
    pub sticks: Vec<String>,
    /// The same the other way round: by class, then by appearance.
    pub identities: Vec<Identity>,
}

impl From<&Looks> for Tables {
    fn from(looks: &Looks) -> Self {
        let [scrolls, potions, rings, sticks] = Class::DISGUISED.map(|class| looks.of(class));
        Self { scrolls, potions, rings, sticks, identities: looks.identities() }
    }
}

/// A new game.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NewGameReply {
    /// The seed's short form.
    pub seed: Seed,
    /// The generator just after seeding.
    pub state_after_seeding: Rng,
    /// What each item looks like.
    #[serde(flatten)]
    pub tables: Tables,
    /// The arrows in the pack.
    pub arrows: u8,
    /// The whole pack.
    pub kit: Vec<KitItem>,
    /// The generator from which level 1 is built.
    pub state_after_kit: Rng,
    /// The draws, if asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Vec<Draw>>,
    /// What is in doubt.
    pub notes: Vec<String>,
    /// How this is known.
    pub evidence: Evidence,
}

impl Request for NewGameRequest {
    const OP: &'static str = "rogue.new-game";
    type Reply = NewGameReply;

    fn answer(self, _: &dyn Progress) -> Result<NewGameReply> {
        let seed = self.fields.or_short(self.seed.as_ref())?;
        let mut trace = self.trace.then(Vec::new);
        let game = NewGame::explain(seed, &mut trace);
        Ok(NewGameReply {
            seed,
            state_after_seeding: seed.rng(),
            tables: Tables::from(&game.looks),
            arrows: game.arrows,
            kit: game.kit(),
            state_after_kit: game.state_after_kit,
            trace,
            notes: seed.build.caveat().into_iter().map(str::to_owned).collect(),
            evidence: seed.build.evidence(),
        })
    }
}
