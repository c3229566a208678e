//! Deathlord's binary files. Most are known by their size, so the last byte chooses a size, and
//! the rest is laid where the party would be.
#![no_main]

use libfuzzer_sys::fuzz_target;
use luckwright_deathlord::files::save::Save;
use luckwright_fuzz::{ask, base64, checked};
use serde_json::json;

/// A tag, the file's size and the party's place: `.nib`, `.dsk`, `.po`, a dump and a binary state.
const LAYOUTS: [(&[u8], usize, usize); 5] = [
    (b"", 232_960, 19 * 6656),
    (b"", 143_360, 0x13C00),
    (b"", 143_360, 0x13200),
    (b"", 0x1_0000, 0xFC00),
    (b"AWSS", 0x1_0070, 0xFC70),
];

fuzz_target!(|input: &[u8]| {
    let Some((&layout, bytes)) = input.split_last() else { return };
    let file = match LAYOUTS.get(usize::from(layout)) {
        Some(&(tag, size, offset)) => {
            // A letter early on spares the search for the first one.
            let mut file = [tag, b"x"].concat();
            file.resize(offset, 0);
            file.extend(bytes);
            file.resize(size, 0);
            file
        }
        // A WOZ image says where its tracks are.
        None => bytes.to_vec(),
    };
    if checked(Save::read(&file)).is_some_and(|save| save.party.is_ok()) {
        ask("deathlord.party", &json!({"file_base64": base64(&file), "to_hit": 9}));
    }
});
