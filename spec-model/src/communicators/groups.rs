//! Section 7.3: groups, as lists of ranks of `MPI_COMM_WORLD`. All of these calls are local.

use crate::machine::args::*;
use crate::machine::{Flow, Machine, Result};
use crate::program::Handle;
use crate::program::allowed::Allowed;
use crate::standard::constants::{self, IDENT, Named, PROC_NULL, SIMILAR, UNDEFINED, UNEQUAL};
use crate::standard::rules;
use std::collections::{HashMap, HashSet};

/// The rank in a group of each of its members.
pub(super) fn places(group: &[u32]) -> HashMap<u32, usize> {
    group.iter().copied().zip(0..).collect()
}

/// What `MPI_Group_compare` gives.
pub(super) fn likeness(a: &[u32], b: &[u32]) -> i64 {
    if a == b {
        IDENT
    } else if a.iter().collect::<HashSet<_>>() == b.iter().collect() {
        SIMILAR
    } else {
        UNEQUAL
    }
}

fn rank_or_undefined(place: Option<usize>) -> Allowed {
    place.map_or(Allowed::Int(UNDEFINED), Allowed::index)
}

/// 7.3.1: the number of its processes.
pub(crate) fn group_size(m: &mut Machine, a: MPI_Group_size) -> Result<Flow> {
    m.cite(rules::GROUP_QUERY);
    Ok(Flow::values([Allowed::index(m.group(a.group)?.len())]))
}

/// 7.3.1: the caller's rank, or `MPI_UNDEFINED` if it is no member.
pub(crate) fn group_rank(m: &mut Machine, a: MPI_Group_rank) -> Result<Flow> {
    m.cite(rules::GROUP_QUERY);
    let place = m
        .group(a.group)?
        .iter()
        .position(|&member| member as usize == m.rank);
    Ok(Flow::values([rank_or_undefined(place)]))
}

/// 7.3.1: the ranks in the second group of some processes of the first. `MPI_PROC_NULL` stays.
pub(crate) fn group_translate_ranks(m: &mut Machine, a: MPI_Group_translate_ranks) -> Result<Flow> {
    m.cite(rules::GROUP_QUERY);
    let from = m.group(a.group1)?;
    let to = places(&m.group(a.group2)?);
    let mut translated = Vec::new();
    for &rank in m.ints(a.ranks1, m.length(a.n)?)? {
        translated.push(
            match usize::try_from(rank).ok().and_then(|rank| from.get(rank)) {
                Some(process) => rank_or_undefined(to.get(process).copied()),
                None if rank == PROC_NULL => Allowed::Int(PROC_NULL),
                None => {
                    return m.refuse(
                        rules::CALL_ARGUMENT,
                        format!("group1 has no rank {}", constants::spell(rank)),
                    );
                }
            },
        );
    }
    Ok(Flow::values([Allowed::List(translated)]))
}

/// 7.3.1: identical with the same members in the same order, similar in another order.
pub(crate) fn group_compare(m: &mut Machine, a: MPI_Group_compare) -> Result<Flow> {
    m.cite(rules::GROUP_QUERY);
    let result = likeness(&m.group(a.group1)?, &m.group(a.group2)?);
    Ok(Flow::values([Allowed::Int(result)]))
}

fn construct(
    m: &mut Machine,
    newgroup: New,
    members: impl IntoIterator<Item = u32>,
) -> Result<Flow> {
    m.cite(rules::GROUP_CONSTRUCT);
    m.put_group(newgroup, members)?;
    Ok(Flow::done())
}

/// 7.3.2: the first group, and then those of the second that it lacks.
pub(crate) fn group_union(m: &mut Machine, a: MPI_Group_union) -> Result<Flow> {
    let first = m.group(a.group1)?;
    let second = m.group(a.group2)?;
    let in_first = places(&first);
    let more = second
        .iter()
        .filter(|member| !in_first.contains_key(member));
    construct(m, a.newgroup, first.iter().chain(more).copied())
}

/// 7.3.2: those of the first group that are in the second, in the order of the first.
pub(crate) fn group_intersection(m: &mut Machine, a: MPI_Group_intersection) -> Result<Flow> {
    let in_second = places(&m.group(a.group2)?);
    let first = m.group(a.group1)?;
    construct(
        m,
        a.newgroup,
        first
            .iter()
            .copied()
            .filter(|member| in_second.contains_key(member)),
    )
}

/// 7.3.2: those of the first group that are not in the second, in the order of the first.
pub(crate) fn group_difference(m: &mut Machine, a: MPI_Group_difference) -> Result<Flow> {
    let in_second = places(&m.group(a.group2)?);
    let first = m.group(a.group1)?;
    construct(
        m,
        a.newgroup,
        first
            .iter()
            .copied()
            .filter(|member| !in_second.contains_key(member)),
    )
}

/// The ranks of `n` triples of a first rank, a last one and a stride, in a group of this size.
fn expand(m: &Machine, n: Int, ranges: Ints, size: usize) -> Result<Vec<i64>> {
    let mut ranks = Vec::new();
    let (triples, _) = m.numbers(ranges, 3 * m.length(n)?)?.as_chunks();
    for &[first, last, stride] in triples {
        m.require(
            stride != 0 && (last - first) * stride >= 0,
            rules::GROUP_CONSTRUCT,
            || format!("steps of {stride} do not lead from {first} to {last}"),
        )?;
        // More ranks than the group has are sure to be refused.
        let room = (size + 1).saturating_sub(ranks.len());
        ranks.extend(
            (0..=(last - first) / stride)
                .map(|k| first + k * stride)
                .take(room),
        );
    }
    Ok(ranks)
}

/// The ranks that a constructor lists have to be in the group, and distinct.
fn listed(m: &Machine, ranks: &[i64], size: usize) -> Result<HashSet<usize>> {
    let mut seen = HashSet::new();
    for &rank in ranks {
        let is_new = (0..size as i64).contains(&rank) && seen.insert(rank as usize);
        m.require(is_new, rules::GROUP_CONSTRUCT, || {
            format!("rank {rank} is named twice, or is not in the group")
        })?;
    }
    Ok(seen)
}

fn include(m: &mut Machine, group: &[u32], ranks: &[i64], newgroup: New) -> Result<Flow> {
    listed(m, ranks, group.len())?;
    construct(m, newgroup, ranks.iter().map(|&rank| group[rank as usize]))
}

fn exclude(m: &mut Machine, group: &[u32], ranks: &[i64], newgroup: New) -> Result<Flow> {
    let excluded = listed(m, ranks, group.len())?;
    let kept = (0..group.len()).filter(|rank| !excluded.contains(rank));
    construct(m, newgroup, kept.map(|rank| group[rank]))
}

/// 7.3.2: the processes with these ranks, in the order of the list.
pub(crate) fn group_incl(m: &mut Machine, a: MPI_Group_incl) -> Result<Flow> {
    let group = m.group(a.group)?;
    let ranks = m.numbers(a.ranks, m.length(a.n)?)?;
    include(m, &group, ranks, a.newgroup)
}

/// 7.3.2: the other processes, in the order of the group.
pub(crate) fn group_excl(m: &mut Machine, a: MPI_Group_excl) -> Result<Flow> {
    let group = m.group(a.group)?;
    let ranks = m.numbers(a.ranks, m.length(a.n)?)?;
    exclude(m, &group, ranks, a.newgroup)
}

/// 7.3.2: `MPI_Group_incl` of the ranks that some ranges stand for.
pub(crate) fn group_range_incl(m: &mut Machine, a: MPI_Group_range_incl) -> Result<Flow> {
    let group = m.group(a.group)?;
    let ranks = expand(m, a.n, a.ranges, group.len())?;
    include(m, &group, &ranks, a.newgroup)
}

/// 7.3.2: `MPI_Group_excl` of the ranks that some ranges stand for.
pub(crate) fn group_range_excl(m: &mut Machine, a: MPI_Group_range_excl) -> Result<Flow> {
    let group = m.group(a.group)?;
    let ranks = expand(m, a.n, a.ranges, group.len())?;
    exclude(m, &group, &ranks, a.newgroup)
}

/// 7.3.3: nulls the handle. Communicators over the group are not affected.
pub(crate) fn group_free(m: &mut Machine, a: MPI_Group_free) -> Result<Flow> {
    // A constructor gives a live program this very constant for an empty result.
    if !(m.is_live() && a.group.handle == Handle::Named(Named::GroupEmpty)) {
        m.free(a.group)?;
    }
    Ok(Flow::done())
}
