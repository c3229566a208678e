//! A character whom a formation brings in.

use luckwright_core::{Locate, Result, names};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::cast::{ACTOR_NAMES, Member, is_default};
use super::status::Status;
use crate::rules::Pick;

/// A character outside the party, for when no save holds their record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Guest {
    /// A playable character's name, or any actor number.
    pub actor: Pick,
    /// What tables and conditions call this character; by default the actor's name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// Speed, equipment included.
    pub speed: u8,
    /// Statuses that equipment gives.
    #[serde(default, skip_serializing_if = "is_default")]
    pub status: Vec<Status>,
    /// Statuses that equipment blocks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub immune: Vec<Status>,
    /// Counts even on a hidden or enemy guest.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gale_hairpin: bool,
    /// Counts even on a hidden or enemy guest.
    #[serde(default, skip_serializing_if = "is_default")]
    pub back_guard: bool,
}

impl Guest {
    /// A guest whose equipment does nothing but add to `speed`.
    pub fn new(actor: Pick, speed: u8) -> Self {
        let (status, immune) = Default::default();
        Self { actor, name: None, speed, status, immune, gale_hairpin: false, back_guard: false }
    }

    pub(super) fn to_member(&self) -> Result<Member> {
        let actor = match &self.actor {
            Pick::Number(number) => luckwright_core::number::narrow((*number).into()),
            Pick::Name(name) => names::lookup("character", name, ACTOR_NAMES.into_iter().zip(0..)),
        };
        Ok(Member {
            actor: Some(actor.at("actor")?),
            name: self.name.clone(),
            status: self.status.clone(),
            immune: self.immune.clone(),
            gale_hairpin: self.gale_hairpin,
            back_guard: self.back_guard,
            ..Member::new(0, self.speed)
        })
    }
}
