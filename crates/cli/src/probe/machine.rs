//! The flags that say what is in memory.

use std::path::PathBuf;

use luckwright_core::{Error, Result, number};
use luckwright_probe::ops::{Kind, MAX_FILE_BYTES, Machine, NamedBank, Segment};
use luckwright_probe::{Address, Cpu};

use crate::args;
use crate::list::List;
use crate::ui::Ui;

#[derive(clap::Args)]
#[command(next_help_heading = "Machine")]
pub(super) struct MachineArgs {
    /// 6502, 65c02, 65816 or 6809, where the file does not say
    #[arg(long, value_parser = str::parse::<Cpu>)]
    cpu: Option<Cpu>,
    /// Lay these bytes into memory, such as 0x10=cdab; may be repeated
    #[arg(long, value_name = "ADDRESS=HEX", value_parser = segment)]
    memory: Vec<Segment>,
    /// What the file is, if its content does not tell: raw, nes, lorom, hirom, apple, applesingle,
    /// dos33 or os9
    #[arg(long, value_parser = args::value::<Kind>)]
    kind: Option<Kind>,
    /// The address of the first byte of a raw file, a module or an Apple II program
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    load: Option<u32>,
    /// Take the memory around a raw file or a module as zeroed, and not as unknown
    #[arg(long)]
    zeroed: bool,
    /// Which module to take from a file of several
    #[arg(long, value_name = "NAME")]
    module: Option<String>,
    /// A NES bank to start every call with, such as 0x8000=5; may be repeated [default: as at
    /// power-on]
    #[arg(long = "bank", value_name = "ADDRESS=BANK", value_parser = banks)]
    banks: Vec<List<NamedBank>>,
    /// The size of those banks in KiB: 8, 16 or 32 [default: the mapper's own, or 16]
    #[arg(long, value_name = "KIB", value_parser = args::number::<u8>)]
    bank_size: Option<u8>,
    /// A SNES's work RAM, as a save state or a dump; or a dump of a NES's RAM [default: zeroed]
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
}

impl MachineArgs {
    pub(super) fn read(self, file: Option<PathBuf>, ui: &mut Ui) -> Result<Machine> {
        let mut blob = |key, path: Option<PathBuf>| {
            path.map(|path| ui.blob(key, &path, MAX_FILE_BYTES)).transpose()
        };
        Ok(Machine {
            cpu: self.cpu,
            file_base64: blob("file_base64", file)?,
            kind: self.kind,
            load: self.load,
            zeroed: self.zeroed,
            module: self.module,
            banks: List::join(self.banks),
            bank_size: self.bank_size,
            work_ram_base64: blob("work_ram_base64", self.state)?,
            memory: self.memory,
        })
    }

    /// The flags that were given, but for the banks, bytes and zeroing, which a scan passes on.
    pub(super) fn flags(&self) -> Vec<(&'static str, String)> {
        let flags = [
            ("--cpu", self.cpu.map(|cpu| cpu.to_string())),
            ("--kind", self.kind.map(|kind| format!("{kind:?}").to_lowercase())),
            ("--load", self.load.map(|load| format!("{load:#X}"))),
            ("--module", self.module.clone()),
            ("--bank-size", self.bank_size.map(|kib| kib.to_string())),
            ("--state", self.state.as_ref().map(|path| path.display().to_string())),
        ];
        flags.into_iter().filter_map(|(flag, value)| Some((flag, value?))).collect()
    }
}

pub(crate) fn address(typed: &str) -> Result<u32> {
    typed.parse().map(|Address(address)| address)
}

pub(super) fn halves<'a>(typed: &'a str, example: &str) -> Result<(&'a str, &'a str)> {
    typed
        .split_once('=')
        .ok_or_else(|| Error::new("it has no `=`").with_help(format!("write it as {example}")))
}

fn segment(typed: &str) -> Result<Segment> {
    let (start, hex) = halves(typed, "0x10=cdab")?;
    Ok(Segment { address: address(start)?, hex: hex.to_owned() })
}

fn banks(typed: &str) -> Result<List<NamedBank>> {
    List::of_words(typed, bank)
}

fn bank(typed: &str) -> Result<NamedBank> {
    let (start, bank) = halves(typed, "0x8000=5")?;
    Ok(NamedBank { address: address(start)?, bank: number::parse(bank)? })
}
