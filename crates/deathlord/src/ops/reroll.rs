use crate::odds::reroll::{Need, Wish};
use crate::odds::{self, Tries};
use crate::rules::{Attribute, Class, ClassMinimums, Distribution, Race};
use luckwright_core::{Error, Evidence, Odds, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use luckwright_request::Request;

const ENDLESS_LOOP: &str = "Automatic re-rolling can loop for ever. The game draws random numbers \
    while it waits for a key, so a player's timing makes each roll fresh. A script that answers at \
    once skips those draws: the generator then comes round to where it was, and repeats a cycle of \
    rolls that may not hold the one you want. Vary the delay before each key. Relorded re-seeds \
    the generator instead.";

/// The odds that a new character's roll is good enough.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RerollRequest {
    /// The race.
    pub race: Race,
    /// A class that the roll must allow.
    pub class: Option<Class>,
    /// The least STR wanted.
    pub str: Option<u8>,
    /// The least CON wanted.
    pub con: Option<u8>,
    /// The least SIZ wanted.
    pub siz: Option<u8>,
    /// The least INT wanted.
    pub int: Option<u8>,
    /// The least DEX wanted.
    pub dex: Option<u8>,
    /// The least CHA wanted.
    pub cha: Option<u8>,
    /// The least POW wanted.
    pub pow: Option<u8>,
    /// Also ask what Relorded's re-roller does: STR, CON, INT and DEX within 1 of the maximum.
    #[serde(default)]
    pub relorded: bool,
    /// What to assume of each attribute's roll.
    #[serde(default)]
    pub distribution: Distribution,
    /// Whose list of class minimums to follow.
    #[serde(default)]
    pub class_minimums: ClassMinimums,
}

/// Whether it can be done, and how long it takes.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RerollReply {
    /// The race.
    pub race: Race,
    /// Whether any roll will do. This does not depend on the distribution.
    pub possible: bool,
    /// Why none will, and which races would do.
    pub no_answer: Option<String>,
    /// The attributes that matter.
    pub needs: Vec<Need>,
    /// The odds that one roll will do.
    pub odds: Odds,
    /// The mean number of rolls.
    pub mean_rolls: Option<f64>,
    /// The rolls for 50, 90 and 99%.
    pub rolls: [Tries; 3],
    /// What was assumed of each attribute's roll.
    pub distribution: Distribution,
    /// The answers under the other distributions, and the other class minimums where they differ.
    pub alternatives: Vec<RerollAlternative>,
    /// The odds of the same wish for every race.
    pub races: Vec<RaceOdds>,
    /// What is assumed, and why automatic re-rolling can loop for ever.
    pub notes: Vec<String>,
    /// Always `assumed`.
    pub evidence: Evidence,
}

/// The answer under other assumptions.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RerollAlternative {
    /// What is assumed of each attribute's roll.
    pub distribution: Distribution,
    /// Whose list of class minimums is followed.
    pub class_minimums: ClassMinimums,
    /// The odds that one roll will do.
    pub odds: Odds,
    /// The rolls for 50, 90 and 99%.
    pub rolls: [Tries; 3],
}

/// How one race fares.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RaceOdds {
    /// The race.
    pub race: Race,
    /// The odds that one roll will do.
    pub odds: Odds,
}

impl Request for RerollRequest {
    const OP: &'static str = "deathlord.reroll";
    type Reply = RerollReply;

    fn answer(self, _progress: &dyn Progress) -> Result<RerollReply> {
        let Self { race, distribution, .. } = self;
        let wish = self.wish()?;
        let prospect = wish.prospect(race, distribution);
        let mut notes = vec![format!(
            "Nobody has published how attributes are rolled. This assumes `{distribution}`: {}, \
             and attributes are independent.",
            distribution.meaning()
        )];
        let others = Distribution::ALL.into_iter().filter(|&other| other != distribution);
        let mut alternatives: Vec<_> =
            others.map(|other| alternative(&wish, race, other)).collect();

        let mut disputed = wish.clone();
        disputed.class_minimums = match wish.class_minimums {
            ClassMinimums::Table => ClassMinimums::Script,
            ClassMinimums::Script => ClassMinimums::Table,
        };
        if disputed.prospect(race, distribution).needs != prospect.needs {
            alternatives.push(alternative(&disputed, race, distribution));
            let note = "The walkthrough's table and its author's re-rolling script disagree on \
                        this class's minimums.";
            notes.push(note.to_owned());
        }
        notes.push(ENDLESS_LOOP.to_owned());
        let fare = |race| RaceOdds { race, odds: wish.prospect(race, distribution).odds };
        let races = Race::ALL.map(fare).to_vec();
        Ok(RerollReply {
            race,
            possible: prospect.obstacles.is_empty(),
            no_answer: impossible(&prospect.obstacles, &races),
            needs: prospect.needs,
            odds: prospect.odds,
            mean_rolls: odds::mean_tries(prospect.odds),
            rolls: super::reroll_tries(prospect.odds),
            distribution,
            alternatives,
            races,
            notes,
            evidence: Evidence::Assumed,
        })
    }
}

impl RerollRequest {
    fn wish(&self) -> Result<Wish> {
        let wanted = [self.str, self.con, self.siz, self.int, self.dex, self.cha, self.pow];
        let wanted = Attribute::ALL.into_iter().zip(wanted);
        let mut wish = Wish::default();
        wish.at_least.extend(wanted.filter_map(|(attribute, least)| Some((attribute, least?))));
        (wish.class, wish.class_minimums) = (self.class, self.class_minimums);
        wish.relorded = self.relorded;
        if wish.at_least.is_empty() && wish.class.is_none() && !wish.relorded {
            return Err(Error::new("nothing is asked of the roll").with_help(
                "give a class, or the least str, con, siz, int, dex, cha or pow wanted",
            ));
        }
        Ok(wish)
    }
}

fn impossible(obstacles: &[String], races: &[RaceOdds]) -> Option<String> {
    let able = races.iter().filter(|other| other.odds.hits() > 0);
    let others = match able.map(|other| other.race.name()).collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => "No race can roll it".to_owned(),
        able => format!("These races can: {able}"),
    };
    (!obstacles.is_empty()).then(|| format!("Impossible: {}. {others}.", obstacles.join("; ")))
}

fn alternative(wish: &Wish, race: Race, distribution: Distribution) -> RerollAlternative {
    let odds = wish.prospect(race, distribution).odds;
    let rolls = super::reroll_tries(odds);
    RerollAlternative { distribution, class_minimums: wish.class_minimums, odds, rolls }
}
