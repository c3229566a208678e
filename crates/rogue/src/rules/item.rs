//! Items as the dungeon makes them.

use std::fmt;
use std::iter::repeat_n;
use std::sync::LazyLock;

use luckwright_core::Trace;
use schemars::JsonSchema;
use serde::Serialize;

use crate::rules::Class;
use crate::rules::dice::{Dice, Draw};

/// The nominal share of each class among random items, in percent and in the order of the pick.
pub(crate) const CLASS_WEIGHTS: [(Class, u8); 7] = [
    (Class::Potion, 25),
    (Class::Scroll, 30),
    (Class::Food, 13),
    (Class::Weapon, 8),
    (Class::Armor, 8),
    (Class::Ring, 8),
    (Class::Stick, 8),
];

/// The weapons that come in bundles: arrows, darts and bolts.
pub(crate) const AMMUNITION: [u8; 3] = [3, 6, 8];

/// The rings that have a bonus: protection, add strength, dexterity and increase damage.
pub(crate) const BONUS_RINGS: [u8; 4] = [0, 1, 7, 8];

/// The rings that are always cursed: aggravate monster and teleportation.
pub(crate) const CURSED_RINGS: [u8; 2] = [0x6, 0xB];

/// The stick that has extra charges.
pub(crate) const STICK_OF_LIGHT: u8 = 0;

/// An item on a level. It has only the keys that its class uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "RogueItem")]
#[non_exhaustive]
pub struct Item {
    /// The class.
    pub class: Class,
    /// The game's number for the kind; gold and the amulet have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<u8>,
    /// Pieces of gold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<u16>,
    /// How many of a weapon.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u8>,
    /// A weapon's bonus to hit, or an armor's or ring's bonus.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bonus: Option<i8>,
    /// Whether a weapon, armor or ring is cursed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cursed: Option<bool>,
    /// A stick's charges.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub charges: Option<u8>,
}

impl Item {
    pub(crate) fn plain(class: Class) -> Self {
        Self {
            class,
            kind: None,
            amount: None,
            count: None,
            bonus: None,
            cursed: None,
            charges: None,
        }
    }

    /// Makes a random item of `class`.
    pub(crate) fn draw(dice: &mut Dice<'_, impl Trace<Draw>>, class: Class) -> Self {
        let kind = draw_kind(dice, class);
        let mut item = Self { kind: Some(kind), ..Self::plain(class) };
        match class {
            Class::Weapon => {
                let bundled = AMMUNITION.contains(&kind);
                item.count = Some(if bundled { dice.rnd(8, "count - 8") + 8 } else { 1 });
                item.set_bonus(draw_bonus(dice, 10, 15));
            }
            Class::Armor => item.set_bonus(draw_bonus(dice, 20, 28)),
            Class::Ring if BONUS_RINGS.contains(&kind) => {
                let bonus = dice.rnd(3, "bonus (0: cursed)") as i8;
                item.set_bonus(if bonus == 0 { -1 } else { bonus });
            }
            Class::Ring => {
                (item.bonus, item.cursed) = (Some(0), Some(CURSED_RINGS.contains(&kind)))
            }
            Class::Stick => {
                item.charges = Some(dice.rnd(5, "charges - 3") + 3);
                if kind == STICK_OF_LIGHT {
                    item.charges = Some(dice.rnd(10, "charges of light - 10") + 10);
                }
            }
            _ => {}
        }
        item
    }

    fn set_bonus(&mut self, bonus: i8) {
        (self.bonus, self.cursed) = (Some(bonus), Some(bonus < 0));
    }
}

/// For each roll of a weighted pick, the position of the first weight whose running total is above it.
type Picks = [u8; 100];

fn picks(weights: impl Iterator<Item = u8>) -> Picks {
    let mut positions = (0..).zip(weights).flat_map(|(at, weight)| repeat_n(at, weight.into()));
    std::array::from_fn(|_| positions.next().expect("the weights add up to 100"))
}

static CLASS_PICKS: LazyLock<Picks> =
    LazyLock::new(|| picks(CLASS_WEIGHTS.iter().map(|entry| entry.1)));

/// By class.
static KIND_PICKS: LazyLock<[Picks; Class::ALL.len()]> =
    LazyLock::new(|| Class::ALL.map(|class| picks(class.kinds().iter().map(|kind| kind.weight))));

pub(crate) fn draw_class(dice: &mut Dice<'_, impl Trace<Draw>>) -> Class {
    let class = |roll| CLASS_WEIGHTS[usize::from(CLASS_PICKS[usize::from(roll)])].0;
    class(dice.rnd_meaning(100, "item's class", |roll| Some(class(roll).to_string())))
}

pub(crate) fn draw_kind(dice: &mut Dice<'_, impl Trace<Draw>>, class: Class) -> u8 {
    let kinds = class.kinds();
    let kind = |roll: u8| match class {
        Class::Weapon => usize::from(roll),
        Class::Food => usize::from(roll == 0),
        _ => KIND_PICKS[class as usize][usize::from(roll)].into(),
    };
    let range = if matches!(class, Class::Weapon | Class::Food) { 10 } else { 100 };
    kind(dice.rnd_meaning(range, "item's kind", |roll| Some(kinds[kind(roll)].name.to_owned())))
        as u8
}

fn draw_bonus(dice: &mut Dice<'_, impl Trace<Draw>>, cursed_below: u8, blessed_below: u8) -> i8 {
    let roll = dice.rnd(100, "cursed, blessed or plain");
    if roll >= blessed_below {
        return 0;
    }
    let size = dice.rnd(3, "size of the bonus - 1") as i8 + 1;
    if roll < cursed_below { -size } else { size }
}

/// In full, as in `cursed -2 chain mail` or `stick of fire (5 charges)`.
impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let several = self.count.filter(|&count| count > 1);
        if let Some(number) = self.amount.or(several.map(u16::from)) {
            write!(f, "{number} ")?;
        }
        if self.cursed == Some(true) {
            f.write_str("cursed ")?;
        }
        if let Some(bonus) = self.bonus.filter(|&bonus| bonus != 0) {
            write!(f, "{bonus:+} ")?;
        }
        f.write_str(&self.class.full_name(self.kind.unwrap_or(0)))?;
        if several.is_some() {
            f.write_str("s")?;
        }
        self.charges.iter().try_for_each(|charges| write!(f, " ({charges} charges)"))
    }
}
