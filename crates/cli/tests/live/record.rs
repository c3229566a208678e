//! `ff6 record`, from a file and from a stand-in RetroArch.

use std::time::{Duration, Instant};

use luckwright_fixtures::binary::Sandbox;
use luckwright_fixtures::ff6_recording::{Player, short_play};
use luckwright_fixtures::{ff6_hack, stand_ins};

#[test]
fn a_recording_becomes_a_route_that_plans() {
    let sandbox = Sandbox::new();
    sandbox.write("play.jsonl", short_play().recording(1)).write("hack.sfc", ff6_hack::rom());
    let record = ["ff6", "record", "play.jsonl", "-o", "played.toml"];
    sandbox.run(&record).expect(0, &["70 steps", "Only formation 3 was seen"]).fits_100_columns();
    sandbox.run(&record).expect(2, &["already exists"]);
    sandbox.run(&["ff6", "plan", "played.toml", "--rom", "hack.sfc"]).expect(0, &["Map 7"]);

    sandbox.write("title.jsonl", "{}\n");
    sandbox.run(&["ff6", "record", "title.jsonl", "-o", "none.toml"]).expect(1, &["never seen"]);
    assert!(!sandbox.path("none.toml").exists());
}

#[test]
fn a_lost_emulator_and_a_kill_keep_what_was_played() {
    let mut player = Player::new(13);
    player.walk(3);
    player.save();
    player.walk(2);
    // The game moves on with each reading, so that a busy machine misses nothing.
    let mut frames = player.frames.into_iter();
    let mut ram = vec![0; 0x2_0000];
    let address = stand_ins::retroarch(move |command| {
        if frames.len() == 0 {
            return Vec::new();
        }
        let reply = stand_ins::core_reply(command, &ram, true);
        if command.to_lowercase().contains("7e0082") {
            frames.by_ref().take(7).flatten().for_each(|(address, byte)| ram[address] = byte);
        }
        vec![reply]
    });
    let sandbox = Sandbox::new();
    sandbox.run(&["ff6", "record", "--retroarch", &address]).expect(2, &["-o FILE"]);
    let record = ["ff6", "record", "--retroarch", &address, "-o", "played.toml"];
    let mut child = sandbox.command(&record).spawn().unwrap();
    let read = || std::fs::read_to_string(sandbox.path("played.toml")).unwrap_or_default();
    let deadline = Instant::now() + Duration::from_secs(60);
    while !read().contains("5 steps") && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(20));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let route = read();
    let steps: Vec<_> = route.lines().filter(|line| line.starts_with("steps = ")).collect();
    assert_eq!(steps, ["steps = 3", "steps = 2"], "{route}");
    assert!(route.contains("seed = 13\n"));
}
