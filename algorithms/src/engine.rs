//! The few things that loom and shuttle have to provide, behind one interface.
//!
//! Both run one thread at a time and switch only inside these calls. So all data can live in
//! ordinary memory, and these objects only say which steps depend on each other.

use crate::Search;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A counter that one thread can sleep on. Posting and waiting commute.
pub(crate) trait Semaphore: Send + Sync {
    fn post(&self);
    fn wait(&self);
}

/// Steps that touch the same spot do not commute, so both of their orders get explored.
pub(crate) trait Spot: Send + Sync {
    fn touch(&self, step: &mut dyn FnMut());
}

pub(crate) trait Engine {
    fn semaphore(&self) -> Box<dyn Semaphore>;
    fn spot(&self) -> Box<dyn Spot>;
    /// Runs each on a thread of its own, until all have ended.
    fn run(&self, threads: Vec<Box<dyn FnOnce() + Send>>);
}

macro_rules! engine {
    ($name:ident, $library:ident) => {
        struct $name;

        impl Semaphore
            for (
                $library::sync::mpsc::Sender<()>,
                Handover<$library::sync::mpsc::Receiver<()>>,
            )
        {
            fn post(&self) {
                self.0.send(()).expect("the semaphore holds its receiver");
            }

            fn wait(&self) {
                // No real lock may be held while the engine switches threads.
                let receiver = lock(&self.1).take().expect("one thread waits");
                receiver.recv().expect("the semaphore holds its sender");
                *lock(&self.1) = Some(receiver);
            }
        }

        impl Spot for $library::sync::Mutex<()> {
            fn touch(&self, step: &mut dyn FnMut()) {
                let _held = self.lock();
                step();
            }
        }

        impl Engine for $name {
            fn semaphore(&self) -> Box<dyn Semaphore> {
                let (sender, receiver) = $library::sync::mpsc::channel::<()>();
                Box::new((sender, Mutex::new(Some(receiver))))
            }

            fn spot(&self) -> Box<dyn Spot> {
                Box::new($library::sync::Mutex::new(()))
            }

            fn run(&self, threads: Vec<Box<dyn FnOnce() + Send>>) {
                let spawn = |thread| {
                    $library::thread::Builder::new()
                        .stack_size(STACK)
                        .spawn(thread)
                        .expect("a simulated thread starts")
                };
                let running: Vec<_> = threads.into_iter().map(spawn).collect();
                for thread in running {
                    thread.join().expect("a rank catches its own panics");
                }
            }
        }
    };
}

/// What unwinds out of loom when no more executions are wanted.
struct Enough;

type Handover<T> = Mutex<Option<T>>;

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Room for an algorithm, and for printing its panic.
const STACK: usize = 1 << 18;

engine!(Loom, loom);
engine!(Shuttle, shuttle);

/// Calls `execution` once for each schedule, until it says false.
pub(crate) fn search(
    search: Search,
    execution: impl Fn(&dyn Engine) -> bool + Send + Sync + 'static,
) {
    match search {
        Search::Exhaustive => {
            // The fields are set one by one because loom would take bounds from the environment.
            let mut loom = loom::model::Builder::new();
            loom.preemption_bound = None;
            loom.max_permutations = None;
            loom.max_duration = None;
            loom.checkpoint_file = None;
            loom.max_branches = 100_000;
            // Unwinding is the only way out of loom's loop.
            let check = AssertUnwindSafe(|| {
                loom.check(move || {
                    if !execution(&Loom) {
                        resume_unwind(Box::new(Enough))
                    }
                })
            });
            if let Err(panic) = catch_unwind(check)
                && !panic.is::<Enough>()
            {
                resume_unwind(panic);
            }
        }
        Search::Sampled { seed, schedules } => {
            let mut config = shuttle::Config::new();
            config.stack_size = STACK;
            config.failure_persistence = shuttle::FailurePersistence::None;
            // Priority-based schedules starve a rank for long, which early returns need.
            let scheduler =
                shuttle::scheduler::PctScheduler::new_from_seed(seed, 3, schedules.max(1));
            shuttle::Runner::new(scheduler, config).run(move || _ = execution(&Shuttle));
        }
    }
}
