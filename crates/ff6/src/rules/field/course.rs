//! A route that is ready to be walked.

use std::collections::BTreeMap;

use luckwright_core::{Error, Result, names, text};

use super::ground::{Action, Stretch, Target, Veldt};
use super::titles::Titles;
use crate::generator::Table;
use crate::rules::Pick;

/// A [`Route`](super::Route) that has been checked, with its places and names looked up.
#[derive(Clone, Debug)]
pub struct Course {
    pub(crate) table: Table,
    pub(crate) legs: Vec<Stretch>,
    /// The legs of each name, as names are compared.
    pub(super) legs_by_name: BTreeMap<String, Vec<usize>>,
    /// The Veldt list at the start.
    pub(crate) veldt: Veldt,
    /// If the list grows: the formations that never join it, in rising order.
    pub(crate) veldt_barred: Option<Vec<u16>>,
    pub(crate) latched_zone: Option<u16>,
    pub(crate) floors: Vec<Target>,
    pub(crate) max_detours: Option<u32>,
    pub(crate) titles: Titles,
    pub(super) notes: Vec<String>,
}

impl Course {
    /// What its author should know: where the route may not say what they meant.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// `leg 3 (Mine)`.
    pub(crate) fn leg_label(&self, leg: usize) -> String {
        format!("leg {leg} ({})", self.leg_name(leg))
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
            Action::Ride(_) => "Lete River",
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

    /// The first save point, from that leg on, at which the route demands a reset.
    pub(crate) fn forced_reset(&self, from: usize) -> Option<usize> {
        let is_forced =
            |leg: &usize| matches!(self.legs[*leg].action, Action::Save { min_resets: 1.., .. });
        (from..self.legs.len()).find(is_forced)
    }

    /// A formation's monsters, if a ROM or the route names them.
    pub fn title(&self, formation: u16) -> Option<&str> {
        self.titles.get(formation)
    }

    /// The formation with that number, or every one that has the monsters named.
    ///
    /// # Errors
    /// If no known formation has them.
    pub fn formations(&self, pick: &Pick) -> Result<Vec<u16>> {
        self.titles.matching(pick)
    }

    /// Whether battles' formations join the Veldt list.
    pub fn veldt_grows(&self) -> bool {
        self.veldt_barred.is_some()
    }

    /// Whether a battle with that formation word adds it to the Veldt list (`C2/49E0`). Which
    /// random variant joins is not known, so none is added.
    pub(crate) fn joins_veldt(&self, word: u16) -> bool {
        let is_allowed = |barred: &Vec<u16>| barred.binary_search(&word).is_err();
        word < Veldt::FORMATIONS && self.veldt_barred.as_ref().is_some_and(is_allowed)
    }
}
