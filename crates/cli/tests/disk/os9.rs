use crate::build::{self, module};
use crate::{Folder, game_disk};

fn boot(byte: u8) -> Vec<u8> {
    [module("One", 40, &[]), module("Two", 50, &[(30, &[byte, byte])])].concat()
}

fn boot_disk(boot: &[u8]) -> Vec<u8> {
    build::dmk(&build::raw(&[("OS9Boot", boot), ("SYS/motd", b"hello")]))
}

#[test]
fn ls_and_ident_show_what_is_there() {
    let folder = Folder::with(&[("disk", &boot_disk(&boot(1))), ("boot", &boot(1))]);
    folder.says("os9 ls disk", 0, "SYS/motd 5 --e-rewr 0 1987-03-29 07:06");
    assert_eq!(folder.json("os9 ls disk sys")["entries"].as_array().unwrap().len(), 1);
    folder.says("os9 ident disk", 0, "OS9Boot Two $0028 50 6809 program $81 1 $0013 $0100");
    assert_eq!(folder.json("os9 ident boot")["files"][0]["modules"][1]["name"], "Two");
    folder.refuses("os9 ident disk sys/motd", "is not a module");
    folder.refuses("os9 ls boot", "boot: this is a module file");
}

#[test]
fn get_takes_a_file_or_a_tree() {
    let folder = Folder::with(&[("disk", &boot_disk(&boot(1)))]);
    folder.run("os9 get disk os9boot -o boot", 0);
    folder.assert_holds("boot", &boot(1));
    assert_eq!(folder.run("os9 get disk sys/motd -o -", 0).stdout, "hello");
    folder.run("os9 get disk SYS/MOTD", 0);
    folder.assert_holds("motd", b"hello");
    folder.refuses("os9 get disk sys/motd", "already exists");
    folder.refuses("os9 get disk sys/motd -o disk --force", "is an input");
    folder.refuses("os9 get disk /", "add -o FOLDER");
    folder.run("os9 get disk / -o all", 0);
    folder.assert_holds("all/SYS/motd", b"hello");
}

#[test]
fn names_from_a_disk_stay_inside_the_folder() {
    let mut climbing = build::raw(&[("..#up", b"x")]);
    let name = climbing.windows(3).position(|bytes| bytes == b"..#").unwrap();
    climbing[name + 2] = b'/';
    let twins = build::raw(&[("a", b"1"), ("A", b"2")]);
    let folder = Folder::with(&[("climbing", &climbing), ("twins", &twins)]);
    folder.refuses("os9 get climbing / -o out", "not safe");
    folder.refuses("os9 get climbing ..%2Fup", "not safe");
    assert_eq!(folder.run("os9 get climbing ..%2Fup -o -", 0).stdout, "x");
    folder.refuses("os9 get twins / -o out", "two files");
    assert_eq!(folder.run("os9 get twins A -o -", 0).stdout, "2");
}

#[test]
fn get_saves_what_it_can_of_a_damaged_tree() {
    let mut image = boot_disk(&boot(1));
    let text = image.windows(5).position(|bytes| bytes == b"hello").unwrap();
    image[text] ^= 1;
    let folder = Folder::with(&[("disk", &image)]);
    folder.refuses("os9 get disk sys/motd", "bad sector CRC");
    folder.says("os9 get disk / -o all", 1, "1 file could not be read");
    folder.assert_holds("all/OS9Boot", &boot(1));
}

#[test]
fn verify_fails_on_a_bad_module_and_repairs_only_when_asked() {
    let mut edited = boot(1);
    edited[70..72].fill(2);
    let folder = Folder::with(&[("bad", &boot_disk(&edited)), ("cut", &boot(1)[..89])]);
    folder.says("os9 verify bad", 1, "Two bad CRC");
    folder.refuses("os9 verify bad -o good", "--repair");
    folder.run("os9 verify bad --repair -o good", 0);
    folder.assert_holds("good", &boot_disk(&boot(2)));
    folder.says("os9 verify good", 0, "2 modules checked, none bad");
    folder.says("os9 verify cut", 1, "cut short");
    folder.says("os9 verify cut --repair --dry-run", 1, "cannot be repaired");
}

#[test]
fn poke_takes_flags() {
    let folder = Folder::with(&[("disk", &boot_disk(&boot(1)))]);
    folder.run("os9 poke disk --module two --at $1E --old 1,1 --new 2,0x02 -o a", 0);
    folder.assert_holds("a", &boot_disk(&boot(2)));
    let both = "--module two --at 30 --old 1 --new 2 --at 31";
    folder.run(&format!("os9 poke disk os9boot {both} --old 1 --new 2 -o b"), 0);
    folder.assert_holds("b", &boot_disk(&boot(2)));
    folder.refuses(&format!("os9 poke disk {both} --old 7 --new 2 -o c"), "has $01 at $001F");
    folder.refuses(&format!("os9 poke disk {both} -o c"), "each --at needs");
    folder.refuses("os9 poke disk --at 30 --old 1 --new 2 -o c", "`One`, `Two`");
    folder.refuses("os9 poke disk --at 30 --old 1 --new 2,2 -o c", "differ in length");
}

#[test]
fn poke_takes_a_script_and_names_its_faulty_line() {
    let script = "\u{FEFF}* debug\r\nl rogue\r\nc 4aa9 26 20\r\nv\r\n";
    let utf16: Vec<u8> = script.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::with(&[("disk", &game_disk(0x26)), ("debug.mp", &utf16)]);
    folder.run("os9 poke disk --script debug.mp --in-place", 0);
    folder.assert_holds("disk", &game_disk(0x20));
    folder.refuses("os9 poke disk --script debug.mp --in-place", "debug.mp: line 3: module");
}
