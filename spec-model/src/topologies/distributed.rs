//! Distributed graph topologies (8.5.4, 8.5.5).

use super::{Topology, placement};
use crate::allowed::Allowed;
use crate::constants::PROC_NULL;
use crate::machine::{Args, Done, Flow, Joining, Machine, Needs, Result, Seat};
use crate::program::Arg;
use crate::rules;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A neighbor with the weight of the edge, which is 0 if the graph has none.
pub(crate) type End = (i64, i64);

#[derive(Clone, Default)]
pub(crate) struct Node {
    pub sources: Vec<End>,
    pub destinations: Vec<End>,
}

struct Contribution {
    slot: u32,
    reorder: bool,
    weighted: bool,
    /// The process's own node, for the adjacent constructor.
    node: Option<Node>,
    /// Otherwise edges of any node, each with its source.
    edges: Vec<(i64, End)>,
    hints: Vec<(String, String)>,
}

/// Neighbors with their weights.
fn ends(
    m: &mut Machine,
    args: &Args,
    [ranks, weights]: [&str; 2],
    len: usize,
    size: usize,
) -> Result<Vec<End>> {
    let ranks = m.ends(args, ranks, len, size)?;
    let values = if *args.get(weights) == Arg::Unweighted {
        &vec![0; len][..]
    } else {
        m.numbers(args, weights, len)?
    };
    m.require(
        values.iter().all(|&weight| weight >= 0),
        rules::DIST_GRAPH_WEIGHTS,
        || format!("{weights} holds a negative weight"),
    )?;
    Ok(ranks.into_iter().zip(values.iter().copied()).collect())
}

fn construct(
    m: &mut Machine,
    args: &Args,
    weights: &str,
    node: Option<Node>,
    edges: Vec<(i64, End)>,
) -> Result<Flow> {
    m.cite(rules::TOPOLOGY_REORDER);
    let (comm, reorder, weighted) = (
        m.comm(args, "comm_old")?,
        args.flag("reorder"),
        *args.get(weights) != Arg::Unweighted,
    );
    m.cite_if(weighted, rules::DIST_GRAPH_WEIGHTS);
    let adjacent = node.is_some();
    let hints: BTreeMap<String, String> = args.hints().iter().cloned().collect();
    let part = Joining::new(
        Contribution {
            slot: args.slot("comm_dist_graph"),
            reorder,
            weighted,
            node,
            edges,
            hints: args.hints().into(),
        },
        finish,
    )
    .needs(|_, _, _| Needs::Everyone(rules::SYNC_DATA_FLOW))
    .same(rules::TOPOLOGY_SAME, "reorder", Arg::Int(reorder.into()))
    .same(
        rules::TOPOLOGY_SAME,
        "info",
        Arg::Info(Some(hints.into_iter().collect())),
    )
    .same(
        rules::DIST_GRAPH_WEIGHTS,
        "the graph",
        Arg::Text(if weighted { "weighted" } else { "unweighted" }.into()),
    );
    m.collective(
        args,
        comm,
        if adjacent {
            part.without_waiting()
        } else {
            part
        },
    )
}

pub(crate) fn dist_graph_create_adjacent(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::DIST_GRAPH_ADJACENT);
    let comm = m.comm_of_kind(args, "comm_old", false)?;
    let (size, indegree, outdegree) = (
        m.comms.group(comm).len(),
        m.natural(args, "indegree")?,
        m.natural(args, "outdegree")?,
    );
    let [first, second] =
        ["sourceweights", "destweights"].map(|name| *args.get(name) == Arg::Unweighted);
    m.require(
        first == second,
        rules::DIST_GRAPH_WEIGHTS,
        || "only one of the two arrays of weights is MPI_UNWEIGHTED",
    )?;
    let sources = ends(
        m,
        args,
        ["sources", "sourceweights"],
        indegree as usize,
        size,
    )?;
    let destinations = ends(
        m,
        args,
        ["destinations", "destweights"],
        outdegree as usize,
        size,
    )?;
    construct(
        m,
        args,
        "destweights",
        Some(Node {
            sources,
            destinations,
        }),
        Vec::new(),
    )
}

pub(crate) fn dist_graph_create(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::DIST_GRAPH);
    let comm = m.comm_of_kind(args, "comm_old", false)?;
    let (size, n) = (m.comms.group(comm).len(), m.natural(args, "n")? as usize);
    let (sources, degrees) = (
        m.ends(args, "sources", n, size)?,
        m.naturals(args, "degrees", n)?,
    );
    let destinations = ends(
        m,
        args,
        ["destinations", "weights"],
        degrees.iter().sum::<u64>() as usize,
        size,
    )?;
    let sources = sources
        .into_iter()
        .zip(degrees)
        .flat_map(|(source, degree)| std::iter::repeat_n(source, degree as usize));
    construct(
        m,
        args,
        "weights",
        None,
        sources.zip(destinations).collect(),
    )
}

fn finish(mine: &Contribution, m: &mut Machine, seat: Seat) -> Result<Done> {
    let context = m.shared(seat, |m| {
        let nodes = if mine.node.is_some() {
            adjacent_nodes(m, seat)?
        } else {
            gathered_nodes(m, seat)
        };
        Ok(placement::place(
            m,
            seat,
            nodes.len(),
            mine.reorder,
            Rc::new(Topology::Distributed {
                nodes,
                weighted: mine.weighted,
            }),
        ))
    })?;
    let done = m.put_comm(mine.slot, Some(*context))?;
    m.give_hints(mine.slot, &mine.hints);
    Ok(done)
}

fn all<'a>(m: &'a Machine, seat: Seat) -> impl Iterator<Item = &'a Contribution> {
    (0..m.comms.group(seat.comm).len()).filter_map(move |member| m.brought(seat.of(member)))
}

fn adjacent_nodes(m: &Machine, seat: Seat) -> Result<Vec<Node>> {
    let nodes: Vec<Node> = all(m, seat)
        .filter_map(|theirs| theirs.node.clone())
        .collect();
    let mut surplus: BTreeMap<(i64, i64, i64), i64> = BTreeMap::new();
    for (node, rank) in nodes.iter().zip(0..) {
        node.destinations
            .iter()
            .for_each(|&(to, weight)| *surplus.entry((rank, to, weight)).or_default() += 1);
        node.sources
            .iter()
            .for_each(|&(from, weight)| *surplus.entry((from, rank, weight)).or_default() -= 1);
    }
    match surplus
        .into_iter()
        .find(|&((from, to, _), surplus)| surplus != 0 && from != PROC_NULL && to != PROC_NULL)
    {
        None => Ok(nodes),
        Some(((from, to, _), _)) => {
            let calls = [from, to].map(|rank| m.call_of(seat.of(rank as usize)));
            m.refuse_at(
                &calls,
                rules::DIST_GRAPH_ADJACENT,
                format!("the two ends do not list the same edges and weights from {from} to {to}"),
            )
        }
    }
}

/// The lists of each node, in an order of the library's choosing.
fn gathered_nodes(m: &mut Machine, seat: Seat) -> Vec<Node> {
    let mut nodes = vec![Node::default(); m.comms.group(seat.comm).len()];
    for &(from, (to, weight)) in all(m, seat).flat_map(|theirs| &theirs.edges) {
        usize::try_from(from)
            .into_iter()
            .for_each(|from| nodes[from].destinations.push((to, weight)));
        usize::try_from(to)
            .into_iter()
            .for_each(|to| nodes[to].sources.push((from, weight)));
    }
    if m.observation.is_none() {
        let mut order = |ends| m.choices.order(ends);
        return nodes
            .into_iter()
            .map(|node| Node {
                sources: order(node.sources),
                destinations: order(node.destinations),
            })
            .collect();
    }
    let sorted = |ends: &[End]| {
        ends.iter().fold(BTreeMap::new(), |mut counts, end| {
            *counts.entry(*end).or_insert(0) += 1;
            counts
        })
    };
    for seen in (0..nodes.len()).filter_map(|member| m.observed_comm(m.call_of(seat.of(member)))) {
        let Some(node) = usize::try_from(seen.rank)
            .ok()
            .and_then(|rank| nodes.get_mut(rank))
        else {
            continue;
        };
        for (ends, seen) in [
            (&mut node.sources, &seen.sources),
            (&mut node.destinations, &seen.destinations),
        ] {
            if sorted(ends) == sorted(seen) {
                ends.clone_from(seen);
            }
        }
    }
    nodes
}

fn own_node(m: &mut Machine, args: &Args) -> Result<(Node, bool)> {
    m.cite(rules::DIST_GRAPH_ADJACENT);
    let (comm, topology) = m.topology(args)?;
    if let Topology::Distributed { nodes, weighted } = &*topology {
        Ok((nodes[comm.member].clone(), *weighted))
    } else {
        m.other_kind()
    }
}

pub(crate) fn dist_graph_neighbors_count(m: &mut Machine, args: &Args) -> Result<Flow> {
    let (node, weighted) = own_node(m, args)?;
    Ok(Flow::values([
        Allowed::index(node.sources.len()),
        Allowed::index(node.destinations.len()),
        Allowed::flag(weighted),
    ]))
}

pub(crate) fn dist_graph_neighbors(m: &mut Machine, args: &Args) -> Result<Flow> {
    let (node, weighted) = own_node(m, args)?;
    let mut values = Vec::new();
    for (max, ends) in [
        ("maxindegree", node.sources),
        ("maxoutdegree", node.destinations),
    ] {
        let room = m.natural(args, max)? as usize;
        m.cite_if(room < ends.len(), rules::DIST_GRAPH_SHORT);
        values.push(Allowed::array(ends.iter().map(|end| end.0), room));
        values.push(Allowed::array(
            ends.iter().filter(|_| weighted).map(|end| end.1),
            room,
        ));
    }
    Ok(Flow::values(values))
}
