//! `rogue fight`

use std::path::{Path, PathBuf};

use luckwright_core::{Odds, Result};
use luckwright_os9::MAX_UNPACKED_BYTES;
use luckwright_rogue::ops::{
    FightOdds, FightReply, FightRequest, Gear, GearChoice, SaveChoice, armor_class, percent,
};
use luckwright_rogue::rules::Build;

use super::views;
use crate::args;
use crate::report::{Cell, Report, Table, Tone};
use crate::ui::{Exit, Ui};

/// Give the chance to beat a monster and what it will cost, or a table of all at this depth
#[derive(clap::Args)]
#[command(after_help = "\
The character is a new one, or that of the saved game; any flag changes it.

Examples:
  luckwright rogue fight --depth 4
  luckwright rogue fight centaur --save rogue.sav
  luckwright rogue fight troll --depth 14 --rank 7 --hp 45 --weapon \"+1,+2 long sword\" --armor 7
  luckwright rogue fight hobgoblin --explain")]
pub(crate) struct Args {
    /// The monster's name or letter [default: all that can be met at this depth]
    monster: Vec<String>,
    /// Its hit points [default: those of the nearest in the save, or as its dice make them]
    #[arg(long, value_name = "N", value_parser = args::number::<u32>)]
    monster_hp: Option<u32>,
    /// The medusa's gaze is yet to come [default: only if the save has her asleep]
    #[arg(long)]
    before_gaze: bool,
    /// Her gaze is past
    #[arg(long, conflicts_with = "before_gaze")]
    after_gaze: bool,
    /// List all 26 monsters
    #[arg(long)]
    all: bool,
    /// The level that you are on [default: 1]
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    depth: Option<u8>,
    /// The deepest level that you have reached; damage is halved while it is 1 [default: --depth]
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    deepest: Option<u8>,
    #[arg(long, help = format!("{} [default: the save's, or retail]", views::BUILDS))]
    build: Option<Build>,
    /// Show the working, and how the fight stands after each round
    #[arg(long)]
    explain: bool,
    /// A saved game, or a disk image that holds one; its pack is ranked for the fight
    #[arg(long, value_name = "FILE", help_heading = "Saved game")]
    save: Option<PathBuf>,
    /// Which file of the disk, by path or by name
    #[arg(long, help_heading = "Saved game")]
    path: Option<String>,
    /// Which file of a zip, where several would do
    #[arg(long, value_name = "NAME", help_heading = "Saved game")]
    member: Option<String>,
    #[command(flatten, next_help_heading = "Character")]
    character: CharacterArgs,
}

#[derive(clap::Args)]
struct CharacterArgs {
    /// The experience level, 1 to 21 [default: 1]
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    rank: Option<u8>,
    /// Strength as on screen, 3 to 31 [default: 16]
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    strength: Option<u8>,
    /// Hit points, up to 1000 [default: 12]
    #[arg(long, value_name = "N", value_parser = args::number::<u32>)]
    hp: Option<u32>,
    /// Their maximum, which matters to regeneration and drains
    #[arg(long, value_name = "N", value_parser = args::number::<u32>)]
    max_hp: Option<u32>,
    /// Experience points, which matter to a wraith [default: the least for the rank]
    #[arg(long, value_name = "N", value_parser = args::number::<u32>)]
    experience: Option<u32>,
    /// The armor on screen, or such as "+1 chain mail" or none [default: 5]
    #[arg(long, alias = "armour", value_parser = armor_class, allow_hyphen_values = true)]
    armor: Option<i8>,
    /// Such as "+1,+2 long sword", or none [default: "+1,+1 mace"]
    #[arg(long, allow_hyphen_values = true)]
    weapon: Option<String>,
    /// Such as "+2 dexterity" or regeneration
    #[arg(long, value_name = "RING", allow_hyphen_values = true)]
    left_ring: Option<String>,
    /// The same for the right hand
    #[arg(long, value_name = "RING", allow_hyphen_values = true)]
    right_ring: Option<String>,
}

impl Args {
    pub(super) fn run(mut self, ui: &mut Ui) -> Result<Exit> {
        // No monster has a dot in its name, so such a word is the saved game.
        let file = self.monster.iter().position(|word| Path::new(word).extension().is_some());
        if let Some(at) = file.filter(|_| self.save.is_none()) {
            self.save = Some(self.monster.remove(at).into());
        }
        let read = |file: &PathBuf| ui.blob("file_base64", file, MAX_UNPACKED_BYTES);
        let file_base64 = self.save.as_ref().map(read).transpose()?;
        let has_save = file_base64.is_some();
        let character = self.character;
        let reply = ui.ask(FightRequest {
            monster: (!self.monster.is_empty()).then(|| self.monster.join(" ")),
            monster_hp: self.monster_hp,
            before_gaze: (self.before_gaze || self.after_gaze).then_some(self.before_gaze),
            all: self.all,
            depth: self.depth,
            deepest: self.deepest,
            build: self.build,
            rank: character.rank,
            strength: character.strength,
            hp: character.hp,
            max_hp: character.max_hp,
            experience: character.experience,
            armor: character.armor,
            weapon: character.weapon,
            left_ring: character.left_ring,
            right_ring: character.right_ring,
            file_base64,
            explain: self.explain,
            choice: SaveChoice { member: self.member, path: self.path },
        })?;
        let mut report = report(&reply, ui.is_csv());
        if has_save {
            report.warn(views::restore_cure(Some(reply.build)));
        }
        ui.show(&reply, &report)
    }
}

fn report(reply: &FightReply, is_csv: bool) -> Report {
    let mut report = Report::new();
    report.warn(&reply.notes);
    if let Some(reason) = &reply.no_answer {
        report.no_answer(reason);
        return report;
    }
    let fights = |rows: &[FightOdds]| fights(rows, is_csv);
    report.text(&reply.verdict);
    report.fact("You", &reply.character.summary);
    report.fact("Level", reply.depth).fact("Build", views::builds(&[reply.build]));
    if let Some(fight) = &reply.fight {
        report.table(fights(std::slice::from_ref(fight)));
        if let Some(effect) = &fight.effect {
            report.caveat(effect);
        }
    }
    if !reply.on_level.is_empty() {
        report.heading("On this level").table(fights(&reply.on_level));
    }
    if !reply.table.is_empty() {
        report.heading("Any that can be met").table(fights(&reply.table));
        for fight in &reply.table {
            let reason = fight.not_covered.map(|reason| format!("No odds: {reason}."));
            let remarks: Vec<String> = reason.into_iter().chain(fight.effect.clone()).collect();
            if !remarks.is_empty() {
                report.fact(fight.name, remarks.join(" "));
            }
        }
    }
    if let Some(gear) = &reply.gear {
        pack(&mut report, gear);
    }
    if !reply.working.is_empty() {
        working(&mut report, reply);
    }
    report.evidence(reply.evidence);
    report
}

/// Odds as a percentage, with their count and total in CSV.
fn share(odds: Odds) -> Cell {
    Cell::from(odds.percent()).stating(odds)
}

/// A chance as a percentage, and as a plain probability in CSV.
fn chance(chance: f64) -> Cell {
    Cell::from(percent(chance)).in_csv(chance)
}

fn win(win: Option<f64>) -> Cell {
    let Some(win) = win else { return Cell::default() };
    let tone = match win {
        0.95.. => Tone::Green,
        0.7.. => Tone::Yellow,
        _ => Tone::Red,
    };
    Cell::new(percent(win), tone).in_csv(win)
}

fn mean(value: f64) -> Cell {
    Cell::from(format!("{value:.1}")).in_csv(value)
}

/// CSV has every column, so that all the report's fights make one table.
fn fights(fights: &[FightOdds], is_csv: bool) -> Table {
    let has_place = is_csv || fights.iter().any(|fight| fight.x.is_some());
    let has_share = is_csv || fights.iter().any(|fight| fight.share.is_some());
    let first = [Some("Monster"), has_place.then_some("At"), has_share.then_some("Share")];
    let figures = ["Its hp", "You hit", "It hits", "Its most", "Win", "Mean cost", "9 in 10"];
    let last = ["Least hp", "Most hp", "Why no odds"];
    let headers = first.into_iter().flatten().chain(figures).chain(last);
    let mut table = Table::new(headers).last_only_in_csv(last.len());
    for fight in fights {
        let place = fight.x.zip(fight.y).map(|(x, y)| format!("{x},{y}"));
        let met = fight.share.map(|share| match fight.only_guards {
            true => Cell::from("guard").in_csv(share),
            false => chance(share),
        });
        let [least, most] = fight.hp.map_or(fight.hp_range, |hp| [hp, hp]);
        let mut row = vec![Cell::from(format!("{} {}", fight.letter, fight.name))];
        row.extend(has_place.then(|| Cell::maybe(place)));
        row.extend(has_share.then(|| Cell::maybe(met)));
        row.extend([
            fight.hp.map_or(format!("{least} to {most}").into(), Cell::from),
            share(fight.you_hit),
            share(fight.it_hits),
            fight.its_most_damage.into(),
            win(fight.win),
            Cell::maybe(fight.cost.as_ref().map(|cost| mean(cost.mean))),
            Cell::maybe(fight.cost.as_ref().map(|cost| cost.nine_in_ten)),
            least.into(),
            most.into(),
            Cell::maybe(fight.not_covered),
        ]);
        table.row(row);
    }
    table
}

fn pack(report: &mut Report, gear: &Gear) {
    report.heading("Your pack").text(&gear.advice);
    let lists = [("Weapon", &gear.weapons), ("Armor", &gear.armor), ("Rings", &gear.rings)];
    for (heading, choices) in lists.into_iter().filter(|(_, choices)| choices.len() > 1) {
        let mut table = Table::new([heading, "You hit", "Damage", "It hits", "Win", "Mean cost"]);
        choices.iter().for_each(|choice| table.row(choice_cells(choice)));
        report.table(table);
    }
}

fn choice_cells(choice: &GearChoice) -> [Cell; 6] {
    let mut name = choice.name.clone();
    name.extend(choice.in_use.then_some(" [now]"));
    name.extend(choice.remark.iter().map(|remark| format!(" [{remark}]")));
    [
        Cell::new(name, if choice.in_use { Tone::Strong } else { Tone::Plain }),
        share(choice.you_hit),
        mean(choice.your_mean_damage),
        share(choice.it_hits),
        win(choice.win),
        Cell::maybe(choice.cost.map(mean)),
    ]
}

fn working(report: &mut Report, reply: &FightReply) {
    report.heading("The working");
    for line in &reply.working {
        report.fact(line.label, &line.text);
    }
    let mut table = Table::new(["Round", "Won by then", "Lost by then"]);
    for round in &reply.rounds {
        table.row([round.round.into(), chance(round.won), chance(round.lost)]);
    }
    if !reply.rounds.is_empty() {
        report.main_table(table);
    }
}
