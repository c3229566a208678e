//! How a fight's odds come about.

use schemars::JsonSchema;
use serde::Serialize;

use super::odds::{FightOdds, Solved};
use crate::odds::fight::Fight;
use crate::rules::Build;
use crate::rules::combat::{ring, strength_bonuses};

/// The rounds are listed until the fight is this likely to be over, or there are this many.
const LISTED_CHANCE: f64 = 0.999;
const MAX_LISTED_ROUNDS: usize = 100;

/// One step of the working.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RogueWorkingLine")]
#[non_exhaustive]
pub struct WorkingLine {
    /// What is worked out.
    pub label: &'static str,
    /// How.
    pub text: String,
}

/// How a fight stands after a round.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RogueRoundOdds")]
#[non_exhaustive]
pub struct RoundOdds {
    /// The round, from 1.
    pub round: usize,
    /// The chance to have won by its end.
    pub won: f64,
    /// The chance to have lost by then, or to be too weak ever to win.
    pub lost: f64,
}

pub(super) fn rounds(solved: &Solved) -> Vec<RoundOdds> {
    let Ok(outcome) = &solved.outcome else { return Vec::new() };
    let mut rounds = Vec::new();
    for (round, (won, lost)) in (1..=MAX_LISTED_ROUNDS).zip(solved.fight.rounds(outcome)) {
        rounds.push(RoundOdds { round, won, lost });
        if won + lost >= LISTED_CHANCE {
            break;
        }
    }
    rounds
}

/// `first` and each term that is not 0, as in `20 - 1 (rank) + 2 (rings)`.
fn sum(first: impl ToString, terms: &[(i32, &str)]) -> String {
    let mut text = first.to_string();
    for &(value, name) in terms.iter().filter(|term| term.0 != 0) {
        text += &format!(" {} {} ({name})", if value < 0 { '-' } else { '+' }, value.abs());
    }
    text
}

pub(super) fn lines(solved: &Solved) -> Vec<WorkingLine> {
    let Fight { player, foe, build, .. } = &solved.fight;
    let (swing, odds) = (solved.fight.swing(), FightOdds::from(solved));
    let mut lines = Vec::new();
    let mut line = |label, text| lines.push(WorkingLine { label, text });

    // Bare hands take nothing from rings.
    let if_armed = |bonus: i32| if player.weapon.is_some() { bonus } else { 0 };
    let mut terms = vec![
        (-i32::from(player.rank), "your rank"),
        (-foe.armor(), "its armor"),
        (-if_armed(player.dexterity()), "rings"),
        (-strength_bonuses(player.strength).0, "strength"),
    ];
    terms.push((swing.need - 20 - terms.iter().map(|term| term.0).sum::<i32>(), "weapon"));
    let need = format!("{} = {}", sum(20, &terms), swing.need);
    line("You need", format!("{need}, which rnd(20) reaches for {} of its bytes", odds.you_hit));

    let rings = if_armed(player.ring_bonus(ring::INCREASE_DAMAGE));
    let terms =
        [(swing.bonus - rings, "weapon"), (rings, "rings"), (swing.strength_damage, "strength")];
    let ([least, most], mean) = (odds.your_damage, odds.your_mean_damage);
    let dealt = sum(swing.dice, &terms);
    line("You deal", format!("{dealt} = {least} to {most}; {mean:.2} a blow, misses included"));
    if *build != Build::Retail && player.weapon.is_some() {
        let mut text = "the NitrOS-9 builds ignore a weapon's damage bonus".to_owned();
        if solved.fight.leftover != 0 {
            text += &format!("; your first blow gets {:+} from your last", solved.fight.leftover);
        }
        line("A bug", text);
    }

    let terms = [
        (-foe.level(), "its level"),
        (player.armor.into(), "your armor"),
        (player.ring_bonus(ring::PROTECTION), "rings of protection"),
    ];
    let need = format!("{} = {}", sum(5, &terms), player.need_of(foe));
    line("It needs", format!("{need}, which rnd(20) reaches for {} of its bytes", odds.it_hits));
    let halved = if foe.is_halved { ", each halved until you have left level 1" } else { "" };
    let (most, mean) = (odds.its_most_damage, odds.its_mean_damage);
    let dealt = format!("{}{halved}", odds.attacks);
    line("It deals", format!("{dealt}: at most {most} a round; {mean:.2} with misses included"));

    let rolled = format!("{}, each sum weighed by its chance", foe.hit_dice());
    line("Its hit points", odds.hp.map_or(rolled, |hp| hp.to_string()));
    if solved.outcome.is_ok() {
        let heals = if player.wears(ring::REGENERATION) {
            "each ring of regeneration gives 1 hit point back"
        } else {
            "nobody heals"
        };
        line(
            "A round",
            format!(
                "you strike, {heals}, and it attacks. The chances of both sides' hit points are \
                 followed to the end, with fair dice and independent draws"
            ),
        );
    }
    lines
}

/// What the wearer of a ring of dexterity should know of the game's bug.
pub(super) fn ring_advice(Fight { player, .. }: &Fight) -> Option<String> {
    let is_on_left = player.left_ring.is_some_and(|left| left.kind == ring::DEXTERITY);
    let advice = match (player.wears(ring::DEXTERITY), is_on_left) {
        (false, _) => return None,
        _ if player.weapon.is_none() => "Bare hands take nothing from a ring of dexterity.",
        (_, false) => "A ring of dexterity does nothing on the right hand: move it to the left.",
        _ if player.right_ring.is_some_and(|right| !right.has_bonus()) => return None,
        _ => {
            "With dexterity on the left hand, any ring without a bonus on the right adds 11 to hit."
        }
    };
    Some(advice.to_owned())
}
