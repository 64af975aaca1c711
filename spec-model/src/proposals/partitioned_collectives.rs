//! Partitioned collectives: a partition arrives once all that contribute to it have marked that
//! partition ready. Initialization is collective, as for other persistent collectives.

use crate::communicators::Comm;
use crate::machine::{Args, Flow, Joining, Machine, Result};
use crate::partitioned::{self, End};
use crate::program::Arg;
use crate::rules;
use std::rc::Rc;

fn initialize(
    m: &mut Machine,
    args: &Args,
    comm: Comm,
    end: End,
    choice: (&'static str, Arg),
) -> Result<Flow> {
    let counts = ["partitions", "count"].map(|name| (name, args.get(name).clone()));
    let part = counts
        .into_iter()
        .chain([choice])
        .fold(Joining::idle(), |part, (name, value)| {
            part.same(rules::PROPOSED_PARTITIONED, name, value)
        });
    let seat = m.enter(comm, args.procedure, Rc::new(part))?;
    let channel = *m.shared(seat, |m| {
        Ok(m.partitions.open(m.comms.get(comm).members.clone(), true))
    })?;
    partitioned::attach(m, args, channel, comm.member, end)?;
    Ok(Flow::blocking(
        args,
        [m.begin(
            Rc::new(seat),
            vec![(m.everyone(seat), rules::PERSISTENT_INIT)],
        )],
    ))
}

pub(crate) fn bcast_init(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::PROPOSED_PARTITIONED);
    let comm = m.comm_of_kind(args, "comm", false)?;
    let (root, buffer) = (
        m.index(args, "root", m.comms.group(comm).len())?,
        partitioned::buffer(m, args, "buffer")?,
    );
    let end = if root == comm.member {
        End::sender(m, buffer)
    } else {
        End::receiver(m, buffer, root..root + 1)
    };
    initialize(m, args, comm, end, ("root", Arg::Int(root as i64)))
}

pub(crate) fn allreduce_init(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::PROPOSED_PARTITIONED);
    let comm = m.comm_of_kind(args, "comm", false)?;
    let (sends, receives) = (
        partitioned::buffer(m, args, "sendbuf")?,
        partitioned::buffer(m, args, "recvbuf")?,
    );
    let op = m.operation(args, &sends.whole.datatype)?;
    let end = End {
        sends: Some(sends),
        op: Some(op),
        ..End::receiver(m, receives, 0..m.comms.group(comm).len())
    };
    initialize(m, args, comm, end, ("op", Arg::Text(op.name().into())))
}
