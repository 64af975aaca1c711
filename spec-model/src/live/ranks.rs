//! What a live run needs of its processes. None of it knows a rule of MPI.

use crate::procedures::ProcedureId;
use std::ops::Range;

/// What a rank does next.
#[derive(Debug)]
pub enum Event {
    /// With each argument as a word. `site` is a number for the place in the program, from 1.
    Call {
        procedure: ProcedureId,
        words: Vec<i64>,
        site: u32,
    },
    /// It calls a procedure of the standard that the model lacks.
    Unmodelled {
        name: &'static str,
        site: u32,
    },
    /// The function that it was told to call has returned.
    Returned {
        code: i64,
        cells: Vec<Cell>,
    },
    /// Its own code is about to use memory that has a guard.
    Touches {
        addresses: Range<i64>,
        writes: bool,
        site: u32,
    },
    /// The memory of this guard, which has been lifted, had been changed.
    Spoilt(u64),
    /// It has not got to its next call within its turn.
    Busy,
    Ended(Ending),
}

/// What a pointer argument of a program's function points to: a handle, an integer or a status.
pub type Cell = [u8; 32];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exit(i32),
    Signal(i32),
}

/// Why a run cannot go on.
#[derive(Clone, Debug, PartialEq)]
pub enum Lost {
    /// A rank has ended in the middle of a call, and perhaps while it copied for the model.
    Rank {
        rank: usize,
        ending: Ending,
        in_copy: bool,
    },
    /// The time is up. These ranks were in their own code.
    Timeout { busy: Vec<usize> },
    /// The message says why.
    Broken(String),
}

/// Memory that the program has lent to an operation.
pub struct Guard<'a> {
    pub number: u64,
    /// What has to stay as it is, and what is spoilt until the guard is lifted. Both are sorted.
    pub kept: &'a [Range<i64>],
    pub spoilt: &'a [Range<i64>],
    /// The program may read what is kept.
    pub is_readable: bool,
    /// The contents are neither spoilt nor compared, and only [`Event::Touches`] is reported.
    pub only_watches: bool,
}

/// The processes. A request other than [`Ranks::next`] is to a rank that waits for an answer.
pub trait Ranks {
    fn count(&self) -> usize;

    /// `waits` gives the rank a turn to get there.
    fn next(&mut self, rank: usize, waits: bool) -> Result<Event, Lost>;

    /// Waits until one of some busy ranks has something to say. False if they have been busy for
    /// so long that the others should go on without them. It then returns at once unless `is_idle`.
    fn await_busy(&mut self, busy: &[usize], is_idle: bool) -> Result<bool, Lost>;

    /// Whether some ranks, which have only polled since `rounds` was 0, are to count as stuck.
    fn are_spinning(&mut self, pollers: &[usize], rounds: u64) -> bool;

    fn read(&mut self, rank: usize, runs: &[Range<i64>]) -> Result<Vec<u8>, Lost>;

    /// `fill` gives the bytes, piece by piece.
    fn write(
        &mut self,
        rank: usize,
        runs: &[Range<i64>],
        fill: &mut dyn FnMut(&mut [u8]),
    ) -> Result<(), Lost>;

    /// The C string at an address.
    fn text(&mut self, rank: usize, address: i64) -> Result<String, Lost>;

    fn working_directory(&mut self, rank: usize) -> Result<String, Lost>;

    fn guard(&mut self, rank: usize, guard: Guard) -> Result<(), Lost>;

    fn lift(&mut self, rank: usize, number: u64) -> Result<(), Lost>;

    /// The address is 0 if there is no room.
    fn allocate(&mut self, rank: usize, bytes: u64) -> Result<i64, Lost>;

    fn deallocate(&mut self, rank: usize, address: i64, bytes: u64) -> Result<(), Lost>;

    /// Has a function called. Each argument is a word, or else a pointer to its cell.
    fn call_back(
        &mut self,
        rank: usize,
        function: i64,
        args: &[(Option<i64>, Cell)],
    ) -> Result<(), Lost>;

    /// Lets the rank go on from its call. So many further calls that are just the same may get the
    /// same answer without asking.
    fn resume(&mut self, rank: usize, code: i64, repeats: u64) -> Result<(), Lost>;
}
