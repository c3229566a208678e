//! One condition on a start-up, ready to be tested.

use super::cast::BattleType;
use super::fight::Fight;
use super::running::runners;
use super::start_up::{StartUp, VARIANTS};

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
    /// All of them who are standing, or with `None` anyone, get away by that tick.
    Escapes(Option<Who>, u16),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

impl Test {
    /// `order` is the start-up's [`ready_order`](StartUp::ready_order).
    pub(super) fn holds(&self, fight: &Fight, start: &StartUp, order: &[usize]) -> bool {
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
            Self::Escapes(who, last_tick) => {
                let attempt = fight.run_away(start, 0);
                let all_leave = |who: Who| {
                    let mut named = runners(fight.lineup(start)).filter(is(who)).peekable();
                    named.peek().is_some()
                        && named.all(|slot| attempt.leave.contains(&(slot as u8)))
                };
                let is_in_time = attempt.tick.is_some_and(|tick| tick <= *last_tick);
                is_in_time && who.map_or(!attempt.leave.is_empty(), all_leave)
            }
            Self::Not(test) => !test.holds(fight, start, order),
            Self::All(tests) => tests.iter().all(|test| test.holds(fight, start, order)),
            Self::Any(tests) => tests.iter().any(|test| test.holds(fight, start, order)),
        }
    }

    /// `None` if it asks for more than the opening.
    pub(super) fn holds_for_opening(
        &self,
        battle_type: BattleType,
        preemptive: bool,
    ) -> Option<bool> {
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

    /// Whether it is, or has within it, a test of that kind.
    pub(super) fn has(&self, is_of_kind: fn(&Self) -> bool) -> bool {
        match self {
            Self::Not(test) => test.has(is_of_kind),
            Self::All(tests) | Self::Any(tests) => tests.iter().any(|test| test.has(is_of_kind)),
            simple => is_of_kind(simple),
        }
    }
}
