//! The flags that say which routine to run.

use std::collections::BTreeMap;
use std::path::PathBuf;

use luckwright_core::{Error, Result, number, text};
use luckwright_probe::ops::{Kind, MAX_FILE_BYTES, Program, Segment};
use luckwright_probe::{Address, Cpu};

use crate::args;
use crate::ui::Ui;

#[derive(clap::Args)]
pub(super) struct ProgramArgs {
    /// A raw dump, AppleWin state, SNES ROM or OS-9 module. Without one, memory is zeroed RAM
    file: Option<PathBuf>,
    /// The routine's address, such as 0x4AE0 or C2/4B5A; in an OS-9 module, its offset
    #[arg(long, value_name = "ADDRESS", value_parser = address, help_heading = "Routine")]
    entry: u32,
    /// What a register or flag holds at the start of every call, such as x=3 or carry=1
    #[arg(long = "register", value_name = "NAME=VALUE", value_parser = register, help_heading = "Routine")]
    #[arg(value_delimiter = ',')]
    registers: Vec<(String, u16)>,
    /// Where the result is: a register, a flag, 0x10 for a byte or 0x10:2 for a word [default: a]
    #[arg(long, value_name = "PLACE", help_heading = "Routine")]
    result: Option<String>,
    /// 6502, 65c02, 65816 or 6809, where the file does not say
    #[arg(long, value_parser = str::parse::<Cpu>, help_heading = "Machine")]
    cpu: Option<Cpu>,
    /// Lay these bytes into memory, such as 0x10=cdab; may be repeated
    #[arg(long, value_name = "ADDRESS=HEX", value_parser = segment, help_heading = "Machine")]
    memory: Vec<Segment>,
    /// What the file is, if its content does not tell: raw, apple, lorom, hirom or os9
    #[arg(long, value_parser = args::value::<Kind>, help_heading = "Machine")]
    kind: Option<Kind>,
    /// The address of a raw file's or a module's first byte
    #[arg(long, value_name = "ADDRESS", value_parser = address, help_heading = "Machine")]
    load: Option<u32>,
    /// Take the memory around a raw file or a module as zeroed, and not as unknown
    #[arg(long, help_heading = "Machine")]
    zeroed: bool,
    /// Which module to take from a file of several
    #[arg(long, value_name = "NAME", help_heading = "Machine")]
    module: Option<String>,
    /// The SNES's work RAM: a Snes9x or RetroArch save state, or a dump [default: zeroed]
    #[arg(long, value_name = "FILE", help_heading = "Machine")]
    state: Option<PathBuf>,
}

impl ProgramArgs {
    pub(super) fn read(self, ui: &mut Ui) -> Result<Program> {
        let mut registers = BTreeMap::new();
        for (name, value) in self.registers {
            if registers.insert(name.to_lowercase(), value).is_some() {
                return Err(
                    Error::new(format!("{} is given twice", text::quote(&name))).at("registers")
                );
            }
        }
        let mut blob = |key, path: Option<PathBuf>| {
            path.map(|path| ui.blob(key, &path, MAX_FILE_BYTES)).transpose()
        };
        Ok(Program {
            cpu: self.cpu,
            file_base64: blob("file_base64", self.file)?,
            kind: self.kind,
            load: self.load,
            zeroed: self.zeroed,
            module: self.module,
            work_ram_base64: blob("work_ram_base64", self.state)?,
            memory: self.memory,
            entry: Some(self.entry),
            registers,
            result: self.result,
        })
    }
}

pub(crate) fn address(typed: &str) -> Result<u32> {
    typed.parse().map(|Address(address)| address)
}

fn halves<'a>(typed: &'a str, example: &str) -> Result<(&'a str, &'a str)> {
    typed
        .split_once('=')
        .ok_or_else(|| Error::new("it has no `=`").with_help(format!("write it as {example}")))
}

fn register(typed: &str) -> Result<(String, u16)> {
    let (name, value) = halves(typed, "x=3")?;
    Ok((name.trim().to_owned(), number::parse(value)?))
}

fn segment(typed: &str) -> Result<Segment> {
    let (start, hex) = halves(typed, "0x10=cdab")?;
    Ok(Segment { address: address(start)?, hex: hex.to_owned() })
}
