//! A made-up game in FF6's layout: a ROM with a few tables of our own, and its work RAM.
#![allow(dead_code)] // The command line's tests share this file, and each uses a part.

use luckwright_ff6::generator::Table;

/// Rate 1, with formations 14, 44, 14, 44, like the mine at Narshe.
pub(crate) const MINE: u16 = 41;
/// Rate 3, with nothing but formation 6: six monsters, front only, never preemptive.
pub(crate) const NEST: u16 = 50;
/// Rate 3, with a random variant of formations 100 to 103.
pub(crate) const ISLAND: u16 = 60;
/// No random battles.
pub(crate) const TOWN: u16 = 20;

pub(crate) const FIELD: u8 = 0xC0;
pub(crate) const BATTLE: u8 = 0xC1;
pub(crate) const WORLD: u8 = 0xEE;

#[derive(Clone)]
pub(crate) struct Memory(pub(crate) Vec<u8>);

impl Memory {
    pub(crate) fn set(&mut self, address: usize, bytes: &[u8]) -> &mut Self {
        self.0[address..][..bytes.len()].copy_from_slice(bytes);
        self
    }

    pub(crate) fn words(&mut self, address: usize, words: &[u16]) -> &mut Self {
        self.set(address, &words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>())
    }

    fn name(&mut self, address: usize, name: &str, length: usize) -> &mut Self {
        let code = |c: u8| if c.is_ascii_uppercase() { c - b'A' + 0x80 } else { c - b'a' + 0x9A };
        let mut codes: Vec<u8> = name.bytes().map(code).collect();
        codes.resize(length, 0xFF);
        self.set(address, &codes)
    }

    /// Monsters are given by slot, 511 for none.
    fn formation(&mut self, id: usize, monsters: [u16; 6], flags: [u8; 4]) {
        let empty = (0..6).fold(0, |bits, slot| bits | ((monsters[slot] >> 8) as u8) << slot);
        let record = 0x0F_6200 + 15 * id;
        self.set(record + 1, &[!empty & 0x3F]).set(record + 2, &monsters.map(|id| id as u8));
        self.set(record + 14, &[empty]).set(0x0F_5900 + 4 * id, &flags);
    }

    fn map(&mut self, map: u16, rate: u8, pack: [u16; 4]) {
        let map = usize::from(map);
        self.set(0x2D_8F05 + 33 * map, &[0x80]).set(0x0F_5600 + map, &[map as u8]);
        self.words(0x0F_4800 + 8 * map, &pack).0[0x0F_5880 + map / 4] |= rate << (2 * (map % 4));
    }

    /// Puts the party on a field map.
    pub(crate) fn enter(&mut self, map: u16) -> &mut Self {
        self.set(0x1503, &[FIELD]).words(0x82, &[map]).words(0x1F64, &[map])
    }

    /// Sets the counters as loading a game does.
    pub(crate) fn load(&mut self, seed: u8, danger: u16) -> &mut Self {
        self.set(0x1FA1, &[seed; 5]).set(0x1F6D, &[seed]).words(0x1F6E, &[danger])
    }
}

pub(crate) fn rom() -> Memory {
    const NONE: u16 = 511;
    let mut rom = Memory(vec![0; 3 << 20]);
    rom.set(0xFD00, &(0..=255).map(|index| Table::ORIGINAL.at(index)).collect::<Vec<_>>());
    rom.set(0xC28F, &[3, 2, 1, 2, 3, 0, 3, 3, 0, 1, 2, 1, 0, 3, 0, 0]);
    rom.words(0xC29F, &[192, 96, 384, 0, 96, 48, 192, 0]);
    rom.words(0xC2BF, &[112, 64, 352, 512, 56, 32, 176, 256]);
    rom.set(0x02_5279, &[30, 7, 7, 207]).set(0x0F_3780, &[0xFF; 32]);
    for (number, (name, speed)) in [("Mole", 30), ("Miner", 35)].into_iter().enumerate() {
        rom.set(0x0F_0000 + 32 * number, &[speed]).name(0x0F_C050 + 10 * number, name, 10);
    }
    rom.formation(6, [0; 6], [0xE0, 0, 0, 4]);
    rom.formation(14, [NONE, NONE, 0, 0, 0, NONE], [0; 4]);
    rom.formation(44, [0, 1, NONE, NONE, NONE, NONE], [0; 4]);
    for variant in 0..4 {
        let monsters = std::array::from_fn(|slot| if slot <= variant { 1 } else { NONE });
        rom.formation(100 + variant, monsters, [0; 4]);
    }
    rom.map(MINE, 1, [14, 44, 14, 44]);
    rom.map(NEST, 3, [6; 4]);
    rom.map(ISLAND, 3, [0x8000 + 100; 4]);
    rom
}

/// Three characters in the mine, on frame 1 of a new game.
pub(crate) fn ram() -> Memory {
    let mut ram = Memory(vec![0; 128 << 10]);
    for (slot, (name, speed)) in [("Ann", 33), ("Bo", 35), ("Cy", 36)].into_iter().enumerate() {
        let record = 0x1600 + 37 * slot;
        ram.set(record, &[slot as u8]).name(record + 2, name, 6).set(record + 27, &[speed]);
        ram.set(record + 31, &[0xFF; 6]).set(0x1850 + slot, &[1 | (slot as u8) << 3]);
    }
    ram.set(0x021E, &[1]).set(0x1A6D, &[1]).set(0x1D4D, &[2]).load(13, 0).enter(MINE);
    ram
}
