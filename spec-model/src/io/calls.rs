//! Sections 14.4.2 to 14.4.4: the procedures that read and write. Their rows of the table say how
//! each does so, and [`access`] carries that out.

use super::access::access;
use crate::machine::args::*;
use crate::machine::{Flow, Machine, Result};

/// 14.4.2: reads from an offset in the view, which counts etypes. No pointer is used or moved.
pub(crate) fn read_at(m: &mut Machine, a: MPI_File_read_at) -> Result<Flow> {
    access(m, a.fh, Some(a.offset), a.buf.of(a.count, a.datatype))
}

/// 14.4.2: the collective form of `MPI_File_read_at`. Each process passes arguments of its own.
pub(crate) fn read_at_all(m: &mut Machine, a: MPI_File_read_at_all) -> Result<Flow> {
    access(m, a.fh, Some(a.offset), a.buf.of(a.count, a.datatype))
}

/// 14.4.2: writes at an offset in the view, which counts etypes. No pointer is used or moved.
pub(crate) fn write_at(m: &mut Machine, a: MPI_File_write_at) -> Result<Flow> {
    access(m, a.fh, Some(a.offset), a.buf.of(a.count, a.datatype))
}

/// 14.4.2: the collective form of `MPI_File_write_at`. Each process passes arguments of its own.
pub(crate) fn write_at_all(m: &mut Machine, a: MPI_File_write_at_all) -> Result<Flow> {
    access(m, a.fh, Some(a.offset), a.buf.of(a.count, a.datatype))
}

/// 14.4.3: reads at the individual pointer, which moves past the access when that starts.
pub(crate) fn read(m: &mut Machine, a: MPI_File_read) -> Result<Flow> {
    access(m, a.fh, None, a.buf.of(a.count, a.datatype))
}

/// 14.4.3: the collective form of `MPI_File_read`.
pub(crate) fn read_all(m: &mut Machine, a: MPI_File_read_all) -> Result<Flow> {
    access(m, a.fh, None, a.buf.of(a.count, a.datatype))
}

/// 14.4.3: writes at the individual pointer, which moves past the access when that starts.
pub(crate) fn write(m: &mut Machine, a: MPI_File_write) -> Result<Flow> {
    access(m, a.fh, None, a.buf.of(a.count, a.datatype))
}

/// 14.4.3: the collective form of `MPI_File_write`.
pub(crate) fn write_all(m: &mut Machine, a: MPI_File_write_all) -> Result<Flow> {
    access(m, a.fh, None, a.buf.of(a.count, a.datatype))
}

/// 14.4.4.1: reads at the shared pointer, and moves it. Such calls take their turns in any order.
pub(crate) fn read_shared(m: &mut Machine, a: MPI_File_read_shared) -> Result<Flow> {
    access(m, a.fh, None, a.buf.of(a.count, a.datatype))
}

/// 14.4.4.1: writes at the shared pointer, and moves it. Such calls take their turns in any order.
pub(crate) fn write_shared(m: &mut Machine, a: MPI_File_write_shared) -> Result<Flow> {
    access(m, a.fh, None, a.buf.of(a.count, a.datatype))
}

/// 14.4.4.2: all processes read at the shared pointer, as if in the order of their ranks.
pub(crate) fn read_ordered(m: &mut Machine, a: MPI_File_read_ordered) -> Result<Flow> {
    access(m, a.fh, None, a.buf.of(a.count, a.datatype))
}

/// 14.4.4.2: all processes write at the shared pointer, as if in the order of their ranks.
pub(crate) fn write_ordered(m: &mut Machine, a: MPI_File_write_ordered) -> Result<Flow> {
    access(m, a.fh, None, a.buf.of(a.count, a.datatype))
}
