//! Section 7.3: groups, as lists of ranks of `MPI_COMM_WORLD`.

use crate::allowed::Allowed;
use crate::constants::{self, Kind, Named, PROC_NULL, UNDEFINED};
use crate::machine::{Args, Flow, Machine, Object, Result};
use crate::program::Handle;
use crate::rules;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

impl Machine<'_> {
    pub fn group(&self, args: &Args, name: &str) -> Result<Arc<[u32]>> {
        match args.handle(name) {
            Handle::Named(Named::GroupEmpty) => Ok([].into()),
            Handle::Slot(slot) => {
                if let Object::Group(group) = self.object(slot) {
                    Ok(group.clone())
                } else {
                    self.invalid(name)
                }
            }
            Handle::Named(_) => self.invalid(name),
        }
    }

    pub fn put_group(&mut self, slot: u32, members: impl IntoIterator<Item = u32>) -> Result<Flow> {
        let members: Arc<[u32]> = members.into_iter().collect();
        self.keep(size_of_val(&*members) as u64)?;
        self.put(slot, Object::Group(members));
        Ok(Flow::done())
    }
}

/// The rank in a group of each of its members.
pub(crate) fn places(group: &[u32]) -> HashMap<u32, usize> {
    group.iter().copied().zip(0..).collect()
}

/// What `MPI_Group_compare` gives.
pub(super) fn likeness(a: &[u32], b: &[u32]) -> i64 {
    match a.iter().collect::<HashSet<_>>() == b.iter().collect() {
        _ if a == b => constants::IDENT,
        true => constants::SIMILAR,
        false => constants::UNEQUAL,
    }
}

pub(crate) fn size(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::GROUP_QUERY);
    Ok(Flow::values([Allowed::index(
        m.group(args, "group")?.len(),
    )]))
}

pub(crate) fn rank(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::GROUP_QUERY);
    let place = m
        .group(args, "group")?
        .iter()
        .position(|&rank| rank as usize == m.rank);
    Ok(Flow::values([
        place.map_or(Allowed::Int(UNDEFINED), Allowed::index)
    ]))
}

pub(crate) fn translate(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::GROUP_QUERY);
    let (from, to) = (m.group(args, "group1")?, places(&m.group(args, "group2")?));
    let translate = |&rank: &i64| match usize::try_from(rank).ok().and_then(|rank| from.get(rank)) {
        _ if rank == PROC_NULL => Ok(Allowed::Int(PROC_NULL)),
        Some(process) => Ok(to
            .get(process)
            .map_or(Allowed::Int(UNDEFINED), |&place| Allowed::index(place))),
        None => m.refuse(
            rules::CALL_ARGUMENT,
            format!("group1 has no rank {}", constants::spell(rank)),
        ),
    };
    let ranks = m.ints(args, "ranks1", m.natural(args, "n")? as usize)?;
    Ok(Flow::values([Allowed::List(
        ranks.iter().map(translate).collect::<Result<_>>()?,
    )]))
}

pub(crate) fn compare(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::GROUP_QUERY);
    Ok(Flow::values([Allowed::Int(likeness(
        &m.group(args, "group1")?,
        &m.group(args, "group2")?,
    ))]))
}

pub(crate) fn of_comm(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::COMM_QUERY);
    let comm = m.comm(args, "comm")?;
    m.put_group(args.slot("group"), m.comms.group(comm).to_vec())
}

pub(crate) fn of_remote(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::COMM_QUERY);
    let comm = m.comm_of_kind(args, "comm", true)?;
    m.put_group(args.slot("group"), m.comms.remote(comm).to_vec())
}

/// The members of one group that are in another, or that are not.
fn filtered(m: &mut Machine, args: &Args, [of, by]: [&str; 2], common: bool) -> Result<Vec<u32>> {
    m.cite(rules::GROUP_CONSTRUCT);
    let other = places(&m.group(args, by)?);
    Ok(m.group(args, of)?
        .iter()
        .copied()
        .filter(|rank| other.contains_key(rank) == common)
        .collect())
}

pub(crate) fn union(m: &mut Machine, args: &Args) -> Result<Flow> {
    let (first, more) = (
        m.group(args, "group1")?,
        filtered(m, args, ["group2", "group1"], false)?,
    );
    m.put_group(args.slot("newgroup"), first.iter().copied().chain(more))
}

pub(crate) fn intersection(m: &mut Machine, args: &Args) -> Result<Flow> {
    let members = filtered(m, args, ["group1", "group2"], true)?;
    m.put_group(args.slot("newgroup"), members)
}

pub(crate) fn difference(m: &mut Machine, args: &Args) -> Result<Flow> {
    let members = filtered(m, args, ["group1", "group2"], false)?;
    m.put_group(args.slot("newgroup"), members)
}

/// The ranks that the call lists, one by one or as ranges.
fn listed(m: &mut Machine, args: &Args, size: usize) -> Result<Vec<usize>> {
    m.cite(rules::GROUP_CONSTRUCT);
    let n = m.natural(args, "n")? as usize;
    let mut ranks = Vec::new();
    if args.has("ranks") {
        ranks.extend(m.numbers(args, "ranks", n)?);
    } else {
        for range in m.numbers(args, "ranges", 3 * n)?.chunks(3) {
            let (first, last, stride) = (range[0], range[1], range[2]);
            m.require(
                stride != 0 && (last - first) * stride >= 0,
                rules::GROUP_CONSTRUCT,
                || format!("steps of {stride} do not lead from {first} to {last}"),
            )?;
            ranks.extend(
                (0..=(last - first) / stride)
                    .map(|k| first + k * stride)
                    .take(size + 1),
            );
        }
    }
    let mut seen = HashSet::new();
    match ranks
        .iter()
        .find(|&&rank| !(0..size as i64).contains(&rank) || !seen.insert(rank))
    {
        Some(rank) => m.refuse(
            rules::GROUP_CONSTRUCT,
            format!("rank {rank} is named twice, or is not in the group"),
        ),
        None => Ok(ranks.into_iter().map(|rank| rank as usize).collect()),
    }
}

pub(crate) fn include(m: &mut Machine, args: &Args) -> Result<Flow> {
    let group = m.group(args, "group")?;
    let ranks = listed(m, args, group.len())?;
    m.put_group(
        args.slot("newgroup"),
        ranks.into_iter().map(|rank| group[rank]),
    )
}

pub(crate) fn exclude(m: &mut Machine, args: &Args) -> Result<Flow> {
    let group = m.group(args, "group")?;
    let ranks: HashSet<usize> = listed(m, args, group.len())?.into_iter().collect();
    m.put_group(
        args.slot("newgroup"),
        (0..group.len())
            .filter(|rank| !ranks.contains(rank))
            .map(|rank| group[rank]),
    )
}

pub(crate) fn free(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.free(args, "group", Kind::Group).map(|()| Flow::done())
}
