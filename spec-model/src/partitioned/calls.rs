//! The calls that make a channel's ends, mark partitions and wait for them.

use super::channels::{End, Envelope, Partitions, RECEIVER, SENDER, Turn, next_channel};
use crate::machine::args::*;
use crate::machine::{ActivityId, Completed, Flow, Machine, Result, Stop};
use crate::p2p;
use crate::program::Arg;
use crate::settings::limits;
use crate::standard::{constants, rules};

/// A buffer of `partitions` adjacent partitions, of which `first` describes one (4.2.3).
pub(crate) fn partitions(m: &mut Machine, partitions: Int, first: Described) -> Result<Partitions> {
    let len = m.natural(partitions)?;
    let count = m.natural(first.count)?;
    let datatype = m.committed(first.datatype)?;
    m.require(len > 0, rules::CALL_ARGUMENT, || "partitions cannot be 0")?;
    m.require(
        *first.buffer.pointer != Arg::Bottom,
        rules::PARTITIONED_ADDRESSES,
        || format!("{} is MPI_BOTTOM", first.buffer.name),
    )?;
    if len > limits::PARTITIONS {
        return Stop::input(format!(
            "a buffer can have at most {} partitions",
            limits::PARTITIONS
        ));
    }
    let whole = m.region(first.buffer, len.saturating_mul(count), datatype)?;
    Ok(Partitions {
        whole,
        len: len as usize,
    })
}

/// The channel that the current call joins, as the [`SENDER`] or the [`RECEIVER`]. It takes no wildcard.
fn channel(m: &mut Machine, side: usize, peer: Int, tag: Int, comm: CommArg) -> Result<usize> {
    m.cite(rules::PARTITIONED_DATA);
    let comm = m.comm(comm)?;
    let peers = m.comms.peers(comm);
    let mut members = [peers.start + m.index(peer, peers.len())?; 2];
    members[side] = comm.member;
    let tag = p2p::tag(m, tag)?;
    Ok(next_channel(
        m,
        Envelope {
            context: comm.context,
            members,
            tag,
        },
        side,
    ))
}

/// 4.2.1: a persistent request that sends a buffer in partitions. The call is local.
pub(crate) fn psend_init(m: &mut Machine, a: MPI_Psend_init) -> Result<Flow> {
    let channel = channel(m, SENDER, a.dest, a.tag, a.comm)?;
    let buffer = partitions(m, a.partitions, a.buf.of(a.count, a.datatype))?;
    End::sender(m, buffer).attach(m, channel, SENDER)?;
    Ok(Flow::done())
}

/// 4.2.1: the request that receives it. It may divide the buffer in another way.
pub(crate) fn precv_init(m: &mut Machine, a: MPI_Precv_init) -> Result<Flow> {
    let channel = channel(m, RECEIVER, a.source, a.tag, a.comm)?;
    let buffer = partitions(m, a.partitions, a.buf.of(a.count, a.datatype))?;
    let mut end = End::receiver(m, buffer, SENDER..SENDER + 1);
    end.envelope = Some((a.source.value, a.tag.value));
    end.attach(m, channel, RECEIVER)?;
    Ok(Flow::done())
}

/// The operation that a request stands for, if it is active.
fn activity(m: &Machine, request: RequestArg) -> Option<ActivityId> {
    let (_, request) = p2p::request(m, request)?;
    request.active
}

fn mark(
    m: &mut Machine,
    request: RequestArg,
    partitions: impl IntoIterator<Item = i64>,
) -> Result<Flow> {
    m.cite(rules::PARTITIONED_READY);
    let sending = |activity| {
        let turn = *m.work::<Turn>(activity)?;
        Some((activity, turn, turn.partitions_to_send(m)?))
    };
    let Some((activity, turn, len)) = activity(m, request).and_then(sending) else {
        return m.refuse(
            rules::PARTITIONED_READY,
            "the request is no partitioned send that has been started",
        );
    };
    for partition in partitions {
        if !(0..len as i64).contains(&partition) || turn.is_marked(m, partition as usize) {
            let partition = constants::spell(partition);
            return m.refuse(
                rules::PARTITIONED_READY,
                format!("partition {partition} does not exist, or is ready already"),
            );
        }
        turn.mark(m, activity, partition as usize)?;
    }
    Ok(Flow::done())
}

/// 4.2.1: the partition of a started send may be transferred, and is not changed any more.
pub(crate) fn pready(m: &mut Machine, a: MPI_Pready) -> Result<Flow> {
    mark(m, a.request, [a.partition.value])
}

/// 4.2.1: the same for the partitions from the low one to the high one, both included.
pub(crate) fn pready_range(m: &mut Machine, a: MPI_Pready_range) -> Result<Flow> {
    let low = m.number(a.partition_low)?;
    let high = m.number(a.partition_high)?;
    mark(m, a.request, low..=high)
}

/// 4.2.1: the same for each partition of a list.
pub(crate) fn pready_list(m: &mut Machine, a: MPI_Pready_list) -> Result<Flow> {
    let partitions = m.numbers(a.partitions, m.length(a.length)?)?;
    mark(m, a.request, partitions.iter().copied())
}

/// 4.2.2: whether a partition of a receive has arrived, so that it can be read. For a request that
/// is null or inactive, it has.
pub(crate) fn parrived(m: &mut Machine, a: MPI_Parrived) -> Result<Flow> {
    m.cite(rules::PARTITIONED_ARRIVED);
    let (Some(slot), Some(activity)) = (a.request.slot(), activity(m, a.request)) else {
        return Ok(Flow::done());
    };
    if m.work::<Completed>(activity).is_some() {
        return Ok(Flow::done());
    }
    let receiving = m
        .work::<Turn>(activity)
        .and_then(|turn| Some((*turn, turn.partitions_to_receive(m)?)));
    let Some((turn, len)) = receiving else {
        return m.refuse(
            rules::PARTITIONED_ARRIVED,
            "the request is no partitioned receive",
        );
    };
    let partition = m.index(a.partition, len)?;
    m.watch_request(slot);
    Ok(Flow::blocking([turn.await_arrival(m, partition)]))
}
