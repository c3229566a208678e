//! Seeds whose first level meets conditions, and how many there are.

pub(crate) mod gear;
pub(crate) mod next;

use std::fmt;

use luckwright_core::{Error, Locate, Odds, Progress, Result, number};

use crate::rules::game::Outfit;
use crate::rules::level::{Level, Risk, Setting, Stage};
use crate::rules::{Build, Item, ItemName, NewGame, Seed, Species};
use crate::space::{self, Family, Group, SIDE, Shortlist, Sum};

/// The most conditions at once.
pub const MAX_CONDITIONS: usize = 32;

/// Something that a start must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Condition {
    /// At least this many of the item lie on the level.
    Holds(ItemName, usize),
    /// None of the item lies on the level.
    Lacks(ItemName),
    /// The monster is on the level.
    Monster(&'static Species),
    /// The monster is not on the level.
    NoMonster(&'static Species),
    /// At most this many monsters are on the level.
    MostMonsters(u8),
    /// The stairs are at most this far from the player, as the crow flies; a diagonal counts one.
    StairsWithin(u8),
    /// The stairs are in the player's room.
    StairsInRoom,
    /// At least this much gold lies on the level.
    LeastGold(u16),
    /// The pack starts with at least this many arrows.
    LeastArrows(u8),
    /// The level has no trap.
    NoTrap,
}

impl Condition {
    /// Whether a game that starts with `arrows` on `level` meets this.
    pub fn holds(&self, arrows: u8, level: &Level) -> bool {
        let items = || level.objects.iter().map(|(_, item)| item);
        let copies = |name: ItemName| {
            let is_kind =
                |item: &Item| name.kind().is_none_or(|kind| item.kind.unwrap_or(0) == kind);
            items().filter(|item| item.class == name.class() && is_kind(item)).count()
        };
        let lives =
            |wanted: &Species| level.monsters.iter().any(|m| m.species.letter == wanted.letter);
        match *self {
            Self::Holds(name, least) => copies(name) >= least,
            Self::Lacks(name) => copies(name) == 0,
            Self::Monster(species) => lives(species),
            Self::NoMonster(species) => !lives(species),
            Self::MostMonsters(most) => level.monsters.len() <= most.into(),
            Self::StairsWithin(cells) => level.player.distance(level.stairs) <= cells,
            Self::StairsInRoom => level
                .rooms
                .iter()
                .any(|room| room.contains(level.player) && room.contains(level.stairs)),
            Self::LeastGold(least) => level.gold() >= least.into(),
            Self::LeastArrows(least) => arrows >= least,
            Self::NoTrap => level.trap.is_none(),
        }
    }

    /// The first stage of a level's building at which failing this is final.
    fn can_fail_at(&self) -> Stage {
        match self {
            Self::NoMonster(_) | Self::MostMonsters(_) | Self::LeastGold(_) => Stage::Rooms,
            Self::Lacks(_) | Self::LeastArrows(_) => Stage::Rooms,
            Self::Holds(..) | Self::Monster(_) => Stage::Objects,
            Self::StairsWithin(_) | Self::StairsInRoom | Self::NoTrap => Stage::Whole,
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Holds(name, 1) => write!(f, "holds {name}"),
            Self::Holds(name, least) => write!(f, "holds {least} of {name}"),
            Self::Lacks(name) => write!(f, "no {name}"),
            Self::Monster(species) => write!(f, "has {}", species.name),
            Self::NoMonster(species) => write!(f, "no {}", species.name),
            Self::MostMonsters(most) => write!(f, "at most {most} monsters"),
            Self::StairsWithin(cells) => write!(f, "stairs within {cells}"),
            Self::StairsInRoom => f.write_str("stairs in the first room"),
            Self::LeastGold(least) => write!(f, "at least {least} gold"),
            Self::LeastArrows(least) => write!(f, "at least {least} arrows"),
            Self::NoTrap => f.write_str("no trap"),
        }
    }
}

/// The base seeds to search. The default is all 3,932,160 of the retail build.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Among {
    /// The build.
    pub build: Build,
    /// The OS-9 user.
    pub user_id: u16,
    /// Only this leftover byte; a machine or an emulator may always give the same.
    pub stack_byte: Option<u8>,
    /// Only this second.
    pub second: Option<u8>,
    /// Whether to drop each level at its first failed condition. The search is quicker, but
    /// [`Found::alone`] is empty, and only the levels that get so far count as unpredictable.
    pub quick: bool,
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// The seeds that meet every condition, of all searched.
    pub odds: Odds,
    /// The same for each condition on its own.
    pub alone: Vec<Odds>,
    /// How many of the matches overrun the game's stack, or come near it.
    pub at_risk: u64,
    /// The seeds with no predictable level, which count as misses.
    pub unpredictable: u64,
    /// The first matches.
    pub seeds: Vec<Seed>,
}

struct Counts {
    searched: u64,
    matches: u64,
    alone: [u64; MAX_CONDITIONS],
    at_risk: u64,
    unpredictable: u64,
    shortlist: Shortlist,
}

impl Counts {
    fn add(&mut self, conditions: &[Condition], quick: bool, seed: Seed, outfit: &Outfit) {
        self.searched += 1;
        let is_wanted = |stage, level: &Level| {
            let fails =
                |one: &Condition| one.can_fail_at() <= stage && !one.holds(outfit.arrows, level);
            !quick || !conditions.iter().any(fails)
        };
        let count = |level: &Level| self.count(conditions, seed, outfit.arrows, level);
        let built = Level::build_while(outfit.state, Setting::new(seed.build, 1), is_wanted, count);
        self.unpredictable += u64::from(built.is_err());
    }

    fn count(&mut self, conditions: &[Condition], seed: Seed, arrows: u8, level: &Level) {
        let mut meets_all = true;
        for (condition, count) in conditions.iter().zip(&mut self.alone) {
            let holds = condition.holds(arrows, level);
            *count += u64::from(holds);
            meets_all &= holds;
        }
        if meets_all {
            self.matches += 1;
            self.at_risk += u64::from(level.overrun().risk != Risk::None);
            self.shortlist.offer(seed);
        }
    }
}

impl Sum for Counts {
    fn merge(self, other: Self) -> Self {
        Self {
            searched: self.searched + other.searched,
            matches: self.matches + other.matches,
            alone: std::array::from_fn(|i| self.alone[i] + other.alone[i]),
            at_risk: self.at_risk + other.at_risk,
            unpredictable: self.unpredictable + other.unpredictable,
            shortlist: self.shortlist.merge(other.shortlist),
        }
    }
}

/// Builds level 1 of every seed `among`, on all cores, and lists up to `limit` that meet every
/// condition. No key is taken to be pressed while the level opens.
///
/// # Errors
/// If there are too many conditions, a number is out of range, or `progress` cancels.
pub fn search(
    conditions: &[Condition],
    among: Among,
    limit: usize,
    progress: &dyn Progress,
) -> Result<Found> {
    number::within(limit, 0..=Shortlist::MAX).at("limit")?;
    number::within(among.second.unwrap_or(0), 0..=59).at("second")?;
    if conditions.len() > MAX_CONDITIONS {
        return Err(Error::limit(format!("a search takes at most {MAX_CONDITIONS} conditions")));
    }
    let empty = || Counts {
        searched: 0,
        matches: 0,
        alone: [0; _],
        at_risk: 0,
        unpredictable: 0,
        shortlist: Shortlist::new(limit),
    };
    let wanted = |seed: &Seed| {
        among.stack_byte.is_none_or(|byte| byte == seed.stack_byte)
            && among.second.is_none_or(|second| second == seed.second)
    };
    let visit = |counts: &mut Counts, group: Group<'_>| {
        for block in group.blocks() {
            let seeds = (0..SIDE * SIDE).map(|n| block.seed((n / SIDE) as u8, (n % SIDE) as u8));
            for seed in seeds.filter(wanted) {
                let outfit = Outfit::after_titles(block.after_titles(seed));
                counts.add(conditions, among.quick, seed, &outfit);
            }
        }
    };
    let counts =
        space::sweep(&[Family::new(among.build, among.user_id, 0)], progress, empty, visit)?;
    for &seed in &counts.shortlist.seeds {
        let game = NewGame::start(seed);
        let level = game.first_level()?;
        assert!(
            conditions.iter().all(|one| one.holds(game.arrows, &level)),
            "{seed} does not replay"
        );
    }
    let counted_alone = if among.quick { 0 } else { conditions.len() };
    let odds = |count| Odds::new(count, counts.searched);
    Ok(Found {
        odds: odds(counts.matches),
        alone: counts.alone[..counted_alone].iter().copied().map(odds).collect(),
        at_risk: counts.at_risk,
        unpredictable: counts.unpredictable,
        seeds: counts.shortlist.seeds,
    })
}
