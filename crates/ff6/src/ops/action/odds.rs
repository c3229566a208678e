//! `ff6.action-odds`: an action from all 256 indexes, its odds, and the delay to what is wanted.

use luckwright_core::words::counted;
use luckwright_core::{Cure, Error, Evidence, Locate, Progress, Result, number};
use luckwright_request::Request;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::subject::{self, ActionHeading, IndexOutcome, Subject};
use crate::odds::action::{ActionChance, ActionOdds, DamageOdds};
use crate::ops::files::WithFiles;
use crate::plan::delay::{Delay, DelayTiming, USUAL_ODD_SHIFT};
use crate::rules::action::{ActionOutcome, ActionScenario};

/// What an action does from each of the 256 indexes.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct ActionOddsRequest {
    /// The action. With `want` and `now`, this also asks how long to delay.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub action: WithFiles<ActionScenario>,
}

/// Outcomes that differ only in their amounts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct OutcomeGroup {
    /// What they share, in words.
    pub name: String,
    /// How many indexes give one of them.
    pub count: usize,
}

/// A delay that gives what is wanted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct DelayOption {
    /// The delay, and the index that it gives.
    #[serde(flatten)]
    pub delay: Delay,
    /// The outcome in a few words.
    pub words: String,
}

/// When to confirm.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct DelayPlan {
    /// The fewest frames to delay; null if no delay gives what is wanted.
    pub delay: Option<u8>,
    /// The index that the action then begins at.
    pub index: Option<u8>,
    /// The index and offsets that were used, given or assumed.
    #[serde(flatten)]
    pub timing: DelayTiming,
    /// What to do, and what must be calibrated first, in sentences.
    pub advice: Vec<String>,
    /// Every delay of the next 256 frames that gives it, shortest first.
    pub options: Vec<DelayOption>,
    /// How the delays are known.
    pub evidence: Evidence,
}

/// The reply to [`ActionOddsRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ActionOddsReply {
    /// Which action it is.
    #[serde(flatten)]
    pub heading: ActionHeading,
    /// The chance of each result. They may overlap, as a hit and a kill do.
    pub odds: Vec<ActionChance>,
    /// What the rules allow and no index gives, in sentences.
    pub never: Vec<String>,
    /// For an attack that deals anything, how much.
    pub damage: Option<DamageOdds>,
    /// The chance of what is wanted, if anything is.
    pub wanted: Option<ActionChance>,
    /// With the index now, the delays.
    pub plan: Option<DelayPlan>,
    /// The outcomes in groups that do not overlap, the largest first.
    pub groups: Vec<OutcomeGroup>,
    /// Indexes 0 to 255.
    pub indexes: Vec<IndexOutcome>,
    /// The action's keys with all that the game's files gave written out, so that it needs none.
    pub spelt_out: ActionScenario,
    /// If what is wanted cannot be had, the condition at fault.
    pub no_answer: Option<String>,
    /// How the outcomes and odds are known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for ActionOddsRequest {
    const OP: &'static str = "ff6.action-odds";
    type Reply = ActionOddsReply;

    fn answer(self, _: &dyn Progress) -> Result<ActionOddsReply> {
        let subject = Subject::of(&self.action)?;
        let Subject { action, want, game } = &subject;
        let outcomes: Vec<ActionOutcome> = action.outcomes().collect();
        let odds = ActionOdds::of(action, &outcomes, want);
        let keys = &self.action.subject;
        let plan = keys.timing(&subject)?.map(|timing| keys.plan(timing, &subject, &outcomes));
        let out_of_reach = plan.as_ref().filter(|plan| plan.delay.is_none()).map(|_| {
            "no delay reaches an index that gives it: with these offsets both series give the same \
             half of the indexes, so check them"
                .to_owned()
        });
        let no_answer = want.obstacle(&outcomes).or(out_of_reach);
        let mut notes = subject.notes();
        if action.is_flee() {
            notes.push(
                "a battle starts in one of 60 ways, each with its own index and gauges, so these are \
                 not the odds of getting away; the battle's frames give those"
                    .to_owned(),
            );
        }
        let (groups, positions) = groups(&outcomes);
        let row = |((index, outcome), group): ((u8, ActionOutcome), usize)| IndexOutcome {
            group: Some(group),
            amount: odds.damage.as_ref().map(|damage| outcome.total(damage.heals)),
            ..subject.row(index, outcome)
        };
        Ok(ActionOddsReply {
            heading: subject.heading(),
            indexes: (0..=u8::MAX).zip(outcomes).zip(positions).map(row).collect(),
            groups,
            odds: odds.rows,
            never: odds.never,
            damage: odds.damage,
            wanted: odds.wanted,
            spelt_out: ActionScenario {
                now: plan.as_ref().map(|plan| plan.timing.now),
                ..action.spelt_out(game.rom.as_ref())
            },
            plan,
            no_answer,
            evidence: action.evidence(),
            notes,
        })
    }
}

/// The groups, and the position among them of each outcome's.
fn groups(outcomes: &[ActionOutcome]) -> (Vec<OutcomeGroup>, Vec<usize>) {
    let names: Vec<String> = outcomes.iter().map(ActionOutcome::group).collect();
    let mut groups: Vec<OutcomeGroup> = Vec::new();
    for name in &names {
        match groups.iter_mut().find(|group| group.name == *name) {
            Some(group) => group.count += 1,
            None => groups.push(OutcomeGroup { name: name.clone(), count: 1 }),
        }
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.count));
    let position = |name: &String| groups.iter().position(|group| group.name == *name);
    let positions = names.iter().filter_map(position).collect();
    (groups, positions)
}

/// The keys about delays.
impl ActionScenario {
    fn timing(&self, subject: &Subject) -> Result<Option<DelayTiming>> {
        let is_flee = subject.action.is_flee();
        if self.now.is_some() && is_flee {
            return Err(subject::starts_with_the_battle().at("now"));
        }
        if self.now.is_some() && subject.want.is_empty() {
            return Err(Error::new("there is nothing to delay for")
                .with_help("say what is wanted")
                .with_cure(Cure::SetKey("want"))
                .at("now"));
        }
        for (key, offset) in [("offset", self.offset), ("odd_offset", self.odd_offset)] {
            number::within(offset.unwrap_or(0), -255..=255).at(key)?;
        }
        let now = self.now.or(subject::battle(&subject.game).map(|battle| battle.index()));
        let Some(now) = now.filter(|_| !is_flee && !subject.want.is_empty()) else {
            return Ok(None);
        };
        let offset = self.offset.or(self.odd_offset.map(|odd| odd - USUAL_ODD_SHIFT)).unwrap_or(0);
        let odd_offset = self.odd_offset.unwrap_or(offset + USUAL_ODD_SHIFT);
        Ok(Some(DelayTiming { now, offset, odd_offset }))
    }

    fn plan(
        &self,
        timing: DelayTiming,
        subject: &Subject,
        outcomes: &[ActionOutcome],
    ) -> DelayPlan {
        let wanted = std::array::from_fn(|index| subject.want.holds(&outcomes[index]));
        let option =
            |delay: Delay| DelayOption { delay, words: outcomes[usize::from(delay.index)].words() };
        let options: Vec<DelayOption> = timing.delays(&wanted).map(option).collect();
        let soonest = timing.soonest(&wanted);
        let mut advice = delay_advice(&options, timing.widest(&wanted));
        advice.extend(soonest.and_then(|_| self.calibration_advice(timing, subject)));
        let is_odd = soonest.is_some_and(|delay| delay.frames % 2 == 1);
        let is_calibrated = if is_odd { self.odd_offset.is_some() } else { self.offset.is_some() };
        DelayPlan {
            delay: soonest.map(|delay| delay.frames),
            index: soonest.map(|delay| delay.index),
            timing,
            advice,
            options,
            evidence: if is_calibrated { subject.action.evidence() } else { Evidence::Assumed },
        }
    }

    fn calibration_advice(&self, timing: DelayTiming, subject: &Subject) -> Option<String> {
        let DelayTiming { now, offset, odd_offset } = timing;
        let assumed = match (self.offset, self.odd_offset) {
            (Some(_), Some(_)) => return None,
            (Some(_), None) => {
                format!("Odd delays are not calibrated: `odd_offset` is assumed to be {odd_offset}")
            }
            (None, Some(_)) => {
                format!("Even delays are not calibrated: `offset` is assumed to be {offset}")
            }
            (None, None) => format!(
                "Neither series is calibrated: with no delay the action is assumed to begin at \
                 {now} itself, and odd delays to fall 2 short"
            ),
        };
        let is_in_state = self.now.is_none() && subject::battle(&subject.game).is_some();
        let reason =
            if is_in_state { " The state's index is the one before confirming." } else { "" };
        Some(format!(
            "{assumed}.{reason} From confirming until the action begins the index moves on by an \
             amount that depends on speed and pose (31 or 33 at speed 40): measure each series with \
             a trial."
        ))
    }
}

fn delay_advice(options: &[DelayOption], widest: Option<(u8, usize)>) -> Vec<String> {
    let Some(soonest) = options.first() else { return Vec::new() };
    let Delay { frames, index } = soonest.delay;
    let when = match frames {
        0 => "Confirm now".to_owned(),
        _ => format!("Confirm {} later", counted(frames, "frame")),
    };
    let mut advice =
        vec![format!("{when}: the action begins at index {index} ({}).", soonest.words)];
    if let Some(other) = options.iter().find(|other| other.delay.frames % 2 != frames % 2) {
        let series = if frames % 2 == 0 { "odd" } else { "even" };
        let Delay { frames, index } = other.delay;
        advice.push(format!("The shortest {series} delay is {frames}, for index {index}."));
    }
    if let Some((first, width @ 2..256)) = widest {
        let last = usize::from(first) + width - 1;
        advice.push(format!("The widest window is {first} to {last} frames."));
    }
    advice.push("The delays hold while no other action or message comes in between.".into());
    advice
}
