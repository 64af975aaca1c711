//! Deciding an order that the standard leaves to the library: the message that a wildcard matches,
//! the request that `MPI_Waitany` picks, whether a poll finds anything, the next access to a file.
//!
//! Two decisions that commute give the same state in either order, so only one order is explored.
//! A decision that the explorer has passed over is *asleep*: another execution has taken it from
//! here. It wakes when one is taken that does not commute with it. If all that are open are asleep,
//! this execution would only repeat others. (This is known as a sleep set.)

use super::{Explanation, Machine, Result, Source, Stop, Urge, Waiting, Way};
use crate::procedures::Until;
use crate::standard::rules;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Decision {
    /// A way of the chapter at this place in the semantics.
    Chapter(usize, Way),
    /// How the call that a rank waits in ends.
    Call(usize, Ending),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    /// An any or some call completes the request at `place` first. A some call may go on with
    /// others, so its decision is a new one whenever the number of `candidates` has grown.
    Pick { place: usize, candidates: usize },
    /// A single poll completes all of its operations.
    Hit,
    /// A single poll finds nothing.
    Miss,
}

impl Decision {
    /// The only rank that it bears on, if there is just one.
    fn rank(self) -> Option<usize> {
        match self {
            Decision::Chapter(_, way) => way.rank,
            Decision::Call(rank, _) => Some(rank),
        }
    }

    fn commutes_with(self, other: Decision) -> bool {
        match (self, other) {
            (Decision::Chapter(a, mine), Decision::Chapter(b, theirs)) if a == b => {
                mine.commutes_with(theirs)
            }
            _ => self.rank() != other.rank(),
        }
    }
}

/// The ways in which a call can end now.
struct Endings {
    now: Vec<Ending>,
    /// Nothing that happens later adds another, so no other decision has to be tried before these.
    are_all: bool,
}

impl Machine<'_> {
    /// Whether the call that a rank waits in ends by a decision, and not as soon as it is ready.
    pub(super) fn needs_decision(&self, rank: usize, waiting: &Waiting) -> bool {
        waiting.until != Until::All || self.may_miss(rank, waiting)
    }

    /// The ways in which a call can complete something.
    fn completions(&self, rank: usize, waiting: &Waiting) -> Endings {
        if waiting.until == Until::All {
            let is_ready = self.are_all_ready(waiting, Urge::Can);
            return Endings {
                now: is_ready.then_some(Ending::Hit).into_iter().collect(),
                are_all: is_ready,
            };
        }
        let places = self.candidates(waiting);
        let candidates = if waiting.until == Until::Some {
            places.len()
        } else {
            0
        };
        let pick = |place| Ending::Pick { place, candidates };
        if let Some(known) = self.known_picks(self.latest_call(rank), waiting) {
            return Endings {
                now: vec![pick(known[0])],
                are_all: true,
            };
        }
        let are_all = places.len() == waiting.activities().count();
        Endings {
            now: places.into_iter().map(pick).collect(),
            are_all,
        }
    }

    /// `urge` is what an operation needs in order to be completed.
    fn endings(&self, rank: usize, waiting: &Waiting, urge: Urge) -> Endings {
        let mut endings = self.completions(rank, waiting);
        if urge == Urge::Must {
            let all = endings.now.len();
            endings.now.retain(|ending| match *ending {
                Ending::Pick { place, .. } => waiting.entries[place]
                    .activity
                    .is_some_and(|id| self.activities[id].work.is_ready(self, urge)),
                Ending::Hit | Ending::Miss => self.are_all_ready(waiting, urge),
            });
            endings.are_all &= endings.now.len() == all;
        }
        // A live rank that polls again and again is waiting.
        let process = &self.processes[rank];
        if !self.may_miss(rank, waiting) || process.keeps_polling {
            return endings;
        }
        let call = self.latest_call(rank);
        let polled = self.procedure_at(call).polled();
        match polled.and_then(|position| self.chooser.known_integer(call, position)) {
            Some(0) => {
                return Endings {
                    now: vec![Ending::Miss],
                    are_all: true,
                };
            }
            Some(_) => {}
            None => endings.now.push(Ending::Miss),
        }
        endings
    }

    /// The decisions of which one has to be taken next.
    fn open_decisions(&self, urge: Urge) -> Vec<Decision> {
        let mut of_calls = Vec::new();
        for (rank, process) in self.processes.iter().enumerate() {
            let Some(waiting) = process
                .waiting
                .as_ref()
                .filter(|waiting| self.needs_decision(rank, waiting))
            else {
                continue;
            };
            let endings = self.endings(rank, waiting, urge);
            let decisions = endings
                .now
                .into_iter()
                .map(|ending| Decision::Call(rank, ending));
            if endings.are_all {
                return decisions.collect();
            }
            of_calls.extend(decisions);
        }
        let mut all = Vec::new();
        for (place, chapter) in self.semantics.chapters.iter().enumerate() {
            for way in chapter.ways(self) {
                if chapter.is_known(self, way) {
                    return vec![Decision::Chapter(place, way)];
                }
                all.push(Decision::Chapter(place, way));
            }
        }
        if self.is_live() {
            // Taking the first decision every time must starve no rank.
            of_calls.sort_by_key(|decision| match *decision {
                Decision::Call(rank, Ending::Miss) => Some(self.processes[rank].missed_at),
                _ => None,
            });
        }
        all.extend(of_calls);
        all
    }

    /// Whether every library has to go on in one of several ways.
    pub fn must_decide(&self) -> bool {
        !self.open_decisions(Urge::Must).is_empty()
    }

    /// Ends the poll of a live rank without a choice: it finds what is ready, or else nothing.
    pub fn end_poll(&mut self, source: &mut impl Source, rank: usize, urge: Urge) -> Result<()> {
        let waiting = self.processes[rank]
            .waiting
            .as_ref()
            .expect("the rank polls");
        let first = self.endings(rank, waiting, urge).now.first().copied();
        self.asleep.retain(|other| other.rank() != Some(rank));
        self.end_call(source, rank, first.unwrap_or(Ending::Miss))
    }

    fn explanation(&self, decision: Decision) -> Option<Explanation> {
        let (rank, ending) = match decision {
            Decision::Chapter(place, way) => {
                return self.semantics.chapters[place].explain(self, way);
            }
            Decision::Call(rank, ending) => (rank, ending),
        };
        let (rule, what) = match ending {
            Ending::Pick { place, .. } => (
                rules::REQUEST_ANY,
                format!("completes request {place} first"),
            ),
            Ending::Hit => (rules::SYNC_PROGRESS, "succeeds at once".into()),
            Ending::Miss => (rules::SYNC_PROGRESS, "finds nothing yet".into()),
        };
        Some(Explanation {
            rule,
            calls: vec![self.latest_call(rank)],
            what,
        })
    }

    /// Takes one decision, and says whether there was any to take.
    pub fn decide(&mut self, source: &mut impl Source, urge: Urge) -> Result<bool> {
        let mut open = self.open_decisions(urge);
        if open.is_empty() {
            return Ok(false);
        }
        open.retain(|decision| !self.asleep.contains(decision));
        if open.is_empty() {
            return Err(Box::new(Stop::Redundant));
        }
        let chosen = match self.pooling {
            Some(_) => 0,
            None => self.chooser.choose(open.len()),
        };
        let decision = open[chosen];
        self.explain(|m| m.explanation(decision));
        if self.chooser.explores() {
            self.asleep.extend(&open[..chosen]);
        }
        self.asleep.retain(|other| other.commutes_with(decision));
        match decision {
            Decision::Chapter(place, way) => self.semantics.chapters[place].take(self, way)?,
            Decision::Call(rank, ending) => self.end_call(source, rank, ending)?,
        }
        Ok(true)
    }

    fn end_call(&mut self, source: &mut impl Source, rank: usize, ending: Ending) -> Result<()> {
        self.rank = rank;
        let waiting = self.process().waiting.take().expect("the rank waits");
        let done = match ending {
            Ending::Pick { place, .. } => self.complete_picked(waiting, place)?,
            Ending::Hit => self.complete_all(waiting)?,
            Ending::Miss => self.miss(waiting),
        };
        self.leave(source, done)
    }
}
