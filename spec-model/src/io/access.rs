//! Section 14.4: a read or a write from its arguments to its completion, in any of its forms.

use super::conversions::{self, UserBuffer};
use super::effects::{self, Access, Effect, Position, Purpose, Task};
use super::hearsay::{Hearsay, wait_for_counts, wait_for_lower_counts};
use super::representation::Representation;
use super::state::Split;
use crate::machine::args::{Buffer, Described, FileArg, Int, Reader};
use crate::machine::{
    ActivityId, Done, Flow, Footprint, Joining, Machine, Region, Result, Seat, Status, Urge, Work,
};
use crate::procedures::{Form, Positioning, Way};
use crate::program::Call;
use crate::program::allowed::Allowed;
use crate::standard::constants::{MODE_RDONLY, MODE_WRONLY};
use crate::standard::{readings, rules};
use crate::typemaps::Signature;
use std::rc::Rc;

/// A read or a write that has started.
struct InFlight {
    access: usize,
    buffer: UserBuffer,
    representation: Representation,
    positioning: Positioning,
    /// The collective operation that it is part of.
    seat: Option<Seat>,
    /// That of the handle when the access started.
    hearsay: Hearsay,
}

impl Work for InFlight {
    fn is_ready(&self, m: &Machine, urge: Urge) -> bool {
        m.files().accesses[self.access].effect.is_some()
            && self.seat.is_none_or(|seat| seat.is_ready(m, urge))
    }

    fn seat(&self) -> Option<Seat> {
        self.seat
    }

    fn seats(&self) -> Vec<Seat> {
        let Hearsay { pointer, write, .. } = self.hearsay;
        [self.seat, pointer, write.map(|(seat, _)| seat)]
            .into_iter()
            .flatten()
            .collect()
    }

    fn finish(&self, m: &mut Machine) -> Result<Done> {
        if let Some(seat) = self.seat {
            seat.finish(m)?;
        }
        let effect = effects::take(m, self.access);
        if m.files().accesses[self.access].purpose == Purpose::Read {
            self.fill_buffer(m, &effect)?;
            self.wait_for_position(m, &effect);
        }
        Ok(Done::with(Status {
            bytes: effect.bytes,
            datatype: Some(self.buffer.region.datatype.clone()),
            rule: effect.rule,
            ..Status::default()
        }))
    }
}

impl InFlight {
    /// Stores what a read has got. What is promised of the rest of its buffer depends on the reading.
    fn fill_buffer(&self, m: &mut Machine, effect: &Effect) -> Result<()> {
        if let Some(elements) = effect.unconverted {
            return conversions::from_file(
                m,
                self.representation,
                &self.buffer,
                elements,
                &effect.data,
            );
        }
        let got = effect.data.len();
        m.unpack(&self.buffer.region, &effect.data, 0..got)?;
        if got < self.buffer.region.bytes()
            && (effect.touched > got || !m.reads_as(readings::SHORT_READ_REST_KEPT))
        {
            m.leave_unspecified(
                &self.buffer.region,
                got,
                effect.rule.unwrap_or(rules::FILE_SHORT_READ),
            )?;
        }
        Ok(())
    }

    /// What a read gets depends on where it lies, and that may depend on other processes' counts.
    fn wait_for_position(&self, m: &mut Machine, effect: &Effect) {
        if let (Positioning::Ordered, Some(seat)) = (self.positioning, self.seat)
            && self.buffer.region.bytes() > 0
        {
            wait_for_lower_counts(m, seat);
        }
        let first_range = m.files().accesses[self.access].ranges.first();
        let Some(first_byte) = first_range
            .map(|range| range.start)
            .filter(|_| effect.bytes.is_some())
        else {
            return;
        };
        if matches!(self.positioning, Positioning::Shared | Positioning::Ordered) {
            wait_for_counts(m, self.hearsay.pointer);
        }
        // Whether the read meets the process's own data depends on where that went.
        if let Some((seat, _)) = self.hearsay.write.filter(|&(_, start)| first_byte > start) {
            wait_for_lower_counts(m, seat);
        }
    }
}

/// The start of a nonblocking access at the shared pointer, which lasts until it has its place.
struct Placing {
    access: usize,
}

impl Work for Placing {
    fn is_ready(&self, m: &Machine, _: Urge) -> bool {
        m.files().accesses[self.access].is_placed()
    }

    fn finish(&self, _: &mut Machine) -> Result<Done> {
        Ok(Done::default())
    }
}

/// A call that gives one number, which may depend on the order of accesses.
struct Query {
    access: usize,
    /// The ordered access on which the answer rests.
    after: Option<Seat>,
}

impl Work for Query {
    fn is_ready(&self, m: &Machine, _: Urge) -> bool {
        m.files().accesses[self.access].effect.is_some()
    }

    fn finish(&self, m: &mut Machine) -> Result<Done> {
        let answer = effects::take(m, self.access).bytes;
        if answer.is_some() {
            wait_for_counts(m, self.after);
        }
        Ok(Done::giving([Allowed::known(answer)]))
    }
}

pub(super) fn query(
    m: &mut Machine,
    access: Access,
    task: Task,
    position: Position,
) -> Result<Flow> {
    let hearsay = m.files().handles[access.handle].hearsay;
    let after = hearsay.pointer.filter(|_| position == Position::Shared);
    let access = effects::submit(m, access, task, position, 0)?;
    Ok(Flow::blocking([
        m.begin(Query { access, after }, Vec::new())
    ]))
}

/// How much of the file an access takes.
#[derive(Clone, Copy)]
struct Amount {
    bytes: u64,
    etypes: u64,
}

/// The buffer of an access holds whole etypes, unless the etype is `MPI_BYTE` (14.4.1.4, 14.6.6).
fn measure(m: &mut Machine, handle: usize, region: &Region) -> Result<Amount> {
    conversions::extend_view(m, handle, &region.datatype)?;
    let view = m.files().handles[handle].view.clone();
    let in_file = if view.representation.converts() {
        region.datatype.rebuilt(&view.platform)?
    } else {
        region.datatype.clone()
    };
    let stored = Signature {
        count: region.count,
        of: &in_file,
    };
    let etypes = stored.bytes().div_ceil(view.etype.size);
    let copies = Signature {
        count: etypes,
        of: &view.etype,
    };
    let fits = copies.bytes() == stored.bytes() && (view.is_of_bytes() || copies.matches(stored));
    m.require(fits, rules::FILE_ETYPE, || {
        let etype = Signature {
            count: 1,
            of: &view.etype,
        };
        format!(
            "the buffer holds {}, and an etype {etype}",
            region.signature()
        )
    })?;
    m.cite_if(view.representation.converts(), rules::DATAREP_CONVERSION);
    match view.representation {
        Representation::External32 => {
            m.cite(rules::DATAREP_EXTERNAL32);
            if region.datatype.has_pairs && region.bytes() > 0 && m.reads_as(readings::PAIRS_OPEN) {
                m.files_mut().lose(handle, rules::DATAREP_EXTERNAL32);
            }
        }
        Representation::Wide => m.note_layout(&region.datatype)?,
        Representation::Native | Representation::Internal | Representation::Foreign(_) => {}
    }
    Ok(Amount {
        bytes: stored.bytes(),
        etypes,
    })
}

/// The memory that an access uses.
fn footprint(m: &mut Machine, way: Way, region: &Region) -> Result<Rc<Footprint>> {
    let mut footprint = match way {
        Way::Read => m.writing(region)?,
        Way::Write => m.reading(region)?,
    };
    Rc::get_mut(&mut footprint).expect("it is new").exclusive = m.form() != Form::Blocking;
    Ok(footprint)
}

/// A write takes its data from the buffer when it starts.
fn task(
    m: &mut Machine,
    handle: usize,
    way: Way,
    buffer: &UserBuffer,
    amount: Amount,
) -> Result<Task> {
    let region = &buffer.region;
    let bytes = region.bytes();
    if way == Way::Read {
        return Ok(Task::Read {
            datatype: region.datatype.clone(),
            len: amount.bytes,
            bytes,
        });
    }
    let representation = m.files().handles[handle].view.representation;
    if let Some(data) = conversions::to_file(m, representation, buffer, amount.bytes)? {
        return Ok(Task::Write { data, bytes });
    }
    let data = m.packed(region)?;
    Ok(Task::Write {
        data: representation.convert(m, &region.datatype, data, Way::Write)?,
        bytes,
    })
}

/// 14.4.3: the access starts at the individual pointer, which moves past it at once.
fn at_individual_pointer(
    m: &mut Machine,
    handle: usize,
    way: Way,
    etypes: u64,
) -> Result<Position> {
    m.cite(rules::POINTER_INDIVIDUAL);
    let start = m.files().handles[handle].pointer;
    let by_access = (way == Way::Read).then_some(readings::POINTER_BY_ACCESS);
    m.files_mut().handles[handle].pointer =
        effects::pointer_after(m, handle, m.here(), start, etypes, by_access)?;
    Ok(Position::At(start))
}

/// 14.4.4.2: the access gets its place once all processes have given their counts.
fn in_rank_order(
    m: &mut Machine,
    handle: usize,
    way: Way,
    etypes: u64,
    seat: Seat,
) -> Result<Position> {
    m.cite(rules::POINTER_ORDERED);
    m.use_shared_pointer(handle, etypes > 0, Some(seat.id()))?;
    let pointer = m.files().open_of(handle).shared_pointer;
    let own = &mut m.files_mut().handles[handle];
    own.hearsay.pointer = Some(seat);
    if way == Way::Write
        && etypes > 0
        && let Some(start) = pointer.and_then(|pointer| own.view.byte_offset(pointer))
    {
        own.hearsay.write = Some((seat, start));
    }
    Ok(Position::Ordered)
}

/// What a process brings to a collective access.
struct Share {
    access: usize,
}

/// Gives each access of an ordered operation its place, from the lowest rank up.
fn place_in_rank_order(m: &mut Machine, seat: Seat) -> Result<()> {
    for other in m.seats(seat) {
        let share: &Share = m.brought(other).expect("everyone has entered");
        effects::place(m, share.access)?;
    }
    Ok(())
}

/// Starts the access that the row of the current procedure declares. `offset` is the explicit one.
pub(super) fn access(
    m: &mut Machine,
    fh: FileArg,
    offset: Option<Int>,
    data: Described,
) -> Result<Flow> {
    let how = m.procedure().access().expect("the row declares an access");
    let handle = if how.collective {
        m.collective_handle(fh)?
    } else {
        m.file_handle(fh)?
    };
    if matches!(
        how.positioning,
        Positioning::Explicit | Positioning::Individual
    ) {
        m.require_random_access(handle)?;
    }
    let (forbidding_mode, rule, purpose) = match how.way {
        Way::Read => (MODE_WRONLY, rules::FILE_READ, Purpose::Read),
        Way::Write => (MODE_RDONLY, rules::FILE_WRITE, Purpose::Write),
    };
    if m.files().open_of(handle).has(forbidding_mode) {
        return refuse_by_mode(m, handle, how, data);
    }
    m.cite(rule);
    m.cite_if(how.collective, rules::FILE_COLLECTIVE);

    let region = m.buffer(data)?;
    let amount = measure(m, handle, &region)?;
    let footprint = footprint(m, how.way, &region)?;
    m.require_free(&footprint)?;
    let offset = offset.map(|offset| m.natural(offset)).transpose()?;
    let buffer = UserBuffer {
        region,
        passed: data.datatype.handle,
    };
    let task = task(m, handle, how.way, &buffer, amount)?;

    let mut seat = None;
    if how.collective {
        let share = Share {
            access: m.files().accesses.len(),
        };
        let part = Joining::new(share, |_, _, _| Ok(Done::default()));
        seat = Some(m.enter(m.files().handles[handle].comm, part)?);
    }
    let hearsay = m.files().handles[handle].hearsay;
    let position = match how.positioning {
        Positioning::Explicit => {
            m.cite(rules::FILE_EXPLICIT);
            Position::At(Some(offset.expect("the row has an offset")))
        }
        Positioning::Individual => at_individual_pointer(m, handle, how.way, amount.etypes)?,
        Positioning::Shared => {
            m.cite(rules::POINTER_SHARED);
            m.use_shared_pointer(handle, amount.etypes > 0, None)?;
            Position::Shared
        }
        Positioning::Ordered => in_rank_order(
            m,
            handle,
            how.way,
            amount.etypes,
            seat.expect("it is collective"),
        )?,
    };
    let access = effects::submit(
        m,
        Access::new(m, handle, purpose),
        task,
        position,
        amount.etypes,
    )?;
    if let Some(seat) = seat.filter(|&seat| position == Position::Ordered && m.is_full(seat)) {
        place_in_rank_order(m, seat)?;
    }

    let enabled_by = seat.map(|seat| (m.everyone(seat), rules::SYNC_MAY));
    let in_flight = InFlight {
        access,
        buffer,
        representation: m.files().handles[handle].view.representation,
        positioning: how.positioning,
        seat,
        hearsay,
    };
    let activity = m.begin(in_flight, enabled_by);
    m.files_mut().accesses[access].activity = Some(activity);
    if m.form() != Form::Blocking {
        m.files_mut().handles[handle].outstanding.push(access);
    }
    if let (Form::Begin, Some(seat)) = (m.form(), seat) {
        return begin_split(m, handle, seat, activity, data.buffer, footprint);
    }
    let flow = m.launch(activity, Some(footprint))?;
    if m.form() == Form::Nonblocking && how.positioning == Positioning::Shared {
        return Ok(Flow::blocking([m.begin(Placing { access }, Vec::new())]));
    }
    Ok(flow)
}

/// 14.4.5: the begin call leaves the access with the handle, and may wait for the group.
fn begin_split(
    m: &mut Machine,
    handle: usize,
    seat: Seat,
    activity: ActivityId,
    buffer: Buffer,
    footprint: Rc<Footprint>,
) -> Result<Flow> {
    m.files_mut().handles[handle].split = Some(Split {
        activity,
        base: m.procedure().base,
        buffer: buffer.pointer.clone(),
        watch: footprint.buffers.to_vec(),
    });
    m.claim(activity, footprint, rules::FILE_BUFFER_IN_FLIGHT)?;
    Ok(Flow::blocking([m.begin_seat(seat, rules::SYNC_MAY)]))
}

/// 14.4.5: completes the access that the matching begin call started on the handle, with the same
/// buffer. It is collective too. This is the meaning of the end form of every row.
pub(crate) fn end_split(m: &mut Machine, call: &Call) -> Result<Flow> {
    m.cite(rules::FILE_SPLIT);
    let mut arguments = Reader::new(call);
    let handle = m.file_handle(arguments.read("fh")?)?;
    let buffer: Buffer = arguments.read("buf")?;
    let Some(split) = m.files_mut().handles[handle].split.take() else {
        return m.refuse(rules::FILE_SPLIT, "no split access has begun on the handle");
    };
    let calls = [m.here(), m.start_of(split.activity)];
    m.require_at(
        split.base == m.procedure().base,
        &calls,
        rules::FILE_SPLIT,
        || format!("the access was begun with {}_begin", split.base),
    )?;
    m.require_at(
        split.buffer == *buffer.pointer,
        &calls,
        rules::FILE_SPLIT,
        || "the access was begun with another buffer",
    )?;
    m.watch(&split.watch);
    let seat = m.enter(m.files().handles[handle].comm, Joining::idle())?;
    Ok(Flow::blocking([
        m.begin_seat(seat, rules::SYNC_MAY),
        split.activity,
    ]))
}

/// An access that the handle's mode does not allow. Only a blocking, independent one that has data
/// is sure to report that. After it, nothing is known of the buffer of a read, or of the pointer.
fn refuse_by_mode(
    m: &mut Machine,
    handle: usize,
    how: crate::procedures::Access,
    data: Described,
) -> Result<Flow> {
    m.cite(rules::FILE_ACCESS_MODE);
    let region = m.buffer(data)?;
    let is_reported = m.form() == Form::Blocking && !how.collective && region.bytes() > 0;
    m.require(
        is_reported,
        rules::FILE_ACCESS_MODE,
        || "the handle's mode does not allow this access",
    )?;
    let footprint = footprint(m, how.way, &region)?;
    if how.way == Way::Read {
        m.leave_unspecified(&region, 0, rules::FILE_ACCESS_MODE)?;
    }
    m.watch(&footprint.buffers);
    match how.positioning {
        Positioning::Explicit => {}
        Positioning::Individual => m.files_mut().handles[handle].pointer = None,
        Positioning::Shared | Positioning::Ordered => {
            m.files_mut().open_mut(handle).shared_pointer = None
        }
    }
    let class = match how.way {
        Way::Read => "MPI_ERR_ACCESS",
        Way::Write => "MPI_ERR_READ_ONLY",
    };
    let classes: &[_] = if m.is_live() { &[class] } else { &[] };
    m.fail_with(classes);
    Ok(Flow::done())
}
