//! A neighborhood reduction: each incoming block is combined into what the receive buffer holds,
//! as `recv = recv ∘ incoming`, in the order of the sources.

use crate::collectives::plan::{Plan, Reduction};
use crate::collectives::{Op, blocks, takes};
use crate::datatypes::{Datatype, Recipe};
use crate::machine::{Args, Flow, Machine, Region, Result};
use crate::rules;
use crate::topologies::Neighborhood;

/// The operation works on basic elements, so a datatype has to have one kind. A predefined pair
/// counts as one.
fn check_datatype(m: &mut Machine, args: &Args, op: Op, datatype: &Datatype) -> Result<()> {
    m.cited.insert(rules::PROPOSED_NEIGHBOR_TYPES);
    match (datatype.uniform, op) {
        _ if datatype.size == 0 => Ok(()),
        _ if matches!(datatype.recipe, Recipe::Pair(..)) && matches!(op, Op::Predefined(_)) => {
            m.operation(args, datatype).map(drop)
        }
        (None, _) => m.refuse(
            rules::PROPOSED_NEIGHBOR_TYPES,
            "a datatype mixes basic types",
        ),
        (Some(basic), Op::Predefined(operation)) if !takes(operation, basic) => m.refuse(
            rules::PROPOSED_NEIGHBOR_TYPES,
            format!("{} does not take {}", op.name(), basic.name()),
        ),
        (Some(basic), _) => {
            let element = m.basic(basic);
            m.operation(args, &element).map(drop)
        }
    }
}

fn run(
    m: &mut Machine,
    args: &Args,
    neighborhood: Neighborhood,
    targets: Vec<Region>,
) -> Result<Flow> {
    let (op, plan) = (m.op(args)?, neighborhood.receive(targets));
    let mut kinds = Vec::new();
    for target in plan
        .transfers
        .iter()
        .map(|transfer| &transfer.into)
        .filter(|target| target.bytes() > 0)
    {
        m.require(
            !m.overlaps_itself([target])?,
            rules::WRITE_ONCE,
            || "one neighbor's block names a location twice",
        )?;
        kinds.push(target.datatype.uniform);
    }
    m.require(
        kinds.windows(2).all(|pair| pair[0] == pair[1]),
        rules::PROPOSED_NEIGHBOR_TYPES,
        || "the blocks differ in their basic type",
    )?;
    for region in plan
        .sends
        .iter()
        .chain(plan.transfers.iter().map(|transfer| &transfer.into))
        .filter(|region| region.bytes() > 0)
    {
        check_datatype(m, args, op, &region.datatype)?;
    }
    Plan {
        reduction: Some(Reduction {
            accumulates: true,
            ..Reduction::new(op)
        }),
        ..plan
    }
    .run(m, args)
}

/// One vector goes to every destination, and all that come in go into one.
pub(crate) fn reduce(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::PROPOSED_NEIGHBOR_REDUCE);
    let mut neighborhood = Neighborhood::of(m, args)?;
    neighborhood.send_one(m.buffer(args, "sendbuf", "count", "datatype")?)?;
    let targets = vec![m.buffer(args, "recvbuf", "count", "datatype")?; neighborhood.indegree()];
    run(m, args, neighborhood, targets)
}

/// The v and the w form.
pub(crate) fn reduce_blocks(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::PROPOSED_NEIGHBOR_REDUCE);
    let mut neighborhood = Neighborhood::of(m, args)?;
    neighborhood.send_blocks(m, args)?;
    let targets = blocks(m, args, false, neighborhood.indegree())?;
    run(m, args, neighborhood, targets)
}
