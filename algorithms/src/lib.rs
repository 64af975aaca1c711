//! Is this algorithm a legal alltoall, and how much does it synchronize?
//!
//! An [`Algorithm`] is a function that each rank runs on a thread of its own, with a [`Process`]
//! for messages and one-sided access, and a scenario that says which collective it stands for.
//! [`explore`] runs it under many interleavings and judges each with the model.
//!
//! ```
//! use mpiref_algorithms::{Algorithm, Process, Search, Stuck, explore};
//!
//! fn chain(p: &mut Process, _send: &[i32], recv: &mut [i32]) -> Result<(), Stuck> {
//!     if p.rank() > 0 {
//!         recv.copy_from_slice(&p.recv(p.rank() - 1)?);
//!     }
//!     if p.rank() + 1 < p.size() {
//!         p.send(p.rank() + 1, recv);
//!     }
//!     Ok(())
//! }
//!
//! let algorithm = Algorithm {
//!     name: "bcast-chain",
//!     about: "Each rank passes the data to the next",
//!     scenario: "ranks 3
//!         int recv[1] = rank + 7
//!         a: MPI_Bcast(recv, 1, MPI_INT, 0, MPI_COMM_WORLD)",
//!     run: chain,
//! };
//! let report = explore(&algorithm, 3, Search::Exhaustive)?;
//! assert!(report.fault.is_none());
//! assert_eq!(report.rounds[0][2].always_waited, [0, 1]);
//! # Ok::<(), String>(())
//! ```

mod catalogue;
mod engine;
mod oracle;
mod process;

pub use catalogue::{broken, correct};
pub use process::{Process, Stuck};

use oracle::Oracle;
use std::sync::mpsc;
use std::thread;

/// Beyond this, every interleaving is too many.
pub const EXHAUSTIVE_RANKS: u32 = 3;
pub const MOST_RANKS: u32 = 8;

/// One rank's part in one operation: it reads `send` and fills `recv`.
pub type Run = fn(p: &mut Process, send: &[i32], recv: &mut [i32]) -> Result<(), Stuck>;

#[derive(Clone, Copy)]
pub struct Algorithm {
    pub name: &'static str,
    pub about: &'static str,
    /// Each collective operation that starts at a call labelled `a` is carried out by `run`. The
    /// `int` buffers named `send` and `recv` are what it gets; a missing one is empty.
    pub scenario: &'static str,
    pub run: Run,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// Every interleaving that can make a difference, with loom.
    Exhaustive,
    /// Random ones, with shuttle.
    Sampled { seed: u64, schedules: usize },
}

#[derive(Clone, Debug)]
pub struct Report {
    pub executions: usize,
    /// The search ends with the first execution that the model rejects.
    pub fault: Option<Fault>,
    /// For each operation and rank.
    pub rounds: Vec<Vec<Waiting>>,
}

/// Whom one rank waited for in one operation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Waiting {
    /// By the standard.
    pub must: Vec<u32>,
    /// In every execution.
    pub always_waited: Vec<u32>,
    /// In some execution it finished before these had started.
    pub left_before: Vec<u32>,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub message: String,
    /// The ids of the rules that it breaks.
    pub rules: Vec<&'static str>,
    /// The execution that shows it.
    pub schedule: Vec<Event>,
}

/// A step of one rank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub rank: u32,
    pub step: Step,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// With the number of the operation, from 0.
    Start(usize),
    Finish(usize),
    /// Anything between, in words, and the rank that it heard from.
    Act(String, Option<u32>),
    /// It waits for this rank for ever.
    Stuck(u32),
    Panic(String),
}

/// Fails if the size does not suit the search, or the scenario is not a correct one.
pub fn explore(algorithm: &Algorithm, ranks: u32, search: Search) -> Result<Report, String> {
    let most = if search == Search::Exhaustive {
        EXHAUSTIVE_RANKS
    } else {
        MOST_RANKS
    };
    if !(1..=most).contains(&ranks) {
        return Err(format!("this search takes from 1 to {most} ranks"));
    }
    let mut oracle = Oracle::new(algorithm, ranks)?;
    let tasks = oracle.tasks();
    let run = algorithm.run;
    let (sender, executions) = mpsc::sync_channel(64);
    // The engines' threads have small stacks, so the judge stays on this one.
    thread::scope(|scope| {
        scope.spawn(|| {
            engine::search(search, move |engine| {
                sender.send(process::execute(engine, run, &tasks)).is_ok()
            })
        });
        // Dropping the receiver ends the search.
        for execution in executions {
            if !oracle.judge(execution) {
                break;
            }
        }
    });
    Ok(oracle.report())
}
