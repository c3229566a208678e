//! What happened in the game, as a tree: loading a save state goes back to an earlier moment, and
//! play branches off from there.

use std::collections::HashMap;

use luckwright_core::{Error, Result};

use super::sample::{Footing, Sample};
use crate::files::rom::Rom;
use crate::rules::battle::{BattleType, Frame};
use crate::rules::field::Counters;

/// Each step is one. A whole game has under 20,000.
const MAX_EVENTS: usize = 200_000;

/// A battle, with as much of it as was seen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fight {
    pub(super) cause: FightCause,
    /// The counters just after its roll.
    pub(super) counters: Counters,
    /// The formation that its pack gave, with bit 15 for a random variant.
    pub(super) asked: u16,
    pub(super) formation: Option<u16>,
    pub(super) map: u16,
    pub(super) frame: Option<Frame>,
    pub(super) battle_type: Option<BattleType>,
    pub(super) has_fled: bool,
    /// From its roll until the battle screen closed, in the recording's own time.
    pub(super) duration: Option<u64>,
}

impl Fight {
    /// Its monsters.
    pub(super) fn title(&self, rom: Option<&Rom>) -> Option<String> {
        Some(rom?.formation(self.formation?).ok()?.title())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FightCause {
    /// The last step began it.
    Step,
    /// One of the steps that were not seen began it.
    UnseenStep,
    Script,
    /// It spent no roll, as on a vehicle or in the Colosseum.
    NoRoll,
}

/// Why the events near it may not be what was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Doubt {
    /// So many steps were not seen, and the ground changed somewhere among them.
    Ground { steps: u32 },
    /// So many battles began while the game was not seen.
    Battles { count: u32 },
    /// The first steps after a load were not seen.
    DangerAtLoad,
    /// A save state of an earlier moment was loaded, or the game was lost.
    WentBack,
    /// The counters jumped to values that the play before does not lead to.
    Jumped,
}

#[derive(Clone, Debug)]
pub(super) enum Event {
    /// The recording began in a game under way.
    Start {
        counters: Counters,
        veldt_formations: Vec<u16>,
    },
    Load {
        seed: u8,
        danger: u16,
        veldt_formations: Vec<u16>,
    },
    Steps {
        footing: Footing,
        count: u32,
    },
    Fight(Fight),
    Save,
    NewMap,
    Doubt(Doubt),
}

#[derive(Default)]
pub(super) struct History {
    /// Each with the one before it.
    events: Vec<(Option<usize>, Event)>,
    latest: Option<usize>,
    /// The latest event at each state of the counters and the count of saves.
    moments: HashMap<(Counters, u16), usize>,
    changes: u64,
}

impl History {
    /// Gives its number, by which a battle is filled in later.
    pub(super) fn push(&mut self, event: Event) -> Result<usize> {
        if self.events.len() == MAX_EVENTS {
            return Err(Error::limit(format!("the play has over {MAX_EVENTS} steps and battles"))
                .with_help("record it in parts"));
        }
        self.changes += 1;
        self.events.push((self.latest, event));
        Ok(*self.latest.insert(self.events.len() - 1))
    }

    pub(super) fn fight_mut(&mut self, number: usize) -> &mut Fight {
        let Event::Fight(fight) = &mut self.events[number].1 else {
            unreachable!("only a battle's number is kept");
        };
        fight
    }

    /// Marks that the game stands at `now` after the latest event.
    pub(super) fn remember(&mut self, now: &Sample) {
        self.moments.extend(self.latest.map(|latest| ((now.counters, now.saves), latest)));
    }

    /// Returns to the last time that the game stood at `now`, if it ever did.
    pub(super) fn go_back_to(&mut self, now: &Sample) -> bool {
        let known = self.moments.get(&(now.counters, now.saves)).copied();
        self.latest = known.or(self.latest);
        known.is_some()
    }

    /// Drops a start from which nothing was played. True if nothing is left.
    pub(super) fn drop_idle_start(&mut self) -> bool {
        let is_idle =
            |event: &Event| matches!(event, Event::Start { .. } | Event::NewMap | Event::Doubt(_));
        if self.backwards().all(is_idle) {
            self.latest = None;
        }
        self.latest.is_none()
    }

    fn backwards(&self) -> impl Iterator<Item = &Event> {
        let numbers = std::iter::successors(self.latest, |&number| self.events[number].0);
        numbers.map(|number| &self.events[number].1)
    }

    /// The events that lead to the present, in order.
    pub(super) fn played(&self) -> Vec<&Event> {
        let mut events: Vec<_> = self.backwards().collect();
        events.reverse();
        events
    }

    pub(super) fn note_change(&mut self) {
        self.changes += 1;
    }

    pub(super) fn changes(&self) -> u64 {
        self.changes
    }
}
