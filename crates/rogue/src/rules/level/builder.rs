//! A level under construction, and the moves that every stage makes.

use luckwright_core::{Error, Result, Trace};

use super::map::{BLANK, FLOOR, Grid, PASSAGE, Spot};
use super::{Level, POOL_SLOTS, Room, RoomType, Setting};
use crate::generator::{LEAD_IN_STEPS, PERIOD_STEPS, Rng};
use crate::rules::dice::{Dice, Draw};

/// Between the tries of a loop only the generator changes, and it has no more states ahead of it
/// than this. A loop that fails so often has repeated a state, and would go on for ever.
const MAX_TRIES: u32 = LEAD_IN_STEPS + PERIOD_STEPS + 1;

pub(super) struct Builder<'a, T> {
    pub(super) dice: Dice<'a, T>,
    pub(super) level: Level,
}

impl<'a, T: Trace<Draw>> Builder<'a, T> {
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
            cells: Grid::filled(BLANK),
            joints: Grid::filled(false),
            doors: Vec::with_capacity(24),
            builds_differ: false,
        };
        Self { dice: Dice::new(state, trace), level }
    }

    pub(super) fn build(mut self) -> Result<Level> {
        self.rooms()?;
        self.passages()?;
        self.objects()?;
        self.stairs()?;
        self.trap()?;
        self.player()?;
        self.level.state = self.dice.rng;
        Ok(self.level)
    }

    pub(super) fn depth(&self) -> u8 {
        self.level.setting.depth
    }

    /// Repeats `attempt` until it gives a value, as the game does. `goal` is for the error.
    #[inline(always)]
    pub(super) fn retry<V>(
        &mut self,
        goal: &'static str,
        mut attempt: impl FnMut(&mut Self) -> Result<Option<V>>,
    ) -> Result<V> {
        for _ in 0..MAX_TRIES {
            if let Some(value) = attempt(self)? {
                return Ok(value);
            }
        }
        Err(endless(goal))
    }

    /// The number of a room that is not gone.
    pub(super) fn pick_room(&mut self) -> Result<usize> {
        self.retry("a room", |this| {
            let number = usize::from(this.dice.rnd(9, "which room"));
            Ok((this.level.rooms[number].r#type != RoomType::Gone).then_some(number))
        })
    }

    #[inline]
    pub(super) fn pick_spot(&mut self, room: Room) -> Spot {
        let x = room.x + 1 + self.dice.rnd(room.w - 2, "column in the room");
        Spot(x, room.y + 1 + self.dice.rnd(room.h - 2, "row in the room"))
    }

    pub(super) fn pick_open_spot(&mut self, room: Room) -> Result<Spot> {
        self.retry("a free spot in a room", |this| {
            let spot = this.pick_spot(room);
            Ok(this.is_open(spot).then_some(spot))
        })
    }

    /// One try at an open spot in any room.
    pub(super) fn try_anywhere(&mut self) -> Result<Option<Spot>> {
        let number = self.pick_room()?;
        let spot = self.pick_spot(self.level.rooms[number]);
        Ok(self.is_open(spot).then_some(spot))
    }

    pub(super) fn is_open(&self, spot: Spot) -> bool {
        matches!(self.level.cells[spot], FLOOR | PASSAGE)
    }

    pub(super) fn has_monster(&self, spot: Spot) -> bool {
        self.level.monsters.iter().any(|monster| monster.spot == spot)
    }

    pub(super) fn has_slot(&self) -> bool {
        self.level.pool_used < POOL_SLOTS
    }
}

#[cold]
fn endless(goal: &str) -> Error {
    Error::new(format!("the game would hang: this state repeats without ever finding {goal}"))
        .with_help("check that the 13 bytes were read from $2DE0")
}
