//! What a player wants of a start-up, or saw in one.

use luckwright_core::{Error, Evidence, Locate, Result, text};

use super::predicate::Test;
use super::{BattleType, Fight, Frame, StartUp, grammar};

const MAX_CONDITIONS: usize = 64;

/// Conditions on the start of one fight, all of which must hold.
///
/// | Condition | Holds when |
/// |---|---|
/// | `front`, `back`, `pincer`, `side`, `preemptive`, `variant 2` | the battle starts so |
/// | `Terra first` | her gauge fills before any other |
/// | `Terra before monsters` | each on the left is ready before any on the right |
/// | `Wedge then Guard then Terra` | they are ready in this order, others aside |
/// | `Terra gauge 200` | her gauge starts at 200 or more |
/// | `party escapes by 70` | with L and R held, they are known to get away, by that tick if given |
///
/// They combine with `not`, `and`, `or` and brackets. A comma separates whole conditions.
#[derive(Clone, Debug)]
pub struct Conditions<'a> {
    fight: &'a Fight,
    clauses: Vec<(String, Test)>,
}

impl<'a> Conditions<'a> {
    /// # Errors
    /// If a text is no condition, or names somebody who is not in the fight. The error's path is
    /// the text's position.
    pub fn parse(fight: &'a Fight, texts: &[impl AsRef<str>]) -> Result<Self> {
        let mut clauses = Vec::new();
        for (position, text) in texts.iter().enumerate() {
            let typed = text::as_typed(text.as_ref());
            let is_padding = |c: char| c.is_whitespace() || "\"'`.".contains(c);
            let parts = typed.split([',', ';', '\n']).map(|part| part.trim_matches(is_padding));
            for clause in parts.filter(|part| !part.is_empty()) {
                if clauses.len() == MAX_CONDITIONS {
                    return Err(Error::limit(format!(
                        "there are over {MAX_CONDITIONS} conditions"
                    )));
                }
                clauses.push((clause.to_owned(), grammar::parse(fight, clause).at(position)?));
            }
        }
        Ok(Self { fight, clauses })
    }

    /// Whether there is nothing to hold, so that every frame fits.
    pub fn is_empty(&self) -> bool {
        self.clauses.is_empty()
    }

    /// Whether they hold for a start-up of their fight.
    pub fn hold(&self, start: &StartUp) -> bool {
        let order = start.ready_order();
        self.clauses.iter().all(|(_, test)| test.holds(self.fight, start, &order))
    }

    /// Whether they hold for any battle that opens so; `None` if they ask for more than that.
    pub(crate) fn hold_for_opening(
        &self,
        battle_type: BattleType,
        preemptive: bool,
    ) -> Option<bool> {
        let tests = self.clauses.iter().map(|(_, test)| test.clone());
        Test::All(tests.collect()).holds_for_opening(battle_type, preemptive)
    }

    /// The frames on which they hold, in rising order.
    pub fn frames(&self) -> Vec<Frame> {
        self.fight.starts().filter(|start| self.hold(start)).map(|start| start.frame).collect()
    }

    /// Says which condition leaves none of the `reachable` frames; `None` if some frame fits.
    pub fn obstacle(&self, reachable: impl Iterator<Item = Frame>) -> Option<String> {
        let all: Vec<StartUp> = reachable.map(|frame| self.fight.start(frame)).collect();
        let mut left = all.clone();
        for (text, test) in &self.clauses {
            let fits = |start: &StartUp| test.holds(self.fight, start, &start.ready_order());
            let before = left.len();
            left.retain(fits);
            if !all.iter().any(fits) {
                return Some(format!("`{text}` holds on none of the {} frames", all.len()));
            }
            if left.is_empty() {
                return Some(format!(
                    "the conditions before `{text}` leave {before}, and it holds on none of these, \
                     out of the {} frames",
                    all.len()
                ));
            }
        }
        None
    }

    fn has(&self, is_of_kind: fn(&Test) -> bool) -> bool {
        self.clauses.iter().any(|(_, test)| test.has(is_of_kind))
    }

    /// Whether any is about running away.
    pub(crate) fn ask_for_escape(&self) -> bool {
        self.has(|test| matches!(test, Test::Escapes(..)))
    }

    /// How the set of frames is known. The rule that breaks a tie was only read, not run.
    pub fn evidence(&self) -> Evidence {
        let ordered =
            self.has(|test| matches!(test, Test::First(_) | Test::Before(_) | Test::Sequence(_)));
        let own = if ordered { Evidence::Disassembly } else { Evidence::OriginalCode };
        let fight = if self.ask_for_escape() {
            self.fight.running_evidence()
        } else {
            self.fight.evidence()
        };
        own.min(fight)
    }
}
