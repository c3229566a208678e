//! TOML files: fights, chains, routes, parties and actions.
#![no_main]

use libfuzzer_sys::fuzz_target;
use luckwright_deathlord::ops as deathlord;
use luckwright_ff6::ops as ff6;
use luckwright_fuzz::{checked, impatient};
use luckwright_request::{Document, Request};

fn answer<R: Request>(document: &Document) {
    let reply = document.decode::<R>().and_then(|request| request.answer(&impatient()));
    if let Err(error) = &reply {
        document.line_of(error.path());
    }
    checked(reply);
}

fuzz_target!(|input: &[u8]| {
    let Some((kind, file)) = input.split_last() else { return };
    let Some(document) = checked(Document::new(file)) else { return };
    match kind % 6 {
        0 => answer::<ff6::FramesRequest>(&document),
        1 => answer::<ff6::ChainRequest>(&document),
        2 => answer::<ff6::WalkRequest>(&document),
        3 => answer::<ff6::PlanRequest>(&document),
        4 => answer::<deathlord::PartyRequest>(&document),
        _ => answer::<ff6::ActionOddsRequest>(&document),
    }
});
