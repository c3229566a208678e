//! The operations that run a user's own code. All the code here was written for these tests.

mod deathlord;
mod ff6;
mod moved_tables;
mod sources;

use luckwright_core::Silent;
use luckwright_fixtures::machine_code as code;
use luckwright_fixtures::requests as support;
use serde_json::json;
use support::{ask, check_vectors};

/// The expected answers come from a separate, exhaustive program.
#[test]
fn probe_run_gives_the_vectors() {
    check_vectors("probe.run", &support::vectors("probe"));
}

#[test]
fn a_period_beyond_64_bits_is_written_in_full() {
    // Eight INCs, each but the first only on a carry.
    let code: String = (0..8).map(|byte| format!("E61{byte} F001 60")).collect();
    let request =
        json!({"cpu": "6502", "entry": 0x800, "memory": [{"address": 0x800, "hex": code + "60"}]});
    let reply =
        luckwright_api::operation("probe.run").unwrap().answer(&request.to_string(), &Silent);
    assert!(reply.unwrap().contains(r#""period":18446744073709551616,"#));
}

#[test]
fn find_and_check_answer() {
    let mut request = json!({"cpu": "6502", "entry": 0x800, "memory": [{"address": 0x800, "hex": "E610 A510 60"}]});
    request["pattern"] = json!([">=200", "&1=0"]);
    assert_eq!(
        ask("probe.find", &request)["matches"],
        json!([{"calls_before": 200, "outputs": [201, 202]}])
    );

    let request = json!({
        "cpu": "6502", "entry": 0x800, "memory": [{"address": 0x800, "hex": "200009 C510 60"}],
        "generator": 0x900, "input": "$10", "from": 7, "to": 7, "result": "carry", "success": "0",
    });
    assert_eq!(ask("probe.check", &request)["rows"][0]["success"], json!({"count": 7, "of": 256}));
}

#[test]
fn a_bad_request_names_its_key() {
    let faults = [
        ("probe.run", json!({"cpu": "z80"}), "cpu"),
        ("probe.run", json!({"cpu": null}), "cpu"),
        ("probe.run", json!({"entry": 0x1_0000}), "entry"),
        ("probe.run", json!({"entyr": 0}), "entyr"),
        ("probe.run", json!({"count": 1_000_001}), "count"),
        ("probe.run", json!({"budget": 5}), "budget"),
        ("probe.run", json!({"result": "b"}), "result"),
        ("probe.run", json!({"registers": {"x": 256}}), "registers.x"),
        ("probe.run", json!({"module": "rogue"}), "module"),
        ("probe.run", json!({"memory": [{"address": 0, "hex": "6"}]}), "memory[0].hex"),
        ("probe.run", json!({"memory": [{"address": 0xFFFF, "hex": "6060"}]}), "memory[0].address"),
        ("probe.find", json!({"pattern": []}), "pattern"),
        ("probe.find", json!({"pattern": ["1", "<"]}), "pattern[1]"),
        ("probe.check", json!({"generator": 9}), "generator"),
        ("probe.check", json!({"generator": 9, "to": 3}), "input"),
        ("probe.check", json!({"generator": 9, "input": "a", "to": 256}), "to"),
    ];
    for (op, change, key) in faults {
        let mut request =
            json!({"cpu": "6502", "entry": 0, "memory": [{"address": 0, "hex": "60"}]});
        request.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        assert_eq!(ask(op, &request)["error"]["key"], key, "{change}");
    }
}
