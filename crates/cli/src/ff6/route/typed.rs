//! The lists that the route commands take, as people type or paste them.

use luckwright_core::{Error, Result, number, text};
use luckwright_ff6::rules::Pick;
use luckwright_ff6::rules::field::{Counters, Point, Seen};

pub(super) use crate::list::List;

/// Without the quotes and brackets that come along from a forum or a file.
fn bare(typed: &str) -> String {
    let plain = text::as_typed(typed).replace('"', "");
    plain.trim_matches(|c: char| c.is_whitespace() || "[],;'".contains(c)).to_owned()
}

fn words(plain: &str) -> Vec<&str> {
    let words = plain.split(|c: char| c.is_whitespace() || ",;".contains(c));
    words.filter(|word| !word.is_empty()).collect()
}

/// `29, 110 231` or `10-14`.
pub(super) fn seeds(typed: &str) -> Result<List<u8>> {
    let mut seeds = Vec::new();
    for word in words(&bare(typed).replace(" - ", "-")) {
        let range = word.split_once('-').filter(|(first, _)| !first.is_empty());
        let (first, last) = range.unwrap_or((word, word));
        let first: u8 = number::parse(first)?;
        seeds.extend(first..=number::within(number::parse(last)?, first..=255)?);
    }
    Ok(List(seeds))
}

pub(super) fn counters(typed: &str) -> Result<Counters> {
    let plain = bare(typed);
    let words = words(&plain);
    let [step_index, step_salt, pack_index, pack_salt, veldt_index, danger] = words[..] else {
        return Err(Error::new(format!("there are six counters, and this has {}", words.len()))
            .with_help("write them as 134,13,23,13,13,1568, with no comma inside a number"));
    };
    Ok(Counters {
        step_index: number::parse(step_index)?,
        step_salt: number::parse(step_salt)?,
        pack_index: number::parse(pack_index)?,
        pack_salt: number::parse(pack_salt)?,
        veldt_index: number::parse(veldt_index)?,
        danger: number::parse(danger)?,
    })
}

/// `LEG[:STEP]`.
pub(super) fn point(typed: &str) -> Result<Point> {
    let plain = bare(typed);
    let (leg, step) = plain.split_once(':').unwrap_or((&plain, ""));
    let step = given(step).map(number::parse).transpose()?;
    Ok(Point { leg: leg.trim().into(), step })
}

/// One battle, or several with semicolons between. Commas or spaces will do where each has a
/// colon, since no monster's name has one.
pub(super) fn battles(typed: &str) -> Result<List<Seen>> {
    let mut battles: Vec<String> = Vec::new();
    for part in bare(typed).split([';', '\n']).map(str::trim).filter(|part| !part.is_empty()) {
        let words = words(part);
        if words.iter().all(|word| word.trim_matches(':').contains(':')) && !words.is_empty() {
            battles.extend(words.into_iter().map(str::to_owned));
            continue;
        }
        let mut battle = String::new();
        for piece in part.split_inclusive(',') {
            if battle.contains(':') && piece.contains(':') {
                battles.push(std::mem::take(&mut battle));
            }
            battle += piece;
        }
        battles.push(battle);
    }
    if battles.is_empty() {
        return Err(Error::new("there is no battle in it").with_help(BATTLE_HELP));
    }
    battles.iter().map(|typed| battle(&bare(typed))).collect::<Result<_>>().map(List)
}

const BATTLE_HELP: &str =
    "write each battle as 3:22, 3:22:Were-Rat, 3:Were-Rat or Were-Rat, with semicolons between";

/// A leg that is not found may be a battle that was written in some other form.
pub(super) fn with_form(error: Error) -> Error {
    let is_leg = error.key().is_some_and(|key| key.starts_with("seen") && key.ends_with(".leg"));
    match error.help().filter(|_| is_leg) {
        Some(help) => {
            let help = format!("{help} (a battle is written LEG:STEP:FORMATION)");
            error.with_help(help)
        }
        None => error,
    }
}

fn battle(typed: &str) -> Result<Seen> {
    let parts: Vec<&str> = typed.split(':').collect();
    let is_name =
        |part: &str| part.contains(char::is_alphabetic) && number::parse::<i64>(part).is_err();
    let (leg, step, formation) = match parts[..] {
        [leg] => (leg, "", ""),
        [leg, formation] if is_name(formation) => (leg, "", formation),
        [leg, step] => (leg, step, ""),
        [leg, step, formation] => (leg, step, formation),
        _ => {
            let error = Error::new(format!("{} has over three parts", text::quote(typed)));
            return Err(error.with_help(BATTLE_HELP));
        }
    };
    let step = given(step).map(number::parse).transpose();
    Ok(Seen {
        leg: given(leg).map_or_else(Seen::any_leg, Pick::from),
        step: step.map_err(|error| error.with_help(BATTLE_HELP))?,
        formation: given(formation).map(Pick::from),
    })
}

fn given(part: &str) -> Option<&str> {
    Some(part.trim()).filter(|part| !["", "?"].contains(part))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_list_battles_gives_the_same() {
        let seen = |leg: &str, step, formation: Option<&str>| Seen {
            leg: leg.into(),
            step,
            formation: formation.map(Pick::from),
        };
        let counted = [seen("3", Some(22), None), seen("8", Some(5), Some("26"))];
        for typed in
            ["3:22;8:5:26", "3:22, 8:5:26,", "3:22 8:5:26", "“3:22”, “8:5:26”", "3 : 22; 8: 5: 26"]
        {
            assert_eq!(battles(typed).unwrap().0, counted, "{typed}");
        }
        let named = [seen("Mine, top", None, Some("Were-Rat, Repo Man")), seen("?", Some(5), None)];
        assert_eq!(battles("Mine, top:Were–Rat, Repo Man, :5").unwrap().0, named);
        assert!(battles("3:22:Repo Man 8:5").unwrap_err().message().contains("over three parts"));
        assert!(battles(" , ").is_err());
    }

    #[test]
    fn every_way_to_list_numbers_gives_the_same() {
        for typed in
            ["29,30,31,110", "29, 30, 31, 110,", "29 30 31 $6E", "[29–31; 110]", "29 - 31,110"]
        {
            assert_eq!(seeds(typed).unwrap().0, [29, 30, 31, 110], "{typed}");
        }
        assert!(seeds("31-29").is_err() && seeds("-1").is_err());
        assert_eq!(counters("1 2 3; 4, 5, 1568,").unwrap().danger, 1568);
        assert!(counters("1,2,3,4,5,1,568").unwrap_err().message().ends_with("this has 7"));
    }
}
