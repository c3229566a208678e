//! The Scenario A disk, which keeps the saved members on track 19.

use luckwright_core::{Error, Result};

use super::nibble::{self, SECTOR_BYTES};
use super::{Container, Save};
use crate::rules::party::layout;
use crate::rules::party::layout::Pages;
use crate::rules::party::{MAX_MEMBERS, Party};

pub(super) const PARTY_TRACK: u8 = 19;
pub(super) const SECTOR_IMAGE_BYTES: usize = 35 * 16 * SECTOR_BYTES;
pub(super) const NIBBLE_IMAGE_BYTES: usize = 35 * NIBBLE_TRACK_BYTES;
pub(super) const WRONG_DISK_HELP: &str =
    "give Deathlord's Scenario A disk, with a game saved on it";
const NIBBLE_TRACK_BYTES: usize = 6656;
/// The physical sectors of the pages at $FD00 and $FE00.
const PARTY_SECTORS: [u8; 2] = [4, 6];

/// A `.dsk`, `.do` or `.po`. Extensions often lie, so the order with more members wins.
pub(super) fn read_sectors(image: &[u8]) -> Result<Save> {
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

pub(super) fn read_nibbles(image: &[u8]) -> Result<Save> {
    let track = &image[usize::from(PARTY_TRACK) * NIBBLE_TRACK_BYTES..][..NIBBLE_TRACK_BYTES];
    read_track(Container::Nib, &track.repeat(2))
}

/// `nibbles` goes twice round track 19, since a sector may lie across its end.
pub(super) fn read_track(container: Container, nibbles: &[u8]) -> Result<Save> {
    let [low, high] = PARTY_SECTORS.map(|sector| nibble::sector(nibbles, PARTY_TRACK, sector));
    let sectors = [low?, high?];
    members(container, &std::array::from_fn(|at| sectors[at / SECTOR_BYTES][at % SECTOR_BYTES]))
}

fn valid_slots(pages: &Pages) -> usize {
    (0..MAX_MEMBERS).filter(|&slot| layout::member(pages, slot).is_ok()).count()
}

/// Where the disk keeps the party's size is not published, so the valid members are counted.
fn members(container: Container, pages: &Pages) -> Result<Save> {
    let slots = || (0..MAX_MEMBERS).map(|slot| layout::member(pages, slot));
    let members: Vec<_> = slots().map_while(Result::ok).collect();
    let gap = slots().find_map(Result::err).filter(|_| valid_slots(pages) > members.len());
    if members.is_empty() {
        return Err(match gap {
            Some(reason) => Error::new(format!("the party on track 19 is damaged: {reason}"))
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
