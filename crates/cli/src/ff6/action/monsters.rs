//! `luckwright ff6 monsters`.

use luckwright_core::{Odds, Result};
use luckwright_ff6::odds::monsters::{ItemChance, MonsterEntry};
use luckwright_ff6::ops::{MonstersReply, MonstersRequest};
use luckwright_ff6::rules::Pick;
use luckwright_ff6::rules::action::Elements;

use super::parts::independent;
use crate::args;
use crate::ff6::files::RomArg;
use crate::ff6::list;
use crate::report::{Cell, Report, Table};
use crate::ui::{Exit, Ui};

const AFTER_HELP: &str = "\
Examples:
  luckwright ff6 monsters --rom ff6.sfc --level 20 --format markdown
  luckwright ff6 monsters --rom ff6.sfc --level 7 --item Potion
  luckwright ff6 monsters Guard --rom ff6.sfc --all-levels";

/// With more monsters than this, people are shown only some of the levels.
const MAX_AT_EVERY_LEVEL: usize = 4;
const SOME_LEVELS: [usize; 8] = [1, 10, 20, 30, 40, 50, 70, 99];

/// Each monster's stats, steals, drops and Metamorph items, with their true odds
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// Only the monsters with this in their name, or the one with this number
    text: Option<Pick>,
    /// Only those that can give this item, the likeliest first; part of a name will do
    #[arg(long, value_name = "ITEM")]
    item: Option<Pick>,
    /// The thief's level, 1 to 99, which the odds of a steal depend on
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    level: Option<u8>,
    /// The thief wears a Sneak Ring
    #[arg(long)]
    sneak_ring: bool,
    /// Give the odds of each steal at every level
    #[arg(long, conflicts_with = "level")]
    all_levels: bool,
    #[command(flatten)]
    rom: RomArg,
}

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let Self { text, item, level, sneak_ring, all_levels, rom } = self;
        let rom_base64 = Some(rom.require(ui, "the monsters")?);
        let reply =
            ui.ask(MonstersRequest { rom_base64, text, item, level, sneak_ring, all_levels })?;
        let monsters = &reply.monsters;
        let mut report = Report::new();
        if let Some(reason) = &reply.no_answer {
            report.no_answer(format!("Nothing is found: {reason}."));
        } else if all_levels && (ui.is_csv() || monsters.len() <= MAX_AT_EVERY_LEVEL) {
            report.table(every_level(monsters));
        } else if all_levels {
            report.table(some_levels(monsters)).text(
                "Under each level of the thief: the rare steals + the common ones, of 256. CSV and \
                 JSON have all 99 levels.",
            );
        } else {
            if ui.is_csv() || reply.items.is_some() {
                report.table(by_item(&reply));
            } else {
                report.table(stats(monsters)).table(by_monster(monsters));
            }
            report.text(match level {
                Some(level) => {
                    format!("Odds are of 256, for one try. The thief is of level {level}.")
                }
                None => "Odds are of 256, for one try. For those of steals, add --level.".into(),
            });
            report.warn_in_csv(level.is_none().then_some("For the odds of steals, add --level."));
        }
        ui.show(&reply, report.evidence(reply.evidence).warn(&reply.notes))
    }
}

const STATS: [&str; 9] =
    ["Speed", "Power", "Magic", "Def", "M.Def", "M.Block", "Weak to", "Absorbs", "Ignores"];

fn stat_cells(monster: &MonsterEntry) -> impl Iterator<Item = Cell> {
    let MonsterEntry { speed, power, magic, defense, magic_defense, mblock, .. } = *monster;
    let elements = |elements: Elements| Cell::from(list(elements.iter()));
    let numbers = [speed, power, magic, defense, magic_defense, mblock].map(Cell::from);
    numbers.into_iter().chain([monster.weak, monster.absorbs, monster.ignores].map(elements))
}

const WHO: [&str; 4] = ["No.", "Monster", "Level", "HP"];

fn who(monster: &MonsterEntry) -> [Cell; 4] {
    [monster.id.into(), (&monster.name).into(), monster.level.into(), monster.hp.into()]
}

fn stats(monsters: &[MonsterEntry]) -> Table {
    let mut table = Table::new(WHO.into_iter().chain(STATS)).last_only_in_csv(2);
    for monster in monsters {
        table.row(who(monster).into_iter().chain(stat_cells(monster)));
    }
    table
}

fn by_monster(monsters: &[MonsterEntry]) -> Table {
    let item = |item: &ItemChance| match item.odds {
        Some(odds) => format!("{} ({})", item.name, odds.hits()),
        None => format!("{} ({})", item.name, item.slot),
    };
    let items = |items: &Vec<ItemChance>| Cell::from(list(items.iter().map(item)));
    let mut table = Table::new(["No.", "Monster", "Steal", "Drop", "Metamorph"]);
    for monster in monsters {
        let given = [&monster.steals, &monster.drops, &monster.morphs].map(items);
        table.row(who(monster).into_iter().take(2).chain(given));
    }
    table
}

/// A row for each way to get an item, and in CSV one for a monster that gives none.
fn by_item(reply: &MonstersReply) -> Table {
    let mut rows: Vec<(&MonsterEntry, Option<(&str, &ItemChance)>)> = Vec::new();
    for monster in &reply.monsters {
        let ways =
            [("steal", &monster.steals), ("drop", &monster.drops), ("morph", &monster.morphs)];
        if ways.iter().all(|(_, items)| items.is_empty()) {
            rows.push((monster, None));
        }
        for (how, items) in ways {
            rows.extend(items.iter().map(|item| (monster, Some((how, item)))));
        }
    }
    if let Some(wanted) = &reply.items {
        rows.retain(|(_, way)| way.is_some_and(|(_, item)| wanted.contains(&item.item)));
        rows.sort_by_key(|(_, way)| {
            std::cmp::Reverse(way.and_then(|(_, item)| item.odds).map(Odds::hits))
        });
    }
    let about_item = ["Item", "How", "Slot", "Odds", "If independent"];
    let headers = WHO.into_iter().chain(about_item).chain(STATS);
    let mut table = Table::new(headers).last_only_in_csv(STATS.len());
    for (monster, way) in rows {
        let cells = way.map(|(how, item)| {
            let odds = Cell::maybe(item.odds);
            [
                (&item.name).into(),
                how.into(),
                (&item.slot).into(),
                odds,
                independent(item.independent),
            ]
        });
        table.row(
            who(monster).into_iter().chain(cells.unwrap_or_default()).chain(stat_cells(monster)),
        );
    }
    table
}

fn every_level(monsters: &[MonsterEntry]) -> Table {
    let mut table = Table::new(["No.", "Monster", "Thief's level", "Rare", "Common"]);
    for monster in monsters {
        let Some(steals) = &monster.by_level else { continue };
        for ((&rare, &common), level) in steals.rare.iter().zip(&steals.common).zip(1_u8..) {
            let odds = [rare, common].map(|count| Cell::from(Odds::new(count, 256)));
            table.row(
                [monster.id.into(), (&monster.name).into(), level.into()].into_iter().chain(odds),
            );
        }
    }
    table
}

fn some_levels(monsters: &[MonsterEntry]) -> Table {
    let levels = SOME_LEVELS.map(|level| level.to_string());
    let mut table = Table::new(WHO[..3].iter().copied().chain(levels.iter().map(String::as_str)));
    for monster in monsters.iter().filter(|monster| !monster.steals.is_empty()) {
        let Some(steals) = &monster.by_level else { continue };
        let odds = |level: usize| {
            format!("{}+{}", steals.rare[level - 1], steals.common[level - 1]).into()
        };
        table.row(who(monster).into_iter().take(3).chain(SOME_LEVELS.map(odds)));
    }
    table
}
