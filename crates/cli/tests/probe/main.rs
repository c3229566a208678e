//! `probe`, `deathlord rng` and `ff6 verify`, through the built binary.

use luckwright_fixtures::{binary as support, cartridges};
use support::{Run, Sandbox};

const LFSR: &str =
    "--cpu 6502 --entry 0x800 --memory 0x800=a5100a261190024939851060 --memory $10=cdab";

/// Runs a command line in a folder where `file` is called `game`.
fn run(line: &str, file: &[u8]) -> Run {
    let run = Sandbox::new().write("game", file).run(&Vec::from_iter(line.split_whitespace()));
    run.fits_100_columns();
    run
}

#[test]
fn run_says_what_the_generator_is() {
    let facts = [
        "$0010-$0011 (2 bytes)",
        "65,535 calls (run in full)",
        "a Galois LFSR",
        "each 255 to 256 times",
    ];
    run(&format!("probe run {LFSR}"), &[]).expect(0, &facts);
    let csv = run(&format!("probe run {LFSR} --count 2 --format csv"), &[]).stdout;
    assert_eq!(csv, "Call,Output,Hex\n1,163,0xA3\n2,70,0x46\n");
}

#[test]
fn a_period_that_rests_on_an_untried_branch_is_assumed() {
    // A 32-bit LFSR behind LDA $20, BEQ +1, RTS.
    let code = "a520f00160a5100a261126122613900249c5851060";
    run(&format!("probe run --cpu 6502 --entry 0x800 --memory 0x800={code} --memory 16=01"), &[])
        .expect(0, &["4,294,967,295", "Evidence: assumed", "the branch at $0802"]);
}

#[test]
fn the_help_examples_run() {
    for command in ["run", "find", "check"] {
        let help = run(&format!("probe {command} --help"), &[]).stdout;
        let example = help.rsplit("luckwright ").next().unwrap().replace(['\\', '"'], "");
        run(&example, &[]).expect(0, &["Evidence: original-code"]);
    }
}

fn cartridge(generator: Option<&str>) -> Vec<u8> {
    let mut prg = vec![0xFF; 64 << 10];
    prg[2 << 14..][..cartridges::PROGRAM_BYTES]
        .copy_from_slice(&cartridges::program(0x8000, generator));
    cartridges::nes(2, &prg)
}

#[test]
fn scan_gives_a_command_that_runs() {
    let file = cartridge(Some(cartridges::LFSR));
    let scan = run("probe scan game --limit 1", &file);
    scan.expect(0, &["$8654", "$0010-$0011", "65,535", "Shuffled tables", "--bank 0x8000=2"]);
    let command = scan.stdout.lines().find_map(|line| line.strip_prefix("luckwright ")).unwrap();
    run(command, &file).expect(0, &["65,535 calls", "8 times: a Galois LFSR", "All cycles"]);
    let csv =
        Sandbox::new().write("game", &file).run(&["probe", "scan", "game", "--format", "csv"]);
    csv.expect(0, &[",65535,5,", command]);
}

#[test]
fn a_file_with_no_generator_is_no_answer() {
    run("probe scan game", &cartridge(None)).expect(1, &["No routine behaves like a generator"]);
}

#[test]
fn csv_has_a_probability_where_the_table_has_a_bar() {
    let check = "probe check --cpu 6502 --entry 0x800 --memory 0x800=a510c94060 --vary 0x10";
    let csv = run(&format!("{check} --result carry --success 0 --format csv"), &[]).stdout;
    assert_eq!(csv, "Result,Count,Of,Chance,Share\nsuccess,64,256,25.0%,0.25\n");
}

#[test]
fn a_pattern_that_never_comes_is_no_answer() {
    run(&format!("probe find {LFSR} --pattern 1,1"), &[]).expect(1, &["never occurs"]);
}

#[test]
fn a_fault_is_bad_input_with_the_last_addresses() {
    run("probe run game --cpu 6502 --load 0x300 --entry 0x300", &[0xEA, 0x02])
        .expect(2, &["illegal 6502 opcode $02 at $0301 (last addresses run: $0300 $0301)"]);
}

#[test]
fn work_ram_comes_from_a_save_state_or_a_dump() {
    // INC $10, LDA $10, RTL
    let mut rom = vec![0; 0x8000];
    rom[..5].copy_from_slice(&[0xE6, 0x10, 0xA5, 0x10, 0x6B]);
    let first_output = |work_ram: &[u8]| {
        let line = "probe run rom --kind lorom --entry 80/8000 --state ram --count 1 --format csv";
        let arguments = Vec::from_iter(line.split(' '));
        Sandbox::new().write("rom", &rom).write("ram", work_ram).run(&arguments)
    };
    let dump = vec![41; 128 << 10];
    let state = [b"#!s9xsnp:0012\nRAM:131072:".as_slice(), &dump].concat();
    for file in [&state, &dump, &dump[..0x20]] {
        first_output(file).expect(0, &["1,42,0x2A"]);
    }
    first_output(&state[..4096]).expect(2, &["damaged or cut short"]);
}

#[test]
fn deathlord_rng_says_that_it_is_untried() {
    let mut dump = vec![0; 0x1_0000];
    dump[0x4AE0..][..5].copy_from_slice(&[0xE6, 0x10, 0xA5, 0x10, 0x60]);
    run("deathlord rng game --phase play", &dump).expect(0, &["256 calls", "never been tried"]);
}

#[test]
fn ff6_verify_refuses_a_rom_without_the_routines() {
    let mut rom = vec![0; 3 << 20];
    rom[0xFD00..0xFE00].copy_from_slice(&Vec::from_iter(0..=255));
    run("ff6 verify --rom game", &rom).expect(1, &["C2/4B5A", "does not agree"]);
}

#[test]
fn lists_are_taken_as_people_type_them() {
    let find = |flag, list| {
        let line = format!("probe find {LFSR} --pattern any");
        let words = line.split_whitespace().take_while(|word| *word != flag).chain([flag, list]);
        Sandbox::new().run(&Vec::from_iter(words))
    };
    for list in ["<16, <16,", "<16 <16", "< 16; < 16", "“<16,<16”"] {
        find("--pattern", list).expect(0, &["72 3, 6"]);
    }
    find("--register", "x = 1 y=2;").expect(0, &["163"]);
    find("--register", "x=1 X=2").expect(2, &["given twice"]);
    find("--pattern", ",").expect(2, &["the list is empty"]);
}
