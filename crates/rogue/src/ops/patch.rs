//! `rogue.patch`: the debug mode's patch or the cure for restoring, on a disk image or a bare module file.

use crate::rules::debug::OPEN_KEYS;
use luckwright_core::{Evidence, Result};
use luckwright_os9::poke::Plan;
use luckwright_os9::rogue_patch::{FoundBy, Game, RestoreSite, RestoreState, Site, USUAL_PATH};
use luckwright_os9::{Container, Disk, Image};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use luckwright_os9::ops::{Planner, Question};

/// Patch Rogue so that its debug mode opens or so that it restores saved games, or take the patch out.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PatchRequest {
    /// The game's file on the disk; it is searched for if left out.
    pub path: Option<String>,
    /// Take the patch out.
    #[serde(default)]
    pub undo: bool,
    /// In place of the debug mode's patch, the one that lets two NitrOS-9 builds restore a game.
    #[serde(default)]
    pub fix_restore: bool,
}

/// How the game stood, and what changes.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PatchReply {
    /// The format of the image; none for a bare module file.
    pub container: Option<Container>,
    /// The byte that guards the debug mode, as it was found.
    #[serde(flatten)]
    pub site: Site,
    /// The bytes that keep this build from restoring, as they were found; none in other builds.
    pub restore: Option<RestoreSite>,
    /// What changes.
    #[serde(flatten)]
    pub plan: Plan,
    /// The keys that open the debug mode in a patched game.
    pub open_keys: &'static str,
    /// What the user should know.
    pub notes: Vec<String>,
    /// How it is known that this byte guards the debug mode.
    pub evidence: Evidence,
}

impl Question for PatchRequest {
    const OP: &'static str = "rogue.patch";
    type Answer = PatchReply;

    fn ask(self, image: &Image) -> Result<PatchReply> {
        let game = Game::find(image, self.path.as_deref())?;
        let plan = match (self.fix_restore, self.undo) {
            (false, false) => game.patch(image),
            (false, true) => game.undo(image),
            (true, false) => game.set_restore(image, RestoreState::Cured),
            (true, true) => game.set_restore(image, RestoreState::Broken),
        }?;
        Ok(PatchReply {
            container: image.disk().map(Disk::container),
            site: game.site().clone(),
            restore: game.restore_site(),
            plan,
            open_keys: OPEN_KEYS,
            notes: self.notes(&game),
            evidence: game.site().evidence(),
        })
    }
}

impl PatchRequest {
    fn notes(&self, game: &Game) -> Vec<String> {
        let site = game.site();
        let is_unusual =
            |path: &&String| self.path.is_none() && !path.eq_ignore_ascii_case(USUAL_PATH);
        let elsewhere = (site.path.as_ref().filter(is_unusual))
            .map(|path| format!("there is no {USUAL_PATH}, but {path} holds the module `rogue`"));
        let by_offset = (site.found_by == FoundBy::Offset).then(|| {
            "the known builds' debug test is not in this module, so the published offset was used"
                .to_owned()
        });
        let damage = game.damage().map(|damage| format!("the game's file is damaged: {damage}"));
        let restoring = game.restore_site().and_then(|found| match (self.fix_restore, found.state) {
            (true, _) if self.undo => None,
            (false, RestoreState::Broken) => Some(
                "this build cannot restore any saved game; a patch of its own fixes restoring",
            ),
            _ => Some(
                "once cured, the game no longer finds its own files: change to its data directory \
                 with chd before you start it",
            ),
        });
        [elsewhere, by_offset, damage, restoring.map(str::to_owned)].into_iter().flatten().collect()
    }
}

impl Planner for PatchRequest {
    fn plan(answer: &PatchReply) -> &Plan {
        &answer.plan
    }
}
