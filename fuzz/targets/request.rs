//! JSON requests. An input is an operation's name, a space and the request, in which a text such
//! as `"@ff6-rom"` stands for a sound file.
#![no_main]

use std::collections::HashMap;
use std::sync::LazyLock;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use luckwright_fuzz::{base64, checked, files, impatient, mutate};
use serde_json::Value;

static FILES: LazyLock<[(&str, String); 6]> = LazyLock::new(|| {
    [
        ("\"@ff6-rom\"", &files::FF6_TABLES[..]),
        ("\"@ff6-save\"", &files::FF6_SAVE),
        ("\"@ff6-ram\"", &files::ff6_work_ram(&files::FF6_SAVE)),
        ("\"@rogue-save\"", &files::ROGUE_SAVE),
        ("\"@module\"", files::OS9_MODULE),
        // Every routine returns at once.
        ("\"@apple\"", &[0x60; 0x1_0000]),
    ]
    .map(|(name, bytes)| (name, base64(bytes).to_string()))
});

static SCHEMAS: LazyLock<HashMap<&str, Value>> = LazyLock::new(|| {
    luckwright_api::operations()
        .chain(luckwright_api::page_operations())
        .map(|op| (op.name(), op.request_schema()))
        .collect()
});

fn mutated(input: &[u8], seed: u32) -> Option<String> {
    let (name, request) = str::from_utf8(input).ok()?.split_once(' ')?;
    let mut request = serde_json::from_str(request).ok()?;
    mutate::mutate(&mut request, SCHEMAS.get(name)?, seed);
    Some(format!("{name} {request}"))
}

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let by_schema = (!seed.is_multiple_of(4)).then(|| mutated(&data[..size], seed)).flatten();
    match by_schema.filter(|new| new.len() <= max_size) {
        Some(new) => {
            data[..new.len()].copy_from_slice(new.as_bytes());
            new.len()
        }
        None => fuzzer_mutate(data, size, max_size),
    }
});

fuzz_target!(|input: &str| {
    let Some((name, request)) = input.split_once(' ') else { return };
    let Some(operation) = checked(luckwright_api::operation(name)) else { return };
    let mut request = request.to_owned();
    for (name, file) in FILES.iter().filter(|(name, _)| input.contains(name)) {
        request = request.replacen(name, file, 1);
    }
    let reply = checked(operation.answer(&request, &impatient()));
    assert!(reply.is_none_or(|reply| !reply.contains('\n')));
});
