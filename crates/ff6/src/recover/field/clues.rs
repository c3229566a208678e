//! Looks up the legs and formations of the battles that were seen.

use luckwright_core::{Cause, Error, Locate, Result, text};

use crate::files::rom::variants;
use crate::rules::Pick;
use crate::rules::field::ground::{Pack, Stretch};
use crate::rules::field::{Course, Seen};

pub(super) struct Clue {
    /// `None` if it may be any.
    pub(super) leg: Option<usize>,
    pub(super) step: Option<u32>,
    /// Sorted.
    pub(super) formations: Option<Vec<u16>>,
}

pub(super) fn look_up(course: &Course, seen: &[Seen]) -> Result<Vec<Clue>> {
    let mut clues = Vec::new();
    let mut earliest = 0;
    for (position, seen) in seen.iter().enumerate() {
        let mut clue = clue(course, seen).at(position)?;
        if let (None, Some(ids)) = (clue.leg, &clue.formations) {
            clue.leg = scripted_leg(course, ids, earliest).at(position)?;
        }
        if let Some(leg) = clue.leg {
            let is_one_battle =
                course.legs[leg].packs().len() == 1 && course.leg_steps(leg).is_none();
            earliest = leg + usize::from(is_one_battle);
            if clue.step.is_some() && course.leg_steps(leg).is_none() {
                let error = Error::new(format!("leg {leg} is not walked, so it has no steps"));
                return Err(error
                    .with_help("check the leg, which is counted from 0")
                    .at("step")
                    .at(position));
            }
        }
        clues.push(clue);
    }
    Ok(clues)
}

fn clue(course: &Course, seen: &Seen) -> Result<Clue> {
    let step = seen.step;
    let formations = seen.formation.as_ref().map(|pick| course.formations(pick).at("formation"));
    let formations = formations.transpose()?;
    if !seen.has_leg() {
        return Ok(Clue { leg: None, step, formations });
    }
    let unknown_leg = match course.find_leg(&seen.leg) {
        Ok(leg) => return Ok(Clue { leg: Some(leg), step, formations }),
        Err(error) => error,
    };
    // A name that stands alone may be that of the monsters.
    let is_alone = step.is_none() && formations.is_none();
    if !is_alone || *unknown_leg.cause() != Cause::UnknownName {
        return Err(unknown_leg.at("leg"));
    }
    match course.formations(&seen.leg) {
        Ok(ids) => Ok(Clue { leg: None, step, formations: Some(ids) }),
        Err(no_monster) => Err(neither(&seen.leg, unknown_leg, no_monster).at("leg")),
    }
}

/// The error for a name that is no leg and no formation, from the nearer of the two misses.
fn neither(name: &Pick, no_leg: Error, no_monster: Error) -> Error {
    let no_formation = match no_monster.cause() {
        Cause::UnknownName => "no formation",
        _ => no_monster.message(),
    };
    let name = text::quote(&name.to_string());
    let message = format!("{name} is no leg of the route, and {no_formation}");
    match (no_leg.suggestions(), no_monster.suggestions()) {
        ([], []) => Error::new(message).with_cause(Cause::UnknownName).with_help(
            "name one battle at a time, by its leg or by its monsters; those need a ROM or `names`",
        ),
        ([], _) => no_monster.reworded(message),
        _ => no_leg.reworded(message),
    }
}

/// If no step can give these formations: the first leg, from `earliest` on, that is scripted to.
fn scripted_leg(course: &Course, ids: &[u16], earliest: usize) -> Result<Option<usize>> {
    let gives = |leg: &Stretch| {
        leg.packs().iter().any(|pack| {
            let mut formations = pack.words().iter().flat_map(|&word| variants(word));
            formations.any(|id| ids.binary_search(&id).is_ok())
        })
    };
    if course.legs.iter().any(|leg| leg.ground().is_some() && gives(leg)) {
        return Ok(None);
    }
    match (earliest..course.legs.len()).find(|&leg| gives(&course.legs[leg])) {
        Some(leg) => Ok(Some(leg)),
        None if course.legs.iter().any(|leg| leg.packs().contains(&Pack::Veldt)) => Ok(None),
        None if earliest == 0 => {
            Err(Error::new("no leg of the route has that formation")
                .with_help("check the monsters"))
        }
        None => Err(Error::new("no leg has that formation, after the battles listed before it")
            .with_help("check the monsters, and list the battles as they were met")),
    }
}
