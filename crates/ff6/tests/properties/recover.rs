use luckwright_ff6::recover::field::{Account, Fault, Seen, recover};
use luckwright_ff6::rules::field::{Course, Encounter, Route, Start};
use proptest::prelude::*;
use serde_json::{Value, json};

fn course(legs: &[Value]) -> Course {
    let route = json!({"legs": legs, "veldt_formations": [1, 2, 7, 9, 11, 300]});
    serde_json::from_value::<Route>(route).unwrap().course(None, None).unwrap()
}

fn noted(battle: &Encounter, steps: bool, formations: bool) -> Seen {
    Seen {
        leg: (battle.leg as u16).into(),
        step: battle.step.filter(|_| steps),
        formation: (formations && !battle.random_variant).then_some(battle.formation.into()),
    }
}

fn fits(seen: &[Seen], battles: &[Encounter], tolerance: u32) -> bool {
    let alike = |(seen, battle): (&Seen, &Encounter)| {
        let is = |id: u16| seen.formation == Some(id.into());
        let mut ids =
            battle.formation..battle.formation + if battle.random_variant { 4 } else { 1 };
        seen.leg == (battle.leg as u16).into()
            && seen.step.is_none_or(|step| step.abs_diff(battle.step.unwrap()) <= tolerance)
            && (seen.formation.is_none() || ids.any(is))
    };
    seen.len() == battles.len() && seen.iter().zip(battles).all(alike)
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn every_seed_that_fits_is_found(
        legs in prop::collection::vec(crate::plan::leg(), 1..5),
        (seed, danger, tolerance) in (any::<u8>(), 0..9000u16, 0..3u32),
        (steps, formations) in any::<(bool, bool)>(),
    ) {
        let course = course(&legs);
        let walk = |seed| course.walk(Start::seeded(seed, danger)).collect::<Vec<_>>();
        let seen: Vec<Seen> = walk(seed).iter().map(|battle| noted(battle, steps, formations)).collect();
        let expected: Vec<u8> = (0..=255).filter(|&seed| fits(&seen, &walk(seed), tolerance)).collect();
        let found = recover(&course, &Account { danger: Some(danger), seen, tolerance, ..Account::default() }).unwrap();
        prop_assert_eq!(found.candidates.iter().map(|candidate| candidate.seed).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn suspects_are_the_single_edits_that_fit(
        (seed, steps) in (any::<u8>(), 60..200u32),
        (spoilt, how) in (any::<prop::sample::Index>(), 0..3),
    ) {
        let course = course(&[json!({"kind": "field", "steps": steps, "rate": 2, "pack": [1, 2, 3, 4]})]);
        let walk = |seed| course.walk(Start::seeded(seed, 0)).collect::<Vec<_>>();
        let mut seen: Vec<Seen> = walk(seed).iter().map(|battle| noted(battle, true, true)).collect();
        let (at, any_battle) = (spoilt.index(seen.len()), Seen { leg: 0.into(), step: None, formation: None });
        match how {
            0 => seen[at].formation = Some(9.into()),
            1 => seen.insert(at, seen[at].clone()),
            _ => drop(seen.remove(at)),
        }
        let mut expected = Vec::new();
        for at in 0..=seen.len() {
            for (fault, cut, added) in [(Fault::Wrong, 1, 1), (Fault::Extra, 1, 0), (Fault::Missing, 0, 1)] {
                let Some(after) = seen.get(at + cut..) else { continue };
                let mended = [&seen[..at], &vec![any_battle.clone(); added], after].concat();
                let seeds: Vec<u8> = (0..=255).filter(|&seed| fits(&mended, &walk(seed), 0)).collect();
                expected.extend((!seeds.is_empty()).then_some((at, fault, seeds)));
            }
        }
        let found = recover(&course, &Account { danger: Some(0), seen, ..Account::default() }).unwrap();
        prop_assume!(found.candidates.is_empty());
        prop_assert_eq!(found.suspects.into_iter().map(|s| (s.seen, s.fault, s.seeds)).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn unknown_danger_is_every_danger() {
    // Every increment is a multiple of 16, so danger's low four bits never reach a threshold.
    let course = course(&[
        json!({"kind": "field", "steps": 9, "rate": 1, "pack": [1, 2, 3, 4]}),
        json!({"kind": "world", "steps": 30, "pack": [5, 6, 7, 8]}),
    ]);
    let walk = |seed, danger| course.walk(Start::seeded(seed, danger)).collect::<Vec<_>>();
    for (seed, danger) in [(110, 8256), (7, 0)] {
        let seen: Vec<Seen> =
            walk(seed, danger).iter().map(|battle| noted(battle, true, false)).collect();
        let dangers = |seed| {
            let fitting: Vec<u16> = (0..=u16::MAX)
                .step_by(16)
                .filter(|&danger| fits(&seen, &walk(seed, danger), 1))
                .collect();
            Some((seed, *fitting.first()?, *fitting.last()? + 15))
        };
        let expected: Vec<_> = (0..=255).filter_map(dangers).collect();
        let found =
            recover(&course, &Account { danger: None, seen, tolerance: 1, ..Account::default() })
                .unwrap();
        assert_eq!(
            found
                .candidates
                .iter()
                .map(|found| (found.seed, found.least_danger, found.most_danger))
                .collect::<Vec<_>>(),
            expected
        );
    }
}

#[test]
fn following_the_advice_leaves_one_seed() {
    let leg = |steps: u32| json!({"kind": "field", "steps": steps, "pack": [1, 2, 3, 4]});
    let account = |seen| Account { danger: Some(0), seen, ..Account::default() };
    let seen = vec![Seen { leg: 0.into(), step: Some(20), formation: None }];
    let first = recover(&course(&[leg(25)]), &account(seen)).unwrap();
    let longer = course(&[leg(first.advice.unwrap().step)]);
    assert!(first.candidates.len() > 2);
    for candidate in first.candidates {
        let seen =
            longer.walk(Start::seeded(candidate.seed, 0)).map(|battle| noted(&battle, true, true));
        assert_eq!(recover(&longer, &account(seen.collect())).unwrap().candidates, [candidate]);
    }
}

#[test]
fn the_advice_foresees_every_unknown_danger() {
    // The route ends before most dangers give a battle, so only the pacing parts them.
    let course =
        |steps: u32| course(&[json!({"kind": "field", "steps": steps, "pack": [1, 2, 3, 4]})]);
    let advice = recover(&course(2), &Account::default()).unwrap().advice.unwrap();
    let (short, long) = (course(2), course(3000));
    for (seed, danger) in (0..=255).flat_map(|seed| [0, 900, 5000, 20_000].map(|d| (seed, d))) {
        let start = Start::seeded(seed, danger);
        let foreseen = |battles: &[Encounter]| long.walk(start).zip(battles).all(|(a, b)| a == *b);
        let mut own = advice.forecasts.iter().filter(|forecast| forecast.seed == seed);
        let fits = short.walk(start).next().is_none();
        assert!(!fits || own.any(|forecast| foreseen(&forecast.battles)), "{seed}, {danger}");
    }
}
