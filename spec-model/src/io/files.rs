//! Sections 14.2.4 to 14.2.8 and 14.6.1: the size of an open file, and the modes of its handle.

use super::access::query;
use super::collective::{join, leave, with_same_hints};
use super::effects::{Access, Position, Purpose, Task};
use crate::machine::args::*;
use crate::machine::{Flow, Joining, Machine, Result, Stop};
use crate::program::allowed::Allowed;
use crate::settings::limits;
use crate::standard::constants::MODE_RDONLY;
use crate::standard::{readings, rules};
use std::ops::Range;

/// Given the old size and the one asked for: the new size, and the bytes that count as written.
type Resize = fn(u64, u64) -> (u64, Range<u64>);

fn resize(m: &mut Machine, fh: FileArg, size: Int, how: Resize) -> Result<Flow> {
    m.cite(rules::FILE_RESIZE);
    let handle = m.idle_handle(fh)?;
    let wanted = m.natural(size)?;
    m.require_random_access(handle)?;
    m.require(
        !m.files().open_of(handle).has(MODE_RDONLY),
        rules::FILE_ACCESS_MODE,
        || "the handle is read-only",
    )?;
    if wanted > limits::FILE_BYTES {
        return Stop::input(format!(
            "a file can have at most 2^{} bytes",
            limits::FILE_BYTES.ilog2()
        ));
    }
    let seat = join(m, handle, Joining::idle().same_int(rules::FILE_SAME, size))?;
    let written = m.shared(seat, |m| {
        m.look_at_size(handle);
        if m.is_erased(rules::FILE_RESIZE) {
            return Ok((0..0, Ok(())));
        }
        let files = m.files_mut();
        if files.file(handle).opaque {
            files.lose(handle, rules::DATAREP);
        }
        let file = files.file_mut(handle);
        let (new, written) = how(file.size(), wanted);
        file.resize(new, rules::FILE_RESIZE);
        Ok((written, m.resize_on_disk(handle, new)))
    })?;
    let (written, resized) = &*written;
    if let Err(class) = resized {
        m.fail_with(&[class]);
    }
    let mut access = Access::new(m, handle, Purpose::Resize(seat.id()));
    access.grows = true;
    if !written.is_empty() {
        access.ranges.push(written.clone());
    }
    m.files_mut().accesses.push(access);
    leave(m, seat)
}

/// 14.2.4: truncates or extends the file, to one size that all pass. New bytes are undefined.
pub(crate) fn set_size(m: &mut Machine, a: MPI_File_set_size) -> Result<Flow> {
    // Another process's call may come late, and cut off whatever lies past the new size.
    resize(m, a.fh, a.size, |old, wanted| {
        (wanted, old.min(wanted)..u64::MAX)
    })
}

/// 14.2.5: extends the file if it is shorter, as if undefined data were written.
pub(crate) fn preallocate(m: &mut Machine, a: MPI_File_preallocate) -> Result<Flow> {
    resize(m, a.fh, a.size, |old, wanted| {
        (old.max(wanted), old..old.max(wanted))
    })
}

/// 14.2.6: the size in bytes. For consistency it counts as a read of the whole file (14.6.10).
pub(crate) fn get_size(m: &mut Machine, a: MPI_File_get_size) -> Result<Flow> {
    m.cite(rules::FILE_SIZE);
    let mut access = Access::new(m, m.file_handle(a.fh)?, Purpose::Read);
    access.ranges.push(0..u64::MAX);
    query(m, access, Task::Size, Position::At(Some(0)))
}

/// 14.2.7: the group that opened the file.
pub(crate) fn get_group(m: &mut Machine, a: MPI_File_get_group) -> Result<Flow> {
    m.cite(rules::FILE_OPEN);
    let comm = m.files().handles[m.file_handle(a.fh)?].comm;
    m.put_group(a.group, m.comms.group(comm).to_vec())?;
    Ok(Flow::done())
}

/// 14.2.7: the mode that it was opened in.
pub(crate) fn get_amode(m: &mut Machine, a: MPI_File_get_amode) -> Result<Flow> {
    m.cite(rules::FILE_OPEN);
    let amode = m.files().open_of(m.file_handle(a.fh)?).amode;
    Ok(Flow::values([Allowed::Int(amode)]))
}

/// 14.2.8: gives hints, which a library may ignore. The call is collective.
pub(crate) fn set_info(m: &mut Machine, a: MPI_File_set_info) -> Result<Flow> {
    m.cite(rules::FILE_INFO);
    let comm = m.files().handles[m.collective_handle(a.fh)?].comm;
    m.collective(comm, with_same_hints(Joining::idle(), a.info))
}

/// 14.2.8: the hints that the library uses. It may have ignored any, and added its own.
pub(crate) fn get_info(m: &mut Machine, a: MPI_File_get_info) -> Result<Flow> {
    m.cite(rules::FILE_INFO);
    let name = m.files().open_of(m.file_handle(a.fh)?).name.to_string();
    let info = m.open_info(&[
        ("filename".into(), name),
        ("mpi_memory_alloc_kinds".into(), "mpi,system".into()),
    ]);
    m.put_info(a.info_used, info);
    Ok(Flow::done())
}

/// 14.6.1: makes the process's writes visible to others, and those that others have synced to it.
/// The call is collective, but need not wait for anyone.
pub(crate) fn sync(m: &mut Machine, a: MPI_File_sync) -> Result<Flow> {
    m.cite(rules::CONSISTENT_SYNC);
    let handle = m.idle_handle(a.fh)?;
    let is_read_only = m.files().open_of(handle).has(MODE_RDONLY);
    m.process().notes.may_fail = is_read_only;
    if is_read_only && m.reads_as(readings::SYNC_NEEDS_WRITE) {
        m.fail_with(&[]);
    } else {
        let here = m.here();
        m.files_mut().handles[handle].syncs.push(here);
    }
    let seat = join(m, handle, Joining::idle())?;
    leave(m, seat)
}

/// 14.6.1: sets atomic or nonatomic mode for the accesses that start from now on. Those that are
/// still in flight are sure of nonatomic mode only.
pub(crate) fn set_atomicity(m: &mut Machine, a: MPI_File_set_atomicity) -> Result<Flow> {
    m.cite(rules::CONSISTENT_ATOMIC);
    let handle = m.collective_handle(a.fh)?;
    for access in m.files().handles[handle].outstanding.clone() {
        if m.end_of_access(access).is_none() {
            m.files_mut().accesses[access].atomic = false;
        }
    }
    m.files_mut().handles[handle].atomic = a.flag.is_true();
    let seat = join(
        m,
        handle,
        Joining::idle().same_flag(rules::FILE_SAME, a.flag),
    )?;
    leave(m, seat)
}

/// 14.6.1: whether the handle is in atomic mode.
pub(crate) fn get_atomicity(m: &mut Machine, a: MPI_File_get_atomicity) -> Result<Flow> {
    m.cite(rules::CONSISTENT_ATOMIC);
    let is_atomic = m.files().handles[m.file_handle(a.fh)?].atomic;
    Ok(Flow::values([Allowed::flag(is_atomic)]))
}
