//! The solver and the sieve against their plain twin: starting each game and looking.

use std::sync::Mutex;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::rules::Class;
use crate::space::Block;

fn seeds() -> impl Strategy<Value = Seed> {
    let second = prop_oneof![0..60u8, Just(59)];
    let parts = (0..4usize, any::<[u8; 2]>(), second, 0..=Seed::LAST_TICK, 0..3u16);
    parts.prop_map(|(build, [key_sum, stack_byte], second, tick_after, user)| Seed {
        tick_after,
        user_id: user * 257,
        ..Seed::new(Build::ALL[build], key_sum, stack_byte, second)
    })
}

/// Searches the 61,440 seeds of `seed`'s group both ways.
fn assert_twins_agree(seed: Seed, clues: &[Clue]) {
    let family = [Family::new(seed.build, seed.user_id, seed.tick_after)];
    let filter = Filter::new(clues).unwrap();
    let all = |block: Block<'_>| {
        (0..4096).map(move |n| block.seed((n / 64) as u8, n as u8 % 64)).collect::<Vec<_>>()
    };
    let low_bits = |seed: Seed| (seed.key_sum % 4, seed.stack_byte % 4, seed.second % 4);
    let (fast, plain) = (Mutex::new(Vec::new()), Mutex::new(Vec::new()));
    let visit = |(): &mut (), group: Group<'_>| {
        if group.blocks().all(|block| low_bits(block.seed(0, 0)) == low_bits(seed)) {
            each_fit(&filter, group, |seed, _| fast.lock().unwrap().push(seed));
            let fits = |&seed: &Seed| {
                let game = NewGame::start(seed);
                clues.iter().all(|clue| clue.fits(&game))
            };
            plain.lock().unwrap().extend(group.blocks().flat_map(all).filter(fits));
        }
    };
    space::sweep(&family, &Silent, || (), visit).unwrap();
    let plain = plain.into_inner().unwrap();
    assert!(plain.contains(&seed));
    assert_eq!(fast.into_inner().unwrap(), plain);
}

fn known(game: &NewGame, class: Class, kind: usize) -> Clue {
    Clue::identified(class, &game.looks.of(class)[kind], class.kinds()[kind].name).unwrap()
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1986),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn the_solver_finds_what_playing_finds(seed in seeds()) {
        // The shortest title has the most chance matches and the fewest independent letters.
        let titles = NewGame::start(seed).looks.of(Class::Scroll);
        let shortest = titles.iter().min_by_key(|title| title.len()).unwrap();
        assert_twins_agree(seed, &[Clue::title(shortest).unwrap()]);
    }

    #[test]
    fn the_low_bits_of_sticks_rule_out_no_seed_that_fits(
        seed in seeds(),
        kinds in prop::collection::vec(prop_oneof![0..4usize, 0..14usize], 1..4),
    ) {
        let game = NewGame::start(seed);
        let clues: Vec<Clue> = kinds.iter().map(|&kind| known(&game, Class::Stick, kind)).collect();
        assert_twins_agree(seed, &clues);
    }

    #[test]
    fn the_sieve_finds_what_playing_finds(
        seed in seeds(),
        picks in prop::collection::vec((1..4usize, 0..14usize), 1..5),
        arrows: bool,
    ) {
        let game = NewGame::start(seed);
        let mut clues: Vec<Clue> =
            picks.iter().map(|&(class, kind)| known(&game, Class::DISGUISED[class], kind)).collect();
        clues.extend(arrows.then(|| Clue::arrows(game.arrows)));
        assert_twins_agree(seed, &clues);
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn every_title_of_a_game_leads_back_to_it(seed in seeds()) {
        let family = [Family::new(seed.build, seed.user_id, seed.tick_after)];
        for title in NewGame::start(seed).looks.of(Class::Scroll) {
            let filter = Filter::new([&Clue::title(&title).unwrap()]).unwrap();
            let tally = count(&filter, &family, MAX_LISTED, &Silent).unwrap();
            prop_assert!(tally.shortlist.seeds.contains(&seed), "{title}");
        }
    }
}
