//! What each battle and each choice costs.

use std::collections::BTreeMap;

use luckwright_core::{Error, Locate, Result};

use super::rows::{Cost, UNREACHED, capped};
use crate::files::rom::variants;
use crate::plan::resets::Allowance;
use crate::rules::Pick;
use crate::rules::field::ground::{Action, Charm, Ground, Pack, Stretch};
use crate::rules::field::{Costs, Course};

/// How a leg regards one battle.
pub(super) struct Fare {
    pub(super) cost: u32,
    pub(super) avoided: bool,
    pub(super) wanted: bool,
}

/// The same for the search: a leg's next battle, by [slot](Pack::slot).
#[derive(Clone, Debug)]
pub(super) struct Menu {
    /// [`UNREACHED`] for one that is avoided.
    pub(super) costs: [Cost; 8],
    pub(super) wanted: [bool; 8],
    /// On the Veldt, where the battle leaves the list.
    pub(super) veldt_index: Option<u8>,
}

#[derive(Debug, Default)]
pub(super) struct Tariff {
    costs: Costs,
    formations: BTreeMap<u16, u32>,
    /// Whether legs' own step costs count.
    charges: bool,
    /// By leg: one menu, or on the Veldt one for each position in the list.
    pub(super) menus: Vec<Vec<Menu>>,
}

impl Tariff {
    pub(super) fn new(course: &Course, costs: &Costs) -> Result<Self> {
        check_complete(course, costs)?;
        let (mut formations, mut numbered) = (BTreeMap::new(), Vec::new());
        for (key, &cost) in &costs.formations {
            match Pick::from(key.as_str()) {
                Pick::Number(id) => numbered.push((id, cost)),
                name => {
                    for id in course.formations(&name).at(key.as_str()).at("formations")? {
                        let known = formations.entry(id).or_insert(cost);
                        *known = cost.max(*known);
                    }
                }
            }
        }
        // A number is more exact than a name, so it has the last word.
        formations.extend(numbered);
        Ok(Self { costs: costs.clone(), formations, charges: true, menus: Vec::new() }
            .with_menus(course))
    }

    /// One under which nothing costs anything, so that only the conditions bite.
    pub(super) fn free(course: &Course) -> Self {
        Self::default().with_menus(course)
    }

    fn with_menus(mut self, course: &Course) -> Self {
        let menus = |stretch: &Stretch| match stretch.pack() {
            Some(Pack::Veldt) => {
                (0..64).map(|at| self.menu(course, stretch, Pack::Veldt, at)).collect()
            }
            Some(pack) => vec![self.menu(course, stretch, pack, 0)],
            None => Vec::new(),
        };
        self.menus = course.legs.iter().map(menus).collect();
        self
    }

    fn menu(&self, course: &Course, stretch: &Stretch, pack: Pack, veldt_index: u8) -> Menu {
        let mut menu = Menu { costs: [UNREACHED; 8], wanted: [false; 8], veldt_index: None };
        for slot in 0..8 {
            let mut index = veldt_index;
            let Some(word) = pack.formation(slot, &course.veldt, &mut index) else { continue };
            let (fare, slot) = (self.fare(stretch, word), usize::from(slot));
            menu.costs[slot] = if fare.avoided { UNREACHED } else { capped(fare.cost.into()) };
            menu.wanted[slot] = fare.wanted;
            menu.veldt_index = (pack == Pack::Veldt).then_some(index);
        }
        menu
    }

    /// The frame counter picks a random variant, and a walk does not control that. So such a
    /// battle costs the most that any of its four is listed at, and counts as each of them.
    pub(super) fn fare(&self, stretch: &Stretch, word: u16) -> Fare {
        let listed = variants(word).filter_map(|id| self.formations.get(&id).copied()).max();
        let among = |ids: &[u16]| variants(word).any(|id| ids.binary_search(&id).is_ok());
        Fare {
            cost: listed.unwrap_or(self.costs.battle),
            avoided: among(&stretch.avoid),
            wanted: stretch.want.as_deref().is_some_and(among),
        }
    }

    pub(super) fn change(&self, from: Option<Charm>, to: Option<Charm>) -> u64 {
        if from == to { 0 } else { self.costs.menu.unwrap_or(0).into() }
    }

    pub(super) fn steps(&self, ground: &Ground, steps: u32) -> u64 {
        u64::from(steps)
            * u64::from(ground.step_cost.filter(|_| self.charges).unwrap_or(self.costs.step))
    }

    pub(super) fn detour(&self) -> u64 {
        self.costs.detour.into()
    }

    pub(super) fn allowance(&self, max_resets: u32, max_half_resets: u32) -> Allowance {
        let (reset_cost, half_reset_cost) =
            (self.costs.reset.unwrap_or(0), self.costs.half_reset.unwrap_or(0));
        Allowance { max_resets, max_half_resets, reset_cost, half_reset_cost }
    }
}

/// A missing cost would make its choice free, and the plan would be full of it.
fn check_complete(course: &Course, costs: &Costs) -> Result<()> {
    for (leg, stretch) in course.legs.iter().enumerate() {
        let key = match &stretch.action {
            Action::Save { max_resets: 1.., .. } if costs.reset.is_none() => "reset",
            Action::Save { max_resets: 1.., max_half_resets: 1.., .. }
                if costs.half_reset.is_none() =>
            {
                "half_reset"
            }
            Action::Walk(ground) if !ground.may_wear.is_empty() && costs.menu.is_none() => "menu",
            _ => continue,
        };
        return Err(
            Error::new(format!("leg {leg} needs the cost `{key}`")).with_help("add it, in frames")
        );
    }
    Ok(())
}
