//! Finding and listing files.

use std::collections::HashSet;

use luckwright_core::{Cure, Error, Result, names, text};

use super::{Disk, Entry, bad_sector, in_file};
use crate::{SECTOR_BYTES, big_endian, name};

/// The most files and directories that a disk may hold.
const MAX_ENTRIES: usize = 100_000;
/// How deep directories may be nested.
pub const MAX_DEPTH: usize = 32;

/// A reply repeats a path for each file or module under it.
const MAX_PATH_BYTES: usize = 512;
const SLOT_BYTES: usize = 32;
const NAME_BYTES: usize = 29;

/// A name in a directory.
struct Link {
    name: String,
    descriptor_lsn: u32,
}

impl Link {
    fn is_dots(&self) -> bool {
        matches!(self.name.as_str(), "." | "..")
    }
}

/// What keeps a walk finite on a disk whose directories loop or overlap.
struct Walk {
    entries: Vec<Entry>,
    visited: HashSet<u32>,
    budget_bytes: usize,
}

impl Disk<'_> {
    /// Every file and directory, each directory before its contents. A damaged one is listed with
    /// its [`Entry::damage`].
    ///
    /// # Errors
    /// Past 100,000 entries, [`MAX_DEPTH`], or a path of 512 characters.
    pub fn entries(&self) -> Result<&[Entry]> {
        let walk = || {
            let root = self.root();
            let visited = HashSet::from([root.descriptor_lsn]);
            let mut walk =
                Walk { entries: Vec::new(), visited, budget_bytes: self.reading_budget() };
            self.descend(&root, 1, &mut walk).map(|()| walk.entries)
        };
        self.entries.get_or_init(walk).as_deref().map_err(Error::clone)
    }

    /// Those of [`Disk::entries`] that lie anywhere under a directory.
    ///
    /// # Errors
    /// As [`Disk::entries`].
    pub fn under(&self, directory: &Entry) -> Result<impl Iterator<Item = &Entry>> {
        let prefix = join(directory, "");
        Ok(self.entries()?.iter().filter(move |entry| entry.path.starts_with(&prefix)))
    }

    /// The file or directory at `path`, ignoring case. An empty path is the root.
    ///
    /// # Errors
    /// If there is none.
    pub fn find(&self, path: &str) -> Result<Entry> {
        let steps = path.split(['/', '\\']).filter(|step| !matches!(*step, "" | "."));
        let mut found = steps.enumerate().try_fold(self.root(), |parent, (depth, step)| {
            if depth > MAX_DEPTH {
                return Err(too_deep());
            }
            let links: Vec<Link> = self.links(&parent).filter(|link| !link.is_dots()).collect();
            let exact = links.iter().find(|link| link.name == step);
            match exact.or_else(|| links.iter().find(|link| link.name.eq_ignore_ascii_case(step))) {
                Some(link) => self.child(&parent, link),
                None => Err(self.not_found(path, &parent, step, &links)),
            }
        })?;
        self.note_unsound(&mut found);
        Ok(found)
    }

    /// A directory is listed in spite of a bad sector CRC, but its names may be wrong.
    fn note_unsound(&self, entry: &mut Entry) {
        if entry.is_directory && entry.damage.is_none() {
            entry.damage = self.first_unsound(entry).map(|lsn| bad_sector(lsn).message().into());
        }
    }

    fn not_found(&self, path: &str, parent: &Entry, step: &str, links: &[Link]) -> Error {
        if let Err(damage) = self.check_extent(parent) {
            return in_file(parent, damage);
        }
        let error = Error::new(format!("{} is not on the disk", text::quote(path)));
        let near = names::suggest(step, links.iter().map(|link| link.name.as_str()));
        let elsewhere = || {
            let entries = self.entries().ok()?;
            Some(entries.iter().find(|entry| entry.name().eq_ignore_ascii_case(step))?.path.clone())
        };
        match near.map(|name| join(parent, name)).or_else(elsewhere) {
            Some(meant) => error.with_suggestions([meant]),
            None => {
                error.with_help("look at the disk's list of files").with_cure(Cure::Ask("os9.ls"))
            }
        }
    }

    pub(super) fn has_root(&self) -> bool {
        let root = self.root();
        let dots = self.links(&root).filter(Link::is_dots).map(|link| link.name);
        let dots: Vec<String> = dots.take(2).collect();
        matches!(&dots[..], [one, other] if one != other)
    }

    /// Every directory starts with `..` and `.`, so one with neither is some other data.
    pub(super) fn lacks_dots(&self, directory: &Entry) -> bool {
        let is_readable = self.readable_sectors(directory).next().is_some();
        is_readable && !self.links(directory).take(2).any(|link| link.is_dots())
    }

    pub(super) fn root(&self) -> Entry {
        self.entry(String::new(), self.volume.root_lsn)
    }

    fn descend(&self, directory: &Entry, depth: usize, walk: &mut Walk) -> Result<()> {
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        let readable = self.readable_sectors(directory).count() * SECTOR_BYTES;
        walk.budget_bytes = (walk.budget_bytes.checked_sub(readable))
            .ok_or_else(|| super::damaged("the disk's directories overlap".to_owned()))?;
        for link in self.links(directory).filter(|link| !link.is_dots()) {
            if walk.entries.len() == MAX_ENTRIES {
                return Err(Error::limit(format!("the disk holds more than {MAX_ENTRIES} files")));
            }
            let mut entry = self.child(directory, &link)?;
            if self.lacks_dots(&entry) {
                entry
                    .damage
                    .get_or_insert_with(|| "it is marked as a directory, but is not one".into());
                walk.entries.push(entry);
                continue;
            }
            let is_new_directory = entry.is_directory && walk.visited.insert(link.descriptor_lsn);
            if entry.is_directory && !is_new_directory {
                entry.damage = Some("it leads back to a directory already listed".to_owned());
            }
            if is_new_directory {
                self.note_unsound(&mut entry);
            }
            let inner = is_new_directory.then(|| entry.clone());
            walk.entries.push(entry);
            if let Some(inner) = inner {
                self.descend(&inner, depth + 1, walk)?;
            }
        }
        Ok(())
    }

    /// A directory's sectors up to the first that is lost, so that damage hides no more than it must.
    fn readable_sectors(&self, directory: &Entry) -> impl Iterator<Item = &[u8]> {
        let most = if directory.is_directory { self.store.size() / SECTOR_BYTES } else { 0 };
        directory.sectors().take(most).map_while(|lsn| self.sector(lsn).ok())
    }

    fn links(&self, directory: &Entry) -> impl Iterator<Item = Link> {
        let slots = self.readable_sectors(directory).flat_map(|sector| sector.chunks(SLOT_BYTES));
        let in_use = slots.take(directory.size / SLOT_BYTES).filter(|slot| slot[0] != 0);
        // Two more than the limit are the dots, and one more lets a walk see that it is passed.
        in_use.take(MAX_ENTRIES + 3).map(|slot| Link {
            name: name::file_name(&slot[..NAME_BYTES]),
            descriptor_lsn: big_endian(&slot[NAME_BYTES..]),
        })
    }

    fn child(&self, parent: &Entry, link: &Link) -> Result<Entry> {
        let path = join(parent, &link.name);
        if path.len() > MAX_PATH_BYTES {
            let message =
                format!("{} is longer than {MAX_PATH_BYTES} characters", text::quote(&path));
            return Err(Error::limit(message));
        }
        Ok(self.entry(path, link.descriptor_lsn))
    }

    fn entry(&self, path: String, descriptor_lsn: u32) -> Entry {
        let mut entry = match self.sector(descriptor_lsn) {
            Ok(descriptor) => Entry::new(path, descriptor_lsn, descriptor),
            Err(_) => Entry { path, descriptor_lsn, ..Entry::default() },
        };
        entry.damage = self.check_extent(&entry).err().map(|error| error.message().to_owned());
        entry
    }
}

fn join(parent: &Entry, name: &str) -> String {
    if parent.path.is_empty() { name.to_owned() } else { format!("{}/{name}", parent.path) }
}

fn too_deep() -> Error {
    Error::limit(format!("directories are nested more than {MAX_DEPTH} deep"))
}
