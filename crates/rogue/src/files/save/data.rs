//! The game's data area: its words and texts, its tables of looks, and its map.

use luckwright_core::{Error, Result};

use crate::rules::level::Spot;
use crate::rules::level::map::Grid;
use crate::rules::looks::{COLOURS, KINDS, MATERIALS, Pool, SCROLL_KINDS};
use crate::rules::{Build, Title};

const VERSION: usize = 0x0020;
const TITLES: usize = 0x0642;
const NAME_POINTERS: [usize; 3] = [0x077D, 0x0799, 0x07B5];
const FORM_POINTERS: usize = 0x07D1;
const IN_USE: [usize; 3] = [0x4A02, 0x4A3F, 0x4A5D];
const WAND: u16 = 0x4A85;
const STAFF: u16 = 0x4A8A;
const MAP: usize = 0x4B84;

const TITLE_BYTES: usize = 21;

/// Where each program has the names of the colours. The first and last are read from saved games;
/// the other follows from its program's size, as those two do.
const COLOUR_NAMES: [(Build, usize); 3] =
    [(Build::Nitros9, 0xF235), (Build::Nitros9Sound, 0xF25F), (Build::Nitros9Of2023, 0xF267)];

/// The symbols that map bytes from `$C1` up stand for.
const SYMBOLS: &[u8; 21] = b"8:#-|++++/$%~?^*o!=\"&";

/// The whole data area.
pub(super) struct Data<'a>(pub(super) &'a [u8]);

impl Data<'_> {
    pub(super) fn version(&self) -> [u8; 2] {
        self.word(VERSION).to_be_bytes()
    }

    pub(super) fn word(&self, address: usize) -> u16 {
        u16::from_be_bytes([self.0[address], self.0[address + 1]])
    }

    pub(super) fn text(&self, address: usize, most: usize) -> String {
        let bytes = self.0[address..][..most].iter().take_while(|&&byte| byte != 0);
        bytes.map(|&byte| char::from(byte)).collect()
    }

    pub(super) fn titles(&self) -> Result<[Title; SCROLL_KINDS]> {
        let mut titles = [Title::default(); _];
        for (kind, title) in titles.iter_mut().enumerate() {
            *title = Title::spelled(&self.text(TITLES + kind * TITLE_BYTES, TITLE_BYTES)).map_err(
                |_| damaged(&format!("scroll {kind:x} has no title that the game makes")),
            )?;
        }
        Ok(titles)
    }

    /// The name pointers aim into the program, so they differ between builds. But names lie in
    /// list order in every build: the lowest pointer is the first name in use, and so on.
    pub(super) fn deal(&self, pool: Pool) -> Result<[u8; KINDS]> {
        let wrong = || damaged(&format!("its table of {}s does not add up", pool.class()));
        let mut pointers = Vec::new();
        for kind in 0..KINDS {
            let is_staff = match self.word(FORM_POINTERS + 2 * kind) {
                _ if pool != Pool::Materials => false,
                WAND => false,
                STAFF => true,
                _ => return Err(wrong()),
            };
            pointers.push((is_staff, self.word(NAME_POINTERS[pool as usize] + 2 * kind), kind));
        }
        pointers.sort_unstable();
        let flags = &self.0[IN_USE[pool as usize]..];
        let in_use: Vec<u8> =
            (0..pool.size()).filter(|&look| flags[usize::from(look)] != 0).collect();
        let repeats = pointers.windows(2).any(|pair| pair[0].1 == pair[1].1);
        if in_use.len() != KINDS || repeats {
            return Err(wrong());
        }
        let mut looks = [0; KINDS];
        for ((is_staff, _, kind), look) in pointers.into_iter().zip(in_use) {
            if is_staff != (pool == Pool::Materials && look >= MATERIALS) {
                return Err(wrong());
            }
            looks[kind] = look;
        }
        Ok(looks)
    }

    /// A byte that is no known symbol shows as `.`.
    pub(super) fn cells(&self) -> Grid<u8> {
        let mut cells = Grid::filled(b' ');
        for (spot, &byte) in Spot::all().zip(&self.0[MAP..]).filter(|&(_, &byte)| byte != b' ') {
            cells[spot] = symbol(byte).unwrap_or(b'.');
        }
        cells
    }

    /// The build whose program the name pointers aim into, if it is a NitrOS-9 build.
    pub(super) fn build(&self, first_colour: u8) -> Option<Build> {
        let names_before = COLOURS[..first_colour.into()].iter();
        let offset: usize = names_before.map(|name| name.len() + 1).sum();
        let pointer = usize::from(self.word(NAME_POINTERS[Pool::Colours as usize]));
        let known = COLOUR_NAMES.into_iter().find(|&(_, start)| start + offset == pointer);
        known.map(|(build, _)| build)
    }
}

/// The symbol that a byte of the map, or an object's class, stands for.
pub(super) fn symbol(byte: u8) -> Option<u8> {
    SYMBOLS.get(usize::from(byte.wrapping_sub(0xC1))).copied()
}

pub(super) fn damaged(how: &str) -> Error {
    Error::new(format!("the saved game is damaged: {how}")).with_help("copy it from its disk again")
}
