//! Partitioned collectives: a partition arrives once all that contribute to it have marked that
//! partition ready. Initialization is collective, as for other persistent collectives.

use crate::collectives::operation;
use crate::machine::args::*;
use crate::machine::{Comm, Flow, Joining, Machine, Result};
use crate::partitioned::{self, End};
use crate::program::Arg;
use crate::standard::rules;

/// All processes divide their buffers alike.
fn same_partitions(partitions: Int, count: Int) -> Joining<()> {
    Joining::idle()
        .same_int(rules::PROPOSED_PARTITIONED, partitions)
        .same_int(rules::PROPOSED_PARTITIONED, count)
}

fn initialize(m: &mut Machine, comm: Comm, part: Joining<()>, end: End) -> Result<Flow> {
    const PROMPT: bool = true;
    let seat = m.enter(comm, part)?;
    let ranks = m.comms.members(comm.context).clone();
    let channel = *m.shared(seat, |m| Ok(partitioned::open(m, ranks, PROMPT)))?;
    end.attach(m, channel, comm.member)?;
    Ok(Flow::blocking([m.begin_seat(seat, rules::PERSISTENT_INIT)]))
}

/// Would extend 4.2: a persistent broadcast whose root marks its partitions ready one by one.
pub(crate) fn pbcast_init(m: &mut Machine, a: MPIX_Pbcast_init) -> Result<Flow> {
    m.cite(rules::PROPOSED_PARTITIONED);
    let comm = m.intra_comm(a.comm)?;
    let root = m.index(a.root, m.comms.group(comm).len())?;
    let buffer = partitioned::partitions(m, a.partitions, a.buffer.of(a.count, a.datatype))?;
    let end = if root == comm.member {
        End::sender(m, buffer)
    } else {
        End::receiver(m, buffer, root..root + 1)
    };
    let part = same_partitions(a.partitions, a.count).same_int(rules::PROPOSED_PARTITIONED, a.root);
    initialize(m, comm, part, end)
}

/// Would extend 4.2: a persistent allreduce in which each partition is reduced on its own.
pub(crate) fn pallreduce_init(m: &mut Machine, a: MPIX_Pallreduce_init) -> Result<Flow> {
    m.cite(rules::PROPOSED_PARTITIONED);
    let comm = m.intra_comm(a.comm)?;
    let sends = partitioned::partitions(m, a.partitions, a.sendbuf.of(a.count, a.datatype))?;
    let receives = partitioned::partitions(m, a.partitions, a.recvbuf.of(a.count, a.datatype))?;
    let op = operation(m, a.op, &sends.whole.datatype)?;
    let mut end = End::receiver(m, receives, 0..m.comms.group(comm).len());
    end.sends = Some(sends);
    end.op = Some(op);
    let part = same_partitions(a.partitions, a.count).same(
        rules::PROPOSED_PARTITIONED,
        "op",
        Arg::Text(op.name().into()),
    );
    initialize(m, comm, part, end)
}
