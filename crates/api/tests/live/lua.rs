//! The overlay, run by real Lua: its model against the vectors, and what it draws against the view.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use luckwright_ff6::files::rom::Rom;
use luckwright_ff6::generator::Table;
use luckwright_ff6::live::{View, Watcher};
use luckwright_ff6::ops::Press;
use luckwright_ff6::rules::battle::BattleType;
use luckwright_fixtures::ff6_play;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};

use crate::game::{self, Memory};
use crate::support::{ask, cases, refusal, vectors};

fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("lua").join(name);
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn lua(folder: &Path, args: &[&str]) -> String {
    let run = Command::new("lua5.4").args(args).current_dir(folder).output().unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    String::from_utf8(run.stdout).unwrap()
}

fn script(request: &Value) -> String {
    ask("ff6.script", request)["lua"].as_str().unwrap().to_owned()
}

fn literal(value: &Value) -> String {
    let table = |items: Vec<String>| format!("{{{}}}", items.join(","));
    match value {
        Value::Null => "nil".to_owned(),
        Value::Array(items) => table(items.iter().map(literal).collect()),
        Value::Object(keys) => {
            table(keys.iter().map(|(key, item)| format!("{key}={}", literal(item))).collect())
        }
        plain => plain.to_string(),
    }
}

#[test]
#[ignore = "needs lua5.4 and ../shared"]
fn the_model_gives_the_vectors_answers() {
    let script = script(&json!({ "emulator": "mesen" }));
    // All but the last line, which would start the overlay.
    let (parts, _) = script.trim_end().rsplit_once('\n').unwrap();
    let table: Vec<String> = (0..=255).map(|index| Table::ORIGINAL.at(index).to_string()).collect();
    for name in ["ff6-battle-start", "ff6-encounters"] {
        let (cases, folder) = (cases(&vectors(name)), folder(name));
        let program = format!(
            "{parts}\nlocal battle, field = battle_part(), field_part()\nlocal rules = {{ random = \
             {{[0]={}}}, type_weights = {{ side = 31, pincer = 8, back = 8, front = 208 }} }}\n\
             local cases = {}\n{}",
            table.join(","),
            literal(&json!(cases)),
            include_str!("vectors.lua")
        );
        fs::write(folder.join("run.lua"), program).unwrap();
        assert_eq!(lua(&folder, &["run.lua"]).trim(), cases.len().to_string());
    }
}

/// The lines drawn on each frame. The marked cell starts with `>`.
fn drawn(name: &str, request: &Value, rom: &Memory, frames: &[Memory]) -> Vec<Vec<String>> {
    let (folder, emulator) = (folder(name), request["emulator"].as_str().unwrap());
    fs::write(folder.join("host.lua"), include_str!("emulators.lua")).unwrap();
    fs::write(folder.join("script.lua"), script(request)).unwrap();
    fs::write(folder.join("rom"), &rom.0).unwrap();
    let ram: Vec<&[u8]> = frames.iter().map(|ram| &ram.0[..0x4000]).collect();
    fs::write(folder.join("ram"), ram.concat()).unwrap();
    let output = lua(&folder, &["host.lua", emulator, "script.lua", "rom", "ram"]);
    fs::remove_file(folder.join("ram")).unwrap();
    output.split_terminator("\n\n").map(|frame| frame.lines().map(Into::into).collect()).collect()
}

fn counters(press: &Press) -> String {
    let (first, last) = (press.counter.get(), press.last_counter.get());
    if first == last { format!("{first:02}") } else { format!("{first:02}-{last:02}") }
}

fn assert_agrees(lines: &[String], view: &View) {
    assert!(lines[0].starts_with(&format!("counter {}", view.frame)));
    let listed = lines.iter().filter(|line| line.starts_with("in "));
    assert_eq!(listed.clone().count(), view.battles.len().min(3), "{lines:?} {view:?}");
    for (line, battle) in listed.zip(&view.battles) {
        assert!(line.starts_with(&format!("in {}: #", battle.step.unwrap())), "{line} {battle:?}");
    }
    let Some(next) = &view.next else { return assert!(lines.len() <= 6, "{lines:?} {view:?}") };
    assert!(lines[0].ends_with(&format!(", offset {}", next.offset)));
    assert!(lines[1].starts_with(&format!("danger {} ", view.state.danger)));
    let now = &next.waits[0];
    assert!(
        lines[5].contains(&format!(" {}: {}", now.frame, now.battle_type)),
        "{lines:?} {now:?}"
    );
    let names = &next.names[now.variant.map_or(0, usize::from)];
    let gauges = (0..10).filter(|&e| names[e].is_some()).map(|e| now.atb[e].to_string());
    let gauges: String =
        format!("ATB {}", gauges.collect::<Vec<_>>().join(" ")).chars().take(38).collect();
    assert!(lines[6].replace(" /", "").starts_with(&gauges), "{lines:?} {gauges}");
    if next.presses.is_empty() {
        return assert_eq!(lines.len(), 7);
    }
    let advice = match (next.presses.iter().find(|press| press.wanted), next.menu_delay) {
        (Some(press), _) => format!("press {}, in {}: ", counters(press), press.wait),
        (None, Some(late)) => format!("close menu {late} late, press "),
        (None, None) => "no frame gives what is wanted".to_owned(),
    };
    assert!(lines[7].starts_with(&advice), "{lines:?} {advice}");
    let mut presses = next.presses.clone();
    presses.sort_by_key(|press| press.counter);
    let cell = |press: &Press| {
        let start = next.start_on(press.frame);
        let letter = match start.battle_type {
            BattleType::Front if start.preemptive => 'P',
            BattleType::Front => '.',
            BattleType::Back => 'B',
            BattleType::Pincer => 'X',
            BattleType::Side => 'S',
        };
        format!("{}{}{letter}", if press.wait == 0 { ">" } else { "" }, counters(press))
    };
    assert_eq!(lines[8..], presses.iter().map(cell).collect::<Vec<_>>());
}

/// Gives the number of frames that had a press to advise on.
fn compare(name: &str, request: &Value, rom: &Memory, frames: &[Memory]) -> usize {
    let want = vec![request["want"][0].as_str().unwrap_or("preemptive or side").to_owned()];
    let offset = request["offset"].as_i64().map(|offset| offset as i32);
    let mut watcher = Watcher::new(Rom::read(&rom.0).ok(), want, offset).unwrap();
    let drawn = drawn(name, request, rom, frames);
    assert_eq!(drawn.len(), frames.len());
    let mut advised = 0;
    for (lines, ram) in drawn.iter().zip(frames) {
        let view = watcher.see(&ram.0).unwrap();
        assert_agrees(lines, &view);
        advised += usize::from(view.next.is_some());
    }
    advised
}

#[test]
#[ignore = "needs lua5.4"]
fn bizhawk_and_mesen_draw_the_next_battle_and_follow_each_change() {
    let mut ram = game::ram();
    let frames = [
        ram.clone(),
        ram.set(0x021E, &[60]).clone(),
        ram.set(0x47, &[1]).set(0x1600 + 27, &[90]).clone(),
        ram.set(0x11DF, &[0x20]).load(110, 8256).clone(),
        ram.enter(game::TOWN).clone(),
        ram.enter(game::ISLAND).clone(),
        ram.enter(3).clone(),
    ];
    for request in [
        json!({ "emulator": "bizhawk", "offset": -7 }),
        json!({ "emulator": "mesen", "want": ["pincer"] }),
    ] {
        assert_eq!(compare("made-up", &request, &game::rom(), &frames), 5);
        let lines = &drawn("made-up", &request, &game::rom(), &frames[..1])[0];
        assert_eq!(lines[2], "in 22: #44 Mole, Miner");
        let other = &drawn("other", &request, &Memory(vec![0; 1 << 16]), &frames[..1])[0];
        assert_eq!(other[2], "this ROM does not look like FF6");
    }
}

#[test]
#[ignore = "needs lua5.4"]
fn the_overlay_follows_tables_that_have_moved() {
    let mut moved = game::rom();
    moved.0[0xC000..0xFF00].rotate_right(7);
    moved.0[0x2_5000..0x2_6000].rotate_left(0x3B);
    let (request, frames) = (json!({ "emulator": "mesen" }), [game::ram()]);
    assert_eq!(
        drawn("moved", &request, &moved, &frames),
        drawn("unmoved", &request, &game::rom(), &frames)
    );
}

#[test]
#[ignore = "needs lua5.4 and ../shared"]
fn it_follows_the_whole_game_as_the_watcher_does() {
    // A reset, the title and a load; the world map; and the mine's first steps and battle.
    let parts = [("overworld", 4150..5600), ("overworld", 1560..1800), ("opening", 27300..27600)];
    for (name, part) in parts {
        let frames = ff6_play::frames(name).skip(part.start).take(part.len()).map(Memory);
        let (frames, rom): (Vec<Memory>, _) = (frames.collect(), Memory(ff6_play::test_image()));
        assert!(compare("whole", &json!({ "emulator": "bizhawk" }), &rom, &frames) > 50);
    }
}

#[test]
#[ignore = "needs lua5.4 and ../shared"]
fn what_it_records_is_the_recording_and_replaces_no_file() {
    let (name, folder) = ("pl\"a\\y é.jsonl", folder("record"));
    let second = folder.join(name.replace(".jsonl", "-2.jsonl"));
    fs::write(folder.join(name), "kept").unwrap();
    fs::remove_file(&second).ok();
    let frames: Vec<Memory> = ff6_play::frames("overworld").take(900).map(Memory).collect();
    let request = json!({ "emulator": "bizhawk", "record": name });
    assert!(drawn("record", &request, &game::rom(), &frames)[0][0].starts_with("recording to"));

    let recorded = fs::read_to_string(second).unwrap();
    assert_eq!(recorded.lines().count(), frames.len());
    let mut ram = vec![0; 0x4000];
    for (line, frame) in recorded.lines().zip(&frames) {
        ff6_play::apply(&mut ram, line);
        assert!(ram == frame.0, "{line}");
    }
    assert_eq!(fs::read_to_string(folder.join(name)).unwrap(), "kept");
    let request = json!({ "emulator": "mesen", "record": name });
    assert!(drawn("record", &request, &game::rom(), &frames[..1])[0][0].contains("allow scripts"));
}

#[test]
#[ignore = "needs lua5.4"]
fn in_a_battle_it_looks_up_an_actions_outcomes() {
    let (action, rare) = crate::views::rare_steal();
    let mut ram = game::ram();
    ram.set(0x1503, &[game::BATTLE]);
    let frames: Vec<Memory> = (0..=255).map(|index| ram.set(0xBE, &[index]).clone()).collect();
    let request = json!({ "emulator": "mesen", "action": action });
    for (lines, index) in drawn("action", &request, &game::rom(), &frames).iter().zip(0..=255_u8) {
        let next = *rare.iter().find(|&&rare| rare >= index).unwrap_or(&rare[0]);
        assert_eq!(lines[0], format!("counter 1, index {index}"));
        assert_eq!(lines[2].contains("rare"), next == index, "{lines:?}");
        assert!(lines[3].starts_with(&format!("at {next}, in {}: ", next.wrapping_sub(index))));
    }
}

#[test]
fn the_overlay_can_only_be_asked_for_openings() {
    for want in ["Terra first", "party gauge 200", "back, front"] {
        let message = refusal("ff6.script", &json!({ "emulator": "mame", "want": [want] }));
        assert!(message.starts_with("want"), "{message}");
    }
    let request = json!({ "emulator": "mame", "want": ["not (back or side), not preemptive"] });
    assert!(script(&request).contains(r#"want = { ["front"] = true, ["pincer"] = true }"#));
}

fn random_game(rng: &mut TestRng, rom: &Memory) -> Memory {
    let mut ram = Memory(vec![0; 0x4000]);
    rng.fill_bytes(&mut ram.0);
    let mut below = |n: u32| (rng.next_u32() % n) as u8;
    ram.set(0x021E, &[1 + below(60)]).set(0x1D4D, &[below(6)]).set(0x1A6D, &[1]);
    ram.set(0x1EB9, &[0]).set(0x11DF, &[below(2)]).set(0x1F6F, &[below(40)]).set(0x1850, &[0; 16]);
    for number in 0..16 {
        let status = [0, 0, 0, 0x02, 0x40, 0x80][usize::from(below(6))];
        let record = 0x1600 + 37 * usize::from(number);
        ram.set(record, &[number]).set(record + 20, &[status]);
    }
    for slot in 0..=below(4) {
        ram.set(0x1850 + usize::from(3 * slot + below(3)), &[1 | slot << 3]);
    }
    let maps: Vec<u16> =
        (0..415).filter(|&map| rom.0[0x2D_8F05 + 33 * usize::from(map)] != 0).collect();
    match below(3) {
        0 => ram.enter(maps[usize::from(below(maps.len() as u32))]),
        1 => ram.enter(below(2).into()).set(0x1503, &[game::WORLD]),
        // The Veldt, where any formation may come, with its guests, and Gau too.
        _ => ram.enter(0).set(0x1503, &[game::WORLD]).set(0x1F60, &[210, 120]).set(0x11F9, &[6]),
    };
    ram
}

#[test]
#[ignore = "needs lua5.4 and ../shared"]
fn it_reads_the_games_own_tables_as_the_library_does() {
    let (rom, mut rng) =
        (Memory(ff6_play::test_image()), TestRng::from_seed(RngAlgorithm::ChaCha, &[6; 32]));
    let frames: Vec<Memory> = (0..400).map(|_| random_game(&mut rng, &rom)).collect();
    assert!(compare("real", &json!({ "emulator": "bizhawk" }), &rom, &frames) > 300);
}
