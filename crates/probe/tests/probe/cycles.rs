use std::collections::HashMap;

use luckwright_core::{Error, ErrorKind, Silent};
use luckwright_probe::{Basis, Budget, Cpu, Method, Routine, analyze};
use proptest::prelude::*;

use crate::routines::{ENTRY, REWRITING_TABLE, lfsr, memory, routine};
use crate::{seeded, small_budget, study};

/// The lead-in, period and output counts of a Rust model, by remembering every state.
fn exhaust(mut state: u32, step: impl Fn(u32) -> u32) -> (u64, u128, Vec<u64>) {
    let (mut seen, mut outputs) = (HashMap::new(), Vec::new());
    while !seen.contains_key(&state) {
        seen.insert(state, outputs.len());
        state = step(state);
        outputs.push(state as u8);
    }
    let (lead_in, mut counts) = (seen[&state], vec![0; 256]);
    outputs[lead_in..].iter().for_each(|&output| counts[usize::from(output)] += 1);
    (lead_in as u64, (outputs.len() - lead_in) as u128, counts)
}

proptest! {
    #![proptest_config(seeded(24))]

    /// A walk through a random table, mixed with a second byte, has no structure to lean on.
    #[test]
    fn any_walk_has_the_cycle_of_its_model(table in prop::collection::vec(any::<u8>(), 256), seed: u16) {
        // LDX $10, LDA $0900,X, EOR $11, STX $11, LSR $11, STA $10, RTS
        let mut memory = memory(Cpu::Mos6502, "A610 BD0009 4511 8611 4611 8510 60", &seed.to_le_bytes());
        memory.load(0x900, &table).unwrap();
        let analysis = study(Routine::new(memory, ENTRY).unwrap());
        let step = |x: u32| (x & 0xFE) << 7 | u32::from(table[x as usize & 0xFF]) ^ x >> 8;
        let (lead_in, period, counts) = exhaust(seed.into(), step);
        prop_assert_eq!((analysis.lead_in, analysis.period), (Some(lead_in), Some(period)));
        prop_assert_eq!(analysis.distribution.unwrap().counts, counts);
    }

    /// The small budget keeps the longer cycles from being run, so algebra alone must give them.
    #[test]
    fn any_16_bit_lfsr_has_the_cycle_of_its_model(taps: u8, seed: u16) {
        let routine = routine(Cpu::Wdc65c02, &(lfsr(2, taps) + "60"), &seed.to_le_bytes());
        let analysis = analyze(routine, 0, Budget::new(1_000_000).unwrap(), &Silent).unwrap();
        let (lead_in, period, _) = exhaust(seed.into(), |x| (x << 1 & 0xFFFF) ^ ((x >> 15) * u32::from(taps)));
        prop_assert_eq!((analysis.lead_in, analysis.period), (Some(lead_in), Some(period)));
    }

    #[test]
    fn any_16_bit_congruence_has_the_cycle_of_its_model(a: u8, c: u16, seed: u16) {
        // Two MULs, with the high byte's product kept on the stack; the state is big-endian.
        let code = format!("9610 C6{a:02X} 3D 3404 9611 C6{a:02X} 3D ABE0 C3{c:04X} DD10 1F98 39");
        let routine = routine(Cpu::Mc6809, &code, &seed.to_be_bytes());
        let analysis = analyze(routine, 0, Budget::new(1_000_000).unwrap(), &Silent).unwrap();
        let (lead_in, period, _) = exhaust(seed.into(), |x| (x * u32::from(a) + u32::from(c)) & 0xFFFF);
        prop_assert_eq!((analysis.lead_in, analysis.period), (Some(lead_in), Some(period)));
        prop_assert_eq!(analysis.state_addresses, [0x10, 0x11]);
    }
}

#[test]
fn a_scratch_byte_is_state_and_can_add_a_call_of_lead_in() {
    // After the LFSR: AND $11, STA $20. The last state of the cycle is the seed again.
    let code = lfsr(4, 0xC5) + "2511 8520 60";
    let lead_in = |seed: &[u8]| {
        let analysis = study(routine(Cpu::Mos6502, &code, seed));
        assert_eq!(analysis.state_addresses, [0x10, 0x11, 0x12, 0x13, 0x20]);
        assert_eq!(analysis.period, Some(0xFFFF_FFFF));
        analysis.lead_in
    };
    assert_eq!(lead_in(&[0x0F, 0xF0, 1, 2]), Some(0));
    assert_eq!(lead_in(&[0x0F, 0xF1, 1, 2]), Some(1));
}

#[test]
fn bytes_that_are_first_written_late_are_state_too() {
    // INC $10, BNE done, INC $11, BNE done...
    let analysis = study(routine(Cpu::Mos6502, "E610 D00A E611 D006 E612 D002 E613 A510 60", &[]));
    assert_eq!(analysis.state_addresses, [0x10, 0x11, 0x12, 0x13]);
    assert_eq!((analysis.lead_in, analysis.period), (Some(0), Some(1 << 32)));
}

#[test]
fn a_cycle_out_of_reach_gets_only_a_lower_bound() {
    let analysis = study(routine(Cpu::Mos6502, REWRITING_TABLE, &[]));
    assert_eq!((analysis.lead_in, analysis.period, analysis.method), (None, None, None));
    assert!(analysis.lower_bound.unwrap() > 60_000);
    assert_eq!(analysis.distribution.unwrap().basis, Basis::Sample);
    assert_eq!(
        analysis.state_addresses,
        [0x10].into_iter().chain(0x6500..0x6600).collect::<Vec<_>>()
    );
}

#[test]
fn values_that_never_occur_are_listed() {
    // INC $10, LDA $10, AND #$3F, ORA #$10
    let analysis = study(routine(Cpu::Mos6502, "E610 A510 293F 0910 60", &[]));
    assert_eq!(analysis.method, Some(Method::Run));
    let distribution = analysis.distribution.unwrap();
    assert_eq!(distribution.never, [[0, 15], [32, 47], [64, 255]]);
    assert_eq!((distribution.calls, distribution.counts[16]), (256, 8));
}

#[test]
fn only_registers_that_are_used_matter() {
    let matter = |cpu, code| study(routine(cpu, code, &[1])).inputs_that_matter;
    assert_eq!(matter(Cpu::Mos6502, "A510 6907 8510 60"), ["carry"]);
    assert_eq!(matter(Cpu::Mos6502, "A510 18 6907 8510 60"), [""; 0]);
    assert_eq!(matter(Cpu::Mos6502, "8411 4510 8510 60"), ["a", "y"]);
    assert_eq!(matter(Cpu::Wdc65816, "EB 60"), ["b"]);
    assert_eq!(matter(Cpu::Mc6809, "A6C810 39"), ["u"]);
}

#[test]
fn a_search_can_be_cancelled() {
    let cancel = |_, _| Err(Error::cancelled());
    let outcome =
        analyze(routine(Cpu::Mos6502, REWRITING_TABLE, &[]), 8, Budget::default(), &cancel);
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn state_under_the_stack_gives_no_false_period() {
    // LDA $01FD, ADC #1, PHA, PLA: the push stores the counter.
    let counter = routine(Cpu::Mos6502, "ADFD01 6901 48 68 60", &[]);
    let error = analyze(counter, 8, small_budget(), &Silent).unwrap_err();
    assert!(error.message().contains("where the stack is"), "{error}");
}
