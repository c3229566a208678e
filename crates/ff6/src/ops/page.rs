//! `page.ff6-*`: what the page keeps of a dropped ROM, and copies out of a dropped save.

use std::collections::BTreeSet;

use crate::files::game::GameFile;
use crate::files::rom::Rom;
use crate::files::save::{ACTOR_NAMES, Save};
use crate::ops::files::{Game, read_game_file, read_rom};
use crate::rules::Pick;
use crate::rules::battle::{Guest, Member, Scenario};
use crate::rules::field::Counters;
use luckwright_core::{Error, Locate, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use luckwright_request::{Blob, Operation, Request};

pub(super) const OPERATIONS: &[Operation] = &[
    Operation::of::<OpenRom>().only_on_page(),
    Operation::of::<OpenSave>().only_on_page(),
    Operation::of::<SavedStart>().only_on_page(),
    Operation::of::<SavedParty>().only_on_page(),
];

/// Checks a ROM and cuts it down to its tables, so that later requests stay small.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct OpenRom {
    /// A ROM of the game or of a hack.
    rom_base64: Blob,
}

/// What the ROM is.
#[derive(Debug, Serialize, JsonSchema)]
struct OpenRomReply {
    /// Its tables, which any `rom_base64` takes in its place. They are still the game's data.
    extract_base64: Blob,
    /// Such as `US 1.0`; null for a hack.
    version: Option<&'static str>,
    /// Of the image, in hex.
    crc32: String,
}

impl Request for OpenRom {
    const OP: &'static str = "page.ff6-rom";
    type Reply = OpenRomReply;

    fn answer(self, _: &dyn Progress) -> Result<OpenRomReply> {
        let rom = Rom::read(&self.rom_base64).at("rom_base64")?;
        let crc32 = format!("{:08X}", rom.crc32());
        Ok(OpenRomReply { extract_base64: rom.extract().into(), version: rom.version(), crc32 })
    }
}

/// Checks a save file.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct OpenSave {
    /// A save file (`.srm`), a save state or a dump of work RAM.
    save_base64: Blob,
}

/// What the save file holds.
#[derive(Debug, Serialize, JsonSchema)]
struct OpenSaveReply {
    /// The slots that the game would offer to load.
    slots: Vec<u8>,
    /// The slot last saved to.
    last_saved_slot: Option<u8>,
    /// Whether it is a game in play, which has no slots.
    is_state: bool,
    /// For such a game, its work RAM, which any `save_base64` takes in the file's place.
    work_ram_base64: Option<Blob>,
}

impl Request for OpenSave {
    const OP: &'static str = "page.ff6-save";
    type Reply = OpenSaveReply;

    fn answer(self, _: &dyn Progress) -> Result<OpenSaveReply> {
        Ok(match read_game_file(&self.save_base64)? {
            GameFile::Cartridge(file) => OpenSaveReply {
                slots: file.valid_slots(),
                last_saved_slot: Some(file.last_saved_slot()),
                is_state: false,
                work_ram_base64: None,
            },
            GameFile::Running(work_ram) => OpenSaveReply {
                slots: Vec::new(),
                last_saved_slot: None,
                is_state: true,
                work_ram_base64: Some(work_ram.bytes().to_vec().into()),
            },
        })
    }
}

/// Spells out all that a route takes from a save, so that its link or TOML file needs none.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedStart {
    /// A save file (`.srm`), a save state or a dump of work RAM.
    save_base64: Blob,
    /// Its slot, 1 to 3; by default the one last saved to.
    save_slot: Option<u8>,
}

/// Keys of a route.
#[derive(Debug, Serialize, JsonSchema)]
struct SavedStartReply {
    /// The seed byte just after the load.
    seed: Option<u8>,
    /// Danger at the start.
    danger: u16,
    /// In place of both, for a game in play: its counters as they stand.
    state: Option<Counters>,
    /// The formations already met.
    veldt_formations: Vec<u16>,
}

impl Request for SavedStart {
    const OP: &'static str = "page.ff6-start";
    type Reply = SavedStartReply;

    fn answer(self, _: &dyn Progress) -> Result<SavedStartReply> {
        let game = Game::of_rom(None)?.with_save(&self.save_base64, self.save_slot)?;
        Ok(SavedStartReply {
            seed: game.start.and_then(|start| start.seed),
            danger: game.start.map_or(0, |start| start.state.danger),
            state: game.work_ram.map(|work_ram| Counters::of(work_ram.save())),
            veldt_formations: game.save.map(|save| save.veldt_formations()).unwrap_or_default(),
        })
    }
}

/// Spells out all that a fight takes from a save, so that its link or TOML file needs none.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedParty {
    /// The ROM, for what the equipment does.
    rom_base64: Blob,
    /// A save file (`.srm`), a save state or a dump of work RAM.
    save_base64: Blob,
    /// Its slot, 1 to 3; by default the one last saved to.
    save_slot: Option<u8>,
}

/// Keys of a fight.
#[derive(Debug, Serialize, JsonSchema)]
struct SavedPartyReply {
    /// The party, the menu's two speeds, the swaps, whether Gau has joined, and the guests.
    keys: Scenario,
}

impl Request for SavedParty {
    const OP: &'static str = "page.ff6-party";
    type Reply = SavedPartyReply;

    fn answer(self, _: &dyn Progress) -> Result<SavedPartyReply> {
        let rom = read_rom(&self.rom_base64)?;
        let game = Game::of_rom(None)?.with_save(&self.save_base64, self.save_slot)?;
        let save = game.save.ok_or_else(|| Error::missing("save_base64"))?;
        let party = save.party(&rom);
        let keys = Scenario {
            battle_speed: Some(save.battle_speed()),
            message_speed: Some(save.message_speed()),
            swaps: Some(save.swaps()).filter(|&swaps| swaps != 0),
            gau_joined: Some(save.gau_joined()),
            guests: guests(&rom, &save, &party),
            party: party.into_iter().map(without_information).collect(),
            ..Scenario::default()
        };
        Ok(SavedPartyReply { keys })
    }
}

/// The page has no field for what changes no answer.
fn without_information(member: Member) -> Member {
    Member { base_speed: None, items: Vec::new(), ..member }
}

/// The save's characters outside the party whom some formation may bring in.
fn guests(rom: &Rom, save: &Save, party: &[Member]) -> Vec<Guest> {
    let records = (0..=u8::MAX).map_while(|number| rom.guest_record(number).ok());
    let mut actors: BTreeSet<u8> =
        records.flat_map(|record| record.entries).map(|entry| entry.actor).collect();
    actors.retain(|&actor| party.iter().all(|member| member.actor != Some(actor)));
    let guest = |actor: u8| {
        let member = save.character(rom, actor)?;
        let usual_name = ACTOR_NAMES.get(usize::from(actor));
        let actor = usual_name.map_or(Pick::Number(actor.into()), |&name| Pick::Name(name.into()));
        Some(Guest {
            name: member.name,
            status: member.status,
            immune: member.immune,
            gale_hairpin: member.gale_hairpin,
            back_guard: member.back_guard,
            ..Guest::new(actor, member.speed)
        })
    };
    actors.into_iter().filter_map(guest).collect()
}
