//! Answers that could mislead, and what is said with them.

use luckwright_core::Odds;
use luckwright_fixtures::cartridges::{CONGRUENTIAL, LFSR};
use luckwright_probe::Cpu;
use luckwright_probe::ops::{CheckRequest, FindRequest, RunRequest};
use luckwright_request::Operation;
use serde_json::{Value, json};

use crate::routines::{ROGUE, lfsr, routine};
use crate::{ask, study};

fn keys(cpu: &str, code: &str, more: Value) -> Value {
    let mut keys = json!({"cpu": cpu, "entry": 0x800, "memory": [{"address": 0x800, "hex": code}]});
    keys.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    keys
}

#[test]
fn an_all_zero_state_is_said_to_need_a_seed() {
    let run = ask::<RunRequest>(&[], keys("6502", LFSR, json!({})));
    assert_eq!((&run["period"], &run["needs_seed"]), (&json!(1), &json!([0x10, 0x11])));
    let find = ask::<FindRequest>(&[], keys("6502", LFSR, json!({"pattern": ["7"]})));
    for reply in [run, find] {
        assert!(
            reply["notes"][0]
                .as_str()
                .unwrap()
                .starts_with("a seed is needed: the state at $0010-$0011")
        );
    }
    let needs = |code: &str| study(routine(Cpu::Mos6502, code, &[])).needs_seed;
    // A counter beside it moves, and its copy at $20 is only scratch.
    assert_eq!(needs(&(lfsr(2, 0x39) + "8520 E612 60")), [0x10, 0x11]);
    assert_eq!(needs(CONGRUENTIAL), [0; 0]);
    assert_eq!(needs("A900 8510 60"), [0; 0]);
}

#[test]
fn registers_that_select_the_state_matter_even_where_it_is_zero() {
    let matter = |code| study(routine(Cpu::Mos6502, code, &[])).inputs_that_matter;
    assert_eq!(matter("B500 5501 4A 4A 7600 E8 88 D0FA 60"), ["x", "y"]);
    // The carry is ANDed away while the state is zero.
    assert_eq!(matter("A900 6900 2510 4510 8510 60"), ["carry"]);
}

#[test]
fn find_stops_after_one_lap_with_the_exact_odds() {
    let find = |code, pattern: Value, limit: u32| {
        ask::<FindRequest>(&[], keys("6502", code, json!({"pattern": pattern, "limit": limit})))
    };
    let next = |x: &u8| Some(x.wrapping_mul(5).wrapping_add(1));
    let outputs: Vec<u8> = std::iter::successors(next(&0), next).take(257).collect();
    let odds = Odds::count(outputs.windows(2).map(|pair| pair[0] < 64 && pair[1] < 64));
    for limit in [1, 10_000] {
        let reply = find(CONGRUENTIAL, json!(["<64", "<64"]), limit);
        assert_eq!(reply["cycle"], json!({"lead_in": 0, "period": 256, "odds": odds}));
        assert_eq!(
            reply["matches"].as_array().unwrap().len() as u64,
            odds.hits().min(limit.into())
        );
        assert!(reply["calls"].as_u64().unwrap() <= 257);
    }
    // 1, 2, 3, 4, and then 5, 6, 7 for ever. Only matches that begin on the cycle count.
    let reply = find("E610 A510 C907 D004 A204 8610 60", json!(["&1=0"]), 99);
    assert_eq!(reply["cycle"], json!({"lead_in": 4, "period": 3, "odds": {"count": 1, "of": 3}}));
    assert_eq!(reply["matches"].as_array().unwrap().len(), 3);
}

/// `rnd(100) < 29` on the 6809, where `rnd` at $0807 is Rogue's draw mod the range in A.
fn ranged(more: Value) -> Value {
    let code = format!("8664 8D03 811D 39  3402 8D08 A0E4 24FC ABE0 39 12 {ROGUE}");
    let mut keys = keys("6809", &code, more);
    (keys["result"], keys["success"]) = ("carry".into(), "1".into());
    ask::<CheckRequest>(&[], keys)
}

#[test]
fn a_generator_that_takes_a_range_is_warned_of_and_can_be_varied() {
    let stood_in = ranged(json!({"generator": 0x807}));
    let mismatch =
        json!({"least": 0, "most": 99, "bytes_never_given": 156, "deciding_bytes": [0x10]});
    assert_eq!((&stood_in["mismatch"], &stood_in["evidence"]), (&mismatch, &json!("assumed")));
    assert!(stood_in["notes"][0].as_str().unwrap().ends_with("`vary` its state at $0010"));

    let truth = json!(Odds::count((0..256).map(|byte| byte % 100 < 29)));
    for keys in [json!({"vary": [0x10]}), json!({"generator": 0x813})] {
        let reply = ranged(keys);
        assert_eq!((&reply["rows"][0]["success"], &reply["notes"]), (&truth, &json!([])));
        assert_eq!(reply["evidence"], "original-code");
    }
    assert_eq!(
        ranged(json!({"vary": [0x40]}))["error"]["problem"],
        "the routine never reads $0040"
    );
}

#[test]
fn a_range_is_seen_even_where_the_state_is_unmapped() {
    // JSR, RTS; and then a byte mod 64.
    let file = crate::routines::hex("200408 60 E610 A510 293F 60");
    let keys = json!({"cpu": "6502", "load": 0x800, "entry": 0x800, "generator": 0x804});
    assert_eq!(ask::<CheckRequest>(&file, keys)["mismatch"]["most"], 63);
}

#[test]
fn a_hopeless_count_is_refused_before_it_starts() {
    let keys = keys("6502", "200009 200009 200009 60", json!({"generator": 0x900, "input": "x"}));
    let never = |_, _| panic!("the count began");
    let error = Operation::of::<CheckRequest>().answer(&keys.to_string(), &never).unwrap_err();
    // 256 inputs, 2^24 calls each, and 4 instructions and 4 more for each call.
    assert!(error.message().contains("about 34359738368 instructions"), "{error}");
}

#[test]
fn a_variable_that_is_read_but_was_not_given_is_named() {
    // 5 * x + 1, XORed with a frame counter at $1A.
    let code = "A510 0A 0A 38 6510 451A 8510 60";
    let run = ask::<RunRequest>(&[], keys("6502", code, json!({})));
    assert_eq!(run["empty_reads"], json!([0x1A]));
    assert!(run["notes"][0].as_str().unwrap().starts_with("the routine also reads $001A,"));
    assert_eq!(study(routine(Cpu::Mos6502, code, &[0; 11])).empty_reads, [0; 0]);
}
