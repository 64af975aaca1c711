//! What the machine needs of the real processes and files of a live run.

use super::{Machine, Region, Result, Status, Stop, Violation};
use crate::program::Handle;
use crate::program::allowed::Allowed;
use crate::standard::constants::Kind;
use crate::values::data::Data;
use std::ops::Range;

/// The processes of a live run. Each request is to a rank that waits in a call.
pub(crate) trait Host {
    /// The bytes at some addresses, one run after the other.
    fn read(&self, rank: usize, runs: &[Range<i64>]) -> Result<Vec<u8>>;

    /// Fills some addresses with data from `from` on.
    fn write(&self, rank: usize, runs: &[Range<i64>], data: &Data, from: u64) -> Result<()>;

    /// Lets the program's own code at some addresses, although an operation has them.
    fn expose(&self, rank: usize, runs: &[Range<i64>]) -> Result<()>;

    /// The current call uses a region.
    fn note_region(&self, m: &Machine, region: &Region);

    /// Where the first `len` entries of an array argument lie, unless it is `NULL`.
    fn array(&self, rank: usize, name: &str, len: usize) -> Option<Range<i64>>;

    /// What is wrong with an argument of the rank's call that its meaning cannot see, and which
    /// argument that is.
    fn objection(&self, rank: usize) -> Option<(&'static str, String)>;

    /// What a function gave, if it has been run for the rank's current call. One that a meaning
    /// asks for twice is run twice.
    fn reply(&self, rank: usize, upcall: &Upcall) -> Option<Reply>;

    /// Has the current rank run a function at once. Only local calls can be made from there.
    fn call_now(&self, m: &mut Machine, upcall: &Upcall) -> Result<Reply>;

    /// The address of new memory, unless there is no room.
    fn allocate(&self, rank: usize, bytes: u64) -> Result<Option<i64>>;

    /// Gives memory back. False if it is none that has been allocated.
    fn deallocate(&self, rank: usize, address: i64) -> Result<bool>;

    /// The one name of the file that a rank calls so.
    fn file_name(&self, rank: usize, name: &str) -> Result<String>;

    fn disk(&self) -> &dyn Disk;
}

/// The real files of a live run.
pub trait Disk {
    /// The one name of the file that has this name in a directory.
    fn resolve(&self, directory: &str, name: &str) -> String;
    fn look(&self, name: &str) -> Presence;
    /// Gives a number for the open file. Only one that is to be written is created.
    fn open(&self, name: &str, writes: bool, creates: bool) -> DiskResult<usize>;
    fn close(&self, file: usize);
    fn size(&self, file: usize) -> DiskResult<u64>;
    fn set_size(&self, file: usize, size: u64) -> DiskResult<()>;
    fn read(&self, file: usize, at: u64, into: &mut [u8]) -> DiskResult<()>;
    fn write(&self, file: usize, at: u64, bytes: &[u8]) -> DiskResult<()>;
    fn delete(&self, name: &str) -> DiskResult<()>;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presence {
    Absent,
    /// It is open through MPI, or has not changed since it was.
    AsLeft,
    Other,
}

/// An error is a class of section 14.8.
pub type DiskResult<T> = std::result::Result<T, &'static str>;

/// What a meaning lacks to go on.
#[derive(Debug)]
pub(crate) enum Want {
    /// The first `len` entries of an array argument.
    Array {
        name: &'static str,
        len: usize,
    },
    Reply(Upcall),
}

/// A call of one of a live program's functions.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Upcall {
    pub function: i64,
    pub args: Vec<Passed>,
}

/// An argument of such a function.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Passed {
    /// An integer or a pointer.
    Word(i64),
    Handle(Kind, Handle),
    /// A pointer to a handle.
    HandleAt(Kind, Handle),
    /// A pointer to an `int` with this value.
    IntAt(i64),
    /// A pointer to a pointer, an `MPI_Aint` or an `MPI_Count` with this value.
    WordAt(i64),
    /// A pointer to an empty status.
    Status,
}

/// What such a function gave.
#[derive(Clone)]
pub(crate) struct Reply {
    /// Its result: 0, the code of an error class, or another `int`.
    pub code: i64,
    /// What it left behind each [`Passed::IntAt`] and [`Passed::WordAt`], in order.
    pub left: Vec<i64>,
    /// What it left behind [`Passed::Status`].
    pub status: Option<Status>,
}

impl<'a> Machine<'a> {
    /// Whether the calls are those of real processes, which get what the model gives.
    pub fn is_live(&self) -> bool {
        self.host.is_some()
    }

    fn live_host(&self) -> Result<&'a dyn Host> {
        match self.host {
            Some(host) => Ok(host),
            None => Stop::input("only a program that runs on `reference` can do this"),
        }
    }

    /// An output that may be anything `allowed`, and is `ours` in a live run.
    pub fn leaves_open(&self, allowed: Allowed, ours: Allowed) -> Allowed {
        if self.is_live() { ours } else { allowed }
    }

    /// The current call has broken a rule and fails with this class. In a live run the program
    /// gets the error, and may go on.
    pub fn tolerate(&mut self, violation: Violation, class: &'static str) {
        self.process().tolerated.push(violation);
        self.fail_with(&[class]);
    }

    /// What a function of the program gives. If it has not run for this call, the meaning ends
    /// here, the rank runs the function, and the call is entered again. The function may call MPI,
    /// so a meaning asks for all its replies before it has any effect.
    pub fn call_back(&self, upcall: Upcall) -> Result<Reply> {
        match self.live_host()?.reply(self.rank, &upcall) {
            Some(reply) => Ok(reply),
            None => Err(Box::new(Stop::Wants(Want::Reply(upcall)))),
        }
    }

    /// What a function of the program gives that may make only local calls, such as that of a
    /// reduction. It can be run in the middle of a meaning.
    pub fn call_now(&mut self, upcall: &Upcall) -> Result<Reply> {
        self.live_host()?.call_now(self, upcall)
    }

    /// Lets a function of the program at the buffer of an operation.
    pub fn expose(&self, region: &Region) -> Result<()> {
        self.live_host()?
            .expose(self.rank, &region.ranges(region.bytes(), self.platform()))
    }

    /// The address of new memory in the current process, unless there is no room.
    pub fn allocate(&self, bytes: u64) -> Result<Option<i64>> {
        self.live_host()?.allocate(self.rank, bytes)
    }

    /// Gives such memory back. False if the address is none.
    pub fn deallocate(&self, address: i64) -> Result<bool> {
        self.live_host()?.deallocate(self.rank, address)
    }
}
