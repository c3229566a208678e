//! A party's assignments in sentences, so that the terminal and the page say the same.

use schemars::JsonSchema;
use serde::Serialize;

use crate::odds::{Tries, mean_smash_hp, mean_tries};
use crate::plan::{Choice, Jobs, LOCK_PICK_GOLD, Way};
use crate::rules::party::Party;

use super::Account;

/// Who should do what under one reading.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Assignment {
    /// Whose account of lock picking this follows.
    pub source: Account,
    /// The choices.
    #[serde(flatten)]
    pub jobs: Jobs,
}

/// `assignments` has the chosen reading first.
pub(super) fn sentences(party: &Party, assignments: &[Assignment]) -> Vec<String> {
    let chosen = &assignments[0].jobs;
    let (Some(smash), Some(search)) = (chosen.smash, chosen.search) else {
        return vec!["Nobody in the party is able to act.".to_owned()];
    };
    let mut sentences = by_reading(assignments, |jobs| Some(door(party, jobs, smash)));
    sentences.extend(by_reading(assignments, |jobs| hand_over(party, jobs)));
    sentences.push(searching(party, search));
    sentences
}

/// A warning to stand beside the best picker, if the sources do not give the same one and odds.
pub(super) fn disagreement(party: &Party, assignments: &[Assignment]) -> Option<String> {
    let chosen = assignments[0].jobs.lockpick;
    if assignments.iter().all(|other| other.jobs.lockpick == chosen) {
        return None;
    }
    let best = |one: &Assignment| match one.jobs.lockpick {
        Some(pick) => format!("{}: {} at {}", one.source, name(party, pick), pick.odds.percent()),
        None => format!("{}: nobody", one.source),
    };
    let each: Vec<String> = assignments.iter().map(best).collect();
    Some(format!("The sources disagree on who picks best, or how well ({}).", each.join("; ")))
}

/// One sentence if the readings agree, else each reading's own under its name.
fn by_reading(assignments: &[Assignment], say: impl Fn(&Jobs) -> Option<String>) -> Vec<String> {
    let chosen = say(&assignments[0].jobs);
    if assignments.iter().all(|other| say(&other.jobs) == chosen) {
        return chosen.into_iter().collect();
    }
    let named =
        |one: &Assignment| Some(format!("By the {} reading: {}", one.source, say(&one.jobs)?));
    assignments.iter().filter_map(named).collect()
}

fn name(party: &Party, choice: Choice) -> &str {
    &party.members[choice.member].name
}

fn door(party: &Party, jobs: &Jobs, smash: Choice) -> String {
    let smasher = name(party, smash);
    let smashing = match mean_tries(smash.odds).zip(mean_smash_hp(smash.odds)) {
        Some((tries, hp)) => {
            format!("{smasher} smashes a door in {tries:.1} tries and loses {hp:.1} HP")
        }
        None => "nobody can smash a door".to_owned(),
    };
    let Some((pick, tries)) = jobs.lockpick.and_then(|pick| Some((pick, mean_tries(pick.odds)?)))
    else {
        return format!("Nobody can pick locks now. On average {smashing}.");
    };
    let verdict = match jobs.quicker {
        Some(Way::Pick) => "Pick rather than smash",
        _ => "Smashing is quicker, but picking spares hit points",
    };
    let picker = name(party, pick);
    format!("{verdict}. On average {picker} picks a lock in {tries:.1} tries; {smashing}.")
}

fn hand_over(party: &Party, jobs: &Jobs) -> Option<String> {
    let better = jobs.lockpick_if_equipped?;
    let (name, odds) = (name(party, better), better.odds);
    Some(format!("Give {name} a Lock Pick ({LOCK_PICK_GOLD} gold), to pick at {odds}."))
}

fn searching(party: &Party, search: Choice) -> String {
    let name = name(party, search);
    let lead = match party.leader {
        Some(leader) if leader == search.member => format!("Keep {name} as leader"),
        _ => format!("Make {name} the leader"),
    };
    match Tries::needed(search.odds, 99).tries {
        Some(tries @ 2..) => {
            format!("{lead} for searching: {tries} searches find 99% of what is hidden.")
        }
        _ => "Anyone may search: one search finds whatever is hidden.".to_owned(),
    }
}
