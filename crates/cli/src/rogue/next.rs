//! `rogue next`

use std::path::PathBuf;

use luckwright_core::Result;
use luckwright_os9::MAX_UNPACKED_BYTES;
use luckwright_rogue::files::save::is_save;
use luckwright_rogue::ops::{NextLevel, NextReply, NextRequest};
use luckwright_rogue::rules::Build;
use luckwright_rogue::rules::level::{RoomType, Spot};

use super::conditions::{ConditionArgs, SUMMARY_HEADERS, summary_cells};
use super::{lists, views};
use crate::args;
use crate::report::{Cell, Report, Table, Tone};
use crate::ui::{Exit, Ui};

/// List the 60 levels that can follow a game saved on the stairs, or tell which one you got
#[derive(clap::Args)]
#[command(after_help = "Examples:
  luckwright rogue next rogue.sav --second 17
  luckwright rogue next rogue.sav --arrived 31,9
  luckwright rogue next rogue.sav --holds ring --no-monster rattlesnake")]
pub(crate) struct Args {
    /// A game saved on the stairs, or an OS-9 disk image that holds one; it may be zipped
    #[arg(value_name = "SAVE")]
    file: PathBuf,
    /// Which file of the disk, by path or by name
    #[arg(long)]
    path: Option<String>,
    /// Which file of a zip, where several would do
    #[arg(long, value_name = "NAME")]
    member: Option<String>,
    #[command(flatten, next_help_heading = "Rank the levels by")]
    conditions: ConditionArgs,
    #[command(flatten, next_help_heading = "The restore")]
    restore: RestoreArgs,
    #[command(flatten, next_help_heading = "What you saw on arriving")]
    arrival: ArrivalArgs,
}

#[derive(clap::Args)]
struct RestoreArgs {
    /// The name as you will type it; its first character matters [default: the file's own]
    #[arg(long, value_name = "NAME")]
    file_name: Option<String>,
    #[arg(long, help = format!("{} [default: the save's]", views::BUILDS))]
    build: Option<Build>,
    /// The OS-9 process number of the restored game [default: 3]
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    process_id: Option<u8>,
    /// The OS-9 user [default: 0]
    #[arg(long, value_name = "N", value_parser = args::number::<u16>)]
    user_id: Option<u16>,
    /// Only this second of the clock; its level is drawn
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    second: Option<u8>,
    /// Only with > typed ahead
    #[arg(long)]
    typed_ahead: bool,
    /// Only with > typed later
    #[arg(long, conflicts_with = "typed_ahead")]
    typed_late: bool,
    /// Only with > typed after this many keyboard polls, mod 256
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    waits: Option<u8>,
}

#[derive(clap::Args)]
struct ArrivalArgs {
    /// Where you stand: the column from 0, and the row from 1 below the message line
    #[arg(long, value_name = "COLUMN,ROW", value_parser = lists::two_numbers)]
    arrived: Option<[u8; 2]>,
    /// The size of your room with its walls, such as 12x5
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = lists::two_numbers)]
    room_size: Option<[u8; 2]>,
    /// Its top left corner
    #[arg(long, value_name = "COLUMN,ROW", value_parser = lists::two_numbers)]
    room_corner: Option<[u8; 2]>,
    /// Where the stairs are, once you have seen them
    #[arg(long, value_name = "COLUMN,ROW", value_parser = lists::two_numbers)]
    stairs: Option<[u8; 2]>,
}

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let Self { restore, arrival, .. } = self;
        let file_base64 = ui.blob("file_base64", &self.file, MAX_UNPACKED_BYTES)?;
        let own_name = self.file.file_name().and_then(|name| name.to_str());
        let own_name = own_name.filter(|name| is_save(&file_base64) && is_os9_name(name));
        let reply = ui.ask(NextRequest {
            file_name: restore.file_name.or(own_name.map(str::to_owned)),
            file_base64,
            member: self.member,
            path: self.path,
            build: restore.build,
            process_id: restore.process_id,
            user_id: restore.user_id,
            second: restore.second,
            waits: restore.waits,
            typed_ahead: (restore.typed_ahead || restore.typed_late).then_some(restore.typed_ahead),
            arrived: arrival.arrived,
            room_size: arrival.room_size,
            room_corner: arrival.room_corner,
            stairs: arrival.stairs,
            conditions: self.conditions.conditions()?,
        })?;
        ui.show(&reply, &report(&reply))
    }
}

/// Whether a file could keep this name on an OS-9 disk.
fn is_os9_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "._".contains(c))
}

fn report(reply: &NextReply) -> Report {
    let mut report = Report::new();
    match &reply.no_answer {
        Some(reason) => report.no_answer(reason),
        None => report.text(&reply.verdict),
    };
    views::numbered(&mut report, "What to change", &reply.to_change);
    views::numbered(&mut report, "What to do", &reply.steps);
    if !reply.assumptions.is_empty() {
        report.heading("Assumed");
        report.warn_in_csv(reply.assumptions.iter().map(|one| format!("Assumed: {one}")));
        report.fact("Build", views::builds(&[reply.build]));
        for (number, assumption) in (1..).zip(&reply.assumptions) {
            report.fact(&format!("{number}."), assumption);
        }
    }
    if let Some(level) = &reply.level {
        report.heading(format!("Level {}", reply.depth));
        views::map(&mut report, &level.view, &level.legend);
        report.table(views::things(&level.things));
    }
    if !reply.levels.is_empty() {
        report.heading(format!(
            "{} of {} levels",
            reply.levels.len(),
            views::count(reply.count as u64)
        ));
        for one in &reply.conditions {
            report.fact(&one.condition, one.odds);
        }
        report.main_table(levels(reply));
    }
    report.evidence(reply.evidence).warn(&reply.notes).warn(views::restore_cure(Some(reply.build)));
    report
}

fn levels(reply: &NextReply) -> Table {
    let has_waits = reply.levels.iter().any(|level| level.waits.is_some());
    let conditions = reply.conditions.len();
    let optional = [has_waits.then_some("Waits"), (conditions > 0).then_some("Met")];
    let headers = ["Second"].into_iter().chain(optional.into_iter().flatten());
    let mut table = Table::new(headers.chain(["Arrive at", "Room"]).chain(SUMMARY_HEADERS));
    for level in &reply.levels {
        let tone = if conditions > 0 && level.meets_all { Tone::Green } else { Tone::Plain };
        let mut cells = vec![Cell::new(level.second, tone)];
        cells.extend(has_waits.then(|| level.waits.map_or("ahead".into(), Cell::from)));
        cells.extend((conditions > 0).then(|| Cell::new(conditions - level.missed.len(), tone)));
        let Spot(x, y) = level.player;
        cells.extend([format!("{x},{y}").into(), room(level).into()]);
        table.row(cells.into_iter().chain(summary_cells(&level.summary)));
    }
    table
}

fn room(NextLevel { room, .. }: &NextLevel) -> String {
    match (room.r#type, room.dark) {
        (RoomType::Maze, _) => "maze".to_owned(),
        (_, Some(true)) => format!("{}x{} dark", room.w, room.h),
        _ => format!("{}x{}", room.w, room.h),
    }
}
