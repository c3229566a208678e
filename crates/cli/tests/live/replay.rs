//! Recordings of the whole game, served to `watch` as RetroArch would serve them.

use luckwright_fixtures::ff6_play::{frames, in_play, test_image, truth};
use serde_json::{Value, json};

use crate::Stream;
use crate::stand_ins::{self, core_reply};
use crate::support::Sandbox;

/// How many frames before and after a change of scene are served.
const NEAR_FRAMES: usize = 60;

/// Every fourth frame near a change of scene or a battle's roll, and a few between.
fn eventful_frames(name: &str) -> Vec<(usize, Vec<u8>)> {
    let scenes: Vec<[u8; 2]> = frames(name).map(|ram| [ram[0x1503], ram[0x1FA2]]).collect();
    let is_eventful = |at: usize| {
        let near = &scenes[at.saturating_sub(NEAR_FRAMES)..scenes.len().min(at + NEAR_FRAMES)];
        near.iter().any(|scene| *scene != near[0]) || at.is_multiple_of(240)
    };
    frames(name).enumerate().step_by(4).filter(|&(at, _)| is_eventful(at)).collect()
}

fn replay(name: &str) {
    let (served, in_play) = (eventful_frames(name), in_play(name));
    // A line of `watch` is matched to the frame that it is of by the counter.
    let playing: Vec<(u8, bool)> =
        served.iter().map(|(at, ram)| (ram[0x021E], in_play[*at])).collect();
    let mut next = 0;
    let address = stand_ins::udp(move |datagram| {
        let ram = &served[next.min(served.len() - 1)].1;
        next += 1;
        datagram.lines().map(|command| core_reply(command, ram, true)).collect()
    });
    let sandbox = Sandbox::new();
    sandbox.write("ff6.sfc", test_image());
    let flags = ["ff6", "watch", "--retroarch", &address, "--rom", "ff6.sfc", "--format", "json"];
    let (mut position, mut formations) = (0, Vec::new());
    let end = Stream::of(sandbox.command(&flags)).until(|line| {
        let Some(frame) = line["frame"].as_u64() else { return false };
        position += playing[position..].iter().position(|one| u64::from(one.0) == frame).unwrap();
        // The counter can stand across a change of scene, so a line may be of any of those frames.
        let mut same = playing[position..].iter().take_while(|one| u64::from(one.0) == frame);
        assert!(line["battles"] == json!([]) || same.any(|one| one.1), "{line}");
        if line["checks"][0]["number"]
            .as_u64()
            .is_some_and(|number| number > formations.len() as u64)
        {
            formations.push(line["checks"][0]["seen"]["formation"].clone());
        }
        line["status"] == "paused"
    });
    // It pauses only once the recording is over.
    assert!(playing[position..].iter().all(|one| one.0 == end["frame"]));
    assert_eq!(end["mismatches"], 0);
    let battles = truth(name)["battles"].take();
    let fought: Vec<&Value> =
        battles.as_array().unwrap().iter().map(|one| &one["formation"]).collect();
    assert_eq!(json!(formations), json!(fought));
}

#[test]
#[ignore = "needs ../shared"]
fn the_opening_gives_no_false_pause_prediction_or_mismatch() {
    replay("opening");
}

#[test]
#[ignore = "needs ../shared"]
fn nor_do_resets_and_saves_on_the_world_map() {
    replay("overworld");
}
