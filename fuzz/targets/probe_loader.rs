//! The headers of NES cartridges and Apple II programs, and the banks that a user names.
#![no_main]

use libfuzzer_sys::fuzz_target;
use luckwright_fuzz::{ask, base64};
use serde_json::json;

fuzz_target!(|input: &[u8]| {
    let Some((start, &[form, bank, padding])) = input.split_last_chunk() else { return };
    // A short input would never hold the ROM that its header promises.
    let mut file = start.to_vec();
    file.resize(start.len() + usize::from(padding % 16) * 0x4000, 0x60);
    let kind = [None, Some("nes"), Some("applesingle"), Some("dos33")][usize::from(form & 3)];
    let mut request = json!({"file_base64": base64(&file), "kind": kind, "budget": 1_000_000});
    if bank != 0 {
        let address = 0x8000 + 0x2000 * u32::from(bank & 3);
        request["banks"] = json!([{"address": address, "bank": bank >> 4}]);
        request["bank_size"] =
            json!([None, Some(8), Some(16), Some(32)][usize::from(bank >> 2 & 3)]);
    }
    if form & 4 == 0 {
        ask("probe.scan", &request);
    } else {
        (request["entry"], request["pattern"]) = (0x8000.into(), json!(["any"]));
        ask("probe.find", &request);
    }
});
