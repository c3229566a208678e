//! `deathlord party`.

use std::path::PathBuf;

use luckwright_core::words::list;
use luckwright_core::{Odds, Result};
use luckwright_deathlord::files::save;
use luckwright_deathlord::files::snapshot::MAX_FILE_BYTES;
use luckwright_deathlord::ops::{MemberOdds, PartyReply, PartyRequest, ReadingOptions};
use luckwright_deathlord::plan::Choice;
use luckwright_deathlord::rules::level::MAX_WAITING;
use luckwright_deathlord::rules::party::Member;

use super::readings::{Attack, Game, Picking};
use super::{or_word, tenths};
use crate::report::{Cell, Report, Table, Tone};
use crate::ui::{Exit, Ui};
use crate::{args, embedded, files};

/// Read a party and say who should pick, smash and search
#[derive(clap::Args)]
#[command(after_help = "Example:\n  luckwright deathlord party --example deathlord-party")]
pub(crate) struct Args {
    /// An AppleWin state, memory dump, Relorded export, Scenario A disk (.dsk, .do, .po, .nib,
    /// .woz) or party in TOML; - for standard input
    #[arg(required_unless_present = "example")]
    file: Option<PathBuf>,
    /// Use this embedded example in place of a file
    #[arg(long, value_name = "NAME", conflicts_with = "file")]
    example: Option<String>,
    /// Add the odds that a monster with this to-hit rating hits each member
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    to_hit: Option<u8>,
    #[command(flatten)]
    picking: Picking,
    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    attack: Attack,
}

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let (relorded, overflow) = (self.game.relorded, self.attack.overflow);
        let options = ReadingOptions { relorded, overflow, ..self.picking.options() };
        let flags = PartyRequest { to_hit: self.to_hit, options, ..Default::default() };
        let request = self.read(ui)?.overridden_by(&flags);
        let to_hit = request.to_hit;
        let reply = ui.ask(request)?;
        ui.show(&reply, &report(&reply, to_hit))
    }

    /// TOML is decoded here, so that an error can show its line.
    fn read(&self, ui: &mut Ui) -> Result<PartyRequest> {
        let Some(path) = &self.file else {
            let name = self.example.as_deref().unwrap_or_default();
            return ui.decode(format!("example {name}"), embedded::example(name)?.as_bytes());
        };
        let file = ui.blob("file_base64", path, MAX_FILE_BYTES)?;
        if save::is_typed(&file) {
            return ui.decode(files::name(path), &file);
        }
        Ok(PartyRequest { file_base64: Some(file), ..Default::default() })
    }
}

fn report(reply: &PartyReply, to_hit: Option<u8>) -> Report {
    let mut report = Report::new();
    report.warn(&reply.warnings);
    if let Some(reason) = &reply.no_answer {
        report.no_answer(reason);
        return report;
    }
    let name = reply.party_name.as_deref().unwrap_or("The party");
    report.heading(format!("{name} ({})", reply.container)).table(roster(reply));
    report.heading("Odds of one try").main_table(odds(reply, to_hit));
    report.heading("Who should do what").table(jobs(reply));
    for sentence in reply.disagreement.iter().chain(&reply.advice) {
        report.text(sentence);
    }
    if let Some(careers) = careers(reply) {
        report.heading("Thieves, at their present DEX").table(careers);
    }
    report.warn(&reply.notes);
    report.evidence(reply.evidence);
    report
}

fn roster(reply: &PartyReply) -> Table {
    let headers = ["Name", "Race", "Class", "Level", "HP", "AC", "Experience", "Notes"];
    let mut table = Table::new(headers);
    for (place, (member, odds)) in reply.members.iter().zip(&reply.chances).enumerate() {
        let hp =
            member.hp.map(|hp| member.max_hp.map_or(hp.to_string(), |max| format!("{hp}/{max}")));
        let level = match member.levels_waiting {
            0 => member.level.to_string(),
            waiting => format!("{} (+{waiting})", member.level),
        };
        let marks = [(reply.leader == Some(place), "leader"), (member.has_lock_pick, "Lock Pick")];
        let marks = marks.into_iter().filter_map(|(has, mark)| has.then_some(mark));
        let tone = if odds.can_act { Tone::Plain } else { Tone::Red };
        table.row([
            (&member.name).into(),
            member.race.name().into(),
            member.class.name().into(),
            level.into(),
            Cell::maybe(hp),
            Cell::maybe(odds.ac),
            experience(member, odds).into(),
            Cell::new(list(marks.chain(odds.conditions.iter().copied())), tone),
        ]);
    }
    table
}

fn experience(member: &Member, odds: &MemberOdds) -> String {
    match odds.next_level {
        Some(next) => match next.xp_to_go {
            Some(xp) => format!("{xp} more for level {}", next.level),
            None => format!("level {} costs {}", next.level, next.cost),
        },
        None if member.levels_waiting >= MAX_WAITING => "train first".to_owned(),
        None => "no more levels".to_owned(),
    }
}

fn odds(reply: &PartyReply, to_hit: Option<u8>) -> Table {
    let mut headers = vec!["Name".to_owned()];
    headers.extend(reply.jobs.iter().map(|jobs| format!("Pick ({})", jobs.source)));
    headers.extend(["Smash", "HP a door", "Search"].map(String::from));
    headers.extend(to_hit.map(|_| "Is hit".to_owned()));
    // Past four columns of odds, the fractions no longer fit beside the percentages.
    let crowded = headers.len() > 6;
    let mut table = Table::new(headers);
    for member in &reply.chances {
        let tone = if member.can_act { Tone::Plain } else { Tone::Dim };
        let cell = |odds: Odds| {
            Cell::new(if crowded { odds.percent() } else { odds.to_string() }, tone).stating(odds)
        };
        let mut row = vec![Cell::new(&member.name, tone)];
        row.extend(member.lockpick.iter().map(|picking| cell(picking.odds)));
        let hp = Cell::maybe(member.smash_mean_hp.map(|hp| Cell::new(tenths(hp), tone)));
        row.extend([cell(member.smash), hp, cell(member.search)]);
        row.extend(to_hit.map(|_| or_word(member.monster_hit.map(cell), "unknown")));
        table.row(row);
    }
    table
}

fn jobs(reply: &PartyReply) -> Table {
    let mut table = Table::new(["Job", "Best", "Odds"]);
    let mut row = |job: String, choice: Option<Choice>| {
        let name = choice.map(|choice| Cell::new(&reply.members[choice.member].name, Tone::Green));
        table.row([
            job.into(),
            or_word(name, "nobody"),
            Cell::maybe(choice.map(|choice| choice.odds)),
        ]);
    };
    for one in &reply.jobs {
        row(format!("Pick ({})", one.source), one.jobs.lockpick);
    }
    row("Smash".to_owned(), reply.jobs[0].jobs.smash);
    row("Search".to_owned(), reply.jobs[0].jobs.search);
    table
}

fn careers(reply: &PartyReply) -> Option<Table> {
    let mut table = None;
    for member in &reply.chances {
        for picking in &member.lockpick {
            let Some(career) = &picking.career else { continue };
            let wraps = career.wraps.as_ref().map(|levels| match (levels.start(), levels.end()) {
                (first, last) if first == last => first.to_string(),
                (first, last) => format!("{first} to {last}"),
            });
            let headers = [
                "Name",
                "According to",
                "Reaches the cap of 97 at level",
                "Levels where odds collapse",
            ];
            table.get_or_insert_with(|| Table::new(headers)).row([
                (&member.name).into(),
                picking.source.to_string().into(),
                career.cap_level.into(),
                or_word(wraps, "none"),
            ]);
        }
    }
    table
}
