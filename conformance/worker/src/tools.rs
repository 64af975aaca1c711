//! What the runner preloads for a library that is built to be looked into, or runs under a wrapper.
//! The signatures are those of `c/reports.c`, `c/edges.c` and `c/counts.c` of `mpiref`.
#![allow(unsafe_code)]

use crate::mapping::Mapping;
use crate::protocol::{self, KEEPER_SECONDS};
use anyhow::{Result, ensure};
use libloading::os::unix::Library;
use std::ffi::{CString, c_char, c_int, c_uint};
use std::fs::File;
use std::os::unix::ffi::OsStringExt;
use std::path::Path;
use std::sync::LazyLock;
use std::{ptr, slice};

pub(crate) type Listener = unsafe extern "C" fn(c_int, *const c_char, *const c_char);

pub(crate) struct Tools {
    listen: unsafe extern "C" fn(Listener) -> c_int,
    forbid: unsafe extern "C" fn(*mut u8, usize),
    valgrind_errors: unsafe extern "C" fn() -> c_uint,
    valgrind_repeat: unsafe extern "C" fn(*const c_char, *const c_char),
    edges_begin: unsafe extern "C" fn(*const u8, usize),
    edges_end: unsafe extern "C" fn(*mut *const u32) -> usize,
    keep_counts: unsafe extern "C" fn(*const c_char, c_uint) -> c_int,
}

/// `None` unless they were preloaded.
pub(crate) static TOOLS: LazyLock<Option<Tools>> = LazyLock::new(|| {
    let process = Library::this();
    // SAFETY: they were compiled from this binary's own source with these types, and stay loaded.
    unsafe {
        Some(Tools {
            listen: *process.get(b"mpiref_listen").ok()?,
            forbid: *process.get(b"mpiref_forbid").ok()?,
            valgrind_errors: *process.get(b"mpiref_valgrind_errors").ok()?,
            valgrind_repeat: *process.get(b"mpiref_valgrind_repeat").ok()?,
            edges_begin: *process.get(b"mpiref_edges_begin").ok()?,
            edges_end: *process.get(b"mpiref_edges_end").ok()?,
            keep_counts: *process.get(b"mpiref_keep_counts").ok()?,
        })
    }
});

impl Tools {
    /// Gives whether a tool checks each access against the blocks of `malloc`.
    pub(crate) fn listen(&self, listener: Listener) -> bool {
        // SAFETY: it keeps the function, and calls it with two C strings.
        unsafe { (self.listen)(listener) != 0 }
    }

    /// Makes that tool report any access to these bytes of a block.
    pub(crate) fn forbid(&self, bytes: &mut [u8]) {
        // SAFETY: it changes only the tool's own records.
        unsafe { (self.forbid)(bytes.as_mut_ptr(), bytes.len()) }
    }

    pub(crate) fn valgrind_errors(&self) -> u32 {
        // SAFETY: it has no arguments.
        unsafe { (self.valgrind_errors)() }
    }

    /// Has valgrind print its latest error between the [`protocol::VALGRIND_MARKS`].
    pub(crate) fn valgrind_repeat(&self) {
        let [before, after] =
            protocol::VALGRIND_MARKS.map(|it| CString::new(it).unwrap_or_default());
        // SAFETY: both strings outlive the call.
        unsafe { (self.valgrind_repeat)(before.as_ptr(), after.as_ptr()) }
    }

    /// Sees to it that gcov's counts are written however this process ends, if the runner wants that.
    pub(crate) fn keep_counts(&self, dir: &Path) -> Result<()> {
        let lock = protocol::keepers_file(dir);
        if !lock.exists() {
            return Ok(());
        }
        let lock = CString::new(lock.into_os_string().into_vec())?;
        // SAFETY: the string outlives the call, which does not keep it.
        let is_kept = unsafe { (self.keep_counts)(lock.as_ptr(), KEEPER_SECONDS) != 0 };
        ensure!(is_kept, "cannot start the process that keeps gcov's counts");
        Ok(())
    }
}

/// Tells which edges of the library one thread reaches, besides those that the runner knows.
pub(crate) struct EdgeRecorder {
    tools: &'static Tools,
    known: Mapping,
}

impl EdgeRecorder {
    /// `None` unless the runner is guided by edges.
    pub(crate) fn open(dir: &Path) -> Result<Option<Self>> {
        let (Some(tools), Ok(file)) = (&*TOOLS, File::open(protocol::edges_file(dir))) else {
            return Ok(None);
        };
        let known = Mapping::for_following(&file)?;
        ensure!(
            known.len() == protocol::EDGE_BYTES,
            "the file of edges is damaged"
        );
        Ok(Some(EdgeRecorder { tools, known }))
    }

    pub(crate) fn begin(&self) {
        // SAFETY: the map has this length, a power of two, and is read only until `end`.
        unsafe { (self.tools.edges_begin)(self.known.as_mut_ptr(), self.known.len()) }
    }

    pub(crate) fn end(&self) -> Vec<u32> {
        let mut edges = ptr::dangling();
        // SAFETY: it gives a number of edges, and where they lie until this thread's next `begin`.
        unsafe {
            let count = (self.tools.edges_end)(&mut edges);
            slice::from_raw_parts(edges, count).to_vec()
        }
    }
}
