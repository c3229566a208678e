//! A level's map, drawn from its rooms, passages and objects.
//!
//! No passage crosses a room, so no draw depends on where one runs. The map is therefore drawn only
//! when it is asked for, and a search that never asks is spared the work.

use super::map::{BLANK, DOOR, FLOOR, Grid, PASSAGE, STAIRS, Spot};
use super::{Level, Room, RoomType};

/// A passage between two rooms: straight on, sideways at `turn`, and straight on again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Passage {
    /// The upper or left room and where the passage leaves it, and then the other room.
    pub(super) ends: [(u8, Spot); 2],
    /// How many cells before its end it turns.
    pub(super) turn: u8,
}

impl Passage {
    pub(super) fn goes_down(&self) -> bool {
        self.ends[1].0 - self.ends[0].0 == 3
    }

    /// The cells between its ends, along its direction. Below a maze there may be none.
    pub(super) fn length(&self) -> u8 {
        let [(_, start), (_, end)] = self.ends;
        (if self.goes_down() { end.1 - start.1 } else { end.0 - start.0 }) - 1
    }

    /// Calls `dig` with each cell between its ends.
    pub(super) fn dig(&self, mut dig: impl FnMut(Spot)) {
        let [(_, start), (_, end)] = self.ends;
        let (dx, dy) = (end.0 as i8 - start.0 as i8, end.1 as i8 - start.1 as i8);
        let (forward, sideways, offset) = match self.goes_down() {
            true => ((0, 1), (dx.signum(), 0), dx),
            false => ((1, 0), (0, dy.signum()), dy),
        };
        let mut here = start;
        for left in (1..=self.length()).rev() {
            here = here.moved(forward);
            if left == self.turn {
                for _ in 0..offset.unsigned_abs() {
                    dig(here);
                    here = here.moved(sideways);
                }
            }
            dig(here);
        }
        if here.moved(forward) != end {
            dig(end.moved((-forward.0, -forward.1)));
        }
    }
}

impl Level {
    /// The map as the game stores it.
    pub(super) fn cells(&self) -> Grid<u8> {
        let mut cells = Grid::filled(BLANK);
        for room in self.rooms.iter().filter(|room| room.r#type == RoomType::Normal) {
            draw_walls(&mut cells, room);
        }
        for spot in Spot::all().filter(|&spot| self.mazes.contains(spot)) {
            cells[spot] = PASSAGE;
        }
        for passage in self.passages() {
            for (room, spot) in passage.ends {
                match self.rooms[usize::from(room)].r#type {
                    RoomType::Normal if self.secret_doors.contains(&spot) => {}
                    RoomType::Normal => cells[spot] = DOOR,
                    RoomType::Gone | RoomType::Maze => cells[spot] = PASSAGE,
                }
            }
            passage.dig(|spot| cells[spot] = PASSAGE);
        }
        for &(spot, item) in &self.objects {
            cells[spot] = item.class.symbol() as u8;
        }
        cells[self.stairs] = STAIRS as u8;
        cells
    }

    /// The passages, in order of creation.
    pub(super) fn passages(&self) -> &[Passage] {
        &self.passages[..self.passage_count]
    }
}

fn draw_walls(cells: &mut Grid<u8>, &Room { x, y, w, h, .. }: &Room) {
    let (left, right) = (usize::from(x), usize::from(x + w - 1));
    for row in y..y + h {
        let is_wall = row == y || row == y + h - 1;
        let (end, middle) = if is_wall { (b'+', b'-') } else { (b'|', FLOOR) };
        let cells = cells.row_mut(row);
        cells[left..right].fill(middle);
        (cells[left], cells[right]) = (end, end);
    }
}
