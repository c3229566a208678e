//! The `ff6.*` operations.

mod action;
mod battle;
pub(crate) mod files;
mod page;
pub(crate) mod route;
mod save;

pub use action::*;
pub use battle::*;
pub use files::WithFiles;
pub use route::*;
pub use save::{SaveReply, SaveRequest, SlotInfo};

use luckwright_request::{Descriptor, FileKind, Operation};

use crate::rules::{action::ActionScenario, battle::Scenario, field::Route};
use crate::{live, record, verify};

/// All that the front ends need to know of this crate.
pub const DESCRIPTOR: Descriptor = Descriptor {
    operations: &[
        battle::OPERATIONS,
        action::OPERATIONS,
        route::OPERATIONS,
        &[Operation::of::<SaveRequest>()],
        live::OPERATIONS,
        &[Operation::of::<record::RecordRequest>().on_page()],
        &[Operation::of::<verify::VerifyRequest>()],
        page::OPERATIONS,
    ],
    file_kinds: &[
        FileKind::of::<Scenario>("ff6-battle").on_page(FileKind::keys_of::<Scenario>),
        FileKind::of::<ActionScenario>("ff6-action").on_page(FileKind::keys_of::<ActionScenario>),
        FileKind::of::<Fights>("ff6-chain"),
        FileKind::of::<Route>("ff6-route").on_page(FileKind::keys_of::<Route>),
    ],
};
