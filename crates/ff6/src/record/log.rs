//! Reads a recording: a line for each frame, with the bytes of work RAM that changed in it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{ErrorKind, Read};

use flate2::read::MultiGzDecoder;
use luckwright_core::{Error, Progress, Result, archive, text};

use super::Recorder;

/// An hour of play has about 7 MB.
pub const MAX_RECORDING_BYTES: usize = 128 << 20;
const WORK_RAM_BYTES: usize = 128 << 10;
const GZIP_MARK: &[u8] = b"\x1F\x8B";
const LINES_PER_REPORT: usize = 1 << 16;

/// What a recording held.
pub(super) struct Log {
    pub(super) recorder: Recorder,
    pub(super) frames: u64,
    /// It stops partway through a line, or through its compression.
    pub(super) is_cut_short: bool,
}

pub(super) fn read(file: &[u8], progress: &dyn Progress) -> Result<Log> {
    if !file.starts_with(GZIP_MARK) {
        return archive::open(file, MAX_RECORDING_BYTES, |bytes| replay(&bytes, false, progress));
    }
    let (bytes, is_cut_short) = gunzip(file)?;
    replay(&bytes, is_cut_short, progress)
}

fn replay(bytes: &[u8], is_cut_short: bool, progress: &dyn Progress) -> Result<Log> {
    let text = text::decode_lossy(bytes);
    let mut log = Log { recorder: Recorder::default(), frames: 0, is_cut_short };
    let mut work_ram = vec![0; WORK_RAM_BYTES];
    let mut read_bytes = 0;
    for (index, line) in text.split_inclusive('\n').enumerate() {
        read_bytes += line.len();
        if index % LINES_PER_REPORT == 0 {
            progress.report(read_bytes as u64, text.len() as u64)?;
        }
        if line.trim().is_empty() {
            continue;
        }
        let changes: BTreeMap<Cow<str>, Cow<str>> = match serde_json::from_str(line) {
            Ok(changes) => changes,
            Err(cause)
                if log.frames > 0 && !line.ends_with('\n') && is_unfinished(line, &cause) =>
            {
                log.is_cut_short = true;
                break;
            }
            Err(_) => return Err(damaged(index, line, "it is not a frame of a recording")),
        };
        for (address, hex) in &changes {
            apply(&mut work_ram, address, hex).map_err(|problem| damaged(index, line, &problem))?;
        }
        if !changes.is_empty() {
            log.recorder.see(&work_ram, log.frames)?;
        }
        log.frames += 1;
    }
    if log.frames == 0 {
        return Err(Error::new("the recording is empty").with_help("play with the overlay running"));
    }
    Ok(log)
}

/// A crash can also leave half a character, or zeros where the disk had not yet written.
fn is_unfinished(line: &str, cause: &serde_json::Error) -> bool {
    cause.is_eof() || line.ends_with(['\0', char::REPLACEMENT_CHARACTER])
}

/// Unlike other files, a gzip that stops short still gives what it holds.
fn gunzip(file: &[u8]) -> Result<(Vec<u8>, bool)> {
    let mut bytes = Vec::new();
    let mut unpacker = MultiGzDecoder::new(file).take(MAX_RECORDING_BYTES as u64 + 1);
    match unpacker.read_to_end(&mut bytes) {
        Ok(size) if size > MAX_RECORDING_BYTES => {
            Err(Error::limit("a recording may have at most 128 MiB")
                .with_help("record it in parts"))
        }
        Ok(_) => Ok((bytes, false)),
        Err(cause) if cause.kind() == ErrorKind::UnexpectedEof => Ok((bytes, true)),
        Err(cause) => {
            let lines = bytes.split(|&byte| byte == b'\n').count();
            Err(Error::new(format!("the gzip is damaged at or before line {lines}: {cause}"))
                .with_help("use another copy of the file"))
        }
    }
}

fn apply(work_ram: &mut [u8], address: &str, hex: &str) -> Result<(), String> {
    let is_hex = |text: &str| text.bytes().all(|digit| digit.is_ascii_hexdigit());
    let start = usize::from_str_radix(address, 16).ok().filter(|_| is_hex(address));
    let start = start.ok_or_else(|| format!("{} is not an address", text::quote(address)))?;
    if !is_hex(hex) || !hex.len().is_multiple_of(2) {
        return Err(format!("{} is not whole bytes in hexadecimal", text::quote(hex)));
    }
    let place = work_ram.get_mut(start..).and_then(|rest| rest.get_mut(..hex.len() / 2));
    let place = place.ok_or_else(|| format!("the bytes at {start:X} run past work RAM"))?;
    for (offset, byte) in place.iter_mut().enumerate() {
        *byte = u8::from_str_radix(&hex[2 * offset..][..2], 16).expect("two hexadecimal digits");
    }
    Ok(())
}

fn damaged(index: usize, line: &str, problem: &str) -> Error {
    let help = match index {
        0 => "give a recording, whose lines look like {\"021E\":\"31\"}",
        _ => "delete that line and all after it, to keep the play before it",
    };
    let line = text::quote(line.trim());
    Error::new(format!("line {}, {line}, cannot be read: {problem}", index + 1)).with_help(help)
}
