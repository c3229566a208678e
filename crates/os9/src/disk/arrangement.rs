//! Choosing among the ways in which a floppy's sectors may lie. A wrong one may still find the root
//! directory, which is on track 0, and then take other sectors for the files' descriptors.

use std::cmp::Reverse;

use luckwright_core::{Error, Result};

use super::{Disk, Store};
use crate::container::{Flat, Layout};

/// A larger volume is a hard disk: it has no tracks to pad, and a walk of it would take long.
const MAX_FLOPPY_SECTORS: u32 = 16_384;

/// How the files of a volume look when it is read in one way.
#[derive(Clone, Copy, Default)]
struct Tally {
    sound: usize,
    damaged: usize,
    /// Those of the damaged whose descriptor is no descriptor at all.
    senseless: usize,
}

impl Tally {
    fn rank(self) -> impl Ord {
        (self.sound, Reverse(self.damaged))
    }
}

impl<'a> Disk<'a> {
    /// The same volume, read in the way that gives the most sound files. None if no way gives a root.
    pub(super) fn best_arranged(self) -> Option<Self> {
        match self.store {
            Store::Memory(image, Layout::Flat(flat)) if self.is_floppy() => {
                self.best_of(image, flat)
            }
            _ => Some(self).filter(Self::has_root),
        }
    }

    /// Refuses a floppy whose listing would be largely garbage.
    pub(super) fn require_sense(&self) -> Result<()> {
        if !self.is_floppy() {
            return Ok(());
        }
        let Tally { sound, damaged, senseless } = self.tally();
        let all = sound + damaged;
        if 3 * senseless > all {
            let message = format!(
                "{senseless} of the disk's {all} file descriptors make no sense, so it is badly \
                 damaged, or its sectors lie in an order that is not known"
            );
            return Err(Error::new(message)
                .with_help("use another copy, or convert it to a raw image in logical order"));
        }
        Ok(())
    }

    fn is_floppy(&self) -> bool {
        self.volume.total_sectors <= MAX_FLOPPY_SECTORS
    }

    fn best_of(&self, image: &'a [u8], flat: Flat) -> Option<Self> {
        let mut best: Option<(Self, Tally)> = None;
        for arrangement in flat.arrangements(image, self.volume.geometry) {
            let store = Store::Memory(image, Layout::Flat(arrangement.flat));
            let mounted = Self::mount(store, self.container).ok().flatten();
            let Some(disk) = mounted.filter(Self::has_root) else { continue };
            let tally = disk.tally();
            let is_faultless = tally.damaged == 0 && disk.entries().is_ok();
            let is_better = best.as_ref().is_none_or(|(_, best)| tally.rank() > best.rank());
            if is_better && is_faultless {
                return Some(disk);
            }
            if is_better && !arrangement.is_guess {
                best = Some((disk, tally));
            }
        }
        best.map(|(disk, _)| disk)
    }

    fn tally(&self) -> Tally {
        let entries = self.entries().unwrap_or_default();
        let damaged = entries.iter().filter(|entry| entry.damage.is_some());
        let senseless = damaged.clone().filter(|entry| self.is_senseless(entry)).count();
        let damaged = damaged.count();
        Tally { sound: entries.len() - damaged, damaged, senseless }
    }

    /// How the image differs from a plain row of the volume's sectors.
    pub(crate) fn notes(&self) -> Vec<String> {
        match &self.store {
            Store::Memory(_, Layout::Flat(flat)) => flat.notes(),
            _ => Vec::new(),
        }
    }
}
