//! Section 7.6.2: making an inter-communicator, and merging its groups.

use super::Comm;
use crate::machine::{Args, Done, Flow, Joining, Machine, Needs, Result, Seat, Work};
use crate::program::{Arg, CallRef};
use crate::sync::graph::{Event, Node};
use crate::{p2p, rules};
use std::cell::OnceCell;
use std::rc::Rc;

/// A leader that waits for the other's message on the peer communicator.
pub(crate) struct Leader {
    peer: Comm,
    partner: usize,
    tag: i64,
    half: Rc<Half>,
}

/// One group's side of the operation.
struct Half {
    leader: Seat,
    /// "The whole remote group has entered."
    remote_entered: Node,
    /// The other leader, and the new context.
    link: OnceCell<(Seat, usize)>,
}

struct Connect {
    half: Rc<Half>,
    slot: u32,
}

impl Work for Connect {
    fn is_ready(&self, m: &Machine, early: bool) -> bool {
        self.half
            .link
            .get()
            .is_some_and(|&(remote, _)| early || m.is_full(remote))
    }

    fn finish(&self, m: &mut Machine) -> Result<Done> {
        let &(remote, context) = self.half.link.get().expect("the leaders have met");
        // Only the leaders know which group the other is.
        for leader in [self.half.leader, remote].map(|seat| m.call_of(seat)) {
            m.must_wait(m.graph.entry(leader), rules::SYNC_DATA_FLOW);
        }
        m.put_comm(self.slot, Some(context))
    }
}

pub(crate) fn intercomm_create(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::INTERCOMM_CREATE);
    let local = m.comm_of_kind(args, "local_comm", false)?;
    let leader = m.index(args, "local_leader", m.comms.group(local).len())?;
    let part = Joining::idle().same(
        rules::INTERCOMM_CREATE,
        "local_leader",
        Arg::Int(leader as i64),
    );
    let seat = m.enter(local, args.procedure, Rc::new(part))?;
    let half = m.shared(seat, |m| {
        Ok(Half {
            leader: seat.of(leader),
            remote_entered: m.graph.hub([].into(), 1),
            link: OnceCell::new(),
        })
    })?;
    if half.leader.member() == local.member {
        lead(m, args, &half)?;
    }
    let local_part = m.begin(Rc::new(seat), vec![(m.everyone(seat), rules::SYNC_MAY)]);
    let enabled = vec![(half.remote_entered, rules::SYNC_MAY)];
    let connection = m.begin(
        Rc::new(Connect {
            half,
            slot: args.slot("newintercomm"),
        }),
        enabled,
    );
    Ok(Flow::blocking(args, [local_part, connection]))
}

fn lead(m: &mut Machine, args: &Args, half: &Rc<Half>) -> Result<()> {
    let (peer, tag) = (m.comm(args, "peer_comm")?, p2p::tag(m, args, "tag")?);
    let partner =
        m.comms.peers(peer).start + m.index(args, "remote_leader", m.comms.peers(peer).len())?;
    let (rank, group) = (
        m.comms.get(peer).members[partner],
        m.comms.group(half.leader.comm).to_vec(),
    );
    m.require(
        !group.contains(&rank),
        rules::INTERCOMM_CREATE,
        || "the remote leader is in the local group",
    )?;
    m.graph.events[half.remote_entered as usize] = Event::Hub([rank].into());
    let names_me = |other: &Leader| {
        other.peer
            == Comm {
                member: partner,
                ..peer
            }
            && other.partner == peer.member
    };
    let Some(position) = m.comms.leaders.iter().position(names_me) else {
        m.comms.leaders.push(Leader {
            peer,
            partner,
            tag,
            half: half.clone(),
        });
        return Ok(());
    };
    let other = m.comms.leaders.remove(position);
    let calls: [CallRef; 2] = [m.here(), m.call_of(other.half.leader)];
    m.require_at(tag == other.tag, &calls, rules::INTERCOMM_CREATE, || {
        format!("tag is {tag} here, but {} at rank {rank}", other.tag)
    })?;
    let remote = m.comms.group(other.half.leader.comm).to_vec();
    let places = super::groups::places(&remote);
    m.require_at(
        !group.iter().any(|rank| places.contains_key(rank)),
        &calls,
        rules::INTERCOMM_CREATE,
        || "the groups overlap",
    )?;
    let context = m.comms.add_inter([&remote, &group]);
    for (mine, theirs) in [(half, &other.half), (&other.half, half)] {
        mine.link.get_or_init(|| (theirs.leader, context));
        m.graph
            .arrive(m.everyone(theirs.leader), mine.remote_entered);
    }
    Ok(())
}

pub(crate) fn intercomm_merge(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::INTERCOMM_MERGE);
    let (comm, high) = (m.comm_of_kind(args, "intercomm", true)?, args.flag("high"));
    // With a fixed way to break ties, one group knows the order without hearing from the other.
    let part = Joining::new((args.slot("newintracomm"), high), merge)
        .needs(|_, _, _| Needs::Peers(rules::SYNC_DATA_FLOW))
        .without_waiting();
    m.collective(
        args,
        comm,
        part.same(rules::INTERCOMM_MERGE, "high", Arg::Int(high.into())),
    )
}

fn merge(&(slot, high): &(u32, bool), m: &mut Machine, seat: Seat) -> Result<Done> {
    let context = m.shared(seat, |m| {
        let (local, remote) = (
            m.comms.group(seat.comm).to_vec(),
            m.comms.remote(seat.comm).to_vec(),
        );
        let tie = m
            .brought::<(u32, bool)>(seat.of(m.comms.peers(seat.comm).start))
            .is_some_and(|theirs| theirs.1 == high);
        let remote_first = match m.observed_comm(m.call_of(seat)) {
            _ if !tie => high,
            Some(seen) => seen.group.starts_with(&remote),
            None => m.choices.choose(2) == 1,
        };
        Ok(m.comms.add(
            if remote_first {
                [remote, local]
            } else {
                [local, remote]
            }
            .concat()
            .into(),
            None,
        ))
    })?;
    m.put_comm(slot, Some(*context))
}
