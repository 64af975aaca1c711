//! Chapter 3: point-to-point communication, as far as questions about ordering need it.
//!
//! Left out: buffered and ready sends, probes, cancellation and persistent sends.

mod calls;

pub(crate) use calls::{peer, recv, send, sendrecv, tag};

use crate::communicators::Comm;
use crate::constants::{ANY_SOURCE, ANY_TAG, PROC_NULL};
use crate::data::Data;
use crate::machine::{ActivityId, Decision, Done, Machine, Region, Result, Status, Work};
use crate::program::CallRef;
use crate::rules;
use crate::sync::graph::{Link, Node, Race};
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

#[derive(Default)]
pub(crate) struct Mail {
    messages: Vec<Message>,
    receives: Vec<Receive>,
    /// By context and receiving member.
    boxes: BTreeMap<(usize, usize), Mailbox>,
    /// The messages of sends whose requests were freed while active.
    freed: HashMap<ActivityId, usize>,
    /// In a replay, the source that each receive call is known to have matched.
    pub observed_sources: HashMap<CallRef, i64>,
}

/// What has not been matched, in the order of its start.
#[derive(Default)]
struct Mailbox {
    messages: Vec<usize>,
    receives: Vec<usize>,
    wildcards: usize,
    /// Some message or receive has been free to overtake.
    unordered: bool,
}

struct Message {
    call: CallRef,
    to: (usize, usize),
    source: i64,
    tag: i64,
    region: Region,
    data: Rc<Data>,
    matched: Node,
    receive: Option<usize>,
    /// Its sender has waived the order of matching (7.4.4).
    unordered: bool,
}

struct Receive {
    call: CallRef,
    comm: Comm,
    source: i64,
    tag: i64,
    region: Region,
    matched: Node,
    message: Option<usize>,
    /// The return of the call that completed it.
    completed: Option<Node>,
    /// Its process has waived the order of matching.
    waives: bool,
    /// Its process has, or the sender of a message that fits.
    unordered: bool,
}

impl Receive {
    fn fits(&self, message: &Message) -> bool {
        [ANY_SOURCE, message.source].contains(&self.source)
            && [ANY_TAG, message.tag].contains(&self.tag)
    }

    /// Whether the library may have a choice of messages for it.
    fn is_open(&self) -> bool {
        self.source == ANY_SOURCE || self.unordered
    }

    fn mailbox(&self) -> (usize, usize) {
        (self.comm.context, self.comm.member)
    }
}

impl Mail {
    /// Where the message of a freed send is known to have arrived.
    pub fn freed_arrival(&self, activity: ActivityId) -> Option<Node> {
        self.receives[self.messages[*self.freed.get(&activity)?].receive?].completed
    }

    /// The messages that a receive may take now: each sender's first that fits, unless an
    /// earlier receive fits it too (3.5). Where the order is waived, any that fits.
    fn offers(&self, index: usize) -> impl Iterator<Item = usize> {
        let receive = &self.receives[index];
        let mailbox = &self.boxes[&receive.mailbox()];
        let mut senders = std::collections::BTreeSet::new();
        mailbox.messages.iter().copied().filter(move |&message| {
            let message = &self.messages[message];
            if !receive.fits(message) {
                return false;
            }
            if receive.waives || message.unordered {
                return true;
            }
            let mut earlier = mailbox.receives.iter().take_while(|&&other| other != index);
            senders.insert(message.source)
                && !earlier.any(|&other| self.receives[other].fits(message))
        })
    }
}

const OVERTAKING: &str = "mpi_assert_allow_overtaking";

/// A send, a receive, or both. A side is missing if its peer is `MPI_PROC_NULL`.
struct Transfer {
    message: Option<usize>,
    synchronous: bool,
    receive: Option<usize>,
    /// Its status is that of the receive.
    has_status: bool,
}

impl Work for Transfer {
    fn is_ready(&self, m: &Machine, early: bool) -> bool {
        let buffered = early && !self.synchronous;
        self.message
            .is_none_or(|message| buffered || m.mail.messages[message].receive.is_some())
            && self
                .receive
                .is_none_or(|receive| m.mail.receives[receive].message.is_some())
    }

    fn finish(&self, m: &mut Machine) -> Result<Done> {
        if let Some(message) = self.message.filter(|_| self.synchronous) {
            m.must_wait(m.mail.messages[message].matched, rules::P2P_SYNCHRONOUS);
        }
        let Some(index) = self.receive else {
            return Ok(Done {
                status: self.has_status.then(|| Status::empty(PROC_NULL)),
                ..Done::default()
            });
        };
        m.mail.receives[index].completed = Some(m.entry() + 1);
        let receive = &m.mail.receives[index];
        let message = &m.mail.messages[receive.message.expect("the receive is matched")];
        let (region, data, matched) = (
            receive.region.clone(),
            message.data.clone(),
            receive.matched,
        );
        let status = Status {
            source: Some(message.source),
            tag: Some(message.tag),
            bytes: Some(data.len()),
            datatype: Some(region.datatype.clone()),
            rule: None,
        };
        m.unpack(&region, &data, 0..data.len())?;
        m.must_wait(matched, rules::SYNC_DATA_FLOW);
        Ok(Done {
            status: self.has_status.then_some(status),
            ..Done::default()
        })
    }
}

fn post_send(
    m: &mut Machine,
    comm: Comm,
    region: &Region,
    dest: i64,
    tag: i64,
) -> Result<Option<usize>> {
    if dest == PROC_NULL {
        return Ok(None);
    }
    let to = (comm.context, m.comms.peers(comm).start + dest as usize);
    let mut data = Data::default();
    m.pack(region, &mut data)?;
    let matched = m.graph.hub([m.comms.get(comm).members[to.1]].into(), 1);
    let (index, source) = (m.mail.messages.len(), m.comms.rank(comm) as i64);
    let unordered = m.comms.asserts(comm, OVERTAKING);
    m.cite_if(unordered, rules::COMM_OVERTAKING);
    m.mail.messages.push(Message {
        call: m.here(),
        to,
        source,
        tag,
        region: region.clone(),
        data: Rc::new(data),
        matched,
        receive: None,
        unordered,
    });
    let mail = &mut m.mail;
    let mailbox = mail.boxes.entry(to).or_default();
    mailbox.messages.push(index);
    if unordered {
        mailbox.unordered = true;
        for &receive in &mailbox.receives {
            let receive = &mut mail.receives[receive];
            receive.unordered |= receive.fits(&mail.messages[index]);
        }
    }
    let first = mailbox
        .receives
        .iter()
        .copied()
        .find(|&receive| mail.receives[receive].fits(&mail.messages[index]));
    first.map_or(Ok(()), |receive| try_match(m, receive).map(drop))?;
    Ok(Some(index))
}

fn post_receive(
    m: &mut Machine,
    comm: Comm,
    region: &Region,
    source: i64,
    tag: i64,
) -> Result<Option<usize>> {
    if source == PROC_NULL {
        return Ok(None);
    }
    m.cite_if(source == ANY_SOURCE, rules::P2P_WILDCARD);
    for (wild, hint) in [
        (source == ANY_SOURCE, "mpi_assert_no_any_source"),
        (tag == ANY_TAG, "mpi_assert_no_any_tag"),
    ] {
        m.require(
            !(wild && m.comms.asserts(comm, hint)),
            rules::COMM_ASSERTION,
            || format!("a wildcard, in spite of {hint}"),
        )?;
    }
    let peers = &m.comms.get(comm).members[m.comms.peers(comm)];
    let senders = if source == ANY_SOURCE {
        peers
    } else {
        &peers[source as usize..=source as usize]
    };
    let matched = m.graph.hub(senders.into(), 1);
    let waives = m.comms.asserts(comm, OVERTAKING);
    m.cite_if(waives, rules::COMM_OVERTAKING);
    let mut receive = Receive {
        call: m.here(),
        comm,
        source,
        tag,
        region: region.clone(),
        matched,
        message: None,
        completed: None,
        waives,
        unordered: waives,
    };
    let index = m.mail.receives.len();
    let mailbox = m.mail.boxes.entry(receive.mailbox()).or_default();
    mailbox.receives.push(index);
    if mailbox.unordered {
        let mut waiting = mailbox
            .messages
            .iter()
            .map(|&message| &m.mail.messages[message]);
        receive.unordered |= waiting.any(|message| message.unordered && receive.fits(message));
    }
    mailbox.unordered |= waives;
    mailbox.wildcards += usize::from(source == ANY_SOURCE);
    m.mail.receives.push(receive);
    try_match(m, index)?;
    Ok(Some(index))
}

/// Matches a receive that names its source, if its message is there.
fn try_match(m: &mut Machine, receive: usize) -> Result<bool> {
    let offer = m
        .mail
        .offers(receive)
        .next()
        .filter(|_| !m.mail.receives[receive].is_open());
    offer.map_or(Ok(false), |message| {
        pair(m, receive, message).map(|()| true)
    })
}

fn pair(m: &mut Machine, receive_index: usize, message_index: usize) -> Result<()> {
    let (receive, message) = (
        &m.mail.receives[receive_index],
        &m.mail.messages[message_index],
    );
    let (sent, room) = (message.region.signature(), receive.region.signature());
    let calls = [receive.call, message.call];
    let describe = || {
        format!(
            "rank {} sends {sent}, and rank {} receives {room}",
            calls[1].rank, calls[0].rank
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
    let exact =
        sent.bytes() == room.bytes() || !m.comms.asserts(receive.comm, "mpi_assert_exact_length");
    m.require_at(exact, &calls, rules::COMM_ASSERTION, || {
        describe() + ", in spite of mpi_assert_exact_length"
    })?;

    m.graph.arrive(m.graph.entry(message.call), receive.matched);
    m.graph
        .link(m.graph.entry(receive.call), receive.matched, Link::Order);
    m.graph.arrive(receive.matched, message.matched);
    let mailbox = m
        .mail
        .boxes
        .get_mut(&message.to)
        .expect("the message is in its mailbox");
    mailbox.messages.retain(|&other| other != message_index);
    mailbox.receives.retain(|&other| other != receive_index);
    mailbox.wildcards -= usize::from(receive.source == ANY_SOURCE);
    if mailbox
        .messages
        .iter()
        .any(|&other| m.mail.messages[other].source == message.source)
        && !receive.unordered
    {
        m.cited.insert(rules::P2P_ORDER);
    }
    m.mail.receives[receive_index].message = Some(message_index);
    m.mail.messages[message_index].receive = Some(receive_index);
    Ok(())
}

/// The matches that wildcard receives can make now.
pub(crate) fn decisions(m: &Machine) -> Vec<Decision> {
    let mail = &m.mail;
    let pending = mail
        .boxes
        .values()
        .filter(|mailbox| mailbox.wildcards > 0 || mailbox.unordered)
        .flat_map(|mailbox| &mailbox.receives);
    let wildcards = pending
        .copied()
        .filter(|&receive| mail.receives[receive].is_open());
    let ways = |receive: usize| {
        let rank = mail.receives[receive].call.rank as usize;
        mail.offers(receive).map(move |message| Decision::Match {
            rank,
            receive,
            message,
            unordered: mail.receives[receive].waives || mail.messages[message].unordered,
        })
    };
    wildcards.flat_map(ways).collect()
}

/// One of them that a real library is known to have made.
pub(crate) fn observed_match(m: &Machine) -> Option<Decision> {
    m.observation?;
    decisions(m).into_iter().find(|decision| {
        let Decision::Match {
            receive, message, ..
        } = *decision
        else {
            return false;
        };
        // Where messages may overtake, the source does not tell which of them it was.
        !m.mail.receives[receive].unordered
            && m.mail.observed_sources.get(&m.mail.receives[receive].call)
                == Some(&m.mail.messages[message].source)
    })
}

pub(crate) fn decide(m: &mut Machine, receive: usize, message: usize) -> Result<()> {
    pair(m, receive, message)?;
    // Receives that the wildcard stood in front of may now go ahead.
    let waiting = m.mail.boxes[&m.mail.messages[message].to].receives.clone();
    waiting
        .into_iter()
        .try_for_each(|receive| try_match(m, receive).map(drop))
}

/// Refuses messages that are never received, and adds the wildcards' races to the graph.
pub(crate) fn finalize(m: &mut Machine) -> Result<()> {
    let (mail, graph) = (&m.mail, &mut m.graph);
    for (index, wildcard) in mail
        .receives
        .iter()
        .enumerate()
        .filter(|(_, receive)| receive.is_open())
    {
        let mut ways = Vec::new();
        for message in mail
            .messages
            .iter()
            .filter(|message| message.to == wildcard.mailbox() && wildcard.fits(message))
        {
            ways.push((graph.entry(message.call), Some(message.matched)));
            // A later receive got this message only because the wildcard was matched by then.
            if let Some(later) = message.receive.filter(|&other| other > index)
                && !message.unordered
                && !mail.receives[later].waives
            {
                graph.link(wildcard.matched, mail.receives[later].matched, Link::Order);
            }
        }
        graph.races.push(Race {
            node: wildcard.matched,
            posted: graph.entry(wildcard.call),
            ways,
        });
    }
    let receiver = |message: &Message| {
        m.comms
            .get(Comm {
                context: message.to.0,
                member: 0,
            })
            .members[message.to.1]
    };
    match m
        .mail
        .messages
        .iter()
        .find(|message| message.receive.is_none() && m.has_finished(receiver(message)))
    {
        Some(lost) => m.refuse_at(
            &[lost.call],
            rules::FINALIZE_PENDING,
            format!("rank {} ends without receiving the message", receiver(lost)),
        ),
        None => Ok(()),
    }
}

/// Lets an operation go on without its request, if it is one that may.
pub(crate) fn free_active(m: &mut Machine, activity: ActivityId) -> bool {
    let Some(transfer) = m.work::<Transfer>(activity) else {
        return false;
    };
    match (transfer.message, transfer.receive) {
        (Some(message), None) => _ = m.mail.freed.insert(activity, message),
        (None, None) => m.release_all(activity),
        _ => {}
    }
    true
}
