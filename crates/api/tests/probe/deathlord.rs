//! Stand-ins for Deathlord's code, built from what the published notes say of it.

use luckwright_deathlord::rules::{Attribute, Race};
use serde_json::{Value, json};

use crate::code::put;
use crate::support::{ask, base64};

/// INC $F0, LDX $F0, INC $6500,X, LDA $6500,X: a table that rewrites itself, and comes round when
/// each of its 256 bytes has been raised 256 times.
const GENERATOR: &str = "E6F0 A6F0 FE0065 BD0065 60";

fn dump(entry: usize) -> Vec<u8> {
    let mut dump = vec![0; 0x1_0000];
    put(&mut dump, entry, GENERATOR);
    put(&mut dump, 0x6500, "00 10 20 30");
    dump
}

fn playing(percent_check: &str) -> Vec<u8> {
    let mut dump = dump(0x4AE0);
    let parts = [
        (0x6038, "206360"),
        (0x5200, "4C8861"),
        (0x621F, "CE"),
        (0x93D0, "61"),
        (0x9440, "589680AFAF644B4B"),
    ];
    for (address, bytes) in parts.into_iter().chain([(0x61A5, percent_check)]) {
        put(&mut dump, address, bytes);
    }
    dump
}

fn rng(dump: &[u8]) -> Value {
    ask("deathlord.rng", &json!({"file_base64": base64(dump), "count": 3}))
}

#[test]
fn creation_has_its_draws_and_period() {
    let mut dump = dump(0x6780);
    for (row, race) in Race::ALL.into_iter().enumerate() {
        for (column, attribute) in Attribute::ALL.into_iter().enumerate() {
            let at = 8 * row + column;
            (dump[0x70A1 + at], dump[0x70E1 + at]) = race.range(attribute).into_inner();
        }
    }
    let reply = rng(&dump);
    assert_eq!(
        (&reply["phase"], &reply["outputs"]),
        (&json!("creation"), &json!([0x11, 0x21, 0x31]))
    );
    assert_eq!(
        (&reply["period"], &reply["family"]["kind"]),
        (&json!(65_536), &json!("table-walk"))
    );
    assert_eq!((&reply["percent_check"], &reply["evidence"]), (&Value::Null, &json!("assumed")));
    assert!(reply["notes"][0].as_str().unwrap().contains("never been tried on a real"));
}

#[test]
fn each_reading_of_the_percent_check_is_told_apart() {
    // Twice the score in $F1; half of it added, with or without a CLC; then the comparison.
    for (carry, clear) in [(false, "18"), (true, "EA")] {
        for (inclusive, compare) in [(false, "C5F1"), (true, "85F2 A5F1 C5F2")] {
            let code = format!("48 0A 85F1 68 4A {clear} 65F1 85F1 20E04A {compare} 60");
            let reply = rng(&playing(&code));
            assert_eq!(
                reply["percent_check"]["reading"],
                json!({"carry": carry, "inclusive": inclusive})
            );
            assert_eq!(
                (&reply["search_table"], &reply["lockpick_cap"]),
                (&json!(0x9440), &json!(97))
            );
        }
    }
}

#[test]
fn an_unpublished_percent_check_fits_no_reading() {
    let check = &rng(&playing("85F1 20E04A C5F1 60"))["percent_check"];
    assert_eq!((&check["reading"], &check["successes"][42]), (&Value::Null, &json!(42)));
    let broken = rng(&playing("02"));
    assert!(
        broken["percent_check"].is_null()
            && broken["notes"].to_string().contains("could not be run")
    );
}

#[test]
fn memory_without_the_signs_needs_a_phase() {
    let dump = dump(0x4AE0);
    assert!(rng(&dump)["error"].to_string().contains("no sign of Deathlord"));
    let reply = ask("deathlord.rng", &json!({"file_base64": base64(&dump), "phase": "play"}));
    assert!(reply["notes"].to_string().contains("the phase may be wrong"));
}
