//! Sections 14.2.1 to 14.2.3: opening, closing and deleting a file.

use super::collective::{join, leave, with_same_hints};
use super::effects::{Access, Purpose};
use super::names::{self, Action, NameEvent};
use super::state::{File, Handle, Open, SharedView};
use super::tiling::View;
use crate::machine::args::*;
use crate::machine::{Comm, Flow, Joining, Machine, Object, Result};
use crate::program::Arg;
use crate::standard::constants::{
    self, MODE_APPEND, MODE_CREATE, MODE_DELETE_ON_CLOSE, MODE_EXCL, MODE_RDONLY, MODE_RDWR,
    MODE_SEQUENTIAL, MODE_WRONLY,
};
use crate::standard::{readings, rules};
use std::rc::Rc;

/// What the first process to enter an open finds, for all.
enum Opening {
    BadMode,
    /// The file is missing, or is there and should not be.
    Failed {
        event: usize,
        class: &'static str,
    },
    Opened {
        event: usize,
        open: usize,
        pointer: Option<u64>,
    },
}

/// Whether the bits of a mode go together.
fn is_coherent(amode: i64) -> bool {
    let has = |mode: i64| amode & mode == mode;
    match [has(MODE_RDONLY), has(MODE_RDWR), has(MODE_WRONLY)] {
        [true, false, false] => !has(MODE_CREATE) && !has(MODE_EXCL),
        [false, true, false] => !has(MODE_SEQUENTIAL),
        [false, false, true] => true,
        _ => false,
    }
}

fn require_mode(m: &Machine, amode: i64) -> Result<()> {
    let has = |mode: i64| amode & mode == mode;
    if !is_coherent(amode) {
        return m.require(
            m.reads_as(readings::AMODE_RAISES),
            rules::FILE_AMODE,
            || format!("amode cannot be {}", constants::spell(amode)),
        );
    }
    m.require(
        has(MODE_CREATE) || !has(MODE_EXCL),
        rules::FILE_CREATE,
        || "POSIX gives MPI_MODE_EXCL no meaning without MPI_MODE_CREATE",
    )
}

fn begin_open(m: &mut Machine, comm: Comm, name: Rc<str>, amode: i64) -> Result<Opening> {
    let has = |mode: i64| amode & mode == mode;
    if !is_coherent(amode) {
        return Ok(Opening::BadMode);
    }
    m.look_at_name(&name);
    let view = View::default_view(m);
    let appends = has(MODE_APPEND) && !m.is_erased(rules::FILE_APPEND);
    let context = m.comms.duplicate(comm);
    let files = m.files_mut();
    let event = files.name_events.len();
    let mut new_event = NameEvent {
        name: name.clone(),
        calls: Vec::new(),
        action: Action::Look { lenient: false },
        context: Some(comm.context),
        open: None,
    };
    let file = files.files.entry(name.clone()).or_default();
    let failure = if file.exists {
        has(MODE_EXCL).then_some("MPI_ERR_FILE_EXISTS")
    } else {
        (!has(MODE_CREATE)).then_some("MPI_ERR_NO_SUCH_FILE")
    };
    let opened = failure.map_or_else(|| m.open_on_disk(&name, amode), Err);
    let files = m.files_mut();
    let on_disk = match opened {
        Ok(on_disk) => on_disk,
        Err(class) => {
            files.name_events.push(new_event);
            return Ok(Opening::Failed { event, class });
        }
    };
    let file = files.files.entry(name.clone()).or_default();

    let open = files.opens.len();
    new_event.open = Some(open);
    new_event.action = if file.exists {
        Action::Look {
            lenient: has(MODE_CREATE),
        }
    } else {
        Action::Create {
            exclusive: has(MODE_EXCL),
        }
    };
    files.name_events.push(new_event);
    file.exists = true;
    let is_size_known = !file.opaque && !files.hindsight.lost.contains_key(&*name);
    let pointer = if appends {
        is_size_known.then_some(file.size())
    } else {
        Some(0)
    };
    files.opens.push(Open {
        name,
        amode,
        context,
        shared_pointer: pointer,
        pointer_uses: Vec::new(),
        views: vec![SharedView::new(view)],
        closed: 0,
        on_disk,
    });
    Ok(Opening::Opened {
        event,
        open,
        pointer,
    })
}

/// 14.2.1: all processes of an intra-communicator open one file, in one mode. Each gets a view of
/// bytes and nonatomic mode. The pointers start at 0, or at the end with `MPI_MODE_APPEND`.
pub(crate) fn open(m: &mut Machine, a: MPI_File_open) -> Result<Flow> {
    let comm = m.intra_comm(a.comm)?;
    let name = names::resolve(m, a.filename)?;
    let amode = a.amode.value;
    require_mode(m, amode)?;
    let part = Joining::idle()
        .same(rules::FILE_SAME, "filename", Arg::Text(name.to_string()))
        .same_int(rules::FILE_SAME, a.amode);
    let seat = m.enter(comm, with_same_hints(part, a.info).fleeting())?;
    let opening = m.shared(seat, |m| begin_open(m, comm, name, amode))?;
    let here = m.here();
    match *opening {
        Opening::BadMode => {
            m.cite(rules::FILE_AMODE);
            m.fail_with(&["MPI_ERR_AMODE"]);
        }
        Opening::Failed { event, class } => {
            m.files_mut().name_events[event].calls.push(here);
            m.cite(rules::FILE_CREATE);
            let classes: &[_] = if m.reads_as(readings::OPEN_ERROR_CLASS_OPEN) {
                &[]
            } else {
                &[class]
            };
            m.fail_with(classes);
        }
        Opening::Opened {
            event,
            open,
            pointer,
        } => {
            m.files_mut().name_events[event].calls.push(here);
            m.cite(rules::FILE_OPEN);
            m.cite_if(!a.info.is_empty(), rules::FILE_INFO);
            let handle = new_handle(m, comm, open, pointer);
            m.put(a.fh, Object::File(handle));
            if !a.info.is_empty() && m.is_erased(rules::FILE_INFO) {
                m.files_mut().lose(handle, rules::FILE_INFO);
            }
        }
    }
    leave(m, seat)
}

fn new_handle(m: &mut Machine, comm: Comm, open: usize, pointer: Option<u64>) -> usize {
    let here = m.here();
    let files = m.files_mut();
    let handle = files.handles.len();
    files.handles.push(Handle {
        open,
        comm: Comm {
            context: files.opens[open].context,
            ..comm
        },
        view: files.opens[open].views[0].first.clone(),
        generation: 0,
        pointer,
        atomic: false,
        syncs: vec![here],
        outstanding: Vec::new(),
        split: None,
        hearsay: Default::default(),
    });
    if files.opens[open].has(MODE_APPEND) {
        m.cite(rules::FILE_APPEND);
        // The pointers depend on what other opens have written.
        let look_at_size = Access::new(m, handle, Purpose::Read);
        m.files_mut().accesses.push(look_at_size);
    }
    handle
}

/// 14.2.2: syncs and nulls the handle. With `MPI_MODE_DELETE_ON_CLOSE`, the file is gone once all
/// have closed it.
pub(crate) fn close(m: &mut Machine, a: MPI_File_close) -> Result<Flow> {
    m.cite(rules::FILE_CLOSE);
    let handle = m.idle_handle(a.fh)?;
    m.free(a.fh)?;
    let here = m.here();
    if !m.is_erased(rules::FILE_CLOSE) {
        m.files_mut().handles[handle].syncs.push(here);
    }
    m.files_mut().open_mut(handle).closed += 1;
    let seat = join(m, handle, Joining::idle())?;
    if m.is_full(seat) {
        m.close_on_disk(handle);
    }
    if m.files().open_of(handle).has(MODE_DELETE_ON_CLOSE) && m.is_full(seat) {
        if let Some(Err(class)) = m
            .disk()
            .map(|disk| disk.delete(&m.files().open_of(handle).name))
        {
            m.fail_with(&[class]);
        }
        let calls = m.entered_calls(seat);
        let files = m.files_mut();
        files.name_events.push(NameEvent {
            name: files.open_of(handle).name.clone(),
            calls,
            action: Action::Delete,
            context: None,
            open: Some(files.handles[handle].open),
        });
        *files.file_mut(handle) = File::default();
    }
    leave(m, seat)
}

/// 14.2.3: removes a file, and fails with `MPI_ERR_NO_SUCH_FILE` if there is none. One process calls it.
pub(crate) fn delete(m: &mut Machine, a: MPI_File_delete) -> Result<Flow> {
    m.cite(rules::FILE_DELETE);
    let name = names::resolve(m, a.filename)?;
    m.look_at_name(&name);
    if let Some(Err(class)) = m.disk().map(|disk| disk.delete(&name))
        && class != "MPI_ERR_NO_SUCH_FILE"
    {
        m.fail_with(&[class]);
        return Ok(Flow::done());
    }
    let calls = vec![m.here()];
    let files = m.files_mut();
    let existed = files
        .files
        .insert(name.clone(), File::default())
        .is_some_and(|old| old.exists);
    let action = if existed {
        Action::Delete
    } else {
        Action::Look { lenient: false }
    };
    files.name_events.push(NameEvent {
        name,
        calls,
        action,
        context: None,
        open: None,
    });
    if !existed {
        m.fail_with(&["MPI_ERR_NO_SUCH_FILE"]);
    }
    Ok(Flow::done())
}
