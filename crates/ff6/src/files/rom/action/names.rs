//! Items, moves and monsters by name.

use luckwright_core::{Error, Result, names, number, text as words};

use super::super::{MONSTERS, Region, Rom, text};
use crate::files::characters::NOTHING;
use crate::rules::Pick;
use crate::rules::action::Named;

const FIRST_ESPER: u8 = 54;
const FIRST_SKILL: u8 = 81;

impl Rom {
    pub(crate) fn item_named(&self, number: u8) -> Named {
        // The first byte is an icon.
        let name = self.record(Region::ItemNames, number).and_then(|name| text::name(&name[1..]));
        Named::numbered(number, name.as_deref())
    }

    /// The item in a slot that may be empty.
    pub(crate) fn held_item(&self, number: u8) -> Option<Named> {
        (number != NOTHING).then(|| self.item_named(number))
    }

    pub(crate) fn items_named(&self) -> Vec<Named> {
        (0..NOTHING).map(|number| self.item_named(number)).collect()
    }

    pub(crate) fn move_named(&self, number: u8) -> Named {
        let codes = match number {
            FIRST_SKILL.. => self.record(Region::SkillNames, number - FIRST_SKILL),
            FIRST_ESPER.. => self.record(Region::EsperNames, number - FIRST_ESPER),
            _ => self.record(Region::MagicNames, number).map(|name| &name[1..]),
        };
        Named::numbered(number, codes.and_then(text::name).as_deref())
    }

    pub(crate) fn find_item(&self, given: &Named) -> Result<Named> {
        find("item", given, |number| self.item_named(number))
    }

    pub(crate) fn find_move(&self, given: &Named) -> Result<Named> {
        find("move", given, |number| self.move_named(number))
    }

    pub(crate) fn find_monster(&self, pick: &Pick) -> Result<u16> {
        self.find_monster_below(pick, MONSTERS)
    }

    pub(super) fn find_monster_below(&self, pick: &Pick, end: u16) -> Result<u16> {
        let typed = match pick {
            Pick::Number(id) => return number::within(*id, 0..=end - 1),
            Pick::Name(typed) => typed,
        };
        let known: Vec<(u16, String)> =
            (0..end).filter_map(|id| Some((id, self.monster_name(id)?))).collect();
        let about = |id: u16| {
            let fighter = self.monster_profile(id).unwrap_or_default().fighter;
            format!("{id} (level {}, {} HP)", fighter.level, fighter.hp)
        };
        only_one("monster", typed, &known, about)
    }
}

fn find(noun: &str, given: &Named, named: impl Fn(u8) -> Named) -> Result<Named> {
    if let Some(number) = given.number {
        return Ok(named(number));
    }
    let entry = |number: u8| Some((number, named(number).name()?.to_owned()));
    let known: Vec<(u8, String)> = (0..=u8::MAX).filter_map(entry).collect();
    only_one(noun, &given.label(noun), &known, |number| number.to_string()).map(named)
}

/// The number of the one thing with this name. `about` tells namesakes apart.
fn only_one<T: Copy>(
    noun: &str,
    typed: &str,
    known: &[(T, String)],
    about: impl Fn(T) -> String,
) -> Result<T> {
    let namesakes = known.iter().filter(|(_, name)| names::same(name, typed));
    match namesakes.map(|&(number, _)| number).collect::<Vec<T>>().as_slice() {
        [] => Err(names::unknown(noun, typed, known.iter().map(|(_, name)| name.as_str()))),
        [number] => Ok(*number),
        several => {
            let offers: Vec<String> = several.iter().copied().map(about).collect();
            Err(Error::new(format!("several {noun}s are called {}", words::quote(typed)))
                .with_help(format!("give one by number: {}", offers.join(" or "))))
        }
    }
}
