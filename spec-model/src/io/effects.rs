//! What an access does to its file and to the shared pointer, and when.

use super::view::View;
use crate::allowed::Allowed;
use crate::constants::MODE_SEQUENTIAL;
use crate::data::{Data, Loose};
use crate::datatypes::{Datatype, endless};
use crate::machine::{ActivityId, Decision, Machine, Result};
use crate::platform::{Basic, Platform};
use crate::program::CallRef;
use crate::readings::{self, Reading};
use crate::rules::{self, Rule};
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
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
    pub kind: Kind,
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
    pub outcome: Option<Outcome>,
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

pub(super) struct Outcome {
    /// The answer to a query.
    pub value: Allowed,
    /// What the status counts.
    pub bytes: Option<u64>,
    /// What a read delivers, and how much of its buffer it may have changed.
    pub data: Data,
    pub touched: u64,
    pub rule: Option<&'static Rule>,
}

impl Outcome {
    fn of(bytes: Option<u64>) -> Outcome {
        Outcome {
            value: Allowed::known(bytes),
            bytes,
            data: Data::default(),
            touched: u64::MAX,
            rule: None,
        }
    }
}

impl Access {
    pub fn new(m: &Machine, handle: usize, kind: Kind) -> Access {
        let own = &m.files.handles[handle];
        let (atomic, syncs) = (own.atomic, own.syncs.len());
        Access {
            handle,
            call: m.here(),
            kind,
            atomic,
            syncs,
            activity: None,
            ranges: Vec::new(),
            grows: false,
            frontier: None,
            job: None,
            outcome: None,
        }
    }

    pub fn is_placed(&self) -> bool {
        self.job
            .as_ref()
            .is_none_or(|job| matches!(job.position, Position::At(_)))
    }

    pub fn writes(&self) -> bool {
        matches!(self.kind, Kind::Write | Kind::Resize(_))
    }
}

impl Machine<'_> {
    /// The call that completed an access.
    pub(super) fn end_of(&self, access: usize) -> Option<CallRef> {
        let access = &self.files.accesses[access];
        access
            .activity
            .map_or(Some(access.call), |activity| self.span(activity).1)
    }
}

pub(super) fn submit(
    m: &mut Machine,
    access: Access,
    task: Task,
    position: Position,
    etypes: u64,
) -> Result<usize> {
    let (index, call, view) = (
        m.files.accesses.len(),
        access.call,
        m.files.handles[access.handle].view.clone(),
    );
    m.files.accesses.push(Access {
        job: Some(Job {
            view,
            task,
            position,
            etypes,
        }),
        ..access
    });
    match position {
        Position::Shared if m.hindsight.contested_pointer.contains(&call) => {
            m.files.undecided.push(index)
        }
        Position::Shared => place(m, index)?,
        Position::At(_) => schedule(m, index)?,
        Position::Ordered => {}
    }
    Ok(index)
}

/// Takes an access's position from the shared pointer.
pub(super) fn place(m: &mut Machine, index: usize) -> Result<()> {
    let Access {
        handle, call, kind, ..
    } = m.files.accesses[index];
    let Some(mut job) = m.files.accesses[index].job.take() else {
        return Ok(());
    };
    let start = m
        .files
        .open_of(handle)
        .shared_pointer
        .filter(|_| !m.hindsight.unsure.contains(&call));
    let by_access = (kind == Kind::Read && job.position == Position::Shared)
        .then_some(readings::SHARED_BY_ACCESS);
    if job.etypes > 0 {
        m.files.open_mut(handle).shared_pointer =
            pointer_after(m, handle, call, start, job.etypes, by_access)?;
    }
    job.position = Position::At(start);
    m.files.accesses[index].job = Some(job);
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
    let (Some(start), view) = (start, m.files.handles[handle].view.clone()) else {
        return Ok(None);
    };
    let (len, size) = (etypes * view.etype.size, view.etype.size);
    let Some(reading) = by_access
        .filter(|_| etypes > 0 && view.reaches(u128::from(start + etypes) * u128::from(size)))
    else {
        return Ok(Some(start + etypes));
    };
    if view.disp.is_none() || m.lost(handle).is_some() || m.hindsight.unsure.contains(&call) {
        return Ok(None);
    }
    let there = available(&view.ranges(start, len)?, m.files.file(handle).data.len());
    Ok(if there == len || !m.reads_as(reading) {
        Some(start + etypes)
    } else {
        there.is_multiple_of(size).then_some(start + there / size)
    })
}

/// How many bytes come before the first that lies past the end of the file.
fn available(ranges: &[Range<u64>], size: u64) -> u64 {
    let whole = ranges.iter().take_while(|range| range.end <= size).count();
    ranges
        .iter()
        .take(whole + 1)
        .map(|range| range.end.min(size).saturating_sub(range.start))
        .sum()
}

fn schedule(m: &mut Machine, index: usize) -> Result<()> {
    if m.hindsight
        .contested_data
        .contains(&m.files.accesses[index].call)
    {
        m.files.undecided.push(index);
        return Ok(());
    }
    apply(m, index)
}

/// The accesses that could go next. In a replay, those come first that the final file suggests.
pub(crate) fn decisions(m: &Machine) -> Vec<Decision> {
    let survives = |access: &Access| {
        let (job, open) = (access.job.as_ref()?, m.files.open_of(access.handle));
        let (Task::Write { data, .. }, files) = (&job.task, m.observation?.files.as_ref()?) else {
            return None;
        };
        let (_, file) = files.iter().find(|(name, _)| **name == *open.name)?;
        let start = if let Position::At(start) = job.position {
            start
        } else {
            open.shared_pointer
        };
        let mut there = crate::bytes::Bytes::default();
        job.view
            .ranges(start?, data.len())
            .ok()?
            .into_iter()
            .filter(|range| range.end <= file.len())
            .for_each(|range| there.append(file, range));
        Some(there == data.bytes)
    };
    let mut undecided = m.files.undecided.clone();
    undecided.sort_by_cached_key(|&index| {
        let access = &m.files.accesses[index];
        // A write that is still there took the next position, or overwrote the others.
        survives(access).map(|survives| survives == access.is_placed())
    });
    undecided.into_iter().map(Decision::File).collect()
}

pub(crate) fn decide(m: &mut Machine, index: usize) -> Result<()> {
    m.files.undecided.retain(|&other| other != index);
    if m.files.accesses[index].is_placed() {
        apply(m, index)
    } else {
        place(m, index)
    }
}

fn apply(m: &mut Machine, index: usize) -> Result<()> {
    let Access { handle, call, .. } = m.files.accesses[index];
    let Some(Job {
        view,
        task,
        position: Position::At(start),
        etypes,
    }) = m.files.accesses[index].job.take()
    else {
        return Ok(());
    };
    let reaches = start.is_none_or(|start| {
        etypes == 0 || view.reaches(u128::from(start + etypes) * u128::from(view.etype.size))
    });
    m.require_at(reaches, &[call], rules::VIEW_FILETYPE, || "the access needs a second copy of the filetype, which is empty or would not follow the first")?;
    let known = start.filter(|_| view.disp.is_some());
    let outcome = match task {
        Task::Tell => Outcome::of(start),
        Task::Size => {
            let (file, lost) = (m.files.file(handle), m.lost(handle));
            Outcome {
                rule: lost,
                ..Outcome::of((lost.is_none() && !file.opaque).then_some(file.data.len()))
            }
        }
        Task::Read { len: 0, .. } | Task::Write { bytes: 0, .. } => Outcome::of(Some(0)),
        Task::Write { data, bytes } => {
            match known {
                Some(start) => write(m, index, &view, view.ranges(start, data.len())?, &data)?,
                None => m.files.lose(handle, rules::POINTER_SHARED),
            }
            Outcome::of(Some(bytes))
        }
        Task::Read {
            datatype,
            len,
            bytes,
        } => match known {
            Some(start) => read(m, index, &view, view.ranges(start, len)?, &datatype, bytes)?,
            None => Outcome {
                rule: Some(rules::POINTER_SHARED),
                ..Outcome::of(None)
            },
        },
    };
    m.files.accesses[index].outcome = Some(outcome);
    Ok(())
}

/// The pieces of an access that have one basic type of the etype each; none if that is `MPI_BYTE`.
fn typed(view: &View, ranges: &[Range<u64>]) -> Vec<(Range<u64>, Option<Basic>)> {
    if view.is_of_bytes() {
        return ranges.iter().map(|range| (range.clone(), None)).collect();
    }
    let mut runs = endless(&view.etype)
        .map(|(basic, count)| (basic, count.saturating_mul(view.platform.size(basic))));
    let (mut pieces, mut run) = (Vec::new(), (Basic::Byte, 0));
    for Range { mut start, end } in ranges.iter().cloned() {
        while start < end {
            run = if run.1 == 0 {
                runs.next().unwrap_or((Basic::Byte, u64::MAX))
            } else {
                run
            };
            let len = run.1.min(end - start);
            pieces.push((
                start..start + len,
                Some(run.0).filter(|&basic| !matches!(basic, Basic::Byte | Basic::Packed)),
            ));
            (start, run.1) = (start + len, run.1 - len);
        }
    }
    pieces
}

fn write(
    m: &mut Machine,
    index: usize,
    view: &View,
    ranges: Vec<Range<u64>>,
    data: &Data,
) -> Result<()> {
    m.spend(64 * ranges.len() as u64)?;
    let (handle, end) = (
        m.files.accesses[index].handle,
        ranges.last().map_or(0, |range| range.end),
    );
    let (internal, file) = (view.opaque, m.files.file(handle));
    let size = file.data.len();
    if size > 0 && file.opaque != internal {
        m.files.lose(handle, rules::DATAREP);
    } else if end < size
        && m.files.open_of(handle).has(MODE_SEQUENTIAL)
        && !m.is_dropped(rules::FILE_SEQUENTIAL)
    {
        // Such a write may or may not truncate the file.
        m.files.lose(handle, rules::FILE_SEQUENTIAL);
    }
    let room = m.room();
    let (file, mut at) = (m.files.file_mut(handle), 0);
    let before = file.data.held();
    file.opaque |= internal;
    file.data.resize(size.max(end), rules::FILE_SIZE);
    for (piece, basic) in typed(view, &ranges) {
        let len = piece.end - piece.start;
        file.data.write(piece.start, data, at..at + len);
        file.tag(piece, basic.map(|basic| (basic, view.representation)));
        at += len;
        if file.data.held() > before + room {
            break;
        }
    }
    let grown = file.data.held().saturating_sub(before);
    m.keep(grown)?;
    let access = &mut m.files.accesses[index];
    (access.ranges, access.grows) = (ranges, end > size);
    Ok(())
}

/// The bytes of the whole basic elements among the first `len` of copies of a datatype.
fn whole_elements(datatype: &Datatype, len: u64, platform: &Platform) -> u64 {
    let mut left = len % datatype.size;
    for &(basic, count) in datatype.signature() {
        let taken = count.min(left / platform.size(basic));
        left -= taken * platform.size(basic);
        if taken < count {
            break;
        }
    }
    len - left
}

fn read(
    m: &mut Machine,
    index: usize,
    view: &View,
    ranges: Vec<Range<u64>>,
    datatype: &Rc<Datatype>,
    bytes: u64,
) -> Result<Outcome> {
    let Access { handle, call, .. } = m.files.accesses[index];
    let file = m.files.file(handle);
    let (size, there) = (file.data.len(), available(&ranges, file.data.len()));
    let (mut stream, mut frontier) = (Data::default(), None);
    for range in &ranges {
        let part = range.start.min(size)..range.end.min(size);
        let gap = file
            .data
            .loose_in(part.clone())
            .find(|(_, loose)| *loose == Loose::Unspecified(rules::FILE_SIZE));
        frontier = frontier
            .or(gap.map(|(gap, _)| gap.start))
            .or((range.end > size).then_some(size.max(range.start)));
        stream.append(&file.data, part);
        m.require_room(stream.held())?;
    }
    let mixed = size > 0 && file.opaque != view.opaque;
    let unknown = m.lost(handle).or(mixed.then_some(rules::DATAREP)).or(m
        .hindsight
        .unsure
        .contains(&call)
        .then_some(rules::FILE_SIZE));
    for (piece, basic) in typed(view, &ranges)
        .into_iter()
        .filter(|_| unknown.is_none())
    {
        if let Some((basic, (written, _))) = basic.and_then(|basic| {
            Some((
                basic,
                file.tags(piece.clone())
                    .find(|&tag| tag != (basic, view.representation))?,
            ))
        }) {
            let how = if basic == written {
                "in another representation".into()
            } else {
                format!("as {}", written.name())
            };
            return m.refuse_at(
                &[call],
                rules::FILE_TYPE_MATCH,
                format!("the call reads as {} what was written {how}", basic.name()),
            );
        }
    }
    m.spend(stream.bytes.weight() + 64 * ranges.len() as u64)?;
    let requested: u64 = ranges.iter().map(|range| range.end - range.start).sum();
    let access = &mut m.files.accesses[index];
    (access.ranges, access.frontier) = (ranges, frontier);
    if unknown.is_some() {
        return Ok(Outcome {
            rule: unknown,
            ..Outcome::of(None)
        });
    }
    let whole = if there == requested {
        there
    } else {
        there - there % view.etype.size
    };
    stream.resize(whole, rules::FILE_SHORT_READ);
    let mut data = view.representation.convert(m, datatype, stream, false)?;
    if data.len() == bytes {
        return Ok(Outcome {
            data,
            ..Outcome::of(Some(bytes))
        });
    }
    // The text does not say what counts when the file ends inside an etype or an element.
    let delivered = whole_elements(datatype, data.len(), m.platform());
    let stored = datatype.rebuilt(&view.platform)?;
    let clean = whole == there && whole_elements(&stored, there, &view.platform) == there;
    data.resize(delivered, rules::FILE_SHORT_READ);
    Ok(Outcome {
        data,
        touched: if clean { delivered } else { bytes },
        rule: Some(rules::FILE_SHORT_READ),
        ..Outcome::of(clean.then_some(delivered))
    })
}
