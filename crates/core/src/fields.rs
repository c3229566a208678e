//! Little-endian fields, taken off the front of a slice. `None` means that it ends too soon.

pub(crate) fn take<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
    rest.split_off(..N)?.try_into().ok()
}

pub(crate) fn word(rest: &mut &[u8]) -> Option<u32> {
    take(rest).map(u32::from_le_bytes)
}

/// Bytes that follow their own 32-bit length.
pub(crate) fn counted<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = word(rest)?;
    rest.split_off(..length as usize)
}
