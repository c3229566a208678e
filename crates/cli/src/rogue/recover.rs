//! `rogue recover`

use std::collections::BTreeMap;

use luckwright_core::{Error, Result, text};
use luckwright_rogue::ops::{RecoverReply, RecoverRequest};
use luckwright_rogue::recover::{FaultKind, Guess};
use luckwright_rogue::rules::Build;

use super::views;
use crate::args;
use crate::report::{Cell, Report, Table, Tone};
use crate::ui::{Exit, Ui};

/// How many of an appearance's candidates are shown without `--all`.
const SHOWN_CANDIDATES: usize = 3;

/// Wrapped as text, a seed would break at its hyphens.
const SEEDS_PER_LINE: usize = 3;

type Pair = (String, String);

/// Identify every item from one scroll title, or from whatever else you have seen
#[derive(clap::Args)]
#[command(
    arg_required_else_help = true,
    after_help = "Examples:
  luckwright rogue recover \"wa ku\" --potion \"green=raise level\"
  luckwright rogue recover \"xi kam daqe voqxu\""
)]
pub(crate) struct Args {
    /// The title of an unread scroll, in quotes; the whole line from the screen will do
    #[arg(value_name = "TITLE")]
    titles: Vec<String>,
    /// A scroll that you have identified, such as "cu ha=identify"
    #[arg(long = "scroll", value_name = "TITLE=NAME", value_parser = pair)]
    scrolls: Vec<Pair>,
    /// A potion that you have identified, such as amber=healing
    #[arg(long = "potion", value_name = "COLOUR=NAME", value_parser = pair, value_delimiter = ',')]
    potions: Vec<Pair>,
    /// A ring that you have identified, such as jade=stealth
    #[arg(long = "ring", value_name = "STONE=NAME", value_parser = pair, value_delimiter = ',')]
    rings: Vec<Pair>,
    /// A wand or staff that you have identified, such as brass=light
    #[arg(long = "stick", visible_aliases = ["wand", "staff"], value_name = "MATERIAL=NAME")]
    #[arg(value_parser = pair, value_delimiter = ',')]
    sticks: Vec<Pair>,
    /// The arrows that you started with
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    arrows: Option<u8>,
    #[arg(long, help = format!("{} [default: all]", views::BUILDS))]
    build: Option<Build>,
    /// The OS-9 user
    #[arg(long, value_name = "N", value_parser = args::number::<u16>, default_value_t)]
    user_id: u16,
    /// Always search the rare starts in which the clock ticked [default: only if no other fits]
    #[arg(long)]
    ticks: bool,
    /// Never search them
    #[arg(long, conflicts_with = "ticks")]
    no_ticks: bool,
    /// How many seeds to list [default: 20]
    #[arg(long, value_name = "N", value_parser = args::number::<usize>)]
    limit: Option<usize>,
    /// Show all that each item may be, not only the likeliest three
    #[arg(long)]
    all: bool,
}

fn pair(typed: &str) -> Result<Pair> {
    let (appearance, name) = typed.split_once(['=', ':']).ok_or_else(|| {
        Error::new("this needs an appearance and a name").with_help("write it as amber=healing")
    })?;
    Ok((appearance.trim().to_owned(), name.trim().to_owned()))
}

fn by_appearance(pairs: Vec<Pair>, key: &str) -> Result<BTreeMap<String, String>> {
    let mut map = BTreeMap::new();
    for (appearance, name) in pairs {
        if map.insert(appearance.clone(), name.clone()).is_some_and(|earlier| earlier != name) {
            let error = Error::new(format!("{} is given two names", text::quote(&appearance)));
            return Err(error.with_help("keep the one that you are sure of").at(key));
        }
    }
    Ok(map)
}

impl Args {
    pub(super) fn run(mut self, ui: &mut Ui) -> Result<Exit> {
        // No title is one word, so several single words are a title typed without quotes.
        if self.titles.len() > 1 && self.titles.iter().all(|word| !word.contains(' ')) {
            self.titles = vec![self.titles.join(" ")];
        }
        let reply = ui.ask(RecoverRequest {
            titles: self.titles,
            scrolls: by_appearance(self.scrolls, "scrolls")?,
            potions: by_appearance(self.potions, "potions")?,
            rings: by_appearance(self.rings, "rings")?,
            sticks: by_appearance(self.sticks, "sticks")?,
            arrows: self.arrows,
            build: self.build,
            user_id: self.user_id,
            ticks: (self.ticks || self.no_ticks).then_some(self.ticks),
            limit: self.limit,
        })?;
        let mut report = Report::new();
        match &reply.no_answer {
            Some(reason) => no_seed(&mut report, &reply, reason),
            None if reply.count == 1 => one_seed(&mut report, &reply),
            None => many_seeds(
                &mut report,
                &reply,
                if self.all { usize::MAX } else { SHOWN_CANDIDATES },
            ),
        }
        report.evidence(reply.evidence).warn(&reply.notes);
        ui.show(&reply, &report)
    }
}

fn settled<'a>(guesses: impl IntoIterator<Item = &'a Guess>) -> Table {
    let mut table = Table::new(views::IDENTITY_HEADERS);
    for guess in guesses {
        let only = &guess.candidates[0];
        table.row(views::identity_cells(guess.class, &guess.appearance, only.name, only.kind));
    }
    table
}

fn one_seed(report: &mut Report, reply: &RecoverReply) {
    for &seed in &reply.short_seeds {
        report.fact("Seed", views::seed(seed));
    }
    report.fact("Build", views::builds(&reply.builds));
    report.fact("Fits", format!("1 of {} seeds", views::count(reply.searched)));
    report.table(settled(&reply.guesses));
    for seed in &reply.short_seeds {
        report.text(format!("For the map of level 1: luckwright rogue level {seed}"));
    }
}

fn many_seeds(report: &mut Report, reply: &RecoverReply, shown: usize) {
    let mut seeds: Vec<String> = reply.short_seeds.iter().map(ToString::to_string).collect();
    let unlisted = reply.count - seeds.len() as u64;
    seeds.extend((unlisted > 0).then(|| format!("({} more)", views::count(unlisted))));
    report
        .fact(
            "Fits",
            format!("{} of {} seeds", views::count(reply.count), views::count(reply.searched)),
        )
        .fact("Build", views::builds(&reply.builds))
        .picture(seeds.chunks(SEEDS_PER_LINE).map(|line| vec![line.join("  ").into()]).collect());
    let is_settled = |guess: &&Guess| guess.candidates[0].odds.hits() == reply.count;
    if reply.guesses.iter().any(|guess| is_settled(&guess)) {
        report.heading("They agree on").table(settled(reply.guesses.iter().filter(is_settled)));
    }
    let mut open = Table::new(views::IDENTITY_HEADERS);
    for guess in reply.guesses.iter().filter(|guess| !is_settled(guess)) {
        let cells = views::appearance_cells(guess.class, &guess.appearance);
        let kinds = guess.candidates.iter().take(shown).map(|one| format!("{:x}", one.kind));
        let kinds = Cell::new(kinds.collect::<Vec<_>>().join(" "), Tone::Dim);
        open.row(cells.into_iter().chain([chances(guess, shown).into(), kinds]));
    }
    report.heading("They differ on").table(open);
    report.text("In the seeds that a row leaves out, no item has that appearance.");
    report.heading("To narrow it down");
    for (number, next) in (1..).zip(&reply.suggestions) {
        let left =
            next.leaves_at_most.map(|most| format!(": leaves at most {}", views::count(most)));
        report.fact(&format!("{number}."), format!("{}{}", next.action, left.unwrap_or_default()));
    }
}

/// Such as `healing 3 of 7, poison 2`.
fn chances(guess: &Guess, shown: usize) -> String {
    let (first, rest) = guess.candidates.split_at(shown.min(guess.candidates.len()));
    let others = rest.iter().map(|one| one.odds.hits()).reduce(|a, b| a + b);
    let counts = first.iter().map(|one| (one.name, one.odds.hits()));
    let counts = counts.chain(others.map(|count| ("others", count)));
    let mut parts: Vec<String> =
        counts.map(|(name, n)| format!("{name} {}", views::count(n))).collect();
    parts[0] += &format!(" of {}", views::count(guess.occurs.total()));
    parts.join(", ")
}

fn no_seed(report: &mut Report, reply: &RecoverReply, reason: &str) {
    report.no_answer(reason);
    if reply.faults.len() > 1 || reply.faults.iter().any(|fault| fault.kind == FaultKind::Suspect) {
        let mut table = Table::new(["Observation", "Problem"]);
        for fault in &reply.faults {
            table.row([(&fault.observation).into(), (&fault.reason).into()]);
        }
        report.table(table);
    }
    for fault in reply.faults.iter().filter(|fault| !fault.near_titles.is_empty()) {
        report.fact(
            "Did you mean",
            Cell::new(format!("'{}'", fault.near_titles.join("', '")), Tone::Green),
        );
    }
    if reply.searched > 0 && reply.faults.iter().all(|fault| fault.near_titles.is_empty()) {
        report.text(
            "If all of it is right, check --build and --user-id: the game may not be one searched.",
        );
    }
}
