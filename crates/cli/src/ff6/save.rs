//! `luckwright ff6 save`.

use std::path::PathBuf;

use luckwright_core::Result;
use luckwright_ff6::ops::SaveRequest;
use luckwright_ff6::rules::battle::Member;

use super::files::{RomArg, read_save};
use super::list;
use crate::report::{Cell, Report, Table};
use crate::ui::{Exit, Ui};

/// The seed and the slots of a save file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  luckwright ff6 save ff6.srm --rom ff6.sfc")]
pub(crate) struct Args {
    /// The save file (.srm), or a save state that holds one
    file: PathBuf,
    #[command(flatten)]
    rom: RomArg,
}

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let (save_base64, rom_base64) = (read_save(&self.file, ui)?, self.rom.read(ui)?);
        let reply = ui.ask(SaveRequest { save_base64, rom_base64 })?;
        let member = |member: &Member| {
            format!("{} (speed {})", member.called().unwrap_or("unnamed"), member.speed)
        };
        let mut table = Table::new(["Slot", "Map", "Steps", "Danger", "Battle speed", "Party"]);
        for slot in &reply.slots {
            let party = slot.party.as_ref().map(|party| list(party.iter().map(member)));
            table.row([
                slot.slot.into(),
                slot.map.into(),
                slot.steps.into(),
                slot.saved_state.danger.into(),
                slot.battle_speed.into(),
                party.unwrap_or_else(|| "(needs --rom)".into()).into(),
            ]);
        }
        let mut report = Report::new();
        report
            .fact("Seed byte", reply.sram_seed)
            .fact("Seed after a load", Cell::maybe(reply.next_seed));
        report.fact("Last saved to", format!("slot {}", reply.last_saved_slot)).table(table);
        ui.show(&reply, report.evidence(reply.evidence).warn(&reply.notes))
    }
}
