//! The words of a sheet and of the book, held to what following them gives.

use luckwright_ff6::rules::field::Route;
use luckwright_request::Document;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::routes::narshe;
use crate::support::{ask, assert_holds, cases, seeded, vectors};

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("no list: {value}"))
}

fn numbers(text: &str) -> Vec<u64> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
}

/// The battles of a player who does just what each leg's `instruction` says, in its order.
fn follow(route: &Value, sheet: &[Value]) -> Vec<Value> {
    let mut seed = route["seed"].as_u64().unwrap();
    let mut state = ask("ff6.walk", &json!({"seed": seed}))["state"].take();
    let mut worn = json!({});
    let mut battles = Vec::new();
    for (leg, line) in list(&route["legs"]).iter().zip(sheet) {
        let orders =
            line["instruction"].as_str().unwrap().replace(", then", ";").replace(", to", ";");
        let mut is_loaded = true;
        for order in orders.split("; ").filter(|order| !["", "save"].contains(order)) {
            let count: u64 = numbers(order).iter().sum();
            let charm = |name: &str| name.to_lowercase().replace(' ', "_");
            let mut played = json!({"kind": "save"});
            if let Some(name) = order.strip_prefix("put on ") {
                worn[charm(name)] = true.into();
            } else if let Some(name) = order.strip_prefix("take off ") {
                worn[charm(name)] = false.into();
            } else if order.starts_with("walk") {
                played = worn.clone();
                for key in ["kind", "rate", "pack"] {
                    played[key] = leg[key].clone();
                }
                played["steps"] = count.into();
            } else if order.contains("half reset") {
                (seed, is_loaded) = ((seed + count) % 256, false);
            } else if order.contains("reset") {
                played = json!({"kind": "load", "sram_seed": (seed + 14 * count - 14) % 256, "danger": state["danger"]});
                (seed, is_loaded) = ((seed + 14 * count) % 256, true);
            } else {
                assert_eq!(order, format!("seed {seed}"));
            }
            let mut reply = ask("ff6.walk", &json!({"state": state, "legs": [played]}));
            battles.extend(
                list(&reply["encounters"]).iter().map(|met| json!([met["step"], met["formation"]])),
            );
            state = reply["state"].take();
        }
        assert!(is_loaded, "{orders}");
    }
    battles
}

fn any_leg() -> impl Strategy<Value = Value> {
    let charms = prop::sample::subsequence(vec!["charm_bangle", "moogle_charm"], 0..=1);
    let walk = (0..60, 0..3, 0..8, charms, prop::bool::weighted(0.2)).prop_map(|(steps, rate, extra, may_wear, worn)| {
        json!({"kind": "field", "steps": steps, "rate": rate, "pack": [1, 2, 3, 4], "max_extra_steps": extra, "may_wear": may_wear, "charm_bangle": worn})
    });
    prop_oneof![3 => walk, 1 => Just(json!({"kind": "save", "max_resets": 2, "max_half_resets": 2}))]
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn following_a_sheet_gives_its_battles(seed: u8, legs in prop::collection::vec(any_leg(), 1..7)) {
        let costs = json!({"step": 16, "battle": 900, "reset": 60, "half_reset": 20, "menu": 100, "formations": {"1": 2000}});
        let route = json!({"seed": seed, "costs": costs, "legs": legs});
        let plan = ask("ff6.plan", &route);
        let planned: Vec<Value> = list(&plan["encounters"]).iter().map(|met| json!([met["step"], met["formation"]])).collect();
        prop_assert_eq!(follow(&route, list(&plan["legs"])), planned);
        for leg in list(&plan["legs"]) {
            let order = leg["instruction"].as_str().unwrap();
            let is_plain = !order.contains([';', '+']);
            prop_assert_eq!(leg["advice"].is_null(), is_plain, "{}", leg);
        }
    }
}

#[test]
fn a_sheet_says_why() {
    // From seed 231, leg 6 has Repo Man and Vaporite on step 29 if it is that long.
    let mut route = narshe(json!({"seed": 231}));
    for leg in [3, 5, 8] {
        route["legs"][leg]["max_extra_steps"] = 0.into();
    }
    route["legs"][6]["want"] = json!([26]);
    route["legs"][6]["max_extra_steps"] = 14.into();
    let plan = ask("ff6.plan", &route);
    let advice = plan["legs"][6]["advice"].as_str().unwrap();
    assert!(
        advice.starts_with(
            "Pace 14 more steps here: the Repo Man, Vaporite battle then falls here, in place of "
        ),
        "{advice}"
    );
    assert!(advice.ends_with("on leg 8 (Escape). Without it, you would miss Repo Man, Vaporite on leg 6 (Inner mine)."), "{advice}");
    assert!(
        plan["headline"].as_str().unwrap().contains("walking straight, which would miss Repo Man")
    );
    assert_eq!((&plan["proved"], &plan["lower_bound"]), (&json!(true), &plan["cost"]));

    route["legs"][6]["steps"] = 30.into();
    let walk = ask("ff6.walk", &route);
    assert_eq!((&plan["end"], &plan["state"]), (&walk["end"], &walk["state"]));
}

#[test]
fn a_missed_want_is_named_by_what_its_formations_share() {
    let headline = |want: Value, want_after: u32| {
        // From seed 13 the game has Were-Rat and Repo Man on step 22, and no more by step 29.
        let leg = json!({"kind": "field", "rate": 1, "steps": 29, "pack": [14, 44, 14, 44],
            "max_extra_steps": 400, "want": want, "want_after": want_after});
        let names = json!({"14": "Were-Rat x3", "44": "Were-Rat, Repo Man", "45": "Were-Rat x2", "6": "Leafer"});
        let route =
            json!({"seed": 13, "legs": [leg], "names": names, "costs": {"step": 1, "battle": 1}});
        let plan = ask("ff6.plan", &route);
        plan["headline"].as_str().unwrap().split_once("which would ").unwrap().1.to_owned()
    };
    assert_eq!(headline(json!([14]), 0), "miss Were-Rat x3 on leg 0 (walk).");
    assert_eq!(
        headline(json!(["Were-Rat"]), 1),
        "meet no Were-Rat on leg 0 (walk) after its first battle."
    );
    // Walking straight does meet a Were-Rat, so that name would mislead.
    for want in [[14, 45], [14, 6]] {
        assert_eq!(headline(json!(want), 0), "meet none of the wanted formations on leg 0 (walk).");
    }
}

#[test]
fn a_sheet_counts_every_press_of_reset() {
    // 13 + 2 + 14 is 29, and 13 + 1 + 28 is 42.
    for (to, words) in [
        (
            29,
            "Reset 3 times, going only as far as the load screen the first 2 times and loading the last time.",
        ),
        (
            42,
            "Reset 3 times, going only as far as the load screen the first time and loading the last 2 times.",
        ),
    ] {
        let reply = ask("ff6.resets", &json!({"seed": 13, "to": [to]}));
        assert!(reply["advice"].as_str().unwrap().ends_with(words), "{reply}");
    }
}

#[test]
fn a_negative_saving_is_explained() {
    let reply = ask("ff6.plan-seeds", &narshe(json!({"min_battles": 4})));
    let dearer = |row: &&Value| row["saved"].as_i64().is_some_and(|saved| saved < 0);
    assert!(list(&reply["seeds"]).iter().filter(dearer).count() > 20);
    for row in list(&reply["seeds"]) {
        let summary = row["summary"].as_str().unwrap();
        assert_eq!(
            summary.contains("Walking straight is cheaper, but would have only"),
            dearer(&row),
            "{row}"
        );
        assert_eq!(summary.contains("Mine: +"), row["choices"][3]["extra_steps"].is_u64(), "{row}");
    }
}

#[test]
fn the_resets_worth_making_are_the_best_of_all() {
    let costs = json!({"step": 16, "battle": 900, "reset": 300, "half_reset": 170});
    let reply = ask("ff6.plan-seeds", &narshe(json!({"costs": costs})));
    let mut cost = [0; 256];
    for row in list(&reply["seeds"]) {
        cost[row["seed"].as_u64().unwrap() as usize] = row["cost"].as_u64().unwrap();
    }
    let mut advised = 0;
    for row in list(&reply["seeds"]) {
        let seed = row["seed"].as_u64().unwrap();
        let total = |resets: u64, halves: u64| {
            300 * resets + 170 * halves + cost[((seed + 14 * resets + halves) % 256) as usize]
        };
        let best = (1..20)
            .flat_map(|resets| (0..30).map(move |halves| (resets, halves)))
            .map(|(r, h)| total(r, h))
            .min();
        let way = &row["resets"];
        assert_eq!(way["total"].as_u64(), best.filter(|&best| best < cost[seed as usize]));
        if let Some((resets, halves)) = way["resets"].as_u64().zip(way["half_resets"].as_u64()) {
            assert_eq!(total(resets, halves), way["total"]);
            advised += 1;
        }
    }
    assert!(advised > 50, "{advised}");
}

fn book(route: Value) -> String {
    ask("ff6.book", &route)["text"].as_str().unwrap().to_owned()
}

#[test]
fn the_books_first_battles_tell_the_seed() {
    let book = book(narshe(json!({"format": "markdown", "danger": 21845})));
    assert!((0..256).all(|seed| book.contains(&format!("\n### Seed {seed}\n"))));
    let chapter = book.split("\n## ").find(|chapter| chapter.starts_with("Which seed")).unwrap();
    let rows: Vec<Vec<&str>> = chapter
        .lines()
        .filter(|line| line.contains("#seed-"))
        .map(|line| line.split('|').collect())
        .collect();
    let seeds = |row: &[&str]| numbers(row[3]).into_iter().step_by(2).collect::<Vec<_>>();
    let mut listed: Vec<u64> = rows.iter().flat_map(|row| seeds(row)).collect();
    listed.sort_unstable();
    assert!(listed.into_iter().eq(0..256));
    for row in rows.iter().step_by(9) {
        let lines: Vec<&str> = [row[1]].into_iter().chain(row[2].split("<br>")).collect();
        let seen =
            lines.iter().filter_map(|line| line.split_once(": ")).map(|(place, monsters)| {
                let place = numbers(place);
                json!({"leg": place[0], "step": place[1], "formation": monsters.trim()})
            });
        let through = row[2].contains("no battle").then(|| json!({"leg": 10}));
        let request = json!({"danger": 21845, "partial": true, "seen": seen.collect::<Value>(), "through": through});
        assert_eq!(ask("ff6.recover", &narshe(request))["seeds"], json!(seeds(row)), "{row:?}");
    }
}

#[test]
fn a_book_keeps_names_as_text_and_needs_no_other_file() {
    let name = "<script>a</script> | *b* [c](d)";
    let leg = json!({"name": name, "kind": "field", "steps": 40, "pack": [1, 1, 1, 1]});
    let route = |format: &str| json!({"format": format, "title": name, "names": {"1": name}, "costs": {"step": 1, "battle": 9}, "legs": [leg]});
    let html = book(route("html"));
    assert!(
        html.contains("<h1>&lt;script&gt;a&lt;/script&gt; | *b* [c](d)</h1>")
            && !html.contains("<script")
    );
    assert!(
        !html.contains("src=") && html.split("href=\"").skip(1).all(|link| link.starts_with('#'))
    );
    let markdown = book(route("markdown"));
    assert!(markdown.starts_with("# &lt;script&gt;a&lt;/script&gt; \\| \\*b\\* \\[c\\](d)\n"));
    assert!(!markdown.contains("<script") && !markdown.contains("*b*"));
}

#[test]
fn a_written_route_opens_as_itself() {
    let mut routes = [cases(&vectors("ff6-routes")), cases(&vectors("ff6-real-route"))].concat();
    let odd = "a \"b\" '''\n\\ \u{7f}é";
    let legs = json!([{"kind": "field", "name": odd, "pack": 57, "counts_for": [odd]}]);
    let seen = json!([{"leg": 0}, {"formation": odd}]);
    routes.push(json!({"input": {"floors": {odd: {"experience": 1}}, "seen": seen, "through": {"leg": 0}, "legs": legs}}));
    for case in routes {
        let route: Route = serde_json::from_value(case["input"].clone()).unwrap();
        let file = route.to_toml("A comment\r\n\n[of] three lines");
        assert_eq!(
            Document::new(file.as_bytes()).unwrap().decode::<Route>().unwrap(),
            route,
            "{file}"
        );
    }
}

#[test]
fn the_plans_of_whole_routes_come_with_their_sheets() {
    let cases = cases(&vectors("ff6-routes"));
    for (number, case) in cases.iter().enumerate().filter(|(_, case)| case["op"] == "ff6.plan") {
        let plan = ask("ff6.plan", &case["input"]);
        assert_holds(&plan, &case["expect"], number);
        assert_eq!(plan["headline"].is_string(), plan["no_answer"].is_null());
        let has_list = case["input"]["veldt_grows"] == true && plan["cost"].is_u64();
        assert_eq!(plan["veldt_formations"].is_array(), has_list);
        for leg in list(&plan["legs"]).iter().filter(|leg| leg["choice"] != json!({})) {
            assert!(leg["advice"].as_str().unwrap().contains(": "), "{number}: {leg}");
        }
    }
}

#[test]
fn the_example_to_gau_meets_its_conditions() {
    let file = include_bytes!("../../../cli/scenarios/ff6-gau.toml");
    let route: Value = Document::new(file).unwrap().decode().unwrap();
    let real = cases(&vectors("ff6-real-route"))[0]["input"].take();
    for (own, real) in list(&route["legs"]).iter().zip(list(&real["legs"])) {
        for key in ["steps", "pack", "zone", "stale"] {
            assert_eq!(own[key], real[key], "{own}");
        }
        assert_eq!(own["rate"].as_u64().unwrap_or(0), real["rate"].as_u64().unwrap_or(0));
    }

    let plan = ask("ff6.plan", &route);
    assert_eq!((&plan["proved"], &plan["notes"]), (&json!(true), &json!([])));
    let met = |leg: usize| list(&plan["legs"][leg]["battles"]);
    let points = &real["floors"]["experience 1"]["points"];
    let mine =
        (3..=8).flat_map(met).filter_map(|battle| points[battle["formation"].to_string()].as_u64());
    assert!(mine.sum::<u64>() >= 151);
    let has_cat = |battle: &Value| battle["title"].as_str().unwrap().contains("Stray Cat");
    assert!(met(81).len() >= 3 && met(81)[1..].iter().any(has_cat));
    let fought: Vec<&Value> = (0..80).flat_map(met).map(|battle| &battle["formation"]).collect();
    assert!((80..=81).flat_map(met).all(|battle| fought.contains(&&battle["formation"])));
    assert!(plan["legs"][80]["advice"].as_str().unwrap().contains("meet no Stray Cat on leg 81"));
    assert!(plan["legs"][40]["advice"].as_str().unwrap().starts_with("Hold Down from the load"));
}
