//! Two recordings of the whole game, against what its own routines did in them.

use luckwright_ff6::live::Screen;
use luckwright_fixtures::ff6_play::{frames, truth};

const RECORDINGS: [&str; 2] = ["opening", "overworld"];

#[test]
#[ignore = "needs ../shared"]
fn each_event_shows_its_screen() {
    for name in RECORDINGS {
        let screens: Vec<Screen> = frames(name).map(|ram| Screen::of(&ram)).collect();
        assert!(!screens.contains(&Screen::Unknown));
        for event in truth(name)["events"].as_array().unwrap() {
            let expected: &[Screen] = match event["what"].as_str().unwrap() {
                "power_on" | "reset" | "half_reset" => &[Screen::Title],
                "load_screen" => &[Screen::Load],
                "load" | "new_game" => &[Screen::Loading],
                "menu" | "save" => &[Screen::Menu],
                "naming" => &[Screen::Naming],
                _ => &[Screen::Field, Screen::World],
            };
            let screen = screens[event["at"].as_u64().unwrap() as usize];
            assert!(expected.contains(&screen), "{name}: {screen:?} at {event}");
        }
        let leaves_title = |pair: &&[Screen]| pair[0] == Screen::Title && pair[1] != Screen::Title;
        assert!(screens.windows(2).filter(leaves_title).all(|pair| pair[1] == Screen::Load));
    }
}
