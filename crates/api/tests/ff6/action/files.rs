//! Actions by name, from a made-up hack, its save and a battle. The stats that they should give are
//! spelt out here from the fixture's description.

use luckwright_ff6::files::rom::Rom;
use luckwright_fixtures::ff6_actions as hack;
use serde_json::{Value, json};

use super::{answer, list, with};
use crate::support::{base64, refusal};

fn rom() -> Value {
    json!({"rom_base64": base64(&Rom::read(&hack::rom()).unwrap().extract())})
}

fn saved() -> Value {
    with(&rom(), json!({"save_base64": base64(&hack::save())}))
}

fn in_battle() -> Value {
    with(&rom(), json!({"work_ram_base64": base64(&hack::battle())}))
}

fn odds(files: &Value, action: Value) -> Value {
    answer("ff6.action-odds", &with(files, action))
}

fn words(reply: &Value) -> Vec<&Value> {
    list(&reply["indexes"]).iter().map(|row| &row["words"]).collect()
}

/// Checks that an action by name does what one with typed stats does, and so does its link.
fn assert_same(files: &Value, named: Value, typed: Value) -> Value {
    let reply = odds(files, named);
    assert_eq!(words(&reply), words(&odds(&json!({}), typed)));
    assert_eq!(words(&reply), words(&odds(&json!({}), reply["spelt_out"].clone())));
    reply
}

#[test]
fn names_are_enough_with_a_rom_and_a_save() {
    let locke =
        json!({"level": 7, "vigor": 37, "magic": 28, "hands": [{"power": 40, "hit_rate": 180}]});
    let newt = json!({
        "monster": true, "level": 5, "hp": 40, "defense": 100, "magic_defense": 140, "weak": ["fire"],
        "steal": {"rare": "Potion", "common": "Tonic"},
    });
    for action in ["steal", "fight", "capture"] {
        let named = json!({"action": action, "attacker": "Locke", "target": "newt"});
        assert_same(&saved(), named, json!({"action": action, "attacker": locke, "target": newt}));
    }
    let fire = json!({"power": 21, "hit_rate": 150, "elements": ["fire"], "multi": true});
    let cast = assert_same(
        &saved(),
        json!({"action": "spell", "spell": "Fire", "attacker": "Rob", "target": 0}),
        json!({"action": "spell", "spell": fire, "attacker": locke, "target": newt}),
    );
    assert_eq!(cast["title"], "Fire: Rob on Newt");

    let knife = json!({"power": 102, "hit_rate": 180, "effect": "thief", "spell": fire});
    let rearmed = json!({"who": "Locke", "level": 9, "items": ["Sneak Ring", "Buckler"], "weapon": "ThiefKnife"});
    let typed = with(&locke, json!({"level": 9, "sneak_ring": true, "hands": [knife]}));
    assert_same(
        &saved(),
        json!({"action": "fight", "attacker": rearmed, "target": {"who": "Newt", "hp": 0x20}}),
        json!({"action": "fight", "attacker": typed, "target": with(&newt, json!({"hp": 32}))}),
    );

    let attacker = json!({"level": 5, "vigor": 56, "power": 16, "hit_rate": 100});
    let target = json!({"hp": 100, "defense": 62, "blocks": 1});
    let special = assert_same(
        &saved(),
        json!({"action": "special", "attacker": "Newt", "target": "Locke"}),
        json!({"action": "battle", "special": {"boost": 2}, "attacker": attacker, "target": target}),
    );
    assert_eq!(special["evidence"], "assumed");
    let harmless = json!({"no_damage": true, "status": "stop"});
    let blow =
        json!({"action": "battle", "special": harmless, "attacker": "Newt", "target": "Rob"});
    assert_eq!(odds(&saved(), blow)["evidence"], "original-code");
}

#[test]
fn a_state_in_battle_gives_the_fighters_as_they_stand() {
    let locke = json!({"level": 7, "vigor": 37, "hands": [{"power": 40, "hit_rate": 180}]});
    let newt = json!({"level": 5, "hp": 25, "defense": 100, "steal": {"rare": "Potion"}});
    let monsters = json!([{"rare": "Elixir"}, {"rare": "Elixir"}]);
    let reply = assert_same(
        &in_battle(),
        json!({"action": "capture", "attacker": "Locke", "drops": true, "want": ["Elixir"]}),
        json!({"action": "capture", "attacker": locke, "target": newt, "monsters": monsters}),
    );
    assert_eq!(reply["plan"]["now"], 100);

    let attacker = json!({"level": 5, "vigor": 60, "magic": 6, "power": 16, "hit_rate": 100});
    let target = json!({"hp": 100, "defense": 62, "blocks": 1});
    let blow = assert_same(
        &in_battle(),
        json!({"action": "battle", "attacker": "Newt 1", "target": "Rob"}),
        json!({"action": "battle", "attacker": attacker, "target": target}),
    );
    assert_eq!(blow["spelt_out"]["attacker"]["magic"], 6);
    assert_eq!(blow["evidence"], "original-code");
    assert_eq!(answer("ff6.slots", &in_battle())["slot_index"], 12);
    let dead = json!({"action": "steal", "attacker": "Locke", "target": "Newt 0"});
    assert!(refusal("ff6.action-odds", &with(&in_battle(), dead)).contains("no monster standing"));
}

#[test]
fn the_rom_gives_formations_and_rages() {
    let monsters = json!([{"rare": "Elixir"}, {"rare": "Tonic", "common": "Tonic"}]);
    let typed = json!({"action": "victory", "monsters": monsters});
    assert_same(&rom(), json!({"action": "victory", "formation": 2}), typed.clone());
    assert_same(&rom(), json!({"action": "victory", "monsters": ["Newt", "Toad"]}), typed);
    let counted = json!({"action": "victory", "monsters": ["Newt x2", "Toad"]});
    let listed = json!({"action": "victory", "monsters": ["Newt", "Newt", "Toad"]});
    assert_eq!(words(&odds(&rom(), counted)), words(&odds(&rom(), listed)));
    let seven = json!({"action": "victory", "monsters": ["Newt x6", "Toad"]});
    assert!(refusal("ff6.action-odds", &with(&rom(), seven)).contains("at most 6 monsters"));
    let rage = json!({"action": "rage", "moves": ["Fire", "Cure"]});
    assert_same(&rom(), json!({"action": "rage", "id": "Toad"}), rage);
    assert_eq!(answer("ff6.slots", &with(&rom(), json!({"formation": 3})))["no_joker_doom"], true);
}

#[test]
fn what_the_files_show_to_be_outside_the_rules_is_refused() {
    let by = |attacker: Value| json!({"action": "fight", "attacker": attacker, "target": "Newt"});
    let cast = |spell, target| json!({"action": "spell", "attacker": "Locke", "spell": spell, "target": target});
    for (action, named) in [
        (by(json!({"who": "Locke", "weapon": "Drainer"})), "a draining weapon is not modelled"),
        (by(json!({"who": "Locke", "items": ["Offering"]})), "the Offering is not modelled"),
        (by(json!({"who": "Locke", "weapon": "Buckler"})), "Buckler is no weapon"),
        (
            by(json!({"who": "Locke", "items": [10, 10, 13]})),
            "items[2]: a character has only two hands",
        ),
        (by(json!("Celes")), "the save does not have Celes"),
        (by(json!("Lock")), "did you mean `Locke`?"),
        (by(json!("Toad")), "a monster has no Fight command"),
        (cast("Drain", "Newt"), "Drain, which drains, is not modelled"),
        (cast("Cure", "Ogre"), "Cure, which is reversed on the undead"),
        (cast("Cure", "Locke"), "an action on oneself"),
        (cast("Fire", "Newd"), "did you mean `Newt`?"),
        (
            json!({"action": "special", "attacker": "Ogre", "target": "Locke"}),
            "a Special that drains",
        ),
    ] {
        let message = refusal("ff6.action-odds", &with(&saved(), action));
        assert!(message.contains(named), "{message}");
    }
    assert!(refusal("ff6.action-odds", &by(json!("Locke"))).contains("a ROM is needed"));
    assert!(refusal("ff6.action-odds", &with(&rom(), by(json!("Locke")))).contains("or your save"));
    let absent =
        json!({"action": "steal", "attacker": "Locke", "target": "Newt", "want": ["elixir"]});
    assert_eq!(odds(&saved(), absent)["no_answer"], "no index gives Elixir");
}

#[test]
fn the_monsters_have_their_true_odds() {
    let monsters = |keys: Value| answer("ff6.monsters", &with(&rom(), keys));
    let counts = |items: &Value| {
        json!(
            list(items)
                .iter()
                .map(|it| json!([it["name"], it["odds"]["count"]]))
                .collect::<Vec<_>>()
        )
    };
    // Toad is 42 levels above the thief.
    let toad =
        monsters(json!({"text": "toa", "level": 7, "all_levels": true}))["monsters"][0].take();
    assert_eq!(counts(&toad["steals"]), json!([["Elixir", 8]]));
    assert_eq!(counts(&toad["drops"]), json!([["Tonic", 256]]));
    assert_eq!(counts(&toad["morphs"]), json!([["Tonic", 10], ["Potion", 11], ["Elixir", 11]]));
    let by_level = &toad["by_level"];
    assert_eq!(
        json!([by_level["rare"][48], by_level["rare"][57], by_level["common"][48]]),
        json!([14, 21, 0])
    );

    assert_eq!(list(&monsters(json!({}))["monsters"]).len(), 384);
    assert_eq!(list(&monsters(json!({"item": "elix"}))["monsters"]).len(), 3);
    assert_eq!(monsters(json!({"item": "Dirk"}))["no_answer"], "no monster gives `Dirk`");
    assert!(
        refusal("ff6.monsters", &with(&rom(), json!({"item": "Elixer"}))).contains("`Elixir`?")
    );
}
