//! Section 7.6.2: making an inter-communicator, and merging its groups.

use super::groups::places;
use crate::machine::args::*;
use crate::machine::{
    Chapter, Comm, Done, Flow, Joining, Machine, Needs, Result, Seat, Urge, Work,
};
use crate::p2p;
use crate::standard::rules;
use crate::sync::graph::Node;
use std::any::Any;
use std::cell::OnceCell;
use std::rc::Rc;

/// The chapter. It keeps the leaders that have not met their partner.
pub(crate) struct Leaders;

impl Chapter for Leaders {
    fn state(&self) -> Box<dyn Any> {
        Box::new(Vec::<Leader>::new())
    }
}

/// A leader that waits for the other's message on the peer communicator.
struct Leader {
    peer: Comm,
    /// The other's handle to that.
    partner: Comm,
    tag: i64,
    half: Rc<Half>,
}

/// One group's side of the operation.
struct Half {
    leader: Seat,
    /// The event "the whole remote group has entered".
    remote_entered: Node,
    /// The other leader, and the new context.
    link: OnceCell<(Seat, usize)>,
}

/// A process's wait for the remote group.
struct Connect {
    half: Rc<Half>,
    newintercomm: New,
}

impl Work for Connect {
    fn seats(&self) -> Vec<Seat> {
        let remote = self.half.link.get().map(|&(remote, _)| remote);
        remote.into_iter().chain([self.half.leader]).collect()
    }

    fn is_ready(&self, m: &Machine, urge: Urge) -> bool {
        self.half
            .link
            .get()
            .is_some_and(|&(remote, _)| urge == Urge::Can || m.is_full(remote))
    }

    fn finish(&self, m: &mut Machine) -> Result<Done> {
        let &(remote, context) = self.half.link.get().expect("the leaders have met");
        // Only the leaders know which group the other is.
        for leader in [self.half.leader, remote] {
            m.must_wait_for(m.call_of(leader), rules::SYNC_DATA_FLOW);
        }
        m.put_comm(self.newintercomm, Some(context), &[]);
        Ok(Done::default())
    }
}

/// 7.6.2: joins two disjoint groups. Each agrees on a leader, and the two leaders name each other
/// on a peer communicator, with one tag. Those arguments are significant only at the leaders.
pub(crate) fn intercomm_create(m: &mut Machine, a: MPI_Intercomm_create) -> Result<Flow> {
    m.cite(rules::INTERCOMM_CREATE);
    let local = m.intra_comm(a.local_comm)?;
    let leader = m.index(a.local_leader, m.comms.group(local).len())?;
    let seat = m.enter(
        local,
        Joining::idle().same_int(rules::INTERCOMM_CREATE, a.local_leader),
    )?;
    let half = m.shared(seat, |m| {
        Ok(Half {
            leader: seat.of(leader),
            remote_entered: m.graph.hub([].into(), 1),
            link: OnceCell::new(),
        })
    })?;
    if half.leader.member() == local.member {
        lead(m, &a, &half)?;
    }
    let local_part = m.begin_seat(seat, rules::SYNC_MAY);
    let enabled_by = vec![(half.remote_entered, rules::SYNC_MAY)];
    let connection = m.begin(
        Connect {
            half,
            newintercomm: a.newintercomm,
        },
        enabled_by,
    );
    Ok(Flow::blocking([local_part, connection]))
}

/// A leader meets the other, or waits for it.
fn lead(m: &mut Machine, a: &MPI_Intercomm_create, half: &Rc<Half>) -> Result<()> {
    let peer = m.comm(a.peer_comm)?;
    let tag = p2p::tag(m, a.tag)?;
    let peers = m.comms.peers(peer);
    let partner = Comm {
        member: peers.start + m.index(a.remote_leader, peers.len())?,
        ..peer
    };
    let their_rank = m.comms.members(peer.context)[partner.member];
    let local = m.comms.group(half.leader.comm).to_vec();
    m.require(
        !local.contains(&their_rank),
        rules::INTERCOMM_CREATE,
        || "the remote leader is in the local group",
    )?;
    m.graph
        .await_ranks(half.remote_entered, [their_rank].into());

    let waiting: &mut Vec<Leader> = m.states.get_mut();
    let Some(position) = waiting
        .iter()
        .position(|other| other.peer == partner && other.partner == peer)
    else {
        waiting.push(Leader {
            peer,
            partner,
            tag,
            half: half.clone(),
        });
        return Ok(());
    };
    let other = waiting.remove(position);
    let calls = [m.here(), m.call_of(other.half.leader)];
    m.require_at(tag == other.tag, &calls, rules::INTERCOMM_CREATE, || {
        format!("tag is {tag} here, but {} at rank {their_rank}", other.tag)
    })?;
    let remote = m.comms.group(other.half.leader.comm).to_vec();
    let in_remote = places(&remote);
    m.require_at(
        !local.iter().any(|rank| in_remote.contains_key(rank)),
        &calls,
        rules::INTERCOMM_CREATE,
        || "the groups overlap",
    )?;
    let context = m.comms.add_inter([&remote, &local]);
    for (mine, theirs) in [(half, &other.half), (&other.half, half)] {
        mine.link.get_or_init(|| (theirs.leader, context));
        m.graph
            .arrive(m.everyone(theirs.leader), mine.remote_entered);
    }
    Ok(())
}

/// What a process brings to a merge.
struct Merge {
    newintracomm: New,
    high: bool,
}

/// 7.6.2: an intra-communicator over both groups. The one that passes a false `high` comes first,
/// and either may if both pass the same.
pub(crate) fn intercomm_merge(m: &mut Machine, a: MPI_Intercomm_merge) -> Result<Flow> {
    m.cite(rules::INTERCOMM_MERGE);
    let comm = m.inter_comm(a.intercomm)?;
    // With a fixed way to break ties, one group knows the order without hearing from the other.
    let part = Joining::new(
        Merge {
            newintracomm: a.newintracomm,
            high: a.high.is_true(),
        },
        merge,
    )
    .needs(|_, _, _| Needs::Peers(rules::SYNC_DATA_FLOW))
    .without_waiting()
    .same_flag(rules::INTERCOMM_MERGE, a.high);
    m.collective(comm, part)
}

fn merge(mine: &Merge, m: &mut Machine, seat: Seat) -> Result<Done> {
    let context = m.shared(seat, |m| {
        let local = m.comms.group(seat.comm).to_vec();
        let remote = m.comms.remote(seat.comm).to_vec();
        let first_remote = seat.of(m.comms.peers(seat.comm).start);
        let is_tie = m
            .brought::<Merge>(first_remote)
            .is_some_and(|theirs| theirs.high == mine.high);
        let call = m.call_of(seat);
        let remote_first = if is_tie {
            m.chooser.remote_goes_first(call, &remote)
        } else {
            mine.high
        };
        let members = if remote_first {
            [remote, local]
        } else {
            [local, remote]
        };
        Ok(m.comms.add(members.concat().into(), None))
    })?;
    m.put_comm(mine.newintracomm, Some(*context), &[]);
    Ok(Done::default())
}
