//! Cuts any program down to little more than what a failure needs.
//!
//! [`generate::shrink`](crate::generate::shrink) does that for a recipe, whose every step is
//! correct. A recorded application has no recipe, so here the calls themselves are edited, and the
//! model has to accept each result before a library is tried with it.

mod cuts;
mod data;
mod draft;
mod edits;
mod lines;
mod names;
mod steps;
mod terms;
mod text;

use draft::{Call, Draft, Waiting};
use edits::Edit;
use itertools::Itertools;
use mpiref_spec_model::Analysis;
use mpiref_spec_model::platform::Platform;
use mpiref_spec_model::program::CallRef;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

/// After so many pieces of one size have been needed, the search goes on to smaller ones.
const NEEDED_IN_A_ROW: usize = 64;

/// Tries the candidates, which are scenarios of one size.
pub trait Trial {
    /// Whether the model takes it for a correct program.
    fn is_correct(&mut self, text: &str) -> bool;

    /// How a library fails it, if it is correct and fails as the original did.
    fn failure(&mut self, text: &str) -> Option<Failure>;

    /// Whether the search has to end.
    fn is_over(&self) -> bool;
}

#[derive(Clone, Copy)]
pub struct Failure {
    /// The call at which it shows.
    pub call: Option<CallRef>,
    /// The call before which a rank was held back, and whether `call` had to wait for that.
    pub held: Option<(CallRef, bool)>,
}

struct Search<'a> {
    trial: &'a mut dyn Trial,
    platform: &'a Platform,
    title: &'a str,
    /// The least that is known to fail, and the unit in which it does.
    draft: Draft,
    focus: Option<usize>,
    /// The hashes of the texts that have been tried.
    tried: HashSet<u64>,
    hasher: RandomState,
    /// Those that have failed, in order.
    failing: Vec<String>,
}

/// Ever smaller scenarios that fail as a program does.
pub fn reduce(
    analysis: &Analysis,
    failure: Failure,
    title: &str,
    platform: &Platform,
    trial: &mut dyn Trial,
) -> Vec<String> {
    let mut draft = Draft::new(analysis, platform);
    let waiting = |(call, (held, must))| Waiting { call, held, must };
    draft.wait = failure.call.zip(failure.held).map(waiting);
    let mut search = Search {
        trial,
        platform,
        title,
        focus: unit_at(&draft, failure),
        draft,
        tried: HashSet::new(),
        hasher: RandomState::new(),
        failing: Vec::new(),
    };
    search.run();
    search.failing
}

fn unit_at(draft: &Draft, failure: Failure) -> Option<usize> {
    Some(draft.call_at(failure.call?)?.unit)
}

impl Search<'_> {
    fn run(&mut self) {
        self.jump();
        loop {
            let before = self.failing.len();
            self.attempt(Edit::plain_data(&self.draft).of(&self.draft));
            self.cut_with_care();
            self.drop_ranks();
            self.cut(|_| true, Draft::without);
            self.edit();
            if self.failing.len() == before {
                break;
            }
        }
        self.trim_buffers();
    }

    fn text(&self, draft: &Draft) -> Option<String> {
        text::write(draft, self.title, self.platform)
    }

    /// Takes a candidate if it fails.
    fn attempt(&mut self, candidate: Draft) -> bool {
        if self.trial.is_over() {
            return false;
        }
        let Some(text) = self.text(&candidate) else {
            return false;
        };
        if !self.tried.insert(self.hasher.hash_one(&text)) {
            return false;
        }
        let Some(failure) = self.trial.failure(&text) else {
            return false;
        };
        self.focus = unit_at(&candidate, failure);
        self.draft = candidate;
        self.failing.push(text);
        true
    }

    /// Most failures need only their own call, or a few before it, and next to none a later one.
    fn jump(&mut self) {
        let units = self.draft.units(|_| true);
        let Some(end) = units.iter().position(|unit| Some(*unit) == self.focus) else {
            return;
        };
        let mut before = 0;
        loop {
            let start = end.saturating_sub(before);
            if self.attempt(self.draft.only(units[start..=end].into())) || start == 0 {
                return;
            }
            before = 4 * before + 4;
        }
    }

    /// Cuts so that each handle is still made, committed, completed and freed as it was.
    fn cut_with_care(&mut self) {
        let focus = self.focus;
        let is_optional = move |call: &Call| !call.follows() && Some(call.unit) != focus;
        self.cut(is_optional, |draft, piece| {
            let piece: HashSet<_> = piece.iter().collect();
            let is_left = |call: &Call| !call.follows() && !piece.contains(&call.unit);
            draft.only(draft.units(|call| is_left(call) || Some(call.unit) == focus))
        });
    }

    /// Tries without ever smaller pieces of the units of some calls, from the end of the program.
    fn cut(&mut self, which: impl Fn(&Call) -> bool, without: impl Fn(&Draft, &[usize]) -> Draft) {
        let mut size = self.draft.units(&which).len();
        while size > 0 {
            let mut needed = 0;
            for piece in self.draft.units(&which).rchunks(size) {
                if needed == NEEDED_IN_A_ROW || self.trial.is_over() {
                    break;
                }
                let candidate = without(&self.draft, piece);
                let is_cut = candidate.calls.len() < self.draft.calls.len();
                needed = if is_cut && self.attempt(candidate) {
                    0
                } else {
                    needed + 1
                };
            }
            size = size.min(self.draft.units(&which).len()) / 2;
        }
    }

    fn drop_ranks(&mut self) {
        let at_most = |draft: &Draft, ranks: u32| {
            let gone = (ranks..draft.ranks).rev();
            gone.fold(draft.clone(), |draft, rank| draft.without_rank(rank))
        };
        let sizes = (0..u32::BITS).map(|power| 1 << power);
        for ranks in sizes
            .take_while(|ranks| *ranks < self.draft.ranks)
            .collect_vec()
        {
            if self.attempt(at_most(&self.draft, ranks)) {
                break;
            }
        }
        for rank in (0..self.draft.ranks).rev() {
            if self.draft.ranks > 1 {
                self.attempt(self.draft.without_rank(rank));
            }
        }
    }

    /// An edit that works is tried again, or what has taken its place in the list.
    fn edit(&mut self) {
        let mut edits = edits::all(&self.draft);
        let mut next = 0;
        while let Some(edit) = edits.get(next).filter(|_| !self.trial.is_over()) {
            if self.attempt(edit.of(&self.draft)) {
                edits = edits::all(&self.draft);
            } else {
                next += 1;
            }
        }
    }

    /// The model tells how short each buffer can be, so this takes one try of the library.
    fn trim_buffers(&mut self) {
        let mut draft = self.draft.clone();
        let used = draft.calls.iter().flat_map(Call::buffers);
        for index in used.map(|(_, buffer)| buffer).unique().collect_vec() {
            let size = self.platform.size(draft.buffers[index].basic);
            let mut is_correct = |draft: &Draft| {
                let text = text::write(draft, self.title, self.platform);
                !self.trial.is_over() && text.is_some_and(|text| self.trial.is_correct(&text))
            };
            let shifted = draft.without_lead(index, size);
            if is_correct(&shifted) {
                draft = shifted;
            }
            let mut too_few = 0;
            let mut enough = draft.buffers[index].bytes / size;
            while enough - too_few > 1 {
                let middle = too_few.midpoint(enough);
                if is_correct(&draft.truncated(index, middle * size)) {
                    enough = middle;
                } else {
                    too_few = middle;
                }
            }
            draft = draft.truncated(index, enough * size);
        }
        self.attempt(draft);
    }
}
