//! What the runner and its workers tell each other, all through files in one directory.
//!
//! The runner writes each rank's [`Task`]s to its input file, then the batch's number to the
//! signal file. A worker appends [`Event`]s to its journal, a mapped file that costs no system
//! call and survives a crash. Nothing goes through MPI, so a broken library cannot spoil the
//! evidence against it. Each thread that runs programs has a journal of its own. A [`Bell`](crate::bell::Bell) shortens the waits.

use mpiref_spec_model::bytes::Bytes;
use mpiref_spec_model::edition::Edition;
use mpiref_spec_model::observation::{Damage, Record};
use mpiref_spec_model::platform::Platform;
use mpiref_spec_model::procedures::ProcedureId;
use mpiref_spec_model::program::forecast::Change;
use mpiref_spec_model::program::{CallRef, Instruments, RankProgram};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The batch number that tells workers to finalize.
pub const STOP: u64 = u64::MAX;

/// A journal starts with the bytes of events written since the launch (64 bits), the signal that
/// killed the rank, [`EXITED`] or [`REPORTED`] (32), and a count of its naps in this call (32). The current batch's events follow.
pub const JOURNAL_HEADER: usize = 16;

/// In place of a signal: the rank has called `exit`.
pub const EXITED: i32 = -1;

/// In place of a signal: the rank's [`report_file`] has an error in its program.
pub const REPORTED: i32 = -2;

/// The lines between which valgrind prints the error of a [`Report`].
pub const VALGRIND_MARKS: [&str; 2] = ["mpiref: this error counts", "mpiref: end of that error"];

/// The length of an [`edges_file`].
pub const EDGE_BYTES: usize = 1 << 20;

/// How long it may take to write the counts of a rank that has died.
pub const KEEPER_SECONDS: u32 = 20;

/// The addresses of one stack in a [`stacks_file`]: the innermost first, and then zeros.
pub const FRAMES: usize = 128;

pub fn stacks_file(dir: &Path, rank: u32) -> PathBuf {
    dir.join(format!("stacks-{rank}"))
}

/// A copy of the rank's `/proc/self/maps`, from when it wrote its first stack.
pub fn maps_file(dir: &Path, rank: u32) -> PathBuf {
    dir.join(format!("maps-{rank}"))
}

pub fn report_file(dir: &Path, rank: u32) -> PathBuf {
    dir.join(format!("report-{rank}"))
}

/// The reports of all ranks that are no program's, one after the other.
pub fn asides_file(dir: &Path) -> PathBuf {
    dir.join("asides")
}

/// If it exists, ranks tell which edges they reach. It has a bit for each that they need not tell
/// of, and serves all launches.
pub fn edges_file(dir: &Path) -> PathBuf {
    dir.with_file_name("edges")
}

/// If it exists, each rank has a process that writes gcov's counts when the rank dies. Each holds a
/// shared lock on it.
pub fn keepers_file(dir: &Path) -> PathBuf {
    dir.join("keepers")
}

pub fn signal_file(dir: &Path) -> PathBuf {
    dir.join("batch")
}

/// Locked for as long as the runner lives. It holds the runner's [`whereabouts`].
pub fn lock_file(dir: &Path) -> PathBuf {
    dir.join("lock")
}

/// Two processes with the same whereabouts share a kernel, and see each other's ids.
pub fn whereabouts() -> String {
    let boot = std::fs::read_to_string("/proc/sys/kernel/random/boot_id").ok();
    let namespace = std::fs::read_link("/proc/self/ns/pid").ok();
    format!("{:?} {boot:?} {namespace:?}", nix::unistd::gethostname())
}

/// The optional datatypes that the library names and does not support, one to a line. Only a
/// library that has started can tell, so a launch of one rank writes it.
pub fn sizeless_file(dir: &Path) -> PathBuf {
    dir.join("sizeless")
}

pub fn input_file(dir: &Path, rank: u32) -> PathBuf {
    dir.join(format!("input-{rank}"))
}

pub fn journal_file(dir: &Path, rank: u32, thread: u32) -> PathBuf {
    dir.join(format!("journal-{rank}-{thread}"))
}

/// What a library says of itself, before `MPI_Init`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Description {
    pub version: String,
    pub edition: Edition,
    pub platform: Platform,
    pub missing: Vec<ProcedureId>,
    /// The names of the constants and the predefined handles that it does not have.
    pub lacking: Vec<String>,
    /// Fortran's `MPI_SUBARRAYS_SUPPORTED`.
    pub has_subarrays: bool,
}

/// A control variable of the MPI tool interface.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub description: String,
    /// The values that have names.
    pub choices: Vec<(i32, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tool {
    Address,
    Undefined,
    Valgrind,
}

/// An error that a tool has found in a rank.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub tool: Tool,
    /// Such as `heap-buffer-overflow`.
    pub kind: String,
    /// In the tool's words. It is empty for valgrind, and until AddressSanitizer has printed it.
    pub text: String,
    /// The stack, innermost first, with the frames of the tool and of the worker.
    pub addresses: Vec<u64>,
}

/// One rank's share of one program.
#[derive(Serialize, Deserialize)]
pub struct Task<'a> {
    pub program: Cow<'a, RankProgram>,
    /// One for each of its calls.
    pub instruments: Cow<'a, [Instruments]>,
    /// With a forecast, an event leaves out its buffers if all are as that has them.
    pub forecast: Option<Cow<'a, [Change]>>,
    /// Where its files are, if it has any.
    pub directory: Option<Cow<'a, Path>>,
    pub closing: Closing,
    pub hold: Option<Cow<'a, HoldOrder>>,
    /// The runner has to learn of each call at once, even if that is slow.
    pub careful: bool,
    /// After this much processor time of waiting in one call, the rank may nap.
    pub naps_after: Option<Duration>,
    /// Its files are where a signal may cut a system call short.
    pub no_signals: bool,
    /// Those of its buffers that can be array sections are.
    pub in_sections: bool,
    pub seat: Seat,
}

/// Where a task runs. Tasks run in *rounds*: one of the main thread, and those of the other threads
/// that follow it in the batch. A rank begins a round when all its threads are through with the last.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Seat {
    /// In the main thread, as a round by itself. It has the process and the predefined communicators.
    Alone,
    /// In this thread, on the thread's own duplicates of those. The main thread is 0.
    Thread(u32),
}

impl Seat {
    pub fn thread(self) -> u32 {
        match self {
            Seat::Alone => 0,
            Seat::Thread(thread) => thread,
        }
    }
}

/// A thread on the runner's host.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ThreadId {
    pub pid: u32,
    pub tid: u32,
}

/// The checked collectives that follow a program.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Closing {
    /// Whether the communicators that the program made get them too.
    pub every_communicator: bool,
    /// The kinds of collective to repeat, as `closing.c` numbers them: on those, and on the world.
    pub kinds: i32,
    pub on_world: i32,
}

/// Keeps one rank just before a call, and counts the calls that the others return from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HoldOrder {
    pub held: CallRef,
    /// The calls that each rank has to return from meanwhile.
    pub at_least: Vec<u32>,
    /// The length of each rank's program.
    pub calls: Vec<u32>,
    /// How long to wait for `at_least`.
    pub patience: Duration,
    /// How long to go on watching after that.
    pub watch: Duration,
}

/// What a [`HoldOrder`] saw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    /// For each rank, the calls that it was seen to return from during the hold.
    pub returned: Vec<u32>,
    pub held_for: Duration,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Event {
    /// With the thread's id, if it is on the runner's host.
    Ready {
        id: Option<ThreadId>,
    },
    Returned(Record),
    /// Found after the call had been recorded.
    Damaged {
        call: u32,
        damage: Damage,
    },
    Saw(Sighting),
    /// The edges of the library that the calls have reached, and the [`edges_file`] lacks.
    Reached(Vec<u32>),
    /// All calls have returned; these are the buffers.
    Finished(Vec<Bytes>),
    /// The closing collectives are over.
    Closed {
        intact: bool,
    },
    /// The rank makes no further call.
    Stopped,
    /// A fault of the worker or of the program, not of the library.
    Broken(String),
}
