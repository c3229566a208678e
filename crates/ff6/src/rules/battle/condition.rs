//! What a player wants of a start-up, or saw in one.

use luckwright_core::{Error, Evidence, Locate, Result, text};

use super::fight::VARIANTS;
use super::{BattleType, Fight, Frame, StartUp, grammar};

const MAX_CONDITIONS: usize = 64;

/// Some entities, as a bit for each. The same name may mean other slots in each variant.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Who(pub(super) [u16; VARIANTS]);

impl Who {
    fn includes(self, start: &StartUp, entity: usize) -> bool {
        self.0[start.variant_index()] >> entity & 1 == 1
    }
}

#[derive(Clone, Debug)]
pub(super) enum Test {
    Type(BattleType),
    Preemptive,
    Variant(u8),
    First(Who),
    /// Each is ready before any of the next.
    Before(Vec<Who>),
    /// One of each is ready, in this order.
    Sequence(Vec<Who>),
    GaugeAtLeast(Who, u8),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

impl Test {
    fn holds(&self, start: &StartUp, order: &[usize]) -> bool {
        let is = |who: Who| move |&entity: &usize| who.includes(start, entity);
        match self {
            Self::Type(battle_type) => start.battle_type == *battle_type,
            Self::Preemptive => start.preemptive,
            Self::Variant(variant) => start.variant == Some(*variant),
            Self::First(who) => order.first().is_some_and(is(*who)),
            Self::Before(chain) => chain.windows(2).all(|pair| {
                let last = order.iter().rposition(is(pair[0]));
                last.is_some_and(|last| !order[..last].iter().any(is(pair[1])))
            }),
            Self::Sequence(chain) => {
                let mut rest = order.iter();
                chain.iter().all(|&who| rest.any(is(who)))
            }
            Self::GaugeAtLeast(who, least) => {
                let mut gauges =
                    (0..start.atb.len()).filter(is(*who)).map(|e| start.atb[e]).peekable();
                // A gauge of 0 is one that is already acting.
                gauges.peek().is_some() && gauges.all(|atb| atb == 0 || atb >= *least)
            }
            Self::Not(test) => !test.holds(start, order),
            Self::All(tests) => tests.iter().all(|test| test.holds(start, order)),
            Self::Any(tests) => tests.iter().any(|test| test.holds(start, order)),
        }
    }

    /// `None` if it asks for more than the opening.
    fn holds_for_opening(&self, battle_type: BattleType, preemptive: bool) -> Option<bool> {
        let each = |tests: &[Self]| -> Option<Vec<bool>> {
            tests.iter().map(|test| test.holds_for_opening(battle_type, preemptive)).collect()
        };
        match self {
            Self::Type(wanted) => Some(battle_type == *wanted),
            Self::Preemptive => Some(preemptive),
            Self::Not(test) => Some(!test.holds_for_opening(battle_type, preemptive)?),
            Self::All(tests) => Some(!each(tests)?.contains(&false)),
            Self::Any(tests) => Some(each(tests)?.contains(&true)),
            _ => None,
        }
    }

    fn reads_order(&self) -> bool {
        match self {
            Self::First(_) | Self::Before(_) | Self::Sequence(_) => true,
            Self::Not(test) => test.reads_order(),
            Self::All(tests) | Self::Any(tests) => tests.iter().any(Self::reads_order),
            _ => false,
        }
    }
}

/// Conditions on the start of one fight, all of which must hold.
///
/// | Condition | Holds when |
/// |---|---|
/// | `front`, `back`, `pincer`, `side`, `preemptive`, `variant 2` | the battle starts so |
/// | `Terra first` | her gauge fills before any other |
/// | `Terra before monsters` | each on the left is ready before any on the right |
/// | `Wedge then Guard then Terra` | they are ready in this order, others aside |
/// | `Terra gauge 200` | her gauge starts at 200 or more |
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
        self.clauses.iter().all(|(_, test)| test.holds(start, &order))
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
            let fits = |start: &StartUp| test.holds(start, &start.ready_order());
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

    /// How the set of frames is known. The rule that breaks a tie was only read, not run.
    pub fn evidence(&self) -> Evidence {
        let ordered = self.clauses.iter().any(|(_, test)| test.reads_order());
        let own = if ordered { Evidence::Disassembly } else { Evidence::OriginalCode };
        own.min(self.fight.evidence())
    }
}
