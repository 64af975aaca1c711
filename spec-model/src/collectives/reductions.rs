//! Sections 6.9 to 6.11: the collectives that combine data.

use super::plan::{Plan, Reduction, Transfer};
use super::{Op, arithmetic};
use crate::data::Data;
use crate::machine::{Args, Flow, Machine, Region, Result};
use crate::program::Arg;
use crate::{readings, rules};
use std::ops::Range;

impl Reduction {
    pub fn new(op: Op) -> Reduction {
        Reduction {
            op,
            vector: None,
            counts: Vec::new(),
            skip: 0,
            accumulates: false,
            identical: false,
            may_end_early: false,
        }
    }
}

/// Reads the operation, for vectors of `count` elements.
fn reduction(m: &mut Machine, args: &Args, count: u64) -> Result<(Reduction, Region)> {
    let datatype = m.committed(args, "datatype")?;
    let op = m.operation(args, &datatype)?;
    let vector = Region::nowhere(count, datatype)?;
    let may_end_early = m.reads_as(readings::DATA_FLOW_ONLY) || m.is_dropped(rules::SYNC_REMARK_18);
    Ok((
        Reduction {
            vector: Some(vector.clone()),
            may_end_early,
            ..Reduction::new(op)
        },
        vector,
    ))
}

fn at(m: &mut Machine, args: &Args, buffer: &str, vector: &Region) -> Result<Region> {
    m.region(args, buffer, vector.count, vector.datatype.clone())
}

/// Adds the process's operand, which stands in the receive buffer if the call is in place.
fn contribute(
    m: &mut Machine,
    args: &Args,
    plan: &mut Plan,
    vector: &Region,
    may_be_in_place: bool,
) -> Result<()> {
    let buffer = if may_be_in_place && plan.takes_in_place(m, args, "sendbuf") {
        "recvbuf"
    } else {
        "sendbuf"
    };
    plan.sends.push(at(m, args, buffer, vector)?);
    Ok(())
}

fn receive(
    m: &mut Machine,
    args: &Args,
    plan: &mut Plan,
    vector: &Region,
    from: Range<usize>,
) -> Result<()> {
    plan.transfers.push(Transfer {
        from,
        block: 0,
        into: at(m, args, "recvbuf", vector)?,
    });
    Ok(())
}

pub(crate) fn reduce(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::REDUCE);
    let (mut plan, role) = Plan::rooted(m, args)?;
    let (reduction, vector) = reduction(m, args, m.natural(args, "count")?)?;
    if role.talks_to.is_some() {
        contribute(m, args, &mut plan, &vector, role.is_root)?;
    }
    if role.is_root {
        let peers = m.comms.peers(plan.comm);
        receive(m, args, &mut plan, &vector, peers)?;
    }
    Plan {
        reduction: Some(reduction),
        ..plan
    }
    .run(m, args)
}

pub(crate) fn allreduce(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::ALLREDUCE);
    let comm = m.comm(args, "comm")?;
    let mut plan = Plan::dense(m, comm);
    let (reduction, vector) = reduction(m, args, m.natural(args, "count")?)?;
    contribute(m, args, &mut plan, &vector, true)?;
    receive(m, args, &mut plan, &vector, m.comms.peers(comm))?;
    Plan {
        reduction: Some(Reduction {
            identical: true,
            ..reduction
        }),
        ..plan
    }
    .run(m, args)
}

/// With equal blocks, and with counts.
pub(crate) fn reduce_scatter(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::REDUCE_SCATTER);
    let comm = m.comm(args, "comm")?;
    let mut plan = Plan {
        in_place_together: args.has("recvcount"),
        ..Plan::dense(m, comm)
    };
    let (size, rank, inter) = (
        m.comms.group(comm).len(),
        m.comms.rank(comm),
        m.comms.get(comm).is_inter(),
    );
    m.cite_if(inter, rules::REDUCE_SCATTER_INTER);
    let counts = if args.has("recvcount") {
        vec![m.natural(args, "recvcount")?; size]
    } else {
        let given = if let Arg::Ints(counts) = args.get("recvcounts") {
            counts.len()
        } else {
            0
        };
        m.require(!inter || given >= size, rules::REDUCE_SCATTER_INTER, || {
            format!("recvcounts has {given} entries, and the local group has {size} processes")
        })?;
        let counts = m.naturals(args, "recvcounts", size)?;
        m.use_array(args, "recvcounts", size);
        counts
    };
    let total = counts
        .iter()
        .fold(0u64, |total, &count| total.saturating_add(count));
    let (reduction, vector) = reduction(m, args, total)?;
    contribute(m, args, &mut plan, &vector, true)?;
    receive(
        m,
        args,
        &mut plan,
        &vector.items(0, counts[rank])?,
        m.comms.peers(comm),
    )?;
    if plan.in_place {
        m.cite(rules::REDUCE_SCATTER_IN_PLACE);
        if !m.reads_as(readings::IN_PLACE_REST_KEPT) {
            plan.spoils = Some((plan.sends[0].clone(), rules::REDUCE_SCATTER_IN_PLACE));
        }
    }
    let skip = counts[..rank].iter().sum::<u64>() * vector.datatype.size;
    Plan {
        reduction: Some(Reduction {
            counts,
            skip,
            ..reduction
        }),
        ..plan
    }
    .run(m, args)
}

fn prefix(m: &mut Machine, args: &Args, inclusive: bool) -> Result<Flow> {
    let comm = m.comm(args, "comm")?;
    m.require(
        !m.comms.get(comm).is_inter(),
        rules::SCAN_INTRA,
        || "comm is an inter-communicator",
    )?;
    let mut plan = Plan::new(m, comm);
    let (reduction, vector) = reduction(m, args, m.natural(args, "count")?)?;
    contribute(m, args, &mut plan, &vector, true)?;
    let end = comm.member + usize::from(inclusive);
    m.cite_if(end == 0, rules::EXSCAN_FIRST);
    if end > 0 {
        receive(m, args, &mut plan, &vector, 0..end)?;
    } else if !plan.in_place && *args.get("recvbuf") != Arg::InPlace {
        // Not significant, so it need not be a buffer at all.
        let region = at(m, args, "recvbuf", &vector)?;
        plan.spoils = m.fits(&region).then_some((region, rules::EXSCAN_FIRST));
    }
    Plan {
        reduction: Some(reduction),
        ..plan
    }
    .run(m, args)
}

pub(crate) fn scan(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::SCAN);
    prefix(m, args, true)
}

pub(crate) fn exscan(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::EXSCAN);
    prefix(m, args, false)
}

pub(crate) fn reduce_local(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::REDUCE_LOCAL);
    let (left, right) = (
        m.buffer(args, "inbuf", "count", "datatype")?,
        m.buffer(args, "inoutbuf", "count", "datatype")?,
    );
    let op = m.operation(args, &left.datatype)?;
    let footprint = m.footprint([&left], [&right], false)?;
    m.require_distinct([args.get("inbuf"), args.get("inoutbuf")], left.bytes() == 0)?;
    m.require_free(&footprint)?;
    let mut data = Data::default();
    m.pack(&left, &mut data)?;
    m.pack(&right, &mut data)?;
    let result = arithmetic::combine(
        m,
        op,
        left.signature(),
        &[(&data, 0), (&data, left.bytes())],
    )?;
    m.unpack(&right, &result, 0..right.bytes())?;
    m.watch(&footprint.buffers);
    m.release(&footprint);
    Ok(Flow::done())
}
