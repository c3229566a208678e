//! How the next battle starts, for each wait before its step.

use crate::plan::wait;
use crate::plan::wait::{Timing, Window};
use crate::rules::battle::{
    BattleType, Conditions, ENTITIES, Fight, Frame, Lineup, PARTY_SLOTS, StartUp,
};
use luckwright_core::Error;
use schemars::JsonSchema;
use serde::Serialize;

/// The next battle's start-ups.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NextBattle {
    /// The name of each entity on the field: one list, or one for each variant.
    pub names: Vec<[Option<String>; ENTITIES]>,
    /// The offset that the waits rest on; null if it is unknown and 0 is assumed.
    pub offset: Option<i32>,
    /// Waits of 0 to 59 frames.
    pub waits: Vec<Wait>,
    /// The runs of waits that give what is wanted, soonest first; null if nothing is wanted.
    pub windows: Option<Vec<Window>>,
}

/// What follows from waiting so long before the step that starts the battle.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Wait {
    /// In frames.
    pub wait: u8,
    /// What the counter reads on setting off.
    pub counter: Frame,
    /// What it reads when the game samples it.
    pub frame: Frame,
    /// Which of four formations it is, where that is drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<u8>,
    /// How the two sides face each other.
    pub battle_type: BattleType,
    /// Whether the party strikes first.
    pub preemptive: bool,
    /// Each entity's starting gauge, of 255.
    pub atb: [u8; ENTITIES],
    /// Whose gauge fills first.
    pub first: Option<String>,
    /// Whether that is one of the monsters.
    pub monster_first: bool,
    /// Whether it gives what is wanted; false if nothing is.
    pub wanted: bool,
}

/// A fight's 60 start-ups, which hold for as long as the party stands still.
#[derive(Debug)]
pub(super) struct Starts {
    pub(super) fight: Fight,
    /// Why what is wanted cannot be asked of this fight, if it cannot.
    pub(super) want_error: Option<Error>,
    names: Vec<[Option<String>; ENTITIES]>,
    /// By frame, each as if it were the one that no wait gives.
    by_frame: Vec<Wait>,
}

impl Starts {
    pub(super) fn new(fight: Fight, want: &[String]) -> Self {
        let parsed = Conditions::parse(&fight, want);
        let want = parsed.as_ref().ok().filter(|want| !want.is_empty());
        let name = |lineup: &Lineup, e: usize| lineup.entities()[e].present.then(|| lineup.name(e));
        let names = fight.lineups().iter().map(|lineup| std::array::from_fn(|e| name(lineup, e)));
        let names: Vec<[Option<String>; ENTITIES]> = names.collect();
        let wait = |start: StartUp| {
            let first = start.ready_order().first().copied();
            let names = &names[start.variant.map_or(0, usize::from)];
            Wait {
                wait: 0,
                counter: start.frame,
                frame: start.frame,
                variant: start.variant,
                battle_type: start.battle_type,
                preemptive: start.preemptive,
                atb: start.atb,
                first: first.and_then(|entity| names[entity].clone()),
                monster_first: first.is_some_and(|entity| entity >= PARTY_SLOTS),
                wanted: want.is_some_and(|want| want.hold(&start)),
            }
        };
        let (by_frame, want_error) = (fight.starts().map(wait).collect(), parsed.err());
        Self { fight, want_error, names, by_frame }
    }

    /// The waits with the counter at `now`.
    pub(super) fn next(&self, now: Frame, offset: Option<i32>, want: &[String]) -> NextBattle {
        let timing = Timing { now, offset: offset.unwrap_or(0).into(), every_fourth: false };
        let wait = |wait: u8| {
            let start = &self.by_frame[usize::from(timing.frame_after(wait).get() - 1)];
            Wait { wait, counter: now.after(wait.into()), ..start.clone() }
        };
        let want = Conditions::parse(&self.fight, want).ok().filter(|want| !want.is_empty());
        NextBattle {
            names: self.names.clone(),
            offset,
            waits: timing.waits().map(wait).collect(),
            windows: want.map(|want| wait::windows(&want, timing)),
        }
    }
}
