//! What a start-up means for a party that holds L and R from the first frame.
//! [`Flee`] has the rules of the attempt itself.

use schemars::JsonSchema;
use serde::Serialize;

use super::Status::{Dead, Haste, Petrify, Sleep, Slow, Stop, Zombie};
use super::cast::{BattleType, Member};
use super::lineup::{Entity, Lineup};
use super::start_up::StartUp;
use super::{MONSTER_SLOTS, PARTY_SLOTS};
use crate::generator::Table;
use crate::rules::action::{self, Flee, Runner};

/// The menu's message speed in a new game.
pub(crate) const DEFAULT_MESSAGE_SPEED: u8 = 3;
/// That of 341 of the 348 formations that are met at random.
pub(super) const USUAL_ENTRANCE: u8 = 3;

/// Why the prediction of an attempt to run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum EscapeStop {
    /// A getaway is carried out, though perhaps nobody leaves.
    Run,
    /// A monster may act from here on.
    Monster,
    /// The game does not let the party run.
    Impossible,
    /// Something that the attempt depends on is not known.
    Unknown,
}

/// An attempt to run, as far as it can be followed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Attempt {
    /// Why it is followed no further.
    pub stop: EscapeStop,
    /// The tick on which that is; null if it cannot be followed at all.
    pub tick: Option<u16>,
    /// The party slots that get away on that tick.
    pub leave: Vec<u8>,
    /// The slots whose counters are high enough by then.
    pub ready: Vec<u8>,
    /// Whether everyone who was standing gets away, which ends the battle.
    pub everyone: bool,
    /// All that, in words.
    pub text: String,
}

/// What the running depends on in one lineup, beyond what start-up reads.
#[derive(Clone, Debug, Default)]
pub(super) struct RunTraits {
    /// By party slot: the most that a check adds to the counter.
    pub(super) run_values: [Option<u8>; PARTY_SLOTS],
    pub(super) hard_to_run: [bool; MONSTER_SLOTS],
    pub(super) cannot_run: [bool; MONSTER_SLOTS],
    /// How the monsters come onto the screen, if that is known.
    pub(super) entrance: Option<u8>,
    pub(super) ignores_pad: bool,
}

impl RunTraits {
    /// As the lineup's own keys give them.
    pub(super) fn of(lineup: &Lineup) -> Self {
        let formation = lineup.formation();
        let mut traits = Self {
            entrance: formation.entrance,
            ignores_pad: formation.cannot_run,
            ..Self::default()
        };
        for member in lineup.party() {
            traits.run_values[usize::from(member.slot)] = member.run;
        }
        for monster in &formation.monsters {
            traits.hard_to_run[usize::from(monster.slot)] = monster.hard_to_run;
            traits.cannot_run[usize::from(monster.slot)] = monster.cannot_run;
        }
        traits
    }
}

/// All that a fight's attempts to run depend on, but the start-up.
#[derive(Clone, Debug)]
pub(super) struct Running {
    /// For each lineup.
    pub(super) traits: Vec<RunTraits>,
    pub(super) message_speed: u8,
    /// As measured, without a start message.
    pub(super) lead: Option<u16>,
}

fn is_standing(entity: &Entity) -> bool {
    entity.present && !entity.effective.has_any(&[Dead, Petrify, Zombie])
}

/// The slots of those who have to get away for the battle to end.
pub(super) fn runners(lineup: &Lineup) -> impl Iterator<Item = usize> {
    let runs =
        |slot: &usize| is_standing(&lineup.entities[*slot]) && !lineup.entities[*slot].enemy_side;
    (0..PARTY_SLOTS).filter(runs)
}

fn living_monsters(lineup: &Lineup) -> impl Iterator<Item = usize> {
    (0..MONSTER_SLOTS).filter(|slot| is_standing(&lineup.entities[PARTY_SLOTS + slot]))
}

impl Running {
    pub(super) fn new(lineups: &[Lineup]) -> Self {
        let traits = lineups.iter().map(RunTraits::of).collect();
        Self { traits, message_speed: DEFAULT_MESSAGE_SPEED, lead: None }
    }

    /// `less_lead` is taken off the lead, which in 1 battle in 100 is 1 less.
    pub(super) fn attempt(
        &self,
        table: &Table,
        lineup: &Lineup,
        start: &StartUp,
        less_lead: u16,
    ) -> Attempt {
        let traits = &self.traits[start.variant_index()];
        if let Some(reason) = why_impossible(traits, lineup, start) {
            return not_followed(EscapeStop::Impossible, format!("nobody can run {reason}"));
        }
        let mut flee = match self.flee(traits, lineup, start) {
            Ok(flee) => flee,
            Err(reason) => {
                return not_followed(EscapeStop::Unknown, format!("not known: {reason}"));
            }
        };
        flee.lead = flee.lead.saturating_sub(less_lead);
        let (escape, _) = flee.follow(table, start.rng_index);

        let leave = escape.leave.unwrap_or_default();
        let everyone = leave.len() == flee.party.len();
        let names = |slots: &[u8]| {
            let names: Vec<String> = slots.iter().map(|&slot| lineup.name(slot.into())).collect();
            names.join(" and ")
        };
        let tick = escape.tick;
        let text = match escape.stop {
            action::Stop::Run if everyone => format!("everyone gets away on tick {tick}"),
            action::Stop::Run if leave.is_empty() => {
                format!("a getaway on tick {tick} takes nobody; no more is known")
            }
            action::Stop::Run => {
                let verb = if leave.len() == 1 { "gets" } else { "get" };
                format!("{} {verb} away on tick {tick}; no more is known", names(&leave))
            }
            action::Stop::Monster => format!("a monster's turn ends the prediction on tick {tick}"),
        };
        let stop =
            if escape.stop == action::Stop::Run { EscapeStop::Run } else { EscapeStop::Monster };
        Attempt { stop, tick: Some(tick), leave, ready: escape.ready, everyone, text }
    }

    fn flee(&self, traits: &RunTraits, lineup: &Lineup, start: &StartUp) -> Result<Flee, String> {
        let is_outside_the_rules =
            |entity: &Entity| entity.effective.has_any(&[Sleep, Stop, Zombie]);
        if lineup.entities[..PARTY_SLOTS].iter().any(is_outside_the_rules) {
            return Err("someone is asleep, stopped or a zombie".into());
        }
        if runners(lineup).next().is_none() || start.battle_type == BattleType::Pincer {
            return Err("no such battle was measured".into());
        }
        let has_advantage = start.preemptive || start.battle_type == BattleType::Side;
        let weight = |slot: usize| if traits.hard_to_run[slot] { 6 } else { 2 };
        let difficulty = if has_advantage { 0 } else { living_monsters(lineup).map(weight).sum() };
        let runner = |slot: usize| {
            // At difficulty 0 nothing is drawn, so any run value will do.
            let run = traits.run_values[slot].or((difficulty == 0).then_some(2));
            let statuses = lineup.entities[slot].effective;
            Ok(Runner {
                slot: slot as u8,
                run: run
                    .ok_or_else(|| format!("it needs the `run` value of {}", lineup.name(slot)))?,
                full_tick: start.full_tick[slot],
                haste: statuses.has(Haste),
                slow: statuses.has(Slow),
            })
        };
        Ok(Flee {
            lead: self.lead(traits, lineup, start)?,
            difficulty,
            monster_tick: start.full_tick[PARTY_SLOTS..].iter().flatten().copied().min(),
            party: runners(lineup).map(runner).collect::<Result<_, String>>()?,
        })
    }

    fn lead(&self, traits: &RunTraits, lineup: &Lineup, start: &StartUp) -> Result<u16, String> {
        let is_announced = start.preemptive || start.battle_type != BattleType::Front;
        let is_shown = is_announced && !lineup.formation().hide_start_messages;
        let message = if is_shown { Flee::message_lead(self.message_speed) } else { 0 };
        if let Some(lead) = self.lead {
            return Ok(lead + message);
        }
        let has_fallen = |member: &Member| {
            lineup.entities[usize::from(member.slot)].effective.has_any(&[Dead, Petrify])
        };
        if lineup.party().iter().any(has_fallen) {
            return Err("with a fallen member, the `lead` must be measured".into());
        }
        let entrance = traits.entrance.unwrap_or(USUAL_ENTRANCE);
        let on_field =
            lineup.entities[PARTY_SLOTS..].iter().filter(|entity| entity.present).count();
        let entering = Flee::usual_lead(entrance, on_field as u8, None);
        let unmeasured = || format!("for entrance {entrance}, the `lead` must be measured");
        Ok(entering.ok_or_else(unmeasured)? + message)
    }
}

fn why_impossible(traits: &RunTraits, lineup: &Lineup, start: &StartUp) -> Option<&'static str> {
    let is_enemy = |entity: &Entity| entity.enemy_side && is_standing(entity);
    if traits.ignores_pad {
        Some("from this formation")
    } else if living_monsters(lineup).any(|slot| traits.cannot_run[slot]) {
        Some("from one of these monsters")
    } else if lineup.entities[..PARTY_SLOTS].iter().any(is_enemy) {
        Some("from an enemy character")
    } else {
        let is_surrounded =
            start.battle_type == BattleType::Pincer && living_monsters(lineup).count() > 1;
        is_surrounded.then_some("while monsters are on both sides")
    }
}

fn not_followed(stop: EscapeStop, text: String) -> Attempt {
    Attempt { stop, tick: None, leave: Vec::new(), ready: Vec::new(), everyone: false, text }
}
