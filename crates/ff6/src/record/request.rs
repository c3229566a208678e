//! `ff6.record`: the route that was played.

use luckwright_core::words::counted;
use luckwright_core::{Evidence, Locate, Progress, Result};
use luckwright_request::{Blob, Request};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::history::FightCause;
use super::legs::{Play, PlayedBattle, Zoning};
use super::route_file::{self, Guess, USUAL_BATTLE_FRAMES};
use super::{Recorder, log};
use crate::files::rom::{Rom, variants};
use crate::ops::files::read_rom;
use crate::rules::battle::{BattleType, Frame};
use crate::rules::field::{Counters, Leg, LegKind, Route};

/// Turns a recording of play into a route that can be planned.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RecordRequest {
    /// The recording, as the overlay writes it. It may be gzipped or zipped.
    pub recording_base64: Blob,
    /// The ROM. It names the scripted battles, and the route is walked with it as a check.
    #[serde(default)]
    pub rom_base64: Option<Blob>,
}

/// The reply to [`RecordRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct RecordReply {
    /// What was played, in a sentence.
    pub headline: String,
    /// The legs as they were played. On the world map each has the zone that was in force.
    pub legs: Vec<Leg>,
    /// The battles, in order.
    pub battles: Vec<RecordedBattle>,
    /// The counters at the end.
    pub state: Option<Counters>,
    /// The same play, ready to plan: its first load is its `seed`, and a leg also ends where the
    /// party crosses into another zone.
    pub route: Route,
    /// That route as a file, with each guess marked.
    pub toml: String,
    /// What had to be guessed.
    pub guesses: Vec<Guess>,
    /// With a ROM: whether a walk of the route gives the battles that were played.
    pub walk_agrees: Option<bool>,
    /// If nothing was played, why.
    pub no_answer: Option<String>,
    /// How it is known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

/// A battle that was played.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct RecordedBattle {
    /// Its position in `legs`, from 0.
    pub leg: usize,
    /// The step within that leg, from 1; none for a scripted battle, or one that was not seen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<u32>,
    /// Its leg in `route`.
    pub route_leg: usize,
    /// The step within that leg.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub route_step: Option<u32>,
    /// The formation's number, unless the battle was not seen.
    pub formation: Option<u16>,
    /// Its monsters, with a ROM.
    pub title: Option<String>,
    /// The map that it was fought on.
    pub map: u16,
    /// The frame counter that it began with, unless its start was not seen.
    pub frame: Option<u8>,
    /// How the two sides stood.
    pub battle_type: Option<BattleType>,
    /// The party ran away.
    pub fled: bool,
    /// The frames that it took, over and above the step that began it, if all of it was seen.
    pub cost: Option<u32>,
}

impl Request for RecordRequest {
    const OP: &'static str = "ff6.record";
    type Reply = RecordReply;

    fn answer(self, progress: &dyn Progress) -> Result<RecordReply> {
        let rom = self.rom_base64.as_ref().map(read_rom).transpose()?;
        let log = log::read(&self.recording_base64, progress).at("recording_base64")?;
        let mut reply = log.recorder.reply(rom.as_ref());
        if log.is_cut_short {
            let frames = counted(log.frames, "frame");
            reply.notes.push(format!("The recording is cut short; its first {frames} were read."));
        }
        Ok(reply)
    }
}

impl Recorder {
    /// The route so far.
    pub fn reply(&self, rom: Option<&Rom>) -> RecordReply {
        let events = self.history.played();
        let played = Play::new(&events, Zoning::Latched, rom);
        let for_plans = Play::new(&events, Zoning::Standing, rom);
        let pace = self.frames_per_time();
        let route = route_file::route(events.first().copied(), &for_plans, pace, rom);
        let battle = |(played, in_route)| recorded_battle(played, in_route, pace, rom);
        let battles: Vec<_> = played.battles.iter().zip(&for_plans.battles).map(battle).collect();
        let is_played = played.legs.iter().any(|leg| leg.leg.kind != LegKind::Load);

        let mut notes: Vec<String> = rom.and_then(Rom::note).into_iter().collect();
        let check = rom.filter(|_| is_played).map(|rom| check_walk(&route, &for_plans, rom));
        notes.extend(check.clone().and_then(Result::err));
        notes.extend(caveats(&for_plans, &battles, pace));
        let guesses = for_plans.legs.iter().enumerate().flat_map(|(leg, played)| {
            played.guesses.iter().map(move |text| Guess { leg, text: text.clone() })
        });
        let guesses: Vec<Guess> = guesses.collect();
        let steps: u64 = played.legs.iter().filter_map(|leg| leg.leg.steps).map(u64::from).sum();
        let headline = format!(
            "{}, with {} that rolled and {}.",
            counted(route.legs.len(), "leg"),
            counted(steps, "step"),
            counted(battles.len(), "battle"),
        );
        RecordReply {
            toml: route_file::text(&route, &headline, &notes, &guesses),
            headline,
            legs: played.legs.into_iter().map(|played| played.leg).collect(),
            battles,
            state: self.playing.map(|sample| sample.counters),
            route,
            walk_agrees: check.map(|check| check.is_ok()),
            no_answer: (!is_played).then(|| match self.playing {
                Some(_) => {
                    "no step rolled for a battle, and nothing was fought or saved".to_owned()
                }
                None => "Final Fantasy VI was never seen in play".to_owned(),
            }),
            evidence: if guesses.is_empty() { Evidence::OriginalCode } else { Evidence::Assumed },
            guesses,
            notes,
        }
    }
}

fn recorded_battle(
    played: &PlayedBattle,
    in_route: &PlayedBattle,
    pace: f64,
    rom: Option<&Rom>,
) -> RecordedBattle {
    let fight = played.fight;
    RecordedBattle {
        leg: played.leg,
        step: played.step,
        route_leg: in_route.leg,
        route_step: in_route.step,
        formation: fight.formation,
        title: fight.title(rom),
        map: fight.map,
        frame: fight.frame.map(Frame::get),
        battle_type: fight.battle_type,
        fled: fight.has_fled,
        cost: route_file::cost_frames(fight, pace),
    }
}

/// Walks the route, and says where it first parts from the play.
fn check_walk(route: &Route, play: &Play, rom: &Rom) -> Result<(), String> {
    let refused = |error| format!("The route cannot be walked as it is: {error}");
    let course = route.course(Some(rom), None).map_err(refused)?;
    let mut walk = course.walk(route.start(None).map_err(refused)?);
    let differs = |leg: usize| {
        format!(
            "From leg {leg} a walk of the route does not give the battles that were played. Check \
             that this is the ROM that was played, and the guesses up to that leg."
        )
    };
    for played in &play.battles {
        let walked = walk.next().ok_or_else(|| differs(played.leg))?;
        let is_unseen = played.fight.cause == FightCause::UnseenStep;
        let is_met = |met: u16| {
            walked.word() == played.fight.asked || variants(walked.word()).contains(&met)
        };
        let is_same = walked.leg == played.leg
            && walked.step == played.step
            && played.fight.formation.is_none_or(is_met);
        if !is_same && !is_unseen {
            return Err(differs(walked.leg.min(played.leg)));
        }
    }
    walk.next().map_or(Ok(()), |walked| Err(differs(walked.leg)))
}

fn caveats(play: &Play, battles: &[RecordedBattle], pace: f64) -> Vec<String> {
    let mut notes = Vec::new();
    let is_timed = battles.iter().any(|battle| battle.step.is_some() && battle.cost.is_some());
    if !is_timed && play.legs.iter().any(|leg| leg.footing.is_some()) {
        notes.push(format!(
            "No random battle was timed, so each is taken to cost {USUAL_BATTLE_FRAMES} frames, a \
             usual time to run away."
        ));
    }
    if pace != 1.0 {
        notes.push(format!(
            "The game ran {pace:.1} frames for each that was recorded, and the battles' times are \
             scaled to match."
        ));
    }
    if play.unrolled_battles > 0 {
        notes.push(format!(
            "Left out, for spending no roll: {}, as on a vehicle or in the Colosseum.",
            counted(play.unrolled_battles, "battle")
        ));
    }
    let mut later = play.legs.iter().enumerate().skip(1);
    if let Some((leg, _)) = later.find(|(_, played)| played.leg.kind == LegKind::Load) {
        notes.push(format!(
            "Leg {leg} is a load, and a load fixes the seed for all that follows. To let a plan \
             choose the resets, delete each load and the legs between it and its save point, and \
             give that `max_resets`."
        ));
    }
    notes
}
