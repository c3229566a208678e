//! What recovery says beyond the count. The game throughout is the first recorded new game,
//! `retail-cfb7-03`, whose gold potion is confusion, red healing and amber blindness.

use serde_json::{Value, json};

use crate::ask;

const TITLE: &str = "xi kam daqe voqxu";

fn recover(request: Value) -> Value {
    ask("rogue.recover", &request)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[test]
fn one_title_names_the_seed_and_labels_retail_unverified() {
    let reply = recover(json!({"titles": ["A Scroll titled 'XI KAM DAQE VOQXU'"]}));
    assert_eq!(reply["short_seeds"], json!(["retail-cfb7-03"]));
    assert_eq!(reply["searched"], 4 * 3_932_160);
    assert_eq!(reply["evidence"], "disassembly");
    assert!(reply["notes"][0].as_str().unwrap().contains("unverified"));
    assert_eq!(list(&reply["guesses"]).len(), 15 + 3 * 14);
    assert_eq!(reply["suggestions"], json!([]));
}

#[test]
fn odds_and_agreement_are_those_of_the_listed_seeds() {
    let reply = recover(json!({"titles": ["ji lu"], "build": "retail", "limit": 1000}));
    let games: Vec<Value> =
        list(&reply["seeds"]).iter().map(|seed| ask("rogue.new-game", seed)).collect();
    assert_eq!(reply["count"], games.len());
    for guess in list(&reply["guesses"]) {
        let table = format!("{}s", guess["class"].as_str().unwrap());
        for candidate in list(&guess["candidates"]) {
            let kind = candidate["kind"].as_u64().unwrap() as usize;
            let count =
                games.iter().filter(|game| game[&table][kind] == guess["appearance"]).count();
            assert_eq!(candidate["odds"], json!({"count": count, "of": games.len()}), "{guess}");
        }
    }
    for (table, agreed) in reply["agreed"].as_object().unwrap() {
        for (kind, look) in list(agreed).iter().enumerate() {
            let first = &games[0][table][kind];
            let same = games.iter().all(|game| game[table][kind] == *first);
            assert_eq!(*look, json!(same.then_some(first)));
        }
    }
    assert!(reply["suggestions"][0]["action"].as_str().unwrap().contains("another scroll"));
}

#[test]
fn rings_sticks_and_arrows_serve_without_a_title() {
    let reply = recover(json!({
        "rings": {"amethyst": "protection", "ruby": "adornment"},
        "sticks": {"ebony staff": "light", "titanium": "cancellation"},
        "arrows": 26, "build": "retail", "ticks": false,
    }));
    assert!(list(&reply["short_seeds"]).contains(&json!("retail-cfb7-03")));
}

#[test]
fn ticks_are_searched_only_as_a_last_resort() {
    let game = ask("rogue.new-game", &json!({"seed": "nitros9-0102-59-t7"}));
    let titles = &list(&game["scrolls"])[..2];
    assert_eq!(recover(json!({"titles": titles, "ticks": false}))["count"], 0);
    let reply = recover(json!({"titles": titles}));
    assert_eq!(reply["short_seeds"], json!(["nitros9-0102-59-t7"]));
    assert_eq!(reply["evidence"], "original-code");
    assert!(reply["notes"][0].as_str().unwrap().contains("ticked"));
}

#[test]
fn each_kind_of_typing_mistake_is_corrected() {
    let typos = [
        ("xi kam dage voqxu", "no_such_title"),
        ("xi kam daqe vqoxu", "impossible"),
        ("xikam daqe voqxu", "no_such_title"),
        ("xi kam daqqe voqxu", "no_such_title"),
        ("xi kam daqe v0qxu", "impossible"),
    ];
    for (typed, kind) in typos {
        let reply = recover(json!({"titles": [typed], "build": "retail"}));
        assert_eq!((&reply["count"], reply.get("agreed")), (&json!(0), None));
        assert_eq!(reply["faults"][0]["kind"], kind, "{typed}");
        assert_eq!(reply["faults"][0]["near_titles"], json!([TITLE]), "{typed}");
    }
}

#[test]
fn the_wrong_observation_is_named_first_and_put_right() {
    let potions = json!({"gold": "confusion", "amber": "healing"});
    let reply = recover(json!({"titles": [TITLE], "potions": potions, "build": "retail"}));
    assert_eq!(reply["faults"][0]["observation"], "amber potion = healing");
    assert!(
        reply["faults"][0]["reason"].as_str().unwrap().ends_with("the amber potion is blindness")
    );
}

#[test]
fn what_no_game_can_show_is_told_without_a_search() {
    let cases = [
        (json!({"titles": ["hello world"]}), "impossible"),
        (json!({"arrows": 24}), "impossible"),
        (json!({"arrows": 40}), "impossible"),
        (json!({"potions": {"red": "healing", "tan": "healing"}}), "contradiction"),
    ];
    for (request, kind) in cases {
        let reply = recover(request);
        assert_eq!((&reply["searched"], &reply["faults"][0]["kind"]), (&json!(0), &json!(kind)));
    }
}

#[test]
fn a_mistyped_title_that_another_game_has_is_doubted() {
    for (typed, meant) in [("gemis vi", "gefis vi"), ("du guzfi", "hu guzfi")] {
        let reply = recover(json!({"titles": [typed]}));
        assert_eq!((&reply["count"], &reply["sure"]), (&json!(1), &json!(false)), "{typed}");
        assert!(reply["verdict"].as_str().unwrap().contains("second clue"));
        let near = list(&reply["near_titles"]).iter().find(|near| near["title"] == meant).unwrap();
        assert_eq!(near["seeds"], recover(json!({"titles": [meant], "ticks": false}))["count"]);
    }
    assert_eq!(recover(json!({"titles": [TITLE]}))["sure"], true);
}

#[test]
fn no_one_letter_mistake_in_a_short_title_is_sure_and_wrong() {
    let game = ask("rogue.new-game", &json!({"seed": "retail-cfb7-03"}));
    let titles = list(&game["scrolls"]).iter().filter_map(Value::as_str);
    let title = titles.filter(|title| title.len() >= 8).min_by_key(|title| title.len()).unwrap();
    let mut doubted = 0;
    for (at, letter) in (0..title.len()).flat_map(|at| ['b', 'm', 't', 'o'].map(|l| (at, l))) {
        let typed = format!("{}{letter}{}", &title[..at], &title[at + 1..]);
        let reply = recover(json!({"titles": [typed], "ticks": false}));
        if reply["count"] == 1 && typed != title {
            assert!(reply["near_titles"].to_string().contains(title), "{typed}");
            doubted += 1;
        }
    }
    assert!(doubted > 0, "{title}");
}

#[test]
fn a_second_title_settles_the_doubt_and_no_fit_mentions_the_user() {
    let seed = recover(json!({"titles": ["gemis vi"]}))["seeds"][0].take();
    let other = ask("rogue.new-game", &seed)["scrolls"][0].take();
    assert_eq!(recover(json!({"titles": ["gemis vi", other]}))["sure"], true);

    let titles = ask("rogue.new-game", &json!({"seed": "retail-cfb7-03-u5"}))["scrolls"].take();
    let none = recover(json!({"titles": list(&titles)[..2], "ticks": false}));
    assert!(none["no_answer"].as_str().unwrap().contains("OS-9 user number"));
}
