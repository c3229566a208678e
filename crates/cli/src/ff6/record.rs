//! `luckwright ff6 record`.

use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use luckwright_core::{Error, Locate, Result};
use luckwright_ff6::files::rom::Rom;
use luckwright_ff6::live;
use luckwright_ff6::record::{
    self, MAX_RECORDING_BYTES, RecordReply, RecordRequest, RecordedBattle, Recorder,
};
use luckwright_link::{Source, StateFile, Wanted};

use super::FRAME_MS;
use super::files::RomArg;
use super::live::source_args::SourceArgs;
use crate::files;
use crate::report::{Cell, Report, Table, Tone};
use crate::ui::{self, Exit, Ui};

/// A step takes 8 frames or more, so every second frame is enough.
const PERIOD: Duration = Duration::from_millis(30);
const RETRY: Duration = Duration::from_millis(200);

/// Write a route by playing it: from a running game, or from a recording that the overlay made
#[derive(clap::Args)]
#[command(after_help = "With a running game, play, and stop with Ctrl-C.\n\n\
    Examples:\n  luckwright ff6 record --retroarch -o played.toml\n  \
    luckwright ff6 record play.jsonl -o played.toml")]
pub(crate) struct Args {
    /// A recording, as `ff6 script EMULATOR --record FILE` has the overlay write; it may be gzipped
    #[arg(conflicts_with = "source", required_unless_present = "source")]
    recording: Option<PathBuf>,
    /// Write the route to this TOML file; a running game keeps it up to date with every step
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    source: SourceArgs,
    /// Read it from a save state, each time that is saved; battles are then not timed
    #[arg(long, value_name = "FILE", group = "source", help_heading = "Live link")]
    state: Option<PathBuf>,
    #[command(flatten)]
    rom: RomArg,
}

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let rom_base64 = self.rom.read(ui)?;
        let Some(recording) = &self.recording else {
            let rom = rom_base64.as_deref().map(Rom::read).transpose().at("rom_base64")?;
            return self.follow(rom.as_ref());
        };
        let recording_base64 = ui.blob("recording_base64", recording, MAX_RECORDING_BYTES)?;
        let reply = ui.ask(RecordRequest { recording_base64, rom_base64 })?;
        let mut report = report(&reply);
        match &self.output {
            _ if reply.no_answer.is_some() => &mut report,
            Some(path) => {
                files::write(path, reply.toml.as_bytes(), self.force)?;
                report.text(next_step(path))
            }
            None => report.text("Add -o FILE to keep it as a route file."),
        };
        ui.show(&reply, report.evidence(reply.evidence).warn(&reply.notes))
    }

    /// Runs until Ctrl-C. The file is whole at every moment, so there is nothing to do at the end.
    fn follow(&self, rom: Option<&Rom>) -> Result<Exit> {
        let source: Box<dyn Source> = match &self.state {
            Some(path) => Box::new(StateFile::new(path)),
            None => self.source.open()?.expect("clap asks for a recording or a source"),
        };
        let path = self.output.as_deref().ok_or_else(|| {
            Error::new("a running game is recorded straight into a file").with_help("add -o FILE")
        })?;
        files::Output::new(path, self.force)?;
        let mut session = LiveRecording::new(source, path, self.force, rom)?;
        // An emulator may yet be started, but a wrong file stays wrong.
        if self.state.is_some() {
            session.source.read(&session.wanted).at("state")?;
        }
        ui::tell("recording", &format!("play, and stop with Ctrl-C. {}", next_step(path)));
        loop {
            let began = Instant::now();
            let period = if session.read()? { PERIOD } else { RETRY };
            session.save()?;
            thread::sleep(period.saturating_sub(began.elapsed()));
        }
    }
}

fn next_step(path: &Path) -> String {
    let name = files::name(path);
    format!("The route is in {name}; plan it with `luckwright ff6 plan {name} --rom ROM`.")
}

struct LiveRecording<'a> {
    source: Box<dyn Source>,
    wanted: Wanted,
    path: &'a Path,
    may_replace: bool,
    rom: Option<&'a Rom>,
    recorder: Recorder,
    began: Instant,
    is_lost: bool,
    /// The recorder's count of changes when the file was last written.
    saved_changes: u64,
    /// The last write failed, which has been said.
    is_unwritable: bool,
    last_line: String,
}

impl<'a> LiveRecording<'a> {
    fn new(
        source: Box<dyn Source>,
        path: &'a Path,
        may_replace: bool,
        rom: Option<&'a Rom>,
    ) -> Result<Self> {
        Ok(Self {
            source,
            wanted: Wanted::new(&record::SPANS, live::WITNESS)?,
            path,
            may_replace,
            rom,
            recorder: Recorder::default(),
            began: Instant::now(),
            is_lost: false,
            saved_changes: 0,
            is_unwritable: false,
            last_line: String::new(),
        })
    }

    /// Takes one reading. False if the source did not answer.
    fn read(&mut self) -> Result<bool> {
        let reading = self.source.read(&self.wanted);
        let was_lost = std::mem::replace(&mut self.is_lost, reading.is_err());
        match reading {
            Ok(snapshot) => {
                let elapsed = snapshot.taken.saturating_duration_since(self.began);
                let frames = elapsed.as_secs_f64() * 1000.0 / FRAME_MS;
                self.recorder.see(&snapshot.ram, frames.round() as u64)?;
                if was_lost {
                    ui::tell("recording", &format!("{} answers", self.source.name()));
                }
            }
            Err(error) if !was_lost => ui::tell("waiting", &error.to_string()),
            Err(_) => {}
        }
        Ok(!self.is_lost)
    }

    /// Writes the route if it has changed. Once there is a file, a failure must not end the play.
    fn save(&mut self) -> Result<()> {
        if self.recorder.changes() == self.saved_changes {
            return Ok(());
        }
        let reply = self.recorder.reply(self.rom);
        if reply.no_answer.is_none() {
            match files::write(self.path, reply.toml.as_bytes(), self.may_replace) {
                Ok(()) => self.may_replace = true,
                Err(error) if self.last_line.is_empty() => return Err(error),
                Err(error) => {
                    if !std::mem::replace(&mut self.is_unwritable, true) {
                        ui::tell("trying again", error.message());
                    }
                    return Ok(());
                }
            }
            self.is_unwritable = false;
            self.tell_progress(&reply);
        }
        self.saved_changes = self.recorder.changes();
        Ok(())
    }

    /// Says a line for each new leg and each battle, but not for each step.
    fn tell_progress(&mut self, reply: &RecordReply) {
        let Some((number, leg)) = reply.route.legs.iter().enumerate().next_back() else { return };
        let mut line = format!("leg {number}, {}", leg.name.as_deref().unwrap_or_default());
        if let Some(battle) = reply.battles.last().filter(|battle| battle.route_leg == number) {
            line += &format!(": {}", describe(battle));
        }
        if line != self.last_line {
            ui::tell("saved", &line);
            self.last_line = line;
        }
    }
}

fn report(reply: &RecordReply) -> Report {
    let mut report = Report::new();
    if let Some(reason) = &reply.no_answer {
        report.no_answer(format!("There is no route: {reason}."));
        return report;
    }
    let mut table = Table::new(["Leg", "Name", "Kind", "Steps", "Battles"]);
    let mut battles = reply.battles.iter().peekable();
    for (number, leg) in reply.route.legs.iter().enumerate() {
        let here = std::iter::from_fn(|| battles.next_if(|battle| battle.route_leg == number));
        table.row([
            number.into(),
            Cell::maybe(leg.name.as_ref()),
            leg.kind.to_string().into(),
            Cell::maybe(leg.steps),
            Cell::new(here.map(describe).collect::<Vec<_>>().join("; "), Tone::Yellow),
        ]);
    }
    report.heading(&reply.headline).table(table);
    if !reply.guesses.is_empty() {
        let mut guesses = Table::new(["Leg", "Guessed"]);
        for guess in &reply.guesses {
            guesses.row([guess.leg.into(), (&guess.text).into()]);
        }
        report.table(guesses);
    }
    if reply.walk_agrees == Some(true) {
        report.text("A walk of this route with your ROM gives the battles that were played.");
    }
    report
}

/// `step 5, Were-Rat x3, front, frame 26, fled in 654 frames`.
fn describe(battle: &RecordedBattle) -> String {
    let number = battle.formation.map(|formation| format!("formation {formation}"));
    let ending = if battle.fled { "fled in" } else { "took" };
    let parts = [
        battle.route_step.map(|step| format!("step {step}")),
        battle.title.clone().or(number).or_else(|| Some("not seen".to_owned())),
        battle.battle_type.map(|battle_type| battle_type.to_string()),
        battle.frame.map(|frame| format!("frame {frame}")),
        battle.cost.map(|frames| format!("{ending} {frames} frames")),
    ];
    super::list(parts.into_iter().flatten())
}
