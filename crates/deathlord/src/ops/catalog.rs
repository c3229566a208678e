use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::rules::{Alignment, Attribute, Class, ClassMinimums, Distribution, Race};
use luckwright_core::{Evidence, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use luckwright_request::Request;

/// The races, classes and distributions to choose from.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CatalogRequest {}

/// The lists, each in the game's order.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CatalogReply {
    /// The eight races.
    pub races: Vec<RaceEntry>,
    /// The sixteen classes.
    pub classes: Vec<ClassEntry>,
    /// The seven attributes.
    pub attributes: [Attribute; 7],
    /// What may be assumed of a roll.
    pub distributions: Vec<DistributionEntry>,
    /// How the lists are known.
    pub evidence: Evidence,
}

/// A race.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RaceEntry {
    /// What requests and replies call it.
    pub id: Race,
    /// The game's name.
    pub name: &'static str,
    /// The usual Western name.
    pub western_name: &'static str,
    /// What a new character can roll.
    pub ranges: BTreeMap<Attribute, RangeInclusive<u8>>,
}

/// A class.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ClassEntry {
    /// What requests and replies call it.
    pub id: Class,
    /// The game's name.
    pub name: &'static str,
    /// The usual Western name.
    pub western_name: &'static str,
    /// Whether its lock picking improves with level.
    pub thief: bool,
    /// The faces of its hit-point die.
    pub hit_die: u8,
    /// The alignments that may take it.
    pub alignments: &'static [Alignment],
    /// The least attributes that it asks for, by the walkthrough's table.
    pub minimums: BTreeMap<Attribute, u8>,
    /// The races that may take it.
    pub races: Vec<Race>,
}

/// A distribution.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DistributionEntry {
    /// What requests and replies call it.
    pub id: Distribution,
    /// The assumption in words.
    pub meaning: &'static str,
}

impl Request for CatalogRequest {
    const OP: &'static str = "deathlord.catalog";
    type Reply = CatalogReply;

    fn answer(self, _progress: &dyn Progress) -> Result<CatalogReply> {
        let race = |id: Race| RaceEntry {
            id,
            name: id.name(),
            western_name: id.western_name(),
            ranges: Attribute::ALL.map(|attribute| (attribute, id.range(attribute))).into(),
        };
        let class = |id: Class| ClassEntry {
            id,
            name: id.name(),
            western_name: id.western_name(),
            thief: id.is_thief(),
            hit_die: id.hit_die(),
            alignments: id.alignments(),
            minimums: id.minimums(ClassMinimums::Table).iter().copied().collect(),
            races: Race::ALL.into_iter().filter(|&race| id.admits(race)).collect(),
        };
        let distribution = |id: Distribution| DistributionEntry { id, meaning: id.meaning() };
        Ok(CatalogReply {
            races: Race::ALL.map(race).into(),
            classes: Class::ALL.map(class).into(),
            attributes: Attribute::ALL,
            distributions: Distribution::ALL.map(distribution).into(),
            evidence: Evidence::Published,
        })
    }
}
