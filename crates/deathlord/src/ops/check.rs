use crate::odds::{self, Tries};
use crate::rules::check;
use crate::rules::check::{Check, MAX_SCORE, Overflow, Reading, Step};
use crate::rules::level::LEVELS;
use crate::rules::{Class, Race};
use luckwright_core::{Error, Evidence, Locate, Odds, Progress, Result, number};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::readings::{self, Account, BEYOND_THE_NOTES, DISAGREEMENT, ReadingOptions};
use luckwright_request::Request;

/// Something that one random byte decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CheckKind {
    /// The bare percent check; takes `score`.
    #[default]
    Percent,
    /// Picking a lock; takes `class`, `level` and `dex`.
    Lockpick,
    /// Smashing a door; takes `str` and `siz`.
    Smash,
    /// Searching; takes `race`.
    Search,
    /// A monster's attack; takes `to_hit`, and `armor` or `ac`.
    MonsterHit,
}

impl CheckKind {
    fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Percent => &["score"],
            Self::Lockpick => &["class", "level", "dex"],
            Self::Smash => &["str", "siz"],
            Self::Search => &["race"],
            Self::MonsterHit => &["to_hit", "armor", "ac"],
        }
    }
}

/// The odds of one check, and the result of a given roll.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CheckRequest {
    /// Which check.
    pub check: CheckKind,
    /// The score of a percent check, 0 to 127.
    pub score: Option<u8>,
    /// The picker's class, by its Japanese or Western name.
    pub class: Option<Class>,
    /// The picker's level, 1 to 99. Only a thief class needs it.
    pub level: Option<u8>,
    /// The picker's DEX.
    pub dex: Option<u8>,
    /// The smasher's STR.
    pub str: Option<u8>,
    /// The smasher's SIZ.
    pub siz: Option<u8>,
    /// The searcher's race, by its Japanese or Western name.
    pub race: Option<Race>,
    /// The monster's to-hit rating.
    pub to_hit: Option<u8>,
    /// The defender's armor as stored: 10 less `ac`.
    pub armor: Option<u8>,
    /// The defender's AC on screen.
    pub ac: Option<i16>,
    /// A random byte to try.
    pub roll: Option<u8>,
    /// Whether to add the working.
    #[serde(default)]
    pub trace: bool,
    /// How to read the notes.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub options: ReadingOptions,
}

/// The keys from `score` to `trace` repeat the first of `readings`. Where no source says which of
/// them holds, `threshold` and `successes` are `null`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CheckReply {
    /// Which check.
    pub check: CheckKind,
    /// The question in words.
    pub title: String,
    /// What goes into the percent check. A search has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u16>,
    /// What the random byte is compared with.
    pub threshold: Option<u8>,
    /// How many of the 256 byte values succeed.
    pub successes: Option<u64>,
    /// Whether `roll` succeeds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub success: Option<bool>,
    /// The working, if asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Vec<Step>>,
    /// The answer that was asked for, then each published one that differs.
    pub readings: Vec<Outcome>,
    /// What to know before trusting it.
    pub notes: Vec<&'static str>,
    /// How the answer is known.
    pub evidence: Evidence,
}

/// A check under one reading.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Outcome {
    /// Whose account this is.
    pub source: Account,
    /// What goes into the percent check. A search has none.
    pub score: Option<u16>,
    /// What the random byte is compared with.
    pub threshold: u8,
    /// The byte values that succeed.
    pub odds: Odds,
    /// Whether the score is so high that the threshold wrapped past 255.
    pub wraps: bool,
    /// Whether `roll` succeeds, if there is one.
    pub success: Option<bool>,
    /// The tries for 90, 95 and 99%.
    pub tries: [Tries; 3],
    /// The mean tries up to a success; `null` if none can succeed.
    pub mean_tries: Option<f64>,
    /// For smashing, the mean hit points that a door costs.
    pub mean_hp: Option<f64>,
    /// For smashing, the most hit points lost in each of `tries`.
    pub hp: Option<Vec<u64>>,
    /// The working, if asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Vec<Step>>,
    /// How this answer is known.
    pub evidence: Evidence,
}

impl Request for CheckRequest {
    const OP: &'static str = "deathlord.check";
    type Reply = CheckReply;

    fn answer(self, _progress: &dyn Progress) -> Result<CheckReply> {
        self.refuse_unused_keys()?;
        let (check, title) = self.question()?;
        let mut readings = Vec::<Outcome>::new();
        for (source, reading) in self.readings(check, self.options.reading()?) {
            let outcome = self.outcome(check, source, reading);
            if readings.first().is_none_or(|first| first.odds != outcome.odds) {
                readings.push(outcome);
            }
        }
        let first = &readings[0];
        let known = Some(first)
            .filter(|first| first.source != Account::IfLimited || self.options.overflow.is_some());
        Ok(CheckReply {
            check: self.check,
            title,
            // The last reading of an unknown attack is the one that leaves the score as it is.
            score: known.or(readings.last()).and_then(|outcome| outcome.score),
            threshold: known.map(|first| first.threshold),
            successes: known.map(|first| first.odds.hits()),
            success: known.and_then(|first| first.success),
            trace: known.and_then(|first| first.trace.clone()),
            notes: self.notes(&readings),
            evidence: first.evidence,
            readings,
        })
    }
}

impl CheckRequest {
    fn refuse_unused_keys(&self) -> Result<()> {
        let given = [
            ("score", self.score.is_some()),
            ("class", self.class.is_some()),
            ("level", self.level.is_some()),
            ("dex", self.dex.is_some()),
            ("str", self.str.is_some()),
            ("siz", self.siz.is_some()),
            ("race", self.race.is_some()),
            ("to_hit", self.to_hit.is_some()),
            ("armor", self.armor.is_some()),
            ("ac", self.ac.is_some()),
        ];
        let keys = self.check.keys();
        match given.into_iter().find(|(key, given)| *given && !keys.contains(key)) {
            Some((key, _)) => Err(Error::new(format!("`{key}` plays no part in this check"))
                .with_help(format!("it takes only {}", keys.join(", ")))
                .at(key)),
            None => Ok(()),
        }
    }

    fn question(&self) -> Result<(Check, String)> {
        Ok(match self.check {
            CheckKind::Percent => {
                let score =
                    number::within(need(self.score, "score")?, 0..=MAX_SCORE).at("score")?;
                (Check::Percent { score }, format!("Percent check: score {score}"))
            }
            CheckKind::Lockpick => {
                let (class, dex) = (need(self.class, "class")?, need(self.dex, "dex")?);
                let level = need(self.level.or((!class.is_thief()).then_some(1)), "level")?;
                number::within(level, LEVELS).at("level")?;
                let rank =
                    if class.is_thief() { format!("level {level}") } else { "any level".into() };
                let title = format!("Picking a lock: {class}, {rank}, DEX {dex}");
                (Check::Lockpick { class, level, dex }, title)
            }
            CheckKind::Smash => {
                let (str, siz) = (need(self.str, "str")?, need(self.siz, "siz")?);
                (Check::Smash { str, siz }, format!("Smashing a door: STR {str}, SIZ {siz}"))
            }
            CheckKind::Search => {
                let race = need(self.race, "race")?;
                (Check::Search { race }, format!("Searching: {race}"))
            }
            CheckKind::MonsterHit => {
                let (to_hit, armor) = (need(self.to_hit, "to_hit")?, self.stored_armor()?);
                let ac = check::ac_from_armor(armor);
                let title =
                    format!("A monster hits: to-hit {to_hit} against AC {ac} (armor {armor})");
                (Check::MonsterHit { to_hit, armor }, title)
            }
        })
    }

    fn stored_armor(&self) -> Result<u8> {
        match (self.armor, self.ac) {
            (Some(armor), None) => Ok(armor),
            (None, Some(ac)) => check::armor_from_ac(ac).at("ac"),
            _ => Err(Error::new("this check needs exactly one of `ac` and `armor`")
                .with_help("give the AC on screen, or the stored armor, which is 10 less the AC")
                .at("ac")),
        }
    }

    /// The readings worth showing, the chosen one first.
    fn readings(&self, check: Check, chosen: Reading) -> Vec<(Account, Reading)> {
        let overflowing = |overflow| {
            let mut reading = chosen;
            reading.overflow = overflow;
            (
                if overflow == Overflow::Limit { Account::IfLimited } else { Account::IfWrapped },
                reading,
            )
        };
        match self.check {
            CheckKind::Lockpick => readings::of_picking(chosen),
            CheckKind::Search if chosen.relorded => vec![(Account::Relorded, chosen)],
            CheckKind::MonsterHit if check.chance(chosen).evidence == Evidence::Assumed => {
                [chosen.overflow, Overflow::Limit, Overflow::Wrap].map(overflowing).into()
            }
            _ => vec![(Account::Published, chosen)],
        }
    }

    fn outcome(&self, check: Check, source: Account, reading: Reading) -> Outcome {
        let mut trace = self.trace.then(Vec::new);
        let chance = check.explain(reading, &mut trace);
        let tries = super::check_tries(chance.odds);
        let smashing = self.check == CheckKind::Smash;
        Outcome {
            source,
            score: chance.score,
            threshold: chance.threshold,
            odds: chance.odds,
            wraps: chance.wraps(),
            success: self.roll.map(|roll| chance.succeeds(roll)),
            tries,
            mean_tries: odds::mean_tries(chance.odds),
            mean_hp: odds::mean_smash_hp(chance.odds).filter(|_| smashing),
            hp: tries.map(Tries::smash_hp).into_iter().collect::<Option<_>>().filter(|_| smashing),
            trace,
            evidence: chance.evidence,
        }
    }

    fn notes(&self, readings: &[Outcome]) -> Vec<&'static str> {
        let assumed = readings.iter().any(|outcome| outcome.evidence == Evidence::Assumed);
        let (picking, attack) =
            (self.check == CheckKind::Lockpick, self.check == CheckKind::MonsterHit);
        let notes = [
            (picking && readings.len() > 1, DISAGREEMENT),
            (
                picking && readings.len() == 1,
                "The wiki and the walkthrough disagree on lock picking, but not in this case.",
            ),
            (
                !picking && !assumed && readings[0].wraps,
                "A score of 103 or more overflows a byte when scaled, so the threshold wraps.",
            ),
            (
                assumed && attack,
                "The true odds are unknown: no source says whether a monster's score above 100 is \
                 limited or wraps round.",
            ),
            (assumed && !attack, BEYOND_THE_NOTES),
        ];
        notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect()
    }
}

fn need<T>(value: Option<T>, key: &'static str) -> Result<T> {
    value.ok_or_else(|| Error::missing(key).reworded(format!("this check needs `{key}`")).at(key))
}
