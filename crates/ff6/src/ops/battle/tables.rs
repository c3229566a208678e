//! `ff6.rng`, `ff6.formations` and `ff6.census`: looking through the game's tables.

use crate::files::rom;
use crate::generator::BattleGenerator;
use crate::odds::battle::OPENINGS;
use crate::odds::census;
use crate::odds::census::Entry;
use crate::rules::battle::{Formation, Scenario};
use luckwright_core::{Evidence, Locate, Progress, Result, number, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ops::files::{Game, WithFiles, read_rom};
use luckwright_request::{Blob, Request};

/// The next results of the battle generator's three functions.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RngRequest {
    /// The index now (`$BE`).
    pub index: u8,
    /// How many draws, 1 to 256.
    pub count: u16,
    /// The `n` of `below(n)`.
    pub below: u8,
    /// A ROM, if its table may differ.
    pub rom_base64: Option<Blob>,
}

impl Default for RngRequest {
    fn default() -> Self {
        Self { index: 0, count: 16, below: 100, rom_base64: None }
    }
}

/// What each function would give if it made this draw.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct RngDraw {
    /// Where in the table it reads.
    pub index: u8,
    /// `C2/4B5A`.
    pub byte: u8,
    /// `C2/4B65`.
    pub below: u8,
    /// `C2/4B53`.
    pub coin: bool,
}

/// The reply to [`RngRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct RngReply {
    /// The draws, in order.
    pub draws: Vec<RngDraw>,
    /// How it is known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for RngRequest {
    const OP: &'static str = "ff6.rng";
    type Reply = RngReply;

    fn answer(self, _: &dyn Progress) -> Result<RngReply> {
        let count = number::within(self.count, 1..=256).at("count")?;
        let game = Game::of_rom(self.rom_base64.as_ref())?;
        let mut generator = BattleGenerator::new(game.rules().table(), self.index);
        let draw = |_| {
            let (below, coin) = ({ generator }.below(self.below), { generator }.coin());
            let byte = generator.byte();
            RngDraw { index: generator.index(), byte, below, coin }
        };
        let draws = (0..count).map(draw).collect();
        Ok(RngReply { draws, evidence: Evidence::OriginalCode, notes: game.notes() })
    }
}

/// A ROM's formations, found by their monsters.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FormationsRequest {
    /// The ROM.
    pub rom_base64: Blob,
    /// Names or parts of names with commas between, or a formation's number; empty for all.
    #[serde(default)]
    pub text: String,
}

/// A formation that was found.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct FoundFormation {
    /// Its monsters in a few words.
    pub title: String,
    /// The formation, as `ff6.battle` takes it.
    pub formation: Formation,
}

/// The reply to [`FormationsRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct FormationsReply {
    /// In order of number.
    pub formations: Vec<FoundFormation>,
    /// If there is none, why.
    pub no_answer: Option<String>,
    /// How it is known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for FormationsRequest {
    const OP: &'static str = "ff6.formations";
    type Reply = FormationsReply;

    fn answer(self, _: &dyn Progress) -> Result<FormationsReply> {
        let rom = read_rom(&self.rom_base64)?;
        let found = rom.find_formations(&self.text)?;
        let view = |formation: Formation| FoundFormation { title: formation.title(), formation };
        Ok(FormationsReply {
            no_answer: (found.is_empty())
                .then(|| format!("no formation has all of {}", text::quote(&self.text))),
            formations: found.into_iter().map(view).collect(),
            evidence: Evidence::OriginalCode,
            notes: rom.note().into_iter().collect(),
        })
    }
}

/// How every formation in a ROM opens, for one party. The scenario's own formation is not used.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct CensusRequest(pub WithFiles<Scenario>);

/// The reply to [`CensusRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct CensusReply {
    /// What each of an entry's six counts is of.
    pub openings: [&'static str; 6],
    /// In order of number.
    pub formations: Vec<Entry>,
    /// How it is known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for CensusRequest {
    const OP: &'static str = "ff6.census";
    type Reply = CensusReply;

    fn answer(self, _: &dyn Progress) -> Result<CensusReply> {
        let game = self.0.game()?;
        let rom = game.rom.as_ref().ok_or_else(|| rom::needed("a census"))?;
        Ok(CensusReply {
            openings: OPENINGS.map(|(name, ..)| name),
            formations: census::census(&self.0.subject, rom, game.save.as_ref())?,
            evidence: Evidence::OriginalCode,
            notes: game.notes(),
        })
    }
}
