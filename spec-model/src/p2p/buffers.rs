//! Section 3.6: the buffers of buffered sends.
//!
//! A program may count on no more room than the model implementation of section 3.6.1 has. That
//! passes each message on with a standard send, which may take until the message has been
//! received. So an entry is free only once the sender is sure to come after that.
//!
//! Left out: the buffers of sessions.

use super::mail::{Fate, Message, Serial};
use super::state::{Attached, Level};
use crate::machine::args::*;
use crate::machine::{ActivityId, Comm, Done, Flow, Machine, Region, Result, Urge, Work};
use crate::program::Arg;
use crate::program::allowed::Allowed;
use crate::standard::constants::{BSEND_OVERHEAD, BUFFER_AUTOMATIC};
use crate::standard::platform::Basic;
use crate::standard::rules;
use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

/// Where the message of a buffered send goes.
pub(super) struct Room {
    level: Level,
    bytes: Range<u64>,
}

/// Whether a message is sure to have left its buffer.
fn has_left(m: &Machine, attached: &Attached, message: &Message) -> bool {
    let takes_no_room = attached.space.is_none() && !m.keeps_history();
    let arrival = message.arrival.get();
    message.fate.get() == Fate::Cancelled
        || arrival.is_some_and(|arrival| takes_no_room || m.surely_follows(arrival))
}

/// 3.6.1: the first free stretch of `len` bytes after the last entry, or else before the first.
fn free_stretch(attached: &Attached, size: u64, len: u64) -> Option<Range<u64>> {
    let head = attached.queue.front().map_or(0, |(first, _)| first.start);
    let (last, tail) = (attached.queue.back()).map_or((0, 0), |(last, _)| (last.start, last.end));
    let stretches = if last < head {
        [tail..head, 0..0]
    } else {
        [tail..size, 0..head]
    };
    let free = stretches.iter().find(|free| free.end - free.start >= len)?;
    Some(free.start..free.start + len)
}

/// Finds room for a message in the buffer of its communicator, or else in that of the process.
pub(super) fn find_room(m: &mut Machine, comm: Comm, message: &Region) -> Result<Room> {
    let mut levels = [Level::Comm(comm), Level::Process(m.rank)].into_iter();
    let Some(level) = levels.find(|level| m.p2p().buffers.contains_key(level)) else {
        return m.refuse(rules::BUFFERED_ROOM, "no buffer is attached");
    };
    let attached = &m.p2p().buffers[&level];
    let entries = attached.queue.iter();
    let gone = (entries.take_while(|(_, message)| has_left(m, attached, message))).count();
    attached_mut(m, level).queue.drain(..gone);

    let attached = &m.p2p().buffers[&level];
    let is_bounded = !m.is_dropped(rules::BUFFERED_ROOM);
    let Some((space, _)) = attached.space.as_ref().filter(|_| is_bounded) else {
        return Ok(Room { level, bytes: 0..0 });
    };
    let size = space.bytes();
    let len = message.bytes() + BSEND_OVERHEAD as u64;
    if let Some(bytes) = free_stretch(attached, size, len) {
        return Ok(Room { level, bytes });
    }
    let mut calls = vec![m.here()];
    let mut text =
        format!("the message takes {len} bytes with MPI_BSEND_OVERHEAD, and the buffer has {size}");
    if let Some((_, oldest)) = attached.queue.front().filter(|_| len <= size) {
        calls.push(oldest.call);
        let count = attached.queue.len();
        text += &format!(", in which {count} earlier message(s) may still lie");
    }
    m.refuse_at(&calls, rules::BUFFERED_ROOM, text)
}

impl Room {
    pub fn fill(self, m: &mut Machine, message: Rc<Message>) {
        let queue = &mut attached_mut(m, self.level).queue;
        queue.push_back((self.bytes, message));
    }
}

fn attached_mut<'m>(m: &'m mut Machine, level: Level) -> &'m mut Attached {
    let attached = m.p2p_mut().buffers.get_mut(&level);
    attached.expect("the buffer is attached")
}

/// The library's use of a buffer's memory, from attaching to detaching.
struct Tenancy(Region);

impl Work for Tenancy {
    fn is_ready(&self, _: &Machine, _: Urge) -> bool {
        true
    }

    fn finish(&self, m: &mut Machine) -> Result<Done> {
        let Tenancy(region) = self;
        m.leave_unspecified(region, 0, rules::BUFFERED_ATTACH)?;
        let size = m.count_result(region.bytes());
        Ok(Done::giving([Allowed::Int(region.at), size]))
    }
}

/// Waiting until the messages that were in a buffer have been transmitted.
struct Flush {
    level: Level,
    messages: Vec<Rc<Message>>,
    /// The outputs of the call.
    values: Vec<Allowed>,
}

impl Work for Flush {
    fn is_ready(&self, _: &Machine, urge: Urge) -> bool {
        let is_gone = |fate| matches!(fate, Fate::Received | Fate::Cancelled);
        urge == Urge::Can || self.messages.iter().rev().all(|it| is_gone(it.fate.get()))
    }

    fn finish(&self, m: &mut Machine) -> Result<Done> {
        let last: Serial = self.messages.last().map_or(0, |message| message.serial);
        if let Some(attached) = m.p2p_mut().buffers.get_mut(&self.level) {
            attached.queue.retain(|(_, message)| message.serial > last);
        }
        Ok(Done::giving(self.values.clone()))
    }
}

fn attach(m: &mut Machine, level: Level, buffer: Int, size: Int) -> Result<Flow> {
    m.cite(rules::BUFFERED_ATTACH);
    m.require(
        !m.p2p().buffers.contains_key(&level),
        rules::BUFFERED_ATTACH,
        || "a buffer is attached already",
    )?;
    let mut space = None;
    if buffer.value != BUFFER_AUTOMATIC {
        let size = m.natural(size)?;
        let byte = m.basic(Basic::Byte);
        let pointer = match buffer.value {
            0 => Arg::Bottom,
            address => Arg::from_code(address),
        };
        let buffer = Buffer {
            name: buffer.name,
            pointer: &pointer,
        };
        let region = m.region(buffer, size, byte)?;
        let footprint = m.writing(&region)?;
        m.require_free(&footprint)?;
        let tenancy = m.begin(Tenancy(region.clone()), Vec::new());
        m.claim(tenancy, footprint, rules::BUFFERED_IN_USE)?;
        space = Some((region, tenancy));
    }
    let queue = VecDeque::new();
    m.p2p_mut().buffers.insert(level, Attached { space, queue });
    Ok(Flow::done())
}

fn start_flush(m: &mut Machine, level: Level, values: Vec<Allowed>) -> Result<ActivityId> {
    m.cite(rules::BUFFERED_FLUSH);
    let Some(attached) = m.p2p().buffers.get(&level) else {
        return m.refuse(rules::BUFFERED_ATTACH, "no buffer is attached");
    };
    let messages: Vec<_> = attached.queue.iter().map(|(_, it)| it.clone()).collect();
    let matches = messages.iter().map(|message| message.matched);
    let enabled_by = matches
        .map(|node| (node, rules::BUFFERED_FLUSH))
        .collect::<Vec<_>>();
    let flush = Flush {
        level,
        messages,
        values,
    };
    Ok(m.begin(flush, enabled_by))
}

fn flush(m: &mut Machine, level: Level) -> Result<Flow> {
    let activity = start_flush(m, level, Vec::new())?;
    m.launch(activity, None)
}

fn detach(m: &mut Machine, level: Level) -> Result<Flow> {
    m.cite(rules::BUFFERED_ATTACH);
    let space = m.p2p().buffers.get(&level).and_then(|it| it.space.as_ref());
    let tenancy = space.map(|&(_, tenancy)| tenancy);
    let values = match tenancy {
        Some(_) => Vec::new(),
        None => vec![Allowed::Int(BUFFER_AUTOMATIC), Allowed::Any],
    };
    let flush = start_flush(m, level, values)?;
    m.p2p_mut().buffers.remove(&level);
    Ok(Flow::blocking([flush].into_iter().chain(tenancy)))
}

/// 3.6: gives the library memory for the buffered sends of the process, or with
/// `MPI_BUFFER_AUTOMATIC` has it find all that it needs.
pub(crate) fn buffer_attach(m: &mut Machine, a: MPI_Buffer_attach) -> Result<Flow> {
    attach(m, Level::Process(m.rank), a.buffer, a.size)
}

/// 3.6: flushes the buffer of the process and takes it back, with its address and its size.
pub(crate) fn buffer_detach(m: &mut Machine, _: MPI_Buffer_detach) -> Result<Flow> {
    detach(m, Level::Process(m.rank))
}

/// 3.6: completes once the messages in the buffer of the process have been transmitted.
pub(crate) fn buffer_flush(m: &mut Machine, _: MPI_Buffer_flush) -> Result<Flow> {
    flush(m, Level::Process(m.rank))
}

/// 3.6: attaches a buffer that the sends on one communicator use in place of that of the process.
pub(crate) fn comm_attach_buffer(m: &mut Machine, a: MPI_Comm_attach_buffer) -> Result<Flow> {
    let comm = m.comm(a.comm)?;
    attach(m, Level::Comm(comm), a.buffer, a.size)
}

/// 3.6: detaches the buffer of a communicator.
pub(crate) fn comm_detach_buffer(m: &mut Machine, a: MPI_Comm_detach_buffer) -> Result<Flow> {
    let comm = m.comm(a.comm)?;
    detach(m, Level::Comm(comm))
}

/// 3.6: flushes the buffer of a communicator.
pub(crate) fn comm_flush_buffer(m: &mut Machine, a: MPI_Comm_flush_buffer) -> Result<Flow> {
    let comm = m.comm(a.comm)?;
    flush(m, Level::Comm(comm))
}
