//! What an access does to its file and to the shared pointer, and when.

use super::tiling::View;
use crate::machine::{ActivityId, Machine, Result};
use crate::procedures::Way;
use crate::program::CallRef;
use crate::standard::constants::MODE_SEQUENTIAL;
use crate::standard::platform::{Basic, Platform};
use crate::standard::readings::{self, Reading};
use crate::standard::rules::{self, Rule};
use crate::typemaps::{Datatype, endless};
use crate::values::data::{Data, Loose};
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
}

impl Effect {
    fn of(bytes: Option<u64>) -> Effect {
        Effect {
            bytes,
            data: Data::default(),
            touched: u64::MAX,
            rule: None,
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
    effect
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
    match position {
        Position::Shared if m.files().hindsight.contested_pointer.contains(&call) => {
            m.files_mut().undecided.push(index)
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
    let (Some(start), view) = (start, m.files().handles[handle].view.clone()) else {
        return Ok(None);
    };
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
    let there = available(&view.ranges(start, len)?, m.files().file(handle).data.len());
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
    if m.files()
        .hindsight
        .contested_data
        .contains(&m.files().accesses[index].call)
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
    m.require_at(reaches, &[call], rules::VIEW_FILETYPE, || "the access needs a second copy of the filetype, which is empty or would not follow the first")?;
    let known = start.filter(|_| view.disp.is_some());
    let effect = match task {
        Task::Tell => Effect::of(start),
        Task::Size => {
            let file = m.files().file(handle);
            let lost = m.files().lost(handle);
            Effect {
                rule: lost,
                ..Effect::of((lost.is_none() && !file.opaque).then_some(file.data.len()))
            }
        }
        Task::Read { len: 0, .. } | Task::Write { bytes: 0, .. } => Effect::of(Some(0)),
        Task::Write { data, bytes } => {
            match known {
                Some(start) => write(m, index, &view, view.ranges(start, data.len())?, &data)?,
                None => m.files_mut().lose(handle, rules::POINTER_SHARED),
            }
            Effect::of(Some(bytes))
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

/// The pieces of an access that have one basic type of the etype each; none if that is `MPI_BYTE`.
fn typed(view: &View, ranges: &[Range<u64>]) -> Vec<(Range<u64>, Option<Basic>)> {
    if view.is_of_bytes() {
        return ranges.iter().map(|range| (range.clone(), None)).collect();
    }
    let mut runs = endless(&view.etype)
        .map(|(basic, count)| (basic, count.saturating_mul(view.platform.size(basic))));
    let mut pieces = Vec::new();
    // The basic type that the etype has come to, and how many of its bytes are left.
    let mut basic = Basic::Byte;
    let mut left = 0;
    for Range { mut start, end } in ranges.iter().cloned() {
        while start < end {
            if left == 0 {
                (basic, left) = runs.next().expect("the sequence is endless");
            }
            let len = left.min(end - start);
            let is_typed = !matches!(basic, Basic::Byte | Basic::Packed);
            pieces.push((start..start + len, is_typed.then_some(basic)));
            start += len;
            left -= len;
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
    let handle = m.files().accesses[index].handle;
    let end = ranges.last().map_or(0, |range| range.end);
    let internal = view.opaque;
    let file = m.files().file(handle);
    let size = file.data.len();
    if size > 0 && file.opaque != internal {
        m.files_mut().lose(handle, rules::DATAREP);
    } else if end < size
        && m.files().open_of(handle).has(MODE_SEQUENTIAL)
        && !m.is_dropped(rules::FILE_SEQUENTIAL)
    {
        // Such a write may or may not truncate the file.
        m.files_mut().lose(handle, rules::FILE_SEQUENTIAL);
    }
    let room = m.room();
    let file = m.files_mut().file_mut(handle);
    let mut at = 0;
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
    let access = &mut m.files_mut().accesses[index];
    access.ranges = ranges;
    access.grows = end > size;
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

/// Data is read with the etype and the representation that wrote it, or as bytes (14.6.6).
fn check_types(m: &Machine, index: usize, view: &View, ranges: &[Range<u64>]) -> Result<()> {
    let Access { handle, call, .. } = m.files().accesses[index];
    for (piece, basic) in typed(view, ranges) {
        let Some(basic) = basic else { continue };
        let mut tags = m.files().file(handle).tags(piece);
        let Some((written, _)) = tags.find(|&tag| tag != (basic, view.representation)) else {
            continue;
        };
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
    Ok(())
}

fn read(
    m: &mut Machine,
    index: usize,
    view: &View,
    ranges: Vec<Range<u64>>,
    datatype: &Rc<Datatype>,
    bytes: u64,
) -> Result<Effect> {
    let Access { handle, call, .. } = m.files().accesses[index];
    let file = m.files().file(handle);
    let size = file.data.len();
    let there = available(&ranges, file.data.len());
    let mut stream = Data::default();
    let mut frontier = None;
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
    let unknown = m
        .files()
        .lost(handle)
        .or(mixed.then_some(rules::DATAREP))
        .or(m
            .files()
            .hindsight
            .unsure
            .contains(&call)
            .then_some(rules::FILE_SIZE));
    if unknown.is_none() {
        check_types(m, index, view, &ranges)?;
    }
    m.spend(stream.bytes.weight() + 64 * ranges.len() as u64)?;
    let requested: u64 = ranges.iter().map(|range| range.end - range.start).sum();
    let access = &mut m.files_mut().accesses[index];
    access.ranges = ranges;
    access.frontier = frontier;
    if unknown.is_some() {
        return Ok(Effect {
            rule: unknown,
            ..Effect::of(None)
        });
    }
    let whole = if there == requested {
        there
    } else {
        there - there % view.etype.size
    };
    stream.resize(whole, rules::FILE_SHORT_READ);
    let mut data = view
        .representation
        .convert(m, datatype, stream, Way::Read)?;
    if data.len() == bytes {
        return Ok(Effect {
            data,
            ..Effect::of(Some(bytes))
        });
    }
    // The text does not say what counts when the file ends inside an etype or an element.
    let delivered = whole_elements(datatype, data.len(), m.platform());
    let stored = datatype.rebuilt(&view.platform)?;
    let clean = whole == there && whole_elements(&stored, there, &view.platform) == there;
    data.resize(delivered, rules::FILE_SHORT_READ);
    Ok(Effect {
        data,
        touched: if clean { delivered } else { bytes },
        rule: Some(rules::FILE_SHORT_READ),
        ..Effect::of(clean.then_some(delivered))
    })
}
