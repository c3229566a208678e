//! The flags that say which routine to run.

use std::collections::BTreeMap;
use std::path::PathBuf;

use luckwright_core::{Error, Result, number, text};
use luckwright_probe::ops::Program;

use super::machine::{MachineArgs, address, halves};
use crate::list::List;
use crate::ui::Ui;

#[derive(clap::Args)]
pub(super) struct ProgramArgs {
    /// A NES or SNES ROM, Apple II state or program, OS-9 module or raw dump. Without one, memory
    /// is zeroed RAM
    file: Option<PathBuf>,
    /// The routine's address, such as 0x4AE0 or C2/4B5A; in an OS-9 module, its offset
    #[arg(long, value_name = "ADDRESS", value_parser = address, help_heading = "Routine")]
    entry: u32,
    /// For inline code with no return: the address of the first instruction after it
    #[arg(long, value_name = "ADDRESS", value_parser = address, help_heading = "Routine")]
    stop: Option<u32>,
    /// What a register or flag holds at the start of every call, such as x=3 or carry=1
    #[arg(long = "register", value_name = "NAME=VALUE", value_parser = registers, help_heading = "Routine")]
    registers: Vec<List<(String, u16)>>,
    /// Where the result is: a register, a flag, 0x10 for a byte or 0x10:2 for a word [default: a]
    #[arg(long, value_name = "PLACE", help_heading = "Routine")]
    result: Option<String>,
    #[command(flatten)]
    machine: MachineArgs,
}

impl ProgramArgs {
    pub(super) fn read(self, ui: &mut Ui) -> Result<Program> {
        let mut registers = BTreeMap::new();
        for (name, value) in List::join(self.registers) {
            if registers.insert(name.to_lowercase(), value).is_some() {
                return Err(
                    Error::new(format!("{} is given twice", text::quote(&name))).at("registers")
                );
            }
        }
        let machine = self.machine.read(self.file, ui)?;
        let (entry, stop, result) = (Some(self.entry), self.stop, self.result);
        Ok(Program { machine, entry, stop, registers, result })
    }
}

fn registers(typed: &str) -> Result<List<(String, u16)>> {
    List::of_words(typed, register)
}

fn register(typed: &str) -> Result<(String, u16)> {
    let (name, value) = halves(typed, "x=3")?;
    Ok((name.trim().to_owned(), number::parse(value)?))
}
