//! Distributed graph topologies (8.5.4, 8.5.5).

use super::arguments::{ends, other_kind, topology};
use super::placement;
use crate::machine::args::*;
use crate::machine::{
    Done, Edge, Explanation, Flow, Joining, Machine, Needs, Neighbors, Result, Seat, Topology,
};
use crate::program::Arg;
use crate::program::allowed::Allowed;
use crate::standard::constants::PROC_NULL;
use crate::standard::rules;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The part of the graph that one process gives.
enum Share {
    /// All edges of its own node.
    Adjacent(Neighbors),
    /// Edges of any nodes, each with its source.
    Edges(Vec<(i64, Edge)>),
}

/// What a process brings to a constructor.
struct Contribution {
    newcomm: New,
    reorder: bool,
    weighted: bool,
    share: Share,
    hints: Vec<(String, String)>,
}

/// `len` neighbors with their weights, among `size` nodes.
fn edges(m: &Machine, ranks: Ints, weights: Ints, len: usize, size: usize) -> Result<Vec<Edge>> {
    let neighbors = ends(m, ranks, len, size)?;
    let values = if weights.is_unweighted {
        &vec![0; len][..]
    } else {
        m.numbers(weights, len)?
    };
    m.require(
        values.iter().all(|&weight| weight >= 0),
        rules::DIST_GRAPH_WEIGHTS,
        || format!("{} holds a negative weight", weights.name),
    )?;
    Ok(neighbors
        .iter()
        .zip(values)
        .map(|(&neighbor, &weight)| Edge { neighbor, weight })
        .collect())
}

/// All processes agree on `reorder`, on the hints, and on whether there are weights (8.4, 8.5.4).
fn part(
    m: &mut Machine,
    share: Share,
    weights: Ints,
    info: Hints,
    reorder: Int,
    newcomm: New,
) -> Joining<Contribution> {
    let weighted = !weights.is_unweighted;
    m.cite(rules::TOPOLOGY_REORDER);
    m.cite_if(weighted, rules::DIST_GRAPH_WEIGHTS);
    let sorted: BTreeMap<String, String> = info.iter().cloned().collect();
    let kind = if weighted { "weighted" } else { "unweighted" };
    let mine = Contribution {
        newcomm,
        reorder: reorder.is_true(),
        weighted,
        share,
        hints: info.into(),
    };
    Joining::new(mine, finish)
        .needs(|_, _, _| Needs::Everyone(rules::SYNC_DATA_FLOW))
        .same_flag(rules::TOPOLOGY_SAME, reorder)
        .same(
            rules::TOPOLOGY_SAME,
            "info",
            Arg::Info(sorted.into_iter().collect()),
        )
        .same(
            rules::DIST_GRAPH_WEIGHTS,
            "the graph",
            Arg::Text(kind.into()),
        )
}

/// 8.5.4: each process lists the edges into and out of its own node, and both ends list each edge.
/// A library that keeps the ranks needs to hear from nobody.
pub(crate) fn dist_graph_create_adjacent(
    m: &mut Machine,
    a: MPI_Dist_graph_create_adjacent,
) -> Result<Flow> {
    m.cite(rules::DIST_GRAPH_ADJACENT);
    let comm = m.intra_comm(a.comm_old)?;
    let size = m.comms.group(comm).len();
    let indegree = m.length(a.indegree)?;
    let outdegree = m.length(a.outdegree)?;
    m.require(
        a.sourceweights.is_unweighted == a.destweights.is_unweighted,
        rules::DIST_GRAPH_WEIGHTS,
        || "only one of the two arrays of weights is MPI_UNWEIGHTED",
    )?;
    let share = Share::Adjacent(Neighbors {
        sources: edges(m, a.sources, a.sourceweights, indegree, size)?,
        destinations: edges(m, a.destinations, a.destweights, outdegree, size)?,
    });
    let part = part(
        m,
        share,
        a.destweights,
        a.info,
        a.reorder,
        a.comm_dist_graph,
    );
    m.collective(comm, part.without_waiting())
}

/// 8.5.4: any process gives any edges, as `n` sources with the number of destinations of each. So
/// a process knows its neighbors only once it has heard from all.
pub(crate) fn dist_graph_create(m: &mut Machine, a: MPI_Dist_graph_create) -> Result<Flow> {
    m.cite(rules::DIST_GRAPH);
    let comm = m.intra_comm(a.comm_old)?;
    let size = m.comms.group(comm).len();
    let n = m.length(a.n)?;
    let sources = ends(m, a.sources, n, size)?;
    let degrees = m.naturals(a.degrees, n)?;
    let destinations = edges(
        m,
        a.destinations,
        a.weights,
        degrees.iter().sum::<u64>() as usize,
        size,
    )?;
    let source_of_each = sources
        .iter()
        .zip(degrees)
        .flat_map(|(&source, degree)| std::iter::repeat_n(source, degree as usize));
    let edges = source_of_each.zip(destinations);
    let share = Share::Edges(edges.filter(|_| !m.is_erased(rules::DIST_GRAPH)).collect());
    let part = part(m, share, a.weights, a.info, a.reorder, a.comm_dist_graph);
    m.collective(comm, part)
}

fn finish(mine: &Contribution, m: &mut Machine, seat: Seat) -> Result<Done> {
    let context = m.shared(seat, |m| {
        let mut nodes = gather_nodes(m, seat);
        match mine.share {
            Share::Adjacent(_) => require_both_ends(m, seat, &nodes)?,
            Share::Edges(_) => {
                let calls = m.entered_calls(seat);
                m.chooser.order_neighbors(&calls, &mut nodes);
                m.explain(|m| {
                    Some(Explanation {
                        rule: rules::DIST_GRAPH,
                        calls: vec![m.call_of(seat)],
                        what: "lists the neighbors in an order of its own".into(),
                    })
                });
            }
        }
        let size = nodes.len();
        let topology = Topology::Distributed {
            nodes,
            weighted: mine.weighted,
        };
        Ok(placement::place(
            m,
            seat,
            size,
            mine.reorder,
            Rc::new(topology),
        ))
    })?;
    m.put_comm(mine.newcomm, Some(*context), &mine.hints);
    Ok(Done::default())
}

/// The edges of each node, from the shares of all processes.
fn gather_nodes(m: &Machine, seat: Seat) -> Vec<Neighbors> {
    let mut nodes = vec![Neighbors::default(); m.comms.group(seat.comm).len()];
    for other in m.seats(seat) {
        let theirs: &Contribution = m.brought(other).expect("everyone has entered");
        let edges = match &theirs.share {
            Share::Adjacent(own) => {
                nodes[other.member()] = own.clone();
                continue;
            }
            Share::Edges(edges) => edges,
        };
        for &(source, edge) in edges {
            if source != PROC_NULL {
                nodes[source as usize].destinations.push(edge);
            }
            if edge.neighbor != PROC_NULL {
                nodes[edge.neighbor as usize].sources.push(Edge {
                    neighbor: source,
                    ..edge
                });
            }
        }
    }
    nodes
}

/// Each edge is listed as often at its source as at its destination, with the same weight.
fn require_both_ends(m: &Machine, seat: Seat, nodes: &[Neighbors]) -> Result<()> {
    // By source, destination and weight: how much more often the source lists the edge.
    let mut surplus: BTreeMap<(i64, i64, i64), i64> = BTreeMap::new();
    for (node, rank) in nodes.iter().zip(0..) {
        for edge in &node.destinations {
            *surplus
                .entry((rank, edge.neighbor, edge.weight))
                .or_default() += 1;
        }
        for edge in &node.sources {
            *surplus
                .entry((edge.neighbor, rank, edge.weight))
                .or_default() -= 1;
        }
    }
    for ((from, to, _), surplus) in surplus {
        if surplus != 0 && from != PROC_NULL && to != PROC_NULL {
            let calls = [from, to].map(|rank| m.call_of(seat.of(rank as usize)));
            return m.refuse_at(
                &calls,
                rules::DIST_GRAPH_ADJACENT,
                format!("the two ends do not list the same edges and weights from {from} to {to}"),
            );
        }
    }
    Ok(())
}

/// The caller's node, and whether the graph has weights.
fn own_node(m: &mut Machine, comm: CommArg) -> Result<(Neighbors, bool)> {
    m.cite(rules::DIST_GRAPH_ADJACENT);
    let (comm, topology) = topology(m, comm)?;
    match &*topology {
        Topology::Distributed { nodes, weighted } => Ok((nodes[comm.member].clone(), *weighted)),
        _ => other_kind(m),
    }
}

/// 8.5.5: the numbers of the caller's edges in and out, and whether the graph has weights.
pub(crate) fn dist_graph_neighbors_count(
    m: &mut Machine,
    a: MPI_Dist_graph_neighbors_count,
) -> Result<Flow> {
    let (node, weighted) = own_node(m, a.comm)?;
    Ok(Flow::values([
        Allowed::index(node.sources.len()),
        Allowed::index(node.destinations.len()),
        Allowed::flag(weighted),
    ]))
}

/// 8.5.5: the caller's sources and destinations with their weights, as many as there is room for.
/// Their order is the same in every call.
pub(crate) fn dist_graph_neighbors(m: &mut Machine, a: MPI_Dist_graph_neighbors) -> Result<Flow> {
    let (node, weighted) = own_node(m, a.comm)?;
    let mut values = Vec::new();
    for (max, edges) in [
        (a.maxindegree, node.sources),
        (a.maxoutdegree, node.destinations),
    ] {
        let room = m.length(max)?;
        m.cite_if(room < edges.len(), rules::DIST_GRAPH_SHORT);
        let with_weights = if weighted { &edges[..] } else { &[] };
        values.push(Allowed::array(edges.iter().map(|edge| edge.neighbor), room));
        values.push(Allowed::array(
            with_weights.iter().map(|edge| edge.weight),
            room,
        ));
    }
    Ok(Flow::values(values))
}
