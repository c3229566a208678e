use std::sync::LazyLock;

use luckwright_core::ErrorKind;
use luckwright_deathlord::files::save;
use luckwright_deathlord::files::save::{Container, Save};
use luckwright_deathlord::files::snapshot::{Cpu, MAX_FILE_BYTES, Snapshot};
use luckwright_deathlord::rules::party::Party;
use luckwright_deathlord::rules::{Class, Race};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::images::*;

fn party(file: &[u8]) -> Party {
    Save::read(file).unwrap().party.unwrap()
}

#[track_caller]
fn assert_refused(file: &[u8], cause: &str) {
    let error = Save::read(file).unwrap_err();
    assert!(error.message().contains(cause), "{error}");
    assert!(error.help().is_some(), "{error}");
}

static FILES: LazyLock<Vec<(Container, Vec<u8>)>> = LazyLock::new(|| {
    let memory = memory();
    let own_track = deathlord_track(&memory);
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let export = relorded_export(&memory);
    let ii_plus = ii_plus_state(&memory, "Language Card", "Memory Bank");
    let pravets = |model| ii_plus.replace("Apple][+", model).into();
    vec![
        (Container::Dump, memory.clone()),
        (Container::Applewin, iie_state(&memory).into()),
        (Container::Applewin, utf16(format!("\u{FEFF}{}", iie_state(&memory)))),
        (Container::Applewin, [b"# Caf\xE9\r\n", iie_state(&memory).as_bytes()].concat()),
        (Container::Applewin, yaml_state("Apple][+", 1, "Memory Mode: 0x410", &memory).into()),
        (Container::Applewin, ii_plus_state(&memory, "Language Card", "Memory Bank").into()),
        (Container::Applewin, ii_plus_state(&memory, "Saturn 128", "Memory Bank00").into()),
        (Container::Applewin, iie_state(&memory).replace("Tag", "# Tag").into()),
        (Container::ApplewinBinary, binary_state(&memory, 0x30)),
        (Container::Relorded, relorded_export(&memory).into()),
        (Container::Relorded, utf16(relorded_export(&memory))),
        (Container::DosOrder, sector_image(&memory, DOS_ORDER)),
        (Container::ProdosOrder, sector_image(&memory, PRODOS_ORDER)),
        (Container::Nib, nib(&own_track)),
        (Container::Nib, nib(&track(&memory, [0xAA, 0x96]))),
        (Container::Woz, woz(1, &own_track, 0)),
        (Container::Woz, woz(2, &own_track, 0)),
        (Container::Applewin, pravets("Pravets82")),
        (Container::Applewin, pravets("Pravets8M")),
        (Container::Applewin, pravets("A later clone")),
        (Container::Applewin, iie_state(&memory).replace("Enhanced Apple//e", "Pravets8A").into()),
        (Container::Relorded, format!("// my {{best}} party\n{export}\n").into()),
        (Container::Relorded, format!("# deathlord-relorded-party\n{export}").into()),
        (Container::Relorded, utf16(format!("Here it is:\r\n```json\r\n{export}\r\n```\r\n"))),
        (Container::DosOrder, [sector_image(&memory, DOS_ORDER), vec![0; 4096]].concat()),
        (Container::ProdosOrder, [sector_image(&memory, PRODOS_ORDER), vec![0; 5 * 4096]].concat()),
        (Container::ProdosOrder, in_2img(&sector_image(&memory, PRODOS_ORDER))),
        (Container::Nib, [nib(&own_track), vec![0xFF; 5 * 6656]].concat()),
        (Container::Woz, flux_woz(&own_track, 0)),
        (Container::Woz, flux_woz(&own_track, 5)),
        (
            Container::DosOrder,
            luckwright_fixtures::wrappers::gzip(&sector_image(&memory, DOS_ORDER)),
        ),
        (Container::Nib, zipped(&[b"read me", &[0; 143_360], &nib(&own_track)])),
    ]
});

#[test]
fn memory_gives_the_party_that_was_put_there() {
    let party = party(&memory());
    assert_eq!((party.name.as_deref(), party.leader), (Some("DUO"), Some(1)));
    let [aoki, bo] = &party.members[..] else { panic!("{party:?}") };
    assert_eq!((&*aoki.name, aoki.race, aoki.class), ("AOKI", Race::Obake, Class::Yakuza));
    assert_eq!((aoki.level, aoki.dex, aoki.has_lock_pick), (7, 20, true));
    assert_eq!(aoki.status.conditions(), ["poisoned"]);
    assert_eq!((&*bo.name, bo.str, bo.siz, bo.hp), ("BO", 21, 21, Some(300)));
    assert!(!bo.has_lock_pick);
}

#[test]
fn a_party_name_needs_no_end_flag() {
    let mut memory = memory();
    for (field, name) in [(*b"EEEEEE!0*EEEEEEE", Some("DUO")), ([0; 16], None)] {
        memory[0xFCF0..0xFD00].copy_from_slice(&field);
        assert_eq!(party(&memory).name.as_deref(), name);
        assert_eq!(party(relorded_export(&memory).as_bytes()).name.as_deref(), name);
    }
}

#[test]
fn every_container_gives_the_same_members() {
    let members = party(&memory()).members;
    for (place, (container, file)) in FILES.iter().enumerate() {
        let save = Save::read(file).unwrap_or_else(|error| panic!("file {place}: {error}"));
        assert_eq!((save.container, &save.warnings[..]), (*container, &[][..]), "file {place}");
        assert_eq!(save.party.unwrap().members, members, "file {place}");
        assert!(!save::is_typed(file), "file {place}");
    }
}

#[test]
fn a_snapshot_shows_the_bank_that_is_switched_in() {
    let mut memory = memory();
    (memory[0xC123], memory[0xD123]) = (1, 2);
    let seen = |file: &[u8]| {
        let snapshot = Snapshot::read(file).unwrap();
        let memory = snapshot.memory();
        (memory[0xC123], memory[0xD123], snapshot.rom_switched_in(), snapshot.cpu())
    };
    let old_iie = yaml_state("Apple//e", 1, "Memory Mode: 0x00000400", &memory);
    let ii_plus = ii_plus_state(&memory, "Language Card", "Memory Bank");
    assert_eq!(seen(iie_state(&memory).as_bytes()), (0, 2, false, Some(Cpu::Wdc65C02)));
    assert_eq!(seen(old_iie.as_bytes()), (0, 1, true, Some(Cpu::Mos6502)));
    assert_eq!(seen(ii_plus.as_bytes()), (0, 2, false, Some(Cpu::Mos6502)));
    assert_eq!(seen(&binary_state(&memory, 0x20)), (0, 1, false, None));
    assert_eq!(seen(&memory), (1, 2, false, None));
    assert_eq!(seen(&memory[..0xC000]), (0, 0, true, None));
}

#[test]
fn memory_without_a_party_is_read_and_says_why() {
    let cases = [
        (0xFC20, 7, "size is 7"),
        (0xFC20, 3, "member 3 has no readable name"),
        (0xFD00, 0x65, "member 1 has no readable name"),
        (0xFD5B, 8, "member 2 has race code 8"),
        (0xFD60, 16, "member 1 has class code 16"),
        (0xFD66, 100, "member 1 has level 100"),
    ];
    for (address, byte, cause) in cases {
        let mut memory = memory();
        memory[address] = byte;
        let reason = Save::read(&memory).unwrap().party.unwrap_err();
        assert!(reason.message().contains(cause), "{reason}");
    }
}

#[test]
fn memory_without_a_language_card_is_refused() {
    let low = &memory()[..0xC000];
    assert_refused(low, "only 48 KiB");
    assert_refused(yaml_state("Apple][+", 2, "Memory Mode: 0", low).as_bytes(), "only 48 KiB");
}

#[test]
fn a_damaged_sector_is_named() {
    let cases = [
        (4, DATA_AT + 100, 0xB7, "sector 4 is damaged: its checksum is wrong"),
        (6, DATA_AT + 100, 0xAA, "sector 6 is damaged: it holds an invalid nibble"),
        (4, DATA_MARK_AT, 0xFF, "sector 4 is damaged: its data field is missing"),
        (6, ADDRESS_AT + 9, 0xAA, "sector 6 is damaged: its address field is missing"),
    ];
    for (sector, offset, nibble, cause) in cases {
        let mut track = deathlord_track(&memory());
        track[sector * SECTOR_NIBBLES + offset] = nibble;
        assert_refused(&nib(&track), cause);
        assert_refused(&woz(2, &track, 0), cause);
    }
}

#[test]
fn a_sector_image_that_loses_a_member_says_so() {
    let mut image = sector_image(&memory(), DOS_ORDER);
    image[0x13D66] = 0;
    assert_refused(&image, "track 19 is damaged: member 1 has level 0");

    // A good third member behind a bad second one.
    image[0x13D66..][..3].copy_from_slice(&[7, 0, 1]);
    image[0x13D12] = 0xA4;
    let save = Save::read(&image).unwrap();
    assert_eq!(save.party.unwrap().members.len(), 1);
    assert!(save.warnings[0].starts_with("member 2 has level 0"), "{:?}", save.warnings);
}

#[test]
fn a_disk_of_another_game_is_named() {
    let other: Vec<u8> = (0..0x1_0000).map(|at| (at * 7) as u8).collect();
    assert_refused(&sector_image(&other, DOS_ORDER), "another game");
    assert_refused(&nib(&track(&other, [0xAA, 0x96])), "another game");
    assert_refused(&woz(2, &track(&other, [0xAA, 0x96]), 0), "another game");
    assert_refused(&nib(&[]), "another game");
    // Its own mark before each data field.
    assert_refused(&nib(&track(&other, [0xB5, 0x96])), "another game");
}

#[test]
fn another_games_map_tiles_are_never_a_party() {
    let tiles = [0, 1, 2, 3, 4, 5, 0x9E, 0xA4, 0xC8];
    let mut memory = vec![0; 0x1_0000];
    for seed in 0..500 {
        let noise = luckwright_fixtures::os9_disk::noise(0x200, seed);
        let map = noise.iter().map(|&byte| tiles[usize::from(byte) % tiles.len()]);
        memory.splice(0xFD00..0xFF00, map);
        assert_refused(&sector_image(&memory, DOS_ORDER), "another game");
    }
}

#[test]
fn a_faulty_woz_is_named() {
    let changed = |at: usize, byte| {
        let mut image = woz(2, &deathlord_track(&memory()), 0);
        image[at] = byte;
        image
    };
    assert_refused(&changed(21, 2), "3.5-inch");
    assert_refused(&changed(88 + 76, 0xFF), "no track 19");
    assert_refused(&changed(256 + 7, 0xFF), "length of track 19 is impossible");
    assert_refused(&changed(0, b'W')[..3000], "cut short");
    assert!(Save::read(&changed(8, 1)).unwrap().warnings[0].contains("CRC"));
}

#[test]
fn a_faulty_text_file_is_named() {
    let (state, export) = (iie_state(&memory()), relorded_export(&memory()));
    let cases = [
        (state.replace("FD00: 24", "FD00: 2G"), "line 19 of the AppleWin state: row FD00 is not"),
        (state.replace("FD00: 24", "FD00: 2"), "row FD00 is not pairs"),
        (state.replace("FD00:", "FFF0:"), "runs past the end"),
        (state.replace("Main Memory", "Other"), "no `Main Memory`"),
        (state.replace("Version: 2", "Version: 3"), "version `3` is not known"),
        (export.replace("relorded-party", "map"), "no Relorded export"),
        (export.replace("\"version\":1", "\"version\":2"), "only version 1"),
        (export.replace(",0]}", "]}"), "767 bytes, not 768"),
        (export.repeat(2), "trailing characters"),
        (format!("// a note\n\n{}", export.replace(",0]}", ",x]}")), "at line 3"),
        (export[..500].to_owned(), "damaged"),
    ];
    for (file, cause) in cases {
        assert_refused(file.as_bytes(), cause);
    }
}

#[test]
fn other_files_are_refused_with_what_would_do() {
    assert_refused(b"", "empty");
    assert_refused(&[0; 1000], "1000 bytes");
    assert_refused(&binary_state(&[], 0)[..9000], "cut short");
    let mut volume = vec![0; 819_200];
    volume[0x402..0x405].copy_from_slice(&[3, 0, 0xF9]);
    assert_refused(&volume, "hard-disk image");
    assert_eq!(Save::read(&vec![0; MAX_FILE_BYTES + 1]).unwrap_err().kind(), ErrorKind::Limit);
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn a_track_reads_from_any_starting_point(turn in 0..3600usize, version in 1..=2u8) {
        // These turns put the track's end inside or beside the party's sectors.
        let (members, mut track) = (party(&memory()).members, deathlord_track(&memory()));
        prop_assert_eq!(&party(&woz(version, &track, 12_600 + 3 * turn)).members, &members);
        track.rotate_left(4 * SECTOR_NIBBLES + turn / 3);
        prop_assert_eq!(&party(&nib(&track)).members, &members);
    }
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn a_mutated_file_gives_a_sound_party_or_an_error(
        file: Index,
        edits in prop::collection::vec(any::<(Index, u8)>(), 1..6),
        head_only: bool,
        cut in prop::option::weighted(0.2, any::<Index>()),
    ) {
        let mut file = file.get(&FILES).1.clone();
        // Edits go to the headers, or else anywhere but the padding.
        let is_padding = |at: &usize| matches!(file[*at], 0 | 0xFF);
        let live: Vec<usize> = match head_only {
            true => (0..300).collect(),
            false => (0..file.len()).step_by(3).filter(|at| !is_padding(at)).collect(),
        };
        edits.iter().for_each(|(at, byte)| file[*at.get(&live)] = *byte);
        file.truncate(cut.map_or(file.len(), |cut| cut.index(file.len())));
        match Save::read(&file).and_then(|save| save.party) {
            Ok(party) => {
                prop_assert!((1..=6).contains(&party.members.len()));
                prop_assert!(party.leader.is_none_or(|leader| leader < party.members.len()));
                prop_assert!(party.members.iter().all(|member| (1..=99).contains(&member.level)));
            }
            Err(error) => prop_assert!(error.to_string().len() < 400, "{error}"),
        }
    }
}
