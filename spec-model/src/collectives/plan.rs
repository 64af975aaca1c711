//! One process's side of a collective, as its arguments describe it, and the blocking,
//! nonblocking (6.12) and persistent (6.13) ways to carry it out.

use super::exchange::Exchange;
use super::transfer::{Shares, Transfer, joined};
use crate::machine::args::Buffer;
use crate::machine::{
    ActivityId, Comm, Flow, Footprint, Lease, Machine, Op, Overlap, Region, Restart, Result,
};
use crate::procedures::{Form, Procedure};
use crate::program::Handle;
use crate::standard::readings;
use crate::standard::rules::{self, Rule};
use std::rc::Rc;

pub(crate) struct Plan {
    pub comm: Comm,
    /// The blocks that it has for others, or for itself.
    pub sends: Vec<Region>,
    /// If its one send is several blocks side by side, the items of each.
    pub shares: Option<Shares>,
    pub transfers: Vec<Transfer>,
    pub in_place: bool,
    pub root: Option<i64>,
    pub reduction: Option<Box<Reduction>>,
    /// Memory that the call may change without defining it.
    pub undefined: Option<Box<(Region, &'static Rule)>>,
    /// The rule by which the call waits for its peers, data or no data.
    pub synchronizes: Option<&'static Rule>,
    /// One of the calls that remark 18 of annex A.2 names, on an intra-communicator.
    pub dense: bool,
    /// In place at all processes or at none.
    pub in_place_together: bool,
    /// A block sent and a block received, where these have to fit those of every other process.
    pub uniform: Option<Box<[Region; 2]>>,
    /// The start of a receive buffer whose count only the remote group knows.
    pub sized_by_peers: Option<Box<Region>>,
    /// That of its transfers.
    memory: Option<Lease>,
}

#[derive(Clone)]
pub(crate) struct Reduction {
    pub op: Op,
    /// The handle of its datatype, which a function of the program is given.
    pub passed: Handle,
    /// The operand that has to be alike everywhere, unless only signatures have to match.
    pub vector: Option<Region>,
    /// The counts of a reduce-scatter.
    pub counts: Option<Shares>,
    /// The bytes of the result that go to lower ranks.
    pub skip: u64,
    /// The receive buffer is the first operand.
    pub accumulates: bool,
    /// It is so only where an earlier block has been written.
    pub first_overwrites: bool,
    /// The transfers take place in any order.
    pub is_unordered: bool,
    /// Each process gets the result of the first so many members.
    pub is_scan: bool,
    /// The whole group gets one result.
    pub identical: bool,
    /// It may return a result that is decided before all operands are in. See [`super::early`].
    pub may_end_early: bool,
}

impl Reduction {
    pub fn new(op: Op, passed: Handle) -> Reduction {
        Reduction {
            passed,
            op,
            vector: None,
            counts: None,
            skip: 0,
            accumulates: false,
            first_overwrites: false,
            is_unordered: false,
            is_scan: false,
            identical: false,
            may_end_early: false,
        }
    }
}

impl Plan {
    pub fn new(m: &mut Machine, comm: Comm) -> Plan {
        m.cite_if(m.comms.is_inter(comm), rules::INTER_DATA);
        Plan {
            comm,
            sends: Vec::new(),
            shares: None,
            transfers: Vec::new(),
            in_place: false,
            root: None,
            reduction: None,
            undefined: None,
            synchronizes: None,
            dense: false,
            in_place_together: false,
            uniform: None,
            sized_by_peers: None,
            memory: None,
        }
    }

    /// For the calls in which everyone gives and everyone gets.
    pub fn dense(m: &mut Machine, comm: Comm) -> Plan {
        let dense = !m.comms.is_inter(comm);
        let synchronizes =
            (dense && m.reads_as(readings::ALWAYS_SYNCHRONIZE)).then_some(rules::PROPOSED_SYNC);
        Plan {
            dense,
            synchronizes,
            in_place_together: true,
            ..Plan::new(m, comm)
        }
    }

    /// Takes `MPI_IN_PLACE` for a buffer if it stands there. Where this is not asked, or on an
    /// inter-communicator, reading the buffer refuses it.
    pub fn takes_in_place(&mut self, m: &mut Machine, buffer: Buffer) -> bool {
        self.in_place = buffer.is_in_place() && !m.comms.is_inter(self.comm);
        m.cite_if(self.in_place, rules::IN_PLACE);
        self.in_place
    }

    /// It has these blocks for others.
    pub fn send_blocks(&mut self, m: &Machine, blocks: Vec<Region>) {
        (self.sends, self.shares) = match joined(m, &blocks) {
            Some((all, shares)) => (vec![all], Some(shares)),
            None => (blocks, None),
        };
    }

    fn footprint(&mut self, m: &mut Machine) -> Result<Rc<Footprint>> {
        let counts = self.reduction.iter().flat_map(|it| &it.counts);
        let received = self.transfers.iter().flat_map(|it| &it.shares);
        let shares: u64 = counts
            .chain(received)
            .chain(&self.shares)
            .map(Shares::bytes)
            .sum();
        let transfers = crate::settings::limits::TRANSFER_BYTES * self.transfers.len() as u64;
        self.memory = Some(m.fill(transfers + shares)?);
        let overlap = if self.in_place {
            Overlap::InPlace
        } else {
            Overlap::Refused
        };
        let receives = self.transfers.iter().map(|transfer| &transfer.into);
        let footprint = if let Some((region, _)) = self.undefined.as_deref() {
            m.footprint(&self.sends, [region], overlap)?
        } else if self
            .reduction
            .as_ref()
            .is_some_and(|reduction| reduction.accumulates)
        {
            // Blocks that are combined into the buffer may overlap each other.
            let mut footprint = m.overlapping_footprint(&self.sends, receives, Overlap::Refused)?;
            footprint.twice.clear();
            Rc::new(footprint)
        } else {
            m.footprint(&self.sends, receives, overlap)?
        };
        m.require_arrays_apart(&footprint)?;
        Ok(footprint)
    }

    /// Carries out a call that has at most one buffer, in whichever form it has.
    pub fn run(mut self, m: &mut Machine) -> Result<Flow> {
        let footprint = self.footprint(m)?;
        self.run_on(m, footprint)
    }

    /// The same for a call with two buffers.
    pub fn run_between(
        mut self,
        m: &mut Machine,
        sendbuf: Buffer,
        recvbuf: Buffer,
    ) -> Result<Flow> {
        let footprint = self.footprint(m)?;
        if !self.sends.is_empty() && !self.transfers.is_empty() {
            let both_empty = footprint.reads.is_empty() && footprint.writes.is_empty();
            m.require_distinct([sendbuf, recvbuf], both_empty)?;
        }
        self.run_on(m, footprint)
    }

    fn run_on(self, m: &mut Machine, footprint: Rc<Footprint>) -> Result<Flow> {
        m.mention(rules::SYNC_MAY);
        m.cite_if(m.form() == Form::Nonblocking, rules::NONBLOCKING);
        let plan = Rc::new(self);
        if m.form() == Form::Persistent {
            return initialize(m, plan, footprint);
        }
        let comm = plan.comm;
        let exchange = Exchange::start(m, plan, &footprint)?;
        let seat = m.enter(comm, exchange)?;
        let activity = m.begin_seat(seat, rules::SYNC_MAY);
        m.launch(activity, Some(footprint))
    }
}

/// 6.13: makes the request of a persistent collective. The call is collective, and moves no data.
fn initialize(m: &mut Machine, plan: Rc<Plan>, footprint: Rc<Footprint>) -> Result<Flow> {
    m.cite(rules::PERSISTENT);
    let comm = plan.comm;
    let seat = m.enter(comm, Exchange::new(plan.clone(), None))?;
    // Starts match each other on a context of their own, so they can come in any order.
    let context = *m.shared(seat, |m| Ok(m.comms.duplicate(comm)))?;
    let operation = Persistent {
        plan,
        footprint: footprint.clone(),
        context,
        procedure: m.procedure(),
        rules: m.process().notes.rules.to_vec(),
    };
    m.put_persistent(operation, &footprint.buffers);
    if m.reads_as(readings::INIT_LOCAL) {
        return Ok(Flow::blocking([m.begin(seat, Vec::new())]));
    }
    m.cite(rules::PERSISTENT_INIT);
    Ok(Flow::blocking([m.begin_seat(seat, rules::PERSISTENT_INIT)]))
}

struct Persistent {
    plan: Rc<Plan>,
    footprint: Rc<Footprint>,
    context: usize,
    procedure: &'static Procedure,
    /// Those that its initialization cited.
    rules: Vec<&'static Rule>,
}

impl Restart for Persistent {
    fn start(self: Rc<Self>, m: &mut Machine) -> Result<ActivityId> {
        for rule in &self.rules {
            m.cite(rule);
        }
        let in_order = m.comms.starts_in_order(self.plan.comm, self.context);
        m.require(
            in_order,
            rules::COMM_ASSERTION,
            || "the processes have promised to start in one order, and do not",
        )?;
        let exchange = Exchange::start(m, self.plan.clone(), &self.footprint)?;
        let comm = Comm {
            context: self.context,
            ..self.plan.comm
        };
        let seat = m.enter_as(comm, self.procedure, exchange)?;
        let activity = m.begin_seat(seat, rules::SYNC_MAY);
        m.claim(activity, self.footprint.clone(), rules::BUFFER_IN_FLIGHT)?;
        Ok(activity)
    }
}
