//! Two patches for Epyx's Rogue: one opens its debug mode, and one lets it restore saved games.
//!
//! The game tests a flag at `$26BC` and branches to the debug mode if it is not zero (`BNE`, `$26`).
//! The patch makes it branch always (`BRA`, `$20`).
//!
//! Two NitrOS-9 builds change directory as they start, and so lose the pointer to their arguments,
//! which name the saved game. The cure puts `NOP`s in place of that call.

use luckwright_core::{Cure, Error, Evidence, Result, text};
use schemars::JsonSchema;
use serde::Serialize;

use crate::module::{self, Module};
use crate::{Image, ModuleFile, Survey, poke};

/// Where the game is on its own disk.
pub const USUAL_PATH: &str = "CMDS/ROGUE";

const MODULE_NAME: &str = "rogue";
const RETAIL_OFFSET: usize = 0x4AA9;
const BNE: u8 = 0x26;
const BRA: u8 = 0x20;
const BEFORE_SITE: [u8; 3] = [0x7D, 0x26, 0xBC];
const AFTER_SITE: [u8; 7] = [0x01, 0x39, 0x34, 0x76, 0xCE, 0x26, 0xCB];

/// The call that changes directory, and where `nitros9` and `nitros9_sound` have it.
const CHANGE_DIRECTORY: [u8; 9] = [0x30, 0x8D, 0x00, 0xA6, 0x86, 0x01, 0x10, 0x3F, 0x86];
const CHANGE_DIRECTORY_OFFSETS: [usize; 2] = [0x1B, 0x20];
const NOPS: [u8; 9] = [0x12; 9];

/// Whether a build that has the bug restores saved games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RestoreState {
    /// It starts a new game instead.
    Broken,
    /// It has been cured.
    Cured,
}

/// The nine bytes that keep a build from restoring saved games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RestoreSite {
    /// Their offset from the start of the module.
    pub offset: usize,
    /// Whether they are still there.
    pub state: RestoreState,
}

/// How a copy of the game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    /// `$26`, with a good CRC.
    Unpatched,
    /// `$20`, with a good CRC.
    Patched,
    /// `$20`, with the CRC of `$26`, as a disk editor leaves it. OS-9 will not load it.
    HalfPatched,
}

/// How the byte to change was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum FoundBy {
    /// By the instructions around it.
    Context,
    /// By the retail offset alone, as those instructions are nowhere in the module.
    Offset,
}

/// The byte to change, and how it stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Site {
    /// The path of the game's file in stored case; none for a bare module file.
    pub path: Option<String>,
    /// The module's name.
    pub module: String,
    /// The byte's offset from the start of the module.
    pub offset: usize,
    /// How it was found.
    pub found_by: FoundBy,
    /// Whether it is patched.
    pub state: State,
}

impl Site {
    /// How it is known that this byte guards the debug mode.
    pub fn evidence(&self) -> Evidence {
        match self.found_by {
            FoundBy::Context => Evidence::OriginalCode,
            FoundBy::Offset => Evidence::Published,
        }
    }
}

/// A copy of the game that is fit to be patched or unpatched.
#[derive(Clone, Debug)]
pub struct Game {
    file: ModuleFile,
    module: Module,
    site: Site,
}

impl Game {
    /// Finds the game in the file at `path`, else in `CMDS/ROGUE`, else as the one module named
    /// `rogue`.
    ///
    /// # Errors
    /// If it is not there, is damaged, or has another byte at the site.
    pub fn find(image: &Image, path: Option<&str>) -> Result<Self> {
        let is_file = |path: &&str| {
            image.disk().is_some_and(|disk| disk.find(path).is_ok_and(|file| !file.is_directory))
        };
        let path = path.or(Some(USUAL_PATH).filter(is_file));
        let survey = image.survey(path)?;
        let (file, module) = choose(&survey, path.filter(is_file).is_some())?;
        let bytes = file.bytes_of(module);
        let (offset, found_by) = locate(module, bytes)?;
        let state = state(module, bytes, offset)?;
        let (path, name) = (file.path.clone(), module.name.clone());
        let site = Site { path, module: name, offset, found_by, state };
        Ok(Self { file: file.clone(), module: module.clone(), site })
    }

    /// The byte to change, and how it stands.
    pub fn site(&self) -> &Site {
        &self.site
    }

    /// What is wrong elsewhere in the game's file, which does not stop the patch.
    pub fn damage(&self) -> Option<String> {
        self.file.damage()
    }

    /// Plans the patch on the image that the game was found in. A patched game needs no changes.
    ///
    /// # Errors
    /// If a sector that must change has a bad CRC or also belongs to something else.
    pub fn patch(&self, image: &Image) -> Result<poke::Plan> {
        self.set(image, self.site.offset, &[BRA])
    }

    /// Plans to take the patch out again.
    ///
    /// # Errors
    /// As [`Game::patch`].
    pub fn undo(&self, image: &Image) -> Result<poke::Plan> {
        self.set(image, self.site.offset, &[BNE])
    }

    /// Where this build has, or had, the bug that keeps it from restoring; `None` for other builds.
    pub fn restore_site(&self) -> Option<RestoreSite> {
        let code = &self.file.bytes_of(&self.module)[..self.module.crc_offset()];
        let states = [(CHANGE_DIRECTORY, RestoreState::Broken), (NOPS, RestoreState::Cured)];
        states.into_iter().find_map(|(bytes, state)| {
            let is_here = |&offset: &usize| code.get(offset..offset + bytes.len()) == Some(&bytes);
            let offset = CHANGE_DIRECTORY_OFFSETS.into_iter().find(is_here)?;
            Some(RestoreSite { offset, state })
        })
    }

    /// Plans the cure of that bug, or its undoing. The debug mode is left as it is.
    ///
    /// # Errors
    /// If the module has neither the old bytes nor the cure; otherwise as [`Game::patch`].
    pub fn set_restore(&self, image: &Image, state: RestoreState) -> Result<poke::Plan> {
        let Some(RestoreSite { offset, .. }) = self.restore_site() else {
            let name = text::quote(&self.module.name);
            let problem = format!(
                "module {name} has neither 30 8D 00 A6 86 01 10 3F 86 nor its cure at $001B or $0020"
            );
            return Err(Error::new(problem).with_help(
                "only the builds nitros9 and nitros9_sound need this; the others restore as they are",
            ));
        };
        self.set(
            image,
            offset,
            if state == RestoreState::Cured { &NOPS } else { &CHANGE_DIRECTORY },
        )
    }

    fn set(&self, image: &Image, offset: usize, new: &[u8]) -> Result<poke::Plan> {
        let mut bytes = self.file.bytes_of(&self.module).to_vec();
        bytes[offset..][..new.len()].copy_from_slice(new);
        poke::finish(image, vec![(&self.file, &self.module, bytes)])
    }
}

/// The module named `rogue`. In one file, a renamed module is known by its code or its file's path.
fn choose(survey: &Survey, is_named_file: bool) -> Result<(&ModuleFile, &Module)> {
    let is_rogue = |(_, module): &(_, &Module)| module.name.eq_ignore_ascii_case(MODULE_NAME);
    let named: Vec<_> = survey.modules().filter(is_rogue).collect();
    let is_one_file = is_named_file || survey.files.iter().any(|file| file.path.is_none());
    let renamed = || {
        let has_site =
            |(file, module): &(&ModuleFile, &Module)| !sites(file.bytes_of(module)).is_empty();
        survey.modules().find(has_site).or(survey.modules().next().filter(|_| is_named_file))
    };
    match named[..] {
        [one] => Ok(one),
        [] => is_one_file.then(renamed).flatten().ok_or_else(|| not_found(survey, is_one_file)),
        _ => Err(poke::several(MODULE_NAME, named.iter().map(|&(file, _)| file))),
    }
}

fn not_found(survey: &Survey, is_one_file: bool) -> Error {
    if is_one_file {
        let file = &survey.files[0];
        let fault = file.damage().unwrap_or_else(|| "it has no module named `rogue`".to_owned());
        return Error::new(format!("Rogue was not found in {}: {fault}", file.label()));
    }
    let error = Error::new(format!(
        "Rogue was not found: there is no {USUAL_PATH}, and no other file has a module named `rogue`"
    ));
    match survey.unreadable.first() {
        Some(lost) => error.with_help(format!(
            "{} could not be searched, as {}",
            text::quote(&lost.path),
            lost.damage
        )),
        None => error.with_help("look at the disk's modules").with_cure(Cure::Ask("os9.ident")),
    }
}

/// The offsets that have the site's instructions around them.
fn sites(module: &[u8]) -> Vec<usize> {
    let windows = module.windows(BEFORE_SITE.len() + 1 + AFTER_SITE.len()).enumerate();
    let fitting =
        windows.filter(|(_, code)| code.starts_with(&BEFORE_SITE) && code.ends_with(&AFTER_SITE));
    fitting.map(|(start, _)| start + BEFORE_SITE.len()).collect()
}

fn locate(module: &Module, bytes: &[u8]) -> Result<(usize, FoundBy)> {
    let name = text::quote(&module.name);
    let refusal = match sites(&bytes[..module.crc_offset()])[..] {
        [offset] => return Ok((offset, FoundBy::Context)),
        [] if RETAIL_OFFSET < module.crc_offset() => return Ok((RETAIL_OFFSET, FoundBy::Offset)),
        [] => format!(
            "offset ${RETAIL_OFFSET:04X} lies outside module {name}, which has {} bytes",
            module.size
        ),
        [first, second, ..] => format!(
            "module {name} has the debug test more than once, at ${first:04X} and ${second:04X}"
        ),
    };
    module.require_good()?;
    Err(unknown_edition(refusal))
}

fn state(module: &Module, bytes: &[u8], offset: usize) -> Result<State> {
    if module.parity_ok && !module.crc_ok && bytes[offset] == BRA {
        let mut original = bytes.to_vec();
        original[offset] = BNE;
        if module::read(&original)?.is_good() {
            return Ok(State::HalfPatched);
        }
    }
    module.require_good()?;
    match bytes[offset] {
        BNE => Ok(State::Unpatched),
        BRA => Ok(State::Patched),
        other => Err(unknown_edition(format!(
            "module {} has the unexpected byte ${other:02X} at ${offset:04X}, not $26 or $20",
            text::quote(&module.name)
        ))),
    }
}

fn unknown_edition(message: String) -> Error {
    Error::new(message).with_help("this is not a known edition, but there are two ways into the debug mode that need no patch").with_cure(Cure::Ask("rogue.debug"))
}
