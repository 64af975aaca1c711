//! The messages and the receives that have not been matched, and which of them fit (3.2.4, 3.5).
//!
//! Both are kept in the order of their envelopes, so a search costs the logarithm of what is
//! pending. What has been matched belongs to its operations alone, and goes when they do.

use crate::machine::{Comm, Region, Violation};
use crate::program::CallRef;
use crate::standard::constants::{ANY_SOURCE, ANY_TAG};
use crate::sync::graph::Node;
use crate::values::data::Data;
use std::cell::{Cell, OnceCell};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::rc::Rc;

/// The envelope of section 3.2.3, as a send or a receive gives it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Envelope {
    pub comm: Comm,
    /// The destination or the source.
    pub peer: i64,
    pub tag: i64,
}

/// Messages and receives are numbered together, in the order of their start.
pub(super) type Serial = usize;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    Pending,
    /// A matching probe has taken it, and its receive has not started (3.8.2).
    Reserved,
    Received,
    Cancelled,
}

pub(super) struct Message {
    pub serial: Serial,
    pub call: CallRef,
    /// The receiver's handle to the communicator.
    pub to: Comm,
    pub source: i64,
    pub tag: i64,
    pub region: Region,
    /// Until it is delivered.
    pub data: Cell<Option<Data>>,
    /// The event of its receive starting, or of its being cancelled.
    pub matched: Node,
    /// The event from which on no other receive can get it.
    pub taken: Cell<Node>,
    /// The return of the call that completed its receive.
    pub arrival: Cell<Option<Node>>,
    pub fate: Cell<Fate>,
    /// Its sender has waived the order of matching.
    pub waives_order: bool,
    /// Its sender tries to cancel it, now or later.
    pub is_contested: Cell<bool>,
    /// In ready mode, the last receive that fits it and is sure to have started before it.
    pub ready_for: Option<Serial>,
    /// A probe has told the receiver of it.
    pub is_seen: Cell<bool>,
    /// A probe has found it and has not returned yet.
    pub is_being_probed: Cell<bool>,
}

/// A receive, or a probe, which finds the message that a receive in its place would get (3.8.1).
pub(super) struct Receive {
    pub serial: Serial,
    pub call: CallRef,
    pub envelope: Envelope,
    /// `None` for a probe.
    pub region: Option<Region>,
    /// The event of its being matched or cancelled.
    pub matched: Node,
    pub message: OnceCell<Rc<Message>>,
    pub is_cancelled: Cell<bool>,
    /// It is that of a live program which handles errors, and so goes on with a message that does
    /// not fit its buffer. This is then what is wrong.
    pub is_tolerant: bool,
    pub fault: OnceCell<Violation>,
    /// Its process has waived the order of matching.
    pub waives_order: bool,
    /// A source does not tell which message it gets: it, or a message that fits it, may be
    /// overtaken or cancelled.
    pub is_doubtful: Cell<bool>,
}

impl Receive {
    pub fn fits(&self, message: &Message) -> bool {
        self.envelope.comm == message.to
            && [ANY_SOURCE, message.source].contains(&self.envelope.peer)
            && [ANY_TAG, message.tag].contains(&self.envelope.tag)
    }

    /// Whether its match is a decision of the library.
    pub fn is_open(&self) -> bool {
        self.envelope.peer == ANY_SOURCE || self.is_doubtful.get()
    }

    fn key(&self) -> Key {
        let Envelope { comm, peer, tag } = self.envelope;
        (comm, tag, peer, self.serial)
    }
}

impl Message {
    pub fn casts_doubt(&self) -> bool {
        self.waives_order || self.is_contested.get()
    }

    fn keys(&self) -> [Key; 2] {
        [self.tag, ANY_TAG].map(|tag| (self.to, tag, self.source, self.serial))
    }
}

/// The receiver's handle to the communicator, the tag, the source and the serial number.
type Key = (Comm, i64, i64, Serial);

fn keys(comm: Comm, tag: i64, sources: RangeInclusive<i64>) -> RangeInclusive<Key> {
    (comm, tag, *sources.start(), 0)..=(comm, tag, *sources.end(), Serial::MAX)
}

fn sources(peer: i64) -> RangeInclusive<i64> {
    if peer == ANY_SOURCE {
        0..=i64::MAX
    } else {
        peer..=peer
    }
}

/// The keys of all receives that fit a message with this envelope, whose peer is the source.
fn patterns(Envelope { comm, peer, tag }: Envelope) -> [RangeInclusive<Key>; 4] {
    [
        (tag, peer),
        (tag, ANY_SOURCE),
        (ANY_TAG, peer),
        (ANY_TAG, ANY_SOURCE),
    ]
    .map(|(tag, peer)| keys(comm, tag, peer..=peer))
}

impl Envelope {
    /// That of a message, as its receiver would give it.
    pub fn of(message: &Message) -> Envelope {
        Envelope {
            comm: message.to,
            peer: message.source,
            tag: message.tag,
        }
    }
}

#[derive(Default)]
pub(super) struct Mail {
    serials: Serial,
    /// Each stands under its tag and under `MPI_ANY_TAG`.
    messages: BTreeMap<Key, Rc<Message>>,
    /// Those of the messages that cast doubt on the receives that fit them.
    doubtful: BTreeSet<Serial>,
    receives: BTreeMap<Key, Rc<Receive>>,
    /// Those of the receives that are open.
    open: BTreeMap<Serial, Rc<Receive>>,
}

impl Mail {
    pub fn next_serial(&mut self) -> Serial {
        self.serials += 1;
        self.serials
    }

    pub fn add_message(&mut self, message: &Rc<Message>) {
        for key in message.keys() {
            self.messages.insert(key, message.clone());
        }
        if message.casts_doubt() {
            self.cast_doubt(message);
        }
    }

    pub fn remove_message(&mut self, message: &Message) {
        for key in message.keys() {
            self.messages.remove(&key);
        }
        self.doubtful.remove(&message.serial);
    }

    /// Opens the receives that fit a pending message, those that are yet to start included.
    pub fn cast_doubt(&mut self, message: &Message) {
        self.doubtful.insert(message.serial);
        for receive in self.receives_for(Envelope::of(message)) {
            self.doubt(&receive);
        }
    }

    /// Opens a pending receive.
    pub fn doubt(&mut self, receive: &Rc<Receive>) {
        receive.is_doubtful.set(true);
        self.open.insert(receive.serial, receive.clone());
    }

    pub fn add_receive(&mut self, receive: &Rc<Receive>) {
        self.receives.insert(receive.key(), receive.clone());
        if !self.doubtful.is_empty() && self.fitting(receive).any(|it| it.casts_doubt()) {
            receive.is_doubtful.set(true);
        }
        if receive.is_open() {
            self.open.insert(receive.serial, receive.clone());
        }
    }

    pub fn remove_receive(&mut self, receive: &Receive) {
        self.receives.remove(&receive.key());
        self.open.remove(&receive.serial);
    }

    pub fn messages(&self) -> impl Iterator<Item = &Rc<Message>> {
        self.messages.values()
    }

    pub fn receives(&self) -> impl Iterator<Item = &Rc<Receive>> {
        self.receives.values()
    }

    pub fn open_receives(&self) -> &BTreeMap<Serial, Rc<Receive>> {
        &self.open
    }

    /// The receives on a communicator that are not open, in order.
    pub fn sure_receives(&self, comm: Comm) -> Vec<Rc<Receive>> {
        let all = (comm, i64::MIN, i64::MIN, 0)..=(comm, i64::MAX, i64::MAX, Serial::MAX);
        let on_comm = self.receives.range(all).map(|(_, receive)| receive);
        let mut sure: Vec<_> = on_comm.filter(|it| !it.is_open()).cloned().collect();
        sure.sort_unstable_by_key(|receive| receive.serial);
        sure
    }

    /// The receives that fit a message with this envelope, in order.
    pub fn receives_for(&self, envelope: Envelope) -> Vec<Rc<Receive>> {
        let patterns = patterns(envelope).into_iter();
        let entries = patterns.flat_map(|pattern| self.receives.range(pattern));
        let mut all: Vec<_> = entries.map(|(_, receive)| receive.clone()).collect();
        all.sort_unstable_by_key(|receive| receive.serial);
        all
    }

    pub fn first_receive_for(&self, message: &Message) -> Option<&Rc<Receive>> {
        let patterns = patterns(Envelope::of(message)).into_iter();
        let firsts = patterns.filter_map(|pattern| self.receives.range(pattern).next());
        firsts.map(|(_, it)| it).min_by_key(|it| it.serial)
    }

    /// Whether the sender of a message has another one pending for the same receiver.
    pub fn has_more_from(&self, message: &Message) -> bool {
        let same = keys(message.to, ANY_TAG, sources(message.source));
        self.messages.range(same).next().is_some()
    }

    /// The messages that fit a receive, by sender and then in order.
    fn fitting(&self, receive: &Receive) -> impl Iterator<Item = &Rc<Message>> {
        let Envelope { comm, peer, tag } = receive.envelope;
        let entries = self.messages.range(keys(comm, tag, sources(peer)));
        entries.map(|(_, message)| message)
    }

    /// Each sender's first message that fits a receive.
    fn firsts(&self, receive: &Receive) -> impl Iterator<Item = &Rc<Message>> {
        let Envelope { comm, peer, tag } = receive.envelope;
        let first_of = move |sources| self.messages.range(keys(comm, tag, sources)).next();
        let entries = std::iter::successors(first_of(sources(peer)), move |(_, message)| {
            (peer == ANY_SOURCE).then(|| first_of(message.source + 1..=i64::MAX))?
        });
        entries.map(|(_, message)| message)
    }

    /// The messages that a pending receive may take now, in order: each sender's first that fits,
    /// unless an earlier receive fits it too (3.5). Where the order is waived, any that fits.
    pub fn offers(&self, receive: &Receive) -> Vec<Rc<Message>> {
        let is_its_turn = |message: &Message| {
            let first = self.first_receive_for(message);
            first.is_some_and(|first| first.serial == receive.serial)
        };
        let mut offers = Vec::new();
        if receive.is_doubtful.get() {
            let mut senders = BTreeSet::new();
            for message in self.fitting(receive) {
                let is_free = receive.waives_order || message.waives_order;
                if is_free || senders.insert(message.source) && is_its_turn(message) {
                    offers.push(message.clone());
                }
            }
        } else {
            offers.extend(self.firsts(receive).filter(|it| is_its_turn(it)).cloned());
        }
        offers.sort_unstable_by_key(|message| message.serial);
        offers
    }
}
