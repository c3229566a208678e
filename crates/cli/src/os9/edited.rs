//! An image with its changes made as it is read, so that a hard disk need not be loaded.

use std::io::{self, Read};

use luckwright_os9::Change;

pub(super) struct Edited<'a, R> {
    image: R,
    position: usize,
    /// Those still to come, in rising order of offset.
    changes: &'a [Change],
}

impl<'a, R> Edited<'a, R> {
    pub(super) fn new(image: R, changes: &'a [Change]) -> Self {
        Self { image, position: 0, changes }
    }
}

impl<R: Read> Read for Edited<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let stale = || io::Error::other("another program changed the image while it was copied");
        let count = self.image.read(buffer)?;
        if count == 0 && !buffer.is_empty() && !self.changes.is_empty() {
            return Err(stale());
        }
        let end = self.position + count;
        let (here, rest) = self.changes.split_at(self.changes.partition_point(|c| c.offset < end));
        for Change { offset, old, new, .. } in here {
            if std::mem::replace(&mut buffer[offset - self.position], *new) != *old {
                return Err(stale());
            }
        }
        (self.position, self.changes) = (end, rest);
        Ok(count)
    }
}
