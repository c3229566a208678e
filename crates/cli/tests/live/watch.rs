//! `watch` against stand-in servers and save states.

use std::io::{BufRead, BufReader, Read};
use std::net::UdpSocket;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::game::{self, BATTLE, Memory};
use crate::stand_ins::{self, core_reply};
use crate::support::{Run, Sandbox};
use crate::{Running, Stream, eventually, snes9x_state};

/// Work RAM that a test can change, or take away.
pub(crate) type Console = Arc<Mutex<Option<Memory>>>;

pub(crate) fn retroarch(console: &Console) -> [String; 2] {
    let console = console.clone();
    let address = stand_ins::retroarch(move |command| {
        console.lock().unwrap().iter().map(|ram| core_reply(command, &ram.0, false)).collect()
    });
    ["--retroarch".into(), address]
}

fn sni(console: &Console) -> [String; 2] {
    let console = console.clone();
    let url = stand_ins::sni(&["SD2SNES COM3"], move |_, offset, size| {
        Some(console.lock().unwrap().as_ref()?.0[offset..][..size].to_vec())
    });
    ["--sni".into(), url]
}

pub(crate) fn sandbox(ram: &Memory) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.sfc", game::rom().0).write("game.state", snes9x_state(ram));
    sandbox
}

fn watch<'a>(source: &'a [String; 2], more: &[&'a str]) -> Vec<&'a str> {
    [&["ff6", "watch", &source[0], &source[1]], more].concat()
}

/// On a busy machine a stand-in can miss its time, which is not what the tests are about.
fn answered(sandbox: &Sandbox, args: &[&str]) -> Run {
    eventually(|| Some(sandbox.run(args)).filter(|run| run.code == 0))
}

fn state() -> [String; 2] {
    ["--state".into(), "game.state".into()]
}

/// A battle with formation 44 that no frame gives, since vigor stops at 63.
pub(crate) fn impossible_battle() -> Memory {
    let mut ram = game::ram();
    ram.set(0x1503, &[BATTLE]).words(0x11E0, &[44]).words(0x3B34, &[64, 56]);
    ram.words(0x2001, &[0, 1, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF]);
    ram
}

#[test]
fn every_source_gives_one_reading() {
    let mut ram = game::ram();
    ram.set(0x021E, &[37]).load(110, 8256);
    let (sandbox, console) = (sandbox(&ram), Console::new(Some(ram).into()));
    for source in [retroarch(&console), sni(&console), state()] {
        let run = answered(&sandbox, &watch(&source, &["--once", "--format", "json"]));
        let reading = run.expect(0, &["a ROM would add"]).json();
        assert_eq!((&reading["frame"], &reading["state"]["danger"]), (&json!(37), &json!(8256)));
        // Recorded from the game's code: seed 110 with this danger meets 14 on step 4.
        let run =
            answered(&sandbox, &watch(&source, &["--once", "--rom", "game.sfc", "--want", "back"]));
        run.expect(0, &["in 4 steps: Mole x3 (formation 14)", "Wait Counter Frame Want Start"]);
        run.fits_100_columns();
    }
}

#[test]
fn a_source_that_goes_away_shows_no_values_until_it_is_back() {
    for serve in [retroarch, sni] {
        let (sandbox, console) = (Sandbox::new(), Console::default());
        let stream = Stream::of(sandbox.command(&watch(&serve(&console), &["--format", "json"])));
        let is = |status: &'static str| {
            move |reading: &Value| {
                let is_current = reading["status"] == "live" || reading["status"] == "paused";
                assert_eq!(reading.get("state").is_some(), is_current, "{reading}");
                reading["status"] == status
            }
        };
        for seed in [1, 2] {
            stream.until(is("lost"));
            *console.lock().unwrap() = Some(game::ram().load(seed, 0).clone());
            stream.until(|reading| is("paused")(reading) && reading["state"]["step_salt"] == seed);
            *console.lock().unwrap() = None;
        }
    }
}

#[test]
fn a_link_that_is_always_late_shows_no_values_and_says_why() {
    let ram = game::ram();
    let url = stand_ins::sni(&["SD2SNES COM3"], move |_, offset, size| {
        if (offset..offset + size).contains(&0x021E) {
            std::thread::sleep(std::time::Duration::from_millis(110));
        }
        Some(ram.0[offset..][..size].to_vec())
    });
    let (sandbox, source) = (Sandbox::new(), ["--sni".into(), url]);
    Stream::of(sandbox.command(&watch(&source, &["--format", "json"]))).until(|reading| {
        assert!(reading.get("frame").is_none(), "{reading}");
        reading["problem"]["message"].as_str().is_some_and(|text| text.contains("over 100ms old"))
    });
    answered(&sandbox, &watch(&source, &["--once"])).expect(0, &["frame 1, field"]);
}

#[test]
fn csv_is_one_table_with_a_row_for_each_change() {
    let sandbox = sandbox(&game::ram());
    let mut command = sandbox.command(&watch(&state(), &["--rom", "game.sfc", "--format", "csv"]));
    let mut watching = Running(command.spawn().unwrap());
    let mut rows = BufReader::new(watching.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(rows.next().unwrap().starts_with("status,scene,map,steps,danger,"));
    let mut next = || rows.find(|row| !row.ends_with(&",".repeat(12))).unwrap();
    assert_eq!(next(), "saved,field,41,0,0,13,13,13,13,13,22,44,\"Mole, Miner\"");
    // A Moogle Charm changes what comes next, and no counter.
    sandbox.write("game.state", snes9x_state(game::ram().set(0x11DF, &[2])));
    assert_eq!(next(), "saved,field,41,0,0,13,13,13,13,13,,,");
}

#[test]
fn with_nothing_listening_it_names_the_setting_and_its_risk() {
    let deaf = UdpSocket::bind("127.0.0.1:0").unwrap();
    let source = ["--retroarch".into(), deaf.local_addr().unwrap().to_string()];
    let run = Sandbox::new().run(&watch(&source, &["--once"]));
    run.expect(2, &["Network Commands", "listens on every interface"]);
}

#[test]
fn a_route_is_planned_again_from_each_state_that_is_saved() {
    let sandbox = sandbox(&game::ram());
    sandbox.write(
        "route.toml",
        "version = 1\ncosts = { step = 8, battle = 900 }\n[[legs]]\nname = \"mine\"\n\
         kind = \"field\"\nmap = 41\nsteps = 10\nmax_extra_steps = 20\nwant = [44]\n",
    );
    let flags = ["--rom", "game.sfc", "--route", "route.toml"];
    let run = sandbox.run(&watch(&state(), &[&flags[..], &["--once"]].concat()));
    run.expect(0, &["mine: 22 steps; 12 extra steps; Mole, Miner at step 22"]).fits_100_columns();

    let stream = Stream::of(
        sandbox.command(&watch(&state(), &[&flags[..], &["--format", "json"]].concat())),
    );
    stream.until(|reading| reading["route"]["plan"]["legs"][0]["steps"] == 22);
    let mut ram = game::ram();
    ram.set(0x1FA1, &[18]).words(0x1F6E, &[5 * 64]).words(0x1866, &[5]);
    sandbox.write("game.state", snes9x_state(&ram));
    let reading = stream.until(|reading| reading["route"]["step"] == 5);
    assert_eq!(reading["route"]["plan"]["legs"][0]["steps"], 17);
}

#[test]
fn a_state_stands_in_for_a_save() {
    let sandbox = sandbox(game::ram().load(110, 8256));
    sandbox.write("mine.toml", "version = 1\n[[legs]]\nkind = \"field\"\nmap = 41\nsteps = 9\n");
    let run = |args: &[&str]| {
        sandbox.run(&[&["ff6"], args, &["--state", "game.state", "--rom", "game.sfc"]].concat())
    };
    run(&["battle", "--formation", "44"]).expect(0, &["Ann (speed 33), Bo (speed 35)"]);
    let first = &run(&["walk", "mine.toml", "--format", "json"]).json()["encounters"][0];
    assert_eq!((&first["step"], &first["formation"]), (&json!(4), &json!(14)));
}

#[test]
fn a_saved_mismatch_goes_through_batch() {
    let sandbox = sandbox(&impossible_battle());
    let source = state();
    let args = watch(&source, &["--once", "--rom", "game.sfc", "--mismatches", "bug.jsonl"]);
    sandbox.run(&args).expect(0, &["MISMATCH: Mole, Miner; no frame gives vigor [64, 56]"]);
    let saved = std::fs::read(sandbox.path("bug.jsonl")).unwrap();
    assert_eq!(sandbox.pipe(&["batch", "ff6.live-check"], &saved).json()["verdict"], "mismatch");
    sandbox.run(&args).expect(2, &["bug.jsonl already exists"]);
}

#[test]
fn a_chosen_action_is_timed_in_a_battle_and_carried_into_the_overlay() {
    let ram = impossible_battle();
    let (sandbox, console) = (sandbox(&ram), Console::new(Some(ram).into()));
    let steal = "--action steal --level 5 --target-level 5 --action-want rare --action-offset 33";
    let flags: Vec<&str> = steal.split(' ').collect();
    let run = answered(&sandbox, &watch(&retroarch(&console), &[&flags[..], &["--once"]].concat()));
    run.expect(0, &["index 0", "Shortest delay", "confirm at index"]).fits_100_columns();
    let script = sandbox.run(&[&["ff6", "script", "mame"], &flags[..]].concat());
    assert_eq!(script.expect(0, &[]).stdout.matches(", wanted = true").count(), 14);
    sandbox.run(&["ff6", "script", "mame", "--action-offset", "3"]).expect(2, &["no action"]);
}

#[test]
fn another_game_gets_a_warning() {
    let sandbox = sandbox(&Memory(vec![0x55; 128 << 10]));
    sandbox.run(&watch(&state(), &["--once"])).expect(0, &["warning: this does not look like FF6"]);
}

#[test]
fn another_game_is_warned_of_once_however_its_memory_churns() {
    // At FF6's frame counter it keeps a number that now and then passes for one.
    let (mut ram, mut bytes) = (game::ram(), [70, 9, 200, 0].into_iter().cycle());
    let address = stand_ins::udp(move |datagram| {
        ram.set(0x021E, &[bytes.next().unwrap()]);
        datagram.lines().map(|command| core_reply(command, &ram.0, true)).collect()
    });
    let (sandbox, source) = (Sandbox::new(), ["--retroarch".into(), address]);
    let mut stream = Stream::of(sandbox.command(&watch(&source, &["--format", "json"])));
    for frame in [70, 9, 200, 9, 70, 9] {
        stream.until(|reading| reading["frame"] == frame);
    }
    let errors = stream.process.0.stderr.take().unwrap();
    drop(stream);
    let errors = std::io::read_to_string(errors).unwrap();
    assert_eq!(errors.matches("does not look like FF6").count(), 1, "{errors}");
    assert_eq!(errors.matches("a ROM would add").count(), 1, "{errors}");
}

#[test]
fn the_stream_ends_quietly_when_nobody_reads_it() {
    let mut frame = 0;
    let address = stand_ins::retroarch(move |command| {
        frame = frame % 59 + 1;
        vec![core_reply(command, &game::ram().set(0x021E, &[frame]).0, true)]
    });
    let (sandbox, source) = (Sandbox::new(), ["--retroarch".into(), address]);
    let mut child = Running(sandbox.command(&watch(&source, &["--format=json"])).spawn().unwrap());
    child.0.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    assert!(eventually(|| child.0.try_wait().unwrap()).success());
}

#[test]
fn bad_flags_say_what_to_change() {
    let sandbox = sandbox(&game::ram());
    sandbox.write("bad.toml", "version = 1\n[[legs]]\nkind = \"field\"\nmap = 999\nsteps = 1\n");
    let cases: [(&[&str], &str); 8] = [
        (&[], "add --retroarch HOST:PORT"),
        (&["--retroarch", "127.0.0.1:99999"], "flag --retroarch"),
        (&["--sni", "http://127.0.0.1:1"], "ws://localhost:23074"),
        (&["--state", "game.state", "--once", "--mismatches", "bugs/1"], "no folder bugs"),
        (&["--state", "game.sfc"], "not a save state"),
        (&["--state", "game.state", "--want", "side"], "a ROM is needed"),
        (&["--state", "game.state", "--rom", "game.state"], "not a Final Fantasy VI ROM"),
        (&["--state", "game.state", "--rom", "game.sfc", "--route", "bad.toml"], "bad.toml:4"),
    ];
    for (flags, phrase) in cases {
        sandbox.run(&[&["ff6", "watch"], flags].concat()).expect(2, &[phrase]);
    }
    sandbox.run(&["ff6", "script", "messen"]).expect(2, &["did you mean `mesen`"]);
    sandbox.run(&["ff6", "script", "mame", "-o", "bad.toml"]).expect(2, &["already exists"]);
}
