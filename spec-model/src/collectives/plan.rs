//! One process's side of a collective, as its arguments describe it, and the blocking,
//! nonblocking (6.12) and persistent (6.13) ways to carry it out.

use super::exchange::Exchange;
use crate::machine::args::Buffer;
use crate::machine::{
    ActivityId, Comm, Flow, Footprint, Lease, Machine, Op, Overlap, Region, Restart, Result,
};
use crate::procedures::{Form, Procedure};
use crate::program::Handle;
use crate::standard::readings;
use crate::standard::rules::{self, Rule};
use std::ops::Range;
use std::rc::Rc;

/// Data that reaches the process: block `block` of each member of `from`. Several are combined, or
/// else lie side by side.
pub(crate) struct Transfer {
    pub from: Range<usize>,
    pub block: usize,
    pub into: Region,
    /// If they lie side by side, the items of `into` that each fills. So a dense exchange is one
    /// rule, and no list of pairs.
    pub each: Option<u64>,
}

pub(crate) struct Plan {
    pub comm: Comm,
    /// The blocks that it has for others, or for itself.
    pub sends: Vec<Region>,
    /// If its one send is equal blocks side by side, the items of each.
    pub sends_each: Option<u64>,
    pub transfers: Vec<Transfer>,
    pub in_place: bool,
    pub root: Option<i64>,
    pub reduction: Option<Reduction>,
    /// Memory that the call may change without defining it.
    pub undefined: Option<(Region, &'static Rule)>,
    /// The rule by which the call waits for its peers, data or no data.
    pub synchronizes: Option<&'static Rule>,
    /// One of the calls that remark 18 of annex A.2 names, on an intra-communicator.
    pub dense: bool,
    /// In place at all processes or at none.
    pub in_place_together: bool,
    /// A block sent and a block received, where these have to fit those of every other process.
    pub uniform: Option<[Region; 2]>,
    /// The start of a receive buffer whose count only the remote group knows.
    pub sized_by_peers: Option<Region>,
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
    pub counts: Vec<u64>,
    /// The bytes of the result that go to lower ranks.
    pub skip: u64,
    /// The receive buffer is the first operand.
    pub accumulates: bool,
    /// It is so only where an earlier block has been written.
    pub first_overwrites: bool,
    /// The transfers take place in any order.
    pub is_unordered: bool,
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
            counts: Vec::new(),
            skip: 0,
            accumulates: false,
            first_overwrites: false,
            is_unordered: false,
            identical: false,
            may_end_early: false,
        }
    }
}

impl Transfer {
    pub fn copy(from: usize, block: usize, into: Region) -> Transfer {
        Transfer {
            from: from..from + 1,
            block,
            into,
            each: None,
        }
    }

    /// Where the block of one of its members goes.
    pub fn place_of(&self, member: usize) -> Result<Region> {
        match self.each {
            Some(each) => (self.into).items((member - self.from.start) as u64 * each, each),
            None => Ok(self.into.clone()),
        }
    }

    /// The bytes of one member's block.
    pub fn block_bytes(&self) -> u64 {
        self.each.unwrap_or(self.into.count) * self.into.datatype.size
    }
}

impl Plan {
    pub fn new(m: &mut Machine, comm: Comm) -> Plan {
        m.cite_if(m.comms.is_inter(comm), rules::INTER_DATA);
        Plan {
            comm,
            sends: Vec::new(),
            sends_each: None,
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

    fn footprint(&mut self, m: &mut Machine) -> Result<Rc<Footprint>> {
        let counts = self
            .reduction
            .as_ref()
            .map_or(0, |it| size_of_val(&it.counts[..]));
        let transfers = crate::settings::limits::TRANSFER_BYTES * self.transfers.len() as u64;
        self.memory = Some(m.fill(transfers + counts as u64)?);
        let overlap = if self.in_place {
            Overlap::InPlace
        } else {
            Overlap::Refused
        };
        let receives = self.transfers.iter().map(|transfer| &transfer.into);
        let footprint = if let Some((region, _)) = &self.undefined {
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
        rules: m.process().notes.rules.clone(),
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
