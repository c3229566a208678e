//! The draws of a start-up, as a trace holds them.

/// What a draw is for. A number is the entity that it is drawn for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// Which of four formations.
    Variant,
    /// The phase of timed effects.
    Timer(usize),
    /// A monster's vigor.
    Vigor(usize),
    /// The Condemned count.
    Condemned(usize),
    /// Front, back, pincer or side.
    BattleType,
    /// Whether it is preemptive.
    Preemptive,
    /// One of the ten gauge bonuses.
    Bonus(usize),
    /// The part of a gauge that comes from speed.
    Gauge(usize),
}

impl Purpose {
    /// The address of the instruction that calls the generator.
    pub fn site(self) -> &'static str {
        match self {
            Self::Variant => "C2/311A",
            Self::Timer(_) => "C2/2459",
            Self::Vigor(_) => "C2/2D5F",
            Self::Condemned(_) => "C2/09B7",
            Self::BattleType => "C2/525D",
            Self::Preemptive => "C2/2EB5",
            Self::Bonus(_) => "C2/5236",
            Self::Gauge(_) => "C2/25E1",
        }
    }
}

/// One call of the generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draw {
    /// What it is for.
    pub purpose: Purpose,
    /// Where in the table it read.
    pub index: u8,
    /// What it read.
    pub byte: u8,
    /// The `n` of `below(n)`, or 256 for a whole byte.
    pub range: u16,
    /// What the routine got; for a bonus, which of the ten.
    pub result: u8,
}
