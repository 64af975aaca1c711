//! When an access gets its place in the file, and when it takes effect.

use super::contents::{available, read, write};
use super::tiling::View;
use crate::machine::{ActivityId, Aspect, Machine, Result};
use crate::program::CallRef;
use crate::standard::readings::{self, Reading};
use crate::standard::rules::{self, Rule};
use crate::typemaps::Datatype;
use crate::values::data::Data;
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Read,
    Write,
    /// With the collective operation that it is part of.
    Resize(usize),
    /// A query of the shared pointer, which is no access to the file.
    Tell,
}

/// A data access as the consistency rules see it (14.6.1).
pub(super) struct Access {
    pub handle: usize,
    pub call: CallRef,
    pub purpose: Purpose,
    pub atomic: bool,
    /// How many syncs of the handle came before, the open included.
    pub syncs: usize,
    pub activity: Option<ActivityId>,
    pub ranges: Vec<Range<u64>>,
    /// It changed the size of the file, or could have.
    pub grows: bool,
    /// The first byte whose being there or not decides its result.
    pub frontier: Option<u64>,
    pub job: Option<Job>,
    pub effect: Option<Effect>,
}

/// What is left to do of an access.
pub(super) struct Job {
    view: Rc<View>,
    task: Task,
    position: Position,
    etypes: u64,
}

/// `bytes` is the size in memory, and `len` that in the file.
pub(super) enum Task {
    Read {
        datatype: Rc<Datatype>,
        len: u64,
        bytes: u64,
    },
    Write {
        data: Data,
        bytes: u64,
    },
    Size,
    Tell,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Position {
    /// In etypes; `None` where the standard does not fix it.
    At(Option<u64>),
    Shared,
    /// Waits for the whole group.
    Ordered,
}

/// What an access has done, until the call that completes it takes that.
pub(super) struct Effect {
    /// What the status counts, or the answer to a query.
    pub bytes: Option<u64>,
    /// What a read delivers, and how much of its buffer it may have changed.
    pub data: Data,
    pub touched: u64,
    pub rule: Option<&'static Rule>,
    /// The data is still in a live program's own representation, and has so many elements.
    pub unconverted: Option<u64>,
    /// The class of the error that the disk has given.
    pub error: Option<&'static str>,
}

impl Effect {
    pub fn of(bytes: Option<u64>) -> Effect {
        Effect {
            bytes,
            data: Data::default(),
            touched: u64::MAX,
            rule: None,
            unconverted: None,
            error: None,
        }
    }

    pub fn failed(class: &'static str) -> Effect {
        Effect {
            error: Some(class),
            touched: 0,
            ..Effect::of(Some(0))
        }
    }
}

impl Access {
    pub fn new(m: &Machine, handle: usize, purpose: Purpose) -> Access {
        let own = &m.files().handles[handle];
        let atomic = own.atomic;
        let syncs = own.syncs.len();
        Access {
            handle,
            call: m.here(),
            purpose,
            atomic,
            syncs,
            activity: None,
            ranges: Vec::new(),
            grows: false,
            frontier: None,
            job: None,
            effect: None,
        }
    }

    pub fn is_placed(&self) -> bool {
        self.job
            .as_ref()
            .is_none_or(|job| matches!(job.position, Position::At(_)))
    }

    pub fn resizes(&self) -> bool {
        matches!(self.purpose, Purpose::Resize(_))
    }

    pub fn writes(&self) -> bool {
        matches!(self.purpose, Purpose::Write | Purpose::Resize(_))
    }
}

impl Machine<'_> {
    /// The call that completed an access.
    pub(super) fn end_of_access(&self, access: usize) -> Option<CallRef> {
        let access = &self.files().accesses[access];
        access
            .activity
            .map_or(Some(access.call), |activity| self.end_of(activity))
    }
}

/// Takes what an access has done, in the call that completes it.
pub(super) fn take(m: &mut Machine, access: usize) -> Effect {
    let effect = m.files_mut().accesses[access]
        .effect
        .take()
        .expect("the access has taken effect");
    if let Some(rule) = effect.rule {
        m.cite(rule);
    }
    if let Some(class) = effect.error {
        m.fail_with(&[class]);
    }
    effect
}

/// A live run has no earlier pass, so there any access that other processes could meet is contested.
fn may_be_contested(m: &Machine, index: usize) -> bool {
    let handle = &m.files().handles[m.files().accesses[index].handle];
    m.is_live() && m.comms.group(handle.comm).len() > 1
}

/// Hands an access to the file. It gets its place and takes effect at once, unless an earlier pass
/// has shown that its order among others is the library's choice.
pub(super) fn submit(
    m: &mut Machine,
    access: Access,
    task: Task,
    position: Position,
    etypes: u64,
) -> Result<usize> {
    let index = m.files().accesses.len();
    let call = access.call;
    let view = m.files().handles[access.handle].view.clone();
    m.files_mut().accesses.push(Access {
        job: Some(Job {
            view,
            task,
            position,
            etypes,
        }),
        ..access
    });
    let is_contested =
        m.files().hindsight.contested_pointer.contains(&call) || may_be_contested(m, index);
    match position {
        Position::Shared if is_contested => m.files_mut().undecided.push(index),
        Position::Shared => place(m, index)?,
        Position::At(_) => schedule(m, index)?,
        Position::Ordered => {}
    }
    Ok(index)
}

/// Takes an access's position from the shared pointer.
pub(super) fn place(m: &mut Machine, index: usize) -> Result<()> {
    let Access {
        handle,
        call,
        purpose,
        ..
    } = m.files().accesses[index];
    let Some(mut job) = m.files_mut().accesses[index].job.take() else {
        return Ok(());
    };
    let start = m
        .files()
        .open_of(handle)
        .shared_pointer
        .filter(|_| !m.files().hindsight.unsure.contains(&call));
    let by_access = (purpose == Purpose::Read && job.position == Position::Shared)
        .then_some(readings::SHARED_BY_ACCESS);
    if job.etypes > 0 {
        m.files_mut().open_mut(handle).shared_pointer =
            pointer_after(m, handle, call, start, job.etypes, by_access)?;
    }
    job.position = Position::At(start);
    m.files_mut().accesses[index].job = Some(job);
    schedule(m, index)
}

/// Where a pointer stands after an access. For a read, `by_access` is the reading under which it
/// moves by what is there and not by what is asked for.
pub(super) fn pointer_after(
    m: &mut Machine,
    handle: usize,
    call: CallRef,
    start: Option<u64>,
    etypes: u64,
    by_access: Option<&Reading>,
) -> Result<Option<u64>> {
    let Some(start) = start else {
        return Ok(None);
    };
    let view = m.files().handles[handle].view.clone();
    let len = etypes * view.etype.size;
    let size = view.etype.size;
    let Some(reading) = by_access
        .filter(|_| etypes > 0 && view.reaches(u128::from(start + etypes) * u128::from(size)))
    else {
        return Ok(Some(start + etypes));
    };
    if view.disp.is_none()
        || m.files().lost(handle).is_some()
        || m.files().hindsight.unsure.contains(&call)
    {
        return Ok(None);
    }
    m.look_at_size(handle);
    let there = available(&view.ranges(start, len)?, m.files().file(handle).size());
    if there == len || !m.reads_as(reading) {
        return Ok(Some(start + etypes));
    }
    // The text does not say where it stands if the file ends inside an etype.
    Ok(there.is_multiple_of(size).then_some(start + there / size))
}

/// An access that has its place takes effect, unless its order among others is still to be chosen.
fn schedule(m: &mut Machine, index: usize) -> Result<()> {
    let access = &m.files().accesses[index];
    if m.files().hindsight.contested_data.contains(&access.call)
        || access.atomic && may_be_contested(m, index)
    {
        m.files_mut().undecided.push(index);
        return Ok(());
    }
    apply(m, index)
}

/// Whether the data of a write is known to be in the file at the end, if it goes next.
fn survives(m: &Machine, access: &Access) -> Option<bool> {
    let job = access.job.as_ref()?;
    let Task::Write { data, .. } = &job.task else {
        return None;
    };
    let open = m.files().open_of(access.handle);
    let file = m.chooser.known_file(&open.name)?;
    let start = match job.position {
        Position::At(start) => start?,
        Position::Shared | Position::Ordered => open.shared_pointer?,
    };
    let mut there = crate::values::bytes::Bytes::default();
    for range in job.view.ranges(start, data.len()).ok()? {
        if range.end <= file.len() {
            there.append(file, range);
        }
    }
    Some(there == data.bytes)
}

/// The accesses that could go next. Where the final file is known, those that it suggests come first.
pub(super) fn undecided(m: &Machine) -> Vec<usize> {
    let mut undecided = m.files().undecided.clone();
    undecided.sort_by_cached_key(|&index| {
        let access = &m.files().accesses[index];
        // A write that survives was the first to take the next position, but the last to put its
        // data where others put theirs. False sorts first.
        survives(m, access).map(|survives| survives == access.is_placed())
    });
    undecided
}

/// An undecided access takes its next step: it gets its place, or it takes effect.
pub(super) fn decide(m: &mut Machine, index: usize) -> Result<()> {
    m.files_mut().undecided.retain(|&other| other != index);
    if m.files().accesses[index].is_placed() {
        apply(m, index)
    } else {
        place(m, index)
    }
}

/// An access takes effect. Where the standard does not fix its position, a write leaves the whole
/// file unspecified, and a read its data.
fn apply(m: &mut Machine, index: usize) -> Result<()> {
    let Access { handle, call, .. } = m.files().accesses[index];
    let Some(Job {
        view,
        task,
        position: Position::At(start),
        etypes,
    }) = m.files_mut().accesses[index].job.take()
    else {
        return Ok(());
    };
    let reaches = start.is_none_or(|start| {
        etypes == 0 || view.reaches(u128::from(start + etypes) * u128::from(view.etype.size))
    });
    let message = "the access needs a second copy of the filetype, which is empty or would not follow the first";
    m.require_at(reaches, &[call], rules::VIEW_FILETYPE, || message)?;
    let known = start.filter(|_| view.disp.is_some());
    m.look_at_size(handle);
    let task = match m.pooling {
        Some(_) => in_any_order(m, index, &view, task),
        None => task,
    };
    let effect = match task {
        Task::Tell => Effect::of(start),
        Task::Size => {
            let file = m.files().file(handle);
            let lost = m.files().lost(handle);
            Effect {
                rule: lost,
                ..Effect::of((lost.is_none() && !file.opaque).then_some(file.size()))
            }
        }
        Task::Read { len: 0, .. } | Task::Write { bytes: 0, .. } => Effect::of(Some(0)),
        Task::Write { data, bytes } => {
            let mut written = Ok(());
            match known {
                Some(start) => {
                    let ranges = view.ranges(start, data.len())?;
                    written = m.write_to_disk(handle, &ranges, &data);
                    write(m, index, &view, ranges, &data)?;
                }
                None => m.files_mut().lose(handle, rules::POINTER_SHARED),
            }
            written.map_or_else(Effect::failed, |()| Effect::of(Some(bytes)))
        }
        Task::Read {
            datatype,
            len,
            bytes,
        } => match known {
            Some(start) => read(m, index, &view, view.ranges(start, len)?, &datatype, bytes)?,
            None => Effect {
                rule: Some(rules::POINTER_SHARED),
                ..Effect::of(None)
            },
        },
    };
    m.files_mut().accesses[index].effect = Some(effect);
    Ok(())
}

/// In an execution that stands for all orders: notes what an access does, and leaves the data of a
/// write open if another one may end up in its place.
fn in_any_order(m: &mut Machine, index: usize, view: &Rc<View>, task: Task) -> Task {
    let is_doubted = m.doubts(m.files().accesses[index].call, Aspect::Data);
    let data = match &task {
        Task::Write { data, .. } => Some(data.clone()),
        _ => None,
    };
    m.files_mut().pooled.insert(index, (view.clone(), data));
    match task {
        Task::Write { data, bytes } if is_doubted => Task::Write {
            data: Data::unspecified(data.len(), rules::CONSISTENT_ATOMIC),
            bytes,
        },
        task => task,
    }
}
