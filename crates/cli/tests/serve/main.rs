//! `luckwright serve`, spoken to in plain HTTP. The page itself is tested in `browser/`.

mod documents;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use luckwright_fixtures::binary as support;
use serde_json::{Value, json};
use support::Sandbox;

/// A server on a free port, in a folder that holds `secret.txt`.
struct Server {
    process: Child,
    address: String,
    _folder: Sandbox,
}

struct Response {
    status: u16,
    head: String,
    body: String,
}

impl Server {
    fn start() -> Self {
        let folder = Sandbox::new();
        folder.write("secret.txt", "secret");
        let mut process = folder.command(&["serve", "--port", "0"]).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.split('/').nth(2).unwrap().to_owned();
        Self { process, address, _folder: folder }
    }

    /// Sends a request, with this server's `Host` unless `headers` has one.
    fn open(&self, line: &str, headers: &str, body: &str) -> TcpStream {
        let mut head = format!("{line} HTTP/1.1\r\nConnection: close\r\n{headers}");
        if !headers.contains("Host:") {
            head += &format!("Host: {}\r\n", self.address);
        }
        if !headers.contains("Content-Length:") && !headers.contains("chunked") {
            head += &format!("Content-Length: {}\r\n", body.len());
        }
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(format!("{head}\r\n{body}").as_bytes()).unwrap();
        stream
    }

    fn send(&self, line: &str, headers: &str, body: &str) -> Response {
        let mut text = String::new();
        self.open(line, headers, body).read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Response { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    fn ask(&self, op: &str, request: &Value) -> (u16, Value) {
        let response = self.send(&format!("POST /api/{op}"), "", &request.to_string());
        (response.status, serde_json::from_str(&response.body).unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

#[test]
fn it_serves_the_page_on_loopback() {
    let server = Server::start();
    assert!(server.address.starts_with("127.0.0.1:"));
    let page = server.send("GET /?from=bookmark", "", "");
    assert_eq!(page.status, 200);
    assert!(page.body.contains("<title>Luckwright</title>"));
    assert!(page.head.contains("content-security-policy: default-src 'self'"));
    assert!(server.send("GET /js/main.js", "", "").head.contains("text/javascript"));
    assert_eq!(server.send("HEAD /", "", "").body, "");
    assert!(server.send("GET /live", "", "").head.contains("location: /live/"));
    assert!(server.send("GET /live/reading", "", "").body.contains("--retroarch"));
}

#[test]
fn a_reply_is_the_one_that_batch_gives() {
    let server = Server::start();
    for (request, status) in [(json!({"index": 4}), 200), (json!({"indx": 4}), 400)] {
        let batch = Sandbox::new().pipe(&["batch", "ff6.rng"], request.to_string().as_bytes());
        assert_eq!(server.ask("ff6.rng", &request), (status, batch.json()));
    }
    let (status, reply) = server.ask("ff6.batle", &json!({}));
    assert_eq!((status, &reply["error"]["help"]), (400, &json!("did you mean `ff6.battle`?")));
    assert_eq!(server.send("POST /api/ff6.rng", "", "{").status, 400);
    assert_eq!(server.send("GET /api/ff6.rng", "", "").status, 405);
    assert_eq!(server.send("POST /", "", "").status, 405);
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start();
    let status = |headers: &str| server.send("POST /api/ff6.rng", headers, "{}").status;
    let own = &server.address;
    assert_eq!(status(&format!("Origin: http://{own}\r\n")), 200);
    assert_eq!(status("Host: LocalHost:9\r\nOrigin: http://localhost:9\r\n"), 200);
    for host in ["other.test", "localhost.other.test", "localhost:80@other.test", ""] {
        assert_eq!(status(&format!("Host: {host}\r\n")), 403, "{host}");
    }
    for origin in ["http://other.test", "null", "http://127.0.0.1:9", &format!("https://{own}")] {
        assert_eq!(status(&format!("Origin: {origin}\r\n")), 403, "{origin}");
    }
    assert_eq!(server.send("GET /", "Host: other.test\r\n", "").status, 403);
}

#[test]
fn no_path_in_a_request_is_read() {
    let server = Server::start();
    for path in ["/secret.txt", "/js/../secret.txt", "/./secret.txt", "/js/%2e%2e/secret.txt"] {
        assert_eq!(server.send(&format!("GET {path}"), "", "").status, 404, "{path}");
    }
    assert_eq!(server.ask("ff6.rng", &json!({"rom": "secret.txt"})).0, 400);
}

#[test]
fn a_request_over_32_mib_is_refused_however_it_is_sent() {
    let server = Server::start();
    let length = (32 << 20) + 1;
    let announced = format!("Content-Length: {length}\r\n");
    assert_eq!(server.send("POST /api/ff6.rng", &announced, "").status, 413);
    let chunk = format!("{length:x}\r\n{}", " ".repeat(length));
    let chunked = server.send("POST /api/ff6.rng", "Transfer-Encoding: chunked\r\n", &chunk);
    assert_eq!(chunked.status, 413);
}

#[test]
fn slow_requests_do_not_hold_up_another() {
    let server = Server::start();
    let _stalled = server.open("POST /api/ff6.rng", "Content-Length: 2\r\n", "{");
    // So weak a clue leaves millions of seeds to tally.
    let search = json!({"arrows": 30, "ticks": true}).to_string();
    let slow = server.open("POST /api/rogue.recover", "Accept: application/x-ndjson\r\n", &search);
    let mut lines = BufReader::new(&slow).lines().map_while(Result::ok);
    assert!(lines.any(|line| line.starts_with(r#"{"progress":["#)));

    let title = json!({"titles": ["pobi migi vod"], "build": "retail", "ticks": false});
    assert_eq!(server.ask("rogue.recover", &title).1["count"], 1);
    slow.set_nonblocking(true).unwrap();
    assert!(lines.all(|line| !line.contains("count")), "the slow search ended first");
}

#[test]
fn half_sent_bodies_take_no_work_slot() {
    let server = Server::start();
    let stalled: Vec<TcpStream> =
        (0..40).map(|_| server.open("POST /api/ff6.rng", "Content-Length: 2\r\n", "{")).collect();
    assert_eq!(server.ask("ff6.rng", &json!({})).0, 200);
    // Had the answer waited for these to time out, they would be refused by now.
    for mut stream in stalled {
        stream.write_all(b"}").unwrap();
        assert!(BufReader::new(stream).lines().next().unwrap().unwrap().contains("200"));
    }
}

#[test]
fn the_memory_of_waiting_bodies_is_capped() {
    let server = Server::start();
    let (head, part) = (format!("Content-Length: {}\r\n", 32 << 20), vec![b' '; 31 << 20]);
    let mut streams: Vec<TcpStream> =
        (0..10).map(|_| server.open("POST /api/ff6.rng", &head, "")).collect();
    let refused = streams.iter_mut().filter_map(|stream| stream.write_all(&part).err()).count();
    assert!(refused > 0, "310 MiB were taken in");
    assert_eq!(server.ask("ff6.rng", &json!({})).0, 200);
}

#[test]
fn a_second_long_job_waits_for_the_first() {
    let server = Server::start();
    let search = json!({"arrows": 30, "ticks": true}).to_string();
    let start = || {
        let stream =
            server.open("POST /api/rogue.recover", "Accept: application/x-ndjson\r\n", &search);
        let lines = BufReader::new(stream).lines().map_while(Result::ok);
        let lines = lines.filter_map(|line| serde_json::from_str::<Value>(&line).ok());
        lines.filter_map(|line| line.get("progress").map(|progress| progress[1] != 0))
    };
    let mut first = start();
    assert!(first.nth(20).is_some(), "the first search was not long");
    let mut second = start();
    let has_begun = second.any(|is_working| is_working);
    let is_waiting = second.any(|is_working| !is_working);
    drop(first);
    assert!(has_begun && is_waiting && second.any(|is_working| is_working));
}

#[test]
fn a_port_in_use_is_explained() {
    let server = Server::start();
    let (_, port) = server.address.split_once(':').unwrap();
    support::run(&["serve", "--port", port])
        .expect(2, &["cannot listen", "--port", "another port"]);
}
