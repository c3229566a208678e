//! Sectors out of a track's nibbles, in the 6-and-2 code, with Deathlord's altered field marks.

use luckwright_core::{Error, Result};

pub(super) const SECTOR_BYTES: usize = 256;
pub(super) const WRONG_DISK_HELP: &str =
    "give Deathlord's Scenario A disk, with a game saved on it";
pub(super) const DAMAGE_HELP: &str = "image the disk again, or give an AppleWin state";

const MARK: u8 = 0xD5;
/// Deathlord's, then the standard one.
const DATA_MARKS: [[u8; 3]; 2] = [[MARK, 0xAE, 0xAD], [MARK, 0xAA, 0xAD]];
/// A mark of three nibbles and four pairs.
const ADDRESS_NIBBLES: usize = 11;
/// How far a data field may lie behind its address field.
const MAX_GAP_NIBBLES: usize = 64;
/// The nibbles that hold the two low bits of three bytes each.
const LOW_NIBBLES: usize = 86;
const DATA_NIBBLES: usize = LOW_NIBBLES + SECTOR_BYTES + 1;

/// The nibble that stands for each six-bit value.
const CODE: [u8; 64] = [
    0x96, 0x97, 0x9A, 0x9B, 0x9D, 0x9E, 0x9F, 0xA6, 0xA7, 0xAB, 0xAC, 0xAD, 0xAE, 0xAF, 0xB2, 0xB3,
    0xB4, 0xB5, 0xB6, 0xB7, 0xB9, 0xBA, 0xBB, 0xBC, 0xBD, 0xBE, 0xBF, 0xCB, 0xCD, 0xCE, 0xCF, 0xD3,
    0xD6, 0xD7, 0xD9, 0xDA, 0xDB, 0xDC, 0xDD, 0xDE, 0xDF, 0xE5, 0xE6, 0xE7, 0xE9, 0xEA, 0xEB, 0xEC,
    0xED, 0xEE, 0xEF, 0xF2, 0xF3, 0xF4, 0xF5, 0xF6, 0xF7, 0xF9, 0xFA, 0xFB, 0xFC, 0xFD, 0xFE, 0xFF,
];

/// The first good copy of a physical sector.
pub(super) fn sector(nibbles: &[u8], track: u8, sector: u8) -> Result<[u8; SECTOR_BYTES]> {
    let mut fault = None;
    for start in 0..nibbles.len() {
        let Some(found) = address(&nibbles[start..], track) else { continue };
        if found == sector {
            match data(&nibbles[start + ADDRESS_NIBBLES..], track) {
                Ok(bytes) => return Ok(bytes),
                // The first fault is the true one: a later copy may only be cut off.
                Err(why) => fault = fault.or(Some(why)),
            }
        }
    }
    // Another game's copy protection may keep the address fields, and code its data otherwise.
    let is_sound_sector = |start| {
        address(&nibbles[start..], track).is_some()
            && data(&nibbles[start + ADDRESS_NIBBLES..], track).is_ok()
    };
    if !(0..nibbles.len()).any(is_sound_sector) {
        return Err(Error::new(format!(
            "track {track} has no sectors that Deathlord could read, so this is a blank disk or \
             a disk of another game"
        ))
        .with_help(WRONG_DISK_HELP));
    }
    let why = fault.unwrap_or("its address field is missing");
    Err(Error::new(format!("track {track}, physical sector {sector} is damaged: {why}"))
        .with_help(DAMAGE_HELP))
}

/// The sector number, if an address field of `track` starts here. Deathlord varies the two
/// nibbles after the first, so the checksum has to tell.
fn address(nibbles: &[u8], track: u8) -> Option<u8> {
    let field = nibbles.first_chunk::<ADDRESS_NIBBLES>().filter(|field| field[0] == MARK)?;
    let [volume, found, sector, check] =
        [3, 5, 7, 9].map(|at| (field[at] << 1 | 1) & field[at + 1]);
    (found == track && volume ^ found ^ sector == check).then_some(sector)
}

/// Decodes the data field that follows an address field.
fn data(nibbles: &[u8], track: u8) -> Result<[u8; SECTOR_BYTES], &'static str> {
    let field = (0..nibbles.len().min(MAX_GAP_NIBBLES))
        .map(|gap| &nibbles[gap..])
        .take_while(|rest| address(rest, track).is_none())
        .find_map(|rest| DATA_MARKS.iter().find_map(|mark| rest.strip_prefix(mark)))
        .and_then(<[u8]>::first_chunk::<DATA_NIBBLES>)
        .ok_or("its data field is missing")?;
    let mut values = [0; DATA_NIBBLES];
    let mut running = 0;
    for (value, nibble) in values.iter_mut().zip(field) {
        running ^= CODE.binary_search(nibble).map_err(|_| "it holds an invalid nibble")? as u8;
        *value = running;
    }
    if running != 0 {
        return Err("its checksum is wrong");
    }
    Ok(std::array::from_fn(|at| {
        let swapped = values[at % LOW_NIBBLES] >> (2 * (at / LOW_NIBBLES));
        values[LOW_NIBBLES + at] << 2 | (swapped & 1) << 1 | (swapped >> 1) & 1
    }))
}
