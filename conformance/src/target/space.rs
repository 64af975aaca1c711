//! Whether a try went wrong for lack of space, which is not the library's fault.

use super::Case;
use nix::sys::statvfs::statvfs;
use std::io::{ErrorKind, Write};
use std::path::Path;

/// More than the files that a library makes for itself, such as that of a shared pointer.
const RESERVE: usize = 1 << 20;
/// A scenario's data is tried up to this much.
const MOST: u64 = 64 << 20;

/// The directory that is too full for a case. It has to be asked while the try's files are there.
pub(super) fn lacking<'a>(case: &Case, io_dir: &'a Path, has_crashed: bool) -> Option<&'a Path> {
    let shared_memory = Path::new(super::leftovers::SHARED_MEMORY);
    if case.does_io() && refuses(io_dir, RESERVE + case.bytes.min(MOST) as usize) {
        Some(io_dir)
    } else if has_crashed && is_full(shared_memory) {
        // A rank that touches a page for which there is no room dies of SIGBUS.
        Some(shared_memory)
    } else {
        None
    }
}

/// Only a write meets a quota.
fn refuses(dir: &Path, bytes: usize) -> bool {
    let written = tempfile::tempfile_in(dir).and_then(|mut file| file.write_all(&vec![1; bytes]));
    written.is_err_and(|error| {
        matches!(
            error.kind(),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded
        )
    })
}

fn is_full(dir: &Path) -> bool {
    // A file system without a limit reports no blocks at all.
    statvfs(dir).is_ok_and(|system| system.blocks() > 0 && system.blocks_available() == 0)
}
