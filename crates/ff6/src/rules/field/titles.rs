//! Formations by their monsters' names, from a ROM or from the route's own list.

use std::collections::BTreeMap;

use luckwright_core::{Cure, Error, Locate, Result, names, text};

use crate::files::rom::{FORMATIONS, Rom, Term, terms};
use crate::rules::Pick;

#[derive(Clone, Debug)]
pub(crate) struct Titles(BTreeMap<u16, Title>);

#[derive(Clone, Debug)]
struct Title {
    text: String,
    /// Each name as it is compared, and how many there are.
    monsters: Vec<(String, usize)>,
}

impl Title {
    fn new(text: String) -> Self {
        let monster = |term: Term| (names::normalize(&term.name), term.count.unwrap_or(1));
        Self { monsters: terms(&text).unwrap_or_default().into_iter().map(monster).collect(), text }
    }

    fn count(&self, name: &str) -> usize {
        self.monsters.iter().filter(|(own, _)| own == name).map(|(_, count)| count).sum()
    }
}

impl Titles {
    pub(crate) fn new(rom: Option<&Rom>, listed: &BTreeMap<u16, String>) -> Self {
        let in_rom = (0..FORMATIONS).map_while(|id| Some((id, rom?.formation(id))));
        let in_rom = in_rom.filter_map(|(id, formation)| Some((id, formation.ok()?.title())));
        let all = in_rom.chain(listed.clone());
        Self(all.map(|(id, text)| (id, Title::new(text))).collect())
    }

    pub(crate) fn get(&self, id: u16) -> Option<&str> {
        self.0.get(&id).map(|title| title.text.as_str())
    }

    /// The formation with that number, or every one that has the monsters named.
    pub(crate) fn matching(&self, pick: &Pick) -> Result<Vec<u16>> {
        let typed = match pick {
            Pick::Number(id) => return Ok(vec![*id]),
            Pick::Name(typed) if self.0.is_empty() => {
                return Err(Error::new(format!(
                    "{} is not a formation's number",
                    text::quote(typed)
                ))
                .with_help("to use names, give a ROM, or list them under `names` in the route"));
            }
            Pick::Name(typed) => typed,
        };
        let mut wanted = Vec::new();
        for Term { name, count } in terms(typed)? {
            let key = names::normalize(&name);
            if self.0.values().all(|title| title.count(&key) == 0) {
                return Err(self.unknown_monster(&name));
            }
            wanted.push((key, count));
        }
        let fits = |title: &Title| {
            let has = |(name, count): &(String, Option<usize>)| {
                count.map_or(title.count(name) > 0, |count| title.count(name) == count)
            };
            !wanted.is_empty() && wanted.iter().all(has)
        };
        let ids: Vec<u16> =
            self.0.iter().filter(|(_, title)| fits(title)).map(|(id, _)| *id).collect();
        if ids.is_empty() {
            return Err(Error::new(format!("no formation has {}", text::quote(typed)))
                .with_help("look it up among the formations")
                .with_cure(Cure::Ask("ff6.formations")));
        }
        Ok(ids)
    }

    /// Sorted, and without repeats.
    pub(crate) fn matching_any(&self, picks: &[Pick]) -> Result<Vec<u16>> {
        let mut ids = std::collections::BTreeSet::new();
        for (position, pick) in picks.iter().enumerate() {
            ids.extend(self.matching(pick).at(position)?);
        }
        Ok(ids.into_iter().collect())
    }

    /// The monsters that all of these formations have, each with every formation that has it.
    pub(crate) fn shared_monsters(&self, ids: &[u16]) -> Vec<(String, Vec<u16>)> {
        let first = ids.first().and_then(|&id| terms(self.get(id)?).ok());
        let shared = |Term { name, .. }: Term| {
            let holders = self.matching(&Pick::Name(name.clone())).ok()?;
            ids.iter().all(|id| holders.contains(id)).then_some((name, holders))
        };
        first.into_iter().flatten().filter_map(shared).collect()
    }

    /// A table from formations' numbers or names, by number. Of several names that fit a formation
    /// the greatest value counts, and its number, being more exact, has the last word.
    pub(crate) fn by_number(&self, table: &BTreeMap<String, u32>) -> Result<BTreeMap<u16, u32>> {
        let mut values = BTreeMap::new();
        let mut numbered = Vec::new();
        for (key, &value) in table {
            match Pick::from(key.as_str()) {
                Pick::Number(id) => numbered.push((id, value)),
                name => {
                    for id in self.matching(&name).at(key.as_str())? {
                        let known = values.entry(id).or_insert(value);
                        *known = value.max(*known);
                    }
                }
            }
        }
        values.extend(numbered);
        Ok(values)
    }

    /// The one formation that a pack's entry means: the only match, or the only exact one.
    pub(crate) fn one(&self, pick: &Pick) -> Result<u16> {
        let mut ids = self.matching(pick)?;
        let size = |title: &Title| title.monsters.iter().map(|(_, count)| count).sum::<usize>();
        let typed = Title::new(pick.to_string());
        let exact = |id: &u16| self.0.get(id).is_some_and(|title| size(title) == size(&typed));
        if ids.iter().any(exact) {
            ids.retain(exact);
        }
        match ids.as_slice() {
            [id] => Ok(*id),
            _ => Err(Error::new(format!("several formations are {}", text::quote(&typed.text)))
                .with_help(format!("give one by number: {:?}", &ids[..ids.len().min(12)]))),
        }
    }

    fn unknown_monster(&self, name: &str) -> Error {
        let all = self.0.values().flat_map(|title| terms(&title.text).unwrap_or_default());
        let known: std::collections::BTreeSet<String> = all.map(|term| term.name).collect();
        names::unknown("monster", name, known.iter().map(String::as_str))
    }
}
