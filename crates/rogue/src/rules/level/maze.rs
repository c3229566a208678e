//! Mazes, which take the place of rooms from depth 11 down.

use luckwright_core::Trace;

use super::builder::{Builder, Result};
use super::map::{Cells, LAST_ROW, Spot};
use super::rooms::{PLOT_COLUMNS, PLOT_ROWS};
use super::{Room, RoomType};
use crate::rules::Draw;

/// Up, down, left, right.
const NEIGHBOURS: [(i8, i8); 4] = [(0, -2), (0, 2), (-2, 0), (2, 0)];

impl<T: Trace<Draw>> Builder<'_, T> {
    pub(super) fn maze(&mut self, corner: Spot) -> Result<Room> {
        let (Spot(x, y), w, h) = (corner, PLOT_COLUMNS - 1, PLOT_ROWS);
        let room = Room { r#type: RoomType::Maze, x, y, w, h, dark: None };
        let (mut waiting, mut listed) = (Vec::with_capacity(32), Cells::default());
        self.carve_maze_cell(room, corner, &mut waiting, &mut listed);
        while !waiting.is_empty() {
            let taken = self.dice.rnd(waiting.len() as u8, "maze cell to carve");
            let cell = waiting.swap_remove(taken.into());
            let (mut carved, mut count) = ([cell; 4], 0);
            for spot in NEIGHBOURS.map(|step| cell.moved(step)) {
                carved[count] = spot;
                count += usize::from(room.contains(spot) & self.level.mazes.contains(spot));
            }
            let from = carved[usize::from(self.dice.rnd(count as u8, "side to join"))];
            self.level.mazes.insert(Spot(cell.0.midpoint(from.0), cell.1.midpoint(from.1)));
            self.carve_maze_cell(room, cell, &mut waiting, &mut listed);
        }
        let opening = self.retry(&"a last opening for a maze", |this| {
            let spot = this.pick_spot(room);
            let fits = this.is_rock(room, spot) && this.score(spot).is_multiple_of(5);
            Ok(fits.then_some(spot))
        })?;
        self.level.mazes.insert(opening);
        Ok(room)
    }

    /// `listed` has the cells that are waiting or have been carved.
    fn carve_maze_cell(
        &mut self,
        room: Room,
        cell: Spot,
        waiting: &mut Vec<Spot>,
        listed: &mut Cells,
    ) {
        self.level.mazes.insert(cell);
        listed.insert(cell);
        for neighbour in NEIGHBOURS.map(|step| cell.moved(step)) {
            if room.contains(neighbour) & !listed.contains(neighbour) {
                listed.insert(neighbour);
                waiting.push(neighbour);
            }
        }
    }

    /// A multiple of 5 should mean a wall between two passages. The game swaps x and y here, so it
    /// looks at another part of the map and the opening lands almost anywhere.
    fn score(&self, Spot(x, y): Spot) -> u8 {
        let sides = [((0, -1), 1), ((1, 0), 2), ((0, 1), 4), ((-1, 0), 8)];
        let carved = |step| {
            let spot = Spot(y, x).moved(step);
            (1..=LAST_ROW).contains(&spot.1) && self.level.mazes.contains(spot)
        };
        sides.into_iter().filter(|&(step, _)| carved(step)).map(|(_, points)| points).sum()
    }
}
