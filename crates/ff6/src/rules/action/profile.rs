//! A fighter as the game's files give it.

use super::fighter::Fighter;

/// A fighter, with what else decides whether an action on it or by it can be followed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Profile {
    pub(crate) fighter: Fighter,
    /// A monster's number.
    pub(crate) id: Option<u16>,
    /// A character's actor number.
    pub(crate) actor: Option<u8>,
    /// Its place in a battle under way, 0 to 9.
    pub(crate) entity: Option<usize>,
    /// A monster's Special, as byte 31 of its record.
    pub(crate) special: Option<u8>,
    pub(crate) is_undead: bool,
    /// A monster that absorbs spells as Runic does.
    pub(crate) is_runic: bool,
    pub(crate) has_offering: bool,
    pub(crate) has_true_knight: bool,
}
