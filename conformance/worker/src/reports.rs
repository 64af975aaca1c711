//! Lays what a sanitizer or valgrind reports to the program that caused it, or else aside.
//!
//! An error in one of a program's calls is that program's, and the rank makes no further call. So is
//! a bad access at any time while the program runs, as a crash would be. All else happens whatever
//! the program is: in `MPI_Init`, in `MPI_Finalize`, or in the worker's own calls.
#![allow(unsafe_code)]

use crate::protocol::{self, Report, Tool};
use crate::tools::TOOLS;
use crate::{journal, stacks};
use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_char, c_int};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// The launch's directory, and whether a tool checks each access against the blocks of `malloc`.
static SETTING: OnceLock<(PathBuf, bool)> = OnceLock::new();
static RANK: AtomicU32 = AtomicU32::new(0);
/// The programs that this process is in.
static PROGRAMS: AtomicU32 = AtomicU32::new(0);
/// Those of valgrind's errors that have been dealt with.
static VALGRIND_ERRORS: AtomicU32 = AtomicU32::new(0);

thread_local! {
    static IS_IN_CALL: Cell<bool> = const { Cell::new(false) };
    static HAS_REPORTED: Cell<bool> = const { Cell::new(false) };
    /// The report of AddressSanitizer whose text is yet to come, and whether it is a program's.
    static UNFINISHED: RefCell<Option<(Report, bool)>> = const { RefCell::new(None) };
}

pub(crate) fn listen(dir: &Path) {
    if let Some(tools) = &*TOOLS {
        let _ = SETTING.set((dir.into(), tools.listen(on_news)));
    }
}

pub(crate) fn are_blocks_checked() -> bool {
    SETTING.get().is_some_and(|(_, checked)| *checked)
}

/// # Safety
///
/// `kind` and `text` have to be C strings.
unsafe extern "C" fn on_news(news: c_int, kind: *const c_char, text: *const c_char) {
    const ADDRESS_ERROR: c_int = 0;
    const ADDRESS_TEXT: c_int = 1;
    // SAFETY: the caller sees to it.
    let [kind, text] = [kind, text].map(|it| unsafe { CStr::from_ptr(it) }.to_string_lossy());
    let report = |tool| Report {
        tool,
        kind: kind.to_string(),
        text: text.to_string(),
        addresses: stacks::of_caller(),
    };
    match news {
        ADDRESS_ERROR if HAS_REPORTED.get() => {}
        ADDRESS_ERROR => {
            let (report, is_programs) = (report(Tool::Address), PROGRAMS.load(Relaxed) > 0);
            if is_programs {
                accuse(&report);
            }
            UNFINISHED.set(Some((report, is_programs)));
        }
        ADDRESS_TEXT => {
            if let Some((mut report, is_programs)) = UNFINISHED.take() {
                // With clang, what the other sanitizer has printed so far comes first.
                let news = text.rfind("ERROR: AddressSanitizer").unwrap_or(0);
                let line = text[..news].rfind('\n').map_or(0, |end| end + 1);
                report.text = text[line..].into();
                if is_programs {
                    accuse(&report)
                } else {
                    set_aside(&report)
                }
            }
        }
        _ if HAS_REPORTED.get() => {}
        // The shim is compiled with the flags of `mpicc`, but is not the library's code.
        _ if IS_IN_CALL.get() && !text.contains("/shim.c:") => accuse(&report(Tool::Undefined)),
        _ => set_aside(&report(Tool::Undefined)),
    }
}

/// A failure to write costs the details, and the runner still learns that there was a report.
fn accuse(report: &Report) {
    if let (Some((dir, _)), Ok(bytes)) = (SETTING.get(), postcard::to_stdvec(report)) {
        let file = protocol::report_file(dir, RANK.load(Relaxed));
        let draft = file.with_extension(nix::unistd::gettid().to_string());
        let _ = fs::write(&draft, bytes).and_then(|()| fs::rename(draft, file));
    }
    if !HAS_REPORTED.replace(true) {
        stacks::write();
        journal::note_report();
    }
}

fn set_aside(report: &Report) {
    if let (Some((dir, _)), Ok(bytes)) = (SETTING.get(), postcard::to_stdvec(report)) {
        let file = File::options()
            .append(true)
            .create(true)
            .open(protocol::asides_file(dir));
        let _ = file.and_then(|mut file| file.write_all(&bytes));
    }
}

/// Stands for the errors that valgrind has found since the last look. Only its output has more.
fn valgrinds_news() -> Option<Report> {
    let errors = TOOLS.as_ref()?.valgrind_errors();
    (VALGRIND_ERRORS.fetch_max(errors, Relaxed) < errors).then(|| Report {
        tool: Tool::Valgrind,
        kind: "error".into(),
        text: String::new(),
        addresses: Vec::new(),
    })
}

/// Sets aside what valgrind has found outside the calls of programs.
pub(crate) fn catch_up() {
    if let Some(report) = valgrinds_news() {
        set_aside(&report);
    }
}

pub(crate) fn during_program<T>(rank: u32, program: impl FnOnce() -> T) -> T {
    RANK.store(rank, Relaxed);
    PROGRAMS.fetch_add(1, Relaxed);
    let result = program();
    PROGRAMS.fetch_sub(1, Relaxed);
    result
}

pub(crate) fn during_call<T>(call: impl FnOnce() -> T) -> T {
    let Some(tools) = &*TOOLS else {
        return call();
    };
    catch_up();
    IS_IN_CALL.set(true);
    let result = call();
    IS_IN_CALL.set(false);
    if let Some(report) = valgrinds_news().filter(|_| !HAS_REPORTED.get()) {
        tools.valgrind_repeat();
        accuse(&report);
    }
    result
}

/// Whether this thread's program has been accused, so that it must not go on.
pub(crate) fn has_reported() -> bool {
    HAS_REPORTED.get()
}
