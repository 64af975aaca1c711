//! The C layer between the worker and one library. It is generated from the table of procedures,
//! and compiled with that library's own `mpicc`. Reproducers share parts of it.

// A part of the `mpiref` command, with no promise of compatibility.
#![doc(hidden)]

pub mod c;
pub mod source;
