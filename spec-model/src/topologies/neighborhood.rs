//! Sections 8.6 to 8.8: the neighborhood collectives.
//!
//! A process has a block to send for each of its destinations, and one to receive for each of its
//! sources. What has to be worked out is which block of which neighbor fills each of those.

use super::arguments::topology;
use crate::collectives::{Blocks, Origin, Origins, Plan, Transfer, repeated};
use crate::machine::args::*;
use crate::machine::{Edge, Flow, Grid, Machine, Region, Result, Topology};
use crate::standard::constants::PROC_NULL;
use crate::standard::rules;
use smallvec::SmallVec;
use std::collections::{HashMap, HashSet, VecDeque};

/// The edges of one process, in the order of its blocks.
struct Edges {
    /// `None` where the neighbor is `MPI_PROC_NULL`, so that the block stays as it is.
    sources: SmallVec<[Option<Origin>; 6]>,
    /// Whether there is a neighbor to get the block.
    destinations: SmallVec<[bool; 16]>,
}

/// On a grid, each dimension has two blocks: first that of the negative side, then that of the
/// positive side. What a neighbor sends to its positive side arrives from the negative side, and
/// the other way round. That holds even where both sides are one process, as in a periodic
/// dimension of size 1 or 2 (8.6.2).
fn on_grid(grid: &Grid, rank: usize) -> Edges {
    let mut sources: SmallVec<[_; 6]> = SmallVec::new();
    for dimension in 0..grid.dimensions.len() {
        let to_negative = 2 * dimension;
        let to_positive = 2 * dimension + 1;
        let below = grid.shifted(rank, dimension, -1);
        let above = grid.shifted(rank, dimension, 1);
        sources.push(below.map(|member| Origin {
            member,
            block: to_positive,
        }));
        sources.push(above.map(|member| Origin {
            member,
            block: to_negative,
        }));
    }
    let destinations = sources.iter().map(Option::is_some).collect();
    Edges {
        sources,
        destinations,
    }
}

/// In a graph there may be several edges from one process to another. The first that the sender
/// lists goes with the first that the receiver lists, the second with the second, and so on (8.6.2).
/// A source that lists too few edges is left without a block.
fn in_graph(rank: usize, sources: &[i64], destinations_of: impl Fn(usize) -> Vec<i64>) -> Edges {
    // For each source, its blocks for this process that have not been paired yet.
    let mut unpaired: HashMap<usize, VecDeque<usize>> = HashMap::new();
    let mut origins = SmallVec::new();
    for &source in sources {
        if source == PROC_NULL {
            origins.push(None);
            continue;
        }
        let neighbor = source as usize;
        let blocks = unpaired.entry(neighbor).or_insert_with(|| {
            let theirs = destinations_of(neighbor);
            (0..theirs.len())
                .filter(|&block| theirs[block] == rank as i64)
                .collect()
        });
        origins.push(blocks.pop_front().map(|block| Origin {
            member: neighbor,
            block,
        }));
    }
    let destinations = destinations_of(rank)
        .iter()
        .map(|&other| other != PROC_NULL)
        .collect();
    Edges {
        sources: origins,
        destinations,
    }
}

/// A process's side of a neighborhood collective, while its arguments are being read.
pub(crate) struct Neighborhood {
    plan: Plan,
    edges: Edges,
}

impl Neighborhood {
    pub fn of(m: &mut Machine, comm: CommArg) -> Result<Neighborhood> {
        let (comm, topology) = topology(m, comm)?;
        let rank = comm.member;
        let edges = match &*topology {
            Topology::Cart(grid) => {
                m.cite(rules::NEIGHBOR_CART);
                on_grid(grid, rank)
            }
            // The one list of a node gives its sources and its destinations.
            Topology::Graph(nodes) => {
                let edges = in_graph(rank, &nodes[rank], |node| nodes[node].clone());
                for (&other, origin) in nodes[rank].iter().zip(&edges.sources) {
                    m.require(other == PROC_NULL || origin.is_some(), rules::NEIGHBOR_SYMMETRIC, || {
                        format!("there are more edges from {rank} to {other} than from {other} to {rank}")
                    })?;
                }
                edges
            }
            Topology::Distributed { nodes, .. } => {
                let ranks =
                    |edges: &[Edge]| edges.iter().map(|edge| edge.neighbor).collect::<Vec<_>>();
                in_graph(rank, &ranks(&nodes[rank].sources), |node| {
                    ranks(&nodes[node].destinations)
                })
            }
        };
        m.cite_if(
            edges.sources.iter().any(Option::is_none),
            rules::NEIGHBOR_NULL,
        );
        let mut seen = HashSet::new();
        let mut origins = edges.sources.iter().flatten();
        m.cite_if(
            !matches!(*topology, Topology::Cart(_))
                && origins.any(|origin| !seen.insert(origin.member)),
            rules::NEIGHBOR_MULTIPLE,
        );
        Ok(Neighborhood {
            plan: Plan::new(m, comm),
            edges,
        })
    }

    pub fn indegree(&self) -> usize {
        self.edges.sources.len()
    }

    /// Every process has one block, which goes to all of its destinations.
    pub fn send_one(&mut self, block: Region) -> Result<()> {
        let is_sent = self.edges.destinations.contains(&true);
        self.plan.sends = vec![if is_sent { block } else { block.items(0, 0)? }];
        for origin in self.edges.sources.iter_mut().flatten() {
            origin.block = 0;
        }
        Ok(())
    }

    /// Every process has a block for each destination. One that has no neighbor is not even read.
    pub fn send_blocks(&mut self, m: &mut Machine, send: Blocks) -> Result<()> {
        if let Blocks::Equal(first) = send
            && !self.edges.destinations.contains(&false)
        {
            let first = m.buffer(first)?;
            if let Some((all, shares)) = repeated(m, &first, self.edges.destinations.len()) {
                (self.plan.sends, self.plan.shares) = (vec![all], Some(shares));
                return Ok(());
            }
        }
        let mut blocks = send.regions(m, self.edges.destinations.len())?;
        for (block, &is_sent) in blocks.iter_mut().zip(&self.edges.destinations) {
            m.require_memory(block)?;
            if !is_sent {
                *block = block.items(0, 0)?;
            }
        }
        self.plan.sends = blocks;
        Ok(())
    }

    /// The plan that fills each of these blocks from its source.
    pub fn receive(mut self, blocks: Vec<Region>) -> Plan {
        for (origin, into) in self.edges.sources.into_iter().zip(blocks) {
            if let Some(origin) = origin {
                self.plan.transfers.push(Transfer::copy(origin, into));
            }
        }
        self.plan
    }

    fn run(mut self, m: &mut Machine, send: Blocks, receive: Blocks) -> Result<Flow> {
        if let (Blocks::Equal(sent), Blocks::Equal(received)) = (send, receive) {
            m.mention(rules::NEIGHBOR_SIGNATURE);
            self.plan.uniform = Some(Box::new([m.buffer(sent)?, m.buffer(received)?]));
        }
        let uniform = self.plan.uniform.as_deref();
        let together = uniform
            .filter(|_| self.edges.sources.iter().all(Option::is_some))
            .and_then(|[_, first]| repeated(m, first, self.indegree()));
        let blocks = match together {
            Some(_) => Vec::new(),
            None => receive.regions(m, self.indegree())?,
        };
        for block in blocks.iter().chain(uniform.into_iter().flatten()) {
            m.require_memory(block)?;
        }
        let plan = match together {
            Some((into, shares)) => {
                let origins = self
                    .edges
                    .sources
                    .iter()
                    .map(|it| it.expect("none is null"));
                let from = Origins::Listed(origins.collect());
                self.plan.transfers = vec![Transfer {
                    from,
                    into,
                    shares: Some(shares),
                }];
                self.plan
            }
            None => self.receive(blocks),
        };
        plan.run_between(m, send.buffer(), receive.buffer())
    }
}

fn gather_into(m: &mut Machine, send: Described, receive: Blocks, comm: CommArg) -> Result<Flow> {
    m.cite(rules::NEIGHBOR_ALLGATHER);
    let mut neighborhood = Neighborhood::of(m, comm)?;
    let block = m.buffer(send)?;
    m.require_memory(&block)?;
    neighborhood.send_one(block)?;
    neighborhood.run(m, Blocks::Equal(send), receive)
}

/// 8.6.1: each process sends one block to all of its destinations, and stores that of its `l`th
/// source as its block `l`.
pub(crate) fn neighbor_allgather(m: &mut Machine, a: MPI_Neighbor_allgather) -> Result<Flow> {
    let receive = Blocks::Equal(a.recvbuf.of(a.recvcount, a.recvtype));
    gather_into(m, a.sendbuf.of(a.sendcount, a.sendtype), receive, a.comm)
}

/// 8.6.1: the same with a count and a displacement for each source.
pub(crate) fn neighbor_allgatherv(m: &mut Machine, a: MPI_Neighbor_allgatherv) -> Result<Flow> {
    let receive = Blocks::Varying(a.recvbuf, a.recvcounts, a.displs, a.recvtype);
    gather_into(m, a.sendbuf.of(a.sendcount, a.sendtype), receive, a.comm)
}

fn exchange_blocks(m: &mut Machine, send: Blocks, receive: Blocks, comm: CommArg) -> Result<Flow> {
    m.cite(rules::NEIGHBOR_ALLTOALL);
    let mut neighborhood = Neighborhood::of(m, comm)?;
    neighborhood.send_blocks(m, send)?;
    neighborhood.run(m, send, receive)
}

/// 8.6.2: each process sends its block `k` to its `k`th destination, and fills its block `l` from
/// its `l`th source.
pub(crate) fn neighbor_alltoall(m: &mut Machine, a: MPI_Neighbor_alltoall) -> Result<Flow> {
    let send = Blocks::Equal(a.sendbuf.of(a.sendcount, a.sendtype));
    let receive = Blocks::Equal(a.recvbuf.of(a.recvcount, a.recvtype));
    exchange_blocks(m, send, receive, a.comm)
}

/// 8.6.2: the same with a count and a displacement for each neighbor.
pub(crate) fn neighbor_alltoallv(m: &mut Machine, a: MPI_Neighbor_alltoallv) -> Result<Flow> {
    let send = Blocks::Varying(a.sendbuf, a.sendcounts, a.sdispls, a.sendtype);
    let receive = Blocks::Varying(a.recvbuf, a.recvcounts, a.rdispls, a.recvtype);
    exchange_blocks(m, send, receive, a.comm)
}

/// 8.6.2: the same with a datatype for each neighbor too, and displacements in bytes.
pub(crate) fn neighbor_alltoallw(m: &mut Machine, a: MPI_Neighbor_alltoallw) -> Result<Flow> {
    let send = Blocks::General(a.sendbuf, a.sendcounts, a.sdispls, a.sendtypes);
    let receive = Blocks::General(a.recvbuf, a.recvcounts, a.rdispls, a.recvtypes);
    exchange_blocks(m, send, receive, a.comm)
}
