//! The `luckwright` command: it reads flags and files, asks `luckwright-api`, and prints the reply.

mod args;
mod batch;
mod cli;
mod embedded;
mod examples;
mod exit;
mod failure;
mod files;
mod progress;
mod report;
mod schema;
mod ui;

mod deathlord;
mod ff6;
mod list;
mod os9;
mod patch;
mod probe;
mod rogue;
mod serve;

fn main() -> std::process::ExitCode {
    (cli::run() as u8).into()
}
