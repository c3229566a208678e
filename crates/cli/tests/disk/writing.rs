//! A write that is stopped leaves nothing behind.

use std::process::{Command, Stdio};

use luckwright_fixtures::wrappers::{gzip, zip};

use crate::build::{self, noise};
use crate::{Folder, game_disk};

#[test]
fn get_writes_the_other_files_when_a_name_will_not_do() {
    let files: [(&str, &[u8]); 5] =
        [("CMDS/tool", b"1"), ("CMDS/tool.", b"2"), ("readme", b"3"), ("x/y", b"4"), ("X", b"5")];
    let folder = Folder::with(&[("disk", &build::raw(&files))]);
    let words = ["2 files left out", "`CMDS/tool.` is not safe", "two files at `X`"];
    folder.run("os9 get disk / -o all", 1).expect(1, &words);
    for (path, bytes) in [files[0], files[2], files[3]] {
        folder.assert_holds(&format!("all/{path}"), bytes);
    }
}

#[test]
fn a_gzipped_image_is_read_and_never_replaced_by_a_plain_one() {
    let folder = Folder::with(&[("disk.gz", &gzip(&game_disk(0x26)))]);
    folder.refuses("rogue patch disk.gz --in-place", "only a plain file");
    folder.run("rogue patch disk.gz -o new", 0);
    folder.assert_holds("new", &game_disk(0x20));
}

#[test]
fn a_path_may_lead_into_a_zip() {
    let patch = |byte| [b"PATCH\0\0\0\0\x01", &[byte][..], b"EOF"].concat();
    let patches = zip(&[("easy.ips", &patch(b'e')), ("more/hard.ips", &patch(b'h'))]);
    let folder = Folder::with(&[("hack.zip", &patches), ("game", b"game")]);
    folder.refuses("patch apply hack.zip game -o out", "ZIP/NAME");
    folder.refuses("patch apply hack.zip/hart.ips game -o out", "unknown zip member");
    folder.run("patch apply hack.zip/more/hard.ips game -o out", 0);
    folder.assert_holds("out", b"hame");
    folder.refuses("patch apply hack.zip/easy.ips game -o hack.zip --force", "is an input");
}

#[cfg(unix)]
#[test]
fn get_changes_nothing_when_the_space_runs_out_and_can_be_tried_again() {
    let large = noise(40_000, 1);
    let image = build::raw(&[("A/a", b"1"), ("b", b"2"), ("C/large", &large)]);
    let folder = Folder::with(&[("disk", &image)]);
    let script = "trap '' XFSZ; ulimit -f 16; exec \"$CARGO_BIN_EXE_luckwright\" os9 get disk / -o all/of/it";
    let full = folder.output("sh", &["-c", script]);
    assert!(String::from_utf8_lossy(&full.stderr).contains("nothing was changed"), "{full:?}");
    assert_eq!((full.status.code(), folder.names()), (Some(2), vec!["disk".to_owned()]));
    folder.run("os9 get disk / -o all/of/it", 0);
    folder.assert_holds("all/of/it/C/large", &large);
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_no_temporary_file() {
    use std::os::unix::process::ExitStatusExt;

    for (signal, number) in [("-INT", 2), ("-TERM", 15)] {
        // A long tail, which takes no space here, keeps the copy going until the signal comes.
        let folder = Folder::with(&[("disk", &game_disk(0x26))]);
        let disk = std::fs::File::options().write(true).open(folder.path("disk")).unwrap();
        disk.set_len(2 << 30).unwrap();
        let mut command = folder.0.command(&["rogue", "patch", "disk", "-o", "new"]);
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        while folder.names().len() == 1 {
            assert!(child.try_wait().unwrap().is_none(), "it ended before it wrote");
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        let kill = format!("kill {signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!(folder.names(), ["disk"]);
    }
}
