//! `ff6.live-check`: a battle that the game started, against what was predicted.

use crate::files::rom::Rom;
use crate::rules::battle::{Fight, FormationChoice, Frame, Lineup, Scenario, StartUp};
use crate::rules::field::Route;
use luckwright_core::words::list;
use luckwright_core::{Error, Evidence, Locate, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::ahead::{self, Ahead};
use super::game_state::{GameState, Seen};
use super::tracker::NewBattle;
use luckwright_request::{Blob, Request};

const JOINED_LATE: &str = "the battle was not seen from its start, and a script or spell may have \
                           changed these values";

/// Whether a battle that was seen can have come from the rules. A saved mismatch is one of these.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct CheckRequest {
    /// The game's answer.
    pub seen: Seen,
    /// For a random battle: the formations that its step was to give, or none for no battle.
    pub predicted_formations: Option<Vec<u16>>,
    /// That step, as an `ff6.walk` request. For information only.
    pub walk: Option<Route>,
    /// The CRC32 of the ROM that the prediction came from. For information only.
    pub rom_crc32: Option<String>,
    /// A ROM, which a fight that is spelt out needs only if a hack has changed the random table.
    pub rom_base64: Option<Blob>,
    /// The fight.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub fight: Scenario,
}

/// How a battle compares with the prediction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Some frame gives all that was seen.
    Fits,
    /// The game did what was not predicted.
    Mismatch,
    /// There was no prediction to compare it with.
    Unchecked,
}

/// The reply to [`CheckRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CheckReply {
    /// Whether it fits.
    pub verdict: Verdict,
    /// The frames that the battle can have started on.
    pub frames: Vec<Frame>,
    /// What differs, or why nothing could be compared.
    pub reasons: Vec<String>,
    /// How the comparison is known.
    pub evidence: Evidence,
}

/// A battle that a [`Watcher`](super::Watcher) saw.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Checked {
    /// Which battle it was, counting from 1.
    pub number: u32,
    /// Its monsters.
    pub title: String,
    /// The game's values.
    pub seen: Seen,
    /// How they compare.
    #[serde(flatten)]
    pub result: CheckReply,
    /// That, in words.
    pub text: String,
    /// The offsets that fit it, if its step was seen.
    pub offsets: Vec<u8>,
    /// For a mismatch: an `ff6.live-check` request that repeats it without a ROM.
    pub request: Option<Value>,
}

impl Request for CheckRequest {
    const OP: &'static str = "ff6.live-check";
    type Reply = CheckReply;

    fn answer(self, _: &dyn Progress) -> Result<CheckReply> {
        let rom = self.rom_base64.as_deref().map(Rom::read).transpose().at("rom_base64")?;
        let fight = self.fight.fight(rom.as_ref(), None)?;
        Ok(compare(&fight, &self.seen, self.predicted_formations.as_deref()))
    }
}

impl Seen {
    /// A number that the lineup does not give is taken to be right.
    fn is_of(&self, lineup: &Lineup) -> bool {
        let formation = lineup.formation();
        let slot_fits = |(slot, seen): (u8, Option<u16>)| {
            let monster = formation.monsters.iter().find(|monster| monster.slot == slot);
            monster.map_or(seen.is_none(), |monster| seen.is_some() && monster.id.or(seen) == seen)
        };
        formation.id.is_none_or(|id| id == self.formation)
            && (0..).zip(self.monsters).all(slot_fits)
    }
}

fn compare(fight: &Fight, seen: &Seen, predicted: Option<&[u16]>) -> CheckReply {
    let mut reasons = Vec::new();
    if let Some(predicted) = predicted.filter(|predicted| !predicted.contains(&seen.formation)) {
        let expected = predicted.first().map_or("no battle".into(), |id| format!("formation {id}"));
        reasons.push(format!("the step was to give {expected}, not formation {}", seen.formation));
    }
    let mut starts: Vec<StartUp> = fight.starts().collect();
    let mut keep = |what: String, fits: &dyn Fn(&StartUp) -> bool| {
        let had_some = !starts.is_empty();
        starts.retain(fits);
        reasons.extend((had_some && starts.is_empty()).then(|| format!("no frame gives {what}")));
    };
    let opening = seen.opening();
    keep("these monsters".into(), &|start| seen.is_of(fight.lineup(start)));
    keep(format!("them this opening: {opening}"), &|start| {
        Some(start.battle_type) == seen.battle_type && start.preemptive == seen.preemptive
    });
    let vigor: Vec<u8> = seen.vigor.into_iter().flatten().collect();
    keep(format!("vigor {vigor:?} with this opening: {opening}"), &|start| {
        start.vigor == seen.vigor
    });
    if let Some(atb) = seen.atb {
        keep(format!("gauges {atb:?} with the rest"), &|start| start.atb == atb);
    }
    if let Some(frame) = seen.frame.filter(|_| !starts.is_empty()) {
        let others = list(starts.iter().map(|start| start.frame)).replace(", ", " or ");
        starts.retain(|start| start.frame == frame);
        let reason = format!("it began on frame {frame}, but is as on frame {others}");
        reasons.extend(starts.is_empty().then_some(reason));
    }
    CheckReply {
        verdict: if reasons.is_empty() { Verdict::Fits } else { Verdict::Mismatch },
        frames: starts.iter().map(|start| start.frame).collect(),
        reasons,
        evidence: fight.evidence(),
    }
}

impl Checked {
    /// Checks the battle of `during`.
    pub(super) fn new(rom: &Rom, number: u32, during: &GameState, battle: &NewBattle) -> Self {
        let seen = Seen { frame: battle.frame, ..during.seen() };
        let title = rom.formation(seen.formation).map(|formation| formation.title());
        let title = title.unwrap_or_else(|_| format!("formation {}", seen.formation));
        let before = battle.roll.as_ref().map(|roll| &roll.before);
        let judged = match !battle.from_start && during.is_leaving_battle() {
            true => Err(Error::new("the battle is over")),
            false => judge(rom, &seen, during, before),
        };
        let (mut result, request) = judged.unwrap_or_else(|error| {
            let reasons = vec![error.message().to_owned()];
            let evidence = Evidence::OriginalCode;
            (
                CheckReply { verdict: Verdict::Unchecked, frames: Vec::new(), reasons, evidence },
                None,
            )
        });
        if result.verdict == Verdict::Mismatch && !battle.from_start {
            result.reasons.push(JOINED_LATE.to_owned());
        }
        let reasons = result.reasons.join("; ");
        let text = match result.verdict {
            Verdict::Fits => {
                let frames = match result.frames.as_slice() {
                    many @ [_, _, _, _, _, ..] => format!("one of {} frames", many.len()),
                    few => format!("frame {}", list(few).replace(", ", " or ")),
                };
                format!("as predicted: {title}; {}; began on {frames}", seen.opening())
            }
            Verdict::Mismatch => format!("MISMATCH: {title}; {reasons}"),
            Verdict::Unchecked => format!("not checked: {reasons}"),
        };
        Self { number, title, seen, result, text, offsets: Vec::new(), request }
    }
}

fn judge(
    rom: &Rom,
    seen: &Seen,
    during: &GameState,
    before: Option<&GameState>,
) -> Result<(CheckReply, Option<Value>)> {
    let walk = before.and_then(|before| {
        let mut walk = ahead::walk(before, 1).ok()?;
        walk.state = Some(before.counters());
        Some(walk)
    });
    let foreseen = walk.as_ref().zip(before).and_then(|(walk, before)| {
        let course = walk.course(Some(rom), None).ok()?;
        Ahead::new(&course, before.counters()).first_fight(rom, before).ok()
    });
    let predicted =
        foreseen.as_ref().map(|fight| fight.iter().flat_map(formations).collect::<Vec<_>>());
    let fight = foreseen.flatten().filter(|fight| formations(fight).any(|id| id == seen.formation));
    let fight = fight.map_or_else(|| fight_in(rom, during), Ok)?;
    let result = compare(&fight, seen, predicted.as_deref());
    let request = (result.verdict == Verdict::Mismatch).then(|| {
        let mut request = json!(spelt_out(&fight));
        request["seen"] = json!(seen);
        request["predicted_formations"] = json!(predicted);
        request["walk"] = json!(walk);
        request["rom_crc32"] = json!(format!("{:08X}", rom.crc32()));
        request
    });
    Ok((result, request))
}

fn formations(fight: &Fight) -> impl Iterator<Item = u16> {
    fight.lineups().iter().filter_map(|lineup| lineup.formation().id)
}

/// A fight that was not foreseen. The game has already made its swaps and drawn its variant.
fn fight_in(rom: &Rom, during: &GameState) -> Result<Fight> {
    let formation = during.formation();
    // Whether a variant was drawn is not kept, but the pack of the map says so.
    let places = rom.places(&[formation])?;
    let here = places.iter().filter(|place| place.leg.map == Some(during.map()));
    let mut residents = here.flat_map(|place| &place.formations);
    let variant = residents.find(|resident| resident.sought && resident.random_variant);

    let mut scenario = ahead::against(variant.map_or(formation, |resident| resident.formation));
    scenario.random_variant = variant.is_some();
    scenario.swaps = Some(0);
    scenario.veldt = during.gau_may_appear();
    scenario.fight(Some(rom), Some(&during.save))
}

fn spelt_out(fight: &Fight) -> Scenario {
    let party = fight.lineups()[0].party().to_vec();
    let battle_speed = Some(fight.battle_speed());
    let mut scenario = Scenario { party, battle_speed, ..Scenario::default() };
    match fight.lineups() {
        [only] => scenario.formation = Some(FormationChoice::Listed(only.formation().clone())),
        four => scenario.variants = four.iter().map(|one| one.formation().clone()).collect(),
    }
    scenario
}
