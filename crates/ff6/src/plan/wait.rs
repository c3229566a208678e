//! How long to wait for the start-up that is wanted.

use schemars::JsonSchema;
use serde::Serialize;

use crate::rules::battle::{Conditions, Frame};

/// The player's clock, and how finely it can be steered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// The frame counter at the earliest moment that the player could set off.
    pub now: Frame,
    /// The frames from setting off until the game samples the counter. In the game that is 57
    /// on a field map, 49 there with Sprint Shoes and 50 on the world map. For a scene or a hack it
    /// has to be [measured](crate::recover::battle::calibrate).
    pub offset: i64,
    /// Indoors a walk can only begin every fourth frame, of which `now` is one.
    pub every_fourth: bool,
}

impl Timing {
    /// The frames between one chance to set off and the next.
    pub fn stride(self) -> u8 {
        if self.every_fourth { 4 } else { 1 }
    }

    /// Each wait that the player can make before the counter comes round.
    pub fn waits(self) -> impl Iterator<Item = u8> {
        (0..Frame::COUNT).step_by(self.stride().into())
    }

    /// The frame that the battle starts on after that wait.
    pub fn frame_after(self, wait_frames: u8) -> Frame {
        self.now.after(self.offset).after(wait_frames.into())
    }
}

/// Waits in a row that all give what is wanted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Window {
    /// The shortest of them, in frames.
    pub wait: u8,
    /// What the counter reads when that wait is over.
    pub counter: Frame,
    /// For how many frames the window stays open.
    pub width: u8,
    /// The frames that the battle starts on.
    pub frames: Vec<Frame>,
}

/// The windows of the next 60 frames, soonest first; none if waiting cannot give what is wanted.
pub fn windows(want: &Conditions<'_>, timing: Timing) -> Vec<Window> {
    let wanted = want.frames();
    let fits = |wait: u8| wanted.contains(&timing.frame_after(wait));
    let stride = timing.stride();
    let opens = |&wait: &u8| fits(wait) && (wait == 0 || !fits(wait - stride));
    let window = |wait: u8| {
        // The last window may run on past the point where the counter comes round.
        let run = timing.waits().map(|more| wait + more).take_while(|&wait| fits(wait));
        let frames: Vec<Frame> = run.map(|wait| timing.frame_after(wait)).collect();
        let width = frames.len() as u8 * stride;
        Window { wait, counter: timing.now.after(wait.into()), width, frames }
    };
    timing.waits().filter(opens).map(window).collect()
}
