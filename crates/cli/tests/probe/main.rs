//! `probe`, `deathlord rng` and `ff6 verify`, through the built binary.

use std::io::Write;
use std::process::Command;

const LFSR: &str =
    "--cpu 6502 --entry 0x800 --memory 0x800=a5100a261190024939851060 --memory $10=cdab";

/// The exit status, standard output and standard error.
fn run(line: &str, file: &[u8]) -> (i32, String, String) {
    let mut temporary = tempfile::NamedTempFile::new().unwrap();
    temporary.write_all(file).unwrap();
    let path = temporary.path().to_str().unwrap();
    let words = line.split_whitespace().map(|word| if word == "FILE" { path } else { word });
    let output = Command::new(env!("CARGO_BIN_EXE_luckwright"))
        .args(words)
        .env("NO_COLOR", "1")
        .output()
        .unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(stdout.lines().all(|line| line.chars().count() <= 100), "{stdout}");
    (output.status.code().unwrap(), stdout, stderr)
}

#[test]
fn run_says_what_the_generator_is() {
    let (status, stdout, _) = run(&format!("probe run {LFSR}"), &[]);
    assert_eq!(status, 0);
    for fact in [
        "$0010-$0011 (2 bytes)",
        "65,535 calls (run in full)",
        "a Galois LFSR",
        "each 255 to 256 times",
    ] {
        assert!(stdout.contains(fact), "{stdout}");
    }
    let (_, csv, _) = run(&format!("probe run {LFSR} --count 2 --format csv"), &[]);
    assert_eq!(csv, "Call,Output,Hex\n1,163,0xA3\n2,70,0x46\n");
}

#[test]
fn the_help_examples_run() {
    for command in ["run", "find", "check"] {
        let (_, help, _) = run(&format!("probe {command} --help"), &[]);
        let example = help.rsplit("luckwright ").next().unwrap().replace(['\\', '"'], "");
        assert_eq!(run(&example, &[]).0, 0, "{example}");
    }
}

#[test]
fn a_pattern_that_never_comes_is_no_answer() {
    let (status, stdout, _) = run(&format!("probe find {LFSR} --pattern 1,1"), &[]);
    assert_eq!(status, 1);
    assert!(stdout.contains("never occurs"), "{stdout}");
}

#[test]
fn a_fault_is_bad_input_with_the_last_addresses() {
    let (status, _, stderr) =
        run("probe run FILE --cpu 6502 --load 0x300 --entry 0x300", &[0xEA, 0x02]);
    assert_eq!(status, 2);
    assert!(
        stderr.contains("illegal 6502 opcode $02 at $0301 (last addresses run: $0300 $0301)"),
        "{stderr}"
    );
}

#[test]
fn deathlord_rng_says_that_it_is_untried() {
    let mut dump = vec![0; 0x1_0000];
    dump[0x4AE0..][..5].copy_from_slice(&[0xE6, 0x10, 0xA5, 0x10, 0x60]);
    let (status, stdout, stderr) = run("deathlord rng FILE --phase play", &dump);
    assert_eq!(status, 0);
    assert!(
        stdout.contains("256 calls") && stderr.contains("never been tried"),
        "{stdout}{stderr}"
    );
}

#[test]
fn ff6_verify_refuses_a_rom_without_the_routines() {
    let mut rom = vec![0; 3 << 20];
    rom[0xFD00..0xFE00].copy_from_slice(&Vec::from_iter(0..=255));
    let (status, stdout, _) = run("ff6 verify --rom FILE", &rom);
    assert_eq!(status, 1);
    assert!(stdout.contains("C2/4B5A") && stdout.contains("does not agree"), "{stdout}");
}
