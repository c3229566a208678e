//! `rogue.rng`: the generator on its own.

use crate::files::save::Save;
use crate::generator::Rng;
use luckwright_core::{Error, Evidence, Locate, Progress, Result, number};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::keys::required;
use super::save::SavedGame;
use super::seed::{SeedFields, SeedInput};
use luckwright_request::{Blob, Request};

/// What to do with the generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "RogueRngOp")]
#[non_exhaustive]
pub enum RngOp {
    /// Move `state` on by `count` steps.
    Step,
    /// Move `state` back by `count` steps.
    Rewind,
    /// One 8-bit draw for each of `ranges`.
    Rnd,
    /// One 16-bit draw for each of `ranges`.
    Rnd16,
    /// Roll `dice` dice of `sides` sides.
    Roll,
    /// The state just after seeding.
    Seed,
    /// Read the saved game in `file_base64`.
    ReadSave,
}

/// Steps, draws or seeds the generator.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RngRequest {
    /// What to do.
    pub op: RngOp,
    /// 26 hex digits, `s0` first.
    pub state: Option<String>,
    /// How many steps.
    pub count: Option<u64>,
    /// The range of each draw.
    pub ranges: Option<Vec<u16>>,
    /// How many dice.
    pub dice: Option<u8>,
    /// The sides of each die.
    pub sides: Option<u16>,
    /// A saved game.
    pub file_base64: Option<Blob>,
    /// A seed.
    pub seed: Option<SeedInput>,
    /// The parts of a seed, in place of `seed`.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub fields: SeedFields,
}

/// The generator afterwards, and what it gave.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum RngReply {
    /// For every `op` but `read_save`.
    Drawn {
        /// The state afterwards.
        state: Rng,
        /// For `rnd` and `rnd16`, each draw.
        #[serde(skip_serializing_if = "Option::is_none")]
        values: Option<Vec<u16>>,
        /// For `roll`, the sum.
        #[serde(skip_serializing_if = "Option::is_none")]
        value: Option<u32>,
        /// How this is known.
        evidence: Evidence,
    },
    /// For `read_save`.
    Saved {
        /// The saved game.
        #[serde(flatten)]
        game: Box<SavedGame>,
        /// How this is known.
        evidence: Evidence,
    },
}

impl Request for RngRequest {
    const OP: &'static str = "rogue.rng";
    type Reply = RngReply;

    fn answer(self, _: &dyn Progress) -> Result<RngReply> {
        self.refuse_unused_keys()?;
        let (mut values, mut value, mut evidence) = (None, None, Evidence::OriginalCode);
        let mut state = match self.op {
            RngOp::ReadSave => {
                let save =
                    Save::read(&required(self.file_base64, "file_base64")?).at("file_base64")?;
                return Ok(RngReply::Saved {
                    game: Box::new(SavedGame::new(&save, None)),
                    evidence,
                });
            }
            RngOp::Seed => {
                let seed = self.fields.or_short(self.seed.as_ref())?;
                evidence = seed.build.evidence();
                seed.rng()
            }
            _ => required(self.state, "state")?.parse::<Rng>().at("state")?,
        };
        match self.op {
            RngOp::Step => state.jump(required(self.count, "count")?),
            RngOp::Rewind => state.rewind(required(self.count, "count")?).at("state")?,
            RngOp::Rnd | RngOp::Rnd16 => {
                let draw = |(at, range): (usize, u16)| match self.op {
                    RngOp::Rnd => Ok(state.rnd(number::narrow(range.into()).at(at)?).into()),
                    _ => Ok(state.rnd16(range)),
                };
                let ranges = required(self.ranges, "ranges")?.into_iter().enumerate();
                values = Some(ranges.map(draw).collect::<Result<_>>().at("ranges")?);
            }
            RngOp::Roll => {
                value =
                    Some(state.roll(required(self.dice, "dice")?, required(self.sides, "sides")?));
            }
            RngOp::Seed | RngOp::ReadSave => {}
        }
        Ok(RngReply::Drawn { state, values, value, evidence })
    }
}

impl RngRequest {
    fn refuse_unused_keys(&self) -> Result<()> {
        use RngOp::*;
        let keys: [(&str, bool, &[RngOp]); 7] = [
            ("state", self.state.is_some(), &[Step, Rewind, Rnd, Rnd16, Roll]),
            ("count", self.count.is_some(), &[Step, Rewind]),
            ("ranges", self.ranges.is_some(), &[Rnd, Rnd16]),
            ("dice", self.dice.is_some(), &[Roll]),
            ("sides", self.sides.is_some(), &[Roll]),
            ("file_base64", self.file_base64.is_some(), &[ReadSave]),
            ("seed", self.seed.is_some() || self.fields != SeedFields::default(), &[Seed]),
        ];
        match keys.into_iter().find(|(_, given, ops)| *given && !ops.contains(&self.op)) {
            Some((key, ..)) => {
                Err(Error::new("this op does not use it").with_help("leave it out").at(key))
            }
            None => Ok(()),
        }
    }
}
