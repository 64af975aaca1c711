//! The memory that mpiref shares with a rank: a ring of bytes in each direction. `c/mailbox.c` is the
//! other end.
//!
//! A program may write anywhere in it, so no number that is read from it leads outside a ring.
#![allow(unsafe_code)]

use memmap2::MmapRaw;
use std::cell::UnsafeCell;
use std::fs::File;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicI32, AtomicU32, AtomicU64, fence};

/// The bytes of a ring.
pub(crate) const ROOM: usize = 1 << 16;

/// What a side can wait for.
#[derive(Clone, Copy)]
pub(crate) enum Want {
    Data = 1,
    Space = 2,
}

pub(crate) fn in_c() -> String {
    let (data, space) = (Want::Data as u32, Want::Space as u32);
    format!("enum {{ ROOM = {ROOM}, DATA = {data}, SPACE = {space} }};\n")
}

/// The bytes that a side has put into its ring so far, and taken from the other.
#[repr(C, align(64))]
struct Counts {
    written: AtomicU64,
    taken: AtomicU64,
}

#[repr(C, align(64))]
struct State {
    /// What it sleeps for, if it does.
    wants: AtomicU32,
    /// The core that it is on while it attends to the other side, or -1.
    core: AtomicI32,
}

#[repr(C)]
struct Side {
    counts: Counts,
    state: State,
    ring: UnsafeCell<[u8; ROOM]>,
}

#[repr(C)]
struct Shared {
    rank: Side,
    mpiref: Side,
}

pub(crate) struct Mailbox {
    memory: MmapRaw,
    /// Our counts, which the rank may not have been shown yet.
    written: u64,
    taken: u64,
}

/// Where in a ring the next bytes lie, and how many of them in one piece.
fn piece(count: u64, len: usize) -> (usize, usize) {
    let at = count as usize % ROOM;
    (at, len.min(ROOM - at))
}

impl Mailbox {
    /// `None` if the file is not one.
    pub fn new(file: File) -> Option<Mailbox> {
        let memory = MmapRaw::map_raw(&file).ok()?;
        (memory.len() == size_of::<Shared>()).then_some(Mailbox {
            memory,
            written: 0,
            taken: 0,
        })
    }

    fn shared(&self) -> &Shared {
        // SAFETY: the memory has this size and starts a page. Any bytes are valid for each field,
        // and each may change behind a shared reference.
        unsafe { &*self.memory.as_ptr().cast() }
    }

    fn available(&self, want: Want) -> usize {
        let rank = &self.shared().rank.counts;
        let between = |from: u64, to: u64| to.wrapping_sub(from).min(ROOM as u64) as usize;
        match want {
            Want::Data => between(self.taken, rank.written.load(Acquire)),
            Want::Space => ROOM - between(rank.taken.load(Acquire), self.written),
        }
    }

    pub fn has(&self, want: Want) -> bool {
        self.available(want) > 0
    }

    /// Writes some of the bytes if there is space, and says how many.
    pub fn write(&mut self, bytes: &[u8]) -> usize {
        let (at, len) = piece(self.written, bytes.len().min(self.available(Want::Space)));
        let ring = self.shared().mpiref.ring.get().cast::<u8>();
        // SAFETY: the piece lies within the ring, and is no longer than `bytes`.
        unsafe { ring.add(at).copy_from_nonoverlapping(bytes.as_ptr(), len) };
        self.written += len as u64;
        len
    }

    /// Reads some bytes if there are any, and says how many.
    pub fn read(&mut self, into: &mut [u8]) -> usize {
        let (at, len) = piece(self.taken, into.len().min(self.available(Want::Data)));
        let ring = self.shared().rank.ring.get().cast::<u8>();
        // SAFETY: the piece lies within the ring, and is no longer than `into`.
        unsafe { ring.add(at).copy_to_nonoverlapping(into.as_mut_ptr(), len) };
        self.taken += len as u64;
        len
    }

    /// Shows the rank our counts. True if it sleeps for that, and has to be woken.
    pub fn publish(&mut self) -> bool {
        let Shared { rank, mpiref } = self.shared();
        let mut news = 0;
        for (shown, count, want) in [
            (&mpiref.counts.written, self.written, Want::Data),
            (&mpiref.counts.taken, self.taken, Want::Space),
        ] {
            if shown.load(Relaxed) != count {
                shown.store(count, Release);
                news |= want as u32;
            }
        }
        if news == 0 {
            return false;
        }
        fence(SeqCst);
        rank.state.wants.load(Acquire) & news != 0 && rank.state.wants.swap(0, SeqCst) != 0
    }

    /// Has the rank wake us once there is something. False if there is already.
    pub fn announce_sleep(&self, want: Want) -> bool {
        self.shared().mpiref.state.wants.store(want as u32, Release);
        fence(SeqCst);
        !self.has(want)
    }

    pub fn announce_waking(&self) {
        let wants = &self.shared().mpiref.state.wants;
        if wants.load(Relaxed) != 0 {
            wants.store(0, Release);
        }
    }

    pub fn set_core(&self, core: Option<i32>) {
        let (shown, core) = (&self.shared().mpiref.state.core, core.unwrap_or(-1));
        if shown.load(Relaxed) != core {
            shown.store(core, Relaxed);
        }
    }

    /// The core on which the rank last waited.
    pub fn core_of_rank(&self) -> i32 {
        self.shared().rank.state.core.load(Relaxed)
    }
}
