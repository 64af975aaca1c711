//! Chapter 4: partitioned communication. A channel has two ends, or one for each process of a
//! partitioned collective.

mod calls;

pub(crate) use calls::{
    arrived, attach, buffer, ready, ready_list, ready_range, recv_init, send_init,
};

use crate::collectives::{Op, combine};
use crate::data::Data;
use crate::machine::{ActivityId, Done, Footprint, Machine, Region, Restart, Result, Status, Work};
use crate::program::CallRef;
use crate::rules;
use crate::sync::graph::Node;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct Matching {
    channels: Vec<Channel>,
    /// The channels of each envelope, and how many each side has joined.
    queues: HashMap<Envelope, (Vec<usize>, [usize; 2])>,
}

/// The context, the sender and the receiver, and the tag.
type Envelope = (usize, [usize; 2], i64);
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
    len: usize,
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

/// One end in one round. As a request's operation, in whichever comes next.
#[derive(Clone, Copy)]
struct Turn {
    channel: usize,
    end: usize,
    round: usize,
}

/// A wait for one partition.
struct Arrival(Turn, usize);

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

impl Matching {
    pub fn open(&mut self, ranks: Arc<[u32]>, prompt: bool) -> usize {
        let size = ranks.len();
        self.channels.push(Channel {
            ranks,
            ends: vec![None; size],
            starts: vec![0; size],
            rounds: Vec::new(),
            prompt,
        });
        self.channels.len() - 1
    }
}

impl Turn {
    fn end(self, m: &Machine) -> Rc<End> {
        m.partitions.channels[self.channel].ends[self.end]
            .clone()
            .expect("a request's end is attached")
    }

    fn round<'a>(self, m: &'a Machine) -> &'a Round {
        &m.partitions.channels[self.channel].rounds[self.round]
    }

    fn round_mut<'a>(self, m: &'a mut Machine) -> &'a mut Round {
        &mut m.partitions.channels[self.channel].rounds[self.round]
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
            let each = m.partitions.channels[self.channel].ends[source]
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

    fn deliver(self, m: &mut Machine, partition: usize) -> Result<()> {
        let end = self.end(m);
        let (Some(footprint), Some(receives)) = (
            self.round_mut(m).awaited[self.end][partition].take(),
            &end.receives,
        ) else {
            return Ok(());
        };
        let (mut operands, mut calls) = (Vec::new(), Vec::new());
        for (pieces, skip) in self.ingredients(m, partition).unwrap_or_default() {
            let mut data = Data::default();
            pieces
                .iter()
                .for_each(|(_, piece)| data.append(piece, 0..piece.len()));
            calls.extend(pieces.iter().map(|(call, _)| *call));
            operands.push((data, skip));
        }
        let (into, operands): (_, Vec<_>) = (
            receives.get(partition)?,
            operands.iter().map(|(data, skip)| (data, *skip)).collect(),
        );
        match (end.op, operands.first()) {
            (_, None) => {}
            (None, Some(&(data, skip))) => m.unpack(&into, data, skip..skip + into.bytes())?,
            (Some(op), _) => {
                let result = combine(m, op, into.signature(), &operands)?;
                m.unpack(&into, &result, 0..result.len())?;
            }
        }
        calls
            .into_iter()
            .for_each(|call| m.must_wait(m.graph.entry(call), rules::SYNC_DATA_FLOW));
        m.release(&footprint);
        Ok(())
    }

    /// What the strongest library waits for before a partition arrives.
    fn enabling(self, m: &mut Machine, partition: usize) -> Node {
        let channel = &m.partitions.channels[self.channel];
        if !channel.prompt {
            return self.round(m).complete;
        }
        let (end, round) = (self.end(m), &mut m.partitions.channels[self.channel]);
        let sources = if end.sources.is_empty() {
            self.end..self.end + 1
        } else {
            end.sources.clone()
        };
        let ranks: Arc<[u32]> = round.ranks[sources].into();
        *round.rounds[self.round]
            .partitions
            .entry(partition)
            .or_insert_with(|| m.graph.hub(ranks.clone(), ranks.len()))
    }
}

impl Restart for Turn {
    fn start(self: Rc<Self>, m: &mut Machine) -> Result<ActivityId> {
        let channel = &mut m.partitions.channels[self.channel];
        let (turn, size) = (
            Turn {
                round: channel.starts[self.end],
                ..*self
            },
            channel.ends.len(),
        );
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
        let (complete, end) = (turn.round(m).complete, turn.end(m));
        let activity = m.begin(Rc::new(turn), vec![(complete, rule)]);
        if end.to_mark() == 0 {
            m.graph.arrive(m.entry(), complete);
        }
        for partition in end
            .receives
            .iter()
            .flat_map(|receives| (0..receives.len).map(|partition| receives.get(partition)))
        {
            let footprint = m.footprint([], [&partition?], false)?;
            m.claim(activity, footprint.clone(), rules::BUFFER_IN_FLIGHT)?;
            turn.round_mut(m).awaited[turn.end].push(Some(footprint));
        }
        Ok(activity)
    }
}

impl Work for Turn {
    fn is_ready(&self, m: &Machine, early: bool) -> bool {
        let round = self.round(m);
        m.graph.missing[round.complete as usize] == 0
            || early
                && self.has_marked_all(m)
                && (0..round.awaited[self.end].len())
                    .all(|partition| self.ingredients(m, partition).is_some())
    }

    fn finish(&self, m: &mut Machine) -> Result<Done> {
        (0..self.round(m).awaited[self.end].len())
            .try_for_each(|partition| self.deliver(m, partition))?;
        let end = self.end(m);
        let received = end.receives.as_ref().zip(end.envelope).map(
            |(Partitions { whole, .. }, (source, tag))| Status {
                source: Some(source),
                tag: Some(tag),
                bytes: Some(whole.bytes()),
                datatype: Some(whole.datatype.clone()),
                rule: None,
            },
        );
        Ok(Done {
            status: Some(received.unwrap_or_default()),
            ..Done::default()
        })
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
    fn is_ready(&self, m: &Machine, early: bool) -> bool {
        let obliged = m.partitions.channels[self.0.channel].prompt
            || m.graph.missing[self.0.round(m).complete as usize] == 0;
        (early || obliged) && self.0.ingredients(m, self.1).is_some()
    }

    fn finish(&self, m: &mut Machine) -> Result<Done> {
        self.0.deliver(m, self.1).map(|()| Done::default())
    }
}
