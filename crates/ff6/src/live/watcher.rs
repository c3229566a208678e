//! What is remembered from one reading to the next.

use std::sync::Arc;

use crate::files::rom;
use crate::files::rom::Rom;
use crate::files::save::Save;
use crate::rules::Pick;
use crate::rules::field::{Course, Route};
use luckwright_core::{Error, Evidence, Locate, Progress, Result, number};

use super::ahead::{self, Ahead, STEPS_AHEAD};
use super::reading::Reading;
use super::replan::Journey;
use super::tracker::{Begun, Tracker};
use super::waits::Starts;
use super::{Calibration, Checked, Replan, Replanned, Scene, Verdict, View};

const CHECKS_KEPT: usize = 5;
const MAX_STEP: u32 = 1_000_000;

const NO_ROM: &str = "a ROM would add the steps to the next battles, their formations, the \
                      start-up for each wait and a check of each battle; give --rom FILE or \
                      set LUCKWRIGHT_FF6_ROM";
const NO_OFFSET: &str = "the offset is unknown and 0 is assumed; it is learnt from a few battles";
const OUTDOORS: &str = "steps are counted on foot, on the terrain last stepped on";
const JOINED_LATE: &str = "the battle was not seen from its start, and a script or spell may have \
                           changed these values";

/// A formation, whether a variant of it is drawn, and whether it is met on the Veldt.
type Meeting = (u16, bool, bool);

/// Follows one game. It does no reading itself, and keeps time by the game's frame counter.
#[derive(Debug)]
pub struct Watcher {
    rom: Option<Arc<Rom>>,
    want: Vec<String>,
    offset: Option<i32>,
    journey: Option<Journey>,
    tracker: Tracker,
    course: Memo<Route, Result<Course>>,
    starts: Memo<(Meeting, Save), Result<Option<Starts>>>,
    checks: Vec<Checked>,
    mismatches: u32,
    /// For field maps, then for the world map.
    calibrations: [Calibration; 2],
}

impl Watcher {
    /// `want` is conditions on the next battle's start. Without an `offset`, one is learnt.
    ///
    /// # Errors
    /// If something is wanted and there is no ROM.
    pub fn new(rom: Option<Rom>, want: Vec<String>, offset: Option<i32>) -> Result<Self> {
        if rom.is_none() && !want.is_empty() {
            return Err(rom::needed("the next battle's start-up").at("want"));
        }
        Ok(Self {
            rom: rom.map(Arc::new),
            want,
            offset,
            journey: None,
            tracker: Tracker::default(),
            course: Memo(None),
            starts: Memo(None),
            checks: Vec::new(),
            mismatches: 0,
            calibrations: [Scene::Field, Scene::World].map(Calibration::new),
        })
    }

    /// Follows the player along a route.
    ///
    /// # Errors
    /// If it could not be planned from anywhere.
    pub fn set_route(&mut self, route: Route) -> Result<()> {
        self.journey = Some(Journey::new(route, self.rom.as_deref())?);
        Ok(())
    }

    /// Says where on the route the player is. With neither given, the map decides.
    ///
    /// # Errors
    /// If there is no route or no such leg, or a step without its leg.
    pub fn set_position(&mut self, leg: Option<&Pick>, step: Option<u32>) -> Result<()> {
        let Some(leg) = leg else {
            let error = Error::new("steps are counted within a leg").with_help("give the leg too");
            return step.map_or(Ok(()), |_| Err(error.at("step")));
        };
        let no_route = || Error::new("there is no route").with_help("give one too").at("leg");
        let journey = self.journey.as_mut().ok_or_else(no_route)?;
        let leg = journey.course.find_leg(leg).at("leg")?;
        let most = journey.course.leg_steps(leg).map_or(0, |_| MAX_STEP);
        journey.follower.place(leg, number::within(step.unwrap_or(0), 0..=most).at("step")?);
        Ok(())
    }

    /// Takes the next reading, made a frame or a few after the last. Of `work_ram`, only
    /// [`SPANS`](super::SPANS) are looked at.
    ///
    /// # Errors
    /// If `work_ram` ends before they do.
    pub fn see(&mut self, work_ram: &[u8]) -> Result<View> {
        let now = Reading::new(work_ram)?;
        if now.doubt().is_none() {
            if let Some(begun) = self.tracker.see(&now) {
                self.check(&now, begun);
            }
            self.journey.iter_mut().for_each(|journey| journey.see(&now));
        }
        Ok(self.view(&now))
    }

    /// Says that readings were missed, so that the next is not timed against the last.
    pub fn interrupt(&mut self) {
        self.tracker.interrupt();
    }

    /// Takes a reading that stands alone, such as a save state's. Its battle is checked and its
    /// plan made at once.
    ///
    /// # Errors
    /// As [`see`](Self::see).
    pub fn glance(&mut self, work_ram: &[u8], progress: &dyn Progress) -> Result<View> {
        let now = Reading::new(work_ram)?;
        (self.checks, self.mismatches) = (Vec::new(), 0);
        if now.doubt().is_none() {
            if now.scene() == Scene::Battle {
                self.check(&now, Begun::default());
            }
            self.journey.iter_mut().for_each(|journey| journey.see(&now));
            if let Some(replan) = self.replan() {
                self.accept(replan.run(progress));
            }
        }
        Ok(self.view(&now))
    }

    /// The plan that the last reading calls for, unless it has been made.
    pub fn replan(&self) -> Option<Replan> {
        self.journey.as_ref()?.replan(self.rom.clone())
    }

    /// Takes a plan. It is shown only while the game is as it was planned for.
    pub fn accept(&mut self, planned: Replanned) {
        if let Some(journey) = &mut self.journey {
            journey.accept(planned);
        }
    }

    fn check(&mut self, during: &Reading, begun: Begun) {
        let Some(rom) = &self.rom else { return };
        let number = self.checks.first().map_or(1, |last| last.number + 1);
        let before = begun.approach.as_ref().map(|approach| &approach.before);
        let mut checked = Checked::new(rom, number, during, before);
        if checked.result.verdict == Verdict::Mismatch {
            self.mismatches += 1;
            checked.result.reasons.extend((!begun.from_start).then(|| JOINED_LATE.to_owned()));
        }
        let set_off = begun.approach.as_ref().and_then(|approach| approach.set_off);
        if let Some(set_off) = set_off.filter(|_| checked.result.verdict == Verdict::Fits) {
            let calibration = &mut self.calibrations[usize::from(during.is_outdoors())];
            checked.offsets = calibration.add(set_off, &checked.result.frames);
        }
        self.checks.insert(0, checked);
        self.checks.truncate(CHECKS_KEPT);
    }

    fn view(&mut self, now: &Reading) -> View {
        let begun = self.calibrations.iter().filter(|calibration| calibration.battles > 0);
        let mut view = View {
            frame: now.frame_byte(),
            state: now.counters(),
            scene: now.scene(),
            map: now.map(),
            steps: now.steps(),
            battles: Vec::new(),
            no_battles: None,
            next: None,
            route: None,
            checks: self.checks.clone(),
            mismatches: self.mismatches,
            calibrations: begun.cloned().collect(),
            // Which part of the game is running was only read from its code.
            evidence: Evidence::Disassembly,
            warnings: Vec::new(),
            notes: Vec::new(),
        };
        if let Some(doubt) = now.doubt() {
            view.warnings.push(format!("this does not look like FF6 in play: {doubt}"));
            return view;
        }
        match self.rom.clone() {
            Some(rom) => {
                view.notes.extend(rom.note());
                let obstacle = self.look_ahead(&rom, now, &mut view).err();
                view.no_battles = obstacle.map(|error| error.message().to_owned());
            }
            None => view.notes.push(NO_ROM.to_owned()),
        }
        if let Some(journey) = &self.journey {
            view.route = Some(journey.view());
            if let Some(doubt) = journey.follower.doubt {
                view.notes.push(format!("{doubt}; name the leg and step to set it"));
                view.evidence = Evidence::Assumed;
            }
        }
        view
    }

    fn look_ahead(&mut self, rom: &Rom, now: &Reading, view: &mut View) -> Result<()> {
        let walk = ahead::walk(now, STEPS_AHEAD)?;
        let course = self.course.get(walk, |walk| walk.course(Some(rom), None));
        let ahead = Ahead::new(course.as_ref().map_err(Error::clone)?, now.counters());
        let first = ahead.battles.first().ok_or_else(|| Error::new("steps here start none"))?;
        let key = ((first.formation, first.random_variant, ahead.on_veldt), now.save.clone());
        let starts = self.starts.get(key, |_| {
            ahead.first_fight(rom, now).map(|fight| fight.map(|one| Starts::new(one, &self.want)))
        });
        view.battles = ahead.battles;
        view.notes.extend(now.is_outdoors().then(|| OUTDOORS.to_owned()));
        if let Err(error) = starts {
            view.notes.push(format!("the next start-up is not known: {}", error.message()));
        }
        let (Ok(Some(starts)), Some(frame)) = (starts, now.frame()) else { return Ok(()) };

        let learnt = self.calibrations[usize::from(now.is_outdoors())].learnt();
        let offset = self.offset.or(learnt.map(i32::from));
        view.next = Some(starts.next(frame, offset, &self.want));
        view.notes.extend_from_slice(starts.fight.notes());
        let want_error = starts.want_error.clone().map(|error| error.at("want"));
        view.notes.extend(want_error.map(|error| format!("in this battle, {error}")));
        view.notes.extend(offset.is_none().then(|| NO_OFFSET.to_owned()));
        let waits = offset.map_or(Evidence::Assumed, |_| starts.fight.evidence());
        view.evidence = view.evidence.min(waits);
        Ok(())
    }
}

/// The last answer to a question that changes far less often than it is asked.
#[derive(Debug)]
struct Memo<Key, Value>(Option<(Key, Value)>);

impl<Key: PartialEq, Value> Memo<Key, Value> {
    fn get(&mut self, key: Key, answer: impl FnOnce(&Key) -> Value) -> &Value {
        self.0.take_if(|(asked, _)| *asked != key);
        let (_, value) = self.0.get_or_insert_with(|| {
            let value = answer(&key);
            (key, value)
        });
        value
    }
}
