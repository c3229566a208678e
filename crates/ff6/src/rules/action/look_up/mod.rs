//! From a scenario to an action: fills in all that is given by name, and says what was assumed.

mod choices;
mod drops;
mod fighters;
mod sources;
mod state;

use luckwright_core::{Evidence, Result};

use super::checked::Action;
use super::limits::left_out;
use super::scenario::ActionScenario;
use crate::files::battle_ram::BattleRam;
use crate::files::rom::{self, Rom};
use crate::files::save::Save;
use sources::Sources;
use state::LookUp;

impl ActionScenario {
    /// Checks it, and looks up whatever it gives by name. If `work_ram` is 16 KiB or more of a
    /// battle under way, the fighters are as they stand in it.
    ///
    /// # Errors
    /// If it is incomplete, needs a file that it was not given, or is outside the rules.
    pub fn action(
        &self,
        rom: Option<&Rom>,
        save: Option<&Save>,
        work_ram: Option<&[u8]>,
    ) -> Result<Action> {
        let kind = self.kind()?;
        let sources = Sources { rom, save, battle: work_ram.and_then(BattleRam::new) };
        if sources.battle.is_some_and(|battle| rom::is_colosseum(battle.formation())) {
            return Err(left_out("the Colosseum"));
        }
        let mut look_up = LookUp {
            sources,
            filled: self.clone(),
            notes: Vec::new(),
            evidence: Evidence::OriginalCode,
        };
        let target = kind.has_target().then(|| look_up.fighters(kind)).transpose()?;
        if self.has_victory() {
            look_up.victory(target.as_ref())?;
        }
        look_up.moves(kind)?;
        let mut action = Action::new(look_up.filled, sources.rom)?;
        action.known_items = sources.tables().map(Rom::items_named).unwrap_or_default();
        action.notes = look_up.notes;
        action.evidence = look_up.evidence;
        Ok(action)
    }
}
