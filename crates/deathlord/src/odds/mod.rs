//! What repeated tries come to. All of it takes successive draws to be independent.

pub mod reroll;

use luckwright_core::{Error, Odds, Result};
use schemars::JsonSchema;
use serde::Serialize;

/// The hit points that a failed smash costs.
const SMASH_MISS_HP: u64 = 2;

/// How many tries give at least one success with some certainty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Tries {
    /// The certainty, from 1 to 99.
    pub percent: u8,
    /// The fewest tries that reach it; `null` if no try can succeed.
    pub tries: Option<u64>,
}

impl Tries {
    /// The fewest tries at `odds` that succeed at least once, `percent` times in 100.
    ///
    /// ```
    /// use luckwright_core::Odds;
    /// use luckwright_deathlord::odds::Tries;
    ///
    /// assert_eq!(Tries::needed(Odds::new(88, 256), 99).tries, Some(11));
    /// ```
    pub fn needed(odds: Odds, percent: u8) -> Self {
        let percent = percent.clamp(1, 99);
        let tries = (odds.hits() > 0)
            .then(|| few_tries(odds, percent).unwrap_or_else(|| many_tries(odds, percent)));
        Self { percent, tries }
    }

    /// The hit points lost if all but the last of these tries are failed smashes.
    pub fn smash_hp(self) -> Option<u64> {
        self.tries.map(|tries| SMASH_MISS_HP.saturating_mul(tries - 1))
    }
}

/// Whole numbers decide while they fit. Only there can the chance land exactly on `percent`, where
/// a logarithm might round the wrong way.
fn few_tries(odds: Odds, percent: u8) -> Option<u64> {
    let odds = odds.reduced();
    let (mut failing, mut allowed) = (100, u128::from(100 - percent));
    let mut tries = 0;
    while failing > allowed {
        failing = u128::checked_mul(failing, (odds.total() - odds.hits()).into())?;
        allowed = allowed.checked_mul(odds.total().into())?;
        tries += 1;
    }
    Some(tries)
}

fn many_tries(odds: Odds, percent: u8) -> u64 {
    ((-f64::from(percent) / 100.0).ln_1p() / (-odds.to_f64()).ln_1p()).ceil() as u64
}

/// The mean number of tries up to the first success; `None` if no try can succeed.
pub fn mean_tries(odds: Odds) -> Option<f64> {
    (odds.hits() > 0).then(|| odds.total() as f64 / odds.hits() as f64)
}

/// The mean hit points that smashing a door open costs; `None` if it never opens.
pub fn mean_smash_hp(odds: Odds) -> Option<f64> {
    mean_tries(odds).map(|tries| SMASH_MISS_HP as f64 * (tries - 1.0))
}

/// A wall that may hide a door, and someone searching it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Suspicion {
    prior: f64,
    miss: f64,
}

impl Suspicion {
    /// `prior` is the chance, from 0 to 1, that a door is there; `search` the odds of finding one.
    ///
    /// # Errors
    /// If `prior` is no chance.
    pub fn new(prior: f64, search: Odds) -> Result<Self> {
        if !(0.0..=1.0).contains(&prior) {
            return Err(Error::new(format!("{prior:?} is not a chance"))
                .with_help("use 0 to 1, such as 0.25 for 25%"));
        }
        Ok(Self { prior, miss: 1.0 - search.to_f64() })
    }

    /// The chance that `failed` searches all miss a door that is there.
    pub fn missed(self, failed: u16) -> f64 {
        self.miss.powi(failed.into())
    }

    /// The chance that a door is there after `failed` empty searches, by Bayes' rule. `None` if
    /// they could not have been empty: a certain door and a search that cannot miss.
    pub fn after(self, failed: u16) -> Option<f64> {
        if self.prior == 1.0 {
            // Apart, because `missed` underflows to 0 long before it truly is 0.
            return (self.miss > 0.0 || failed == 0).then_some(1.0);
        }
        let hidden = self.prior * self.missed(failed);
        Some(hidden / (hidden + (1.0 - self.prior)))
    }

    /// The fewest empty searches that leave at most `percent` in 100 for a door; `None` if none do.
    pub fn searches_until(self, percent: u8) -> Option<u16> {
        // The slack lets a chance that lands exactly on the goal count despite rounding.
        let goal = f64::from(percent) / 100.0 + 1e-12;
        let last = if self.prior == 1.0 { 0 } else { u16::MAX };
        (0..=last).find(|&failed| self.after(failed).is_some_and(|chance| chance <= goal))
    }
}
