//! One fight in a reply: its figures and its verdict.

use luckwright_core::Odds;
use luckwright_core::words::counted;
use schemars::JsonSchema;
use serde::Serialize;

use crate::odds::damage::Chances;
use crate::odds::fight::{Fight, Outcome, save_chance};
use crate::rules::combat::{Effect, POISON, hit_odds, ring};
use crate::rules::level::Spot;
use crate::wording::percent;

pub(crate) const TOO_LONG: &str = "the fight can go on for too long to be worked out";

const BEFORE_GAZE: &str = "her gaze is yet to come, and a confused player's moves are not known";

/// A fight with its outcome, or the reason that it has none.
pub(super) struct Solved {
    pub(super) fight: Fight,
    pub(super) outcome: Result<Outcome, &'static str>,
    /// Where the monster stands, if it is one of a saved game.
    pub(super) spot: Option<Spot>,
}

impl Solved {
    pub(super) fn new(fight: Fight, before_gaze: bool, spot: Option<Spot>) -> Self {
        let gaze = (before_gaze && fight.foe.species.letter == 'M').then_some(BEFORE_GAZE);
        let reason = fight.not_covered().or(gaze);
        Self { outcome: reason.map_or_else(|| fight.solve().ok_or(TOO_LONG), Err), fight, spot }
    }
}

/// The hit points that a win costs: how far below their start they are at the killing blow.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RogueCost")]
#[non_exhaustive]
pub struct Cost {
    /// On average.
    pub mean: f64,
    /// Half of all wins cost no more.
    pub median: u32,
    /// Nine wins in ten cost no more.
    pub nine_in_ten: u32,
    /// The share of the wins that cost 0, 1, 2 and so on.
    pub chances: Vec<f64>,
}

impl Cost {
    pub(super) fn of(outcome: &Outcome) -> Option<Self> {
        let cost = &outcome.cost;
        (outcome.win > 0.0).then(|| Self {
            mean: cost.mean(),
            median: cost.quantile(0.5),
            nine_in_ten: cost.quantile(0.9),
            chances: cost.0[..=cost.most() as usize].to_vec(),
        })
    }
}

/// A fight with one monster, which the player strikes first and never leaves.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RogueFightOdds")]
#[non_exhaustive]
pub struct FightOdds {
    /// The monster's letter.
    pub letter: char,
    /// Its name.
    pub name: &'static str,
    /// Its column, if it is one of the saved game.
    pub x: Option<u8>,
    /// Its row.
    pub y: Option<u8>,
    /// Its hit points, if they are known.
    pub hp: Option<u32>,
    /// The least and the most that its dice can give it.
    pub hp_range: [u32; 2],
    /// The dice of each of its attacks.
    pub attacks: String,
    /// What killing it brings.
    pub experience: u32,
    /// In a table, its share of the monsters that this level is built with, from 0 to 1.
    pub share: Option<f64>,
    /// Whether it comes only as the guard of a treasure room.
    pub only_guards: bool,
    /// The chance that one of the player's blows hits.
    pub you_hit: Odds,
    /// The chance that one of its attacks hits.
    pub it_hits: Odds,
    /// The least and the most that the player's hit does.
    pub your_damage: [u32; 2],
    /// The mean damage of the player's blow, misses included.
    pub your_mean_damage: f64,
    /// The most that one round of its attacks does at the start.
    pub its_most_damage: u32,
    /// The mean damage of that round.
    pub its_mean_damage: f64,
    /// The chance to win, from 0 to 1.
    pub win: Option<f64>,
    /// The same as a percentage.
    pub win_text: Option<String>,
    /// What a win costs.
    pub cost: Option<Cost>,
    /// Why there are no odds for the whole fight.
    pub not_covered: Option<&'static str>,
    /// What else the monster does to the player.
    pub effect: Option<String>,
    /// The answer in words.
    pub verdict: String,
}

impl From<&Solved> for FightOdds {
    fn from(Solved { fight, outcome, spot }: &Solved) -> Self {
        let (foe, swing, round) = (&fight.foe, fight.swing(), fight.round());
        let (dice, level) = (u32::from(swing.dice.count), foe.level() as u32);
        let win = outcome.as_ref().ok().map(|outcome| outcome.win);
        let mut odds = Self {
            letter: foe.species.letter,
            name: foe.species.name,
            x: spot.map(|spot| spot.0),
            y: spot.map(|spot| spot.1),
            hp: fight.monster_hp,
            hp_range: [level, level * u32::from(foe.hit_dice().sides)],
            attacks: attacks(fight),
            experience: foe.experience(),
            share: None,
            only_guards: false,
            you_hit: hit_odds(swing.need),
            it_hits: hit_odds(fight.player.need_of(foe)),
            your_damage: [dice, dice * u32::from(swing.dice.sides)].map(|sum| swing.damage(sum)),
            your_mean_damage: Chances::of_blow(&swing).mean(),
            its_most_damage: round.hits.most().max(fight.grip.into()),
            its_mean_damage: round.hits.mean() + round.miss * f64::from(fight.grip),
            win,
            win_text: win.map(percent),
            cost: outcome.as_ref().ok().and_then(Cost::of),
            not_covered: outcome.as_ref().err().copied(),
            effect: effect(fight),
            verdict: String::new(),
        };
        odds.verdict = odds.in_words();
        odds
    }
}

impl FightOdds {
    fn in_words(&self) -> String {
        let Self { name, you_hit, it_hits, .. } = self;
        match (self.not_covered, &self.win_text, &self.cost) {
            _ if self.your_mean_damage == 0.0 && self.cost.is_none() => {
                let why = if you_hit.hits() == 0 { "never hit" } else { "do it no damage" };
                format!("You cannot beat the {name}: your blows {why}.")
            }
            (Some(reason), ..) => format!(
                "There are no odds for a whole fight with the {name}: {reason}. Your blows hit {} \
                 of the time, and its attacks {}.",
                you_hit.percent(),
                it_hits.percent()
            ),
            (_, Some(win), Some(cost)) if cost.chances.len() == 1 => {
                format!("You beat the {name} {win} of the time, and a win costs no hit points.")
            }
            (_, Some(win), Some(cost)) => format!(
                "You beat the {name} {win} of the time. A win costs {:.1} hit points on average, \
                 and 9 wins in 10 cost at most {}.",
                cost.mean, cost.nine_in_ten
            ),
            _ => format!("You have next to no chance against the {name}."),
        }
    }
}

pub(super) fn attacks(fight: &Fight) -> String {
    match fight.foe.effect() {
        Some(Effect::Grip) => format!("its grip, now {}", fight.grip),
        _ => fight.foe.species.attacks.to_owned(),
    }
}

/// What a hit brings besides damage, for this player.
pub(super) fn effect(Fight { player, foe, .. }: &Fight) -> Option<String> {
    let failure = |against| percent(1.0 - save_chance(player, against));
    let Some(effect) = foe.effect() else {
        return (foe.species.letter == 'M').then(|| {
            format!(
                "Her one gaze confuses you {} of the time, for 20 to 39 turns. The odds of a whole \
                 fight hold only once it is past and your head is clear.",
                failure(player.against_magic())
            )
        });
    };
    Some(match effect {
        Effect::Rust if player.wears(ring::MAINTAIN_ARMOR) => return None,
        Effect::Poison if player.wears(ring::SUSTAIN_STRENGTH) => return None,
        Effect::Rust => {
            "It does no damage, but each round with a hit takes 1 from armor of 3 to 11 \
                         that is not leather."
                .to_owned()
        }
        Effect::Grip => {
            "It holds you. Each hit tightens its grip by 1, and every attack costs you \
                         the grip in hit points, even a miss."
                .to_owned()
        }
        Effect::DestroyItem => {
            "A round with a hit destroys the first item of your pack that is not \
                                food 52 times in 256. The odds assume that you do not need it."
                .to_owned()
        }
        Effect::StealGold => format!(
            "A hit takes 2 to {} gold, and {} of the time five such handfuls.",
            51 + 10 * u16::from(foe.depth),
            failure(player.against_magic())
        ),
        Effect::StealItem => "A hit takes a magic item that you do not wear or wield.".to_owned(),
        Effect::Poison => format!("A bite takes 1 strength {} of the time.", failure(POISON)),
        Effect::DrainHp => {
            "A hit drains 1d5 of your hit points and their maximum 90 times in 256.".to_owned()
        }
        Effect::DrainRank if player.experience == 0 => {
            "A hit drains you 45 times in 256, and with no experience that is death.".to_owned()
        }
        Effect::DrainRank => format!(
            "A hit takes {}, and 1d10 of your hit points and their maximum, 45 times in 256.",
            if player.rank == 1 { "all your experience".to_owned() } else { counted(1, "rank") }
        ),
    })
}
