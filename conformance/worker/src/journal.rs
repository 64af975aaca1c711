//! The writing end of a rank's journal; see [`crate::protocol`].
#![allow(unsafe_code)]

use crate::mapping::Mapping;
use crate::protocol::{EXITED, Event, JOURNAL_HEADER, REPORTED, Task};
use crate::{idling, stacks};
use anyhow::{Context, Result};
use nix::sys::signal::{self, SaFlags, SigAction, SigHandler, SigSet, Signal};
use std::cell::Cell;
use std::fs::File;
use std::mem::offset_of;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::time::Duration;

/// The file grows by so many bytes at a time.
const GROWTH: usize = 1 << 18;

#[repr(C)]
struct Header {
    written: AtomicU64,
    signal: AtomicU32,
    naps: AtomicU32,
}

thread_local! {
    /// Where this thread notes its end, if it has a journal.
    static OWN_END: Cell<Option<&'static AtomicU32>> = const { Cell::new(None) };
}

/// Where the threads without a journal note theirs: in the first that was opened.
static FIRST_END: OnceLock<&AtomicU32> = OnceLock::new();

pub(crate) struct Journal {
    file: File,
    header: &'static Header,
    map: Mapping,
    /// The bytes of this batch's events.
    used: usize,
    /// The bytes of events that the header does not count yet.
    unpublished: usize,
    /// Another host reads it, so events have to reach the file server.
    shared: bool,
    /// Even so, publish every event as it comes.
    careful: bool,
    /// How long the rank may spin between two events.
    naps_after: Option<Duration>,
    scratch: Vec<u8>,
}

impl Journal {
    /// The journal of the calling thread.
    pub(crate) fn open(path: &Path, shared: bool) -> Result<Self> {
        let file = File::options().read(true).write(true).open(path);
        let file = file.with_context(|| format!("cannot open {}", path.display()))?;
        let first = Box::leak(Box::new(
            Mapping::for_writing(&file).context("cannot map the journal")?,
        ));
        // SAFETY: the runner made the file as long as a header, and this map is never undone.
        let header: &Header = unsafe { &*first.as_mut_ptr().cast() };
        OWN_END.set(Some(&header.signal));
        let _ = FIRST_END.set(&header.signal);
        let map = Mapping::for_writing(&file).context("cannot map the journal")?;
        Ok(Journal {
            file,
            header,
            map,
            used: 0,
            unpublished: 0,
            shared,
            careful: false,
            naps_after: None,
            scratch: Vec::new(),
        })
    }

    /// The runner has read everything so far.
    pub(crate) fn rewind(&mut self) {
        self.used = 0;
    }

    pub(crate) fn begin(&mut self, task: &Task) {
        self.careful = task.careful;
        self.naps_after = task.naps_after;
        idling::restart(self.naps_after, &self.header.naps);
    }

    pub(crate) fn write(&mut self, event: &Event) -> Result<()> {
        idling::restart(self.naps_after, &self.header.naps);
        self.scratch.clear();
        postcard::to_io(event, &mut self.scratch)?;
        let start = JOURNAL_HEADER + self.used;
        let len = self.scratch.len();
        if start + len > self.map.len() {
            // Real zeros, so that a full disk is an error here and no SIGBUS later.
            let zeros = vec![0; (start + len - self.map.len()).next_multiple_of(GROWTH)];
            (self.file.write_all_at(&zeros, self.map.len() as u64))
                .context("cannot extend the journal")?;
            self.map = Mapping::for_writing(&self.file).context("cannot map the journal")?;
        }
        // SAFETY: the map is at least `start + len` long, and only this process writes to it.
        unsafe { (self.map.as_mut_ptr().add(start)).copy_from(self.scratch.as_ptr(), len) };
        self.used += len;
        self.unpublished += len;
        if self.shared && !self.careful && matches!(event, Event::Returned(_)) {
            return Ok(());
        }
        self.sync()?;
        self.header.written.fetch_add(
            std::mem::take(&mut self.unpublished) as u64,
            Ordering::Release,
        );
        self.sync()
    }

    fn sync(&self) -> Result<()> {
        if self.shared {
            self.map.flush()?;
        }
        Ok(())
    }

    /// Notes in the header that the library has called `exit`.
    pub(crate) fn note_exit(&self) {
        static STATE: OnceLock<(&AtomicU32, u32)> = OnceLock::new();
        extern "C" fn on_exit() {
            // A child that the library forks shares the header.
            if let Some((word, _)) = STATE.get().filter(|(_, pid)| *pid == std::process::id()) {
                let word = OWN_END.get().unwrap_or(word);
                let _ =
                    word.compare_exchange(0, EXITED as u32, Ordering::Release, Ordering::Relaxed);
                stacks::write();
            }
        }
        let _ = STATE.set((&self.header.signal, std::process::id()));
        // SAFETY: the handler uses only what lives as long as the process.
        unsafe { nix::libc::atexit(on_exit) };
    }

    /// Notes a fatal signal in the header, then lets the library's own handler print its trace.
    /// This journal takes the signals of the threads that have none.
    pub(crate) fn note_fatal_signals(&self) -> Result<()> {
        static STATE: OnceLock<(&AtomicU32, Vec<(Signal, SigAction)>)> = OnceLock::new();
        extern "C" fn on_signal(number: std::ffi::c_int) {
            let Some((word, earlier)) = STATE.get() else {
                std::process::abort()
            };
            let word = OWN_END.get().unwrap_or(word);
            // A sanitizer may abort after its report.
            if word.load(Ordering::Relaxed) != REPORTED as u32 {
                word.store(number as u32, Ordering::Release);
            }
            for (signal, action) in earlier {
                // SAFETY: this puts back the handler that was there.
                let _ = unsafe { signal::sigaction(*signal, action) };
            }
            stacks::write();
            // A fault recurs when this returns; a signal that was sent has to be sent again.
            if let Ok(signal) = Signal::try_from(number) {
                let _ = signal::raise(signal);
            }
        }
        let handler = SigHandler::Handler(on_signal);
        let ours = SigAction::new(handler, SaFlags::SA_ONSTACK, SigSet::empty());
        let mut earlier = Vec::new();
        for fatal in [
            Signal::SIGSEGV,
            Signal::SIGBUS,
            Signal::SIGFPE,
            Signal::SIGILL,
            Signal::SIGABRT,
        ] {
            // SAFETY: the handler makes only calls that are safe in a signal handler.
            earlier.push((fatal, unsafe { signal::sigaction(fatal, &ours) }?));
        }
        let _ = STATE.set((&self.header.signal, earlier));
        Ok(())
    }
}

/// Notes in the header that a tool has reported an error, unless the rank is dying already.
pub(crate) fn note_report() {
    if let Some(word) = OWN_END.get().or(FIRST_END.get().copied()) {
        let _ = word.compare_exchange(0, REPORTED as u32, Ordering::Release, Ordering::Relaxed);
        // The rank lives on, so nothing else would bring this to a runner on another host.
        let header = word.as_ptr().wrapping_byte_sub(offset_of!(Header, signal));
        // SAFETY: the header is the start of a map that is never undone.
        unsafe { nix::libc::msync(header.cast(), JOURNAL_HEADER, nix::libc::MS_SYNC) };
    }
}

/// Removes the Rust runtime's handlers, which would swallow a signal that a library raises.
pub(crate) fn default_fault_handlers() -> Result<()> {
    for fault in [Signal::SIGSEGV, Signal::SIGBUS] {
        // SAFETY: the default action runs no code of ours.
        unsafe { signal::signal(fault, SigHandler::SigDfl) }?;
    }
    Ok(())
}

/// Ends the process without running the library's exit handlers, which may wait for peers.
pub(crate) fn vanish() -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { nix::libc::_exit(2) }
}
