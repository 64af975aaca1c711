//! Takes the batches of a hunt to their verdicts side by side.
//!
//! A *scout* is a copy of the hunt that works through one batch, and shrinks what fails in it. Scouts
//! are taken back in the order of their batches. How many are out at once follows from what they
//! bring back and not from the machine, so each knows the same causes on any number of cores.

use super::Hunt;
use super::supply::Batch;
use super::work::{Outcome, Terms};
use crate::target::{Depot, POLICY, Target};
use anyhow::Result;
use mpiref_reports::Verdict;
use mpiref_spec_model::readings::Reading;
use rayon::ThreadPoolBuilder;
use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

/// A scout that has come back, with what came of its batch.
type Report = (Hunt, Result<Outcome>);

struct Errand {
    scout: Hunt,
    batch: Batch,
    terms: Terms,
    home: Sender<thread::Result<Report>>,
}

/// Dropping it calls all scouts back, and ends their launches.
pub(super) struct Scouts {
    errands: Option<Sender<Errand>>,
    threads: Vec<JoinHandle<()>>,
    /// Those that are out, the oldest first, each with the number of its recipes.
    out: VecDeque<(u64, Receiver<thread::Result<Report>>)>,
    are_recalled: Arc<AtomicBool>,
    pub depot: Arc<Depot>,
}

impl Scouts {
    /// `None` if there is room for only one launch at a time.
    pub fn start(target: &mut Target) -> Result<Option<Scouts>> {
        let (lanes, cores) = target.divide();
        if lanes == 1 {
            return Ok(None);
        }
        let (errands, queue) = mpsc::channel();
        let queue = Arc::new(Mutex::new(queue));
        let threads = POLICY.fewest_scouts.max(lanes);
        let mut scouts = Scouts {
            errands: Some(errands),
            threads: Vec::new(),
            out: VecDeque::new(),
            are_recalled: Arc::default(),
            depot: Arc::new(Depot::new(lanes)),
        };
        for _ in 0..threads {
            // With threads of its own, a scout's programs stay in the cache of its lane.
            let pool = ThreadPoolBuilder::new().num_threads(cores).build()?;
            let (queue, depot) = (queue.clone(), scouts.depot.clone());
            let are_recalled = scouts.are_recalled.clone();
            let serve = move || pool.install(|| serve(&queue, &depot, &are_recalled));
            scouts.threads.push(thread::spawn(serve));
        }
        Ok(Some(scouts))
    }

    /// Whether one more may go out, after so many batches in a row without a failure.
    pub fn have_room(&self, smooth_batches: usize) -> bool {
        self.out.len() < (smooth_batches / 2).clamp(POLICY.fewest_scouts, POLICY.most_scouts)
    }

    /// How many recipes are with those that are out.
    pub fn recipes(&self) -> u64 {
        self.out.iter().map(|(recipes, _)| recipes).sum()
    }

    pub fn send(&mut self, scout: Hunt, batch: Batch, terms: Terms) {
        let (home, report) = mpsc::channel();
        self.out.push_back((batch.recipes.len() as u64, report));
        let errands = self.errands.as_ref().expect("it has not been dropped");
        let errand = Errand {
            scout,
            batch,
            terms,
            home,
        };
        errands.send(errand).expect("the threads serve until then");
    }

    /// Waits for the oldest.
    pub fn receive(&mut self) -> Option<Report> {
        let (_, report) = self.out.pop_front()?;
        let report = report.recv().expect("each errand is answered");
        Some(report.unwrap_or_else(|panic| panic::resume_unwind(panic)))
    }
}

fn serve(queue: &Mutex<Receiver<Errand>>, depot: &Depot, are_recalled: &AtomicBool) {
    let next = || queue.lock().ok()?.recv().ok();
    while let Some(errand) = next() {
        let mut scout = errand.scout;
        let work = || {
            let goes_on = || !are_recalled.load(Relaxed);
            let outcome = scout.work_through(&errand.batch, errand.terms, goes_on);
            depot.take_back(&mut scout.target);
            (scout, outcome)
        };
        // Nobody waits for one that has been recalled.
        let _ = (errand.home).send(panic::catch_unwind(AssertUnwindSafe(work)));
    }
}

impl Drop for Scouts {
    fn drop(&mut self) {
        self.are_recalled.store(true, Relaxed);
        self.errands = None;
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}

/// What a scout has seen that changes counts which only its hunt has.
#[derive(Default)]
pub(super) struct Errata {
    /// The reading of each launch that one has excused.
    pub disputes: Vec<&'static Reading>,
    /// The programs that were counted as passes, and have turned out to make others fail.
    pub false_passes: u64,
}

impl Hunt {
    /// A copy that knows what this one has found, and has counted nothing.
    pub(super) fn scout(&self, depot: &Arc<Depot>) -> Hunt {
        let target = self.target.for_scout(depot);
        Hunt {
            deadline: self.deadline,
            errata: Some(Errata::default()),
            ..Hunt::with(self.causes.uncounted(), target, self.generator.clone())
        }
    }

    pub(super) fn take_back(&mut self, scout: Hunt) {
        self.causes.take_in(scout.causes);
        self.coverage.add_all(scout.coverage);
        self.verdicts.add_all(&scout.verdicts);
        self.target.note_confinement();
        let errata = scout.errata.unwrap_or_default();
        self.verdicts.remove(Verdict::Pass, errata.false_passes);
        for reading in errata.disputes {
            self.count_dispute(reading);
        }
    }
}
