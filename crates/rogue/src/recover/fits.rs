//! The seeds of one group that fit.

use super::clue::Filter;
use super::sieve::Sieve;
use super::solve::System;
use crate::rules::game::Outfit;
use crate::rules::{NewGame, Seed};
use crate::space::{Block, Group, Marks, SIDE};

/// Calls `found` with each seed of `group` that fits. The solver or the sieve proposes seeds, and
/// the game's own rules have the last word.
pub(super) fn each_fit(filter: &Filter, group: Group<'_>, mut found: impl FnMut(Seed, &Outfit)) {
    let mut confirm = |block: &Block<'_>, marks: Marks| {
        for seed in block.marked(marks) {
            let outfit = Outfit::after_titles(block.after_titles(seed));
            let titled = || filter.fits_titles(&NewGame::start(seed).looks.titles);
            if filter.fits_outfit(&outfit) && (filter.titles.is_empty() || titled()) {
                found(seed, &outfit);
            }
        }
    };
    let Some(&(title, known_kind)) = filter.titles.first() else {
        let mut sieve = Sieve::new(filter, group);
        return group.blocks().for_each(|block| confirm(&block, sieve.sift(&block)));
    };
    let kinds = group.layout.kinds_with(title.shape(), known_kind);
    let systems: Vec<System> =
        kinds.map(|kind| System::new(&title, None, group.layout, kind)).collect();
    for block in group.blocks().filter(|_| !systems.is_empty()) {
        let mut marks = [0; SIDE];
        systems.iter().for_each(|system| system.solve(&block, &mut marks));
        confirm(&block, marks);
    }
}
