//! The character in a reply.

use schemars::JsonSchema;
use serde::Serialize;

use crate::rules::combat::Player;

/// The player's figures and equipment, spelt as `rogue.fight` takes them.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RogueCharacter")]
#[non_exhaustive]
pub struct Character {
    /// The experience level.
    pub rank: u8,
    /// Its title; rank 1 has none.
    pub title: Option<&'static str>,
    /// Strength.
    pub strength: u8,
    /// Hit points.
    pub hp: u32,
    /// Their maximum.
    pub max_hp: u32,
    /// Experience points.
    pub experience: u32,
    /// The armor on screen, which leaves out rings of protection.
    pub armor: i8,
    /// The weapon wielded, or `bare hands`.
    pub weapon: String,
    /// The ring on the left hand.
    pub left_ring: Option<String>,
    /// The ring on the right hand.
    pub right_ring: Option<String>,
    /// All this in one line.
    pub summary: String,
}

impl From<&Player> for Character {
    fn from(player: &Player) -> Self {
        let Player { rank, strength, hp, max_hp, experience, armor, .. } = *player;
        let title = player.title();
        let weapon = player.weapon.map_or("bare hands".to_owned(), |weapon| weapon.to_string());
        let left_ring = player.left_ring.map(|ring| ring.to_string());
        let right_ring = player.right_ring.map(|ring| ring.to_string());
        let titled = title.map(|title| format!(" ({title})")).unwrap_or_default();
        let mut summary = format!(
            "rank {rank}{titled}, {hp} of {max_hp} hit points, strength {strength}, \
             armor {armor}, {weapon}"
        );
        summary.extend(left_ring.iter().map(|ring| format!(", {ring} (left)")));
        summary.extend(right_ring.iter().map(|ring| format!(", {ring} (right)")));
        Self {
            rank,
            title,
            strength,
            hp,
            max_hp,
            experience,
            armor,
            weapon,
            left_ring,
            right_ring,
            summary,
        }
    }
}

/// The letter of a position in the pack.
pub(super) fn pack_letter(position: usize) -> char {
    ('a'..='z').nth(position).unwrap_or('?')
}
