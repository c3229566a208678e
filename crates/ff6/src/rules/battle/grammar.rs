//! Reads the text of one condition.

use luckwright_core::{Error, Result, names, number, text};

use super::lineup::slot_name;
use super::predicate::{Test, Who};
use super::start_up::VARIANTS;
use super::{BattleType, ENTITIES, Fight, Lineup, PARTY_SLOTS};

/// This also bounds the depth of the recursion.
const MAX_WORDS: usize = 100;
const FORMS: &str = "write front, back, pincer, side, preemptive, `variant 2`, `Terra first`, \
                     `Terra before monsters`, `Wedge then Terra`, `Terra gauge 200` or \
                     `party escapes`, joined by not, and, or";

pub(super) fn parse(fight: &Fight, typed: &str) -> Result<Test> {
    let spaced = typed.to_lowercase().replace('(', " ( ").replace(')', " ) ");
    let spaced = spaced.replace(">=", " at least ").replace('≥', " at least ");
    let words = spaced.split(|c: char| c.is_whitespace() || "-_=:\"".contains(c));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).take(MAX_WORDS + 1).collect();
    if words.len() > MAX_WORDS {
        return Err(Error::limit(format!("a condition may have at most {MAX_WORDS} words")));
    }
    let mut parser = Parser { fight, words: &words };
    let test = parser.any()?;
    if parser.words.is_empty() { Ok(test) } else { Err(not_a_condition(typed)) }
}

struct Parser<'a> {
    fight: &'a Fight,
    words: &'a [&'a str],
}

impl Parser<'_> {
    fn take(&mut self, word: &str) -> bool {
        let found = self.words.first() == Some(&word);
        self.words = &self.words[usize::from(found)..];
        found
    }

    fn joined(&mut self, by: &str, part: fn(&mut Self) -> Result<Test>) -> Result<Vec<Test>> {
        let mut tests = vec![part(self)?];
        while self.take(by) {
            tests.push(part(self)?);
        }
        Ok(tests)
    }

    fn any(&mut self) -> Result<Test> {
        self.joined("or", |parser| parser.joined("and", Self::one).map(Test::All)).map(Test::Any)
    }

    fn one(&mut self) -> Result<Test> {
        if self.take("not") {
            return Ok(Test::Not(Box::new(self.one()?)));
        }
        if self.take("(") {
            let test = self.any()?;
            let unclosed = Error::new("a bracket is not closed").with_help("add `)`");
            return if self.take(")") { Ok(test) } else { Err(unclosed) };
        }
        let end = self.words.iter().position(|word| ["and", "or", ")"].contains(word));
        let (words, rest) = self.words.split_at(end.unwrap_or(self.words.len()));
        self.words = rest;
        self.simple(words)
    }

    fn simple(&self, words: &[&str]) -> Result<Test> {
        if let Some(test) = self.escape(words) {
            return test;
        }
        match words {
            [] => Err(Error::new("a condition is missing").with_help(FORMS)),
            ["variant", number] => self.variant(number),
            [who @ .., "ready", "first"] | [who @ .., "first"] => self.who(who).map(Test::First),
            [who @ .., "gauge", "at", "least", least] | [who @ .., "gauge", least] => {
                Ok(Test::GaugeAtLeast(self.who(who)?, number::parse(least)?))
            }
            _ if words.contains(&"before") => self.chain(words, "before").map(Test::Before),
            _ if words.contains(&"then") => self.chain(words, "then").map(Test::Sequence),
            ["type", word] | [word, "attack"] | [word] => opening(word),
            ["pre", "emptive"] => Ok(Test::Preemptive),
            _ => Err(not_a_condition(&words.join(" "))),
        }
    }

    /// `None` if the words are not about running away.
    fn escape(&self, words: &[&str]) -> Option<Result<Test>> {
        let (words, last_tick) = match words {
            [words @ .., "by", "tick", tick] | [words @ .., "by", tick] => {
                (words, number::parse(tick))
            }
            _ => (words, Ok(u16::MAX)),
        };
        let ([who @ .., "escapes" | "escape" | "flees" | "flee"]
        | [who @ .., "gets" | "get" | "runs" | "run", "away"]) = words
        else {
            return None;
        };
        let who = match who {
            ["anyone" | "someone"] => Ok(None),
            [] | ["everyone" | "all"] => self.who(&["party"]).map(Some),
            named => self.runners(named).map(Some),
        };
        Some(who.and_then(|who| Ok(Test::Escapes(who, last_tick?))))
    }

    fn runners(&self, words: &[&str]) -> Result<Who> {
        let who = self.who(words)?;
        if who.0.iter().any(|entities| entities >> PARTY_SLOTS != 0) {
            let error = Error::new("only the party can run away");
            return Err(error.with_help("name a character, or write `party` or `anyone`"));
        }
        Ok(who)
    }

    fn variant(&self, typed: &str) -> Result<Test> {
        if self.fight.lineups.len() != VARIANTS {
            return Err(Error::new("this fight has no variants")
                .with_help("give four `variants`, or a formation with `random_variant`"));
        }
        number::within(number::parse(typed)?, 0..=3).map(Test::Variant)
    }

    fn chain(&self, words: &[&str], by: &str) -> Result<Vec<Who>> {
        let who = |words: &[&str]| self.who(words.strip_suffix(&["ready"]).unwrap_or(words));
        words.split(|&word| word == by).map(who).collect()
    }

    fn who(&self, words: &[&str]) -> Result<Who> {
        let typed = words.strip_prefix(&["all"]).unwrap_or(words).join(" ");
        let (mut who, mut known) = (Who::default(), Vec::new());
        for (mask, lineup) in who.0.iter_mut().zip(&self.fight.lineups) {
            for entity in (0..ENTITIES).filter(|&entity| lineup.entities[entity].occupied) {
                if aliases(lineup, entity).any(|name| names::same(&name, &typed)) {
                    *mask |= 1 << entity;
                }
                known.push(lineup.name(entity));
            }
        }
        // A side with nobody on the field is still a side.
        if who.0 == [0; VARIANTS] && !["party", "monsters"].contains(&typed.as_str()) {
            known.extend(["party".to_owned(), "monsters".to_owned()]);
            return Err(names::unknown("name", &typed, known.iter().map(String::as_str)));
        }
        Ok(who)
    }
}

/// Everything that a condition may call an entity.
fn aliases(lineup: &Lineup, entity: usize) -> impl Iterator<Item = String> {
    let slot = &lineup.entities[entity];
    let side = slot.present.then_some(if slot.enemy_side { "monsters" } else { "party" });
    let shared = side.into_iter().chain(lineup.given_name(entity)).map(str::to_owned);
    shared.chain([lineup.name(entity), slot_name(entity)])
}

fn opening(word: &str) -> Result<Test> {
    let types = BattleType::ALL.map(|kind| (kind.name(), Test::Type(kind)));
    let choices = types.into_iter().chain([("preemptive", Test::Preemptive)]);
    names::lookup("condition", word, choices).map_err(|error| match error.suggestions() {
        [] => not_a_condition(word),
        _ => error,
    })
}

fn not_a_condition(typed: &str) -> Error {
    Error::new(format!("{} is not a condition", text::quote(typed))).with_help(FORMS)
}
