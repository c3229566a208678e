//! The page's engine, as a WebAssembly module. The page's `binding.js` is the other half.
//!
//! Only text crosses over, so one buffer does the work of a binding generator: the host writes
//! `OP`, a line feed and the request into it, calls [`answer`], and reads the reply from it.
#![cfg(target_arch = "wasm32")]
// Naming an import or an export counts as unsafe. No pointer is followed here.
#![allow(unsafe_code)]

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Tells the host how far the work has come. The host cancels by ending its worker.
    safe fn progress(done: f64, total: f64);
}

/// Makes the buffer `length` bytes long, keeping what it holds, and says where it is.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the question in the buffer with its reply or error, and gives the length of that.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    let question = BUFFER.take();
    let question = String::from_utf8_lossy(&question);
    let (name, request) = question.split_once('\n').unwrap_or((&question, ""));
    let report = |done: u64, total: u64| {
        progress(done as f64, total as f64);
        Ok(())
    };
    let reply = luckwright_api::answer_in_browser(name, request, &report)
        .unwrap_or_else(|error| luckwright_api::error_reply(&error));
    let length = reply.len();
    BUFFER.set(reply.into_bytes());
    length
}
