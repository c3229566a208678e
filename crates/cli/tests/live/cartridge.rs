//! A cartridge of our own that plays itself: it walks through the nest for ever, keeping FF6's
//! counters at FF6's addresses, and in each battle leaves the vigor that FF6 would.

use crate::game::{self, BATTLE, FIELD, NEST};

/// The frames from setting off on a step until the cartridge samples its frame counter.
pub(crate) const OFFSET: u8 = 13;
/// A value for all five counters at power-on.
pub(crate) const SEED: u8 = 110;

const BNE: u8 = 0xD0;
const BCC: u8 = 0x90;
const RTI: u8 = 0x40;

/// Code that `branch` jumps over.
fn unless(branch: u8, code: &[&[u8]]) -> Vec<u8> {
    let code = code.concat();
    [vec![branch, code.len() as u8], code].concat()
}

/// Code that runs on this frame of a step, counting from 1.
fn on_tick(tick: u8, code: &[&[u8]]) -> Vec<u8> {
    [vec![0xC9, tick], unless(BNE, &[&code.concat(), &[RTI]])].concat()
}

/// Moves on the index at `$1F00 + index`, and its salt when it wraps.
fn advance(index: u8, salt: u8, salt_step: u8) -> Vec<u8> {
    let add = [0xAD, salt, 0x1F, 0x18, 0x69, salt_step, 0x8D, salt, 0x1F];
    [vec![0xEE, index, 0x1F], unless(BNE, &[&add])].concat()
}

const RESET: &[&[u8]] = &[
    &[0x78, 0x18, 0xFB, 0xC2, 0x30], // native mode, 16 bits
    &[0xA9, 0xFF, 0x3F, 0xA2, 0, 0, 0x9B, 0x54, 0x7E, 0xC1], // copy 16 KiB from $C10000 to $7E0000
    &[0xA9, 0xFF, 0x01, 0x1B, 0xE2, 0x30], // stack at $01FF, 8 bits
    &[0xA9, 0x80, 0x8F, 0x00, 0x42, 0x00], // interrupt at each vertical blank
    &[0xCB, 0x80, 0xFD],             // wait for ever
];

fn vertical_blank() -> Vec<u8> {
    let count_frame: &[&[u8]] = &[
        &[0xAF, 0x10, 0x42, 0x00],                            // acknowledge
        &[0xAD, 0x1E, 0x02, 0x1A, 0xC9, 61, BNE, 2, 0xA9, 1], // frame + 1, or 1 after 60
        &[0x8D, 0x1E, 0x02, 0xE6, 0x10, 0xA5, 0x10],          // store it; A = ++tick
    ];
    let set_off: &[&[u8]] = &[&[0xC2, 0x20, 0xEE, 0x66, 0x18, 0xE2, 0x20]]; // steps + 1
    let arrive: &[&[u8]] = &[
        &[0xEE, 0x6F, 0x1F, 0xEE, 0x6F, 0x1F], // danger + 512
        &advance(0xA1, 0xA4, 17),
        &[0xAE, 0xA1, 0x1F, 0xBF, 0x00, 0xFD, 0xC0], // the table's byte
        &[0x18, 0x6D, 0xA4, 0x1F, 0xCD, 0x6F, 0x1F], // plus the salt, against danger / 256
        &unless(BCC, &[&[0x64, 0x10, RTI]]),         // no battle: on to the next step
        &[0x9C, 0x6F, 0x1F],                         // danger = 0
        &advance(0xA2, 0xA3, 23),
    ];
    let start_battle: &[&[u8]] = &[
        &[0xAD, 0x1E, 0x02, 0x0A, 0x0A, 0x18, 0x69, 10, 0xAA], // X = 4 * frame, past ten timers
        &[0xA0, 10, 0xE8, 0xBF, 0x00, 0xFD, 0xC0],             // for each monster, draw a byte
        &[0x29, 7, 0x09, 56, 0x99, 0x34, 0x3B],                // vigor = 56 + byte mod 8
        &[0x88, 0x88, 0x10, 0xF0],
        &[0xA9, BATTLE, 0x8D, 0x03, 0x15],
    ];
    let end_battle: &[&[u8]] = &[&[0xA9, FIELD, 0x8D, 0x03, 0x15, 0x64, 0x10]];
    let ticks = [(1, set_off), (5, arrive), (1 + OFFSET, start_battle), (70, end_battle)];
    [count_frame.concat(), ticks.map(|(tick, code)| on_tick(tick, code)).concat(), vec![RTI]]
        .concat()
}

/// A HiROM image with cartridge RAM of `1 << ram_code` KiB, or none for 0.
pub(crate) fn image(ram_code: u8, seed: u8) -> Vec<u8> {
    let (mut rom, mut ram) = (game::rom(), game::ram());
    ram.enter(NEST).load(seed, 0).words(0x11E0, &[6]);
    rom.set(0x8000, &RESET.concat()).set(0x8100, &vertical_blank());
    rom.set(0x01_0000, &ram.0[..0x4000]).set(0xFFC0, b"LUCKWRIGHT WALKER    ");
    rom.set(0xFFD5, &[0x31, if ram_code == 0 { 0 } else { 2 }, 0x0C, ram_code, 1, 0, 0]);
    rom.words(0xFFDC, &[0xFFFF, 0]).words(0xFFEA, &[0x8100]).words(0xFFFC, &[0x8000]);
    rom.0
}
