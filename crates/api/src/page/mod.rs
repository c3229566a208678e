//! The `page.*` operations: what the command line does with files, for a page that has none.

mod browser;
mod documents;
mod ff6_files;
mod party;

use crate::Operation;

pub(crate) const OPERATIONS: &[Operation] = &[
    Operation::of::<documents::ReadToml>(),
    Operation::of::<documents::WriteToml>(),
    Operation::of::<ff6_files::OpenRom>(),
    Operation::of::<ff6_files::OpenSave>(),
    Operation::of::<ff6_files::SavedStart>(),
    Operation::of::<party::OpenParty>(),
];
