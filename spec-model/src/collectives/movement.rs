//! Sections 6.3 to 6.8: the barrier, and the collectives that copy data.
//!
//! A process's *peers* are its group or, on an inter-communicator, the other group.

use super::{Blocks, Origin, Origins, Plan, Transfer};
use crate::machine::args::*;
use crate::machine::{Flow, Machine, Result};
use crate::standard::{readings, rules};

/// The block that a sender has if it has only one.
const ONLY: usize = 0;

/// Block `j` of the receive buffer comes from block `block` of the `j`th peer.
fn receive_from_all(m: &mut Machine, plan: &mut Plan, receive: Blocks, block: usize) -> Result<()> {
    let peers = m.comms.peers(plan.comm);
    let len = peers.len();
    let from = Origins::Members {
        members: peers,
        block,
    };
    plan.transfers = match receive.side_by_side(m, len)? {
        Some((into, shares)) => vec![Transfer {
            from,
            into,
            shares: Some(shares),
        }],
        None => {
            let blocks = receive.regions(m, len)?;
            Transfer::filling(m, from, blocks)
        }
    };
    Ok(())
}

/// The one block that a process gives to a gather in which it also receives. In place, the block
/// stands where it is to go.
fn send_own_block(m: &mut Machine, plan: &mut Plan, send: Described) -> Result<()> {
    let block = if plan.takes_in_place(m, send.buffer) {
        let member = plan.comm.member;
        match &plan.transfers[..] {
            [all] => all.place_of(member)?,
            each => each[member].into.clone(),
        }
    } else {
        m.buffer(send)?
    };
    plan.sends.push(block);
    Ok(())
}

/// 6.3: returns only after all peers have entered.
pub(crate) fn barrier(m: &mut Machine, a: MPI_Barrier) -> Result<Flow> {
    let comm = m.comm(a.comm)?;
    let rule = if m.comms.is_inter(comm) {
        rules::BARRIER_INTER
    } else {
        rules::BARRIER_SYNC
    };
    m.cite(rule);
    let mut plan = Plan::new(m, comm);
    if !m.is_dropped(rules::BARRIER_SYNC) {
        plan.synchronizes = Some(rule);
    }
    plan.run(m)
}

/// 6.4: the root's buffer is copied to each of its peers.
pub(crate) fn bcast(m: &mut Machine, a: MPI_Bcast) -> Result<Flow> {
    m.cite(rules::BCAST);
    let data = a.buffer.of(a.count, a.datatype);
    let (mut plan, role) = Plan::rooted(m, a.comm, a.root)?;
    role.check_bystander(m, data)?;
    if role.is_root {
        plan.sends.push(m.buffer(data)?);
    } else if let Some(root) = role.talks_to {
        let origin = Origin {
            member: root,
            block: ONLY,
        };
        plan.transfers = vec![Transfer::copy(origin, m.buffer(data)?)];
    }
    plan.run(m)
}

fn gather_into(
    m: &mut Machine,
    send: Described,
    receive: Blocks,
    root: Int,
    comm: CommArg,
) -> Result<Flow> {
    m.cite(rules::GATHER);
    let (mut plan, role) = Plan::rooted(m, comm, root)?;
    role.check_bystander(m, send)?;
    if role.is_root {
        receive_from_all(m, &mut plan, receive, ONLY)?;
    }
    match role.talks_to {
        Some(_) if role.is_root => send_own_block(m, &mut plan, send)?,
        Some(_) => plan.sends.push(m.buffer(send)?),
        None => {}
    }
    plan.run_between(m, send.buffer, receive.buffer())
}

/// 6.5: each peer of the root sends it one block, and the root stores them in the order of the
/// ranks. The receive arguments are significant only there.
pub(crate) fn gather(m: &mut Machine, a: MPI_Gather) -> Result<Flow> {
    let receive = Blocks::Equal(a.recvbuf.of(a.recvcount, a.recvtype));
    gather_into(
        m,
        a.sendbuf.of(a.sendcount, a.sendtype),
        receive,
        a.root,
        a.comm,
    )
}

/// 6.5: a gather in which the root gives a count and a displacement for each block.
pub(crate) fn gatherv(m: &mut Machine, a: MPI_Gatherv) -> Result<Flow> {
    let receive = Blocks::Varying(a.recvbuf, a.recvcounts, a.displs, a.recvtype);
    gather_into(
        m,
        a.sendbuf.of(a.sendcount, a.sendtype),
        receive,
        a.root,
        a.comm,
    )
}

fn scatter_from(
    m: &mut Machine,
    send: Blocks,
    receive: Described,
    root: Int,
    comm: CommArg,
) -> Result<Flow> {
    m.cite(rules::SCATTER);
    let (mut plan, role) = Plan::rooted(m, comm, root)?;
    role.check_bystander(m, receive)?;
    if role.is_root {
        plan.sends = send.regions(m, m.comms.peers(plan.comm).len())?;
        let is_fine =
            !m.overlaps_itself(&plan.sends)? || m.reads_as(readings::SCATTER_OVERLAP_ALLOWED);
        m.require(
            is_fine,
            rules::SCATTER_READ_ONCE,
            || "the blocks of the send buffer overlap",
        )?;
    }
    if let Some(root) = role.talks_to {
        let keeps_own_block = role.is_root && plan.takes_in_place(m, receive.buffer);
        if !keeps_own_block {
            let into = m.buffer(receive)?;
            let origin = Origin {
                member: root,
                block: m.comms.rank(plan.comm),
            };
            plan.transfers = vec![Transfer::copy(origin, into)];
        }
    }
    plan.run_between(m, send.buffer(), receive.buffer)
}

/// 6.6: the root sends its `j`th block to its peer of rank `j`. The send arguments are significant
/// only at the root.
pub(crate) fn scatter(m: &mut Machine, a: MPI_Scatter) -> Result<Flow> {
    let send = Blocks::Equal(a.sendbuf.of(a.sendcount, a.sendtype));
    scatter_from(
        m,
        send,
        a.recvbuf.of(a.recvcount, a.recvtype),
        a.root,
        a.comm,
    )
}

/// 6.6: a scatter in which the root gives a count and a displacement for each block.
pub(crate) fn scatterv(m: &mut Machine, a: MPI_Scatterv) -> Result<Flow> {
    let send = Blocks::Varying(a.sendbuf, a.sendcounts, a.displs, a.sendtype);
    scatter_from(
        m,
        send,
        a.recvbuf.of(a.recvcount, a.recvtype),
        a.root,
        a.comm,
    )
}

fn allgather_into(
    m: &mut Machine,
    send: Described,
    receive: Blocks,
    comm: CommArg,
) -> Result<Flow> {
    m.cite(rules::ALLGATHER);
    let comm = m.comm(comm)?;
    let mut plan = Plan::dense(m, comm);
    receive_from_all(m, &mut plan, receive, ONLY)?;
    send_own_block(m, &mut plan, send)?;
    plan.run_between(m, send.buffer, receive.buffer())
}

/// 6.7: a gather in which every process gets what a root would.
pub(crate) fn allgather(m: &mut Machine, a: MPI_Allgather) -> Result<Flow> {
    let receive = Blocks::Equal(a.recvbuf.of(a.recvcount, a.recvtype));
    allgather_into(m, a.sendbuf.of(a.sendcount, a.sendtype), receive, a.comm)
}

/// 6.7: an allgather in which each process gives a count and a displacement for each block.
pub(crate) fn allgatherv(m: &mut Machine, a: MPI_Allgatherv) -> Result<Flow> {
    let receive = Blocks::Varying(a.recvbuf, a.recvcounts, a.displs, a.recvtype);
    allgather_into(m, a.sendbuf.of(a.sendcount, a.sendtype), receive, a.comm)
}

fn exchange_blocks(m: &mut Machine, send: Blocks, receive: Blocks, comm: CommArg) -> Result<Flow> {
    m.cite(rules::ALLTOALL);
    let comm = m.comm(comm)?;
    let mut plan = Plan::dense(m, comm);
    receive_from_all(m, &mut plan, receive, m.comms.rank(comm))?;
    let peers = m.comms.peers(comm).len();
    if plan.takes_in_place(m, send.buffer()) {
        plan.sends = plan.transfers.iter().map(|it| it.into.clone()).collect();
        plan.shares = plan.transfers[0].shares.clone();
    } else if let Some((all, shares)) = send.side_by_side(m, peers)? {
        plan.sends = vec![all];
        plan.shares = Some(shares);
    } else {
        let blocks = send.regions(m, peers)?;
        plan.send_blocks(m, blocks);
    }
    plan.run_between(m, send.buffer(), receive.buffer())
}

/// 6.8: block `j` of rank `i` becomes block `i` of its peer of rank `j`. In place, the blocks are
/// sent from where their replacements arrive.
pub(crate) fn alltoall(m: &mut Machine, a: MPI_Alltoall) -> Result<Flow> {
    let send = Blocks::Equal(a.sendbuf.of(a.sendcount, a.sendtype));
    let receive = Blocks::Equal(a.recvbuf.of(a.recvcount, a.recvtype));
    exchange_blocks(m, send, receive, a.comm)
}

/// 6.8: an alltoall with a count and a displacement for each block, on both sides.
pub(crate) fn alltoallv(m: &mut Machine, a: MPI_Alltoallv) -> Result<Flow> {
    let send = Blocks::Varying(a.sendbuf, a.sendcounts, a.sdispls, a.sendtype);
    let receive = Blocks::Varying(a.recvbuf, a.recvcounts, a.rdispls, a.recvtype);
    exchange_blocks(m, send, receive, a.comm)
}

/// 6.8: the same with a datatype for each block too, and displacements in bytes.
pub(crate) fn alltoallw(m: &mut Machine, a: MPI_Alltoallw) -> Result<Flow> {
    let send = Blocks::General(a.sendbuf, a.sendcounts, a.sdispls, a.sendtypes);
    let receive = Blocks::General(a.recvbuf, a.recvcounts, a.rdispls, a.recvtypes);
    exchange_blocks(m, send, receive, a.comm)
}
