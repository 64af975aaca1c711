//! Graph topologies, of which every process knows the whole (8.5.3, 8.5.5, 8.5.8).

use super::{Topology, placement};
use crate::allowed::Allowed;
use crate::communicators::Comm;
use crate::machine::{Args, Flow, Machine, Result};
use crate::rules;

fn arrays(nodes: &[Vec<i64>]) -> [(&'static str, Vec<i64>); 2] {
    let index = nodes.iter().scan(0, |total, edges| {
        *total += edges.len() as i64;
        Some(*total)
    });
    [("index", index.collect()), ("edges", nodes.concat())]
}

fn given(m: &mut Machine, args: &Args, comm: &str) -> Result<(Comm, Vec<Vec<i64>>)> {
    let comm = m.comm_of_kind(args, comm, false)?;
    let nodes = placement::fit(m, comm, m.natural(args, "nnodes")?)?;
    let index = m.naturals(args, "index", nodes)?;
    m.require(
        index.is_sorted(),
        rules::CALL_ARGUMENT,
        || "index decreases",
    )?;
    let edges = m.ends(
        args,
        "edges",
        index.last().map_or(0, |&total| total as usize),
        nodes,
    )?;
    let starts = std::iter::once(&0).chain(&index);
    Ok((
        comm,
        starts
            .zip(&index)
            .map(|(&start, &end)| edges[start as usize..end as usize].into())
            .collect(),
    ))
}

fn inquire(
    m: &mut Machine,
    args: &Args,
    answer: impl FnOnce(&Machine, &[Vec<i64>]) -> Result<Vec<Allowed>>,
) -> Result<Flow> {
    m.cite(rules::GRAPH);
    if let Topology::Graph(nodes) = &*m.topology(args)?.1 {
        answer(m, nodes).map(Flow::values)
    } else {
        m.other_kind()
    }
}

pub(crate) fn graph_create(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::GRAPH);
    let (comm, nodes) = given(m, args, "comm_old")?;
    let arrays = arrays(&nodes);
    placement::construct(m, args, comm, nodes.len(), Topology::Graph(nodes), arrays)
}

pub(crate) fn graph_map(m: &mut Machine, args: &Args) -> Result<Flow> {
    let (comm, nodes) = given(m, args, "comm")?;
    let key = arrays(&nodes)
        .into_iter()
        .flat_map(|(_, values)| std::iter::once(-1).chain(values));
    placement::map(m, comm, nodes.len(), key.collect(), false)
}

pub(crate) fn graphdims_get(m: &mut Machine, args: &Args) -> Result<Flow> {
    inquire(m, args, |_, nodes| {
        Ok(vec![
            Allowed::index(nodes.len()),
            Allowed::index(nodes.iter().map(Vec::len).sum()),
        ])
    })
}

pub(crate) fn graph_get(m: &mut Machine, args: &Args) -> Result<Flow> {
    inquire(m, args, |m, nodes| {
        ["maxindex", "maxedges"]
            .into_iter()
            .zip(arrays(nodes))
            .map(|(max, (_, values))| m.whole_array(args, max, values))
            .collect()
    })
}

pub(crate) fn graph_neighbors_count(m: &mut Machine, args: &Args) -> Result<Flow> {
    inquire(m, args, |m, nodes| {
        Ok(vec![Allowed::index(
            nodes[m.index(args, "rank", nodes.len())?].len(),
        )])
    })
}

pub(crate) fn graph_neighbors(m: &mut Machine, args: &Args) -> Result<Flow> {
    inquire(m, args, |m, nodes| {
        Ok(vec![m.whole_array(
            args,
            "maxneighbors",
            nodes[m.index(args, "rank", nodes.len())?].clone(),
        )?])
    })
}
