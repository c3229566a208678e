use luckwright_ff6::plan::chain::{Link, Shift, solve};
use luckwright_ff6::rules::battle::Frame;
use proptest::prelude::*;

fn frame() -> impl Strategy<Value = Frame> {
    (1..=60i64).prop_map(|counter| Frame::new(counter).unwrap())
}

fn link() -> impl Strategy<Value = Link> {
    let shift = (-70..70i64, 0..90u32).prop_map(|(frames, cost)| Shift { frames, cost });
    let parts = (
        0..5000u32,
        any::<bool>(),
        0..80u8,
        prop::collection::vec(shift, 0..3),
        prop::collection::vec(frame(), 1..7),
    );
    parts.prop_map(|(gap_frames, every_fourth, max_wait, shifts, wanted)| Link {
        gap_frames,
        every_fourth,
        max_wait,
        shifts,
        wanted,
    })
}

/// `clock` counts frames from one on which the counter read 1.
fn starts_well(link: &Link, clock: i64) -> bool {
    link.wanted.iter().any(|frame| i64::from(frame.get()) == clock.rem_euclid(60) + 1)
}

fn brute_force(clock: i64, links: &[Link]) -> Option<u64> {
    let Some((link, rest)) = links.split_first() else { return Some(0) };
    let waits = (0..=link.max_wait).filter(|wait| !link.every_fourth || wait % 4 == 0);
    let tries = waits.flat_map(|wait| (0..1 << link.shifts.len()).map(move |used| (wait, used)));
    let cost = |(wait, used): (u8, usize)| {
        let shifts = || {
            link.shifts
                .iter()
                .enumerate()
                .filter(|(n, _)| used >> n & 1 == 1)
                .map(|(_, shift)| shift)
        };
        let clock = clock
            + i64::from(link.gap_frames)
            + i64::from(wait)
            + shifts().map(|shift| shift.frames).sum::<i64>();
        let own = u64::from(wait) + shifts().map(|shift| u64::from(shift.cost)).sum::<u64>();
        starts_well(link, clock).then(|| Some(own + brute_force(clock, rest)?))?
    };
    tries.filter_map(cost).min()
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn no_moves_beat_the_chain(now in frame(), links in prop::collection::vec(link(), 1..4)) {
        let mut clock = i64::from(now.get()) - 1;
        let moves = solve(now, &links).ok();
        let cost = moves.as_ref().map(|moves| moves.iter().map(|made| made.cost).sum());
        prop_assert_eq!(cost, brute_force(clock, &links));
        for (made, link) in moves.iter().flatten().zip(&links) {
            let shifted: i64 = made.shifts.iter().map(|&n| link.shifts[n].frames).sum();
            clock += i64::from(link.gap_frames) + i64::from(made.wait) + shifted;
            prop_assert!(starts_well(link, clock) && made.wait <= link.max_wait);
        }
    }
}
