//! Prints a scenario as a standalone C program that checks itself.
//!
//! The program needs only `mpi.h`. It takes its arguments and its expected values from the model,
//! but runs without the worker, so a failure that it shows too is no fault of the runner's.
//!
//! `printer` makes a tree of statements (`syntax`) from the program's calls, with `memory` for
//! the contents of buffers and files. `frame` adds `main` and the `helpers` that the tree names.

// A part of the `mpiref` command, with no promise of compatibility.
#![doc(hidden)]

mod frame;
mod heading;
mod helpers;
mod memory;
mod printer;
mod request;
mod syntax;

pub use request::{Failure, Request};

use anyhow::{Result, anyhow, ensure};
use mpiref_spec_model::{Verdict, expected};

/// The most bytes of C. A compiler takes minutes over much more.
const LONGEST: usize = 1 << 20;

pub fn print(request: &Request) -> Result<String> {
    ensure!(
        matches!(request.analysis.verdict, Verdict::Correct),
        "the program is erroneous or may deadlock, so the standard asks nothing of a library; `mpiref ask` says why"
    );
    let expected = expected(request.analysis, request.settings)
        .map_err(|why| anyhow!("cannot write a reproducer: {why}"))?;
    let text = frame::around(request, printer::test(request, &expected));
    ensure!(
        text.len() <= LONGEST,
        "cannot write a reproducer: its data would take more than {} MiB of C",
        LONGEST >> 20
    );
    Ok(heading::heading(request, expected.exhaustive) + &text)
}
