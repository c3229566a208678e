//! Finding the tables that lie among the code of banks C0 and C2. A hack that is built from source
//! shifts them by some bytes, so each is sought by its content.

use std::cmp::Reverse;
use std::ops::Range;

use luckwright_probe::ops::shuffled_tables;
use memchr::memmem;

use super::layout::Region;
use crate::generator::Table;
use crate::rules::Rules;

const BANK_BYTES: usize = 0x1_0000;
const CODE_OFFSET: usize = 0xFFB0;
const TITLE_OFFSET: usize = 0xFFC0;
/// The rate position of each terrain, and then its pack column.
const TERRAIN: [u8; 16] = [3, 2, 1, 2, 3, 0, 3, 3, 0, 1, 2, 1, 0, 3, 0, 0];
/// A step that adds more than this meets a battle within a few steps. Code reads as such words.
const MAX_LIKELY_INCREMENT: u16 = 0x2000;
/// How far from their place changed weights are sought: four bytes match by chance further off.
const WEIGHTS_REACH: usize = 0x1000;
const LDA_LONG_X: u8 = 0xBF;

/// A table that a hack may move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Movable {
    Random,
    Terrain,
    WorldRates,
    FieldRates,
    Weights,
}

impl Movable {
    pub(crate) const ALL: [Self; 5] =
        [Self::Random, Self::Terrain, Self::WorldRates, Self::FieldRates, Self::Weights];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Random => "random table",
            Self::Terrain => "terrain tables",
            Self::WorldRates => "world encounter rates",
            Self::FieldRates => "field encounter rates",
            Self::Weights => "battle-type weights",
        }
    }

    /// Its regions, which lie in a row.
    pub(super) fn regions(self) -> &'static [Region] {
        match self {
            Self::Random => &[Region::Random],
            Self::Terrain => &[Region::TerrainPositions, Region::TerrainColumns],
            Self::WorldRates => &[Region::WorldIncrements],
            Self::FieldRates => &[Region::FieldIncrements],
            Self::Weights => &[Region::TypeWeights],
        }
    }

    pub(crate) fn usual_offset(self) -> usize {
        self.regions()[0].range().start
    }

    /// Its bytes in the unmodified game.
    fn original(self) -> Vec<u8> {
        let words = |words: Option<[u16; 16]>| {
            words.into_iter().flatten().flat_map(u16::to_le_bytes).collect()
        };
        match self {
            Self::Random => (0..=255).map(|index| Table::ORIGINAL.at(index)).collect(),
            Self::Terrain => TERRAIN.into(),
            Self::WorldRates => words(Rules::ORIGINAL.world_increments),
            Self::FieldRates => words(Rules::ORIGINAL.field_increments),
            Self::Weights => Rules::ORIGINAL.type_weights.map(|weight| weight - 1).into(),
        }
    }

    fn bank(self) -> Range<usize> {
        let start = self.usual_offset() / BANK_BYTES * BANK_BYTES;
        start..start + BANK_BYTES
    }

    fn distance(self, offset: usize) -> usize {
        offset.abs_diff(self.usual_offset())
    }

    /// The nearest unchanged copy within `range`.
    fn unchanged(self, image: &[u8], range: Range<usize>) -> Option<usize> {
        let original = self.original();
        if image[self.usual_offset()..].starts_with(&original) {
            return Some(self.usual_offset());
        }
        let copies = memmem::find_iter(&image[range.clone()], &original);
        copies.map(|at| range.start + at).min_by_key(|&offset| self.distance(offset))
    }

    /// The copy in its bank that is most like the original, if at most one in six of the bytes
    /// that are not 0 has changed.
    fn lightly_changed(self, image: &[u8]) -> Option<usize> {
        let marks: Vec<(usize, u8)> =
            (0..).zip(self.original()).filter(|&(_, byte)| byte != 0).collect();
        let changes =
            |offset: usize| marks.iter().filter(|&&(at, byte)| image[offset + at] != byte).count();
        let best = self.bank().min_by_key(|&offset| (changes(offset), self.distance(offset)))?;
        (6 * changes(best) <= marks.len()).then_some(best)
    }

    /// Whether the bytes at `offset` could be this table of the encounter code, however changed.
    fn could_be_at(self, image: &[u8], offset: usize) -> bool {
        let Some(bytes) = image.get(offset..offset + self.original().len()) else { return false };
        let words = bytes.chunks(2).map(|word| u16::from_le_bytes([word[0], word[1]]));
        match self {
            Self::Terrain => bytes.iter().all(|&byte| byte <= 3),
            _ => words.filter(|&word| word > MAX_LIKELY_INCREMENT).count() <= 4,
        }
    }
}

/// The offset of each [`Movable`] table, if it was found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offsets([Option<usize>; 5]);

impl Offsets {
    /// `image` has at least 3 MiB. Nothing if it shows no sign of being FF6.
    pub(crate) fn find(image: &[u8]) -> Option<Self> {
        let [terrain, world, field] = encounter_tables(image);
        let is_named = image[CODE_OFFSET..].starts_with(b"C3F6")
            || image[TITLE_OFFSET..].starts_with(b"FINAL FANTASY 3");
        // Other games have a shuffled table too, though not at this offset.
        let is_ff6 = is_named || [terrain, world, field].iter().all(Option::is_some);
        let random =
            random_table(image).filter(|&at| is_ff6 || at == Movable::Random.usual_offset());
        (is_ff6 || random.is_some()).then(|| Self([random, terrain, world, field, weights(image)]))
    }

    pub(crate) fn of(self, table: Movable) -> Option<usize> {
        self.0[table as usize]
    }

    /// Four bytes for each, with 0 for one that was not found.
    pub(super) fn to_bytes(self) -> Vec<u8> {
        self.0.iter().flat_map(|offset| (offset.unwrap_or(0) as u32).to_le_bytes()).collect()
    }

    /// With no bytes, as from an older extract, each table is in its usual place.
    pub(super) fn from_bytes(bytes: &[u8]) -> Self {
        Self(Movable::ALL.map(|table| match bytes.as_chunks().0.get(table as usize) {
            Some(&offset) => {
                Some(u32::from_le_bytes(offset) as usize).filter(|&offset| offset != 0)
            }
            None => Some(table.usual_offset()),
        }))
    }

    /// A clause for each table that is not in its usual place.
    pub(crate) fn changes(self) -> Vec<String> {
        let change = |table: Movable| match (table.name(), table.usual_offset(), self.of(table)) {
            (name, _, None) => Some(format!("the {name} could not be found")),
            (_, usual, Some(offset)) if offset == usual => None,
            (name, usual, Some(offset)) => {
                Some(format!("the {name} moved from {usual:#X} to {offset:#X}"))
            }
        };
        Movable::ALL.into_iter().filter_map(change).collect()
    }
}

fn random_table(image: &[u8]) -> Option<usize> {
    let (table, usual) = (Movable::Random, Movable::Random.usual_offset());
    if Table::new(&image[Region::Random.range()]).is_some() {
        // A table that moved a little can still leave each byte once in its old place.
        return table.unchanged(image, usual - 255..usual + 511).or(Some(usual));
    }
    table.unchanged(image, 0..image.len()).or_else(|| {
        let bank = &image[table.bank()];
        let shuffled =
            shuffled_tables(bank, |offset| (is_loaded(bank, offset), offset.trailing_zeros()));
        shuffled.into_iter().min_by_key(|&offset| table.distance(offset))
    })
}

/// The three lie in a row, so one that is recognised gives the place of those that a hack rewrote.
fn encounter_tables(image: &[u8]) -> [Option<usize>; 3] {
    let tables = [Movable::Terrain, Movable::WorldRates, Movable::FieldRates];
    let recognised = tables.map(|table| {
        let found = table.unchanged(image, table.bank()).or_else(|| table.lightly_changed(image));
        found.or_else(|| table.unchanged(image, 0..image.len()))
    });
    let shift = |(table, found): (Movable, Option<usize>)| {
        Some(found? as isize - table.usual_offset() as isize)
    };
    let mut shifts: Vec<isize> = tables.into_iter().zip(recognised).filter_map(shift).collect();
    shifts.dedup();
    let is_in_place = |table: &Movable| {
        let usual = table.usual_offset();
        table.could_be_at(image, usual) && image[usual..][..8] != [0; 8]
    };
    let shift = match shifts[..] {
        [shift] => Some(shift),
        [] if tables.iter().all(is_in_place) => Some(0),
        _ => None,
    };
    std::array::from_fn(|index| {
        let beside = shift.and_then(|shift| tables[index].usual_offset().checked_add_signed(shift));
        recognised[index].or(beside.filter(|&offset| tables[index].could_be_at(image, offset)))
    })
}

fn weights(image: &[u8]) -> Option<usize> {
    let (table, usual) = (Movable::Weights, Movable::Weights.usual_offset());
    if let Some(offset) = table.unchanged(image, table.bank()) {
        return Some(offset);
    }
    let (original, bank) = (table.original(), &image[table.bank()]);
    let bytes = |offset: usize| &image[offset..][..original.len()];
    let total = |offset| bytes(offset).iter().map(|&byte| u32::from(byte) + 1).sum::<u32>();
    let kept = |offset| bytes(offset).iter().zip(&original).filter(|(new, old)| new == old).count();
    let could_be = |offset| total(offset) <= 255 && bytes(offset) != [0; 4];
    if kept(usual) == 3 || could_be(usual) && is_loaded(bank, usual) {
        return Some(usual);
    }
    // One weight changed; or several, with the same total and the front attack still commonest.
    let is_alike = |&offset: &usize| match kept(offset) {
        3 => true,
        2 if total(offset) == 255 => true,
        _ => {
            (248..=255).contains(&total(offset))
                && bytes(offset)[3] >= 127
                && is_loaded(bank, offset)
        }
    };
    let near = (usual - WEIGHTS_REACH..usual + WEIGHTS_REACH).filter(is_alike);
    let best = near.max_by_key(|&offset| (kept(offset), Reverse(table.distance(offset))));
    best.or(could_be(usual).then_some(usual))
}

/// Whether the code of `bank` indexes a table at that offset of the image.
fn is_loaded(bank: &[u8], offset: usize) -> bool {
    let [low, high, bank_number, _] = (0xC0_0000 + offset as u32).to_le_bytes();
    memmem::find(bank, &[LDA_LONG_X, low, high, bank_number]).is_some()
}
