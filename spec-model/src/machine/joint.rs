//! Matching the calls that make up one collective operation (6.14), whatever it does.
//!
//! The operation is a *joint*. It has a *seat* for each member of the communicator, and a member
//! that enters puts its *part* there: what its arguments say.

use super::{ActivityId, Comm, Done, Flow, Joining, Machine, Result, Urge, Work};
use crate::procedures::{Form, Procedure};
use crate::program::CallRef;
use crate::standard::rules::{self, Rule};
use crate::sync::graph::Node;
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
    Members(Vec<usize>, &'static Rule),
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
    parts: Vec<Option<(CallRef, Rc<dyn Part>)>>,
    /// How many members of each group have not entered.
    absent: [usize; 2],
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

    /// Once all members have finished, only their calls are kept.
    fn finish_one(&mut self) {
        self.finished += 1;
        if self.finished == self.parts.len() {
            let nothing: Rc<dyn Part> = Rc::new(Joining::idle());
            for (_, part) in self.parts.iter_mut().flatten() {
                *part = nothing.clone();
            }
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
            absent,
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
        self.begin(seat, vec![(self.everyone(seat), rule)])
    }

    /// A whole collective call that involves no buffer.
    pub fn collective<T: 'static>(&mut self, comm: Comm, part: Joining<T>) -> Result<Flow> {
        let seat = self.enter(comm, part)?;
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

    /// For each collective operation, the calls that started it and those that completed it.
    pub fn operations(&self) -> Vec<Vec<(CallRef, CallRef)>> {
        let mut operations = vec![Vec::new(); self.joints.len()];
        for (_, activity) in self.activities.iter() {
            if let (Some(seat), Some(end)) = (activity.work.seat(), activity.end) {
                operations[seat.joint].push((activity.start, end));
            }
        }
        operations.retain(|calls| !calls.is_empty());
        for calls in operations.iter_mut() {
            calls.sort();
        }
        operations
    }
}
