//! Section 14.4: the calls that read and write, in all their forms.

use super::effects::{self, Access, Kind, Outcome, Position, Task};
use super::state::Split;
use crate::constants::{MODE_RDONLY, MODE_WRONLY};
use crate::data::Data;
use crate::datatypes::Signature;
use crate::machine::{
    ActivityId, Args, Done, Flow, Joining, Machine, Region, Result, Seat, Status, Work,
};
use crate::procedures::Form;
use crate::{readings, rules};
use std::rc::Rc;

/// An access from its start to its completion.
struct Completion {
    access: usize,
    /// The collective operation that it completes with, or took its position from.
    seat: Option<Seat>,
    /// The buffer, unless the call is a query.
    region: Option<Region>,
    /// The ordered access after which it found the shared pointer.
    after: Option<Seat>,
    /// See [`super::state::Hearsay::write`].
    own_write: Option<(Seat, u64)>,
}

/// The result of the current call depends on the counts of all in an ordered access.
pub(super) fn wait_for_counts(m: &mut Machine, ordered: Option<Seat>) {
    if let Some(seat) = ordered.filter(|seat| m.comms.group(seat.comm).len() > 1) {
        m.must_wait(m.everyone(seat), rules::POINTER_ORDERED);
    }
}

/// The result depends on those of the lower ranks.
fn wait_for_lower_counts(m: &mut Machine, seat: Seat) {
    for lower in 0..seat.member() {
        m.must_wait(
            m.graph.entry(m.call_of(seat.of(lower))),
            rules::POINTER_ORDERED,
        );
    }
}

/// The start of a nonblocking access, which lasts until it has its place in the file.
struct Placing(usize);

impl Work for Placing {
    fn is_ready(&self, m: &Machine, _: bool) -> bool {
        m.files.accesses[self.0].is_placed()
    }

    fn finish(&self, _: &mut Machine) -> Result<Done> {
        Ok(Done::default())
    }
}

impl Work for Completion {
    fn is_ready(&self, m: &Machine, early: bool) -> bool {
        m.files.accesses[self.access].outcome.is_some()
            && self.seat.is_none_or(|seat| seat.is_ready(m, early))
    }

    fn seat(&self) -> Option<Seat> {
        self.seat
    }

    fn finish(&self, m: &mut Machine) -> Result<Done> {
        if let Some(seat) = self.seat {
            seat.finish(m)?;
        }
        let access = &mut m.files.accesses[self.access];
        let (outcome, reads) = (
            access.outcome.take().expect("the access has taken effect"),
            access.kind == Kind::Read,
        );
        let first_byte = access.ranges.first().map(|range| range.start);
        let Outcome {
            value,
            bytes,
            data,
            touched,
            rule,
        } = outcome;
        rule.inspect(|rule| m.cite(rule));
        let Some(region) = &self.region else {
            wait_for_counts(
                m,
                self.after.filter(|_| value != crate::allowed::Allowed::Any),
            );
            return Ok(Done {
                values: vec![value],
                ..Done::default()
            });
        };
        if reads {
            m.unpack(region, &data, 0..data.len())?;
            let open = rule.unwrap_or(rules::FILE_SHORT_READ);
            if data.len() < region.bytes()
                && (touched > data.len() || !m.reads_as(readings::SHORT_READ_REST_KEPT))
            {
                m.spoil(region, data.len(), open)?;
            }
            let is_ordered =
                |&seat: &Seat| m.procedure_at(m.call_of(seat)).base.ends_with("_ordered");
            if let Some(seat) = self.seat.filter(is_ordered).filter(|_| region.bytes() > 0) {
                wait_for_lower_counts(m, seat);
            }
            if let (Some(first_byte), Some(_)) = (first_byte, bytes) {
                wait_for_counts(m, self.after);
                // Whether the read meets the process's own data depends on where that went.
                if let Some((seat, _)) = self.own_write.filter(|&(_, start)| first_byte > start) {
                    wait_for_lower_counts(m, seat);
                }
            }
        }
        Ok(Done {
            status: Some(Status {
                bytes,
                datatype: Some(region.datatype.clone()),
                rule,
                ..Status::default()
            }),
            ..Done::default()
        })
    }
}

/// A call that gives one number, which may depend on the order of accesses.
pub(super) fn query(
    m: &mut Machine,
    args: &Args,
    access: Access,
    task: Task,
    position: Position,
) -> Result<Flow> {
    let after = m.files.handles[access.handle]
        .hearsay
        .pointer
        .filter(|_| position == Position::Shared);
    let access = effects::submit(m, access, task, position, 0)?;
    Ok(Flow::blocking(
        args,
        [m.begin(
            Rc::new(Completion {
                access,
                seat: None,
                region: None,
                after,
                own_write: None,
            }),
            Vec::new(),
        )],
    ))
}

pub(crate) fn get_size(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::FILE_SIZE);
    let whole_file = std::iter::once(0..u64::MAX).collect();
    let access = Access {
        ranges: whole_file,
        ..Access::new(m, m.file_handle(args)?, Kind::Read)
    };
    query(m, args, access, Task::Size, Position::At(Some(0)))
}

/// A split access that the current rank has begun and not ended.
pub(crate) fn pending_split(m: &Machine) -> Option<ActivityId> {
    let splits = m
        .files
        .handles
        .iter()
        .filter_map(|handle| handle.split.as_ref());
    splits
        .map(|split| split.activity)
        .find(|&activity| m.span(activity).0.rank as usize == m.rank)
}

fn end_split(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::FILE_SPLIT);
    let handle = m.file_handle(args)?;
    let Some(split) = m.files.handles[handle].split.take() else {
        return m.refuse(rules::FILE_SPLIT, "no split access has begun on the handle");
    };
    let calls = [m.here(), m.span(split.activity).0];
    m.require_at(split.base == args.base(), &calls, rules::FILE_SPLIT, || {
        format!("the access was begun with {}_begin", split.base)
    })?;
    m.require_at(
        split.buffer == *args.get("buf"),
        &calls,
        rules::FILE_SPLIT,
        || "the access was begun with another buffer",
    )?;
    m.watch(&split.watch);
    let together = m.take_part(
        m.files.handles[handle].comm,
        args.procedure,
        Rc::new(Joining::idle()),
    )?;
    Ok(Flow::blocking(args, [together, split.activity]))
}

/// The buffer of an access, and how many etypes it holds.
fn buffer(m: &mut Machine, args: &Args, handle: usize) -> Result<(Region, u64, u64)> {
    let (region, view) = (
        m.buffer(args, "buf", "count", "datatype")?,
        m.files.handles[handle].view.clone(),
    );
    let stored = if view.representation.converts() {
        region.datatype.rebuilt(&view.platform)?
    } else {
        region.datatype.clone()
    };
    let stored = Signature {
        count: region.count,
        of: &stored,
    };
    let etypes = stored.bytes().div_ceil(view.etype.size);
    let copies = Signature {
        count: etypes,
        of: &view.etype,
    };
    let fits = copies.bytes() == stored.bytes() && (view.is_of_bytes() || copies.matches(stored));
    m.require(fits, rules::FILE_ETYPE, || {
        format!(
            "the buffer holds {}, and an etype {}",
            region.signature(),
            Signature {
                count: 1,
                of: &view.etype
            }
        )
    })?;
    m.cite_if(view.representation.converts(), rules::DATAREP_CONVERSION);
    match view.representation {
        super::representation::Representation::External32 => {
            m.cite(rules::DATAREP_EXTERNAL32);
            if region.datatype.has_pairs && region.bytes() > 0 && m.reads_as(readings::PAIRS_OPEN) {
                m.files.lose(handle, rules::DATAREP_EXTERNAL32);
            }
        }
        super::representation::Representation::Wide => m.note_layout(&region.datatype)?,
        _ => {}
    }
    Ok((region, stored.bytes(), etypes))
}

pub(crate) fn access(m: &mut Machine, args: &Args) -> Result<Flow> {
    let (name, form) = (args.base(), args.procedure.form);
    if form == Form::End {
        return end_split(m, args);
    }
    let (writes, ordered, shared) = (
        name.contains("_write"),
        name.ends_with("_ordered"),
        name.ends_with("_shared"),
    );
    let collective = ordered || name.ends_with("_all");
    let handle = if collective {
        m.collective_handle(args)?
    } else {
        m.file_handle(args)?
    };
    if !ordered && !shared {
        m.require_random_access(handle, args)?;
    }
    if m.files
        .open_of(handle)
        .has(if writes { MODE_RDONLY } else { MODE_WRONLY })
    {
        return refuse_by_mode(m, args, handle, form == Form::Blocking && !collective);
    }
    m.cite(if writes {
        rules::FILE_WRITE
    } else {
        rules::FILE_READ
    });
    m.cite_if(collective, rules::FILE_COLLECTIVE);
    let (region, len, etypes) = buffer(m, args, handle)?;
    let mut footprint = m.footprint(
        writes.then_some(&region),
        (!writes).then_some(&region),
        false,
    )?;
    if let Some(footprint) = Rc::get_mut(&mut footprint) {
        footprint.exclusive = form != Form::Blocking;
    }
    m.require_free(&footprint)?;
    let task = if writes {
        let mut data = Data::default();
        m.pack(&region, &mut data)?;
        let representation = m.files.handles[handle].view.representation;
        Task::Write {
            data: representation.convert(m, &region.datatype, data, true)?,
            bytes: region.bytes(),
        }
    } else {
        Task::Read {
            datatype: region.datatype.clone(),
            len,
            bytes: region.bytes(),
        }
    };
    let part = Rc::new(Joining::new(m.files.accesses.len(), |_, _, _| {
        Ok(Done::default())
    }));
    let seat = collective
        .then(|| m.enter(m.files.handles[handle].comm, args.procedure, part))
        .transpose()?;
    let position = if args.has("offset") {
        m.cite(rules::FILE_EXPLICIT);
        Position::At(Some(m.natural(args, "offset")?))
    } else if ordered || shared {
        m.cite(if ordered {
            rules::POINTER_ORDERED
        } else {
            rules::POINTER_SHARED
        });
        m.use_shared_pointer(handle, etypes > 0, seat.map(Seat::id))?;
        if ordered {
            Position::Ordered
        } else {
            Position::Shared
        }
    } else {
        m.cite(rules::POINTER_INDIVIDUAL);
        let start = m.files.handles[handle].pointer;
        m.files.handles[handle].pointer = effects::pointer_after(
            m,
            handle,
            m.here(),
            start,
            etypes,
            (!writes).then_some(readings::POINTER_BY_ACCESS),
        )?;
        Position::At(start)
    };
    let hearsay = m.files.handles[handle].hearsay.clone();
    if let Some(seat) = seat.filter(|_| ordered) {
        let pointer = m.files.open_of(handle).shared_pointer;
        let own = &mut m.files.handles[handle];
        own.hearsay.pointer = Some(seat);
        if writes
            && etypes > 0
            && let Some(start) = pointer.and_then(|pointer| own.view.byte_offset(pointer))
        {
            own.hearsay.write = Some((seat, start));
        }
    }
    let access = Access::new(m, handle, if writes { Kind::Write } else { Kind::Read });
    let access = effects::submit(m, access, task, position, etypes)?;
    if let Some(seat) = seat.filter(|&seat| ordered && m.is_full(seat)) {
        let members = 0..m.comms.group(seat.comm).len();
        let all: Vec<usize> = members
            .filter_map(|member| m.brought(seat.of(member)).copied())
            .collect();
        all.into_iter()
            .try_for_each(|access| effects::place(m, access))?;
    }
    let enabled: Vec<_> = seat
        .iter()
        .map(|&seat| (m.everyone(seat), rules::SYNC_MAY))
        .collect();
    let activity = m.begin(
        Rc::new(Completion {
            access,
            seat,
            region: Some(region),
            after: hearsay.pointer.filter(|_| ordered || shared),
            own_write: hearsay.write,
        }),
        enabled.clone(),
    );
    m.files.accesses[access].activity = Some(activity);
    m.files.handles[handle]
        .outstanding
        .extend((form != Form::Blocking).then_some(access));
    if let Some(seat) = seat.filter(|_| form == Form::Begin) {
        m.files.handles[handle].split = Some(Split {
            activity,
            base: name,
            buffer: args.get("buf").clone(),
            watch: footprint.buffers.clone(),
        });
        m.claim(activity, footprint, rules::FILE_BUFFER_IN_FLIGHT)?;
        return Ok(Flow::blocking(args, [m.begin(Rc::new(seat), enabled)]));
    }
    let flow = m.launch(args, activity, Some(footprint))?;
    Ok(if form == Form::Nonblocking && shared {
        Flow::blocking(args, [m.begin(Rc::new(Placing(access)), Vec::new())])
    } else {
        flow
    })
}

/// An access that the handle's mode does not allow. Only a plain one is sure to report that.
fn refuse_by_mode(m: &mut Machine, args: &Args, handle: usize, plain: bool) -> Result<Flow> {
    m.cite(rules::FILE_ACCESS_MODE);
    let region = m.buffer(args, "buf", "count", "datatype")?;
    m.require(
        plain && region.bytes() > 0,
        rules::FILE_ACCESS_MODE,
        || "the handle's mode does not allow this access",
    )?;
    let reads = args.base().contains("_read");
    let footprint = m.footprint((!reads).then_some(&region), reads.then_some(&region), false)?;
    if reads {
        m.spoil(&region, 0, rules::FILE_ACCESS_MODE)?;
    }
    m.watch(&footprint.buffers);
    match args.base().ends_with("_shared") {
        true => m.files.open_mut(handle).shared_pointer = None,
        false if !args.has("offset") => m.files.handles[handle].pointer = None,
        false => {}
    }
    m.process().notes.error = Some(Vec::new());
    Ok(Flow::done())
}
