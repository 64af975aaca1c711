//! Matching the calls that make up one collective operation (6.14), whatever it does.
//!
//! The operation is a *joint*. It has a *seat* for each member of the communicator, and a member
//! that enters puts its *part* there: what its arguments say.

use super::{ActivityId, Comm, Done, Flow, Joining, Machine, Result, Urge, Work};
use crate::procedures::{Form, Procedure};
use crate::program::CallRef;
use crate::standard::rules::{self, Rule};
use crate::sync::graph::Node;
use smallvec::SmallVec;
use std::any::Any;
use std::ops::Range;
use std::rc::Rc;

/// One process's place in a collective operation.
#[derive(Clone, Copy)]
pub(crate) struct Seat {
    joint: usize,
    pub comm: Comm,
}

/// Who has to have entered before a process can complete.
pub(crate) enum Needs {
    Nobody,
    Everyone(&'static Rule),
    /// The remote group, or the one group of an intra-communicator.
    Peers(&'static Rule),
    Members(SmallVec<[usize; 8]>, &'static Rule),
    /// The members below its own.
    Lower(&'static Rule),
}

/// What one process brings to a collective operation.
pub(crate) trait Part: Any {
    /// Checks the arguments that have to be alike, against the first entrant of each group.
    fn agree(&self, m: &Machine, seat: Seat, other: Seat) -> Result<()>;
    /// Checks everything else, as far as the others have entered.
    fn check(&self, _: &Machine, _: Seat) -> Result<()> {
        Ok(())
    }
    /// Whose arguments [`Part::finish`] needs.
    fn needs(&self, m: &Machine, seat: Seat) -> Needs;
    /// Whom every library waits for.
    fn waits(&self, m: &mut Machine, seat: Seat) -> Needs {
        self.needs(m, seat)
    }
    fn finish(&self, m: &mut Machine, seat: Seat) -> Result<Done>;
    /// Whether each member finishes it just once, and nobody looks at it after all have.
    fn is_fleeting(&self) -> bool {
        false
    }
}

pub(super) struct Joint {
    comm: usize,
    procedure: &'static Procedure,
    /// Those of a fleeting operation go once all members have finished.
    parts: Vec<Option<(CallRef, Rc<dyn Part>)>>,
    /// The calls that have started and completed it at each rank. A live run keeps none.
    ended: Vec<(CallRef, CallRef)>,
    /// How many members of each group have not entered.
    absent: [usize; 2],
    /// All members below this one have.
    first_absent: usize,
    /// See [`Machine::must_wait_for_lower`].
    lower: Vec<Node>,
    /// How many have finished a fleeting part.
    finished: usize,
    /// The first member of each group to enter.
    firsts: [Option<usize>; 2],
    /// "All have entered", and the same for each group.
    everyone: Node,
    groups: [Node; 2],
    /// How many were absent when the arguments were last compared.
    agreed: Option<usize>,
    /// What the members work out once and share, such as a new communicator.
    shared: Option<Rc<dyn Any>>,
}

impl Joint {
    pub fn is_full(&self) -> bool {
        self.absent == [0, 0]
    }

    fn finish_one(&mut self) {
        self.finished += 1;
        if self.finished == self.parts.len() {
            self.parts = Vec::new();
            self.lower = Vec::new();
            self.shared = None;
        }
    }

    /// Those that have entered it.
    pub fn calls(&self) -> impl Iterator<Item = CallRef> {
        self.parts.iter().flatten().map(|(call, _)| *call)
    }
}

impl Seat {
    pub fn member(self) -> usize {
        self.comm.member
    }

    pub fn of(self, member: usize) -> Seat {
        Seat {
            comm: Comm {
                member,
                ..self.comm
            },
            ..self
        }
    }

    /// Tells operations apart.
    pub fn id(self) -> usize {
        self.joint
    }
}

impl Work for Seat {
    fn seat(&self) -> Option<Seat> {
        Some(*self)
    }

    fn is_fleeting(&self) -> bool {
        true
    }

    fn is_ready(&self, m: &Machine, urge: Urge) -> bool {
        let joint = &m.joints[self.joint];
        if joint.is_full() || urge == Urge::Must {
            return joint.is_full();
        }
        if m.entered(*self)
            .is_some_and(|call| m.is_made_synchronizing(call))
        {
            return false;
        }
        match joint.parts[self.member()]
            .as_ref()
            .map(|(_, part)| part.needs(m, *self))
        {
            Some(Needs::Nobody) => true,
            Some(Needs::Peers(_)) => joint.absent[m.comms.peer_side(self.comm)] == 0,
            Some(Needs::Members(members, _)) => {
                members.iter().all(|&member| joint.parts[member].is_some())
            }
            Some(Needs::Lower(_)) => self.member() <= joint.first_absent,
            Some(Needs::Everyone(_)) | None => false,
        }
    }

    fn finish(&self, m: &mut Machine) -> Result<Done> {
        let Some((_, part)) = m.joints[self.joint].parts[self.member()].clone() else {
            unreachable!("a seat is taken")
        };
        if !m.is_full(*self) {
            m.verify(self.joint, self.member()..self.member() + 1)?;
        }
        let needs = part.waits(m, *self);
        let done = part.finish(m, *self)?;
        if m.is_made_synchronizing(m.call_of(*self)) {
            m.must_wait(m.everyone(*self), rules::PROPOSED_SYNCHRONIZES);
        }
        let joint = &m.joints[self.joint];
        match needs {
            Needs::Nobody => {}
            Needs::Everyone(rule) => m.must_wait(joint.everyone, rule),
            Needs::Peers(rule) => m.must_wait(joint.groups[m.comms.peer_side(self.comm)], rule),
            Needs::Lower(rule) => m.must_wait_for_lower(*self, rule),
            Needs::Members(members, rule) => {
                for member in members {
                    m.must_wait_for(m.call_of(self.of(member)), rule);
                }
            }
        }
        if part.is_fleeting() {
            m.joints[self.joint].finish_one();
        }
        Ok(done)
    }
}

impl Machine<'_> {
    /// The current call enters the next collective operation on a communicator.
    pub fn enter(&mut self, comm: Comm, part: impl Part) -> Result<Seat> {
        self.enter_as(comm, self.procedure(), part)
    }

    /// The same for a start of a persistent operation, which matches as the procedure that made it.
    pub fn enter_as(
        &mut self,
        comm: Comm,
        procedure: &'static Procedure,
        part: impl Part,
    ) -> Result<Seat> {
        let index = match self.comms.next_operation(comm) {
            Some(index) => index,
            None => {
                let seats = self.comms.get(comm).members.len();
                self.keep((seats * size_of::<Option<(CallRef, Rc<dyn Part>)>>()) as u64)?;
                self.open_joint(comm, procedure)
            }
        };
        let here = self.here();
        let entry = self.entry();
        let side = self.comms.side(comm);
        let joint = &self.joints[index];
        if let Some(first) = joint
            .firsts
            .iter()
            .flatten()
            .next()
            .and_then(|&member| joint.parts[member].as_ref())
        {
            let calls = [here, first.0];
            let theirs = joint.procedure;
            let message = || {
                format!(
                    "{} here meets {} at rank {}",
                    procedure.name, theirs.name, first.0.rank
                )
            };
            self.require_at(
                procedure.base == theirs.base,
                &calls,
                rules::COLLECTIVE_ORDER,
                message,
            )?;
            let plain = |form| matches!(form, Form::Blocking | Form::Nonblocking);
            let allowed = self.is_dropped(rules::COLLECTIVE_FORM)
                && plain(procedure.form)
                && plain(theirs.form);
            if procedure.form != theirs.form && !allowed {
                return self.refuse_at(&calls, rules::COLLECTIVE_FORM, message());
            }
        }
        let joint = &mut self.joints[index];
        joint.parts[comm.member] = Some((here, Rc::new(part)));
        joint.absent[side] -= 1;
        while joint
            .parts
            .get(joint.first_absent)
            .is_some_and(Option::is_some)
        {
            joint.first_absent += 1;
        }
        self.seated += 1;
        joint.firsts[side].get_or_insert(comm.member);
        self.graph.arrive(entry, joint.groups[side]);
        if joint.is_full() {
            let members = 0..joint.parts.len();
            self.comms.close_operation(comm);
            self.verify(index, members)?;
        }
        Ok(Seat { joint: index, comm })
    }

    fn open_joint(&mut self, comm: Comm, procedure: &'static Procedure) -> usize {
        let context = self.comms.get(comm);
        let members = context.members.clone();
        let absent = [context.split, context.members.len() - context.split];
        let (everyone, groups) = if context.is_inter() {
            let groups = [&members[..absent[0]], &members[absent[0]..]]
                .map(|group| self.graph.hub(group.into(), group.len()));
            let everyone = self.graph.hub(members.clone(), 2);
            for &group in groups.iter() {
                self.graph.arrive(group, everyone);
            }
            (everyone, groups)
        } else {
            let hub = self.graph.hub(members.clone(), members.len());
            (hub, [hub; 2])
        };
        let parts = vec![None; members.len()];
        self.joints.push(Joint {
            comm: comm.context,
            procedure,
            parts,
            ended: Vec::new(),
            absent,
            first_absent: 0,
            lower: Vec::new(),
            finished: 0,
            firsts: [None; 2],
            everyone,
            groups,
            agreed: None,
            shared: None,
        });
        self.comms.add_operation(comm, self.joints.len() - 1);
        self.joints.len() - 1
    }

    /// Compares the arguments of all who have entered, and checks those of `members` in full.
    fn verify(&mut self, index: usize, members: Range<usize>) -> Result<()> {
        let joint = &mut self.joints[index];
        let absent = Some(joint.absent[0] + joint.absent[1]);
        let compared = std::mem::replace(&mut joint.agreed, absent) == absent;
        let joint = &self.joints[index];
        let seat = |member| Seat {
            joint: index,
            comm: Comm {
                context: joint.comm,
                member,
            },
        };
        let entered = |members: Range<usize>| {
            members.filter_map(|member| {
                let (_, part) = joint.parts[member].as_ref()?;
                Some((seat(member), part))
            })
        };
        if !compared {
            for (mine, part) in entered(0..joint.parts.len()) {
                for &first in joint
                    .firsts
                    .iter()
                    .flatten()
                    .filter(|&&first| first != mine.member())
                {
                    part.agree(self, mine, seat(first))?;
                }
            }
        }
        for (mine, part) in entered(members) {
            part.check(self, mine)?;
        }
        Ok(())
    }

    /// Refuses operations that a finished process has not taken part in.
    pub(super) fn verify_unfinished(&mut self) -> Result<()> {
        let unfinished = self.joints.iter().filter(|(_, joint)| !joint.is_full());
        for index in unfinished.map(|(index, _)| index).collect::<Vec<_>>() {
            self.verify(index, 0..self.joints[index].parts.len())?;
            let joint = &self.joints[index];
            let members = self.comms.members(joint.comm);
            let mut absent = members
                .iter()
                .zip(&joint.parts)
                .filter(|(_, part)| part.is_none());
            if let Some((rank, _)) =
                absent.find(|(rank, _)| self.processes[**rank as usize].finished)
                && !self.is_dropped(rules::COLLECTIVE_ALL_CALL)
            {
                let calls: Vec<_> = joint
                    .parts
                    .iter()
                    .flatten()
                    .map(|(call, _)| *call)
                    .take(1)
                    .collect();
                return self.refuse_at(
                    &calls,
                    rules::COLLECTIVE_ALL_CALL,
                    format!("rank {rank} ends without making the matching call"),
                );
            }
        }
        Ok(())
    }

    /// Starts the activity that completes a seat. A library may hold it until all have entered.
    pub fn begin_seat(&mut self, seat: Seat, rule: &'static Rule) -> ActivityId {
        self.begin(seat, [(self.everyone(seat), rule)])
    }

    /// A whole collective call that involves no buffer.
    pub fn collective<T: 'static>(&mut self, comm: Comm, part: Joining<T>) -> Result<Flow> {
        let seat = self.enter(comm, part.fleeting())?;
        let activity = self.begin_seat(seat, rules::SYNC_MAY);
        self.launch(activity, None)
    }

    /// The seats of all members of the operation, in order.
    pub fn seats(&self, seat: Seat) -> impl Iterator<Item = Seat> + use<> {
        (0..self.joints[seat.joint].parts.len()).map(move |member| seat.of(member))
    }

    /// The calls of those that have entered.
    pub fn entered_calls(&self, seat: Seat) -> Vec<CallRef> {
        self.seats(seat)
            .filter_map(|other| self.entered(other))
            .collect()
    }

    /// The event "all have entered".
    pub fn everyone(&self, seat: Seat) -> Node {
        self.joints[seat.joint].everyone
    }

    /// The current call cannot return before all members below a seat have entered.
    ///
    /// The first few are awaited one by one. For the others there is a chain of hubs, each of which
    /// adds one member to the hub before it, so the edges grow with the ranks and not with their pairs.
    pub fn must_wait_for_lower(&mut self, seat: Seat, rule: &'static Rule) {
        const FEW: usize = 16;
        let entry = |m: &Machine, member| m.graph.entry(m.call_of(seat.of(member)));
        let end = seat.member();
        let single = if self.is_live() { end } else { end.min(FEW) };
        for member in 0..single {
            self.must_wait(entry(self, member), rule);
        }
        if single == end {
            return;
        }
        for member in FEW + self.joints[seat.joint].lower.len()..end {
            let rest = self.joints[seat.joint].lower.last().copied();
            let rest = rest.unwrap_or(entry(self, FEW - 1));
            let hub = self.graph.prefix(rest, entry(self, member));
            self.joints[seat.joint].lower.push(hub);
        }
        self.must_wait(self.joints[seat.joint].lower[end - FEW - 1], rule);
    }

    pub fn is_full(&self, seat: Seat) -> bool {
        self.joints[seat.joint].is_full()
    }

    /// The call with which a member, who has entered, did so.
    pub fn call_of(&self, seat: Seat) -> CallRef {
        self.entered(seat).expect("the member has entered")
    }

    pub fn entered(&self, seat: Seat) -> Option<CallRef> {
        self.joints[seat.joint].parts[seat.member()]
            .as_ref()
            .map(|(call, _)| *call)
    }

    pub fn part<T: Part>(&self, seat: Seat) -> Option<&T> {
        let (_, part) = self.joints[seat.joint].parts[seat.member()].as_ref()?;
        (&**part as &dyn Any).downcast_ref()
    }

    pub fn shared_part<T: Part>(&self, seat: Seat) -> Option<Rc<T>> {
        let (_, part) = self.joints[seat.joint].parts[seat.member()].clone()?;
        (part as Rc<dyn Any>).downcast().ok()
    }

    /// What a member brought through [`Joining`].
    pub fn brought<T: 'static>(&self, seat: Seat) -> Option<&T> {
        self.part::<Joining<T>>(seat).map(|part| &part.data)
    }

    /// What the first member to ask worked out for all.
    pub fn shared<T: Any>(
        &mut self,
        seat: Seat,
        make: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Rc<T>> {
        if let Some(made) = self.joints[seat.joint]
            .shared
            .clone()
            .and_then(|shared| shared.downcast().ok())
        {
            return Ok(made);
        }
        let made = Rc::new(make(self)?);
        self.joints[seat.joint].shared = Some(made.clone());
        Ok(made)
    }

    /// Notes that the current call has completed a seat, whose activity began in `start`.
    pub(super) fn note_ended(&mut self, seat: Seat, start: CallRef) {
        if self.is_live() {
            return;
        }
        let end = self.here();
        let members = self.comms.members(seat.comm.context).len();
        let ended = &mut self.joints[seat.joint].ended;
        if ended.is_empty() {
            ended.reserve_exact(members);
        }
        ended.push((start, end));
    }

    /// For each collective operation, the calls that started it and those that completed it.
    pub(super) fn operations(&self) -> impl Iterator<Item = &[(CallRef, CallRef)]> {
        self.joints.iter().map(|(_, joint)| &joint.ended[..])
    }

    /// The same in the order of the ranks, once the execution has ended.
    pub fn take_operations(&mut self) -> Vec<Vec<(CallRef, CallRef)>> {
        let len = self.joints.len();
        let take = |index: usize| std::mem::take(&mut self.joints[index].ended);
        let mut operations: Vec<_> = (0..len).map(take).collect();
        operations.retain(|calls| !calls.is_empty());
        for calls in operations.iter_mut() {
            calls.sort();
        }
        operations
    }
}
