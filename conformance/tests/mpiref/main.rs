//! Tests of the `mpiref` binary.

mod asking;
mod baselines;
mod bench;
mod fuzzing;
mod reproducers;
mod run_files;
mod running;
mod typed;
mod wrappers;
