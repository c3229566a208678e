//! Real RetroArch with bsnes-mercury. It listens on every interface, so each test gives it a
//! network namespace that has only loopback.

use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::cartridge::{self, OFFSET, SEED};
use crate::game::NEST;
use crate::support::Sandbox;
use crate::{Running, Stream, eventually};

fn cores() -> String {
    format!("/usr/lib/{}-linux-gnu/libretro", std::env::consts::ARCH)
}

/// The cartridge takes a few frames to fill its memory.
fn is_walking(reading: &Value) -> bool {
    reading["map"] == NEST && reading["next"].is_object() && reading["steps"].as_u64() > Some(0)
}

struct Lab {
    sandbox: Sandbox,
    /// Holds the namespace open.
    keeper: Running,
}

impl Lab {
    fn new(ram_code: u8) -> Self {
        let sandbox = Sandbox::new();
        let home = sandbox.path("").display().to_string();
        let settings = [
            ("null", "video_driver audio_driver input_driver input_joypad_driver menu_driver"),
            ("true", "network_cmd_enable vrr_runloop_enable"),
            ("false", "cheevos_enable config_save_on_exit pause_nonactive history_list_enable"),
            (&home, "savestate_directory savefile_directory"),
            // Without its info file, a core is taken to have no save states.
            ("/usr/share/libretro/info", "libretro_info_path"),
            (&cores(), "libretro_directory"),
        ];
        let lines = settings.iter().flat_map(|(value, keys)| {
            keys.split(' ').map(move |key| format!("{key} = \"{value}\"\n"))
        });
        sandbox.write("retroarch.cfg", lines.collect::<String>());
        sandbox.write("walker.sfc", cartridge::image(ram_code, SEED));

        let mut keeper = Command::new("unshare");
        keeper.args(["-n", "sh", "-c", "ip link set lo up && touch ready && exec cat"]);
        let keeper = keeper.current_dir(&home).stdin(Stdio::piped()).spawn().unwrap();
        let mut keeper = Running(keeper);
        eventually(|| {
            assert!(keeper.0.try_wait().unwrap().is_none(), "cannot make a network namespace");
            sandbox.path("ready").exists().then_some(())
        });
        Self { sandbox, keeper }
    }

    fn command(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["-n", "-t", &self.keeper.0.id().to_string(), program]).args(args);
        command.current_dir(self.sandbox.path("")).env("HOME", self.sandbox.path(""));
        command.env_remove("XDG_CONFIG_HOME").stdout(Stdio::piped()).stderr(Stdio::null());
        command
    }

    fn emulator(&self) -> Running {
        let core = format!("{}/bsnes_mercury_performance_libretro.so", cores());
        assert!(std::path::Path::new(&core).exists(), "{core} is not installed");
        let mut command =
            self.command("retroarch", &["-c", "retroarch.cfg", "-L", &core, "walker.sfc"]);
        Running(command.stdout(Stdio::null()).spawn().unwrap())
    }

    fn watch(&self) -> Stream {
        let args = ["ff6", "watch", "--retroarch", "--rom", "walker.sfc", "--format", "json"];
        Stream::of(self.command(env!("CARGO_BIN_EXE_luckwright"), &args))
    }

    /// Does what a player's hotkey would.
    fn press(&self, key: &str) {
        let line = format!("echo {key} >/dev/udp/127.0.0.1/55355");
        assert!(self.command("bash", &["-c", &line]).status().unwrap().success());
    }

    /// Whether the counters are those of some number of whole steps from power-on.
    fn is_on_the_walk(&self, reading: &Value, seed: u8) -> bool {
        let steps = reading["steps"].as_u64().unwrap();
        [steps.saturating_sub(1), steps].into_iter().any(|steps| {
            let legs =
                [json!({ "kind": "field", "rate": 3, "pack": [6, 6, 6, 6], "steps": steps })];
            let request = json!({ "seed": seed, "legs": legs }).to_string();
            let reply = self.sandbox.pipe(&["batch", "ff6.walk"], request.as_bytes());
            reply.json()["state"] == reading["state"]
        })
    }
}

#[test]
#[ignore = "needs RetroArch, bsnes-mercury and root"]
fn watch_follows_the_cartridge_through_battles_a_pause_and_a_restart() {
    let lab = Lab::new(3);
    let mut stream = lab.watch();
    let lost = stream.until(|reading| reading["status"] == "lost");
    assert!(lost["problem"]["help"].as_str().unwrap().contains("Network Commands"));

    let emulator = lab.emulator();
    let first = stream.until(is_walking);
    assert!(lab.is_on_the_walk(&first, SEED), "{first}");
    let learnt = stream.until(|reading| reading["next"]["offset"] == OFFSET);
    assert_eq!((&learnt["next"]["offset"], &learnt["mismatches"]), (&json!(OFFSET), &json!(0)));
    assert!(lab.is_on_the_walk(&learnt, SEED), "{learnt}");

    lab.press("PAUSE_TOGGLE");
    let paused = stream.until(|reading| reading["status"] == "paused");
    let next_frame = paused["frame"].as_u64().unwrap() % 60 + 1;
    lab.press("FRAMEADVANCE");
    stream.until(|reading| reading["frame"] == next_frame);

    drop(emulator);
    assert!(stream.until(|reading| reading["status"] == "lost").get("state").is_none());
    // The Veldt's index never moves, so it tells the second run from the first.
    lab.sandbox.write("walker.sfc", cartridge::image(3, 27));
    let _emulator = lab.emulator();
    let again = stream.until(|now| is_walking(now) && now["state"]["veldt_index"] == 27);
    assert!(lab.is_on_the_walk(&again, 27), "{again}");
    assert!(stream.process.0.try_wait().unwrap().is_none());
}

#[test]
#[ignore = "needs RetroArch, bsnes-mercury and root"]
fn its_save_states_are_read_with_each_size_of_cartridge_ram() {
    for ram_code in [0, 1, 3, 5] {
        let lab = Lab::new(ram_code);
        let (_emulator, stream) = (lab.emulator(), lab.watch());
        stream.until(is_walking);
        lab.press("SAVE_STATE");
        let args = ["ff6", "watch", "--state", "walker.state", "--once", "--format", "json"];
        let saved = eventually(|| Some(lab.sandbox.run(&args)).filter(|run| run.code == 0)).json();
        assert!(saved["map"] == NEST && lab.is_on_the_walk(&saved, SEED), "{saved}");
    }
}
