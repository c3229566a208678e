//! Machine code of our own, to lay into made-up files.

/// Each of the four entries jumps to its body.
const ROUTINES: [(usize, &str); 8] = [
    (0x4B53, "4C0080"),
    (0x4B5A, "4C1080"),
    (0x4B65, "4C2080"),
    (0x522A, "4C4080"),
    // coin: keep A in Y round a draw and an LSR.
    (0x8000, "A8 201080 4A 98 60"),
    // byte
    (0x8010, "A6BE E8 86BE BF00FDC0 60"),
    // below: n and the byte go to the multiplier.
    (0x8020, "08 E220 8F024200 201080 8F034200 AF174200 28 60"),
    // bit pick: count the bits in Y, draw, drop that many low bits, keep the lowest.
    (
        0x8040,
        "8500 A000 C90000 F01F C8 8502 3A 2502 D0F8 98 202080 A8 A500 88 3007 3A 2500 8500 80F6 3A 49FFFF 2500 60",
    ),
];

/// Gives a ROM four routines that keep FF6's calling conventions.
pub(crate) fn add_ff6_routines(rom: &mut [u8]) {
    ROUTINES.into_iter().for_each(|(address, code)| put(rom, 0x2_0000 + address, code));
}

/// Lays hexadecimal text into a file.
pub(crate) fn put(file: &mut [u8], offset: usize, hex: &str) {
    let digits = hex.replace(char::is_whitespace, "");
    for (byte, at) in file[offset..].iter_mut().zip((0..digits.len()).step_by(2)) {
        *byte = u8::from_str_radix(&digits[at..at + 2], 16).unwrap();
    }
}
