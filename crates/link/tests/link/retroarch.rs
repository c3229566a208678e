use std::sync::atomic::{AtomicU8, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use luckwright_link::{RetroArch, Source, Wanted};

use crate::stand_ins::{core_reply, retroarch, udp};
use crate::{TRIES, assert_reads_as, failure, pattern, reading, reads_as};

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
fn replies_may_come_in_any_order() {
    let ram = pattern(8);
    let address = udp(move |datagram| match datagram.lines().count() {
        1 => Vec::new(),
        _ => datagram.lines().rev().map(|command| core_reply(command, &ram, false)).collect(),
    });
    assert_reads_as(&reading(&mut RetroArch::new(&address).unwrap()), &pattern(8));
}

/// A source that never gets a whole set of replies, and so has to ask for each piece.
fn lossy(mut reply: impl FnMut(&str) -> String + Send + 'static) -> RetroArch {
    let address = udp(move |datagram| match datagram.lines().count() {
        1 => vec![reply(datagram.trim_end())],
        _ => vec!["READ_CORE_MEMORY 7e0080 00\n".to_owned(), "READ_CORE_RAM 80 00\n".to_owned()],
    });
    RetroArch::new(&address).unwrap()
}

#[test]
fn a_change_at_any_point_of_a_reading_in_pieces_does_not_tear_it() {
    // The witness is near the end of its span, and then far from it.
    for witness in [0x1F60..0x1FA6, 0x1100..0x1146] {
        let wanted = Wanted::new(&[0x1000..0x2100, 0x80..0x220], witness).unwrap();
        for change in 1..=6 {
            let (rams, mut count) = ([3, 4].map(pattern), 0);
            let mut source = lossy(move |command| {
                count += 1;
                core_reply(command, &rams[usize::from(count > change)], true)
            });
            let reading = (0..TRIES).find_map(|_| source.read(&wanted).ok()).unwrap();
            assert!([3, 4].map(pattern).iter().any(|ram| reads_as(&reading, ram)), "{change}");
        }
    }
}

#[test]
fn a_reply_that_was_held_up_is_not_dated_by_its_arrival() {
    let (ram, made) = (pattern(7), Arc::new(Mutex::new(Vec::new())));
    let log = made.clone();
    let snapshot = reading(&mut lossy(move |command| {
        let mut ram = ram.clone();
        if command.ends_with("80 416") {
            let mut log = log.lock().unwrap();
            ram[0x80] = log.len() as u8;
            log.push(Instant::now());
            std::thread::sleep(Duration::from_millis(150));
        }
        core_reply(command, &ram, true)
    }));
    assert!(snapshot.taken <= made.lock().unwrap()[usize::from(snapshot.ram[0x80])]);
}

#[test]
fn a_slow_link_still_reads_a_game_that_never_stands_still() {
    let mut salt = 0u8;
    let address = udp(move |datagram| {
        salt = salt.wrapping_add(1);
        if datagram.lines().count() > 1 {
            std::thread::sleep(Duration::from_millis(150));
        }
        let ram = pattern(salt);
        datagram.lines().map(|command| core_reply(command, &ram, false)).collect()
    });
    let snapshot = reading(&mut RetroArch::new(&address).unwrap());
    assert_reads_as(&snapshot, &pattern(snapshot.ram[0x80] ^ 0x80));
}

#[test]
fn it_follows_a_change_of_game_core_or_build() {
    // Whether a game is loaded, whether its core has a map, and the command that is not built in.
    const STAGES: [(bool, bool, &str); 5] = [
        (true, true, "READ_CORE_RAM"),
        (false, false, "READ_CORE_RAM"),
        (true, true, "READ_CORE_RAM"),
        (true, true, "READ_CORE_MEMORY"),
        (true, false, "-"),
    ];
    let stage = Arc::new(AtomicU8::new(0));
    let (rams, now) = ([0, 1, 2, 3, 4].map(pattern), stage.clone());
    let mut source = source(move |command| {
        let now = usize::from(now.load(SeqCst));
        let (is_loaded, has_map, lacking) = STAGES[now];
        let ram = if is_loaded { &rams[now][..] } else { &[] };
        Vec::from_iter((!command.starts_with(lacking)).then(|| core_reply(command, ram, has_map)))
    });
    for (next, (is_loaded, ..)) in (0..).zip(STAGES) {
        stage.store(next, SeqCst);
        match is_loaded {
            true => assert_reads_as(&reading(&mut source), &pattern(next)),
            false => drop(failure(&mut source, "load the game")),
        }
    }
}

#[test]
fn says_why_there_is_no_reading() {
    let silence = failure(&mut source(|_| Vec::new()), "Network Commands");
    assert!(silence.to_string().contains("every interface"), "{silence}");
    failure(&mut source(|command| vec![core_reply(command, &[], false)]), "load the game");
    failure(&mut source(|command| vec![format!("{command}\n")]), "cut short or garbled");
}
