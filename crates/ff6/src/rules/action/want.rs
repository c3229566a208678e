//! Conditions on an outcome, as the user types them: what is wanted, or what was seen.

use std::cmp::Ordering;
use std::fmt;

use luckwright_core::{Cause, Cure, Error, Locate, Result, names, number, text};

use super::checked::Action;
use super::command::Command;
use super::facts::{Entry, Fact, Facts};
use super::named::Named;
use super::outcome::ActionOutcome;
use super::steal::Theft;
use super::strike::MAX_STRIKES;

const MAX_TERMS: usize = 64;
const AMOUNT_FORMS: &str = "write `at least 500 damage`, `at most 500`, `400 to 500`, `412` for \
                            exactly that, or `412 + 198` for each strike's";

#[derive(Clone, Debug, PartialEq, Eq)]
enum Test {
    /// It happens at least this often.
    Times(Fact, usize),
    /// All strikes together deal this much. `heals` picks healing or damage; with neither it is the
    /// damage if there is any.
    Total { heals: Option<bool>, least: u16, most: u16 },
    /// The total, or any one strike's number.
    Number(u16),
    /// Each number that appears, in order.
    Numbers(Vec<u16>),
}

fn total(outcome: &ActionOutcome, heals: Option<bool>) -> u16 {
    let harms = || outcome.strikes().iter().any(|strike| strike.damage.is_some());
    outcome.total(heals.unwrap_or_else(|| !harms()))
}

fn numbers(outcome: &ActionOutcome) -> impl Iterator<Item = u16> {
    outcome.strikes().iter().filter_map(|strike| strike.shown())
}

impl Test {
    fn holds(&self, outcome: &ActionOutcome) -> bool {
        match self {
            Self::Times(fact, times) => fact.count(outcome) >= *times,
            Self::Total { heals, least, most } => {
                (*least..=*most).contains(&total(outcome, *heals))
            }
            Self::Number(n) => {
                numbers(outcome).any(|shown| shown == *n) || total(outcome, None) == *n
            }
            Self::Numbers(wanted) => numbers(outcome).eq(wanted.iter().copied()),
        }
    }

    fn is_settled(&self, low: &ActionOutcome, high: &ActionOutcome) -> bool {
        let same_side = |n: u16, low: u16, high: u16| low.cmp(&n) == high.cmp(&n);
        let pairs = || numbers(low).zip(numbers(high));
        let as_many = || numbers(low).count() == numbers(high).count();
        match self {
            Self::Times(..) => self.holds(low) == self.holds(high),
            Self::Total { heals, least, most } => {
                let side = |outcome| match total(outcome, *heals) {
                    amount if amount < *least => Ordering::Less,
                    amount if amount > *most => Ordering::Greater,
                    _ => Ordering::Equal,
                };
                side(low) == side(high)
            }
            Self::Number(n) => {
                as_many()
                    && same_side(*n, total(low, None), total(high, None))
                    && pairs().all(|(low, high)| same_side(*n, low, high))
            }
            Self::Numbers(wanted) => {
                as_many() && pairs().zip(wanted).all(|((low, high), n)| same_side(*n, low, high))
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Term {
    is_negated: bool,
    test: Test,
    /// As it was understood.
    words: String,
}

/// Terms joined by `and`, in groups joined by `or`.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Clause(Vec<Vec<Term>>);

impl Clause {
    fn holds(&self, outcome: &ActionOutcome) -> bool {
        let holds = |term: &Term| term.test.holds(outcome) != term.is_negated;
        self.0.iter().any(|terms| terms.iter().all(holds))
    }

    fn words(&self) -> String {
        let term = |term: &Term| {
            if term.is_negated { format!("not {}", term.words) } else { term.words.clone() }
        };
        let group = |terms: &Vec<Term>| terms.iter().map(term).collect::<Vec<_>>().join(" and ");
        self.0.iter().map(group).collect::<Vec<_>>().join(" or ")
    }
}

/// Conditions that must all hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Want(Vec<Clause>);

impl Want {
    /// Reads texts such as `kill, rare drop x2` or `not miss`.
    ///
    /// # Errors
    /// If one says something that has no bearing on the action.
    pub fn parse(action: &Action, texts: &[String]) -> Result<Self> {
        let reader = Reader { action, facts: Facts::of(&action.command) };
        let mut want = Self::default();
        for (position, typed) in texts.iter().enumerate() {
            let plain = without_thousands_commas(&text::as_typed(typed).to_lowercase());
            let parts: Vec<&str> =
                plain.split([',', ';']).filter(|it| !it.trim().is_empty()).collect();
            // An empty text would otherwise hold everywhere.
            for part in if parts.is_empty() { vec![""] } else { parts } {
                want.0.push(reader.clause(part).at(position)?);
                if want.terms().count() > MAX_TERMS {
                    return Err(too_many_terms());
                }
            }
        }
        Ok(want)
    }

    /// The same for what a player saw. The screen shows an empty slot as a failure.
    pub(crate) fn parse_seen(action: &Action, texts: &[String]) -> Result<Self> {
        let mut seen = Self::parse(action, texts)?;
        for term in seen.0.iter_mut().flat_map(|clause| clause.0.iter_mut().flatten()) {
            if let Test::Times(fact @ Fact::Theft(Theft::Failed), _) = &mut term.test {
                *fact = Fact::NotStolen;
            }
        }
        Ok(seen)
    }

    fn at_least(fact: Fact, label: &str, times: usize) -> Self {
        let test = Test::Times(fact, times);
        Self(vec![Clause(vec![vec![Term {
            is_negated: false,
            test,
            words: repeated(label, times),
        }]])])
    }

    pub(crate) fn item(item: Named) -> Self {
        Self::at_least(Fact::Item(item), &item.label("item"), 1)
    }

    /// Each result of the action that has a row in its odds.
    pub(crate) fn rows(action: &Action) -> Vec<Self> {
        let row = |entry: &Entry, times: usize| Self::at_least(entry.fact, &entry.label, times);
        let Facts(entries) = Facts::of(&action.command);
        entries
            .iter()
            .flat_map(|entry| (1..=entry.rows).map(move |times| row(entry, times)))
            .collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn holds(&self, outcome: &ActionOutcome) -> bool {
        self.0.iter().all(|clause| clause.holds(outcome))
    }

    /// Whether it holds, by the index that the action begins at.
    pub fn indexes(&self, action: &Action) -> [bool; 256] {
        std::array::from_fn(|index| self.holds(&action.at(index as u8)))
    }

    /// If it holds of none of `outcomes`, the condition that leaves none.
    pub(crate) fn obstacle(&self, outcomes: &[ActionOutcome]) -> Option<String> {
        let mut left: Vec<&ActionOutcome> = outcomes.iter().collect();
        for (position, clause) in self.0.iter().enumerate() {
            left.retain(|outcome| clause.holds(outcome));
            if left.is_empty() {
                let words = clause.words();
                return Some(match outcomes.iter().any(|outcome| clause.holds(outcome)) {
                    true => {
                        format!("no index gives {words} with {}", Self(self.0[..position].into()))
                    }
                    false => format!("no index gives {words}"),
                });
            }
        }
        None
    }

    /// Whether it is sure to come out the same for every variance between those of two outcomes.
    pub(crate) fn is_settled(&self, low: &ActionOutcome, high: &ActionOutcome) -> bool {
        self.terms().all(|term| term.test.is_settled(low, high))
    }

    fn terms(&self) -> impl Iterator<Item = &Term> {
        self.0.iter().flat_map(|clause| clause.0.iter().flatten())
    }
}

impl fmt::Display for Want {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Clause::words).collect::<Vec<_>>().join(", "))
    }
}

fn too_many_terms() -> Error {
    Error::limit(format!("there may be at most {MAX_TERMS} conditions"))
}

fn repeated(label: &str, times: usize) -> String {
    if times == 1 { label.to_owned() } else { format!("{label} x{times}") }
}

/// `1,500` is one number, and `120,130` two: no action deals 100,000.
fn without_thousands_commas(typed: &str) -> String {
    let mut parts = typed.split(',');
    let mut joined = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let before = joined.chars().rev().take_while(char::is_ascii_digit).count();
        let after = part.chars().take_while(char::is_ascii_digit).count();
        if !(1..=2).contains(&before) || after != 3 {
            joined.push(',');
        }
        joined.push_str(part);
    }
    joined
}

struct Reader<'a> {
    action: &'a Action,
    facts: Facts,
}

impl Reader<'_> {
    fn clause(&self, typed: &str) -> Result<Clause> {
        let typed = typed.replace(" or more", " or_more").replace(" or less", " or_less");
        let words: Vec<&str> = typed.split_whitespace().collect();
        if words.iter().filter(|word| ["and", "or"].contains(word)).count() > MAX_TERMS {
            return Err(too_many_terms());
        }
        let group =
            |words: &[&str]| words.split(|&word| word == "and").map(|it| self.term(it)).collect();
        words.split(|&word| word == "or").map(group).collect::<Result<_>>().map(Clause)
    }

    fn term(&self, words: &[&str]) -> Result<Term> {
        let (is_negated, words) = match words {
            ["not" | "no", rest @ ..] if self.fact(&words.join(" ")).is_none() => (true, rest),
            _ => (false, words),
        };
        let words = match words {
            ["a" | "an", rest @ ..] => rest,
            _ => words,
        };
        let (test, words) = match self.counted_fact(words) {
            Some((fact, label, times)) => (Test::Times(fact, times), repeated(&label, times)),
            None if self.is_attack() && is_amount(words) => amount(words)?,
            None => return Err(self.unknown(&words.join(" "))),
        };
        Ok(Term { is_negated, test, words })
    }

    fn is_attack(&self) -> bool {
        matches!(self.action.command, Command::Attack(..))
    }

    /// A fact, with how often it is to happen: `2 criticals` or `critical x2`.
    fn counted_fact(&self, words: &[&str]) -> Option<(Fact, String, usize)> {
        let times = |word: &str| word.trim_matches('x').parse().ok().filter(|&times| times > 0);
        let words = words.strip_prefix(&["at", "least"]).unwrap_or(words);
        let whole = Some((words, 1));
        let leading = words.split_first().and_then(|(first, rest)| Some((rest, times(first)?)));
        let trailing = (words.split_last().filter(|(last, _)| last.starts_with('x')))
            .and_then(|(last, rest)| Some((rest, times(last)?)));
        [whole, leading, trailing].into_iter().flatten().find_map(|(words, times)| {
            let typed = words.join(" ");
            let singular = ["", "s", "es"].into_iter().filter_map(|end| typed.strip_suffix(end));
            let (fact, label) = singular.into_iter().find_map(|typed| self.fact(typed))?;
            Some((fact, label, times))
        })
    }

    fn fact(&self, typed: &str) -> Option<(Fact, String)> {
        let typed = if typed == "crit" { "critical" } else { typed };
        if let Some(entry) = self.facts.0.iter().find(|entry| names::same(&entry.label, typed)) {
            return Some((entry.fact, entry.label.clone()));
        }
        let has = |test: fn(&Fact) -> bool| self.facts.0.iter().any(|entry| test(&entry.fact));
        let numbered = |noun: &str| {
            Some(Named::numbered(number::parse(typed.strip_prefix(noun)?).ok()?, None))
        };
        if has(|fact| matches!(fact, Fact::Item(_) | Fact::Rare)) {
            let is_meant = |item: &&Named| item.name().is_some_and(|name| names::same(name, typed));
            let item = self.action.known_items.iter().find(is_meant).copied().or(numbered("item "));
            return item.map(|item| (Fact::Item(item), item.label("item")));
        }
        let made = numbered("move ").filter(|_| has(|fact| matches!(fact, Fact::Move(_))))?;
        Some((Fact::Move(made), made.label("move")))
    }

    fn unknown(&self, typed: &str) -> Error {
        if self.is_attack() && typed.contains("drop") && !self.action.scenario.drops {
            return Error::new("the drops are not part of this action")
                .with_help("have them follow the kill")
                .with_cure(Cure::SetKey("drops"));
        }
        let labels = || self.facts.0.iter().map(|entry| entry.label.as_str());
        let items = self.action.known_items.iter().filter_map(Named::name);
        let error = Error::new(format!("{} is no result of this action", text::quote(typed)));
        let error = error.with_cause(Cause::UnknownName);
        if let Some(near) = names::suggest(typed, labels().chain(items)) {
            return error.with_suggestions([near]);
        }
        let amounts = self.is_attack().then_some("at least 500 damage");
        error.with_help(format!("use: {}", labels().chain(amounts).collect::<Vec<_>>().join(", ")))
    }
}

const HEALING_WORDS: [&str; 4] = ["healing", "healed", "heals", "heal"];
const DAMAGE_WORDS: [&str; 2] = ["damage", "dmg"];

fn is_amount(words: &[&str]) -> bool {
    words
        .iter()
        .any(|word| word.contains(|c: char| c.is_ascii_digit()) || DAMAGE_WORDS.contains(word))
}

/// An amount of damage or healing, and how it was understood.
fn amount(words: &[&str]) -> Result<(Test, String)> {
    let whole = words.join(" ");
    let mentions = |nouns: &[&str]| nouns.iter().any(|noun| whole.contains(noun));
    let heals =
        (mentions(&HEALING_WORDS) || mentions(&DAMAGE_WORDS)).then(|| mentions(&HEALING_WORDS));
    let noun = heals.map_or("", |heals| if heals { " healing" } else { " damage" });
    let mut plain = whole.clone();
    for noun in HEALING_WORDS.iter().chain(&DAMAGE_WORDS) {
        plain = plain.replace(noun, " ");
    }
    let signs = [
        (">=", "at least"),
        ("≥", "at least"),
        ("<=", "at most"),
        ("≤", "at most"),
        (">", "over"),
        ("<", "under"),
        ("=", "exactly"),
        ("-", "to"),
        ("then", "+"),
        ("+", "+"),
    ];
    for (sign, word) in signs {
        plain = plain.replace(sign, &format!(" {word} "));
    }
    let parse = |typed: &str| {
        number::parse::<u16>(typed).map_err(|error| match error.cause() {
            Cause::OutOfRange => error,
            _ => not_an_amount(&whole),
        })
    };
    let between = |least: u16, most: u16| {
        let words = match (least, most) {
            (_, u16::MAX) => format!("at least {least}{noun}"),
            (0, _) => format!("at most {most}{noun}"),
            _ => format!("{least} to {most}{noun}"),
        };
        (Test::Total { heals, least, most }, words)
    };
    Ok(match plain.split_whitespace().collect::<Vec<_>>().as_slice() {
        [] => between(1, u16::MAX),
        ["at", "least", n] | [n, "or_more" | "+"] => between(parse(n)?, u16::MAX),
        ["at", "most", n] | [n, "or_less"] => between(0, parse(n)?),
        ["over", n] => between(parse(n)?.saturating_add(1), u16::MAX),
        ["under", n] if parse(n)? > 0 => between(0, parse(n)? - 1),
        [least, "to", most] if parse(least)? <= parse(most)? => {
            between(parse(least)?, parse(most)?)
        }
        ["exactly", n] | [n] => (Test::Number(parse(n)?), format!("exactly {}{noun}", parse(n)?)),
        several => {
            let each = several.iter().filter(|&&word| word != "+").map(|word| parse(word));
            let each: Vec<u16> = each.collect::<Result<_>>()?;
            if !(2..=MAX_STRIKES).contains(&each.len()) {
                return Err(not_an_amount(&whole));
            }
            let words = each.iter().map(u16::to_string).collect::<Vec<_>>().join(" + ");
            (Test::Numbers(each), words)
        }
    })
}

fn not_an_amount(typed: &str) -> Error {
    let quoted = text::quote(&typed.replace("or_", "or "));
    Error::new(format!("{quoted} is no result of this action")).with_help(AMOUNT_FORMS)
}
