//! Expected figures are those printed by the Relorded wiki and the walkthrough, or worked by
//! plain arithmetic from their rules, as each test says.

use luckwright_core::{Evidence, Odds};
use luckwright_deathlord::odds::reroll::Wish;
use luckwright_deathlord::odds::{Suspicion, Tries, mean_smash_hp};
use luckwright_deathlord::rules::check::{Cap, Check, Overflow, Reading, armor_from_ac};
use luckwright_deathlord::rules::level;
use luckwright_deathlord::rules::level::Career;
use luckwright_deathlord::rules::{Attribute, Class, ClassMinimums, Distribution, Race};
use proptest::prelude::*;

#[test]
fn the_percent_check_wraps_from_103() {
    // 108 is the walkthrough's worked example.
    for (score, successes) in [(0, 0), (42, 105), (97, 242), (102, 255), (103, 1), (108, 14)] {
        let chance = Check::Percent { score }.chance(Reading::WIKI);
        assert_eq!((chance.odds.hits(), chance.wraps()), (successes, score > 102));
        assert_eq!(Odds::count((0..=255).map(|roll| chance.succeeds(roll))), chance.odds);
    }
}

#[test]
fn searching_takes_the_tries_that_exact_powers_give() {
    let expected = [[6, 8, 11], [3, 4, 6], [4, 5, 7], [3, 3, 5], [3, 3, 5], [5, 7, 10], [7, 9, 14]];
    for (race, expected) in Race::ALL.into_iter().zip(expected) {
        let odds = Check::Search { race }.chance(Reading::WIKI).odds;
        assert_eq!(
            [90, 95, 99].map(|percent| Tries::needed(odds, percent).tries.unwrap()),
            expected
        );
    }
}

#[test]
fn tries_are_exact_at_a_tie_and_at_the_ends() {
    let tries = |hits, of, percent| Tries::needed(Odds::new(hits, of), percent).tries;
    assert_eq!([tries(1, 2, 50), tries(9, 10, 90), tries(9, 10, 99)], [Some(1), Some(1), Some(2)]);
    assert_eq!([tries(0, 256, 90), tries(256, 256, 99)], [None, Some(1)]);
    // (255/256)^1176 = 0.010025 and (255/256)^1177 = 0.009985.
    assert_eq!(tries(1, 256, 99), Some(1177));
    assert_eq!(mean_smash_hp(Odds::new(64, 256)), Some(6.0));
    assert_eq!(mean_smash_hp(Odds::new(0, 256)), None);
}

#[test]
fn a_thiefs_career_follows_the_reading() {
    let career = |class, reading| Career::of(class, 18, reading).map(|c| (c.cap_level, c.wraps));
    // 3 x 24 + 18 + 8 = 98. Under the walkthrough, 3 x 28 + 12 + 8 = 104 and 3 x 31 + 12 = 105.
    assert_eq!(career(Class::Yakuza, Reading::WIKI), Some((24, None)));
    assert_eq!(career(Class::Yakuza, Reading::WALKTHROUGH), Some((26, Some(28..=32))));
    assert_eq!(career(Class::Ninja, Reading::WALKTHROUGH), Some((29, Some(31..=32))));
    let mut early_cap = Reading::WIKI;
    early_cap.cap = Cap::BeforeBonus;
    assert_eq!(career(Class::Yakuza, early_cap), Some((24, Some(26..=99))));
    assert_eq!(career(Class::Senshi, Reading::WIKI), None);
}

#[test]
fn a_score_beyond_the_notes_is_assumed() {
    let attack = |to_hit, overflow| {
        let mut reading = Reading::WIKI;
        reading.overflow = overflow;
        let chance = Check::MonsterHit { to_hit, armor: 0 }.chance(reading);
        (chance.odds.hits(), chance.evidence)
    };
    assert_eq!(attack(15, Overflow::Wrap), (250, Evidence::Published));
    assert_eq!(attack(16, Overflow::Limit), (250, Evidence::Assumed));
    assert_eq!(attack(16, Overflow::Wrap), (6, Evidence::Assumed));
    let evidence = |siz| Check::Smash { str: 100, siz }.chance(Reading::WIKI).evidence;
    assert_eq!([evidence(27), evidence(28)], [Evidence::Published, Evidence::Assumed]);
}

#[test]
fn names_and_armor_are_taken_as_players_know_them() {
    assert_eq!("Half Elf".parse(), Ok(Race::Nintoshi));
    assert_eq!("DARK_KNIGHT".parse(), Ok(Class::Ronin));
    assert_eq!("theif".parse::<Class>().unwrap_err().help(), Some("did you mean `thief`?"));
    assert!("xyzzy".parse::<Class>().unwrap_err().help().unwrap().ends_with("Genkai, Kosaku"));
    assert_eq!([armor_from_ac(10), armor_from_ac(-1)], [Ok(0), Ok(11)]);
    assert!(armor_from_ac(11).is_err() && armor_from_ac(-246).is_err());
}

#[test]
fn empty_searches_wear_down_a_suspicion() {
    // At even odds and a miss chance of 1/2, n searches leave 1 / (2^n + 1).
    let wall = Suspicion::new(0.5, Odds::new(128, 256)).unwrap();
    assert_eq!([0, 2, 3].map(|failed| wall.after(failed).unwrap()), [0.5, 0.2, 1.0 / 9.0]);
    assert_eq!([50, 20, 10, 1].map(|goal| wall.searches_until(goal).unwrap()), [0, 2, 4, 7]);

    let certain = |hits| Suspicion::new(1.0, Odds::new(hits, 256)).unwrap();
    assert_eq!((certain(175).after(60_000), certain(175).searches_until(10)), (Some(1.0), None));
    assert_eq!((certain(256).after(0), certain(256).after(1)), (Some(1.0), None));
    assert!([-0.1, 1.1, f64::NAN].iter().all(|&p| Suspicion::new(p, Odds::new(1, 2)).is_err()));
}

#[test]
fn a_wish_multiplies_the_odds_of_its_attributes() {
    let mut wish = Wish::default();
    wish.at_least.extend([(Attribute::Str, 20), (Attribute::Con, 20)]);
    // Two of STR 11-21, one of CON 11-20.
    assert_eq!(wish.prospect(Race::Troll, Distribution::Flat).odds, Odds::new(2, 110));
    assert_eq!(wish.prospect(Race::Ogre, Distribution::Flat).obstacles.len(), 2);

    let mut wish = Wish::default();
    wish.class = Some(Class::Yakuza);
    // 3d6 gives 13 or more in 56 ways of 216.
    assert_eq!(wish.prospect(Race::Human, Distribution::ThreeDice).odds, Odds::new(56, 216));
    wish.relorded = true;
    assert_eq!(wish.prospect(Race::Human, Distribution::Flat).odds, Odds::new(16, 65_536));
    // Relorded would settle for DEX 12, but the class does not.
    assert_eq!(wish.prospect(Race::Troll, Distribution::Flat).needs[3].at_least, 13);
    wish.class = Some(Class::Shizen);
    assert_eq!(wish.prospect(Race::Troll, Distribution::Flat).odds.hits(), 0);
}

#[test]
fn a_race_that_a_class_admits_can_roll_its_minimums() {
    let pairs = Class::ALL.into_iter().flat_map(|class| Race::ALL.map(|race| (class, race)));
    let admitted: Vec<_> = pairs.filter(|&(class, race)| class.admits(race)).collect();
    // The walkthrough's class table, counted row by row.
    assert_eq!(admitted.len(), 8 + 3 + 3 + 7 + 7 + 5 + 8 + 8 + 8 + 4 + 3 + 8 + 7 + 3 + 4 + 8);
    for (class, race) in admitted {
        for source in [ClassMinimums::Table, ClassMinimums::Script] {
            let reach = |&(which, least): &(Attribute, u8)| least <= *race.range(which).end();
            assert!(class.minimums(source).iter().all(reach), "{race} {class}");
        }
    }
}

#[test]
fn levels_cost_and_give_what_the_walkthrough_lists() {
    let levels = [2, 5, 6, 9, 10, 13, 14, 17, 18, 21, 22, 99];
    assert_eq!(
        levels.map(level::cost),
        [200, 400, 600, 800, 1000, 1200].map(|n| [n, n]).concat()[..]
    );
    assert_eq!([3, 9, 10, 11, 21].map(Attribute::modifier), [-4, -1, 0, 0, 5]);

    let sturdy = level::gains(Class::Senshi, 18, Distribution::Flat);
    assert_eq!((sturdy[0].hp, sturdy[7].at_least), (Some(5), Odds::new(3, 10)));
    assert_eq!(level::mean_gain(&sturdy), Some(9.5));
    let frail = level::gains(Class::Genkai, 6, Distribution::Flat);
    assert_eq!(
        frail.iter().map(|gain| gain.hp).collect::<Vec<_>>(),
        [None, None, Some(1), Some(2)]
    );
    assert_eq!(level::mean_gain(&frail), None);
}

#[test]
fn every_distribution_reaches_every_value_of_a_die() {
    for (class, distribution) in
        Class::ALL.into_iter().flat_map(|c| Distribution::ALL.map(|d| (c, d)))
    {
        let gains = level::gains(class, 10, distribution);
        assert!(gains.iter().all(|gain| gain.odds.hits() > 0));
        assert_eq!(gains.iter().map(|gain| gain.odds.hits()).sum::<u64>(), gains[0].odds.total());
    }
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn the_working_ends_at_the_odds(
        class in 0..16usize,
        level: u8,
        dex: u8,
        reading: (u8, bool, bool),
        cap in 0..3usize,
    ) {
        let mut chosen = Reading::WIKI;
        (chosen.dex_factor, chosen.carry, chosen.inclusive) = reading;
        chosen.cap = [Cap::Last, Cap::BeforeBonus, Cap::None][cap];
        let check = Check::Lockpick { class: Class::ALL[class], level, dex };
        let mut steps = Vec::new();
        let chance = check.explain(chosen, &mut steps);
        let last: Vec<u64> = steps.iter().rev().take(3).map(|step| step.value.into()).collect();
        let score = chance.score.unwrap();
        prop_assert_eq!(last, [chance.odds.hits(), chance.threshold.into(), score.into()]);
        prop_assert!(chosen.cap != Cap::Last || !chance.wraps());
    }

    #[test]
    fn tries_are_the_fewest_that_will_do(hits in 1..=256u64, percent in 1..=99u8) {
        let tries = Tries::needed(Odds::new(hits, 256), percent).tries.unwrap() as i32;
        let enough = |n| (1.0 - hits as f64 / 256.0).powi(n) <= f64::from(100 - percent) / 100.0;
        prop_assert!(enough(tries) && !enough(tries - 1));
    }
}
