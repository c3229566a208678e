//! `rogue.next`: the levels that can follow a game saved on the stairs.

mod advice;
mod reply;

use luckwright_core::{Error, Evidence, Locate, Odds, Progress, Result, number};
use luckwright_request::{Blob, Request};
use schemars::JsonSchema;
use serde::Deserialize;

pub use self::reply::{NextLevel, NextReply};
use super::conditions::{ConditionOdds, Conditions};
use super::level::LevelReply;
use super::save::{Loaded, SaveChoice};
use crate::plan::Condition;
use crate::plan::next::{Arrival, Next, candidates};
use crate::rules::Build;
use crate::rules::level::{Risk, Setting, Spot};
use crate::rules::restore::Restore;

/// The process number of a program started from the shell of a freshly booted machine, as a rule.
const USUAL_PROCESS_ID: u8 = 3;

/// If no level fits an arrival, the process numbers up to this one are tried.
const LAST_LIKELY_PROCESS_ID: u8 = 16;

/// The name under which the game saves unless told otherwise.
const USUAL_FILE_NAME: &str = "rogue.sav";

/// The most levels that a reply lists: every wait of one second, and every second typed ahead.
const MAX_LISTED: usize = 316;

/// Lists the 60 levels that can follow, or those that fit what the player saw on arriving.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NextRequest {
    /// A game saved on the stairs, or an OS-9 disk image that holds one; it may be zipped.
    pub file_base64: Blob,
    /// Which file of a zip.
    pub member: Option<String>,
    /// Which file of a disk: its path, or its name alone.
    pub path: Option<String>,
    /// The name as typed to restore it; by default its name on the disk, or else `rogue.sav`.
    pub file_name: Option<String>,
    /// The release that restores it; by default the one that saved it.
    pub build: Option<Build>,
    /// The OS-9 process number of the restored game; default 3.
    pub process_id: Option<u8>,
    /// The OS-9 user; default 0.
    pub user_id: Option<u16>,
    /// Only this second of the clock.
    pub second: Option<u8>,
    /// Only this many polls, mod 256, between the restore and a `>` that is not typed ahead.
    pub waits: Option<u8>,
    /// Whether `>` is typed ahead; by default it is, but an arrival is looked for both ways.
    pub typed_ahead: Option<bool>,
    /// The column and row at which the player arrived.
    pub arrived: Option<[u8; 2]>,
    /// The width and height of the room arrived in, with its walls.
    pub room_size: Option<[u8; 2]>,
    /// The column and row of that room's top left corner.
    pub room_corner: Option<[u8; 2]>,
    /// The column and row of the new level's stairs.
    pub stairs: Option<[u8; 2]>,
    /// What to rank the levels by.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub conditions: Conditions,
}

impl Request for NextRequest {
    const OP: &'static str = "rogue.next";
    type Reply = NextReply;

    fn answer(self, progress: &dyn Progress) -> Result<NextReply> {
        let conditions = self.conditions.list(None)?;
        let arrival = self.arrival()?;
        let choice = SaveChoice { member: self.member.clone(), path: self.path.clone() };
        let saved = choice.load(&self.file_base64)?;
        let on_disk = saved.path.as_deref().and_then(|path| path.rsplit('/').next());
        let file_name = self.file_name.as_deref().or(on_disk).unwrap_or(USUAL_FILE_NAME);
        let build = self.build.or(saved.build).unwrap_or_default();
        let first = self.first_restore(&saved, build, file_name)?;
        let mut reply = NextReply {
            verdict: String::new(),
            build,
            depth: saved.save.depth.saturating_add(1),
            to_change: advice::to_change(&saved.save),
            steps: Vec::new(),
            assumptions: Vec::new(),
            count: 0,
            conditions: Vec::new(),
            levels: Vec::new(),
            level: None,
            no_answer: saved.refusal(),
            notes: saved.build_notes(self.build),
            evidence: Evidence::Assumed,
        };
        if reply.no_answer.is_none() && !reply.to_change.is_empty() {
            reply.no_answer =
                Some("The next level cannot be told from this saved game.".to_owned());
        }
        if let Some(reason) = &reply.no_answer {
            reply.verdict.clone_from(reason);
            reply.evidence = Evidence::OriginalCode;
            return Ok(reply);
        }

        let setting = setting(&saved, build);
        let restores = self.restores(first, arrival.is_some());
        let found = candidates(&restores, setting, &arrival.unwrap_or_default(), progress)?;
        reply.count = found.levels.len();
        let alone = |one: &Condition| ConditionOdds {
            condition: one.to_string(),
            odds: Odds::count(found.levels.iter().map(|next| one.holds(0, &next.level))),
        };
        reply.conditions = conditions.iter().map(alone).collect();
        let mut ranked: Vec<_> =
            found.levels.iter().map(|next| (list(next, &conditions), next)).collect();
        ranked.sort_by_key(|(listed, _)| {
            let late = listed.waits.is_some();
            let rank = (listed.missed.len(), listed.summary.risk != Risk::None);
            if arrival.is_some() { (late, (0, false)) } else { (false, rank) }
        });
        let best = ranked.first().map(|&(_, next)| next);
        reply.levels = ranked.into_iter().map(|(listed, _)| listed).collect();
        let is_set_apart = match arrival {
            Some(arrival) if best.is_none() => {
                let others = self.other_process_ids(first, setting, &arrival, progress)?;
                advice::no_fit(&mut reply, &others);
                false
            }
            Some(_) => advice::arrival(&mut reply),
            None => advice::choice(&mut reply, file_name),
        };
        reply.levels.truncate(MAX_LISTED);
        reply.assumptions = advice::assumptions(&first, file_name, &saved.save);
        reply.notes.extend(advice::doubts(&restores, &found.unpredictable));
        reply.notes.extend(build.caveat().map(str::to_owned));
        if let Some(Next { level, .. }) = best.filter(|_| is_set_apart) {
            reply.notes.extend(level.notes());
            let mut drawn = LevelReply::new(level, None, Some(&saved.save.looks));
            drawn.evidence = reply.evidence;
            reply.level = Some(drawn);
        }
        Ok(reply)
    }
}

impl NextRequest {
    fn arrival(&self) -> Result<Option<Arrival>> {
        let spot = |typed: Option<[u8; 2]>| match typed.map(|[x, y]| Spot(x, y)) {
            Some(spot) if !spot.is_on_map() => Err(Error::new("this is off the map")
                .with_help("give a column from 0 to 79, and then a row from 1 to 21")),
            spot => Ok(spot),
        };
        if let Some([width, height]) = self.room_size
            && !((4..=25).contains(&width) && (4..=6).contains(&height))
        {
            let error = Error::new(format!("no room is {width} wide and {height} high"));
            let help = "count the walls too: a room is 4 to 25 wide and 4 to 6 high";
            return Err(error.with_help(help).at("room_size"));
        }
        let arrival = Arrival {
            player: spot(self.arrived).at("arrived")?,
            room_corner: spot(self.room_corner).at("room_corner")?,
            room_size: self.room_size.map(Into::into),
            stairs: spot(self.stairs).at("stairs")?,
        };
        Ok((arrival != Arrival::default()).then_some(arrival))
    }

    /// The restore on the first second, with `>` typed ahead.
    fn first_restore(&self, saved: &Loaded, build: Build, file_name: &str) -> Result<Restore> {
        number::within(self.second.unwrap_or(0), 0..=59).at("second")?;
        if self.typed_ahead == Some(true) && self.waits.is_some() {
            let error = Error::new("a key that is typed ahead is not waited for");
            return Err(error.with_help("give one or the other").at("waits"));
        }
        Ok(Restore {
            state: saved.save.state,
            poll_count: saved.save.contents.poll_count,
            initial: Restore::initial_of(file_name).at("file_name")?,
            return_address: build.restore_address(),
            process_id: self.process_id.unwrap_or(USUAL_PROCESS_ID),
            user_id: self.user_id.unwrap_or(0),
            second: 0,
            tick_after: 0,
            waits: None,
        })
    }

    /// All the restores in question, those with `>` typed ahead first.
    fn restores(&self, first: Restore, has_arrived: bool) -> Vec<Restore> {
        let late = (0..=u8::MAX).map(Some);
        let waits: Vec<Option<u8>> = match (self.waits, self.typed_ahead) {
            (Some(waits), _) => vec![Some(waits)],
            (_, Some(false)) => late.collect(),
            (_, None) if has_arrived => [None].into_iter().chain(late).collect(),
            _ => vec![None],
        };
        let seconds = self.second.map_or(0..=59, |second| second..=second);
        let on_each_second =
            |waits| seconds.clone().map(move |second| Restore { second, waits, ..first });
        waits.into_iter().flat_map(on_each_second).collect()
    }

    /// The restores with `>` typed ahead that fit under another likely process number.
    fn other_process_ids(
        &self,
        first: Restore,
        setting: Setting,
        arrival: &Arrival,
        progress: &dyn Progress,
    ) -> Result<Vec<Restore>> {
        let mut restores = Vec::new();
        for process_id in (1..=LAST_LIKELY_PROCESS_ID).filter(|&id| id != first.process_id) {
            let own = self.restores(Restore { process_id, ..first }, false);
            restores.extend(own.into_iter().filter(|restore| restore.waits.is_none()));
        }
        let found = candidates(&restores, setting, arrival, progress)?;
        Ok(found.levels.iter().map(|next| next.restore).collect())
    }
}

fn setting(Loaded { save, .. }: &Loaded, build: Build) -> Setting {
    let contents = &save.contents;
    let mut setting = Setting::new(build, save.depth + 1);
    setting.pool_used = contents.pack.len() as u8;
    setting.hunger_count = contents.hunger_count;
    setting.deepest_with_amulet = contents.has_amulet().then_some(contents.deepest);
    setting
}

fn list(Next { restore, level, .. }: &Next, conditions: &[Condition]) -> NextLevel {
    let missed = conditions.iter().filter(|one| !one.holds(0, level));
    let missed: Vec<String> = missed.map(Condition::to_string).collect();
    NextLevel {
        second: restore.second,
        waits: restore.waits,
        meets_all: missed.is_empty(),
        missed,
        player: level.player,
        room: level.rooms.into_iter().find(|room| room.contains(level.player)).unwrap_or_default(),
        stairs: level.stairs,
        summary: level.into(),
    }
}
