use luckwright_core::{Error, ErrorKind, Silent};
use luckwright_rogue::generator::Rng;
use luckwright_rogue::plan::{Among, Condition, search};
use luckwright_rogue::rules::level::{Level, POOL_SLOTS, Risk, Setting};
use luckwright_rogue::rules::{Build, Class, NewGame, Seed, Species};
use proptest::prelude::*;

use crate::{config, states};

fn unless_it_hangs(state: Rng, setting: Setting) -> Option<Level> {
    let built = Level::build(state, setting);
    built.inspect_err(|error| assert!(error.message().contains("would hang"), "{error}")).ok()
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn any_setting_gives_a_level_that_keeps_its_books(
        state in states(), depth in prop_oneof![1..31u8, 1..=u8::MAX], pool_used in 0..=POOL_SLOTS,
        hunger_count: u8, key: u8,
    ) {
        let mut setting = Setting::new(Build::Nitros9, depth);
        (setting.pool_used, setting.hunger_count, setting.key_during_build) = (pool_used, hunger_count, key);
        let Some(level) = unless_it_hangs(state, setting) else { return Err(TestCaseError::reject("hangs")) };
        let carried = level.monsters.iter().filter(|monster| monster.carries.is_some()).count();
        let made = level.objects.len() + level.monsters.len() + carried;
        prop_assert_eq!(usize::from(level.pool_used - pool_used), made);
        prop_assert!(level.pool_used <= POOL_SLOTS);
        prop_assert!(depth < 10 || level.trap.is_none());
        prop_assert_eq!(level.view().concat().matches('8').count(), 1);
        prop_assert!(level.overrun().nesting > 0);
    }

    #[test]
    fn the_way_back_has_no_gold_and_at_most_one_item(state in states(), depth in 1..28u8) {
        let mut setting = Setting::new(Build::Nitros9, depth);
        setting.deepest_with_amulet = Some(28);
        let objects = unless_it_hangs(state, setting).map(|level| level.objects).unwrap_or_default();
        prop_assert!(objects.len() <= 1);
        prop_assert!(objects.iter().all(|(_, item)| !matches!(item.class, Class::Gold | Class::Amulet)));
    }
}

#[test]
fn a_state_that_never_changes_is_an_error_and_not_a_hang() {
    let stuck: Rng = "00fffefdfb0000000000000000".parse().unwrap();
    assert_eq!(unless_it_hangs(stuck, Setting::new(Build::Retail, 1)), None);
}

/// Every byte that this state draws is even, so in a room of 2 by 2 it always picks the cell that
/// has the gold.
#[test]
fn so_is_a_state_that_changes_but_never_finds_a_free_cell() {
    let even: Rng = "fc676e25131a0a342c663456a2".parse().unwrap();
    assert_eq!(unless_it_hangs(even, Setting::new(Build::Nitros9, 8)), None);
}

/// The game's own code overran on 6 of 1,500 first levels. The bounds are that count's 95% range.
#[test]
fn overruns_are_about_as_rare_as_in_the_game() {
    let seeds =
        (0..15_000u32).map(|n| Seed::new(Build::Nitros9, n as u8, (n / 59) as u8, (n % 60) as u8));
    let levels = seeds.map(|seed| NewGame::start(seed).first_level().unwrap());
    let overrun: Vec<Level> =
        levels.filter(|level| level.overrun().risk == Risk::Overrun).collect();
    assert!((22..=130).contains(&overrun.len()), "{}", overrun.len());
    assert!(overrun[0].notes()[0].contains("stack overruns"));
}

#[test]
fn a_search_counts_what_playing_each_seed_counts() {
    let conditions = [
        Condition::Holds("potion".parse().unwrap(), 2),
        Condition::NoMonster(Species::named("H").unwrap()),
        Condition::StairsWithin(20),
    ];
    let mut among = Among::default();
    (among.build, among.stack_byte) = (Build::Nitros9Sound, Some(0xB7));
    let found = search(&conditions, among, 10_000, &Silent).unwrap();

    let seeds = (0..60)
        .flat_map(|second| (0..=255).map(move |key| Seed::new(among.build, key, 0xB7, second)));
    let fits = |&seed: &Seed| {
        let level = NewGame::start(seed).first_level().unwrap();
        let (player, stairs) = (level.player, level.stairs);
        level.map().concat().matches('?').count() >= 2
            && !level.view().concat().contains('H')
            && player.0.abs_diff(stairs.0) <= 20
    };
    let played: Vec<Seed> = seeds.filter(fits).collect();
    assert_eq!((found.odds.hits(), found.odds.total()), (played.len() as u64, 15_360));
    assert_eq!(found.seeds, played);
}

#[test]
fn a_search_can_be_cancelled() {
    let cancel = |_, _| Err(Error::cancelled());
    let mut among = Among::default();
    among.stack_byte = Some(0);
    assert_eq!(search(&[], among, 0, &cancel).unwrap_err().kind(), ErrorKind::Cancelled);
}
