//! Which process gets which node: the library's choice under `reorder` (8.5.1) and in the map
//! procedures (8.5.8).

use super::Topology;
use crate::allowed::Allowed;
use crate::communicators::{Comm, groups};
use crate::constants::UNDEFINED;
use crate::machine::{Args, Done, Flow, Joining, Machine, Result, Seat};
use crate::program::Arg;
use crate::rules;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// For each call of a map procedure that all processes make alike, the answers so far. The key is
/// the context, the call's arrays, and how often a process has made the same call before.
pub(crate) type Maps = HashMap<(usize, Vec<i64>, usize), HashMap<usize, i64>>;

/// Makes the communicator of a topology with `nodes` nodes.
pub(super) fn place(
    m: &mut Machine,
    seat: Seat,
    nodes: usize,
    reorder: bool,
    topology: Rc<Topology>,
) -> usize {
    let mut left = m.comms.group(seat.comm).to_vec();
    let members = if !reorder {
        left[..nodes].to_vec()
    } else if m.observation.is_none() {
        (0..nodes).map(|_| m.choices.take(&mut left)).collect()
    } else {
        let old = groups::places(&left);
        let seen = (0..left.len())
            .find_map(|member| m.observed_comm(m.entered(seat.of(member))?))
            .map(|comm| &comm.group);
        let legal = |group: &&Vec<u32>| {
            group.len() == nodes
                && group
                    .iter()
                    .filter(|rank| old.contains_key(rank))
                    .collect::<HashSet<_>>()
                    .len()
                    == nodes
        };
        seen.filter(legal)
            .cloned()
            .unwrap_or_else(|| left[..nodes].to_vec())
    };
    m.comms.add(members.into(), Some(topology))
}

struct Construction {
    slot: u32,
    nodes: usize,
    reorder: bool,
    topology: Rc<Topology>,
}

/// A constructor to which every process passes the whole topology, as these arrays.
pub(super) fn construct(
    m: &mut Machine,
    args: &Args,
    comm: Comm,
    nodes: usize,
    topology: Topology,
    arrays: [(&'static str, Vec<i64>); 2],
) -> Result<Flow> {
    let reorder = args.flag("reorder");
    m.cite(rules::TOPOLOGY_REORDER);
    m.cite_if(nodes < m.comms.group(comm).len(), rules::TOPOLOGY_FITS);
    let slot = args.slot(if args.has("comm_cart") {
        "comm_cart"
    } else {
        "comm_graph"
    });
    let finish = |mine: &Construction, m: &mut Machine, seat| -> Result<Done> {
        let context = m.shared(seat, |m| {
            Ok(place(
                m,
                seat,
                mine.nodes,
                mine.reorder,
                mine.topology.clone(),
            ))
        })?;
        m.put_comm(mine.slot, Some(*context))
    };
    let part = Joining::new(
        Construction {
            slot,
            nodes,
            reorder,
            topology: Rc::new(topology),
        },
        finish,
    );
    let part = arrays.into_iter().fold(part, |part, (name, values)| {
        part.same(rules::TOPOLOGY_SAME, name, Arg::Ints(values))
    });
    m.collective(
        args,
        comm,
        part.same(rules::TOPOLOGY_SAME, "reorder", Arg::Int(reorder.into())),
    )
}

/// The number of nodes, which may not exceed that of processes.
pub(super) fn fit(m: &Machine, comm: Comm, nodes: u64) -> Result<usize> {
    let size = m.comms.group(comm).len();
    m.require(nodes <= size as u64, rules::TOPOLOGY_FITS, || {
        format!("the topology has {nodes} nodes, and the group {size} processes")
    })?;
    Ok(nodes as usize)
}

/// A node that no other process has been given, or `MPI_UNDEFINED` while enough are left for the rest.
pub(super) fn map(
    m: &mut Machine,
    comm: Comm,
    nodes: usize,
    arrays: Vec<i64>,
    may_keep_ranks: bool,
) -> Result<Flow> {
    m.cite(rules::TOPOLOGY_MAP);
    let mut key = (comm.context, arrays, 0);
    while m
        .comms
        .maps
        .get(&key)
        .is_some_and(|given| given.contains_key(&comm.member))
    {
        key.2 += 1;
    }
    let spare = m.comms.group(comm).len() - nodes;
    let given = m.comms.maps.entry(key.clone()).or_default();
    let taken: HashSet<i64> = given.values().copied().collect();
    let mut options: Vec<i64> = (0..nodes as i64)
        .filter(|node| !taken.contains(node))
        .collect();
    options.extend(
        (given.values().filter(|&&node| node == UNDEFINED).count() < spare).then_some(UNDEFINED),
    );
    if may_keep_ranks && given.iter().all(|(&member, &node)| node == member as i64) {
        let own = comm.member as i64;
        if given.values().any(|&node| node >= nodes as i64) {
            options = vec![own];
        } else if comm.member >= nodes {
            options.push(own);
        }
    }
    let node = options[m.pick(
        &options
            .iter()
            .map(|&node| Allowed::Int(node))
            .collect::<Vec<_>>(),
    )?];
    m.comms
        .maps
        .entry(key)
        .or_default()
        .insert(comm.member, node);
    Ok(Flow::values([Allowed::Int(node)]))
}
