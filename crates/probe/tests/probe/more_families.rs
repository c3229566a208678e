//! States in parts, carries, and the list of all cycles. Expected values come from Rust models.

use std::collections::{BTreeMap, HashMap};

use luckwright_core::{Odds, Silent};
use luckwright_fixtures::cartridges::{ADDITIVE, noise};
use luckwright_probe::{Analysis, Budget, Cpu, Family, FamilyKind, Method, Routine, analyze};
use proptest::prelude::*;

use crate::routines::{ENTRY, lfsr, memory, routine};
use crate::{seeded, study};

fn family(code: &str, seed: &[u8]) -> Family {
    study(routine(Cpu::Mos6502, code, seed)).family.expect("a family")
}

fn parts(analysis: &Analysis) -> Vec<(Option<FamilyKind>, Option<u128>)> {
    analysis.family.as_ref().unwrap().parts.iter().map(|part| (part.kind, part.period)).collect()
}

/// A 24-bit LFSR at $12 with the primitive taps $1B.
const SECOND_LFSR: &str = "A512 0A 2613 2614 9002 491B 8512";

#[test]
fn two_shift_registers_are_each_named() {
    let code = format!("{} {SECOND_LFSR} 4510 60", lfsr(2, 0x39));
    let analysis = study(routine(Cpu::Mos6502, &code, &[1, 0, 1]));
    let linear = Some(FamilyKind::Gf2Linear);
    assert_eq!(parts(&analysis), [(linear, Some(65_535)), (linear, Some(0xFF_FFFF))]);
    assert_eq!(analysis.period, Some(65_535 * 0xFF_FFFF / 255));
    let formula = analysis.family.unwrap().formula;
    assert_eq!(formula[5], "  x' = (x << 1) ^ (0x1B if bit 23 of x is set): a Galois LFSR");
    assert_eq!(formula[6], "output = $0010 ^ $0012 after the step");
}

#[test]
fn parts_of_different_families_have_a_common_period() {
    // 5 * x + 1 at $10; a nonlinear byte at $11, by swapping its halves and adding 1.
    let swap = "A511 0A 6980 2A 0A 6980 2A 18 6901 8511";
    let code = format!("A510 0A 0A 38 6510 8510 {swap} {SECOND_LFSR} 60");
    let analysis = study(routine(Cpu::Mos6502, &code, &[0, 0, 1]));
    let next = |x: &u8| Some(x.rotate_left(4).wrapping_add(1));
    let own = std::iter::successors(next(&0), next).position(|x| x == 0).unwrap() as u128 + 1;
    let periods: Vec<_> = parts(&analysis).iter().map(|part| part.1.unwrap()).collect();
    assert_eq!(periods, [256, own, 0xFF_FFFF]);
    let whole = (1..).map(|laps| laps * 256 * 0xFF_FFFF).find(|calls| calls % own == 0);
    assert_eq!((analysis.period, analysis.lead_in), (whole, Some(0)));
    assert_eq!(analysis.method, Some(Method::Algebra));
    assert_eq!(analysis.family.unwrap().kind, FamilyKind::Combined);
}

#[test]
fn a_part_that_another_drives_does_not_move_alone() {
    // After the LFSR, $12 is XORed with it and has 7 added.
    let family = family(&(lfsr(2, 0x39) + "4512 18 6907 8512 60"), &[1]);
    let parts: Vec<_> = family.parts.iter().map(|part| (part.moves_alone, part.kind)).collect();
    assert_eq!(parts, [(true, Some(FamilyKind::Gf2Linear)), (false, None)]);
}

#[test]
fn a_rare_link_between_parts_gives_no_false_period() {
    // 5 * x + 1 at $15 goes one further when the 24-bit LFSR is $123456: so 256 laps of it at most.
    let link = "A514 C912 D00E A513 C934 D008 A512 C956 D002 E615";
    let code = format!("{SECOND_LFSR} A515 0A 0A 38 6515 8515 {link} 60");
    assert_eq!(study(routine(Cpu::Mos6502, &code, &[0, 0, 1])).period, None);
}

#[test]
fn a_missing_clc_is_a_carry_quirk_with_its_exact_share() {
    // The second ASL's carry joins the sum, and that sum's joins the next.
    let family = family("A510 0A 0A 6510 6917 8510 60", &[]);
    let code = |x: u32| {
        let sum = (x << 2 & 0xFF) + x + (x >> 6 & 1);
        (sum + 0x17 + (sum >> 8)) & 0xFF
    };
    assert_eq!((family.kind, family.exhaustive), (FamilyKind::CongruentialWithCarry, true));
    let differing = |c: u32| Odds::count((0..256).map(|x| code(x) != (5 * x + c) & 0xFF));
    let nearest = (0..256).min_by_key(|&c| differing(c).hits()).unwrap();
    assert_eq!(family.formula[1], format!("x' = (5 * x + {nearest}) mod 2^8"));
    assert_eq!(family.differing_states, Some(differing(nearest)));
}

#[test]
fn a_carry_that_is_lost_between_bytes_is_a_quirk_too() {
    // x = 5 * x on 16 bits, and then $31 is added to the low byte alone.
    let times_5 = "A511 8520 A510 0A 2620 0A 2620 18 6510 AA A520 6511 8511";
    let family = family(&format!("{times_5} 8A 18 6931 8510 60"), &[]);
    assert_eq!(family.formula[1], "x' = (5 * x + 49) mod 2^16");
    assert_eq!(
        family.formula[2],
        "but in 12544/65536 (19.1%) of states a carry changes x' by -256"
    );
}

#[test]
fn additions_that_pass_on_their_carry_are_named() {
    let shifting = family(ADDITIVE, &[]);
    assert_eq!(shifting.name, "additive Fibonacci with carry");
    assert_eq!(shifting.formula[1], "s0' = s0 + s3 + s4 + 1 + the carry out of (s0 + s3 + 1)");
    // Two words: the second takes the first's value, and the first their sum.
    let words = family("A510 AA 18 6512 8510 8612 A511 AA 6513 8511 8613 60", &[1]);
    assert_eq!(
        words.formula[1..4],
        ["s0' = s0 + s2", "s1' = s1 + s3 + the carry out of s0'", "s2' = s0"]
    );
}

#[test]
fn a_ring_of_lagged_sums_is_known_by_its_outputs() {
    // Two indexes run down a ring of 17 at $0900; the carry is kept in $12.
    let code = "A610 A411 4612 BD0009 790009 9D0009 2612 CA 1002 A210 8610 88 1002 A010 8411 60";
    let mut memory = memory(Cpu::Mos6502, code, &[16, 4]);
    memory.load(0x900, &noise(3, 17)).unwrap();
    let family = study(Routine::new(memory, ENTRY).unwrap()).family.unwrap();
    let expected = ["x[n] = (x[n - 5] + x[n - 17] + c) mod 2^8", "c = the carry out of x[n - 1]"];
    assert_eq!(family.formula[1..], expected);
}

/// How many cycles there are of each length, by following every state until it repeats.
fn cycles_of(step: impl Fn(u16) -> u16) -> BTreeMap<u64, u64> {
    let (mut lengths, mut seen) = (BTreeMap::new(), HashMap::new());
    for start in 0..=u16::MAX {
        let (mut state, mut calls) = (start, 0);
        while !seen.contains_key(&state) {
            seen.insert(state, (start, calls));
            (state, calls) = (step(state), calls + 1);
        }
        if seen[&state].0 == start && calls > 0 {
            *lengths.entry(calls - seen[&state].1).or_default() += 1;
        }
    }
    lengths
}

fn lengths(analysis: &Analysis) -> BTreeMap<u64, u64> {
    analysis
        .cycles
        .as_ref()
        .unwrap()
        .lengths
        .iter()
        .map(|alike| (alike.length, alike.count))
        .collect()
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn all_cycles_are_those_of_the_model(taps: u8, seed: u16) {
        // The LFSR, and then its low byte is added to its high byte.
        let analysis = study(routine(Cpu::Mos6502, &(lfsr(2, taps) + "18 6511 8511 60"), &seed.to_le_bytes()));
        let step = |x: u16| (x << 1 ^ ((x >> 15) * u16::from(taps))).wrapping_mul(0x101);
        prop_assert_eq!(lengths(&analysis), cycles_of(step));
        let cycles = analysis.cycles.unwrap();
        let current: Vec<_> = cycles.lengths.iter().filter(|alike| alike.is_current).collect();
        prop_assert_eq!(Some(current[0].length.into()), analysis.period);
    }
}

/// The first has a primitive polynomial. 5x has two cycles of each
/// length 2^k up to 2^22, and four fixed points.
#[test]
fn the_cycles_of_24_bits_are_listed_if_the_budget_allows() {
    let listed = |code: &str| {
        analyze(routine(Cpu::Mos6502, code, &[1]), 0, Budget::new(70_000_000).unwrap(), &Silent)
            .unwrap()
    };
    assert_eq!(lengths(&listed(&(lfsr(3, 0x1B) + "60"))), [(1, 1), (0xFF_FFFF, 1)].into());
    let copy = "A510 8520 A511 8521 A512 8522";
    let add = "18 A510 6520 8510 A511 6521 8511 A512 6522 8512";
    let times_5 = listed(&format!("{copy} 0610 2611 2612 0610 2611 2612 {add} 60"));
    assert_eq!(lengths(&times_5), (1..=22).map(|k| (1 << k, 2)).chain([(1, 4)]).collect());
    // In two parts: cycles of 65,535 and 1, each beside one of 256.
    let parts = listed(&(lfsr(2, 0x39) + "A512 0A 0A 38 6512 8512 60"));
    assert_eq!(lengths(&parts), [(256, 1), (65_535 * 256, 1)].into());
    // Three bytes change places and one gains 1, so after three calls each has gained 1.
    let turn = listed("A510 A611 A412 8610 8411 18 6901 8512 60");
    assert_eq!(lengths(&turn).iter().map(|(length, count)| length * count).sum::<u64>(), 1 << 24);
    assert_eq!(lengths(&turn).last_key_value().unwrap().0, &768);
    let unlisted = study(routine(Cpu::Mos6502, &(lfsr(3, 0x1B) + "60"), &[1]));
    assert_eq!((unlisted.cycles, unlisted.budget_for_cycles), (None, Some(4 << 24)));
}
