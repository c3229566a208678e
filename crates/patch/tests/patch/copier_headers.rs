use luckwright_patch::snes::{self, Form};
use luckwright_patch::{Format, Patch, create};

use crate::{apply, noise};

/// A 64 KiB HiROM image with `byte` at `$1000`, and the checksum that is right for `summed` there.
fn rom(byte: u8, summed: u8) -> Vec<u8> {
    let mut rom = noise(0x1_0000, 1);
    rom[0xFFC0..0xFFE0].copy_from_slice(b"LUCKWRIGHT TEST      \x31\0\x06\0\x01\0\0\xFF\xFF\0\0");
    rom[0xFFFD] = 0x80;
    rom[0x1000] = summed;
    let sum = rom.iter().map(|&byte| u32::from(byte)).sum::<u32>() as u16;
    rom[0xFFDC..0xFFE0].copy_from_slice(&[(!sum).to_le_bytes(), sum.to_le_bytes()].concat());
    rom[0x1000] = byte;
    rom
}

fn headered(fill: u8, rom: &[u8]) -> Vec<u8> {
    [&[fill; 512], rom].concat()
}

#[test]
fn a_patch_for_either_form_fits_both_and_the_header_stays() {
    let (before, after) = (rom(1, 1), rom(2, 2));
    for format in Format::ALL {
        let plain = create(format, &before, &after).unwrap();
        assert!(apply(&plain, &headered(9, &before)).unwrap() == headered(9, &after), "{format}");
        let shifted = create(format, &headered(0, &before), &headered(0, &after)).unwrap();
        assert!(apply(&shifted, &before).unwrap() == after, "{format}");
        assert!(apply(&shifted, &headered(0, &before)).unwrap() == headered(0, &after), "{format}");
    }
}

#[test]
fn an_ips_patch_that_leaves_the_checksum_must_be_told_about_a_header() {
    let (before, after) = (rom(1, 1), rom(2, 1));
    let bytes = create(Format::Ips, &before, &after).unwrap();
    let patch = Patch::read(&bytes).unwrap();
    let error = patch.apply(&headered(9, &before), None).unwrap_err();
    assert!(error.message().contains("copier header"));
    let told = patch.apply(&headered(9, &before), Some(Form::Unheadered)).unwrap();
    assert!(told.output == headered(9, &after));
    let unsure = patch.apply(&before, None).unwrap();
    assert!(unsure.output == after && unsure.made_for.is_none());
}

#[test]
fn only_roms_lose_a_header_when_a_patch_is_made() {
    let (before, after) = (headered(9, &rom(1, 1)), rom(2, 2));
    let roms = snes::prepare(&before, &after, None);
    assert!(*roms.source == before[512..] && *roms.target == after);
    assert!(*snes::prepare(&before, &after, Some(Form::Headered)).source == before);
    let floppy = noise(161_280, 1);
    let disks = snes::prepare(&floppy, &floppy, None);
    assert!(*disks.source == floppy && disks.form.is_none());
}
