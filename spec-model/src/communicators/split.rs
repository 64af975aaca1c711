//! Section 7.4.2: splitting a communicator.

use super::hints::promises_order;
use crate::machine::args::*;
use crate::machine::{Done, Flow, Joining, Machine, Needs, Result, STRICT_ORDER, Seat, Stop};
use crate::program::CallRef;
use crate::standard::constants::{
    self, COMM_TYPE_HW_GUIDED, COMM_TYPE_HW_UNGUIDED, COMM_TYPE_RESOURCE_GUIDED, COMM_TYPE_SHARED,
    UNDEFINED,
};
use crate::standard::rules;
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq)]
enum Color {
    Undefined,
    Given(i64),
    /// That of the memory, or the other resource, which the process shares with others.
    OfResource,
}

/// What a process brings to a split.
struct Split {
    newcomm: New,
    color: Color,
    key: i64,
    /// `MPI_UNDEFINED` in a split by color.
    split_type: i64,
    hints: Vec<(String, String)>,
}

fn part(mine: Split) -> Joining<Split> {
    // Rank and size are local queries, so the result has to be known when the call returns.
    Joining::new(mine, finish).needs(|mine, _, _| match mine.color {
        Color::Undefined => Needs::Nobody,
        Color::Given(_) | Color::OfResource => Needs::Everyone(rules::SYNC_DATA_FLOW),
    })
}

/// 7.4.2: a communicator for each color, ranked by key and then by old rank. `MPI_UNDEFINED` gives
/// a null handle, and so does a color that the remote group lacks.
pub(crate) fn comm_split(m: &mut Machine, a: MPI_Comm_split) -> Result<Flow> {
    m.cite(rules::COMM_SPLIT);
    let color = match a.color.value {
        UNDEFINED => Color::Undefined,
        _ => Color::Given(m.natural(a.color)? as i64),
    };
    let comm = m.comm(a.comm)?;
    let key = m.number(a.key)?;
    m.collective(
        comm,
        part(Split {
            newcomm: a.newcomm,
            color,
            key,
            split_type: UNDEFINED,
            hints: Vec::new(),
        }),
    )
}

/// The hardware that a guided split asks for. A set of processes belongs to a session, so no
/// communicator here has one.
fn resource<'h>(m: &Machine, split_type: i64, hints: Hints<'h>) -> Result<Option<&'h str>> {
    let hint = |name| {
        hints
            .iter()
            .rfind(|(key, _)| key == name)
            .map(|(_, value)| value.as_str())
    };
    let hardware = hint("mpi_hw_resource_type");
    if split_type == COMM_TYPE_HW_GUIDED {
        return Ok(hardware);
    }
    let processes = hint("mpi_pset_name");
    m.require(
        hardware.is_none() || processes.is_none(),
        rules::COMM_SPLIT_TYPE,
        || "info names both a type of hardware and a set of processes",
    )?;
    Ok(hardware)
}

/// The color of a process that asks for a resource which the library need not know. A live run
/// knows none but shared memory.
fn optional_color(m: &mut Machine) -> Color {
    if m.is_live() || m.chooser.choose(2) == 0 {
        Color::Undefined
    } else {
        Color::OfResource
    }
}

/// 7.4.2: a split in which processes that share memory, or another resource, have one color. A
/// library may find that no two do, so no process has to wait for another. All pass one type, or
/// `MPI_UNDEFINED`.
pub(crate) fn comm_split_type(m: &mut Machine, a: MPI_Comm_split_type) -> Result<Flow> {
    m.cite(rules::COMM_SPLIT_TYPE);
    let comm = m.comm(a.comm)?;
    if m.comms.is_inter(comm) && !m.is_live() {
        return Stop::input("a scenario cannot split an inter-communicator by type");
    }
    let split_type = a.split_type.value;
    let color = match split_type {
        UNDEFINED => Color::Undefined,
        COMM_TYPE_SHARED => Color::OfResource,
        COMM_TYPE_HW_UNGUIDED => optional_color(m),
        COMM_TYPE_HW_GUIDED | COMM_TYPE_RESOURCE_GUIDED => match resource(m, split_type, a.info)? {
            None => Color::Undefined,
            Some("mpi_shared_memory") => Color::OfResource,
            Some(_) => optional_color(m),
        },
        _ => {
            return m.refuse(
                rules::CALL_ARGUMENT,
                format!("split_type cannot be {}", constants::spell(split_type)),
            );
        }
    };
    let key = m.number(a.key)?;
    let mine = Split {
        newcomm: a.newcomm,
        color,
        key,
        split_type,
        hints: a.info.into(),
    };
    m.collective(comm, part(mine).without_waiting().check(require_one_type))
}

/// The process has the type of the first that has any.
fn require_one_type(mine: &Split, m: &Machine, seat: Seat) -> Result<()> {
    let typed = |other| {
        let theirs = m.brought::<Split>(other)?.split_type;
        (theirs != UNDEFINED && mine.split_type != UNDEFINED).then_some((other, theirs))
    };
    let Some((other, theirs)) = m.seats(seat).find_map(typed) else {
        return Ok(());
    };
    let calls = [m.call_of(seat), m.call_of(other)];
    m.require_at(
        theirs == mine.split_type,
        &calls,
        rules::COMM_SPLIT_TYPE,
        || {
            format!(
                "split_type is {} here, but {} at rank {}",
                constants::spell(mine.split_type),
                constants::spell(theirs),
                calls[1].rank
            )
        },
    )
}

fn finish(mine: &Split, m: &mut Machine, seat: Seat) -> Result<Done> {
    let mut context = None;
    if mine.color != Color::Undefined {
        let contexts = m.shared(seat, |m| {
            require_one_promise(m, seat)?;
            Ok(split_all(m, seat))
        })?;
        // An unguided split gives only communicators that are smaller than the old one.
        let size = m.comms.members(seat.comm.context).len();
        context = contexts[seat.member()].filter(|&new| {
            mine.split_type != COMM_TYPE_HW_UNGUIDED || m.comms.members(new).len() < size
        });
    }
    m.put_comm(mine.newcomm, context, &mine.hints);
    Ok(Done::default())
}

/// Any two processes may share memory, so all that take part make the same promise (7.4.4).
fn require_one_promise(m: &Machine, seat: Seat) -> Result<()> {
    let mut first = None;
    for other in m.seats(seat) {
        let Some(theirs) = m
            .brought::<Split>(other)
            .filter(|theirs| theirs.color != Color::Undefined)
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
                    "{STRICT_ORDER} is {strict} here, but {promised} at rank {}",
                    call.rank
                )
            },
        )?;
    }
    Ok(())
}

/// A number for the memory that the process of a call shares with others, of which `known` have
/// been given in this split. A process of a live run keeps its number, as if it stayed on one node.
fn memory_of(m: &mut Machine, call: CallRef, known: usize) -> i64 {
    if !m.is_live() {
        return m.chooser.memory_of(call, known);
    }
    if let Some(&node) = m.comms.nodes.get(&call.rank) {
        return node;
    }
    let known = m.comms.nodes.values().max().map_or(0, |last| last + 1);
    let node = m.chooser.memory_of(call, known as usize);
    m.comms.nodes.insert(call.rank, node);
    node
}

/// The new context of each member.
fn split_all(m: &mut Machine, seat: Seat) -> Vec<Option<usize>> {
    // For each color and each of the two groups, the keys with their members.
    let mut colors: BTreeMap<i64, [Vec<(i64, usize)>; 2]> = BTreeMap::new();
    for other in m.seats(seat) {
        let &Split { color, key, .. } = m.brought(other).expect("everyone has entered");
        let color = match color {
            Color::Undefined => continue,
            Color::Given(color) => color,
            Color::OfResource => memory_of(m, m.call_of(other), colors.len()),
        };
        colors.entry(color).or_default()[m.comms.side(other.comm)].push((key, other.member()));
    }
    let members = m.comms.members(seat.comm.context).clone();
    let mut contexts = vec![None; members.len()];
    for mut sides in colors.into_values() {
        if m.comms.is_inter(seat.comm) && sides.iter().any(Vec::is_empty) {
            continue;
        }
        let [first, second] = sides.each_mut().map(|side| {
            side.sort_unstable();
            side.iter()
                .map(|&(_, member)| members[member])
                .collect::<Vec<_>>()
        });
        let context = m.comms.add_inter([&first, &second]);
        for &(_, member) in sides.iter().flatten() {
            contexts[member] = Some(context);
        }
    }
    contexts
}
