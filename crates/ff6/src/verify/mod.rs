//! `ff6.verify`: a ROM's own random routines, run and compared with our model.

mod contract;

use crate::files::rom::{MAX_ROM_BYTES, Rom};
use crate::generator::Table;
use luckwright_core::{Error, Evidence, Locate, Progress, Result, archive};
use luckwright_probe::{Mapping, Memory};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::contract::CONTRACTS;
pub use self::contract::{Difference, Verdict};
use luckwright_request::{Blob, Request};

/// Banks $C0 to $FF, which an expanded ROM too fills from its start.
const MAPPED_BYTES: usize = 4 << 20;
const TABLE_OFFSET: usize = 0xFD00;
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
    /// One for each routine.
    pub routines: Vec<Verdict>,
    /// How the calling conventions are known.
    pub evidence: Evidence,
    /// What follows if they do not all agree.
    pub no_answer: Option<String>,
    /// Warnings.
    pub notes: Vec<String>,
}

impl Request for VerifyRequest {
    const OP: &'static str = "ff6.verify";
    type Reply = VerifyReply;

    fn answer(self, progress: &dyn Progress) -> Result<VerifyReply> {
        let (memory, table) =
            archive::open(&self.rom_base64, MAX_ROM_BYTES, |file| read(&file)).at("rom_base64")?;
        let mut routines = Vec::new();
        for (done, contract) in (0..).zip(&CONTRACTS) {
            let report = || progress.report(done, CONTRACTS.len() as u64);
            routines.push(contract.verify(memory.clone(), &table, report)?);
        }
        let agrees = routines.iter().all(|routine| routine.agrees);
        Ok(VerifyReply {
            agrees,
            no_answer: (!agrees).then(|| DISAGREES.to_owned()),
            original_table: table == Table::ORIGINAL,
            routines,
            evidence: Evidence::Disassembly,
            notes: vec![UNTRIED.to_owned()],
        })
    }
}

fn read(file: &[u8]) -> Result<(Memory, Table)> {
    let image = Rom::image(file)?;
    let table = Table::new(&image[TABLE_OFFSET..][..256])
        .ok_or_else(|| Error::new("the ROM has no random table"))?;
    Ok((Memory::snes(&image[..image.len().min(MAPPED_BYTES)], Mapping::HiRom)?, table))
}
