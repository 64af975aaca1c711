//! Sections 6.9 to 6.11: the collectives that combine data.

use super::{Origins, Plan, Reduction, Shares, Transfer, arithmetic, concrete, operation};
use crate::machine::args::*;
use crate::machine::{Comm, Flow, Machine, Overlap, Region, Result};
use crate::standard::{readings, rules};
use crate::values::data::Data;
use std::ops::Range;

/// The arguments that all reductions have.
#[derive(Clone, Copy)]
struct Operands<'a> {
    sendbuf: Buffer<'a>,
    recvbuf: Buffer<'a>,
    datatype: DatatypeArg,
    op: OpArg,
}

macro_rules! operands {
    ($a:ident) => {
        Operands {
            sendbuf: $a.sendbuf,
            recvbuf: $a.recvbuf,
            datatype: $a.datatype,
            op: $a.op,
        }
    };
}

/// The region that has the count and the datatype of `vector`, and lies in a buffer.
fn vector_in(m: &mut Machine, buffer: Buffer, vector: &Region) -> Result<Region> {
    m.region(buffer, vector.count, vector.datatype.clone())
}

impl Operands<'_> {
    /// Reads the operation, for vectors of `count` elements. Also gives such a vector.
    fn reduction(self, m: &mut Machine, count: u64) -> Result<(Reduction, Region)> {
        let datatype = m.committed(self.datatype)?;
        let mut reduction = Reduction::new(operation(m, self.op, &datatype)?, self.datatype.handle);
        let vector = Region::nowhere(count, datatype)?;
        reduction.vector = Some(vector.clone());
        reduction.may_end_early =
            m.reads_as(readings::DATA_FLOW_ONLY) || m.is_dropped(rules::SYNC_REMARK_18);
        Ok((reduction, vector))
    }

    /// Adds the process's operand, which stands in the receive buffer if the call is in place.
    fn contribute(self, m: &mut Machine, plan: &mut Plan, vector: &Region) -> Result<()> {
        let buffer = if plan.takes_in_place(m, self.sendbuf) {
            self.recvbuf
        } else {
            self.sendbuf
        };
        plan.sends = vec![vector_in(m, buffer, vector)?];
        Ok(())
    }

    /// The process gets the reduction over these members.
    fn receive(
        self,
        m: &mut Machine,
        plan: &mut Plan,
        vector: &Region,
        members: Range<usize>,
    ) -> Result<()> {
        let into = vector_in(m, self.recvbuf, vector)?;
        plan.transfers = vec![Transfer {
            from: Origins::Members { members, block: 0 },
            into,
            shares: None,
        }];
        Ok(())
    }

    fn run(self, m: &mut Machine, mut plan: Plan, reduction: Reduction) -> Result<Flow> {
        plan.reduction = Some(Box::new(reduction));
        plan.run_between(m, self.sendbuf, self.recvbuf)
    }
}

/// 6.9.1: the root gets the vectors of its peers, combined element by element.
pub(crate) fn reduce(m: &mut Machine, a: MPI_Reduce) -> Result<Flow> {
    m.cite(rules::REDUCE);
    let operands = operands!(a);
    let (mut plan, role) = Plan::rooted(m, a.comm, a.root)?;
    let (reduction, vector) = operands.reduction(m, m.natural(a.count)?)?;
    match role.talks_to {
        Some(_) if role.is_root => operands.contribute(m, &mut plan, &vector)?,
        Some(_) => plan.sends = vec![vector_in(m, a.sendbuf, &vector)?],
        None => {}
    }
    if role.is_root {
        let peers = m.comms.peers(plan.comm);
        operands.receive(m, &mut plan, &vector, peers)?;
    }
    operands.run(m, plan, reduction)
}

/// 6.9.6: a reduce in which every process gets what a root would, and a whole group the same.
pub(crate) fn allreduce(m: &mut Machine, a: MPI_Allreduce) -> Result<Flow> {
    m.cite(rules::ALLREDUCE);
    let operands = operands!(a);
    let comm = m.comm(a.comm)?;
    let mut plan = Plan::dense(m, comm);
    let (mut reduction, vector) = operands.reduction(m, m.natural(a.count)?)?;
    reduction.identical = true;
    operands.contribute(m, &mut plan, &vector)?;
    operands.receive(m, &mut plan, &vector, m.comms.peers(comm))?;
    operands.run(m, plan, reduction)
}

fn plan_to_scatter(m: &mut Machine, comm: CommArg) -> Result<(Comm, Plan)> {
    m.cite(rules::REDUCE_SCATTER);
    let comm = m.comm(comm)?;
    let plan = Plan::dense(m, comm);
    m.cite_if(m.comms.is_inter(comm), rules::REDUCE_SCATTER_INTER);
    Ok((comm, plan))
}

/// Reduces the whole vectors, and gives each process of the local group its count of the result.
fn reduce_and_scatter(
    m: &mut Machine,
    operands: Operands,
    mut plan: Plan,
    counts: Shares,
) -> Result<Flow> {
    let rank = m.comms.rank(plan.comm);
    let peers = m.comms.peers(plan.comm);
    let (mut reduction, vector) = operands.reduction(m, counts.total())?;
    operands.contribute(m, &mut plan, &vector)?;
    operands.receive(m, &mut plan, &vector.items(0, counts.count(rank))?, peers)?;
    if plan.in_place {
        m.cite(rules::REDUCE_SCATTER_IN_PLACE);
        if !m.reads_as(readings::IN_PLACE_REST_KEPT) {
            plan.undefined = Some(Box::new((
                plan.sends[0].clone(),
                rules::REDUCE_SCATTER_IN_PLACE,
            )));
        }
    }
    reduction.skip = counts.start(rank) * vector.datatype.size;
    reduction.counts = Some(counts);
    operands.run(m, plan, reduction)
}

/// 6.10.1: a reduce whose result is scattered, `recvcount` elements to each process of the group.
pub(crate) fn reduce_scatter_block(m: &mut Machine, a: MPI_Reduce_scatter_block) -> Result<Flow> {
    let (comm, plan) = plan_to_scatter(m, a.comm)?;
    let counts = Shares::Equal {
        blocks: m.comms.group(comm).len(),
        each: m.natural(a.recvcount)?,
    };
    reduce_and_scatter(m, operands!(a), plan, counts)
}

/// 6.10.2: the same with a count for each process of the local group. A process may be in place
/// whether or not the others are.
pub(crate) fn reduce_scatter(m: &mut Machine, a: MPI_Reduce_scatter) -> Result<Flow> {
    let (comm, mut plan) = plan_to_scatter(m, a.comm)?;
    plan.in_place_together = false;
    if m.comms.is_inter(comm) && m.reads_as(readings::RECVCOUNTS_REMOTE) {
        return scatter_by_remote_counts(m, a, plan);
    }
    let size = m.comms.group(comm).len();
    let given = a.recvcounts.values.len();
    m.require(
        !m.comms.is_inter(comm) || m.is_live() || given >= size,
        rules::REDUCE_SCATTER_INTER,
        || format!("recvcounts has {given} entries, and the local group has {size} processes"),
    )?;
    let counts = Shares::of(m.naturals(a.recvcounts, size)?.iter().copied());
    m.use_array(a.recvcounts, size);
    reduce_and_scatter(m, operands!(a), plan, counts)
}

/// A proposal for 6.10.2: each group says how its own result is scattered over the other.
fn scatter_by_remote_counts(
    m: &mut Machine,
    a: MPI_Reduce_scatter,
    mut plan: Plan,
) -> Result<Flow> {
    let operands = operands!(a);
    let size = m.comms.peers(plan.comm).len();
    let given = a.recvcounts.values.len();
    m.require(
        m.is_live() || given >= size,
        rules::REDUCE_SCATTER_INTER,
        || format!("recvcounts has {given} entries, and the remote group has {size} processes"),
    )?;
    let counts = Shares::of(m.naturals(a.recvcounts, size)?.iter().copied());
    m.use_array(a.recvcounts, size);
    let total = counts.total();
    let (mut reduction, vector) = operands.reduction(m, total)?;
    operands.contribute(m, &mut plan, &vector)?;
    plan.sized_by_peers = Some(Box::new(vector_in(m, a.recvbuf, &vector.items(0, 0)?)?));
    plan.synchronizes = (total > 0).then_some(rules::SYNC_DATA_FLOW);
    reduction.counts = Some(counts);
    operands.run(m, plan, reduction)
}

/// What the two scans share: each process contributes a vector, on an intra-communicator.
fn begin_scan(
    m: &mut Machine,
    operands: Operands,
    count: Int,
    comm: CommArg,
) -> Result<(Plan, Reduction, Region)> {
    let comm = m.comm(comm)?;
    m.require(
        !m.comms.is_inter(comm),
        rules::SCAN_INTRA,
        || "comm is an inter-communicator",
    )?;
    let mut plan = Plan::new(m, comm);
    let (mut reduction, vector) = operands.reduction(m, m.natural(count)?)?;
    reduction.is_scan = true;
    operands.contribute(m, &mut plan, &vector)?;
    Ok((plan, reduction, vector))
}

/// 6.11.1: rank `i` gets the reduction over the ranks from 0 to `i`.
pub(crate) fn scan(m: &mut Machine, a: MPI_Scan) -> Result<Flow> {
    m.cite(rules::SCAN);
    let operands = operands!(a);
    let (mut plan, reduction, vector) = begin_scan(m, operands, a.count, a.comm)?;
    let rank = plan.comm.member;
    operands.receive(m, &mut plan, &vector, 0..rank + 1)?;
    operands.run(m, plan, reduction)
}

/// 6.11.2: rank `i` gets the reduction over the ranks below `i`. At rank 0 the receive buffer is
/// not significant, and its value is undefined unless the call is in place.
pub(crate) fn exscan(m: &mut Machine, a: MPI_Exscan) -> Result<Flow> {
    m.cite(rules::EXSCAN);
    let operands = operands!(a);
    let (mut plan, reduction, vector) = begin_scan(m, operands, a.count, a.comm)?;
    let rank = plan.comm.member;
    m.cite_if(rank == 0, rules::EXSCAN_FIRST);
    if rank > 0 {
        operands.receive(m, &mut plan, &vector, 0..rank)?;
    } else if !plan.in_place && !a.recvbuf.is_in_place() {
        // It need not be a buffer at all.
        let region = vector_in(m, a.recvbuf, &vector)?;
        if m.fits(&region) && !m.is_erased(rules::EXSCAN_FIRST) {
            plan.undefined = Some(Box::new((region, rules::EXSCAN_FIRST)));
        }
    }
    operands.run(m, plan, reduction)
}

/// 6.9.7: combines `inbuf`, as the left operand, into `inoutbuf`. No other process takes part.
pub(crate) fn reduce_local(m: &mut Machine, a: MPI_Reduce_local) -> Result<Flow> {
    m.cite(rules::REDUCE_LOCAL);
    let left = m.buffer(a.inbuf.of(a.count, a.datatype))?;
    let right = m.buffer(a.inoutbuf.of(a.count, a.datatype))?;
    let op = operation(m, a.op, &left.datatype)?;
    let footprint = m.footprint([&left], [&right], Overlap::Refused)?;
    m.require_distinct([a.inbuf, a.inoutbuf], left.bytes() == 0)?;
    m.require_free(&footprint)?;
    let mut both = Data::default();
    m.pack(&left, &mut both)?;
    m.pack(&right, &mut both)?;
    let operands = [(&both, 0), (&both, left.bytes())];
    let result = if m.is_live() {
        concrete::combine(
            m,
            op,
            (&left, a.datatype.handle),
            &operands,
            concrete::Order::default(),
        )?
    } else {
        arithmetic::combine(m, op, left.signature(), &operands)?
    };
    m.unpack(&right, &result, 0..right.bytes())?;
    m.watch(&footprint.buffers);
    m.release(&footprint);
    Ok(Flow::done())
}
