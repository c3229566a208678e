//! An action inside a fight.

use luckwright_ff6::rules::action::ActionScenario;
use serde_json::json;

#[test]
fn an_action_does_not_allocate() {
    let hand = json!({"power": 90, "hit_rate": 150, "spell": {"power": 20, "hit_rate": 150}});
    let attacker = json!({"level": 20, "vigor": 40, "hands": [hand, hand]});
    let target = json!({"level": 20, "hp": 900, "steal": {"rare": "Elixir", "common": 2}});
    for scenario in [
        json!({"action": "steal", "attacker": attacker, "target": target}),
        json!({"action": "capture", "attacker": attacker, "target": target, "drops": true}),
    ] {
        let scenario: ActionScenario = serde_json::from_value(scenario).unwrap();
        let action = scenario.action(None, None, None).unwrap();
        let sweep = || assert!(action.outcomes().all(|outcome| outcome.rng_calls > 0));
        assert_eq!(allocation_counter::measure(sweep).count_total, 0);
    }
}
