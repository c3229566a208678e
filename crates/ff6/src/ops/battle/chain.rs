//! `ff6.chain`: the waits of least total cost for several fights in a row.

use crate::plan::chain;
use crate::plan::chain::{Link, Move};
use crate::plan::press::{self, MENU_COST_FRAMES, MENU_COUNTER_FRAMES};
use crate::rules::battle::approach::{Approach, PAD_PERIOD};
use crate::rules::battle::{BattlePlace, Conditions, Fight, Frame, Member, Scenario};
use luckwright_core::words::counted;
use luckwright_core::{Cure, Error, Evidence, Locate, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::start::{LineupView, Start};
use super::waits::SCENE_NOT_MEASURED;
use crate::ops::files::{Game, WithFiles};
use luckwright_request::Request;

const MAX_FIGHTS: usize = 2000;
const MAX_SHIFTS: usize = 32;
/// Over all the fights, since each name in a condition is looked for in each lineup.
const MAX_WANT_BYTES: usize = 256 << 10;

const AS_MEASURED: &str = "the frames between fights are taken as measured; if a new start changes \
                           how long a fight lasts, measure again and plan again";

/// The waits of least total cost that give each of some fights what is wanted of it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct ChainRequest(pub WithFiles<Fights>);

/// Fights in a row.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Fights {
    /// A heading for the results.
    pub title: Option<String>,
    /// The frame counter at the point that the first fight is timed from.
    pub now: Option<Frame>,
    /// `$0047` mod 4 at `now`, for a first fight that is timed by its `place`.
    pub phase: Option<u8>,
    /// The party of every fight that lists none.
    pub party: Vec<Member>,
    /// The battle speed of every fight that gives none.
    pub battle_speed: Option<u8>,
    /// In order.
    pub fights: Vec<ChainFight>,
}

/// One fight of a chain.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct ChainFight {
    /// How far the counter moves from the start of the fight before, or from `now`, to this one's
    /// start, with no wait. The first fight needs none if it has a `place`.
    pub frames: Option<u32>,
    /// The longest wait allowed, in frames.
    pub max_wait: Option<u32>,
    /// Other ways to move the counter before it. Each may be used once.
    #[serde(default)]
    pub shifts: Vec<Shift>,
    /// The fight, its place, and what is wanted of it.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub scenario: Scenario,
}

/// Something optional that moves the frame counter, such as leaving a menu late.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Shift {
    /// What to do.
    pub name: Option<String>,
    /// How many frames later it makes all that follows.
    pub frames: i32,
    /// What it costs; by default its frames, or 0 if it saves time.
    pub cost: Option<u32>,
}

/// What to do before one fight, and what comes of it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ChainMove {
    /// The fight's title, or its monsters.
    pub title: String,
    /// The shifts to use.
    pub shifts: Vec<String>,
    /// The frames to wait.
    pub wait: u8,
    /// With a `place`: the first and last counter on which to press the direction.
    pub press: Option<[Frame; 2]>,
    /// All that, as a sentence.
    pub advice: String,
    /// What the shifts and the wait cost.
    pub cost: u64,
    /// How the fight then starts.
    pub start: Start,
    /// Who is in it.
    pub lineup: LineupView,
}

/// The moves of least total cost.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct ChainPlan {
    /// The least total in frames; null where no plan exists, or the phase is unknown.
    pub cost: Option<u64>,
    /// One for each fight.
    pub moves: Vec<ChainMove>,
    /// Where no plan exists, the fight and condition at fault.
    pub no_answer: Option<String>,
}

/// The reply to [`ChainRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ChainReply {
    /// The plan.
    #[serde(flatten)]
    pub plan: ChainPlan,
    /// In its place, if the first fight needs a phase and has none: the plan for each of 0 to 3.
    pub phases: Vec<ChainPlan>,
    /// How it is known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

/// A fight of the chain, checked.
struct Staged<'a> {
    entry: &'a ChainFight,
    fight: &'a Fight,
    want: Conditions<'a>,
    approach: Option<Approach>,
    /// The entry's own, and then the visits to the menu that its place allows.
    shifts: Vec<Shift>,
}

impl Request for ChainRequest {
    const OP: &'static str = "ff6.chain";
    type Reply = ChainReply;

    fn answer(self, _: &dyn Progress) -> Result<ChainReply> {
        let game = self.0.game()?;
        let all = &self.0.subject;
        let no_counter = || {
            let error = Error::new("the frame counter is missing").with_help("give it as `now`");
            error.with_cure(Cure::SetKey("now"))
        };
        let now = all.now.ok_or_else(no_counter)?;
        let fights = all.fights(&game)?;
        let stage = |(position, (entry, fight))| {
            Staged::new(entry, fight, position == 0).at(position).at("fights")
        };
        let staged = all.fights.iter().zip(&fights).enumerate().map(stage);
        let staged: Vec<Staged<'_>> = staged.collect::<Result<_>>()?;

        let needs_phase = staged.first().is_some_and(Staged::needs_phase);
        let solved: Vec<_> = match all.checked_phase(needs_phase)? {
            None if needs_phase => (0..PAD_PERIOD).map(|at| solve(&staged, now, at)).collect(),
            phase => vec![solve(&staged, now, phase.unwrap_or(0))],
        };
        let mut evidence = staged.iter().map(|one| one.want.evidence()).min();
        let mut notes = game.notes();
        notes.extend(fights.iter().flat_map(Fight::notes).cloned());
        notes.dedup();
        notes.extend((staged.len() > 1).then(|| AS_MEASURED.to_owned()));
        if staged.iter().any(|one| one.entry.scenario.place.is_some() && one.approach.is_none()) {
            notes.push(format!("some presses are not known, since {SCENE_NOT_MEASURED}"));
        }
        let mut made = solved.iter().flatten().flat_map(|moves| moves.iter().zip(&staged));
        if made.any(|(made, one)| one.visits_menu(made)) {
            evidence = Some(Evidence::Assumed);
            notes.push(format!(
                "a visit to the menu is taken to cost {MENU_COST_FRAMES} frames and to move the \
                 counter by {MENU_COUNTER_FRAMES}; if the phase is not then as the plan says, close \
                 it 1 to 3 frames later"
            ));
        }
        let mut phases: Vec<ChainPlan> = solved.into_iter().map(|one| plan(&staged, one)).collect();
        let plan = match phases.as_slice() {
            [_] => phases.remove(0),
            each if each.iter().all(|plan| plan.cost.is_none()) => each[0].clone(),
            _ => ChainPlan::default(),
        };
        Ok(ChainReply { plan, phases, evidence: evidence.unwrap_or(Evidence::OriginalCode), notes })
    }
}

fn solve(staged: &[Staged<'_>], now: Frame, phase: u8) -> Result<Vec<Move>, usize> {
    chain::solve(now, &staged.iter().map(|one| one.link(phase)).collect::<Vec<_>>())
}

fn plan(staged: &[Staged<'_>], solved: Result<Vec<Move>, usize>) -> ChainPlan {
    match solved {
        Ok(moves) => ChainPlan {
            cost: Some(moves.iter().map(|made| made.cost).sum()),
            moves: moves.iter().zip(staged).map(|(made, one)| one.view(made)).collect(),
            no_answer: None,
        },
        Err(stuck) => {
            let why = staged[stuck].want.obstacle(Frame::all());
            let why = why.unwrap_or_else(|| "no wait or shift reaches a wanted frame".into());
            let no_answer = Some(format!("fight {stuck} ({}): {why}", staged[stuck].title()));
            ChainPlan { no_answer, ..ChainPlan::default() }
        }
    }
}

impl Fights {
    fn checked_phase(&self, is_needed: bool) -> Result<Option<u8>> {
        if self.phase.is_some() && !is_needed {
            let error = Error::new("the phase has no bearing on this chain");
            let help = "it serves a first fight on a field map that has a `place` and no `frames`";
            return Err(error.with_help(help).at("phase"));
        }
        let checked = |phase| luckwright_core::number::within(phase, 0..=PAD_PERIOD - 1);
        self.phase.map(checked).transpose().at("phase")
    }

    fn fights(&self, game: &Game) -> Result<Vec<Fight>> {
        if self.fights.len() > MAX_FIGHTS {
            return Err(Error::limit(format!("there are over {MAX_FIGHTS} fights")).at("fights"));
        }
        let wants = self.fights.iter().flat_map(|entry| &entry.scenario.want);
        if wants.map(String::len).sum::<usize>() > MAX_WANT_BYTES {
            let message = format!("the conditions come to over {} KiB", MAX_WANT_BYTES >> 10);
            return Err(Error::limit(message).with_help("split the chain").at("fights"));
        }
        let fight = |(position, entry): (usize, &ChainFight)| {
            let mut scenario = entry.scenario.clone();
            let shares_party = scenario.party.is_empty();
            if shares_party {
                scenario.party = self.party.clone();
            }
            scenario.battle_speed = scenario.battle_speed.or(self.battle_speed);
            let fight = scenario.fight(game.rom.as_ref(), game.save.as_ref());
            fight.map_err(|error| match error.path().first() {
                Some(key) if shares_party && *key == "party".into() => error,
                _ => error.at(position).at("fights"),
            })
        };
        self.fights.iter().enumerate().map(fight).collect()
    }
}

impl<'a> Staged<'a> {
    fn new(entry: &'a ChainFight, fight: &'a Fight, is_first: bool) -> Result<Self> {
        let scenario = &entry.scenario;
        if entry.shifts.len() > MAX_SHIFTS {
            return Err(Error::limit(format!("there are over {MAX_SHIFTS} shifts")).at("shifts"));
        }
        if let Some(key) = scenario.now.map(|_| "now").or(scenario.phase.map(|_| "phase")) {
            let error = Error::new(format!("`{key}` belongs to the whole chain"));
            return Err(error.with_help("put it above the first fight").at(key));
        }
        if scenario.offset.is_some() && scenario.place.is_none() {
            let error = Error::new("in a chain, `offset` only serves to say when to press");
            return Err(error.with_help("give the fight's `place` too").at("offset"));
        }
        let approach = scenario.approach()?;
        if entry.frames.is_none() && !(is_first && approach.is_some()) {
            let help = match scenario.place {
                Some(_) if is_first => SCENE_NOT_MEASURED,
                _ => "measure it; only a first fight with a `place` needs none",
            };
            return Err(Error::missing("frames").with_help(help));
        }
        let mut shifts = entry.shifts.clone();
        if scenario.place.is_some_and(BattlePlace::has_phase) {
            shifts.extend((0..PAD_PERIOD).map(menu_visit));
        }
        let want = Conditions::parse(fight, &scenario.want).at("want")?;
        Ok(Self { entry, fight, want, approach, shifts })
    }

    fn needs_phase(&self) -> bool {
        self.entry.frames.is_none() && self.approach.is_some_and(|walk| walk.place.has_phase())
    }

    fn visits_menu(&self, made: &Move) -> bool {
        made.shifts.iter().any(|&shift| shift >= self.entry.shifts.len())
    }

    fn link(&self, phase: u8) -> Link {
        let ChainFight { frames, max_wait, scenario, .. } = self.entry;
        let shift = |shift: &Shift| chain::Shift {
            frames: shift.frames.into(),
            cost: shift.cost.unwrap_or(shift.frames.try_into().unwrap_or(0)),
        };
        let walked = self.approach.map_or(0, |approach| approach.frames_to_battle(phase));
        Link {
            gap_frames: frames.unwrap_or(walked.rem_euclid(Frame::COUNT.into()) as u32),
            every_fourth: scenario.place.map_or(scenario.every_fourth, BattlePlace::has_phase),
            max_wait: max_wait.and_then(|wait| wait.try_into().ok()).unwrap_or(u8::MAX),
            shifts: self.shifts.iter().map(shift).collect(),
            wanted: self.want.frames(),
        }
    }

    fn title(&self) -> String {
        let monsters = || self.fight.lineups()[0].formation().title();
        self.entry.scenario.title.clone().unwrap_or_else(monsters)
    }

    fn view(&self, made: &Move) -> ChainMove {
        let name = |&position: &usize| {
            let Shift { name, frames, .. } = &self.shifts[position];
            name.clone().unwrap_or_else(|| format!("shift by {frames}"))
        };
        let shifts: Vec<String> = made.shifts.iter().map(name).collect();
        let press = self.approach.map(|approach| approach.presses_for(made.frame));

        let mut steps = shifts.clone();
        steps.push(match made.wait {
            0 => "do not wait".to_owned(),
            wait => format!("wait {}", counted(wait, "frame")),
        });
        if let Some((first, last)) = press {
            let check = self.visits_menu(made).then(|| format!(" (the phase is 0 at {first})"));
            let counters = press::counters_in_words(first, last);
            steps.push(format!("press at {counters}{}", check.unwrap_or_default()));
        }
        let start = self.fight.start(made.frame);
        ChainMove {
            title: self.title(),
            shifts,
            wait: made.wait,
            press: press.map(Into::into),
            advice: steps.join("; "),
            cost: made.cost,
            lineup: LineupView::new(self.fight.lineup(&start)),
            start: Start::judged(start, &self.want),
        }
    }
}

/// The frame on which the menu closes sets the phase, and so reaches the other 45 frames.
fn menu_visit(late_frames: u8) -> Shift {
    let name = match late_frames {
        0 => "open and close the menu".to_owned(),
        late => format!("open the menu and close it {} late", counted(late, "frame")),
    };
    Shift {
        name: Some(name),
        frames: (MENU_COUNTER_FRAMES + late_frames).into(),
        cost: Some(MENU_COST_FRAMES + u32::from(late_frames)),
    }
}
