//! Sections 7.4.2 and 7.4.3: duplicating a communicator, making one over a subgroup, and freeing one.

use super::groups::places;
use super::hints::{promises_order, promising_alike};
use crate::caching::{self, Copies};
use crate::machine::args::*;
use crate::machine::{Comm, Done, Flow, Joining, Machine, Needs, Object, Result, Seat, Status};
use crate::procedures::Form;
use crate::program::Arg;
use crate::standard::constants::Kind;
use crate::standard::rules;
use crate::{errors, p2p};
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

/// What a process brings to a duplication.
struct Duplicate {
    newcomm: New,
    hints: Vec<(String, String)>,
}

fn duplication(newcomm: New, hints: Hints) -> Joining<Duplicate> {
    Joining::new(
        Duplicate {
            newcomm,
            hints: hints.into(),
        },
        |mine, m, seat| {
            let context = *m.shared(seat, |m| Ok(m.comms.duplicate(seat.comm)))?;
            let comm = Comm {
                context,
                ..seat.comm
            };
            m.comms.set_hints(comm, &mine.hints);
            m.put(mine.newcomm, Object::Comm(comm));
            Ok(Done::with(Status::default()))
        },
    )
}

fn duplicate(m: &mut Machine, old: CommArg, hints: Hints, newcomm: New) -> Result<Flow> {
    let comm = m.comm(old)?;
    let copies = Copies::of(m, old.handle)?;
    let part = promising_alike(duplication(newcomm, hints), promises_order(hints));
    let flow = m.collective(comm, part)?;
    copies.attach(m, newcomm);
    if m.form() == Form::Nonblocking {
        m.put(newcomm, Object::PendingComm);
    }
    Ok(flow)
}

/// 7.4.2: a communicator with the same groups and topology, a context of its own, and no hints.
/// It gets the attributes that their copy functions give at the time of the call.
pub(crate) fn comm_dup(m: &mut Machine, a: MPI_Comm_dup) -> Result<Flow> {
    m.cite(rules::COMM_DUP);
    duplicate(m, a.comm, &[], a.newcomm)
}

/// 7.4.2: a duplicate that has these hints.
pub(crate) fn comm_dup_with_info(m: &mut Machine, a: MPI_Comm_dup_with_info) -> Result<Flow> {
    m.cite(rules::COMM_DUP);
    m.cite(rules::COMM_INFO);
    duplicate(m, a.comm, a.info, a.newcomm)
}

/// A group that has to lie within the communicator's local group.
fn subgroup(m: &mut Machine, group: GroupArg, comm: Comm) -> Result<Arc<[u32]>> {
    let group = m.group(group)?;
    let in_comm = places(m.comms.group(comm));
    m.require(
        group.iter().all(|rank| in_comm.contains_key(rank)),
        rules::COMM_CREATE,
        || "group has a process that comm lacks",
    )?;
    Ok(group)
}

/// What a process brings to `MPI_Comm_create`.
struct Create {
    newcomm: New,
    group: Arc<[u32]>,
    /// Equal for equal groups.
    identity: usize,
}

/// 7.4.2: a communicator over a subgroup, for its members; other callers get a null handle. On an
/// intra-communicator, processes may pass disjoint groups. On an inter-communicator each side
/// passes one, and the result joins the two unless one is empty.
pub(crate) fn comm_create(m: &mut Machine, a: MPI_Comm_create) -> Result<Flow> {
    m.cite(rules::COMM_CREATE);
    let comm = m.comm(a.comm)?;
    let group = subgroup(m, a.group, comm)?;
    let identity = m.comms.among(comm.context, group.clone());
    let mine = Create {
        newcomm: a.newcomm,
        group: group.clone(),
        identity,
    };
    if !m.comms.is_inter(comm) {
        return m.collective(comm, Joining::new(mine, create_intra).check(agree_on_group));
    }
    let members = Arg::Ints(group.iter().map(|&rank| rank.into()).collect());
    let mut part = Joining::new(mine, create_inter)
        .needs(|_, _, _| Needs::Peers(rules::SYNC_DATA_FLOW))
        .same(
            rules::COMM_CREATE,
            "group, in ranks of MPI_COMM_WORLD,",
            members,
        );
    // A member has to learn the remote group, but any one remote process could tell it.
    let has_one_informant = m.comms.peers(comm).len() == 1 && group.contains(&(m.rank as u32));
    if !has_one_informant {
        part = part.without_waiting();
    }
    m.collective(comm, part)
}

/// All members of the group that a process passes have to pass it too.
fn agree_on_group(mine: &Create, m: &Machine, seat: Seat) -> Result<()> {
    let in_comm = places(m.comms.group(seat.comm));
    for other in mine.group.iter().map(|rank| seat.of(in_comm[rank])) {
        if m.brought::<Create>(other)
            .is_some_and(|theirs| theirs.identity != mine.identity)
        {
            let calls = [m.call_of(seat), m.call_of(other)];
            return m.refuse_at(
                &calls,
                rules::COMM_CREATE,
                format!("rank {} is in the group, but passes another", calls[1].rank),
            );
        }
    }
    Ok(())
}

fn create_intra(mine: &Create, m: &mut Machine, seat: Seat) -> Result<Done> {
    let by_identity = m.shared(seat, |_| Ok(RefCell::new(HashMap::<usize, usize>::new())))?;
    let context = *by_identity
        .borrow_mut()
        .entry(mine.identity)
        .or_insert_with(|| m.comms.add(mine.group.clone(), None));
    m.put_comm(mine.newcomm, Some(context), &[]);
    Ok(Done::default())
}

fn create_inter(mine: &Create, m: &mut Machine, seat: Seat) -> Result<Done> {
    let context = m.shared(seat, |m| {
        let first_remote = seat.of(m.comms.peers(seat.comm).start);
        let theirs = m
            .brought::<Create>(first_remote)
            .expect("the remote group has entered");
        let remote = theirs.group.clone();
        let has_both = !mine.group.is_empty() && !remote.is_empty();
        Ok(has_both.then(|| m.comms.add_inter([&mine.group, &remote])))
    })?;
    m.put_comm(mine.newcomm, *context, &[]);
    Ok(Done::default())
}

/// 7.4.2: like `MPI_Comm_create`, but collective over the subgroup only. For any other caller it is
/// local, and gives a null handle.
pub(crate) fn comm_create_group(m: &mut Machine, a: MPI_Comm_create_group) -> Result<Flow> {
    m.cite(rules::COMM_CREATE);
    let comm = m.intra_comm(a.comm)?;
    let group = subgroup(m, a.group, comm)?;
    p2p::tag(m, a.tag)?;
    // Only the members take part, so they match on a context of their own.
    let context = m.comms.among(comm.context, group);
    let Some(among) = m.comms.handle(context, m.rank) else {
        m.put(a.newcomm, Object::Null);
        return Ok(Flow::done());
    };
    m.collective(
        among,
        duplication(a.newcomm, &[]).same_int(rules::COMM_CREATE, a.tag),
    )
}

/// What the constructors from groups share. The members of the group match on a context of their
/// own, which this gives unless the group is empty.
pub(super) fn among_group(
    m: &mut Machine,
    group: GroupArg,
    stringtag: &str,
    errhandler: ErrhandlerArg,
) -> Result<Option<Comm>> {
    /// With its NUL: `MPI_MAX_STRINGTAG_LEN` of the ABI, and the least that a library may have.
    const ROOM: usize = 1024;
    const LEAST_ROOM: usize = 63;
    let handler = errors::handler(m, errhandler, Kind::Comm)?;
    m.use_handler(handler);
    let members = m.group(group)?;
    let room = if m.is_live() { ROOM } else { LEAST_ROOM };
    m.require(stringtag.len() < room, rules::CALL_ARGUMENT, || {
        format!("stringtag has more than {} bytes", room - 1)
    })?;
    if members.is_empty() {
        return Ok(None);
    }
    let context = m.comms.among_group(members);
    match m.comms.handle(context, m.rank) {
        Some(among) => Ok(Some(among)),
        None => m.refuse(
            rules::COMM_CREATE,
            format!("the process is not in {}", group.name),
        ),
    }
}

/// 7.4.2: a communicator over a group, with these hints and this error handler. All members call
/// it with one tag. With the empty group it is local, and gives a null handle.
pub(crate) fn comm_create_from_group(
    m: &mut Machine,
    a: MPI_Comm_create_from_group,
) -> Result<Flow> {
    m.cite(rules::COMM_CREATE);
    let Some(among) = among_group(m, a.group, a.stringtag, a.errhandler)? else {
        m.put(a.newcomm, Object::Null);
        return Ok(Flow::done());
    };
    let part = duplication(a.newcomm, a.info).same(
        rules::COMM_CREATE,
        "stringtag",
        Arg::Text(a.stringtag.into()),
    );
    m.collective(among, promising_alike(part, promises_order(a.info)))
}

/// 7.4.3: deletes the attributes and nulls the handle. The call is collective, and pending
/// operations complete as usual.
pub(crate) fn comm_free(m: &mut Machine, a: MPI_Comm_free) -> Result<Flow> {
    let comm = m.comm(a.comm)?;
    if a.comm.slot().is_some() {
        caching::delete_all(m, a.comm.handle)?;
    }
    m.free(a.comm)?;
    m.collective(comm, Joining::idle())
}
