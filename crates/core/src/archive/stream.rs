//! The wrappers that hold one file: gzip, RetroArch's RZIP and the RetroN 5's header.

use std::borrow::Cow;
use std::io::Read;

use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use crate::fields::{counted, take, word};
use crate::{Error, Result};

const GZIP_MAGIC: &[u8] = b"\x1F\x8B\x08";
const RZIP_MAGIC: &[u8] = b"#RZIPv";
const RETRON_MAGIC: &[u8] = b"RTN5";
const RETRON_ZLIB_FLAG: u16 = 1;
/// A gzip of an RZIP is two.
const MAX_LAYERS: usize = 4;
/// A stream counts as at least this much, since starting one takes time too.
const MIN_STREAM_BYTES: usize = 1 << 10;
/// RetroArch packs 128 KiB at a time, and so needs no longer a window.
const MAX_ZSTD_WINDOW_BYTES: usize = 8 << 20;

pub(super) fn is_packed(bytes: &[u8]) -> bool {
    [GZIP_MAGIC, RZIP_MAGIC, RETRON_MAGIC].iter().any(|magic| bytes.starts_with(magic))
}

/// Unpacks streams that share one limit. A stated size may lie, so it is held while unpacking.
pub(crate) struct Unpacker {
    limit_bytes: usize,
    room_bytes: usize,
}

impl Unpacker {
    pub(crate) fn new(limit_bytes: usize) -> Self {
        Self { limit_bytes, room_bytes: limit_bytes }
    }

    /// The file inside every such wrapper.
    pub(super) fn unpack<'a>(&mut self, mut file: Cow<'a, [u8]>) -> Result<Cow<'a, [u8]>> {
        for _ in 0..=MAX_LAYERS {
            let inner = if file.starts_with(GZIP_MAGIC) {
                self.gzip(&file)?
            } else if let Some(rest) = file.strip_prefix(RZIP_MAGIC) {
                self.rzip(rest)?
            } else if file.starts_with(RETRON_MAGIC) {
                self.retron(&file)?
            } else {
                return Ok(file);
            };
            file = inner.into();
        }
        Err(Error::limit(format!("the file is packed more than {MAX_LAYERS} times over"))
            .with_help("unpack it and give the file itself"))
    }

    /// Appends one zlib stream. `kind` is what an error calls the file.
    pub(crate) fn zlib(&mut self, packed: &[u8], kind: &str, to: &mut Vec<u8>) -> Result<()> {
        self.append(ZlibDecoder::new(packed), kind, to)
    }

    /// Streams may follow one another, and anything after the last is padding.
    fn gzip(&mut self, mut rest: &[u8]) -> Result<Vec<u8>> {
        let mut unpacked = Vec::new();
        while rest.starts_with(GZIP_MAGIC) {
            self.append(GzDecoder::new(&mut rest), "gzip file", &mut unpacked)?;
        }
        Ok(unpacked)
    }

    /// The version, `#`, the chunk size and the total size; then chunks, each after its length.
    fn rzip(&mut self, mut rest: &[u8]) -> Result<Vec<u8>> {
        const KIND: &str = "compressed RetroArch file";
        let Some([version, b'#', _, _, _, _, total @ ..]) = take::<14>(&mut rest) else {
            return Err(damaged(KIND));
        };
        if !matches!(version, 1 | 2) {
            let message = format!("this is RetroArch's RZIP of version {version}, not 1 or 2");
            return Err(Error::new(message).with_help(
                "turn compression off in RetroArch's Settings > Saving, and save again",
            ));
        }
        let total = u64::from_le_bytes(total);
        if total > self.limit_bytes as u64 {
            return Err(self.too_large());
        }
        let mut unpacked = Vec::new();
        while (unpacked.len() as u64) < total {
            let chunk = counted(&mut rest).ok_or_else(|| damaged(KIND))?;
            let before = unpacked.len();
            match version {
                1 => self.zlib(chunk, KIND, &mut unpacked)?,
                _ => self.zstd(chunk, KIND, &mut unpacked)?,
            }
            if unpacked.len() == before {
                return Err(damaged(KIND));
            }
        }
        if unpacked.len() as u64 == total { Ok(unpacked) } else { Err(damaged(KIND)) }
    }

    fn zstd(&mut self, packed: &[u8], kind: &str, to: &mut Vec<u8>) -> Result<()> {
        let window = MAX_ZSTD_WINDOW_BYTES as u64;
        let mut stream = StreamingDecoder::new_with_max_window_size(packed, window)
            .map_err(|_| damaged(kind))?;
        if let Err(error) = self.append(&mut stream, kind, to) {
            // The decoder may have filled its window without giving out a byte.
            self.room_bytes = self.room_bytes.saturating_sub(MAX_ZSTD_WINDOW_BYTES);
            return Err(error);
        }
        let frame = stream.into_frame_decoder();
        match frame.get_checksum_from_data() {
            stored @ Some(_) if stored != frame.get_calculated_checksum() => Err(damaged(kind)),
            _ => Ok(()),
        }
    }

    /// The magic, a version, flags, the size, the packed size, the data's offset, and its CRC-32.
    fn retron(&mut self, file: &[u8]) -> Result<Vec<u8>> {
        const KIND: &str = "RetroN 5 file";
        let header = || {
            let mut rest = file;
            let [.., low, high] = take::<8>(&mut rest)?;
            let size = word(&mut rest)? as usize;
            let packed_size = word(&mut rest)? as usize;
            let offset = word(&mut rest)? as usize;
            let crc = word(&mut rest)?;
            let is_packed = u16::from_le_bytes([low, high]) & RETRON_ZLIB_FLAG != 0;
            let data = file.get(offset..)?.get(..if is_packed { packed_size } else { size })?;
            Some((is_packed, data, size, crc))
        };
        let (is_packed, data, size, crc) = header().ok_or_else(|| damaged(KIND))?;
        let mut unpacked = Vec::new();
        match is_packed {
            true => self.zlib(data, KIND, &mut unpacked)?,
            false => self.append(data, KIND, &mut unpacked)?,
        }
        let mut sum = flate2::Crc::new();
        sum.update(&unpacked);
        if unpacked.len() == size && sum.sum() == crc { Ok(unpacked) } else { Err(damaged(KIND)) }
    }

    fn append(&mut self, stream: impl Read, kind: &str, to: &mut Vec<u8>) -> Result<()> {
        let before = to.len();
        let outcome = stream.take(self.room_bytes as u64 + 1).read_to_end(to);
        let left = self.room_bytes.checked_sub((to.len() - before).max(MIN_STREAM_BYTES));
        self.room_bytes = left.unwrap_or(0);
        left.ok_or_else(|| self.too_large())?;
        outcome.map(drop).map_err(|_| damaged(kind))
    }

    fn too_large(&self) -> Error {
        let limit = self.limit_bytes;
        Error::limit(format!("the file unpacks to more than the limit of {limit} bytes"))
            .with_help("check that this is the right file")
    }
}

fn damaged(kind: &str) -> Error {
    Error::new(format!("the {kind} is damaged or cut short")).with_help("save or copy it again")
}

#[cfg(test)]
mod tests {
    use flate2::{Compression, read::GzEncoder};

    use super::*;
    use crate::ErrorKind;

    fn gzip(bytes: &[u8]) -> Vec<u8> {
        let mut file = Vec::new();
        GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut file).unwrap();
        file
    }

    #[test]
    fn files_share_the_room_and_a_tiny_one_takes_a_kibibyte() {
        for size in [1, 1024] {
            let file = gzip(&vec![0; size]);
            let mut unpacker = Unpacker::new(2048);
            let sizes = [(); 3].map(|()| unpacker.unpack((&file).into()).map(|bytes| bytes.len()));
            assert_eq!(sizes, [Ok(size), Ok(size), Err(unpacker.too_large())]);
        }
    }

    #[test]
    fn gzip_streams_are_joined_and_layers_are_counted() {
        let unpack = |file: Vec<u8>| Unpacker::new(1 << 20).unpack(file.into());
        assert_eq!(*unpack([gzip(b"ab"), gzip(b"c"), vec![0; 9]].concat()).unwrap(), *b"abc");
        let layered = |count| (0..count).fold(b"abc".to_vec(), |inner, _| gzip(&inner));
        assert_eq!(*unpack(layered(4)).unwrap(), *b"abc");
        assert_eq!(unpack(layered(5)).unwrap_err().kind(), ErrorKind::Limit);
    }
}
