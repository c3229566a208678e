//! The plans expected are the planner's own for the whole route, which vectors check.

use luckwright_core::Silent;
use luckwright_ff6::files::rom::Rom;
use luckwright_ff6::live::RouteView;
use luckwright_ff6::plan::route::{Plan, Planner};
use luckwright_ff6::rules::field::{Route, Start};
use serde_json::{Value, json};

use crate::game::{self, MINE, NEST, TOWN};
use crate::player::Player;
use crate::support::{base64, refusal};
use crate::views::tables;

fn route() -> Route {
    let route = json!({
        "costs": { "step": 8, "detour": 30, "battle": 900, "reset": 400 },
        "legs": [
            { "name": "mine", "kind": "field", "map": MINE, "steps": 20, "max_extra_steps": 20 },
            { "kind": "save", "max_resets": 2 },
            { "name": "on", "kind": "field", "map": MINE, "steps": 10, "max_extra_steps": 20 },
            { "name": "boss", "kind": "event", "pack": [14, 14] },
            { "name": "nest", "kind": "field", "map": NEST, "steps": 25 },
        ],
    });
    serde_json::from_value(route).unwrap()
}

fn whole_plan(route: &Route, seed: u8) -> Plan {
    let course = route.course(Some(&Rom::read(&game::rom().0).unwrap()), None).unwrap();
    let planner = Planner::new(&course, route.costs.as_ref().unwrap(), route.min_battles).unwrap();
    planner.plan(Start::seeded(seed, 0), &Silent).unwrap().unwrap()
}

fn on_route(route: Route, seed: u8) -> Player {
    let mut player = Player::new(MINE, seed);
    player.watcher.set_route(route).unwrap();
    player.view();
    player
}

/// Takes steps, and gives the number of battles.
fn walk(player: &mut Player, steps: u32) -> usize {
    let step = |_: &u32| {
        let battle = player.step().map(|battle| player.fight(battle));
        player.view();
        battle.is_some()
    };
    (0..steps).filter(step).count()
}

fn boss(player: &mut Player) {
    let battle = player.roll(json!({ "kind": "event", "pack": [14, 14] }));
    player.fight(battle.unwrap());
}

fn place(player: &mut Player) -> (Option<usize>, u32) {
    let RouteView { leg, step, .. } = player.view().route.unwrap();
    (leg, step)
}

#[test]
fn a_player_who_keeps_to_the_plan_is_told_the_rest_of_it_at_each_step() {
    let mut route = route();
    route.legs[1].max_resets = None;
    let has_detour = |&seed: &u8| whole_plan(&route, seed).choices[0].extra_steps > 2;
    for seed in (0..=255).filter(has_detour).take(2).chain([13]) {
        let (plan, mut player) = (whole_plan(&route, seed), on_route(route.clone(), seed));
        assert_eq!(player.view().route.unwrap().plan.unwrap().cost, Some(plan.cost));
        let mut battles = 0;
        for leg in [0, 2, 4] {
            if leg == 4 {
                boss(&mut player);
                player.ram.enter(NEST);
            }
            let total = route.legs[leg].steps.unwrap() + plan.choices[leg].extra_steps;
            for step in 1..=total {
                battles += walk(&mut player, 1);
                let view = player.view().route.unwrap();
                assert_eq!((view.leg, view.step), (Some(leg), step), "seed {seed}");
                assert_eq!(view.plan.unwrap().legs[0].steps, Some(total - step), "seed {seed}");
            }
        }
        assert_eq!(battles + 1, plan.encounters.len());
    }
}

#[test]
fn a_player_who_strays_gets_the_plan_for_where_they_are() {
    let mut route = route();
    route.legs.drain(..2);
    let mut player = on_route(route.clone(), 13);
    // An unplanned scripted battle spends a roll, and is not the boss.
    walk(&mut player, 2);
    boss(&mut player);
    let view = player.view();
    route.legs[0].steps = Some(8);
    let course = route.course(Some(&Rom::read(&game::rom().0).unwrap()), None).unwrap();
    let planner = Planner::new(&course, route.costs.as_ref().unwrap(), 0).unwrap();
    let fresh = planner.plan(Start { state: view.state, seed: None }, &Silent).unwrap().unwrap();
    assert_eq!(view.route.unwrap().plan.unwrap().cost, Some(fresh.cost));
    assert_eq!(place(&mut player), (Some(0), 2));
}

#[test]
fn a_plan_for_an_earlier_step_is_never_shown() {
    let mut player = on_route(route(), 13);
    player.step();
    player.wait(1);
    let old = player.watcher.replan().unwrap();
    player.step();
    player.watcher.accept(old.run(&Silent));
    assert!(player.watcher.see(&player.ram.0).unwrap().route.unwrap().plan.is_none());
}

#[test]
fn resets_save_states_and_towns_keep_the_place() {
    let mut player = on_route(route(), 13);
    walk(&mut player, 5);
    let state = player.ram.clone();
    walk(&mut player, 15);
    player.ram.load(27, 0);
    assert_eq!(place(&mut player), (Some(1), 0));
    assert_eq!(player.view().route.unwrap().seed, Some(27));
    walk(&mut player, 3);
    player.ram.enter(TOWN);
    walk(&mut player, 4);
    assert_eq!(place(&mut player), (Some(2), 3));
    player.ram = state;
    assert_eq!(place(&mut player), (Some(0), 5));
}

#[test]
fn a_want_that_has_been_met_is_not_asked_for_again() {
    let route = json!({ "costs": { "step": 8, "battle": 900 }, "min_battles": 1, "legs": [
        { "kind": "field", "map": MINE, "steps": 10, "max_extra_steps": 12, "want": ["Miner"] },
        { "kind": "event", "pack": [14, 14] },
    ]});
    let mut player = on_route(serde_json::from_value(route).unwrap(), 13);
    assert_eq!(player.view().route.unwrap().plan.unwrap().legs[0].advice, "12 extra steps");
    assert_eq!(walk(&mut player, 22), 1);
    assert_eq!(player.view().route.unwrap().plan.unwrap().cost, Some(900));
    boss(&mut player);
    assert_eq!(place(&mut player), (None, 0));
}

#[test]
fn a_place_that_is_not_on_the_route_is_refused() {
    let refused = |mut request: Value| {
        request["work_ram_base64"] = base64(&game::ram().0);
        request["rom_base64"] = tables(&game::rom());
        refusal("ff6.live", &request)
    };
    assert!(refused(json!({ "route": route(), "leg": "nets" })).contains("did you mean `nest`"));
    assert!(refused(json!({ "route": route(), "leg": "boss", "step": 1 })).starts_with("step:"));
    assert!(refused(json!({ "leg": 1 })).contains("no route"));
    assert!(refused(json!({ "route": {} })).starts_with("route.legs:"));
}
