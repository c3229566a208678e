//! A reply as JSON text, within a limit: a small patch or zip can stand for a huge file.

use std::io::{self, Write};

use luckwright_core::{Error, Result};
use serde::Serialize;

const MAX_REPLY_BYTES: usize = 256 << 20;

pub(crate) fn to_json(reply: &impl Serialize) -> Result<String> {
    within(reply, MAX_REPLY_BYTES)
}

fn within(reply: &impl Serialize, limit_bytes: usize) -> Result<String> {
    let mut json = Capped { bytes: Vec::with_capacity(1 << 10), limit_bytes };
    serde_json::to_writer(&mut json, reply).map_err(|cause| match cause.is_io() {
        true => Error::limit(format!("the reply is longer than {} MiB", limit_bytes >> 20))
            .with_help("ask for less, or use the command, which writes files to disk"),
        false => Error::new(cause.to_string()),
    })?;
    String::from_utf8(json.bytes).map_err(|cause| Error::new(cause.to_string()))
}

struct Capped {
    bytes: Vec<u8>,
    limit_bytes: usize,
}

impl Write for Capped {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        self.write_all(more).map(|()| more.len())
    }

    #[inline]
    fn write_all(&mut self, more: &[u8]) -> io::Result<()> {
        if self.bytes.len() + more.len() > self.limit_bytes {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.bytes.extend_from_slice(more);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use luckwright_core::ErrorKind;

    use super::*;
    use crate::Blob;

    #[test]
    fn a_file_counts_as_its_base64() {
        let file = Blob::from(b"Man".to_vec());
        assert_eq!(within(&file, 6).unwrap(), r#""TWFu""#);
        assert_eq!(within(&file, 4).unwrap_err().kind(), ErrorKind::Limit);
    }
}
