//! A level under construction, and the moves that every stage makes.

use luckwright_core::{Error, Trace};

use super::map::{Cells, Spot};
use super::{Level, POOL_SLOTS, Room, RoomType, Setting};
use crate::generator::{LEAD_IN_STEPS, PERIOD_STEPS, Rng};
use crate::rules::dice::{Dice, Draw};

/// Between the tries of a loop only the generator changes, and it has no more states ahead of it
/// than this. A loop that fails so often has repeated a state, and would go on for ever.
const MAX_TRIES: u32 = LEAD_IN_STEPS + PERIOD_STEPS + 1;

/// How far a level has been built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// The rooms, with their gold and monsters.
    Rooms,
    /// All the items and monsters.
    Objects,
    Whole,
}

/// Why the building cannot be followed to its end. It is small, since every stage passes it on.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stuck {
    /// The game would look for this for ever.
    Endless(&'static &'static str),
    /// The game would seed its generator again.
    NoStairs,
}

pub(super) type Result<T> = std::result::Result<T, Stuck>;

pub(super) struct Builder<'a, T> {
    pub(super) dice: Dice<'a, T>,
    pub(super) level: Level,
    /// The cells that hold an object or the stairs.
    pub(super) taken: Cells,
}

impl<'a, T: Trace<Draw>> Builder<'a, T> {
    #[inline(always)]
    pub(super) fn new(state: Rng, setting: Setting, trace: &'a mut T) -> Self {
        let level = Level {
            setting,
            rooms: Default::default(),
            objects: Vec::with_capacity(24),
            monsters: Vec::with_capacity(12),
            stairs: Spot::default(),
            player: Spot::default(),
            secret_doors: Vec::new(),
            trap: None,
            state,
            pool_used: setting.pool_used,
            hunger_count: setting.hunger_count,
            mazes: Cells::default(),
            passages: Default::default(),
            passage_count: 0,
            builds_differ: false,
        };
        Self { dice: Dice::new(state, trace), level, taken: Cells::default() }
    }

    /// Builds the level, and says whether it was wanted after every stage.
    pub(super) fn build(&mut self, is_wanted: impl Fn(Stage, &Level) -> bool) -> Result<bool> {
        self.rooms()?;
        if !is_wanted(Stage::Rooms, &self.level) {
            return Ok(false);
        }
        self.passages()?;
        self.objects()?;
        if !is_wanted(Stage::Objects, &self.level) {
            return Ok(false);
        }
        self.stairs()?;
        self.trap()?;
        self.player()?;
        self.level.state = self.dice.rng;
        Ok(is_wanted(Stage::Whole, &self.level))
    }

    pub(super) fn depth(&self) -> u8 {
        self.level.setting.depth
    }

    /// Repeats `attempt` until it gives a value, as the game does. `goal` is for the error.
    #[inline(always)]
    pub(super) fn retry<V>(
        &mut self,
        goal: &'static &'static str,
        mut attempt: impl FnMut(&mut Self) -> Result<Option<V>>,
    ) -> Result<V> {
        for _ in 0..MAX_TRIES {
            if let Some(value) = attempt(self)? {
                return Ok(value);
            }
        }
        Err(Stuck::Endless(goal))
    }

    /// The number of a room that is not gone.
    #[inline(always)]
    pub(super) fn pick_room(&mut self) -> Result<usize> {
        self.retry(&"a room", |this| {
            let number = usize::from(this.dice.rnd(9, "which room"));
            Ok((this.level.rooms[number].r#type != RoomType::Gone).then_some(number))
        })
    }

    #[inline(always)]
    pub(super) fn pick_spot(&mut self, room: Room) -> Spot {
        let x = room.x + 1 + self.dice.rnd(room.w - 2, "column in the room");
        Spot(x, room.y + 1 + self.dice.rnd(room.h - 2, "row in the room"))
    }

    #[inline(always)]
    pub(super) fn pick_open_spot(&mut self, room: Room) -> Result<Spot> {
        self.retry(&"a free spot in a room", |this| {
            let spot = this.pick_spot(room);
            Ok(this.is_open(room, spot).then_some(spot))
        })
    }

    /// One try at an open spot in any room.
    #[inline(always)]
    pub(super) fn try_anywhere(&mut self) -> Result<Option<Spot>> {
        let number = self.pick_room()?;
        let room = self.level.rooms[number];
        let spot = self.pick_spot(room);
        Ok(self.is_open(room, spot).then_some(spot))
    }

    /// Whether a spot inside `room` is bare floor or passage.
    #[inline(always)]
    pub(super) fn is_open(&self, room: Room, spot: Spot) -> bool {
        !self.taken.contains(spot) && !self.is_rock(room, spot)
    }

    /// Whether a spot of `room` is a part of a maze that is not carved.
    #[inline(always)]
    pub(super) fn is_rock(&self, room: Room, spot: Spot) -> bool {
        room.r#type == RoomType::Maze && !self.level.mazes.contains(spot)
    }

    pub(super) fn has_monster(&self, spot: Spot) -> bool {
        self.level.monsters.iter().any(|monster| monster.spot == spot)
    }

    pub(super) fn has_slot(&self) -> bool {
        self.level.pool_used < POOL_SLOTS
    }
}

impl From<Stuck> for Error {
    #[cold]
    fn from(stuck: Stuck) -> Self {
        match stuck {
            Stuck::Endless(goal) => Self::new(format!(
                "the game would hang: this state repeats without ever finding {goal}"
            ))
            .with_help("check that the 13 bytes were read from $2DE0"),
            Stuck::NoStairs => Self::new(
                "this level cannot be predicted: the game finds no spot for the stairs, \
                 and seeds its generator again from the clock",
            ),
        }
    }
}
