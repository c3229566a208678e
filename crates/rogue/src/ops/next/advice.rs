//! The words of `rogue.next`: what to change, what to type, and what is assumed.

use luckwright_core::words::{counted, list};

use super::reply::{NextLevel, NextReply};
use crate::files::save::Save;
use crate::rules::level::{AMULET_DEPTH, Spot};
use crate::rules::restore::Restore;

/// A verdict names at most this many seconds.
const MAX_NAMED: usize = 12;

/// What keeps a sound saved game from being predicted, and its cure.
pub(super) fn to_change(save: &Save) -> Vec<String> {
    let mut changes = Vec::new();
    if save.contents.damage.is_some() {
        return vec!["The damage lasts from level to level, so use an earlier copy.".to_owned()];
    }
    let Some(stairs) = save.stairs().filter(|_| (1..u8::MAX).contains(&save.depth)) else {
        return vec!["Save on a level from 1 to 254 that has stairs.".to_owned()];
    };
    if stairs != save.player {
        let (Spot(x, y), Spot(own_x, own_y)) = (stairs, save.player);
        changes.push(format!(
            "Walk to the stairs at column {x}, row {y}, and save there with S. You are at column \
             {own_x}, row {own_y}."
        ));
    }
    for one in &save.contents.monsters {
        let Spot(x, y) = one.spot;
        if !one.awake && one.spot.distance(stairs) <= 1 {
            changes.push(format!(
                "Kill or wake the {} that sleeps next to the stairs, at column {x}, row {y}, and \
                 then save on the stairs.",
                one.species.name
            ));
        }
    }
    changes
}

/// Words a choice among levels. Says whether the first stands out enough to be drawn.
pub(super) fn choice(reply: &mut NextReply, file_name: &str) -> bool {
    let (depth, total) = (reply.depth, reply.levels.len());
    let Some(best) = reply.levels.first() else {
        reply.verdict = "No level can be predicted for this restore.".to_owned();
        reply.no_answer = Some(reply.verdict.clone());
        return false;
    };
    let meeting: Vec<&NextLevel> = reply.levels.iter().filter(|level| level.meets_all).collect();
    let is_set_apart = total == 1 || !reply.conditions.is_empty();
    reply.verdict = match meeting[..] {
        [] => format!(
            "None of {} meets every condition. The closest is that of {}, which misses: {}. \
             Another first letter for the file, or another save, gives other levels.",
            counted(total, "level"),
            when(best),
            list(&best.missed)
        ),
        _ if total == 1 => format!("This is level {depth} for {}.", when(best)),
        _ if reply.conditions.is_empty() => {
            format!("Level {depth} will be one of these {total}, and the clock chooses which.")
        }
        _ if best.waits.is_none() && (2..=MAX_NAMED).contains(&meeting.len()) => format!(
            "{} of the {total} levels meet every condition: those of seconds {}.",
            meeting.len(),
            list(meeting.iter().map(|level| level.second))
        ),
        _ => format!(
            "Every condition is met by {} of the {total} levels, first by that of {}.",
            meeting.len(),
            when(best)
        ),
    };
    reply.no_answer = meeting.is_empty().then(|| reply.verdict.clone());
    if best.waits.is_none() {
        reply.steps = steps(reply, file_name, is_set_apart.then_some(best.second));
    }
    is_set_apart
}

fn steps(reply: &NextReply, file_name: &str, second: Option<u8>) -> Vec<String> {
    let second =
        second.map_or("those of the level that you want".to_owned(), |s| format!("{s:02}"));
    let directory = reply.build.cannot_restore().then(|| {
        "With the cured program, first change to the game's data directory with chd.".to_owned()
    });
    let mut steps = vec!["Copy the saved game, since a restore deletes it.".to_owned()];
    steps.extend(directory);
    steps.extend([
        format!("In an 80-column window, type `rogue {file_name}` and ENTER."),
        format!(
            "At the \"Insert disk\" prompt, press SPACE and then at once `>`, so that the clock's \
             seconds are {second} when the file has been read."
        ),
        "If you arrive elsewhere, your position tells which second you got. Restore the copy \
         again, that much earlier or later."
            .to_owned(),
    ]);
    steps
}

fn when(level: &NextLevel) -> String {
    match level.waits {
        None => format!("second {}", level.second),
        Some(waits) => format!("second {} with {}", level.second, counted(waits, "wait")),
    }
}

/// Words the levels that fit an arrival. Says whether the first stands out enough to be drawn.
pub(super) fn arrival(reply: &mut NextReply) -> bool {
    const MORE: &str = "Add the size of your room, its corner, or where the stairs are.";
    let ahead: Vec<&NextLevel> = reply.levels.iter().filter(|one| one.waits.is_none()).collect();
    let (count, late) = (reply.levels.len(), reply.levels.len() - ahead.len());
    reply.verdict = match (&reply.levels[..], &ahead[..]) {
        ([only], [_]) => format!("You are on the level of {}, with `>` typed ahead.", when(only)),
        ([only], _) => format!("You are on the level of {} before `>`.", when(only)),
        (_, [only]) => format!(
            "If you typed `>` ahead, you are on the level of {}, which is drawn. If you typed it \
             later, {} can be yours. {MORE}",
            when(only),
            counted(late, "other")
        ),
        (_, []) => format!("{count} levels fit, none of them with `>` typed ahead. {MORE}"),
        _ => format!("{count} levels fit, {} of them with `>` typed ahead. {MORE}", ahead.len()),
    };
    count == 1 || ahead.len() == 1
}

/// Words an arrival that no level has. `others` fit it under other process numbers.
pub(super) fn no_fit(reply: &mut NextReply, others: &[Restore]) {
    let mut verdict = "No level fits that arrival. Columns count from 0 at the left edge, and \
                       rows from 1 below the message line. If they are right, check the \
                       assumptions."
        .to_owned();
    if (1..=MAX_NAMED).contains(&others.len()) {
        let name = |other: &Restore| format!("{} (on second {})", other.process_id, other.second);
        verdict += &format!(" It would fit process number {}.", list(others.iter().map(name)));
    }
    reply.no_answer = Some(verdict.clone());
    reply.verdict = verdict;
}

pub(super) fn assumptions(restore: &Restore, file_name: &str, save: &Save) -> Vec<String> {
    let Restore { process_id, user_id, initial, .. } = *restore;
    let mut assumptions = vec![
        format!(
            "The game runs as process {process_id} of user {user_id}. Another process number \
             gives quite other levels; `procs` shows the numbers that OS-9 hands out."
        ),
        format!(
            "The file is named `{file_name}` as you restore it. Only the first character counts, \
             `{}`, and so does its case.",
            char::from(initial)
        ),
        "The window has 80 columns, `>` is your first command, and you press nothing while the \
         level opens."
            .to_owned(),
        "A `>` that is typed ahead stays in OS-9's keyboard buffer. No real machine was tried."
            .to_owned(),
        "The second does not change during the seeding, as it does about 1 time in 100.".to_owned(),
    ];
    if save.contents.deepest >= AMULET_DEPTH {
        let has = if save.contents.has_amulet() { "has" } else { "has not" };
        assumptions.push(format!("The amulet {has} been found, going by your pack."));
    }
    assumptions
}

pub(super) fn doubts(restores: &[Restore], unpredictable: &[Restore]) -> Vec<String> {
    let clock = restores.iter().any(Restore::reads_clock_again).then(|| {
        "With this saved game's count of keyboard polls, the game reads the clock once more before \
         the level is built. The second is assumed to be the same. To be safe from that, restore, \
         play a few turns and save on the stairs again."
            .to_owned()
    });
    let lost = (!unpredictable.is_empty()).then(|| {
        let named = unpredictable.iter().filter(|restore| restore.waits.is_none());
        let seconds = list(named.map(|restore| format!("second {}", restore.second)));
        let which = if seconds.is_empty() { seconds } else { format!(" (among them {seconds})") };
        format!(
            "Left out, since the game would hang or read the clock again: {}{which}.",
            counted(unpredictable.len(), "level")
        )
    });
    clock.into_iter().chain(lost).collect()
}
