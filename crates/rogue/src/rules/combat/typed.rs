//! Equipment as the screen shows it or a player types it.

use luckwright_core::{Error, Result, number, text};

use super::player::{Player, Ring, Weapon};
use crate::rules::{Class, Species};
use crate::wording::words;

/// The words for an empty hand or body.
const NOTHING: [&str; 5] = ["none", "nothing", "hands", "bare hands", "fists"];

/// An item's name, with the numbers that stood before or after it set apart.
struct Described {
    numbers: Vec<i8>,
    name: String,
}

impl Described {
    /// Reads `c) A +1,+1 mace (weapon in hand)` or `dexterity +2`. `None` is for `none`.
    fn read(typed: &str) -> Result<Option<Self>> {
        let plain = text::as_typed(typed).to_lowercase();
        let line = plain.split(['(', '[']).next().unwrap_or_default();
        let parts = line.split(|c: char| c.is_whitespace() || ",/\"'".contains(c));
        let (mut numbers, mut rest) = (Vec::new(), Vec::new());
        for part in parts.filter(|&part| !part.is_empty() && part != "cursed") {
            if part.trim_start_matches(['+', '-']).starts_with(|c: char| c.is_ascii_digit()) {
                numbers.push(number::parse(part)?);
            } else {
                rest.push(part);
            }
        }
        let name = words(&rest.join(" ")).join(" ");
        let is_nothing = numbers.is_empty() && NOTHING.contains(&name.as_str());
        Ok((!is_nothing).then_some(Self { numbers, name }))
    }
}

impl Weapon {
    /// Reads `long sword`, `+1,+2 mace` or `+1,+1 mace vorpalized against troll`.
    pub(crate) fn typed(typed: &str) -> Result<Option<Self>> {
        let Some(Described { numbers, name }) = Described::read(typed)? else { return Ok(None) };
        let (name, slays) = match name.split_once(" vorpalized against ") {
            Some((name, monster)) => (name, Some(Species::named(monster)?.letter)),
            None => (name.as_str(), None),
        };
        let kind = Class::Weapon.kind_named(name)?;
        let (to_hit, damage) = match numbers[..] {
            [] => (0, 0),
            [to_hit, damage] => (to_hit, damage),
            _ => {
                return Err(Error::new("a weapon has two bonuses, to hit and to damage")
                    .with_help(format!("write both, as in `{:+},+0 {name}`", numbers[0])));
            }
        };
        Ok(Some(Self { kind, to_hit, damage, slays }))
    }
}

impl Ring {
    /// Reads `regeneration`, `+2 dexterity` or `A -1 ring of protection`.
    pub(crate) fn typed(typed: &str) -> Result<Option<Self>> {
        let Some(Described { numbers, name }) = Described::read(typed)? else { return Ok(None) };
        let ring = Self { kind: Class::Ring.kind_named(&name)?, bonus: 0 };
        let full_name = Class::Ring.full_name(ring.kind);
        match (ring.has_bonus(), &numbers[..]) {
            (true, &[bonus]) => Ok(Some(Self { bonus, ..ring })),
            (false, [] | [0]) => Ok(Some(ring)),
            (true, _) => Err(Error::new(format!("a {full_name} has one bonus"))
                .with_help(format!("write it as in `+1 {full_name}`"))),
            (false, _) => {
                Err(Error::new(format!("a {full_name} has no bonus"))
                    .with_help("give the name alone"))
            }
        }
    }
}

/// The armor on screen, from that number itself, from `+1 chain mail`, or from `none`.
///
/// # Errors
/// If it is none of these.
pub fn armor_class(typed: &str) -> Result<i8> {
    if !typed.contains(char::is_whitespace) && typed.contains(|c: char| c.is_ascii_digit()) {
        return number::parse(typed);
    }
    let Some(Described { numbers, name }) = Described::read(typed)? else {
        return Ok(Player::UNARMORED);
    };
    if numbers.len() > 1 {
        return Err(Error::new("armor has one bonus").with_help("write it as in `+1 chain mail`"));
    }
    let kind = Class::Armor.kind_named(&name.replace("armour", "armor"))?;
    let plain = Class::Armor.kinds()[usize::from(kind)].armor_class.unwrap_or_default();
    number::narrow(i128::from(plain) + i128::from(numbers.first().copied().unwrap_or(0)))
}
