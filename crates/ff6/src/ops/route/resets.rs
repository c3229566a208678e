//! `ff6.resets`: from one seed to a better one.

use crate::files::game::GameFile;
use crate::files::save::Save;
use crate::plan::resets;
use crate::plan::resets::{Allowance, Way};
use crate::rules::field::Counters;
use luckwright_core::words::counted;
use luckwright_core::{Error, Evidence, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::sheet::resets_in_full;
use crate::ops::files::{read_game_file, read_work_ram};
use luckwright_request::{Blob, Request};

/// The seed now, and what resets cost.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ResetCosts {
    /// The seed of the game as it is loaded now.
    pub seed: Option<u8>,
    /// In place of `seed`: a save file, which has yet to be loaded; or a save state.
    pub save_base64: Option<Blob>,
    /// In place of `seed`: a save state or work RAM, which shows the seed for a while after a load.
    pub work_ram_base64: Option<Blob>,
    /// What a reset costs; 1 by default.
    pub reset_cost: Option<u32>,
    /// What a half reset costs; 1 by default.
    pub half_reset_cost: Option<u32>,
    /// The most resets; no limit by default.
    pub max_resets: Option<u32>,
    /// The most half resets; no limit by default.
    pub max_half_resets: Option<u32>,
}

impl ResetCosts {
    /// The seed byte, and whether the game has been loaded with it.
    pub(super) fn present(&self) -> Result<Option<(u8, bool)>> {
        match (self.seed, &self.save_base64) {
            (Some(_), Some(_)) => {
                Err(Error::new("there is both a seed and a save").with_help("give one").at("seed"))
            }
            (_, Some(file)) if let GameFile::Cartridge(file) = read_game_file(file)? => {
                Ok(Some((file.seed(), false)))
            }
            (seed, _) => {
                let running = self.running()?;
                Ok(seed.or_else(|| Counters::of(&running?).seed()).map(|seed| (seed, true)))
            }
        }
    }

    /// The game in play, if either file holds one.
    pub(super) fn running(&self) -> Result<Option<Save>> {
        let work_ram = match self.save_base64.as_ref().map(read_game_file).transpose()? {
            Some(GameFile::Running(work_ram)) => Some(work_ram),
            _ => self.work_ram_base64.as_ref().map(read_work_ram).transpose()?,
        };
        Ok(work_ram.map(|work_ram| work_ram.save().clone()))
    }

    /// The ways from the present seed, if there is one, to each of `targets`.
    pub(super) fn ways_to(&self, targets: &[u8]) -> Result<Option<Vec<Way>>> {
        let allowance = Allowance {
            max_resets: self.max_resets.unwrap_or(u32::MAX),
            max_half_resets: self.max_half_resets.unwrap_or(u32::MAX),
            reset_cost: self.reset_cost.unwrap_or(1),
            half_reset_cost: self.half_reset_cost.unwrap_or(1),
        };
        Ok(self.present()?.map(|(seed, loaded)| resets::ways_to(seed, targets, allowance, loaded)))
    }
}

/// The cheapest resets and half resets from one seed to any of some others.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct ResetsRequest {
    /// The seeds wanted.
    pub to: Vec<u8>,
    /// Where from, and at what cost.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub from: ResetCosts,
}

/// The reply to [`ResetsRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ResetsReply {
    /// The cheapest way to each wanted seed that can be reached, cheapest first.
    pub ways: Vec<Way>,
    /// The cheapest of them in words.
    pub advice: Option<String>,
    /// If none can be, why.
    pub no_answer: Option<String>,
    /// How it is known.
    pub evidence: Evidence,
}

impl Request for ResetsRequest {
    const OP: &'static str = "ff6.resets";
    type Reply = ResetsReply;

    fn answer(self, _: &dyn Progress) -> Result<ResetsReply> {
        if self.to.is_empty() {
            return Err(Error::new("no seed is wanted").with_help("list one or more").at("to"));
        }
        let unknown = || {
            Error::new("the present seed is not known")
                .with_help("give it, a save, or a state made just after a load")
                .at("seed")
        };
        let ways = self.from.ways_to(&self.to)?.ok_or_else(unknown)?;
        let why = match self.from.max_half_resets {
            Some(0) => "resets alone keep the seed odd or even; allow a half reset, or more resets",
            _ => "allow more resets or half resets",
        };
        Ok(ResetsReply {
            no_answer: ways
                .is_empty()
                .then(|| format!("none of those seeds is within reach: {why}")),
            advice: ways.first().map(advice),
            evidence: Evidence::OriginalCode,
            ways,
        })
    }
}

/// A way to a seed: its resets counted, and then in the order they are made.
pub(super) fn advice(way: &Way) -> String {
    let Way { seed, resets, half_resets, .. } = *way;
    match (resets, half_resets) {
        (0, _) => format!("stay on seed {seed}"),
        (_, 0) => format!("{}, to seed {seed}", counted(resets, "reset")),
        _ => format!(
            "{} and {}, to seed {seed}. {}.",
            counted(half_resets, "half reset"),
            counted(resets, "reset"),
            resets_in_full(resets, half_resets)
        ),
    }
}
