use std::fmt;

use num_integer::Integer;
use schemars::JsonSchema;
use serde::Serialize;

/// An exact chance: `count` of `of` equally likely cases. It is not reduced, because the
/// denominator says what was counted (60 frames, 256 bytes).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Odds {
    /// The cases in which it happens.
    count: u64,
    /// All cases.
    of: u64,
}

impl Odds {
    /// `count` of `of` cases.
    ///
    /// # Panics
    /// If `count` is more than `of`.
    pub fn new(count: u64, of: u64) -> Self {
        assert!(count <= of, "{count} of {of} is no chance");
        Self { count, of }
    }

    /// Counts the cases that are true.
    pub fn count(cases: impl IntoIterator<Item = bool>) -> Self {
        let (count, of) =
            cases.into_iter().fold((0, 0), |(count, of), hit| (count + u64::from(hit), of + 1));
        Self { count, of }
    }

    /// The cases in which it happens.
    pub fn hits(self) -> u64 {
        self.count
    }

    /// All cases.
    pub fn total(self) -> u64 {
        self.of
    }

    /// The same chance in lowest terms.
    #[must_use]
    pub fn reduced(self) -> Self {
        let divisor = self.count.gcd(&self.of).max(1);
        Self { count: self.count / divisor, of: self.of / divisor }
    }

    /// The chance from 0 to 1, for printing; 0 where there are no cases.
    pub fn to_f64(self) -> f64 {
        self.count as f64 / self.of.max(1) as f64
    }

    /// The chance as a percentage, such as `6.7%`. Only never is `0%` and only always is `100%`:
    /// digits are added until a rare case shows.
    pub fn percent(self) -> String {
        if self.count == 0 {
            return "0%".to_owned();
        }
        if self.count == self.of {
            return "100%".to_owned();
        }
        let margin = 100.0 * self.count.min(self.of - self.count) as f64 / self.of as f64;
        let digits = if margin >= 0.1 { 1 } else { (1.0 - margin.log10().floor()) as usize };
        format!("{:.digits$}%", 100.0 * self.to_f64())
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{} ({})", self.count, self.of, self.percent())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_case_never_prints_as_never_or_always() {
        assert_eq!(Odds::new(4, 60).percent(), "6.7%");
        assert_eq!(Odds::new(1, 3_932_160).percent(), "0.000025%");
        assert_eq!(Odds::new(99_999, 100_000).percent(), "99.9990%");
        assert_eq!(Odds::new(0, 60).percent(), "0%");
        assert_eq!(Odds::new(60, 60).percent(), "100%");
    }

    #[test]
    fn reduces() {
        assert_eq!(Odds::new(4, 60).reduced(), Odds::new(1, 15));
        assert_eq!(Odds::new(0, 0).reduced(), Odds::new(0, 0));
    }
}
