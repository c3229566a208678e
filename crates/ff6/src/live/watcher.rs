//! What is remembered from one reading to the next.

use std::ops::Range;
use std::sync::Arc;

use crate::files::rom;
use crate::files::rom::Rom;
use crate::files::save::Save;
use crate::ops::route::prepared;
use crate::rules::Pick;
use crate::rules::action::ActionScenario;
use crate::rules::field::{Course, Route};
use luckwright_core::{Cure, Error, Evidence, Locate, Progress, Result, number};

use super::action::{self, ActionTable, ActionView};
use super::ahead::{self, Ahead, STEPS_AHEAD};
use super::calibration::Calibrations;
use super::check::{Checked, Verdict};
use super::game_state::{BATTLE_SPAN, GameState, SPANS, Scene};
use super::played_route::PlayedRoute;
use super::replan::{Replan, Replanned};
use super::screen::Screen;
use super::tracker::{NewBattle, Tracker};
use super::view::View;
use super::waits::{Starts, Walker};

const CHECKS_KEPT: usize = 5;
const MAX_STEP: u32 = 1_000_000;
/// While the game loads a scene, all that is read of it can stand still for nearly this long.
const MAX_LOADING_FRAMES: u32 = 100;

const NO_ROM: &str = "a ROM would add the steps to the next battles, their formations, the \
                      start-up for each press and a check of each battle";
const OUTDOORS: &str = "steps are counted on foot, on the terrain last stepped on";
const STAIRS: &str = "the presses allow for Sprint Shoes, which do nothing on diagonal stairs";
const MAY_BE_A_SLOT: &str = "the save and load screens copy each slot over the game in memory, so \
                             these counters may be a slot's";

/// A formation, whether a variant of it is drawn, and whether it is met on the Veldt.
type Meeting = (u16, bool, bool);

/// Follows one game. It does no reading itself, and keeps time by the game's frame counter.
#[derive(Debug)]
pub struct Watcher {
    rom: Option<Arc<Rom>>,
    want: Vec<String>,
    offset: Option<i32>,
    route: Option<PlayedRoute>,
    action: Option<ActionScenario>,
    tracker: Tracker,
    course: Memo<Route, Result<Course>>,
    starts: Memo<(Meeting, Save), Result<Option<Starts>>>,
    checks: Vec<Checked>,
    mismatches: u32,
    calibrations: Calibrations,
    /// The last reading, and how many times in a row it has come again.
    repeated: Option<(GameState, u32)>,
    /// The last reading outside the menu's code, or else the first inside it.
    before_menu: Option<GameState>,
}

impl Watcher {
    /// `want` is conditions on the next battle's start. An `offset` replaces the game's own.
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
            route: None,
            action: None,
            tracker: Tracker::default(),
            course: Memo(None),
            starts: Memo(None),
            checks: Vec::new(),
            mismatches: 0,
            calibrations: Calibrations::new(),
            repeated: None,
            before_menu: None,
        })
    }

    /// Follows the player along a route.
    ///
    /// # Errors
    /// If it could not be planned from anywhere.
    pub fn set_route(&mut self, route: Route) -> Result<()> {
        self.route = Some(PlayedRoute::new(route, self.rom.as_deref())?);
        Ok(())
    }

    /// Times an action in each battle. Whom it names is looked up as the battle stands.
    ///
    /// # Errors
    /// If no delay can change an action of its kind.
    pub fn set_action(&mut self, action: ActionScenario) -> Result<()> {
        action::check_kind(&action)?;
        self.action = Some(action);
        Ok(())
    }

    /// The parts of work RAM that each reading must hold.
    pub fn spans(&self) -> Vec<Range<usize>> {
        match (&self.action, SPANS) {
            (Some(_), [game, .., counter]) => vec![game, BATTLE_SPAN, counter],
            (None, spans) => spans.into(),
        }
    }

    /// Says where on the route the player is. With neither given, the map decides.
    ///
    /// # Errors
    /// If there is no route or no such leg, or a step without its leg.
    pub fn set_position(&mut self, leg: Option<&Pick>, step: Option<u32>) -> Result<()> {
        let Some(leg) = leg else {
            let error = Error::new("steps are counted within a leg").with_help("give the leg too");
            return step.map_or(Ok(()), |_| Err(error.with_cure(Cure::SetKey("leg")).at("step")));
        };
        let no_route = || Error::new("there is no route").with_help("give one too").at("leg");
        let route = self.route.as_mut().ok_or_else(no_route)?;
        let leg = route.course.find_leg(leg).at("leg")?;
        let most = route.course.leg_steps(leg).map_or(0, |_| MAX_STEP);
        route.tracker.place(leg, number::within(step.unwrap_or(0), 0..=most).at("step")?);
        Ok(())
    }

    /// Takes the next reading, made a frame or a few after the last. Of `work_ram`, only
    /// the [`spans`](Self::spans) are looked at.
    ///
    /// # Errors
    /// If `work_ram` ends before they do.
    pub fn see(&mut self, work_ram: &[u8]) -> Result<View> {
        let now = GameState::new(work_ram)?;
        if let Some(battle) = self.tracker.see(&now) {
            self.check(&now, &battle);
        }
        if let Some(route) = &mut self.route {
            route.see(&now, false);
        }
        if now.scene() != Scene::Menu || self.before_menu.is_none() {
            self.before_menu = Some(now.clone());
        }
        let view = self.view(&now, work_ram);
        let same = self.repeated.take().filter(|(last, _)| *last == now);
        self.repeated = Some((now, same.map_or(0, |(_, times)| times.saturating_add(1))));
        Ok(view)
    }

    /// Whether the readings have stopped changing for longer than the running game ever lets them.
    /// At the title and in cutscenes they stop for seconds, so there this is never true.
    pub fn seems_paused(&self) -> bool {
        self.repeated.as_ref().is_some_and(|(game, times)| {
            *times > MAX_LOADING_FRAMES && !matches!(game.screen, Screen::Title | Screen::Cutscene)
        })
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
        let now = GameState::new(work_ram)?;
        self.checks.clear();
        self.mismatches = 0;
        self.before_menu = Some(now.clone());
        if now.screen == Screen::Battle {
            self.check(&now, &NewBattle::default());
        }
        if let Some(route) = &mut self.route {
            route.see(&now, true);
        }
        if let Some(replan) = self.replan() {
            self.accept(replan.run(progress));
        }
        Ok(self.view(&now, work_ram))
    }

    /// The plan that the last reading calls for, unless it has been made.
    pub fn replan(&self) -> Option<Replan> {
        self.route.as_ref()?.replan()
    }

    /// Takes a plan. It is shown only while the game is as it was planned for.
    pub fn accept(&mut self, planned: Replanned) {
        if let Some(route) = &mut self.route {
            route.accept(planned);
        }
    }

    fn check(&mut self, during: &GameState, battle: &NewBattle) {
        let Some(rom) = &self.rom else { return };
        let number = self.checks.first().map_or(1, |last| last.number + 1);
        let mut checked = Checked::new(rom, number, during, battle);
        self.mismatches += u32::from(checked.result.verdict == Verdict::Mismatch);
        if let Some(roll) = battle.roll.as_ref().filter(|_| checked.result.verdict == Verdict::Fits)
            && let Some(set_off) = roll.set_off
        {
            checked.offsets =
                self.calibrations.of(&roll.before).add(set_off, &checked.result.frames);
        }
        self.checks.insert(0, checked);
        self.checks.truncate(CHECKS_KEPT);
    }

    fn view(&mut self, now: &GameState, work_ram: &[u8]) -> View {
        let game = self.before_menu.as_ref().unwrap_or(now);
        let mut view = View {
            frame: now.frame_byte(),
            state: game.counters(),
            scene: now.scene(),
            screen: now.screen,
            map: game.map(),
            steps: game.steps(),
            battles: Vec::new(),
            no_battles: None,
            next: None,
            battle_index: now.battle_index(),
            action: None,
            route: None,
            checks: self.checks.clone(),
            mismatches: self.mismatches,
            calibrations: self.calibrations.begun(),
            evidence: Evidence::OriginalCode,
            warnings: Vec::new(),
            notes: Vec::new(),
        };
        if let Some(doubt) = now.doubt() {
            view.warnings.push(format!("this does not look like FF6 in play: {doubt}"));
            return view;
        }
        view.notes.extend((game.scene() == Scene::Menu).then(|| MAY_BE_A_SLOT.to_owned()));
        match self.rom.clone() {
            Some(rom) => {
                view.notes.extend(rom.note());
                let obstacle = self.look_ahead(&rom, now, &mut view).err();
                view.no_battles = obstacle.map(|error| error.message().to_owned());
            }
            None => view.notes.push(NO_ROM.to_owned()),
        }
        if let Some(route) = &self.route {
            view.route = route.view();
            view.notes.extend_from_slice(route.course.notes());
            let plan = view.route.as_ref().and_then(|route| route.plan.as_ref());
            view.notes.extend(plan.iter().flat_map(|plan| &plan.notes).cloned());
            view.evidence = view.evidence.min(prepared::evidence(&route.course));
            if let Some(doubt) = route.tracker.doubt {
                view.notes.push(format!("{doubt}; name the leg and step to set it"));
                view.evidence = Evidence::Assumed;
            }
        }
        self.time_action(now, work_ram, &mut view);
        view
    }

    fn time_action(&self, now: &GameState, work_ram: &[u8], view: &mut View) {
        let Some((action, index)) = self.action.as_ref().zip(now.battle_index()) else { return };
        match ActionTable::new(action, self.rom.as_deref(), Some(&now.save), Some(work_ram)) {
            Ok(table) => {
                view.action = Some(table.view(index));
                view.notes.extend(table.notes());
                view.evidence = view.evidence.min(table.evidence());
            }
            Err(error) => {
                let no_answer = Some(error.to_string());
                view.action = Some(ActionView { no_answer, ..ActionView::default() });
            }
        }
    }

    fn look_ahead(&mut self, rom: &Rom, now: &GameState, view: &mut View) -> Result<()> {
        let not_now = match now.screen {
            Screen::Field | Screen::World | Screen::Battle | Screen::Cutscene => None,
            Screen::Title | Screen::Load | Screen::Unknown => Some("no game has been loaded"),
            Screen::Menu | Screen::Naming => Some("the menu is open"),
            Screen::Loading => Some("the map is changing"),
        };
        if let Some(reason) = not_now {
            return Err(Error::new(reason));
        }
        let walk = ahead::walk(now, STEPS_AHEAD)?;
        let course = self.course.get(walk, |walk| walk.course(Some(rom), None));
        let ahead = Ahead::new(course.as_ref().map_err(Error::clone)?, now.counters());
        let first = ahead.battles.first().ok_or_else(|| Error::new("steps here start none"))?;
        let rolls = first.step.unwrap_or(1);
        let key = ((first.formation, first.random_variant, ahead.on_veldt), now.save.clone());
        view.battles.clone_from(&ahead.battles);
        view.notes.extend(now.is_outdoors().then(|| OUTDOORS.to_owned()));
        if now.screen == Screen::Battle || self.tracker.has_rolled_battle() {
            return Ok(());
        }
        let starts = self.starts.get(key, |_| {
            ahead.first_fight(rom, now).map(|fight| fight.map(|one| Starts::new(one, &self.want)))
        });
        if let Err(error) = starts {
            view.notes.push(format!("the next start-up is not known: {}", error.message()));
        }
        let (Ok(Some(starts)), Some(frame)) = (starts, now.frame()) else { return Ok(()) };

        let offset = self.offset.unwrap_or_else(|| self.calibrations.of(now).offset());
        let under_way = self.tracker.step_under_way();
        view.next = Some(starts.next(&Walker { game: now, now: frame, offset, rolls, under_way }));
        view.notes.extend_from_slice(starts.fight.notes());
        view.notes.extend(now.is_sprinting().then(|| STAIRS.to_owned()));
        let want_error = starts.want_error.clone().map(|error| error.at("want"));
        view.notes.extend(want_error.map(|error| format!("in this battle, {error}")));
        view.evidence = view.evidence.min(starts.fight.evidence());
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
