//! Route files of encrouter. What is imported must open again as the same route.
#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use luckwright_ff6::ops::ImportRequest;
use luckwright_ff6::rules::field::Route;
use luckwright_fuzz::files::FF6_TABLES;
use luckwright_fuzz::{checked, impatient};
use luckwright_request::{Blob, Document, Request};

static ROM: LazyLock<Blob> = LazyLock::new(|| FF6_TABLES.clone().into());

fuzz_target!(|file: &[u8]| {
    let request = ImportRequest { file_base64: file.to_vec().into(), rom_base64: ROM.clone() };
    let Some(reply) = checked(request.answer(&impatient())) else { return };
    let opened: Route = Document::new(reply.toml.as_bytes()).unwrap().decode().unwrap();
    assert_eq!(opened, reply.route);
});
