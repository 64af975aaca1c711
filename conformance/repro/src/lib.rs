//! Prints a scenario as a standalone program in C or Fortran.
//!
//! The program needs only `mpi.h`. It takes its arguments and its expected values from the model,
//! but runs without the worker, so a failure that it shows too is no fault of the runner's.
//!
//! There are two forms, both made as a tree of statements (`syntax`). The `short` one shows one
//! known failure. The long one checks itself throughout: `printer` makes its statements, with
//! `memory` for the contents of buffers and files, and `frame` adds `main` and the `helpers`.
//! `fortran` has both forms for the Fortran bindings.

// A part of the `mpiref` command, with no promise of compatibility.
#![doc(hidden)]

mod binding;
mod fortran;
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
use mpiref_shim::Binding;
use mpiref_spec_model::{Verdict, expected};

/// The most bytes of source. A compiler takes minutes over much more.
const LONGEST: usize = 1 << 20;

/// A reproducer, but for its first line and for what is known of it only once it has run.
pub struct Source {
    heading: heading::Heading,
    /// All that follows the comment at the top.
    pub code: String,
    /// What the compiler needs for it.
    pub flags: Vec<&'static str>,
    binding: Binding,
}

impl Source {
    /// `command` builds and runs it. `remark` is a sentence on whether that has been tried.
    pub fn text(&self, command: &str, remark: &str) -> String {
        let heading = self.heading.text(command, remark);
        if !self.binding.is_fortran() {
            return heading + &self.code;
        }
        let lines = heading.split_inclusive('\n');
        lines
            .map(|line| line.replacen("//", "!", 1))
            .collect::<String>()
            + &self.code
    }

    fn new(request: &Request, heading: heading::Heading, code: String) -> Source {
        let flags = match request.binding {
            // Without an interface, gfortran refuses buffers of two types for one procedure.
            Binding::MpifH | Binding::Mpi => vec!["-fallow-argument-mismatch", "-w"],
            Binding::C | Binding::Abi if code.contains("\n#include <pthread.h>") => {
                vec!["-pthread"]
            }
            _ => Vec::new(),
        };
        Source {
            heading,
            code,
            flags,
            binding: request.binding,
        }
    }
}

/// The long form, for whichever library is on the `PATH`.
pub fn print(request: &Request) -> Result<String> {
    let source = long(request)?;
    let (wrapper, ending) = (request.binding.wrapper(), request.binding.ending());
    let flags: String = source.flags.iter().map(|flag| format!(" {flag}")).collect();
    let launcher = &request.launcher;
    let command = format!("{wrapper} repro.{ending} -o repro{flags} && {launcher} ./repro");
    Ok(source.text(&command, ""))
}

pub fn long(request: &Request) -> Result<Source> {
    ensure!(
        matches!(request.analysis.verdict, Verdict::Correct),
        "the program is erroneous or may deadlock, so the standard asks nothing of a library; `mpiref ask` says why"
    );
    let expected = expected(request.analysis, request.settings)
        .map_err(|why| anyhow!("cannot write a reproducer: {why}"))?;
    let code = if request.binding.is_fortran() {
        fortran::long(request)
            .map_err(|why| anyhow!("cannot write a reproducer in Fortran: {why}"))?
    } else {
        frame::around(request, printer::test(request, &expected))
    };
    ensure!(
        code.len() <= LONGEST,
        "cannot write a reproducer: its data would take more than {} MiB of source",
        LONGEST >> 20
    );
    let heading = heading::long(request, expected.exhaustive);
    Ok(Source::new(request, heading, code))
}

/// `None` without a failure, and where a plain program cannot show it.
pub fn short(request: &Request) -> Option<Source> {
    let failure = request.failure.as_ref()?;
    let code = if request.binding.is_fortran() {
        fortran::short(request, failure)
    } else {
        short::code(request, failure)
    };
    let code = code.filter(|code| code.len() <= LONGEST)?;
    Some(Source::new(request, heading::short(request, failure), code))
}
