//! Graph topologies, of which every process knows the whole (8.5.3, 8.5.5, 8.5.8).

use super::arguments::{ends, other_kind, topology, whole_array};
use super::placement::{self, LeftOver, Whole};
use crate::machine::args::*;
use crate::machine::{Flow, Machine, Result, Topology};
use crate::program::allowed::Allowed;
use crate::standard::rules;

/// The neighbors of each node.
type Nodes = [Vec<i64>];

/// For each node, how many edges it and those before it have.
fn index(nodes: &Nodes) -> Vec<i64> {
    let mut total = 0;
    let mut index = Vec::new();
    for neighbors in nodes {
        total += neighbors.len() as i64;
        index.push(total);
    }
    index
}

/// The graph that some arguments describe.
fn given(
    m: &mut Machine,
    comm: CommArg,
    nnodes: Int,
    index: Ints,
    edges: Ints,
) -> Result<(Whole, Vec<Vec<i64>>)> {
    let comm = m.intra_comm(comm)?;
    let count = placement::fit(m, comm, m.natural(nnodes)?)?;
    let totals = m.naturals(index, count)?;
    m.require(
        totals.is_sorted(),
        rules::CALL_ARGUMENT,
        || "index decreases",
    )?;
    let edges = ends(
        m,
        edges,
        totals.last().map_or(0, |&total| total as usize),
        count,
    )?;
    let mut nodes = Vec::new();
    let mut start = 0;
    for end in totals {
        nodes.push(edges[start..end as usize].to_vec());
        start = end as usize;
    }
    let arrays = [("index", self::index(&nodes)), ("edges", edges.to_vec())];
    Ok((
        Whole {
            comm,
            nodes: count,
            arrays,
        },
        nodes,
    ))
}

/// An inquiry on a communicator that has to have such a graph.
fn inquire(
    m: &mut Machine,
    comm: CommArg,
    answer: impl FnOnce(&Machine, &Nodes) -> Result<Vec<Allowed>>,
) -> Result<Flow> {
    m.cite(rules::GRAPH);
    let (_, topology) = topology(m, comm)?;
    match &*topology {
        Topology::Graph(nodes) => Ok(Flow::values(answer(m, nodes)?)),
        _ => other_kind(m),
    }
}

/// 8.5.3: a communicator with a graph, whose edges stay as they are given. Processes that the graph
/// has no room for get a null handle.
pub(crate) fn graph_create(m: &mut Machine, a: MPI_Graph_create) -> Result<Flow> {
    m.cite(rules::GRAPH);
    let (whole, nodes) = given(m, a.comm_old, a.nnodes, a.index, a.edges)?;
    placement::construct(m, whole, Topology::Graph(nodes), a.reorder, a.comm_graph)
}

/// 8.5.8: the node that the library would give the caller in such a graph. The call is local.
pub(crate) fn graph_map(m: &mut Machine, a: MPI_Graph_map) -> Result<Flow> {
    let (whole, _) = given(m, a.comm, a.nnodes, a.index, a.edges)?;
    placement::map(m, whole, LeftOver::Undefined)
}

/// 8.5.5: the numbers of nodes and of edges.
pub(crate) fn graphdims_get(m: &mut Machine, a: MPI_Graphdims_get) -> Result<Flow> {
    inquire(m, a.comm, |_, nodes| {
        let edges = nodes.iter().map(Vec::len).sum();
        Ok(vec![Allowed::index(nodes.len()), Allowed::index(edges)])
    })
}

/// 8.5.5: the two arrays that the graph was made with.
pub(crate) fn graph_get(m: &mut Machine, a: MPI_Graph_get) -> Result<Flow> {
    inquire(m, a.comm, |m, nodes| {
        Ok(vec![
            whole_array(m, a.maxindex, &index(nodes))?,
            whole_array(m, a.maxedges, &nodes.concat())?,
        ])
    })
}

/// 8.5.5: the number of a node's neighbors, with repeats.
pub(crate) fn graph_neighbors_count(m: &mut Machine, a: MPI_Graph_neighbors_count) -> Result<Flow> {
    inquire(m, a.comm, |m, nodes| {
        let node = m.index(a.rank, nodes.len())?;
        Ok(vec![Allowed::index(nodes[node].len())])
    })
}

/// 8.5.5: a node's neighbors, in the order in which they were given.
pub(crate) fn graph_neighbors(m: &mut Machine, a: MPI_Graph_neighbors) -> Result<Flow> {
    inquire(m, a.comm, |m, nodes| {
        let node = m.index(a.rank, nodes.len())?;
        Ok(vec![whole_array(m, a.maxneighbors, &nodes[node])?])
    })
}
