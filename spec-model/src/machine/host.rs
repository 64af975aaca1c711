//! What the machine needs of the real processes of a live run.

use super::{Machine, Result, Stop};
use crate::program::Handle;
use crate::program::allowed::Allowed;
use crate::standard::constants::Kind;

/// The processes of a live run. Each request is to a rank that waits in a call.
pub(crate) trait Host {
    /// What a function gave, if it has been run for the rank's current call.
    fn reply(&self, rank: usize, upcall: &Upcall) -> Option<Reply>;

    /// The address of new memory, unless there is no room.
    fn allocate(&self, rank: usize, bytes: u64) -> Result<Option<i64>>;

    /// Gives memory back. False if it is none that has been allocated.
    fn deallocate(&self, rank: usize, address: i64) -> Result<bool>;
}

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
    /// A pointer to the status in this slot, which gets what the function leaves there.
    StatusAt(u32),
}

/// What such a function gave.
#[derive(Clone, Debug)]
pub(crate) struct Reply {
    /// Its result, as an `int`.
    pub code: i64,
    /// What it left behind each [`Passed::IntAt`] and [`Passed::WordAt`], in order.
    pub left: Vec<i64>,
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

    /// What a function of the program gives. If it has not run for this call, the meaning ends
    /// here, the rank runs the function, and the call is entered again. The function may call MPI,
    /// so a meaning asks for all its replies before it has any effect.
    pub fn call_back(&self, upcall: Upcall) -> Result<Reply> {
        match self.live_host()?.reply(self.rank, &upcall) {
            Some(reply) => Ok(reply),
            None => Err(Box::new(Stop::Wants(Want::Reply(upcall)))),
        }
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
