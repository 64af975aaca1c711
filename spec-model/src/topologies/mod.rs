//! Chapter 8: process topologies, and the collectives over their neighborhoods.

mod cartesian;
mod dims;
mod distributed;
mod graph;
mod neighborhood;
mod placement;

pub(crate) use cartesian::{
    cart_coords, cart_create, cart_get, cart_map, cart_rank, cart_shift, cart_sub, cartdim_get,
};
pub(crate) use dims::dims_create;
pub(crate) use distributed::{
    dist_graph_create, dist_graph_create_adjacent, dist_graph_neighbors, dist_graph_neighbors_count,
};
pub(crate) use graph::{
    graph_create, graph_get, graph_map, graph_neighbors, graph_neighbors_count, graphdims_get,
};
pub(crate) use neighborhood::{Neighborhood, neighbor_allgather, neighbor_alltoall};
pub(crate) use placement::Maps;

use crate::allowed::Allowed;
use crate::communicators::Comm;
use crate::constants::{self, PROC_NULL};
use crate::machine::{Args, Flow, Machine, Result};
use crate::{readings, rules};
use std::rc::Rc;

pub(crate) enum Topology {
    Cart(cartesian::Grid),
    /// The neighbors of each node.
    Graph(Vec<Vec<i64>>),
    Distributed {
        nodes: Vec<distributed::Node>,
        weighted: bool,
    },
}

impl Machine<'_> {
    fn topology(&mut self, args: &Args) -> Result<(Comm, Rc<Topology>)> {
        let comm = self.comm(args, "comm")?;
        match self.comms.get(comm).topology.clone() {
            Some(topology) => Ok((comm, topology)),
            None => self.refuse(rules::TOPOLOGY_KIND, "comm has no topology"),
        }
    }

    fn other_kind<T>(&self) -> Result<T> {
        self.refuse(rules::TOPOLOGY_KIND, "comm has another kind of topology")
    }

    /// The ends of some edges, among `size` nodes.
    fn ends(&mut self, args: &Args, name: &str, len: usize, size: usize) -> Result<Vec<i64>> {
        let ends = self.ints(args, name, len)?;
        let null_allowed = ends.contains(&PROC_NULL) && self.reads_as(readings::GRAPH_PROC_NULL);
        match ends
            .iter()
            .find(|&&end| !((0..size as i64).contains(&end) || end == PROC_NULL && null_allowed))
        {
            Some(&end) => self.refuse(
                rules::GRAPH_RANKS,
                format!(
                    "{name} holds {}, and there are {size} nodes",
                    constants::spell(end)
                ),
            ),
            None => Ok(ends.into()),
        }
    }

    /// An output array that has to have room for all of `values`.
    fn whole_array(
        &self,
        args: &Args,
        max: &str,
        values: impl IntoIterator<Item = i64>,
    ) -> Result<Allowed> {
        let (values, room): (Vec<i64>, _) = (
            values.into_iter().collect(),
            self.natural(args, max)? as usize,
        );
        self.require(values.len() <= room, rules::TOPOLOGY_SHORT, || {
            format!("{max} is {room}, and there are {} entries", values.len())
        })?;
        Ok(Allowed::array(values, room))
    }
}

pub(crate) fn topo_test(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::TOPOLOGY_KIND);
    let comm = m.comm(args, "comm")?;
    Ok(Flow::values([Allowed::Int(
        match m.comms.get(comm).topology.as_deref() {
            None => constants::UNDEFINED,
            Some(Topology::Cart(_)) => constants::CART,
            Some(Topology::Graph(_)) => constants::GRAPH,
            Some(Topology::Distributed { .. }) => constants::DIST_GRAPH,
        },
    )]))
}
