//! A look-up under way.

use luckwright_core::Evidence;

use super::sources::Sources;
use crate::rules::action::scenario::ActionScenario;

pub(super) struct LookUp<'a> {
    pub(super) sources: Sources<'a>,
    /// The scenario, as far as it has been filled in.
    pub(super) filled: ActionScenario,
    pub(super) notes: Vec<String>,
    pub(super) evidence: Evidence,
}

impl LookUp<'_> {
    pub(super) fn note(&mut self, note: &str) {
        self.notes.push(note.to_owned());
    }

    pub(super) fn assume(&mut self, note: &str) {
        self.note(note);
        self.evidence = Evidence::Assumed;
    }
}
