//! The monsters, and which of them live at a depth.

use luckwright_core::{Result, Trace, names};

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
}

impl Species {
    /// Every monster, from A to Z.
    pub const ALL: &[Self; 26] = &[
        species('A', "aquator", 5, 0, true),
        species('B', "bat", 1, 0, false),
        species('C', "centaur", 4, 15, false),
        species('D', "dragon", 10, 100, true),
        species('E', "emu", 1, 0, true),
        species('F', "venus flytrap", 8, 0, true),
        species('G', "griffin", 13, 20, true),
        species('H', "hobgoblin", 1, 0, true),
        species('I', "ice monster", 1, 0, true),
        species('J', "jabberwock", 15, 70, false),
        species('K', "kestral", 1, 0, true),
        species('L', "leprechaun", 3, 0, false),
        species('M', "medusa", 8, 40, true),
        species('N', "nymph", 3, 100, false),
        species('O', "orc", 1, 15, false),
        species('P', "phantom", 8, 0, false),
        species('Q', "quagga", 3, 30, true),
        species('R', "rattlesnake", 2, 0, true),
        species('S', "slime", 2, 0, true),
        species('T', "troll", 6, 50, true),
        species('U', "ur-vile", 7, 0, true),
        species('V', "vampire", 8, 20, true),
        species('W', "wraith", 5, 0, false),
        species('X', "xeroc", 7, 30, false),
        species('Y', "yeti", 4, 30, false),
        species('Z', "zombie", 2, 0, true),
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

    /// One try at choosing a monster for `depth`.
    pub(crate) fn draw(dice: &mut Dice<'_, impl Trace<Draw>>, depth: u16) -> Option<&'static Self> {
        let spread = dice.rnd(5, "monster, first die") + dice.rnd(6, "monster, second die");
        let place = match (depth + u16::from(spread)).saturating_sub(5) {
            0 => dice.rnd(5, "monster, among the weakest") + 1,
            27.. => dice.rnd(5, "monster, among the strongest") + 22,
            place => place as u8,
        };
        Self::ALL.get(usize::from(BY_DEPTH[usize::from(place) - 1] - b'A'))
    }
}

const fn species(letter: char, name: &'static str, level: u8, carry: u8, mean: bool) -> Species {
    Species { letter, name, level, carry, mean }
}
