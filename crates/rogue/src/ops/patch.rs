//! `rogue.patch`: the debug mode's patch, on a disk image or a bare module file.

use crate::rules::debug::OPEN_KEYS;
use luckwright_core::{Evidence, Result};
use luckwright_os9::poke::Plan;
use luckwright_os9::rogue_patch::{FoundBy, Game, Site, USUAL_PATH};
use luckwright_os9::{Container, Disk, Image};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use luckwright_os9::ops::{Planner, Question};

/// Patch Rogue so that its debug mode opens, or take the patch out.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PatchRequest {
    /// The game's file on the disk; it is searched for if left out.
    pub path: Option<String>,
    /// Take the patch out.
    #[serde(default)]
    pub undo: bool,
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
        let plan = if self.undo { game.undo(image) } else { game.patch(image) }?;
        Ok(PatchReply {
            container: image.disk().map(Disk::container),
            site: game.site().clone(),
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
        [elsewhere, by_offset, damage].into_iter().flatten().collect()
    }
}

impl Planner for PatchRequest {
    fn plan(answer: &PatchReply) -> &Plan {
        &answer.plan
    }
}
