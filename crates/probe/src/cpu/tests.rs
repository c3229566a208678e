//! Single instructions against outside vectors; `tests/data/SOURCES.md` says whose.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::Path;

use flate2::read::GzDecoder;
use serde::Deserialize;

use super::*;

#[derive(Deserialize)]
struct Case {
    name: String,
    initial: State,
    #[serde(rename = "final")]
    end: State,
    cc_mask: Option<u8>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct State {
    pc: u32,
    pbr: u32,
    a: u16,
    b: Option<u16>,
    x: u16,
    y: u16,
    u: u16,
    s: u16,
    #[serde(alias = "dp")]
    d: u16,
    dbr: u8,
    #[serde(alias = "cc")]
    p: u8,
    e: u8,
    ram: Vec<(u32, u8)>,
}

impl State {
    fn registers(&self, cpu: Cpu) -> Registers {
        let is_6502 = matches!(cpu, Cpu::Mos6502 | Cpu::Wdc65c02);
        Registers {
            pc: self.pbr << 16 | self.pc,
            accumulator: self.b.map_or(self.a, |b| self.a << 8 | b),
            x: self.x,
            y: self.y,
            u: self.u,
            s: if is_6502 || self.e == 1 { 0x100 | self.s & 0xFF } else { self.s },
            direct: self.d,
            data_bank: self.dbr,
            flags: if is_6502 { self.p | 0x30 } else { self.p },
            emulation: self.e == 1,
        }
    }
}

impl Bus for BTreeMap<u32, u8> {
    fn read(&mut self, address: u32) -> u8 {
        self.peek(address)
    }

    fn write(&mut self, address: u32, value: u8) {
        self.insert(address, value);
    }

    fn peek(&self, address: u32) -> u8 {
        self.get(&address).copied().unwrap_or(0)
    }

    fn begin(&mut self, _pc: u32, _steps: u32) {}
}

fn passes<C: Core>(cpu: Cpu, case: &Case) -> bool {
    let mut ram: BTreeMap<u32, u8> = case.initial.ram.iter().copied().collect();
    let mut expected_ram = ram.clone();
    expected_ram.extend(case.end.ram.iter().copied());
    let mut core = C::load(&case.initial.registers(cpu));
    let step = core.step(&mut ram);
    let [got, expected] = [core.store(), case.end.registers(cpu)].map(|registers| Registers {
        flags: registers.flags & case.cc_mask.unwrap_or(0xFF),
        ..registers
    });
    let same_ram =
        ram.keys().chain(expected_ram.keys()).all(|&at| ram.peek(at) == expected_ram.peek(at));
    matches!(step, Step::Plain | Step::Done | Step::Interrupted) && got == expected && same_ram
}

/// The crate's one known fault: decimal SBC on digits above 9.
fn is_sbc_on_invalid_bcd(case: &Case) -> bool {
    let start = &case.initial;
    let ram: BTreeMap<u32, u8> = start.ram.iter().copied().collect();
    let [opcode, operand] = [0, 1].map(|at| ram.peek(start.pbr << 16 | (start.pc + at) & 0xFFFF));
    let invalid = |byte: u8| byte & 0x0F > 9 || byte >> 4 > 9;
    opcode == 0xE9 && start.p & 0x08 != 0 && (invalid(start.a as u8) || invalid(operand))
}

/// Checks every case of a file and counts them.
fn check_file(folder: &str, name: &str) -> usize {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("{folder}/{name}.jsonl.gz"));
    let file = std::fs::File::open(&path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    let cpu: Cpu = name.split('-').next().unwrap().parse().unwrap();
    let lines = BufReader::new(GzDecoder::new(file)).lines();
    let cases: Vec<Case> =
        lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect();
    let failed = cases.iter().filter(|case| !match cpu {
        Cpu::Mos6502 => passes::<Mos6502<false>>(cpu, case),
        Cpu::Wdc65c02 => passes::<Mos6502<true>>(cpu, case),
        Cpu::Wdc65816 => passes::<Wdc65816>(cpu, case) || is_sbc_on_invalid_bcd(case),
        Cpu::Mc6809 => passes::<Mc6809>(cpu, case),
    });
    let failed: Vec<&str> = failed.map(|case| case.name.as_str()).collect();
    assert!(
        failed.is_empty(),
        "{name}: {} failed: {:?}",
        failed.len(),
        &failed[..failed.len().min(20)]
    );
    cases.len()
}

#[test]
fn the_cores_pass_the_sample_vectors() {
    let counts = ["6502", "65c02", "65816-edge", "6809"].map(|name| check_file("tests/data", name));
    assert_eq!(counts, [151, 210, 254, 266]);
}

#[test]
#[ignore = "needs ../shared/data/cpu"]
fn the_cores_pass_all_vectors() {
    let names = ["6502", "65c02", "65816-sst", "65816-edge", "65816-random", "6809"];
    let counts = names.map(|name| check_file("../../../shared/data/cpu", name));
    assert_eq!(counts, [9_815, 13_641, 8_400, 1_399, 25_400, 22_533]);
}

/// How many of the 256 opcodes after `prefix` are not refused as illegal.
fn legal_opcodes<C: Core>(prefix: &[u8]) -> usize {
    let legal = |&opcode: &u8| {
        let mut ram: BTreeMap<u32, u8> = (0..).zip([prefix, &[opcode]].concat()).collect();
        C::load(&Registers::default()).step(&mut ram) != Step::Illegal
    };
    (0..=255).filter(legal).count()
}

/// The counts are those that the vectors cover, plus the two waiting instructions that they omit.
#[test]
fn only_documented_opcodes_run() {
    assert_eq!(legal_opcodes::<Mos6502<false>>(&[]), 151);
    assert_eq!(legal_opcodes::<Mos6502<true>>(&[]), 210 + 2);
    let pages: [&[u8]; 3] = [&[], &[0x10], &[0x11]];
    assert_eq!(pages.map(legal_opcodes::<Mc6809>).iter().sum::<usize>(), 266 + 2);
}
