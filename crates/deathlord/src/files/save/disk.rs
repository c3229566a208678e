//! The Scenario A disk, which keeps the saved members on track 19.

use std::ops::RangeInclusive;

use luckwright_core::{Error, Result};

use super::nibble::{self, SECTOR_BYTES, WRONG_DISK_HELP};
use super::{Container, Save};
use crate::rules::party::layout;
use crate::rules::party::layout::Pages;
use crate::rules::party::{MAX_MEMBERS, Member, Party};

pub(super) const PARTY_TRACK: u8 = 19;
/// AppleWin takes images of this many tracks.
const TRACKS: RangeInclusive<usize> = 35..=40;
const SECTOR_TRACK_BYTES: usize = 16 * SECTOR_BYTES;
pub(super) const MAX_IMAGE_BYTES: usize = *TRACKS.end() * NIBBLE_TRACK_BYTES;
const NIBBLE_TRACK_BYTES: usize = 6656;
/// Wider than any race's range, to allow for magic pools.
const USUAL_ATTRIBUTES: RangeInclusive<u8> = 2..=99;
/// The least that STR, SIZ and DEX come to in any race.
const LEAST_TOTAL: u16 = 14;
/// The physical sectors of the pages at $FD00 and $FE00.
const PARTY_SECTORS: [u8; 2] = [4, 6];

/// `None` unless the file has the size of a floppy's image, after any 2IMG header.
pub(super) fn read(file: &[u8]) -> Option<Result<Save>> {
    let image = inside_2img(file).unwrap_or(file);
    let has_tracks_of = |bytes| TRACKS.into_iter().any(|tracks| tracks * bytes == image.len());
    if has_tracks_of(SECTOR_TRACK_BYTES) {
        return Some(read_sectors(image));
    }
    has_tracks_of(NIBBLE_TRACK_BYTES).then(|| read_nibbles(image))
}

/// The header has the image's offset and length at $18.
fn inside_2img(file: &[u8]) -> Option<&[u8]> {
    let [offset, length] = file.strip_prefix(b"2IMG")?.get(0x14..0x1C)?.as_chunks().0 else {
        return None;
    };
    file.get(u32::from_le_bytes(*offset) as usize..)?.get(..u32::from_le_bytes(*length) as usize)
}

/// A `.dsk`, `.do` or `.po`. Extensions often lie, so the order with more members wins.
fn read_sectors(image: &[u8]) -> Result<Save> {
    let pages = |offsets: [usize; 2]| -> Pages {
        std::array::from_fn(|at| image[offsets[at / SECTOR_BYTES] + at % SECTOR_BYTES])
    };
    let (dos, prodos) = (pages([0x13D00, 0x13C00]), pages([0x13200, 0x13300]));
    if valid_slots(&prodos) > valid_slots(&dos) {
        members(Container::ProdosOrder, &prodos)
    } else {
        members(Container::DosOrder, &dos)
    }
}

fn read_nibbles(image: &[u8]) -> Result<Save> {
    let track = &image[usize::from(PARTY_TRACK) * NIBBLE_TRACK_BYTES..][..NIBBLE_TRACK_BYTES];
    read_track(Container::Nib, &track.repeat(2))
}

/// `nibbles` goes twice round track 19, since a sector may lie across its end.
pub(super) fn read_track(container: Container, nibbles: &[u8]) -> Result<Save> {
    let [low, high] = PARTY_SECTORS.map(|sector| nibble::sector(nibbles, PARTY_TRACK, sector));
    let sectors = [low?, high?];
    members(container, &std::array::from_fn(|at| sectors[at / SECTOR_BYTES][at % SECTOR_BYTES]))
}

/// None are counted unless at least half of them are [likely](is_likely).
fn valid_slots(pages: &Pages) -> usize {
    let valid = (0..MAX_MEMBERS).filter_map(|slot| layout::member(pages, slot).ok());
    let (likely, unlikely): (Vec<_>, Vec<_>) = valid.partition(is_likely);
    if likely.len() >= unlikely.len() { likely.len() + unlikely.len() } else { 0 }
}

/// A disk has no party size to check, and another game's map tiles are often in range for a race,
/// a class and a level. So a member may have only one value that the game would not write.
fn is_likely(member: &Member) -> bool {
    let attributes = [member.str, member.siz, member.dex];
    let has_usual_attributes = attributes.iter().all(|value| USUAL_ATTRIBUTES.contains(value))
        && attributes.into_iter().map(u16::from).sum::<u16>() >= LEAST_TOTAL;
    let oddities = [
        member.name.contains(|c: char| c.is_ascii_lowercase()),
        member.levels_waiting > 2,
        member.gender > Some(1),
        member.alignment > Some(2),
        member.hp > member.max_hp,
        member.food > Some(100) || member.torches > Some(10) || member.gold > Some(10_000),
        !has_usual_attributes,
    ];
    oddities.into_iter().filter(|&is_odd| is_odd).count() <= 1
}

/// Where the disk keeps the party's size is not published, so the valid members are counted.
fn members(container: Container, pages: &Pages) -> Result<Save> {
    let slots = || (0..MAX_MEMBERS).map(|slot| layout::member(pages, slot));
    let members: Vec<_> = slots().map_while(Result::ok).collect();
    let gap = slots().find_map(Result::err).filter(|_| valid_slots(pages) > members.len());
    if members.is_empty() || valid_slots(pages) == 0 {
        return Err(match gap {
            Some(reason) => Error::new(format!(
                "this is a disk of another game, or the party on track 19 is damaged: {reason}"
            ))
            .with_help(nibble::DAMAGE_HELP),
            None => Error::new(
                "track 19 holds no party, so this is a disk of another game, or another \
                 Deathlord disk",
            )
            .with_help(WRONG_DISK_HELP),
        });
    }
    let mut save = Save::of(container, Party { name: None, leader: None, members });
    save.warnings.extend(gap.map(|reason| {
        format!("{reason}, so the members after it are left out; the sector may be damaged")
    }));
    Ok(save)
}
