//! The game's checks: from a character's figures to a score, a threshold and the odds of one byte.

use luckwright_core::{Error, Evidence, NoTrace, Odds, Result, Trace, number};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::{Class, Race};

/// The limit on a lock-picking score, and a thief's base from [`MASTER_LEVEL`] on.
pub const LOCKPICK_CAP: u16 = 97;
/// The level from which a thief's base no longer depends on level or DEX.
pub const MASTER_LEVEL: u8 = 33;
/// The highest score whose threshold fits in a byte. Higher ones wrap round to almost nothing.
const LAST_UNWRAPPED_SCORE: u16 = 102;
/// The highest score that the published notes cover.
pub const MAX_SCORE: u8 = 127;

/// The highest score of a monster's attack that the published notes cover.
const MAX_HIT_SCORE: u16 = 100;
const YAKUZA_BONUS: u16 = 8;
/// The AC on screen of a character with no armor.
const BARE_AC: i16 = 10;

/// Something that one random byte decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Check {
    /// The bare percent check, at $61A5.
    Percent {
        /// Meant to be 0 to 100.
        score: u8,
    },
    /// Picking a lock, at $938C.
    Lockpick {
        /// The picker's class.
        class: Class,
        /// The picker's level, which counts for thief classes only.
        level: u8,
        /// The picker's DEX.
        dex: u8,
    },
    /// Smashing a door.
    Smash {
        /// The smasher's STR.
        str: u8,
        /// The smasher's SIZ.
        siz: u8,
    },
    /// Searching for a hidden door or trap, at $9428.
    Search {
        /// The searcher's race.
        race: Race,
    },
    /// A monster's attack on a party member, at $AADD.
    MonsterHit {
        /// The monster's rating, at $AF71 in battle.
        to_hit: u8,
        /// The defender's stored armor: 10 less the AC on screen.
        armor: u8,
    },
}

/// When a lock-picking score is limited to 97.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cap {
    /// After the Yakuza's 8 is added, so no score wraps. The wiki's account.
    #[default]
    Last,
    /// Before the Yakuza's 8 is added, so a veteran Yakuza wraps for good.
    BeforeBonus,
    /// Never, but thieves of level 33 and up get exactly 97. The walkthrough's account.
    None,
}

/// What becomes of a monster's score above 100. No source says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Overflow {
    /// It is limited to 100.
    Limit,
    /// It is scaled as it stands, and wraps.
    Wrap,
}

/// A choice on each point where the published notes differ or are silent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Reading {
    /// What each point of DEX above 12 adds in lock picking: 3 (wiki) or 2 (walkthrough).
    pub dex_factor: u8,
    /// When lock picking is limited to 97.
    pub cap: Cap,
    /// Whether the bit that the right shift drops joins the sum, adding 1 for an odd score.
    pub carry: bool,
    /// Whether a byte equal to the threshold succeeds.
    pub inclusive: bool,
    /// Whether searches always succeed, as they do by default in Deathlord Relorded.
    pub relorded: bool,
    /// What becomes of a monster's score above 100.
    pub overflow: Overflow,
}

impl Reading {
    /// The Deathlord Relorded wiki's account, whose author read the code.
    pub const WIKI: Self = Self {
        dex_factor: 3,
        cap: Cap::Last,
        carry: false,
        inclusive: false,
        relorded: false,
        overflow: Overflow::Limit,
    };

    /// The account in Yet Another Deathlord Walkthrough.
    pub const WALKTHROUGH: Self = Self { dex_factor: 2, cap: Cap::None, ..Self::WIKI };

    /// This reading, but picking locks as `source` does.
    #[must_use]
    pub fn picking_as(self, source: Self) -> Self {
        Self { dex_factor: source.dex_factor, cap: source.cap, ..self }
    }
}

/// One line of a check's working.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Step {
    /// What is worked out, such as `DEX bonus`.
    pub name: &'static str,
    /// How, such as `3 x (18 - 12)`.
    pub working: String,
    /// The result.
    pub value: u16,
}

/// The odds of a check under one reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Chance {
    /// What goes into the percent check. A search has none.
    pub score: Option<u16>,
    /// What the random byte is compared with.
    pub threshold: u8,
    /// The byte values that succeed, of 256. They are always the lowest ones.
    pub odds: Odds,
    /// `published`, or `assumed` for a score beyond what the notes cover.
    pub evidence: Evidence,
}

impl Chance {
    /// Whether the random byte `roll` succeeds.
    pub fn succeeds(self, roll: u8) -> bool {
        u64::from(roll) < self.odds.hits()
    }

    /// Whether the score was so high that its threshold wrapped past 255.
    pub fn wraps(self) -> bool {
        self.score.is_some_and(|score| score > LAST_UNWRAPPED_SCORE)
    }
}

impl Check {
    /// The odds under `reading`.
    pub fn chance(self, reading: Reading) -> Chance {
        self.explain(reading, &mut NoTrace)
    }

    /// The odds under `reading`, with each step of the working sent to `trace`.
    pub fn explain(self, reading: Reading, trace: &mut impl Trace<Step>) -> Chance {
        let mut work = Working { reading, trace, evidence: Evidence::Published };
        let score = match self {
            Self::Percent { score } => work.step("score", || "as given".into(), score.into()),
            Self::Lockpick { class, level, dex } => work.lockpick(class, level, dex),
            Self::Smash { str, siz } => {
                let sum = u16::from(str) + u16::from(siz);
                work.step("score", || format!("STR {str} + SIZ {siz}"), sum)
            }
            Self::MonsterHit { to_hit, armor } => work.monster_hit(to_hit, armor),
            Self::Search { race } => return work.search(race),
        };
        work.percent(score)
    }
}

/// The stored armor of a character whose screen shows `ac`.
///
/// # Errors
/// If no stored byte gives that AC.
pub fn armor_from_ac(ac: i16) -> Result<u8> {
    number::within(ac, ac_from_armor(u8::MAX)..=BARE_AC).map(|ac| (BARE_AC - ac) as u8).map_err(
        |error| Error::new(error.message()).with_help("AC is 10 with no armor and falls to -245"),
    )
}

/// The AC on screen of a character whose stored armor is `armor`.
pub fn ac_from_armor(armor: u8) -> i16 {
    BARE_AC - i16::from(armor)
}

struct Working<'a, T> {
    reading: Reading,
    trace: &'a mut T,
    evidence: Evidence,
}

impl<T: Trace<Step>> Working<'_, T> {
    fn step(&mut self, name: &'static str, working: impl FnOnce() -> String, value: u16) -> u16 {
        self.trace.record(|| Step { name, working: working(), value });
        value
    }

    fn lockpick(&mut self, class: Class, level: u8, dex: u8) -> u16 {
        let master = class.is_thief() && level >= MASTER_LEVEL;
        let base = if master {
            self.step("base", || format!("a thief class from level {MASTER_LEVEL}"), LOCKPICK_CAP)
        } else {
            self.lockpick_base(class, level, dex)
        };
        match self.reading.cap {
            Cap::Last => {
                let total = self.yakuza_bonus(class, base);
                self.limit(total, LOCKPICK_CAP)
            }
            Cap::BeforeBonus => {
                let limited = self.limit(base, LOCKPICK_CAP);
                self.yakuza_bonus(class, limited)
            }
            Cap::None if master => base,
            Cap::None => self.yakuza_bonus(class, base),
        }
    }

    fn lockpick_base(&mut self, class: Class, level: u8, dex: u8) -> u16 {
        let factor = self.reading.dex_factor;
        let bonus = u16::from(factor) * u16::from(dex.saturating_sub(12));
        self.step("DEX bonus", || format!("{factor} x max(0, DEX {dex} - 12)"), bonus);
        if class.is_thief() {
            self.step(
                "base",
                || format!("3 x level {level} + {bonus}"),
                3 * u16::from(level) + bonus,
            )
        } else {
            self.step("base", || format!("4 + {bonus}, at any level of a {class}"), 4 + bonus)
        }
    }

    fn yakuza_bonus(&mut self, class: Class, score: u16) -> u16 {
        if class != Class::Yakuza {
            return score;
        }
        self.step("Yakuza bonus", || format!("{score} + {YAKUZA_BONUS}"), score + YAKUZA_BONUS)
    }

    fn limit(&mut self, score: u16, limit: u16) -> u16 {
        self.step("limit", || format!("min({score}, {limit})"), score.min(limit))
    }

    fn monster_hit(&mut self, to_hit: u8, armor: u8) -> u16 {
        let score = (25 + 5 * (i16::from(to_hit) - i16::from(armor))).max(10).unsigned_abs();
        self.step(
            "score",
            || format!("max(10, 25 + 5 x (to-hit {to_hit} - armor {armor}))"),
            score,
        );
        if score <= MAX_HIT_SCORE {
            return score;
        }
        self.evidence = Evidence::Assumed;
        match self.reading.overflow {
            Overflow::Limit => self.limit(score, MAX_HIT_SCORE),
            Overflow::Wrap => score,
        }
    }

    fn search(&mut self, race: Race) -> Chance {
        let threshold = race.search_threshold();
        self.step("threshold", || format!("the table's value for a {race}"), threshold.into());
        if !self.reading.relorded {
            return self.compare(None, threshold);
        }
        self.step("successes", || "Relorded lets every search succeed".into(), 256);
        Chance { score: None, threshold, odds: Odds::new(256, 256), evidence: self.evidence }
    }

    /// The routine at $61A5 scales by 2.5 with two shifts and an 8-bit addition. The sum wraps from
    /// a score of 103, so a character who is too good almost always fails.
    fn percent(&mut self, score: u16) -> Chance {
        if score > MAX_SCORE.into() {
            self.evidence = Evidence::Assumed;
        }
        let byte = score % 256;
        let carry = self.reading.carry && byte % 2 == 1;
        let sum = 2 * byte + byte / 2 + u16::from(carry);
        let working = || {
            let carry = if carry { " + carry 1" } else { "" };
            let wrap = if sum > 255 { format!(" = {sum}, mod 256") } else { String::new() };
            format!("2 x {byte} + floor({byte} / 2){carry}{wrap}")
        };
        let threshold = self.step("threshold", working, sum % 256) as u8;
        self.compare(Some(score), threshold)
    }

    fn compare(&mut self, score: Option<u16>, threshold: u8) -> Chance {
        let inclusive = self.reading.inclusive;
        let working = || format!("bytes {} {threshold}", if inclusive { "up to" } else { "below" });
        let successes =
            self.step("successes", working, u16::from(threshold) + u16::from(inclusive));
        Chance { score, threshold, odds: Odds::new(successes.into(), 256), evidence: self.evidence }
    }
}
