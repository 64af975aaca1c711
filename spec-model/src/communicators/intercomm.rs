//! Section 7.6.2: making an inter-communicator, and merging its groups.

use super::constructors::among_group;
use super::groups::places;
use crate::machine::args::*;
use crate::machine::{
    Chapter, Comm, Done, Flow, Joining, Machine, Needs, Object, Result, Seat, Urge, Work,
};
use crate::p2p;
use crate::program::Arg;
use crate::standard::rules;
use crate::sync::graph::Node;
use std::any::Any;
use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

/// The chapter. It keeps the leaders that have not met their partner.
pub(crate) struct Leaders;

impl Chapter for Leaders {
    fn state(&self) -> Box<dyn Any> {
        Box::new(Vec::<Leader>::new())
    }
}

/// A leader that waits for the other's message.
struct Leader {
    meeting: Meeting,
    half: Rc<Half>,
}

/// How a leader reaches the other.
struct Meeting {
    peer: Comm,
    /// The other's handle to that.
    partner: Comm,
    /// As a message shows it.
    tag: String,
    /// The remote group, if the leader is told.
    remote: Option<Arc<[u32]>>,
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
    hints: Vec<(String, String)>,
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
        m.put_comm(self.newintercomm, Some(context), &self.hints);
        Ok(Done::default())
    }
}

/// 7.6.2: joins two disjoint groups. Each agrees on a leader, and the two leaders name each other
/// on a peer communicator, with one tag. Those arguments are significant only at the leaders.
pub(crate) fn intercomm_create(m: &mut Machine, a: MPI_Intercomm_create) -> Result<Flow> {
    m.cite(rules::INTERCOMM_CREATE);
    let local = m.intra_comm(a.local_comm)?;
    let leader = m.index(a.local_leader, m.comms.group(local).len())?;
    let mut meeting = None;
    if leader == local.member {
        let peer = m.comm(a.peer_comm)?;
        let tag = p2p::tag(m, a.tag)?.to_string();
        let peers = m.comms.peers(peer);
        let member = peers.start + m.index(a.remote_leader, peers.len())?;
        meeting = Some(Meeting {
            peer,
            partner: Comm { member, ..peer },
            tag,
            remote: None,
        });
    }
    connect(
        m,
        local,
        Joining::idle(),
        a.local_leader,
        meeting,
        a.newintercomm,
        &[],
    )
}

/// 7.6.2: the same for two groups without communicators, with these hints and this error handler.
/// All pass one tag. If either group is empty, the call is local and gives a null handle.
pub(crate) fn intercomm_create_from_groups(
    m: &mut Machine,
    a: MPI_Intercomm_create_from_groups,
) -> Result<Flow> {
    m.cite(rules::INTERCOMM_CREATE);
    let local = among_group(m, a.local_group, a.stringtag, a.errhandler)?;
    // Only the leader has to pass a remote group.
    let has_no_remote = m
        .group(a.remote_group)
        .is_ok_and(|remote| remote.is_empty());
    let Some(local) = local.filter(|_| !has_no_remote) else {
        m.put(a.newintercomm, Object::Null);
        return Ok(Flow::done());
    };
    let mut meeting = None;
    if m.index(a.local_leader, m.comms.group(local).len())? == local.member {
        let remote = m.group(a.remote_group)?;
        let member = remote[m.index(a.remote_leader, remote.len())?] as usize;
        // The leaders meet on a context of all processes that no communicator has.
        let context = m.comms.among_group((0..m.processes.len() as u32).collect());
        meeting = Some(Meeting {
            peer: Comm {
                context,
                member: m.rank,
            },
            partner: Comm { context, member },
            tag: format!("{:?}", a.stringtag),
            remote: Some(remote),
        });
    }
    let part = Joining::idle().same(
        rules::INTERCOMM_CREATE,
        "stringtag",
        Arg::Text(a.stringtag.into()),
    );
    connect(
        m,
        local,
        part,
        a.local_leader,
        meeting,
        a.newintercomm,
        a.info,
    )
}

/// Enters the local group's side of the operation. The leader has a `meeting`.
fn connect(
    m: &mut Machine,
    local: Comm,
    part: Joining<()>,
    leader: Int,
    meeting: Option<Meeting>,
    newintercomm: New,
    hints: Hints,
) -> Result<Flow> {
    if let Some(Meeting { partner, .. }) = meeting {
        let their_rank = m.comms.members(partner.context)[partner.member];
        m.require(
            !m.comms.group(local).contains(&their_rank),
            rules::INTERCOMM_CREATE,
            || "the remote leader is in the local group",
        )?;
    }
    let seat = m.enter(local, part.same_int(rules::INTERCOMM_CREATE, leader))?;
    let half = m.shared(seat, |m| {
        Ok(Half {
            leader: seat.of(leader.value as usize),
            remote_entered: m.graph.hub([].into(), 1),
            link: OnceCell::new(),
        })
    })?;
    if let Some(meeting) = meeting.filter(|_| half.leader.member() == local.member) {
        lead(m, meeting, &half)?;
    }
    let local_part = m.begin_seat(seat, rules::SYNC_MAY);
    let enabled_by = vec![(half.remote_entered, rules::SYNC_MAY)];
    let connection = m.begin(
        Connect {
            half,
            newintercomm,
            hints: hints.into(),
        },
        enabled_by,
    );
    Ok(Flow::blocking([local_part, connection]))
}

/// A leader meets the other, or waits for it.
fn lead(m: &mut Machine, meeting: Meeting, half: &Rc<Half>) -> Result<()> {
    let Meeting { peer, partner, .. } = meeting;
    let their_rank = m.comms.members(peer.context)[partner.member];
    let local = m.comms.group(half.leader.comm).to_vec();
    m.graph
        .await_ranks(half.remote_entered, [their_rank].into());

    let waiting: &mut Vec<Leader> = m.states.get_mut();
    let Some(position) = waiting
        .iter()
        .position(|other| other.meeting.peer == partner && other.meeting.partner == peer)
    else {
        waiting.push(Leader {
            meeting,
            half: half.clone(),
        });
        return Ok(());
    };
    let other = waiting.remove(position);
    let calls = [m.here(), m.call_of(other.half.leader)];
    let tags = [&meeting.tag, &other.meeting.tag];
    m.require_at(tags[0] == tags[1], &calls, rules::INTERCOMM_CREATE, || {
        format!(
            "tag is {} here, but {} at rank {their_rank}",
            tags[0], tags[1]
        )
    })?;
    let remote = m.comms.group(other.half.leader.comm).to_vec();
    let names = |meeting: &Meeting, group: &[u32]| {
        meeting.remote.as_deref().is_none_or(|told| told == group)
    };
    m.require_at(
        names(&meeting, &remote) && names(&other.meeting, &local),
        &calls,
        rules::INTERCOMM_CREATE,
        || "the remote group of one leader is not the local group of the other",
    )?;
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
