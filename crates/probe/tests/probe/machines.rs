use luckwright_core::Silent;
use luckwright_probe::{AccessKind, Budget, Cpu, Mapping, Memory, Place, Routine, analyze};
use proptest::prelude::*;

use crate::routines::{ENTRY, hex, memory, routine};
use crate::{seeded, study};

fn failure(cpu: Cpu, code: &str) -> String {
    routine(cpu, code, &[]).call().unwrap_err().message().to_owned()
}

#[test]
fn a_fault_lists_the_last_addresses() {
    assert_eq!(
        failure(Cpu::Mos6502, "EA 1A"),
        "illegal 6502 opcode $1A at $0801 (last addresses run: $0800 $0801)"
    );
    assert!(failure(Cpu::Mos6502, "EA 4C0008").contains(
        "did not return within 1000000 instructions (last addresses run: $0800 $0801 $0800"
    ));
    assert!(failure(Cpu::Wdc65816, "CB").starts_with("opcode $CB at $0800 stops the CPU"));
    assert!(
        failure(Cpu::Wdc65c02, "EA 00").contains("interrupt (opcode $00) at $0801 has no handler")
    );
    assert!(failure(Cpu::Mc6809, "103F").contains("has no handler"));
    for undocumented in ["01", "A687", "1F18", "1086"] {
        assert!(failure(Cpu::Mc6809, undocumented).starts_with("illegal 6809 opcode"));
    }
    let nowhere = Routine::new(Memory::unmapped(Cpu::Mc6809), ENTRY).unwrap().call();
    assert!(nowhere.unwrap_err().message().contains("unmapped memory"));
}

#[test]
fn reading_io_or_unmapped_memory_is_reported() {
    let mut memory = Memory::unmapped(Cpu::Mos6502);
    // STA $20, LDA $20, ADC $21, EOR $C000, STA $C030
    memory.load(ENTRY, &hex("8520 A520 6521 4D00C0 8D30C0 60")).unwrap();
    memory.mark_io(0xC000..=0xC0FF).unwrap();
    let analysis = study(Routine::new(memory, ENTRY).unwrap());
    let accesses: Vec<_> =
        analysis.accesses.iter().map(|access| (access.kind, access.address, access.pc)).collect();
    let expected = [
        (AccessKind::UnmappedRead, 0x21, 0x804),
        (AccessKind::IoRead, 0xC000, 0x806),
        (AccessKind::IoWrite, 0xC030, 0x809),
    ];
    assert_eq!(accesses, expected);
    assert_eq!((analysis.pure, analysis.period, analysis.family), (false, None, None));
}

#[test]
fn the_stack_is_not_state_but_the_rest_of_its_page_is() {
    let cases = [
        (Cpu::Mos6502, "48 BA FE0101 68 EE0001 60"),
        (Cpu::Wdc65816, "48 8301 68 EE0001 6B"),
        (Cpu::Mc6809, "327C 6FE4 3264 7C0100 39"),
    ];
    for (cpu, code) in cases {
        assert_eq!(study(routine(cpu, code, &[])).state_addresses, [0x100], "{cpu}");
    }
}

#[test]
fn registers_and_results_are_chosen_by_name() {
    let result = |cpu, code, registers: &[(&str, u16)], place| {
        let routine = routine(cpu, code, &[1, 2]).with_registers(registers.iter().copied())?;
        routine.with_result(Place::parse(cpu, place)?).call()
    };
    assert_eq!(result(Cpu::Mos6502, "6905 60", &[("a", 2), ("carry", 1)], "A"), Ok(8));
    assert_eq!(result(Cpu::Mos6502, "60", &[], "$10:2"), Ok(0x0201));
    assert_eq!(result(Cpu::Mc6809, "39", &[], "0x10:2"), Ok(0x0102));
    assert_eq!(result(Cpu::Mc6809, "3D 39", &[("a", 200), ("b", 3)], "d"), Ok(600));
    assert_eq!(result(Cpu::Wdc65816, "1A 60", &[("a", 0x12FF), ("p", 0)], "a"), Ok(0x1300));
    assert_eq!(result(Cpu::Wdc65816, "1A 60", &[("c", 0x12FF)], "a"), Ok(0));
    let error = result(Cpu::Mos6502, "60", &[("x", 256)], "a").unwrap_err();
    assert_eq!(error.to_string(), "x: 256 is out of range; use 0 to 255");
    assert!(result(Cpu::Mos6502, "60", &[], "$FFFF:2").is_err());
}

/// A 64 KiB ROM with `code` at file offset $8000.
fn snes(mapping: Mapping, entry: u32, code: &str) -> Routine {
    let (mut rom, code) = (vec![0; 0x1_0000], hex(code));
    rom[0x8000..][..code.len()].copy_from_slice(&code);
    Routine::new(Memory::snes(&rom, mapping).unwrap(), entry).unwrap()
}

#[test]
fn snes_rom_and_work_ram_have_their_mirrors() {
    let entries = [
        (Mapping::LoRom, 0x01_8000),
        (Mapping::LoRom, 0x83_8000),
        (Mapping::HiRom, 0xC0_8000),
        (Mapping::HiRom, 0x8000),
    ];
    for (mapping, entry) in entries {
        // INC $10, STA $808000 (lost), LDA $7E0010, RTL
        let analysis = study(snes(mapping, entry, "E610 8F008080 AF10007E 6B"));
        assert_eq!(
            (&analysis.outputs[..2], &analysis.state_addresses[..]),
            (&[1, 2][..], &[0x7E_0010][..])
        );
    }
}

#[test]
fn the_snes_multiplies_and_divides() {
    let run = |code: &str| {
        let mut routine = snes(Mapping::HiRom, 0x8000, code);
        (routine.call().unwrap(), routine.is_pure())
    };
    assert_eq!(run("A9C8 8D0242 A907 8D0342 C220 AD1642 60"), (1400, true));
    let divide = "C220 A9E803 8D0442 A207 8E0642";
    assert_eq!(run(&format!("{divide} AD1442 60")), (142, true));
    assert_eq!(run(&format!("{divide} AD1642 60")), (6, true));
    assert_eq!(run(&format!("{divide} A200 8E0642 AD1442 60")), (0xFFFF, true));
    assert_eq!(run("AD1642 60"), (0, false));
    // Mode 7's is signed: 1000 * -3 is $FFF448.
    let mode_7 = "A9E8 8D1B21 A903 8D1B21 A9FD 8D1C21";
    assert_eq!(run(&format!("{mode_7} C220 AD3421 60")), (0xF448, true));
    assert_eq!(run(&format!("{mode_7} AD3621 60")), (0xFF, true));
    assert_eq!(run("A903 8D1B21 8D1C21 AD3421 60"), (0, false));
}

#[test]
fn the_mapping_is_read_from_the_header() {
    for (mapping, header, mode) in [(Mapping::LoRom, 0x7FC0, 0x20), (Mapping::HiRom, 0xFFC0, 0x31)]
    {
        let mut rom = vec![0; 0x1_0000];
        assert_eq!(Mapping::detect(&rom), None);
        (rom[header + 0x15], rom[header + 0x3D]) = (mode, 0x80);
        assert_eq!(Mapping::detect(&rom), Some(mapping));
        assert_eq!(Mapping::detect(&[vec![0; 512], rom].concat()), Some(mapping));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_bytes_give_an_answer_or_say_where_they_failed(
        cpu in prop::sample::select(vec![Cpu::Mos6502, Cpu::Wdc65c02, Cpu::Wdc65816, Cpu::Mc6809]),
        code in prop::collection::vec(any::<u8>(), 1..8),
    ) {
        let mut memory = memory(cpu, &if cpu == Cpu::Mc6809 { "39" } else { "60" }.repeat(16), &[]);
        memory.load(ENTRY, &code).unwrap();
        match analyze(Routine::new(memory, ENTRY).unwrap(), 2, Budget::new(1_000_000).unwrap(), &Silent) {
            Ok(analysis) => prop_assert!(analysis.period.is_some() != analysis.lower_bound.is_some()),
            Err(error) => prop_assert!(error.help().is_some()),
        }
    }
}

#[test]
fn an_address_may_be_written_as_listings_print_it() {
    let place = |typed| Place::parse(Cpu::Wdc65816, typed).map(|place| place.to_string());
    for typed in ["0xC24B5A", "$C24B5A", "C2/4B5A", "c2:4b5a", "$C2:4B5A", "C2/4B5A:1"] {
        assert_eq!(place(typed).unwrap(), "$C24B5A", "{typed}");
    }
    assert_eq!(place("7E:0010:2").unwrap(), "$7E0010:2");
    assert_eq!(place("10:2").unwrap(), "$000A:2");
    for typed in ["C2/4B5", "1C2/4B5A", "C2/+B5A", "7E:0010:3", "4AE0", "/", "é:é"] {
        assert!(place(typed).is_err(), "{typed}");
    }
}
