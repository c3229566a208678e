//! What each draw of an action decided.

use super::damage::LEAST_VARIANCE;
use super::dice::{Draw, Purpose, Roll};
use super::skills::dance_move;

impl Draw {
    /// The `n` of `below(n)`, or 256 where the routine is given the whole byte.
    pub(crate) fn range(&self) -> u16 {
        match self.roll {
            Roll::Below(n) => n.into(),
            Roll::Byte | Roll::Remainder(_) => 256,
        }
    }

    pub(crate) fn describe(&self) -> String {
        match (self.limit, self.purpose.meanings()) {
            (Some(limit), [low, high]) => self.describe_test(limit, low, high),
            _ => self.describe_roll(),
        }
    }

    fn describe_test(&self, limit: u16, low: &str, high: &str) -> String {
        let value = self.value;
        let (meaning, not) = if u16::from(value) < limit { (low, "") } else { (high, "not ") };
        match self.roll {
            Roll::COIN => format!("{meaning}: the coin is {value}"),
            Roll::Remainder(modulus) => {
                format!("{meaning}: {value} (the byte mod {modulus}) is {not}below {limit}")
            }
            Roll::Byte | Roll::Below(_) => format!("{meaning}: {value} is {not}below {limit}"),
        }
    }

    fn describe_roll(&self) -> String {
        let value = u16::from(self.value);
        let values = self.roll.values();
        match self.purpose {
            Purpose::OnlyTarget => "nothing: it picks the only target".into(),
            Purpose::ShadowStays => "nothing: Shadow cannot leave this battle".into(),
            Purpose::CounterAim => "only whom a counter is aimed at".into(),
            Purpose::Run => format!("a run counter gains {}", value + 1),
            Purpose::DogCounter => match value {
                1 => "Interceptor counters with Takedown".into(),
                3 => "Interceptor counters with Wild Fang".into(),
                _ => "Interceptor does not counter".into(),
            },
            Purpose::ParryOrDog if value + 1 == values => "Interceptor takes the blow".into(),
            Purpose::Parry | Purpose::ParryOrDog => "only which parry is shown".into(),
            Purpose::Damage => format!("the damage is scaled by {}/256", LEAST_VARIANCE + value),
            Purpose::Healing => format!("the healing is scaled by {}/256", LEAST_VARIANCE + value),
            Purpose::Dance => format!("move {} of the dance's 4", dance_move(self.value) + 1),
            Purpose::Esper => format!("esper {} of {values}", value + 1),
            Purpose::Choice => format!("choice {value}, counted from 0"),
            _ => format!("target {} of {values}, from the top", value + 1),
        }
    }
}
