//! IPS: records of an offset and the bytes to put there.

use std::ops::Range;

use luckwright_core::{Error, Result};
use serde::de::IgnoredAny;

use crate::frame::Reader;
use crate::{Format, MAX_FILE_BYTES, common_prefix, damaged, from};

const END: &[u8] = b"EOF";
/// The offset that spells `EOF`, where no record may start.
const END_OFFSET: usize = 0x45_4F46;
const OFFSET_LIMIT: usize = 1 << 24;
const MAX_RECORD_BYTES: usize = 0xFFFF;
const RECORD_HEADER_BYTES: usize = 5;
const RUN_RECORD_BYTES: usize = 8;

/// Bytes for a range of the file. A single byte for a longer range is a run.
pub(crate) struct Record<'a> {
    pub(crate) range: Range<usize>,
    bytes: &'a [u8],
}

/// What follows `EOF`.
#[derive(Default)]
pub(crate) struct Ending<'a> {
    pub(crate) truncates_to: Option<usize>,
    /// The JSON that makes it an EBP patch.
    pub(crate) metadata: &'a [u8],
}

/// Shows each record to `visit`.
pub(crate) fn walk<'a>(patch: &'a [u8], mut visit: impl FnMut(Record<'a>)) -> Result<Ending<'a>> {
    let value = |bytes: &[u8]| bytes.iter().fold(0, |value, &byte| value << 8 | usize::from(byte));
    let mut reader = Reader(&patch[Format::Ips.signature().len()..]);
    let mut written = 0;
    loop {
        let offset = match reader.take(3)? {
            END => break,
            offset => value(offset),
        };
        let (length, bytes) = match value(reader.take(2)?) {
            0 => (value(reader.take(2)?), reader.take(1)?),
            length => (length, reader.take(length as u64)?),
        };
        if length == 0 {
            return Err(damaged(format!("its run at ${offset:06X} has a length of 0")));
        }
        written += length;
        if written > MAX_FILE_BYTES {
            return Err(Error::limit(format!(
                "the patch writes over {} MiB",
                MAX_FILE_BYTES >> 20
            )));
        }
        visit(Record { range: offset..offset + length, bytes });
    }
    match reader.0.len() {
        0 => Ok(Ending::default()),
        _ if is_json_object(reader.0) => Ok(Ending { truncates_to: None, metadata: reader.0 }),
        3 => Ok(Ending { truncates_to: Some(value(reader.0)), metadata: &[] }),
        extra => Err(Error::new(format!("the patch is damaged: {extra} bytes follow its `EOF`"))
            .with_help("it may hold a record at $454F46, which spells EOF; ask for a BPS patch")),
    }
}

fn is_json_object(bytes: &[u8]) -> bool {
    let json = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    json.starts_with(b"{") && serde_json::from_slice::<IgnoredAny>(json).is_ok()
}

pub(crate) fn apply(patch: &[u8], input: &[u8]) -> Result<Vec<u8>> {
    let mut output = input.to_vec();
    let ending = walk(patch, |Record { range, bytes }| {
        output.resize(output.len().max(range.end), 0);
        match bytes {
            &[byte] => output[range].fill(byte),
            _ => output[range].copy_from_slice(bytes),
        }
    })?;
    output.truncate(ending.truncates_to.unwrap_or(usize::MAX));
    Ok(output)
}

pub(crate) fn create(source: &[u8], target: &[u8]) -> Result<Vec<u8>> {
    let out_of_reach = || Error::limit("IPS cannot reach past 16 MiB").with_help("use BPS");
    let mut patch = Format::Ips.signature().to_vec();
    let mut position = 0;
    while let Some(span) = next_span(source, target, position) {
        if span.end > OFFSET_LIMIT {
            return Err(out_of_reach());
        }
        position = span.end;
        write_span(&mut patch, target, span);
    }
    patch.extend(END);
    if target.len() < source.len() {
        if target.len() >= OFFSET_LIMIT {
            return Err(out_of_reach());
        }
        patch.extend(&(target.len() as u32).to_be_bytes()[1..]);
    }
    Ok(patch)
}

/// The next changed bytes, with any gaps between them that cost less than a new record.
fn next_span(source: &[u8], target: &[u8], position: usize) -> Option<Range<usize>> {
    let start = position + common_prefix(from(source, position), from(target, position));
    let mut end = start;
    for (at, byte) in (start..).zip(from(target, start)) {
        if source.get(at) != Some(byte) {
            end = at + 1;
        } else if at - end >= RECORD_HEADER_BYTES {
            break;
        }
    }
    (start < end).then_some(start..end)
}

fn write_span(patch: &mut Vec<u8>, target: &[u8], span: Range<usize>) {
    let (mut unwritten, mut position) = (span.start, span.start);
    for run in target[span.clone()].chunk_by(|a, b| a == b) {
        let end = position + run.len();
        // A run saves a header for each end of the span that it touches.
        let ends = usize::from(position == unwritten) + usize::from(end == span.end);
        if run.len() + ends * RECORD_HEADER_BYTES > RUN_RECORD_BYTES + RECORD_HEADER_BYTES {
            write_records(patch, target, unwritten..position, false);
            write_records(patch, target, position..end, true);
            unwritten = end;
        }
        position = end;
    }
    write_records(patch, target, unwritten..span.end, false);
}

fn write_records(patch: &mut Vec<u8>, target: &[u8], mut range: Range<usize>, is_run: bool) {
    while !range.is_empty() {
        let (record, is_run) = match range.start {
            END_OFFSET => (END_OFFSET - 1..END_OFFSET + 1, false),
            start => (start..range.end.min(start + MAX_RECORD_BYTES), is_run),
        };
        range.start = record.end;
        let length = (record.len() as u16).to_be_bytes();
        patch.extend(&(record.start as u32).to_be_bytes()[1..]);
        if is_run {
            patch.extend([0, 0, length[0], length[1], target[record.start]]);
        } else {
            patch.extend(length);
            patch.extend(&target[record]);
        }
    }
}
