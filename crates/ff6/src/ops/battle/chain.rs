//! `ff6.chain`: the waits of least total cost for several fights in a row.

use crate::plan::chain;
use crate::plan::chain::Link;
use crate::rules::battle::{Conditions, Fight, Frame, Member, Scenario};
use luckwright_core::{Error, Evidence, Locate, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{LineupView, Start};
use crate::ops::files::{Game, WithFiles};
use luckwright_request::Request;

const MAX_FIGHTS: usize = 2000;
const MAX_SHIFTS: usize = 32;
/// Over all the fights, since each name in a condition is looked for in each lineup.
const MAX_WANT_BYTES: usize = 256 << 10;

/// The waits of least total cost that give each of some fights what is wanted of it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct ChainRequest(pub WithFiles<Fights>);

/// Fights in a row.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Fights {
    /// A heading for the results.
    pub title: Option<String>,
    /// The frame counter at the point that the first fight's `frames` are measured from.
    pub now: Option<Frame>,
    /// The party of every fight that lists none.
    pub party: Vec<Member>,
    /// The battle speed of every fight that gives none.
    pub battle_speed: Option<u8>,
    /// In order.
    pub fights: Vec<ChainFight>,
}

/// One fight of a chain.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct ChainFight {
    /// The frames from the start of the fight before, or from `now`, to this one's, with no wait.
    pub frames: u32,
    /// Waits come only in fours, as indoors.
    #[serde(default)]
    pub every_fourth: bool,
    /// The longest wait allowed, in frames.
    pub max_wait: Option<u32>,
    /// Other ways to move the counter before it. Each may be used once.
    #[serde(default)]
    pub shifts: Vec<Shift>,
    /// The fight, and what is wanted of it.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub scenario: Scenario,
}

/// Something optional that moves the frame counter, such as leaving a menu late.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Shift {
    /// What to do.
    pub name: Option<String>,
    /// How many frames later it makes all that follows.
    pub frames: i32,
    /// What it costs; by default its frames, or 0 if it saves time.
    pub cost: Option<u32>,
}

/// What to do before one fight, and what comes of it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ChainMove {
    /// The fight's title, or its monsters.
    pub title: String,
    /// The shifts to use.
    pub shifts: Vec<String>,
    /// The frames to wait.
    pub wait: u8,
    /// What the shifts and the wait cost.
    pub cost: u64,
    /// How the fight then starts.
    pub start: Start,
    /// Who is in it.
    pub lineup: LineupView,
}

/// The reply to [`ChainRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ChainReply {
    /// The least total in frames; null where no plan exists.
    pub cost: Option<u64>,
    /// One for each fight.
    pub moves: Vec<ChainMove>,
    /// Where no plan exists, the fight and condition at fault.
    pub no_answer: Option<String>,
    /// How it is known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for ChainRequest {
    const OP: &'static str = "ff6.chain";
    type Reply = ChainReply;

    fn answer(self, _: &dyn Progress) -> Result<ChainReply> {
        let (game, all) = (self.0.game()?, &self.0.subject);
        let no_counter =
            || Error::new("the frame counter is missing").with_help("give it as `now`");
        let now = all.now.ok_or_else(no_counter)?;
        let fights = all.stage(&game)?;
        let want = |(n, (entry, fight)): (usize, (&ChainFight, _))| {
            Conditions::parse(fight, &entry.scenario.want).at("want").at(n).at("fights")
        };
        let wants: Vec<_> =
            all.fights.iter().zip(&fights).enumerate().map(want).collect::<Result<_>>()?;
        let links: Vec<Link> =
            all.fights.iter().zip(&wants).map(|(entry, want)| entry.link(want)).collect();

        let indoors = all.fights.iter().any(|entry| entry.every_fourth);
        let evidence =
            wants.iter().map(Conditions::evidence).chain(indoors.then_some(Evidence::Published));
        let mut reply = ChainReply {
            cost: None,
            moves: Vec::new(),
            no_answer: None,
            evidence: evidence.min().unwrap_or(Evidence::OriginalCode),
            notes: game.notes(),
        };
        reply.notes.extend(fights.iter().flat_map(Fight::notes).cloned());
        reply.notes.dedup();
        match chain::solve(now, &links) {
            Ok(moves) => {
                let each = moves.iter().zip(&all.fights).zip(fights.iter().zip(&wants));
                reply.moves = each
                    .map(|((made, entry), (fight, want))| entry.view(made, fight, want))
                    .collect();
                reply.cost = Some(moves.iter().map(|made| made.cost).sum());
            }
            Err(stuck) => {
                let why = wants[stuck].obstacle(Frame::all());
                let why = why.unwrap_or_else(|| "no wait or shift reaches a wanted frame".into());
                let title = all.fights[stuck].title(&fights[stuck]);
                reply.no_answer = Some(format!("fight {stuck} ({title}): {why}"));
            }
        }
        Ok(reply)
    }
}

impl Fights {
    fn stage(&self, game: &Game) -> Result<Vec<Fight>> {
        if self.fights.len() > MAX_FIGHTS {
            return Err(Error::limit(format!("there are over {MAX_FIGHTS} fights")).at("fights"));
        }
        let wants = self.fights.iter().flat_map(|entry| &entry.scenario.want);
        if wants.map(String::len).sum::<usize>() > MAX_WANT_BYTES {
            let message = format!("the conditions come to over {} KiB", MAX_WANT_BYTES >> 10);
            return Err(Error::limit(message).with_help("split the chain").at("fights"));
        }
        let stage = |(position, entry): (usize, &ChainFight)| {
            let mut scenario = entry.scenario.clone();
            let shares_party = scenario.party.is_empty();
            if shares_party {
                scenario.party = self.party.clone();
            }
            scenario.battle_speed = scenario.battle_speed.or(self.battle_speed);
            let staged = match entry.shifts.len() {
                ..=MAX_SHIFTS => scenario.fight(game.rom.as_ref(), game.save.as_ref()),
                _ => Err(Error::limit(format!("there are over {MAX_SHIFTS} shifts")).at("shifts")),
            };
            staged.map_err(|error| match error.path().first() {
                Some(key) if shares_party && *key == "party".into() => error,
                _ => error.at(position).at("fights"),
            })
        };
        self.fights.iter().enumerate().map(stage).collect()
    }
}

impl ChainFight {
    fn link(&self, want: &Conditions<'_>) -> Link {
        let shift = |shift: &Shift| chain::Shift {
            frames: shift.frames.into(),
            cost: shift.cost.unwrap_or(shift.frames.try_into().unwrap_or(0)),
        };
        Link {
            gap_frames: self.frames,
            every_fourth: self.every_fourth,
            max_wait: self.max_wait.and_then(|wait| wait.try_into().ok()).unwrap_or(u8::MAX),
            shifts: self.shifts.iter().map(shift).collect(),
            wanted: want.frames(),
        }
    }

    fn title(&self, fight: &Fight) -> String {
        self.scenario.title.clone().unwrap_or_else(|| fight.lineups()[0].formation().title())
    }

    fn view(&self, made: &chain::Move, fight: &Fight, want: &Conditions<'_>) -> ChainMove {
        let name = |&position: &usize| {
            let Shift { name, frames, .. } = &self.shifts[position];
            name.clone().unwrap_or_else(|| format!("shift by {frames}"))
        };
        let start = fight.start(made.frame);
        ChainMove {
            title: self.title(fight),
            shifts: made.shifts.iter().map(name).collect(),
            wait: made.wait,
            cost: made.cost,
            lineup: LineupView::new(fight.lineup(&start)),
            start: Start::judged(start, want),
        }
    }
}
