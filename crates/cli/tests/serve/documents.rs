//! The page's operations on TOML files, against the commands that read the same files.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

use crate::Server;
use crate::support::{Sandbox, run};

fn read(server: &Server, kind: &str, file: impl AsRef<[u8]>) -> (u16, Value) {
    server.ask("page.read-toml", &json!({"kind": kind, "file_base64": STANDARD.encode(file)}))
}

#[test]
fn a_file_read_and_written_again_gives_the_same_answer() {
    let server = Server::start();
    for (kind, example, [game, verb]) in [
        ("ff6-battle", "ff6-first-fight", ["ff6", "battle"]),
        ("ff6-route", "ff6-narshe", ["ff6", "plan"]),
        ("deathlord-party", "deathlord-party", ["deathlord", "party"]),
    ] {
        let original = run(&["example", example]).stdout;
        let document = &read(&server, kind, &original).1["document"];
        let written = server.ask("page.write-toml", &json!({"kind": kind, "document": document})).1;
        let answer = |toml: &str| {
            let args = [game, verb, "-", "--format", "json"];
            Sandbox::new().pipe(&args, toml.as_bytes()).expect(0, &[]).json()
        };
        assert_eq!(answer(written["toml"].as_str().unwrap()), answer(&original), "{kind}");
    }
}

#[test]
fn a_persons_spellings_become_a_requests() {
    let text = "\u{FEFF}Battle-Speed = \"$5\"\r\nWANT = \"side\"\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let document = json!({"battle_speed": 5, "want": ["side"]});
    assert_eq!(read(&Server::start(), "ff6-battle", utf16), (200, json!({"document": document})));
}

#[test]
fn a_fault_is_told_by_its_line_and_a_bad_document_is_not_written() {
    let server = Server::start();
    let (status, reply) = read(&server, "ff6-route", "seed = 1\ndangr = 2");
    let message = "line 2, key dangr: unknown key `dangr`; did you mean `danger`?";
    assert_eq!((status, &reply["error"]["message"]), (400, &json!(message)));
    assert_eq!(read(&server, "ff6-route", "version = 2").0, 400);
    for document in [json!({"seed": 256}), json!({"seed": null}), json!([])] {
        let request = json!({"kind": "ff6-route", "document": document});
        assert_eq!(server.ask("page.write-toml", &request).0, 400, "{document}");
    }
}

#[test]
fn the_name_of_a_file_that_took_part_stays_a_comment() {
    let server = Server::start();
    let made_with = "a ROM\nseed = 9";
    let request = json!({"kind": "ff6-route", "document": {"legs": []}, "made_with": made_with});
    let written = server.ask("page.write-toml", &request).1;
    let expected = json!({"document": {"legs": []}, "made_with": "a ROM seed = 9"});
    assert_eq!(read(&server, "ff6-route", written["toml"].as_str().unwrap()), (200, expected));
}
