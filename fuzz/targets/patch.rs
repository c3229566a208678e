//! IPS, BPS and UPS patches. One that is made must give its target.
#![no_main]

use libfuzzer_sys::fuzz_target;
use luckwright_fuzz::checked;
use luckwright_patch::{Format, Patch, create};

const SOURCE: &[u8] = b"The quick brown fox jumps over the lazy dog";
/// A larger result is legal, and only slow.
const MAX_APPLIED_BYTES: usize = 1 << 20;

/// Adds the CRCs of the source, of a target and of the patch itself.
fn sealed(body: &[u8]) -> Vec<u8> {
    let mut patch = [body, &crc32fast::hash(SOURCE).to_le_bytes(), &[0; 4]].concat();
    patch.extend(crc32fast::hash(&patch).to_le_bytes());
    patch
}

fuzz_target!(|input: &[u8]| {
    for bytes in [input, &sealed(input)] {
        let Some(patch) = checked(Patch::read(bytes)) else { continue };
        let info = patch.info();
        let size = info.target.map(|target| target.size).or(info.offsets.map(|[_, last]| last));
        if size.unwrap_or(0) + info.new_bytes < MAX_APPLIED_BYTES {
            checked(patch.apply(SOURCE, None));
        }
    }
    let (source, target) =
        input.split_at(input.last().map_or(0, |&at| input.len() * usize::from(at) / 255));
    for format in [Format::Ips, Format::Bps, Format::Ups] {
        let bytes = create(format, source, target).unwrap();
        assert_eq!(Patch::read(&bytes).unwrap().apply(source, None).unwrap().output, target);
    }
});
