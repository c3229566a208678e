//! `ff6 watch` and `ff6 script`, against stand-ins and against real RetroArch and MAME.

mod cartridge;
mod mame;
mod record;
mod replay;
mod retroarch;
mod terminal;
mod watch;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use luckwright_fixtures::binary as support;
use luckwright_fixtures::ff6_live as game;
use luckwright_fixtures::stand_ins;
use serde_json::Value;

/// Only there so that a broken build fails and does not hang.
const TIMEOUT: Duration = Duration::from_secs(120);

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

/// The readings of `watch --format json`.
struct Stream {
    process: Running,
    lines: Receiver<String>,
}

impl Stream {
    fn of(mut command: Command) -> Self {
        let (mut child, (sender, lines)) = (command.spawn().unwrap(), mpsc::channel());
        let output = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || {
            output.lines().try_for_each(|line| sender.send(line.ok()?).ok())
        });
        Self { process: Running(child), lines }
    }

    /// The next reading that is as wanted.
    #[track_caller]
    fn until(&self, mut wanted: impl FnMut(&Value) -> bool) -> Value {
        let (began, mut reading) = (Instant::now(), Value::Null);
        while let Ok(line) = self.lines.recv_timeout(TIMEOUT.saturating_sub(began.elapsed())) {
            reading = serde_json::from_str(&line).unwrap();
            if wanted(&reading) {
                return reading;
            }
        }
        panic!("the last reading was {reading}");
    }
}

/// Asks again until there is an answer.
#[track_caller]
fn eventually<T>(mut answer: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(answer) = answer() {
            return answer;
        }
        assert!(began.elapsed() < TIMEOUT, "it never happened");
        std::thread::sleep(Duration::from_millis(50));
    }
}

fn snes9x_state(ram: &game::Memory) -> Vec<u8> {
    [&b"#!s9xsnp:0012\nRAM:131072:"[..], &ram.0].concat()
}
