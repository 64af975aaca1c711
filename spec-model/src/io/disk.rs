//! The files of a live run, which are real. The disk has their bytes and their sizes; the model
//! keeps what it takes to judge the accesses.

use super::state::File;
use crate::machine::{Disk, DiskResult, Machine, Presence};
use crate::standard::constants::{MODE_CREATE, MODE_RDONLY};
use crate::values::bytes::Bytes;
use crate::values::data::Data;
use std::ops::Range;
use std::rc::Rc;

/// What is written at once.
const PIECE: u64 = 1 << 20;

impl<'a> Machine<'a> {
    pub(super) fn disk(&self) -> Option<&'a dyn Disk> {
        self.host.map(|host| host.disk())
    }

    /// The disk, and its number for the file of a handle.
    fn on_disk(&self, handle: usize) -> Option<(&'a dyn Disk, usize)> {
        self.disk().zip(self.files().open_of(handle).on_disk)
    }

    /// Takes over whether a file exists. The program may have made or changed it by other means.
    pub(super) fn look_at_name(&mut self, name: &Rc<str>) {
        let Some(presence) = self.disk().map(|disk| disk.look(name)) else {
            return;
        };
        let file = self.files_mut().files.entry(name.clone()).or_default();
        if presence != Presence::AsLeft {
            *file = File::default();
        }
        file.exists = presence != Presence::Absent;
    }

    /// Opens a file on the disk, if there is one, and takes over its size.
    pub(super) fn open_on_disk(&mut self, name: &Rc<str>, amode: i64) -> DiskResult<Option<usize>> {
        let Some(disk) = self.disk() else {
            return Ok(None);
        };
        let has = |mode: i64| amode & mode == mode;
        let number = disk.open(name, !has(MODE_RDONLY), has(MODE_CREATE))?;
        let file = self.files_mut().files.entry(name.clone()).or_default();
        file.size_on_disk = Some(disk.size(number)?);
        Ok(Some(number))
    }

    pub(super) fn close_on_disk(&mut self, handle: usize) {
        if let Some((disk, number)) = self.on_disk(handle) {
            disk.close(number);
        }
    }

    /// Takes over the size that a handle's file has now.
    pub(super) fn look_at_size(&mut self, handle: usize) {
        if let Some((disk, number)) = self.on_disk(handle) {
            self.files_mut().file_mut(handle).size_on_disk = Some(disk.size(number).unwrap_or(0));
        }
    }

    pub(super) fn resize_on_disk(&mut self, handle: usize, size: u64) -> DiskResult<()> {
        self.on_disk(handle)
            .map_or(Ok(()), |(disk, number)| disk.set_size(number, size))
    }

    /// The bytes of some ranges, as far as the file goes, if it is on the disk.
    pub(super) fn read_from_disk(
        &self,
        handle: usize,
        ranges: &[Range<u64>],
    ) -> Option<DiskResult<Data>> {
        let (disk, number) = self.on_disk(handle)?;
        let size = self.files().file(handle).size();
        let mut bytes = Vec::new();
        for range in ranges.iter().filter(|range| range.start < size) {
            let at = bytes.len();
            bytes.resize(at + (range.end.min(size) - range.start) as usize, 0);
            if let Err(class) = disk.read(number, range.start, &mut bytes[at..]) {
                return Some(Err(class));
            }
        }
        Some(Ok(Bytes::from(bytes).into()))
    }

    pub(super) fn write_to_disk(
        &self,
        handle: usize,
        ranges: &[Range<u64>],
        data: &Data,
    ) -> DiskResult<()> {
        let Some((disk, number)) = self.on_disk(handle) else {
            return Ok(());
        };
        let mut piece = Vec::new();
        let mut done = 0;
        for range in ranges {
            for start in range.clone().step_by(PIECE as usize) {
                piece.resize(PIECE.min(range.end - start) as usize, 0);
                data.bytes.read(done, &mut piece);
                disk.write(number, start, &piece)?;
                done += piece.len() as u64;
            }
        }
        Ok(())
    }
}
