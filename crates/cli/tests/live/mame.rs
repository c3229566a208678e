//! The overlay in real MAME.

use std::process::Command;

use serde_json::json;

use crate::cartridge::{self, SEED};
use crate::support::Sandbox;

fn mame(sandbox: &Sandbox, script: &str) -> String {
    let flags = "snes -noreadconfig -rompath . -cart walker.sfc -video none -sound none \
                 -nothrottle -skip_gameinfo -noplugins -seconds_to_run 2 -autoboot_script";
    let mut command = Command::new("/usr/games/mame");
    command.args(flags.split(' ')).arg(script).current_dir(sandbox.path(""));
    let run =
        command.env("HOME", sandbox.path("")).env("SDL_VIDEODRIVER", "dummy").output().unwrap();
    let output = String::from_utf8_lossy(&[run.stdout, run.stderr].concat()).into_owned();
    // MAME 0.251 often crashes as it exits, even with an empty script, so its status says nothing.
    assert!(output.contains("Average speed") && !output.contains("LUA ERROR"), "{output}");
    output
}

#[test]
#[ignore = "needs MAME"]
fn the_overlay_counts_down_to_the_cartridges_first_battle() {
    let sandbox = Sandbox::new();
    // In place of the sound chip's boot code, an idle loop.
    std::fs::create_dir(sandbox.path("snes")).unwrap();
    sandbox.write("snes/spc700.rom", [&[0x2F, 0xFE][..], &[0; 60], &[0xC0, 0xFF]].concat());
    sandbox
        .write("walker.sfc", cartridge::image(3, SEED))
        .write("spy.lua", include_str!("spy.lua"));
    let script = ["ff6", "script", "mame", "--record", "play.jsonl", "-o", "overlay.lua"];
    sandbox.run(&script).expect(0, &["-autoboot_script"]);
    mame(&sandbox, "overlay.lua");
    let drawn = mame(&sandbox, "spy.lua");

    // Each run has a file of its own, with a line for each of two seconds' frames.
    for name in ["play.jsonl", "play-2.jsonl"] {
        let (mut ram, mut counters) = (vec![0; 0x4000], Vec::new());
        for line in std::fs::read_to_string(sandbox.path(name)).unwrap().lines() {
            luckwright_fixtures::ff6_play::apply(&mut ram, line);
            counters.push(ram[0x021E]);
        }
        assert!(
            counters.len() > 110 && counters[10..].windows(2).all(|two| two[1] == two[0] % 60 + 1)
        );
    }

    let legs = [json!({ "kind": "field", "rate": 3, "pack": [6, 6, 6, 6], "steps": 99 })];
    let request = json!({ "seed": SEED, "legs": legs }).to_string();
    let walk = sandbox.pipe(&["batch", "ff6.walk"], request.as_bytes()).json();
    let step = |battle: usize| walk["encounters"][battle]["step"].as_u64().unwrap();
    let countdown = (1..=step(0)).rev().chain([step(1) - step(0)]);
    let countdown: Vec<String> = countdown.map(|steps| format!("in {steps}: #6 Mole x6")).collect();
    let frames = drawn.split("counter ").map(|frame| frame.lines().collect::<Vec<_>>());
    let frames: Vec<Vec<&str>> = frames.filter(|lines| lines.len() >= 5).collect();
    let mut next: Vec<&str> = frames.iter().map(|lines| lines[2]).collect();
    next.dedup();
    let begun = next.iter().position(|line| *line == countdown[0]).expect(&drawn);
    assert_eq!(next[begun..][..countdown.len()], countdown);

    let last = frames.iter().rfind(|lines| lines.len() > 7).unwrap();
    let frame = last[5].split(':').next().unwrap().rsplit(' ').next().unwrap();
    let fight = ["ff6", "battle", "--rom", "walker.sfc", "--party", "33,35,36", "--formation", "6"];
    let start = sandbox.run(&[&fight[..], &["--frame", frame, "--format", "json"]].concat()).json();
    let atb = |entities: &[usize]| {
        entities.iter().map(|&e| format!(" {}", start["atb"][e])).collect::<String>()
    };
    assert_eq!(last[6], format!("ATB{} /{}", atb(&[0, 1, 2]), atb(&[4, 5, 6, 7, 8, 9])));
}
