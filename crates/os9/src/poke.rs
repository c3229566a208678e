//! Changing bytes of modules, with the old values checked and parity and CRC kept right.

use std::collections::{BTreeMap, HashMap, HashSet};

use luckwright_core::{Cure, Error, Locate, Result, names, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::module::{self, Module, PARITY_OFFSET};
use crate::{Change, Entry, Image, ModuleFile, Survey, name};

/// The most pokes in one edit.
pub(crate) const MAX_POKES: usize = 100_000;

/// `$87CD` and the length, which make a module what it is and say where its CRC lies.
const FRAME_BYTES: usize = 4;

/// One byte of a module to change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Poke {
    /// The module's name, in any case. It may be left out where there is only one module.
    pub module: Option<String>,
    /// The offset from the start of the module.
    pub offset: u16,
    /// The value that must be there.
    pub old: u8,
    /// The value to put there.
    pub new: u8,
}

/// A module that an edit changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Edited {
    /// The path of its file; none for a bare module file.
    pub path: Option<String>,
    /// Its name before the edit.
    pub name: String,
    /// Its CRC before.
    pub old_crc: u32,
    /// Its CRC after.
    pub new_crc: u32,
    #[serde(skip)]
    entry: Option<Entry>,
}

/// What an edit of modules comes to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Plan {
    /// The modules that it concerns.
    pub modules: Vec<Edited>,
    /// Every byte of the image that changes.
    pub changes: Vec<Change>,
    /// The same edit with each module named and any new parity spelt out, as `modpatch` needs it.
    #[serde(skip)]
    pub script: Vec<Poke>,
}

impl Plan {
    /// Checks that an image with the changes made holds each module, good and with its new CRC.
    ///
    /// # Errors
    /// If it does not.
    pub fn confirm(&self, result: &Image) -> Result<()> {
        for in_file in self.modules.chunk_by(|a, b| a.entry == b.entry) {
            let file = result.module_file(in_file[0].entry.as_ref())?;
            let good = file.contents.modules.iter().filter(|module| module.is_good());
            let crcs: HashSet<u32> = good.map(|module| module.crc).collect();
            if let Some(lost) = in_file.iter().find(|edited| !crcs.contains(&edited.new_crc)) {
                let name = text::quote(&lost.name);
                return Err(Error::new(format!("module {name} did not read back as planned")));
            }
        }
        Ok(())
    }
}

/// Plans pokes, in order and all or none, on the modules at or under `path`.
///
/// A poke of the parity or the CRC has its old value checked, but gives way to the right value.
///
/// # Errors
/// Under the index of the poke at fault, if its module is missing, is not the only one of its name
/// or was bad already, or if the old value is not there.
pub fn plan(image: &Image, path: Option<&str>, pokes: &[Poke]) -> Result<Plan> {
    if pokes.len() > MAX_POKES {
        return Err(Error::limit(format!("there are more than {MAX_POKES} changes")));
    }
    let survey = image.survey(path)?;
    let modules: Vec<(&ModuleFile, &Module)> = survey.modules().collect();
    let mut by_name: HashMap<Option<String>, Vec<usize>> = HashMap::new();
    for (index, (_, module)) in modules.iter().enumerate() {
        by_name.entry(Some(module.name.to_ascii_lowercase())).or_default().push(index);
        by_name.entry(None).or_default().push(index);
    }
    let mut copies: BTreeMap<usize, Vec<u8>> = BTreeMap::new();
    for (number, poke) in pokes.iter().enumerate() {
        let named = by_name.get(&poke.module.as_deref().map(str::to_ascii_lowercase));
        let index = match named.map_or(&[][..], Vec::as_slice) {
            &[index] => index,
            found => return Err(unclear(&survey, &modules, found, poke).at(number)),
        };
        let (file, module) = modules[index];
        module.require_good().at(number)?;
        let copy = copies.entry(index).or_insert_with(|| file.bytes_of(module).to_vec());
        make(poke, module, copy).at(number)?;
    }
    let edits = copies.into_iter().map(|(index, copy)| (modules[index].0, modules[index].1, copy));
    finish(image, edits.collect())
}

impl Image<'_> {
    /// Plans to renew the parity and CRC of each bad module in a survey of this image. Whatever
    /// damage made them bad stays, and can no longer be seen.
    ///
    /// # Errors
    /// If a sector that must change has a bad CRC or also belongs to something else.
    pub fn repair(&self, survey: &Survey) -> Result<Plan> {
        let bad = survey.modules().filter(|(_, module)| !module.is_good());
        let copies = bad.map(|(file, module)| (file, module, file.bytes_of(module).to_vec()));
        finish(self, copies.collect())
    }
}

/// Seals edited copies of modules and works out what changes.
pub(crate) fn finish(
    image: &Image,
    mut edits: Vec<(&ModuleFile, &Module, Vec<u8>)>,
) -> Result<Plan> {
    let (mut modules, mut script) = (Vec::new(), Vec::new());
    for (file, module, copy) in &mut edits {
        module::seal(copy);
        let before = file.bytes_of(module);
        let differing = (0..module.crc_offset()).filter(|&at| before[at] != copy[at]);
        script.extend(differing.map(|at| Poke {
            module: Some(module.name.clone()),
            offset: at as u16,
            old: before[at],
            new: copy[at],
        }));
        modules.push(Edited {
            path: file.path.clone(),
            name: module.name.clone(),
            entry: file.entry.clone(),
            old_crc: module.crc,
            new_crc: crate::big_endian(&copy[module.crc_offset()..]),
        });
    }
    Ok(Plan { modules, script, changes: image.rewrite(&edits)? })
}

fn make(poke: &Poke, module: &Module, copy: &mut [u8]) -> Result<()> {
    let &Poke { offset, old, new, .. } = poke;
    let name = text::quote(&module.name);
    let Some(byte) = copy.get_mut(usize::from(offset)) else {
        return Err(Error::new(format!("offset ${offset:04X} lies outside module {name}"))
            .with_help(format!("use $0004 to ${:04X}", module.size - 1)));
    };
    if *byte != old {
        let help = match usize::from(offset) {
            _ if *byte == new => "this change has been made already",
            _ if format!("{byte:X}") == old.to_string() => {
                "a number is decimal unless it starts with 0x or $, so check the new value too"
            }
            PARITY_OFFSET => "leave the parity out, as it is renewed anyway",
            _ => "the change may be meant for another edition",
        };
        let found = format!("module {name} has ${byte:02X} at ${offset:04X}, not ${old:02X}");
        return Err(Error::new(found).with_help(help));
    }
    if usize::from(offset) < FRAME_BYTES && old != new {
        return Err(Error::new("a module's first four bytes, $87CD and its length, cannot change")
            .with_help("a module of another length must be assembled anew"));
    }
    *byte = new;
    Ok(())
}

/// Why a poke does not name exactly one module.
fn unclear(
    survey: &Survey,
    modules: &[(&ModuleFile, &Module)],
    found: &[usize],
    poke: &Poke,
) -> Error {
    let module_names = modules.iter().map(|(_, module)| module.name.as_str());
    match (&poke.module, found) {
        (Some(name), []) if !modules.is_empty() => names::unknown("module", name, module_names),
        (_, []) => {
            let damage = survey.files.iter().find_map(ModuleFile::damage);
            Error::new(damage.unwrap_or_else(|| "there is no module here".to_owned()))
        }
        (None, _) => {
            Error::new(format!("there are several modules: {}", name::listed(module_names)))
                .with_help("name one")
                .with_cure(Cure::SetKey("module"))
        }
        (Some(name), _) => several(name, found.iter().map(|&index| modules[index].0)),
    }
}

pub(crate) fn several<'a>(
    name: &str,
    files: impl ExactSizeIterator<Item = &'a ModuleFile>,
) -> Error {
    let paths = name::listed(files.map(|file| file.path.as_deref().unwrap_or("the file")));
    Error::new(format!("several modules are named {}, in {paths}", text::quote(name)))
        .with_help("give the path of a file that holds just one")
}
