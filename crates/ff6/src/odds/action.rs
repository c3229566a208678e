//! An action's odds, counted over the 256 indexes that it can begin at.

use std::collections::BTreeMap;

use luckwright_core::Odds;
use schemars::JsonSchema;
use serde::Serialize;

use super::independent::Independent;
use crate::rules::action::{Action, ActionOutcome, Want};

pub(crate) const INDEXES: u64 = 256;

/// How likely one result of an action is.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ActionChance {
    /// The result, in words that a want may use. `x2` means at least twice.
    pub outcome: String,
    /// Of the 256 indexes, taken as equally likely.
    pub odds: Odds,
    /// How many of 256 it would be if the draws were independent, as guides assume. Null for
    /// running away, and where there are too many combinations to add up quickly.
    pub independent: Option<f64>,
    /// The indexes that give it.
    pub indexes: Vec<u8>,
    /// The rules allow it, but no index gives it.
    pub never: bool,
}

impl ActionChance {
    fn new(condition: &Want, outcomes: &[ActionOutcome], independent: Option<f64>) -> Self {
        let fitting = (0..=u8::MAX).zip(outcomes).filter(|(_, outcome)| condition.holds(outcome));
        let indexes: Vec<u8> = fitting.map(|(index, _)| index).collect();
        Self {
            outcome: condition.to_string(),
            odds: Odds::new(indexes.len() as u64, INDEXES),
            independent: independent.map(of_256),
            never: indexes.is_empty() && independent > Some(0.0),
            indexes,
        }
    }
}

/// To twelve digits, which drops the noise of adding fractions up.
pub(crate) fn of_256(chance: f64) -> f64 {
    format!("{:.11e}", chance * INDEXES as f64).parse().unwrap_or_default()
}

/// One total that an attack can deal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct DamageValue {
    /// All strikes together; 0 where none deals anything.
    pub amount: u16,
    /// Of the 256 indexes.
    pub odds: Odds,
    /// How many of them kill.
    pub kills: usize,
    /// The indexes that give it.
    pub indexes: Vec<u8>,
}

/// What an attack deals over the 256 indexes.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct DamageOdds {
    /// The amounts are healing: no index does damage.
    pub heals: bool,
    /// The least above 0.
    pub least: u16,
    /// The most.
    pub most: u16,
    /// The mean, misses included.
    pub mean: f64,
    /// The chance that the target ends dead or petrified.
    pub kill: Odds,
    /// Each total, in rising order.
    pub values: Vec<DamageValue>,
}

impl DamageOdds {
    /// `None` if no index deals anything.
    pub(crate) fn of(outcomes: &[ActionOutcome]) -> Option<Self> {
        let heals = outcomes.iter().all(|outcome| outcome.total(false) == 0);
        let mut by_amount: BTreeMap<u16, Vec<u8>> = BTreeMap::new();
        for (index, outcome) in (0..=u8::MAX).zip(outcomes) {
            by_amount.entry(outcome.total(heals)).or_default().push(index);
        }
        let value = |(amount, indexes): (u16, Vec<u8>)| DamageValue {
            amount,
            odds: Odds::new(indexes.len() as u64, INDEXES),
            kills: indexes.iter().filter(|&&index| outcomes[usize::from(index)].is_kill()).count(),
            indexes,
        };
        let sum: f64 = outcomes.iter().map(|outcome| f64::from(outcome.total(heals))).sum();
        Some(Self {
            heals,
            least: *by_amount.keys().find(|&&amount| amount > 0)?,
            most: *by_amount.keys().last()?,
            mean: sum / INDEXES as f64,
            kill: Odds::count(outcomes.iter().map(ActionOutcome::is_kill)),
            values: by_amount.into_iter().map(value).collect(),
        })
    }
}

pub(crate) struct ActionOdds {
    /// Each result that some index gives, or that the rules allow.
    pub(crate) rows: Vec<ActionChance>,
    pub(crate) wanted: Option<ActionChance>,
    pub(crate) damage: Option<DamageOdds>,
    /// What the rules allow and no index gives, in sentences.
    pub(crate) never: Vec<String>,
}

impl ActionOdds {
    /// `outcomes` are the action's, by index.
    pub(crate) fn of(action: &Action, outcomes: &[ActionOutcome], want: &Want) -> Self {
        let mut conditions = Want::rows(action);
        conditions.extend((!want.is_empty()).then(|| want.clone()));
        let independent = Independent::of(action, &conditions);
        let chance = |(condition, chance)| ActionChance::new(condition, outcomes, chance);
        let mut rows: Vec<ActionChance> =
            conditions.iter().zip(independent.chances).map(chance).collect();
        let wanted = if want.is_empty() { None } else { rows.pop() };
        rows.retain(|row| row.never || !row.indexes.is_empty());

        let damage = DamageOdds::of(outcomes);
        let sentence = |row: &ActionChance| format!("No index gives {}.", row.outcome);
        let mut never: Vec<String> = rows.iter().filter(|row| row.never).map(sentence).collect();
        if let Some((damage, allowed)) = damage.as_ref().zip(independent.most)
            && allowed[usize::from(damage.heals)] > damage.most
        {
            let allowed = allowed[usize::from(damage.heals)];
            let verb = if damage.heals { "heals" } else { "deals" };
            never.push(format!(
                "No index {verb} more than {}, though the formula allows {allowed}.",
                damage.most
            ));
        }
        Self { rows, wanted, damage, never }
    }
}
