//! The layer between the worker and one library. It is generated from the table of procedures, and
//! compiled with that library's own `mpicc` and `mpifort`. Reproducers share parts of it.

// A part of the `mpiref` command, with no promise of compatibility.
#![doc(hidden)]

mod binding;
pub mod c;
pub mod fortran;
pub mod source;

pub use binding::Binding;
