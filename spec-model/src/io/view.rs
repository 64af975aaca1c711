//! Sections 14.3 and 14.5.1: setting a view, and asking about it.

use super::collective::{join, leave, with_same_hints};
use super::filetypes;
use super::hearsay::wait_for_counts;
use super::pointers::move_together;
use super::representation::{self, Representation};
use super::state::SharedView;
use super::tiling::View;
use crate::machine::args::*;
use crate::machine::{Flow, Joining, Machine, Object, Result};
use crate::program::Arg;
use crate::program::allowed::Allowed;
use crate::standard::constants::{DISPLACEMENT_CURRENT, MODE_SEQUENTIAL};
use crate::standard::{readings, rules};
use std::rc::Rc;

/// `MPI_DISPLACEMENT_CURRENT` is passed in sequential mode, and only there.
fn check_current(m: &mut Machine, handle: usize, is_current: bool) -> Result<()> {
    m.cite_if(is_current, rules::VIEW_CURRENT);
    let is_sequential = m.files().open_of(handle).has(MODE_SEQUENTIAL);
    if is_current {
        return m.require(
            is_sequential,
            rules::VIEW_CURRENT,
            || "the file is not in sequential mode",
        );
    }
    m.require(
        !is_sequential || m.is_dropped(rules::FILE_SEQUENTIAL),
        rules::VIEW_CURRENT,
        || "disp has to be MPI_DISPLACEMENT_CURRENT",
    )
}

/// Gives the handle its next view, and notes whether that differs from the other processes'.
fn install(m: &mut Machine, handle: usize, view: Rc<View>) {
    let here = m.here();
    let files = m.files_mut();
    let generation = files.handles[handle].generation + 1;
    let views = &mut files.open_mut(handle).views;
    match views.get_mut(generation) {
        None => views.push(SharedView::new(view.clone())),
        Some(shared) if !shared.first.shows_the_same_as(&view) => shared.differs_at = Some(here),
        Some(_) => {}
    }
    let own = &mut files.handles[handle];
    own.view = view;
    own.generation = generation;
    own.pointer = Some(0);
}

/// 14.3: from now on the process sees the file as copies of `filetype` from byte `disp` on, and
/// counts in etypes. Both pointers go to 0. All pass the same representation, and etypes that have
/// one extent in it.
pub(crate) fn set_view(m: &mut Machine, a: MPI_File_set_view) -> Result<Flow> {
    const EXTENT: &str = "the extent of etype in the file";
    let handle = m.idle_handle(a.fh)?;
    let part = Joining::idle().same(rules::VIEW_SAME, "datarep", Arg::Text(a.datarep.into()));
    let Some(representation) = representation::named(m, a.datarep) else {
        m.cite(rules::DATAREP);
        let part = part.same(rules::VIEW_SAME, EXTENT, Arg::Null);
        let seat = join(m, handle, with_same_hints(part, a.info))?;
        m.fail_with(&["MPI_ERR_UNSUPPORTED_DATAREP"]);
        return leave(m, seat);
    };
    m.cite(rules::VIEW);
    m.cite_if(representation == Representation::Internal, rules::DATAREP);
    m.cite_if(representation.converts(), rules::DATAREP_SCALING);
    let is_current = a.disp.value == DISPLACEMENT_CURRENT;
    check_current(m, handle, is_current)?;
    let disp = (!is_current).then(|| m.natural(a.disp)).transpose()?;
    let mut view = filetypes::view(m, &a, handle, representation)?;
    let part = part.same(rules::VIEW_SAME, EXTENT, Arg::Int(view.etype.extent()));
    let seat = join(m, handle, with_same_hints(part, a.info))?;

    let shared_pointer = move_together(m, handle, seat, |_, _| Ok(Some(0)))?;
    let own = &mut m.files_mut().handles[handle];
    own.hearsay.pointer = own.hearsay.pointer.filter(|_| is_current);
    own.hearsay.displacement = own.hearsay.pointer;
    view.disp = if is_current {
        shared_pointer
            .filter(|_| !own.view.opaque)
            .and_then(|pointer| own.view.byte_offset(pointer))
    } else {
        disp
    };
    install(m, handle, Rc::new(view));
    m.require_same_view(handle)?;
    leave(m, seat)
}

/// 14.3: the displacement, committed datatypes like those of the view, and its representation.
pub(crate) fn get_view(m: &mut Machine, a: MPI_File_get_view) -> Result<Flow> {
    m.cite(rules::VIEW);
    let own = &m.files().handles[m.file_handle(a.fh)?];
    let view = own.view.clone();
    wait_for_counts(m, own.hearsay.displacement.filter(|_| view.disp.is_some()));
    for (new, datatype) in [a.etype, a.filetype].into_iter().zip(view.given.clone()) {
        m.put(
            new,
            Object::Datatype {
                datatype,
                committed: true,
            },
        );
    }
    Ok(Flow::values([
        Allowed::known(view.disp),
        Allowed::Text(view.name.clone()),
    ]))
}

/// 14.5.1: the extent that a datatype has in the representation of the view.
pub(crate) fn get_type_extent(m: &mut Machine, a: MPI_File_get_type_extent) -> Result<Flow> {
    m.cite(rules::DATAREP_SCALING);
    let handle = m.file_handle(a.fh)?;
    let datatype = m.committed(a.datatype)?;
    super::conversions::extend_view(m, handle, &datatype)?;
    let view = m.files().handles[handle].view.clone();
    let is_open = match view.representation {
        Representation::Internal => true,
        Representation::External32 => datatype.has_pairs && m.reads_as(readings::PAIRS_OPEN),
        Representation::Native | Representation::Wide | Representation::Foreign(_) => false,
    };
    if is_open {
        return Ok(Flow::values([Allowed::Any]));
    }
    Ok(Flow::values([Allowed::Int(
        datatype.rebuilt(&view.platform)?.extent(),
    )]))
}
