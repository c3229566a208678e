//! The passages and doors between rooms.

use luckwright_core::{Result, Trace};

use super::RoomType;
use super::builder::Builder;
use super::map::{BLANK, DOOR, PASSAGE, Spot};
use crate::rules::{Build, Draw};

/// A bit for each of the nine rooms.
type Rooms = u16;

const ALL_ROOMS: Rooms = 0o777;

/// The rooms beside, above and below each room. An octal digit is a row of the map.
const ADJACENT: [Rooms; 9] = [0o012, 0o025, 0o042, 0o121, 0o252, 0o424, 0o210, 0o520, 0o240];

impl<T: Trace<Draw>> Builder<'_, T> {
    pub(super) fn passages(&mut self) -> Result<()> {
        // Drawing the status line looks at the keyboard.
        self.dice.rng.poll(self.level.setting.key_during_build);
        if let Some(second) = self.level.setting.clock_during_build {
            self.dice.rng.stir(second);
        }
        self.dice.about("passages", None);
        let mut links: [Rooms; 9] = [0; 9];
        let mut start = Some(usize::from(self.dice.rnd(9, "first room")));
        let mut joined: Rooms = start.map_or(0, |room| 1 << room);
        while joined != ALL_ROOMS {
            let (from, to) = self.retry("a room to join", |this| {
                let from =
                    start.take().unwrap_or_else(|| this.dice.rnd(9, "room to dig from").into());
                let is_joined = joined >> from & 1 == 1;
                Ok(is_joined
                    .then(|| this.choose(ADJACENT[from] & !joined))
                    .flatten()
                    .map(|to| (from, to)))
            })?;
            joined |= 1 << to;
            self.connect(from, to, &mut links)?;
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
        self.level.builds_differ = extra != 0 && self.dice.rng.bytes()[3] < 5;
        if self.level.builds_differ && self.level.setting.build != Build::Retail {
            0
        } else {
            extra
        }
    }

    fn choose(&mut self, mut among: Rooms) -> Option<usize> {
        let (mut choice, mut seen) = (None, 0);
        while among != 0 {
            seen += 1;
            if self.dice.rnd(seen, "this neighbour if 0") == 0 {
                choice = Some(among.trailing_zeros() as usize);
            }
            among &= among - 1;
        }
        choice
    }

    fn connect(&mut self, a: usize, b: usize, links: &mut [Rooms; 9]) -> Result<()> {
        links[a] |= 1 << b;
        links[b] |= 1 << a;
        let (near, far) = (a.min(b), a.max(b));
        let down = far - near == 3;
        let start = self.passage_end(near, down, true)?;
        let end = self.passage_end(far, down, false)?;
        let (dx, dy) = (end.0 as i8 - start.0 as i8, end.1 as i8 - start.1 as i8);
        let (forward, sideways, distance, offset) = if down {
            ((0, 1), (dx.signum(), 0), dy, dx)
        } else {
            ((1, 0), (0, dy.signum()), dx, dy)
        };
        let length = distance as u8 - 1;
        // Below a maze the length can be 0, and the range wraps.
        let turn = self.dice.rnd(length.wrapping_sub(1), "where the passage turns") + 1;
        self.door(near, start);
        self.door(far, end);

        let mut here = start;
        for left in (1..=length).rev() {
            here = here.moved(forward);
            if left == turn {
                for _ in 0..offset.unsigned_abs() {
                    self.dig(here);
                    here = here.moved(sideways);
                }
            }
            self.dig(here);
        }
        if here.moved(forward) != end {
            self.dig(end.moved((-forward.0, -forward.1)));
        }
        Ok(())
    }

    /// Where a passage meets a room: on its bottom or right side if `leaving`, else top or left.
    fn passage_end(&mut self, number: usize, down: bool, leaving: bool) -> Result<Spot> {
        let room = self.level.rooms[number];
        if room.r#type == RoomType::Gone {
            return Ok(Spot(room.x, room.y));
        }
        let side = |near: u8, size: u8| if leaving { near + size - 1 } else { near };
        self.retry("a place for a door", |Self { dice, level }| {
            let spot = if down {
                Spot(room.x + 1 + dice.rnd(room.w - 2, "door's column"), side(room.y, room.h))
            } else {
                Spot(side(room.x, room.w), room.y + 1 + dice.rnd(room.h - 2, "door's row"))
            };
            Ok((level.cells[spot] != BLANK).then_some(spot))
        })
    }

    fn door(&mut self, room: usize, spot: Spot) {
        if self.level.rooms[room].r#type != RoomType::Normal {
            return self.dig(spot);
        }
        let may_hide = self.dice.rnd(10, "door may hide if below depth - 1") + 1 < self.depth();
        if may_hide && self.dice.rnd(5, "secret door if 0") == 0 {
            self.level.secret_doors.push(spot);
        } else {
            self.level.cells[spot] = DOOR;
        }
        self.level.joints[spot] = true;
        self.level.doors.push((room, spot));
    }

    fn dig(&mut self, spot: Spot) {
        self.level.cells[spot] = PASSAGE;
        self.level.joints[spot] = true;
    }
}
