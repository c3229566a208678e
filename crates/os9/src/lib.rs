//! OS-9/6809 modules, the RBF file system and the Color Computer's disk image formats.
//!
//! Nothing here changes an image. An edit is planned as a list of [`Change`]s, which can be shown
//! first and then made with [`apply`].
//!
//! ```
//! use luckwright_os9::{Disk, apply, unpack};
//!
//! fn set_flag(file: &[u8]) -> luckwright_core::Result<Vec<u8>> {
//!     let image = unpack(file, None)?.bytes;
//!     let disk = Disk::open(&image)?;
//!     let data = disk.find("rogue/rogue.dat")?;
//!     let changes = disk.overwrite(&data, [(0x26BC, 1)])?;
//!     let mut image = image.into_owned();
//!     apply(&mut image, &changes)?;
//!     Ok(image)
//! }
//!
//! assert!(set_flag(b"no disk").is_err());
//! ```

mod change;
mod container;
mod disk;
mod image;
pub mod modpatch;
pub mod module;
mod name;
pub mod poke;
pub mod rogue_patch;
mod unpack;

// The typed requests gain a field with every new key, so programs outside this project speak JSON.
#[doc(hidden)]
pub mod ops;

pub use change::{Change, Purpose, apply};
pub use container::Container;
pub use disk::{BOOT_TRACK_PATH, Disk, Entry, MAX_DEPTH, MAX_FILE_BYTES, Sectors, Segment, Volume};
pub use image::{Image, ModuleFile, Survey, Unreadable};
pub use name::host_path;
pub use unpack::{MAX_UNPACKED_BYTES, Unpacked, unpack};

const SECTOR_BYTES: usize = 256;

/// The value of up to four big-endian bytes.
fn big_endian(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |value, &byte| value << 8 | u32::from(byte))
}
