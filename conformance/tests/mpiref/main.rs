//! Tests of the `mpiref` binary.

mod asking;
mod baselines;
mod bench;
mod bindings;
mod control;
mod environment;
mod fuzzing;
mod page;
mod programs;
mod recorded_reproducers;
mod reducing;
mod reproducers;
mod requests;
mod run_files;
mod running;
mod short_reproducers;
mod shortcuts;
mod stacks;
mod steadiness;
mod sweeps;
mod tables;
mod threads;
mod triage;
mod typed;
mod wrappers;
