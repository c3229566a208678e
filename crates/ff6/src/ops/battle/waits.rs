//! The part of `ff6.frames` that says when to set off.

use luckwright_core::{Cure, Error, Evidence, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::plan::press::{self, Advice, PhasePlan, PressClock};
use crate::plan::wait::{self, Timing, Window};
use crate::rules::battle::approach::{Approach, PAD_PERIOD};
use crate::rules::battle::{Conditions, Frame, Scenario};

const NO_PLACE: &str = "with no `place`, the delay from setting off until the game samples the \
                        frame counter is unknown, and 0 is assumed. In the game it is 49 to 57 \
                        frames, or a whole scene: give the `place`, or a measured `offset`";
pub(super) const SCENE_NOT_MEASURED: &str = "a scripted battle starts after its scene, whose \
     length must be measured: count the frames from setting off onto its trigger until the counter \
     stops, or make a few trials, and give that as the `offset`";

/// When to set off.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct WaitPlan {
    /// The shortest wait in frames; null if no wait gives what is wanted, or the phase is unknown.
    pub wait: Option<u8>,
    /// Every window of the next 60 frames, soonest first; none if the phase is unknown.
    pub windows: Vec<Window>,
    /// The frames from setting off on the last step until the game samples the counter.
    pub offset: i32,
    /// With a `place`: what waiting reaches. An unknown phase gives one for each of the four.
    pub phases: Vec<PhasePlan>,
    /// What to do.
    pub advice: Vec<Advice>,
    /// How the waits are known.
    pub evidence: Evidence,
}

/// All that the keys of timing add to a reply.
#[derive(Default)]
pub(super) struct Waits {
    pub(super) plan: Option<WaitPlan>,
    /// Why no wait can be given, though some frame is wanted.
    pub(super) obstacle: Option<String>,
    pub(super) note: Option<&'static str>,
}

impl Waits {
    pub(super) fn new(scenario: &Scenario, want: &Conditions<'_>) -> Result<Self> {
        let needs_now = |key: &str| {
            Error::new(format!("`{key}` needs the frame counter's present value"))
                .with_help("give it as `now`")
                .with_cure(Cure::SetKey("now"))
                .at(key)
        };
        match (scenario.approach()?, scenario.now) {
            (_, None) if scenario.phase.is_some() => Err(needs_now("phase")),
            (Some(approach), _) => Ok(Self::for_place(scenario, approach, want)),
            (None, now) if scenario.place.is_some() => Ok(match now {
                Some(_) => Self { obstacle: Some(SCENE_NOT_MEASURED.into()), ..Self::default() },
                None => Self { note: Some(SCENE_NOT_MEASURED), ..Self::default() },
            }),
            (None, Some(now)) => Self::by_offset(scenario, now, want),
            (None, None) if scenario.every_fourth => Err(needs_now("every_fourth")),
            (None, None) if scenario.offset.is_some() => Err(needs_now("offset")),
            (None, None) => Ok(Self::default()),
        }
    }

    fn for_place(scenario: &Scenario, approach: Approach, want: &Conditions<'_>) -> Self {
        let now = scenario.now.unwrap_or(Frame::FIRST);
        let wanted = (!want.is_empty()).then(|| want.frames());
        let phases = match scenario.phase {
            None if approach.place.has_phase() => (0..PAD_PERIOD).collect(),
            phase => vec![phase.unwrap_or(0)],
        };
        let plan =
            |phase| PressClock { approach, now, phase, busy_frames: 0 }.plan(wanted.as_deref());
        let phases: Vec<PhasePlan> = phases.into_iter().map(plan).collect();

        let (mut advice, windows) = match phases.as_slice() {
            [known] => (known.advice.clone(), known.windows.clone()),
            each => (row_for_each_phase(each, now), Vec::new()),
        };
        if scenario.now.is_none() {
            advice.insert(0, Advice::new("Waits", format!("are counted from counter {now}")));
        }
        advice.extend(press::walk_advice(approach));
        advice.extend(phases.iter().find_map(|one| one.menu_delay).map(|_| press::menu_advice()));
        let plan = WaitPlan {
            wait: windows.first().map(|window| window.wait),
            windows,
            offset: approach.offset,
            phases,
            advice,
            evidence: want.evidence(),
        };
        Self { plan: Some(plan), ..Self::default() }
    }

    /// With no place, the player's own offset counts from setting off and not from a press.
    fn by_offset(scenario: &Scenario, now: Frame, want: &Conditions<'_>) -> Result<Self> {
        if want.is_empty() {
            let error = Error::new("there is nothing to wait for");
            let help =
                "add a `want`, such as preemptive, or a `place` to see what each press gives";
            return Err(error.with_help(help).at("now"));
        }
        let offset = scenario.offset.unwrap_or(0);
        let timing = Timing { now, offset: offset.into(), every_fourth: scenario.every_fourth };
        let windows = wait::windows(want, timing);
        let set_off_in_words = |window: &Window| {
            let width = press::width_in_words(window);
            format!("set off at counter {}; open for {width}", window.counter)
        };
        let plan = WaitPlan {
            wait: windows.first().map(|window| window.wait),
            advice: press::soonest_and_widest(&windows, set_off_in_words),
            windows,
            offset,
            phases: Vec::new(),
            evidence: scenario.offset.map_or(Evidence::Assumed, |_| want.evidence()),
        };
        let obstacle = want.obstacle(timing.waits().map(|wait| timing.frame_after(wait)));
        let cure = "that waiting reaches; close the menu 1 to 3 frames late to reach the others";
        Ok(Self {
            plan: Some(plan),
            obstacle: obstacle.map(|obstacle| format!("{obstacle} {cure}")),
            note: scenario.offset.is_none().then_some(NO_PLACE),
        })
    }
}

fn row_for_each_phase(phases: &[PhasePlan], now: Frame) -> Vec<Advice> {
    let unknown = format!("is not given: read $0047 mod 4 at counter {now}, and take that row");
    let row = |(plan, phase): (&PhasePlan, u8)| {
        let first = plan.advice.first()?;
        let wait = if plan.windows.is_empty() { "" } else { "wait " };
        Some(Advice::new(format!("Phase {phase}"), format!("{wait}{}", first.text)))
    };
    let rows = phases.iter().zip(0..).filter_map(row);
    [Advice::new("The phase", unknown)].into_iter().chain(rows).collect()
}
