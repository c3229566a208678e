//! A saved game's pack, ranked for one fight.

use luckwright_core::Odds;
use luckwright_core::words::list;
use schemars::JsonSchema;
use serde::Serialize;

use super::odds::{Cost, Solved};
use crate::files::save::Contents;
use crate::odds::damage::Chances;
use crate::ops::character::pack_letter;
use crate::plan::gear::{Choice, Pick, Ranking, Slot};
use crate::rules::combat::{hit_odds, ring};
use crate::wording::percent;

/// One way to be equipped.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RogueGearChoice")]
#[non_exhaustive]
pub struct GearChoice {
    /// The items, with their letters in the pack.
    pub name: String,
    /// Whether this is how the player is equipped now.
    pub in_use: bool,
    /// The chance to win, from 0 to 1, if the whole fight has odds.
    pub win: Option<f64>,
    /// The same as a percentage.
    pub win_text: Option<String>,
    /// The mean hit points that a win costs.
    pub cost: Option<f64>,
    /// The chance that one of the player's blows hits.
    pub you_hit: Odds,
    /// The mean damage of a blow, misses included.
    pub your_mean_damage: f64,
    /// The chance that one of the monster's attacks hits.
    pub it_hits: Odds,
    /// What else to know of it: a curse, or the bug of the ring of dexterity.
    pub remark: Option<String>,
}

/// Each list changes one thing and leaves the rest as it is. The best come first.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RogueGear")]
#[non_exhaustive]
pub struct Gear {
    /// What to change, in words.
    pub advice: String,
    /// The best of all the combinations that no curse prevents.
    pub best: GearChoice,
    /// The weapons.
    pub weapons: Vec<GearChoice>,
    /// The armor.
    pub armor: Vec<GearChoice>,
    /// The pairs of rings; of those that come to the same, only the easiest to put on.
    pub rings: Vec<GearChoice>,
}

impl Gear {
    pub(super) fn new(ranking: &Ranking, now: &Solved, contents: &Contents) -> Self {
        let each = |choices: &[Choice]| {
            choices.iter().map(|choice| GearChoice::new(choice, now, contents)).collect()
        };
        let best = GearChoice::new(&ranking.best, now, contents);
        Self {
            advice: advice(&ranking.best, &best, now, contents),
            best,
            weapons: each(&ranking.weapons),
            armor: each(&ranking.armor),
            rings: each(&ranking.rings),
        }
    }
}

impl GearChoice {
    fn new(choice: &Choice, now: &Solved, contents: &Contents) -> Self {
        let (player, swing) = (&choice.fight.player, choice.fight.swing());
        let win = choice.outcome.as_ref().map(|outcome| outcome.win);
        let has_rings = choice.picks.iter().any(|&(slot, _)| slot == Slot::LeftRing);
        let own_dexterity = player.left_ring.map_or(0, |left| left.bonus.into());
        let dexterity = player.dexterity();
        let is_bug =
            has_rings && player.weapon.is_some() && ![0, own_dexterity].contains(&dexterity);
        let remarks = [
            choice.is_blocked.then(|| "a curse must be removed first".to_owned()),
            choice.sticks.then(|| "what is cursed will not come off".to_owned()),
            is_bug
                .then(|| format!("dexterity on the left counts both rings: {dexterity:+} to hit")),
            (player.ring_bonus(ring::ADD_STRENGTH)
                != now.fight.player.ring_bonus(ring::ADD_STRENGTH))
            .then(|| format!("strength is assumed to become {}", player.strength)),
        ];
        let remarks: Vec<String> = remarks.into_iter().flatten().collect();
        let names = choice.picks.iter().map(|&pick| name(pick, contents)).collect::<Vec<_>>();
        Self {
            name: if names.is_empty() { "as you are".to_owned() } else { names.join("; ") },
            in_use: choice.changes.is_empty(),
            win,
            win_text: win.map(percent),
            cost: choice.outcome.as_ref().and_then(Cost::of).map(|cost| cost.mean),
            you_hit: hit_odds(swing.need),
            your_mean_damage: Chances::of_blow(&swing).mean(),
            it_hits: hit_odds(player.need_of(&choice.fight.foe)),
            remark: (!remarks.is_empty()).then(|| remarks.join("; ")),
        }
    }
}

fn item(position: usize, contents: &Contents) -> String {
    format!("{}) {}", pack_letter(position), contents.pack[position])
}

fn name((slot, position): Pick, contents: &Contents) -> String {
    let item = position.map(|position| item(position, contents));
    match slot {
        Slot::Weapon => item.unwrap_or("bare hands".to_owned()),
        Slot::Armor => item.unwrap_or("no armor".to_owned()),
        Slot::LeftRing => format!("left {}", item.as_deref().unwrap_or("none")),
        Slot::RightRing => format!("right {}", item.as_deref().unwrap_or("none")),
    }
}

fn advice(best: &Choice, figures: &GearChoice, now: &Solved, contents: &Contents) -> String {
    if best.changes.is_empty() {
        return "Nothing that you can change to would do better in this fight.".to_owned();
    }
    let change = |&(slot, position): &Pick| match (slot, position.map(|at| item(at, contents))) {
        (Slot::Weapon, Some(item)) => format!("wield {item}"),
        (Slot::Weapon, None) => "fight with bare hands".to_owned(),
        (Slot::Armor, Some(item)) => format!("wear {item}"),
        (Slot::Armor, None) => "take off your armor".to_owned(),
        (Slot::LeftRing, Some(item)) => format!("put {item} on the left hand"),
        (Slot::RightRing, Some(item)) => format!("put {item} on the right hand"),
        (Slot::LeftRing, None) => "take off the left ring".to_owned(),
        (Slot::RightRing, None) => "take off the right ring".to_owned(),
    };
    let gain = match (&figures.win_text, figures.cost, &now.outcome) {
        (Some(win), Some(cost), Ok(before)) => format!(
            "You then win {win} of the time, for {cost:.1} hit points; now it is {}, for {:.1}",
            percent(before.win),
            before.cost.mean()
        ),
        _ => format!(
            "Your blows then do {:.1} on average, and its attacks hit {} of the time",
            figures.your_mean_damage,
            figures.it_hits.percent()
        ),
    };
    let remark =
        figures.remark.as_ref().map(|remark| format!(" Note that {remark}.")).unwrap_or_default();
    format!("Before it reaches you, {}. {gain}.{remark}", list(best.changes.iter().map(change)))
}
