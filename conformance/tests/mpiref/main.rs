//! Tests of the `mpiref` binary.

mod asking;
mod baselines;
mod bench;
mod environment;
mod fuzzing;
mod programs;
mod reproducers;
mod requests;
mod run_files;
mod running;
mod shortcuts;
mod steadiness;
mod typed;
mod wrappers;
