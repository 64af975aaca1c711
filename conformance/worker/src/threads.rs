//! The threads of a rank that run programs: the main one, and the helpers of `--threads`.
//!
//! What makes this a correct MPI program (11.6.2): each thread has duplicates of the predefined
//! communicators, which the main thread has made one after the other, so no two threads ever share a
//! communicator, a file or a request. The main thread alone starts and ends MPI, while the helpers
//! are in no call.

use crate::abi::Abi;
use crate::ffi::Shim;
use crate::journal::Journal;
use crate::lending::Lender;
use crate::protocol::{self, Event, Seat, Task, ThreadId};
use crate::rank::{Communicators, Rank};
use crate::tools::EdgeRecorder;
use crate::{reports, stacks};
use anyhow::{Context, Result, anyhow, ensure};
use mpiref_spec_model::constants::{self, Kind, Named};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, Scope};

/// A helper gets as much as a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// What all threads of a rank have in common.
#[derive(Clone, Copy)]
pub(crate) struct Process<'a> {
    pub shim: &'a Shim,
    pub abi: &'a Abi,
    /// The launch's directory.
    pub dir: &'a Path,
    /// The runner is on another host.
    pub is_remote: bool,
}

/// A task, with the number of its batch and its own in the launch.
pub(crate) struct Assignment {
    pub task: Task<'static>,
    pub batch: u64,
    pub serial: u32,
}

/// What one thread runs its programs with.
pub(crate) struct Desk<'a> {
    process: Process<'a>,
    pub journal: Journal,
    lender: Lender,
    edges: Option<EdgeRecorder>,
    /// Its duplicates, if the rank has several threads.
    duplicates: Option<Communicators>,
    batch: u64,
}

pub(crate) struct Helper {
    assignments: Sender<Assignment>,
    done: Receiver<()>,
}

impl Process<'_> {
    fn predefined(&self) -> Communicators {
        Communicators {
            world: self.abi.handle(Named::World),
            own: self.abi.handle(Named::CommSelf),
        }
    }

    /// A pair for each of several threads, and none for one.
    pub(crate) fn duplicates(&self, threads: u32) -> Result<Vec<Communicators>> {
        if threads == 1 {
            return Ok(Vec::new());
        }
        let levels = &[
            constants::THREAD_SINGLE,
            constants::THREAD_FUNNELED,
            constants::THREAD_SERIALIZED,
            constants::THREAD_MULTIPLE,
        ];
        let names = mpiref_spec_model::procedures::Names::Codes(levels);
        let level = self.abi.code(self.shim.thread_level(), names);
        ensure!(
            level == constants::THREAD_MULTIPLE,
            "--threads needs MPI_THREAD_MULTIPLE, and the library provides only {}",
            constants::spell(level)
        );
        let Communicators { world, own } = self.predefined();
        let duplicate = |_| {
            let [world, own] = [world, own].map(|comm| self.shim.comm_dup(comm));
            let null = self.abi.handle(Named::Null(Kind::Comm));
            ensure!(
                world != null && own != null,
                "the library cannot make communicators for {threads} threads"
            );
            Ok(Communicators { world, own })
        };
        (0..threads).map(duplicate).collect()
    }

    pub(crate) fn free(&self, duplicates: &[Communicators]) {
        for Communicators { world, own } in duplicates {
            self.shim.free(Kind::Comm, *world);
            self.shim.free(Kind::Comm, *own);
        }
    }
}

impl<'a> Desk<'a> {
    /// That of the calling thread.
    pub(crate) fn new(
        process: Process<'a>,
        thread: u32,
        duplicates: Option<Communicators>,
    ) -> Result<Self> {
        let path = protocol::journal_file(process.dir, process.shim.rank, thread);
        stacks::prepare_thread();
        Ok(Desk {
            process,
            journal: Journal::open(&path, process.is_remote)?,
            lender: if reports::are_blocks_checked() {
                Lender::Heap
            } else {
                Lender::fenced()?
            },
            edges: EdgeRecorder::open(process.dir)?,
            duplicates,
            batch: 0,
        })
    }

    pub(crate) fn announce(&mut self) -> Result<()> {
        let id = ThreadId {
            pid: std::process::id(),
            tid: nix::unistd::gettid().as_raw() as u32,
        };
        self.journal.write(&Event::Ready {
            id: (!self.process.is_remote).then_some(id),
        })
    }

    /// The runner reads the journal from its start in each batch.
    pub(crate) fn turn_to(&mut self, batch: u64) {
        if std::mem::replace(&mut self.batch, batch) != batch {
            self.journal.rewind();
        }
    }

    pub(crate) fn run(&mut self, assignment: &Assignment) -> Result<()> {
        let Assignment { task, serial, .. } = assignment;
        let Process { shim, abi, .. } = self.process;
        self.turn_to(assignment.batch);
        self.journal.begin(task);
        let (communicators, folder) = match task.seat {
            Seat::Alone => (self.process.predefined(), None),
            Seat::Thread(_) => {
                let folder = task.directory.as_deref().and_then(Path::file_name);
                let duplicates = self.duplicates.context("the rank has only one thread")?;
                (duplicates, folder.and_then(|name| name.to_str()))
            }
        };
        let rank = Rank::new(
            shim,
            abi,
            &self.lender,
            task,
            *serial,
            communicators,
            folder,
        )?;
        // A held rank polls the library for as long as it is held.
        let edges = self.edges.as_ref().filter(|_| task.hold.is_none());
        reports::during_program(shim.rank, || rank.run(task, edges, &mut self.journal))?;
        self.lender.reclaim();
        Ok(())
    }

    /// Tells the runner if `work` fails or panics.
    pub(crate) fn reporting(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let done = panic::catch_unwind(AssertUnwindSafe(|| work(self)));
        let done = done.unwrap_or_else(|_| Err(anyhow!("the worker panicked")));
        if let Err(error) = &done {
            self.journal.write(&Event::Broken(format!("{error:#}")))?;
        }
        done
    }
}

impl Helper {
    /// It ends when this is dropped.
    pub(crate) fn start<'a>(
        scope: &'a Scope<'a, '_>,
        process: Process<'a>,
        thread: u32,
        duplicates: Communicators,
    ) -> Result<Helper> {
        let (assignments, inbox) = mpsc::channel();
        let (outbox, done) = mpsc::channel();
        let serve = move || {
            let mut desk = Desk::new(process, thread, Some(duplicates))?;
            desk.announce()?;
            desk.reporting(|desk| {
                for assignment in inbox {
                    desk.run(&assignment)?;
                    outbox.send(())?;
                }
                Ok(())
            })
        };
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let started = builder.spawn_scoped(scope, move || serve().unwrap_or_else(crate::give_up));
        started.context("cannot start a thread")?;
        Ok(Helper { assignments, done })
    }

    pub(crate) fn assign(&self, assignment: Assignment) -> Result<()> {
        let sent = self.assignments.send(assignment);
        sent.ok().context("a thread has ended")
    }

    pub(crate) fn wait(&self) -> Result<()> {
        self.done.recv().context("a thread has ended")
    }
}
