//! The full-screen view, in a real terminal.

use std::process::Command;

use crate::support::Sandbox;
use crate::watch::{Console, impossible_battle, retroarch, sandbox};
use crate::{eventually, game, snes9x_state};

/// A tmux server of the test's own.
struct Tmux<'a>(&'a Sandbox);

impl Tmux<'_> {
    fn run(&self, args: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        tmux.arg("-S").arg(self.0.path("tmux")).args(["-u", "-f", "/dev/null"]).args(args);
        String::from_utf8_lossy(&tmux.current_dir(self.0.path("")).output().unwrap().stdout).into()
    }

    /// Starts `watch` with these variables and flags.
    fn watch(&self, variables: &str, flags: &str) {
        let binary = env!("CARGO_BIN_EXE_luckwright");
        let line = format!("env {variables} '{binary}' ff6 watch {flags}; echo exit $?; cat");
        self.run(&["new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", &line]);
    }

    /// A screen can be caught half drawn, so whatever is asked of it is waited for.
    #[track_caller]
    fn until(&self, wanted: impl Fn(&str) -> bool) -> String {
        eventually(|| Some(self.run(&["capture-pane", "-p"])).filter(|all| wanted(all)))
    }

    #[track_caller]
    fn shows(&self, phrase: &str) {
        self.until(|all| all.contains(phrase));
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
    let tmux = Tmux(&sandbox);
    tmux.watch("", "--state game.state --rom game.sfc");
    tmux.shows("in 22 steps: Mole, Miner");
    tmux.shows("►01-04");
    tmux.until(|all| all.lines().any(|row| row.starts_with(" 41-44") && row.contains(" 57-60")));

    sandbox.write("game.state", "half written");
    tmux.until(|all| all.contains("keeps trying") && !all.contains("danger"));
    sandbox.write("game.state", snes9x_state(&impossible_battle()));
    tmux.shows("s: save the mismatch");
    tmux.run(&["send-keys", "s"]);
    tmux.shows("saved to ff6-mismatches-1.jsonl");
    assert!(sandbox.path("ff6-mismatches-1.jsonl").exists());

    tmux.run(&["send-keys", "C-c"]);
    tmux.until(|all| all.trim() == "exit 0");
}

#[test]
#[ignore = "needs tmux"]
fn old_values_are_struck_out_or_else_taken_away() {
    for (variables, is_struck) in [("-u NO_COLOR", true), ("NO_COLOR=1", false)] {
        let (sandbox, console) = (Sandbox::new(), Console::new(Some(game::ram()).into()));
        let tmux = Tmux(&sandbox);
        tmux.watch(variables, &retroarch(&console).join(" "));
        // A late answer is soon a lost one, and a busy machine may miss the time between.
        let screen = eventually(|| {
            *console.lock().unwrap() = Some(game::ram());
            tmux.shows(": paused");
            *console.lock().unwrap() = None;
            tmux.shows(": NO ");
            Some(tmux.run(&["capture-pane", "-p", "-e"])).filter(|all| all.contains("NO ANSWER"))
        });
        assert_eq!(screen.contains("danger"), is_struck, "{screen}");
        assert_eq!(screen.contains("\x1b[2;9m"), is_struck, "{screen:?}");
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_dumb_terminal_gets_one_report_after_another() {
    let sandbox = sandbox(&game::ram());
    let tmux = Tmux(&sandbox);
    tmux.watch("TERM=dumb", "--state game.state");
    tmux.shows("step 13 salt 13");
    sandbox.write("game.state", snes9x_state(game::ram().load(27, 0)));
    tmux.until(|all| all.contains("step 13 salt 13") && all.contains("step 27 salt 27"));
}
