//! Sections 14.4.3 and 14.4.4: moving and asking for the file pointers.

use super::access::query;
use super::effects::{Access, Kind, Position, Task};
use super::files::{join, leave};

use super::state::PointerUse;
use crate::allowed::Allowed;
use crate::constants::{SEEK_CUR, SEEK_END, SEEK_SET};
use crate::machine::{Args, Flow, Machine, Result, Seat};
use crate::rules;

impl Machine<'_> {
    /// Notes that the current call uses the shared pointer.
    pub(super) fn use_shared_pointer(
        &mut self,
        handle: usize,
        moves: bool,
        joint: Option<usize>,
    ) -> Result<()> {
        let (call, generation) = (self.here(), self.files.handles[handle].generation);
        let open = self.files.open_mut(handle);
        open.pointer_uses.push(PointerUse { call, moves, joint });
        open.views[generation].used_at = Some(call);
        self.require_same_view(handle)
    }

    pub(super) fn require_same_view(&self, handle: usize) -> Result<()> {
        let shared = &self.files.open_of(handle).views[self.files.handles[handle].generation];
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

/// Sets the shared pointer in a collective call, and gives its old value.
pub(super) fn move_together(
    m: &mut Machine,
    handle: usize,
    seat: Seat,
    new: impl FnOnce(&mut Machine, Option<u64>) -> Result<Option<u64>>,
) -> Result<Option<u64>> {
    let call = m.here();
    m.files.open_mut(handle).pointer_uses.push(PointerUse {
        call,
        moves: true,
        joint: Some(seat.id()),
    });
    let old = m.shared(seat, |m| {
        let (old, sure) = (
            m.files.open_of(handle).shared_pointer,
            !m.hindsight.unsure.contains(&call),
        );
        m.files.open_mut(handle).shared_pointer = new(m, old)?.filter(|_| sure);
        Ok(old.filter(|_| sure))
    })?;
    Ok(*old)
}

/// Where a seek leads from `current`.
fn target(
    m: &mut Machine,
    args: &Args,
    handle: usize,
    current: Option<u64>,
) -> Result<Option<u64>> {
    let base = match args.int("whence") {
        SEEK_SET => Some(0),
        SEEK_CUR => current,
        SEEK_END => {
            let (file, view) = (m.files.file(handle), &m.files.handles[handle].view);
            let readable = file.data.len() == 0 || file.opaque == view.opaque;
            view.end_of_file(file.data.len()).filter(|_| {
                readable && m.lost(handle).is_none() && !m.hindsight.unsure.contains(&m.here())
            })
        }
        _ => {
            return m.refuse(
                rules::CALL_ARGUMENT,
                "whence is none of MPI_SEEK_SET, MPI_SEEK_CUR and MPI_SEEK_END",
            );
        }
    };
    let offset = m.number(args, "offset")?;
    let Some(base) = base else { return Ok(None) };
    match base
        .checked_add_signed(offset)
        .filter(|&position| position < 1 << 62)
    {
        Some(position) => Ok(Some(position)),
        None => m.refuse(
            rules::POINTER_SEEK,
            format!("{offset} etypes from position {base} lies outside the view"),
        ),
    }
}

fn seek_handle(m: &mut Machine, args: &Args, handle: usize) -> Result<usize> {
    m.cite(rules::POINTER_SEEK);
    m.require_random_access(handle, args)?;
    if args.int("whence") == SEEK_END {
        m.files.accesses.push(Access {
            frontier: Some(0),
            ..Access::new(m, handle, Kind::Read)
        });
    }
    Ok(handle)
}

pub(crate) fn seek(m: &mut Machine, args: &Args) -> Result<Flow> {
    let handle = seek_handle(m, args, m.file_handle(args)?)?;
    m.files.handles[handle].pointer = target(m, args, handle, m.files.handles[handle].pointer)?;
    Ok(Flow::done())
}

pub(crate) fn seek_shared(m: &mut Machine, args: &Args) -> Result<Flow> {
    let handle = seek_handle(m, args, m.collective_handle(args)?)?;
    let same = ["offset", "whence"].map(|name| (name, args.get(name).clone()));
    let seat = join(m, args, m.files.handles[handle].comm, same.into())?;
    m.use_shared_pointer(handle, true, Some(seat.id()))?;
    if args.int("whence") != SEEK_CUR {
        m.files.handles[handle].hearsay.pointer = None;
    }
    move_together(m, handle, seat, |m, current| {
        target(m, args, handle, current)
    })?;
    leave(m, args, seat, None)
}

pub(crate) fn get_position(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::POINTER_INDIVIDUAL);
    let handle = m.file_handle(args)?;
    m.require_random_access(handle, args)?;
    // A library may do all of a split access in its end call.
    let own = &m.files.handles[handle];
    Ok(Flow::values([Allowed::known(
        own.pointer.filter(|_| own.split.is_none()),
    )]))
}

pub(crate) fn get_position_shared(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::POINTER_SHARED);
    let handle = m.file_handle(args)?;
    m.require_random_access(handle, args)?;
    m.use_shared_pointer(handle, false, None)?;
    if m.files.handles[handle].split.is_some() {
        return Ok(Flow::values([Allowed::Any]));
    }
    query(
        m,
        args,
        Access::new(m, handle, Kind::Tell),
        Task::Tell,
        Position::Shared,
    )
}

pub(crate) fn get_byte_offset(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::VIEW);
    let own = &m.files.handles[m.file_handle(args)?];
    let offset = m.natural(args, "offset")?;
    let byte = own.view.byte_offset(offset).filter(|_| !own.view.opaque);
    super::access::wait_for_counts(m, own.hearsay.displacement.filter(|_| byte.is_some()));
    Ok(Flow::values([Allowed::known(byte)]))
}
