//! A send, a receive or both, from the arguments to the completion.

use super::mail::{Envelope, Fate, Message, Receive};
use super::{buffers, matching};
use crate::machine::args::{CommArg, Described, Int};
use crate::machine::{
    ActivityId, Comm, Done, Flow, Footprint, Machine, Overlap, Region, Restart, Result, Status,
    Urge, Work,
};
use crate::procedures::Form;
use crate::standard::constants::{ANY_SOURCE, ANY_TAG, PROC_NULL};
use crate::standard::readings;
use crate::standard::rules::{self, Rule};
use crate::sync::graph::Node;
use smallvec::SmallVec;
use std::cell::Cell;
use std::rc::Rc;

/// The largest tag that every library takes (3.2.3).
const PORTABLE_TAG_UB: usize = 32767;

/// The arguments of a send, or those of a receive.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    pub data: Described<'a>,
    /// The destination or the source.
    pub peer: Int,
    pub tag: Int,
}

/// The communication modes of section 3.4.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Standard,
    Buffered,
    Synchronous,
    Ready,
}

impl Mode {
    fn rule(self) -> &'static Rule {
        match self {
            Mode::Standard => rules::P2P_STANDARD,
            Mode::Buffered => rules::P2P_BUFFERED,
            Mode::Synchronous => rules::P2P_SYNCHRONOUS,
            Mode::Ready => rules::P2P_READY,
        }
    }
}

/// A tag that is no wildcard.
pub(crate) fn tag(m: &Machine, tag: Int) -> Result<i64> {
    let largest = if m.is_live() {
        i32::MAX as usize
    } else {
        PORTABLE_TAG_UB
    };
    Ok(m.index(tag, largest + 1)? as i64)
}

fn peer(m: &mut Machine, comm: Comm, peer: Int) -> Result<i64> {
    if peer.value == PROC_NULL {
        m.cite(rules::P2P_NULL);
    } else {
        m.index(peer, m.comms.peers(comm).len())?;
    }
    Ok(peer.value)
}

/// The envelope of a receive or a probe, which may have wildcards.
pub(super) fn incoming(m: &mut Machine, comm: Comm, source: Int, tag: Int) -> Result<Envelope> {
    if source.value != ANY_SOURCE {
        peer(m, comm, source)?;
    }
    if tag.value != ANY_TAG {
        self::tag(m, tag)?;
    }
    let envelope = Envelope {
        comm,
        peer: source.value,
        tag: tag.value,
    };
    if envelope.peer != PROC_NULL {
        matching::check_wildcards(m, envelope)?;
    }
    Ok(envelope)
}

/// The buffer of one side, of which `MPI_PROC_NULL` uses nothing.
fn buffer(m: &mut Machine, data: Described, peer: i64) -> Result<Region> {
    let region = m.buffer(data)?;
    m.require_memory(&region)?;
    if peer == PROC_NULL {
        return region.items(0, 0);
    }
    Ok(region)
}

/// An operation whose arguments have been checked. A persistent request keeps one.
pub(super) struct Plan {
    pub send: Option<(Region, Envelope)>,
    mode: Mode,
    pub receive: Option<(Region, Envelope)>,
    footprint: Rc<Footprint>,
}

/// An operation in progress. A side is missing if the call has none, or its peer is `MPI_PROC_NULL`.
pub(super) struct Transfer {
    pub message: Option<Rc<Message>>,
    pub mode: Mode,
    pub receive: Option<Rc<Receive>>,
    /// The call both sends and receives.
    pub is_exchange: bool,
    /// Its status is that of the receive.
    has_status: bool,
    /// Its request has been freed.
    is_freed: Cell<bool>,
    /// It has been marked for cancellation.
    pub is_marked: Cell<bool>,
    /// Its message had been sent ahead by then, so the send completes as it is.
    pub is_buffered: Cell<bool>,
}

impl Transfer {
    fn new(mode: Mode, has_status: bool) -> Transfer {
        Transfer {
            message: None,
            mode,
            receive: None,
            is_exchange: false,
            has_status,
            is_freed: Cell::new(false),
            is_marked: Cell::new(false),
            is_buffered: Cell::new(false),
        }
    }

    /// Its only peer is `MPI_PROC_NULL`.
    fn is_idle(&self) -> bool {
        self.message.is_none() && self.receive.is_none()
    }

    fn is_sent(&self, message: &Message, urge: Urge) -> bool {
        let fate = message.fate.get();
        if self.is_marked.get() {
            return fate != Fate::Pending || self.is_buffered.get();
        }
        match self.mode {
            Mode::Buffered => true,
            Mode::Synchronous => fate == Fate::Received,
            Mode::Standard | Mode::Ready => fate == Fate::Received || urge == Urge::Can,
        }
    }

    fn is_cancelled(&self) -> bool {
        (self.message.as_ref()).is_some_and(|message| message.fate.get() == Fate::Cancelled)
            || (self.receive.as_ref()).is_some_and(|receive| receive.is_cancelled.get())
    }
}

impl Work for Transfer {
    fn is_ready(&self, _: &Machine, urge: Urge) -> bool {
        self.is_cancelled()
            || (self.message.as_ref()).is_none_or(|message| self.is_sent(message, urge))
                && (self.receive.as_ref()).is_none_or(|receive| receive.message.get().is_some())
    }

    fn is_complete(&self, _: &Machine) -> bool {
        self.is_idle()
    }

    fn finish(&self, m: &mut Machine) -> Result<Done> {
        m.cite_if(self.is_marked.get(), rules::CANCEL);
        let bare = Status {
            cancelled: Some(self.is_cancelled()),
            rule: self.is_marked.get().then_some(rules::CANCEL),
            ..Status::default()
        };
        if self.is_cancelled() {
            return Ok(Done::with(bare));
        }
        if let Some(message) = &self.message {
            if self.mode == Mode::Synchronous {
                m.must_wait(message.matched, rules::P2P_SYNCHRONOUS);
            } else if self.is_marked.get() && !self.is_buffered.get() {
                m.must_wait(message.taken.get(), rules::CANCEL);
            }
        }
        let status = match &self.receive {
            Some(receive) => matching::deliver(m, receive)?,
            None => Status::empty(PROC_NULL),
        };
        Ok(Done::with(if self.has_status { status } else { bare }))
    }

    fn done_by(&self, _: &Machine) -> Option<Node> {
        let is_freed_send = self.is_freed.get() && self.receive.is_none();
        let message = self.message.as_ref().filter(|_| is_freed_send)?;
        message.arrival.get()
    }
}

/// The side, unless its peer is `MPI_PROC_NULL`.
fn real(side: &Option<(Region, Envelope)>) -> Option<(Region, Envelope)> {
    let side = side.as_ref();
    side.filter(|(_, to)| to.peer != PROC_NULL).cloned()
}

impl Plan {
    fn begin(&self, m: &mut Machine) -> Result<ActivityId> {
        m.cite(rules::P2P_DATA);
        m.cite_if(self.send.is_some(), self.mode.rule());
        m.require_free(&self.footprint)?;
        let is_exchange = self.send.is_some() && self.receive.is_some();
        let is_status_open = is_exchange
            && m.form() == Form::Nonblocking
            && m.reads_as(readings::ISENDRECV_STATUS_OPEN);
        let mut transfer = Transfer {
            is_exchange,
            ..Transfer::new(self.mode, self.receive.is_some() && !is_status_open)
        };
        let mut enabled_by = SmallVec::<[_; 2]>::new();
        if let Some((region, envelope)) = real(&self.send) {
            let mut room = None;
            let mut ready_for = None;
            match self.mode {
                Mode::Buffered => room = Some(buffers::find_room(m, envelope.comm, &region)?),
                Mode::Ready => ready_for = Some(matching::last_ready_receive(m, envelope)?),
                Mode::Standard | Mode::Synchronous => {}
            }
            let message = matching::post_send(m, region, envelope, ready_for)?;
            match room {
                Some(room) => room.fill(m, message.clone()),
                None => enabled_by.push((message.matched, self.mode.rule())),
            }
            transfer.message = Some(message);
        }
        if let Some((region, envelope)) = real(&self.receive) {
            let receive = matching::post_receive(m, Some(region), envelope)?;
            enabled_by.push((receive.matched, rules::P2P_DATA));
            transfer.receive = Some(receive);
        }
        Ok(m.begin(transfer, enabled_by))
    }
}

impl Restart for Plan {
    fn start(self: Rc<Self>, m: &mut Machine) -> Result<ActivityId> {
        m.cite(rules::P2P_PERSISTENT);
        let activity = self.begin(m)?;
        m.claim(activity, self.footprint.clone(), rules::BUFFER_IN_FLIGHT)?;
        Ok(activity)
    }
}

fn start(
    m: &mut Machine,
    comm: CommArg,
    send: Option<Side>,
    mode: Mode,
    receive: Option<Side>,
    overlap: Overlap,
) -> Result<Flow> {
    m.cite(rules::P2P_DATA);
    let comm = m.comm(comm)?;
    let outgoing = |side: Side| -> Result<_> {
        let peer = peer(m, comm, side.peer)?;
        let tag = tag(m, side.tag)?;
        Ok((buffer(m, side.data, peer)?, Envelope { comm, peer, tag }))
    };
    let send = send.map(outgoing).transpose()?;
    let incoming = |side: Side| -> Result<_> {
        let envelope = incoming(m, comm, side.peer, side.tag)?;
        Ok((buffer(m, side.data, envelope.peer)?, envelope))
    };
    let receive = receive.map(incoming).transpose()?;
    let reads = send.iter().map(|(region, _)| region);
    let writes = receive.iter().map(|(region, _)| region);
    let footprint = m.footprint(reads, writes, overlap)?;
    let plan = Plan {
        send,
        mode,
        receive,
        footprint: footprint.clone(),
    };
    if m.form() == Form::Persistent {
        m.cite(rules::P2P_PERSISTENT);
        m.put_persistent(plan, &footprint.buffers);
        return Ok(Flow::done());
    }
    let activity = plan.begin(m)?;
    m.launch(activity, Some(footprint))
}

pub(super) fn send(m: &mut Machine, comm: CommArg, send: Side, mut mode: Mode) -> Result<Flow> {
    if m.is_made_synchronizing(m.here()) {
        m.mention(rules::PROPOSED_SYNCHRONIZES);
        mode = Mode::Synchronous;
    } else if mode == Mode::Ready && m.is_dropped(rules::P2P_READY) {
        mode = Mode::Standard;
    }
    start(m, comm, Some(send), mode, None, Overlap::Refused)
}

pub(super) fn receive(m: &mut Machine, comm: CommArg, receive: Side) -> Result<Flow> {
    start(
        m,
        comm,
        None,
        Mode::Standard,
        Some(receive),
        Overlap::Refused,
    )
}

/// A standard send and a receive in one operation.
pub(super) fn exchange(
    m: &mut Machine,
    comm: CommArg,
    send: Side,
    receive: Side,
    overlap: Overlap,
) -> Result<Flow> {
    start(m, comm, Some(send), Mode::Standard, Some(receive), overlap)
}

/// The receive of what a matching probe has taken: a message, or nothing from `MPI_PROC_NULL`.
pub(super) fn receive_reserved(
    m: &mut Machine,
    data: Described,
    message: Option<Rc<Message>>,
) -> Result<Flow> {
    m.cite_if(message.is_none(), rules::P2P_NULL);
    let source = message.as_ref().map_or(PROC_NULL, |it| it.source);
    let region = buffer(m, data, source)?;
    let footprint = m.writing(&region)?;
    m.require_free(&footprint)?;
    let mut transfer = Transfer::new(Mode::Standard, true);
    if let Some(message) = message {
        transfer.receive = Some(matching::receive_reserved(m, region, &message)?);
    }
    let activity = m.begin(transfer, Vec::new());
    m.launch(activity, Some(footprint))
}

/// Lets an operation go on without its request. False if it is no send or receive, which may not.
pub(super) fn orphan(m: &mut Machine, activity: ActivityId) -> bool {
    let Some(transfer) = m.work::<Transfer>(activity) else {
        return false;
    };
    transfer.is_freed.set(true);
    if transfer.is_idle() {
        m.release_all(activity);
    }
    true
}
