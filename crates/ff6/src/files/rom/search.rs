//! Finding formations and monsters by name.

use luckwright_core::{Cure, Error, Result, names, number, text};

use super::{FORMATIONS, Rom, variants};
use crate::rules::Pick;
use crate::rules::battle::{Formation, MONSTER_SLOTS};

pub(crate) const MONSTERS: u16 = 384;
/// How many candidates an error offers.
const MAX_OFFERED: usize = 8;

/// A monster's name or part of one, and how many of it, if the user said.
pub(crate) struct Term {
    pub(crate) name: String,
    pub(crate) count: Option<usize>,
}

/// Reads `Lobo, Guard x2`, also as `2x Guard and Lobo` or `Guard; Guard; Lobo`.
pub(crate) fn terms(typed: &str) -> Result<Vec<Term>> {
    let too_many = || Error::new(format!("a formation has at most {MONSTER_SLOTS} monsters"));
    let plain = text::as_typed(typed).replace('"', "").replace(" and ", ",");
    let parts = plain.split([',', '+', ';', '&', '\n']).map(str::trim);
    let mut terms: Vec<Term> = Vec::new();
    for term in parts.filter(|part| !part.is_empty()).map(term) {
        let count = term.count.unwrap_or(1).min(MONSTER_SLOTS + 1);
        match terms.iter_mut().find(|earlier| names::same(&earlier.name, &term.name)) {
            Some(earlier) => earlier.count = Some(earlier.count.unwrap_or(1) + count),
            None => terms.push(term),
        }
        if terms.len() > MONSTER_SLOTS || terms.iter().any(|term| term.count > Some(MONSTER_SLOTS))
        {
            return Err(too_many());
        }
    }
    Ok(terms)
}

/// Reads `Guard`, `Guard x2`, `Guard*2`, `2x Guard` or `2 Guard`.
fn term(typed: &str) -> Term {
    let after = || {
        let (name, count) =
            typed.rsplit_once(" x").or(typed.rsplit_once(" X")).or(typed.rsplit_once('*'))?;
        Some((name, count.trim().parse().ok()?))
    };
    let before = || {
        let (count, name) = typed.split_once(' ')?;
        let name = name.strip_prefix("x ").unwrap_or(name);
        Some((name, count.trim_end_matches(['x', 'X']).parse().ok()?))
    };
    let (name, count) = after().or_else(before).unzip();
    Term { name: name.unwrap_or(typed).trim().to_owned(), count }
}

/// Its monsters' names as they are compared, sorted.
fn roll_call(formation: &Formation) -> Vec<String> {
    let names =
        formation.monsters.iter().map(|monster| monster.name.as_deref().unwrap_or_default());
    let mut names: Vec<String> = names.map(names::normalize).collect();
    names.sort();
    names
}

impl Rom {
    fn formations(&self) -> impl Iterator<Item = Formation> {
        (0..FORMATIONS).filter_map(|id| self.formation(id).ok())
    }

    /// The formations that have every monster named in `typed`, such as `guard x2, lobo`. Part of
    /// a name will do. A number gives that formation, and an empty text all of them.
    ///
    /// # Errors
    /// If a name is part of no monster's.
    pub fn find_formations(&self, typed: &str) -> Result<Vec<Formation>> {
        if let Pick::Number(id) = typed.into() {
            return Ok(vec![self.formation(id)?]);
        }
        let known = self.monster_names();
        let mut wanted = Vec::new();
        for Term { name, count } in terms(typed)? {
            let part = names::normalize(&name);
            if !known.iter().any(|(known, _)| names::normalize(known).contains(&part)) {
                return Err(names::unknown(
                    "monster",
                    &name,
                    known.iter().map(|(name, _)| &**name),
                ));
            }
            wanted.push((part, count));
        }
        let fits = |formation: &Formation| {
            let present = roll_call(formation);
            wanted.iter().all(|(part, count)| {
                let found = present.iter().filter(|name| name.contains(part)).count();
                count.map_or(found > 0, |count| found == count)
            })
        };
        Ok(self.formations().filter(fits).collect())
    }

    /// The formations made of exactly the monsters named, in rising order.
    ///
    /// # Errors
    /// If there is none; the error offers the nearest.
    fn formations_named(&self, typed: &str) -> Result<Vec<Formation>> {
        let copies = |term: Term| vec![names::normalize(&term.name); term.count.unwrap_or(1)];
        let mut wanted: Vec<String> = terms(typed)?.into_iter().flat_map(copies).collect();
        wanted.sort();
        let exact: Vec<Formation> =
            self.formations().filter(|formation| roll_call(formation) == wanted).collect();
        if !exact.is_empty() && !wanted.is_empty() {
            return Ok(exact);
        }
        let loose = terms(typed)?.into_iter().map(|term| term.name).collect::<Vec<_>>().join(",");
        let error = Error::new(format!("no formation is exactly {}", text::quote(typed)));
        Err(match self.find_formations(&loose)?.as_slice() {
            [] => error
                .with_help("look it up among the formations")
                .with_cure(Cure::Ask("ff6.formations")),
            near => error.with_help(format!("did you mean {}?", offer(near))),
        })
    }

    /// The one formation picked, with bit 15 if its number had it.
    pub(crate) fn formation_word(&self, pick: &Pick) -> Result<u16> {
        let name = match pick {
            Pick::Number(word) => return self.formation(variants(*word).start).map(|_| *word),
            Pick::Name(name) => name,
        };
        match self.formations_named(name)?.as_slice() {
            [Formation { id: Some(id), .. }] => Ok(*id),
            several => Err(Error::new(format!("several formations are {}", text::quote(name)))
                .with_help(format!("give one by number: {}", offer(several)))),
        }
    }

    /// The Colosseum keeps its opponent in one byte (`$0206`).
    pub(crate) fn opponent(&self, pick: &Pick) -> Result<u8> {
        let number = match pick {
            Pick::Number(number) => *number,
            Pick::Name(name) => {
                let known = self.monster_names();
                names::lookup("monster", name, known.iter().map(|(name, id)| (&**name, *id)))?
            }
        };
        number::narrow(number.into()).map_err(|_| {
            Error::new(format!("monster {number} cannot fight in the Colosseum"))
                .with_help("only monsters 0 to 255 can")
        })
    }

    fn monster_names(&self) -> Vec<(String, u16)> {
        (0..MONSTERS).filter_map(|number| Some((self.monster_name(number)?, number))).collect()
    }
}

fn offer(formations: &[Formation]) -> String {
    let one = |formation: &Formation| {
        let types: Vec<&str> = formation.types.iter().map(|kind| kind.name()).collect();
        let types = if types.len() == 4 { "any type".to_owned() } else { types.join(", ") };
        format!("{} ({}: {types})", formation.id.unwrap_or_default(), formation.title())
    };
    let mut offers: Vec<String> = formations.iter().take(MAX_OFFERED).map(one).collect();
    if formations.len() > MAX_OFFERED {
        offers.push(format!("{} more", formations.len() - MAX_OFFERED));
    }
    offers.join(" or ")
}
