//! The collectives that move data without combining it, on groups and on neighborhoods.

use super::buffers::{Data, Role, Side, Style};
use super::communicators::Teams;
use super::elements::Unit;
use super::layouts::{Layouts, Plan};
use super::requests::Operation;
use super::script::Script;
use super::sizes::common_multiple;
use super::topologies::{Edge, Neighborhood};
use crate::generate::features::{self, Call, Counts, Layout, RecvLayout, Size};

/// The procedure, and how it describes what is sent and what is received.
fn row(call: Call) -> (&'static str, Style, Style) {
    use Style::*;
    match call {
        Call::Gather => ("Gather", Plain, Plain),
        Call::Gatherv => ("Gatherv", Plain, V),
        Call::Scatter => ("Scatter", Plain, Plain),
        Call::Scatterv => ("Scatterv", V, Plain),
        Call::Allgather => ("Allgather", Plain, Plain),
        Call::Allgatherv => ("Allgatherv", Plain, V),
        Call::Alltoall => ("Alltoall", Plain, Plain),
        Call::Alltoallv => ("Alltoallv", V, V),
        Call::Alltoallw => ("Alltoallw", W, W),
        Call::NeighborAllgather => ("Neighbor_allgather", Plain, Plain),
        Call::NeighborAllgatherv => ("Neighbor_allgatherv", Plain, V),
        Call::NeighborAlltoall => ("Neighbor_alltoall", Plain, Plain),
        Call::NeighborAlltoallv => ("Neighbor_alltoallv", V, V),
        Call::NeighborAlltoallw => ("Neighbor_alltoallw", W, W),
        _ => ("", Plain, Plain),
    }
}

/// A call before it is known who sends what to whom.
pub(super) struct Exchange {
    call: Call,
    pub data: Data,
    plans: (Plan, Plan),
}

impl Exchange {
    /// `varies` says whether blocks may differ in size, and `sends` whether a send side is in use.
    pub fn new(s: &mut Script, call: Call, varies: bool, sends: bool) -> Exchange {
        let element = s.pick();
        let unit = Unit::new(s, element);
        let size: Size = s.pick();
        let reads_once = matches!(call, Call::Scatter | Call::Scatterv | Call::Bcast);
        let send = Side::plan(s, size, |s| {
            s.pick_if(|layout| sends && (layout != Layout::Repeating || !reads_once))
        });
        let recv = Side::plan(s, size, |s| s.pick::<RecvLayout>().layout());
        let block = size.block(s, element, common_multiple(send.granule(), recv.granule()));
        let counts = s.pick_if(|counts| {
            varies && block > 0 && (counts != Counts::SparseEmpty || row(call).1 == Style::W)
        });
        let value = if block > 0 {
            unit.value(s, None, false)
        } else {
            String::new()
        };
        Exchange {
            call,
            data: Data {
                unit,
                size,
                counts,
                block,
                value,
                empty: None,
            },
            plans: (send, recv),
        }
    }

    fn elements(&self, s: &Script, from: usize, to: usize, edge: usize) -> u64 {
        self.data.block * self.data.counts.factor(s, from, to, edge)
    }

    /// Declares both buffers, and gives the arguments up to those of the receive side.
    pub fn describe(mut self, s: &mut Script, roles: Vec<(Role, Role)>) -> Operation {
        let (name, send_style, recv_style) = row(self.call);
        let is_read = roles.iter().any(|(send, _)| matches!(send, Role::InPlace));
        let (sends, recvs) = roles.into_iter().unzip();
        let mut operation = Operation {
            name,
            ..Operation::default()
        };
        let send = Side {
            sends: true,
            style: send_style,
            plan: self.plans.0,
            roles: sends,
            is_read: true,
        };
        send.describe(s, &mut self.data, &mut operation);
        let recv = Side {
            sends: false,
            style: recv_style,
            plan: self.plans.1,
            roles: recvs,
            is_read,
        };
        recv.describe(s, &mut self.data, &mut operation);
        operation
    }
}

pub(super) fn bcast(s: &mut Script, teams: &Teams) -> Operation {
    let exchange = Exchange::new(s, Call::Bcast, false, true);
    let (roots, root) = teams.roots(s);
    let block = exchange.data.block;
    let mut operation =
        exchange.describe(s, vec![(Role::one(block), Role::one(block)); roots.len()]);
    // The root takes its buffer, count and datatype from the send side, and the others from the
    // receive side.
    let both = std::mem::take(&mut operation.args);
    let (sending, receiving) = both.split_at(both.len() / 2);
    let operand = |expression: &String| {
        if expression.contains('?') {
            format!("({expression})")
        } else {
            expression.clone()
        }
    };
    for (at_root, elsewhere) in sending.iter().zip(receiving) {
        operation.args.push(s.each(|rank| {
            operand(if roots[rank] == rank {
                at_root
            } else {
                elsewhere
            })
        }));
    }
    operation.args.extend([root, teams.name.clone()]);
    Operation {
        name: "Bcast",
        ..operation
    }
}

/// A gather or a scatter.
pub(super) fn rooted(s: &mut Script, call: Call, teams: &Teams) -> Operation {
    let in_place = !teams.is_inter && s.has(features::IN_PLACE);
    let exchange = Exchange::new(
        s,
        call,
        matches!(call, Call::Gatherv | Call::Scatterv),
        true,
    );
    let (roots, root) = teams.roots(s);
    let share = |rank: usize| exchange.elements(s, rank, rank, 0);
    let roles = |rank: usize| {
        let all = || Role::many(teams.peers(rank).iter().map(|&peer| share(peer)).collect());
        let (own, all) = match roots[rank] {
            root if root == rank && teams.is_inter => (Role::Unused, all()),
            root if root == rank && in_place => (Role::InPlace, all()),
            root if root == rank => (Role::one(share(rank)), all()),
            root if teams.is_inter && teams.team(root) == teams.team(rank) => {
                (Role::Bystander, Role::Bystander)
            }
            _ => (Role::one(share(rank)), Role::Unused),
        };
        if matches!(call, Call::Gather | Call::Gatherv) {
            (own, all)
        } else {
            (all, own)
        }
    };
    let roles = (0..s.ranks()).map(roles).collect();
    let mut operation = exchange.describe(s, roles);
    operation.args.extend([root, teams.name.clone()]);
    operation
}

/// An allgather or an alltoall.
pub(super) fn dense(s: &mut Script, call: Call, teams: &Teams) -> Operation {
    let in_place = !teams.is_inter && s.has(features::IN_PLACE);
    let is_plain = matches!(call, Call::Allgather | Call::Alltoall);
    let gathers = matches!(call, Call::Allgather | Call::Allgatherv);
    let exchange = Exchange::new(s, call, !is_plain || teams.is_inter, !in_place);
    let elements = |from: usize, to: usize| {
        if is_plain {
            // The two directions of an inter-communicator may differ even in the plain forms.
            exchange.elements(s, teams.team(from), teams.team(from), 0)
        } else if gathers {
            exchange.elements(s, from, from, 0)
        } else if in_place {
            exchange.elements(s, from.min(to), from.max(to), 0)
        } else {
            exchange.elements(s, from, to, 0)
        }
    };
    let roles = |rank: usize| {
        let peers = teams.peers(rank).iter();
        let send = if in_place {
            Role::InPlace
        } else if gathers {
            Role::one(elements(rank, rank))
        } else {
            Role::many(peers.clone().map(|&peer| elements(rank, peer)).collect())
        };
        (
            send,
            Role::many(peers.map(|&peer| elements(peer, rank)).collect()),
        )
    };
    let roles = (0..s.ranks()).map(roles).collect();
    let mut operation = exchange.describe(s, roles);
    operation.args.push(teams.name.clone());
    operation
}

pub(super) fn neighbors(s: &mut Script, call: Call, around: &Neighborhood) -> Operation {
    let gathers = matches!(call, Call::NeighborAllgather | Call::NeighborAllgatherv);
    let exchange = Exchange::new(
        s,
        call,
        row(call).2 != Style::Plain && around.is_known,
        true,
    );
    let block = exchange.data.block;
    let elements = |edge: &Option<Edge>| match *edge {
        Some(Edge { from, .. }) if gathers => exchange.elements(s, from, from, 0),
        Some(Edge { from, to, number }) => exchange.elements(s, from, to, number),
        None => block,
    };
    let side = |edges: &[Option<Edge>]| Role::Blocks {
        blocks: edges.iter().map(elements).collect(),
        count: block,
    };
    let roles = |rank: usize| {
        let send = if gathers {
            Role::one(exchange.elements(s, rank, rank, 0))
        } else {
            side(&around.outgoing[rank])
        };
        (send, side(&around.incoming[rank]))
    };
    let roles = (0..s.ranks()).map(roles).collect();
    let mut operation = exchange.describe(s, roles);
    operation.args.push(around.teams.name.clone());
    operation
}
