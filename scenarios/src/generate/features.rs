//! What varies between generated programs.
//!
//! A *knob* has a plain value and some others; a knob that is off its plain value is a *feature*.
//! Values are listed from simple to odd, which is the order that shrinking tries them in. Their
//! names appear in recorded findings and in the ids of the systematic set, so they are stable.

use heck::ToKebabCase;
use std::fmt;
use std::sync::LazyLock;

/// An index into [`knobs`].
pub(crate) type Knob = usize;

/// A value for each knob; 0 is the plain one.
pub(crate) type Features = [u8; KNOBS];
pub(crate) const PLAIN: Features = [0; KNOBS];

pub(crate) struct Description {
    pub name: String,
    /// How often in a hundred it is off its plain value, in a batch that has it on.
    pub percent: u16,
    /// Each value's name and weight.
    pub values: Vec<(String, u16)>,
}

/// The values of one knob.
pub(crate) trait Choice: Copy + PartialEq + 'static {
    const KNOB: Knob;
    const ALL: &[Self];
    fn index(self) -> u8;
}

macro_rules! knobs {
    (@weight) => { 10 };
    (@weight $weight:literal) => { $weight };
    (@name $flag:ident) => { stringify!($flag) };
    (@name $flag:ident $name:literal) => { $name };
    (
        choices { $($(#[$doc:meta])* $knob:ident $percent:literal { $($value:ident $(* $weight:literal)?),* })* }
        flags { $($(#[$flag_doc:meta])* $flag:ident $(($flag_name:literal))? $flag_percent:literal)* }
    ) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Index { $($knob,)* $($flag,)* End }
        pub(crate) const KNOBS: usize = Index::End as usize;
        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            #[repr(u8)]
            pub(crate) enum $knob { $($value),* }
            impl Choice for $knob {
                const KNOB: Knob = Index::$knob as Knob;
                const ALL: &[Self] = &[$(Self::$value),*];
                fn index(self) -> u8 { self as u8 }
            }
        )*
        $($(#[$flag_doc])* pub(crate) const $flag: Knob = Index::$flag as Knob;)*
        const TABLE: [(&str, u16, &[(&str, u16)]); KNOBS] = [
            $((stringify!($knob), $percent, &[$((stringify!($value), knobs!(@weight $($weight)?))),*]),)*
            $((knobs!(@name $flag $($flag_name)?), $flag_percent, &[("no", 10), ("yes", 10)]),)*
        ];
    };
}

knobs! {
    choices {
        /// What a step does.
        Call 100 {
            None, Barrier * 4, Bcast, Gather, Gatherv, Scatter, Scatterv, Allgather, Allgatherv,
            Alltoall, Alltoallv, Alltoallw, ReduceLocal * 5, Reduce * 16, Allreduce * 14,
            ReduceScatterBlock, ReduceScatter, Scan, Exscan,
            Sendrecv * 2, Send * 2, Ssend * 1, Partitioned * 2, TypeQueries * 3, Groups * 2, CommQueries * 3,
            Message * 16, Replace * 3, Halo * 4, Dup * 8, Construct * 4, Churn * 2, Pack * 4, Decode * 2,
            GiantType * 6, Attributes * 2, Handlers * 1, Tree * 14,
            NeighborAllgather * 40, NeighborAllgatherv * 40, NeighborAlltoall * 40,
            NeighborAlltoallv * 40, NeighborAlltoallw * 40, TopologyQueries * 50, DimsCreate * 12, Map * 6,
            ReadAt, Read, ReadAtAll, ReadAll, ReadShared, ReadOrdered,
            WriteAt, Write, WriteAtAll, WriteAll, WriteShared, WriteOrdered,
            Seek, SeekShared * 6, SetSize * 4, Preallocate * 3, SetView * 6, FileQueries * 6, Reopen * 3, Delete * 1,
            Dataset * 40, Refused * 3, TreeView * 12
        }
        Form 65 { Blocking, Nonblocking, Persistent, Split }
        /// How much a block holds. The empty ones describe nothing by a count of an empty type:
        /// everywhere, or on one side and by a count of zero on the other.
        Size 70 {
            One, Few * 3000, Zero * 400, Empty * 200, EmptyAtEven * 150, EmptyAtOdd * 150, EmptySend * 100,
            EmptyRecv * 100, Dozens * 600, Kib2 * 220, Kib12 * 45, Kib64 * 8, Mib * 2
        }
        /// How the sizes of blocks differ.
        Counts 75 { Equal, Ragged, Sparse, OneSilent * 5, OnlyOne * 5, SparseEmpty * 5 }
        Displs 60 { Packed, Gaps, Reversed, Negative, Shuffled, FarIfEmpty, InTypes * 20 }
        Element 55 {
            Int, Double * 30, Char, Short, Long, LongLong, SignedChar, UnsignedChar, UnsignedShort,
            Unsigned, UnsignedLong, UnsignedLongLong, Float * 20, LongDouble, Wchar, Bool,
            Int8, Int16, Int32, Int64, Uint8, Uint16, Uint32, Uint64,
            FloatComplex, DoubleComplex, LongDoubleComplex, Aint, Offset, Count, Byte,
            IntInt, FloatInt, DoubleInt, LongInt, ShortInt, LongDoubleInt, TwoInts, Record * 30
        }
        Values 65 { Distinct, Extreme * 35, Ties, Rounding, Telling * 20 }
        Op 85 {
            Sum, Max * 25, Min * 25, Prod, Land, Lor, Lxor, Band, Bor, Bxor, Maxloc, Minloc,
            UserAdd * 45, UserFirst * 8, UserLast * 8, UserCompose * 40
        }
        /// The datatype of a send buffer, or of the one buffer of a reduction or a file access.
        Layout 55 {
            Plain, Contiguous, Vector, Padded, Offset * 30, NegativeOffset, Reversed, NegativeStride,
            NegativeExtent, Resized, Hvector, Hindexed, Struct, EmptyBlocks, EmptyMember, Subarray, FortranSubarray * 5,
            Darray * 5, BlockDarray * 5, Dup * 5, Whole * 35, LongVector, Column, Repeating,
            Interior * 20, Scattered * 20
        }
        RecvLayout 55 {
            Plain, Contiguous, Vector, Padded, Offset * 30, NegativeOffset, Reversed, NegativeStride,
            NegativeExtent, Resized, Hvector, Hindexed, Struct, EmptyBlocks, EmptyMember, Subarray, FortranSubarray * 5,
            Darray * 5, BlockDarray * 5, Dup * 5, Whole * 35, LongVector, Column,
            Interior * 20, Scattered * 20
        }
        /// What a derived layout is made of, in place of the element.
        Inner 20 { Element, Contiguous, Vector, Padded, Offset, Resized, Subarray, Darray }
        /// The side that is given by `MPI_BOTTOM` and addresses.
        Bottom 12 { Neither, Send, Recv, Both * 4 }
        Root 65 { First, Last, Middle }
        /// What is passed for arguments that do not count.
        Ignored 45 { Harmless, Null * 20, Junk }
        /// The call is made again: as it is with new data, or with other sizes and roots.
        Repeat 14 { Once, NewData * 30, Varied }
        /// How many rounds a repeated step has. Only batches that are about age turn it.
        Age 0 { Young, Hundreds * 20, Thousands }
        /// Each rank makes the step's local calls only after the one before it has returned from them.
        Turns 12 { None, Up, Down, Shuffled }
        Completion 35 { Wait, Test, Waitall, Testall, Waitany, Testany, Waitsome, Testsome, GetStatus }
        /// Requests are completed at the end, in this order.
        Overlap 45 { None, InOrder, Reversed, ByRank, Together, StartedByRank }
        Comm 55 {
            World, Dup, Reversed, Shuffled, Alone * 4, Halves, Subset, Create * 5, CreateGroup * 5,
            Inter * 25, InterLopsided * 15, InterShuffled * 15
        }
        /// What is made of that communicator before it is used.
        Derive 25 { Nothing, Dup, DupWithInfo * 5, Idup, IdupWithInfo * 3, Split, SplitOffLeaders, Create }
        /// What the program promises of its use of that communicator.
        Promise 8 { Nothing, NoAnyTag, NoAnySource, ExactLength, Overtaking }
        /// The step uses another communicator over the same processes: all, or some of them.
        Via 15 { Shared, Twin, Pairs, Alternate }
        Constructor 85 { Split, Create, CreateGroup, SplitType, Cart, DistGraph }
        /// What is made and freed over and over.
        Object 92 {
            Dup, Idup, Split, Cart, Datatype, Operation, Group, Info, Key, Handler, Collective,
            PersistentCollective, Message
        }
        /// The constructor of a datatype of gigabytes.
        Giant 90 { Contiguous, Vector, Hvector, Indexed, Hindexed, HindexedBlock, Struct * 20, Subarray, Darray }
        /// How many constructors of a random datatype are inside one another. The last two are a
        /// part of an array of one to three dimensions, whose elements have at most one more.
        Depth 85 { One, Two * 20, Three, Four * 3, Subarray * 4, Darray * 6 }
        /// What moves the data of such a type.
        Carrier 85 { Pack, External * 5, Copy * 5, Message, Bcast * 5 }
        SendMode 60 { Standard, Synchronous, Buffered, Ready, BufferedByComm * 3 }
        Receive 75 { Posted, Persistent, Blocking, Probe, Iprobe, Mprobe, Improbe }
        /// The side of a message that is `MPI_PACKED`.
        Packed 20 { Neither, Send, Recv, Both }
        /// What has the attributes.
        Holder 40 { Comm, Datatype }
        Topology 65 { Cart, Graph, Adjacent * 14, DistGraph }
        Dims 70 { One, Two * 20, Three, Ones, Zero * 3 }
        Periodic 70 { None, All, Mixed }
        Edges 85 { Ring, Random * 25, OneWay, Double, Loops, Complete * 6, Star, None * 4 }
        /// The topology of the communicator that a topology is made from.
        Parent 15 { None, Cart, Graph, Adjacent }
        Nodes 90 { Small, Prime, PrimeSquare, Smooth * 20, Large }
        Mode 50 { ReadWrite, ReadOnly * 20, WriteOnly * 20, Exclusive, Append * 15, DeleteOnClose, UniqueOpen * 5, Sequential }
        Name 8 { Usual, Short, Long, Spaces }
        Hints 35 { None, SmallBuffers * 20, Aggregators, Collective, Independent, Sieving, NoSieving }
        /// The call that is given the hints.
        HintsAt 30 { Open, SetInfo, SetView }
        // One knob for each hint. `print/files/hints.rs` has their keys and values.
        CbBufferSize 12 { Unset, Page, Small, Odd }
        CbNodes 12 { Unset, One, Two, Three, TooMany }
        CbConfigList 15 { Unset, All * 20, Two, Bare * 3, Hosts * 3 }
        CollectiveBuffering 5 { Unset, On, Off }
        CbRead 8 { Unset, On, Off }
        CbWrite 8 { Unset, On, Off }
        DsRead 6 { Unset, On, Off }
        DsWrite 6 { Unset, On, Off }
        IndRdBufferSize 6 { Unset, Small, Odd }
        IndWrBufferSize 6 { Unset, Small, Odd }
        CbAlltoall 4 { Unset, On, Off }
        CbPfr 4 { Unset, On, Off }
        CbFrType 4 { Unset, FileSize, Bytes }
        CbFrAlignment 4 { Unset, Small, Page }
        CbDsThreshold 4 { Unset, Small }
        MinFdomainSize 5 { Unset, Small, Mib }
        StripingUnit 8 { Unset, Small, Mib }
        StripingFactor 4 { Unset, Four }
        NoIndepRw 8 { Unset, On }
        SynchronizedFlush 4 { Unset, On }
        RelaxedOrdering 3 { Unset, On }
        /// Hints that the two read only for other file systems, or not at all.
        OtherHints 5 { Unset, All }
        /// How a rank's part of an array in a file is described.
        Selection 90 { Rows, Subarray * 20, Darray, Hyperslab * 20, Points, Spans, Chunks * 20, Records }
        /// How that part lies in memory.
        Staging 65 { Packed, Whole, Ghosts * 20, Backwards, OneValue * 5 }
        /// How some ranks say that they have no part.
        Idle 50 { Nobody, NoCount, ByteView * 20, EmptyView }
        Datarep 30 { Native, External32 * 40, Internal * 6, Registered * 3 }
        Filetype 60 {
            Plain, Contiguous, Vector, Padded, Offset, Hvector, Hindexed, Struct, EmptyBlocks, EmptyMember,
            Subarray, FortranSubarray * 5, Darray, BlockDarray, Dup * 4, Repeating * 4
        }
        FileInner 35 { Etype, Contiguous, Vector, Padded, Offset, Subarray * 20, Darray }
        /// How the ranks' views differ.
        Views 50 { Same, Interleaved * 20, Unlike }
        Displacement 30 { Zero, Small * 30, Megabytes * 4, Gigabytes * 4 }
        /// Where in the file an access starts.
        Place 65 { Start, Inside, AcrossEnd * 20, AtEnd, PastEnd, Megabytes * 3, Gigabytes * 3 }
        Whence 70 { Set, Current, End * 20 }
        /// A second handle that is open meanwhile.
        AlsoOpen 15 { Nothing, OtherFile, SameFile }
    }
    flags {
        LARGE_COUNT 20
        IN_PLACE 40
        /// Only even ranks use the derived layouts, or are in place in a reduce-scatter.
        UNEVEN 30
        /// Datatypes and operations are freed while in use.
        FREED_EARLY 15
        STARTALL 25
        /// The step uses `MPI_COMM_WORLD`, whatever the others use.
        ON_WORLD 10
        MERGED 25
        WILDCARD 40
        SMALLER 15
        REORDER 15
        SUBGRID 25
        WEIGHTS 40
        DUPLICATED 15
        SHORT_ARRAYS 25
        FIXED_DIMS 35
        /// The etype is the element even where the default view would do.
        ETYPE 60
        /// The file has contents though nothing reads them.
        FILLED 40
        ATOMIC 20
        /// Atomic writes overlap.
        RACE 50
        /// The ranks complete what is pending one after another.
        WAITS_IN_TURN 15
        /// One rank polls the library after the step, and the last to take its turn does before it.
        POLLS 10
        /// A receive of any message is pending on the steps' communicator from start to end.
        LISTENS 15
        WITH_INFO 15
        /// The objects are all alive at once.
        HOARDED 40
        /// The blocks of a giant datatype have holes between them.
        SPREAD 35
        /// A receive has room for more than comes.
        ROOMY 25
        /// The ring of a message is a line, with `MPI_PROC_NULL` beyond its ends.
        OPEN_ENDS 25
        /// A receive that nothing matches is cancelled first.
        CANCELS 10
        /// The buffer of a buffered send is flushed.
        FLUSHES 15
        /// What `MPI_File_get_info` returns is passed back in.
        ECHOED_HINTS 10
        INDEPENDENT 20
        /// The first step is labelled, which asks for a hold. Ids spell it as they always have.
        HOLD("probe") 0
    }
}

pub(crate) fn knobs() -> &'static [Description] {
    static KNOBS: LazyLock<Vec<Description>> = LazyLock::new(|| {
        let describe = |&(name, percent, values): &(&str, u16, &[(&str, u16)])| Description {
            name: name.to_kebab_case(),
            percent,
            values: values
                .iter()
                .map(|&(name, weight)| (name.to_kebab_case(), weight))
                .collect(),
        };
        TABLE.iter().map(describe).collect()
    });
    &KNOBS
}

pub(crate) fn get<C: Choice>(features: &Features) -> C {
    C::ALL[usize::from(features[C::KNOB])]
}

/// The knobs that are off their plain value.
pub(crate) fn turned(features: &Features) -> impl Iterator<Item = Knob> + '_ {
    (0..KNOBS).filter(|&knob| features[knob] != 0)
}

/// Whether a value that is listed before another may stand in for it. Some bring out faults of
/// their own, which would then take the blame.
pub(crate) fn is_simpler(knob: Knob, value: u8, than: u8) -> bool {
    let is_nothing = |size: u8| Size::ALL[usize::from(size)].is_nothing();
    match knob {
        Size::KNOB => is_nothing(value) == is_nothing(than),
        Layout::KNOB => value != Layout::NegativeExtent.index(),
        RecvLayout::KNOB => value != RecvLayout::NegativeExtent.index(),
        // Each value is another procedure, with code of its own.
        Giant::KNOB | Constructor::KNOB | Object::KNOB | Carrier::KNOB => false,
        _ => true,
    }
}

/// `layout=vector`, or `in-place` for a flag.
pub(crate) fn spell(knob: Knob, value: u8) -> String {
    Feature(knob, value).to_string()
}

/// A knob with a value other than its plain one. It prints as `layout=vector` or `in-place`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feature(pub(crate) Knob, pub(crate) u8);

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Description { name, values, .. } = &knobs()[self.0];
        match &*values[usize::from(self.1)].0 {
            "yes" => f.write_str(name),
            value => write!(f, "{name}={value}"),
        }
    }
}

impl Feature {
    pub fn all() -> impl Iterator<Item = Feature> {
        (0..KNOBS)
            .flat_map(|knob| (1..TABLE[knob].2.len()).map(move |value| Feature(knob, value as u8)))
    }
}

impl Size {
    pub(crate) fn is_nothing(self) -> bool {
        self == Size::Zero || Size::EMPTY.contains(&self)
    }

    /// The sizes that describe nothing by a count of an empty type.
    pub(crate) const EMPTY: [Size; 5] = [
        Size::Empty,
        Size::EmptyAtEven,
        Size::EmptyAtOdd,
        Size::EmptySend,
        Size::EmptyRecv,
    ];
    pub(crate) const LONG: [Size; 4] = [Size::Kib2, Size::Kib12, Size::Kib64, Size::Mib];
}

impl Element {
    /// The elements of several parts.
    pub(crate) const COMPOUND: [Element; 8] = {
        use Element::*;
        [
            IntInt,
            FloatInt,
            DoubleInt,
            LongInt,
            ShortInt,
            LongDoubleInt,
            TwoInts,
            Record,
        ]
    };
}

impl Place {
    /// Whether it is far past the end of any small file.
    pub(crate) fn is_far(self) -> bool {
        matches!(self, Place::Megabytes | Place::Gigabytes)
    }
}
