//! The random table and the draws from it.

use luckwright_ff6::generator::{BattleGenerator, Table};

#[test]
fn the_table_has_its_published_crc() {
    let bytes: Vec<u8> = (0..=255).map(|index| Table::ORIGINAL.at(index)).collect();
    assert_eq!(crc32fast::hash(&bytes), 0x9BBA_31AA);
    assert_eq!(Table::new(&bytes), Some(Table::ORIGINAL));
    assert_eq!(Table::new(&[0; 256]), None);
}

#[test]
fn draws_wrap_round_the_table() {
    // The table ends with $F8 and starts with $07, $B6, $F0.
    let mut generator = BattleGenerator::new(&Table::ORIGINAL, 254);
    assert_eq!(generator.byte(), 0xF8);
    assert!(generator.coin());
    assert_eq!(generator.below(100), 71);
    assert_eq!(generator.pick_bit(0), 0);
    assert_eq!(generator.pick_bit(0b1010_0110), 0b1000_0000);
    assert_eq!(generator.index(), 2);
}
