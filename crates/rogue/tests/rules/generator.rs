use luckwright_rogue::generator::{LEAD_IN_STEPS, PERIOD_STEPS, Rng};
use luckwright_rogue::odds;
use luckwright_rogue::rules::{Build, Class, NewGame, Seed};
use proptest::prelude::*;

use crate::{config, states};

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_jump_is_that_many_steps(state in states(), steps in 0..3000u64) {
        let (mut jumped, mut stepped) = (state, state);
        jumped.jump(steps);
        (0..steps).for_each(|_| stepped.step());
        prop_assert_eq!(jumped, stepped);
    }

    /// The level builder's bound on retries rests on this.
    #[test]
    fn every_state_soon_repeats_with_the_period(mut state in states(), laps in 1..1u64 << 40) {
        state.jump(LEAD_IN_STEPS.into());
        let mut later = state;
        later.jump(laps * u64::from(PERIOD_STEPS));
        prop_assert_eq!(later, state);
    }

    #[test]
    fn rewinding_undoes_a_jump_but_not_a_poll(mut state in states(), steps: u64) {
        state.jump(LEAD_IN_STEPS.into());
        let mut moved = state;
        moved.jump(steps);
        moved.rewind(steps).unwrap();
        prop_assert_eq!(moved, state);
        moved.poll(0);
        prop_assert!(moved.rewind(1).is_err());
    }

    #[test]
    fn a_seed_reads_back_as_it_prints(
        build in 0..4usize, bytes: [u8; 2], second in 0..60u8, tick in 0..12u8,
        user in prop_oneof![Just(0), any::<u16>()], address: Option<u16>,
    ) {
        let mut seed = Seed::new(Build::ALL[build], bytes[0], bytes[1], second);
        (seed.tick_after, seed.user_id) = (tick, user);
        seed.return_address = address.unwrap_or(seed.return_address);
        prop_assert_eq!(seed.to_string().parse(), Ok(seed));
        prop_assert_eq!(seed.to_string().to_uppercase().replace('_', "-").parse(), Ok(seed));
    }

    #[test]
    fn the_trace_accounts_for_every_step(bytes: [u8; 2], second in 0..60u8) {
        let seed = Seed::new(Build::Nitros9, bytes[0], bytes[1], second);
        let (mut trace, mut rng) = (Vec::new(), seed.rng());
        let game = NewGame::explain(seed, &mut trace);
        for draw in trace {
            prop_assert_eq!(u16::from(rng.rnd(draw.range as u8)), draw.value);
        }
        prop_assert_eq!(rng, game.state_after_kit);
    }
}

#[test]
fn a_state_is_read_as_memory_viewers_show_it() {
    let state = Rng::new([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 0xFF]);
    for (prefix, gap) in [("", ""), ("", " "), ("$", ","), ("0x", ", ")] {
        let typed = state.bytes().map(|byte| format!("{prefix}{byte:02X}")).join(gap);
        assert_eq!(typed.parse(), Ok(state), "{typed}");
    }
    assert!("0102".parse::<Rng>().unwrap_err().message().contains("has 4 hex digits"));
}

/// Counted by hand: `rnd(100)` gives 0 to 55 three times in 256, and 56 to 99 twice.
#[test]
fn true_chances_favour_the_start_of_a_table() {
    let catalog = odds::catalog();
    let of = |class| catalog.iter().find(|odds| odds.class == class).unwrap();
    let shares =
        [Class::Potion, Class::Scroll, Class::Food, Class::Ring].map(|c| of(c).chance.hits());
    assert_eq!(shares, [75, 90, 27, 16]);
    // Identify covers 29 to 55, healing 43 to 57.
    assert_eq!(of(Class::Scroll).kinds[5].chance.hits(), 81);
    assert_eq!(of(Class::Potion).kinds[5].chance.hits(), 43);
    assert_eq!(of(Class::Weapon).kinds[5].chance.hits(), 26);
    assert_eq!(of(Class::Weapon).kinds[6].chance.hits(), 25);
    let overall = catalog.iter().flat_map(|odds| &odds.kinds).map(|kind| kind.overall.hits());
    assert_eq!(overall.sum::<u64>(), 65_536);
}

#[test]
fn a_draw_is_the_remainder_for_every_byte_and_range() {
    for (byte, range) in
        (0..=u8::MAX).flat_map(|byte| (1..=u8::MAX).map(move |range| (byte, range)))
    {
        assert_eq!(Rng::new([byte; 13]).rnd(range), byte % range);
    }
}
