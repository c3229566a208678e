use luckwright_rogue::generator::Rng;
use luckwright_rogue::recover::Clue;
use luckwright_rogue::rules::create::{Blessing, Recipe};
use luckwright_rogue::rules::{Class, ItemName, Seed, Species};
use proptest::prelude::*;

use crate::config;

fn keys(thing: &str) -> String {
    Recipe::new(thing, None, None).map_or_else(|error| error.to_string(), |recipe| recipe.keys())
}

/// The first two are the examples of "Rogue: How to Cheat!" (comp.sys.m6809, 1987).
#[test]
fn create_gives_the_dialogues_keys() {
    assert_eq!(keys("blessed long sword"), "c ^ 1 +");
    assert_eq!(keys("ring of see invisible"), "c o 4");
    assert_eq!(keys("A Ring of Protection"), "c o 0 n");
    assert_eq!(keys("cursed ring mail"), "c * 1 -");
    assert_eq!(keys("staff of teleport-away"), "c ! b");
    assert_eq!(keys("scroll E"), "c ~ e");
    assert_eq!(keys("Arrows"), "c ^ 3 n");
    assert_eq!(keys("500 gold"), "c $ 0 500 ENTER");
    assert_eq!(keys("ur-vile"), "c U");
    assert_eq!(keys("O"), "c O");
}

#[test]
fn create_refuses_every_kind_past_the_end_of_its_table() {
    for (class, kinds) in Class::ALL.into_iter().zip([10, 8, 15, 14, 14, 14, 2, 1]) {
        for kind in 0..16 {
            assert_eq!(
                keys(&format!("{class} {kind:x}")).contains("corrupt"),
                kind >= kinds,
                "{class} {kind}"
            );
        }
    }
}

#[test]
fn create_says_what_to_change() {
    assert!(keys("see invisible").contains("`potion of see invisible` or `ring of see invisible`"));
    assert!(keys("dragn").contains("did you mean `dragon`?"));
    assert!(keys("ring of stelth").contains("did you mean `stealth`?"));
    assert!(keys("potion").contains("does not say which potion"));
    assert!(keys("amber potion").contains("give an identified name"));
    assert!(keys("gold").contains("needs an amount"));
    let error = Recipe::new("wand of fire", Some(Blessing::Blessed), None).unwrap_err();
    assert!(error.message().contains("no blessing"));
}

#[test]
fn a_count_or_a_bonus_is_refused_and_not_dropped() {
    for typed in ["+2 ring of protection", "-1 plate mail", "a +1,+1 mace", "2 potions", "3 bats"] {
        let errors = [
            typed.parse::<ItemName>().err(),
            Species::named(typed).err(),
            Recipe::new(typed, None, None).err(),
        ];
        for error in errors {
            assert!(error.unwrap().message().contains("a count or a bonus"), "{typed}");
        }
    }
    assert!(keys("2 cursed maces").contains("a count or a bonus"));
}

#[test]
fn every_item_is_found_by_its_printed_name() {
    for class in Class::ALL {
        for kind in 0..class.kinds().len() {
            let item: ItemName = format!("{class} {kind:x}").parse().unwrap();
            assert_eq!(item.to_string().parse(), Ok(item));
        }
    }
}

#[test]
fn text_is_taken_as_the_screen_shows_it() {
    for typed in ["A scroll titled 'cu ha'", "f) 2 SCROLLS TITLED ‘CU  HA’.", " \"Cu Ha\"\r\n"]
    {
        assert_eq!(Clue::title(typed), Clue::title("cu ha"), "{typed}");
    }
    let known =
        |class, appearance, name| Clue::identified(class, appearance, name).unwrap().to_string();
    assert_eq!(
        known(Class::Potion, "An Amber potion", "a potion of healing"),
        "amber potion = healing"
    );
    assert_eq!(known(Class::Ring, "tiger-eye", "Add_Strength"), "tiger eye ring = add strength");
    assert_eq!(known(Class::Stick, "avocado wood", "wand of light"), "avocado wood staff = light");
    let error = Clue::identified(Class::Stick, "brass staff", "light").unwrap_err();
    assert_eq!(error.help(), Some("did you mean `brass wand`?"));
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn a_refusal_of_any_text_is_short_and_printable(
        typed in "(retail|scroll|ring of|cursed|a|of|gold|t|r|u|0x|cfb7|59|[ '_$-]|\\PC|\\x1b){0,8}",
    ) {
        let errors = [
            typed.parse::<Seed>().err(),
            typed.parse::<Rng>().err(),
            Recipe::new(&typed, None, None).err(),
            Clue::title(&typed).err(),
            Clue::identified(Class::Stick, &typed, &typed).err(),
        ];
        for message in errors.into_iter().flatten().map(|error| error.to_string()) {
            prop_assert!(message.len() < 600 && !message.contains('\x1b'), "{message}");
        }
    }
}
