//! Which receive gets which message (3.2.4, 3.5).
//!
//! A receive that can get only one message is matched as soon as that is there. Any other is
//! *open*: it has a wildcard for its source, the order of matching has been waived (7.4.4), or it
//! or its message may be cancelled. Its match is a decision of the library.

use super::mail::{Envelope, Fate, Mail, Message, Receive, Serial};
use super::state::State;
use crate::machine::{Aspect, Comm, Machine, Region, Result, Status, Stop};
use crate::program::CallRef;
use crate::standard::constants::{ANY_SOURCE, ANY_TAG};
use crate::standard::rules;
use crate::sync::graph::Link;

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

const OVERTAKING: &str = "mpi_assert_allow_overtaking";

impl Machine<'_> {
    pub(super) fn mail(&self) -> &Mail {
        &self.p2p().mail
    }

    pub(super) fn mail_mut(&mut self) -> &mut Mail {
        &mut self.p2p_mut().mail
    }
}

/// The envelope of a send, as its receiver would give it.
pub(super) fn at_receiver(m: &Machine, Envelope { comm, peer, tag }: Envelope) -> Envelope {
    Envelope {
        comm: Comm {
            member: m.comms.peers(comm).start + peer as usize,
            ..comm
        },
        peer: m.comms.rank(comm) as i64,
        tag,
    }
}

/// 3.4: the last receive that fits a ready send and has started under every library. There has
/// to be one.
pub(super) fn last_ready_receive(m: &Machine, envelope: Envelope) -> Result<Serial> {
    let mut receives = m.mail().receives_for(at_receiver(m, envelope));
    receives.retain(|receive| receive.region.is_some());
    let sure = receives.partition_point(|receive| m.surely_follows(m.graph.entry(receive.call)));
    if let Some(last) = receives[..sure].last() {
        return Ok(last.serial);
    }
    let mut calls = vec![m.here()];
    calls.extend(receives.first().map(|receive| receive.call));
    m.refuse_at(&calls, rules::P2P_READY, NOT_READY)
}

const NOT_READY: &str = "nothing makes sure that the receive starts before this ready send";

pub(super) fn post_send(
    m: &mut Machine,
    region: Region,
    envelope: Envelope,
    ready_for: Option<Serial>,
) -> Result<Rc<Message>> {
    let data = m.packed(&region)?;
    let Envelope { comm, peer, tag } = at_receiver(m, envelope);
    let receiver = m.comms.members(comm.context)[comm.member];
    let matched = m.graph.hub([receiver].into(), 1);
    let waives_order = m.comms.asserts(envelope.comm, OVERTAKING);
    m.cite_if(waives_order, rules::COMM_OVERTAKING);
    let message = Rc::new(Message {
        serial: m.mail_mut().next_serial(),
        call: m.here(),
        to: comm,
        source: peer,
        tag,
        region,
        data: Cell::new(Some(data)),
        matched,
        taken: Cell::new(matched),
        arrival: Cell::new(None),
        fate: Cell::new(Fate::Pending),
        waives_order,
        is_contested: Cell::new(m.p2p().foresight.cancels(m.here())),
        ready_for,
        is_seen: Cell::new(false),
        is_being_probed: Cell::new(false),
    });
    m.mail_mut().add_message(&message);
    m.remember(|history| history.add_message(&message));
    if let Some(receive) = m.mail().first_receive_for(&message).cloned() {
        match_if_sure(m, &receive)?;
    }
    Ok(message)
}

/// A receive or a probe keeps the promises in its communicator's hints (7.4.4).
pub(super) fn check_wildcards(m: &Machine, Envelope { comm, peer, tag }: Envelope) -> Result<()> {
    for (is_wildcard, hint) in [
        (peer == ANY_SOURCE, "mpi_assert_no_any_source"),
        (tag == ANY_TAG, "mpi_assert_no_any_tag"),
    ] {
        m.require(
            !(is_wildcard && m.comms.asserts(comm, hint)),
            rules::COMM_ASSERTION,
            || format!("a wildcard, in spite of {hint}"),
        )?;
    }
    Ok(())
}

fn new_receive(m: &mut Machine, region: Option<Region>, envelope: Envelope) -> Rc<Receive> {
    let Envelope { comm, peer, .. } = envelope;
    let senders = if peer == ANY_SOURCE {
        m.comms.shared_group(comm, m.comms.peer_side(comm))
    } else {
        [m.comms.members(comm.context)[m.comms.peers(comm)][peer as usize]].into()
    };
    let matched = m.graph.hub(senders, 1);
    let waives_order = m.comms.asserts(comm, OVERTAKING);
    m.cite_if(waives_order, rules::COMM_OVERTAKING);
    Rc::new(Receive {
        serial: m.mail_mut().next_serial(),
        call: m.here(),
        envelope,
        region,
        matched,
        message: OnceCell::new(),
        is_cancelled: Cell::new(false),
        is_tolerant: m.is_live() && !m.error_handler().handler.is_fatal(),
        fault: OnceCell::new(),
        waives_order,
        is_doubtful: Cell::new(waives_order || m.p2p().foresight.cancels(m.here())),
    })
}

/// Starts a receive or, without a region, a probe.
pub(super) fn post_receive(
    m: &mut Machine,
    region: Option<Region>,
    envelope: Envelope,
) -> Result<Rc<Receive>> {
    m.cite_if(envelope.peer == ANY_SOURCE, rules::P2P_WILDCARD);
    m.p2p_mut().learned.has_any_tag |= envelope.tag == ANY_TAG;
    let receive = new_receive(m, region, envelope);
    m.mail_mut().add_receive(&receive);
    m.remember(|history| history.add_receive(&receive));
    match_if_sure(m, &receive)?;
    Ok(receive)
}

/// Starts the receive of a message that a matching probe has taken.
pub(super) fn receive_reserved(
    m: &mut Machine,
    region: Region,
    message: &Rc<Message>,
) -> Result<Rc<Receive>> {
    let receive = new_receive(m, Some(region), Envelope::of(message));
    pair(m, &receive, message)?;
    m.p2p_mut().reserved.remove(&message.serial);
    Ok(receive)
}

/// Matches a receive that is not open, if its message is there.
fn match_if_sure(m: &mut Machine, receive: &Rc<Receive>) -> Result<()> {
    if receive.is_open() {
        return Ok(());
    }
    let offer = m.mail().offers(receive).pop();
    offer.map_or(Ok(()), |message| pair(m, receive, &message))
}

/// Lets the receives go ahead that something stood in front of which is now gone.
pub(super) fn match_all_sure(m: &mut Machine, comm: Comm) -> Result<()> {
    for receive in m.mail().sure_receives(comm) {
        match_if_sure(m, &receive)?;
    }
    Ok(())
}

/// The message fits the buffer that receives it (3.2.4, 3.3.1).
pub(super) fn check_types(
    m: &Machine,
    receive: &Receive,
    region: &Region,
    message: &Message,
) -> Result<()> {
    let sent = message.region.signature();
    let room = region.signature();
    let calls = [receive.call, message.call];
    let describe = || {
        format!(
            "rank {} sends {sent}, and rank {} receives {room}",
            message.call.rank, receive.call.rank
        )
    };
    m.require_at(
        sent.agrees_with(room),
        &calls,
        rules::P2P_SIGNATURE,
        describe,
    )?;
    m.require_at(
        sent.bytes() <= room.bytes(),
        &calls,
        rules::P2P_TRUNCATE,
        describe,
    )?;
    let may_be_short = !m
        .comms
        .asserts(receive.envelope.comm, "mpi_assert_exact_length");
    m.require_at(
        sent.bytes() == room.bytes() || may_be_short,
        &calls,
        rules::COMM_ASSERTION,
        || describe() + ", in spite of mpi_assert_exact_length",
    )
}

/// Gives a message to a receive, or shows it to a probe.
pub(super) fn pair(m: &mut Machine, receive: &Rc<Receive>, message: &Rc<Message>) -> Result<()> {
    m.require_at(
        message.ready_for.is_none_or(|last| receive.serial <= last),
        &[message.call, receive.call],
        rules::P2P_READY,
        || NOT_READY,
    )?;
    if let Some(region) = &receive.region {
        match check_types(m, receive, region, message).map_err(|stop| *stop) {
            Err(Stop::Erroneous(violation)) if receive.is_tolerant => {
                receive.fault.get_or_init(|| violation);
            }
            other => other?,
        }
    }
    receive.message.get_or_init(|| message.clone());
    let [sent, posted] = [message.call, receive.call].map(|call| m.graph.entry(call));
    // In a pool, each of the two may have another partner.
    let is_pooled = m.pooling.is_some() && receive.is_open();
    if is_pooled {
        m.graph.arrive(posted, receive.matched);
    } else {
        m.graph.arrive(sent, receive.matched);
        m.graph.link(posted, receive.matched, Link::Order);
    }
    let State { mail, marked, .. } = m.p2p_mut();
    mail.remove_receive(receive);
    if receive.region.is_none() {
        message.is_being_probed.set(true);
        return Ok(());
    }
    mail.remove_message(message);
    marked.remove(&receive.serial);
    marked.remove(&message.serial);
    message.fate.set(Fate::Received);
    let cause = if is_pooled { sent } else { receive.matched };
    m.graph.arrive(cause, message.matched);
    if !receive.is_doubtful.get() && m.mail().has_more_from(message) {
        m.mention(rules::P2P_ORDER);
    }
    Ok(())
}

/// What a receive or a probe says of a message.
pub(super) fn status(message: &Message) -> Status {
    Status {
        source: Some(message.source),
        tag: Some(message.tag),
        bytes: Some(message.region.bytes()),
        datatype: Some(message.region.datatype.clone()),
        cancelled: Some(false),
        ..Status::default()
    }
}

/// Completes a matched receive within the current call, and gives its status.
pub(super) fn deliver(m: &mut Machine, receive: &Receive) -> Result<Status> {
    let message = receive.message.get().expect("the receive is matched");
    let region = receive.region.as_ref().expect("it is no probe");
    let mut data = message.data.take().expect("a message is delivered once");
    let is_pooled = m.pooling.is_some() && receive.is_open();
    if is_pooled {
        message.data.set(Some(data.clone()));
    } else {
        message.arrival.set(Some(m.exit()));
    }
    let sent = message.region.signature();
    let room = region.signature();
    let mut status = status(message);
    m.cite_if(sent.is_packed() != room.is_packed(), rules::PACK_MESSAGE);
    if room.is_packed() && !m.is_live() {
        let before = data.held();
        sent.seal(&mut data, m.platform());
        m.spend(data.held().saturating_sub(before))?;
    }
    // The count of packed bytes is the library's, so the status keeps what they stand for.
    if !room.is_packed() {
        status.datatype = Some(region.datatype.clone());
    }
    if let Some(fault) = receive.fault.get() {
        let is_truncated = fault.rule == rules::P2P_TRUNCATE;
        m.tolerate(
            fault.clone(),
            if is_truncated {
                "MPI_ERR_TRUNCATE"
            } else {
                "MPI_ERR_TYPE"
            },
        );
    }
    let len = data.len().min(region.bytes());
    status.bytes = Some(len);
    m.unpack(region, &data, 0..len)?;
    m.must_wait(receive.matched, rules::SYNC_DATA_FLOW);
    if is_pooled {
        return without_doubts(m, receive.call, region, status);
    }
    Ok(status)
}

/// Takes back of a delivery what another message of its pool would have made different.
fn without_doubts(
    m: &mut Machine,
    start: CallRef,
    region: &Region,
    status: Status,
) -> Result<Status> {
    if m.doubts(start, Aspect::Data) {
        m.leave_unspecified(region, 0, rules::P2P_WILDCARD)?;
    }
    let is_sure = |aspect| !m.doubts(start, aspect);
    Ok(Status {
        source: status.source.filter(|_| is_sure(Aspect::Source)),
        tag: status.tag.filter(|_| is_sure(Aspect::Tag)),
        bytes: status.bytes.filter(|_| is_sure(Aspect::Amount)),
        ..status
    })
}
