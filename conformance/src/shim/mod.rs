//! The C layer between the worker and one library: generated from the table of procedures,
//! and compiled with that library's own `mpicc`.

mod build;
pub(crate) mod c;
pub(crate) mod source;

pub(crate) use build::Compiler;
