//! `rogue recover`

use luckwright_core::{Locate, Result};
use luckwright_rogue::ops::{RecoverReply, RecoverRequest};
use luckwright_rogue::recover::{FaultKind, Guess};
use luckwright_rogue::rules::Build;

use super::{lists, views};
use crate::args;
use crate::report::{Cell, Report, Table, Tone};
use crate::ui::{Exit, Ui};

/// How many of an appearance's candidates are shown without `--all`.
const SHOWN_CANDIDATES: usize = 3;

/// Wrapped as text, a seed would break at its hyphens, and a title at its spaces.
const SEEDS_PER_LINE: usize = 3;
const TITLES_PER_LINE: usize = 4;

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
    #[arg(long = "scroll", value_name = "TITLE=NAME")]
    scrolls: Vec<String>,
    /// A potion that you have identified, such as amber=healing
    #[arg(long = "potion", value_name = "COLOUR=NAME")]
    potions: Vec<String>,
    /// A ring that you have identified, such as jade=stealth
    #[arg(long = "ring", value_name = "STONE=NAME")]
    rings: Vec<String>,
    /// A wand or staff that you have identified, such as brass=light
    #[arg(long = "stick", visible_aliases = ["wand", "staff"], value_name = "MATERIAL=NAME")]
    sticks: Vec<String>,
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

impl Args {
    pub(super) fn run(mut self, ui: &mut Ui) -> Result<Exit> {
        // No title is one word, so several single words are a title typed without quotes.
        if self.titles.len() > 1 && self.titles.iter().all(|word| !word.contains(' ')) {
            self.titles = vec![self.titles.join(" ")];
        }
        let reply = ui.ask(RecoverRequest {
            titles: lists::entries(&self.titles),
            scrolls: lists::by_appearance(&self.scrolls).at("scrolls")?,
            potions: lists::by_appearance(&self.potions).at("potions")?,
            rings: lists::by_appearance(&self.rings).at("rings")?,
            sticks: lists::by_appearance(&self.sticks).at("sticks")?,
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

/// The verdict, and under it every near title, since it may name only some.
fn verdict(report: &mut Report, reply: &RecoverReply) {
    report.caveat(&reply.verdict);
    let near: Vec<_> = reply.near_titles.iter().map(|near| format!("'{}'", near.title)).collect();
    if near.len() > 1 {
        report.picture(
            near.chunks(TITLES_PER_LINE).map(|line| vec![line.join("  ").into()]).collect(),
        );
    }
}

fn one_seed(report: &mut Report, reply: &RecoverReply) {
    if !reply.sure {
        verdict(report, reply);
    }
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
    verdict(report, reply);
    report.heading("To narrow it down");
    for (number, next) in (1..).zip(&reply.suggestions) {
        let left =
            next.leaves_at_most.map(|most| format!(": leaves at most {}", views::count(most)));
        report.fact(&format!("{number}."), format!("{}{}", next.action, left.unwrap_or_default()));
    }
    report.heading("The seeds");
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
        let kinds: Vec<_> = guess.candidates.iter().map(|one| format!("{:x}", one.kind)).collect();
        let kinds =
            Cell::new(kinds[..shown.min(kinds.len())].join(" "), Tone::Dim).in_csv(kinds.join(" "));
        let is = Cell::from(chances(guess, shown)).in_csv(chances(guess, usize::MAX));
        open.row(cells.into_iter().chain([is.stating(guess.candidates[0].odds), kinds]));
    }
    report.heading("They differ on").table(open);
    report.text("In the seeds that a row leaves out, no item has that appearance.");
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
    if reply.searched > 0 {
        report.fact("Another user", "add --user-id N");
    }
}
