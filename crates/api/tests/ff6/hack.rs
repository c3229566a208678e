//! A made-up ROM hack and a save for it. Only the random table is the game's.

fn put(image: &mut [u8], offset: usize, bytes: &[u8]) {
    image[offset..][..bytes.len()].copy_from_slice(bytes);
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub(crate) fn text(name: &str, length: usize) -> Vec<u8> {
    let code = |letter: u8| {
        if letter.is_ascii_uppercase() { letter - b'A' + 0x80 } else { letter - b'a' + 0x9A }
    };
    name.bytes().map(code).chain(std::iter::repeat(0xFF)).take(length).collect()
}

pub(crate) fn formation(image: &mut [u8], id: usize, monsters: &[u8], flags: [u8; 4]) {
    let mut record = [0xFF; 15];
    (record[1], record[14]) = ((1 << monsters.len()) - 1, 0x3F & 0xFF << monsters.len());
    put(&mut record, 2, monsters);
    put(image, 0x0F_6200 + 15 * id, &record);
    put(image, 0x0F_5900 + 4 * id, &flags);
}

/// Monsters: 0 Newt (speed 30), 1 Toad (41), 2 Ogre (25, first strike). Formations: 1 Newt x2;
/// 2 Newt, Toad; 3 Ogre; 4 Toad, with Sabin as an enemy guest; 5 Toad x2, swapped for 3 by bit 0;
/// 575 the Colosseum. Map 7 has rate 1 and pack 1, 2, 1, 2, as has the Balance forest at 32, 64.
pub(crate) fn rom() -> Vec<u8> {
    let mut image = vec![0; 3 << 20];
    let table = luckwright_ff6::generator::Table::ORIGINAL;
    put(&mut image, 0xFD00, &std::array::from_fn::<u8, 256, _>(|index| table.at(index as u8)));
    put(&mut image, 0xC28F, &[3, 2, 1, 2, 3, 0, 3, 3, 0, 1, 2, 1, 0, 3, 0, 0]);
    put(&mut image, 0xC29F, &words(&[192, 96, 384, 0, 96, 48, 192]));
    put(&mut image, 0xC2BF, &words(&[112, 64, 352, 512, 56, 32, 176, 256]));
    put(&mut image, 0x02_5279, &[30, 7, 7, 207]);
    for (id, (name, speed)) in [("Newt", 30), ("Toad", 41), ("Ogre", 25)].into_iter().enumerate() {
        image[0x0F_0000 + 32 * id] = speed;
        put(&mut image, 0x0F_C050 + 10 * id, &text(name, 10));
    }
    image[0x0F_0000 + 32 * 2 + 19] = 2;
    (0..576).for_each(|id| formation(&mut image, id, &[], [0; 4]));
    formation(&mut image, 1, &[0, 0], [0; 4]);
    formation(&mut image, 2, &[0, 1], [0; 4]);
    formation(&mut image, 3, &[2], [0xE0, 0, 0, 4]);
    formation(&mut image, 4, &[1], [0, 0x80, 1, 0]);
    formation(&mut image, 5, &[1, 1], [0; 4]);
    formation(&mut image, 575, &[0], [0xE0, 0, 0, 0]);
    put(&mut image, 0x0F_3780, &words(&[5, 3]));
    for (record, entry) in [(1, 0x45), (10, 0xCB)] {
        put(&mut image, 0x10_FD00 + 24 * record + 4, &[0xFF; 20]);
        image[0x10_FD00 + 24 * record + 4] = entry;
    }
    put(&mut image, 0x0F_4800 + 8 * 9, &words(&[1, 2, 1, 2]));
    put(&mut image, 0x0F_5000 + 4 * 6, &words(&[3, 3]));
    (image[0x0F_5600 + 7], image[0x0F_5880 + 1], image[0x2D_8F00 + 33 * 7 + 5]) = (9, 1 << 6, 0x80);
    (image[0x0F_5400 + 4 * 17 + 1], image[0x0F_5800 + 17]) = (9, 1 << 4);
    // Item 1 is a relic: Gale Hairpin, +5 speed and haste. Item 2 is a weapon with -2 speed.
    let item = |number: usize| 0x18_5000 + 30 * number;
    (image[item(1) + 10], image[item(1) + 16], image[item(1) + 8]) = (1, 0x50, 0x08);
    (image[item(2)], image[item(2) + 16], image[item(2) + 25]) = (1, 0xA0, 1);
    image
}

/// Slot 1 has Ann (Terra, base speed 30, items 1 and 2) in party slot 2, and Sabin (speed 44,
/// dead) outside the party; battle speed 5, danger 448 and seed byte 255.
pub(crate) fn save() -> Vec<u8> {
    let mut file = vec![0; 0x2000];
    (0..16).for_each(|record| file[37 * record] = 0xFF);
    put(&mut file, 0, &[&[0, 0][..], &text("Ann", 6)].concat());
    put(&mut file, 27, &[30, 0, 0, 0, 1, 2]);
    (file[37], file[37 + 20], file[37 + 27]) = (5, 0x80, 44);
    let ram = |address: usize| address - 0x1600;
    (file[ram(0x1850)], file[ram(0x1A6D)], file[ram(0x1D4D)]) = (2 << 3 | 1, 1, 4);
    put(&mut file, ram(0x1F6E), &words(&[448]));
    let sum = file[..0x9FE].iter().map(|&byte| u16::from(byte)).sum();
    put(&mut file, 0x9FE, &words(&[sum]));
    put(&mut file, 0x1FF0, &[1, 255]);
    put(&mut file, 0x1FF8, &words(&[0xE41B]));
    file
}

/// A Snes9x state of that slot, on frame 1, with the event index at 47 and the other counters at 13.
#[allow(dead_code)] // Only the command line reads states.
pub(crate) fn state() -> Vec<u8> {
    let mut work_ram = vec![0; 131_072];
    put(&mut work_ram, 0x1600, &save()[..0xA00]);
    (work_ram[0x021E], work_ram[0x1F6D]) = (1, 47);
    work_ram[0x1FA1..][..5].fill(13);
    [b"#!s9xsnp:0012\nRAM:131072:", &work_ram[..]].concat()
}
