use crate::build::noise;
use crate::{Folder, zipped};

#[test]
fn the_format_follows_the_outputs_name_and_apply_gives_the_target() {
    let (old, new) = (noise(3000, 1), [noise(2000, 1), noise(2000, 2)].concat());
    let folder = Folder::with(&[("old", &old), ("new", &new)]);
    for (name, signature) in [("p.IPS", "PATCH"), ("p.ups", "UPS1"), ("p", "BPS1")] {
        folder.run(&format!("patch create old new -o {name}"), 0);
        assert!(folder.read(name).starts_with(signature.as_bytes()));
        folder.run(&format!("patch apply {name} old -o out --force"), 0);
        folder.assert_holds("out", &new);
    }
    folder.says("patch apply p new -o same", 0, "already patched");
    folder.says("patch apply p.ups new -o back", 0, "taken out");
    folder.assert_holds("back", &old);
    folder.refuses("patch apply p p.ups -o wrong", "for another file (3000 bytes");
    folder.refuses("patch apply old new -o wrong", "not an IPS, BPS or UPS patch");
    folder.refuses("patch apply old p -o wrong", "swap the two");
    folder.refuses("patch apply p old -o old --force", "is an input");
    folder.refuses("patch create old new -o p", "already exists");
}

#[test]
fn patches_and_games_may_be_zipped() {
    let (old, new) = (noise(300, 1), noise(300, 2));
    let game = zipped(&[("readme", b"Have fun.\r\n"), ("game", &old)]);
    let games = zipped(&[("other", &noise(400, 3)), ("game", &old)]);
    let folder = Folder::with(&[("game.zip", &game), ("games.zip", &games), ("new", &new)]);
    folder.run("patch create game.zip new -o p.bps", 0);
    folder.run("patch create game.zip new -o p.ips", 0);
    let hack = zipped(&[("notes", &[b'x'; 999]), ("p", &folder.read("p.bps"))]);
    std::fs::write(folder.path("hack.zip"), hack).unwrap();
    for inputs in ["hack.zip games.zip", "p.ips game.zip"] {
        folder.run(&format!("patch apply {inputs} -o out --force"), 0);
        folder.assert_holds("out", &new);
    }
    folder.refuses("patch apply p.ips games.zip -o unclear", "which file of the zip");
}

#[test]
fn a_copier_header_is_left_out_of_a_patch_and_put_back_after_it() {
    let rom = |byte| {
        let mut rom = vec![byte; 0x8000];
        rom[0x7FC0..0x7FE0]
            .copy_from_slice(b"TEST                 \x20\0\x05\0\x01\0\0\xFF\xFF\0\0");
        rom
    };
    let headered = |byte| [vec![7; 512], rom(byte)].concat();
    let folder = Folder::with(&[("old", &headered(1)), ("new", &headered(2)), ("plain", &rom(1))]);
    folder.says("patch create old new -o p.bps", 0, "copier header was left out");
    folder.run("patch apply p.bps plain -o a", 0);
    folder.assert_holds("a", &rom(2));
    folder.run("patch create old new -o p.ips", 0);
    folder.refuses("patch apply p.ips old -o b", "--made-for");
    folder.run("patch apply p.ips old -o b --made-for unheadered", 0);
    folder.assert_holds("b", &headered(2));
}
