//! Which receive gets which message (3.2.4, 3.5).
//!
//! A receive that can get only one message is matched as soon as that is there. Any other is
//! *open*: it has a wildcard for its source, or the order of matching has been waived (7.4.4).
//! Its match is a decision of the library.

use crate::machine::{Chapter, Comm, Machine, Region, Result, Status, Way};
use crate::program::CallRef;
use crate::standard::constants::{ANY_SOURCE, ANY_TAG};
use crate::standard::rules;
use crate::sync::graph::{Link, Node, Race};
use crate::values::data::Data;
use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

const OVERTAKING: &str = "mpi_assert_allow_overtaking";

/// The envelope of section 3.2.3, as a send or a receive gives it.
#[derive(Clone, Copy)]
pub(super) struct Envelope {
    pub comm: Comm,
    /// The destination or the source.
    pub peer: i64,
    pub tag: i64,
}

#[derive(Default)]
pub(super) struct Mail {
    messages: Vec<Message>,
    receives: Vec<Receive>,
    /// By the receiver's handle to the communicator.
    boxes: BTreeMap<Comm, Mailbox>,
}

/// What has not been matched, in the order of its start.
#[derive(Default)]
struct Mailbox {
    messages: Vec<usize>,
    receives: Vec<usize>,
    /// How many of the receives have a wildcard for their source.
    wildcards: usize,
    /// Some message or receive has been free to overtake.
    unordered: bool,
}

struct Message {
    call: CallRef,
    /// The receiver's handle to the communicator.
    to: Comm,
    source: i64,
    tag: i64,
    region: Region,
    data: Rc<Data>,
    /// The event of its being matched.
    matched: Node,
    receive: Option<usize>,
    /// Its sender has waived the order of matching.
    waives_order: bool,
}

struct Receive {
    call: CallRef,
    envelope: Envelope,
    region: Region,
    /// The event of its being matched.
    matched: Node,
    message: Option<usize>,
    /// The return of the call that completed it.
    completed: Option<Node>,
    /// Its process has waived the order of matching.
    waives_order: bool,
    /// Its process has, or the sender of a message that fits.
    unordered: bool,
}

impl Receive {
    fn fits(&self, message: &Message) -> bool {
        [ANY_SOURCE, message.source].contains(&self.envelope.peer)
            && [ANY_TAG, message.tag].contains(&self.envelope.tag)
    }

    fn is_open(&self) -> bool {
        self.envelope.peer == ANY_SOURCE || self.unordered
    }
}

impl Machine<'_> {
    pub(super) fn mail(&self) -> &Mail {
        self.states.get()
    }
}

impl Mail {
    pub fn is_received(&self, message: usize) -> bool {
        self.messages[message].receive.is_some()
    }

    pub fn has_message(&self, receive: usize) -> bool {
        self.receives[receive].message.is_some()
    }

    pub fn match_of_message(&self, message: usize) -> Node {
        self.messages[message].matched
    }

    pub fn match_of_receive(&self, receive: usize) -> Node {
        self.receives[receive].matched
    }

    /// The return of the call that completed a message's receive.
    pub fn arrival(&self, message: usize) -> Option<Node> {
        self.receives[self.messages[message].receive?].completed
    }

    /// The messages that a receive may take now: each sender's first that fits, unless an
    /// earlier receive fits it too (3.5). Where the order is waived, any that fits.
    fn offers(&self, index: usize) -> impl Iterator<Item = usize> {
        let receive = &self.receives[index];
        let mailbox = &self.boxes[&receive.envelope.comm];
        let mut senders = BTreeSet::new();
        mailbox.messages.iter().copied().filter(move |&message| {
            let message = &self.messages[message];
            if !receive.fits(message) {
                return false;
            }
            if receive.waives_order || message.waives_order {
                return true;
            }
            let is_first = senders.insert(message.source);
            let mut earlier = mailbox.receives.iter().take_while(|&&other| other != index);
            is_first && !earlier.any(|&other| self.receives[other].fits(message))
        })
    }
}

pub(super) fn post_send(m: &mut Machine, region: Region, envelope: Envelope) -> Result<usize> {
    let Envelope { comm, peer, tag } = envelope;
    let to = Comm {
        member: m.comms.peers(comm).start + peer as usize,
        ..comm
    };
    let data = Rc::new(m.packed(&region)?);
    let receiver = m.comms.members(comm.context)[to.member];
    let matched = m.graph.hub([receiver].into(), 1);
    let waives_order = m.comms.asserts(comm, OVERTAKING);
    m.cite_if(waives_order, rules::COMM_OVERTAKING);
    let source = m.comms.rank(comm) as i64;
    let message = Message {
        call: m.here(),
        to,
        source,
        tag,
        region,
        data,
        matched,
        receive: None,
        waives_order,
    };

    let mail: &mut Mail = m.states.get_mut();
    let index = mail.messages.len();
    let mailbox = mail.boxes.entry(to).or_default();
    mailbox.messages.push(index);
    if waives_order {
        mailbox.unordered = true;
        for &receive in &mailbox.receives {
            let receive = &mut mail.receives[receive];
            receive.unordered |= receive.fits(&message);
        }
    }
    let first = mailbox
        .receives
        .iter()
        .copied()
        .find(|&receive| mail.receives[receive].fits(&message));
    mail.messages.push(message);
    if let Some(receive) = first {
        match_if_sure(m, receive)?;
    }
    Ok(index)
}

pub(super) fn post_receive(m: &mut Machine, region: Region, envelope: Envelope) -> Result<usize> {
    let Envelope { comm, peer, tag } = envelope;
    m.cite_if(peer == ANY_SOURCE, rules::P2P_WILDCARD);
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
    let peers = &m.comms.members(comm.context)[m.comms.peers(comm)];
    let senders = if peer == ANY_SOURCE {
        peers
    } else {
        std::slice::from_ref(&peers[peer as usize])
    };
    let matched = m.graph.hub(senders.into(), 1);
    let waives_order = m.comms.asserts(comm, OVERTAKING);
    m.cite_if(waives_order, rules::COMM_OVERTAKING);
    let mut receive = Receive {
        call: m.here(),
        envelope,
        region,
        matched,
        message: None,
        completed: None,
        waives_order,
        unordered: waives_order,
    };

    let mail: &mut Mail = m.states.get_mut();
    let index = mail.receives.len();
    let mailbox = mail.boxes.entry(comm).or_default();
    mailbox.receives.push(index);
    mailbox.wildcards += usize::from(peer == ANY_SOURCE);
    if mailbox.unordered {
        let mut waiting = mailbox
            .messages
            .iter()
            .map(|&message| &mail.messages[message]);
        receive.unordered |= waiting.any(|message| message.waives_order && receive.fits(message));
    }
    mailbox.unordered |= waives_order;
    mail.receives.push(receive);
    match_if_sure(m, index)?;
    Ok(index)
}

/// Matches a receive that is not open, if its message is there.
fn match_if_sure(m: &mut Machine, receive: usize) -> Result<()> {
    let mail = m.mail();
    if mail.receives[receive].is_open() {
        return Ok(());
    }
    let offer = mail.offers(receive).next();
    offer.map_or(Ok(()), |message| pair(m, receive, message))
}

/// The message fits the buffer that receives it (3.2.4, 3.3.1).
fn check_types(m: &Machine, receive: &Receive, message: &Message) -> Result<()> {
    let sent = message.region.signature();
    let room = receive.region.signature();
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

fn pair(m: &mut Machine, receive_index: usize, message_index: usize) -> Result<()> {
    check_types(
        m,
        &m.mail().receives[receive_index],
        &m.mail().messages[message_index],
    )?;
    let mail: &mut Mail = m.states.get_mut();
    mail.receives[receive_index].message = Some(message_index);
    mail.messages[message_index].receive = Some(receive_index);
    let receive = &mail.receives[receive_index];
    let message = &mail.messages[message_index];

    m.graph.arrive(m.graph.entry(message.call), receive.matched);
    m.graph
        .link(m.graph.entry(receive.call), receive.matched, Link::Order);
    m.graph.arrive(receive.matched, message.matched);

    let mailbox = mail
        .boxes
        .get_mut(&message.to)
        .expect("the message is in its mailbox");
    mailbox.messages.retain(|&other| other != message_index);
    mailbox.receives.retain(|&other| other != receive_index);
    mailbox.wildcards -= usize::from(receive.envelope.peer == ANY_SOURCE);
    let has_successor = mailbox
        .messages
        .iter()
        .any(|&other| mail.messages[other].source == message.source);
    if has_successor && !receive.unordered {
        m.mention(rules::P2P_ORDER);
    }
    Ok(())
}

/// Completes a matched receive within the current call, and gives its status.
pub(super) fn deliver(m: &mut Machine, index: usize) -> Result<Status> {
    let exit = m.exit();
    let mail: &mut Mail = m.states.get_mut();
    let receive = &mut mail.receives[index];
    receive.completed = Some(exit);
    let message = &mail.messages[receive.message.expect("the receive is matched")];
    let region = receive.region.clone();
    let data = message.data.clone();
    let matched = receive.matched;
    let status = Status {
        source: Some(message.source),
        tag: Some(message.tag),
        bytes: Some(data.len()),
        datatype: Some(region.datatype.clone()),
        ..Status::default()
    };
    m.unpack(&region, &data, 0..data.len())?;
    m.must_wait(matched, rules::SYNC_DATA_FLOW);
    Ok(status)
}

/// Tells the graph which other messages each open receive could have taken.
fn add_races(m: &mut Machine) {
    let mail: &Mail = m.states.get();
    let graph = &mut m.graph;
    for (index, open) in mail
        .receives
        .iter()
        .enumerate()
        .filter(|(_, receive)| receive.is_open())
    {
        let mut ways = Vec::new();
        for message in &mail.messages {
            if message.to != open.envelope.comm || !open.fits(message) {
                continue;
            }
            ways.push((graph.entry(message.call), Some(message.matched)));
            // A later receive got this message only because the open one was matched by then.
            if let Some(later) = message.receive.filter(|&other| other > index)
                && !message.waives_order
                && !mail.receives[later].waives_order
            {
                graph.link(open.matched, mail.receives[later].matched, Link::Order);
            }
        }
        graph.races.push(Race {
            node: open.matched,
            posted: graph.entry(open.call),
            ways,
        });
    }
}

/// The chapter. The subject of one of its ways is an open receive, and the object a message.
pub(crate) struct Messages;

impl Chapter for Messages {
    fn state(&self) -> Box<dyn Any> {
        Box::new(Mail::default())
    }

    fn ways(&self, m: &Machine) -> Vec<Way> {
        let mail = m.mail();
        let mut ways = Vec::new();
        for mailbox in mail
            .boxes
            .values()
            .filter(|mailbox| mailbox.wildcards > 0 || mailbox.unordered)
        {
            for &index in mailbox
                .receives
                .iter()
                .filter(|&&index| mail.receives[index].is_open())
            {
                let receive = &mail.receives[index];
                ways.extend(mail.offers(index).map(|message| Way {
                    rank: Some(receive.call.rank as usize),
                    subject: index,
                    object: message,
                    unordered: receive.waives_order || mail.messages[message].waives_order,
                }));
            }
        }
        ways
    }

    fn is_known(&self, m: &Machine, way: Way) -> bool {
        let receive = &m.mail().receives[way.subject];
        let source = m.mail().messages[way.object].source;
        // Where messages may overtake, the source does not tell which of them it was.
        !receive.unordered && m.chooser.known_source(receive.call) == Some(source)
    }

    fn take(&self, m: &mut Machine, way: Way) -> Result<()> {
        pair(m, way.subject, way.object)?;
        // Receives that the open one stood in front of may now go ahead.
        let mail = m.mail();
        for receive in mail.boxes[&mail.messages[way.object].to].receives.clone() {
            match_if_sure(m, receive)?;
        }
        Ok(())
    }

    /// Every message has to be received before its receiver ends (11.2.2).
    fn conclude(&self, m: &mut Machine) -> Result<()> {
        add_races(m);
        for message in m
            .mail()
            .messages
            .iter()
            .filter(|message| message.receive.is_none())
        {
            let receiver = m.comms.members(message.to.context)[message.to.member];
            m.require_at(
                !m.has_finished(receiver),
                &[message.call],
                rules::FINALIZE_PENDING,
                || format!("rank {receiver} ends without receiving the message"),
            )?;
        }
        Ok(())
    }
}
