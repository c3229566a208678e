//! The game's random number generator: 13 bytes, each of which gains its neighbour at every step.

use std::array;
use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use luckwright_core::{Error, Result, text};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};

/// The size of the state, which the game keeps at `$2DE0`.
pub const STATE_BYTES: usize = 13;

/// The steps after which a state on a cycle comes round again.
pub const PERIOD_STEPS: u32 = 104_832;

/// The steps after which any state is on a cycle.
pub const LEAD_IN_STEPS: u32 = 8;

type Bytes = [u8; STATE_BYTES];

/// A byte is kept with a spare bit for its carry, so that one addition serves seven of them.
const LANE_BITS: usize = 9;

/// The low eight bits of each of seven lanes.
const LANE_MASK: u64 = ((1 << (7 * LANE_BITS)) - 1) / ((1 << LANE_BITS) - 1) * 0xFF;

/// 65,536 over each range, rounded up. For a range of 1 that wraps to 0, which is also right.
const RECIPROCALS: [u16; 256] = {
    let (mut table, mut range) = ([0; 256], 1);
    while range < table.len() {
        table[range] = (u16::MAX / range as u16).wrapping_add(1);
        range += 1;
    }
    table
};

/// A step also adds 1, 2, 3 and 5 to the first four bytes. This state it leaves alone, so measured
/// from here it only adds the neighbours.
const FIXED_POINT: Bytes = [0, 0xFF, 0xFE, 0xFD, 0xFB, 0, 0, 0, 0, 0, 0, 0, 0];

/// The generator. As text it is 26 hex digits, `s0` first.
///
/// ```
/// use luckwright_rogue::generator::Rng;
///
/// let mut rng = Rng::default();
/// rng.jump(2);
/// assert_eq!(rng.to_string(), "04070b0a000000000000000001");
/// assert_eq!(rng.rnd(3), 1);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rng {
    /// The even bytes and the odd ones, lowest first, each less that of [`FIXED_POINT`].
    lanes: [u64; 2],
}

impl Default for Rng {
    fn default() -> Self {
        Self::new([0; STATE_BYTES])
    }
}

impl fmt::Debug for Rng {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rng").field(&self.bytes()).finish()
    }
}

impl Rng {
    /// The generator with these bytes, `s0` first.
    #[inline]
    pub fn new(bytes: [u8; STATE_BYTES]) -> Self {
        let mut rng = Self { lanes: [0; 2] };
        for (index, byte) in bytes.into_iter().enumerate() {
            rng.lanes[index % 2] |= in_lane(index, byte.wrapping_sub(FIXED_POINT[index]));
        }
        rng
    }

    /// The state, `s0` first.
    #[inline]
    pub fn bytes(&self) -> [u8; STATE_BYTES] {
        array::from_fn(|index| self.byte(index))
    }

    #[inline(always)]
    pub(crate) fn byte(&self, index: usize) -> u8 {
        ((self.lanes[index % 2] >> (index / 2 * LANE_BITS)) as u8).wrapping_add(FIXED_POINT[index])
    }

    /// Moves on by one step.
    #[inline(always)]
    pub fn step(&mut self) {
        let [even, odd] = self.lanes;
        // The neighbour of s12 is s0.
        let after_even = odd | even << (6 * LANE_BITS);
        let after_odd = even >> LANE_BITS;
        self.lanes = [even.wrapping_add(after_even) & LANE_MASK, (odd + after_odd) & LANE_MASK];
    }

    /// Moves on by any number of steps, in time that grows only with the number's digits.
    pub fn jump(&mut self, steps: u64) {
        // A step multiplies by 1 + x among polynomials with x^13 = 1, x being "take the neighbour".
        let mut factor: Bytes = array::from_fn(|i| u8::from(i == 0 || i == STATE_BYTES - 1));
        let mut offset: Bytes = array::from_fn(|i| self.byte(i).wrapping_sub(FIXED_POINT[i]));
        for bit in 0..u64::BITS - steps.leading_zeros() {
            if steps >> bit & 1 == 1 {
                offset = convolve(&offset, &factor);
            }
            factor = convolve(&factor, &factor);
        }
        *self = Self::new(array::from_fn(|i| offset[i].wrapping_add(FIXED_POINT[i])));
    }

    /// Goes back along the state's cycle.
    ///
    /// # Errors
    /// If the state is on no cycle, as after a look at the keyboard: its past is then ambiguous.
    pub fn rewind(&mut self, steps: u64) -> Result<()> {
        let sum = |bytes: Bytes| bytes.into_iter().fold(0, u8::wrapping_add);
        if sum(self.bytes()) != sum(FIXED_POINT) {
            return Err(Error::new("this state is on no cycle, so it has no one past")
                .with_help("only a state whose bytes add up to 245 (mod 256) can go back"));
        }
        let period = u64::from(PERIOD_STEPS);
        self.jump(period - steps % period);
        Ok(())
    }

    /// `s0 mod range`, then a step. A range of 0 gives 0 and takes no step.
    #[inline(always)]
    pub fn rnd(&mut self, range: u8) -> u8 {
        if range == 0 {
            return 0;
        }
        // The fraction of `s0 / range`, times the range. Division took a fifth of a search.
        let fraction = u16::from(self.byte(0)).wrapping_mul(RECIPROCALS[usize::from(range)]);
        let value = ((u32::from(fraction) * u32::from(range)) >> u16::BITS) as u8;
        self.step();
        value
    }

    /// `s0:s1 mod range`, then a step. A range of 0 gives 0 and takes no step.
    #[inline(always)]
    pub fn rnd16(&mut self, range: u16) -> u16 {
        let Some(value) = self.word().checked_rem(range) else { return 0 };
        self.step();
        value
    }

    /// The sum of `dice` dice, each `rnd16(sides) + 1`.
    pub fn roll(&mut self, dice: u8, sides: u16) -> u32 {
        (0..dice).map(|_| u32::from(self.rnd16(sides)) + 1).sum()
    }

    /// A look at the keyboard that finds `key` (0 for none). It changes `s0` and takes no step.
    pub fn poll(&mut self, key: u8) {
        self.add(0, key.wrapping_add(1));
    }

    /// What every 128th counted poll does with the clock's seconds.
    pub(crate) fn stir(&mut self, second: u8) {
        self.add(0, second);
        self.step();
    }

    #[inline]
    pub(crate) fn add(&mut self, index: usize, amount: u8) {
        self.lanes[index % 2] = (self.lanes[index % 2] + in_lane(index, amount)) & LANE_MASK;
    }

    #[inline(always)]
    pub(crate) fn word(&self) -> u16 {
        u16::from_be_bytes([self.byte(0), self.byte(1)])
    }
}

#[inline(always)]
fn in_lane(index: usize, byte: u8) -> u64 {
    u64::from(byte) << (index / 2 * LANE_BITS)
}

fn convolve(a: &Bytes, b: &Bytes) -> Bytes {
    array::from_fn(|i| {
        let term = |j: usize| a[j].wrapping_mul(b[(i + STATE_BYTES - j) % STATE_BYTES]);
        (0..STATE_BYTES).map(term).fold(0, u8::wrapping_add)
    })
}

impl fmt::Display for Rng {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.bytes().iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

/// Reads 13 bytes as memory viewers show them: run together or apart, with or without `$` or `0x`.
impl FromStr for Rng {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let wrong = |what: String| {
            Error::new(format!("{} {what}", text::quote(typed)))
                .with_help("give the 13 bytes at $2DE0 as 26 hex digits")
        };
        let lower = text::as_typed(typed).to_ascii_lowercase();
        let groups = lower.split(|c: char| c.is_whitespace() || ",:-_$".contains(c));
        let digits = groups.flat_map(|group| group.strip_prefix("0x").unwrap_or(group).chars());
        let digits: Option<Vec<u32>> = digits.map(|digit| digit.to_digit(16)).collect();
        let digits = digits.ok_or_else(|| wrong("is not hexadecimal".to_owned()))?;
        if digits.len() != 2 * STATE_BYTES {
            return Err(wrong(format!("has {} hex digits", digits.len())));
        }
        Ok(Self::new(array::from_fn(|i| (digits[2 * i] << 4 | digits[2 * i + 1]) as u8)))
    }
}

impl Serialize for Rng {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl JsonSchema for Rng {
    fn schema_name() -> Cow<'static, str> {
        "RogueState".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "pattern": "^[0-9a-f]{26}$" })
    }
}
