//! `ff6.lete`: the raft ride, and the seeds that make it short.

use crate::plan::resets::Way;
use crate::rules::field::lete;
use crate::rules::field::lete::{Fork, Landing, Ride, Trip};
use crate::rules::field::{Counters, HoldDown, seed_after};
use luckwright_core::{Cure, Error, Evidence, Locate, Odds, Progress, Result, number};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::resets::{ResetCosts, advice};
use crate::ops::files::Game;
use luckwright_request::{Blob, Request};

const MAX_LOOPS: u8 = 100;

/// The battles on the Lete River.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct LeteRequest {
    /// The event index (`$1F6D`) where the ride begins, if it is known.
    pub boarding: Option<u8>,
    /// In place of `boarding`: how far wandering people move the index from the seed before then.
    pub drift: Option<u8>,
    /// If the drift varies: the most that it may be.
    pub max_drift: Option<u8>,
    /// In place of `drift`: the player holds Down from the load in the hideout, which gives each
    /// seed the drift that was measured for it.
    pub hold_down: Option<HoldDown>,
    /// Where the ride begins. After a load in a cave there is no drift.
    #[serde(default)]
    pub from: Landing,
    /// How often to go round again at the second fork.
    #[serde(default)]
    pub loops: u8,
    /// Also the stretch that opens Terra's scenario.
    #[serde(default)]
    pub later: bool,
    /// The battles between the load and the ride, which move the formation counter.
    #[serde(default)]
    pub battles_before: u16,
    /// A ROM, if its tables may differ.
    pub rom_base64: Option<Blob>,
    /// The seed, which also gives the formations, and what resets cost. Work RAM is taken to be
    /// from where the ride begins.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub resets: ResetCosts,
}

/// The ride for one choice.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct LeteRide {
    /// The way at the first fork; null if the ride begins after it.
    pub fork: Option<Fork>,
    /// With the least drift.
    #[serde(flatten)]
    pub ride: Ride,
    /// The fewest and the most battles over the range of drifts.
    pub battle_range: [usize; 2],
}

/// The reply to [`LeteRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct LeteReply {
    /// The event index that the rides begin with, if it is known.
    pub boarding: Option<u8>,
    /// One for each choice, if it is.
    pub rides: Vec<LeteRide>,
    /// Going left or right: each number of battles, Ultros aside, and its odds over all indexes.
    pub odds: Vec<(usize, Odds)>,
    /// The indexes that give the fewest.
    pub best_boarding: Vec<u8>,
    /// With a drift: the seeds whose worst case is least.
    pub best_seeds: Vec<u8>,
    /// That worst case.
    pub best_seed_battles: Option<usize>,
    /// With a seed too: the resets to each of those seeds, cheapest first.
    pub ways: Vec<Way>,
    /// The cheapest of those in words.
    pub advice: Option<String>,
    /// If the raft cannot be reached from the seed given, why.
    pub no_answer: Option<String>,
    /// How it is known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for LeteRequest {
    const OP: &'static str = "ff6.lete";
    type Reply = LeteReply;

    fn answer(self, _: &dyn Progress) -> Result<LeteReply> {
        let game = Game::of_rom(self.rom_base64.as_ref())?;
        let (rom, mut notes) = (game.rom.as_ref(), game.notes());
        let loops = number::within(self.loops, 0..=MAX_LOOPS).at("loops")?;
        let trip = |fork| Trip { from: self.from, fork, loops, later: self.later };
        let drifts = self.drifts()?;
        let drifts_at = |seed: u8| match self.hold_down {
            Some(held) => held.drift(seed).into_iter().collect(),
            None => drifts.clone(),
        };
        let (boardings, packs) = self.beginning(drifts_at)?;
        let is_blocked = boardings.is_empty() && packs.is_some();
        let packs = packs.map(|packs| lete::packs_after(rom, packs, self.battles_before));
        let ride = |fork: Fork| {
            let counts =
                || boardings.iter().map(|&index| trip(fork).ride(rom, index, None).battles);
            Some(LeteRide {
                fork: (self.from == Landing::Boarding).then_some(fork),
                ride: trip(fork).ride(rom, *boardings.first()?, packs),
                battle_range: [counts().min()?, counts().max()?],
            })
        };
        let forks = if self.from == Landing::Boarding { &Fork::ALL[..] } else { &[Fork::Left] };

        // Left and right have the same chances and one forced battle each, so they count alike.
        let battles = trip(Fork::Left).battles_by_index(rom);
        let (best_boarding, _) = lete::best_seeds(&battles, &[0]).unwrap_or_default();
        let (best_seeds, best_seed_battles) = lete::best_seeds_by(&battles, drifts_at).unzip();
        let best_seeds = best_seeds.unwrap_or_default();
        let counts: std::collections::BTreeSet<usize> = battles.into_iter().collect();
        let odds = |count: usize| (count, Odds::count(battles.iter().map(|&own| own == count)));

        let drifted = self.from == Landing::Boarding && !drifts.is_empty();
        notes.extend(drifted.then(|| DRIFT_NOTE.to_owned()));
        notes.extend(self.hold_down.map(|_| HOLD_DOWN_NOTE.to_owned()));
        let ways = self.resets.ways_to(&best_seeds)?.unwrap_or_default();
        Ok(LeteReply {
            boarding: boardings.first().copied(),
            rides: forks.iter().copied().filter_map(ride).collect(),
            odds: counts.into_iter().map(odds).collect(),
            advice: ways.first().map(advice),
            no_answer: is_blocked.then(|| {
                "at this seed, holding Down does not get the party out of the hideout".to_owned()
            }),
            ways,
            best_boarding,
            best_seeds,
            best_seed_battles,
            evidence: if drifted { Evidence::Assumed } else { Evidence::Disassembly },
            notes,
        })
    }
}

impl LeteRequest {
    /// The event indexes that the ride may begin with, and the pack counters if they are known.
    fn beginning(&self, drifts_at: impl Fn(u8) -> Vec<u8>) -> Result<(Vec<u8>, Option<Counters>)> {
        let running = self.resets.running()?;
        let (index, packs) = match (&running, self.resets.present()?) {
            (Some(game), _) => (game.event_index(), Counters::of(game)),
            (None, Some((seed, loaded))) => {
                let seed = if loaded { seed } else { seed_after(seed, 1, 0) };
                (seed, Counters::seeded(seed, 0))
            }
            (None, None) => return Ok((self.boarding.into_iter().collect(), None)),
        };
        let drifts = drifts_at(index);
        let boardings = match self.boarding {
            Some(boarding) => vec![boarding],
            None if running.is_some() => vec![index],
            None if drifts.is_empty() && self.hold_down.is_none() => return Err(unknown_drift()),
            None => drifts.iter().map(|drift| index.wrapping_add(*drift)).collect(),
        };
        Ok((boardings, Some(packs)))
    }

    /// Every drift that is possible; none if that is unknown or depends on the seed.
    fn drifts(&self) -> Result<Vec<u8>> {
        if self.hold_down.is_some() && self.drift.or(self.max_drift).is_some() {
            let error = Error::new("holding Down fixes the drift of every seed");
            return Err(error.with_help("give `hold_down` or `drift`").at("hold_down"));
        }
        if self.hold_down.is_some() && self.from != Landing::Boarding {
            let error = Error::new("after a load on the river there is no drift");
            return Err(error.with_help("leave out `hold_down`").at("hold_down"));
        }
        match (self.drift, self.max_drift) {
            (None, None) if self.from != Landing::Boarding => Ok(vec![0]),
            (None, None) => Ok(Vec::new()),
            (None, Some(_)) => Err(unknown_drift()),
            (Some(least), most) => {
                let most = number::within(most.unwrap_or(least), least..=255).at("max_drift")?;
                Ok((least..=most).collect())
            }
        }
    }
}

fn unknown_drift() -> Error {
    Error::new("the event index drifts from the seed on the way to the raft, by an unknown amount")
        .with_help("hold Down from the load, whose drifts are known; or give the drift or the boarding value")
        .with_cure(Cure::SetKey("hold_down"))
        .at("drift")
}

const DRIFT_NOTE: &str = "the walk to the raft is not modelled: the drift depends on wandering \
                          people and on your timing, and is taken to be the same for every seed";
const HOLD_DOWN_NOTE: &str = "the drifts were measured on Snes9x, for a player who holds Down from \
                              the load until the map is left; standing still adds to them";
