//! The door of the WebAssembly build. Coming through [`operation`](crate::operation) would bring in
//! every operation and every schema, which is a third of the site's size.

use luckwright_core::{Progress, Result, names};

use super::{documents, ff6_files, party};
use crate::operation::{Answer, answer, parse};
use crate::os9::Edit;
use crate::{Operation, Request, deathlord, ff6, probe, rogue};

const fn entry<R: Request>() -> (&'static str, Answer) {
    (R::OP, answer::<R>)
}

/// What the page asks, and then what only the test vectors do.
const ANSWERS: &[(&str, Answer)] = &[
    entry::<documents::ReadToml>(),
    entry::<documents::WriteToml>(),
    entry::<ff6_files::OpenRom>(),
    entry::<ff6_files::OpenSave>(),
    entry::<ff6_files::SavedStart>(),
    entry::<party::OpenParty>(),
    entry::<ff6::BattleRequest>(),
    entry::<ff6::FramesRequest>(),
    entry::<ff6::FormationsRequest>(),
    entry::<ff6::WalkRequest>(),
    entry::<ff6::RecoverRequest>(),
    entry::<ff6::PlanRequest>(),
    entry::<rogue::ItemsRequest>(),
    entry::<rogue::RecoverRequest>(),
    entry::<rogue::LevelRequest>(),
    entry::<rogue::SaveRequest>(),
    entry::<rogue::DebugRequest>(),
    entry::<rogue::CreateRequest>(),
    entry::<Edit<rogue::PatchRequest>>(),
    entry::<deathlord::CatalogRequest>(),
    entry::<deathlord::PartyRequest>(),
    entry::<rogue::RngRequest>(),
    entry::<rogue::NewGameRequest>(),
    entry::<deathlord::CheckRequest>(),
    entry::<probe::RunRequest>(),
];

impl Operation {
    /// As [`answer`](Self::answer), for the operations that the static site has.
    ///
    /// # Errors
    /// If `name` is not one of those, or the request is refused.
    #[doc(hidden)]
    pub fn answer_in_browser(name: &str, request: &str, progress: &dyn Progress) -> Result<String> {
        let answer = names::lookup("operation", name, ANSWERS.iter().copied())?;
        answer(parse(request)?, progress)
    }
}
