//! The nine rooms, each with its gold and its monster.

use luckwright_core::Trace;

use super::builder::{Builder, Result};
use super::map::Spot;
use super::{Room, RoomType};
use crate::rules::{Class, Draw, Item};

/// The size of the part of the map that each room lies in.
pub(super) const PLOT_COLUMNS: u8 = 26;
pub(super) const PLOT_ROWS: u8 = 7;

impl<T: Trace<Draw>> Builder<'_, T> {
    pub(super) fn rooms(&mut self) -> Result<()> {
        self.dice.about("layout", None);
        for _ in 0..self.dice.rnd(4, "rooms to leave out") {
            self.leave_out_a_room()?;
        }
        for number in 0..9 {
            self.dice.about("room", usize::from(number));
            let corner = Spot(1 + PLOT_COLUMNS * (number % 3), PLOT_ROWS * (number / 3));
            self.level.rooms[usize::from(number)] =
                match self.level.rooms[usize::from(number)].r#type {
                    RoomType::Normal => self.normal_room(corner)?,
                    RoomType::Maze => self.maze(corner)?,
                    RoomType::Gone => self.junction(corner),
                };
        }
        Ok(())
    }

    fn leave_out_a_room(&mut self) -> Result<()> {
        let number = self.retry(&"a room to leave out", |this| {
            let number = this.pick_room()?;
            Ok((this.level.rooms[number].r#type != RoomType::Maze).then_some(number))
        })?;
        let depth = self.depth();
        let maze =
            number > 2 && depth > 10 && self.dice.rnd(20, "maze if below depth - 9") < depth - 9;
        self.level.rooms[number].r#type = if maze { RoomType::Maze } else { RoomType::Gone };
        Ok(())
    }

    fn junction(&mut self, Spot(left, top): Spot) -> Room {
        let x = left + 1 + self.dice.rnd(PLOT_COLUMNS - 2, "junction's column");
        let y = top + 1 + self.dice.rnd(PLOT_ROWS - 2, "junction's row");
        Room { r#type: RoomType::Gone, x, y, ..Room::default() }
    }

    fn normal_room(&mut self, Spot(left, top): Spot) -> Result<Room> {
        let dark = Some(self.dice.rnd(10, "dark if below depth - 1") + 1 < self.depth());
        let room = self.retry(&"a place for a room", |Self { dice, .. }| {
            let w = dice.rnd(22, "width - 4") + 4;
            let h = dice.rnd(3, "height - 4") + 4;
            let x = left + dice.rnd(PLOT_COLUMNS - w, "left edge");
            let y = top + dice.rnd(PLOT_ROWS - h, "top edge");
            // Row 0 is the message line.
            Ok((y != 0).then_some(Room { r#type: RoomType::Normal, x, y, w, h, dark }))
        })?;
        let gold = self.dice.rnd(2, "gold if 0") == 0
            && self.has_slot()
            && !self.level.setting.is_way_back();
        if gold {
            let amount = self.dice.rnd16(50 + 10 * u16::from(self.depth()), "gold - 2") + 2;
            let spot = self.pick_open_spot(room)?;
            self.level.pool_used += 1;
            self.put(spot, Item { amount: Some(amount), ..Item::plain(Class::Gold) });
        }
        let (chance, purpose) =
            if gold { (80, "monster if below 80") } else { (25, "monster if below 25") };
        if self.dice.rnd(100, purpose) < chance && self.has_slot() {
            let spot = self.pick_open_spot(room)?;
            self.monster(spot, false)?;
        }
        Ok(room)
    }
}
