//! A file in memory, with a fence on either side.
#![allow(unsafe_code)]

use anyhow::{Context, Result};
use nix::sys::mman::{self, MapFlags, MsFlags, ProtFlags};
use std::ffi::c_void;
use std::fs::File;
use std::ptr::NonNull;

/// A multiple of every page size.
const FENCE: usize = 1 << 20;

/// `malloc` maps its large blocks right beside other maps. A library that overruns one has to
/// fault in the fence, and not write to the file.
pub(super) struct Mapping {
    start: NonNull<c_void>,
    len: usize,
}

impl Mapping {
    pub(super) fn new(file: &File) -> Result<Self> {
        let len = usize::try_from(file.metadata()?.len())?;
        let whole = (len + 2 * FENCE).try_into()?;
        // SAFETY: the second map replaces only a part of the first, which is new.
        let start = unsafe {
            let start =
                mman::mmap_anonymous(None, whole, ProtFlags::PROT_NONE, MapFlags::MAP_PRIVATE)
                    .context("cannot reserve memory for the journal")?
                    .byte_add(FENCE);
            mman::mmap(
                Some(start.addr()),
                len.try_into()?,
                ProtFlags::PROT_READ | ProtFlags::PROT_WRITE,
                MapFlags::MAP_SHARED | MapFlags::MAP_FIXED,
                file,
                0,
            )
        };
        let start = start.context("cannot map the journal")?;
        Ok(Mapping { start, len })
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn as_mut_ptr(&self) -> *mut u8 {
        self.start.as_ptr().cast()
    }

    pub(super) fn flush(&self) -> Result<()> {
        // SAFETY: this range is mapped.
        Ok(unsafe { mman::msync(self.start, self.len, MsFlags::MS_SYNC) }?)
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: this is the range that `new` reserved.
        let _ = unsafe { mman::munmap(self.start.byte_sub(FENCE), self.len + 2 * FENCE) };
    }
}
