//! From battles that were seen, the delay between a counter reading and the game's own.
//! [`Conditions::frames`](crate::rules::battle::Conditions::frames) gives the frames that fit one battle.

use crate::rules::battle::Frame;

/// One battle: when the player set off, and the frames that fit what they then saw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    /// The frame counter as they set off.
    pub counter: Frame,
    /// The frames that the battle can have started on.
    pub frames: Vec<Frame>,
}

impl Trial {
    fn fits(&self, offset: u8, tolerance: u8) -> bool {
        let expected = self.counter.after(offset.into());
        self.frames
            .iter()
            .any(|&frame| expected.until(frame).min(frame.until(expected)) <= tolerance)
    }
}

/// The offsets, 0..=59, that fit every trial if each may have been `tolerance` frames out.
pub fn calibrate<'a>(trials: impl IntoIterator<Item = &'a Trial>, tolerance: u8) -> Vec<u8> {
    let mut offsets: Vec<u8> = (0..Frame::COUNT).collect();
    for trial in trials {
        offsets.retain(|&offset| trial.fits(offset, tolerance));
    }
    offsets
}

/// Each trial, by position, without which the others agree, and the offsets that they agree on.
pub fn odd_ones_out(trials: &[Trial], tolerance: u8) -> Vec<(usize, Vec<u8>)> {
    let without = |odd: usize| calibrate(trials[..odd].iter().chain(&trials[odd + 1..]), tolerance);
    (0..trials.len()).map(|odd| (odd, without(odd))).filter(|(_, left)| !left.is_empty()).collect()
}
