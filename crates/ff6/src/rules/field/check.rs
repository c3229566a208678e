//! Checks a route, and makes a course of it.

use std::collections::BTreeMap;

use luckwright_core::{Error, Locate, Result, names, number};

use super::floors::add_floors;
use super::ground::{Pack, Stretch, Veldt};
use super::look_up::MAX_STEPS;
use super::titles::Titles;
use super::{Course, Halt, Leg, Route, Start};
use crate::files::rom::{RANDOM_VARIANT, Rom};
use crate::files::save::Save;
use crate::rules::{Pick, Rules};

pub(crate) const MAX_LEGS: usize = 2000;
pub(crate) const MAX_FLOORS: usize = 64;
/// Formations named in words, each of which is looked for in every title.
const MAX_NAMED: usize = 5000;
/// A reply repeats these names for each battle or seed.
const MAX_NAME_CHARS: usize = 100;

impl Route {
    /// Checks it, and looks up its places and names. A save gives the Veldt list if it has none.
    ///
    /// # Errors
    /// If a leg is incomplete or needs a ROM, or the route is past a limit.
    pub fn course(&self, rom: Option<&Rom>, save: Option<&Save>) -> Result<Course> {
        self.check_size()?;
        self.check_names()?;
        let mut notes = Vec::new();
        let mut course = self.filled_in(rom, &mut notes)?.looked_up(rom, save)?;
        add_floors(&mut course, &self.floors, rom).at("floors")?;
        notes.extend(self.warnings(&course, rom, save));
        Ok(Course { notes, ..course })
    }

    /// The course, but for its floors and notes.
    fn looked_up(&self, rom: Option<&Rom>, save: Option<&Save>) -> Result<Course> {
        let titles = Titles::new(rom, &self.names);
        let floor_names: Vec<&str> = self.floors.keys().map(String::as_str).collect();
        let stretch =
            |(position, leg): (usize, &Leg)| leg.stretch(rom, &titles, &floor_names).at(position);
        let legs: Result<Vec<Stretch>> = self.legs.iter().enumerate().map(stretch).collect();
        let legs = legs.at("legs")?;

        let met = self.veldt_list(&titles, save).at("veldt_formations")?;
        let on_veldt = legs.iter().position(|leg| leg.packs() == [Pack::Veldt]);
        if let Some(leg) = on_veldt.filter(|_| met.is_empty() && !self.veldt_grows) {
            return Err(Halt::EmptyVeldt { leg }.into());
        }
        if self.veldt_grows {
            refuse_variants_before_veldt(&legs)?;
        }
        let mut barred = titles.matching_any(&self.veldt_barred).at("veldt_barred")?;
        if let Some(rom) = rom.filter(|_| self.veldt_grows) {
            barred.extend((0..Veldt::FORMATIONS).filter(|&id| !rom.joins_veldt(id)));
            barred.sort_unstable();
            barred.dedup();
        }
        let table = rom.map_or(&Rules::ORIGINAL, Rom::rules).table.clone();
        let mut legs_by_name: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (name, leg) in legs.iter().zip(0..).filter_map(|(leg, n)| Some((leg.name.as_ref()?, n)))
        {
            legs_by_name.entry(names::normalize(name)).or_default().push(leg);
        }
        Ok(Course {
            table,
            legs,
            legs_by_name,
            veldt: Veldt::new(&met),
            veldt_barred: self.veldt_grows.then_some(barred),
            latched_zone: self.latched_zone,
            floors: Vec::new(),
            max_detours: self.max_detours,
            titles,
            notes: Vec::new(),
        })
    }

    /// Where it starts: from its own keys if it has a `seed` or `state`, and otherwise from
    /// `saved`, or with every counter at 0. Beside `state` or work RAM, `seed` only serves resets.
    ///
    /// # Errors
    /// If danger is given twice.
    pub fn start(&self, saved: Option<Start>) -> Result<Start> {
        let mut start = match (self.state, self.seed) {
            (Some(state), _) if state.danger != 0 && self.danger.is_some() => {
                let error = Error::new("`state` gives the danger too");
                return Err(error.with_help("keep one of the two").at("danger"));
            }
            (Some(state), seed) => Start { state, seed },
            (None, Some(seed)) => match saved {
                // Work RAM has the counters, but not the seed byte.
                Some(Start { state, seed: None }) => Start { state, seed: Some(seed) },
                _ => Start::seeded(seed, saved.map_or(0, |saved| saved.state.danger)),
            },
            (None, None) => saved.unwrap_or_default(),
        };
        start.state.danger = self.danger.unwrap_or(start.state.danger);
        Ok(start)
    }

    fn veldt_list(&self, titles: &Titles, save: Option<&Save>) -> Result<Vec<u16>> {
        if let Some(save) = save.filter(|_| self.veldt_formations.is_empty()) {
            return Ok(save.veldt_formations());
        }
        let id = |(position, pick): (usize, &Pick)| {
            titles
                .one(pick)
                .and_then(|id| number::within(id, 0..=Veldt::FORMATIONS - 1))
                .at(position)
        };
        self.veldt_formations.iter().enumerate().map(id).collect()
    }

    fn check_names(&self) -> Result<()> {
        let check = |name: &str| match name.chars().nth(MAX_NAME_CHARS) {
            None => Ok(()),
            Some(_) => {
                Err(Error::limit(format!("a name may have at most {MAX_NAME_CHARS} characters")))
            }
        };
        for (id, name) in &self.names {
            check(name).at(id.to_string().as_str()).at("names")?;
        }
        for name in self.floors.keys() {
            check(name).at("floors")?;
        }
        for (position, leg) in self.legs.iter().enumerate() {
            check(leg.name.as_deref().unwrap_or_default()).at("name").at(position).at("legs")?;
        }
        Ok(())
    }

    fn check_size(&self) -> Result<()> {
        let over = |what: String| Error::limit(format!("the route has over {what}"));
        let split = |error: Error| error.with_help("split it at a load").at("legs");
        if self.legs.len() > MAX_LEGS {
            return Err(split(over(format!("{MAX_LEGS} legs"))));
        }
        if self.floors.len() > MAX_FLOORS {
            return Err(over(format!("{MAX_FLOORS} floors")).at("floors"));
        }
        let steps = self.legs.iter().map(|leg| u64::from(leg.steps.unwrap_or(0)));
        if steps.sum::<u64>() > MAX_STEPS.into() {
            return Err(split(over(format!("{MAX_STEPS} steps"))));
        }
        let picks = self.legs.iter().flat_map(|leg| [&leg.pack, &leg.avoid, &leg.want]);
        let stale = self.legs.iter().flat_map(|leg| leg.stale.values()).map(|stale| &stale.pack);
        let picks =
            picks.chain(stale).chain([&self.veldt_formations, &self.veldt_barred]).flatten();
        let scored = self.floors.values().flat_map(|floor| &floor.points).flat_map(BTreeMap::keys);
        let named = picks.filter(|pick| matches!(pick, Pick::Name(_))).count()
            + scored.filter(|key| matches!(Pick::from(key.as_str()), Pick::Name(_))).count();
        let priced = self.costs.as_ref().map_or(0, |costs| costs.formations.len());
        if named + priced + self.names.len() > MAX_NAMED {
            return Err(over(format!("{MAX_NAMED} names and costs of formations"))
                .with_help("give formations by number, and only those that are met"));
        }
        Ok(())
    }
}

/// The formation that joins the list is the variant fought, which a route does not fix.
fn refuse_variants_before_veldt(legs: &[Stretch]) -> Result<()> {
    let Some(veldt) = legs.iter().rposition(|leg| leg.packs().contains(&Pack::Veldt)) else {
        return Ok(());
    };
    let varies = |pack: &Pack| pack.words().iter().any(|word| word & RANDOM_VARIANT != 0);
    let Some(leg) = legs[..=veldt].iter().position(|leg| leg.packs().iter().any(varies)) else {
        return Ok(());
    };
    Err(Error::new(format!(
        "a random variant leaves it open what joins the Veldt list before leg {veldt}"
    ))
    .with_help("give the formations that will be fought as its `pack`, or leave out `veldt_grows`")
    .at("random_variant")
    .at(leg)
    .at("legs"))
}
