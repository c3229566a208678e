//! A made-up party of two, written into each container.

use std::fmt::Write as _;
use std::io::{Cursor, Write as _};

const TRACK_19: usize = 19 * 6656;
/// From the start of one sector of [`track`] to the next.
pub(crate) const SECTOR_NIBBLES: usize = 416;
/// Where a sector of [`track`] has its address mark, its data mark and its data.
pub(crate) const ADDRESS_AT: usize = 40;
pub(crate) const DATA_MARK_AT: usize = 60;
pub(crate) const DATA_AT: usize = 63;

/// AOKI, a level 7 Obake Yakuza with a Lock Pick, and BO, a level 12 Troll Senshi who leads.
pub(crate) fn memory() -> Vec<u8> {
    let mut memory = vec![0; 0x1_0000];
    let mut put = |at: usize, bytes: &[u8]| memory[at..][..bytes.len()].copy_from_slice(bytes);
    put(0xFC19, &[1]);
    put(0xFC20, &[2]);
    put(0xFCF0, &[0x45, 0x21, 0x30, 0x2A, 0xC5]);
    // As in a real save quoted by deathlord-crack; then as Relorded's editor ends a name.
    put(0xFD00, &[0x24, 0x2A, 0x2E, 0x2C, 0x45, 0x45, 0x45, 0x45, 0xC5, 0x27, 0xAA]);
    put(0xFD36, &[0x04, 0]);
    put(0xFD4E, &[35, 0x2C, 0, 0, 0, 0, 0, 1]);
    put(0xFD5A, &[5, 6, 0, 0, 0, 0, 7, 0, 0, 0, 0, 0, 7, 12]);
    put(0xFD72, &[10, 21]);
    put(0xFD7E, &[5, 21]);
    put(0xFD8A, &[20, 11]);
    put(0xFE20, &[0xFF; 64]);
    put(0xFE26, &[0x0F]);
    memory
}

pub(crate) fn binary_state(memory: &[u8], switches: u8) -> Vec<u8> {
    let mut state = vec![0; 145_400];
    state[..4].copy_from_slice(b"AWSS");
    state[0x68] = switches;
    state[0x70..][..memory.len()].copy_from_slice(memory);
    state
}

/// The rows that are not all zero.
fn rows(block: &[u8], indent: usize) -> String {
    let mut text = format!("{:indent$}0000: 00 # short\n", "");
    for (row, bytes) in block.chunks(64).enumerate().filter(|(_, bytes)| *bytes != [0; 64]) {
        let hex: String = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
        writeln!(text, "{:indent$}{:04X}: {hex}", "", 64 * row).unwrap();
    }
    text
}

pub(crate) fn yaml_state(model: &str, version: u8, switches: &str, main: &[u8]) -> String {
    let cpu = if model.starts_with("Enhanced") { "65C02" } else { "6502" };
    format!(
        "---\nFile_hdr:\n  Tag: AppleWin Save State\n  Version: 2\n\nUnit:\n  Type: Apple2\n  \
         Version: {version}\n  State:\n    Model: {model}\n    CPU:\n      Type: {cpu}\n    \
         Memory:\n      {switches}\n    Main Memory:\n{}",
        rows(main, 6)
    )
}

pub(crate) fn iie_state(memory: &[u8]) -> String {
    yaml_state("Enhanced Apple//e", 9, "MMU LC Mode: 0x00000430", memory)
}

pub(crate) fn ii_plus_state(memory: &[u8], card: &str, bank: &str) -> String {
    format!(
        "{}\nUnit:\n  Type: Slots\n  Version: 1\n  State:\n    0:\n      Card: {card}\n      \
         State:\n        Memory Mode: 0x00000430\n        {bank}:\n{}        Memory Bank01:\n{}",
        yaml_state("Apple][+", 2, "Memory Mode: 0x00000000", &memory[..0xC000]),
        rows(&memory[0xC000..], 10),
        rows(&[0xEE; 0x4000][..], 10).lines().nth(0x3D00 / 64 + 1).unwrap(),
    )
}

pub(crate) fn relorded_export(memory: &[u8]) -> String {
    let export = serde_json::json!({
        "format": "deathlord-relorded-party", "version": 1, "exported_at": "2026-01-01T00:00:00Z",
        "party_name": "DUO", "party_size": memory[0xFC20], "leader": memory[0xFC19],
        "current_character": 0, "party_name_bytes": memory[0xFCF0..0xFD00],
        "party_data_fd00_ffff": memory[0xFD00..],
    });
    export.to_string()
}

/// The place in an image of each physical sector: the standard interleaves.
pub(crate) const DOS_ORDER: [usize; 16] = [0, 7, 14, 6, 13, 5, 12, 4, 11, 3, 10, 2, 9, 1, 8, 15];
pub(crate) const PRODOS_ORDER: [usize; 16] = [0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15];

fn physical_sector(memory: &[u8], sector: usize) -> &[u8] {
    match sector {
        4 => &memory[0xFD00..0xFE00],
        6 => &memory[0xFE00..0xFF00],
        _ => &[0x5A; 256],
    }
}

pub(crate) fn sector_image(memory: &[u8], order: [usize; 16]) -> Vec<u8> {
    let mut image = vec![0; 143_360];
    for (sector, place) in order.into_iter().enumerate() {
        image[(19 * 16 + place) * 256..][..256].copy_from_slice(physical_sector(memory, sector));
    }
    image
}

/// The 6-and-2 code from its definition, not from the reader's table: the top bit set, two
/// adjacent ones below it, and at most one pair of adjacent zeros.
fn six_and_two(data: &[u8]) -> Vec<u8> {
    let valid = |&n: &u8| n & (n >> 1) & 0x3F != 0 && (!n & (!n >> 1)).count_ones() <= 1;
    let code: Vec<u8> = (0x80..=0xFF).filter(valid).collect();
    let mut values = vec![0; 86];
    for (at, byte) in data.iter().enumerate() {
        values[at % 86] |= (byte.reverse_bits() >> 6) << (2 * (at / 86));
    }
    values.extend(data.iter().map(|byte| byte >> 2).chain([0]));
    let before = std::iter::once(&0).chain(&values);
    before.zip(&values).map(|(before, value)| code[usize::from(before ^ value)]).collect()
}

/// Track 19; `marks` are the middle of the data mark and the end of the address mark.
pub(crate) fn track(memory: &[u8], marks: [u8; 2]) -> Vec<u8> {
    let mut track = Vec::new();
    for sector in 0..16u8 {
        track.extend([0xFF; ADDRESS_AT].into_iter().chain([0xD5, 0xAA, marks[1]]));
        track.extend(
            [254, 19, sector, 254 ^ 19 ^ sector].map(|n| [n >> 1 | 0xAA, n | 0xAA]).concat(),
        );
        track.extend([0xDE, 0xAA, 0xEB].into_iter().chain([0xFF; 6]).chain([0xD5, marks[0], 0xAD]));
        track.extend(six_and_two(physical_sector(memory, sector.into())));
        track.extend([0xDE, 0xAA, 0xEB].into_iter().chain([0xFF; 7]));
    }
    track
}

pub(crate) fn deathlord_track(memory: &[u8]) -> Vec<u8> {
    track(memory, [0xAE, 0xD6])
}

pub(crate) fn nib(track: &[u8]) -> Vec<u8> {
    let mut image = vec![0xFF; 232_960];
    image[TRACK_19..][..track.len()].copy_from_slice(track);
    image
}

/// A WOZ of track 19 alone, turned by `turn` bits. The gaps between sectors are ten-bit sync bytes.
pub(crate) fn woz(version: u8, track: &[u8], turn: usize) -> Vec<u8> {
    let mut bits = Vec::new();
    for sector in track.chunks(SECTOR_NIBBLES) {
        bits.extend([[1, 1, 1, 1, 1, 1, 1, 1, 0, 0]; 20].concat());
        bits.extend(
            sector[ADDRESS_AT..].iter().flat_map(|n| (0..8).rev().map(move |b| n >> b & 1)),
        );
    }
    let count = bits.len();
    bits.rotate_left(turn % count);
    bits.resize(6656 * 8, 0);
    let mut packed: Vec<u8> = bits.chunks(8).map(|b| b.iter().fold(0, |n, b| n << 1 | b)).collect();
    let tracks = if version == 1 {
        packed[6648..6650].copy_from_slice(&(count as u16).to_le_bytes());
        packed
    } else {
        [&[3, 0, 13, 0][..], &(count as u32).to_le_bytes(), &[0; 159 * 8], &packed].concat()
    };
    let (mut info, mut map) = (vec![0; 60], vec![0xFF; 160]);
    (info[0], info[1], map[76]) = (version, 1, 0);
    let mut image = [b"WOZ", &[b'0' + version][..], b"\xFF\n\r\n\0\0\0\0"].concat();
    for (name, contents) in [(b"INFO", info), (b"TMAP", map), (b"TRKS", tracks)] {
        image.extend([name, &(contents.len() as u32).to_le_bytes(), &contents[..]].concat());
    }
    image
}

pub(crate) fn zipped(files: &[&[u8]]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files.iter().enumerate() {
        zip.start_file(name.to_string(), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
