//! A saved game's pack and level, in words.

use luckwright_core::Odds;
use luckwright_core::words::{counted, list};
use schemars::JsonSchema;
use serde::Serialize;

use crate::files::save::{Save, SavedItem, SavedMonster};
use crate::ops::character::pack_letter;
use crate::ops::level::Thing;
use crate::rules::Build;
use crate::rules::combat::{hit_odds, ring};
use crate::rules::hidden::{self, Hidden};
use crate::rules::level::{self, LegendEntry, TRAP_NAMES};

/// That the game is damaged, or that its build cannot restore it.
pub(crate) fn warnings(save: &Save, build: Option<Build>) -> Vec<String> {
    let damage = save.contents.damage.map(|damage| {
        format!(
            "This saved game is damaged: {damage}. What is listed may be incomplete or wrong, and \
             nothing is predicted from it."
        )
    });
    damage.into_iter().chain(build.and_then(Build::restore_warning)).collect()
}

/// A line of the pack.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RoguePackItem")]
#[non_exhaustive]
pub struct PackItem {
    /// Its letter.
    pub letter: char,
    /// Its symbol on the map.
    pub symbol: char,
    /// What it is, with its count, bonuses and curse.
    pub name: String,
    /// How a scroll, potion, ring or stick looks.
    pub appearance: Option<String>,
    /// Whether the player knows what such a look is.
    pub identified: Option<bool>,
    /// `wielded`, `worn`, `left hand` or `right hand`.
    pub in_use: Option<&'static str>,
    /// Its figures.
    #[serde(flatten)]
    pub item: SavedItem,
}

fn appearance(save: &Save, item: &SavedItem) -> Option<String> {
    save.looks.unidentified(item.class, item.kind?)
}

pub(super) fn pack(save: &Save) -> Vec<PackItem> {
    let in_use = save.contents.in_use;
    let places = [
        (in_use.wielded, "wielded"),
        (in_use.worn, "worn"),
        (in_use.left_ring, "left hand"),
        (in_use.right_ring, "right hand"),
    ];
    let line = |(at, &item): (usize, &SavedItem)| {
        let appearance = appearance(save, &item);
        let is_known = item.kind.is_some_and(|kind| save.identified(item.class).contains(&kind));
        PackItem {
            letter: pack_letter(at),
            symbol: item.class.symbol(),
            name: item.to_string(),
            identified: appearance.is_some().then_some(is_known),
            appearance,
            in_use: places.iter().find(|place| place.0 == Some(at)).map(|place| place.1),
            item,
        }
    };
    save.contents.pack.iter().enumerate().map(line).collect()
}

/// A saved level with all that is on it, seen or not.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RogueFullMap")]
#[non_exhaustive]
pub struct FullMap {
    /// Rows 1 to 21.
    pub view: Vec<String>,
    /// The symbols in `view`.
    pub legend: Vec<LegendEntry>,
    /// Everything on the level, in words.
    pub things: Vec<Thing>,
}

impl FullMap {
    pub(super) fn of(save: &Save) -> Self {
        let contents = &save.contents;
        let mut things = vec![Thing::new(save.player, level::PLAYER, "you", None)];
        things.extend(save.stairs().map(|spot| Thing::new(spot, level::STAIRS, "stairs", None)));
        for &(spot, kind) in &contents.traps {
            let name = TRAP_NAMES.get(usize::from(kind)).unwrap_or(&"trap of an unknown kind");
            things.push(Thing::new(spot, level::TRAP, name, trap_effect(save, kind)));
        }
        for spot in save.found_traps() {
            things.push(Thing::new(spot, level::TRAP, "trap", Some("already found".to_owned())));
        }
        for &spot in &contents.secret_doors {
            things.push(Thing::new(spot, level::SECRET_DOOR, "secret door", None));
        }
        let mut objects = contents.objects.clone();
        objects.sort_by_key(|(_, item)| item.class);
        for (spot, item) in objects {
            let detail = appearance(save, &item);
            things.push(Thing::new(spot, item.class.symbol(), &item.to_string(), detail));
        }
        for one in &contents.monsters {
            things.push(Thing::new(one.spot, one.species.letter, one.species.name, condition(one)));
        }
        let view = save.full_view();
        Self { legend: level::legend(&view), view, things }
    }
}

fn condition(monster: &SavedMonster) -> Option<String> {
    let mut parts = vec![format!("{} hp", monster.hp)];
    parts.push(if monster.awake { "awake" } else { "asleep" }.to_owned());
    parts.extend(monster.disguise.map(|symbol| format!("looks like {symbol}")));
    parts.extend(monster.carries.iter().map(|item| format!("carries {item}")));
    Some(list(parts))
}

fn trap_effect(save: &Save, kind: u8) -> Option<String> {
    let rank = save.character().rank;
    let hits = |need| hit_odds(need).percent();
    Some(match kind {
        0 => "one level down; the fall can kill at 8 hit points or fewer".to_owned(),
        1 => format!("hits {} of the time, for 1d6", hits(hidden::arrow_trap_need(rank))),
        2 => "5 turns asleep".to_owned(),
        3 => "holds you for 3 moves".to_owned(),
        5 => format!(
            "hits {} of the time, for 1d4 and perhaps 1 strength",
            hits(hidden::dart_trap_need(rank))
        ),
        _ => return None,
    })
}

/// The chance to find what is hidden in a neighbouring cell.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RogueSearching")]
#[non_exhaustive]
pub struct Searching {
    /// That one search finds a secret door.
    pub door: Odds,
    /// That one search finds a trap.
    pub trap: Odds,
    /// The searches that find a door with a chance of 90%, 95% and 99%.
    pub searches_for_a_door: [u8; 3],
    /// The same in words.
    pub advice: String,
}

impl Searching {
    pub(super) fn of(save: &Save) -> Self {
        let (door, trap) = (Hidden::Door.odds(), Hidden::Trap.odds());
        let searches = [0.90, 0.95, 0.99].map(|chance| Hidden::Door.searches_for(chance));
        let mut advice = format!(
            "A search (s) next to a secret door finds it {door} of the time: {} searches give \
             90%, {} give 95% and {} give 99%. A trap is found {} of the time.",
            searches[0],
            searches[1],
            searches[2],
            trap.percent()
        );
        let rings = save.character().rings_of(ring::SEARCHING).count();
        if rings > 0 {
            let more = counted(rings, "time");
            advice += &format!(" Your rings search {more} more after every command.");
        }
        Self { door, trap, searches_for_a_door: searches, advice }
    }
}
