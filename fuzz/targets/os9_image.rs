//! OS-9 disk images in every container, and module files.
#![no_main]

use libfuzzer_sys::fuzz_target;
use luckwright_fuzz::checked;
use luckwright_os9::rogue_patch::Game;
use luckwright_os9::{Image, apply};

/// Renewing the modules' checks also gets the fuzzer past them.
fn repaired(file: &[u8], image: &Image) -> Option<Vec<u8>> {
    let plan = checked(image.repair(&checked(image.survey(None))?))?;
    let mut file = file.to_vec();
    apply(&mut file, &plan.changes).unwrap();
    checked(plan.confirm(&checked(Image::open(&file))?))?;
    Some(file)
}

fuzz_target!(|file: &[u8]| {
    let Some(image) = checked(Image::open(file)) else { return };
    if let Some(disk) = image.disk() {
        for entry in checked(disk.entries()).unwrap_or_default().iter().take(20) {
            checked(disk.find(&entry.path));
            assert!(checked(disk.read(entry)).is_none_or(|bytes| bytes.len() == entry.size));
        }
    }
    let file = repaired(file, &image).unwrap_or_else(|| file.to_vec());
    let image = Image::open(&file).unwrap();
    checked(Game::find(&image, None).and_then(|game| game.patch(&image)));
});
