//! Prints a scenario as a standalone C program.
//!
//! The program needs only `mpi.h`. It takes its arguments and its expected values from the model,
//! but runs without the worker, so a failure that it shows too is no fault of the runner's.
//!
//! There are two forms, both made as a tree of statements (`syntax`). The `short` one shows one
//! known failure. The long one checks itself throughout: `printer` makes its statements, with
//! `memory` for the contents of buffers and files, and `frame` adds `main` and the `helpers`.

// A part of the `mpiref` command, with no promise of compatibility.
#![doc(hidden)]

mod binding;
mod frame;
mod heading;
mod helpers;
mod memory;
mod printer;
mod request;
mod short;
mod syntax;

pub use request::{Failure, PATIENCE_WITH_A_HANG, Request};
pub use short::COMPLAINT;

use anyhow::{Result, anyhow, ensure};
use mpiref_spec_model::{Verdict, expected};

/// The most bytes of C. A compiler takes minutes over much more.
const LONGEST: usize = 1 << 20;

/// A reproducer, but for its first line and for what is known of it only once it has run.
pub struct Source {
    heading: heading::Heading,
    /// All that follows the comment at the top.
    pub code: String,
}

impl Source {
    /// `command` builds and runs it. `remark` is a sentence on whether that has been tried.
    pub fn text(&self, command: &str, remark: &str) -> String {
        self.heading.text(command, remark) + &self.code
    }
}

/// The long form, for whichever library is on the `PATH`.
pub fn print(request: &Request) -> Result<String> {
    let command = format!("mpicc repro.c -o repro && {} ./repro", request.launcher);
    Ok(long(request)?.text(&command, ""))
}

pub fn long(request: &Request) -> Result<Source> {
    ensure!(
        matches!(request.analysis.verdict, Verdict::Correct),
        "the program is erroneous or may deadlock, so the standard asks nothing of a library; `mpiref ask` says why"
    );
    let expected = expected(request.analysis, request.settings)
        .map_err(|why| anyhow!("cannot write a reproducer: {why}"))?;
    let code = frame::around(request, printer::test(request, &expected));
    ensure!(
        code.len() <= LONGEST,
        "cannot write a reproducer: its data would take more than {} MiB of C",
        LONGEST >> 20
    );
    let heading = heading::long(request, expected.exhaustive);
    Ok(Source { heading, code })
}

/// `None` without a failure, and where plain C cannot show it.
pub fn short(request: &Request) -> Option<Source> {
    let failure = request.failure.as_ref()?;
    let code = short::code(request, failure).filter(|code| code.len() <= LONGEST)?;
    let heading = heading::short(request, failure);
    Some(Source { heading, code })
}
