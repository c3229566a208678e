use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::SeqCst};
use std::time::Duration;

use luckwright_link::{RetroArch, Snapshot, Source};

use crate::stand_ins::{core_reply, retroarch};
use crate::{assert_reads_as, pattern, wanted};

/// On a busy machine a stand-in can be late, which is not what these tests are about.
fn reading(source: &mut RetroArch) -> Snapshot {
    (0..20).find_map(|_| source.read(&wanted()).ok()).expect("no reading")
}

fn source(replies: impl FnMut(&str) -> Vec<String> + Send + 'static) -> RetroArch {
    RetroArch::new(&retroarch(replies)).unwrap()
}

#[test]
fn reads_with_whichever_command_the_core_has() {
    for (has_map, ignored) in [(true, "READ_CORE_RAM"), (false, "-"), (true, "READ_CORE_MEMORY")] {
        let ram = pattern(1);
        let mut source = source(move |command| match command.starts_with(ignored) {
            true => Vec::new(),
            false => vec![core_reply(command, &ram, has_map)],
        });
        assert_reads_as(&reading(&mut source), &pattern(1));
    }
}

#[test]
fn lost_short_and_garbled_replies_are_asked_for_again() {
    let faults: [fn(String) -> Vec<String>; 4] = [
        |_| Vec::new(),
        |reply| vec![reply[..reply.len() - 4].to_owned() + "\n"],
        |reply| vec![reply[..reply.len() - 2].to_owned()],
        |reply| vec!["VERSION 1\n".to_owned(), reply.replace('0', "é")],
    ];
    for fault in faults {
        let (ram, mut count) = (pattern(2), 0);
        let mut source = source(move |command| {
            count += 1;
            let reply = core_reply(command, &ram, true);
            if count % 2 == 0 { fault(reply) } else { vec![reply] }
        });
        assert_reads_as(&reading(&mut source), &pattern(2));
    }
}

#[test]
fn a_second_copy_of_an_old_reply_is_not_taken_for_a_new_one() {
    let salt = Arc::new(AtomicU8::new(0));
    let (rams, now) = ([0, 1, 2].map(pattern), salt.clone());
    let mut source = source(move |command| {
        vec![core_reply(command, &rams[usize::from(now.load(SeqCst))], true); 2]
    });
    for next in 0..3 {
        salt.store(next, SeqCst);
        assert_reads_as(&reading(&mut source), &pattern(next));
    }
}

#[test]
fn a_reading_made_in_pieces_is_not_torn() {
    // The first reply is lost, and the game moves on in the middle of the second attempt.
    let (rams, mut count) = ([3, 4].map(pattern), 0);
    let mut source = source(move |command| {
        count += 1;
        let reply = core_reply(command, &rams[usize::from(count > 7)], true);
        if count == 1 { Vec::new() } else { vec![reply] }
    });
    assert_reads_as(&reading(&mut source), &pattern(4));
}

#[test]
fn a_slow_link_gives_a_reading_that_says_how_old_it_is() {
    let (ram, delay) = (pattern(7), Duration::from_millis(120));
    let snapshot = reading(&mut source(move |command| {
        std::thread::sleep(delay);
        vec![core_reply(command, &ram, true)]
    }));
    assert_reads_as(&snapshot, &pattern(7));
    assert!(snapshot.taken.elapsed() >= delay);
}

#[test]
fn silence_names_the_setting_and_its_risk() {
    let error = source(|_| Vec::new()).read(&wanted()).unwrap_err().to_string();
    assert!(error.contains("Network Commands") && error.contains("every interface"), "{error}");
}

#[test]
fn an_emulator_with_no_game_says_so() {
    let mut source = source(|command| vec![core_reply(command, &[], false)]);
    let mut errors = (0..20).map(|_| source.read(&wanted()).unwrap_err());
    assert!(errors.any(|error| error.to_string().contains("load the game")));
}
