//! `deathlord check`.

use clap::Subcommand;
use luckwright_core::Result;
use luckwright_deathlord::ops::{CheckKind, CheckReply, CheckRequest, Outcome, ReadingOptions};
use luckwright_deathlord::rules::{Class, Race};

use super::readings::{Attack, Picking, Scaling, Searching};
use super::{BAR_CHARS, tenths, tries_cells, tries_headers};
use crate::args;
use crate::report::{Cell, Report, Table, Tone, bar};
use crate::ui::{Exit, Ui};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Picking a lock (key P)
    #[command(
        alias = "pick",
        after_help = "Example:\n  \
        luckwright deathlord check lockpick --class ninja --level 32 --dex 18 --explain"
    )]
    Lockpick(Lockpick),
    /// Smashing a door (key S), at 2 hit points a miss
    #[command(after_help = "Example:\n  luckwright deathlord check smash --str 21 --siz 21")]
    Smash(Smash),
    /// Searching for a hidden door or trap (key F)
    #[command(after_help = "Example:\n  luckwright deathlord check search --race dwarf")]
    Search(Search),
    /// The game's bare percent check
    #[command(after_help = "Example:\n  luckwright deathlord check percent --score 42 --roll 104")]
    Percent(Percent),
    /// A monster's attack on a party member
    #[command(
        alias = "monster_hit",
        after_help = "Example:\n  \
        luckwright deathlord check monster-hit --to-hit 12 --ac -1"
    )]
    MonsterHit(MonsterHit),
}

#[derive(clap::Args)]
pub(crate) struct Lockpick {
    /// The picker's class, by its Japanese or Western name
    #[arg(long)]
    class: Class,
    /// The picker's level; only Yakuza, Ansatsusha, Ninja and Shukenja need it
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    level: Option<u8>,
    /// The picker's DEX
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    dex: u8,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    reading: Picking,
}

#[derive(clap::Args)]
pub(crate) struct Smash {
    /// The smasher's STR
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    str: u8,
    /// The smasher's SIZ
    #[arg(long, alias = "size", value_name = "N", value_parser = args::number::<u8>)]
    siz: u8,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    reading: Scaling,
}

#[derive(clap::Args)]
pub(crate) struct Search {
    /// The searcher's race, by its Japanese or Western name; class, level and DEX play no part
    #[arg(long)]
    race: Race,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    reading: Searching,
}

#[derive(clap::Args)]
pub(crate) struct Percent {
    /// The score, 0 to 127
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    score: u8,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    reading: Scaling,
}

#[derive(clap::Args)]
pub(crate) struct MonsterHit {
    /// The monster's to-hit rating
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    to_hit: u8,
    /// The defender's AC on screen
    #[arg(long, value_name = "N", value_parser = args::number::<i16>)]
    #[arg(allow_negative_numbers = true)]
    ac: Option<i16>,
    /// The defender's armor as stored, in place of --ac: 10 less the AC
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    armor: Option<u8>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    reading: Scaling,
    #[command(flatten)]
    attack: Attack,
}

#[derive(clap::Args)]
struct Common {
    /// Say whether this random byte, 0 to 255, succeeds
    #[arg(long, value_name = "BYTE", value_parser = args::number::<u8>)]
    roll: Option<u8>,
    /// Show the working
    #[arg(long)]
    explain: bool,
}

impl Common {
    fn request(self, check: CheckKind, options: ReadingOptions) -> CheckRequest {
        CheckRequest { check, roll: self.roll, trace: self.explain, options, ..Default::default() }
    }
}

impl Command {
    pub(super) fn run(self, ui: &Ui) -> Result<Exit> {
        let request = self.request();
        let roll = request.roll;
        let reply = ui.ask(request)?;
        ui.show(&reply, &report(&reply, roll))
    }

    fn request(self) -> CheckRequest {
        match self {
            Self::Lockpick(Lockpick { class, level, dex, common, reading }) => {
                let base = common.request(CheckKind::Lockpick, reading.options());
                CheckRequest { class: Some(class), level, dex: Some(dex), ..base }
            }
            Self::Smash(Smash { str, siz, common, reading }) => {
                let base = common.request(CheckKind::Smash, reading.options());
                CheckRequest { str: Some(str), siz: Some(siz), ..base }
            }
            Self::Search(Search { race, common, reading }) => {
                let base = common.request(CheckKind::Search, reading.options());
                CheckRequest { race: Some(race), ..base }
            }
            Self::Percent(Percent { score, common, reading }) => {
                let base = common.request(CheckKind::Percent, reading.options());
                CheckRequest { score: Some(score), ..base }
            }
            Self::MonsterHit(MonsterHit { to_hit, ac, armor, common, reading, attack }) => {
                let options = ReadingOptions { overflow: attack.overflow, ..reading.options() };
                let base = common.request(CheckKind::MonsterHit, options);
                CheckRequest { to_hit: Some(to_hit), ac, armor, ..base }
            }
        }
    }
}

fn report(reply: &CheckReply, roll: Option<u8>) -> Report {
    let mut report = Report::new();
    report.heading(&reply.title).table(odds(reply, roll));
    let first = &reply.readings[0];
    if let (Some(mean), Some(most)) = (first.mean_hp, &first.hp) {
        let mut cost = Table::new(["Hit points that a door costs", "HP"]);
        cost.row(["On average".into(), tenths(mean).into()]);
        for (tries, &hp) in first.tries.iter().zip(most) {
            cost.row([format!("At most, for {}% of doors", tries.percent).into(), hp.into()]);
        }
        report.table(cost);
    }
    for outcome in &reply.readings {
        let Some(steps) = &outcome.trace else { continue };
        let mut working = Table::new([&format!("Step ({})", outcome.source), "Working", "Value"]);
        for step in steps {
            working.row([step.name.into(), (&step.working).into(), step.value.into()]);
        }
        report.table(working);
    }
    report.warn(&reply.notes);
    report.evidence(reply.evidence);
    report
}

fn odds(reply: &CheckReply, roll: Option<u8>) -> Table {
    let mut headers = vec!["According to".to_owned()];
    headers.extend(reply.score.map(|_| "Score".to_owned()));
    headers.extend(["Threshold".to_owned(), "Odds".to_owned()]);
    headers.push(roll.map_or(String::new(), |roll| format!("Roll {roll}")));
    headers.extend(tries_headers("Tries", &reply.readings[0].tries));
    let mut table = Table::new(headers).csv_name("According to", "Reading");
    for outcome in &reply.readings {
        let mut row = vec![outcome.source.to_string().into()];
        row.extend(outcome.score.map(Cell::from));
        row.extend([outcome.threshold.into(), outcome.odds.into()]);
        let odds = outcome.odds;
        let chart = Cell::from(bar(odds.hits(), odds.total(), BAR_CHARS)).in_csv(odds.to_f64());
        row.push(result(reply.check, outcome).unwrap_or(chart));
        table.row(row.into_iter().chain(tries_cells(&outcome.tries)));
    }
    table
}

fn result(check: CheckKind, outcome: &Outcome) -> Option<Cell> {
    Some(match (check, outcome.success?) {
        (CheckKind::MonsterHit, true) => Cell::new("hits", Tone::Red),
        (CheckKind::MonsterHit, false) => Cell::new("misses", Tone::Green),
        (_, true) => Cell::new("succeeds", Tone::Green),
        (_, false) => Cell::new("fails", Tone::Red),
    })
}
