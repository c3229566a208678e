//! What a player noted on the way through a route.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::Pick;
use crate::rules::battle::is_default;

/// A battle that was seen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Seen {
    /// Its leg, by number from 0 or by name. Left out, or as `?`, it may be any.
    #[serde(default = "Seen::any_leg")]
    pub leg: Pick,
    /// Its step within the leg, from 1, if that was counted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub step: Option<u32>,
    /// Its formation, by number or by monsters in it, if that was noted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub formation: Option<Pick>,
}

impl Seen {
    /// The `leg` of a battle whose leg was not noted.
    pub fn any_leg() -> Pick {
        Pick::Name("?".to_owned())
    }

    pub(crate) fn has_leg(&self) -> bool {
        !matches!(&self.leg, Pick::Name(name) if ["", "?"].contains(&name.trim()))
    }
}

/// A point on a route.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Point {
    /// The leg, by number from 0 or by name.
    pub leg: Pick,
    /// The steps taken on it; by default all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub step: Option<u32>,
}
