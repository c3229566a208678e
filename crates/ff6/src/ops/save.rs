//! `ff6.save`: what a save file holds.

use crate::files::save::SaveFile;
use crate::rules::battle::Member;
use crate::rules::field::{Counters, Start};
use luckwright_core::{Evidence, Locate, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::files::Game;
use luckwright_request::{Blob, Request};

/// The seed and the slots of a save file.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SaveRequest {
    /// The save file (`.srm`), or a save state, whose cartridge holds one.
    pub save_base64: Blob,
    /// A ROM, for what the party's equipment does.
    pub rom_base64: Option<Blob>,
}

/// A slot that can be loaded.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct SlotInfo {
    /// 1 to 3.
    pub slot: u8,
    /// The sum that guards it.
    pub checksum: u16,
    /// The map; 0 and 1 are the world maps.
    pub map: u16,
    /// The party's column on that map, in tiles.
    pub x: u8,
    /// Its row.
    pub y: u8,
    /// The steps walked.
    pub steps: u32,
    /// The menu's battle speed.
    pub battle_speed: u8,
    /// The counters as saved. A load keeps only the danger; restarting after a defeat keeps all.
    pub saved_state: Counters,
    /// The formations that the Veldt can give.
    pub veldt_formations: Vec<u16>,
    /// With a ROM: the party, as `ff6.battle` takes it.
    pub party: Option<Vec<Member>>,
}

/// The reply to [`SaveRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct SaveReply {
    /// The slot last saved to.
    pub last_saved_slot: u8,
    /// The seed byte as it is stored.
    pub sram_seed: u8,
    /// The seed that the next load will leave.
    pub next_seed: Option<u8>,
    /// The slots that can be loaded.
    pub slots: Vec<SlotInfo>,
    /// Those that are empty or damaged.
    pub invalid_slots: Vec<u8>,
    /// How it is known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for SaveRequest {
    const OP: &'static str = "ff6.save";
    type Reply = SaveReply;

    fn answer(self, _: &dyn Progress) -> Result<SaveReply> {
        let game = Game::of_rom(self.rom_base64.as_ref())?;
        let file = SaveFile::read(&self.save_base64).at("save_base64")?;
        let (mut slots, mut invalid_slots, mut notes) = (Vec::new(), Vec::new(), game.notes());
        for slot in 1..=3 {
            match file.slot(Some(slot)) {
                Ok(save) => slots.push(SlotInfo {
                    slot,
                    checksum: save.checksum(),
                    map: save.map(),
                    x: save.position().0,
                    y: save.position().1,
                    steps: save.steps(),
                    battle_speed: save.battle_speed(),
                    saved_state: Counters::of(&save),
                    veldt_formations: save.veldt_formations(),
                    party: game.rom.as_ref().map(|rom| save.party(rom)),
                }),
                Err(error) => {
                    invalid_slots.push(slot);
                    notes.push(error.message().to_owned());
                }
            }
        }
        Ok(SaveReply {
            last_saved_slot: file.last_saved_slot(),
            sram_seed: file.seed(),
            next_seed: Start::loaded(file.seed(), 0).seed,
            slots,
            invalid_slots,
            // Where the slots lie in the file was read, not run.
            evidence: Evidence::Disassembly,
            notes,
        })
    }
}
