//! The monsters, and which of them live at a depth.

use std::ops::Range;

use luckwright_core::{Error, Result, Trace, names};

use crate::rules::dice::{Dice, Draw};
use crate::wording::{is_noun, without_number, words};

/// The monsters from shallow to deep. A draw that lands on a gap is made again.
const BY_DEPTH: &[u8; 26] = b"K_BHISOR_LCA_NYTWFP_GMXVJD";

/// A kind of monster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Species {
    /// Its letter on the map.
    pub letter: char,
    /// Its name, as the game spells it.
    pub name: &'static str,
    /// Its eight-sided dice of hit points, down to depth 26.
    pub level: u8,
    /// Its nominal chance of carrying an item, in percent.
    pub carry: u8,
    /// Whether it may wake when the player enters its room.
    pub mean: bool,
    /// Its armor down to depth 26; lower is better.
    pub(crate) armor: i8,
    /// What killing it brings, down to depth 26.
    pub(crate) experience: u16,
    /// The dice of each of its attacks.
    pub(crate) attacks: &'static str,
}

impl Species {
    /// Every monster, from A to Z.
    pub const ALL: &[Self; 26] = &[
        species('A', "aquator", 5, 0, true).fights(2, 20, "0d0/0d0"),
        species('B', "bat", 1, 0, false).fights(3, 1, "1d2"),
        species('C', "centaur", 4, 15, false).fights(4, 25, "1d6/1d6"),
        species('D', "dragon", 10, 100, true).fights(-1, 6800, "1d8/1d8/3d10"),
        species('E', "emu", 1, 0, true).fights(7, 2, "1d2"),
        species('F', "venus flytrap", 8, 0, true).fights(3, 80, "0d1"),
        species('G', "griffin", 13, 20, true).fights(2, 2000, "4d3/3d5/4d3"),
        species('H', "hobgoblin", 1, 0, true).fights(5, 3, "1d8"),
        species('I', "ice monster", 1, 0, true).fights(9, 15, "1d2"),
        species('J', "jabberwock", 15, 70, false).fights(6, 4000, "2d12/2d4"),
        species('K', "kestral", 1, 0, true).fights(7, 1, "1d4"),
        species('L', "leprechaun", 3, 0, false).fights(8, 10, "1d2"),
        species('M', "medusa", 8, 40, true).fights(2, 200, "3d4/3d4/2d5"),
        species('N', "nymph", 3, 100, false).fights(9, 37, "0d0"),
        species('O', "orc", 1, 15, false).fights(6, 5, "1d8"),
        species('P', "phantom", 8, 0, false).fights(3, 120, "4d4"),
        species('Q', "quagga", 3, 30, true).fights(2, 32, "1d2/1d2/1d4"),
        species('R', "rattlesnake", 2, 0, true).fights(3, 9, "1d6"),
        species('S', "slime", 2, 0, true).fights(8, 1, "1d3"),
        species('T', "troll", 6, 50, true).fights(4, 120, "1d8/1d8/2d6"),
        species('U', "ur-vile", 7, 0, true).fights(-2, 190, "1d3/1d3/1d3/4d6"),
        species('V', "vampire", 8, 20, true).fights(1, 350, "1d10"),
        species('W', "wraith", 5, 0, false).fights(4, 55, "1d6"),
        species('X', "xeroc", 7, 30, false).fights(7, 100, "3d4"),
        species('Y', "yeti", 4, 30, false).fights(6, 50, "1d6/1d6"),
        species('Z', "zombie", 2, 0, true).fights(8, 6, "1d8"),
    ];

    /// The monster with this name or letter.
    ///
    /// # Errors
    /// If there is none.
    pub fn named(typed: &str) -> Result<&'static Self> {
        let name = words(without_number(typed)?).concat().replace("kestrel", "kestral");
        let is_it = |species: &&Self| {
            name.chars().eq([species.letter.to_ascii_lowercase()])
                || is_noun(&name, &names::normalize(species.name))
        };
        let unknown = || names::unknown("monster", typed, Self::ALL.iter().map(|one| one.name));
        Self::ALL.iter().find(is_it).ok_or_else(unknown)
    }

    pub(crate) fn of_letter(letter: char) -> Result<&'static Self> {
        let found = Self::ALL.iter().find(|one| one.letter == letter.to_ascii_uppercase());
        found.ok_or_else(|| {
            Error::new(format!("no monster has the letter `{}`", letter.escape_debug()))
                .with_help("use A to Z")
        })
    }

    const fn fights(self, armor: i8, experience: u16, attacks: &'static str) -> Self {
        Self { armor, experience, attacks, ..self }
    }

    /// One try at choosing a monster for `depth`.
    pub(crate) fn draw(dice: &mut Dice<'_, impl Trace<Draw>>, depth: u16) -> Option<&'static Self> {
        let spread = dice.rnd(5, "monster, first die") + dice.rnd(6, "monster, second die");
        let places = places(depth, spread);
        let offset = match places.len() {
            1 => 0,
            _ if places.start == 1 => dice.rnd(5, "monster, among the weakest"),
            _ => dice.rnd(5, "monster, among the strongest"),
        };
        Self::at(places.start + offset)
    }

    fn at(place: u8) -> Option<&'static Self> {
        Self::ALL.get(usize::from(BY_DEPTH[usize::from(place) - 1] - b'A'))
    }

    /// For each letter, its share of the monsters that a level of `depth` is built with.
    pub(crate) fn shares(depth: u16) -> [f64; 26] {
        // Each draw reads one more byte of the state, so the three are independent.
        let chance = |range: u8, value: u8| {
            (0..=u8::MAX).filter(|byte| byte % range == value).count() as f64 / 256.0
        };
        let mut shares = [0.0; 26];
        for (first, second) in (0..5).flat_map(|first| (0..6).map(move |second| (first, second))) {
            let places = places(depth, first + second);
            for (offset, place) in (0..).zip(places.clone()) {
                let Some(species) = Self::at(place) else { continue };
                shares[usize::from(species.letter as u8 - b'A')] +=
                    chance(5, first) * chance(6, second) * chance(places.len() as u8, offset);
            }
        }
        let total: f64 = shares.iter().sum();
        shares.map(|share| share / total)
    }
}

/// The places in [`BY_DEPTH`], from 1, that the sum of the two dice leads to.
fn places(depth: u16, spread: u8) -> Range<u8> {
    match (depth + u16::from(spread)).saturating_sub(5) {
        0 => 1..6,
        27.. => 22..27,
        place => place as u8..place as u8 + 1,
    }
}

const fn species(letter: char, name: &'static str, level: u8, carry: u8, mean: bool) -> Species {
    Species { letter, name, level, carry, mean, armor: 0, experience: 0, attacks: "" }
}
