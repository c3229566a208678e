//! What each draw of a start-up decided.

use super::start_up::type_weights;
use super::{Draw, Fight, Lineup, PARTY_SLOTS, Purpose, StartUp};

impl Draw {
    /// What it decided, in words. It must be a draw of `start`, and that a start-up of `fight`.
    pub fn describe(&self, fight: &Fight, start: &StartUp) -> String {
        let (lineup, result) = (fight.lineup(start), self.result);
        let name = |entity| entity_name(lineup, entity);
        match self.purpose {
            Purpose::Variant => format!("variant {}: {}", result % 4, lineup.formation().title()),
            Purpose::Timer(entity) => format!("{}: timer {result}", name(entity)),
            Purpose::Vigor(entity) => {
                let vigor = start.vigor[entity - PARTY_SLOTS].unwrap_or_default();
                format!("{}: vigor {vigor}", name(entity))
            }
            Purpose::Condemned(entity) => match start.condemned.get(entity) {
                Some(count @ 1..) => format!("{}: Condemned count {count}", name(entity)),
                _ => format!("{}: Condemned count, not kept", name(entity)),
            },
            Purpose::BattleType => {
                let ranges = type_ranges(fight, lineup);
                format!("type: roll {result} is {} ({ranges})", start.battle_type)
            }
            Purpose::Preemptive => {
                let threshold = lineup.preemptive_threshold(start.battle_type).unwrap_or_default();
                let not = if start.preemptive { "" } else { "not " };
                format!("{not}preemptive: {result} is {not}below {threshold}")
            }
            Purpose::Bonus(entity) => format!("{}: gauge bonus {}", name(entity), 8 * result),
            Purpose::Gauge(entity) => {
                let (speed, crowd) = (lineup.entities[entity].speed, lineup.crowd);
                let sum = format!("roll {result} + speed {speed} + bonus + room {crowd} + 1");
                format!("{}: gauge {} from {sum}", name(entity), start.atb[entity])
            }
        }
    }
}

fn entity_name(lineup: &Lineup, entity: usize) -> String {
    let name = lineup.name(entity);
    if lineup.entities[entity].occupied { name } else { format!("{name} (empty)") }
}

fn type_ranges(fight: &Fight, lineup: &Lineup) -> String {
    let mut total = 0;
    let ranges = type_weights(&fight.rules, lineup).map(|(battle_type, weight)| {
        total += weight;
        format!("{battle_type} {}-{}", total - weight, total - 1)
    });
    ranges.collect::<Vec<_>>().join(", ")
}
