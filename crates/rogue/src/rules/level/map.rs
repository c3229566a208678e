//! The grid of a level.

use std::ops::{Index, IndexMut};

use schemars::JsonSchema;
use serde::Serialize;

use crate::rules::Class;

pub(crate) const COLUMNS: u8 = 80;
pub(crate) const LAST_ROW: u8 = 21;

pub(super) const BLANK: u8 = b' ';
pub(crate) const FLOOR: u8 = b':';
pub(super) const PASSAGE: u8 = b'#';
pub(super) const DOOR: u8 = b'/';

/// The player's symbol.
pub const PLAYER: char = '8';
/// The stairs' symbol.
pub const STAIRS: char = '=';
/// A trap's symbol.
pub const TRAP: char = '"';
/// Marks a secret door in a view. The game has no symbol for one: it shows the wall.
pub const SECRET_DOOR: char = '\\';

/// A cell as `[x, y]`: columns 0 to 79, rows 1 to 21.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[schemars(rename = "RogueSpot")]
pub struct Spot(pub u8, pub u8);

impl Spot {
    /// The moves between two cells if nothing stood in the way and diagonals counted as one.
    pub fn distance(self, other: Self) -> u8 {
        self.0.abs_diff(other.0).max(self.1.abs_diff(other.1))
    }

    pub(crate) fn is_on_map(self) -> bool {
        self.0 < COLUMNS && (1..=LAST_ROW).contains(&self.1)
    }

    /// Every cell, column by column, as the game stores them.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        const ROWS: u16 = LAST_ROW as u16;
        (0..u16::from(COLUMNS) * ROWS).map(|at| Self((at / ROWS) as u8, (at % ROWS) as u8 + 1))
    }

    pub(super) fn moved(self, (dx, dy): (i8, i8)) -> Self {
        Self(self.0.wrapping_add_signed(dx), self.1.wrapping_add_signed(dy))
    }
}

/// A value for each cell, with a spare row above and below.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid<T>([[T; COLUMNS as usize]; LAST_ROW as usize + 2]);

impl<T: Copy> Grid<T> {
    pub(crate) fn filled(value: T) -> Self {
        Self([[value; _]; _])
    }

    pub(super) fn row_mut(&mut self, y: u8) -> &mut [T] {
        &mut self.0[usize::from(y)]
    }
}

impl Grid<u8> {
    /// Rows 1 to 21 as text, without trailing blanks.
    pub(crate) fn rows(&self) -> Vec<String> {
        let rows = self.0[1..=LAST_ROW.into()].iter();
        rows.map(|row| String::from_utf8_lossy(row.trim_ascii_end()).into_owned()).collect()
    }
}

impl<T> Index<Spot> for Grid<T> {
    type Output = T;

    fn index(&self, Spot(x, y): Spot) -> &T {
        &self.0[usize::from(y)][usize::from(x)]
    }
}

impl<T> IndexMut<Spot> for Grid<T> {
    fn index_mut(&mut self, Spot(x, y): Spot) -> &mut T {
        &mut self.0[usize::from(y)][usize::from(x)]
    }
}

/// A set of cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Cells([u64; 32]);

impl Cells {
    #[inline(always)]
    pub(super) fn contains(&self, spot: Spot) -> bool {
        let (word, bit) = Self::place(spot);
        self.0[word] & bit != 0
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, spot: Spot) {
        let (word, bit) = Self::place(spot);
        self.0[word] |= bit;
    }

    #[inline(always)]
    fn place(Spot(x, y): Spot) -> (usize, u64) {
        let number = usize::from(y) * usize::from(COLUMNS) + usize::from(x);
        (number / 64 % 32, 1 << (number % 64))
    }
}

/// What a symbol on a map stands for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LegendEntry {
    /// The symbol.
    pub symbol: char,
    /// What it stands for.
    pub meaning: &'static str,
}

/// The symbols that occur in `rows`, walls aside.
pub fn legend(rows: &[String]) -> Vec<LegendEntry> {
    let features = [
        (PLAYER, "you"),
        (STAIRS, "stairs"),
        (TRAP, "trap"),
        (DOOR.into(), "door"),
        (SECRET_DOOR, "secret door"),
        (FLOOR.into(), "floor"),
        (PASSAGE.into(), "passage"),
    ];
    (features.into_iter())
        .chain(Class::ALL.map(|class| (class.symbol(), class.name())))
        .chain(crate::rules::Species::ALL.iter().map(|species| (species.letter, species.name)))
        .filter(|&(symbol, _)| rows.iter().any(|row| row.contains(symbol)))
        .map(|(symbol, meaning)| LegendEntry { symbol, meaning })
        .collect()
}
