//! Restoring a game that was saved on the stairs, and going down at once.

use luckwright_core::{Error, Locate, Result, number, text};

use crate::generator::Rng;
use crate::rules::level::Setting;
use crate::rules::seed::Seeding;
use crate::rules::{Build, Seed};

/// Each time that this many counted polls have found no key, the game reads the clock.
pub(crate) const POLLS_PER_CLOCK: u8 = 128;

/// The key that goes down the stairs.
const DOWN: u8 = b'>';

/// The counted polls between the seeding and the wait for the first command.
const POLLS_AFTER_SEEDING: u8 = 3;

/// All that decides the generator after a restore.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Restore {
    /// The generator in the saved game.
    pub(crate) state: Rng,
    /// The saved game's count of polls, at `$2D73`.
    pub(crate) poll_count: u8,
    /// The first character of the file name as typed, which seeding finds on the stack.
    pub(crate) initial: u8,
    pub(crate) return_address: u16,
    pub(crate) process_id: u8,
    pub(crate) user_id: u16,
    pub(crate) second: u8,
    pub(crate) tick_after: u8,
    /// The polls that pass before `>` is typed, mod 256; `None` if it was typed ahead.
    pub(crate) waits: Option<u8>,
}

/// The generator with the count of the polls that lead to a reading of the clock.
struct Keyboard {
    rng: Rng,
    count: u8,
}

impl Keyboard {
    /// A counted poll that finds no key.
    fn poll(&mut self, second: u8) {
        self.rng.poll(0);
        self.count = (self.count + 1) % POLLS_PER_CLOCK;
        if self.count == 0 {
            self.rng.stir(second);
        }
    }
}

impl Restore {
    /// The first character of a file's name.
    pub(crate) fn initial_of(file_name: &str) -> Result<u8> {
        match file_name.as_bytes() {
            [first, ..] if file_name.bytes().all(|byte| byte.is_ascii_graphic()) => Ok(*first),
            _ => Err(Error::new(format!("{} is no OS-9 file name", text::quote(file_name)))
                .with_help("give the name as you type it after `rogue`, such as rogue.sav")),
        }
    }

    pub(crate) fn checked(self) -> Result<Self> {
        number::within(self.poll_count, 0..=POLLS_PER_CLOCK - 1).at("poll_count")?;
        number::within(self.second, 0..=59).at("second")?;
        number::within(self.tick_after, 0..=Seed::LAST_TICK).at("tick_after")?;
        Ok(self)
    }

    /// The generator as the next level starts to be built, and `setting` made ready for it.
    pub(crate) fn descend(&self, mut setting: Setting) -> (Rng, Setting) {
        let mut keyboard = Keyboard { rng: self.state, count: self.poll_count };
        match self.waits {
            None => keyboard.rng.poll(DOWN),
            Some(_) => keyboard.poll(self.second),
        }
        let seeding = Seeding {
            process_id: self.process_id,
            user_id: self.user_id,
            return_address: self.return_address,
            stack_word: u16::from_be_bytes([self.initial, 0]),
            second: self.second,
            tick_after: self.tick_after,
        };
        keyboard.rng = seeding.applied_to(keyboard.rng);
        let second = (self.second + u8::from(self.tick_after != 0)) % 60;
        for _ in 0..POLLS_AFTER_SEEDING {
            keyboard.poll(second);
        }
        if let Some(waits) = self.waits {
            keyboard.rng.add(0, waits);
            keyboard.rng.poll(DOWN);
        }
        setting.clock_during_build = (keyboard.count == POLLS_PER_CLOCK - 1).then_some(second);
        (keyboard.rng, setting)
    }

    /// Whether one of the counted polls, that of the level's building included, reads the clock.
    pub(crate) fn reads_clock_again(&self) -> bool {
        let polls = u8::from(self.waits.is_some()) + POLLS_AFTER_SEEDING + 1;
        self.poll_count + polls >= POLLS_PER_CLOCK
    }
}

impl Build {
    /// Where the seeding routine returns to when a game is restored.
    pub(crate) fn restore_address(self) -> u16 {
        match self {
            Self::Retail => 0x63FB,
            Self::Nitros9 => 0x63C8,
            Self::Nitros9Sound => 0x63CD,
            Self::Nitros9Of2023 => 0x63D5,
        }
    }

    /// Whether it starts a new game in place of any saved one, until it is patched.
    pub fn cannot_restore(self) -> bool {
        matches!(self, Self::Nitros9 | Self::Nitros9Sound)
    }

    /// What the owner of a saved game must be told, if this build cannot restore one.
    pub(crate) fn restore_warning(self) -> Option<String> {
        self.cannot_restore().then(|| {
            format!(
                "The {self} build cannot restore any saved game: it starts a new one instead. \
                 Unless you have done so, cure the game's disk with the patch that fixes restoring."
            )
        })
    }
}
