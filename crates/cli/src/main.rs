//! The `luckwright` command: it reads flags and files, asks `luckwright-api`, and prints the reply.

mod args;
mod batch;
mod cli;
mod examples;
mod failure;
mod files;
mod progress;
mod report;
mod ui;

mod deathlord;
mod deathlord_rng;
mod ff6;
mod ff6_verify;
mod live;
mod os9;
mod patch;
mod probe;
mod rogue;
mod rogue_patch;
mod serve;

fn main() -> std::process::ExitCode {
    (cli::run() as u8).into()
}
