//! One execution that stands for all orders of wildcard matches, of `MPI_Waitany` and of file accesses.
//!
//! It takes some order, and claims nothing that another would change: values that depend on the
//! order are unspecified, and the graph lacks the edges that do. What is legal then is legal in
//! every order. Where that is not enough, it gives up.

use super::{ActivityId, Done, Entry, Machine, Result, Status, Stop, Urge, Waiting, Work};
use crate::procedures::{Fact, Until};
use crate::program::allowed::Allowed;
use crate::program::{Call, CallRef, Handle};
use crate::sync::pools::Pool;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

/// What may depend on the order, of an operation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Aspect {
    Data,
    Amount,
    Source,
    Tag,
}

/// What does, by the call that starts the operation.
pub(crate) type Doubts = BTreeSet<(CallRef, Aspect)>;

#[derive(Default)]
pub(crate) struct Pooling {
    /// What earlier passes have shown.
    known: Rc<Doubts>,
    /// What this one has.
    pub learned: Doubts,
    pub pools: Vec<Pool>,
    /// By rank.
    picking: HashMap<usize, Picking>,
}

/// Calls of `MPI_Waitany` on one list. All its requests stay active until the last of them.
struct Picking {
    entries: Rc<[Entry]>,
    pool: Pool,
}

/// One of those calls. It can return once so many of the requests can complete.
struct Pick {
    entries: Rc<[Entry]>,
    needed: usize,
}

pub(crate) fn give_up<T>() -> Result<T> {
    let why = "the orders have to be tried one by one";
    Err(Box::new(Stop::Unsupported(why.into())))
}

fn active(entries: &[Entry]) -> impl Iterator<Item = ActivityId> {
    entries.iter().filter_map(|entry| entry.activity)
}

impl Work for Pick {
    fn is_ready(&self, m: &Machine, urge: Urge) -> bool {
        let ready = active(&self.entries).filter(|&id| m.activities[id].work.is_ready(m, urge));
        ready.count() >= self.needed
    }

    fn finish(&self, m: &mut Machine) -> Result<Done> {
        if self.needed == active(&self.entries).count() {
            let rank = m.rank;
            let pooling = m.pooling_mut();
            let done = pooling.picking.remove(&rank);
            pooling.pools.extend(done.map(|picking| picking.pool));
            for &entry in self.entries.iter() {
                m.complete(entry)?;
            }
        }
        Ok(Done {
            status: Some(Status::default()),
            values: vec![Allowed::Any],
        })
    }
}

impl Machine<'_> {
    /// Makes this the execution that stands for all orders.
    pub fn pool_orders(&mut self, known: Rc<Doubts>) {
        self.pooling = Some(Box::new(Pooling {
            known,
            ..Pooling::default()
        }));
    }

    pub fn pooling_mut(&mut self) -> &mut Pooling {
        self.pooling.as_mut().expect("the orders are pooled")
    }

    /// Whether something depends on an order that this execution leaves open.
    pub fn doubts(&self, start: CallRef, aspect: Aspect) -> bool {
        (self.pooling.as_ref()).is_some_and(|it| it.known.contains(&(start, aspect)))
    }

    /// Nobody may look at a request that is null in some orders and active in others.
    pub fn require_unpooled(&self, handle: Handle) -> Result<()> {
        let picking = (self.pooling.as_ref()).and_then(|it| it.picking.get(&self.rank));
        let mut entries = picking.iter().flat_map(|it| it.entries.iter());
        if entries.any(|entry| entry.request.map(Handle::Slot) == Some(handle)) {
            return give_up();
        }
        Ok(())
    }

    /// Gives up on a call whose orders cannot be pooled.
    pub(super) fn check_pooled(&self, call: &Call) -> Result<()> {
        let procedure = call.procedure();
        match procedure.completes() {
            _ if call.polls_once => give_up(),
            Some(Until::Some) => give_up(),
            Some(Until::Any) if procedure.is(Fact::KeepsRequests) => give_up(),
            Some(Until::Any) => Ok(()),
            _ => (call.args.iter().flat_map(|arg| arg.handles()))
                .try_for_each(|&handle| self.require_unpooled(handle)),
        }
    }

    /// What a call waits for in place of any one of some requests.
    pub(super) fn pool_picks(&mut self, waiting: Waiting) -> Result<Waiting> {
        if waiting.until != Until::Any {
            return Ok(waiting);
        }
        let rank = self.rank;
        let mut picking = match self.pooling_mut().picking.remove(&rank) {
            Some(picking) if *picking.entries == *waiting.entries => picking,
            Some(_) => return give_up(),
            None => {
                let offers = waiting.activities().map(|it| (self.enabling(it), None));
                let pool = Pool {
                    offers: offers.collect(),
                    takers: Vec::new(),
                };
                let entries = waiting.entries[..].into();
                Picking { entries, pool }
            }
        };
        picking.pool.takers.push((self.entry(), self.exit()));
        let pick = Pick {
            entries: picking.entries.clone(),
            needed: picking.pool.takers.len(),
        };
        self.pooling_mut().picking.insert(rank, picking);
        let only = Entry {
            activity: Some(self.begin(pick, Vec::new())),
            request: None,
        };
        Ok(Waiting {
            until: Until::All,
            entries: [only].into(),
        })
    }
}
