//! The full-screen view, in a real terminal.

use std::process::Command;

use crate::support::Sandbox;
use crate::watch::{impossible_battle, sandbox};
use crate::{eventually, game, snes9x_state};

/// A tmux server of the test's own.
struct Tmux<'a>(&'a Sandbox);

impl Tmux<'_> {
    fn run(&self, args: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        tmux.arg("-S").arg(self.0.path("tmux")).args(["-u", "-f", "/dev/null"]).args(args);
        String::from_utf8_lossy(&tmux.current_dir(self.0.path("")).output().unwrap().stdout).into()
    }

    fn shows(&self, phrase: &str) -> String {
        eventually(|| Some(self.run(&["capture-pane", "-p"])).filter(|all| all.contains(phrase)))
    }
}

impl Drop for Tmux<'_> {
    fn drop(&mut self) {
        self.run(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn it_redraws_saves_a_mismatch_and_gives_the_terminal_back() {
    let sandbox = sandbox(&game::ram());
    let (tmux, binary) = (Tmux(&sandbox), env!("CARGO_BIN_EXE_luckwright"));
    let line = format!("'{binary}' ff6 watch --state game.state --rom game.sfc; echo exit $?; cat");
    tmux.run(&["new-session", "-d", "-x", "80", "-y", "24", &line]);
    tmux.shows("in 22 steps: Mole, Miner");
    assert!(tmux.shows("►01").lines().any(|row| row.starts_with(" 51") && row.contains(" 60")));

    sandbox.write("game.state", "half written");
    assert!(!tmux.shows("keeps trying").contains("danger"));
    sandbox.write("game.state", snes9x_state(&impossible_battle()));
    tmux.shows("s: save the mismatch");
    tmux.run(&["send-keys", "s"]);
    tmux.shows("saved to ff6-mismatches-1.jsonl");
    assert!(sandbox.path("ff6-mismatches-1.jsonl").exists());

    tmux.run(&["send-keys", "C-c"]);
    assert_eq!(tmux.shows("exit").trim(), "exit 0");
}
