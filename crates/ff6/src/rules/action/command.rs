//! Every kind of action, each with what its rule needs.

use super::attack::Attack;
use super::dice::{Dice, Purpose, Roll};
use super::fighter::Fighter;
use super::flee::Flee;
use super::named::Named;
use super::outcome::ActionOutcome;
use super::script::{ONE_ENEMY, ScriptLine};
use super::skills::{self, SLOT_ESPERS};
use super::steal;
use super::victory::Victory;

/// The victory that follows if an attack kills.
#[derive(Clone, Debug)]
pub(super) struct Sequel {
    /// The passes of the main loop between the two.
    pub(super) passes: u8,
    pub(super) victory: Victory,
}

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant)] // An action holds only one.
pub(super) enum Command {
    Steal {
        thief: Fighter,
        target: Fighter,
    },
    Attack(Attack, Option<Sequel>),
    Victory(Victory),
    Flee(Flee),
    Metamorph {
        level: u8,
        items: [Named; 4],
    },
    Sketch {
        artist: Fighter,
        target: Fighter,
        moves: [Named; 2],
    },
    Control {
        attacker: Fighter,
        target: Fighter,
    },
    /// By the number drawn.
    SlotEsper(Vec<Named>),
    Rage([Named; 2]),
    Dance([Named; 4]),
    Stumble {
        is_home: bool,
    },
    Script(ScriptLine),
}

impl Command {
    /// All of the outcome but the generator's own figures.
    #[inline]
    pub(super) fn run(&self, dice: &mut impl Dice) -> ActionOutcome {
        let mut outcome = ActionOutcome::default();
        match self {
            Self::Steal { thief, target } => {
                let theft = steal::command(dice, thief, target);
                outcome.steal = Some(theft);
                outcome.item = theft.item(&target.steal);
            }
            Self::Attack(attack, sequel) => {
                outcome.attack = Some(attack.run(dice));
                if let Some(sequel) = sequel.as_ref().filter(|_| outcome.is_kill()) {
                    dice.pass(sequel.passes.into());
                    win(&sequel.victory, dice, &mut outcome);
                }
            }
            Self::Victory(victory) => win(victory, dice, &mut outcome),
            Self::Flee(flee) => outcome.escape = Some(flee.run(dice)),
            Self::Metamorph { level, items } => {
                outcome.item = skills::metamorph(dice, *level).map(|position| items[position]);
                outcome.success = Some(outcome.item.is_some());
            }
            Self::Sketch { artist, target, moves } => {
                let (attempt, position) = skills::sketch(dice, artist, target);
                outcome.result = Some(attempt);
                outcome.chosen = position.map(|position| moves[position]);
            }
            Self::Control { attacker, target } => {
                outcome.result = Some(skills::control(dice, attacker, target));
            }
            Self::SlotEsper(espers) => {
                let drawn = dice.roll(Roll::Below(SLOT_ESPERS), Purpose::Esper);
                outcome.chosen = Some(espers[usize::from(drawn)]);
            }
            Self::Rage(moves) => {
                outcome.chosen = Some(moves[usize::from(dice.coin(Purpose::Rage))])
            }
            Self::Dance(moves) => {
                let byte = dice.roll(Roll::Byte, Purpose::Dance);
                outcome.chosen = Some(moves[skills::dance_move(byte)]);
            }
            Self::Stumble { is_home } => outcome.stumbled = Some(skills::stumbles(dice, *is_home)),
            Self::Script(line) => {
                let position = line.choose(dice);
                let choice = &line.choices[usize::from(position)];
                outcome.choice = Some(position);
                outcome.chosen = choice.made;
                if choice.made.is_some() {
                    outcome.targets = Some(line.aim(dice, choice.targeting.unwrap_or(ONE_ENEMY)));
                }
            }
        }
        outcome
    }
}

fn win(victory: &Victory, dice: &mut impl Dice, outcome: &mut ActionOutcome) {
    let (ending, drops) = victory.run(dice);
    outcome.ending = Some(ending);
    outcome.drops = drops;
}
