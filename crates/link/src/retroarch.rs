//! RetroArch's network commands: lines of text in UDP datagrams, served between frames.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::ops::Range;
use std::time::{Duration, Instant};

use luckwright_core::{Error, Result};

use crate::endpoint::Endpoint;
use crate::{Snapshot, Source, Wanted};

const DEFAULT_PORT: u16 = 55355;
/// A reply takes three characters a byte, and has to fit a datagram.
const PIECE_BYTES: usize = 2048;
const MAX_REPLY_BYTES: usize = 3 * PIECE_BYTES + 64;
/// A reply is due within a frame, so after this it is taken for lost.
const PATIENCE: Duration = Duration::from_millis(100);
/// How many times that long each try at a single piece waits, in case the link is only slow.
const TRIES: [u32; 4] = [1, 1, 5, 5];

/// A running RetroArch with Network Commands turned on.
#[derive(Debug)]
pub struct RetroArch {
    endpoint: Endpoint,
    address: SocketAddr,
    command: Command,
    /// Whether a read has ever been answered.
    is_proven: bool,
}

/// The two ways to read. The Snes9x core has no memory map, so it knows only `Ram`.
#[derive(Clone, Copy, Debug)]
enum Command {
    Memory,
    Ram,
}

/// Why a request came to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Miss {
    NobodyListening,
    Silence,
    /// Some replies were lost, late or short.
    Incomplete,
    Refused,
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
}

impl RetroArch {
    /// `address` is `HOST:PORT`, or either alone. Nothing is sent until the first reading.
    ///
    /// # Errors
    /// If it is no address, or the host is not known.
    pub fn new(address: &str) -> Result<Self> {
        let endpoint = Endpoint::parse(address, DEFAULT_PORT)?;
        let address = endpoint.resolve()?[0];
        Ok(Self { endpoint, address, command: Command::Memory, is_proven: false })
    }

    /// Asks for `pieces` in one datagram, so that they all come from one frame.
    fn exchange(&self, pieces: &[Range<usize>], patience: Duration) -> Result<Vec<Vec<u8>>, Miss> {
        let openings: Vec<String> =
            pieces.iter().map(|piece| self.command.opening(piece.start)).collect();
        let lines = openings.iter().zip(pieces);
        let request: String =
            lines.map(|(start, piece)| format!("{start}{}\n", piece.len())).collect();
        let socket = self.send(&request).map_err(|_| Miss::NobodyListening)?;

        let deadline = Instant::now() + patience;
        let mut answers: Vec<Option<Vec<u8>>> = vec![None; pieces.len()];
        let mut buffer = [0; MAX_REPLY_BYTES];
        let mut miss = Miss::Silence;
        while answers.contains(&None) {
            let length = receive(&socket, &mut buffer, deadline)?.ok_or(miss)?;
            miss = Miss::Incomplete;
            for ((opening, piece), answer) in openings.iter().zip(pieces).zip(&mut answers) {
                match buffer[..length].strip_prefix(opening.as_bytes()) {
                    Some([b'-', b'1', ..]) => return Err(Miss::Refused),
                    Some(hex) => *answer = Some(bytes(hex, piece.len()).ok_or(miss)?),
                    None => {}
                }
            }
        }
        Ok(answers.into_iter().flatten().collect())
    }

    /// Replies carry no serial number. A new port for each request keeps a late or doubled reply
    /// from passing for the answer to a later one.
    fn send(&self, request: &str) -> io::Result<UdpSocket> {
        let local: IpAddr = match self.address.ip() {
            ip if ip.is_loopback() && ip.is_ipv4() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let socket = UdpSocket::bind((local, 0))?;
        socket.connect(self.address)?;
        socket.send(request.as_bytes())?;
        Ok(socket)
    }

    /// As `exchange`, changing to the other command if the core refuses this one.
    fn ask(&mut self, pieces: &[Range<usize>], patience: Duration) -> Result<Vec<Vec<u8>>, Miss> {
        let answer = match self.exchange(pieces, patience) {
            Err(Miss::Refused) => {
                self.command = self.command.other();
                self.exchange(pieces, patience)
            }
            // A build that lacks a command does not answer it at all.
            Err(Miss::Silence) if !self.is_proven => {
                self.command = self.command.other();
                Err(Miss::Silence)
            }
            other => other,
        };
        self.is_proven |= answer.is_ok();
        answer
    }

    /// Fills `into` a piece at a time, asking again for whatever is lost.
    fn fetch(&mut self, start: usize, into: &mut [u8]) -> Result<()> {
        for piece in pieces(&(start..start + into.len())) {
            let mut answer = Err(Miss::Silence);
            for times in TRIES {
                answer = self.ask(std::slice::from_ref(&piece), PATIENCE * times);
                if !matches!(answer, Err(Miss::Silence | Miss::Incomplete)) {
                    break;
                }
            }
            let answer = answer.map_err(|miss| self.explain(miss))?;
            into[piece.start - start..piece.end - start].copy_from_slice(&answer[0]);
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
            Miss::Incomplete => {
                Error::new(format!("the replies from {endpoint} are cut short or garbled"))
                    .with_help("check that this is RetroArch's command port, and a SNES core")
            }
            Miss::Refused => Error::new(format!("RetroArch at {endpoint} has no work RAM to read"))
                .with_help("load the game, with a SNES core such as bsnes-mercury or Snes9x"),
        }
    }
}

impl Source for RetroArch {
    fn name(&self) -> String {
        format!("RetroArch at {}", self.endpoint)
    }

    fn read(&mut self, wanted: &Wanted) -> Result<Snapshot> {
        let pieces: Vec<Range<usize>> = wanted.spans.iter().flat_map(pieces).collect();
        match self.ask(&pieces, PATIENCE) {
            Ok(answers) => {
                let mut ram = wanted.blank();
                for (piece, answer) in pieces.into_iter().zip(answers) {
                    ram[piece].copy_from_slice(&answer);
                }
                Ok(Snapshot::now(ram))
            }
            // On a link that loses datagrams, a whole set of replies may never arrive.
            Err(Miss::Silence | Miss::Incomplete) => {
                wanted.piecemeal(|start, into| self.fetch(start, into))
            }
            Err(miss) => Err(self.explain(miss)),
        }
    }
}

fn pieces(span: &Range<usize>) -> impl Iterator<Item = Range<usize>> + use<> {
    let end = span.end;
    span.clone().step_by(PIECE_BYTES).map(move |start| start..end.min(start + PIECE_BYTES))
}

/// The length of the next datagram, or `None` at the deadline.
fn receive(
    socket: &UdpSocket,
    buffer: &mut [u8],
    deadline: Instant,
) -> Result<Option<usize>, Miss> {
    let left = deadline.saturating_duration_since(Instant::now());
    if left.is_zero() {
        return Ok(None);
    }
    match socket.set_read_timeout(Some(left)).and_then(|()| socket.recv(buffer)) {
        Ok(length) => Ok(Some(length)),
        Err(cause) => match cause.kind() {
            ErrorKind::ConnectionRefused | ErrorKind::ConnectionReset => Err(Miss::NobodyListening),
            _ => Ok(None),
        },
    }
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
