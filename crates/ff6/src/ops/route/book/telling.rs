//! The book's chapter on telling the seed from the first battles.

use super::layout::{Block, Cell};
use crate::rules::field::ground::Action;
use crate::rules::field::{Course, Start};

/// Seeds that are still alike after this many battles share a row.
const MAX_BATTLES: usize = 8;
/// One battle may be enough, but a second shows up a miscount.
const MIN_BATTLES: usize = 2;

/// A random battle as the player sees it: its leg, its step and its monsters.
type Sighting = (usize, u32, String);

pub(super) fn chapter(course: &Course, danger: u16) -> Vec<Block> {
    // From a load, a forced reset or a ride on, walking straight no longer shows the first seed.
    let ends_it = |action: &Action| {
        matches!(
            action,
            Action::Load { .. } | Action::Ride(_) | Action::Save { min_resets: 1.., .. }
        )
    };
    let end = course.legs.iter().position(|leg| ends_it(&leg.action)).unwrap_or(course.legs.len());
    let sightings = |seed: u8| -> Vec<Sighting> {
        let battles =
            course.walk(Start::seeded(seed, danger)).take_while(|battle| battle.leg < end);
        let random =
            battles.filter_map(|battle| Some((battle.leg, battle.step?, course.describe(&battle))));
        random.take(MAX_BATTLES).collect()
    };
    let mut seeds: Vec<(Vec<Sighting>, u8)> =
        (0..=255).map(|seed| (sightings(seed), seed)).collect();
    seeds.sort();
    let alike: Vec<_> = seeds.chunk_by(|one, other| one.0 == other.0).collect();

    let mut rows = Vec::new();
    for (position, group) in alike.iter().enumerate() {
        let own = &group[0].0;
        // In sorted order, the longest shared beginning is that of a neighbour.
        let neighbours = [position.checked_sub(1), Some(position + 1)].into_iter().flatten();
        let shared = |other: &[Sighting]| own.iter().zip(other).take_while(|(a, b)| a == b).count();
        let shared = neighbours.filter_map(|at| Some(shared(&alike.get(at)?[0].0))).max();
        let needed = MIN_BATTLES.max(shared.unwrap_or(0) + 1);
        let word = |(leg, step, title): &Sighting| {
            format!("{}, step {step}: {title}", course.leg_label(*leg))
        };
        let mut lines: Vec<String> = own.iter().take(needed).map(word).collect();
        if own.len() < needed {
            lines.push(match end < course.legs.len() {
                true => format!("no battle until {}", course.leg_label(end)),
                false => "no battle to the end".to_owned(),
            });
        }
        let first = lines.remove(0);
        let seeds = group.iter().map(|&(_, seed)| seed).collect();
        rows.push(vec![Cell::Text(first), Cell::Lines(lines), Cell::Seeds(seeds)]);
    }
    vec![
        Block::Chapter("Which seed you are on"),
        Block::Text(
            "Walk the route straight, with no extra step, and look up your random battles. The rows \
             are in the order of the first one. Where a row has several seeds, walking straight does \
             not tell them apart."
                .to_owned(),
        ),
        Block::Table(&["First battle", "Then", "Seed"], rows),
    ]
}
