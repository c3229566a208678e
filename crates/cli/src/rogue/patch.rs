//! `rogue patch`.

use luckwright_core::Result;
use luckwright_os9::ops::Inspected;
use luckwright_os9::rogue_patch::{FoundBy, RestoreSite, RestoreState, State};
use luckwright_rogue::ops::{PatchReply, PatchRequest};

use crate::os9::edit::OutputArgs;
use crate::os9::image::ImageArgs;
use crate::report::{Cell, Report, Tone};
use crate::ui::{Exit, Ui};

/// Unlock the debug mode in a disk image, or cure a build that cannot restore a saved game
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  luckwright rogue patch game.dsk --check\n  \
                        luckwright rogue patch nitros9.dsk --fix-restore -o cured.dsk\n  \
                        luckwright rogue patch game.dsk --emit bps -o debug.bps\n  \
                        luckwright rogue patch game.dsk -o debug.dsk")]
pub(crate) struct Args {
    #[command(flatten)]
    from: ImageArgs,
    /// The game's file on the disk [default: CMDS/ROGUE, or the one module named rogue]
    #[arg(long)]
    path: Option<String>,
    /// In place of the debug patch, let the nitros9 or nitros9_sound build restore saved games
    #[arg(long)]
    fix_restore: bool,
    /// Only say whether the game is patched
    #[arg(long, conflicts_with_all = ["undo", "writing"])]
    check: bool,
    /// Take the patch out again
    #[arg(long)]
    undo: bool,
    #[command(flatten)]
    to: OutputArgs,
}

impl Args {
    pub(crate) fn run(self, ui: &Ui) -> Result<Exit> {
        let fix_restore = self.fix_restore && !self.check;
        let question = PatchRequest { path: self.path, undo: self.undo, fix_restore };
        if self.check {
            let reply = self.from.ask(question)?;
            let mut report = findings(&reply);
            debug_state(&mut report, &reply.answer, "State");
            if self.fix_restore || reply.answer.restore.is_some() {
                restore_state(&mut report, &reply.answer, "Restoring");
            }
            let is_patched = reply.answer.site.state == State::Patched;
            return ui.show(&reply, close(&mut report, &reply.answer, is_patched));
        }
        let saved = self.to.run(&self.from, question)?;
        let patched = &saved.reply.answer;
        let mut report = findings(&saved.reply);
        match fix_restore {
            true => restore_state(&mut report, patched, "Restoring was"),
            false => debug_state(&mut report, patched, "Was"),
        }
        for module in patched.plan.modules.iter().filter(|module| module.old_crc != module.new_crc)
        {
            report.fact("CRC", format!("${:06X} becomes ${:06X}", module.old_crc, module.new_crc));
        }
        saved.describe(&patched.plan, &mut report);
        ui.show(&saved, close(&mut report, patched, !self.undo && !fix_restore))
    }
}

fn findings(reply: &Inspected<PatchReply>) -> Report {
    let PatchReply { container, site, .. } = &reply.answer;
    let mut image =
        container.map_or("a module file".to_owned(), |kind| format!("a {kind} disk image"));
    image.extend(reply.member.iter().map(|member| format!(", {member} in the zip")));
    let mut report = Report::new();
    report.fact("Image", image);
    if let Some(path) = &site.path {
        report.fact("File", path);
    }
    report
}

fn debug_state(report: &mut Report, PatchReply { site, .. }: &PatchReply, label: &str) {
    let found_by = match site.found_by {
        FoundBy::Context => "found by the code around it",
        FoundBy::Offset => "the published offset",
    };
    let state = match site.state {
        State::Unpatched => Cell::from("not patched"),
        State::Patched => Cell::new("already patched", Tone::Green),
        State::HalfPatched => {
            Cell::new("half patched: the byte is changed, but the CRC is not", Tone::Yellow)
        }
    };
    report
        .fact("Byte", format!("${:04X} of module {} ({found_by})", site.offset, site.module))
        .fact(label, state);
}

fn restore_state(report: &mut Report, reply: &PatchReply, label: &str) {
    let state = match reply.restore {
        Some(RestoreSite { offset, state: RestoreState::Broken, .. }) => Cell::new(
            format!("broken by nine bytes at ${offset:04X} (see --fix-restore)"),
            Tone::Red,
        ),
        Some(RestoreSite { offset, .. }) => {
            Cell::new(format!("cured at ${offset:04X}"), Tone::Green)
        }
        None => "this build does not have the known bug, and needs no cure".into(),
    };
    report.fact(label, state);
}

fn close<'a>(report: &'a mut Report, patched: &PatchReply, with_keys: bool) -> &'a Report {
    if with_keys {
        report.text(format!(
            "To open the debug mode in the patched game, type {}.",
            patched.open_keys
        ));
    }
    report.warn(&patched.notes).evidence(patched.evidence)
}
