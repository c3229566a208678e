//! RetroArch's network commands: lines of text in UDP datagrams, served between frames.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::ops::Range;
use std::time::{Duration, Instant};

use luckwright_core::{Error, Result};

use crate::endpoint::Endpoint;
use crate::source::{Sealed, TAIL_BYTES};
use crate::{Snapshot, Source, Wanted};

const DEFAULT_PORT: u16 = 55355;
/// A reply takes three characters a byte, and has to fit a datagram.
const PIECE_BYTES: usize = TAIL_BYTES;
const MAX_REPLY_BYTES: usize = 3 * PIECE_BYTES + 64;
/// A reply is due within a frame, so after this it is taken for lost.
const REPLY_TIMEOUT: Duration = Duration::from_millis(100);
/// Time enough to take in replies that have already arrived.
const LATE_REPLY_TIMEOUT: Duration = Duration::from_millis(20);
/// How many times `REPLY_TIMEOUT` each try at a single piece waits, so as not to swamp a slow link.
const TRIES: [u32; 6] = [1, 1, 1, 2, 2, 5];

/// A running RetroArch with Network Commands turned on.
#[derive(Debug)]
pub struct RetroArch {
    endpoint: Endpoint,
    address: SocketAddr,
    /// The one that worked last.
    command: Command,
}

/// The two ways to read. The Snes9x core has no memory map, so it refuses `Memory`, and a build of
/// RetroArch that lacks one of them does not answer it at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Command {
    Memory,
    Ram,
}

/// Why a request came to nothing. Of two, the later says more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Miss {
    Silence,
    Refused,
    Garbled,
    NobodyListening,
}

impl Command {
    fn other(self) -> Self {
        match self {
            Self::Memory => Self::Ram,
            Self::Ram => Self::Memory,
        }
    }

    /// How a request starts, and so its reply too.
    fn opening(self, offset: usize) -> String {
        match self {
            Self::Memory => format!("READ_CORE_MEMORY {:x} ", 0x7E_0000 + offset),
            Self::Ram => format!("READ_CORE_RAM {offset:x} "),
        }
    }

    fn request(self, piece: &Range<usize>) -> String {
        format!("{}{}\n", self.opening(piece.start), piece.len())
    }

    /// `None` if the datagram answers some other request.
    fn reply(self, piece: &Range<usize>, datagram: &[u8]) -> Option<Result<Vec<u8>, Miss>> {
        Some(match datagram.strip_prefix(self.opening(piece.start).as_bytes())? {
            [b'-', b'1', ..] => Err(Miss::Refused),
            hex => bytes(hex, piece.len()).ok_or(Miss::Garbled),
        })
    }
}

impl RetroArch {
    /// `address` is `HOST:PORT`, or either alone. Nothing is sent until the first reading.
    ///
    /// # Errors
    /// If it is no address, or the host is not known.
    pub fn new(address: &str) -> Result<Self> {
        let endpoint = Endpoint::parse(address, DEFAULT_PORT)?;
        let address = endpoint.resolve()?[0];
        Ok(Self { endpoint, address, command: Command::Memory })
    }

    /// Asks for everything in one datagram, so that it all comes from one frame. `None` if a reply
    /// is missing, short or a refusal.
    fn read_at_once(&mut self, wanted: &Wanted) -> Result<Option<Snapshot>, Miss> {
        let (command, mut ram) = (self.command, vec![0; wanted.end()]);
        let mut missing: Vec<Range<usize>> = wanted.spans.iter().flat_map(pieces).collect();
        let (mut port, taken) = (Port::open(self.address)?, Instant::now());
        port.send(&missing.iter().map(|piece| command.request(piece)).collect::<String>())?;
        let (mut deadline, mut is_heard) = (taken + REPLY_TIMEOUT, false);
        while !missing.is_empty() {
            let was_heard = std::mem::replace(&mut is_heard, true);
            let Some(datagram) = port.receive(deadline)? else {
                if was_heard {
                    return Ok(None);
                }
                // If the link is only slow, the replies come before that to a later question.
                self.ask_with_retries(&(0..1))?;
                deadline = Instant::now() + LATE_REPLY_TIMEOUT;
                continue;
            };
            let answered = |(at, piece)| Some((at, command.reply(piece, datagram)?));
            match missing.iter().enumerate().find_map(answered) {
                Some((at, Ok(bytes))) => ram[missing.remove(at)].copy_from_slice(&bytes),
                Some((_, Err(miss))) => {
                    self.command = if miss == Miss::Refused { command.other() } else { command };
                    return Ok(None);
                }
                None => {}
            }
        }
        Ok(Some(Snapshot { ram, taken }))
    }

    /// Asks for one piece again and again, with each command in turn. A reply to any try will do.
    fn ask_with_retries(&mut self, piece: &Range<usize>) -> Result<Vec<u8>, Miss> {
        let mut port = Port::open(self.address)?;
        let (mut commands, mut worst) = (vec![self.command, self.command.other()], Miss::Silence);
        for (turn, times) in TRIES.into_iter().enumerate() {
            port.send(&commands[turn % commands.len()].request(piece))?;
            let deadline = Instant::now() + REPLY_TIMEOUT * times;
            while let Some(datagram) = port.receive(deadline)? {
                let answered = |&one: &Command| Some((one, one.reply(piece, datagram)?));
                match commands.iter().find_map(answered) {
                    Some((command, Ok(bytes))) => {
                        self.command = command;
                        return Ok(bytes);
                    }
                    Some((command, Err(miss))) => {
                        worst = worst.max(miss);
                        commands.retain(|&one| one != command || miss != Miss::Refused);
                        break;
                    }
                    None if worst == Miss::Silence => worst = Miss::Garbled,
                    None => {}
                }
            }
            if commands.is_empty() {
                return Err(Miss::Refused);
            }
        }
        Err(worst)
    }

    fn fetch(&mut self, start: usize, into: &mut [u8]) -> Result<()> {
        for piece in pieces(&(start..start + into.len())) {
            let bytes = self.ask_with_retries(&piece).map_err(|miss| self.explain(miss))?;
            into[piece.start - start..piece.end - start].copy_from_slice(&bytes);
        }
        Ok(())
    }

    fn explain(&self, miss: Miss) -> Error {
        let endpoint = &self.endpoint;
        match miss {
            Miss::NobodyListening | Miss::Silence => {
                Error::new(format!("RetroArch does not answer at {endpoint}")).with_help(
                    "start it, and turn on Settings > Network > Network Commands \
                     (network_cmd_enable). RetroArch then listens on every interface, with no \
                     password, so keep that port behind a firewall",
                )
            }
            Miss::Garbled => {
                Error::new(format!("the replies from {endpoint} are cut short or garbled"))
                    .with_help("check that this is RetroArch's command port, and a SNES core")
            }
            Miss::Refused => Error::new(format!("RetroArch at {endpoint} has no work RAM to read"))
                .with_help("load the game, with a SNES core such as bsnes-mercury or Snes9x"),
        }
    }
}

impl Sealed for RetroArch {}

impl Source for RetroArch {
    fn name(&self) -> String {
        format!("RetroArch at {}", self.endpoint)
    }

    fn read(&mut self, wanted: &Wanted) -> Result<Snapshot> {
        for _ in [Command::Memory, Command::Ram] {
            let tried = self.command;
            match self.read_at_once(wanted).map_err(|miss| self.explain(miss))? {
                Some(snapshot) => return Ok(snapshot),
                None if self.command == tried => break,
                None => {}
            }
        }
        // On a link that loses datagrams, a whole set of replies may never arrive.
        wanted.piecemeal(|start, into| self.fetch(start, into))
    }
}

/// In order. The odd one comes first, so that the span's tail is whole.
fn pieces(span: &Range<usize>) -> impl Iterator<Item = Range<usize>> + use<> {
    let Range { start, end } = *span;
    let ends = (0..span.len()).step_by(PIECE_BYTES).rev().map(move |back| end - back);
    ends.map(move |end| end.saturating_sub(PIECE_BYTES).max(start)..end)
}

/// Replies carry no serial number. A new port for each question keeps a late or doubled reply from
/// passing for the answer to a later one.
struct Port {
    socket: UdpSocket,
    buffer: [u8; MAX_REPLY_BYTES],
}

impl Port {
    fn open(peer: SocketAddr) -> Result<Self, Miss> {
        // A socket on every interface can make a firewall ask the user for leave.
        let local: IpAddr = match (peer.is_ipv4(), peer.ip().is_loopback()) {
            (true, true) => Ipv4Addr::LOCALHOST.into(),
            (false, true) => Ipv6Addr::LOCALHOST.into(),
            (true, false) => Ipv4Addr::UNSPECIFIED.into(),
            (false, false) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let socket = UdpSocket::bind((local, 0)).map_err(nobody)?;
        socket.connect(peer).map_err(nobody)?;
        Ok(Self { socket, buffer: [0; MAX_REPLY_BYTES] })
    }

    fn send(&self, request: &str) -> Result<(), Miss> {
        self.socket.send(request.as_bytes()).map(drop).map_err(nobody)
    }

    /// The next datagram, or `None` at the deadline.
    fn receive(&mut self, deadline: Instant) -> Result<Option<&[u8]>, Miss> {
        let left = deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Ok(None);
        }
        self.socket.set_read_timeout(Some(left)).map_err(nobody)?;
        match self.socket.recv(&mut self.buffer) {
            Ok(length) => Ok(Some(&self.buffer[..length])),
            Err(cause) => match cause.kind() {
                // A closed port, as Unix and as Windows tell of it.
                ErrorKind::ConnectionRefused | ErrorKind::ConnectionReset => Err(nobody(cause)),
                // A time-out, a signal or, on Windows, a datagram too long to be a reply.
                _ => Ok(None),
            },
        }
    }
}

fn nobody(_: io::Error) -> Miss {
    Miss::NobodyListening
}

/// Exactly `count` bytes, from text such as `4C 55 43 4B`.
fn bytes(hex: &[u8], count: usize) -> Option<Vec<u8>> {
    let digit = |digit: u8| char::from(digit).to_digit(16);
    let byte = |text: &[u8]| match *text {
        [high, low] | [high, low, b' '] => Some((digit(high)? << 4 | digit(low)?) as u8),
        _ => None,
    };
    let bytes: Vec<u8> = hex.trim_ascii_end().chunks(3).map(byte).collect::<Option<_>>()?;
    (bytes.len() == count).then_some(bytes)
}
