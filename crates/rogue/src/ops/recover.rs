//! `rogue.recover`: from what a player has seen to every item's identity.

use std::collections::BTreeMap;

use crate::recover::{
    self, Agreed, Clue, Fault, FaultKind, Guess, NearTitle, Recovery, Scope, Suggestion,
};
use crate::rules::{Build, Class, Seed};
use luckwright_core::words::{counted, list};
use luckwright_core::{Evidence, Locate, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::keys::DEFAULT_LIMIT;
use super::seed::SeedFields;
use crate::wording::thousands;
use luckwright_request::Request;

/// A verdict names this many near titles.
const MAX_NAMED: usize = 5;

/// Finds the seeds that fit what was seen. Text may be as the screen shows it, in any case.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RecoverRequest {
    /// The titles of unread scrolls.
    pub titles: Vec<String>,
    /// Identified scrolls: title to name.
    pub scrolls: BTreeMap<String, String>,
    /// Identified potions: colour to name, such as `{"amber": "healing"}`.
    pub potions: BTreeMap<String, String>,
    /// Identified rings: stone to name.
    pub rings: BTreeMap<String, String>,
    /// Identified wands and staffs: material to name, such as `{"brass wand": "light"}`.
    pub sticks: BTreeMap<String, String>,
    /// The arrows in the starting pack.
    pub arrows: Option<u8>,
    /// The release; by default all four are searched.
    pub build: Option<Build>,
    /// The OS-9 user.
    pub user_id: u16,
    /// Whether to search seeds in which the clock ticked; by default only if no other fits.
    pub ticks: Option<bool>,
    /// How many seeds to list, up to 10,000; default 20.
    pub limit: Option<usize>,
}

/// The seeds that fit, and what they say.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RecoverReply {
    /// The answer in words, with any doubt about it.
    pub verdict: String,
    /// Whether one seed fits, and no slip in typing is likely to have led to it.
    pub sure: bool,
    /// With up to 20 seeds, the titles one typing mistake away that are about as likely or likelier.
    pub near_titles: Vec<NearTitle>,
    /// How many seeds fit.
    pub count: u64,
    /// How many were searched; 0 if an observation was impossible on its face.
    pub searched: u64,
    /// The first that fit, each a `rogue.new-game` request.
    pub seeds: Vec<SeedFields>,
    /// The same seeds in short form.
    pub short_seeds: Vec<Seed>,
    /// The builds in which some seed fits.
    pub builds: Vec<Build>,
    /// By kind, the appearances that all the seeds agree on. Absent if none fits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agreed: Option<Agreed>,
    /// By appearance, what each item may be.
    pub guesses: Vec<Guess>,
    /// With several seeds, what to look at next.
    pub suggestions: Vec<Suggestion>,
    /// With none, the observations at fault, likeliest first.
    pub faults: Vec<Fault>,
    /// Why no seed fits, if none does.
    pub no_answer: Option<String>,
    /// What is in doubt.
    pub notes: Vec<String>,
    /// How this is known.
    pub evidence: Evidence,
}

impl Request for RecoverRequest {
    const OP: &'static str = "rogue.recover";
    type Reply = RecoverReply;

    fn answer(self, progress: &dyn Progress) -> Result<RecoverReply> {
        let mut scope = Scope::default();
        (scope.build, scope.user_id, scope.ticks) = (self.build, self.user_id, self.ticks);
        let limit = self.limit.unwrap_or(DEFAULT_LIMIT);
        let clues = self.clues()?;
        let found = recover::recover(&clues, &scope, limit, progress)?;
        // "No seed fits" rests on every build that was searched.
        let relied_on = if found.count == 0 { scope.builds() } else { &found.builds };
        let evidence = relied_on.iter().map(|build| build.evidence()).min();
        let verdict =
            if found.count == 0 { why_none(&found, &scope) } else { verdict(&found, &clues) };
        Ok(RecoverReply {
            no_answer: (found.count == 0).then(|| verdict.clone()),
            verdict,
            sure: found.count == 1
                && found.near_titles.is_empty()
                && !rests_on_a_tick(&found, &clues),
            notes: notes(&found, relied_on),
            evidence: evidence.unwrap_or(Evidence::OriginalCode),
            count: found.count,
            searched: found.searched,
            seeds: found.seeds.iter().copied().map(SeedFields::from).collect(),
            short_seeds: found.seeds,
            builds: found.builds,
            agreed: found.agreed,
            guesses: found.guesses,
            suggestions: found.suggestions,
            near_titles: found.near_titles,
            faults: found.faults,
        })
    }
}

impl RecoverRequest {
    fn clues(&self) -> Result<Vec<Clue>> {
        let mut clues = Vec::new();
        for (at, title) in self.titles.iter().enumerate() {
            clues.push(Clue::title(title).at(at).at("titles")?);
        }
        let known = [
            ("scrolls", &self.scrolls),
            ("potions", &self.potions),
            ("rings", &self.rings),
            ("sticks", &self.sticks),
        ];
        for (class, (key, pairs)) in Class::DISGUISED.into_iter().zip(known) {
            for (appearance, name) in pairs {
                clues.push(Clue::identified(class, appearance, name).at(key)?);
            }
        }
        clues.extend(self.arrows.map(Clue::arrows));
        Ok(clues)
    }
}

/// Whether the seeds fit only by a tick of the clock, with no second title to bear them out.
fn rests_on_a_tick(found: &Recovery, clues: &[Clue]) -> bool {
    found.fell_back_to_ticks && clues.iter().filter(|clue| clue.is_title()).count() < 2
}

fn verdict(found: &Recovery, clues: &[Clue]) -> String {
    const SECOND_CLUE: &str = "Check it letter by letter, and add a second clue: another title, \
                               an identified item, or your starting arrows.";
    let fit = match found.count {
        1 => "One seed fits".to_owned(),
        count => format!("{} seeds fit", thousands(count)),
    };
    let near = &found.near_titles;
    if near.is_empty() {
        return match found.suggestions.first() {
            Some(_) => format!("{fit}, so another clue is needed."),
            None if rests_on_a_tick(found, clues) => format!(
                "{fit}, but only if the clock ticked during seeding, so what you typed may be \
                 wrong. {SECOND_CLUE}"
            ),
            None => format!("{fit}."),
        };
    }
    let mut named = list(near.iter().take(MAX_NAMED).map(|near| format!("'{}'", near.title)));
    if near.len() > MAX_NAMED {
        named += &format!(" and {}", counted(near.len() - MAX_NAMED, "other"));
    }
    let (be, ticked) = (if near.len() == 1 { "is" } else { "are" }, found.fell_back_to_ticks);
    let likely = if ticked { "far likelier" } else { "about as likely or likelier" };
    format!(
        "{fit}, but it may be another game's: {named} {be} one typing mistake from your title, \
         and {likely}. {SECOND_CLUE}"
    )
}

fn why_none(found: &Recovery, scope: &Scope) -> String {
    let mut why = match found.faults.first() {
        None => "No seed fits, and leaving out any one observation does not help.".to_owned(),
        Some(fault) if fault.kind == FaultKind::Suspect => {
            format!("No seed fits all of this. The likeliest mistake is {}.", fault.observation)
        }
        Some(fault) => format!("No seed fits {}: {}.", fault.observation, fault.reason),
    };
    if found.searched > 0 {
        let build = scope.build.map(|build| format!(" of the {build} build")).unwrap_or_default();
        why += &format!(
            " If all of it is right, check your OS-9 user number: only the games of user {}{build} \
             were searched.",
            scope.user_id
        );
    }
    why
}

fn notes(found: &Recovery, builds: &[Build]) -> Vec<String> {
    let ticked = (found.fell_back_to_ticks && found.count > 0).then_some(
        "This fits only if the clock ticked during seeding, as in about 1 game in 100. A mistyped \
         observation can fit that way by chance, so check it against a second title.",
    );
    let caveats = builds.iter().filter_map(|build| build.caveat()).filter(|_| found.searched > 0);
    ticked.into_iter().chain(caveats).map(str::to_owned).collect()
}
