//! Files for the probe.

use luckwright_fixtures::{cartridges, deathlord_party as apple, machine_code as code};

pub(super) fn contents(name: &str) -> Option<Vec<u8>> {
    Some(match name {
        "game.aws.yaml" => {
            let mut memory = apple::memory();
            // INC $F0, LDA $F0, RTS
            code::put(&mut memory, 0x4AE0, "E6F0 A5F0 60");
            apple::iie_state(&memory).into_bytes()
        }
        "game.nes" => {
            let mut prg = vec![0xFF; 128 << 10];
            let program = cartridges::program(0x8000, Some(cartridges::LFSR));
            prg[5 << 14..][..program.len()].copy_from_slice(&program);
            cartridges::nes(2, &prg)
        }
        _ => return None,
    })
}
