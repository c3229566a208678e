use luckwright_core::{Odds, Result, Silent};
use luckwright_probe::{Check, Checked, Condition, Cpu, Found, Place, Routine, check, find};

use crate::routines::{ENTRY, REWRITING_TABLE, hex, lfsr, memory, routine};
use crate::small_budget;

fn search(routine: Routine, pattern: &str, limit: usize) -> Found {
    let pattern: Vec<Condition> = pattern.split(' ').map(|test| test.parse().unwrap()).collect();
    find(routine, &pattern, limit, small_budget(), &Silent).unwrap()
}

#[test]
fn matches_are_where_a_model_has_them() {
    let step = |x: &u16| Some(x << 1 ^ ((x >> 15) * 0x39));
    let outputs: Vec<u16> =
        std::iter::successors(step(&1), step).take(200_000).map(|x| x & 0xFF).collect();
    let fits = |run: &[u16]| run[0] < 16 && run[2] % 100 >= 90;
    let expected = outputs
        .windows(3)
        .zip(0..)
        .filter(|(run, _)| fits(run))
        .map(|(run, at)| (at, run.to_vec()));
    let found =
        search(routine(Cpu::Mos6502, &(lfsr(2, 0x39) + "60"), &[1]), "<16 any %100>=90", 300);
    let got: Vec<_> =
        found.matches.into_iter().map(|found| (found.calls_before, found.outputs)).collect();
    assert_eq!(got, expected.take(300).collect::<Vec<_>>());
}

#[test]
fn never_is_said_only_after_the_whole_cycle() {
    let counter = || routine(Cpu::Mos6502, "E610 A510 60", &[]);
    let never = search(counter(), "5 7", 1);
    assert!(never.matches.is_empty() && never.exhausted);
    let each_lap = search(counter(), "255 0 1", 5);
    assert_eq!(
        Vec::from_iter(each_lap.matches.iter().map(|found| found.calls_before)),
        [254, 510, 766, 1022, 1278]
    );
    let unknown = search(routine(Cpu::Mos6502, REWRITING_TABLE, &[]), "9 8 7 6 5 4 3 1", 1);
    assert!(unknown.matches.is_empty() && !unknown.exhausted);
    // x doubles away to 0, so 4 comes once and never again.
    let once = search(routine(Cpu::Mos6502, "0610 A510 60", &[1]), "4", 5);
    assert_eq!((once.matches.len(), once.exhausted), (1, true));
}

#[test]
fn a_condition_that_no_result_can_pass_is_refused() {
    let refusal = |cpu, code, test: &str| {
        let pattern = ["any".parse().unwrap(), test.parse().unwrap()];
        let found = find(routine(cpu, code, &[]), &pattern, 1, small_budget(), &Silent);
        found.err().map(|error| error.message().to_owned())
    };
    for test in ["256", "<0", "%6=6", "&1=2"] {
        let message = refusal(Cpu::Mos6502, "E610 A510 60", test).unwrap();
        assert_eq!(message, "no result from 0 to 255 can pass condition 2");
    }
    // REP #$20 widens A.
    assert_eq!(refusal(Cpu::Wdc65816, "C220 E610 A510 60", "256"), None);
}

/// The generator at $0900 is never run, so it need not exist. $0A00 is a 65816 JML to it.
fn odds(cpu: Cpu, code: &str, result: &str, edit: impl FnOnce(&mut Check)) -> Result<Checked> {
    let mut question = Check::new(0x900, Place::accumulator(cpu));
    edit(&mut question);
    let mut memory = memory(cpu, code, &[]);
    memory.load(0xA00, &hex("5C000900")).unwrap();
    let routine = Routine::new(memory, ENTRY)?.with_result(Place::parse(cpu, result)?);
    check(routine, &question, small_budget(), &Silent)
}

#[test]
fn each_input_gets_its_own_odds() {
    // STA $10, JSR generator, CMP $10: the carry is clear when the byte is lower.
    let checked = odds(Cpu::Mos6502, "8510 200009 C510 60", "carry", |question| {
        question.input = Some((Place::accumulator(Cpu::Mos6502), 0..=255));
        question.success = Some("0".parse().unwrap());
    });
    let got: Vec<_> = checked.unwrap().rows.iter().map(|row| (row.input, row.success)).collect();
    assert_eq!(
        got,
        Vec::from_iter((0..=255).map(|input| (Some(input), Some(Odds::new(input.into(), 256)))))
    );
}

#[test]
fn a_second_draw_is_weighed_by_the_chance_of_reaching_it() {
    // Draw; if negative, draw again. Then keep the top bit.
    let cases = [
        (Cpu::Mos6502, "200009 1003 200009 2980 60"),
        (Cpu::Wdc65816, "22000900 1003 200009 2980 60"),
        (Cpu::Wdc65816, "22000A00 1004 22000A00 2980 6B"),
        (Cpu::Mc6809, "BD0900 2A03 BD0900 8480 39"),
    ];
    for (cpu, code) in cases {
        let row = &odds(cpu, code, "a", |_| {}).unwrap().rows[0];
        let outcomes: Vec<_> =
            row.outcomes.iter().map(|outcome| (outcome.value, outcome.odds)).collect();
        assert_eq!(
            outcomes,
            [(0, Odds::new(49_152, 65_536)), (0x80, Odds::new(16_384, 65_536))],
            "{code}"
        );
    }
}

#[test]
fn a_routine_must_draw_but_not_for_ever() {
    let message = |code| odds(Cpu::Mos6502, code, "a", |_| {}).unwrap_err().message().to_owned();
    assert_eq!(message("60"), "the routine never calls $0900");
    assert_eq!(message("200009 F0FB 60"), "a call draws more than 3 times");
}
