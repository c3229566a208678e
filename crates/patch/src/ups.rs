//! UPS: the XOR of two files, without its zeros.

use luckwright_core::Result;

use crate::frame::{self, Frame, cut_short, write_number};
use crate::{Format, common_prefix, from};

/// Shows `visit` each hunk's offset and the bytes to XOR in there.
pub(crate) fn walk(frame: Frame, mut visit: impl FnMut(usize, &[u8])) -> Result<()> {
    let mut reader = frame.body;
    let mut position: usize = 0;
    while !reader.0.is_empty() {
        position = position.saturating_add(usize::try_from(reader.number()?).unwrap_or(usize::MAX));
        let length = reader.0.iter().position(|&byte| byte == 0).ok_or_else(cut_short)?;
        visit(position, &reader.take(length as u64 + 1)?[..length]);
        // The closing zero uses up a position too.
        position = position.saturating_add(length + 1);
    }
    Ok(())
}

/// Runs the patch in either direction, which differ only in the size of the output.
pub(crate) fn apply(frame: Frame, input: &[u8], output_size: usize) -> Result<Vec<u8>> {
    let mut output = input.to_vec();
    output.resize(output_size, 0);
    walk(frame, |offset, mask| {
        output.iter_mut().skip(offset).zip(mask).for_each(|(byte, mask)| *byte ^= mask);
    })?;
    Ok(output)
}

pub(crate) fn create(source: &[u8], target: &[u8]) -> Vec<u8> {
    let length = source.len().max(target.len());
    let difference = |at: usize| source.get(at).unwrap_or(&0) ^ target.get(at).unwrap_or(&0);
    let mut patch = frame::begin(Format::Ups, source, target);
    let mut position = 0;
    loop {
        let equal = common_prefix(from(source, position), from(target, position));
        let Some(start) = (position + equal..length).find(|&at| difference(at) != 0) else {
            return frame::finish(patch, source, target);
        };
        write_number(&mut patch, start - position);
        let before = patch.len();
        patch.extend((start..).map(difference).take_while(|&mask| mask != 0));
        patch.push(0);
        position = start + patch.len() - before;
    }
}
