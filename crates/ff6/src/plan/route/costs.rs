//! What each battle and each choice costs.

use std::collections::BTreeMap;

use luckwright_core::{Error, Locate, Result};

use crate::files::rom::variants;
use crate::plan::resets::Allowance;
use crate::rules::field::ground::{Action, Ground, Stretch};
use crate::rules::field::{Charm, Choice, Costs, Course};

/// Frames, as the search counts them. Signed, since every vector unit can compare those.
pub(super) type Cost = i32;
/// The cost of a state that cannot be reached. Twice this still fits a [`Cost`].
pub(super) const UNREACHED: Cost = 1_000_000_000;

pub(super) fn capped(frames: u64) -> Cost {
    frames.min(UNREACHED as u64) as Cost
}

#[inline(always)]
pub(super) fn plus(a: Cost, b: Cost) -> Cost {
    (a + b).min(UNREACHED)
}

#[inline(always)]
pub(super) fn times(count: u32, cost: Cost) -> Cost {
    capped(u64::from(count) * cost as u64)
}

/// How a leg regards one battle.
#[derive(Clone, Copy, Debug)]
pub(super) struct BattleCost {
    pub(super) frames: u64,
    pub(super) avoided: bool,
    pub(super) wanted: bool,
}

/// A route's costs, with their formations looked up.
#[derive(Debug, Default)]
pub(super) struct CostModel {
    costs: Costs,
    formations: BTreeMap<u16, u32>,
}

impl CostModel {
    pub(super) fn new(course: &Course, costs: &Costs) -> Result<Self> {
        check_complete(course, costs)?;
        let formations = course.titles.by_number(&costs.formations).at("formations")?;
        Ok(Self { costs: costs.clone(), formations })
    }

    /// The frame counter picks a random variant, and a walk does not control that. So such a
    /// battle costs the most that any of its four is listed at, and counts as each of them.
    pub(super) fn battle(&self, stretch: &Stretch, word: u16) -> BattleCost {
        let listed = variants(word).filter_map(|id| self.formations.get(&id).copied()).max();
        let usual = u64::from(listed.unwrap_or(self.costs.battle));
        let among = |ids: &[u16]| variants(word).any(|id| ids.binary_search(&id).is_ok());
        BattleCost {
            frames: usual * u64::from(stretch.battle_percent) / 100,
            avoided: among(&stretch.avoid),
            wanted: stretch.want.as_deref().is_some_and(among),
        }
    }

    /// What a choice costs, battles aside, with `worn` on before it.
    pub(super) fn choice(&self, stretch: &Stretch, choice: Choice, worn: Option<Charm>) -> u64 {
        match &stretch.action {
            Action::Walk(ground) => {
                let detour = if choice.extra_steps > 0 { self.detour() } else { 0 };
                let menu = if choice.open_menu { self.open_menu() } else { 0 };
                let steps = u64::from(choice.extra_steps) * self.step(ground);
                let change = if worn == choice.charm { 0 } else { self.charm_change() };
                change + steps + detour + menu
            }
            Action::Ride(raft) => {
                let (fork, drift) = choice.ride(raft);
                let listed = raft.forks.iter().find(|(listed, _)| *listed == fork);
                let frames = listed.map_or(0, |&(_, frames)| frames);
                u64::from(frames) + u64::from(drift) * u64::from(self.costs.drift)
            }
            _ => {
                let times =
                    |count: u32, cost: Option<u32>| u64::from(count) * u64::from(cost.unwrap_or(0));
                times(choice.resets, self.costs.reset)
                    .saturating_add(times(choice.half_resets, self.costs.half_reset))
            }
        }
    }

    pub(super) fn charm_change(&self) -> u64 {
        self.costs.menu.unwrap_or(0).into()
    }

    pub(super) fn drift(&self) -> u64 {
        self.costs.drift.into()
    }

    pub(super) fn allowance(&self, max_resets: u32, max_half_resets: u32) -> Allowance {
        let reset_cost = self.costs.reset.unwrap_or(0);
        let half_reset_cost = self.costs.half_reset.unwrap_or(0);
        Allowance { max_resets, max_half_resets, reset_cost, half_reset_cost }
    }

    pub(super) fn step(&self, ground: &Ground) -> u64 {
        ground.step_cost.unwrap_or(self.costs.step).into()
    }

    pub(super) fn detour(&self) -> u64 {
        self.costs.detour.into()
    }

    pub(super) fn open_menu(&self) -> u64 {
        self.costs.open_menu.unwrap_or(0).into()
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
            Action::Walk(ground) if ground.may_open_menu && costs.open_menu.is_none() => {
                "open_menu"
            }
            _ => continue,
        };
        return Err(
            Error::new(format!("leg {leg} needs the cost `{key}`")).with_help("add it, in frames")
        );
    }
    Ok(())
}
