//! Telling mixed bytes from those of a counter, a ramp or a wave.

/// How one byte moved over some calls. Each figure is a number of equally likely values that would
/// repeat as often as the real ones did.
#[derive(Clone, Copy)]
pub(super) struct Mixing {
    /// Of the steps from one value to the next. A counter has 1.
    pub steps: f32,
    /// Of the changes from one step to the next. A falling object and a sine wave have few.
    bends: f32,
    /// The mean size of those changes. What falls or swings has small ones.
    swerve: f32,
    /// Of the values, over how many different ones there are. Text and code are well under 1.
    evenness: f32,
    /// The mean size of a step. Random bytes have 64.
    jump: f32,
    pub values: usize,
}

impl Mixing {
    pub(super) fn of(bytes: &[u8]) -> Self {
        let steps = differences(bytes);
        let (variety, values) = variety(bytes);
        let bends = differences(&steps);
        Self {
            steps: self::variety(&steps).0,
            bends: self::variety(&bends).0,
            swerve: mean_size(&bends),
            evenness: variety / values as f32,
            jump: mean_size(&steps),
            values,
        }
    }

    pub(super) fn is_counter(self) -> bool {
        self.values > 1 && self.steps <= 3.0
    }

    /// With no counter in the state, few bends are no objection: `17 * x + 1` has just one.
    /// `slack` under 1 lowers the bar, for a short sample.
    pub(super) fn is_mixed(self, beside_counter: bool, slack: f32) -> bool {
        let is_rough = self.steps >= 10.0 * slack && self.bends >= 12.0 * slack;
        let leaps = !beside_counter && self.steps >= 7.0 * slack && self.jump >= 24.0 * slack;
        (is_rough || leaps) && self.evenness >= 0.6 * slack
    }

    /// The high byte of `257 * x + c` has one bend, as a falling object has, but a sharp one.
    pub(super) fn swerves(self, slack: f32) -> bool {
        self.steps >= 10.0 * slack && self.swerve >= 24.0 && self.evenness >= 0.6 * slack
    }
}

fn mean_size(changes: &[u8]) -> f32 {
    let total: u32 = changes.iter().map(|&change| u32::from((change as i8).unsigned_abs())).sum();
    total as f32 / changes.len() as f32
}

fn differences(bytes: &[u8]) -> Vec<u8> {
    bytes.windows(2).map(|pair| pair[1].wrapping_sub(pair[0])).collect()
}

/// One over the chance that two of the bytes are equal, at most 256; and how many values they have.
fn variety(bytes: &[u8]) -> (f32, usize) {
    let mut counts = [0_u32; 256];
    let (mut equal_pairs, mut values) = (0, 0);
    for &byte in bytes {
        let count = &mut counts[usize::from(byte)];
        equal_pairs += *count;
        values += usize::from(*count == 0);
        *count += 1;
    }
    let pairs = bytes.len() * bytes.len().saturating_sub(1) / 2;
    ((pairs as f32 / equal_pairs as f32).min(256.0), values)
}
