use luckwright_link::{Sni, Source};

use crate::stand_ins::sni;
use crate::{assert_reads_as, pattern, wanted};

const DEVICES: &[&str] = &["SD2SNES COM3", "EMU SNES9x"];

/// A source whose server answers its `count`th read with `answer(count, offset, size)`.
fn source(answer: impl Fn(u8, usize, usize) -> Option<Vec<u8>> + Send + 'static) -> Sni {
    let mut count = 0;
    let url = sni(DEVICES, move |_, offset, size| {
        count += 1;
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
        let reading = Sni::new(&url, device).unwrap().read(&wanted()).unwrap();
        assert_reads_as(&reading, &pattern(salt));
    }
    let error = Sni::new(&url, Some("mister")).unwrap().read(&wanted()).unwrap_err();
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
        assert_reads_as(&source.read(&wanted()).unwrap(), &pattern(1));
    }
}

#[test]
fn a_change_at_any_point_of_a_reading_does_not_tear_it() {
    for change in 2..=4 {
        let mut source = source(move |count, at, size| slice((count >= change).into(), at, size));
        assert_reads_as(&source.read(&wanted()).unwrap(), &pattern(1));
    }
    let restless = source(slice).read(&wanted()).unwrap_err();
    assert!(restless.message().contains("faster than it can be read"));
}

#[test]
fn says_what_is_missing() {
    let error = Sni::new(&sni(&[], |_, _, _| None), None).unwrap().read(&wanted()).unwrap_err();
    assert!(error.message().contains("has no device"));
    assert!(Sni::new("wss://localhost", None).unwrap_err().message().contains("plain WebSocket"));
}
