//! The odds of every formation in a ROM, for one party.

use luckwright_core::{Error, Result};
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use super::battle;
use crate::files::rom;
use crate::files::rom::Rom;
use crate::files::save::Save;
use crate::rules::battle::staging::Stage;
use crate::rules::battle::{Fight, Formation, Scenario};

/// How one formation opens.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Entry {
    /// The formation's number.
    pub id: u16,
    /// Its monsters.
    pub title: String,
    /// Of 60 frames, how many give each of the [openings](battle::OPENINGS); none where the rules
    /// forbid it, and 0 where they allow it but it never happens.
    pub frames: [Option<u64>; 6],
    /// Why the counts are missing, or what they assume.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

/// An entry for each formation. The scenario gives the party; its own formation is not used.
///
/// # Errors
/// If the party is wrong. A formation that cannot be fought gets a note instead.
pub fn census(scenario: &Scenario, rom: &Rom, save: Option<&Save>) -> Result<Vec<Entry>> {
    let stage = Stage::new(scenario, rom, save, scenario.players(Some(rom), save)?)?;
    let entry = |id: u16| {
        let formation = rom.formation(id);
        let title = formation.as_ref().map(Formation::title).unwrap_or_default();
        let staged = match rom.needs_opponent(id) {
            true => Err(Error::new("depends on the Colosseum's opponent")),
            false => formation.and_then(|formation| stage.stage(id, formation)),
        };
        let staged = match staged {
            Ok(staged) => staged,
            Err(error) => {
                return Ok(Entry {
                    id,
                    title,
                    frames: [None; 6],
                    note: Some(error.message().into()),
                });
            }
        };
        // Speeds do not touch the opening, so a stranger matters only through relics.
        let note = (!staged.strangers.is_empty()).then(|| "guest assumed without relics".into());
        let fight = Fight::new(rom.rules(), vec![staged.lineup], scenario.speed_setting(save))?;
        let count =
            |chance: battle::Chance| Some(chance.odds.hits()).filter(|&n| n > 0 || chance.never);
        Ok(Entry { id, title, frames: battle::openings(&fight).map(count), note })
    };
    // In two steps, so that the error is the lowest formation's whichever thread is first.
    let entries: Vec<Result<Entry>> = (0..rom::FORMATIONS).into_par_iter().map(entry).collect();
    entries.into_iter().collect()
}
