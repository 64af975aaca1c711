//! Tests of the `mpiref` binary.

mod run_files;
