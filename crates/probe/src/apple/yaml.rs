//! AppleWin's `.aws.yaml`, read line by line. A YAML library would refuse the repeated `Unit` key
//! and take some rows of memory for numbers.

use luckwright_core::{Error, Result, number, text};

use super::{Cpu, Format, LOW_BYTES, MEMORY_BYTES, Snapshot};

/// The first key follows a comment or two, well within this.
const HEAD_BYTES: usize = 4096;
/// Like the II+, these keep their top 16 KiB on a card. The Pravets 8A is a //e.
const II_PLUS_CLONES: [&str; 3] = ["Base 64A", "Pravets82", "Pravets8M"];

pub(super) fn is_state(bytes: &[u8]) -> bool {
    text::decode_lossy(&bytes[..bytes.len().min(HEAD_BYTES)]).contains("File_hdr:")
}

pub(super) fn read(bytes: &[u8]) -> Result<Snapshot> {
    // A disk's file name may be in a Windows code page, and is of no interest.
    let text = text::decode_lossy(bytes);
    let mut state = State::default();
    let (mut indents, mut parents) = (Vec::new(), Vec::new());
    for (line, number) in text.lines().zip(1u32..) {
        let line = line.split_once('#').map_or(line, |(before, _)| before).trim_end();
        let entry = line.trim_start();
        if entry.is_empty() {
            continue;
        }
        let indent = line.len() - entry.len();
        let depth = indents.partition_point(|&outer| outer < indent);
        indents.truncate(depth);
        parents.truncate(depth);
        let (key, value) = entry.split_once(':').unwrap_or((entry, ""));
        let (key, value) = (key.trim_end(), value.trim_start().trim_matches('"'));
        state.take(&parents, key, value).map_err(|error| {
            let help = error.help().unwrap_or("save the state again").to_owned();
            Error::new(format!("line {number} of the AppleWin state: {}", error.message()))
                .with_help(help)
        })?;
        if value.is_empty() {
            indents.push(indent);
            parents.push(key);
        }
    }
    state.finish()
}

#[derive(Default)]
struct State<'a> {
    /// The `Type` of the unit being read.
    unit: &'a str,
    version: u32,
    model: &'a str,
    cpu: Option<Cpu>,
    main: Option<Vec<u8>>,
    main_switches: u32,
    /// Newer states keep the language card's switches apart from the rest.
    mmu_switches: Option<u32>,
    card: Option<Vec<u8>>,
    card_switches: u32,
}

impl<'a> State<'a> {
    fn take(&mut self, parents: &[&str], key: &str, value: &'a str) -> Result<()> {
        let whole = || number::parse(value).map_err(|error| Error::new(error.message()));
        match (self.unit, parents, key) {
            (_, ["File_hdr"], "Version") if value != "2" => {
                return Err(Error::new(format!(
                    "file version {} is not known",
                    text::quote(value)
                ))
                .with_help("only version 2 can be read; give a 64 KiB memory dump instead"));
            }
            (_, ["Unit"], "Type") => self.unit = value,
            ("Apple2", ["Unit"], "Version") => self.version = whole()?,
            ("Apple2", ["Unit", "State"], "Model") => self.model = value,
            ("Apple2", ["Unit", "State", "CPU"], "Type") => {
                self.cpu = match value {
                    "6502" => Some(Cpu::Mos6502),
                    "65C02" => Some(Cpu::Wdc65C02),
                    _ => None,
                };
            }
            ("Apple2", ["Unit", "State", "Memory"], "Memory Mode") => {
                self.main_switches = whole()?;
            }
            ("Apple2", ["Unit", "State", "Memory"], "MMU LC Mode") => {
                self.mmu_switches = Some(whole()?);
            }
            ("Apple2", ["Unit", "State", "Main Memory"], _) => {
                store_row(self.main.get_or_insert_with(|| vec![0; MEMORY_BYTES]), key, value)?;
            }
            ("Slots", ["Unit", "State", "0", "State"], "Memory Mode") => {
                self.card_switches = whole()?;
            }
            ("Slots", ["Unit", "State", "0", "State", "Memory Bank" | "Memory Bank00"], _) => {
                let card = self.card.get_or_insert_with(|| vec![0; MEMORY_BYTES - LOW_BYTES]);
                store_row(card, key, value)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(self) -> Result<Snapshot> {
        let mut ram = self.main.ok_or_else(|| {
            Error::new("the AppleWin state has no `Main Memory`, so it may be cut short")
                .with_help("save the state again")
        })?;
        let mut switches = self.mmu_switches.unwrap_or(self.main_switches);
        let is_ii_plus = self.model.starts_with("Apple][") || II_PLUS_CLONES.contains(&self.model);
        // A model that is not known shows what it is by where it keeps its top 16 KiB.
        let keeps_top_on_card =
            self.card.is_some() && ram[LOW_BYTES..].iter().all(|&byte| byte == 0);
        if (is_ii_plus && self.version >= 2) || keeps_top_on_card {
            ram.truncate(LOW_BYTES);
            ram.extend(self.card.unwrap_or_default());
            switches = self.card_switches;
        }
        Ok(Snapshot { cpu: self.cpu, ..Snapshot::banked(Format::AppleWin, &ram, switches) })
    }
}

/// Stores a row such as `FD00: 222A37`. Rows may be short or missing.
fn store_row(block: &mut [u8], offset: &str, digits: &str) -> Result<()> {
    let start = usize::from_str_radix(offset, 16)
        .map_err(|_| Error::new(format!("{} is not a row of memory", text::quote(offset))))?;
    let (pairs, odd) = digits.as_bytes().as_chunks::<2>();
    let row = (block.get_mut(start..).and_then(|rest| rest.get_mut(..pairs.len())))
        .ok_or_else(|| Error::new(format!("row {start:04X} runs past the end of its memory")))?;
    let damaged = || Error::new(format!("row {start:04X} is not pairs of hexadecimal digits"));
    if !odd.is_empty() {
        return Err(damaged());
    }
    let digit = |byte: u8| char::from(byte).to_digit(16).ok_or_else(damaged);
    for (byte, &[high, low]) in row.iter_mut().zip(pairs) {
        *byte = (digit(high)? << 4 | digit(low)?) as u8;
    }
    Ok(())
}
