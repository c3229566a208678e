//! Our 6502 beside the `mos6502` crate, counted in instructions; whole analyses; and scans.

use divan::Bencher;
use divan::counter::ItemsCount;
use luckwright_core::Silent;
use luckwright_fixtures::{cartridges, routines};
use luckwright_probe::ops::{Machine, ScanRequest};
use luckwright_probe::{Budget, Cpu, analyze};
use luckwright_request::Request;
use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::{Bus, Memory};

use self::routines::{ENTRY, REWRITING_TABLE, ROGUE, hex, lfsr, routine};

/// 65,536 turns of a shift-and-add loop (LDA, ASL, ROL, CLC, ADC, STA, DEX, BNE), then RTS.
const LOOP: &str = "A510 0A 2611 18 6511 8510 CA D0F3 88 D0F0 60";
const LOOP_INSTRUCTIONS: u32 = 8 * 65_536 + 2 * 256 + 1;

fn main() {
    divan::main();
}

#[divan::bench]
fn core_ours(bencher: Bencher) {
    let mut routine = routine(Cpu::Mos6502, LOOP, &[1]);
    bencher.counter(ItemsCount::new(LOOP_INSTRUCTIONS)).bench_local(|| routine.call().unwrap());
}

#[divan::bench]
fn core_mos6502_crate(bencher: Bencher) {
    let mut cpu = CPU::new(Memory::new(), Nmos6502);
    cpu.memory.set_bytes(ENTRY as u16, &hex(LOOP));
    cpu.memory.set_byte(0x10, 1);
    bencher.counter(ItemsCount::new(LOOP_INSTRUCTIONS)).bench_local(|| {
        cpu.registers.program_counter = ENTRY as u16;
        (0..LOOP_INSTRUCTIONS).filter(|_| cpu.single_step()).count()
    });
}

fn period(cpu: Cpu, code: &str) -> Option<u128> {
    analyze(routine(cpu, code, &[1]), 16, Budget::default(), &Silent).unwrap().period
}

#[divan::bench(args = [2, 4, 16], sample_count = 10)]
fn lfsr_of_bytes(bytes: u8) -> Option<u128> {
    let taps = match bytes {
        2 => 0x39,
        4 => 0xC5,
        _ => 0x87,
    };
    period(Cpu::Mos6502, &(lfsr(bytes, taps) + "60"))
}

#[divan::bench(sample_count = 10)]
fn rogue() -> Option<u128> {
    period(Cpu::Mc6809, ROGUE)
}

#[divan::bench(sample_count = 1)]
fn whole_budget_without_a_cycle() {
    assert_eq!(period(Cpu::Mos6502, REWRITING_TABLE), None);
}

/// `data` is random bytes, in which one call in 128 bytes is false. `code` is the fixtures' program
/// over and over, with some 28,000 routines that return and keep a state.
#[divan::bench(args = ["data", "code"], sample_count = 3)]
fn scan_4_mib_snes_rom(bencher: Bencher, filling: &str) {
    let bank: Vec<u8> = (0..8).flat_map(|part| cartridges::program(part << 13, None)).collect();
    let mut rom = if filling == "code" { bank.repeat(64) } else { cartridges::noise(4, 4 << 20) };
    let program = cartridges::program(0x8000, Some(cartridges::LFSR));
    rom[0x2A_8000..][..program.len()].copy_from_slice(&program);
    cartridges::add_snes_header(&mut rom, true);
    let machine = Machine { file_base64: Some(rom.into()), ..Machine::default() };
    let request = ScanRequest { machine, ..ScanRequest::default() };
    bencher.bench_local(|| {
        let reply = request.clone().answer(&Silent).unwrap();
        assert_eq!(reply.answer.routines[0].entry as usize, 0xEA_8000 + cartridges::GENERATOR);
    });
}
