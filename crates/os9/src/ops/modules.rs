//! `os9.ident`, `os9.verify`, `os9.repair` and `os9.poke`.

use crate::poke::{self, Plan};
use crate::{Image, ModuleFile, Survey, modpatch};
use luckwright_core::words::counted;
use luckwright_core::{Error, Evidence, Locate, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Planner, Question};

/// Show module headers.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct IdentRequest {
    /// A file or directory on the disk; the whole disk if left out.
    pub path: Option<String>,
}

/// Check modules' parity and CRC.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct VerifyRequest {
    /// A file or directory on the disk; the whole disk if left out.
    pub path: Option<String>,
}

/// Modules, with their headers and checks.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ModulesReply {
    /// Whether everything could be read and every module is good.
    pub good: bool,
    /// The verdict, as a sentence.
    pub summary: String,
    /// The modules, by file.
    #[serde(flatten)]
    pub survey: Survey,
    /// How the formats are known.
    pub evidence: Evidence,
}

fn modules(image: &Image, path: Option<&str>) -> Result<ModulesReply> {
    let survey = image.survey_with_boot_track(path)?;
    let summary = summary(&survey);
    Ok(ModulesReply { good: survey.is_good(), summary, survey, evidence: Evidence::Published })
}

fn summary(survey: &Survey) -> String {
    let all = counted(survey.modules().count(), "module");
    let bad = survey.modules().filter(|(_, module)| !module.is_good()).count();
    let damaged = survey.files.iter().filter_map(ModuleFile::damage).count();
    match (bad, damaged + survey.unreadable.len()) {
        (0, 0) => format!("{all} checked, none bad."),
        (_, 0) => format!("{all} checked, {bad} bad."),
        (_, files) => format!("{all} checked, {bad} bad; {} damaged.", counted(files, "file")),
    }
}

impl Question for IdentRequest {
    const OP: &'static str = "os9.ident";
    type Answer = ModulesReply;

    fn ask(self, image: &Image) -> Result<ModulesReply> {
        modules(image, self.path.as_deref())
    }
}

impl Question for VerifyRequest {
    const OP: &'static str = "os9.verify";
    type Answer = ModulesReply;

    fn ask(self, image: &Image) -> Result<ModulesReply> {
        modules(image, self.path.as_deref())
    }
}

/// An edit of modules.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RewriteReply {
    /// What changes.
    #[serde(flatten)]
    pub plan: Plan,
    /// Damage that a repair leaves, as new checks cannot mend it.
    pub unrepaired: Vec<String>,
    /// How the formats are known.
    pub evidence: Evidence,
}

/// Renew the parity and CRC of bad modules.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RepairRequest {
    /// A file or directory on the disk; the whole disk if left out.
    pub path: Option<String>,
}

impl Question for RepairRequest {
    const OP: &'static str = "os9.repair";
    type Answer = RewriteReply;

    fn ask(self, image: &Image) -> Result<RewriteReply> {
        let survey = image.survey_with_boot_track(self.path.as_deref())?;
        let damaged = |file: &ModuleFile| {
            Some(format!("{}: {}", file.path.as_deref().unwrap_or("the file"), file.damage()?))
        };
        let lost = survey.unreadable.iter().map(|lost| format!("{}: {}", lost.path, lost.damage));
        let unrepaired = survey.files.iter().filter_map(damaged).chain(lost).collect();
        Ok(RewriteReply { plan: image.repair(&survey)?, unrepaired, evidence: Evidence::Published })
    }
}

impl Planner for RepairRequest {
    fn plan(answer: &RewriteReply) -> &Plan {
        &answer.plan
    }
}

/// Change bytes of modules. Give `pokes` or `script`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PokeRequest {
    /// The file or directory that holds the modules; the whole disk if left out.
    pub path: Option<String>,
    /// The bytes to change, in order.
    #[serde(default)]
    pub pokes: Vec<poke::Poke>,
    /// The text of a `modpatch` script.
    #[serde(default, deserialize_with = "luckwright_request::unlimited")]
    pub script: Option<String>,
}

impl Question for PokeRequest {
    const OP: &'static str = "os9.poke";
    type Answer = RewriteReply;

    fn ask(self, image: &Image) -> Result<RewriteReply> {
        // Only a fault of one poke has a path; any other is the image's.
        let plan = |pokes: &[poke::Poke], place: &dyn Fn(Error) -> Error| {
            let planned = poke::plan(image, self.path.as_deref(), pokes);
            planned.map_err(|error| if error.path().is_empty() { error } else { place(error) })
        };
        let plan = match (&self.script, &self.pokes[..]) {
            (None, [_, ..]) => plan(&self.pokes, &|error| error.at("pokes"))?,
            (Some(text), []) => {
                let script = modpatch::parse(text).at("script")?;
                plan(&script.pokes, &|error| script.locate(error).at("script"))?
            }
            _ => return Err(Error::new("give either `pokes` or `script`").at("pokes")),
        };
        Ok(RewriteReply { plan, unrepaired: Vec::new(), evidence: Evidence::Published })
    }
}

impl Planner for PokeRequest {
    fn plan(answer: &RewriteReply) -> &Plan {
        &answer.plan
    }
}
