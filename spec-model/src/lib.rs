//! An executable model of MPI.

pub mod bytes;
pub mod constants;
pub mod edition;
pub mod observation;
pub mod platform;
pub mod procedures;
pub mod program;
