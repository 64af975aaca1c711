//! What the procedures of all three kinds of topology read from their arguments.

use crate::machine::args::*;
use crate::machine::{Comm, Flow, Machine, Result, Topology};
use crate::program::allowed::Allowed;
use crate::standard::constants::{self, PROC_NULL};
use crate::standard::{readings, rules};
use std::rc::Rc;

/// A communicator that has to have a topology.
pub(super) fn topology(m: &mut Machine, comm: CommArg) -> Result<(Comm, Rc<Topology>)> {
    let comm = m.comm(comm)?;
    match m.comms.get(comm).topology.clone() {
        Some(topology) => Ok((comm, topology)),
        None => m.refuse(rules::TOPOLOGY_KIND, "comm has no topology"),
    }
}

pub(super) fn other_kind<T>(m: &Machine) -> Result<T> {
    m.refuse(rules::TOPOLOGY_KIND, "comm has another kind of topology")
}

/// The ends of `len` edges, among `size` nodes.
pub(super) fn ends<'a>(m: &Machine, array: Ints<'a>, len: usize, size: usize) -> Result<&'a [i64]> {
    let ends = m.ints(array, len)?;
    let null_allowed = ends.contains(&PROC_NULL) && m.reads_as(readings::GRAPH_PROC_NULL);
    for &end in ends {
        let is_node = (0..size as i64).contains(&end) || end == PROC_NULL && null_allowed;
        m.require(is_node, rules::GRAPH_RANKS, || {
            format!(
                "{} holds {}, and there are {size} nodes",
                array.name,
                constants::spell(end)
            )
        })?;
    }
    Ok(ends)
}

/// An output array of `max` entries, which has to have room for all of `values`.
pub(super) fn whole_array(m: &Machine, max: Int, values: &[i64]) -> Result<Allowed> {
    let room = m.length(max)?;
    m.require(values.len() <= room, rules::TOPOLOGY_SHORT, || {
        format!(
            "{} is {room}, and there are {} entries",
            max.name,
            values.len()
        )
    })?;
    Ok(Allowed::array(values.iter().copied(), room))
}

/// 8.5.5: the kind of the communicator's topology, or `MPI_UNDEFINED` if it has none.
pub(crate) fn topo_test(m: &mut Machine, a: MPI_Topo_test) -> Result<Flow> {
    m.cite(rules::TOPOLOGY_KIND);
    let comm = m.comm(a.comm)?;
    let kind = match m.comms.get(comm).topology.as_deref() {
        None => constants::UNDEFINED,
        Some(Topology::Cart(_)) => constants::CART,
        Some(Topology::Graph(_)) => constants::GRAPH,
        Some(Topology::Distributed { .. }) => constants::DIST_GRAPH,
    };
    Ok(Flow::values([Allowed::Int(kind)]))
}
