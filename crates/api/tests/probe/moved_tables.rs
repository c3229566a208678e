//! FF6 hacks whose tables have moved, changed or gone. The unmoved ROM gives the expected answers.

use luckwright_ff6::files::rom::Rom;
use luckwright_fixtures::cartridges::{noise, shuffled};
use luckwright_fixtures::ff6_hack as hack;
use luckwright_fixtures::seeded;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::code::put;
use crate::support::{ask, base64};

/// The offset and length of the random table, the three encounter tables, and the weights.
const BLOCKS: [(usize, usize); 3] = [(0xFD00, 256), (0xC28F, 80), (0x2_5279, 4)];

/// With each block shifted, among random bytes in place of code.
fn shifted(rom: &[u8], shifts: [isize; 3]) -> Vec<u8> {
    let mut moved = rom.to_vec();
    moved[..0x3_0000].copy_from_slice(&noise(shifts[0].unsigned_abs() as u64, 0x3_0000));
    for ((offset, length), by) in BLOCKS.into_iter().zip(shifts) {
        moved[offset.wrapping_add_signed(by)..][..length].copy_from_slice(&rom[offset..][..length]);
    }
    moved
}

/// A walk on a map, a walk in the world, and a battle, through an extract as the page asks them.
fn answers(rom: &[u8]) -> [Value; 3] {
    let extract = base64(&Rom::read(rom).unwrap().extract());
    let walk =
        |leg: Value| ask("ff6.walk", &json!({"rom_base64": extract, "seed": 40, "legs": [leg]}));
    let party = json!([{"slot": 0, "speed": 40}]);
    let types = |frame| {
        ask(
            "ff6.battle",
            &json!({"rom_base64": extract, "frame": frame, "party": party, "formation": 1}),
        )
    };
    let part =
        |reply: Value, key: &str| reply.get(key).unwrap_or(&reply["error"]["problem"]).clone();
    [
        part(walk(json!({"kind": "field", "map": 7, "steps": 200})), "encounters"),
        part(
            walk(json!({"kind": "world", "x": 32, "y": 64, "terrain": "forest", "steps": 200})),
            "encounters",
        ),
        (1..=20).map(|frame| part(types(frame), "battle_type")).collect(),
    ]
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn moved_tables_give_the_same_answers(
        shifts in [-300..300_isize, -3000..3000_isize, -3000..3000_isize],
        is_changed: bool,
    ) {
        let mut rom = hack::rom();
        if is_changed {
            rom[0xFD00..0xFE00].copy_from_slice(&shuffled());
            put(&mut rom, 0xC2BF, "3000 2001 9000 1001");
            put(&mut rom, 0x2_5279, "1E 6B 07 6B");
        }
        let (expected, moved) = (answers(&rom), shifted(&rom, shifts));
        prop_assert!(expected.iter().all(|answer| answer.as_array().unwrap().len() > 1));
        prop_assert_eq!(answers(&moved), expected);
        let said = format!("the battle-type weights moved from 0x25279 to {:#X}", 0x2_5279 + shifts[2]);
        prop_assert!(Rom::read(&moved).unwrap().note().unwrap().contains(&said));
    }
}

#[test]
fn only_the_answer_that_needs_a_lost_table_is_refused() {
    let usual = answers(&hack::rom());
    let losses = [
        (0xC2BF, "EA".repeat(32), 0, "the field encounter rates could not be found"),
        (0xC29F, "EA".repeat(32), 1, "the world encounter rates could not be found"),
        (0xC28F, "EA".repeat(16), 1, "the terrain tables could not be found"),
        (0x2_5279, "EA".repeat(4), 2, "the battle-type weights could not be found"),
        (0x2_5279, "00".repeat(4), 2, "the battle-type weights could not be found"),
        (0x2_5279, "1F".to_owned(), 2, "add up to 256"),
    ];
    for (offset, bytes, refused, message) in losses {
        let mut rom = hack::rom();
        put(&mut rom, offset, &bytes);
        for (index, answer) in answers(&rom).iter().enumerate() {
            match index == refused {
                true => assert!(answer.to_string().contains(message), "{answer}"),
                false => assert_eq!(answer, &usual[index], "{message}"),
            }
        }
    }
}

#[test]
fn a_hack_without_the_table_is_called_a_hack_and_another_game_is_not() {
    let mut rom = vec![0; 3 << 20];
    rom[0xFE00..0xFF00].copy_from_slice(&shuffled());
    assert!(
        Rom::read(&rom).unwrap_err().message().starts_with("this is not a Final Fantasy VI ROM")
    );
    rom[0xFE00..0xFF00].fill(0);
    rom[0xFFB0..0xFFB4].copy_from_slice(b"C3F6");
    assert!(Rom::read(&rom).unwrap_err().message().contains("whose generator was replaced"));
    let verified = ask("ff6.verify", &json!({"rom_base64": base64(&rom)}));
    assert!(verified["no_answer"].as_str().unwrap().contains("whose generator was replaced"));
}
