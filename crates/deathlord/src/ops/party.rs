use crate::files::save;
use crate::files::save::{Container, Save};
use crate::odds::{self, Tries};
use crate::plan::{Jobs, NextLevel};
use crate::rules::check;
use crate::rules::check::{Check, Reading};
use crate::rules::level::Career;
use crate::rules::party::{Member, Party};
use luckwright_core::words::list;
use luckwright_core::{Error, Evidence, Locate, Odds, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::readings::{self, BEYOND_THE_NOTES, DISAGREEMENT};
use super::{Account, Assignment, ReadingOptions, advice};
use luckwright_request::{Blob, Document, Request};

/// Each member's odds, and who should do what. Give `file_base64` or `members`. A party typed in
/// TOML has this request's keys, but for `file_base64`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PartyRequest {
    /// An AppleWin state, memory dump, Relorded export, scenario disk or party in TOML.
    pub file_base64: Option<Blob>,
    /// A typed party's name.
    pub name: Option<String>,
    /// The name of a typed party's leader.
    pub leader: Option<String>,
    /// A typed party's members. Those of a reply may be sent back.
    pub members: Option<Vec<Member>>,
    /// A monster's to-hit rating, for the odds that it hits each member.
    pub to_hit: Option<u8>,
    /// How to read the notes.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub options: ReadingOptions,
}

/// The party and its odds. Every list is empty if there is `no_answer`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PartyReply {
    /// The kind of file that was read.
    pub container: Container,
    /// Why a sound state or dump holds no party.
    pub no_answer: Option<String>,
    /// The party's name; a disk does not give it.
    pub party_name: Option<String>,
    /// The number of members.
    pub party_size: usize,
    /// The leader's place in `members`, from 0; a disk does not give it.
    pub leader: Option<usize>,
    /// The members as stored.
    pub members: Vec<Member>,
    /// The odds of each of `members`.
    pub chances: Vec<MemberOdds>,
    /// The best member for each job under each reading of lock picking, the chosen one first.
    pub jobs: Vec<Assignment>,
    /// A warning to show beside the best picker, where the sources give different ones or odds.
    pub disagreement: Option<String>,
    /// Who should do what, in sentences.
    pub advice: Vec<String>,
    /// Reasons to doubt what was read from the file, and what the party lacks for the question.
    pub warnings: Vec<String>,
    /// What to know before trusting the odds.
    pub notes: Vec<&'static str>,
    /// How the answer is known.
    pub evidence: Evidence,
}

/// One member's odds, whether or not they can act.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MemberOdds {
    /// The member's name.
    pub name: String,
    /// The status bits by name.
    pub conditions: Vec<&'static str>,
    /// Whether the member is neither paralyzed, stone, dead nor ashes.
    pub can_act: bool,
    /// The AC on screen.
    pub ac: Option<i16>,
    /// Picking a lock, given a Lock Pick, under each reading of `jobs`.
    pub lockpick: Vec<Picking>,
    /// Smashing a door.
    pub smash: Odds,
    /// The mean hit points that smashing a door costs.
    pub smash_mean_hp: Option<f64>,
    /// Searching.
    pub search: Odds,
    /// The searches that find what is there with 90, 95 and 99%.
    pub search_tries: [Tries; 3],
    /// Being hit by a monster with `to_hit`; `null` without that or the armor, or if unknown.
    pub monster_hit: Option<Odds>,
    /// The next level to earn; `null` at level 99, or until two waiting levels are trained.
    pub next_level: Option<NextLevel>,
}

/// A member's lock picking under one reading.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Picking {
    /// Whose account this is.
    pub source: Account,
    /// The odds of one try.
    pub odds: Odds,
    /// For a thief class, when the score reaches the cap and when it wraps.
    pub career: Option<Career>,
}

impl Request for PartyRequest {
    const OP: &'static str = "deathlord.party";
    type Reply = PartyReply;

    fn answer(mut self, _progress: &dyn Progress) -> Result<PartyReply> {
        self.options.reading()?;
        let save = match self.file_base64.take() {
            None => self.typed()?,
            Some(_) if self.members.is_some() || self.name.is_some() || self.leader.is_some() => {
                return Err(Error::new("both a file and a typed party are given")
                    .with_help("give `file_base64`, or `members` with any `name` and `leader`"));
            }
            Some(file) if save::is_typed(&file) => self.read_typed(&file).at("file_base64")?,
            Some(file) => Save::read(&file).at("file_base64")?,
        };
        self.reply(save)
    }
}

impl PartyRequest {
    /// This request, with the `to_hit` and options of `other` wherever it sets them.
    #[must_use]
    pub fn overridden_by(self, other: &Self) -> Self {
        let (to_hit, options) = (other.to_hit.or(self.to_hit), other.options.or(self.options));
        Self { to_hit, options, ..self }
    }

    fn typed(&mut self) -> Result<Save> {
        let members = self.members.take().ok_or_else(|| {
            Error::new("there are no members")
                .with_help("give a save, or list `members` as the example `deathlord-party` does")
        })?;
        let party = Party::typed(self.name.as_deref(), self.leader.as_deref(), members)?;
        Ok(Save::of(Container::Typed, party))
    }

    /// Takes on the keys of a TOML file. A fault there is told by its line, not by a request key.
    fn read_typed(&mut self, file: &[u8]) -> Result<Save> {
        Document::convert(file, |typed: Self| {
            *self = typed.overridden_by(self);
            self.options.reading()?;
            self.typed()
        })
    }

    fn reply(&self, save: Save) -> Result<PartyReply> {
        let chosen = self.options.reading()?;
        let mut reply = PartyReply::empty(save.container, save.warnings);
        let party = match save.party {
            Ok(party) => party,
            Err(reason) => {
                let no_answer = Some(format!("The {} was read, but {reason}.", save.container));
                return Ok(PartyReply { no_answer, ..reply });
            }
        };
        let readings = readings::of_picking(chosen);
        let assign =
            |&(source, reading)| Assignment { source, jobs: Jobs::assign(&party, reading) };
        reply.jobs = readings.iter().map(assign).collect();
        reply.chances = party.members.iter().map(|member| self.odds(member, &readings)).collect();
        reply.disagreement = advice::disagreement(&party, &reply.jobs);
        reply.advice = advice::sentences(&party, &reply.jobs);
        reply.notes.push(DISAGREEMENT);

        let checks = party.members.iter().flat_map(|member| [member.lockpick(), member.smash()]);
        if checks.into_iter().any(|check| check.chance(chosen).evidence == Evidence::Assumed) {
            reply.evidence = Evidence::Assumed;
            reply.notes.push(BEYOND_THE_NOTES);
        }
        let unarmored = party.members.iter().filter(|member| member.armor.is_none());
        if self.to_hit.is_some() && unarmored.clone().next().is_some() {
            let names = list(unarmored.map(|member| &member.name));
            reply
                .warnings
                .push(format!("The odds of being hit need an AC, and none is given for {names}."));
        }
        let mut attacks = party.members.iter().filter_map(|member| self.attack_on(member));
        if attacks.any(|attack| attack.chance(chosen).evidence == Evidence::Assumed) {
            reply
                .notes
                .push("No source says whether a monster's score above 100 is limited or wraps.");
            if self.options.overflow.is_some() {
                reply.evidence = Evidence::Assumed;
            }
        }
        Ok(PartyReply {
            party_name: party.name,
            party_size: party.members.len(),
            leader: party.leader,
            members: party.members,
            ..reply
        })
    }

    fn attack_on(&self, member: &Member) -> Option<Check> {
        Some(Check::MonsterHit { to_hit: self.to_hit?, armor: member.armor? })
    }

    fn odds(&self, member: &Member, readings: &[(Account, Reading)]) -> MemberOdds {
        let (_, chosen) = readings[0];
        let picking = |&(source, reading)| Picking {
            source,
            odds: member.lockpick().chance(reading).odds,
            career: Career::of(member.class, member.dex, reading),
        };
        let [smash, search] = [member.smash(), member.search()].map(|job| job.chance(chosen).odds);
        let hit = (self.attack_on(member).map(|attack| attack.chance(chosen)))
            .filter(|hit| hit.evidence != Evidence::Assumed || self.options.overflow.is_some());
        MemberOdds {
            name: member.name.clone(),
            conditions: member.status.conditions(),
            can_act: member.status.can_act(),
            ac: member.armor.map(check::ac_from_armor),
            lockpick: readings.iter().map(picking).collect(),
            smash,
            smash_mean_hp: odds::mean_smash_hp(smash),
            search,
            search_tries: super::check_tries(search),
            monster_hit: hit.map(|hit| hit.odds),
            next_level: NextLevel::of(member),
        }
    }
}

impl PartyReply {
    fn empty(container: Container, warnings: Vec<String>) -> Self {
        Self {
            container,
            no_answer: None,
            party_name: None,
            party_size: 0,
            leader: None,
            members: Vec::new(),
            chances: Vec::new(),
            jobs: Vec::new(),
            disagreement: None,
            advice: Vec::new(),
            warnings,
            notes: Vec::new(),
            evidence: Evidence::Published,
        }
    }
}
