//! The usb2snes protocol, which SNI and QUsb2Snes serve: JSON requests over a WebSocket.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

use luckwright_core::{Error, Result, text};
use serde_json::{Value, json};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};

use crate::endpoint::Endpoint;
use crate::source::Sealed;
use crate::{Snapshot, Source, WORK_RAM_BYTES, Wanted};

const DEFAULT_PORT: u16 = 23074;
/// Where the protocol puts work RAM, which is not where the CPU sees it.
const WORK_RAM_ADDRESS: usize = 0xF5_0000;
/// A server may go looking for devices before it lists them.
const SETUP_TIMEOUT: Duration = Duration::from_secs(2);
const READ_TIMEOUT: Duration = Duration::from_millis(500);

/// A console or emulator behind a usb2snes server.
#[derive(Debug)]
pub struct Sni {
    endpoint: Endpoint,
    addresses: Vec<SocketAddr>,
    /// A part of the name of the device to attach to.
    device: Option<String>,
    session: Option<Session>,
}

impl Sni {
    /// `url` is `ws://HOST:PORT`, where each part may be left out. The first device whose name
    /// contains `device` is read, or simply the first. Nothing is sent until the first reading.
    ///
    /// # Errors
    /// If it is no such URL, or the host is not known.
    pub fn new(url: &str, device: Option<&str>) -> Result<Self> {
        let address = match url.trim().split_once("://") {
            None => url,
            Some((scheme, rest)) if scheme.eq_ignore_ascii_case("ws") => rest,
            Some(_) => {
                return Err(Error::new(format!("{} is not a plain WebSocket", text::quote(url)))
                    .with_help(format!("write it as ws://localhost:{DEFAULT_PORT}")));
            }
        };
        let endpoint = Endpoint::parse(address.trim_end_matches('/'), DEFAULT_PORT)?;
        let (addresses, device) = (endpoint.resolve()?, device.map(str::to_lowercase));
        Ok(Self { endpoint, addresses, device, session: None })
    }

    fn connect(&self) -> Result<Session> {
        let url = format!("ws://{}/", self.endpoint);
        let absent = |what: &str| {
            Error::new(format!("{what} at {url}")).with_help(format!(
                "start SNI or QUsb2Snes; they listen on port {DEFAULT_PORT}, older ones on 8080"
            ))
        };
        let connect = |address| TcpStream::connect_timeout(address, SETUP_TIMEOUT).ok();
        let stream = self.addresses.iter().find_map(connect);
        let stream = stream.ok_or_else(|| absent("nothing is listening"))?;
        // Without this, each small request waits for the one before to be acknowledged.
        stream.set_nodelay(true).map_err(|_| lost())?;
        let stream = Timed { stream, deadline: Instant::now() + SETUP_TIMEOUT };
        let limit = Some(WORK_RAM_BYTES);
        let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
        let config = config.read_buffer_size(8 << 10);
        let (socket, _) = tungstenite::client::client_with_config(&url, stream, Some(config))
            .map_err(|_| absent("there is no WebSocket server"))?;

        let mut session = Session(socket);
        let device = self.choose(&session.query("DeviceList")?)?;
        session.send("Attach", &[&device])?;
        session.send("Name", &["Luckwright"])?;
        // Attach has no reply, so this is what shows that it worked.
        session.query("Info")?;
        Ok(session)
    }

    fn choose(&self, devices: &[String]) -> Result<String> {
        let part = self.device.as_deref().unwrap_or_default();
        let chosen = devices.iter().find(|name| name.to_lowercase().contains(part));
        chosen.cloned().ok_or_else(|| {
            if devices.is_empty() {
                return Error::new(format!("the server at {} has no device", self.endpoint))
                    .with_help("plug the console in and turn it on, or connect the emulator");
            }
            let names: Vec<String> = devices.iter().take(8).map(|name| text::quote(name)).collect();
            Error::new(format!("no device has {} in its name", text::quote(part)))
                .with_help(format!("the server has {}", names.join(", ")))
        })
    }
}

impl Sealed for Sni {}

impl Source for Sni {
    fn name(&self) -> String {
        format!("SNI at ws://{}", self.endpoint)
    }

    fn read(&mut self, wanted: &Wanted) -> Result<Snapshot> {
        // Data frames do not say what they answer, so a session is never used after a fault.
        let mut session = self.session.take().map_or_else(|| self.connect(), Ok)?;
        let snapshot = wanted.piecemeal(|start, into| session.fetch(start, into))?;
        self.session = Some(session);
        Ok(snapshot)
    }
}

#[derive(Debug)]
struct Session(WebSocket<Timed>);

impl Session {
    fn send(&mut self, opcode: &str, operands: &[&str]) -> Result<()> {
        let request = json!({ "Opcode": opcode, "Space": "SNES", "Operands": operands });
        self.0.send(Message::text(request.to_string())).map_err(|_| lost())
    }

    fn receive(&mut self) -> Result<Message> {
        loop {
            match self.0.read().map_err(|_| lost())? {
                Message::Ping(_) | Message::Pong(_) => {}
                Message::Close(_) => return Err(lost()),
                message => return Ok(message),
            }
        }
    }

    fn query(&mut self, opcode: &str) -> Result<Vec<String>> {
        self.0.get_mut().deadline = Instant::now() + SETUP_TIMEOUT;
        self.send(opcode, &[])?;
        let reply = self.receive()?.into_data();
        let mut reply: Value = serde_json::from_slice(&reply).map_err(|_| garbled())?;
        let results = reply.get_mut("Results").ok_or_else(garbled)?.take();
        let results: Option<Vec<String>> =
            serde_json::from_value(results).map_err(|_| garbled())?;
        Ok(results.unwrap_or_default())
    }

    /// One range a request, since not every server takes more.
    fn fetch(&mut self, start: usize, mut into: &mut [u8]) -> Result<()> {
        self.0.get_mut().deadline = Instant::now() + READ_TIMEOUT;
        let (address, size) = (WORK_RAM_ADDRESS + start, into.len());
        self.send("GetAddress", &[&format!("{address:X}"), &format!("{size:X}")])?;
        while !into.is_empty() {
            let Message::Binary(data) = self.receive()? else { return Err(garbled()) };
            into.split_off_mut(..data.len()).ok_or_else(garbled)?.copy_from_slice(&data);
        }
        Ok(())
    }
}

/// A stream that fails at a deadline, however slowly the other end drips bytes.
#[derive(Debug)]
struct Timed {
    stream: TcpStream,
    deadline: Instant,
}

impl Timed {
    fn left(&self) -> io::Result<Option<Duration>> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() { Err(io::ErrorKind::TimedOut.into()) } else { Ok(Some(left)) }
    }
}

impl Read for Timed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.set_read_timeout(self.left()?)?;
        self.stream.read(buffer)
    }
}

impl Write for Timed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.set_write_timeout(self.left()?)?;
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

/// The protocol has no error message: a server just hangs up.
fn lost() -> Error {
    Error::new("the usb2snes server hung up or stopped answering")
        .with_help("check that the console or emulator is on and running the game")
}

fn garbled() -> Error {
    Error::new("the server's reply does not follow the usb2snes protocol")
        .with_help("check that the URL is that of SNI or QUsb2Snes")
}
