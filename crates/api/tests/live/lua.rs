//! The overlay, run by real Lua: its model against the vectors, and what it draws against the view.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use luckwright_core::Silent;
use luckwright_ff6::files::rom::Rom;
use luckwright_ff6::generator::Table;
use luckwright_ff6::live::{View, Wait, Watcher};
use luckwright_ff6::rules::battle::BattleType;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};

use crate::game::{self, Memory};
use crate::support::{ask, cases, shared, vectors};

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

fn script(emulator: &str) -> String {
    let reply = ask("ff6.script", &json!({ "emulator": emulator, "offset": -7 }));
    reply["lua"].as_str().unwrap().to_owned()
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
    let script = script("mesen");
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
fn drawn(name: &str, emulator: &str, rom: &Memory, frames: &[Memory]) -> Vec<Vec<String>> {
    let folder = folder(&format!("{name}-{emulator}"));
    fs::write(folder.join("host.lua"), include_str!("emulators.lua")).unwrap();
    fs::write(folder.join("script.lua"), script(emulator)).unwrap();
    fs::write(folder.join("rom"), &rom.0).unwrap();
    let names: Vec<String> = (0..frames.len()).map(|frame| format!("ram{frame}")).collect();
    for (name, ram) in names.iter().zip(frames) {
        fs::write(folder.join(name), &ram.0[..0x4000]).unwrap();
    }
    let mut args = vec!["host.lua", emulator, "script.lua", "rom"];
    args.extend(names.iter().map(String::as_str));
    let output = lua(&folder, &args);
    output.split_terminator("\n\n").map(|frame| frame.lines().map(Into::into).collect()).collect()
}

fn assert_agrees(lines: &[String], view: &View) {
    assert_eq!(lines[0], format!("counter {}, offset -7", view.frame));
    assert!(lines[1].starts_with(&format!("danger {} ", view.state.danger)));
    let Some(next) = &view.next else { return assert!(lines.len() < 60, "{lines:?} {view:?}") };
    assert_eq!(lines.len(), 67, "{lines:?}");
    for (line, battle) in lines[2..5].iter().zip(&view.battles) {
        assert!(line.starts_with(&format!("in {}: #", battle.step.unwrap())), "{line} {battle:?}");
    }
    let now = &next.waits[0];
    let names = &next.names[now.variant.map_or(0, usize::from)];
    let gauges = (0..10).filter(|&e| names[e].is_some()).map(|e| now.atb[e].to_string());
    let gauges: String =
        format!("ATB {}", gauges.collect::<Vec<_>>().join(" ")).chars().take(38).collect();
    assert!(lines[6].replace(" /", "").starts_with(&gauges), "{lines:?} {gauges}");
    for Wait { wait, frame, battle_type, preemptive, .. } in &next.waits {
        let letter = match battle_type {
            BattleType::Front => {
                if *preemptive {
                    'P'
                } else {
                    '.'
                }
            }
            BattleType::Back => 'B',
            BattleType::Pincer => 'X',
            BattleType::Side => 'S',
        };
        let (mark, frame) = (if *wait == 0 { ">" } else { "" }, usize::from(frame.get()));
        assert_eq!(lines[6 + frame], format!("{mark}{frame:02}{letter}"));
    }
}

/// Gives the number of frames that had a battle ahead.
fn compare(name: &str, emulator: &str, rom: &Memory, frames: &[Memory]) -> usize {
    let mut watcher = Watcher::new(Rom::read(&rom.0).ok(), Vec::new(), Some(-7)).unwrap();
    let views: Vec<View> =
        frames.iter().map(|ram| watcher.glance(&ram.0, &Silent).unwrap()).collect();
    let drawn = drawn(name, emulator, rom, frames);
    assert_eq!(drawn.len(), frames.len());
    drawn.iter().zip(&views).for_each(|(lines, view)| assert_agrees(lines, view));
    views.iter().filter(|view| view.next.is_some()).count()
}

#[test]
#[ignore = "needs lua5.4"]
fn bizhawk_and_mesen_draw_the_next_battle_and_follow_each_change() {
    let mut ram = game::ram();
    let frames = [
        ram.clone(),
        ram.set(0x021E, &[60]).clone(),
        ram.set(0x1600 + 27, &[90]).clone(),
        ram.load(110, 8256).clone(),
        ram.enter(game::TOWN).clone(),
        ram.enter(game::ISLAND).clone(),
    ];
    for emulator in ["bizhawk", "mesen"] {
        assert_eq!(compare("made-up", emulator, &game::rom(), &frames), 5);
        let lines = &drawn("made-up", emulator, &game::rom(), &frames[..1])[0];
        assert_eq!(lines[2], "in 22: #44 Mole, Miner");
        let other = &drawn("other", emulator, &Memory(vec![0; 1 << 16]), &frames[..1])[0];
        assert_eq!(other[2], "this ROM does not look like FF6");
    }
}

#[test]
#[ignore = "needs lua5.4"]
fn the_overlay_follows_tables_that_have_moved() {
    let mut moved = game::rom();
    moved.0[0xC000..0xFF00].rotate_right(7);
    moved.0[0x2_5000..0x2_6000].rotate_left(0x3B);
    let frames = [game::ram()];
    assert_eq!(
        drawn("moved", "mesen", &moved, &frames),
        drawn("unmoved", "mesen", &game::rom(), &frames)
    );
}

/// The game's own tables, laid over the made-up ROM.
fn rom_with_real_tables() -> Memory {
    let layout: Value =
        serde_json::from_slice(&fs::read(shared("data/ff6/layout.json")).unwrap()).unwrap();
    let number = |value: &Value| value.as_u64().unwrap() as usize;
    let mut rom = game::rom();
    for file in layout["files"].as_array().unwrap() {
        let path = shared("data/ff6").join(file["file"].as_str().unwrap());
        rom.set(number(&file["offset"]), &fs::read(path).unwrap());
    }
    for guest in layout["guests"].as_array().unwrap() {
        let record = 0x10_FD00 + 24 * number(&guest["record"]);
        rom.set(record, &[number(&guest["byte_0"]) as u8]);
        for entry in 0..4 {
            rom.set(record + 4 + 5 * entry, &[number(&guest["entries"][entry]) as u8]);
        }
    }
    rom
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
        (rom_with_real_tables(), TestRng::from_seed(RngAlgorithm::ChaCha, &[6; 32]));
    let frames: Vec<Memory> = (0..400).map(|_| random_game(&mut rng, &rom)).collect();
    assert!(compare("real", "bizhawk", &rom, &frames) > 300);
}
