//! Each expected image is built with the patched module already in it.

use crate::build::{self, CONTAINERS, rogue};
use crate::{Folder, game_disk, zipped};

/// A hard disk, large enough to be read on demand, whose game straddles the copy's chunks.
fn hard_disk(branch: u8) -> Vec<u8> {
    let filler = build::noise(241_000, 1);
    let mut image = build::raw(&[("filler", &filler), ("CMDS/ROGUE", &rogue(branch))]);
    image[..3].copy_from_slice(&[0, 0x50, 0]);
    image.resize(5 << 20, 0xE5);
    [&image[..], b"a tail"].concat()
}

#[test]
fn every_kind_of_image_is_patched_and_restored() {
    let floppies = CONTAINERS.map(|(_, wrap)| [0x26, 0x20].map(|branch| wrap(&game_disk(branch))));
    let others = [[0x26, 0x20].map(rogue), [0x26, 0x20].map(hard_disk)];
    for [original, patched] in floppies.into_iter().chain(others) {
        let folder = Folder::with(&[("in", &original)]);
        folder.says("rogue patch in -o out", 0, "CTRL-O, then CTRL-up-arrow");
        folder.assert_holds("out", &patched);
        folder.says("rogue patch out -o again", 0, "already patched");
        folder.assert_holds("again", &patched);
        folder.run("rogue patch out --undo -o back", 0);
        folder.assert_holds("back", &original);
        folder.assert_holds("in", &original);
        folder.run("rogue patch in --in-place", 0);
        folder.assert_holds("in", &patched);
        folder.assert_holds("in.bak", &original);
    }
}

#[test]
fn check_and_dry_run_write_nothing() {
    let folder = Folder::with(&[("old", &game_disk(0x26)), ("new", &game_disk(0x20))]);
    folder.says("rogue patch old --check", 0, "State not patched");
    assert_eq!(folder.json("rogue patch new --check")["state"], "patched");
    folder.says("rogue patch old --dry-run", 0, "$4AA9 $26 $20 data");
    folder.says("rogue patch old --dry-run --in-place", 0, "Nothing was written");
    folder.run("rogue patch old --dry-run -o out", 0);
    folder.refuses("rogue patch old", "add -o OUT");
    folder.refuses("rogue patch old --check -o out", "cannot be used with");
    assert_eq!(folder.names(), ["new", "old"]);
    folder.assert_holds("old", &game_disk(0x26));
}

#[test]
fn a_poke_of_the_published_bytes_without_0x_is_told_why_it_fails() {
    let folder = Folder::with(&[("in", &game_disk(0x26))]);
    folder.refuses("os9 poke in --at 0x4AA9 --old 26 --new 20 -o out", "a number is decimal");
}

#[test]
fn in_place_keeps_every_backup() {
    let folder = Folder::with(&[("a.dsk", &game_disk(0x26))]);
    folder.says("rogue patch a.dsk --in-place", 0, "a.dsk.bak");
    folder.says("rogue patch a.dsk --in-place", 0, "Nothing was written");
    folder.assert_holds("a.dsk", &game_disk(0x20));
    folder.run("rogue patch a.dsk --in-place --undo", 0);
    assert_eq!(folder.names(), ["a.dsk", "a.dsk.bak", "a.dsk.bak2"]);
    folder.assert_holds("a.dsk.bak", &game_disk(0x26));
    folder.assert_holds("a.dsk.bak2", &game_disk(0x20));
}

#[test]
fn only_force_replaces_an_output_and_nothing_replaces_the_input() {
    let folder = Folder::with(&[("in", &game_disk(0x26)), ("out", b"precious")]);
    folder.refuses("rogue patch in -o out", "--force");
    folder.refuses("rogue patch in --emit bps -o out", "--force");
    folder.assert_holds("out", b"precious");
    folder.refuses("rogue patch in -o ./in --force", "is an input");
    let script = Folder::with(&[("in", &hard_disk(0x26)), ("mp", b"L ROGUE\rC 4AA9 26 20\r")]);
    script.refuses("os9 poke in --script mp -o mp --force", "is an input");
    script.refuses("os9 poke in --script mp -o in --force", "is an input");
    folder.refuses("rogue patch in -o missing/out", "cannot write");
    folder.run("rogue patch in -o out --force", 0);
    folder.assert_holds("out", &game_disk(0x20));
}

/// A limit on file size stops the write part-way: with an error if its signal is ignored, as on a
/// full disk, and otherwise by killing the process.
#[cfg(unix)]
#[test]
fn a_full_disk_or_a_kill_leaves_every_file_whole() {
    for flags in ["--in-place", "-o old --force", "-o new"] {
        let folder = Folder::with(&[("in", &game_disk(0x26)), ("old", b"precious")]);
        let limited = |trap: &str| {
            let script =
                format!("{trap} ulimit -c 0; ulimit -f 8; exec \"$0\" rogue patch in {flags}");
            folder.output("sh", &["-c", &script, env!("CARGO_BIN_EXE_luckwright")]).status.code()
        };
        assert_eq!(limited("trap '' XFSZ;"), Some(2));
        assert_eq!(folder.names(), ["in", "old"]);
        assert_eq!(limited(""), None);
        assert!(!folder.path("new").exists());
        folder.assert_holds("in", &game_disk(0x26));
        folder.assert_holds("old", b"precious");
    }
}

#[test]
fn a_zip_gives_a_plain_image_and_asks_which_of_several() {
    let (raw, dmk) = (game_disk(0x26), build::dmk(&game_disk(0x26)));
    let one = zipped(&[("readme", b"text"), ("rogue", &rogue(0x26)), ("disks/a.dsk", &raw)]);
    let two = zipped(&[("disks/a.dsk", &raw), ("disks/b.dsk", &dmk)]);
    let folder = Folder::with(&[("one", &one), ("two", &two)]);
    folder.run("rogue patch one -o a", 0);
    folder.assert_holds("a", &game_disk(0x20));
    folder.refuses("rogue patch one --in-place", "not a zip");
    folder.refuses("rogue patch two -o b", "`disks/a.dsk`, `disks/b.dsk`");
    folder.refuses("rogue patch two -o b --member c.dsk", "unknown zip member");
    folder.run("rogue patch two -o b --member B.DSK", 0);
    folder.assert_holds("b", &build::dmk(&game_disk(0x20)));
}

#[test]
fn an_emitted_patch_does_what_the_command_would() {
    // A full floppy is 512 bytes over a whole number of KiB, like a ROM with a copier header.
    let [original, patched] = [0x26, 0x20].map(|branch| build::padded(&game_disk(branch)));
    let folder = Folder::with(&[("in", &original)]);
    for kind in ["bps", "ips", "ups"] {
        folder.run(&format!("rogue patch in --emit {kind} -o {kind}"), 0);
        assert_eq!(folder.json(&format!("patch info {kind}"))["format"], kind);
        folder.run(&format!("patch apply {kind} in -o out --force"), 0);
        folder.assert_holds("out", &patched);
    }
    folder.run("rogue patch in -o named.BPS", 0);
    folder.assert_holds("named.BPS", &folder.read("bps"));
    folder.run("rogue patch in --emit modpatch -o script", 0);
    folder.assert_holds("script", b"L ROGUE\rC 4AA9 26 20\rV\r");
    folder.refuses("rogue patch out --emit bps -o empty", "needs no change");
}
