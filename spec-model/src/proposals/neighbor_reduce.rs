//! A neighborhood reduction: each incoming block is combined into what the receive buffer holds,
//! as `recv = recv ∘ incoming`, in the order of the sources.

use crate::collectives::{Blocks, Plan, Reduction, operation, takes};
use crate::machine::args::*;
use crate::machine::{Flow, Machine, Op, Region, Result};
use crate::program::Handle;
use crate::standard::constants::{Kind, Named};
use crate::standard::{readings, rules};
use crate::topologies::Neighborhood;
use crate::typemaps::{Datatype, Recipe};
use std::rc::Rc;

/// The operation works on basic elements, so a datatype has to have one kind. A predefined pair
/// counts as one.
fn check_datatype(m: &mut Machine, arg: OpArg, datatype: &Datatype) -> Result<()> {
    m.mention(rules::PROPOSED_NEIGHBOR_TYPES);
    let op = m.op(arg)?;
    if matches!(datatype.recipe, Recipe::Pair(..)) && matches!(op, Op::Predefined(_)) {
        operation(m, arg, datatype)?;
        return Ok(());
    }
    let Some(basic) = datatype.uniform else {
        return m.refuse(
            rules::PROPOSED_NEIGHBOR_TYPES,
            "a datatype mixes basic types",
        );
    };
    if matches!(op, Op::Predefined(predefined) if !takes(predefined, basic)) {
        return m.refuse(
            rules::PROPOSED_NEIGHBOR_TYPES,
            format!("{} does not take {}", op.name(), basic.name()),
        );
    }
    let element = m.basic(basic);
    operation(m, arg, &element)?;
    Ok(())
}

/// The plan that combines the block of each source into its target.
fn plan(
    m: &mut Machine,
    neighborhood: Neighborhood,
    targets: Vec<Region>,
    op: OpArg,
) -> Result<Plan> {
    let mut reduction = Reduction::new(m.op(op)?, Handle::Named(Named::Null(Kind::Datatype)));
    reduction.accumulates = true;
    reduction.first_overwrites = m.reads_as(readings::NEIGHBOR_OVERWRITES);
    reduction.is_unordered = m.reads_as(readings::NEIGHBOR_ANY_ORDER);
    let mut plan = neighborhood.receive(targets);
    let is_filled = |region: &&Region| region.bytes() > 0;
    let targets: Vec<&Region> = plan
        .transfers
        .iter()
        .map(|transfer| &transfer.into)
        .filter(is_filled)
        .collect();
    for &target in &targets {
        m.require(
            !m.overlaps_itself([target])?,
            rules::WRITE_ONCE,
            || "one neighbor's block names a location twice",
        )?;
    }
    if reduction.first_overwrites {
        let mut distinct = targets.clone();
        let identity = |it: &&Region| (it.at, it.count, Rc::as_ptr(&it.datatype));
        distinct.sort_by_key(identity);
        distinct.dedup_by_key(|it| identity(it));
        m.require(
            !m.overlaps_itself(distinct)?,
            rules::WRITE_ONCE,
            || "two neighbors' blocks overlap in part",
        )?;
    }
    let has_one_type = targets
        .windows(2)
        .all(|pair| pair[0].datatype.uniform == pair[1].datatype.uniform);
    m.require(
        has_one_type,
        rules::PROPOSED_NEIGHBOR_TYPES,
        || "the blocks differ in their basic type",
    )?;
    for region in plan.sends.iter().filter(is_filled).chain(targets) {
        check_datatype(m, op, &region.datatype)?;
    }
    plan.reduction = Some(Box::new(reduction));
    Ok(plan)
}

/// Would extend 8.6: one vector goes to every destination, and all that come in go into one.
pub(crate) fn neighbor_reduce(m: &mut Machine, a: MPIX_Neighbor_reduce) -> Result<Flow> {
    m.cite(rules::PROPOSED_NEIGHBOR_REDUCE);
    let mut neighborhood = Neighborhood::of(m, a.comm)?;
    neighborhood.send_one(m.buffer(a.sendbuf.of(a.count, a.datatype))?)?;
    let targets = vec![m.buffer(a.recvbuf.of(a.count, a.datatype))?; neighborhood.indegree()];
    plan(m, neighborhood, targets, a.op)?.run_between(m, a.sendbuf, a.recvbuf)
}

fn reduce_blocks(
    m: &mut Machine,
    send: Blocks,
    receive: Blocks,
    op: OpArg,
    comm: CommArg,
) -> Result<Flow> {
    m.cite(rules::PROPOSED_NEIGHBOR_REDUCE);
    let mut neighborhood = Neighborhood::of(m, comm)?;
    neighborhood.send_blocks(m, send)?;
    let targets = receive.regions(m, neighborhood.indegree())?;
    let plan = plan(m, neighborhood, targets, op)?;
    let overlaps = m.overlaps_itself(plan.transfers.iter().map(|it| &it.into))?;
    m.require(
        !(overlaps && m.reads_as(readings::NEIGHBOR_DISJOINT)),
        rules::WRITE_ONCE,
        || "two neighbors' blocks overlap",
    )?;
    plan.run_between(m, send.buffer(), receive.buffer())
}

/// Would extend 8.6: a block for each neighbor, as in `MPI_Neighbor_alltoallv`. The blocks that are
/// received may overlap each other.
pub(crate) fn neighbor_reducev(m: &mut Machine, a: MPIX_Neighbor_reducev) -> Result<Flow> {
    let send = Blocks::Varying(a.sendbuf, a.sendcounts, a.sdispls, a.sendtype);
    let receive = Blocks::Varying(a.recvbuf, a.recvcounts, a.rdispls, a.recvtype);
    reduce_blocks(m, send, receive, a.op, a.comm)
}

/// Would extend 8.6: the same with a datatype for each block, and displacements in bytes.
pub(crate) fn neighbor_reducew(m: &mut Machine, a: MPIX_Neighbor_reducew) -> Result<Flow> {
    let send = Blocks::General(a.sendbuf, a.sendcounts, a.sdispls, a.sendtypes);
    let receive = Blocks::General(a.recvbuf, a.recvcounts, a.rdispls, a.recvtypes);
    reduce_blocks(m, send, receive, a.op, a.comm)
}
