//! The communicators of an execution: their groups, and the collective operations on each.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

pub(crate) const STRICT_ORDER: &str = "mpi_assert_strict_persistent_collective_ordering";

/// A process's handle to a communicator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Comm {
    pub context: usize,
    /// The process's index in [`Context::members`].
    pub member: usize,
}

/// What a communicator carries of chapter 8.
pub(crate) enum Topology {
    Cart(Grid),
    /// The neighbors of each node.
    Graph(Vec<Vec<i64>>),
    Distributed {
        nodes: Vec<Neighbors>,
        weighted: bool,
    },
}

#[derive(Clone)]
pub(crate) struct Grid {
    pub dimensions: Vec<Dimension>,
}

#[derive(Clone, Copy)]
pub(crate) struct Dimension {
    pub size: i64,
    pub periodic: bool,
}

/// The edges into and out of one node of a distributed graph.
#[derive(Clone, Default)]
pub(crate) struct Neighbors {
    pub sources: Vec<Edge>,
    pub destinations: Vec<Edge>,
}

/// An edge, as one of its ends sees it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edge {
    pub neighbor: i64,
    /// 0 if the graph has no weights.
    pub weight: i64,
}

/// The order of persistent starts where one has been promised.
#[derive(Default)]
struct Starts {
    order: Vec<usize>,
    /// How many of them each member has made.
    made: HashMap<usize, usize>,
}

#[derive(Default)]
pub(crate) struct Context {
    /// Ranks of `MPI_COMM_WORLD`: the group or, for an inter-communicator, one after the other.
    pub members: Arc<[u32]>,
    /// Where the first group ends.
    pub split: usize,
    pub topology: Option<Rc<Topology>>,
    /// The places in `members`, in the order of their ranks.
    by_rank: OnceCell<Vec<u32>>,
    /// The collective operations that some member has not entered, after `closed` that all have.
    operations: VecDeque<usize>,
    closed: usize,
    /// How many of the operations each member has entered.
    entered: Vec<u32>,
    /// The hints that members have set to true.
    assertions: BTreeSet<(usize, String)>,
    starts: Starts,
}

impl Context {
    pub fn is_inter(&self) -> bool {
        self.split < self.members.len()
    }
}

pub(crate) struct Communicators {
    contexts: Vec<Context>,
    /// Contexts that a group shares without a call that names them all: by parent and members.
    ad_hoc: HashMap<(usize, Arc<[u32]>), usize>,

    /// In a live run: by rank, the memory that it has been found to share with others.
    pub nodes: HashMap<u32, i64>,
    /// The members of all contexts together.
    members: usize,
}

impl Communicators {
    pub const WORLD: usize = 0;

    pub fn new(ranks: usize) -> Communicators {
        let mut comms = Communicators {
            contexts: Vec::new(),
            ad_hoc: HashMap::new(),
            nodes: HashMap::new(),

            members: 0,
        };
        comms.add((0..ranks as u32).collect(), None);
        comms
    }

    pub fn add(&mut self, members: Arc<[u32]>, topology: Option<Rc<Topology>>) -> usize {
        let split = members.len();
        let entered = vec![0; members.len()];
        self.members += members.len();
        self.contexts.push(Context {
            members,
            split,
            topology,
            entered,
            ..Context::default()
        });
        self.contexts.len() - 1
    }

    /// The memory that the contexts take.
    pub fn bytes(&self) -> u64 {
        let each = 2 * size_of::<u32>();
        (self.contexts.len() * size_of::<Context>() + self.members * each) as u64
    }

    pub fn add_inter(&mut self, groups: [&[u32]; 2]) -> usize {
        let context = self.add(groups.concat().into(), None);
        self.contexts[context].split = groups[0].len();
        context
    }

    pub fn duplicate(&mut self, comm: Comm) -> usize {
        let old = self.get(comm);
        let split = old.split;
        let context = self.add(old.members.clone(), old.topology.clone());
        self.contexts[context].split = split;
        context
    }

    /// The one context that these processes have for themselves under `parent`.
    pub fn among(&mut self, parent: usize, members: Arc<[u32]>) -> usize {
        let key = (parent, members.clone());
        self.ad_hoc.get(&key).copied().unwrap_or_else(|| {
            let context = self.add(members, None);
            self.ad_hoc.insert(key, context);
            context
        })
    }

    /// The one context that these processes have for themselves, under no communicator.
    pub fn among_group(&mut self, members: Arc<[u32]>) -> usize {
        /// Another than that of `MPI_COMM_SELF`.
        const NO_PARENT: usize = usize::MAX - 1;
        self.among(NO_PARENT, members)
    }

    pub fn comm_self(&mut self, rank: usize) -> Comm {
        const NO_PARENT: usize = usize::MAX;
        Comm {
            context: self.among(NO_PARENT, [rank as u32].into()),
            member: 0,
        }
    }

    pub fn is_inter(&self, comm: Comm) -> bool {
        self.get(comm).is_inter()
    }

    /// The members of a context, as ranks of `MPI_COMM_WORLD`.
    pub fn members(&self, context: usize) -> &Arc<[u32]> {
        &self.contexts[context].members
    }

    pub fn get(&self, comm: Comm) -> &Context {
        &self.contexts[comm.context]
    }

    /// The handle that a rank of `MPI_COMM_WORLD` has to a context, if it is a member.
    pub fn handle(&self, context: usize, rank: usize) -> Option<Comm> {
        let Context {
            members, by_rank, ..
        } = &self.contexts[context];
        let rank_at = |&place: &u32| members[place as usize] as usize;
        let by_rank = by_rank.get_or_init(|| {
            let mut places: Vec<u32> = (0..members.len() as u32).collect();
            places.sort_by_key(rank_at);
            places
        });
        let member = by_rank[by_rank.binary_search_by_key(&rank, rank_at).ok()?] as usize;
        Some(Comm { context, member })
    }

    /// Which of the two groups the process is in.
    pub fn side(&self, comm: Comm) -> usize {
        usize::from(comm.member >= self.get(comm).split)
    }

    /// The side that the ranks in its arguments name.
    pub fn peer_side(&self, comm: Comm) -> usize {
        self.side(comm) ^ usize::from(self.get(comm).is_inter())
    }

    pub fn members_of(&self, comm: Comm, side: usize) -> Range<usize> {
        let context = self.get(comm);
        if side == 0 {
            0..context.split
        } else {
            context.split..context.members.len()
        }
    }

    pub fn peers(&self, comm: Comm) -> Range<usize> {
        self.members_of(comm, self.peer_side(comm))
    }

    pub fn rank(&self, comm: Comm) -> usize {
        comm.member - self.members_of(comm, self.side(comm)).start
    }

    /// The local group.
    pub fn group(&self, comm: Comm) -> &[u32] {
        &self.get(comm).members[self.members_of(comm, self.side(comm))]
    }

    /// One of the two groups, without a copy if it is the only one.
    pub fn shared_group(&self, comm: Comm, side: usize) -> Arc<[u32]> {
        let members = &self.get(comm).members;
        match self.members_of(comm, side) {
            all if all.len() == members.len() => members.clone(),
            part => members[part].into(),
        }
    }

    /// The remote group; empty for an intra-communicator.
    pub fn remote(&self, comm: Comm) -> &[u32] {
        &self.get(comm).members[self.members_of(comm, 1 - self.side(comm))]
    }

    pub fn asserts(&self, comm: Comm, hint: &str) -> bool {
        let assertions = &self.get(comm).assertions;
        !assertions.is_empty() && assertions.contains(&(comm.member, hint.into()))
    }

    pub fn set_hints(&mut self, comm: Comm, hints: &[(String, String)]) {
        let assertions = &mut self.contexts[comm.context].assertions;
        for (key, value) in hints {
            let assertion = (comm.member, key.clone());
            if value.trim() == "true" {
                assertions.insert(assertion);
            } else {
                assertions.remove(&assertion);
            }
        }
    }

    /// Notes the start of a persistent collective. False if that breaks a promised order.
    pub fn starts_in_order(&mut self, comm: Comm, operation: usize) -> bool {
        if !self.asserts(comm, STRICT_ORDER) {
            return true;
        }
        let Starts { order, made } = &mut self.contexts[comm.context].starts;
        let place = made.entry(comm.member).or_default();
        if *place == order.len() {
            order.push(operation);
        }
        *place += 1;
        order[*place - 1] == operation
    }

    /// Counts a collective call, and gives its operation if another member has opened that.
    pub fn next_operation(&mut self, comm: Comm) -> Option<usize> {
        let context = &mut self.contexts[comm.context];
        context.entered[comm.member] += 1;
        context
            .operations
            .get(context.entered[comm.member] as usize - 1 - context.closed)
            .copied()
    }

    pub fn add_operation(&mut self, comm: Comm, operation: usize) {
        self.contexts[comm.context].operations.push_back(operation);
    }

    /// The last member has entered the oldest operation.
    pub fn close_operation(&mut self, comm: Comm) {
        let context = &mut self.contexts[comm.context];
        context.operations.pop_front();
        context.closed += 1;
    }
}
