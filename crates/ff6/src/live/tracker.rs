//! Notices, from one reading to the next, that a step has set off or a battle has begun.

use super::game_state::GameState;
use super::screen::Screen;
use crate::rules::battle::Frame;
use crate::rules::battle::approach::PAD_PERIOD;

/// The counter stands at the sampled value for a battle's first 40 frames. So many readings of one
/// value are more than a frame that was read twice.
const STANDING_READINGS: u32 = 4;
/// If it was not seen standing, the battle's values are compared once it has moved this far.
const SETTLE_FRAMES: u32 = 20;
/// A roll this old did not start the battle that follows it.
const MAX_ROLL_AGE_FRAMES: u32 = 300;

/// When the step count last went up, which it does as a step sets off.
#[derive(Clone, Copy, Debug)]
pub(super) struct SetOff {
    /// The latest counter on which it can have happened.
    pub(super) counter: Frame,
    /// On how many frames, up to that one, it can have happened.
    pub(super) spread: u8,
}

/// The step that rolled a random battle.
#[derive(Clone, Debug)]
pub(super) struct BattleRoll {
    /// The game just before the roll.
    pub(super) before: GameState,
    pub(super) set_off: Option<SetOff>,
    age_frames: u32,
}

/// A battle whose values are ready to be compared.
#[derive(Debug, Default)]
pub(super) struct NewBattle {
    pub(super) roll: Option<BattleRoll>,
    /// Whether it was seen from its start, before any script or spell could change it.
    pub(super) from_start: bool,
    /// The frame that it started on, if that could be read.
    pub(super) frame: Option<Frame>,
}

#[derive(Debug, Default)]
enum Stage {
    #[default]
    Outside,
    Starting {
        battle: NewBattle,
        readings: u32,
        frames: u32,
    },
    Reported,
}

#[derive(Debug, Default)]
pub(super) struct Tracker {
    last: Option<GameState>,
    set_off: Option<SetOff>,
    /// The step that set off last has not arrived.
    is_stepping: bool,
    roll: Option<BattleRoll>,
    stage: Stage,
}

impl Tracker {
    /// Forgets what rests on readings having come without a gap.
    pub(super) fn interrupt(&mut self) {
        let stage = match self.stage {
            Stage::Reported => Stage::Reported,
            _ => Stage::Outside,
        };
        *self = Self { stage, ..Self::default() };
    }

    /// The step that is under way, which has yet to roll.
    pub(super) fn step_under_way(&self) -> Option<SetOff> {
        self.set_off.filter(|_| self.is_stepping)
    }

    /// Whether a step has rolled a battle that has not begun.
    pub(super) fn has_rolled_battle(&self) -> bool {
        self.roll.is_some()
    }

    /// Gives each battle once.
    pub(super) fn see(&mut self, now: &GameState) -> Option<NewBattle> {
        if !now.screen.holds_the_game() {
            *self = Self::default();
            return None;
        }
        let last = self.last.replace(now.clone());
        let clocks = last.as_ref().and_then(GameState::frame).zip(now.frame());
        let elapsed = clocks.map_or(0, |(then, now)| then.until(now));
        if now.screen == Screen::Battle {
            return self.see_battle(last.as_ref(), now, elapsed);
        }
        self.stage = Stage::Outside;
        self.see_walk(&last?, now, elapsed);
        None
    }

    fn see_battle(
        &mut self,
        last: Option<&GameState>,
        now: &GameState,
        elapsed: u8,
    ) -> Option<NewBattle> {
        // The counters stand still in a battle, so a change means that a save state was loaded.
        let from_start = last.is_some_and(|last| last.counters() == now.counters());
        let roll = self.roll.take().filter(|_| from_start);
        self.is_stepping = false;
        let (mut battle, readings, frames) =
            match std::mem::replace(&mut self.stage, Stage::Reported) {
                Stage::Outside => (NewBattle { roll, from_start, frame: None }, 1, 0),
                _ if !from_start && last.is_some() => (NewBattle::default(), 1, 0),
                Stage::Starting { battle, readings, frames } => {
                    (battle, readings.saturating_add(1), frames + u32::from(elapsed))
                }
                Stage::Reported => return None,
            };
        let stands = frames == 0 && readings >= STANDING_READINGS && now.is_before_first_tick();
        if stands && battle.from_start {
            battle.frame = now.frame();
        }
        if battle.frame.is_some() || frames >= SETTLE_FRAMES {
            return Some(battle);
        }
        self.stage = Stage::Starting { battle, readings, frames };
        None
    }

    fn see_walk(&mut self, last: &GameState, now: &GameState, elapsed: u8) {
        let (old, new) = (last.counters(), now.counters());
        if now.steps() != last.steps() {
            self.set_off = set_off_between(last, now, elapsed);
            self.is_stepping = true;
        } else {
            let age = self.set_off.zip(now.frame()).map(|(step, now)| step.counter.until(now));
            self.is_stepping &= old == new && age.is_some_and(|age| age < now.step_frames());
        }
        if old == new {
            self.roll = self.roll.take().and_then(|roll| {
                let age_frames = roll.age_frames + u32::from(elapsed);
                (age_frames <= MAX_ROLL_AGE_FRAMES).then_some(BattleRoll { age_frames, ..roll })
            });
            return;
        }
        let rolled_battle = new.danger == 0
            && new.step_index == old.step_index.wrapping_add(1)
            && new.pack_index == old.pack_index.wrapping_add(1);
        self.roll = rolled_battle.then(|| BattleRoll {
            before: last.with_terrain_of(now),
            set_off: self.set_off.take(),
            age_frames: 0,
        });
    }
}

fn set_off_between(last: &GameState, now: &GameState, elapsed: u8) -> Option<SetOff> {
    let counter = now.frame().filter(|_| now.steps() == last.steps() + 1 && elapsed > 0)?;
    // On a field map a step sets off only at phase 0, which pins it down among a few missed frames.
    let kept_pace = now.field_passes().wrapping_sub(last.field_passes()) == elapsed;
    if now.screen == Screen::Field && kept_pace && (now.phase() + 1..=PAD_PERIOD).contains(&elapsed)
    {
        return Some(SetOff { counter: counter.after(-i64::from(now.phase())), spread: 1 });
    }
    Some(SetOff { counter, spread: elapsed })
}
