//! Chances over the player's wounds, which one round changes by only a few.

/// How far a round can lower the player's hit points, and how far raise them.
pub(super) const MOST_LOST: usize = 6;
pub(super) const MOST_GAINED: usize = 2;

/// For each count of wounds, the chances of those from `MOST_GAINED` fewer to `MOST_LOST` more.
pub(super) type Band = Vec<[f64; MOST_GAINED + 1 + MOST_LOST]>;

/// A [`Band`] by its columns, without those that are all 0, each with its position.
pub(super) struct Diagonals(Vec<(usize, Vec<f64>)>);

impl Diagonals {
    pub(super) fn of(band: &Band) -> Self {
        let diagonal = |at: usize| (at, band.iter().map(|row| row[at]).collect::<Vec<f64>>());
        let all = (0..=MOST_GAINED + MOST_LOST).map(diagonal);
        Self(all.filter(|(_, shares)| shares.iter().any(|&share| share > 0.0)).collect())
    }

    /// Adds to `sums` where one of the monster's rounds takes the chances `from`.
    pub(super) fn spread(&self, from: &[f64], sums: &mut [f64]) {
        for (at, shares) in &self.0 {
            let first_from = MOST_GAINED.saturating_sub(*at).min(from.len());
            let first_to = at.saturating_sub(MOST_GAINED).min(sums.len());
            let moves = shares[first_from..].iter().zip(&from[first_from..]);
            for (sum, (share, chance)) in sums[first_to..].iter_mut().zip(moves) {
                *sum += share * chance;
            }
        }
    }
}

/// blows = entries + blows × `fails` × `staying`, after Gaussian elimination. Each pivot is the
/// chance of leaving a count of wounds for good, which is positive, so none need be swapped.
pub(super) struct Equations {
    /// Left of the diagonal the factors, on it the pivot's inverse, and right of it the rest.
    band: Band,
}

impl Equations {
    pub(super) fn new(staying: &Band, fails: f64) -> Self {
        let mut band: Band = staying.iter().map(|row| row.map(|share| -fails * share)).collect();
        band.iter_mut().for_each(|row| row[MOST_GAINED] += 1.0);
        for row in 0..band.len() {
            band[row][MOST_GAINED] = band[row][MOST_GAINED].recip();
            let pivot_row = band[row];
            for (down, later) in (1..=MOST_GAINED).zip(&mut band[row + 1..]) {
                let at = MOST_GAINED - down;
                later[at] *= pivot_row[MOST_GAINED];
                for right in 1..=MOST_LOST {
                    later[at + right] -= later[at] * pivot_row[MOST_GAINED + right];
                }
            }
        }
        Self { band }
    }

    /// Turns the chances of entering into the blows expected at each count of wounds.
    pub(super) fn solve(&self, chances: &mut [f64]) {
        // What the rows so far pass on to the next few, kept apart so that it stays in registers.
        let mut passed = [0.0; MOST_LOST + 1];
        for (chance, shares) in chances.iter_mut().zip(&self.band) {
            *chance = (*chance + passed[0]) * shares[MOST_GAINED];
            for down in 1..=MOST_LOST {
                passed[down - 1] = passed[down] - *chance * shares[MOST_GAINED + down];
            }
        }
        let mut passed = [0.0; MOST_GAINED + 1];
        for (chance, shares) in chances.iter_mut().zip(&self.band).rev() {
            *chance += passed[0];
            for up in 1..=MOST_GAINED {
                passed[up - 1] = passed[up] - *chance * shares[MOST_GAINED - up];
            }
        }
    }
}
