//! When to press the pad for the start-up that is wanted, and that advice in words.

use luckwright_core::words::{counted, list};
use schemars::JsonSchema;
use serde::Serialize;

use super::wait::Window;
use crate::rules::battle::Frame;
use crate::rules::battle::approach::{Approach, PAD_PERIOD};

/// An NTSC console shows 60.0988 frames a second.
const FRAME_MS: f64 = 16.639;
/// From opening the menu on a field map until the next step, if it is closed at once.
pub(crate) const MENU_COST_FRAMES: u32 = 97;
/// How far the counter moves in that time. It stands still while the map is drawn again.
pub(crate) const MENU_COUNTER_FRAMES: u8 = 39;

/// One thing to do or know, for a front end to show as it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Advice {
    /// What it is about, such as `Shortest wait`.
    pub label: String,
    /// The advice.
    pub text: String,
}

impl Advice {
    pub(crate) fn new(label: impl Into<String>, text: impl Into<String>) -> Self {
        Self { label: label.into(), text: text.into() }
    }
}

/// A frame that is in reach, and the presses that give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Press {
    /// The frames until the first of them; 0 if one is now.
    pub wait: u8,
    /// The counter at the first.
    pub counter: Frame,
    /// The counter at the last: 3 later on a field map, and the same on the world map.
    pub last_counter: Frame,
    /// The counter as the last step sets off.
    pub set_off: Frame,
    /// The frame that the battle starts on.
    pub frame: Frame,
    /// Whether that gives what is wanted; false if nothing is.
    pub wanted: bool,
}

/// What waiting reaches at one phase.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PhasePlan {
    /// `$0047` mod 4 at the counter that waits are counted from; null on the world map.
    pub phase: Option<u8>,
    /// The frames in reach, soonest first: 15 on a field map and 60 on the world map.
    pub presses: Vec<Press>,
    /// The runs of presses that give what is wanted, soonest first.
    pub windows: Vec<Window>,
    /// If there is none: by how many frames closing the menu later is the cheapest way to one.
    pub menu_delay: Option<u8>,
    /// What to do.
    pub advice: Vec<Advice>,
}

/// A party that is about to walk into a battle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PressClock {
    pub(crate) approach: Approach,
    pub(crate) now: Frame,
    /// `$0047` mod 4 at `now`.
    pub(crate) phase: u8,
    /// A step is under way, so any press of up to this wait only keeps the party in stride.
    pub(crate) busy_frames: u8,
}

impl PressClock {
    fn phase_after(self, wait: u8) -> u8 {
        (self.phase + wait % PAD_PERIOD) % PAD_PERIOD
    }

    /// The counter as the last step sets off, for a press after that wait.
    pub(crate) fn set_off_after(self, wait: u8) -> Frame {
        let wait = wait.max(self.busy_frames);
        self.now.after(i64::from(wait) + self.approach.frames_to_set_off(self.phase_after(wait)))
    }

    /// The frame that the battle starts on, for a press after that wait.
    pub(crate) fn frame_after(self, wait: u8) -> Frame {
        self.set_off_after(wait).after(self.approach.offset.into())
    }

    /// The waits at which a press begins to give another frame, until every one in reach has come.
    fn changes(self, more_frames: u8) -> impl Iterator<Item = u8> {
        let is_new =
            move |&wait: &u8| wait == 0 || self.frame_after(wait) != self.frame_after(wait - 1);
        (0..self.busy_frames + more_frames).filter(is_new)
    }

    fn presses(self, wanted: &[Frame]) -> Vec<Press> {
        let press = |wait: u8| {
            let frame = self.frame_after(wait);
            let (counter, last_counter) = self.approach.presses_for(frame);
            let set_off = self.set_off_after(wait);
            Press { wait, counter, last_counter, set_off, frame, wanted: wanted.contains(&frame) }
        };
        let in_reach = Frame::COUNT / self.approach.press_frames();
        self.changes(Frame::COUNT).take(in_reach.into()).map(press).collect()
    }

    fn windows(self, wanted: &[Frame]) -> Vec<Window> {
        let fits = |wait: u8| wanted.contains(&self.frame_after(wait));
        let opens = |&wait: &u8| fits(wait) && (wait == 0 || !fits(wait - 1));
        let window = |wait: u8| {
            // The last window may run on past the point where the counter comes round.
            let run: Vec<u8> = (wait..wait + Frame::COUNT).take_while(|&wait| fits(wait)).collect();
            let mut frames: Vec<Frame> = run.iter().map(|&wait| self.frame_after(wait)).collect();
            frames.dedup();
            frames.truncate((Frame::COUNT / self.approach.press_frames()).into());
            Window { wait, counter: self.now.after(wait.into()), width: run.len() as u8, frames }
        };
        self.changes(Frame::COUNT).filter(opens).map(window).collect()
    }

    /// Closing the menu a frame later leaves the party at the same phase a frame later. Gives the
    /// delay that reaches a wanted frame soonest, with the window.
    fn change_of_phase(self, wanted: &[Frame]) -> Option<(u8, Window)> {
        let after_delay = |delay: u8| {
            let later = Self { now: self.now.after(delay.into()), ..self };
            Some((delay, later.windows(wanted).into_iter().next()?))
        };
        let ways = (1..self.approach.press_frames()).filter_map(after_delay);
        let (delay, window) = ways.min_by_key(|(delay, window)| delay + window.wait)?;
        // The player comes back to all of the window, even if it has begun by `now`.
        let (counter, _) = self.approach.presses_for(window.frames[0]);
        let width = window.frames.len() as u8 * self.approach.press_frames();
        Some((delay, Window { counter, width, ..window }))
    }

    /// `wanted` is `None` if nothing is.
    pub(crate) fn plan(self, wanted: Option<&[Frame]>) -> PhasePlan {
        let wanted = wanted.unwrap_or_default();
        let windows = self.windows(wanted);
        let change = if windows.is_empty() { self.change_of_phase(wanted) } else { None };
        let mut advice = soonest_and_widest(&windows, press_in_words);
        if let Some((delay, window)) = &change {
            let text = format!(
                "no wanted frame is among the 15 in reach: close the menu {} late, then {}",
                counted(delay, "frame"),
                press_in_words(window)
            );
            advice.push(Advice::new("Change the phase", text));
        }
        PhasePlan {
            phase: self.approach.place.has_phase().then_some(self.phase),
            presses: self.presses(wanted),
            windows,
            menu_delay: change.map(|(delay, _)| delay),
            advice,
        }
    }
}

/// The soonest window, and the widest if that is another.
pub(crate) fn soonest_and_widest(windows: &[Window], words: fn(&Window) -> String) -> Vec<Advice> {
    let Some(soonest) = windows.first() else { return Vec::new() };
    let widest = windows.iter().rev().max_by_key(|window| window.width);
    let widest = widest.filter(|widest| widest.width > soonest.width);
    let advice = |label: &str, window: &Window| {
        Advice::new(label, format!("{}: {}", counted(window.wait, "frame"), words(window)))
    };
    let widest = widest.map(|widest| advice("Widest window", widest));
    [advice("Shortest wait", soonest)].into_iter().chain(widest).collect()
}

fn press_in_words(window: &Window) -> String {
    let last = window.counter.after(i64::from(window.width) - 1);
    let presses = counters_in_words(window.counter, last);
    let frames = match window.frames.as_slice() {
        [_, _, _, _, _, ..] => String::new(),
        few => format!(", for frame {}", list(few).replace(", ", " or ")),
    };
    format!("press at {presses}{frames}; open for {}", width_in_words(window))
}

/// `counter 5`, or `counter 58 to 1`.
pub(crate) fn counters_in_words(first: Frame, last: Frame) -> String {
    if first == last { format!("counter {first}") } else { format!("counter {first} to {last}") }
}

/// `4 frames (67 ms)`.
pub fn width_in_words(window: &Window) -> String {
    format!("{} ({:.0} ms)", counted(window.width, "frame"), f64::from(window.width) * FRAME_MS)
}

/// What the player does after the press.
pub(crate) fn walk_advice(approach: Approach) -> Option<Advice> {
    let text = match approach.steps {
        1 if approach.place.has_phase() => "hold the direction, since a tap can be missed".into(),
        1 => return None,
        steps => format!("hold the direction, and walk the {steps} steps without stopping"),
    };
    Some(Advice::new("Then", text))
}

/// How to act on a change of phase.
pub(crate) fn menu_advice() -> Advice {
    let text = format!(
        "late means later than the closing that gave this phase. If there was none, visit the menu \
         ({MENU_COST_FRAMES} frames), which sets the phase afresh, and read it again"
    );
    Advice::new("The menu", text)
}
