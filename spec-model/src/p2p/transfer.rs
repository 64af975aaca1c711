//! A send, a receive or both, from the arguments to the completion.

use super::matching::{self, Envelope};
use crate::machine::args::{CommArg, Described, Int};
use crate::machine::{
    ActivityId, Comm, Done, Flow, Machine, Overlap, Region, Result, Status, Urge, Work,
};
use crate::procedures::Form;
use crate::standard::constants::{ANY_SOURCE, ANY_TAG, PROC_NULL};
use crate::standard::{readings, rules};
use crate::sync::graph::Node;
use std::cell::Cell;

/// The largest tag that every library takes (3.2.3).
const TAG_UB: usize = 32767;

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
    Synchronous,
}

/// A tag that is no wildcard.
pub(crate) fn tag(m: &Machine, tag: Int) -> Result<i64> {
    Ok(m.index(tag, TAG_UB + 1)? as i64)
}

/// Checks the arguments of one side. Besides ranks and tags, it may have these wildcards.
fn check(m: &mut Machine, comm: Comm, side: Side, wildcards: &[i64]) -> Result<(Region, Envelope)> {
    let peer = side.peer.value;
    m.cite_if(peer == PROC_NULL, rules::P2P_NULL);
    if peer != PROC_NULL && !(peer == ANY_SOURCE && wildcards.contains(&ANY_SOURCE)) {
        m.index(side.peer, m.comms.peers(comm).len())?;
    }
    if !(side.tag.value == ANY_TAG && wildcards.contains(&ANY_TAG)) {
        tag(m, side.tag)?;
    }
    let mut region = m.buffer(side.data)?;
    m.require_memory(&region)?;
    if peer == PROC_NULL {
        region = region.items(0, 0)?;
    }
    Ok((
        region,
        Envelope {
            comm,
            peer,
            tag: side.tag.value,
        },
    ))
}

/// An operation in progress. A side is missing if the call has none, or its peer is `MPI_PROC_NULL`.
struct Transfer {
    message: Option<usize>,
    mode: Mode,
    receive: Option<usize>,
    /// Its status is that of the receive.
    has_status: bool,
    /// Its request has been freed.
    is_freed: Cell<bool>,
}

impl Work for Transfer {
    fn is_ready(&self, m: &Machine, urge: Urge) -> bool {
        let may_buffer = urge == Urge::Can && self.mode == Mode::Standard;
        let mail = m.mail();
        self.message
            .is_none_or(|message| may_buffer || mail.is_received(message))
            && self.receive.is_none_or(|receive| mail.has_message(receive))
    }

    fn finish(&self, m: &mut Machine) -> Result<Done> {
        if let Some(message) = self.message.filter(|_| self.mode == Mode::Synchronous) {
            m.must_wait(m.mail().match_of_message(message), rules::P2P_SYNCHRONOUS);
        }
        let status = match self.receive {
            Some(receive) => matching::deliver(m, receive)?,
            None => Status::empty(PROC_NULL),
        };
        Ok(if self.has_status {
            Done::with(status)
        } else {
            Done::default()
        })
    }

    fn done_by(&self, m: &Machine) -> Option<Node> {
        let message = self
            .message
            .filter(|_| self.is_freed.get() && self.receive.is_none())?;
        m.mail().arrival(message)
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
    let send = send.map(|side| check(m, comm, side, &[])).transpose()?;
    let receive = receive
        .map(|side| check(m, comm, side, &[ANY_SOURCE, ANY_TAG]))
        .transpose()?;
    let reads = send.iter().map(|(region, _)| region);
    let writes = receive.iter().map(|(region, _)| region);
    let footprint = m.footprint(reads, writes, overlap)?;
    m.require_free(&footprint)?;

    let is_status_open = send.is_some()
        && receive.is_some()
        && m.form() == Form::Nonblocking
        && m.reads_as(readings::ISENDRECV_STATUS_OPEN);
    let mut transfer = Transfer {
        message: None,
        mode,
        receive: None,
        has_status: receive.is_some() && !is_status_open,
        is_freed: Cell::new(false),
    };
    let mut enabled_by = Vec::new();
    if let Some((region, envelope)) = send {
        let rule = match mode {
            Mode::Standard => rules::P2P_STANDARD,
            Mode::Synchronous => rules::P2P_SYNCHRONOUS,
        };
        m.cite(rule);
        if envelope.peer != PROC_NULL {
            let message = matching::post_send(m, region, envelope)?;
            enabled_by.push((m.mail().match_of_message(message), rule));
            transfer.message = Some(message);
        }
    }
    if let Some((region, envelope)) = receive.filter(|(_, envelope)| envelope.peer != PROC_NULL) {
        let receive = matching::post_receive(m, region, envelope)?;
        enabled_by.push((m.mail().match_of_receive(receive), rules::P2P_DATA));
        transfer.receive = Some(receive);
    }
    let activity = m.begin(transfer, enabled_by);
    m.launch(activity, Some(footprint))
}

pub(super) fn send(m: &mut Machine, comm: CommArg, send: Side, mode: Mode) -> Result<Flow> {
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

/// Lets an operation go on without its request. False if it is no send or receive, which may not.
pub(super) fn orphan(m: &mut Machine, activity: ActivityId) -> bool {
    let Some(transfer) = m.work::<Transfer>(activity) else {
        return false;
    };
    transfer.is_freed.set(true);
    if transfer.message.is_none() && transfer.receive.is_none() {
        m.release_all(activity);
    }
    true
}
