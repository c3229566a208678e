use luckwright_link::{Sni, Source};

use crate::stand_ins::sni;
use crate::{assert_reads_as, failure, pattern, reading, wanted};

const DEVICES: &[&str] = &["SD2SNES COM3", "EMU SNES9x"];

/// A source whose server answers its `count`th read with `answer(count, offset, size)`.
fn source(answer: impl Fn(u8, usize, usize) -> Option<Vec<u8>> + Send + 'static) -> Sni {
    let mut count = 0;
    let url = sni(DEVICES, move |_, offset, size| {
        count = u8::wrapping_add(count, 1);
        answer(count, offset, size)
    });
    Sni::new(&url, None).unwrap()
}

fn slice(salt: u8, offset: usize, size: usize) -> Option<Vec<u8>> {
    Some(pattern(salt)[offset..][..size].to_vec())
}

#[test]
fn gathers_the_pieces_from_the_chosen_device() {
    let url = sni(DEVICES, |device, offset, size| slice(device.as_bytes()[0], offset, size));
    for (device, salt) in [(None, b'S'), (Some("snes9X"), b'E')] {
        assert_reads_as(&reading(&mut Sni::new(&url, device).unwrap()), &pattern(salt));
    }
    let error = failure(&mut Sni::new(&url, Some("mister")).unwrap(), "no device has");
    assert_eq!(error.help(), Some("the server has `SD2SNES COM3`, `EMU SNES9x`"));
}

#[test]
fn starts_afresh_after_a_closed_socket_or_a_reply_of_the_wrong_size() {
    for wrong_size in [None, Some(5), Some(0x1101)] {
        let mut source = source(move |count, offset, size| match count {
            2 => slice(9, offset, wrong_size?),
            _ => slice(1, offset, size),
        });
        assert!(source.read(&wanted()).is_err());
        assert_reads_as(&reading(&mut source), &pattern(1));
    }
}

#[test]
fn a_change_at_any_point_of_a_reading_does_not_tear_it() {
    for change in 2..=3 {
        let mut source = source(move |count, at, size| slice((count >= change).into(), at, size));
        assert_reads_as(&reading(&mut source), &pattern(1));
    }
    failure(&mut source(slice), "faster than it can be read");
}

#[test]
fn a_reading_takes_one_request_more_than_it_has_spans() {
    // Through an emulator each takes a frame, and a reading must not grow old before the next.
    let mut source = source(|count, at, size| slice(1, at, size).filter(|_| count % 4 != 0));
    assert_reads_as(&reading(&mut source), &pattern(1));
}

#[test]
fn says_what_is_missing() {
    failure(&mut Sni::new(&sni(&[], |_, _, _| None), None).unwrap(), "has no device");
    assert!(Sni::new("wss://localhost", None).unwrap_err().message().contains("plain WebSocket"));
}
