//! The route files of encrouter (github.com/abyssonym/encrouter), turned into routes.

mod legs;
mod lines;

use std::collections::{BTreeMap, BTreeSet};

use luckwright_core::{Error, Result, text};
use luckwright_request::MAX_DOCUMENT_BYTES;

use super::rom::{Rom, variants};
use crate::plan::resets::{HALF_RESET_FRAMES, RESET_FRAMES};
use crate::rules::field::{Costs, Leg, LegKind, MAX_LEGS, Route};
use legs::{Builder, pack_words};
use lines::Line;

/// A longer comment is a remark, and no name for a leg.
const MAX_NAME_CHARS: usize = 40;
const MAX_TITLE_CHARS: usize = 100;

const STEP_FRAMES: u32 = 16;
/// About the median of the battles that were fled.
const BATTLE_FRAMES: u32 = 690;
const WORLD_MENU_FRAMES: u32 = 78;
/// Not measured: it makes one long detour cheaper than several short ones.
const DETOUR_FRAMES: u32 = 30;

/// The route that a file describes, with names and costs added, and what had to be assumed.
pub(crate) fn import(file: &[u8], rom: &Rom) -> Result<(Route, Vec<String>)> {
    if file.len() > MAX_DOCUMENT_BYTES {
        return Err(Error::limit("an encrouter file may have at most 1 MiB")
            .with_help("check that this is the right file"));
    }
    let text = text::decode(file)?;
    let lines: Vec<(usize, &str)> =
        (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty()).collect();
    let last = lines.iter().rposition(|(_, line)| !line.starts_with('#'));

    let mut builder = Builder::new(rom);
    let mut title = None;
    let mut name = None;
    for (position, &(number, line)) in lines.iter().enumerate() {
        if let Some(comment) = line.strip_prefix('#') {
            let comment = text::printable(&text::as_typed(comment));
            let comment = comment.trim_matches(['#', '-', '=', ' ']).to_owned();
            let length = comment.chars().count();
            if position == 0 && length > MAX_NAME_CHARS {
                title = Some(comment.chars().take(MAX_TITLE_CHARS).collect());
            } else if (1..=MAX_NAME_CHARS).contains(&length) && Line::parse(&comment).is_err() {
                name = Some(comment);
            }
            continue;
        }
        let first_leg = builder.route.legs.len();
        let added = Line::parse(line).and_then(|line| builder.add(line, Some(position) != last));
        added.map_err(|error| {
            let message = format!("line {number}, {}: {}", text::quote(line), error.message());
            error.reworded(message)
        })?;
        if builder.route.legs.len() > MAX_LEGS {
            return Err(Error::limit(format!(
                "by line {number}, the route has over {MAX_LEGS} legs"
            ))
            .with_help("split the file at a reset"));
        }
        for leg in &mut builder.route.legs[first_leg..] {
            leg.name.clone_from(&name);
        }
    }

    let mut route = builder.route;
    if route.legs.is_empty() {
        return Err(Error::new("the file has no walk and no battle")
            .with_help("give a route of encrouter's, with lines such as `39 40 29`"));
    }
    route.title = title;
    finish(&mut route, rom);
    let assumptions = assumptions(&route);
    Ok((route, assumptions))
}

/// Adds what lets the route be read and planned with no ROM.
fn finish(route: &mut Route, rom: &Rom) {
    let words = route.legs.iter().flat_map(|leg| pack_words(leg, rom));
    let met: BTreeSet<u16> = words.flat_map(variants).collect();
    if route.veldt_grows {
        route.veldt_barred =
            met.iter().copied().filter(|&id| !rom.joins_veldt(id)).map(Into::into).collect();
    }
    let title = |id: u16| {
        Some((id, rom.formation(id).ok()?.title())).filter(|(_, title)| !title.is_empty())
    };
    route.names = met.into_iter().filter_map(title).collect();

    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for leg in &mut route.legs {
        let name = leg.name.take().unwrap_or_else(|| plain_name(leg, rom));
        let count = counts.entry(name.to_lowercase()).or_default();
        *count += 1;
        // A name that is a number would be taken for another leg's.
        let is_plain = *count == 1 && name.contains(char::is_alphabetic);
        leg.name = Some(if is_plain { name } else { format!("{name} #{count}") });
    }
    route.costs = Some(Costs {
        step: STEP_FRAMES,
        detour: DETOUR_FRAMES,
        battle: BATTLE_FRAMES,
        reset: Some(RESET_FRAMES),
        half_reset: Some(HALF_RESET_FRAMES),
        open_menu: Some(WORLD_MENU_FRAMES),
        ..Costs::default()
    });
}

/// For a leg under no comment.
fn plain_name(leg: &Leg, rom: &Rom) -> String {
    let first =
        pack_words(leg, rom).first().and_then(|&word| rom.formation(variants(word).start).ok());
    let monsters = first.map(|formation| formation.title()).filter(|title| !title.is_empty());
    match leg.kind {
        _ if leg.is_ride => "Lete River".to_owned(),
        _ if leg.veldt => "Veldt".to_owned(),
        LegKind::Event => monsters.unwrap_or_else(|| "Scripted battle".to_owned()),
        LegKind::Save => "Save point".to_owned(),
        LegKind::Field => "Field".to_owned(),
        _ => "World map".to_owned(),
    }
}

fn assumptions(route: &Route) -> Vec<String> {
    let any = |test: fn(&Leg) -> bool| route.legs.iter().any(test);
    let costs = format!(
        "encrouter's prices are built in, so the costs are measured ones: {STEP_FRAMES} frames a \
         step, {BATTLE_FRAMES} a battle fled, {RESET_FRAMES} a reset, {HALF_RESET_FRAMES} a half reset \
         and {WORLD_MENU_FRAMES} the menu. The {DETOUR_FRAMES} for each detour is a guess. Time your own"
    );
    let assumed = [
        (true, "the file has no start: give a `seed`. Danger starts at 0, as in encrouter"),
        (true, costs.as_str()),
        (
            any(|leg| leg.max_extra_steps.is_some()),
            "a walk of 2 steps or more may take up to 64 extra, or 256 where battles are required",
        ),
        (
            any(|leg| leg.battle_percent.is_some()),
            "a weight W became a `battle_percent` of 85 + 15 W, since it scales only part of a battle's price",
        ),
        (
            any(|leg| !leg.stale.is_empty()),
            "the file names no zones, so each change of rate on the world map starts one. Only its \
             rate is held until a battle or the menu, where the game holds its pack too",
        ),
        (
            any(|leg| leg.is_ride),
            "the ride may take any drift from 10 to 255, as if you could reach each of them. For a \
             ride that anyone can follow, put `hold_down` in place of `drift` and `max_drift`, and \
             allow more resets or battles; `drifts` lists your own",
        ),
        (
            any(|leg| leg.kind == LegKind::Save),
            "a `reset` line allows up to 5 resets and 13 half resets, and `lete` 2 of each",
        ),
        (
            route.veldt_grows,
            "the Veldt list starts empty and grows. The first Veldt walk is the one before Gau can \
             be fed; a later one needs 2 battles, or 3 where a Rage is sought",
        ),
    ];
    assumed.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.to_owned()).collect()
}
