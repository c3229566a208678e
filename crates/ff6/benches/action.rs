//! `cargo bench -p luckwright-ff6 --bench action`.

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use luckwright_core::Silent;
use luckwright_ff6::ops::{ActionOddsRequest, MonstersRequest, WithFiles};
use luckwright_ff6::rules::action::ActionScenario;
use luckwright_fixtures::ff6_actions;
use luckwright_request::Request;
use serde_json::{Value, json};

fn main() {
    divan::main();
}

fn scenario(action: &str, hand: &Value, hp: u16) -> ActionScenario {
    let attacker = json!({"level": 20, "vigor": 40, "magic": 30, "hands": [hand, hand]});
    let target = json!({"level": 20, "hp": hp, "defense": 90, "steal": {"rare": 1, "common": 2}});
    let scenario = json!({"action": action, "attacker": attacker, "target": target});
    serde_json::from_value(scenario).unwrap()
}

fn from_every_index(bencher: Bencher, action: &str) {
    let hand = json!({"power": 90, "hit_rate": 150});
    let action = scenario(action, &hand, 9999).action(None, None, None).unwrap();
    bencher.counter(ItemsCount::new(256_u32)).bench(|| {
        for index in 0..=u8::MAX {
            black_box(&black_box(&action).at(index));
        }
    });
}

#[divan::bench]
fn steals(bencher: Bencher) {
    from_every_index(bencher, "steal");
}

#[divan::bench]
fn two_weapon_fights(bencher: Bencher) {
    from_every_index(bencher, "fight");
}

/// The slowest kind of question: four strikes, whose variances decide the kill.
#[divan::bench(sample_count = 20)]
fn odds_of_four_strikes(bencher: Bencher) {
    let hand = json!({"power": 90, "hit_rate": 150, "spell": {"power": 20, "hit_rate": 150}});
    let subject = scenario("fight", &hand, 1450);
    let request = ActionOddsRequest { action: WithFiles { subject, ..WithFiles::default() } };
    bencher.bench(|| request.clone().answer(&Silent).unwrap());
}

/// Every monster has both items to steal, and they span all the levels.
#[divan::bench(sample_count = 20)]
fn steal_odds_of_384_monsters_at_99_levels(bencher: Bencher) {
    let mut rom = ff6_actions::rom();
    for id in 0..384 {
        rom[0x0F_0000 + 32 * id + 16] = 1 + (id % 99) as u8;
        rom[0x0F_3000 + 4 * id..][..2].copy_from_slice(&[21, 20]);
    }
    let rom_base64 = Some(rom.into());
    let request = MonstersRequest { rom_base64, all_levels: true, ..MonstersRequest::default() };
    bencher.bench_local(|| request.clone().answer(&Silent).unwrap());
}
