//! A saved game made from the documented layout, with no byte of the game's.

/// Rodney on level 3, at column 5 of row 2, with 300 gold; he knows potion 5. In each table the
/// last kind has the first look, and the sticks are all wands but kind 0.
pub(crate) fn save() -> Vec<u8> {
    let mut data = vec![0; 24_138];
    let mut put =
        |address: usize, bytes: &[u8]| data[address..][..bytes.len()].copy_from_slice(bytes);
    put(0x0020, &[1, 0]);
    put(0x060D + 5, &[1]);
    for (kind, letter) in "bcdfghjklmnpqrs".chars().enumerate() {
        put(0x0642 + 21 * kind, format!("{letter}a kam").as_bytes());
    }
    for kind in 0..14 {
        for table in [0x077D, 0x0799, 0x07B5] {
            put(table + 2 * kind, &[0x90, 200 - 9 * kind as u8]);
        }
        put(0x07D1 + 2 * kind, &[0x4A, if kind == 0 { 0x8A } else { 0x85 }]);
    }
    for (in_use, count) in [(0x4A02, 14), (0x4A3F, 14), (0x4A5D, 13), (0x4A71 + 1, 1)] {
        put(in_use, &vec![1; count]);
    }
    put(0x0D91, &[3, 0x01, 0x2C]);
    put(0x10DC, &[5, 2]);
    put(0x14B0, b"Rodney\x1b");
    put(0x4B84, &[b' '; 80 * 21]);
    for (x, symbol) in (4..).zip([0xC5, 0xC2, 0xCE, 0xD3, 0xCA]) {
        put(0x4B84 + 21 * x + 1, &[symbol]);
    }
    [b"Mike Leber, Ron Miller, James Long, Ed Rosenzweig\0", &data[..]].concat()
}
