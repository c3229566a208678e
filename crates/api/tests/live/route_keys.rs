//! Whole routes, with floors, latched zones, rides and a growing Veldt list, played through a
//! watcher. The costs expected are those of the vectors, which an exhaustive program found.

use luckwright_core::Silent;
use luckwright_ff6::live::{RoutePlan, Watcher};
use serde_json::{Value, json};

use crate::game::{self, Memory, TOWN, WORLD};
use crate::support::{ask, cases, vectors};

const MENU: u8 = 0xC3;

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap_or(0)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Plays what the watcher advises. The game's side of it comes from the rolls of `ff6.walk`.
struct Run {
    route: Value,
    ram: Memory,
    watcher: Watcher,
    /// The legs as they have been walked since the last load, and the keys that start them.
    walked: Value,
    rolls_shown: usize,
    paid: u64,
}

impl Run {
    fn new(route: &Value) -> Self {
        let mut watcher = Watcher::new(None, Vec::new(), None).unwrap();
        watcher.set_route(serde_json::from_value(route.clone()).unwrap()).unwrap();
        let mut ram = game::ram();
        ram.enter(TOWN).load(number(&route["seed"]) as u8, number(&route["danger"]) as u16);
        let mut walked = json!({ "legs": [], "trace": true });
        for key in ["seed", "danger", "veldt_formations", "veldt_grows", "veldt_barred"] {
            if let Some(value) = route.get(key) {
                walked[key] = value.clone();
            }
        }
        let mut run = Self { route: route.clone(), ram, watcher, walked, rolls_shown: 0, paid: 0 };
        run.join_veldt(&route["veldt_formations"]);
        run
    }

    fn join_veldt(&mut self, formations: &Value) {
        for id in list(formations).iter().map(number) {
            self.ram.0[0x1DDD + id as usize / 8] |= 1 << (id % 8);
        }
    }

    fn plan(&mut self) -> RoutePlan {
        self.watcher.see(&self.ram.0).unwrap();
        if let Some(replan) = self.watcher.replan() {
            self.watcher.accept(replan.run(&Silent));
        }
        self.watcher.see(&self.ram.0).unwrap().route.unwrap().plan.unwrap()
    }

    /// Adds a leg to the walk, and shows the watcher each of its rolls.
    fn play(&mut self, number_of_leg: usize, mut leg: Value) {
        let conditions = ["counts_for", "forks", "drifts", "max_drift", "may_open_menu"];
        leg.as_object_mut().unwrap().retain(|key, _| !conditions.contains(&key.as_str()));
        let percent = leg["battle_percent"].as_u64().unwrap_or(100);
        self.walked["legs"].as_array_mut().unwrap().push(leg);
        let walk = ask("ff6.walk", &self.walked);
        let rolls = walk["trace"].as_array().unwrap_or_else(|| panic!("{walk}"));
        for (at, roll) in rolls.iter().enumerate().skip(self.rolls_shown) {
            let (index, salt) = (number(&roll["index"]) as u8, number(&roll["salt"]) as u8);
            let Some(formation) = roll["formation"].as_u64() else {
                let steps = u16::from_le_bytes([self.ram.0[0x1866], self.ram.0[0x1867]]);
                self.ram.set(0x1FA1, &[index]).set(0x1FA4, &[salt]).words(0x1866, &[steps + 1]);
                self.ram.words(0x1F6E, &[number(&roll["danger"]) as u16]);
                // A step and the battle that it rolls come on one frame.
                if rolls
                    .get(at + 1)
                    .is_none_or(|next| next["step"] != roll["step"] || next["formation"].is_null())
                {
                    self.plan();
                }
                continue;
            };
            self.ram.set(0x1FA2, &[index, salt]).words(0x11E0, &[formation as u16]);
            if !roll["step"].is_null() {
                self.ram.words(0x1F6E, &[0]);
            }
            let mut battles = list(&walk["encounters"]).iter();
            let is_this = |one: &&Value| one["leg"] == roll["leg"] && one["step"] == roll["step"];
            if battles.find(is_this).unwrap()["slot"].is_null() {
                self.ram.set(0x1FA5, &[formation as u8 / 8 + 32 * (formation >> 8) as u8]);
            }
            let costs = &self.route["costs"];
            let listed = costs["formations"][formation.to_string()].as_u64();
            self.paid += listed.unwrap_or(number(&costs["battle"])) * percent / 100;
            let plan = self.plan();
            assert_eq!(plan.no_answer, None, "leg {number_of_leg}");
            let is_barred = list(&self.route["veldt_barred"]).contains(&json!(formation));
            if self.route["veldt_grows"] == true && formation < 512 && !is_barred {
                self.join_veldt(&json!([formation]));
            }
        }
        self.rolls_shown = rolls.len();
    }

    fn reset(&mut self, resets: u32, half_resets: u32) {
        let end = ask("ff6.walk", &self.walked);
        let seed = number(&self.walked["seed"]) + u64::from(14 * resets + half_resets);
        let danger = number(&end["state"]["danger"]);
        let zone = list(&self.walked["legs"]).last().and_then(|leg| leg["zone"].as_u64());
        self.walked["seed"] = json!(seed % 256);
        self.walked["danger"] = json!(danger);
        self.walked["legs"] = json!([]);
        if let Some(list) = end.get("veldt_formations") {
            self.walked["veldt_formations"] = list.clone();
        }
        self.walked["latched_zone"] = json!(zone);
        self.rolls_shown = 0;
        self.ram.load(seed as u8, danger as u16);
        let costs = &self.route["costs"];
        self.paid += u64::from(resets) * number(&costs["reset"]);
        self.paid += u64::from(half_resets) * number(&costs["half_reset"]);
    }

    /// Plays one leg as the plan now has it.
    fn follow(&mut self, number_of_leg: usize) {
        let (mut leg, costs) =
            (self.route["legs"][number_of_leg].clone(), self.route["costs"].clone());
        let plan = self.plan();
        let ahead = plan.legs.iter().find(|ahead| ahead.leg == number_of_leg);
        let choice = ahead.unwrap_or_else(|| panic!("leg {number_of_leg}: {plan:?}")).choice;
        match leg["kind"].clone().as_str().unwrap() {
            "save" if choice.resets > 0 => return self.reset(choice.resets, choice.half_resets),
            "save" => return,
            "lete" => {
                let fork = json!(choice.fork);
                self.paid += number(&leg["forks"][fork.as_str().unwrap()]);
                self.paid += u64::from(choice.drift) * number(&costs["drift"]);
                let seed = number(&self.walked["seed"]) as u8;
                self.ram.enter(TOWN).set(0x1F6D, &[seed.wrapping_add(choice.drift)]);
                leg["fork"] = fork;
                leg["drift"] = choice.drift.into();
            }
            "event" => _ = self.ram.enter(TOWN),
            kind => {
                let extra = u64::from(choice.extra_steps);
                self.paid += extra * leg["step_cost"].as_u64().unwrap_or(number(&costs["step"]));
                self.paid += u64::from(extra > 0) * number(&costs["detour"]);
                self.paid += u64::from(choice.open_menu) * number(&costs["open_menu"]);
                leg["steps"] = json!(number(&leg["steps"]) + extra);
                if choice.open_menu {
                    leg["open_menu"] = true.into();
                }
                match kind {
                    "field" => self.ram.enter(leg["map"].as_u64().unwrap_or(20) as u16),
                    _ => self.ram.enter(0).set(0x1503, &[WORLD]),
                };
            }
        }
        self.play(number_of_leg, leg.clone());
        if leg["open_menu"] == true {
            self.watcher.see(&self.ram.clone().set(0x1503, &[MENU]).0).unwrap();
        }
    }
}

/// Whether every leg's steps roll, and each reset follows a walk, so that a watcher can count them.
fn can_be_watched(route: &Value) -> bool {
    let rolls = |leg: &Value| {
        let is_still = leg["moogle_charm"] == true || (leg["kind"] != "field" && leg["rate"] == 3);
        !is_still && leg["may_wear"].is_null() && leg["kind"] != "load"
    };
    list(&route["legs"]).iter().all(rolls)
}

#[test]
fn a_player_who_does_as_told_pays_the_least_cost() {
    let plans = cases(&vectors("ff6-routes")).into_iter().filter(|case| case["op"] == "ff6.plan");
    let plans =
        plans.filter(|case| case["expect"]["cost"].is_u64() && can_be_watched(&case["input"]));
    let mut keys = String::new();
    for (case, position) in plans.zip(0..) {
        let route = &case["input"];
        let mut run = Run::new(route);
        assert_eq!(json!(run.plan().cost), case["expect"]["cost"], "case {position}");
        for leg in 0..list(&route["legs"]).len() {
            run.follow(leg);
        }
        assert_eq!(json!(run.paid), case["expect"]["cost"], "case {position}");
        assert_eq!(run.plan().notes, [""; 0], "case {position}");
        keys += &route.to_string();
    }
    let all = "veldt_grows stale may_open_menu forks drifts floors max_detours max_battles \
               want_after min_resets battle_percent";
    assert!(all.split_whitespace().all(|key| keys.contains(key)));
}
