//! `cargo bench -p luckwright-rogue`

use divan::black_box;
use luckwright_core::Silent;
use luckwright_fixtures::rogue_save::{in_play, put};
use luckwright_request::Request;
use luckwright_rogue::ops::{FightRequest, NextRequest};
use luckwright_rogue::plan::{Among, Condition, search};
use luckwright_rogue::recover::{Clue, Scope, recover};
use luckwright_rogue::rules::{Build, Class, NewGame, Seed};

fn main() {
    divan::main();
}

fn game() -> NewGame {
    NewGame::start(black_box(Seed::new(Build::Retail, 0xCF, 0xB7, 3)))
}

fn count(clues: &[Clue], build: Option<Build>, ticks: Option<bool>) -> u64 {
    let mut scope = Scope::default();
    (scope.build, scope.ticks) = (build, ticks);
    recover(clues, &scope, 20, &Silent).unwrap().count
}

fn title(text: &str) -> [Clue; 1] {
    [Clue::title(text).unwrap()]
}

#[divan::bench]
fn new_game() -> NewGame {
    game()
}

#[divan::bench]
fn first_level(bencher: divan::Bencher) {
    let game = game();
    bencher.bench(|| black_box(&game).first_level());
}

#[divan::bench]
fn title_in_one_build() -> u64 {
    count(&title("xi kam daqe voqxu"), Some(Build::Retail), Some(false))
}

#[divan::bench(args = ["xi kam daqe voqxu", "ji lu"], sample_count = 20)]
fn title_in_every_build_with_ticks(text: &str) -> u64 {
    count(&title(text), None, Some(true))
}

#[divan::bench(sample_count = 20)]
fn mistyped_title() -> u64 {
    count(&title("xi kam dage voqxu"), None, None)
}

#[divan::bench(args = [Class::Potion, Class::Ring, Class::Stick], sample_count = 20)]
fn five_known_in_one_build(class: Class) -> u64 {
    let looks = game().looks.of(class);
    let known =
        |kind: usize| Clue::identified(class, &looks[kind], class.kinds()[kind].name).unwrap();
    count(&[1, 3, 6, 7, 10].map(known), Some(Build::Retail), Some(false))
}

#[divan::bench(sample_count = 5)]
fn search_one_second() -> u64 {
    let mut among = Among::default();
    among.second = Some(3);
    search(&[Condition::StairsWithin(5)], among, 20, &Silent).unwrap().odds.hits()
}

/// A ring of regeneration makes the fights with a vampire and a wraith the hardest.
#[divan::bench(args = [Some("troll"), Some("vampire"), Some("wraith"), None], sample_count = 20)]
fn fight_at_depth_18(monster: Option<&str>) -> String {
    let request = FightRequest {
        monster: monster.map(str::to_owned),
        depth: Some(18),
        rank: Some(8),
        hp: Some(55),
        left_ring: Some("regeneration".to_owned()),
        ..FightRequest::default()
    };
    request.answer(&Silent).unwrap().verdict
}

#[divan::bench(args = [4, 24], sample_count = 10)]
fn next_level_from_the_arrival(bencher: divan::Bencher, depth: u8) {
    let mut save = in_play();
    put(&mut save, 0x0D90, &[depth, depth]);
    let arrived = Some([31, 9]);
    let request = NextRequest { file_base64: save.into(), arrived, ..NextRequest::default() };
    bencher.bench(|| request.clone().answer(&Silent).unwrap().count);
}
