//! Small disk images for tests, built from the formats' rules with none of the code under test.

// Several test binaries include this file, and each uses a part of it.
#![allow(dead_code)]

pub(crate) const SITE: usize = 0x4AA9;
const SECTORS_PER_TRACK: usize = 18;
const ROOT_LSN: usize = 2;

/// Bytes without a pattern, the same for the same seed.
pub(crate) fn noise(length: usize, seed: u32) -> Vec<u8> {
    let next = |state: &u32| Some(state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
    let states = std::iter::successors(next(&seed), next);
    states.map(|state| (state >> 24) as u8).take(length).collect()
}

fn crc(bytes: &[u8], bits: u32, polynomial: u32) -> u32 {
    let mask = (1 << bits) - 1;
    bytes.iter().fold(mask, |crc, &byte| {
        (0..8).fold(crc ^ u32::from(byte) << (bits - 8), |crc, _| {
            (crc << 1 ^ if crc >> (bits - 1) == 1 { polynomial } else { 0 }) & mask
        })
    })
}

fn be(value: usize, bytes: usize) -> Vec<u8> {
    (value as u32).to_be_bytes()[4 - bytes..].to_vec()
}

fn put(bytes: &mut [u8], offset: usize, new: &[u8]) {
    bytes[offset..][..new.len()].copy_from_slice(new);
}

fn os9_name(name: &str) -> Vec<u8> {
    let mut bytes = name.as_bytes().to_vec();
    *bytes.last_mut().unwrap() |= 0x80;
    bytes
}

/// Gives a module the right parity and CRC.
pub(crate) fn sealed(mut module: Vec<u8>) -> Vec<u8> {
    module[8] = !module[..8].iter().fold(0, |all, byte| all ^ byte);
    let end = module.len() - 3;
    let crc = !crc(&module[..end], 24, 0x80_0063);
    put(&mut module, end, &be(crc as usize, 3));
    module
}

/// A good program module of `size` bytes, edition 1, with `bytes` laid in at their offsets.
pub(crate) fn module(name: &str, size: usize, bytes: &[(usize, &[u8])]) -> Vec<u8> {
    let mut module = noise(size, size as u32);
    let header = [&[0x87, 0xCD], &be(size, 2)[..], &[0, 13, 0x11, 0x81, 0, 0, 0x13, 1, 0]].concat();
    put(&mut module, 0, &[header, os9_name(name), vec![1]].concat());
    for (offset, bytes) in bytes {
        put(&mut module, *offset, bytes);
    }
    sealed(module)
}

/// A stand-in for the game, with `branch` at the retail offset.
pub(crate) fn rogue(branch: u8) -> Vec<u8> {
    module("rogue", 20_000, &[(SITE, &[branch])])
}

/// A raw image of a 35-track, one-sided disk, cut after the last sector in use.
pub(crate) fn raw(files: &[(&str, &[u8])]) -> Vec<u8> {
    fragmented(files, usize::MAX)
}

/// As [`raw`], with each file cut into segments of `run` sectors that lie in reverse order.
pub(crate) fn fragmented(files: &[(&str, &[u8])], run: usize) -> Vec<u8> {
    let mut image = vec![0; 256 * (ROOT_LSN + 1)];
    put(&mut image, 0, &[0, 0x02, 0x76, 18, 0, 79, 0, 1, 0, 0, ROOT_LSN as u8, 0, 0, 0xFF, 1, 2]);
    put(&mut image, 0x10, &[0x02, 0, 18]);
    put(&mut image, 0x1A, &[&[87, 3, 29, 7, 6], &os9_name("Test")[..]].concat());
    directory(&mut image, ROOT_LSN, ROOT_LSN, files, run);
    for lsn in 0..image.len() / 256 {
        image[256 + lsn / 8] |= 0x80 >> (lsn % 8);
    }
    image
}

fn directory(image: &mut Vec<u8>, lsn: usize, parent: usize, files: &[(&str, &[u8])], run: usize) {
    let slot = |name: &str, lsn| {
        let mut slot = os9_name(name);
        slot.resize(29, 0);
        [slot, be(lsn, 3)].concat()
    };
    let mut slots = [slot("..", parent), slot(".", lsn)].concat();
    let first_step = |path: &str| path.split('/').next().unwrap().to_owned();
    for group in files.chunk_by(|a, b| first_step(a.0) == first_step(b.0)) {
        let child = image.len() / 256;
        image.extend([0; 256]);
        slots.extend(slot(&first_step(group[0].0), child));
        let inner =
            group.iter().filter_map(|&(path, bytes)| Some((path.split_once('/')?.1, bytes)));
        match inner.collect::<Vec<_>>() {
            inner if inner.is_empty() => file(image, child, 0x2F, group[0].1, run),
            inner => directory(image, child, lsn, &inner, run),
        }
    }
    file(image, lsn, 0xBF, &slots, usize::MAX);
}

fn file(image: &mut Vec<u8>, lsn: usize, attributes: u8, bytes: &[u8], run: usize) {
    let head = [&[attributes, 0, 0, 87, 3, 29, 7, 6, 1], &be(bytes.len(), 4)[..], &[87, 3, 29]];
    put(image, lsn * 256, &head.concat());
    for (slot, piece) in bytes.chunks(run.saturating_mul(256)).enumerate().rev() {
        let segment = [be(image.len() / 256, 3), be(piece.len().div_ceil(256), 2)].concat();
        put(image, lsn * 256 + 0x10 + 5 * slot, &segment);
        image.extend(piece);
        image.resize(image.len().next_multiple_of(256), 0);
    }
}

/// A raw image at its full size.
pub(crate) fn padded(raw: &[u8]) -> Vec<u8> {
    let mut image = raw.to_vec();
    image.resize(630 * 256, 0xE5);
    image
}

pub(crate) fn jvc(raw: &[u8]) -> Vec<u8> {
    [&[18, 1], raw].concat()
}

pub(crate) fn vdk(raw: &[u8]) -> Vec<u8> {
    [b"dk\x0C\0\x10\x10\0\0\x23\x01\0\0", raw].concat()
}

/// Lays out a track after `table_bytes`, interleaved. Gives each sector's id and the offsets of its
/// ID mark and its data.
fn track(cylinder: usize, data: &[u8], table_bytes: usize) -> (Vec<u8>, Vec<(u8, u16, u16)>) {
    let field = |bytes: &[u8]| {
        let marked = [&[0xA1; 3], bytes].concat();
        [&[0; 12], &marked[..], &be(crc(&marked, 16, 0x1021) as usize, 2), &[0x4E; 22]].concat()
    };
    let mut track = [vec![0; table_bytes], vec![0x4E; 32]].concat();
    let mut places = Vec::new();
    for index in (0..SECTORS_PER_TRACK).map(|slot| slot * 7 % SECTORS_PER_TRACK) {
        let (id, mark) = (index as u8 + 1, track.len() + 15);
        track.extend(field(&[0xFE, cylinder as u8, 0, id, 1]));
        places.push((id, mark as u16, track.len() as u16 + 16));
        track.extend(field(&[&[0xFB], data.chunks(256).nth(index).unwrap_or(&[0; 256])].concat()));
    }
    (track, places)
}

pub(crate) fn dmk(raw: &[u8]) -> Vec<u8> {
    let cylinders = raw.chunks(256 * SECTORS_PER_TRACK);
    let mut image = vec![0, cylinders.len() as u8, 0x00, 0x19, 0x10];
    image.resize(16, 0);
    for (cylinder, data) in cylinders.enumerate() {
        let (mut track, places) = track(cylinder, data, 128);
        for (slot, (_, mark, _)) in places.into_iter().enumerate() {
            put(&mut track, 2 * slot, &(mark | 0x8000).to_le_bytes());
        }
        track.resize(0x1900, 0x4E);
        image.extend(track);
    }
    image
}

pub(crate) fn sdf(raw: &[u8]) -> Vec<u8> {
    let cylinders = raw.chunks(256 * SECTORS_PER_TRACK);
    let mut image = [&b"SDF1"[..], &[cylinders.len() as u8, 1]].concat();
    image.resize(512, 0);
    for (cylinder, data) in cylinders.enumerate() {
        let (mut track, places) = track(cylinder, data, 256);
        track[0] = SECTORS_PER_TRACK as u8;
        for (slot, (id, mark, data)) in places.into_iter().enumerate() {
            let words = [(mark + 1).to_le_bytes(), data.to_le_bytes()].concat();
            put(&mut track, 8 + 8 * slot, &[&words[..], &[cylinder as u8, 0, id, 1]].concat());
        }
        track.resize(6656, 0);
        image.extend(track);
    }
    image
}

/// Puts a raw image in a container.
pub(crate) type Wrap = fn(&[u8]) -> Vec<u8>;

/// Every container, by name.
pub(crate) const CONTAINERS: [(&str, Wrap); 5] =
    [("raw", <[u8]>::to_vec), ("JVC", jvc), ("VDK", vdk), ("DMK", dmk), ("SDF", sdf)];
