//! Which of the weapons, armor and rings in a pack are best for one fight.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use luckwright_core::{Progress, Result};

use crate::files::save::Contents;
use crate::odds::damage::Chances;
use crate::odds::fight::{Fight, Outcome};
use crate::rules::Class;
use crate::rules::combat::{Effect, Player, ring};

/// After this many fights that are too long to work out, the rest are not tried.
const MAX_TOO_LONG: usize = 3;

/// A place for a piece of equipment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Weapon,
    Armor,
    LeftRing,
    RightRing,
}

/// What goes into a slot: a position in the pack, or nothing.
pub(crate) type Pick = (Slot, Option<usize>);

/// One way to be equipped, and how the fight then goes.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub(crate) picks: Vec<Pick>,
    /// Those of them that change anything.
    pub(crate) changes: Vec<Pick>,
    /// Whether something cursed would have to come off.
    pub(crate) is_blocked: bool,
    /// Whether something cursed would go on, and stay on.
    pub(crate) sticks: bool,
    pub(crate) fight: Fight,
    /// `None` if the odds of a whole fight are not known.
    pub(crate) outcome: Option<Outcome>,
}

/// The choices for each place with the rest left as it is, best first; and the best of all.
pub(crate) struct Ranking {
    pub(crate) weapons: Vec<Choice>,
    pub(crate) armor: Vec<Choice>,
    pub(crate) rings: Vec<Choice>,
    pub(crate) best: Choice,
}

/// All that equipment does in a fight, each figure the higher the better.
type Merits = [i32; 8];

impl Choice {
    fn merits(&self) -> Merits {
        let Fight { player, foe, .. } = &self.fight;
        let swing = self.fight.swing();
        let is_poisonous = foe.effect() == Some(Effect::Poison);
        // Against a monster that weakens the player, a sure hit may not stay one.
        let weakens = is_poisonous || foe.effect() == Some(Effect::DrainRank);
        [
            -if weakens { swing.need } else { swing.need.clamp(0, 20) },
            swing.dice.count.into(),
            swing.dice.sides.into(),
            swing.bonus + swing.strength_damage,
            player.need_of(foe).clamp(0, 20),
            player.rings_of(ring::REGENERATION).count() as i32,
            (is_poisonous && player.wears(ring::SUSTAIN_STRENGTH)).into(),
            if is_poisonous { player.strength.into() } else { 0 },
        ]
    }

    /// The lower, the sooner a player would take it, other things being equal.
    fn bother(&self) -> (bool, bool, usize) {
        (self.is_blocked, self.sticks, self.changes.len())
    }

    /// The higher the better: the chance to win and then its cost, or else the damage each way.
    fn score(&self) -> (bool, i64, i64) {
        let rounded = |value: f64, steps: f64| (value * steps).round() as i64;
        match &self.outcome {
            Some(outcome) => (true, rounded(outcome.win, 1e7), -rounded(outcome.cost.mean(), 1e3)),
            None => {
                let dealt = Chances::of_blow(&self.fight.swing()).mean();
                (false, rounded(dealt, 1e6), rounded(self.fight.round().miss, 1e6))
            }
        }
    }
}

/// Ranks the pack of a saved game for `fight`. Unless `is_covered`, single blows decide.
pub(crate) fn rank(
    fight: &Fight,
    is_covered: bool,
    contents: &Contents,
    progress: &dyn Progress,
) -> Result<Ranking> {
    let pack = Pack { fight, contents };
    let single = |slot, class| pack.items(class).map(move |item| vec![(slot, item)]);
    let weapons: Vec<Choice> =
        single(Slot::Weapon, Class::Weapon).map(|p| pack.try_on(p)).collect();
    let armor: Vec<Choice> = single(Slot::Armor, Class::Armor).map(|p| pack.try_on(p)).collect();
    let mut pairs = Vec::new();
    for left in pack.items(Class::Ring) {
        for right in pack.items(Class::Ring).filter(|&right| right.is_none() || right != left) {
            pairs.push(pack.try_on(vec![(Slot::LeftRing, left), (Slot::RightRing, right)]));
        }
    }
    let rings = distinct(pairs);

    let is_free = |choice: &&Choice| !choice.is_blocked;
    let armors = undominated(armor.iter().filter(is_free).cloned().collect());
    let mut whole = vec![pack.try_on(Vec::new())];
    for weapon in weapons.iter().filter(is_free) {
        for pair in rings.iter().filter(is_free) {
            for armor in &armors {
                whole.push(pack.try_on([weapon, armor, pair].map(|c| &c.picks[..]).concat()));
            }
        }
    }
    let mut whole = undominated(whole);
    whole.push(pack.try_on(Vec::new()));

    let mut lists = [weapons, armor, rings, whole];
    let total = lists.iter().map(Vec::len).sum::<usize>() as u64;
    let mut solved: HashMap<Merits, Option<Outcome>> = HashMap::new();
    for (done, choice) in (0..).zip(lists.iter_mut().flatten()).filter(|_| is_covered) {
        progress.report(done, total)?;
        let may_try = solved.values().filter(|outcome| outcome.is_none()).count() < MAX_TOO_LONG;
        let solve = || may_try.then(|| choice.fight.solve()).flatten();
        choice.outcome = solved.entry(choice.merits()).or_insert_with(solve).clone();
    }
    for list in &mut lists {
        list.sort_by_cached_key(|choice| (Reverse(choice.score()), choice.bother()));
    }
    let [weapons, armor, rings, mut whole] = lists;
    Ok(Ranking { weapons, armor, rings, best: whole.swap_remove(0) })
}

/// Of the choices that come to the same, the least bothersome.
fn distinct(mut choices: Vec<Choice>) -> Vec<Choice> {
    choices.sort_by_key(Choice::bother);
    let mut seen = HashSet::new();
    choices.retain(|choice| seen.insert(choice.merits()));
    choices
}

/// The choices that no other matches in every merit.
fn undominated(choices: Vec<Choice>) -> Vec<Choice> {
    let mut choices = distinct(choices);
    let all: Vec<Merits> = choices.iter().map(Choice::merits).collect();
    let outdoes = |a: &Merits, b: &Merits| a != b && a.iter().zip(b).all(|(a, b)| a >= b);
    choices.retain(|choice| {
        let own = choice.merits();
        !all.iter().any(|other| outdoes(other, &own))
    });
    choices
}

struct Pack<'a> {
    fight: &'a Fight,
    contents: &'a Contents,
}

impl Pack<'_> {
    /// The positions of the items of a class, and then nothing at all.
    fn items(&self, class: Class) -> impl Iterator<Item = Option<usize>> {
        let items = self.contents.pack.iter().enumerate();
        items.filter(move |(_, item)| item.class == class).map(|(at, _)| Some(at)).chain([None])
    }

    fn in_use(&self, slot: Slot) -> Option<usize> {
        let in_use = self.contents.in_use;
        [in_use.wielded, in_use.worn, in_use.left_ring, in_use.right_ring][slot as usize]
    }

    fn try_on(&self, picks: Vec<Pick>) -> Choice {
        let before = self.fight.player;
        let mut player = before;
        let mut changes = Vec::new();
        for &(slot, position) in &picks {
            let item = position.map(|position| self.contents.pack[position]);
            let earlier = player;
            match slot {
                Slot::Weapon => player.weapon = item.and_then(|item| item.weapon()),
                Slot::Armor => {
                    player.armor = item.and_then(|item| item.armor).unwrap_or(Player::UNARMORED);
                    player.armor_kind = item.and_then(|item| item.kind);
                }
                Slot::LeftRing => player.left_ring = item.and_then(|item| item.ring()),
                Slot::RightRing => player.right_ring = item.and_then(|item| item.ring()),
            }
            if player != earlier || position != self.in_use(slot) {
                changes.push((slot, position));
            }
        }
        let gained = player.ring_bonus(ring::ADD_STRENGTH) - before.ring_bonus(ring::ADD_STRENGTH);
        player.set_strength(i32::from(before.strength) + gained);
        let is_cursed = |at: Option<usize>| at.is_some_and(|at| self.contents.pack[at].is_cursed());
        let moved = || changes.iter().filter(|&&(slot, position)| position != self.in_use(slot));
        Choice {
            is_blocked: moved().any(|&(slot, _)| is_cursed(self.in_use(slot))),
            sticks: moved().any(|&(_, position)| is_cursed(position)),
            picks,
            changes,
            fight: Fight { player, ..*self.fight },
            outcome: None,
        }
    }
}
