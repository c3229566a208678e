//! The builds of the game, and the few numbers from which each starts its generator.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use luckwright_core::{Error, Evidence, Locate, Result, names, number, text};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize, Serializer};

use crate::generator::{Rng, STATE_BYTES};

/// The program's first byte, which seeding reads along with the leftover byte below it.
const FIRST_PROGRAM_BYTE: u8 = 0x87;

/// A release of the game.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "RogueBuild")]
#[non_exhaustive]
pub enum Build {
    /// The disk of 1986. Unverified: its figures are inferred from a disassembly.
    #[default]
    Retail,
    /// Built from the NitrOS-9 project's source of 2024 to 2026.
    Nitros9,
    /// The same with the sound code.
    Nitros9Sound,
    /// Built from that project's first published source.
    #[serde(rename = "nitros9_2023")]
    Nitros9Of2023,
}

impl Build {
    /// Every build.
    pub const ALL: &[Self] =
        &[Self::Retail, Self::Nitros9, Self::Nitros9Sound, Self::Nitros9Of2023];

    /// The name in requests and seeds.
    pub fn name(self) -> &'static str {
        match self {
            Self::Retail => "retail",
            Self::Nitros9 => "nitros9",
            Self::Nitros9Sound => "nitros9_sound",
            Self::Nitros9Of2023 => "nitros9_2023",
        }
    }

    /// Where the seeding routine returns to. It adds this address to the state.
    pub fn return_address(self) -> u16 {
        match self {
            Self::Retail => 0xA0AB,
            Self::Nitros9 => 0x9D86,
            Self::Nitros9Sound => 0x9DB0,
            Self::Nitros9Of2023 => 0x9DB8,
        }
    }

    /// How well this build's answers are known.
    pub fn evidence(self) -> Evidence {
        if self == Self::Retail { Evidence::Disassembly } else { Evidence::OriginalCode }
    }

    /// What a user must be told along with an answer for this build.
    pub fn caveat(self) -> Option<&'static str> {
        (self == Self::Retail).then_some(
            "The retail build is unverified: its figures are inferred from a disassembly, \
             and no retail disk has been run.",
        )
    }
}

impl fmt::Display for Build {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Build {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        names::lookup("build", typed, Self::ALL.iter().map(|&build| (build.name(), build)))
    }
}

/// What the game adds to its generator when a game starts or is restored.
pub(crate) struct Seeding {
    pub(crate) process_id: u8,
    pub(crate) user_id: u16,
    pub(crate) return_address: u16,
    /// The word on the stack above the return address.
    pub(crate) stack_word: u16,
    pub(crate) second: u8,
    pub(crate) tick_after: u8,
}

impl Seeding {
    pub(crate) fn applied_to(&self, rng: Rng) -> Rng {
        let mut bytes = rng.bytes();
        bytes[0] = bytes[0].wrapping_add(self.process_id);
        for (at, word) in [(1, self.user_id), (3, self.return_address), (5, self.stack_word)] {
            let sum = u16::from_be_bytes([bytes[at], bytes[at + 1]]).wrapping_add(word);
            bytes[at..at + 2].copy_from_slice(&sum.to_be_bytes());
        }
        let mut rng = Rng::new(bytes);
        for (reading, index) in (0..).zip((1..STATE_BYTES).rev()) {
            let ticked = self.tick_after != 0 && reading >= self.tick_after;
            rng.add(index, self.second.wrapping_add(ticked.into()) % 60);
            rng.step();
        }
        rng
    }
}

/// All that decides a new game.
///
/// As text it is the build, then [`key_sum`](Self::key_sum) and [`stack_byte`](Self::stack_byte)
/// in hex, then the second: `retail-cfb7-03`. A tick (`-t11`), a user (`-u5`) and a foreign return
/// address (`-ra0b0`) follow only where there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Seed {
    /// The release.
    pub build: Build,
    /// The build's own, unless the program was changed.
    pub return_address: u16,
    /// The OS-9 user; 0 on an ordinary machine.
    pub user_id: u16,
    /// How many of the 12 clock readings came before the second changed; 0 if it did not.
    pub tick_after: u8,
    /// The clock's seconds when the name was entered, 0 to 59.
    pub second: u8,
    /// The leftover byte at `$5FFF`.
    pub stack_byte: u8,
    /// Keyboard polls, key codes and the process number, summed mod 256.
    pub key_sum: u8,
}

impl Seed {
    /// The base seeds of one build: those with no tick, for one user.
    pub(crate) const BASE_COUNT: u64 = 256 * 256 * 60;

    /// The highest [`tick_after`](Self::tick_after).
    pub(crate) const LAST_TICK: u8 = 11;

    /// A base seed of user 0.
    pub fn new(build: Build, key_sum: u8, stack_byte: u8, second: u8) -> Self {
        let return_address = build.return_address();
        Self { build, return_address, user_id: 0, tick_after: 0, second, stack_byte, key_sum }
    }

    /// Passes the seed on if a clock can give it.
    ///
    /// # Errors
    /// If `second` or `tick_after` is out of range.
    pub fn checked(self) -> Result<Self> {
        number::within(self.second, 0..=59).at("second")?;
        number::within(self.tick_after, 0..=Self::LAST_TICK).at("tick_after")?;
        Ok(self)
    }

    /// The generator just after seeding.
    pub fn rng(self) -> Rng {
        let seeding = Seeding {
            process_id: self.key_sum,
            user_id: self.user_id,
            return_address: self.return_address,
            stack_word: u16::from_be_bytes([self.stack_byte, FIRST_PROGRAM_BYTE]),
            second: self.second,
            tick_after: self.tick_after,
        };
        seeding.applied_to(Rng::default())
    }

    fn parse(lower: &str) -> Option<Result<Self>> {
        let parts: Vec<&str> = lower.split(['-', ' ', '_']).filter(|p| !p.is_empty()).collect();
        // The build's name may have hyphens of its own, so the rest is read from the end.
        let second_at = parts.iter().rposition(|part| !part.starts_with(['t', 'u', 'r']))?;
        let [build @ .., bytes, second] = &parts[..=second_at] else { return None };
        let bytes = Some(bytes).filter(|hex| hex.len() == 4 && !hex.starts_with('+'))?;
        let [key_sum, stack_byte] = u16::from_str_radix(bytes, 16).ok()?.to_be_bytes();
        let second = second.parse().ok()?;
        let mut seed = match Some(build).filter(|words| !words.is_empty())?.join("_").parse() {
            Ok(build) => Self::new(build, key_sum, stack_byte, second),
            Err(error) => return Some(Err(error)),
        };
        for part in &parts[second_at + 1..] {
            match part.split_at(1) {
                ("t", tick) => seed.tick_after = tick.parse().ok()?,
                ("u", user) => seed.user_id = user.parse().ok()?,
                (_, address) => seed.return_address = u16::from_str_radix(address, 16).ok()?,
            }
        }
        seed.checked().ok().map(Ok)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:02x}{:02x}-{:02}", self.build, self.key_sum, self.stack_byte, self.second)?;
        if self.tick_after != 0 {
            write!(f, "-t{}", self.tick_after)?;
        }
        if self.user_id != 0 {
            write!(f, "-u{}", self.user_id)?;
        }
        if self.return_address != self.build.return_address() {
            write!(f, "-r{:04x}", self.return_address)?;
        }
        Ok(())
    }
}

impl FromStr for Seed {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        Self::parse(&text::as_typed(typed).trim().to_ascii_lowercase()).unwrap_or_else(|| {
            Err(Error::new(format!("{} is not a seed", text::quote(typed))).with_help(
                "write it as retail-cfb7-03: the build, four hex digits, the second (0 to 59), \
                 and -t1 to -t11 if the clock ticked",
            ))
        })
    }
}

impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl JsonSchema for Seed {
    fn schema_name() -> Cow<'static, str> {
        "RogueSeed".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "examples": ["retail-cfb7-03"] })
    }
}
