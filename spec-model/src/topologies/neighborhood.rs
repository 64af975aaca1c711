//! Sections 8.6 to 8.8: the neighborhood collectives.

use super::Topology;
use crate::collectives::blocks;
use crate::collectives::plan::{Plan, Transfer};
use crate::machine::{Args, Flow, Machine, Region, Result};
use crate::rules;
use std::collections::HashMap;

/// The edges of one process, in the order of its blocks.
pub(crate) struct Neighborhood {
    pub plan: Plan,
    /// For each block received, the neighbor and which of its blocks that is.
    sources: Vec<Option<(usize, usize)>>,
    /// For each block sent, whether there is a neighbor to get it.
    destinations: Vec<bool>,
}

/// Pairs each edge into `rank` with the sender's edge that is as far down among those between the two.
fn pair_up(
    rank: usize,
    sources: &[i64],
    destinations_of: impl Fn(usize) -> Vec<i64>,
) -> Vec<Option<(usize, usize)>> {
    let mut blocks_of = HashMap::new();
    let pair = |&source: &i64| {
        let source = usize::try_from(source).ok()?;
        let to_me = || {
            destinations_of(source)
                .into_iter()
                .zip(0..)
                .filter(move |&(to, _)| to == rank as i64)
                .map(|(_, block)| block)
        };
        Some((
            source,
            blocks_of.entry(source).or_insert_with(to_me).next()?,
        ))
    };
    sources.iter().map(pair).collect()
}

impl Neighborhood {
    pub fn of(m: &mut Machine, args: &Args) -> Result<Neighborhood> {
        let (comm, topology) = m.topology(args)?;
        let rank = comm.member;
        let ranks = |ends: &[(i64, i64)]| ends.iter().map(|end| end.0).collect::<Vec<_>>();
        let (sources, destinations): (Vec<_>, _) = match &*topology {
            Topology::Cart(grid) => {
                m.cite(rules::NEIGHBOR_CART);
                let side = |block: usize| {
                    Some((
                        grid.shifted(rank, block / 2, [-1, 1][block % 2])?,
                        block ^ 1,
                    ))
                };
                (0..2 * grid.0.len())
                    .map(|block| (side(block), side(block).is_some()))
                    .unzip()
            }
            Topology::Graph(nodes) => {
                let sources = pair_up(rank, &nodes[rank], |source| nodes[source].clone());
                let lopsided = nodes[rank]
                    .iter()
                    .zip(&sources)
                    .find(|(other, source)| **other >= 0 && source.is_none());
                if let Some((other, _)) = lopsided {
                    return m.refuse(rules::NEIGHBOR_SYMMETRIC, format!("there are more edges from {rank} to {other} than from {other} to {rank}"));
                }
                (
                    sources,
                    nodes[rank].iter().map(|&other| other >= 0).collect(),
                )
            }
            Topology::Distributed { nodes, .. } => (
                pair_up(rank, &ranks(&nodes[rank].sources), |source| {
                    ranks(&nodes[source].destinations)
                }),
                nodes[rank]
                    .destinations
                    .iter()
                    .map(|end| end.0 >= 0)
                    .collect::<Vec<_>>(),
            ),
        };
        let distinct: std::collections::HashSet<usize> =
            sources.iter().flatten().map(|source| source.0).collect();
        m.cite_if(sources.contains(&None), rules::NEIGHBOR_NULL);
        m.cite_if(
            distinct.len() < sources.iter().flatten().count()
                && !matches!(*topology, Topology::Cart(_)),
            rules::NEIGHBOR_MULTIPLE,
        );
        Ok(Neighborhood {
            plan: Plan::new(m, comm),
            sources,
            destinations,
        })
    }

    /// Every destination gets the same block.
    pub fn send_one(&mut self, block: Region) -> Result<()> {
        self.plan.sends = vec![if self.destinations.contains(&true) {
            block
        } else {
            block.items(0, 0)?
        }];
        self.sources
            .iter_mut()
            .flatten()
            .for_each(|source| source.1 = 0);
        Ok(())
    }

    pub fn send_blocks(&mut self, m: &mut Machine, args: &Args) -> Result<()> {
        let blocks = blocks(m, args, true, self.destinations.len())?;
        for block in &blocks {
            m.require_memory(block)?;
        }
        let blocks = blocks.into_iter().zip(&self.destinations);
        self.plan.sends = blocks
            .map(|(block, &sent)| if sent { Ok(block) } else { block.items(0, 0) })
            .collect::<Result<_>>()?;
        Ok(())
    }

    pub fn indegree(&self) -> usize {
        self.sources.len()
    }

    pub fn receive(self, blocks: Vec<Region>) -> Plan {
        let transfers = self
            .sources
            .into_iter()
            .zip(blocks)
            .filter_map(|(source, into)| {
                source.map(|(from, block)| Transfer::copy(from, block, into))
            });
        Plan {
            transfers: transfers.collect(),
            ..self.plan
        }
    }

    fn run(self, m: &mut Machine, args: &Args) -> Result<Flow> {
        let mut uniform = None;
        if args.has("recvcount") {
            m.cited.insert(rules::NEIGHBOR_SIGNATURE);
            uniform = Some([
                m.buffer(args, "sendbuf", "sendcount", "sendtype")?,
                m.buffer(args, "recvbuf", "recvcount", "recvtype")?,
            ]);
        }
        let blocks = blocks(m, args, false, self.indegree())?;
        for block in blocks.iter().chain(uniform.iter().flatten()) {
            m.require_memory(block)?;
        }
        Plan {
            uniform,
            ..self.receive(blocks)
        }
        .run(m, args)
    }
}

pub(crate) fn neighbor_allgather(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::NEIGHBOR_ALLGATHER);
    let mut neighborhood = Neighborhood::of(m, args)?;
    let block = m.buffer(args, "sendbuf", "sendcount", "sendtype")?;
    m.require_memory(&block)?;
    neighborhood.send_one(block)?;
    neighborhood.run(m, args)
}

pub(crate) fn neighbor_alltoall(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::NEIGHBOR_ALLTOALL);
    let mut neighborhood = Neighborhood::of(m, args)?;
    neighborhood.send_blocks(m, args)?;
    neighborhood.run(m, args)
}
