//! Running away with L and R held from the start, up to the first getaway or monster's turn.

use luckwright_core::{Error, Locate, NoTrace, Result, number};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::dice::{Dice, Purpose, Roll, TableDice};
use super::named::ShortForm;
use crate::generator::Table;
use crate::rules::Pick;
use crate::rules::battle::{PARTY_SLOTS, is_default};

/// Six monsters that are all hard to run from.
const MAX_DIFFICULTY: u8 = 36;
/// The longest usual lead is 194.
const MAX_LEAD: u16 = 600;
/// The ticks from one visit of a character to the next.
const VISIT_TICKS: u16 = 16;
/// A getaway is offered at least this often.
const GETAWAY_TICKS: u16 = 128;

/// A standing character. A number alone stands for `slot`, which is all that a script reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Runner {
    /// 0 to 3, from the top.
    pub slot: u8,
    /// The most that a check adds to the counter, 2 to 5.
    pub run: u8,
    /// The tick on which the gauge fills; none if it does not move.
    #[serde(skip_serializing_if = "is_default")]
    pub full_tick: Option<u16>,
    /// Checks come more often.
    #[serde(skip_serializing_if = "is_default")]
    pub haste: bool,
    /// Checks come half as often.
    #[serde(skip_serializing_if = "is_default")]
    pub slow: bool,
}

impl ShortForm for Runner {
    fn from_short(pick: Pick) -> Result<Self> {
        Ok(Self { slot: number::parse(&pick.to_string())?, ..Self::default() })
    }

    fn to_short(&self) -> Option<Pick> {
        let only_slot = Self { slot: self.slot, ..Self::default() };
        (*self == only_slot).then_some(Pick::Number(self.slot.into()))
    }
}

impl Runner {
    /// Each visit adds to a byte, and is a check when that byte overflows.
    fn is_checked_on(&self, tick: u16) -> bool {
        let Some(since_first) = tick.checked_sub(u16::from(self.slot) + 1) else { return false };
        let step = match (self.haste, self.slow) {
            (true, _) => 84,
            (_, true) => 32,
            _ => 64,
        };
        let earlier_visits = u32::from(since_first / VISIT_TICKS);
        since_first % VISIT_TICKS == 0 && earlier_visits * step % 256 + step >= 256
    }
}

/// Why the prediction ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "FleeStop")]
pub enum Stop {
    /// A getaway is carried out, though perhaps nobody leaves.
    Run,
    /// A monster's script may run from here on.
    Monster,
}

/// An attempt to run, as far as it can be followed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Escape {
    /// Why it is followed no further.
    pub stop: Stop,
    /// The tick on which that is.
    pub tick: u16,
    /// Each check as tick, slot and counter.
    pub checks: Vec<(u16, u8, u8)>,
    /// The slots that are ready to leave, before any getaway.
    pub ready: Vec<u8>,
    /// With a getaway, the slots that leave: those who are ready and have a full gauge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leave: Option<Vec<u8>>,
}

/// All that an attempt to run depends on, but the index.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Flee {
    /// By tick `t` the main loop has made `2 * t - lead` passes.
    pub lead: u16,
    /// What a counter must reach (`$3A3B`).
    pub difficulty: u8,
    /// The first tick on which a monster's gauge is full.
    pub monster_tick: Option<u16>,
    pub party: Vec<Runner>,
}

impl Flee {
    /// The `lead` of a formation's entrance, or `None` if it was never measured. `message_speed` is
    /// the menu's 1 to 6, given only if a start message is shown. In 1 battle in 100 it is 1 less.
    pub fn usual_lead(
        entrance: u8,
        monsters_on_field: u8,
        message_speed: Option<u8>,
    ) -> Option<u16> {
        let entering = match entrance {
            3 => 38 + 4 * u16::from(monsters_on_field),
            2 | 7 => 3,
            _ => return None,
        };
        Some(entering + message_speed.map_or(0, Self::message_lead))
    }

    /// What a start message adds to the lead.
    pub(crate) fn message_lead(message_speed: u8) -> u16 {
        36 + 16 * u16::from(message_speed)
    }

    /// # Errors
    /// If a value is one that the game never has.
    pub fn check(&self) -> Result<()> {
        number::within(self.lead, 0..=MAX_LEAD).at("lead")?;
        number::within(self.difficulty, 0..=MAX_DIFFICULTY).at("difficulty")?;
        check_slots(&self.party)?;
        for (position, runner) in self.party.iter().enumerate() {
            number::within(runner.run, 2..=5).at("run").at(position).at("party")?;
            if runner.haste && runner.slow {
                let error = Error::new("nobody has both haste and slow").with_help("keep one");
                return Err(error.at("slow").at(position).at("party"));
            }
        }
        Ok(())
    }

    /// What happens from the `index` that start-up leaves, and the index at the end. It must have
    /// passed [`check`](Self::check).
    pub fn follow(&self, table: &Table, index: u8) -> (Escape, u8) {
        let mut trace = NoTrace;
        let mut dice = TableDice::new(table, index, &mut trace);
        (self.run(&mut dice), dice.index())
    }

    /// The clock starts during the monsters' entrance, before the loop does.
    fn passes_by(&self, tick: u16) -> u16 {
        if tick == 0 { 0 } else { (2 * tick).saturating_sub(self.lead).max(1) }
    }

    pub(super) fn run(&self, dice: &mut impl Dice) -> Escape {
        let last_entrance_tick = self.lead / 2;
        let last_quiet_tick = self.monster_tick.map(|tick| tick.max(last_entrance_tick));
        let mut counters = [0_u8; PARTY_SLOTS];
        let mut checks = Vec::new();
        let mut ready = Vec::new();
        let mut is_queued = false;
        let mut tick = 0;
        let stop = loop {
            tick += 1;
            dice.pass(self.passes_by(tick) - self.passes_by(tick - 1));
            if let Some(runner) = self.party.iter().find(|runner| runner.is_checked_on(tick)) {
                let counter = &mut counters[usize::from(runner.slot)];
                if self.difficulty == 0 {
                    is_queued = true;
                } else {
                    *counter += 1 + dice.roll(Roll::Below(runner.run), Purpose::Run);
                }
                if *counter >= self.difficulty && !ready.contains(&runner.slot) {
                    ready.push(runner.slot);
                }
                checks.push((tick, runner.slot, *counter));
            }
            let gauge_fills = self.party.iter().any(|runner| runner.full_tick == Some(tick));
            is_queued |= !ready.is_empty() && (gauge_fills || tick % GETAWAY_TICKS == 0);
            if is_queued && tick > last_entrance_tick {
                dice.pass((self.passes_by(tick) == 1).into());
                break Stop::Run;
            }
            if last_quiet_tick.is_some_and(|last| tick > last) {
                break Stop::Monster;
            }
        };
        ready.sort_unstable();
        let leave = (stop == Stop::Run).then(|| self.with_full_gauge(&ready, tick));
        Escape { stop, tick, checks, ready, leave }
    }

    fn with_full_gauge(&self, slots: &[u8], tick: u16) -> Vec<u8> {
        let is_full = |runner: &Runner| runner.full_tick.is_some_and(|full| full <= tick);
        let can_leave =
            |slot: &u8| self.party.iter().any(|runner| runner.slot == *slot && is_full(runner));
        slots.iter().copied().filter(can_leave).collect()
    }
}

/// There is someone, and each has a slot of their own.
pub(super) fn check_slots(party: &[Runner]) -> Result<()> {
    if party.is_empty() {
        return Err(Error::missing("party").with_help("list the characters who are standing"));
    }
    for (position, runner) in party.iter().enumerate() {
        number::within(runner.slot, 0..=PARTY_SLOTS as u8 - 1)
            .at("slot")
            .at(position)
            .at("party")?;
        if party[..position].iter().any(|other| other.slot == runner.slot) {
            let error = Error::new(format!("slot {} is taken", runner.slot));
            return Err(error.with_help("give each character their own").at(position).at("party"));
        }
    }
    Ok(())
}
