//! Shuffled tables: 256 bytes in a row that hold every value once, in no order.

use super::mixing::Mixing;

pub(super) const TABLE_BYTES: usize = 256;
const MAX_TABLES: usize = 64;
/// A shuffle's steps have some 256 values. A ramp's have 1, and a table of reversed bits has 3.
const MIN_VARIETY: f32 = 24.0;

/// The offsets of the shuffled tables in `bytes`. Where the byte before a table equals its last, two offsets fit; the one with the
/// greater `preference` is taken.
pub fn shuffled_tables<P: Ord>(bytes: &[u8], preference: impl Fn(usize) -> P) -> Vec<usize> {
    let mut tables: Vec<usize> = Vec::new();
    // For each value, the offset just after its last occurrence.
    let mut after_last = [0; TABLE_BYTES];
    // From `distinct` on no value repeats; the offsets from `first` on are one table's rivals.
    let (mut distinct, mut first) = (0, None);
    for (end, &byte) in (1_usize..).zip(bytes) {
        distinct = std::mem::replace(&mut after_last[usize::from(byte)], end).max(distinct);
        if end - distinct < TABLE_BYTES {
            continue;
        }
        match (first, tables.last_mut()) {
            (Some((first, is_listed)), last) if distinct < first + TABLE_BYTES => {
                if let Some(last) =
                    last.filter(|last| is_listed && preference(distinct) > preference(**last))
                {
                    *last = distinct;
                }
            }
            _ => {
                let is_listed = tables.len() < MAX_TABLES
                    && Mixing::of(&bytes[distinct..end]).steps >= MIN_VARIETY;
                tables.extend(is_listed.then_some(distinct));
                first = Some((distinct, is_listed));
            }
        }
    }
    tables
}
