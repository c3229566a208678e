//! The user's image, opened.

use std::borrow::Cow;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use luckwright_core::{Error, Result};
use luckwright_os9::ops::{Inspected, Question};
use luckwright_os9::poke::Plan;
use luckwright_os9::{Disk, Image, MAX_UNPACKED_BYTES};

use super::edited::Edited;
use super::on_demand::OnDemand;
use crate::files::{self, Output, Written};

/// No floppy's image is larger, so a file past this is tried as a hard disk first.
const MAX_FLOPPY_BYTES: u64 = 4 << 20;

#[derive(clap::Args)]
pub(crate) struct ImageArgs {
    /// A disk image (raw, JVC, VDK, DMK, SDF or .vhd) or a module file, zipped or not
    pub(crate) image: PathBuf,
    /// Which file of a zip, where several are images
    #[arg(long, value_name = "NAME")]
    member: Option<String>,
}

impl ImageArgs {
    pub(super) fn open(&self) -> Result<Opened> {
        Opened::new(&self.image, self.member.as_deref())
    }

    pub(crate) fn ask<Q: Question>(&self, question: Q) -> Result<Inspected<Q::Answer>> {
        self.open()?.ask(question)
    }
}

enum Contents {
    Loaded(Vec<u8>),
    OnDemand(OnDemand),
}

/// A plain image, out of its wrappers if it had any.
pub(super) struct Opened {
    path: PathBuf,
    member: Option<String>,
    is_wrapped: bool,
    contents: Contents,
}

impl Opened {
    fn new(path: &Path, member: Option<&str>) -> Result<Self> {
        let opened = |member, is_wrapped, contents| {
            Ok(Self { path: path.to_owned(), member, is_wrapped, contents })
        };
        if member.is_none()
            && fs::metadata(path).is_ok_and(|file| file.len() > MAX_FLOPPY_BYTES)
            && let Ok(sectors) = OnDemand::open(path)
            && Disk::open_raw(&sectors).is_ok()
        {
            return opened(None, false, Contents::OnDemand(sectors));
        }
        let file = files::read(path, MAX_UNPACKED_BYTES)?;
        let unpacked = luckwright_os9::unpack(&file, member);
        let unpacked = unpacked.map_err(|error| files::about(&files::name(path), &error))?;
        match unpacked.bytes {
            Cow::Borrowed(_) => opened(None, false, Contents::Loaded(file)),
            Cow::Owned(bytes) => opened(unpacked.member, true, Contents::Loaded(bytes)),
        }
    }

    pub(super) fn is_wrapped(&self) -> bool {
        self.is_wrapped
    }

    pub(super) fn ask<Q: Question>(&self, question: Q) -> Result<Inspected<Q::Answer>> {
        let answer = self.with_image(|image| question.ask(image))?;
        Ok(Inspected { member: self.member.clone(), answer })
    }

    /// Runs `work`, and names this file in an error that has no key.
    pub(super) fn with_image<T>(&self, work: impl FnOnce(&Image) -> Result<T>) -> Result<T> {
        let result = match &self.contents {
            Contents::Loaded(bytes) => Image::open(bytes).and_then(|image| work(&image)),
            Contents::OnDemand(sectors) => {
                let result = Disk::open_raw(sectors).and_then(|disk| work(&disk.into()));
                let failed = |cause| Err(Error::new(format!("it cannot be read: {cause}")));
                sectors.failure().map_or(result, failed)
            }
        };
        result.map_err(|error| match error.path() {
            [] => files::about(&files::name(&self.path), &error),
            _ => error,
        })
    }

    /// Runs `work` on the whole image, loading it if need be.
    pub(super) fn with_bytes<T>(&self, work: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        match &self.contents {
            Contents::Loaded(bytes) => work(bytes),
            Contents::OnDemand(_) => work(&files::read(&self.path, MAX_UNPACKED_BYTES)?),
        }
    }

    /// Writes the image with the plan's changes made, once it has been opened again and checked.
    pub(super) fn write(self, plan: &Plan, output: Output) -> Result<Written> {
        let source: Box<dyn Read> = match &self.contents {
            Contents::Loaded(bytes) => Box::new(&bytes[..]),
            Contents::OnDemand(_) => Box::new(files::open(&self.path).map_err(|cause| {
                Error::new(format!("cannot read {}: {cause}", files::name(&self.path)))
            })?),
        };
        let staged = output.stage(Edited::new(source, &plan.changes))?;
        Self::new(staged.path(), None)?.with_image(|written| plan.confirm(written))?;
        // Windows will not replace a file that is open.
        drop(self);
        staged.finish()
    }
}
