//! Memory outside the heap, with a fence on either side.
#![allow(unsafe_code)]

use anyhow::Result;
use nix::sys::mman::{self, MapFlags, MsFlags, ProtFlags};
use std::ffi::c_void;
use std::fs::File;
use std::ptr::NonNull;
use std::slice;

/// A multiple of every page size.
const FENCE: usize = 1 << 20;
const READ_WRITE: ProtFlags = ProtFlags::PROT_READ.union(ProtFlags::PROT_WRITE);

/// Allocators map their blocks right beside other maps. A library that runs off the end of one
/// has to fault in a fence, whether it is running into this memory or out of it.
pub(crate) struct Mapping {
    start: NonNull<c_void>,
    len: usize,
}

impl Mapping {
    /// Addresses for `len` bytes and both fences, with no access to any.
    fn reserve(len: usize) -> Result<Self> {
        let whole = (len + 2 * FENCE).try_into()?;
        // SAFETY: the kernel chooses addresses that are not in use, and the fence is within them.
        let start = unsafe {
            mman::mmap_anonymous(None, whole, ProtFlags::PROT_NONE, MapFlags::MAP_PRIVATE)?
                .byte_add(FENCE)
        };
        Ok(Mapping { start, len })
    }

    pub(crate) fn zeroed(len: usize) -> Result<Self> {
        let mapping = Mapping::reserve(len)?;
        // SAFETY: this range has just been reserved, and nothing refers to it.
        unsafe { mman::mprotect(mapping.start, len, READ_WRITE) }?;
        Ok(mapping)
    }

    /// What is written to it reaches the file.
    pub(crate) fn for_writing(file: &File) -> Result<Self> {
        Mapping::of_file(file, READ_WRITE, MapFlags::MAP_SHARED)
    }

    pub(crate) fn for_reading(file: &File) -> Result<Self> {
        let flags = MapFlags::MAP_PRIVATE | MapFlags::MAP_POPULATE;
        Mapping::of_file(file, ProtFlags::PROT_READ, flags)
    }

    /// It shows what others write to the file later.
    pub(crate) fn for_following(file: &File) -> Result<Self> {
        Mapping::of_file(file, ProtFlags::PROT_READ, MapFlags::MAP_SHARED)
    }

    fn of_file(file: &File, access: ProtFlags, flags: MapFlags) -> Result<Self> {
        let mapping = Mapping::reserve(usize::try_from(file.metadata()?.len())?)?;
        let address = Some(mapping.start.addr());
        let len = mapping.len.try_into()?;
        // SAFETY: this replaces only the range that has just been reserved.
        unsafe { mman::mmap(address, len, access, flags | MapFlags::MAP_FIXED, file, 0) }?;
        Ok(mapping)
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// For a mapping that nobody writes to while the slice is in use.
    pub(crate) fn bytes(&self) -> &[u8] {
        // SAFETY: the range is readable for as long as `self` lives. This is used for a batch, and
        // the runner writes the next one only after the last task of this one has been decoded.
        unsafe { slice::from_raw_parts(self.as_mut_ptr(), self.len) }
    }

    pub(crate) fn as_mut_ptr(&self) -> *mut u8 {
        self.start.as_ptr().cast()
    }

    pub(crate) fn flush(&self) -> Result<()> {
        // SAFETY: this range is mapped.
        Ok(unsafe { mman::msync(self.start, self.len, MsFlags::MS_SYNC) }?)
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: this is the range that `reserve` took.
        let _ = unsafe { mman::munmap(self.start.byte_sub(FENCE), self.len + 2 * FENCE) };
    }
}
