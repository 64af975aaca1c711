//! Run files, baselines and reports.
//!
//! A [`RunFile`] is plain data: what ran, on which libraries, and each verdict.
//! Rules, calls and values arrive as text, so nothing here needs the model or an
//! MPI library, and a report can be made on any machine from the file alone.

// A part of the `mpiref` command, with no promise of compatibility.
#![doc(hidden)]

mod baseline;
mod detail;
mod diff;
pub mod document;
mod file;
mod formats;
mod hash;
mod language;
mod luck;
mod merge;
mod recorded;
mod rerun;
mod result;
mod run;
mod run_io;
mod stacks;
mod text;
mod triage;

pub use baseline::{Baseline, BaselineCheck, Listed};
pub use diff::Diff;
pub use file::{Error, write_atomically};
pub use formats::{Dossier, html, issue, junit, markdown, matrix, summary, svg};
pub use hash::stable_hash;
pub use recorded::{
    Evidence, Harm, Likelihood, MainResult, Match, Mistake, OnMain, RecordedFinding,
};
pub use result::{
    Counts, Ending, Failure, Frame, HeldCall, RuleRef, SanitizerReport, ScenarioResult, Stack,
    Verdict,
};
pub use run::{
    Command, Coverage, FuzzTotals, Guidance, Host, Library, LibraryRun, RunFile, Scenario,
    Settings, Shards,
};
pub use text::count;

/// A line for each procedure: its name, and on how many releases of the published matrix a
/// scenario with it was judged. `scripts/matrix` writes it. A newer procedure has no line yet.
pub const PUBLISHED_PROCEDURES: &str = include_str!("../procedures.txt");
pub use language::Language;
