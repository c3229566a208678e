//! BPS: the target, spelt as pieces of the source, of the patch and of itself.

use luckwright_core::{Progress, Result};

use crate::frame::{self, Frame, Reader, write_number};
use crate::matcher::{Match, Matcher, Origin};
use crate::{Format, damaged};

const SOURCE_READ: usize = 0;
const TARGET_READ: usize = 1;
const SOURCE_COPY: usize = 2;
const TARGET_COPY: usize = 3;

/// Bytes to append to the output, known to lie within what they are taken from.
pub(crate) enum Action<'a> {
    Literal(&'a [u8]),
    Source { start: usize, length: usize },
    Target { start: usize, length: usize },
}

/// Shows each action to `visit`, and gives the metadata.
pub(crate) fn walk<'a>(frame: Frame<'a>, mut visit: impl FnMut(Action<'a>)) -> Result<&'a [u8]> {
    let mut reader = frame.body;
    let metadata_bytes = reader.number()?;
    let metadata = reader.take(metadata_bytes)?;
    let (mut written, mut source_cursor, mut target_cursor) = (0, 0, 0);
    while !reader.0.is_empty() {
        let number = reader.number()?;
        if number >> 2 >= (frame.target.size - written) as u64 {
            return Err(damaged("it writes more than its target's size"));
        }
        let length = (number >> 2) as usize + 1;
        let action = match number as usize & 3 {
            SOURCE_READ => Action::Source { start: written, length },
            TARGET_READ => Action::Literal(reader.take(length as u64)?),
            SOURCE_COPY => {
                Action::Source { start: seek(&mut reader, &mut source_cursor, length)?, length }
            }
            _ => Action::Target { start: seek(&mut reader, &mut target_cursor, length)?, length },
        };
        match action {
            Action::Source { start, .. } if start + length > frame.source.size => {
                return Err(damaged("it reads past the end of its source"));
            }
            Action::Target { start, .. } if start >= written => {
                return Err(damaged("it copies output that it has not yet written"));
            }
            _ => visit(action),
        }
        written += length;
    }
    if written < frame.target.size {
        return Err(damaged("it writes less than its target's size"));
    }
    Ok(metadata)
}

/// Moves a cursor as the patch says, and gives where it stood before it advanced by `length`.
fn seek(reader: &mut Reader, cursor: &mut usize, length: usize) -> Result<usize> {
    let number = reader.number()?;
    let distance = (number >> 1) as i64;
    let start = *cursor as i64 + if number & 1 == 1 { -distance } else { distance };
    if !(0..crate::MAX_FILE_BYTES as i64).contains(&start) {
        return Err(damaged("it copies from outside the file"));
    }
    *cursor = start as usize + length;
    Ok(start as usize)
}

/// `source` must be of the size that the patch states.
pub(crate) fn apply(frame: Frame, source: &[u8]) -> Result<Vec<u8>> {
    let mut output = Vec::with_capacity(frame.target.size);
    walk(frame, |action| match action {
        Action::Literal(bytes) => output.extend_from_slice(bytes),
        Action::Source { start, length } => output.extend_from_slice(&source[start..][..length]),
        Action::Target { start, length } => {
            // A copy that overlaps its own output repeats it, so each pass can take twice as much.
            let end = output.len() + length;
            while output.len() < end {
                let count = (output.len() - start).min(end - output.len());
                output.extend_from_within(start..start + count);
            }
        }
    })?;
    Ok(output)
}

pub(crate) fn create(source: &[u8], target: &[u8], progress: &dyn Progress) -> Result<Vec<u8>> {
    let mut bytes = frame::begin(Format::Bps, source, target);
    let patch = &mut bytes;
    let metadata_bytes = 0;
    write_number(patch, metadata_bytes);
    let (mut written, mut source_cursor, mut target_cursor) = (0, 0, 0);
    let mut matcher = Matcher::new(source, target);
    while let Some(Match { position, origin, start, length }) = matcher.next_match(progress)? {
        write_literal(patch, &target[written..position]);
        match origin {
            Origin::Source if start == position => write_action(patch, SOURCE_READ, length),
            Origin::Source => write_copy(patch, SOURCE_COPY, &mut source_cursor, start, length),
            Origin::Target => write_copy(patch, TARGET_COPY, &mut target_cursor, start, length),
        }
        written = position + length;
    }
    write_literal(patch, &target[written..]);
    Ok(frame::finish(bytes, source, target))
}

fn write_action(patch: &mut Vec<u8>, kind: usize, length: usize) {
    write_number(patch, (length - 1) << 2 | kind);
}

fn write_literal(patch: &mut Vec<u8>, bytes: &[u8]) {
    if !bytes.is_empty() {
        write_action(patch, TARGET_READ, bytes.len());
        patch.extend_from_slice(bytes);
    }
}

fn write_copy(patch: &mut Vec<u8>, kind: usize, cursor: &mut usize, start: usize, length: usize) {
    write_action(patch, kind, length);
    write_number(patch, start.abs_diff(*cursor) << 1 | usize::from(start < *cursor));
    *cursor = start + length;
}
