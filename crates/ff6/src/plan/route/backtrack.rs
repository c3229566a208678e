//! From the best final state back to the choices that lead to it. The layers hold only costs, so
//! each leg's choice is found again by trying its few possible origins.

use std::ops::Range;

use luckwright_core::Result;

use super::layer::{Entry, Layer, Place, State};
use super::pass::Pass;
use super::rows::{Pool, Rows, UNREACHED, capped, plus};
use super::search::Search;
use crate::rules::field::ground::{Action, Charm, Ground, Stretch};
use crate::rules::field::{Choice, Start};

pub(super) fn choices(
    search: &Search<'_>,
    checkpoints: Vec<(usize, Layer)>,
    mut state: State,
) -> Result<Vec<Choice>> {
    let legs = &search.planner.course.legs;
    let mut choices = vec![Choice::default(); legs.len()];
    let mut end = legs.len();
    for (first, checkpoint) in checkpoints.into_iter().rev() {
        let layers = replay(search, first..end, checkpoint, state)?;
        for (leg, layer) in (first..end).zip(&layers).rev() {
            let step = Step { search, leg, stretch: &legs[leg], layer, to: state };
            // Were nothing found, the replay that every plan gets would catch it.
            (choices[leg], state) = step.back().unwrap_or((Choice::default(), state));
        }
        end = first;
    }
    Ok(choices)
}

/// The layer before each of some legs, as far as it can lead to `to`. A leg that reloads is alone.
fn replay(
    search: &Search<'_>,
    legs: Range<usize>,
    checkpoint: Layer,
    to: State,
) -> Result<Vec<Layer>> {
    let pass = Pass { search, leg: 0, wanting: false, bound: to.cost + 1, kept_bytes: 0 };
    let mut layers = vec![checkpoint];
    for leg in legs.start..legs.end - 1 {
        let grounds =
            || search.planner.course.legs[leg..legs.end].iter().filter_map(Stretch::ground);
        let counts = |ground: &&Ground| ground.charms().all(|charm| ground.increment(charm) > 0);
        let nearest: u32 = grounds().filter(counts).map(|ground| ground.steps).sum();
        let farthest: u32 = grounds().map(|ground| ground.steps + ground.max_extra_steps).sum();
        let leads_there = |entry: &&Entry| {
            let distance = to.place.position.checked_sub(entry.place.position);
            entry.place.origin == to.place.origin
                && distance.is_some_and(|steps| (nearest..=farthest).contains(&steps))
        };
        let layer = &layers[leg - legs.start];
        let entries: Vec<Entry> = layer.entries.iter().filter(leads_there).cloned().collect();
        layers.push(pass.on(leg).play(layer, &entries)?);
    }
    Ok(layers)
}

struct Step<'a> {
    search: &'a Search<'a>,
    leg: usize,
    stretch: &'a Stretch,
    /// The states before the leg.
    layer: &'a Layer,
    to: State,
}

impl Step<'_> {
    fn back(&self) -> Option<(Choice, State)> {
        let idle = |state| (Choice::default(), state);
        match &self.stretch.action {
            Action::Walk(ground) => self.walked(ground),
            Action::Event(pack) => {
                let stride = self.search.stride(self.leg, *pack, 0);
                self.origin(self.to.place, |rows, out| {
                    stride.script(rows, self.stretch.want.is_some(), out)
                })
                .map(idle)
            }
            Action::Save { .. } => {
                let stayed =
                    self.origin(self.to.place, |rows, out| out.merge([(rows, 0)], UNREACHED));
                stayed.map(idle).or_else(|| self.reset())
            }
            Action::Load { .. } => self.reset(),
            Action::Ride(_) => unreachable!("rides are refused before the search"),
        }
    }

    /// Of equal plans, this prefers the fewest extra steps.
    fn walked(&self, ground: &Ground) -> Option<(Choice, State)> {
        let charm = self.to.place.worn;
        let stride = self.search.stride(self.leg, ground.own.pack, ground.increment(charm));
        let extras = (0..=ground.max_extra_steps).step_by(ground.extra_multiple as usize);
        let befores = [None, Some(Charm::CharmBangle), Some(Charm::MoogleCharm)];
        extras.flat_map(|extra| befores.map(|worn| (extra, worn))).find_map(
            |(extra_steps, worn)| {
                let (choice, steps) = (
                    Choice { extra_steps, charm, ..Choice::default() },
                    ground.steps + extra_steps,
                );
                let position = self.to.place.position.checked_sub(stride.distance(steps))?;
                let cost = self.search.planner.costs.choice(self.stretch, choice, worn);
                let walk = |rows: Rows<'_>, out: &mut Pool| {
                    stride.walk(
                        rows,
                        self.stretch.want.is_some(),
                        position..self.to.place.position,
                        capped(cost),
                        out,
                    )
                };
                Some((choice, self.origin(Place { worn, position, ..self.to.place }, walk)?))
            },
        )
    }

    /// The state at `place` that `play` turns into the one sought.
    fn origin(&self, place: Place, play: impl Fn(Rows<'_>, &mut Pool)) -> Option<State> {
        let mut played = Pool::default();
        self.layer.get(place).each().find_map(|one| {
            played.clear();
            play(one, &mut played);
            let (after, costs) = played.all().iter().find(|(row, _)| row.key == self.to.key)?;
            let cell = self.to.pack_position.checked_sub(after.first)?;
            let (row, cells) = one.iter().next()?;
            (costs.get(cell as usize) == Some(&self.to.cost)).then(|| State {
                place,
                key: row.key,
                pack_position: row.first + cell,
                cost: cells[cell as usize],
            })
        })
    }

    fn reset(&self) -> Option<(Choice, State)> {
        let (search, to) = (self.search, self.to);
        let ways = search.ways(self.leg);
        self.layer.rows().find_map(|(place, row, cells)| {
            let (seed, danger) = search.before_reset(self.leg, place, row.key);
            let start = Start::seeded(to.place.origin?, danger);
            if search.arrival(start, place.worn, row.key.battles)
                != (to.place, to.key, to.pack_position)
            {
                return None;
            }
            let way =
                ways.iter().find(|way| Some(seed.wrapping_add(way.seed)) == to.place.origin)?;
            let from = State::cheapest(place, row, cells);
            let choice =
                Choice { resets: way.resets, half_resets: way.half_resets, ..Choice::default() };
            (plus(from.cost, capped(way.cost)) == to.cost).then_some((choice, from))
        })
    }
}
