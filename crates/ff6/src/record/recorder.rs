//! Follows a game from one reading to the next. It goes by what the counters have done since the
//! last reading, so no single frame has to be seen.

use luckwright_core::{Error, Result};

use super::history::{Doubt, Event, Fight, FightCause, History};
use super::sample::Sample;
use crate::files::rom::RANDOM_VARIANT;
use crate::files::save::Save;
use crate::live::Screen;
use crate::rules::field::Counters;

/// The counter keeps the battle's frame for at least this long after the battle screen opens.
const FRAME_HELD_FRAMES: f64 = 40.0;
/// The game itself never stands still for this long, so a longer gap is a pause or a lost link.
const MAX_STILL_FRAMES: u64 = 300;
/// More battles than this between two readings are taken for a loaded state.
const MAX_UNSEEN_BATTLES: u32 = 16;

/// Turns readings of work RAM into a route.
#[derive(Default)]
pub struct Recorder {
    pub(super) history: History,
    /// The last reading that differed from the one before it, and its time.
    seen: Option<(Sample, u64)>,
    /// The last reading of a game in play.
    pub(super) playing: Option<Sample>,
    /// Set from the title or the load screen until play begins.
    title: Option<Title>,
    battle: Option<OpenBattle>,
    danger_at_save: Option<u16>,
    pace: Pace,
}

#[derive(Clone, Copy, Default)]
struct Title {
    is_past_load_screen: bool,
    /// What may be play, or only the title's scenes over the last game's variables. It is believed
    /// once its counters move.
    unproved: Option<Sample>,
}

#[derive(Clone, Copy)]
struct OpenBattle {
    event: usize,
    /// When it was rolled, if the game has been in sight ever since.
    rolled_at: Option<u64>,
    is_on_screen: bool,
    /// The frame counter still stands at its first value.
    is_starting: bool,
}

/// How many of the game's frames pass in a unit of the recording's time. It is not 1 where lines
/// were left out, or under fast-forward.
#[derive(Default)]
struct Pace {
    frames: u64,
    time: u64,
}

impl Pace {
    fn measure(&mut self, before: &Sample, now: &Sample, elapsed: u64) {
        let is_walking = before.screen == now.screen && now.screen != Screen::Battle;
        let Some((from, to)) = before.frame.zip(now.frame).filter(|_| is_walking) else { return };
        let frames = u64::from(from.until(to));
        // A much longer time means that the counter stood still, as it does while a scene loads.
        if frames > 0 && elapsed <= 2 * frames + 1 {
            self.frames += frames;
            self.time += elapsed;
        }
    }

    fn ratio(&self) -> f64 {
        let ratio = self.frames as f64 / self.time as f64;
        // The edges of each stall pull the ratio a little way off a whole number.
        match ratio.round() {
            _ if self.time < 60 => 1.0,
            whole if (ratio / whole - 1.0).abs() < 0.05 => whole,
            _ => ratio,
        }
    }
}

/// The rolls made between two states of the counters.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Rolls {
    steps: u32,
    packs: u32,
}

impl Rolls {
    /// The salts count the laps of the indexes: 241 undoes the gain of 17, and 167 that of 23.
    fn between(from: Counters, to: Counters) -> Self {
        let count = |from: [u8; 2], to: [u8; 2], undo_gain: u8| {
            let laps = to[1].wrapping_sub(from[1]).wrapping_mul(undo_gain);
            u32::from(u16::from_le_bytes([to[0], laps]).wrapping_sub(from[0].into()))
        };
        Self {
            steps: count([from.step_index, from.step_salt], [to.step_index, to.step_salt], 241),
            packs: count([from.pack_index, from.pack_salt], [to.pack_index, to.pack_salt], 167),
        }
    }
}

impl Recorder {
    /// Takes a reading that holds the [`SPANS`](super::SPANS), made `time` frames after the first.
    ///
    /// # Errors
    /// If the reading is too short, or the play is past the limit.
    pub fn see(&mut self, work_ram: &[u8], time: u64) -> Result<()> {
        let now = Sample::of(work_ram).ok_or_else(|| {
            Error::new(format!("this work RAM has only {} bytes", work_ram.len()))
        })?;
        if self.seen.is_some_and(|(before, _)| before == now) {
            return Ok(());
        }
        let before = self.seen.replace((now, time));
        let elapsed = before.map_or(u64::MAX, |(_, then)| time.saturating_sub(then));
        match now.screen {
            Screen::Title | Screen::Load => {
                let is_past_load_screen = now.screen == Screen::Load;
                self.title = Some(Title { is_past_load_screen, unproved: None });
                self.battle = None;
            }
            Screen::Menu | Screen::Naming | Screen::Cutscene | Screen::Unknown => {}
            Screen::Loading | Screen::Field | Screen::World | Screen::Battle => {
                if let Some((before, _)) = before {
                    self.pace.measure(&before, &now, elapsed);
                }
                let moment = Moment { time, elapsed, work_ram };
                if self.is_past_title(&now, &moment)? {
                    self.follow(now, &moment)?;
                }
            }
        }
        Ok(())
    }

    /// Goes up whenever the route has changed.
    pub fn changes(&self) -> u64 {
        self.history.changes()
    }

    pub(super) fn frames_per_time(&self) -> f64 {
        self.pace.ratio()
    }

    /// Records the load, if there was one, once `now` is surely a game in play.
    fn is_past_title(&mut self, now: &Sample, moment: &Moment) -> Result<bool> {
        let Some(title) = &mut self.title else { return Ok(true) };
        let is_loaded = title.is_past_load_screen;
        let first = match title.unproved {
            _ if is_loaded && now.fresh_seed().is_some() => *now,
            Some(earlier) if earlier.counters != now.counters => earlier,
            _ => {
                title.unproved = Some(*now);
                return Ok(false);
            }
        };
        self.title = None;
        match first.counters.seed().filter(|_| is_loaded) {
            Some(seed) => self.load(seed, &first, moment)?,
            None => self.follow(first, moment)?,
        }
        Ok(true)
    }

    fn load(&mut self, seed: u8, now: &Sample, moment: &Moment) -> Result<()> {
        let is_unmoved = now.counters.step_index == seed;
        let danger = match is_unmoved {
            true => now.counters.danger,
            false => self.danger_at_save.unwrap_or(0),
        };
        self.history.drop_idle_start();
        let veldt_formations = moment.veldt_formations();
        self.history.push(Event::Load { seed, danger, veldt_formations })?;
        if !is_unmoved {
            self.history.push(Event::Doubt(Doubt::DangerAtLoad))?;
        }
        let loaded = Sample { counters: Counters::seeded(seed, danger), ..*now };
        let rolls = Rolls::between(loaded.counters, now.counters);
        self.danger_at_save = Some(danger);
        self.history.remember(&loaded);
        if rolls.packs <= MAX_UNSEEN_BATTLES {
            self.advance(&loaded, now, rolls, moment)?;
        }
        self.playing = Some(*now);
        Ok(())
    }

    fn follow(&mut self, now: Sample, moment: &Moment) -> Result<()> {
        let Some(before) = self.playing.replace(now) else { return self.jump(&now, moment) };
        let rolls = Rolls::between(before.counters, now.counters);
        let steps_begun = now.steps_begun.checked_sub(before.steps_begun);
        let is_possible = steps_begun.is_some_and(|begun| rolls.steps <= begun + 1)
            && rolls.packs <= MAX_UNSEEN_BATTLES
            && now.saves >= before.saves
            && (rolls.steps > 0 || now.counters.danger == before.counters.danger);
        let is_next = is_possible && rolls.steps <= 1 && rolls.packs <= 1;
        let is_unmoved = (now.counters, now.saves) == (before.counters, before.saves);
        if !is_next && !is_unmoved && self.history.go_back_to(&now) {
            self.battle = None;
            return self.history.push(Event::Doubt(Doubt::WentBack)).map(drop);
        }
        if !is_possible && !is_unmoved {
            return self.jump(&now, moment);
        }
        self.advance(&before, &now, rolls, moment)?;
        self.watch_battle(&before, &now, moment)
    }

    /// The game is somewhere that the play so far does not lead.
    fn jump(&mut self, now: &Sample, moment: &Moment) -> Result<()> {
        self.battle = None;
        let is_first = self.history.drop_idle_start();
        match now.fresh_seed() {
            Some(seed) if !is_first => return self.load(seed, now, moment),
            _ if is_first => {
                let veldt_formations = moment.veldt_formations();
                self.history.push(Event::Start { counters: now.counters, veldt_formations })?
            }
            _ => self.history.push(Event::Doubt(Doubt::Jumped))?,
        };
        self.history.remember(now);
        Ok(())
    }

    /// Records the steps, battles, saves and changes of map between two readings.
    fn advance(&mut self, before: &Sample, now: &Sample, rolls: Rolls, at: &Moment) -> Result<()> {
        let changes = self.history.changes();
        if now.saves > before.saves {
            self.danger_at_save = Some(before.counters.danger);
            self.history.push(Event::Save)?;
        }
        let is_new_map = now.footing.map != before.footing.map;
        if rolls.steps > 0 {
            self.walk(before, now, rolls)?;
        }
        if is_new_map {
            self.history.push(Event::NewMap)?;
        }
        if rolls.packs > 0 {
            self.roll_battles(before, now, rolls, at)?;
        }
        if self.history.changes() > changes {
            self.history.remember(now);
        }
        Ok(())
    }

    fn walk(&mut self, before: &Sample, now: &Sample, rolls: Rolls) -> Result<()> {
        // A step that leaves a map does not roll, so the rolls were made on the old one.
        let is_new_map = now.footing.map != before.footing.map;
        let mut footing = if is_new_map { before.footing } else { now.footing };
        // A battle latches a new zone only after its formation was drawn from the old.
        if let (Some(outdoors), Some(earlier)) = (&mut footing.outdoors, before.footing.outdoors)
            && rolls.packs > 0
        {
            outdoors.latched = earlier.latched;
        }
        self.history.push(Event::Steps { footing, count: rolls.steps })?;
        if is_new_map || (rolls.steps > 1 && now.footing != before.footing) {
            self.history.push(Event::Doubt(Doubt::Ground { steps: rolls.steps }))?;
        }
        Ok(())
    }

    fn roll_battles(
        &mut self,
        before: &Sample,
        now: &Sample,
        rolls: Rolls,
        moment: &Moment,
    ) -> Result<()> {
        // A random battle clears danger; without one, each step adds the same multiple of 32.
        let gain = now.counters.danger.checked_sub(before.counters.danger).map(u32::from);
        let is_steady = |gain: u32| gain > 0 && gain.is_multiple_of(32 * rolls.steps);
        let cause = match rolls.steps {
            0 => FightCause::Script,
            _ if now.counters.danger == 0 => FightCause::Step,
            _ if gain.is_some_and(is_steady) => FightCause::Script,
            _ => FightCause::UnseenStep,
        };
        for _ in 1..rolls.packs {
            let cause = if cause == FightCause::Script { cause } else { FightCause::UnseenStep };
            self.history.push(Event::Fight(fight(cause, now)))?;
        }
        self.open_battle(cause, now, moment)?;
        let is_plain = rolls.packs == 1 && (rolls.steps == 0 || cause == FightCause::Step);
        if !is_plain {
            self.history.push(Event::Doubt(Doubt::Battles { count: rolls.packs }))?;
        }
        Ok(())
    }

    fn open_battle(&mut self, cause: FightCause, now: &Sample, moment: &Moment) -> Result<()> {
        let formation = Some(now.formation & !RANDOM_VARIANT);
        let event = self.history.push(Event::Fight(Fight { formation, ..fight(cause, now) }))?;
        let rolled_at = Some(moment.time);
        self.battle = Some(OpenBattle { event, rolled_at, is_on_screen: false, is_starting: true });
        Ok(())
    }

    /// Fills in the latest battle from what its screen shows.
    fn watch_battle(&mut self, before: &Sample, now: &Sample, moment: &Moment) -> Result<()> {
        let is_on_screen = now.screen == Screen::Battle;
        if is_on_screen && before.screen != Screen::Battle && self.battle.is_none() {
            self.open_battle(FightCause::NoRoll, now, moment)?;
        }
        let Some(battle) = &mut self.battle else { return Ok(()) };
        let fight = self.history.fight_mut(battle.event);
        if moment.elapsed > MAX_STILL_FRAMES {
            battle.rolled_at = None;
        }
        if !is_on_screen {
            let has_walked_on = now.counters != fight.counters;
            if battle.is_on_screen {
                fight.duration = battle.rolled_at.map(|then| moment.time.saturating_sub(then));
            }
            if battle.is_on_screen || has_walked_on {
                self.battle = None;
                self.history.note_change();
            }
            return Ok(());
        }
        if battle.is_on_screen {
            battle.is_starting &= now.frame == before.frame;
        } else {
            let is_in_time = moment.elapsed as f64 * self.pace.ratio() <= FRAME_HELD_FRAMES;
            fight.frame = now.frame.filter(|_| is_in_time);
        }
        battle.is_on_screen = true;
        if battle.is_starting {
            fight.formation = Some(now.formation & !RANDOM_VARIANT);
            fight.battle_type = now.battle_type;
        } else if now.battle_type == fight.battle_type {
            // The world map unpacks over a battle's variables before its screen closes.
            fight.has_fled |= now.has_fled;
        }
        Ok(())
    }
}

/// A reading's time, and its bytes.
struct Moment<'a> {
    time: u64,
    /// Since the game was last seen to change.
    elapsed: u64,
    work_ram: &'a [u8],
}

impl Moment<'_> {
    fn veldt_formations(&self) -> Vec<u16> {
        Save::from_work_ram(self.work_ram).map(|save| save.veldt_formations()).unwrap_or_default()
    }
}

fn fight(cause: FightCause, now: &Sample) -> Fight {
    Fight {
        cause,
        counters: now.counters,
        asked: now.formation,
        formation: None,
        map: now.footing.map,
        frame: None,
        battle_type: None,
        has_fled: false,
        duration: None,
    }
}
