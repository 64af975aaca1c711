//! Sections 14.4.3 and 14.4.4: moving and asking for the file pointers.

use super::access::query;
use super::collective::{join, leave};
use super::effects::{Access, Position, Purpose, Task};
use super::hearsay::wait_for_counts;
use super::state::PointerUse;
use crate::machine::args::*;
use crate::machine::{Flow, Joining, Machine, Result, Seat};
use crate::program::allowed::Allowed;
use crate::standard::constants::{SEEK_CUR, SEEK_END, SEEK_SET};
use crate::standard::rules;

impl Machine<'_> {
    /// Keeps a use for the review, which a live run does without.
    fn note_use(&mut self, handle: usize, used: PointerUse) {
        if !self.is_live() {
            self.files_mut().open_mut(handle).pointer_uses.push(used);
        }
    }

    /// Notes that the current call uses the shared pointer.
    pub(super) fn use_shared_pointer(
        &mut self,
        handle: usize,
        moves: bool,
        joint: Option<usize>,
    ) -> Result<()> {
        let call = self.here();
        let generation = self.files().handles[handle].generation;
        self.note_use(handle, PointerUse { call, moves, joint });
        let open = self.files_mut().open_mut(handle);
        open.views[generation].used_at = Some(call);
        self.require_same_view(handle)
    }

    pub(super) fn require_same_view(&self, handle: usize) -> Result<()> {
        let shared = &self.files().open_of(handle).views[self.files().handles[handle].generation];
        let (Some(used), Some(differs)) = (shared.used_at, shared.differs_at) else {
            return Ok(());
        };
        self.require_at(
            false,
            &[used, differs],
            rules::POINTER_SAME_VIEW,
            || "the shared pointer is used, and the processes' views differ",
        )
    }
}

/// Sets the shared pointer in a collective call, and gives its old value. `new` gets that too.
pub(super) fn move_together(
    m: &mut Machine,
    handle: usize,
    seat: Seat,
    new: impl FnOnce(&mut Machine, Option<u64>) -> Result<Option<u64>>,
) -> Result<Option<u64>> {
    let call = m.here();
    m.note_use(
        handle,
        PointerUse {
            call,
            moves: true,
            joint: Some(seat.id()),
        },
    );
    let old = m.shared(seat, |m| {
        let old = m.files().open_of(handle).shared_pointer;
        let is_sure = !m.files().hindsight.unsure.contains(&call);
        m.files_mut().open_mut(handle).shared_pointer = new(m, old)?.filter(|_| is_sure);
        Ok(old.filter(|_| is_sure))
    })?;
    Ok(*old)
}

/// The first etype of the view that starts after the last byte of the file, if that is known.
fn end_of_file(m: &Machine, handle: usize) -> Option<u64> {
    let files = m.files();
    let file = files.file(handle);
    let view = &files.handles[handle].view;
    let is_readable = file.size() == 0 || file.opaque == view.opaque;
    let is_sure = files.lost(handle).is_none() && !files.hindsight.unsure.contains(&m.here());
    view.end_of_file(file.size())
        .filter(|_| is_readable && is_sure)
}

/// Where a seek leads from `current`.
fn target(
    m: &Machine,
    handle: usize,
    current: Option<u64>,
    offset: Int,
    whence: Int,
) -> Result<Option<u64>> {
    /// Far past any file, and far from overflow.
    const FARTHEST: u64 = 1 << 62;
    let base = match whence.value {
        SEEK_SET => Some(0),
        SEEK_CUR => current,
        SEEK_END => end_of_file(m, handle),
        _ => {
            return m.refuse(
                rules::CALL_ARGUMENT,
                "whence is none of MPI_SEEK_SET, MPI_SEEK_CUR and MPI_SEEK_END",
            );
        }
    };
    let offset = m.number(offset)?;
    let Some(base) = base else { return Ok(None) };
    match base
        .checked_add_signed(offset)
        .filter(|&position| position < FARTHEST)
    {
        Some(position) => Ok(Some(position)),
        None => m.refuse(
            rules::POINTER_SEEK,
            format!("{offset} etypes from position {base} lies outside the view"),
        ),
    }
}

/// A seek from the end looks at the size of the file, so it clashes with whatever changes that.
fn begin_seek(m: &mut Machine, handle: usize, whence: Int) -> Result<()> {
    m.cite(rules::POINTER_SEEK);
    m.require_random_access(handle)?;
    if whence.value == SEEK_END {
        m.look_at_size(handle);
        let mut look_at_size = Access::new(m, handle, Purpose::Read);
        look_at_size.frontier = Some(0);
        m.files_mut().accesses.push(look_at_size);
    }
    Ok(())
}

/// 14.4.3: puts the individual pointer `offset` etypes from the start, from where it is, or from
/// the end of the file.
pub(crate) fn seek(m: &mut Machine, a: MPI_File_seek) -> Result<Flow> {
    let handle = m.file_handle(a.fh)?;
    begin_seek(m, handle, a.whence)?;
    let current = m.files().handles[handle].pointer;
    m.files_mut().handles[handle].pointer = target(m, handle, current, a.offset, a.whence)?;
    Ok(Flow::done())
}

/// 14.4.4.3: the same for the shared pointer. All processes call it, with the same arguments.
pub(crate) fn seek_shared(m: &mut Machine, a: MPI_File_seek_shared) -> Result<Flow> {
    let handle = m.collective_handle(a.fh)?;
    begin_seek(m, handle, a.whence)?;
    let part = Joining::idle()
        .same_int(rules::FILE_SAME, a.offset)
        .same_int(rules::FILE_SAME, a.whence);
    let seat = join(m, handle, part)?;
    m.use_shared_pointer(handle, true, Some(seat.id()))?;
    if a.whence.value != SEEK_CUR {
        m.files_mut().handles[handle].hearsay.pointer = None;
    }
    move_together(m, handle, seat, |m, current| {
        target(m, handle, current, a.offset, a.whence)
    })?;
    leave(m, seat)
}

/// 14.4.3: the individual pointer, in etypes of the view.
pub(crate) fn get_position(m: &mut Machine, a: MPI_File_get_position) -> Result<Flow> {
    m.cite(rules::POINTER_INDIVIDUAL);
    let handle = m.file_handle(a.fh)?;
    m.require_random_access(handle)?;
    // A library may do all of a split access in its end call.
    let own = &m.files().handles[handle];
    Ok(Flow::values([Allowed::known(
        own.pointer.filter(|_| own.split.is_none()),
    )]))
}

/// 14.4.4.3: the shared pointer, in etypes of the view. The call takes its turn among the others
/// that use it.
pub(crate) fn get_position_shared(
    m: &mut Machine,
    a: MPI_File_get_position_shared,
) -> Result<Flow> {
    m.cite(rules::POINTER_SHARED);
    let handle = m.file_handle(a.fh)?;
    m.require_random_access(handle)?;
    m.use_shared_pointer(handle, false, None)?;
    if m.files().handles[handle].split.is_some() {
        return Ok(Flow::values([Allowed::Any]));
    }
    query(
        m,
        Access::new(m, handle, Purpose::Tell),
        Task::Tell,
        Position::Shared,
    )
}

/// 14.4.3: the byte of the file at which an etype of the view starts.
pub(crate) fn get_byte_offset(m: &mut Machine, a: MPI_File_get_byte_offset) -> Result<Flow> {
    m.cite(rules::VIEW);
    let own = &m.files().handles[m.file_handle(a.fh)?];
    let offset = m.natural(a.offset)?;
    let byte = own.view.byte_offset(offset).filter(|_| !own.view.opaque);
    wait_for_counts(m, own.hearsay.displacement.filter(|_| byte.is_some()));
    Ok(Flow::values([Allowed::known(byte)]))
}
