//! Writes down where a rank stands: when it dies, when the library exits, and when the runner asks.
//! All of that happens in signal handlers, so nothing here allocates once it is prepared.
#![allow(unsafe_code)]

use crate::protocol::{self, FRAMES, ThreadId};
use anyhow::Result;
use nix::libc;
use nix::sys::signal::{self, SaFlags, SigAction, SigHandler, SigSet, Signal};
use std::ffi::{CStr, CString, c_int, c_void};
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// Has a thread write its stack. No library uses it, and by default it does nothing.
const ASKS_FOR_STACK: Signal = Signal::SIGURG;

/// The bytes of the stack for handlers, on which an overflow of the real one can still be unwound.
const HANDLER_STACK: usize = 1 << 18;

struct Files {
    stacks: CString,
    maps: CString,
    /// A child that the library forks inherits the handlers.
    pid: u32,
}

static FILES: OnceLock<Files> = OnceLock::new();

pub(crate) fn prepare(dir: &Path, rank: u32) -> Result<()> {
    extern "C" fn on_request(_: c_int) {
        let errno = nix::errno::Errno::last();
        write();
        errno.set();
    }
    let name = |path: PathBuf| CString::new(path.into_os_string().into_vec());
    let _ = FILES.set(Files {
        stacks: name(protocol::stacks_file(dir, rank))?,
        maps: name(protocol::maps_file(dir, rank))?,
        pid: std::process::id(),
    });
    // The first use loads the unwinder, which a handler must not do.
    addresses();
    let handler = SigHandler::Handler(on_request);
    let action = SigAction::new(handler, SaFlags::SA_RESTART, SigSet::empty());
    // SAFETY: the handler makes only system calls, and reads the stack.
    unsafe { signal::sigaction(ASKS_FOR_STACK, &action) }?;
    Ok(())
}

/// Gives the calling thread a stack for the handlers.
pub(crate) fn prepare_thread() {
    let stack = libc::stack_t {
        ss_sp: vec![0_u8; HANDLER_STACK].leak().as_mut_ptr().cast(),
        ss_flags: 0,
        ss_size: HANDLER_STACK,
    };
    // SAFETY: that memory is never freed.
    unsafe { libc::sigaltstack(&stack, std::ptr::null_mut()) };
}

/// For the runner: has a thread of one of its workers write its stack.
pub fn ask_for_stack(thread: ThreadId) {
    let ThreadId { pid, tid } = thread;
    // SAFETY: it only sends a signal.
    unsafe { libc::syscall(libc::SYS_tgkill, pid, tid, ASKS_FOR_STACK as c_int) };
}

fn addresses() -> [*mut c_void; FRAMES] {
    let mut frames = [std::ptr::null_mut(); FRAMES];
    // SAFETY: it fills at most so many.
    unsafe { libc::backtrace(frames.as_mut_ptr(), FRAMES as c_int) };
    frames
}

/// The stack of this thread, outside a signal handler.
pub(crate) fn of_caller() -> Vec<u64> {
    let frames = addresses().map(|address| address.addr() as u64);
    frames.into_iter().take_while(|it| *it != 0).collect()
}

/// Opens a file for as long as `work` takes. A failure only costs the frames.
fn with_file(path: &CStr, flags: c_int, work: impl FnOnce(c_int)) {
    // SAFETY: the path is a C string.
    let file = unsafe { libc::open(path.as_ptr(), flags, 0o600) };
    if file >= 0 {
        work(file);
        // SAFETY: nothing else has this descriptor.
        unsafe { libc::close(file) };
    }
}

fn append<T>(file: c_int, items: &[T]) {
    // SAFETY: it reads just the slice.
    unsafe { libc::write(file, items.as_ptr().cast(), size_of_val(items)) };
}

/// Adds the stack of this thread to the rank's file.
pub(crate) fn write() {
    let Some(files) = FILES.get().filter(|it| it.pid == std::process::id()) else {
        return;
    };
    let frames = addresses();
    let create = libc::O_WRONLY | libc::O_CREAT;
    with_file(c"/proc/self/maps", libc::O_RDONLY, |maps| {
        with_file(&files.maps, create | libc::O_EXCL, |copy| {
            let mut piece = [0_u8; 2048];
            // SAFETY: it fills at most the piece.
            let read = |piece: &mut [u8]| unsafe {
                libc::read(maps, piece.as_mut_ptr().cast(), piece.len())
            };
            while let len @ 1.. = read(&mut piece) {
                append(copy, &piece[..len as usize]);
            }
        })
    });
    with_file(&files.stacks, create | libc::O_APPEND, |file| {
        append(file, &frames)
    });
}
