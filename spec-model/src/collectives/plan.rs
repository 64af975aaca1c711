//! One process's side of a collective, as its arguments describe it, and the blocking,
//! nonblocking (6.12) and persistent (6.13) ways to carry it out.

use super::Op;
use super::exchange::Exchange;
use crate::communicators::Comm;
use crate::machine::{
    ActivityId, Args, Flow, Footprint, Machine, Region, Request, Restart, Result,
};
use crate::procedures::{Form, Procedure};
use crate::readings;
use crate::rules::{self, Rule};
use std::ops::Range;
use std::rc::Rc;

/// Data that reaches the process: block `block` of each member of `from`, combined if they are several.
pub(crate) struct Transfer {
    pub from: Range<usize>,
    pub block: usize,
    pub into: Region,
}

pub(crate) struct Plan {
    pub comm: Comm,
    pub sends: Vec<Region>,
    pub transfers: Vec<Transfer>,
    pub in_place: bool,
    pub root: Option<i64>,
    pub reduction: Option<Reduction>,
    /// Memory that the call may change without defining it.
    pub spoils: Option<(Region, &'static Rule)>,
    /// The rule by which the call waits for its peers, data or no data.
    pub synchronizes: Option<&'static Rule>,
    /// One of the calls that remark 18 of annex A.2 names, on an intra-communicator.
    pub dense: bool,
    /// In place at all processes or at none.
    pub in_place_together: bool,
    /// A block sent and a block received, where these have to fit those of every other process.
    pub uniform: Option<[Region; 2]>,
}

pub(crate) struct Reduction {
    pub op: Op,
    /// The operand that has to be alike everywhere, unless only signatures have to match.
    pub vector: Option<Region>,
    /// The counts of a reduce-scatter.
    pub counts: Vec<u64>,
    /// The bytes of the result that go to lower ranks.
    pub skip: u64,
    /// The receive buffer is the first operand.
    pub accumulates: bool,
    /// The whole group gets one result.
    pub identical: bool,
    pub may_end_early: bool,
}

impl Transfer {
    pub fn copy(from: usize, block: usize, into: Region) -> Transfer {
        Transfer {
            from: from..from + 1,
            block,
            into,
        }
    }
}

impl Plan {
    pub fn new(m: &mut Machine, comm: Comm) -> Plan {
        m.cite_if(m.comms.get(comm).is_inter(), rules::INTER_DATA);
        Plan {
            comm,
            sends: Vec::new(),
            transfers: Vec::new(),
            in_place: false,
            root: None,
            reduction: None,
            spoils: None,
            synchronizes: None,
            dense: false,
            in_place_together: false,
            uniform: None,
        }
    }

    /// For the calls in which everyone gives and everyone gets.
    pub fn dense(m: &mut Machine, comm: Comm) -> Plan {
        let dense = !m.comms.get(comm).is_inter();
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
    pub fn takes_in_place(&mut self, m: &mut Machine, args: &Args, buffer: &str) -> bool {
        self.in_place =
            *args.get(buffer) == crate::program::Arg::InPlace && !m.comms.get(self.comm).is_inter();
        m.cite_if(self.in_place, rules::IN_PLACE);
        self.in_place
    }

    fn footprint(&self, m: &mut Machine) -> Result<Rc<Footprint>> {
        m.spend(crate::limits::TRANSFER_BYTES * self.transfers.len() as u64)?;
        let receives = self.transfers.iter().map(|transfer| &transfer.into);
        match (
            &self.spoils,
            self.reduction
                .as_ref()
                .is_some_and(|reduction| reduction.accumulates),
        ) {
            (Some((region, _)), _) => m.footprint(&self.sends, [region], self.in_place),
            (None, false) => m.footprint(&self.sends, receives, self.in_place),
            (None, true) => {
                let footprint = m.overlapping_footprint(&self.sends, receives, false)?;
                Ok(Rc::new(Footprint {
                    twice: Vec::new(),
                    ..footprint
                }))
            }
        }
    }

    /// Carries out the call in whichever form it has.
    pub fn run(self, m: &mut Machine, args: &Args) -> Result<Flow> {
        let (comm, footprint) = (self.comm, self.footprint(m)?);
        m.require_arrays_apart(&footprint)?;
        if args.has("sendbuf") && !self.sends.is_empty() && !self.transfers.is_empty() {
            let both_empty = footprint.reads.is_empty() && footprint.writes.is_empty();
            m.require_distinct([args.get("sendbuf"), args.get("recvbuf")], both_empty)?;
        }
        m.cited.insert(rules::SYNC_MAY);
        m.cite_if(args.procedure.form == Form::Nonblocking, rules::NONBLOCKING);
        let plan = Rc::new(self);
        if args.procedure.form != Form::Persistent {
            let exchange = Exchange::start(m, plan, &footprint)?;
            let activity = m.take_part(comm, args.procedure, exchange)?;
            return m.launch(args, activity, Some(footprint));
        }
        m.cite(rules::PERSISTENT);
        let seat = m.enter(
            comm,
            args.procedure,
            Rc::new(Exchange::new(plan.clone(), None)),
        )?;
        // Starts match each other on a context of their own, so they can come in any order.
        let context = *m.shared(seat, |m| Ok(m.comms.duplicate(comm)))?;
        let rules = m.process().notes.rules.clone();
        let operation = Persistent {
            plan,
            footprint: footprint.clone(),
            context,
            procedure: args.procedure,
            rules,
        };
        m.put_request(
            args,
            Request {
                persistent: Some(Rc::new(operation)),
                active: None,
            },
            &footprint.buffers,
        );
        let local = m.reads_as(readings::INIT_LOCAL);
        m.cite_if(!local, rules::PERSISTENT_INIT);
        let enabled = if local {
            vec![]
        } else {
            vec![(m.everyone(seat), rules::PERSISTENT_INIT)]
        };
        Ok(Flow::blocking(args, [m.begin(Rc::new(seat), enabled)]))
    }
}

struct Persistent {
    plan: Rc<Plan>,
    footprint: Rc<Footprint>,
    context: usize,
    procedure: &'static Procedure,
    rules: Vec<&'static Rule>,
}

impl Restart for Persistent {
    fn start(self: Rc<Self>, m: &mut Machine) -> Result<ActivityId> {
        self.rules.iter().for_each(|rule| m.cite(rule));
        let in_order = m.comms.starts_in_order(self.plan.comm, self.context);
        m.require(
            in_order,
            rules::COMM_ASSERTION,
            || "the processes have promised to start in one order, and do not",
        )?;
        let exchange = Exchange::start(m, self.plan.clone(), &self.footprint)?;
        let activity = m.take_part(
            Comm {
                context: self.context,
                ..self.plan.comm
            },
            self.procedure,
            exchange,
        )?;
        m.claim(activity, self.footprint.clone(), rules::BUFFER_IN_FLIGHT)?;
        Ok(activity)
    }
}
