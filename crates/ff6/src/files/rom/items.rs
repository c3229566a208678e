//! What equipment does for a character.

use super::{Region, Rom};
use crate::rules::battle::{Member, Statuses};

const WEAPON: u8 = 1;

impl Rom {
    /// A character in slot 0 with this equipment. `status_byte` is the first of the three.
    pub(crate) fn equip(&self, base_speed: u8, status_byte: u8, items: &[u8]) -> Member {
        let mut speed = i32::from(base_speed);
        let mut status = Statuses::from_bytes([status_byte, 0, 0]);
        let (mut immune, mut relics) = (Statuses::default(), 0);
        for item in self.items(items) {
            // Sign and size, not two's complement.
            let change = i32::from(item[16] >> 4);
            speed += if change < 8 { change } else { 8 - change };
            // A weapon keeps something else in the byte that holds other items' statuses.
            let second = if item[0] & 7 == WEAPON { 0 } else { item[25] };
            status = status.union(Statuses::from_bytes([0, second, item[8]]));
            immune = immune.union(Statuses::from_bytes([item[6], item[7], 0]));
            relics |= item[10];
        }
        Member {
            status: status.to_list(),
            immune: immune.to_list(),
            gale_hairpin: relics & 1 != 0,
            back_guard: relics & 2 != 0,
            base_speed: Some(base_speed),
            items: items.to_vec(),
            ..Member::new(0, speed.clamp(0, 255) as u8)
        }
    }

    /// Item 255, "nothing", is read like any other.
    fn items(&self, numbers: &[u8]) -> impl Iterator<Item = &[u8]> {
        numbers.iter().filter_map(|&number| self.record(Region::Items, number))
    }
}
