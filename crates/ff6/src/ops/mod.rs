//! The `ff6.*` operations.

mod battle;
pub(crate) mod files;
mod page;
mod route;
mod save;

pub use battle::*;
pub use files::WithFiles;
pub use route::*;
pub use save::{SaveReply, SaveRequest, SlotInfo};

use luckwright_request::{Descriptor, FileKind, Operation};

use crate::rules::{battle::Scenario, field::Route};
use crate::{live, verify};

/// All that the front ends need to know of this crate.
pub const DESCRIPTOR: Descriptor = Descriptor {
    operations: &[
        battle::OPERATIONS,
        route::OPERATIONS,
        &[Operation::of::<SaveRequest>()],
        live::OPERATIONS,
        &[Operation::of::<verify::VerifyRequest>()],
        page::OPERATIONS,
    ],
    file_kinds: &[
        FileKind::of::<Scenario>("ff6-battle").on_page(FileKind::keys_of::<Scenario>),
        FileKind::of::<Fights>("ff6-chain"),
        FileKind::of::<Route>("ff6-route").on_page(FileKind::keys_of::<Route>),
    ],
};
