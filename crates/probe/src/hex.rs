//! Bytes and addresses as hackers write them.

use crate::Address;

/// Two digits for each byte.
pub(crate) fn text(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Rising addresses, with each run of them as `$0010-$0013`.
pub fn ranges(addresses: &[u32]) -> Vec<String> {
    let range = |run: &[u32]| match *run {
        [first, .., last] => format!("{}-{}", Address(first), Address(last)),
        _ => Address(run[0]).to_string(),
    };
    addresses.chunk_by(|one, next| one + 1 == *next).map(range).collect()
}
