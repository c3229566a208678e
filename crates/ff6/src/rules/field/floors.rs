//! Looks up a route's floors: their points, and the legs that count for them.

use std::collections::BTreeMap;

use luckwright_core::{Error, Locate, Result, text};

use super::course::Course;
use super::ground::{Pack, Stretch, Target};
use super::route::Floor;
use crate::files::rom::{self, Rom, variants};
use crate::rules::Pick;

/// Adds the floors to a course whose legs already list those of their `counts_for`.
pub(super) fn add_floors(
    course: &mut Course,
    floors: &BTreeMap<String, Floor>,
    rom: Option<&Rom>,
) -> Result<()> {
    for (name, floor) in floors {
        add_floor(course, name, floor, rom).at(name.as_str())?;
    }
    Ok(())
}

fn add_floor(course: &mut Course, name: &str, floor: &Floor, rom: Option<&Rom>) -> Result<()> {
    let index = course.floors.len();
    let counts = |leg: &Stretch| leg.floors.contains(&index);
    let is_everywhere = floor.experience.is_some() && !course.legs.iter().any(counts);
    if floor.from.is_some() || floor.to.is_some() || is_everywhere {
        let span = span(course, floor)?;
        for leg in &mut course.legs[span] {
            if !leg.packs().is_empty() && !counts(leg) {
                leg.floors.push(index);
                leg.floors.sort_unstable();
            }
        }
    }
    if floor.experience.is_some() {
        for leg in course.legs.iter_mut().filter(|leg| leg.packs().contains(&Pack::Veldt)) {
            leg.floors.retain(|&floor| floor != index);
        }
    }
    if !course.legs.iter().any(counts) {
        let help = match floor.experience {
            Some(_) => "give it legs with battles off the Veldt, which gives no experience",
            None => "give it a `from` and a `to`, or name it in the `counts_for` of some legs",
        };
        let error = Error::new(format!("no leg counts for the floor {}", text::quote(name)));
        return Err(error.with_help(help));
    }
    let (at_least, points) = match (floor.at_least, floor.experience, &floor.points) {
        (Some(at_least), None, points) => {
            let points = points.as_ref().map(|points| course.titles.by_number(points));
            (at_least, points.transpose().at("points")?)
        }
        (None, Some(at_least), None) => {
            let rom =
                rom.ok_or_else(|| rom::needed("the monsters' experience")).at("experience")?;
            let packs = course.legs.iter().filter(|leg| counts(leg)).flat_map(Stretch::packs);
            let met = packs.flat_map(|pack| pack.words().to_vec()).flat_map(variants);
            (at_least, Some(met.map(|id| (id, rom.experience(id))).collect()))
        }
        (None, None, _) => {
            return Err(Error::missing("at_least")
                .with_help("give the points needed; or, with a ROM, `experience`"));
        }
        (_, Some(_), _) => {
            return Err(Error::new("`experience` stands in place of `at_least` and `points`")
                .with_help("keep one or the other")
                .at("experience"));
        }
    };
    course.floors.push(Target { name: name.to_owned(), at_least, points });
    Ok(())
}

fn span(course: &Course, floor: &Floor) -> Result<std::ops::Range<usize>> {
    let find = |leg: &Option<Pick>| leg.as_ref().map(|leg| course.find_leg(leg)).transpose();
    let first = find(&floor.from).at("from")?.unwrap_or(0);
    match find(&floor.to).at("to")? {
        None => Ok(first..course.legs.len()),
        Some(last) if last >= first => Ok(first..last + 1),
        Some(last) => {
            let (first, last) = (course.leg_label(first), course.leg_label(last));
            Err(Error::new(format!("{last} comes before {first}"))
                .with_help("swap `from` and `to`")
                .at("to"))
        }
    }
}
