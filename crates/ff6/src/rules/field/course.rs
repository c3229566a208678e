use std::collections::BTreeMap;

use luckwright_core::{Error, NoTrace, Result, Trace, names, text};

use super::ground::{Action, Stretch, Veldt};
use super::titles::Titles;
use super::{Choice, Counters, Encounter, Roll, Start, Walk};
use crate::files::rom::variants;
use crate::generator::Table;
use crate::rules::Pick;

/// Slack is counted no further than this. Danger makes a battle all but certain long before.
const MAX_SLACK_STEPS: u32 = 4096;

/// A [`Route`](super::Route) that has been checked, with its places and names looked up.
#[derive(Clone, Debug)]
pub struct Course {
    pub(crate) table: Table,
    pub(crate) legs: Vec<Stretch>,
    /// The legs of each name, as names are compared.
    pub(super) legs_by_name: BTreeMap<String, Vec<usize>>,
    pub(crate) veldt: Veldt,
    pub(crate) titles: Titles,
}

impl Course {
    /// The battles of walking it straight.
    pub fn walk(&self, start: Start) -> Walk<'_, NoTrace> {
        self.walk_traced(start, &[], NoTrace)
    }

    /// The battles of walking it with a choice for each leg, offering each roll to `trace`. Legs
    /// past the end of `choices` are walked straight.
    pub fn walk_traced<'a, T: Trace<Roll>>(
        &'a self,
        start: Start,
        choices: &'a [Choice],
        trace: T,
    ) -> Walk<'a, T> {
        Walk::new(self, &self.legs, start, choices, trace)
    }

    /// The number of legs.
    pub fn leg_count(&self) -> usize {
        self.legs.len()
    }

    /// A leg's own name, or one made from its kind.
    pub fn leg_name(&self, leg: usize) -> &str {
        let Stretch { name, action, .. } = &self.legs[leg];
        name.as_deref().unwrap_or(match action {
            Action::Walk(_) => "walk",
            Action::Event(_) => "scripted battle",
            Action::Save { .. } => "save point",
            Action::Load { .. } => "load",
        })
    }

    /// A leg's own steps, if it is walked.
    pub fn leg_steps(&self, leg: usize) -> Option<u32> {
        self.legs[leg].ground().map(|ground| ground.steps)
    }

    /// The leg with that number, from 0, or that name.
    ///
    /// # Errors
    /// If there is none, or several have the name.
    pub fn find_leg(&self, pick: &Pick) -> Result<usize> {
        let name = match pick {
            Pick::Number(leg) if usize::from(*leg) < self.legs.len() => return Ok((*leg).into()),
            Pick::Number(leg) => {
                return Err(Error::new(format!("there is no leg {leg}"))
                    .with_help(format!("the route has {}, counted from 0", self.legs.len())));
            }
            Pick::Name(name) => name,
        };
        match self.legs_by_name.get(&names::normalize(name)).map(Vec::as_slice) {
            Some(&[leg]) => Ok(leg),
            Some(_) => Err(Error::new(format!("several legs are called {}", text::quote(name)))
                .with_help("give its number, counted from 0")),
            None => Err(names::unknown(
                "leg",
                name,
                self.legs.iter().filter_map(|leg| leg.name.as_deref()),
            )),
        }
    }

    /// A formation's monsters, if a ROM or the route names them.
    pub fn title(&self, formation: u16) -> Option<&str> {
        self.titles.get(formation)
    }

    /// What to call a battle: its monsters or its number, and that it may be a variant.
    pub fn describe(&self, battle: &Encounter) -> String {
        let number = || format!("formation {}", battle.formation);
        let title = self.title(battle.formation).map_or_else(number, str::to_owned);
        let last = variants(battle.word()).end - 1;
        if battle.random_variant { format!("{title}, or a variant up to {last}") } else { title }
    }

    /// The formation with that number, or every one that has the monsters named.
    ///
    /// # Errors
    /// If no known formation has them.
    pub fn formations(&self, pick: &Pick) -> Result<Vec<u16>> {
        self.titles.matching(pick)
    }

    /// How many more steps could be taken at the end of a leg, which leaves `state`, without a
    /// battle. `None` where steps do not count.
    pub fn slack(&self, leg: usize, choice: Choice, state: Counters) -> Option<u32> {
        let mut ground = self.legs[leg].ground()?.clone();
        ground.steps = MAX_SLACK_STEPS;
        let pacing = [Stretch { action: Action::Walk(ground), ..self.legs[leg].clone() }];
        let choices = [Choice { charm: choice.charm, ..Choice::default() }];
        let mut walk = Walk::new(self, &pacing, Start { state, seed: None }, &choices, NoTrace);
        Some(walk.next()?.step? - 1)
    }
}
