//! The headers of program files.

pub(crate) mod apple_binary;
pub(crate) mod ines;
