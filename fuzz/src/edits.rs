//! For a large file of fixed layout, the fuzzer's input is a list of edits to a sound one.

/// Each edit is an offset of three bytes, a length, a number of repeats, and the new bytes.
/// Repeats let one edit reach every record of a table.
pub fn edited(sound: &[u8], mut edits: &[u8]) -> Vec<u8> {
    let mut file = sound.to_vec();
    while let Some((&[a, b, c, length, repeats], rest)) = edits.split_first_chunk() {
        let bytes;
        (bytes, edits) = rest.split_at(rest.len().min(usize::from(length % 40) + 1));
        let offset = u32::from_le_bytes([a, b, c, 0]) as usize % file.len();
        let new = bytes.repeat(1 + 4 * usize::from(repeats.saturating_sub(128)));
        let count = new.len().min(file.len() - offset);
        file[offset..][..count].copy_from_slice(&new[..count]);
    }
    file
}
