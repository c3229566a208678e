//! `os9.ident`, `os9.verify`, `os9.repair` and `os9.poke`.

use luckwright_core::{Error, Evidence, Locate, Result};
use luckwright_os9::poke::{self, Plan};
use luckwright_os9::{Image, ModuleFile, Survey, modpatch};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Planner, Question};

/// Show module headers.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Ident {
    /// A file or directory on the disk; the whole disk if left out.
    pub path: Option<String>,
}

/// Check modules' parity and CRC.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Verify {
    /// A file or directory on the disk; the whole disk if left out.
    pub path: Option<String>,
}

/// Modules, with their headers and checks.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Modules {
    /// Whether everything could be read and every module is good.
    pub good: bool,
    /// The modules, by file.
    #[serde(flatten)]
    pub survey: Survey,
    /// How the formats are known.
    pub evidence: Evidence,
}

fn modules(image: &Image, path: Option<&str>) -> Result<Modules> {
    let survey = image.survey(path)?;
    Ok(Modules { good: survey.is_good(), survey, evidence: Evidence::Published })
}

impl Question for Ident {
    const OP: &'static str = "os9.ident";
    type Answer = Modules;

    fn ask(self, image: &Image) -> Result<Modules> {
        modules(image, self.path.as_deref())
    }
}

impl Question for Verify {
    const OP: &'static str = "os9.verify";
    type Answer = Modules;

    fn ask(self, image: &Image) -> Result<Modules> {
        modules(image, self.path.as_deref())
    }
}

/// An edit of modules.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Rewrite {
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
pub struct Repair {
    /// A file or directory on the disk; the whole disk if left out.
    pub path: Option<String>,
}

impl Question for Repair {
    const OP: &'static str = "os9.repair";
    type Answer = Rewrite;

    fn ask(self, image: &Image) -> Result<Rewrite> {
        let survey = image.survey(self.path.as_deref())?;
        let damaged = |file: &ModuleFile| {
            Some(format!("{}: {}", file.path.as_deref().unwrap_or("the file"), file.damage()?))
        };
        let lost = survey.unreadable.iter().map(|lost| format!("{}: {}", lost.path, lost.damage));
        let unrepaired = survey.files.iter().filter_map(damaged).chain(lost).collect();
        Ok(Rewrite { plan: image.repair(&survey)?, unrepaired, evidence: Evidence::Published })
    }
}

impl Planner for Repair {
    fn plan(answer: &Rewrite) -> &Plan {
        &answer.plan
    }
}

/// Change bytes of modules. Give `pokes` or `script`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Poke {
    /// The file or directory that holds the modules; the whole disk if left out.
    pub path: Option<String>,
    /// The bytes to change, in order.
    #[serde(default)]
    pub pokes: Vec<poke::Poke>,
    /// The text of a `modpatch` script.
    pub script: Option<String>,
}

impl Question for Poke {
    const OP: &'static str = "os9.poke";
    type Answer = Rewrite;

    fn ask(self, image: &Image) -> Result<Rewrite> {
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
        Ok(Rewrite { plan, unrepaired: Vec::new(), evidence: Evidence::Published })
    }
}

impl Planner for Poke {
    fn plan(answer: &Rewrite) -> &Plan {
        &answer.plan
    }
}
