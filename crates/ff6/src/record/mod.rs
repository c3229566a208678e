//! A route written by playing it: from readings of work RAM to legs, battles and a route file.
//! The signs that it goes by are set out in `docs/ff6/record.md`.

mod history;
mod legs;
mod log;
mod recorder;
mod request;
mod route_file;
mod sample;

pub use log::MAX_RECORDING_BYTES;
pub use recorder::Recorder;
pub use request::{RecordReply, RecordRequest, RecordedBattle};
pub use route_file::Guess;
pub use sample::SPANS;
