//! Sections 6.3 to 6.8: the barrier, and the collectives that copy data.

use super::plan::{Plan, Transfer};
use crate::constants::{PROC_NULL, ROOT};
use crate::machine::{Args, Flow, Machine, Region, Result};
use crate::{readings, rules};

/// The `len` blocks of the send or the receive buffer, as the plain, v or w form lays them out.
pub(crate) fn blocks(
    m: &mut Machine,
    args: &Args,
    sending: bool,
    len: usize,
) -> Result<Vec<Region>> {
    let [buffer, count, counts, displs, datatype, datatypes] = match sending {
        true => [
            "sendbuf",
            "sendcount",
            "sendcounts",
            "sdispls",
            "sendtype",
            "sendtypes",
        ],
        false => [
            "recvbuf",
            "recvcount",
            "recvcounts",
            "rdispls",
            "recvtype",
            "recvtypes",
        ],
    };
    if args.has(count) {
        let first = m.buffer(args, buffer, count, datatype)?;
        return (0..len as i128)
            .map(|k| first.items(k * i128::from(first.count), first.count))
            .collect();
    }
    let displs = if args.has(displs) { displs } else { "displs" };
    let arrays = [counts, displs];
    let counts = m.naturals(args, counts, len)?;
    let displs = m.numbers(args, displs, len)?;
    for array in arrays {
        m.use_array(args, array, len);
    }
    let placed = counts.into_iter().zip(displs);
    if args.has(datatype) {
        let datatype = m.committed(args, datatype)?;
        let origin = m.region(args, buffer, 0, datatype)?;
        return placed
            .map(|(count, &displ)| origin.items(displ, count))
            .collect();
    }
    let byte = m.basic(crate::platform::Basic::Byte);
    let origin = m.region(args, buffer, 0, byte)?;
    let handles = m.handles(args, datatypes, len)?;
    placed
        .zip(handles)
        .map(|((count, &displ), &handle)| {
            origin.part(displ.into(), count, m.committed_of(handle, datatypes)?)
        })
        .collect()
}

/// What a process is in a rooted call (6.2.3).
pub(super) struct Role {
    pub is_root: bool,
    /// The root as a member, if the process exchanges data with it. A root on an
    /// intra-communicator does so with itself.
    pub talks_to: Option<usize>,
}

impl Plan {
    pub(super) fn rooted(m: &mut Machine, args: &Args) -> Result<(Plan, Role)> {
        let comm = m.comm(args, "comm")?;
        let plan = Plan {
            root: Some(args.int("root")),
            ..Plan::new(m, comm)
        };
        let inter = m.comms.get(comm).is_inter();
        m.cite_if(inter, rules::INTER_ROOT);
        m.cited.insert(rules::COLLECTIVE_ROOT);
        let role = match args.int("root") {
            ROOT if inter => Role {
                is_root: true,
                talks_to: None,
            },
            PROC_NULL if inter => Role {
                is_root: false,
                talks_to: None,
            },
            _ => {
                let peers = m.comms.peers(comm);
                let root = peers.start + m.index(args, "root", peers.len())?;
                Role {
                    is_root: root == comm.member,
                    talks_to: Some(root),
                }
            }
        };
        if !role.is_root {
            m.cited.insert(rules::COLLECTIVE_INSIGNIFICANT);
        }
        Ok((plan, role))
    }
}

impl Role {
    /// At `MPI_PROC_NULL` the text waives the buffers, but not the count and the datatype.
    pub fn check_bystander(
        &self,
        m: &mut Machine,
        args: &Args,
        count: &str,
        datatype: &str,
    ) -> Result<()> {
        if !self.is_root && self.talks_to.is_none() {
            m.natural(args, count)?;
            m.committed(args, datatype)?;
        }
        Ok(())
    }
}

pub(crate) fn barrier(m: &mut Machine, args: &Args) -> Result<Flow> {
    let comm = m.comm(args, "comm")?;
    let rule = if m.comms.get(comm).is_inter() {
        rules::BARRIER_INTER
    } else {
        rules::BARRIER_SYNC
    };
    m.cite(rule);
    let synchronizes = (!m.is_dropped(rules::BARRIER_SYNC)).then_some(rule);
    Plan {
        synchronizes,
        ..Plan::new(m, comm)
    }
    .run(m, args)
}

pub(crate) fn bcast(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::BCAST);
    let (mut plan, role) = Plan::rooted(m, args)?;
    role.check_bystander(m, args, "count", "datatype")?;
    if role.is_root {
        plan.sends
            .push(m.buffer(args, "buffer", "count", "datatype")?);
    } else if let Some(root) = role.talks_to {
        plan.transfers.push(Transfer::copy(
            root,
            0,
            m.buffer(args, "buffer", "count", "datatype")?,
        ));
    }
    plan.run(m, args)
}

/// Block `j` of the receive buffer comes from block `block` of the `j`th peer.
fn receive_from_all(m: &mut Machine, args: &Args, plan: &mut Plan, block: usize) -> Result<()> {
    let peers = m.comms.peers(plan.comm);
    let regions = blocks(m, args, false, peers.len())?;
    plan.transfers = peers
        .zip(regions)
        .map(|(peer, into)| Transfer::copy(peer, block, into))
        .collect();
    Ok(())
}

/// The one block that a process gives to a gather. In place, it stands where it is to go.
fn send_one(m: &mut Machine, args: &Args, plan: &mut Plan, may_be_in_place: bool) -> Result<()> {
    let block = match may_be_in_place && plan.takes_in_place(m, args, "sendbuf") {
        true => plan.transfers[plan.comm.member].into.clone(),
        false => m.buffer(args, "sendbuf", "sendcount", "sendtype")?,
    };
    plan.sends.push(block);
    Ok(())
}

pub(crate) fn gather(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::GATHER);
    let (mut plan, role) = Plan::rooted(m, args)?;
    role.check_bystander(m, args, "sendcount", "sendtype")?;
    if role.is_root {
        receive_from_all(m, args, &mut plan, 0)?;
    }
    if role.talks_to.is_some() {
        send_one(m, args, &mut plan, role.is_root)?;
    }
    plan.run(m, args)
}

pub(crate) fn scatter(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::SCATTER);
    let (mut plan, role) = Plan::rooted(m, args)?;
    role.check_bystander(m, args, "recvcount", "recvtype")?;
    if role.is_root {
        plan.sends = blocks(m, args, true, m.comms.peers(plan.comm).len())?;
        if m.overlaps_itself(&plan.sends)? && !m.reads_as(readings::SCATTER_OVERLAP_ALLOWED) {
            m.require(
                false,
                rules::SCATTER_READ_ONCE,
                || "the blocks of the send buffer overlap",
            )?;
        }
    }
    if let Some(root) = role
        .talks_to
        .filter(|_| !(role.is_root && plan.takes_in_place(m, args, "recvbuf")))
    {
        let into = m.buffer(args, "recvbuf", "recvcount", "recvtype")?;
        plan.transfers
            .push(Transfer::copy(root, m.comms.rank(plan.comm), into));
    }
    plan.run(m, args)
}

pub(crate) fn allgather(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::ALLGATHER);
    let comm = m.comm(args, "comm")?;
    let mut plan = Plan::dense(m, comm);
    receive_from_all(m, args, &mut plan, 0)?;
    send_one(m, args, &mut plan, true)?;
    plan.run(m, args)
}

pub(crate) fn alltoall(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::ALLTOALL);
    let comm = m.comm(args, "comm")?;
    let mut plan = Plan::dense(m, comm);
    receive_from_all(m, args, &mut plan, m.comms.rank(comm))?;
    plan.sends = match plan.takes_in_place(m, args, "sendbuf") {
        true => plan
            .transfers
            .iter()
            .map(|transfer| transfer.into.clone())
            .collect(),
        false => blocks(m, args, true, plan.transfers.len())?,
    };
    plan.run(m, args)
}
