//! The operations of chapter 4 in progress.
//!
//! A *channel* joins the requests that have matched. It has two *ends*, or one for each process of a
//! partitioned collective. Each start of all its ends is a *round*.

use crate::collectives::combine;
use crate::machine::{
    ActivityId, Chapter, Done, Footprint, Machine, Op, Overlap, Region, Restart, Result, Status,
    Urge, Work,
};
use crate::program::CallRef;
use crate::standard::rules;
use crate::sync::graph::Node;
use crate::values::data::Data;
use std::any::Any;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

/// The chapter.
pub(crate) struct Partitioned;

impl Chapter for Partitioned {
    fn state(&self) -> Box<dyn Any> {
        Box::new(Matching::default())
    }
}

#[derive(Default)]
struct Matching {
    channels: Vec<Channel>,
    queues: HashMap<Envelope, Queue>,
}

impl Machine<'_> {
    fn matching(&self) -> &Matching {
        self.states.get()
    }
}

/// The places of the two ends of a channel between two processes.
pub(super) const SENDER: usize = 0;
pub(super) const RECEIVER: usize = 1;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Envelope {
    pub context: usize,
    /// The sender and the receiver.
    pub members: [usize; 2],
    pub tag: i64,
}

/// The channels of one envelope, in the order of their initialization.
#[derive(Default)]
struct Queue {
    channels: Vec<usize>,
    /// How many of them the sender and the receiver have joined.
    joined: [usize; 2],
}

/// A partition that is ready, with the call that said so.
type Marked = (CallRef, Data);

struct Channel {
    ranks: Arc<[u32]>,
    ends: Vec<Option<Rc<End>>>,
    /// How often each end has been started.
    starts: Vec<usize>,
    rounds: Vec<Round>,
    /// A partition has to arrive as soon as it is ready, and not only once all are.
    prompt: bool,
}

struct Round {
    /// "Every end has started and marked all of its partitions."
    complete: Node,
    /// The same for single partitions, where they are prompt.
    partitions: HashMap<usize, Node>,
    /// For each end, its partitions that are ready.
    ready: Vec<HashMap<usize, Marked>>,
    /// For each end, its partitions that have not been delivered.
    awaited: Vec<Vec<Option<Rc<Footprint>>>>,
}

/// A buffer in partitions.
#[derive(Clone)]
pub(crate) struct Partitions {
    pub whole: Region,
    pub(super) len: usize,
}

pub(crate) struct End {
    pub call: CallRef,
    pub sends: Option<Partitions>,
    pub receives: Option<Partitions>,
    /// The ends that it gets data from.
    pub sources: Range<usize>,
    pub op: Option<Op>,
    /// The source and the tag of its status.
    pub envelope: Option<(i64, i64)>,
}

/// One end in one round. An inactive request holds one too, whose round is set when it is started.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    channel: usize,
    end: usize,
    round: usize,
}

/// A wait for one partition.
struct Arrival {
    turn: Turn,
    partition: usize,
}

impl Partitions {
    fn get(&self, partition: usize) -> Result<Region> {
        let count = self.whole.count / self.len as u64;
        self.whole.items(partition as u64 * count, count)
    }

    fn bytes_each(&self) -> u64 {
        self.whole.bytes() / self.len as u64
    }
}

impl End {
    pub fn sender(m: &Machine, buffer: Partitions) -> End {
        End {
            call: m.here(),
            sends: Some(buffer),
            receives: None,
            sources: 0..0,
            op: None,
            envelope: None,
        }
    }

    pub fn receiver(m: &Machine, buffer: Partitions, sources: Range<usize>) -> End {
        End {
            call: m.here(),
            sends: None,
            receives: Some(buffer),
            sources,
            op: None,
            envelope: None,
        }
    }

    fn to_mark(&self) -> usize {
        self.sends.as_ref().map_or(0, |sends| sends.len)
    }
}

/// Makes a channel with an end for each of these ranks. See [`Channel::prompt`].
pub(crate) fn open(m: &mut Machine, ranks: Arc<[u32]>, prompt: bool) -> usize {
    let size = ranks.len();
    let channels = &mut m.states.get_mut::<Matching>().channels;
    channels.push(Channel {
        ranks,
        ends: vec![None; size],
        starts: vec![0; size],
        rounds: Vec::new(),
        prompt,
    });
    channels.len() - 1
}

/// The channel that the next initialization of the [`SENDER`] or the [`RECEIVER`] matches (4.2.3).
pub(super) fn next_channel(m: &mut Machine, envelope: Envelope, side: usize) -> usize {
    let mut queue = m
        .states
        .get_mut::<Matching>()
        .queues
        .remove(&envelope)
        .unwrap_or_default();
    if queue.joined[side] == queue.channels.len() {
        let ranks = envelope
            .members
            .map(|member| m.comms.members(envelope.context)[member]);
        queue.channels.push(open(m, ranks.into(), false));
    }
    let channel = queue.channels[queue.joined[side]];
    queue.joined[side] += 1;
    m.states
        .get_mut::<Matching>()
        .queues
        .insert(envelope, queue);
    channel
}

impl End {
    /// The buffer that it sends, or else the one that it receives.
    fn whole(&self) -> Option<&Region> {
        let side = self.sends.as_ref().or(self.receives.as_ref())?;
        Some(&side.whole)
    }

    /// Takes its place in a channel, and gives the current call its request.
    pub fn attach(self, m: &mut Machine, channel: usize, place: usize) -> Result<()> {
        let reads = self.sends.iter().map(|side| &side.whole);
        let writes = self.receives.iter().map(|side| &side.whole);
        let footprint = m.footprint(reads, writes, Overlap::Refused)?;
        if let Some(other) = m.matching().channels[channel].ends.iter().flatten().next()
            && let (Some(mine), Some(theirs)) = (self.whole(), other.whole())
        {
            let mine = mine.signature();
            let theirs = theirs.signature();
            m.require_at(
                mine.matches(theirs),
                &[self.call, other.call],
                rules::PARTITIONED_SIZE,
                || {
                    format!(
                        "the buffer holds {mine} here, and {theirs} at rank {}",
                        other.call.rank
                    )
                },
            )?;
        }
        m.states.get_mut::<Matching>().channels[channel].ends[place] = Some(Rc::new(self));
        m.put_persistent(
            Turn {
                channel,
                end: place,
                round: 0,
            },
            &footprint.buffers,
        );
        Ok(())
    }
}

impl Turn {
    pub(super) fn partitions_to_send(self, m: &Machine) -> Option<usize> {
        self.end(m).sends.as_ref().map(|sends| sends.len)
    }

    pub(super) fn partitions_to_receive(self, m: &Machine) -> Option<usize> {
        self.end(m).receives.as_ref().map(|receives| receives.len)
    }

    pub(super) fn is_marked(self, m: &Machine, partition: usize) -> bool {
        self.round(m).ready[self.end].contains_key(&partition)
    }

    /// The current call hands a partition over to the operation, with the data that it has now.
    pub(super) fn mark(
        self,
        m: &mut Machine,
        activity: ActivityId,
        partition: usize,
    ) -> Result<()> {
        let region = self
            .end(m)
            .sends
            .as_ref()
            .expect("the end sends")
            .get(partition)?;
        let footprint = m.reading(&region)?;
        m.claim(activity, footprint, rules::PARTITIONED_READY)?;
        let marked = (m.here(), m.packed(&region)?);
        self.round_mut(m).ready[self.end].insert(partition, marked);
        if m.matching().channels[self.channel].prompt {
            let enabling = self.enabling(m, partition);
            m.graph.arrive(m.entry(), enabling);
        }
        if self.has_marked_all(m) {
            m.graph.arrive(m.entry(), self.round(m).complete);
        }
        Ok(())
    }

    /// Starts a wait for one partition.
    pub(super) fn await_arrival(self, m: &mut Machine, partition: usize) -> ActivityId {
        let rule = if m.matching().channels[self.channel].prompt {
            rules::PROPOSED_PARTITIONED
        } else {
            rules::PARTITIONED_ARRIVED
        };
        let enabled_by = vec![(self.enabling(m, partition), rule)];
        m.begin(
            Arrival {
                turn: self,
                partition,
            },
            enabled_by,
        )
    }

    fn end(self, m: &Machine) -> Rc<End> {
        m.matching().channels[self.channel].ends[self.end]
            .clone()
            .expect("a request's end is attached")
    }

    fn round<'a>(self, m: &'a Machine) -> &'a Round {
        &m.matching().channels[self.channel].rounds[self.round]
    }

    fn round_mut<'a>(self, m: &'a mut Machine) -> &'a mut Round {
        &mut m.states.get_mut::<Matching>().channels[self.channel].rounds[self.round]
    }

    fn has_marked_all(self, m: &Machine) -> bool {
        self.round(m).ready[self.end].len() == self.end(m).to_mark()
    }

    /// What a received partition is made of: for each source, its partitions that overlap it and
    /// where in them it starts. `None` until all of these are ready.
    fn ingredients<'a>(
        self,
        m: &'a Machine,
        partition: usize,
    ) -> Option<Vec<(Vec<&'a Marked>, u64)>> {
        let end = self.end(m);
        let len = end.receives.as_ref()?.bytes_each();
        let start = partition as u64 * len;
        let from = |source: usize| {
            let each = m.matching().channels[self.channel].ends[source]
                .as_ref()?
                .sends
                .as_ref()?
                .bytes_each();
            let overlapping = (start / each..(start + len).div_ceil(each))
                .map(|theirs| self.round(m).ready[source].get(&(theirs as usize)));
            Some((overlapping.collect::<Option<_>>()?, start % each))
        };
        end.sources.clone().filter(|_| len > 0).map(from).collect()
    }

    /// Puts a partition into the receive buffer, unless that has been done in this round.
    fn deliver(self, m: &mut Machine, partition: usize) -> Result<()> {
        let end = self.end(m);
        let Some(receives) = &end.receives else {
            return Ok(());
        };
        let Some(footprint) = self.round_mut(m).awaited[self.end][partition].take() else {
            return Ok(());
        };
        let mut operands = Vec::new();
        let mut calls = Vec::new();
        for (pieces, skip) in self.ingredients(m, partition).unwrap_or_default() {
            let mut data = Data::default();
            for (_, piece) in pieces.iter() {
                data.append(piece, 0..piece.len());
            }
            calls.extend(pieces.iter().map(|(call, _)| *call));
            operands.push((data, skip));
        }
        let into = receives.get(partition)?;
        let operands: Vec<_> = operands.iter().map(|(data, skip)| (data, *skip)).collect();
        match (end.op, operands.first()) {
            (_, None) => {}
            (None, Some(&(data, skip))) => m.unpack(&into, data, skip..skip + into.bytes())?,
            (Some(op), _) => {
                let result = combine(m, op, into.signature(), &operands)?;
                m.unpack(&into, &result, 0..result.len())?;
            }
        }
        for call in calls {
            m.must_wait_for(call, rules::SYNC_DATA_FLOW);
        }
        m.release(&footprint);
        Ok(())
    }

    /// What the strongest library waits for before a partition arrives.
    fn enabling(self, m: &mut Machine, partition: usize) -> Node {
        let channel = &m.matching().channels[self.channel];
        if !channel.prompt {
            return self.round(m).complete;
        }
        let end = self.end(m);
        let channel = &mut m.states.get_mut::<Matching>().channels[self.channel];
        let sources = if end.sources.is_empty() {
            self.end..self.end + 1
        } else {
            end.sources.clone()
        };
        let ranks: Arc<[u32]> = channel.ranks[sources].into();
        *channel.rounds[self.round]
            .partitions
            .entry(partition)
            .or_insert_with(|| m.graph.hub(ranks.clone(), ranks.len()))
    }
}

impl Restart for Turn {
    fn start(self: Rc<Self>, m: &mut Machine) -> Result<ActivityId> {
        let channel = &mut m.states.get_mut::<Matching>().channels[self.channel];
        let turn = Turn {
            round: channel.starts[self.end],
            ..*self
        };
        let size = channel.ends.len();
        channel.starts[self.end] += 1;
        if turn.round == channel.rounds.len() {
            let complete = m.graph.hub(channel.ranks.clone(), size);
            channel.rounds.push(Round {
                complete,
                partitions: HashMap::new(),
                ready: vec![HashMap::new(); size],
                awaited: vec![Vec::new(); size],
            });
        }
        let rule = if channel.prompt {
            rules::PROPOSED_PARTITIONED
        } else {
            rules::PARTITIONED_DATA
        };
        m.cite(rule);
        let complete = turn.round(m).complete;
        let end = turn.end(m);
        let activity = m.begin(turn, vec![(complete, rule)]);
        if end.to_mark() == 0 {
            m.graph.arrive(m.entry(), complete);
        }
        for partition in end
            .receives
            .iter()
            .flat_map(|receives| (0..receives.len).map(|partition| receives.get(partition)))
        {
            let footprint = m.writing(&partition?)?;
            m.claim(activity, footprint.clone(), rules::BUFFER_IN_FLIGHT)?;
            turn.round_mut(m).awaited[turn.end].push(Some(footprint));
        }
        Ok(activity)
    }
}

impl Work for Turn {
    fn is_ready(&self, m: &Machine, urge: Urge) -> bool {
        let round = self.round(m);
        m.graph.has_happened(round.complete)
            || urge == Urge::Can
                && self.has_marked_all(m)
                && (0..round.awaited[self.end].len())
                    .all(|partition| self.ingredients(m, partition).is_some())
    }

    fn finish(&self, m: &mut Machine) -> Result<Done> {
        for partition in 0..self.round(m).awaited[self.end].len() {
            self.deliver(m, partition)?;
        }
        let end = self.end(m);
        let received = end.receives.as_ref().zip(end.envelope).map(
            |(Partitions { whole, .. }, (source, tag))| Status {
                source: Some(source),
                tag: Some(tag),
                bytes: Some(whole.bytes()),
                datatype: Some(whole.datatype.clone()),
                ..Status::default()
            },
        );
        Ok(Done::with(received.unwrap_or_default()))
    }

    fn never_completes(&self, m: &Machine) -> Result<()> {
        m.require(
            self.has_marked_all(m),
            rules::PARTITIONED_READY,
            || "the call waits for a send with a partition that has not been marked ready",
        )
    }
}

impl Work for Arrival {
    fn is_ready(&self, m: &Machine, urge: Urge) -> bool {
        let obliged = m.matching().channels[self.turn.channel].prompt
            || m.graph.has_happened(self.turn.round(m).complete);
        (urge == Urge::Can || obliged) && self.turn.ingredients(m, self.partition).is_some()
    }

    fn finish(&self, m: &mut Machine) -> Result<Done> {
        self.turn.deliver(m, self.partition)?;
        Ok(Done::default())
    }
}
