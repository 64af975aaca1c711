//! The calls that make a channel's ends, mark partitions and wait for them.

use super::{Arrival, End, Partitions, Turn};
use crate::data::Data;
use crate::machine::{ActivityId, Args, Flow, Machine, Request, Result, Stop};
use crate::{limits, p2p, requests, rules};
use std::rc::Rc;

/// A buffer argument with `partitions` and `count`.
pub(crate) fn buffer(m: &mut Machine, args: &Args, name: &str) -> Result<Partitions> {
    let (len, count, datatype) = (
        m.natural(args, "partitions")?,
        m.natural(args, "count")?,
        m.committed(args, "datatype")?,
    );
    m.require(len > 0, rules::CALL_ARGUMENT, || "partitions cannot be 0")?;
    m.require(
        *args.get(name) != crate::program::Arg::Bottom,
        rules::PARTITIONED_ADDRESSES,
        || format!("{name} is MPI_BOTTOM"),
    )?;
    if len > limits::PARTITIONS {
        return Stop::input(format!(
            "a buffer can have at most {} partitions",
            limits::PARTITIONS
        ));
    }
    Ok(Partitions {
        whole: m.region(args, name, len.saturating_mul(count), datatype)?,
        len: len as usize,
    })
}

/// Joins a channel, and gives the call its request.
pub(crate) fn attach(
    m: &mut Machine,
    args: &Args,
    channel: usize,
    index: usize,
    end: End,
) -> Result<()> {
    let footprint = m.footprint(
        end.sends.iter().map(|side| &side.whole),
        end.receives.iter().map(|side| &side.whole),
        false,
    )?;
    let signature = |end: &End| {
        end.sends
            .as_ref()
            .or(end.receives.as_ref())
            .map(|side| side.whole.clone())
    };
    if let Some(other) = m.partitions.channels[channel].ends.iter().flatten().next()
        && let (Some(mine), Some(theirs)) = (signature(&end), signature(other))
    {
        m.require_at(
            mine.signature().matches(theirs.signature()),
            &[end.call, other.call],
            rules::PARTITIONED_SIZE,
            || {
                format!(
                    "the buffer holds {} here, and {} at rank {}",
                    mine.signature(),
                    theirs.signature(),
                    other.call.rank
                )
            },
        )?;
    }
    m.partitions.channels[channel].ends[index] = Some(Rc::new(end));
    m.put_request(
        args,
        Request {
            persistent: Some(Rc::new(Turn {
                channel,
                end: index,
                round: 0,
            })),
            active: None,
        },
        &footprint.buffers,
    );
    Ok(())
}

fn initialize(m: &mut Machine, args: &Args, side: usize) -> Result<Flow> {
    m.cite(rules::PARTITIONED_DATA);
    let comm = m.comm(args, "comm")?;
    let (peer, tag) = (
        p2p::peer(m, args, ["dest", "source"][side], comm, &[])?,
        p2p::tag(m, args, "tag")?,
    );
    let mut members = [m.comms.peers(comm).start + peer as usize; 2];
    members[side] = comm.member;
    let (ranks, key) = (
        members.map(|member| m.comms.get(comm).members[member]),
        (comm.context, members, tag),
    );
    let (mut channels, mut joined) = m.partitions.queues.remove(&key).unwrap_or_default();
    if joined[side] == channels.len() {
        channels.push(m.partitions.open(ranks.into(), false));
    }
    let (channel, buffer) = (channels[joined[side]], buffer(m, args, "buf")?);
    joined[side] += 1;
    m.partitions.queues.insert(key, (channels, joined));
    let end = if side == 0 {
        End::sender(m, buffer)
    } else {
        End {
            envelope: Some((peer, tag)),
            ..End::receiver(m, buffer, 0..1)
        }
    };
    attach(m, args, channel, side, end).map(|()| Flow::done())
}

pub(crate) fn send_init(m: &mut Machine, args: &Args) -> Result<Flow> {
    initialize(m, args, 0)
}

pub(crate) fn recv_init(m: &mut Machine, args: &Args) -> Result<Flow> {
    initialize(m, args, 1)
}

/// The partitioned operation that the request stands for, if it is active.
fn active(m: &Machine, args: &Args) -> Option<(ActivityId, Turn)> {
    let activity = requests::request(m, args.handle("request"))?.1.active?;
    Some((activity, *m.work::<Turn>(activity)?))
}

fn mark(m: &mut Machine, args: &Args, partitions: impl IntoIterator<Item = i64>) -> Result<Flow> {
    m.cite(rules::PARTITIONED_READY);
    let Some(((activity, turn), sends)) =
        active(m, args).and_then(|active| Some((active, active.1.end(m).sends.clone()?)))
    else {
        return m.refuse(
            rules::PARTITIONED_READY,
            "the request is no partitioned send that has been started",
        );
    };
    for partition in partitions {
        let fresh = |&index: &usize| {
            index < sends.len && !turn.round(m).ready[turn.end].contains_key(&index)
        };
        let Some(index) = usize::try_from(partition).ok().filter(fresh) else {
            return m.refuse(
                rules::PARTITIONED_READY,
                format!(
                    "partition {} does not exist, or is ready already",
                    crate::constants::spell(partition)
                ),
            );
        };
        let (region, mut data, here) = (sends.get(index)?, Data::default(), m.here());
        let footprint = m.footprint([&region], [], false)?;
        m.claim(activity, footprint, rules::PARTITIONED_READY)?;
        m.pack(&region, &mut data)?;
        turn.round_mut(m).ready[turn.end].insert(index, (here, data));
        if m.partitions.channels[turn.channel].prompt {
            let hub = turn.enabling(m, index);
            m.graph.arrive(m.entry(), hub);
        }
        if turn.has_marked_all(m) {
            m.graph.arrive(m.entry(), turn.round(m).complete);
        }
    }
    Ok(Flow::done())
}

pub(crate) fn ready(m: &mut Machine, args: &Args) -> Result<Flow> {
    mark(m, args, [args.int("partition")])
}

pub(crate) fn ready_range(m: &mut Machine, args: &Args) -> Result<Flow> {
    mark(
        m,
        args,
        m.number(args, "partition_low")?..=m.number(args, "partition_high")?,
    )
}

pub(crate) fn ready_list(m: &mut Machine, args: &Args) -> Result<Flow> {
    mark(
        m,
        args,
        m.numbers(args, "partitions", m.natural(args, "length")? as usize)?
            .to_vec(),
    )
}

pub(crate) fn arrived(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::PARTITIONED_ARRIVED);
    let Some((
        slot,
        Request {
            active: Some(_), ..
        },
    )) = requests::request(m, args.handle("request"))
    else {
        return Ok(Flow::done());
    };
    let Some((turn, len)) =
        active(m, args).and_then(|(_, turn)| Some((turn, turn.end(m).receives.as_ref()?.len)))
    else {
        return m.refuse(
            rules::PARTITIONED_ARRIVED,
            "the request is no partitioned receive",
        );
    };
    let partition = m.index(args, "partition", len)?;
    m.watch_request(slot);
    let rule = if m.partitions.channels[turn.channel].prompt {
        rules::PROPOSED_PARTITIONED
    } else {
        rules::PARTITIONED_ARRIVED
    };
    let enabled = vec![(turn.enabling(m, partition), rule)];
    Ok(Flow::blocking(
        args,
        [m.begin(Rc::new(Arrival(turn, partition)), enabled)],
    ))
}
