//! `ff6.verify`: a ROM's own random routines, run and compared with our model.

mod contract;
mod moved;

use crate::files::rom::{MAX_ROM_BYTES, Movable, Offsets, Rom};
use crate::generator::Table;
use luckwright_core::{Evidence, Locate, Progress, Result, archive};
use luckwright_probe::{Mapping, Memory};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::contract::CONTRACTS;
pub use self::contract::{Difference, Verdict};
use luckwright_request::{Blob, Request};

/// Banks $C0 to $FF, which an expanded ROM too fills from its start.
const MAPPED_BYTES: usize = 4 << 20;
const REPLACED: &str = "This is a hack of Final Fantasy VI whose generator was replaced: it has no \
    random table, so no prediction holds for it.";
const DISAGREES: &str =
    "This ROM does not agree with the model, so battle predictions do not hold for it.";
const UNTRIED: &str = "this check has not yet been run on a real ROM: how the routines are called was \
    read from a disassembly";

/// `ff6.verify`: whether a ROM's four random routines agree with the model.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct VerifyRequest {
    /// The whole ROM, zipped or not.
    pub rom_base64: Blob,
}

/// The reply to a [`VerifyRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct VerifyReply {
    /// Whether every routine agrees in every case.
    pub agrees: bool,
    /// Whether the random table is the original game's. The model uses the ROM's own either way.
    pub original_table: bool,
    /// One for each routine; none if there is no random table.
    pub routines: Vec<Verdict>,
    /// Where each table is that a hack may move.
    pub tables: Vec<TablePlace>,
    /// In words: each table or routine that has moved, and each table that was not found.
    pub moved: Vec<String>,
    /// How the calling conventions are known.
    pub evidence: Evidence,
    /// What follows if they do not all agree.
    pub no_answer: Option<String>,
    /// Warnings.
    pub notes: Vec<String>,
}

/// Where a table was found.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TablePlace {
    /// What it holds.
    pub name: &'static str,
    /// Its offset, not counting a copier header; `null` if it was not found.
    pub offset: Option<usize>,
    /// Its offset in the US releases.
    pub usual_offset: usize,
}

impl Request for VerifyRequest {
    const OP: &'static str = "ff6.verify";
    type Reply = VerifyReply;

    fn answer(self, progress: &dyn Progress) -> Result<VerifyReply> {
        let (memory, offsets, table) =
            archive::open(&self.rom_base64, MAX_ROM_BYTES, |file| read(&file)).at("rom_base64")?;
        let place = |table: Movable| TablePlace {
            name: table.name(),
            offset: offsets.of(table),
            usual_offset: table.usual_offset(),
        };
        let mut reply = VerifyReply {
            agrees: false,
            original_table: false,
            routines: Vec::new(),
            tables: Movable::ALL.map(place).into(),
            moved: offsets.changes(),
            evidence: Evidence::Disassembly,
            no_answer: Some(REPLACED.to_owned()),
            notes: Vec::new(),
        };
        let Some(table) = table else {
            return Ok(reply);
        };
        let steps = CONTRACTS.len() as u64;
        let addresses = moved::addresses(&memory, &table, || progress.report(0, steps))?;
        for ((done, contract), address) in (0..).zip(&CONTRACTS).zip(addresses) {
            let routine =
                contract.verify(&memory, address, &table, || progress.report(done, steps))?;
            if routine.agrees && address != routine.usual_address {
                let [from, to] = [routine.usual_address, address].map(listed);
                reply
                    .moved
                    .push(format!("the routine `{}` moved from {from} to {to}", routine.name));
            }
            reply.routines.push(routine);
        }
        reply.agrees = reply.routines.iter().all(|routine| routine.agrees);
        reply.no_answer = (!reply.agrees).then(|| DISAGREES.to_owned());
        reply.original_table = table == Table::ORIGINAL;
        reply.notes.push(UNTRIED.to_owned());
        Ok(reply)
    }
}

/// An address as the game's listings write it, such as `C2/4B5A`.
pub fn listed(address: u32) -> String {
    format!("{:02X}/{:04X}", address >> 16, address & 0xFFFF)
}

fn read(file: &[u8]) -> Result<(Memory, Offsets, Option<Table>)> {
    let (image, offsets) = Rom::survey(file)?;
    let table = offsets.of(Movable::Random).and_then(|offset| Table::new(&image[offset..][..256]));
    Ok((Memory::snes(&image[..image.len().min(MAPPED_BYTES)], Mapping::HiRom)?, offsets, table))
}
