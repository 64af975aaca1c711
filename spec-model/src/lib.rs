//! An executable model of MPI.
