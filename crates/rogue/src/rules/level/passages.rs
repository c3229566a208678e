//! The passages and doors between rooms.

use std::hint::select_unpredictable;

use luckwright_core::Trace;

use super::RoomType;
use super::builder::{Builder, Result};
use super::map::Spot;
use super::paint::Passage;
use crate::rules::{Build, Draw};

/// A bit for each of the nine rooms.
type Rooms = u16;

const ALL_ROOMS: Rooms = 0o777;

/// The rooms beside, above and below each room. An octal digit is a row of the map.
const ADJACENT: [Rooms; 9] = [0o012, 0o025, 0o042, 0o121, 0o252, 0o424, 0o210, 0o520, 0o240];

/// The rooms that are adjacent to any of `rooms`.
fn next_to(rooms: Rooms) -> Rooms {
    (rooms << 3 | rooms >> 3 | (rooms & 0o333) << 1 | (rooms & 0o666) >> 1) & ALL_ROOMS
}

impl<T: Trace<Draw>> Builder<'_, T> {
    pub(super) fn passages(&mut self) -> Result<()> {
        // Drawing the status line looks at the keyboard.
        self.dice.rng.poll(self.level.setting.key_during_build);
        if let Some(second) = self.level.setting.clock_during_build {
            self.dice.rng.stir(second);
        }
        self.dice.about("passages", None);
        let mut links: [Rooms; 9] = [0; 9];
        let mut from = usize::from(self.dice.rnd(9, "first room"));
        let mut joined: Rooms = 1 << from;
        while let Some(to) = self.choose(ADJACENT[from] & !joined) {
            joined |= 1 << to;
            self.connect(from, to, &mut links)?;
            if joined == ALL_ROOMS {
                break;
            }
            // A joined room with no neighbour left to join takes no further draw.
            let useful = joined & next_to(ALL_ROOMS & !joined);
            from = self.retry(&"a room to join", |this| {
                let room = usize::from(this.dice.rnd(9, "room to dig from"));
                Ok((useful >> room & 1 == 1).then_some(room))
            })?;
        }
        for _ in 0..self.extra_passages() {
            let from = usize::from(self.dice.rnd(9, "room for an extra passage"));
            if let Some(to) = self.choose(ADJACENT[from] & !links[from]) {
                self.connect(from, to, &mut links)?;
            }
        }
        self.level.secret_doors.sort_unstable();
        Ok(())
    }

    /// The NitrOS-9 source lacks two bytes here, most likely a comparison, so its builds test `s3`
    /// by accident and now and then dig no extra passage.
    fn extra_passages(&mut self) -> u8 {
        let extra = self.dice.rnd(5, "extra passages");
        self.level.builds_differ = extra != 0 && self.dice.rng.byte(3) < 5;
        if self.level.builds_differ && self.level.setting.build != Build::Retail {
            0
        } else {
            extra
        }
    }

    #[inline(always)]
    fn choose(&mut self, mut among: Rooms) -> Option<usize> {
        let (mut choice, mut seen) = (None, 0);
        while among != 0 {
            seen += 1;
            let is_taken = self.dice.rnd(seen, "this neighbour if 0") == 0;
            choice = select_unpredictable(is_taken, Some(among.trailing_zeros() as usize), choice);
            among &= among - 1;
        }
        choice
    }

    #[inline(always)]
    fn connect(&mut self, a: usize, b: usize, links: &mut [Rooms; 9]) -> Result<()> {
        links[a] |= 1 << b;
        links[b] |= 1 << a;
        let (near, far) = (a.min(b), a.max(b));
        let down = far - near == 3;
        let start = self.passage_end(near, down, true)?;
        let end = self.passage_end(far, down, false)?;
        let mut passage = Passage { ends: [(near as u8, start), (far as u8, end)], turn: 0 };
        // Below a maze the length can be 0, and the range wraps.
        passage.turn =
            self.dice.rnd(passage.length().wrapping_sub(1), "where the passage turns") + 1;
        self.door(near, start);
        self.door(far, end);
        self.level.passages[self.level.passage_count] = passage;
        self.level.passage_count += 1;
        Ok(())
    }

    /// Where a passage meets a room: on its bottom or right side if `leaving`, else top or left.
    #[inline(always)]
    fn passage_end(&mut self, number: usize, down: bool, leaving: bool) -> Result<Spot> {
        let room = self.level.rooms[number];
        if room.r#type == RoomType::Gone {
            return Ok(Spot(room.x, room.y));
        }
        let side = |near: u8, size: u8| if leaving { near + size - 1 } else { near };
        self.retry(&"a place for a door", |this| {
            let (size, purpose) =
                if down { (room.w, "door's column") } else { (room.h, "door's row") };
            let along = 1 + this.dice.rnd(size - 2, purpose);
            let spot = match down {
                true => Spot(room.x + along, side(room.y, room.h)),
                false => Spot(side(room.x, room.w), room.y + along),
            };
            Ok((!this.is_rock(room, spot)).then_some(spot))
        })
    }

    #[inline(always)]
    fn door(&mut self, room: usize, spot: Spot) {
        if self.level.rooms[room].r#type != RoomType::Normal {
            return;
        }
        let may_hide = self.dice.rnd(10, "door may hide if below depth - 1") + 1 < self.depth();
        if may_hide && self.dice.rnd(5, "secret door if 0") == 0 {
            self.level.secret_doors.push(spot);
        }
    }
}
