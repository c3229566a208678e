//! Memory from a user's file.

use std::ops::Range;

use crate::apple;
use crate::apple::{Format, Snapshot};
use crate::{Address, Cpu, Mapping, Memory};
use luckwright_core::words::list;
use luckwright_core::{Cure, Error, Locate, Result, archive, names, snes_state, text};
use luckwright_os9::module;

use super::machine::{Kind, Machine};
use crate::files::apple_binary::{self, Binary};
use crate::files::ines;
use crate::memory::without_copier_header;

/// The largest file that is read, zipped or not.
pub const MAX_FILE_BYTES: usize = apple::MAX_FILE_BYTES;
const FILE: &str = "file_base64";
const PAGE_BYTES: usize = 0x100;
/// 35 tracks, as sectors and as nibbles.
const APPLE_DISK_BYTES: [usize; 2] = [143_360, 232_960];
/// By default a module ends below here, which leaves room for the stack and the I/O pages.
const MODULE_CEILING: usize = 0xFC00;

/// Memory, and how it came to be.
pub(super) struct Setup {
    pub memory: Memory,
    pub kind: Kind,
    /// What code addresses count from: a module's start, or else 0.
    pub origin: u32,
    pub description: String,
    /// The addresses that the file fills, unless it is a cartridge.
    pub span: Range<u32>,
    /// Where in the file a cartridge's ROM, or else the span, starts. Unknown for a save state.
    pub file_offset: Option<usize>,
}

impl Setup {
    pub(super) fn of(machine: &Machine) -> Result<Self> {
        let mut setup = match &machine.file_base64 {
            Some(file) if file.len() > MAX_FILE_BYTES => {
                return Err(
                    Error::limit(format!("the file is over {} MiB", MAX_FILE_BYTES >> 20)).at(FILE)
                );
            }
            Some(file)
                if snes_state::is_state(file)
                    && machine.kind.is_none()
                    && machine.load.is_none() =>
            {
                return Err(unrecognised(file).at(FILE));
            }
            Some(file) => archive::open(file, MAX_FILE_BYTES, |file| Self::read(machine, &file))
                .map_err(|error| if error.path().is_empty() { error.at(FILE) } else { error })?,
            None => Self::without_file(machine)?,
        };
        let is_loose =
            matches!(setup.kind, Kind::Raw | Kind::Os9 | Kind::AppleSingle | Kind::Dos33);
        let is_nes = setup.kind == Kind::Nes;
        let is_console = matches!(setup.kind, Kind::LoRom | Kind::HiRom | Kind::Nes);
        let loose = "a raw file, a module or an Apple II program";
        let unused = [
            ("load", machine.load.is_some() && !is_loose, loose),
            ("zeroed", machine.zeroed && !is_loose, loose),
            (
                "module",
                machine.module.is_some() && setup.kind != Kind::Os9,
                "a file of OS-9 modules",
            ),
            ("banks", !machine.banks.is_empty() && !is_nes, "a NES ROM"),
            ("bank_size", machine.bank_size.is_some() && !is_nes, "a NES ROM"),
            (
                "work_ram_base64",
                machine.work_ram_base64.is_some() && !is_console,
                "a NES or SNES ROM",
            ),
        ];
        if let Some((key, _, what)) = unused.into_iter().find(|&(_, unused, _)| unused) {
            return Err(Error::new(format!("this is only for {what}"))
                .with_help("leave it out")
                .at(key));
        }
        // Not in `read`, which runs for each member of a zip.
        match &machine.work_ram_base64 {
            Some(dump) if is_nes => setup.memory.load_nes_ram(dump).at("work_ram_base64")?,
            Some(dump) => load_work_ram(&mut setup.memory, dump).at("work_ram_base64")?,
            None => {}
        }
        for (index, segment) in machine.memory.iter().enumerate() {
            segment.lay_into(&mut setup.memory).at(index).at("memory")?;
        }
        Ok(setup)
    }

    fn new(memory: Memory, kind: Kind, description: String) -> Self {
        let span = 0..memory.cpu().last_address() + 1;
        Self { memory, kind, origin: 0, description, span, file_offset: None }
    }

    /// Says that `length` bytes from `file_offset` on lie at `address`.
    fn holding(self, address: u32, length: usize, file_offset: usize) -> Self {
        Self { span: address..address + length as u32, file_offset: Some(file_offset), ..self }
    }

    fn without_file(machine: &Machine) -> Result<Self> {
        if machine.memory.is_empty() || machine.kind.is_some() || machine.load.is_some() {
            return Err(Error::new("no file was given")
                .with_help("give a file, or only the bytes to lay into memory"));
        }
        Ok(Self::new(Memory::zeroed(named_cpu(machine)?), Kind::Raw, "zeroed RAM".to_owned()))
    }

    fn read(machine: &Machine, file: &[u8]) -> Result<Self> {
        match machine.kind.unwrap_or_else(|| recognise(machine, file)) {
            Kind::Raw => Self::raw(machine, file),
            Kind::Apple => {
                let memory = apple_memory(&Snapshot::read(file)?, machine.cpu)?;
                Ok(Self::new(memory, Kind::Apple, "an Apple II snapshot".to_owned()))
            }
            Kind::LoRom => Self::snes(machine, file, Kind::LoRom, Mapping::LoRom),
            Kind::HiRom => Self::snes(machine, file, Kind::HiRom, Mapping::HiRom),
            Kind::Os9 => Self::module(machine, file),
            Kind::Nes => Self::nes(machine, file),
            Kind::AppleSingle => {
                Self::apple_program(machine, Kind::AppleSingle, apple_binary::apple_single(file)?)
            }
            Kind::Dos33 => Self::apple_program(machine, Kind::Dos33, apple_binary::dos(file)?),
        }
    }

    fn raw(machine: &Machine, file: &[u8]) -> Result<Self> {
        let whole_memory = (file.len() == 0x1_0000).then_some(0);
        let load = machine.load.or(whole_memory).ok_or_else(|| unrecognised(file))?;
        let mut memory = blank(machine, named_cpu(machine)?);
        memory.load(load, file).at("load")?;
        let description = format!("{} bytes at {}", file.len(), Address(load));
        Ok(Self::new(memory, Kind::Raw, description).holding(load, file.len(), 0))
    }

    fn nes(machine: &Machine, file: &[u8]) -> Result<Self> {
        allow_cpu(machine.cpu, &[Cpu::Mos6502], "a NES")?;
        let cartridge = ines::read(file)?;
        let memory = Memory::nes(&cartridge, &machine.banks, machine.bank_size)?;
        let mut description = "a NES cartridge".to_owned();
        if let Some(board) = memory.board() {
            description += &format!(" of {}", board.mapper.name());
            if board.mapper.switches_prg() || !machine.banks.is_empty() {
                let banks = board.banks().into_iter();
                let banks = banks.map(|at| format!("{} at {}", at.bank, Address(at.address)));
                description += &format!(", {} KiB banks {}", board.bank_bytes() >> 10, list(banks));
            }
        }
        let ram = if machine.work_ram_base64.is_some() { "the given" } else { "zeroed" };
        description += &format!(", with {ram} RAM");
        let file_offset = Some(cartridge.prg_offset);
        Ok(Self { file_offset, ..Self::new(memory, Kind::Nes, description) })
    }

    /// In zeroed RAM. The ROM is not at hand, so what lies above the I/O page is unknown.
    fn apple_program(machine: &Machine, kind: Kind, binary: Binary) -> Result<Self> {
        allow_cpu(machine.cpu, &[Cpu::Mos6502, Cpu::Wdc65c02], "an Apple II")?;
        let missing = || {
            Error::new("the file gives no load address")
                .with_help("give one, and say that the kind is applesingle")
        };
        let load = machine.load.or(binary.address).ok_or_else(missing).at("load")?;
        let mut memory = Memory::unmapped(machine.cpu.unwrap_or(Cpu::Wdc65c02));
        memory.load(0, &[0; 0xC000])?;
        memory.load(load, binary.bytes).at("load")?;
        memory.mark_io(0xC000..=0xC0FF)?;
        let form = if kind == Kind::Dos33 { "a DOS 3.3 binary" } else { "an AppleSingle program" };
        let (length, start) = (binary.bytes.len(), Address(load));
        let description = format!("{form} of {length} bytes at {start}, in zeroed RAM");
        Ok(Self::new(memory, kind, description).holding(load, length, binary.offset))
    }

    fn snes(machine: &Machine, file: &[u8], kind: Kind, mapping: Mapping) -> Result<Self> {
        allow_cpu(machine.cpu, &[Cpu::Wdc65816], "a SNES")?;
        let memory = Memory::snes(file, mapping)?;
        let work_ram = if machine.work_ram_base64.is_some() { "the given" } else { "zeroed" };
        let description = format!("a SNES {mapping}, with {work_ram} work RAM");
        let file_offset = Some(file.len() - without_copier_header(file).len());
        Ok(Self { file_offset, ..Self::new(memory, kind, description) })
    }

    /// As OS-9 starts a program: its data area at 0, which is where DP and U point.
    fn module(machine: &Machine, file: &[u8]) -> Result<Self> {
        allow_cpu(machine.cpu, &[Cpu::Mc6809], "OS-9")?;
        let module = choose_module(file, machine.module.as_deref())?;
        let highest = MODULE_CEILING.saturating_sub(module.size) / PAGE_BYTES * PAGE_BYTES;
        let origin = machine.load.unwrap_or(highest as u32);
        let data_bytes = usize::from(module.data_size.unwrap_or(0)).max(PAGE_BYTES);
        let mut memory = blank(machine, Cpu::Mc6809);
        memory.load(0, &vec![0; data_bytes.min(origin as usize)])?;
        memory.load(origin, &file[module.range()]).at("load")?;
        let description =
            format!("the OS-9 module {} at {}", text::quote(&module.name), Address(origin));
        let setup = Self::new(memory, Kind::Os9, description);
        Ok(Self { origin, ..setup.holding(origin, module.size, module.offset) })
    }
}

fn recognise(machine: &Machine, file: &[u8]) -> Kind {
    let may_be = |cpu| machine.cpu.is_none_or(|named| named == cpu);
    if Format::of(file).is_some_and(|format| format != Format::Dump) {
        return Kind::Apple;
    }
    if may_be(Cpu::Mc6809) && module::read(file).is_ok_and(|module| module.parity_ok) {
        return Kind::Os9;
    }
    // A load address says that the bytes are wanted as they are, header and all.
    if machine.load.is_some() {
        return Kind::Raw;
    }
    if ines::is_cartridge(file) {
        return Kind::Nes;
    }
    if apple_binary::is_apple_single(file) {
        return Kind::AppleSingle;
    }
    match Mapping::detect(file).filter(|_| may_be(Cpu::Wdc65816)) {
        Some(Mapping::LoRom) => Kind::LoRom,
        Some(_) => Kind::HiRom,
        None if file.len() != 0x1_0000 && apple_binary::is_dos(file) => Kind::Dos33,
        None => Kind::Raw,
    }
}

fn unrecognised(file: &[u8]) -> Error {
    if snes_state::is_state(file) {
        return Error::new("the file looks like a SNES save state, which holds no ROM")
            .with_help("give the ROM as the file, and the state as its work RAM")
            .with_cure(Cure::SetKey("work_ram_base64"));
    }
    if let Some((what, help)) = known_but_unread(file) {
        return Error::new(format!("this is {what}, which the probe does not open"))
            .with_help(help);
    }
    Error::new("the file is no NES or SNES ROM, Apple II state or program, or OS-9 module")
        .with_help("give the address to load it at, or say what kind it is")
}

/// What a file is, and how to get at its code.
fn known_but_unread(file: &[u8]) -> Option<(&'static str, &'static str)> {
    let starts = |magics: &[&[u8]]| magics.iter().any(|magic| file.starts_with(magic));
    if starts(&[b"FDS\x1A", b"\x01*NINTENDO-HVC*"]) {
        let help = "dump the CPU's 64 KiB in an emulator while the game runs, and give that";
        Some(("a Famicom Disk System image", help))
    } else if starts(&[b"UNIF"]) {
        Some(("a NES ROM in the UNIF format", "give a copy with an iNES or NES 2.0 header"))
    } else if luckwright_os9::Disk::open(file).is_ok() {
        Some(("an OS-9 disk", "copy the program out of it, and give that file"))
    } else if starts(&[b"WOZ1", b"WOZ2", b"2IMG"]) || APPLE_DISK_BYTES.contains(&file.len()) {
        Some(("an Apple II disk", "start the game in AppleWin, and give a save state"))
    } else {
        None
    }
}

fn load_work_ram(memory: &mut Memory, file: &[u8]) -> Result<()> {
    memory.load_work_ram(&snes_state::work_ram_or_part(file)?)
}

fn choose_module(file: &[u8], name: Option<&str>) -> Result<module::Module> {
    let first = module::read(file)?;
    let modules = module::split(file)?.modules;
    let choices = modules.iter().map(|module| (module.name.as_str(), module));
    match name {
        Some(name) => names::lookup("module", name, choices).cloned().at("module"),
        None if modules.len() > 1 => {
            Err(Error::new(format!("the file holds {} modules", modules.len()))
                .with_help(format!("name one, such as {}", text::quote(&first.name)))
                .at("module"))
        }
        None => Ok(first),
    }
}

fn blank(machine: &Machine, cpu: Cpu) -> Memory {
    if machine.zeroed { Memory::zeroed(cpu) } else { Memory::unmapped(cpu) }
}

fn named_cpu(machine: &Machine) -> Result<Cpu> {
    let missing = || Error::new("the CPU is not given").with_help("use 6502, 65c02, 65816 or 6809");
    machine.cpu.ok_or_else(missing).at("cpu")
}

fn allow_cpu(named: Option<Cpu>, allowed: &[Cpu], machine: &str) -> Result<()> {
    match named.filter(|cpu| !allowed.contains(cpu)) {
        Some(cpu) => Err(Error::new(format!("{machine} does not run on the {cpu}"))
            .with_help("leave the CPU out")
            .at("cpu")),
        None => Ok(()),
    }
}

/// An Apple II's address space. No snapshot holds ROM, so where ROM would answer nothing is known.
pub fn apple_memory(snapshot: &Snapshot, cpu: Option<Cpu>) -> Result<Memory> {
    allow_cpu(cpu, &[Cpu::Mos6502, Cpu::Wdc65c02], "an Apple II")?;
    let own =
        if snapshot.cpu() == Some(apple::Cpu::Mos6502) { Cpu::Mos6502 } else { Cpu::Wdc65c02 };
    let mut memory = Memory::zeroed(cpu.unwrap_or(own));
    memory.load(0, snapshot.memory())?;
    memory.mark_io(0xC000..=0xC0FF)?;
    memory.mark_missing_rom(0xC100..=if snapshot.rom_switched_in() { 0xFFFF } else { 0xCFFF })?;
    Ok(memory)
}
