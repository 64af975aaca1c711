//! Tests of the `mpiref` binary.

mod bench;
mod fuzzing;
mod reproducers;
mod run_files;
mod running;
mod wrappers;
