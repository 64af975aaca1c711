//! Visits every state that a program can reach, one small move at a time. It uses nothing of the
//! model.
//!
//! A library *has to* make some moves sooner or later: match a send with a receive (section 3.5),
//! or return from a collective that all have entered. Others it *may* make: buffer a standard
//! send (3.4), or return from a collective as soon as the data is there (6.1). A program may
//! deadlock if it can reach a state, short of its end, with no move of the first kind.

use super::program::{At, Collective, Program, STORED, Start, Step};
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// All that can be seen of one execution.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ending {
    /// What each receive and read got.
    pub data: BTreeMap<At, Vec<u8>>,
    /// For each rank, the indexes that `MPI_Waitany` gave, in order.
    pub picks: Vec<Vec<usize>>,
    /// The source and the tag that each probe gave which is not a matching one.
    pub probed: BTreeMap<At, (usize, u8)>,
    pub file: Vec<u8>,
}

#[derive(Debug, Default)]
pub struct Reach {
    pub endings: BTreeSet<Ending>,
    pub may_deadlock: bool,
    /// A rank can end without receiving a message that it is sent.
    pub loses_message: bool,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct State {
    /// For each rank, how many steps it has entered, and from how many it has returned.
    entered: Vec<usize>,
    returned: Vec<usize>,
    /// Sends and receives that have found each other, or have been cancelled.
    matched: BTreeSet<At>,
    /// The send that each matching probe has found, until its receive starts.
    reserved: BTreeMap<At, At>,
    /// Sends and receives that are marked for cancellation.
    marked: BTreeSet<At>,
    /// Requests that a wait has completed.
    completed: BTreeSet<At>,
    shared_pointer: usize,
    /// Where the shared pointer stood when each access through it was entered.
    shared_starts: BTreeMap<At, usize>,
    seen: Ending,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Duty {
    May,
    HasTo,
}

pub fn search(program: &Program) -> Reach {
    let size = program.ranks.len();
    let start = State {
        entered: vec![0; size],
        returned: vec![0; size],
        seen: Ending {
            picks: vec![Vec::new(); size],
            file: if program.uses_file() {
                STORED.to_vec()
            } else {
                Vec::new()
            },
            ..Ending::default()
        },
        ..State::default()
    };
    let mut reach = Reach::default();
    let mut visited = HashSet::from([start.clone()]);
    let mut open = vec![start];
    while let Some(state) = open.pop() {
        let has_ended = |rank: usize| state.returned[rank] == program.ranks[rank].len();
        let moves = state.moves(program);
        let is_lost = |at: &At| matches!(program.step(*at), Step::Send { to, .. } if has_ended(to));
        reach.loses_message |= moves.is_empty() && state.pending(program).iter().any(is_lost);
        if (0..size).all(has_ended) {
            reach.endings.insert(state.seen);
            continue;
        }
        if moves.iter().all(|(duty, _)| *duty == Duty::May) {
            reach.may_deadlock = true;
        }
        for (_, next) in moves {
            if visited.insert(next.clone()) {
                open.push(next);
            }
        }
    }
    reach
}

fn fits(program: &Program, send: At, receive: At) -> bool {
    match (program.step(send), program.step(receive)) {
        (
            Step::Send { to, tag, .. },
            Step::Receive {
                from, tag: wanted, ..
            }
            | Step::Probe {
                from, tag: wanted, ..
            },
        ) => {
            to == receive.rank
                && from.is_none_or(|from| from == send.rank)
                && wanted.is_none_or(|wanted| wanted == tag)
        }
        _ => false,
    }
}

impl State {
    fn has_entered(&self, at: At) -> bool {
        at.index < self.entered[at.rank]
    }

    fn moves(&self, program: &Program) -> Vec<(Duty, State)> {
        let mut moves = self.matches(program);
        // Section 3.8.4: what is marked can be cancelled for as long as it has not been matched.
        for &at in self.marked.difference(&self.matched) {
            let mut next = self.clone();
            next.matched.insert(at);
            if let Step::Receive { .. } = program.step(at) {
                next.seen.data.insert(at, vec![0]);
            }
            moves.push((Duty::HasTo, next));
        }
        for rank in 0..program.ranks.len() {
            let at = At {
                rank,
                index: self.returned[rank],
            };
            if self.has_entered(at) {
                for (duty, mut next) in self.returns(program, at) {
                    next.returned[rank] += 1;
                    moves.push((duty, next));
                }
            } else if at.index < program.ranks[rank].len() {
                let mut next = self.clone();
                next.entered[rank] += 1;
                // Section 14.4.4: the shared pointer moves when an access is initiated.
                if let Step::Write(Start::SharedPointer) | Step::Read(Start::SharedPointer) =
                    program.step(at)
                {
                    next.shared_starts.insert(at, self.shared_pointer);
                    next.shared_pointer += 2;
                }
                moves.push((Duty::HasTo, next));
            }
        }
        moves
    }

    fn pending(&self, program: &Program) -> Vec<At> {
        let steps = program.steps().map(|(at, _)| at);
        steps
            .filter(|at| self.has_entered(*at) && !self.matched.contains(at))
            .collect()
    }

    /// Section 3.5: neither a message nor a receive overtakes an earlier one of its rank that
    /// would fit too.
    fn matches(&self, program: &Program) -> Vec<(Duty, State)> {
        let pending = self.pending(program);
        let before = |later: At| {
            let earlier = move |at: &At| at.rank == later.rank && at.index < later.index;
            pending.iter().copied().filter(earlier)
        };
        let mut moves = Vec::new();
        for &send in &pending {
            for &receive in &pending {
                if fits(program, send, receive)
                    && !before(send).any(|other| fits(program, other, receive))
                    && !before(receive).any(|other| fits(program, send, other))
                {
                    let mut next = self.clone();
                    next.matched.insert(receive);
                    match (program.step(send), program.step(receive)) {
                        // Section 3.8.1: a probe finds what a receive would, and leaves it there.
                        (
                            Step::Send { tag, .. },
                            Step::Probe {
                                matching: false, ..
                            },
                        ) => {
                            next.seen.probed.insert(receive, (send.rank, tag));
                        }
                        (_, step) => {
                            next.matched.insert(send);
                            next.seen.data.insert(receive, vec![send.value()]);
                            if let Step::Probe { .. } = step {
                                next.reserved.insert(receive, send);
                            }
                        }
                    }
                    moves.push((Duty::HasTo, next));
                }
            }
        }
        moves
    }

    /// Whether a send or a receive that has been started can complete now.
    fn completion(&self, program: &Program, at: At) -> Option<Duty> {
        let is_reserved = self.reserved.values().any(|send| *send == at);
        match program.step(at) {
            _ if self.matched.contains(&at) && !is_reserved => Some(Duty::HasTo),
            _ if self.marked.contains(&at) => None,
            Step::Send {
                synchronous: false, ..
            } => Some(Duty::May),
            _ => None,
        }
    }

    /// The ways to return from a step that has been entered.
    fn returns(&self, program: &Program, at: At) -> Vec<(Duty, State)> {
        let requests = program.requests(at.rank);
        let is_active =
            |request: &At| self.has_entered(*request) && !self.completed.contains(request);
        let mut next = self.clone();
        let duty = match program.step(at) {
            step if step.makes_request() => Some(Duty::HasTo),
            Step::Send { .. } | Step::Receive { .. } | Step::Probe { .. } => {
                self.completion(program, at)
            }
            Step::MatchedReceive => {
                next.reserved.remove(&program.probe_of(at));
                Some(Duty::HasTo)
            }
            Step::Cancel => {
                next.marked.insert(requests[program.cancelled_by(at)]);
                Some(Duty::HasTo)
            }
            Step::WaitAny => {
                let mut ways = Vec::new();
                for (place, request) in requests.iter().enumerate() {
                    if is_active(request)
                        && let Some(duty) = self.completion(program, *request)
                    {
                        let mut next = self.clone();
                        next.completed.insert(*request);
                        next.seen.picks[at.rank].push(place);
                        ways.push((duty, next));
                    }
                }
                return ways;
            }
            Step::WaitAll => {
                let mut weakest = Some(Duty::HasTo);
                for request in requests.into_iter().filter(is_active) {
                    let duty = self.completion(program, request);
                    if duty < weakest {
                        weakest = duty;
                    }
                    next.completed.insert(request);
                }
                weakest
            }
            Step::Collective(collective) => self.collective(program, at, collective),
            // Section 14.6.1: in atomic mode an access happens at one instant.
            Step::Write(start) => {
                let bytes = self.bytes(at, start);
                next.seen.file[bytes].fill(at.value());
                Some(Duty::HasTo)
            }
            Step::Read(start) => {
                let bytes = self.bytes(at, start);
                next.seen.data.insert(at, self.seen.file[bytes].to_vec());
                Some(Duty::HasTo)
            }
        };
        duty.map(|duty| (duty, next)).into_iter().collect()
    }

    /// The bytes of the file that an access reaches.
    fn bytes(&self, at: At, start: Start) -> std::ops::Range<usize> {
        let offset = match start {
            Start::Offset(offset) => offset,
            Start::SharedPointer => self.shared_starts[&at],
        };
        offset..offset + 2
    }

    fn collective(&self, program: &Program, at: At, collective: Collective) -> Option<Duty> {
        let entered_collectives = |rank: usize| {
            let steps = program.ranks[rank][..self.entered[rank]].iter();
            steps
                .filter(|step| matches!(step, Step::Collective(_)))
                .count()
        };
        let is_in = |rank: usize| entered_collectives(rank) >= entered_collectives(at.rank);
        if (0..program.ranks.len()).all(is_in) {
            return Some(Duty::HasTo);
        }
        let has_its_data = match collective {
            Collective::Barrier => false,
            Collective::Bcast { root } => is_in(root),
            Collective::Reduce { root } => at.rank != root,
        };
        has_its_data.then_some(Duty::May)
    }
}
