//! What a row of the table declares about its procedure, for all code that is not its meaning.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// It returns at once, and this output is nonzero if it found what it looks for.
    Polls(&'static str),
    /// It completes requests.
    Completes(Until),
    /// It tells of the completion, and leaves the requests active.
    KeepsRequests,
    /// The datatype that it puts out is a predefined one, with a name or without.
    GivesPredefined,
    /// It puts out a predefined datatype as that very handle.
    Decodes,
    /// It frees the object of its handle.
    Frees,
    /// The datatypes that it puts out may be predefined ones, which nobody frees.
    Borrows,
    /// It puts out a null handle if the library lacks what is asked for.
    Optional,
    /// The library picks the order of the new communicator's neighbors, so a record lists them.
    ShowsNeighbors,
    /// It leaves it to the library to order what several ranks do to a file.
    MayRace,
    /// A local query or constructor, which has no bearing on the order of events.
    Incidental,
    /// Most programs call it only to prepare something else.
    Routine,
    /// It starts persistent operations.
    Starts,
    /// It starts an operation that the program carries out itself.
    Generalized,
    /// It duplicates a communicator.
    Duplicates,
    /// It makes an inter-communicator of two groups.
    ConnectsGroups,
    CreatesOperation,
    OpensFile,
    SetsView,
    RegistersRepresentation,
    UsesSharedPointer,
    /// It reads or writes a file.
    Accesses(Access),
    /// It is a collective of chapter 6 or 8.
    Follows(Pattern),
    /// It may be called before `MPI_Init` and after `MPI_Finalize` (11.4.1).
    Anytime,
    /// A scenario cannot call it, for this reason.
    LiveOnly(&'static str),
    /// Further arguments of any type may follow its parameters.
    Variadic,
    /// It reads, sets or calls the error handler of an object.
    UsesHandler,
    /// It leaves this on the object of its first parameter or, if that is none, on the process.
    Leaves(Lasting),
    /// It reads what may have been left on the object of its first parameter.
    ReadsLasting,
    /// It depends on the calling thread, or changes what all threads share.
    ProcessWide,
    /// These integer inputs are `LOGICAL` in Fortran, as every flag that is put out is.
    Logical(&'static [&'static str]),
    /// In Fortran it has other parameters than in C, or they mean something else.
    OtherInFortran,
    /// It has taken a null handle since MPI 4.1.
    TakesNull,
    /// It is not in the standard, so it never counts for or against a library.
    Proposal,
}

/// What stays until another call removes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lasting {
    Name,
    /// Under the key of the second parameter.
    Attribute,
    NoAttribute,
    /// For buffered sends.
    Buffer,
    NoBuffer,
}

/// How many of its operations a call completes (3.7.5).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    All,
    /// One, whose place in the list is the output `index`.
    Any,
    /// As many as the output `outcount`, whose places are in `indices`.
    Some,
}

/// A cell of the table of data access procedures in section 14.4.1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub way: Way,
    pub positioning: Positioning,
    pub collective: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Read,
    Write,
}

/// Where in the view an access starts (14.4.1.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Positioning {
    Explicit,
    Individual,
    Shared,
    /// At the shared pointer, in the order of the ranks.
    Ordered,
}

/// What a collective does, whichever way it lays out its blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Barrier,
    Bcast,
    Gather,
    Scatter,
    Allgather,
    Alltoall,
    Reduce,
    Allreduce,
    ReduceScatterBlock,
    ReduceScatter,
    Scan,
    Exscan,
    Neighbor,
}

/// An access that a process makes on its own.
pub(super) const fn independent(way: Way, positioning: Positioning) -> Fact {
    Fact::Accesses(Access {
        way,
        positioning,
        collective: false,
    })
}

/// An access that all processes of the open make together.
pub(super) const fn collective(way: Way, positioning: Positioning) -> Fact {
    Fact::Accesses(Access {
        way,
        positioning,
        collective: true,
    })
}
