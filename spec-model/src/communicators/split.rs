//! Section 7.4.2: splitting a communicator.

use super::hints::promises_order;
use crate::machine::args::*;
use crate::machine::{Done, Flow, Joining, Machine, Needs, Result, STRICT_ORDER, Seat, Stop};
use crate::standard::constants::{COMM_TYPE_SHARED, UNDEFINED};
use crate::standard::rules;
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq)]
enum Color {
    Undefined,
    Given(i64),
    /// That of the memory which the process shares with others.
    OfMemory,
}

/// What a process brings to a split.
struct Split {
    newcomm: New,
    color: Color,
    key: i64,
    hints: Vec<(String, String)>,
}

fn part(mine: Split) -> Joining<Split> {
    // Rank and size are local queries, so the result has to be known when the call returns.
    Joining::new(mine, finish).needs(|mine, _, _| match mine.color {
        Color::Undefined => Needs::Nobody,
        Color::Given(_) | Color::OfMemory => Needs::Everyone(rules::SYNC_DATA_FLOW),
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
            hints: Vec::new(),
        }),
    )
}

/// 7.4.2: a split in which processes that can share memory have one color. A library may find that
/// no two can, so no process has to wait for another.
pub(crate) fn comm_split_type(m: &mut Machine, a: MPI_Comm_split_type) -> Result<Flow> {
    m.cite(rules::COMM_SPLIT_TYPE);
    let comm = m.comm(a.comm)?;
    if m.comms.is_inter(comm) {
        return Stop::input("splitting an inter-communicator by type is not modelled");
    }
    let color = match a.split_type.value {
        UNDEFINED => Color::Undefined,
        COMM_TYPE_SHARED => Color::OfMemory,
        _ => return Stop::input("split_type has to be MPI_COMM_TYPE_SHARED or MPI_UNDEFINED"),
    };
    let key = m.number(a.key)?;
    m.collective(
        comm,
        part(Split {
            newcomm: a.newcomm,
            color,
            key,
            hints: a.info.into(),
        })
        .without_waiting(),
    )
}

fn finish(mine: &Split, m: &mut Machine, seat: Seat) -> Result<Done> {
    let mut context = None;
    if mine.color != Color::Undefined {
        let contexts = m.shared(seat, |m| {
            require_one_promise(m, seat)?;
            Ok(split_all(m, seat))
        })?;
        context = contexts[seat.member()];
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

/// The new context of each member.
fn split_all(m: &mut Machine, seat: Seat) -> Vec<Option<usize>> {
    // For each color and each of the two groups, the keys with their members.
    let mut colors: BTreeMap<i64, [Vec<(i64, usize)>; 2]> = BTreeMap::new();
    for other in m.seats(seat) {
        let &Split { color, key, .. } = m.brought(other).expect("everyone has entered");
        let color = match color {
            Color::Undefined => continue,
            Color::Given(color) => color,
            Color::OfMemory => {
                let call = m.call_of(other);
                m.chooser.memory_of(call, colors.len())
            }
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
