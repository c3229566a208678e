//! The things that a player does on a leg, in the order they are done.

use luckwright_core::words::counted;

use crate::rules::field::ground::{Action, Ground};
use crate::rules::field::{Charm, Choice, Course, HoldDown, Passage, Start, seed_after};

#[derive(Clone, Copy, Debug)]
pub(super) enum Move {
    TakeOff(Charm),
    PutOn(Charm),
    Walk { steps: u32, extra: u32 },
    OpenMenu,
    Reset { resets: u32, half_resets: u32, seed: u8 },
    Load { seed: u8 },
    Ride { fork: Passage, drift: u8, seed: u8, hold_down: Option<HoldDown> },
}

/// The moves of each leg. Legs past the end of `choices` are walked straight.
pub(super) fn by_leg(course: &Course, start: Start, choices: &[Choice]) -> Vec<Vec<Move>> {
    let mut seed = start.seed;
    let mut worn = Vec::new();
    let mut legs = Vec::new();
    for (leg, stretch) in course.legs.iter().enumerate() {
        let choice = choices.get(leg).copied().unwrap_or_default();
        let Choice { resets, half_resets, .. } = choice;
        legs.push(match (&stretch.action, seed) {
            (Action::Walk(ground), _) => walking(ground, choice, &mut worn),
            (Action::Save { .. }, Some(before)) if resets > 0 => {
                let after = seed_after(before, resets, half_resets);
                seed = Some(after);
                vec![Move::Reset { resets, half_resets, seed: after }]
            }
            (Action::Load { stored_seed, .. }, _) => {
                let after = seed_after(*stored_seed, 1, 0);
                seed = Some(after);
                vec![Move::Load { seed: after }]
            }
            (Action::Ride(raft), Some(seed)) => {
                let (fork, drift) = choice.ride(raft);
                vec![Move::Ride { fork, drift, seed, hold_down: raft.hold_down }]
            }
            _ => Vec::new(),
        });
    }
    legs
}

fn walking(ground: &Ground, choice: Choice, worn: &mut Vec<Charm>) -> Vec<Move> {
    let mut wanted = ground.worn.clone();
    wanted.extend(choice.charm.filter(|charm| !ground.worn.contains(charm)));
    let off = worn.iter().filter(|charm| !wanted.contains(charm)).copied().map(Move::TakeOff);
    let on = wanted.iter().filter(|charm| !worn.contains(charm)).copied().map(Move::PutOn);
    let mut moves: Vec<Move> = off.chain(on).collect();
    *worn = wanted;
    moves.push(Move::Walk { steps: ground.steps, extra: choice.extra_steps });
    if ground.open_menu || choice.open_menu {
        moves.push(Move::OpenMenu);
    }
    moves
}

impl Move {
    /// For a sheet's column.
    pub(super) fn in_brief(&self) -> String {
        match *self {
            Self::TakeOff(charm) => format!("take off {}", charm.name()),
            Self::PutOn(charm) => format!("put on {}", charm.name()),
            Self::Walk { steps, extra: 0 } => format!("walk {steps}"),
            Self::Walk { steps, extra } => format!("walk {steps} + {extra} extra"),
            Self::OpenMenu => "open the menu".to_owned(),
            Self::Reset { resets, half_resets, seed } => {
                format!("save; {}, to seed {seed}", resets_in_order(resets, half_resets))
            }
            Self::Load { seed } => format!("load, to seed {seed}"),
            Self::Ride { fork, hold_down: Some(_), .. } => format!("hold Down; {}", way(fork)),
            Self::Ride { fork, drift, .. } => format!("drift {drift}; {}", way(fork)),
        }
    }

    /// For a whole plan on one line. `None` for what needs no saying.
    pub(super) fn in_summary(&self) -> Option<String> {
        match *self {
            Self::Walk { extra: 0, .. } | Self::Load { .. } => None,
            Self::Walk { extra, .. } => Some(format!("+{extra}")),
            Self::Reset { resets, half_resets, .. } => Some(resets_in_order(resets, half_resets)),
            _ => Some(self.in_brief().replace(';', ",")),
        }
    }

    /// An order, without its full stop. `None` for plain walking.
    pub(super) fn in_full(&self) -> Option<String> {
        Some(match *self {
            Self::Walk { extra: 0, .. } | Self::Load { .. } => return None,
            Self::TakeOff(charm) => format!("Before the first step, take off the {}", charm.name()),
            Self::PutOn(charm) => format!("Before the first step, put on the {}", charm.name()),
            Self::Walk { steps: 0, extra } => format!("Pace {} here", counted(extra, "step")),
            Self::Walk { extra, .. } => format!("Pace {} here", counted(extra, "more step")),
            Self::OpenMenu => "After the last step, open and close the menu".to_owned(),
            Self::Reset { resets, half_resets, seed } => {
                format!("Save. {}, to reach seed {seed}", resets_in_full(resets, half_resets))
            }
            Self::Ride { fork, drift, seed, hold_down } => {
                let boarding = match hold_down {
                    Some(held) => format!(
                        "Hold Down from the load until you leave the hideout, {}",
                        held.shoes()
                    ),
                    None => format!(
                        "Board with a drift of {drift}, at event index {}",
                        seed.wrapping_add(drift)
                    ),
                };
                match fork.fork() {
                    Some(_) => {
                        format!("{boarding}. Go {fork} at the first fork, and left at the second")
                    }
                    None => boarding,
                }
            }
        })
    }
}

fn way(fork: Passage) -> String {
    if fork.fork().is_some() { format!("go {fork}") } else { format!("ride {fork}") }
}

/// `2 half resets, then 1 reset`. The game must be loaded last, or the seed comes out wrong.
pub(in crate::ops::route) fn resets_in_order(resets: u32, half_resets: u32) -> String {
    match half_resets {
        0 => counted(resets, "reset"),
        _ => format!("{}, then {}", counted(half_resets, "half reset"), counted(resets, "reset")),
    }
}

/// The same as an order, without its full stop.
pub(in crate::ops::route) fn resets_in_full(resets: u32, half_resets: u32) -> String {
    let times = |count: u32| match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{count} times"),
    };
    let occasions =
        |count: u32| if count == 1 { "time".to_owned() } else { counted(count, "time") };
    match half_resets {
        0 => format!("Reset and load {}", times(resets)),
        _ => format!(
            "Reset {}, going only as far as the load screen the first {} and loading the last {}",
            times(half_resets.saturating_add(resets)),
            occasions(half_resets),
            occasions(resets)
        ),
    }
}
