//! The party as the game stores it, from $FC00 to $FEFF of the main language card.
//! A failure here is a bare reason, which the caller words for its kind of file.

use super::{MAX_MEMBERS, Member, Party, Status};
use crate::rules::level::LEVELS;
use crate::rules::{Class, Race};

/// Where the members start.
const MEMBERS_ADDRESS: usize = 0xFD00;
/// The members fill the pages at $FD00 and $FE00.
pub(crate) const MEMBERS_BYTES: usize = 0x200;
const NAME_BYTES: usize = 9;
const LOCK_PICK_ITEM: u8 = 0x0F;

/// The pages at $FD00 and $FE00.
pub(crate) type Pages = [u8; MEMBERS_BYTES];

/// The party in a whole address space.
pub(crate) fn in_memory(memory: &[u8; 0x1_0000]) -> Result<Party, String> {
    let pages = std::array::from_fn(|offset| memory[MEMBERS_ADDRESS + offset]);
    let name = party_name(&memory[0xFCF0..0xFD00]);
    party(&pages, memory[0xFC20], memory[0xFC19], name)
}

/// A party whose size is known.
pub(crate) fn party(
    pages: &Pages,
    size: u8,
    leader: u8,
    name: Option<String>,
) -> Result<Party, String> {
    let (size, leader) = (usize::from(size), usize::from(leader));
    if !(1..=MAX_MEMBERS).contains(&size) {
        return Err(format!("the party's size is {size}, not 1 to {MAX_MEMBERS}"));
    }
    let members = (0..size).map(|slot| member(pages, slot)).collect::<Result<_, _>>()?;
    Ok(Party { name, leader: (leader < size).then_some(leader), members })
}

/// The member in `slot`, from 0 to 5. Attributes are not held to their racial ranges, which magic
/// pools and editors break.
pub(crate) fn member(pages: &Pages, slot: usize) -> Result<Member, String> {
    let byte = |address: usize| pages[address - MEMBERS_ADDRESS + slot];
    // Six low bytes, then six high bytes.
    let word = |address| u16::from_le_bytes([byte(address), byte(address + MAX_MEMBERS)]);
    let has = |what: String| format!("member {} has {what}", slot + 1);

    let name = up_to_flag(&pages[slot * NAME_BYTES..][..NAME_BYTES]).and_then(decode_text);
    let (race, class, level) = (byte(0xFD5A), byte(0xFD60), byte(0xFD66));
    Ok(Member {
        name: name.ok_or_else(|| has("no readable name".into()))?,
        race: *Race::ALL.get(usize::from(race)).ok_or_else(|| has(format!("race code {race}")))?,
        class: *(Class::ALL.get(usize::from(class)))
            .ok_or_else(|| has(format!("class code {class}")))?,
        level: (LEVELS.contains(&level).then_some(level))
            .ok_or_else(|| has(format!("level {level}")))?,
        levels_waiting: byte(0xFD6C),
        str: byte(0xFD72),
        con: Some(byte(0xFD78)),
        siz: byte(0xFD7E),
        int: Some(byte(0xFD84)),
        dex: byte(0xFD8A),
        cha: Some(byte(0xFD90)),
        pow: Some(byte(0xFD96)),
        max_pow: Some(byte(0xFD9C)),
        hp: Some(word(0xFD4E)),
        max_hp: Some(word(0xFD42)),
        armor: Some(byte(0xFD3C)),
        ac: None,
        status: Status(byte(0xFD36)),
        gender: Some(byte(0xFDC0)),
        alignment: Some(byte(0xFDC6)),
        age: Some(byte(0xFDCC)),
        food: Some(byte(0xFDD2)),
        gold: Some(word(0xFDD8)),
        torches: Some(byte(0xFDE4)),
        xp: Some(word(0xFDF6)),
        has_lock_pick: pages[0xFE26 - MEMBERS_ADDRESS + 32 * slot] == LOCK_PICK_ITEM,
    })
}

/// A party's name may fill its field with no end flag. Zeroed memory would read as `eeee`.
pub(crate) fn party_name(field: &[u8]) -> Option<String> {
    decode_text(up_to_flag(field).unwrap_or(field)).filter(|_| field.iter().any(|&byte| byte != 0))
}

/// Bit 7 is set on a text's last character.
fn up_to_flag(field: &[u8]) -> Option<&[u8]> {
    field.iter().position(|byte| byte & 0x80 != 0).map(|last| &field[..=last])
}

/// The game's text: ASCII XOR $65. `None` unless it is printable and not blank.
fn decode_text(bytes: &[u8]) -> Option<String> {
    let text: String = bytes.iter().map(|byte| char::from(byte & 0x7F ^ 0x65)).collect();
    let readable = !text.contains(char::is_control) && !text.trim().is_empty();
    readable.then(|| text.trim().to_owned())
}
