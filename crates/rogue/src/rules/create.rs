//! The keys that make the debug mode create an item or a monster.

use luckwright_core::{Cure, Error, Locate, Result, number};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::item::{AMMUNITION, BONUS_RINGS, CURSED_RINGS, STICK_OF_LIGHT};
use crate::rules::{Class, ItemName, Species};
use crate::wording::{without_number, words};

/// The most gold that is offered: what a signed word holds.
const MAX_GOLD: u16 = 32_767;

/// The answer to the dialogue's `Blessing?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Blessing {
    /// The key `+`.
    Blessed,
    /// The key `-`.
    Cursed,
    /// The key `n`.
    Plain,
}

impl Blessing {
    const ALL: [Self; 3] = [Self::Blessed, Self::Cursed, Self::Plain];

    fn key(self) -> char {
        ['+', '-', 'n'][self as usize]
    }
}

/// One answer in the create dialogue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Keystroke {
    /// What the game shows.
    pub prompt: String,
    /// What to type; case matters.
    pub key: String,
    /// What that means.
    pub meaning: String,
}

/// What an answer to `Blessing?` gives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BlessingEffect {
    /// The blessing.
    pub blessing: Blessing,
    /// Its key.
    pub key: char,
    /// What the item gets.
    pub effect: &'static str,
}

/// How to create one thing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Recipe {
    /// What is created.
    pub thing: String,
    /// The keys, from the `Cmd:` prompt on.
    pub steps: Vec<Keystroke>,
    /// What each blessing would give, if the game asks for one.
    pub blessings: Vec<BlessingEffect>,
    /// What else to expect.
    pub notes: Vec<&'static str>,
}

impl Recipe {
    /// The recipe for a thing as a player names it: `ring of see invisible`, `cursed plate mail`,
    /// `scroll 5`, `500 gold`, `dragon`. `blessing` and `amount` override those in the name.
    ///
    /// # Errors
    /// If there is no such thing, its kind is past the end of the game's table, or the game would
    /// not ask for the blessing or amount given.
    pub fn new(typed: &str, blessing: Option<Blessing>, amount: Option<u16>) -> Result<Self> {
        let (name, named_blessing, named_amount) = take_adjective(typed).at("thing")?;
        let (blessing, amount) = (blessing.or(named_blessing), amount.or(named_amount));
        let mut recipe = Self {
            thing: String::new(),
            steps: Vec::new(),
            blessings: Vec::new(),
            notes: Vec::new(),
        };
        recipe.press("Cmd:", 'c', "create");
        let item = name.parse::<ItemName>().and_then(|item| with_kind(item, &name));
        match (item, Species::named(&name)) {
            (Ok((item, kind)), _) => recipe.item(item, kind, blessing, amount)?,
            (_, Ok(species)) => {
                recipe.thing = species.name.to_owned();
                recipe.press(
                    "Type of Thing:",
                    species.letter,
                    format!("{} (a capital)", species.name),
                );
                recipe.notes.push("The monster appears in your room.");
            }
            (Err(error), _) if error.help().is_some() => {
                return Err(complete_suggestions(error, named_blessing).at("thing"));
            }
            (_, Err(monster)) if monster.help().is_some() => return Err(monster.at("thing")),
            (Err(error), _) => {
                let help = "give an identified name";
                return Err(error.with_help(help).with_cure(Cure::Ask("rogue.items")).at("thing"));
            }
        }
        if blessing.is_some_and(|one| one != Blessing::Plain) && recipe.blessings.is_empty() {
            let error = Error::new(format!("the game asks for no blessing for {}", recipe.thing));
            return Err(error
                .with_help("only weapons, armor and rings with a bonus take one")
                .at("blessing"));
        }
        if amount.is_some() && recipe.thing != Class::Gold.name() {
            let error = Error::new("only gold takes an amount");
            return Err(error.with_help("type the keys again for each item").at("amount"));
        }
        Ok(recipe)
    }

    /// All the keys on one line, such as `c ^ 1 +`.
    pub fn keys(&self) -> String {
        self.steps.iter().map(|step| step.key.as_str()).collect::<Vec<_>>().join(" ")
    }

    fn item(
        &mut self,
        item: ItemName,
        kind: u8,
        blessing: Option<Blessing>,
        amount: Option<u16>,
    ) -> Result<()> {
        let class = item.class();
        self.thing = item.to_string();
        self.press("Type of Thing:", class.symbol(), class);
        let which = format!("Which {} do you want? (0-f)", class.symbol());
        self.press(&which, format!("{kind:x}"), class.kinds()[usize::from(kind)].name);
        if let Some(effects) = effects(class, kind) {
            let blessing = blessing.unwrap_or(Blessing::Plain);
            self.press("Blessing? (+,-,n)", blessing.key(), effects[blessing as usize]);
            let entry = |(blessing, effect): (Blessing, _)| BlessingEffect {
                blessing,
                key: blessing.key(),
                effect,
            };
            self.blessings = Blessing::ALL.into_iter().zip(effects).map(entry).collect();
        }
        if class == Class::Gold {
            let missing = || Error::new("gold needs an amount").with_help("say `500 gold`");
            let amount = amount.ok_or_else(missing).and_then(|n| number::within(n, 1..=MAX_GOLD));
            self.press("How much?", format!("{} ENTER", amount.at("amount")?), "pieces of gold");
        }
        self.notes = notes(class, kind);
        Ok(())
    }

    fn press(&mut self, prompt: &str, key: impl ToString, meaning: impl ToString) {
        let (key, meaning) = (key.to_string(), meaning.to_string());
        self.steps.push(Keystroke { prompt: prompt.to_owned(), key, meaning });
    }
}

/// Every item that needs no more than its name, and every monster.
pub(crate) fn creatable() -> Vec<String> {
    let items = ItemName::all().filter(|item| item.class() != Class::Gold);
    let monsters = Species::ALL.iter().map(|species| species.name.to_owned());
    items.map(|item| item.to_string()).chain(monsters).collect()
}

/// Makes each suggestion one that can be typed in place of the whole name.
fn complete_suggestions(error: Error, blessing: Option<Blessing>) -> Error {
    let complete = |name: &String| {
        let adjective = blessing.map(|one| ["blessed", "cursed", "plain"][one as usize]);
        let blessed = adjective.map(|adjective| format!("{adjective} {name}"));
        let mut candidates = blessed.into_iter().chain([name.clone(), format!("500 {name}")]);
        candidates.find(|whole| Recipe::new(whole, None, None).is_ok())
    };
    let suggestions: Vec<String> = error.suggestions().iter().filter_map(complete).collect();
    if suggestions == error.suggestions() { error } else { error.with_suggestions(suggestions) }
}

/// Splits `blessed` or a number of gold pieces from the front of a name.
fn take_adjective(typed: &str) -> Result<(String, Option<Blessing>, Option<u16>)> {
    if let Some((amount, rest)) = typed.trim().split_once(' ')
        && amount.starts_with(|c: char| c.is_ascii_digit())
        && words(rest).first().is_some_and(|word| word == "gold")
    {
        return Ok(("gold".to_owned(), None, Some(number::parse(amount)?)));
    }
    let words = words(without_number(typed)?);
    let blessing = match words.first().map(String::as_str) {
        Some("blessed") => Blessing::Blessed,
        Some("cursed") => Blessing::Cursed,
        Some("plain") => Blessing::Plain,
        _ => return Ok((typed.trim().to_owned(), None, None)),
    };
    Ok((words[1..].join(" "), Some(blessing), None))
}

fn with_kind(item: ItemName, typed: &str) -> Result<(ItemName, u8)> {
    let class = item.class();
    let kind = item.kind().ok_or_else(|| {
        Error::new(format!("{} does not say which {class}", luckwright_core::text::quote(typed)))
            .with_help(format!("name one, such as `{}`", class.full_name(0)))
    })?;
    Ok((item, kind))
}

/// What each of [`Blessing::ALL`] gives, if the game asks.
fn effects(class: Class, kind: u8) -> Option<[&'static str; 3]> {
    match class {
        Class::Weapon => Some(["+1 to +3 to hit", "-1 to -3 to hit, but not cursed", "+0 to hit"]),
        Class::Armor => {
            Some(["armor class 12 to 14", "armor class 8 to 10, cursed", "armor class 11"])
        }
        Class::Ring if BONUS_RINGS.contains(&kind) => Some(["+1 or +2", "-1, cursed", "+1 or +2"]),
        _ => None,
    }
}

fn notes(class: Class, kind: u8) -> Vec<&'static str> {
    let notes = [
        (class == Class::Weapon, "The published notes give CTRL-3 as the way to type ^."),
        (class == Class::Weapon && AMMUNITION.contains(&kind), "You get 8 to 15 of them."),
        (class == Class::Armor, "Created armor has the same armor class whatever its kind."),
        (class == Class::Ring && CURSED_RINGS.contains(&kind), "This ring always comes cursed."),
        (class == Class::Stick && kind == STICK_OF_LIGHT, "It has 10 to 19 charges."),
        (class == Class::Stick && kind != STICK_OF_LIGHT, "It has 3 to 7 charges."),
        (class == Class::Gold, "The gold goes into the pack, not the purse."),
        (kind > 9, "Type the hex digit in lower case."),
        (
            Class::DISGUISED.contains(&class),
            "It arrives unidentified; i at the Cmd: prompt names it.",
        ),
    ];
    notes.into_iter().filter(|note| note.0).map(|note| note.1).collect()
}
