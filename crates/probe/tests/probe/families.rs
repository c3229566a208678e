use luckwright_probe::{Analysis, Basis, Cpu, FamilyKind, Method, Place, Routine};

use crate::routines::{ENTRY, REWRITING_TABLE, ROGUE, lfsr, memory, routine};
use crate::study;

fn formula(analysis: &Analysis, kind: FamilyKind) -> &[String] {
    let family = analysis.family.as_ref().expect("a family");
    assert_eq!(family.kind, kind);
    &family.formula
}

/// The first outputs and the period are those of the game's own routine, as recorded from it.
#[test]
fn rogues_generator_is_affine_over_bytes() {
    let analysis = study(routine(Cpu::Mc6809, ROGUE, &[]));
    assert_eq!(analysis.outputs[..3], [0, 1, 4]);
    assert_eq!((analysis.lead_in, analysis.period), (Some(8), Some(104_832)));
    assert_eq!(analysis.state_addresses, Vec::from_iter(0x10..=0x1C));
    let formula = formula(&analysis, FamilyKind::ByteAffine);
    assert_eq!(formula[4], "s3' = s3 + s4 + 5");
    assert_eq!(formula[13..], ["s12' = s0 + s12", "output = $0010 before the step"]);
}

/// The polynomials are well-known primitive ones; the last is that of the GCM cipher mode.
#[test]
fn maximal_lfsrs_have_their_full_period() {
    for (bytes, taps) in [(3, 0x1B), (4, 0xC5), (8, 0x1B), (16, 0x87)] {
        let analysis = study(routine(Cpu::Mos6502, &(lfsr(bytes, taps) + "60"), &[1]));
        assert_eq!(analysis.period, Some(u128::MAX >> (128 - 8 * bytes)));
        assert_eq!((analysis.lead_in, analysis.method), (Some(0), Some(Method::Algebra)));
        let top = 8 * bytes - 1;
        let rule = format!("x' = (x << 1) ^ ({taps:#X} if bit {top} of x is set): a Galois LFSR");
        assert_eq!(
            formula(&analysis, FamilyKind::Gf2Linear)[1..],
            [rule, "output = bits 0 to 7 of x'".into()]
        );
    }
}

#[test]
fn a_full_cycle_is_counted_by_algebra() {
    let analysis = study(routine(Cpu::Mos6502, &(lfsr(4, 0xC5) + "60"), &[1]));
    let distribution = analysis.distribution.unwrap();
    assert_eq!((distribution.basis, distribution.calls), (Basis::Algebra, 0xFFFF_FFFF));
    assert_eq!(distribution.counts[..2], [(1 << 24) - 1, 1 << 24]);
}

#[test]
fn shift_registers_are_named() {
    // LDY #8, then the LFSR, DEY, BNE.
    let eight_steps = format!("A008 {} 88 D0F2 60", lfsr(2, 0x39));
    let right_galois = "4611 6610 9006 A511 49B4 8511 A510 60";
    let fibonacci = "A510 4A 4510 4A 6611 6610 A510 60";
    let xorshift =
        "C220 A510 0A0A0A0A0A0A0A 4510 8510 4A4A4A4A4A4A4A4A4A 4510 8510 EB 2900FF 4510 8510 60";
    let rules = [
        (
            eight_steps.as_str(),
            "x' = (x << 1) ^ (0x39 if bit 15 of x is set), 8 times: a Galois LFSR",
        ),
        (right_galois, "x' = (x >> 1) ^ (0xB400 if bit 0 of x is set): a Galois LFSR"),
        (fibonacci, "x' = (x >> 1) | parity(x & 0x3) << 15: a Fibonacci LFSR"),
        (xorshift, "x' = x after x ^= x << 7; x ^= x >> 9; x ^= x << 8: an xorshift"),
    ];
    for (code, rule) in rules {
        let analysis = study(routine(Cpu::Wdc65816, code, &[1]));
        assert_eq!(formula(&analysis, FamilyKind::Gf2Linear)[1], rule);
        assert!(analysis.family.unwrap().exhaustive);
    }
}

/// By the Hull-Dobell theorem, 5x + 1 has the full period mod any power of two.
#[test]
fn a_wide_congruence_is_solved_in_any_byte_order() {
    // x to scratch at $20; shift x left twice; add the scratch and 1. The low word is at $12.
    let code = "C220 A512 8520 A510 8522 0612 2610 0612 2610 38 A512 6520 8512 A510 6522 8510 60";
    let analysis = study(routine(Cpu::Wdc65816, code, &[1, 2, 3, 4]));
    let expected = [
        "x = the bytes at $0011 $0010 $0013 $0012, high to low",
        "x' = (5 * x + 1) mod 2^32",
        "output = bits 16 to 31 of x'",
    ];
    assert_eq!(formula(&analysis, FamilyKind::LinearCongruential), expected);
    assert_eq!((analysis.lead_in, analysis.period), (Some(1), Some(1 << 32)));
}

/// 6 is a primitive root of 251.
#[test]
fn a_modulus_need_not_be_a_power_of_two() {
    // LDA, LDB #6, MUL, subtract 251 until it borrows, add it back, STB
    let routine = routine(Cpu::Mc6809, "9610 C606 3D 8300FB 24FB CBFB D710 39", &[1]);
    let analysis = study(routine.with_result(Place::parse(Cpu::Mc6809, "b").unwrap()));
    assert_eq!(
        formula(&analysis, FamilyKind::LinearCongruential)[1..],
        ["x' = 6 * x mod 251", "output = x'"]
    );
    assert_eq!(analysis.period, Some(250));
}

#[test]
fn a_guard_against_zero_does_not_spoil_the_period() {
    // ORA the four bytes; if zero, INC $10.
    let code = format!("A510 0511 0512 0513 D002 E610 {} 60", lfsr(4, 0xC5));
    let analysis = study(routine(Cpu::Mos6502, &code, &[]));
    assert_eq!((analysis.lead_in, analysis.period), (Some(1), Some(0xFFFF_FFFF)));
    assert_eq!(
        analysis.family.unwrap().exceptions,
        ["$0010 = $00, $0011 = $00, $0012 = $00, $0013 = $00"]
    );
}

#[test]
fn a_special_case_on_the_cycle_forbids_algebra() {
    // If the state is $78563412, clear its top byte: one state in four thousand million.
    let trap = "A513 C978 D014 A512 C956 D00E A511 C934 D008 A510 C912 D002 6413";
    let word_trap = "C220 A510 C91234 D009 A512 C95678 D002 6412 E220";
    let step = lfsr(4, 0xC5);
    for code in
        [format!("{trap} {step} 60"), format!("{step} {trap} 60"), format!("{word_trap} {step} 60")]
    {
        let analysis = study(routine(Cpu::Wdc65816, &code, &[1]));
        assert_eq!(analysis.period, None, "{code}");
        assert_eq!(analysis.family.unwrap().exceptions.len(), 1);
    }
}

#[test]
fn code_that_no_state_was_found_to_reach_is_pointed_out() {
    // All 32 bits are compared at once: EOR each byte, OR the results, and only then branch.
    let trap = "C220 A510 491234 8520 A512 495678 0520 D002 6412 E220";
    let untried =
        |code: String| study(routine(Cpu::Wdc65816, &code, &[1])).family.unwrap().untried_branches;
    assert_eq!(untried(format!("{trap} 6420 6421 {} 60", lfsr(4, 0xC5))), [0x810]);
    assert_eq!(untried(lfsr(4, 0xC5) + "60"), [0; 0]);
}

#[test]
fn a_table_walk_is_described() {
    // INC $10, LDX $10, LDA $0900,X
    let mut memory = memory(Cpu::Mos6502, "E610 A610 BD0009 60", &[]);
    memory.load(0x900, &Vec::from_iter((0..=255_u8).map(|i| i.wrapping_mul(i) ^ i >> 1))).unwrap();
    let analysis = study(Routine::new(memory, ENTRY).unwrap());
    let expected = [
        "i = the byte at $0010",
        "T = the table at $0900",
        "i' = (i + 1) mod 256",
        "output = T[i']",
    ];
    assert_eq!(formula(&analysis, FamilyKind::TableWalk), expected);
    assert_eq!(analysis.period, Some(256));
}

#[test]
fn a_table_that_rewrites_itself_is_described() {
    let analysis = study(routine(Cpu::Mos6502, REWRITING_TABLE, &[]));
    let expected = [
        "T = the table at $6500, which the calls rewrite",
        "i' = (i + 1) mod 256",
        "output = T[i'] as rewritten",
    ];
    assert_eq!(formula(&analysis, FamilyKind::TableWalk)[1..], expected);
}

#[test]
fn a_mixture_is_given_no_family() {
    // The LFSR, then ADC $11, STA $11.
    let analysis = study(routine(Cpu::Mos6502, &(lfsr(2, 0x39) + "6511 8511 60"), &[1]));
    assert_eq!((analysis.family, analysis.method), (None, Some(Method::Run)));
}
