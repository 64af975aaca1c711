//! Section 7.4.2: new communicators from old ones.

use super::Comm;
use crate::constants::{COMM_TYPE_SHARED, UNDEFINED};
use crate::machine::{Args, Done, Flow, Joining, Machine, Needs, Object, Result, Seat, Stop};
use crate::procedures::Form;
use crate::program::Arg;
use crate::{p2p, rules};
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

type Hints = Vec<(String, String)>;

fn promises_order(hints: &[(String, String)]) -> bool {
    let last = hints
        .iter()
        .rfind(|(key, _)| key == super::contexts::STRICT_ORDER);
    last.is_some_and(|(_, value)| value.trim() == "true")
}

fn duplicate((slot, hints): &(u32, Hints), m: &mut Machine, seat: Seat) -> Result<Done> {
    let comm = Comm {
        context: *m.shared(seat, |m| Ok(m.comms.duplicate(seat.comm)))?,
        ..seat.comm
    };
    m.comms.set_hints(comm, hints);
    m.put(*slot, Object::Comm(comm));
    Ok(Done {
        status: Some(Default::default()),
        ..Done::default()
    })
}

pub(crate) fn dup(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::COMM_DUP);
    m.cite_if(args.has("info"), rules::COMM_INFO);
    let (comm, slot) = (m.comm(args, "comm")?, args.slot("newcomm"));
    if args.procedure.form == Form::Nonblocking {
        m.put(slot, Object::PendingComm);
    }
    m.collective(
        args,
        comm,
        super::promising_alike(
            Joining::new((slot, args.hints().into()), duplicate),
            promises_order(args.hints()),
        ),
    )
}

/// The `group` argument, which has to lie within the communicator's local group.
fn subgroup(m: &mut Machine, args: &Args, comm: Comm) -> Result<Arc<[u32]>> {
    let group = m.group(args, "group")?;
    let places = super::groups::places(m.comms.group(comm));
    m.require(
        group.iter().all(|rank| places.contains_key(rank)),
        rules::COMM_CREATE,
        || "group has a process that comm lacks",
    )?;
    Ok(group)
}

struct Create {
    slot: u32,
    group: Arc<[u32]>,
    /// Equal for equal groups.
    identity: usize,
}

pub(crate) fn create(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::COMM_CREATE);
    let comm = m.comm(args, "comm")?;
    let group = subgroup(m, args, comm)?;
    let data = Create {
        slot: args.slot("newcomm"),
        identity: m.comms.among(comm.context, group.clone()),
        group,
    };
    let part = if m.comms.get(comm).is_inter() {
        let members = Arg::Ints(data.group.iter().map(|&rank| rank.into()).collect());
        // A member has to learn the remote group, but any one remote process could tell it.
        let has_one_informant =
            m.comms.peers(comm).len() == 1 && data.group.contains(&(m.rank as u32));
        let mut part =
            Joining::new(data, create_inter).needs(|_, _, _| Needs::Peers(rules::SYNC_DATA_FLOW));
        if !has_one_informant {
            part = part.without_waiting();
        }
        part.same(
            rules::COMM_CREATE,
            "group, in ranks of MPI_COMM_WORLD,",
            members,
        )
    } else {
        Joining::new(data, create_intra).check(agree_on_group)
    };
    m.collective(args, comm, part)
}

fn agree_on_group(mine: &Create, m: &Machine, seat: Seat) -> Result<()> {
    let places = super::groups::places(m.comms.group(seat.comm));
    for other in mine.group.iter().map(|rank| seat.of(places[rank])) {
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
    let made = m.shared(seat, |_| Ok(RefCell::new(HashMap::new())))?;
    let context: usize = *made
        .borrow_mut()
        .entry(mine.identity)
        .or_insert_with(|| m.comms.add(mine.group.clone(), None));
    m.put_comm(mine.slot, Some(context))
}

fn create_inter(mine: &Create, m: &mut Machine, seat: Seat) -> Result<Done> {
    let context = m.shared(seat, |m| {
        let remote = m
            .brought::<Create>(seat.of(m.comms.peers(seat.comm).start))
            .map(|theirs| theirs.group.clone());
        Ok(remote
            .filter(|remote| !remote.is_empty() && !mine.group.is_empty())
            .map(|remote| m.comms.add_inter([&mine.group, &remote])))
    })?;
    m.put_comm(mine.slot, *context)
}

pub(crate) fn create_group(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::COMM_CREATE);
    let comm = m.comm_of_kind(args, "comm", false)?;
    let (group, tag, slot) = (
        subgroup(m, args, comm)?,
        p2p::tag(m, args, "tag")?,
        args.slot("newcomm"),
    );
    // Only the members take part, so they match on a context of their own.
    let context = m.comms.among(comm.context, group);
    let Some(among) = m.comms.handle(context, m.rank) else {
        return m.put_comm(slot, None).map(Flow::Return);
    };
    m.collective(
        args,
        among,
        Joining::new((slot, Hints::new()), duplicate).same(
            rules::COMM_CREATE,
            "tag",
            Arg::Int(tag),
        ),
    )
}

struct Split {
    slot: u32,
    /// `None` for `MPI_UNDEFINED`.
    color: Option<i64>,
    key: i64,
    by_memory: bool,
    hints: Hints,
}

pub(crate) fn split(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::COMM_SPLIT);
    let color = if args.int("color") == UNDEFINED {
        None
    } else {
        Some(m.natural(args, "color")? as i64)
    };
    join_split(m, args, color)
}

pub(crate) fn split_type(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::COMM_SPLIT_TYPE);
    let comm = m.comm(args, "comm")?;
    match args.int("split_type") {
        _ if m.comms.get(comm).is_inter() => {
            Stop::input("splitting an inter-communicator by type is not modelled")
        }
        UNDEFINED => join_split(m, args, None),
        COMM_TYPE_SHARED => join_split(m, args, Some(0)),
        _ => Stop::input("split_type has to be MPI_COMM_TYPE_SHARED or MPI_UNDEFINED"),
    }
}

fn join_split(m: &mut Machine, args: &Args, color: Option<i64>) -> Result<Flow> {
    let comm = m.comm(args, "comm")?;
    let data = Split {
        slot: args.slot("newcomm"),
        color,
        key: m.number(args, "key")?,
        by_memory: args.has("split_type"),
        hints: args.hints().into(),
    };
    // Rank and size are local queries, so the result has to be known when the call returns.
    let needs = |data: &Split, _: &Machine, _| {
        if data.color.is_some() {
            Needs::Everyone(rules::SYNC_DATA_FLOW)
        } else {
            Needs::Nobody
        }
    };
    let part = Joining::new(data, finish_split).needs(needs);
    m.collective(
        args,
        comm,
        if args.has("split_type") {
            part.without_waiting()
        } else {
            part
        },
    )
}

fn finish_split(mine: &Split, m: &mut Machine, seat: Seat) -> Result<Done> {
    if mine.color.is_none() {
        return m.put_comm(mine.slot, None);
    }
    let contexts = m.shared(seat, |m| {
        require_one_promise(m, seat)?;
        Ok(split_all(m, seat))
    })?;
    let done = m.put_comm(mine.slot, contexts[seat.member()])?;
    m.give_hints(mine.slot, &mine.hints);
    Ok(done)
}

/// Any two processes may share memory, so all that take part make the same promise.
fn require_one_promise(m: &Machine, seat: Seat) -> Result<()> {
    let mut first = None;
    for other in (0..m.comms.get(seat.comm).members.len()).map(|member| seat.of(member)) {
        let Some(theirs) = m
            .brought::<Split>(other)
            .filter(|theirs| theirs.color.is_some())
        else {
            continue;
        };
        let strict = promises_order(&theirs.hints);
        let (call, promised) = *first.get_or_insert((m.call_of(other), strict));
        m.require_at(
            strict == promised,
            &[m.call_of(other), call],
            rules::COMM_ASSERTION,
            || {
                format!(
                    "{} is {strict} here, but {promised} at rank {}",
                    super::contexts::STRICT_ORDER,
                    call.rank
                )
            },
        )?;
    }
    Ok(())
}

/// The new context of each member.
fn split_all(m: &mut Machine, seat: Seat) -> Vec<Option<usize>> {
    let (members, inter) = (
        m.comms.get(seat.comm).members.clone(),
        m.comms.get(seat.comm).is_inter(),
    );
    let mut colors: BTreeMap<i64, [Vec<(i64, usize)>; 2]> = BTreeMap::new();
    for other in (0..members.len()).map(|member| seat.of(member)) {
        let Some(&Split {
            color: Some(mut color),
            key,
            by_memory,
            ..
        }) = m.brought(other)
        else {
            continue;
        };
        if by_memory {
            color = match m.observation {
                Some(_) => m
                    .observed_comm(m.call_of(other))
                    .and_then(|comm| comm.group.iter().min())
                    .map_or(0, |&rank| rank.into()),
                None => m.choices.choose(colors.len() + 1) as i64,
            };
        }
        colors.entry(color).or_default()[m.comms.side(other.comm)].push((key, other.member()));
    }
    let mut contexts = vec![None; members.len()];
    for mut sides in colors
        .into_values()
        .filter(|sides| !inter || sides.iter().all(|side| !side.is_empty()))
    {
        sides.iter_mut().for_each(|side| side.sort_unstable());
        let [first, second] = sides.each_ref().map(|side| {
            side.iter()
                .map(|&(_, member)| members[member])
                .collect::<Vec<_>>()
        });
        let context = m.comms.add_inter([&first, &second]);
        sides
            .iter()
            .flatten()
            .for_each(|&(_, member)| contexts[member] = Some(context));
    }
    contexts
}
