//! The draws of an action: how each reads its byte, and what it is for.

use luckwright_core::Trace;

use crate::generator::{BattleGenerator, Table};

/// What a routine makes of a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Roll {
    Byte,
    /// The byte modulo a power of two.
    Remainder(u8),
    /// The byte scaled to less than this.
    Below(u8),
}

impl Roll {
    pub(crate) const COIN: Self = Self::Remainder(2);
    pub(crate) const PERCENT: Self = Self::Below(100);

    /// How many values it can give.
    pub(crate) fn values(self) -> u16 {
        match self {
            Self::Byte => 256,
            Self::Remainder(values) | Self::Below(values) => values.max(1).into(),
        }
    }
}

/// Declares each purpose with the address of its call and, for a test, what a low value and a high
/// one mean.
macro_rules! purposes {
    ($($name:ident $site:literal $($low:literal / $high:literal)?,)*) => {
        /// What a draw is for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Purpose {
            $($name),*
        }

        impl Purpose {
            pub(crate) fn site(self) -> &'static str {
                match self {
                    $(Self::$name => concat!("C2/", $site)),*
                }
            }

            pub(crate) fn meanings(self) -> &'static [&'static str] {
                match self {
                    $(Self::$name => &[$($low, $high)?]),*
                }
            }
        }
    };
}

purposes! {
    OnlyTarget "5236",
    Theft "39D1" "the theft succeeds" / "the theft fails",
    TheftSlot "39D9" "the rare slot" / "the common slot",
    Gau "484C" "Gau appears" / "Gau stays away",
    Shadow "4866" "Shadow leaves" / "Shadow stays",
    ShadowStays "4866",
    Drop "5F1E" "the rare drop" / "the common drop",
    Run "5C3D",
    Desperation "15E9" "a desperation attack, if one is left" / "no desperation attack",
    WeaponSpell "3651" "the weapon casts its spell" / "the weapon casts nothing",
    DogCounter "4CDF",
    BlackBelt "4D03" "the Black Belt counters, if its wearer can act" / "no counter",
    ThiefKnife "3E8B" "the blow will steal" / "the blow will not steal",
    Critical "3400" "a critical blow" / "no critical blow",
    CounterAim "3623",
    HawkEye "38FE" "the weapon is not thrown" / "the weapon is thrown, for more damage",
    Interceptor "2288" "Interceptor stays away" / "Interceptor may take the blow",
    StatusHit "23AB" "it passes magic block" / "it is dodged",
    Stamina "23B2" "stamina blocks it" / "it passes stamina",
    Image "232E" "the image is lost" / "the image stays",
    Hit "2394" "a hit" / "it is dodged",
    Parry "5236",
    ParryOrDog "5236",
    Damage "0CB0",
    Healing "0CB0",
    MorphPair "3A46" "the first two items" / "the last two items",
    MorphItem "3A4A" "the first of them" / "the second of them",
    Morph "3A6D" "Metamorph works" / "Metamorph fails",
    Levels "37AE" "it works" / "it fails",
    Sketch "3B4E" "the first move" / "the second move",
    Esper "37DE",
    Rage "0600" "the first move" / "the second move",
    Dance "05B6",
    Stumble "179D" "the dancer stumbles" / "the dance goes ahead",
    Choice "1A82",
    Half "5A2D" "slots 0 and 1" / "slots 2 and 3",
    Spread "58E8" "one target" / "all of them",
    Target "5236",
}

/// One call of the generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Draw {
    pub(crate) purpose: Purpose,
    pub(crate) index: u8,
    pub(crate) byte: u8,
    pub(crate) roll: Roll,
    pub(crate) value: u8,
    /// For a test, what the value had to be below.
    pub(crate) limit: Option<u16>,
}

/// Where the rules get their luck: the game's table, or the independent draws that guides assume.
pub(crate) trait Dice {
    fn roll(&mut self, roll: Roll, purpose: Purpose) -> u8;

    fn is_under(&mut self, roll: Roll, limit: u16, purpose: Purpose) -> bool;

    /// A draw that changes nothing but the index.
    fn discard(&mut self, roll: Roll, purpose: Purpose);

    /// Passes of the main loop, which move the index without a draw.
    fn pass(&mut self, passes: u16);

    /// Whether a coin is 1.
    fn coin(&mut self, purpose: Purpose) -> bool {
        !self.is_under(Roll::COIN, 1, purpose)
    }

    /// The game picks a target at random even when there is only one.
    fn pick_only_target(&mut self) {
        self.discard(Roll::Below(1), Purpose::OnlyTarget);
    }
}

/// The game's generator, telling a trace what each draw was for.
pub(crate) struct TableDice<'a, T> {
    table: &'a Table,
    generator: BattleGenerator<'a>,
    calls: u16,
    trace: &'a mut T,
}

impl<'a, T: Trace<Draw>> TableDice<'a, T> {
    pub(crate) fn new(table: &'a Table, index: u8, trace: &'a mut T) -> Self {
        Self { table, generator: BattleGenerator::new(table, index), calls: 0, trace }
    }

    pub(crate) fn index(&self) -> u8 {
        self.generator.index()
    }

    pub(crate) fn calls(&self) -> u16 {
        self.calls
    }

    #[inline]
    fn draw(&mut self, roll: Roll, limit: Option<u16>, purpose: Purpose) -> u8 {
        let value = match roll {
            Roll::Byte => self.generator.byte(),
            Roll::Remainder(modulus) => self.generator.byte() % modulus,
            Roll::Below(n) => self.generator.below(n),
        };
        self.calls += 1;
        let index = self.generator.index();
        let table = self.table;
        self.trace.record(|| Draw { purpose, index, byte: table.at(index), roll, value, limit });
        value
    }
}

impl<T: Trace<Draw>> Dice for TableDice<'_, T> {
    #[inline]
    fn roll(&mut self, roll: Roll, purpose: Purpose) -> u8 {
        self.draw(roll, None, purpose)
    }

    #[inline]
    fn is_under(&mut self, roll: Roll, limit: u16, purpose: Purpose) -> bool {
        u16::from(self.draw(roll, Some(limit), purpose)) < limit
    }

    #[inline]
    fn discard(&mut self, roll: Roll, purpose: Purpose) {
        self.draw(roll, None, purpose);
    }

    fn pass(&mut self, passes: u16) {
        let index = self.generator.index().wrapping_add(passes as u8);
        self.generator = BattleGenerator::new(self.table, index);
    }
}
