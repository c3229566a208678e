//! What an action does from one index, as data and in words.

use arrayvec::ArrayVec;
use luckwright_core::words::list;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::flee::{Escape, Stop};
use super::hit::StrikeResult;
use super::named::Named;
use super::script::Targets;
use super::skills::Attempt;
use super::steal::Theft;
use super::strike::{AttackOutcome, Strike, StrikeSource};
use super::victory::{Drops, Ending, MonsterDrop, Rarity};
use crate::rules::battle::is_default;

/// What an action does. Each kind of action fills its own keys.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ActionOutcome {
    /// Steal: how it ends.
    #[serde(skip_serializing_if = "is_default")]
    pub steal: Option<Theft>,
    /// Metamorph: whether it works.
    #[serde(skip_serializing_if = "is_default")]
    pub success: Option<bool>,
    /// Steal and Metamorph: the item gained, by number where that is known.
    #[serde(skip_serializing_if = "is_default")]
    pub item: Option<Named>,
    /// An attack.
    #[serde(flatten)]
    pub attack: Option<AttackOutcome>,
    /// A victory, or an attack that brings one: how the battle ends.
    #[serde(skip_serializing_if = "is_default")]
    pub ending: Option<Ending>,
    /// If it is won, the drops in the order that they are drawn.
    #[serde(skip_serializing_if = "is_default", serialize_with = "as_list")]
    #[schemars(with = "Option<Vec<MonsterDrop>>")]
    pub drops: Option<Drops>,
    /// Running away.
    #[serde(flatten)]
    pub escape: Option<Escape>,
    /// Sketch and Control: `success`, `failed` or `refused`. Slots: the prize.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>")]
    pub result: Option<Attempt>,
    /// The move chosen, by number where that is known. Its own draws follow, and are not covered.
    #[serde(rename = "move", skip_serializing_if = "is_default")]
    pub chosen: Option<Named>,
    /// A dance: whether the dancer stumbles.
    #[serde(skip_serializing_if = "is_default")]
    pub stumbled: Option<bool>,
    /// A script's line: the choice taken, from 0.
    #[serde(skip_serializing_if = "is_default")]
    pub choice: Option<u8>,
    /// The party slots that it is aimed at.
    #[serde(skip_serializing_if = "is_default", serialize_with = "as_list")]
    #[schemars(with = "Option<Vec<u8>>")]
    pub targets: Option<Targets>,
    /// The battle index at the end (`$BE`).
    pub rng_index: u8,
    /// The number of draws made.
    pub rng_calls: u16,
}

fn as_list<T: Serialize, S: Serializer, const N: usize>(
    items: &Option<ArrayVec<T, N>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    items.as_deref().serialize(serializer)
}

impl ActionOutcome {
    pub(crate) fn strikes(&self) -> &[Strike] {
        self.attack.as_ref().map_or(&[], |attack| &attack.strikes)
    }

    pub(crate) fn drops(&self) -> &[MonsterDrop] {
        self.drops.as_deref().unwrap_or_default()
    }

    pub(crate) fn is_kill(&self) -> bool {
        self.attack.as_ref().is_some_and(|attack| attack.killed)
    }

    /// The damage of all strikes, or with `heals` their healing.
    pub(crate) fn total(&self, heals: bool) -> u16 {
        self.attack.as_ref().map_or(0, |attack| attack.total(heals))
    }

    /// The same as a player sees it: an empty slot looks like a failure.
    pub(crate) fn on_screen(&self) -> Self {
        let shown = |theft| if theft == Theft::EmptySlot { Theft::Failed } else { theft };
        Self { steal: self.steal.map(shown), ..self.clone() }
    }

    /// In a few words, such as `critical 412 + hit 198, kill`.
    pub fn words(&self) -> String {
        self.phrases(true).join(", ")
    }

    /// The same without amounts, ticks and common drops, so that outcomes fall into few groups.
    pub(crate) fn group(&self) -> String {
        self.phrases(false).join(", ")
    }

    fn phrases(&self, in_full: bool) -> Vec<String> {
        let mut phrases = Vec::new();
        phrases.extend(self.steal.map(|theft| theft_words(theft, self.item)));
        if self.success.is_some() {
            phrases.push(self.item.map_or("failed".into(), |item| item.label("item")));
        }
        if let Some(attack) = &self.attack {
            let strikes = attack.strikes.iter().map(|strike| strike_words(strike, in_full));
            phrases.push(strikes.collect::<Vec<_>>().join(" + "));
            phrases.extend(attack.killed.then(|| "kill".into()));
            phrases.extend(attack.counter.map(|counter| format!("{} counter", counter.name())));
        }
        phrases.extend(self.ending.map(|ending| match ending {
            Ending::Won => drop_words(self.drops(), in_full),
            other => other.name().into(),
        }));
        phrases.extend(self.escape.as_ref().map(|escape| escape_words(escape, in_full)));
        match (self.chosen, self.choice) {
            (Some(chosen), _) => phrases.push(chosen.label("move")),
            (None, Some(_)) => phrases.push("nothing".into()),
            (None, None) => phrases.extend(self.result.map(|result| result.name().into())),
        }
        phrases.extend(self.targets.as_ref().map(|targets| format!("on {}", slots(targets))));
        phrases.extend(self.stumbled.map(|did| if did { "stumble" } else { "dance" }.into()));
        phrases
    }
}

fn slots(slots: &[u8]) -> String {
    match slots {
        [] => "nobody".into(),
        [slot] => format!("slot {slot}"),
        _ => format!("slots {}", list(slots)),
    }
}

fn theft_words(theft: Theft, item: Option<Named>) -> String {
    match item {
        Some(item) if item.is_placeholder() => item.label("item"),
        Some(item) => format!("{} ({})", item.label("item"), theft.name()),
        None => theft.name().into(),
    }
}

fn strike_words(strike: &Strike, in_full: bool) -> String {
    let result = strike.result.name();
    let is_hit = strike.result == StrikeResult::Hit;
    let mut words = vec![match strike.by {
        StrikeSource::Weapon if strike.critical && is_hit => "critical".to_owned(),
        StrikeSource::Weapon => result.to_owned(),
        StrikeSource::Spell if is_hit => "spell".to_owned(),
        StrikeSource::Spell => format!("spell: {result}"),
        StrikeSource::Desperation if is_hit => "desperation".to_owned(),
        StrikeSource::Desperation => format!("desperation: {result}"),
    }];
    words.extend(strike.healed.map(|_| "heals".into()));
    words.extend(strike.shown().filter(|_| in_full).map(|amount| amount.to_string()));
    if !strike.inflicted.is_empty() {
        words.push(format!("gives {}", list(strike.inflicted.iter())));
    }
    words.extend(strike.image_lost.then(|| "(image lost)".into()));
    words.extend(strike.steal.map(|theft| match strike.item {
        Some(_) => format!("steals {}", theft_words(theft, strike.item)),
        None => "steals nothing".into(),
    }));
    words.join(" ")
}

fn drop_words(drops: &[MonsterDrop], in_full: bool) -> String {
    if !in_full {
        return match drops.iter().filter(|drop| drop.roll == Rarity::Rare).count() {
            0 => "no rare drop".into(),
            1 => "rare drop".into(),
            several => format!("rare drop x{several}"),
        };
    }
    let label = |drop: &MonsterDrop| {
        let item = drop.item?;
        let is_marked = drop.roll == Rarity::Rare && !item.is_placeholder();
        Some(item.label("item") + if is_marked { " (rare)" } else { "" })
    };
    let items: Vec<String> = drops.iter().filter_map(label).collect();
    if items.is_empty() { "drops nothing".into() } else { format!("drops {}", list(items)) }
}

fn escape_words(escape: &Escape, in_full: bool) -> String {
    let what = match (escape.stop, &escape.leave) {
        (Stop::Run, Some(leave)) => format!("getaway of {}", slots(leave)),
        _ => "monster's turn".into(),
    };
    if in_full { format!("{what} on tick {}", escape.tick) } else { what }
}
