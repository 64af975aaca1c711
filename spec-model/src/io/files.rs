//! Section 14.2, and the two collective calls of section 14.6.1: whole files and their handles.

use super::effects::{Access, Kind};
use super::names::{Action, NameEvent, check_name};
use super::state::{File, Handle, Open, SharedView};
use super::view::View;
use crate::allowed::Allowed;
use crate::communicators::Comm;
use crate::constants::{
    self, MODE_APPEND, MODE_CREATE, MODE_EXCL, MODE_RDONLY, MODE_RDWR, MODE_SEQUENTIAL, MODE_WRONLY,
};
use crate::machine::{Args, Done, Flow, Joining, Machine, Object, Result, Seat, Stop};
use crate::program::Arg;
use crate::{limits, readings, rules};
use std::rc::Rc;

type Failure = Option<&'static [&'static str]>;

/// The reserved hints that section 14.2.8.1 marks SAME.
const SAME_HINTS: [&str; 13] = [
    "collective_buffering",
    "cb_block_size",
    "cb_buffer_size",
    "cb_nodes",
    "chunked",
    "chunked_item",
    "chunked_size",
    "file_perm",
    "io_node_list",
    "nb_proc",
    "num_io_nodes",
    "striping_factor",
    "striping_unit",
];

fn with_same_hints(mut part: Joining<()>, hints: &[(String, String)]) -> Joining<()> {
    for name in SAME_HINTS {
        // Blanks around a number, a truth value or the entries of a list mean nothing (chapter 10).
        let value = match hints.iter().rfind(|(key, _)| key == name) {
            Some((_, value)) => Arg::Text(
                value
                    .split(',')
                    .map(str::trim)
                    .collect::<Vec<_>>()
                    .join(","),
            ),
            None => Arg::Null,
        };
        part = part.same(rules::FILE_SAME_HINTS, name, value);
    }
    part
}

/// Enters a collective call whose effect does not depend on the other processes.
pub(super) fn join(
    m: &mut Machine,
    args: &Args,
    comm: Comm,
    same: Vec<(&'static str, Arg)>,
) -> Result<Seat> {
    let rule = if args.has("etype") {
        rules::VIEW_SAME
    } else {
        rules::FILE_SAME
    };
    let mut part = Joining::idle();
    for (name, value) in same {
        part = part.same(rule, name, value);
    }
    if args.has("info") {
        part = with_same_hints(part, args.hints());
    }
    m.enter(comm, args.procedure, Rc::new(part))
}

/// Lets the call wait for the group, and then fail if it has to.
pub(super) fn leave(m: &mut Machine, args: &Args, seat: Seat, failure: Failure) -> Result<Flow> {
    m.process().notes.error = failure.map(Vec::from);
    m.cited.insert(rules::SYNC_MAY);
    Ok(Flow::blocking(
        args,
        [m.begin(Rc::new(seat), vec![(m.everyone(seat), rules::SYNC_MAY)])],
    ))
}

fn same(args: &Args, names: &[&'static str]) -> Vec<(&'static str, Arg)> {
    names
        .iter()
        .map(|&name| (name, args.get(name).clone()))
        .collect()
}

/// What the first process to enter an open finds.
struct Opening {
    outcome: std::result::Result<usize, &'static [&'static str]>,
    event: Option<usize>,
    pointer: Option<u64>,
}

fn begin_open(m: &mut Machine, comm: Comm, name: &str, amode: i64) -> Result<Opening> {
    let has = |mode: i64| amode & mode == mode;
    let one_access = [MODE_RDONLY, MODE_RDWR, MODE_WRONLY]
        .into_iter()
        .filter(|&mode| has(mode))
        .count()
        == 1;
    if !one_access
        || has(MODE_RDONLY) && (has(MODE_CREATE) || has(MODE_EXCL))
        || has(MODE_RDWR) && has(MODE_SEQUENTIAL)
    {
        m.require(
            m.reads_as(readings::AMODE_RAISES),
            rules::FILE_AMODE,
            || format!("amode cannot be {}", constants::spell(amode)),
        )?;
        return Ok(Opening {
            outcome: Err(&["MPI_ERR_AMODE"]),
            event: None,
            pointer: None,
        });
    }
    m.require(
        has(MODE_CREATE) || !has(MODE_EXCL),
        rules::FILE_CREATE,
        || "POSIX gives MPI_MODE_EXCL no meaning without MPI_MODE_CREATE",
    )?;
    let (name, view, context): (Rc<str>, _, _) =
        (name.into(), View::default_view(m), m.comms.duplicate(comm));
    let file = m.files.files.entry(name.clone()).or_default();
    let known = !file.opaque && !m.hindsight.lost.contains_key(&*name);
    let pointer = if has(MODE_APPEND) {
        known.then_some(file.data.len())
    } else {
        Some(0)
    };
    let (action, outcome): (_, std::result::Result<_, &[_]>) = match file.exists {
        false if has(MODE_CREATE) => (
            Action::Create {
                exclusive: has(MODE_EXCL),
            },
            Ok(m.files.opens.len()),
        ),
        false => (
            Action::Look { lenient: false },
            Err(&["MPI_ERR_NO_SUCH_FILE"]),
        ),
        true if has(MODE_EXCL) => (
            Action::Look { lenient: false },
            Err(&["MPI_ERR_FILE_EXISTS"]),
        ),
        true => (
            Action::Look {
                lenient: has(MODE_CREATE),
            },
            Ok(m.files.opens.len()),
        ),
    };
    if outcome.is_ok() {
        file.exists = true;
        let views = vec![SharedView {
            first: view,
            differs_at: None,
            used_at: None,
        }];
        m.files.opens.push(Open {
            name: name.clone(),
            amode,
            context,
            shared_pointer: pointer,
            pointer_uses: Vec::new(),
            views,
            closed: 0,
        });
    }
    m.files.name_events.push(NameEvent {
        name,
        calls: Vec::new(),
        action,
        context: Some(comm.context),
        open: outcome.ok(),
    });
    Ok(Opening {
        outcome,
        event: Some(m.files.name_events.len() - 1),
        pointer,
    })
}

pub(crate) fn open(m: &mut Machine, args: &Args) -> Result<Flow> {
    let (comm, name, amode) = (
        m.comm_of_kind(args, "comm", false)?,
        args.text("filename"),
        args.int("amode"),
    );
    check_name(name)?;
    let seat = join(m, args, comm, same(args, &["filename", "amode"]))?;
    let opening = m.shared(seat, |m| begin_open(m, comm, name, amode))?;
    let here = m.here();
    opening
        .event
        .inspect(|&event| m.files.name_events[event].calls.push(here));
    let Ok(index) = opening.outcome else {
        m.cite(if opening.event.is_some() {
            rules::FILE_CREATE
        } else {
            rules::FILE_AMODE
        });
        if opening.event.is_some() && m.reads_as(readings::OPEN_ERROR_CLASS_OPEN) {
            return leave(m, args, seat, Some(&[]));
        }
        return leave(m, args, seat, opening.outcome.err());
    };
    m.cite(rules::FILE_OPEN);
    m.cite_if(!args.hints().is_empty(), rules::FILE_INFO);
    let (open, handle) = (&m.files.opens[index], m.files.handles.len());
    let (comm, view, appends) = (
        Comm {
            context: open.context,
            ..comm
        },
        open.views[0].first.clone(),
        open.has(MODE_APPEND),
    );
    let (pointer, syncs) = (opening.pointer, vec![here]);
    m.files.handles.push(Handle {
        open: index,
        comm,
        view,
        generation: 0,
        pointer,
        atomic: false,
        syncs,
        outstanding: Vec::new(),
        split: None,
        hearsay: Default::default(),
    });
    m.put(args.slot("fh"), Object::File(handle));
    if appends {
        m.cite(rules::FILE_APPEND);
        // The pointers depend on what other opens have written.
        m.files.accesses.push(Access::new(m, handle, Kind::Read));
    }
    leave(m, args, seat, None)
}

pub(crate) fn close(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::FILE_CLOSE);
    let (handle, here) = (m.idle_handle(args)?, m.here());
    m.free(args, "fh", constants::Kind::File)?;
    m.files.handles[handle].syncs.push(here);
    m.files.open_mut(handle).closed += 1;
    let seat = join(m, args, m.files.handles[handle].comm, Vec::new())?;
    let open = m.files.open_of(handle);
    if open.has(constants::MODE_DELETE_ON_CLOSE) && m.is_full(seat) {
        let calls = (0..open.closed)
            .map(|member| m.call_of(seat.of(member)))
            .collect();
        let (name, open) = (open.name.clone(), Some(m.files.handles[handle].open));
        m.files.name_events.push(NameEvent {
            name,
            calls,
            action: Action::Delete,
            context: None,
            open,
        });
        *m.files.file_mut(handle) = File::default();
    }
    leave(m, args, seat, None)
}

pub(crate) fn delete(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::FILE_DELETE);
    check_name(args.text("filename"))?;
    let name: Rc<str> = args.text("filename").into();
    let existed = std::mem::take(m.files.files.entry(name.clone()).or_default()).exists;
    let action = if existed {
        Action::Delete
    } else {
        Action::Look { lenient: false }
    };
    m.files.name_events.push(NameEvent {
        name,
        calls: vec![m.here()],
        action,
        context: None,
        open: None,
    });
    m.process().notes.error = (!existed).then(|| vec!["MPI_ERR_NO_SUCH_FILE"]);
    Ok(Flow::done())
}

/// `MPI_File_set_size` and `MPI_File_preallocate`.
pub(crate) fn resize(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::FILE_RESIZE);
    let (handle, size) = (m.idle_handle(args)?, m.natural(args, "size")?);
    m.require_random_access(handle, args)?;
    m.require(
        !m.files.open_of(handle).has(MODE_RDONLY),
        rules::FILE_ACCESS_MODE,
        || "the handle is read-only",
    )?;
    if size > limits::FILE_BYTES {
        return Stop::input(format!(
            "a file can have at most 2^{} bytes",
            limits::FILE_BYTES.ilog2()
        ));
    }
    let seat = join(m, args, m.files.handles[handle].comm, same(args, &["size"]))?;
    let changed = m.shared(seat, |m| {
        if m.files.file(handle).opaque {
            m.files.lose(handle, rules::DATAREP);
        }
        let file = m.files.file_mut(handle);
        let (old, truncates) = (file.data.len(), args.base() == "MPI_File_set_size");
        file.resize(
            if truncates { size } else { size.max(old) },
            rules::FILE_RESIZE,
        );
        // Another process's call may come late, and cut off whatever lies past the new size.
        Ok(if truncates {
            old.min(size)..u64::MAX
        } else {
            old..size.max(old)
        })
    })?;
    let ranges = Some((*changed).clone())
        .filter(|range| !range.is_empty())
        .into_iter()
        .collect();
    m.files.accesses.push(Access {
        ranges,
        grows: true,
        ..Access::new(m, handle, Kind::Resize(seat.id()))
    });
    leave(m, args, seat, None)
}

pub(crate) fn sync(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::CONSISTENT_SYNC);
    let (handle, here) = (m.idle_handle(args)?, m.here());
    let read_only = m.files.open_of(handle).has(MODE_RDONLY);
    m.process().notes.may_fail = read_only;
    let fails = read_only && m.reads_as(readings::SYNC_NEEDS_WRITE);
    m.files.handles[handle]
        .syncs
        .extend((!fails).then_some(here));
    let seat = join(m, args, m.files.handles[handle].comm, Vec::new())?;
    leave(m, args, seat, fails.then_some(&[]))
}

pub(crate) fn set_atomicity(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::CONSISTENT_ATOMIC);
    let (handle, flag) = (m.collective_handle(args)?, args.flag("flag"));
    for access in m.files.handles[handle].outstanding.clone() {
        m.files.accesses[access].atomic &= m.end_of(access).is_some();
    }
    m.files.handles[handle].atomic = flag;
    let seat = join(
        m,
        args,
        m.files.handles[handle].comm,
        vec![("flag", Arg::Int(flag.into()))],
    )?;
    leave(m, args, seat, None)
}

pub(crate) fn get_atomicity(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::CONSISTENT_ATOMIC);
    Ok(Flow::values([Allowed::flag(
        m.files.handles[m.file_handle(args)?].atomic,
    )]))
}

pub(crate) fn get_group(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::FILE_OPEN);
    let comm = m.files.handles[m.file_handle(args)?].comm;
    m.put_group(args.slot("group"), m.comms.group(comm).to_vec())
}

pub(crate) fn get_amode(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::FILE_OPEN);
    Ok(Flow::values([Allowed::Int(
        m.files.open_of(m.file_handle(args)?).amode,
    )]))
}

pub(crate) fn set_info(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::FILE_INFO);
    let comm = m.files.handles[m.collective_handle(args)?].comm;
    m.collective(args, comm, with_same_hints(Joining::idle(), args.hints()))
}

pub(crate) fn get_info(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::FILE_INFO);
    m.file_handle(args).map(|_| {
        Flow::Return(Done {
            values: vec![Allowed::Any],
            ..Done::default()
        })
    })
}
