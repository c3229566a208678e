//! Odds counted over the 60 start-ups that the game can reach.

use luckwright_core::Odds;
use num_rational::Ratio;
use schemars::JsonSchema;
use serde::Serialize;

use crate::rules::battle::start_up::{VARIANTS, type_weights};
use crate::rules::battle::{BattleType, Fight, Frame, Lineup, StartUp};

/// How often something happens.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Chance {
    /// What happens, written as a condition.
    pub outcome: String,
    /// The frames on which it does.
    pub frames: Vec<Frame>,
    /// Of all 60 frames.
    pub odds: Odds,
    /// Of the 15 frames with each value of frame mod 4, which is all that waiting reaches indoors.
    pub by_frame_mod_4: [Odds; 4],
    /// What the rules would give if every draw were independent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nominal: Option<Odds>,
    /// The rules allow it, yet no frame gives it.
    pub never: bool,
}

impl Chance {
    /// The chance of starting on one of `frames`.
    pub fn of(outcome: impl Into<String>, frames: Vec<Frame>) -> Self {
        let hits = frames.iter().fold(0_u64, |hits, frame| hits | 1 << frame.get());
        let count = |phase: Option<u8>| {
            let reached = Frame::all().filter(|frame| phase.is_none_or(|p| frame.get() % 4 == p));
            Odds::count(reached.map(|frame| hits >> frame.get() & 1 == 1))
        };
        let (odds, by_frame_mod_4) = (count(None), [0, 1, 2, 3].map(|phase| count(Some(phase))));
        Self { outcome: outcome.into(), frames, odds, by_frame_mod_4, nominal: None, never: false }
    }

    fn with_nominal(self, nominal: Ratio<u64>) -> Self {
        let nominal = Odds::new(*nominal.numer(), *nominal.denom());
        Self { never: self.frames.is_empty() && nominal.hits() > 0, nominal: Some(nominal), ..self }
    }
}

/// The six ways that a battle can open. Each start-up is exactly one of them.
pub const OPENINGS: [(&str, BattleType, bool); 6] = [
    ("front, not preemptive", BattleType::Front, false),
    ("front, preemptive", BattleType::Front, true),
    ("side, not preemptive", BattleType::Side, false),
    ("side, preemptive", BattleType::Side, true),
    ("back", BattleType::Back, false),
    ("pincer", BattleType::Pincer, false),
];

/// The chance of each of the [`OPENINGS`], in their order.
pub fn openings(fight: &Fight) -> [Chance; 6] {
    let starts: Vec<StartUp> = fight.starts().collect();
    OPENINGS.map(|(outcome, battle_type, preemptive)| {
        let opens =
            |start: &StartUp| (start.battle_type, start.preemptive) == (battle_type, preemptive);
        let each =
            fight.lineups.iter().map(|lineup| nominal(fight, lineup, battle_type, preemptive));
        let mean = each.sum::<Ratio<u64>>() / fight.lineups.len() as u64;
        Chance::of(outcome, frames(&starts, opens)).with_nominal(mean)
    })
}

/// The chance of each opening that the rules allow, of each variant, and of each being ready first.
pub fn outcomes(fight: &Fight) -> Vec<Chance> {
    let starts: Vec<StartUp> = fight.starts().collect();
    let allowed = |chance: &Chance| chance.never || !chance.frames.is_empty();
    let mut chances: Vec<Chance> = openings(fight).into_iter().filter(allowed).collect();
    if fight.lineups.len() == VARIANTS {
        chances.extend((0..4).map(|variant| {
            let frames = frames(&starts, |start| start.variant == Some(variant));
            Chance::of(format!("variant {variant}"), frames).with_nominal(Ratio::new(1, 4))
        }));
    }
    let first = |start: &StartUp| {
        start.ready_order().first().map(|&entity| (entity, fight.lineup(start).name(entity)))
    };
    let mut leaders: Vec<(usize, String)> = starts.iter().filter_map(first).collect();
    leaders.sort();
    for (_, name) in leaders {
        let outcome = format!("{name} first");
        if !chances.iter().any(|chance| chance.outcome == outcome) {
            let leads = |start: &StartUp| first(start).is_some_and(|(_, first)| first == name);
            chances.push(Chance::of(outcome, frames(&starts, leads)));
        }
    }
    chances
}

fn frames(starts: &[StartUp], test: impl Fn(&StartUp) -> bool) -> Vec<Frame> {
    starts.iter().filter(|start| test(start)).map(|start| start.frame).collect()
}

fn nominal(
    fight: &Fight,
    lineup: &Lineup,
    battle_type: BattleType,
    preemptive: bool,
) -> Ratio<u64> {
    let weights = type_weights(&fight.rules, lineup);
    let total: u64 = weights.clone().map(|(_, weight)| u64::from(weight)).sum();
    let own = weights.filter(|&(kind, _)| kind == battle_type).map(|(_, weight)| u64::from(weight));
    let threshold = u64::from(lineup.preemptive_threshold(battle_type).unwrap_or(0));
    let bytes = if preemptive { threshold } else { 256 - threshold };
    Ratio::new(own.sum::<u64>() * bytes, total * 256)
}
