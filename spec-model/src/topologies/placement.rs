//! Which process gets which node: the library's choice under `reorder` (8.5.1) and in the map
//! procedures (8.5.8).

use crate::machine::args::{Int, New};
use crate::machine::{
    Chapter, Comm, Done, Explanation, Flow, Joining, Machine, Result, Seat, Topology,
};
use crate::program::Arg;
use crate::program::allowed::Allowed;
use crate::standard::constants::UNDEFINED;
use crate::standard::rules;
use std::any::Any;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// A grid or a graph that every process describes in whole.
pub(super) struct Whole {
    pub comm: Comm,
    pub nodes: usize,
    /// The two arrays that describe it, with their names.
    pub arrays: [(&'static str, Vec<i64>); 2],
}

/// The number of nodes, which may not exceed that of processes.
pub(super) fn fit(m: &Machine, comm: Comm, nodes: u64) -> Result<usize> {
    let size = m.comms.group(comm).len();
    m.require(nodes <= size as u64, rules::TOPOLOGY_FITS, || {
        format!("the topology has {nodes} nodes, and the group {size} processes")
    })?;
    Ok(nodes as usize)
}

/// Makes the context of a topology with `nodes` nodes. Without `reorder`, ranks stay as they are.
pub(super) fn place(
    m: &mut Machine,
    seat: Seat,
    nodes: usize,
    reorder: bool,
    topology: Rc<Topology>,
) -> usize {
    let members = if reorder || m.is_erased(rules::TOPOLOGY_REORDER) {
        let calls = m.entered_calls(seat);
        let members = m.chooser.placement(&calls, m.comms.group(seat.comm), nodes);
        m.explain(|m| {
            Some(Explanation {
                rule: rules::TOPOLOGY_REORDER,
                calls: vec![m.call_of(seat)],
                what: format!("gives the new ranks, in order, to the world ranks {members:?}"),
            })
        });
        members
    } else {
        m.comms.group(seat.comm)[..nodes].to_vec()
    };
    m.comms.add(members.into(), Some(topology))
}

/// What a process brings to a constructor.
struct Construction {
    newcomm: New,
    nodes: usize,
    reorder: bool,
    topology: Rc<Topology>,
}

/// A constructor to which all processes pass the same topology (8.4).
pub(super) fn construct(
    m: &mut Machine,
    whole: Whole,
    topology: Topology,
    reorder: Int,
    newcomm: New,
) -> Result<Flow> {
    let Whole {
        comm,
        nodes,
        arrays,
    } = whole;
    m.cite(rules::TOPOLOGY_REORDER);
    m.cite_if(nodes < m.comms.group(comm).len(), rules::TOPOLOGY_FITS);
    let mine = Construction {
        newcomm,
        nodes,
        reorder: reorder.is_true(),
        topology: Rc::new(topology),
    };
    let mut part = Joining::new(mine, |mine, m, seat| {
        let context = m.shared(seat, |m| {
            Ok(place(
                m,
                seat,
                mine.nodes,
                mine.reorder,
                mine.topology.clone(),
            ))
        })?;
        m.put_comm(mine.newcomm, Some(*context), &[]);
        Ok(Done::default())
    });
    for (name, values) in arrays {
        part = part.same(rules::TOPOLOGY_SAME, name, Arg::Ints(values));
    }
    m.collective(comm, part.same_flag(rules::TOPOLOGY_SAME, reorder))
}

/// The chapter. It keeps what the map procedures have answered, since their calls are local and
/// still have to fit together.
pub(crate) struct Maps;

impl Chapter for Maps {
    fn state(&self) -> Box<dyn Any> {
        Box::new(Answers::default())
    }
}

/// By context and topology: the mappings so far. Each process's first call is part of the first,
/// and so on.
#[derive(Default)]
struct Answers(HashMap<Question, Vec<Mapping>>);

type Question = (usize, [(&'static str, Vec<i64>); 2]);
/// The answer that each member has got.
type Mapping = HashMap<usize, i64>;

/// What a process that gets no node is told.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LeftOver {
    Undefined,
    /// That, or its own rank if the library gives every process its own.
    UndefinedOrOwnRank,
}

/// What a member may be told, given what others have been.
fn options(
    given: &Mapping,
    member: usize,
    nodes: usize,
    size: usize,
    left_over: LeftOver,
) -> Vec<i64> {
    let own = member as i64;
    let keeps_ranks = left_over == LeftOver::UndefinedOrOwnRank
        && given.iter().all(|(&other, &node)| node == other as i64);
    if keeps_ranks && given.values().any(|&node| node >= nodes as i64) {
        return vec![own];
    }
    let taken: HashSet<i64> = given.values().copied().collect();
    let mut options: Vec<i64> = (0..nodes as i64)
        .filter(|node| !taken.contains(node))
        .collect();
    if given.values().filter(|&&node| node == UNDEFINED).count() < size - nodes {
        options.push(UNDEFINED);
    }
    if keeps_ranks && member >= nodes {
        options.push(own);
    }
    options
}

/// A node that no other process has been given, or none while enough processes are left for the rest.
pub(super) fn map(m: &mut Machine, whole: Whole, left_over: LeftOver) -> Result<Flow> {
    m.cite(rules::TOPOLOGY_MAP);
    let Whole {
        comm,
        nodes,
        arrays,
    } = whole;
    let question = (comm.context, arrays);
    let mut mappings = m
        .states
        .get_mut::<Answers>()
        .0
        .remove(&question)
        .unwrap_or_default();
    let round = mappings
        .iter()
        .take_while(|given| given.contains_key(&comm.member))
        .count();
    if round == mappings.len() {
        mappings.push(Mapping::new());
    }
    let mut options = options(
        &mappings[round],
        comm.member,
        nodes,
        m.comms.group(comm).len(),
        left_over,
    );
    if m.is_live() {
        // The first option keeps the ranks as they are.
        let own = if comm.member < nodes {
            comm.member as i64
        } else {
            UNDEFINED
        };
        options.sort_by_key(|&node| node != own);
    }
    let allowed: Vec<_> = options.iter().copied().map(Allowed::Int).collect();
    let node = options[m.pick(&allowed)?];
    m.explain(|m| {
        Some(Explanation {
            rule: rules::TOPOLOGY_MAP,
            calls: vec![m.here()],
            what: format!("gives {}", Allowed::Int(node)),
        })
    });
    mappings[round].insert(comm.member, node);
    m.states.get_mut::<Answers>().0.insert(question, mappings);
    Ok(Flow::values([Allowed::Int(node)]))
}
