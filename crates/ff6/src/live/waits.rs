//! How the next battle starts, for each wait before the press.

use std::sync::Arc;

use luckwright_core::Error;
use schemars::JsonSchema;
use serde::Serialize;

use super::game_state::GameState;
use super::tracker::SetOff;
use crate::plan::press::{self, Advice, Press, PressClock};
use crate::plan::wait::Window;
use crate::rules::battle::approach::Approach;
use crate::rules::battle::{
    BattleType, Conditions, ENTITIES, Fight, Frame, Lineup, PARTY_SLOTS, StartUp,
};

/// The next battle's start-ups.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NextBattle {
    /// The name of each entity on the field: one list, or one for each variant.
    pub names: Vec<[Option<String>; ENTITIES]>,
    /// The offset that the waits rest on: the game's own, or one that was given or measured.
    pub offset: i32,
    /// The steps to walk without stopping after the press; 0 if the last is already under way.
    pub steps: u32,
    /// `$0047` mod 4; null on the world map.
    pub phase: Option<u8>,
    /// Waits of 0 to 59 frames. On a field map, four in a row give one frame.
    pub waits: Vec<Wait>,
    /// The frames in reach, soonest first: 15 on a field map and 60 on the world map.
    pub presses: Vec<Press>,
    /// The runs of waits that give what is wanted, soonest first; null if nothing is wanted.
    pub windows: Option<Vec<Window>>,
    /// If there is none: by how many frames closing the menu later is the cheapest way to one.
    pub menu_delay: Option<u8>,
    /// What a press gives now, and when to press for what is wanted.
    pub advice: Vec<Advice>,
    #[serde(skip)]
    by_frame: Arc<[Wait]>,
}

impl NextBattle {
    /// How it starts on that frame.
    pub fn start_on(&self, frame: Frame) -> &Wait {
        &self.by_frame[usize::from(frame.get() - 1)]
    }
}

/// What follows from waiting so long, and then walking to the battle without stopping.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Wait {
    /// In frames.
    pub wait: u8,
    /// What the counter reads at the press.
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

impl Wait {
    /// `front`, or `side, preemptive, variant 2`.
    pub fn opening(&self) -> String {
        let preemptive = if self.preemptive { ", preemptive" } else { "" };
        let variant = self.variant.map(|variant| format!(", variant {variant}"));
        format!("{}{preemptive}{}", self.battle_type, variant.unwrap_or_default())
    }

    fn in_words(&self) -> String {
        let first = self.first.as_ref().map(|name| format!("; {name} is ready first"));
        format!("frame {}: {}{}", self.frame, self.opening(), first.unwrap_or_default())
    }
}

/// A party on its way to a random battle.
pub(super) struct Walker<'a> {
    pub(super) game: &'a GameState,
    pub(super) now: Frame,
    pub(super) offset: i32,
    /// The rolls up to the one that starts the battle.
    pub(super) rolls: u32,
    pub(super) under_way: Option<SetOff>,
}

/// A fight's 60 start-ups, which hold for as long as the party and the next formation do.
#[derive(Debug)]
pub(super) struct Starts {
    pub(super) fight: Fight,
    /// Why what is wanted cannot be asked of this fight, if it cannot.
    pub(super) want_error: Option<Error>,
    /// The frames that give what is wanted, if anything is.
    wanted: Option<Vec<Frame>>,
    names: Vec<[Option<String>; ENTITIES]>,
    /// By frame, each as if it were the one that no wait gives.
    by_frame: Arc<[Wait]>,
}

impl Starts {
    pub(super) fn new(fight: Fight, want: &[String]) -> Self {
        let parsed = Conditions::parse(&fight, want);
        let wanted = parsed.as_ref().ok().filter(|want| !want.is_empty()).map(Conditions::frames);
        let want_error = parsed.err();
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
                wanted: wanted.as_ref().is_some_and(|wanted| wanted.contains(&start.frame)),
            }
        };
        let by_frame = fight.starts().map(wait).collect();
        Self { fight, want_error, wanted, names, by_frame }
    }

    fn waits(&self, now: Frame, frame_after: impl Fn(u8) -> Frame) -> Vec<Wait> {
        let wait = |wait: u8| {
            let start = &self.by_frame[usize::from(frame_after(wait).get() - 1)];
            Wait { wait, counter: now.after(wait.into()), ..start.clone() }
        };
        (0..Frame::COUNT).map(wait).collect()
    }

    pub(super) fn next(&self, walker: &Walker<'_>) -> NextBattle {
        let Walker { game, now, offset, rolls, under_way } = *walker;
        let place = game.place();
        let steps = rolls - u32::from(under_way.is_some());
        let mut next = NextBattle {
            names: self.names.clone(),
            offset,
            steps,
            phase: place.has_phase().then(|| game.phase()),
            waits: Vec::new(),
            presses: Vec::new(),
            windows: self.wanted.as_ref().map(|_| Vec::new()),
            menu_delay: None,
            advice: Vec::new(),
            by_frame: self.by_frame.clone(),
        };
        // A step that set off between two readings is placed only to within their distance.
        let about = if under_way.is_some_and(|step| step.spread > 1) { "about " } else { "" };
        if let Some(last_step) = under_way.filter(|_| steps == 0) {
            next.waits = self.waits(now, |_| last_step.counter.after(offset.into()));
            next.advice
                .push(Advice::new("This step", about.to_owned() + &next.waits[0].in_words()));
            return next;
        }
        let approach = Approach { place, is_sprinting: game.is_sprinting(), steps, offset };
        let frames_left = |step: SetOff| game.step_frames().saturating_sub(step.counter.until(now));
        let busy_frames = under_way.map_or(0, |step| frames_left(step).saturating_sub(1));
        let clock = PressClock { approach, now, phase: game.phase(), busy_frames };
        let plan = clock.plan(self.wanted.as_deref());

        next.waits = self.waits(now, |wait| clock.frame_after(wait));
        let label = if under_way.is_some() { "Walk on" } else { "Press now" };
        next.advice.push(Advice::new(label, about.to_owned() + &next.waits[0].in_words()));
        next.advice.extend(plan.advice);
        if self.wanted.as_ref().is_some_and(Vec::is_empty) {
            next.advice.push(Advice::new("Wanted", "no frame gives it in this battle"));
        }
        next.advice.extend(plan.menu_delay.map(|_| press::menu_advice()));
        next.advice.extend(press::walk_advice(approach).filter(|_| self.wanted.is_some()));
        next.presses = plan.presses;
        next.windows = self.wanted.as_ref().map(|_| plan.windows);
        next.menu_delay = plan.menu_delay;
        next
    }
}
