//! Who in a party should pick, smash or search.

use std::cmp::Reverse;

use luckwright_core::Odds;
use schemars::JsonSchema;
use serde::Serialize;

use crate::rules::check::{Check, Reading};
use crate::rules::level;
use crate::rules::level::{LEVELS, MAX_WAITING};
use crate::rules::party::{Member, Party};

/// What a Lock Pick costs.
pub const LOCK_PICK_GOLD: u16 = 80;

/// A member chosen for a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Choice {
    /// The member's place in the party, from 0.
    pub member: usize,
    /// The odds of one try.
    pub odds: Odds,
}

/// A way through a locked door.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Way {
    /// Pick the lock.
    Pick,
    /// Smash the door, at 2 hit points a miss.
    Smash,
}

/// The best member for each job, among those able to act; `null` where there is nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Jobs {
    /// The best picker who carries a Lock Pick.
    pub lockpick: Option<Choice>,
    /// A member with no Lock Pick who would do better than that, given one.
    pub lockpick_if_equipped: Option<Choice>,
    /// The best smasher; of equals, the one with most hit points.
    pub smash: Option<Choice>,
    /// The best searcher; of equals, the leader.
    pub search: Option<Choice>,
    /// Which way opens a door in fewer tries. A tie goes to picking, which costs no hit points.
    pub quicker: Option<Way>,
}

impl Jobs {
    /// Chooses for `party` under `reading`.
    pub fn assign(party: &Party, reading: Reading) -> Self {
        let able = |job: fn(&Member) -> Check| {
            let members = party.members.iter().enumerate();
            members.filter(|(_, member)| member.status.can_act()).map(move |(place, member)| {
                (Choice { member: place, odds: job(member).chance(reading).odds }, member)
            })
        };
        let pickers = || able(Member::lockpick);
        let lockpick = best(pickers().filter(|(_, member)| member.has_lock_pick), |_, _| ());
        let lockpick_if_equipped = best(pickers(), |_, member| member.has_lock_pick)
            .filter(|&choice| Some(choice) != lockpick);
        let smash = best(able(Member::smash), |_, member| member.hp);
        let search = best(able(Member::search), |place, _| party.leader == Some(place));
        let quicker = smash.map(|smash| match lockpick {
            Some(pick) if pick.odds.hits() >= smash.odds.hits() => Way::Pick,
            _ => Way::Smash,
        });
        Self { lockpick, lockpick_if_equipped, smash, search, quicker }
    }
}

/// The best odds, then the highest `tie_break`, then the earliest place.
fn best<'a, K: Ord>(
    candidates: impl Iterator<Item = (Choice, &'a Member)>,
    tie_break: impl Fn(usize, &Member) -> K,
) -> Option<Choice> {
    let rank = |&(choice, member): &(Choice, &Member)| {
        (choice.odds.hits(), tie_break(choice.member, member), Reverse(choice.member))
    };
    candidates.max_by_key(rank).map(|(choice, _)| choice)
}

/// The next level that a member can earn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NextLevel {
    /// That level, counting those that wait for training.
    pub level: u8,
    /// The experience that it costs in all.
    pub cost: u16,
    /// The experience still to gain; `null` if the member's own is not known.
    pub xp_to_go: Option<u16>,
}

impl NextLevel {
    /// `None` at level 99, or with two levels waiting: no more can be earned before training.
    pub fn of(member: &Member) -> Option<Self> {
        let level = member.level.checked_add(member.levels_waiting)?.checked_add(1)?;
        let cost = level::cost(level);
        let xp_to_go = member.xp.map(|xp| cost.saturating_sub(xp));
        (member.levels_waiting < MAX_WAITING && LEVELS.contains(&level)).then_some(Self {
            level,
            cost,
            xp_to_go,
        })
    }
}
