//! Points on which the text supports several readings, and proposals that would change it.

/// One way to read a point, or a proposed change to it.
#[derive(Debug)]
pub struct Reading {
    index: u8,
    pub name: &'static str,
    /// Readings of one point exclude each other. The first of a point is its default.
    pub point: &'static str,
    /// A change to the text: it can be asked about, and never counts against a library.
    pub proposal: bool,
    pub section: &'static str,
    /// The thread in the Forum's tracker, `mpi-forum/mpi-issues`.
    pub thread: Option<u32>,
    pub text: &'static str,
}

impl PartialEq for Reading {
    fn eq(&self, other: &Reading) -> bool {
        self.index == other.index
    }
}

macro_rules! readings {
    ($($point:literal $section:literal $thread:expr => { $($kind:ident $constant:ident $name:literal $text:literal;)* })*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Index { $($($constant,)*)* }
        $($(pub const $constant: &Reading = &Reading {
            index: Index::$constant as u8,
            name: $name,
            point: $point,
            proposal: readings!(@$kind),
            section: $section,
            thread: $thread,
            text: $text,
        };)*)*
        const ALL: &[&Reading] = &[$($($constant,)*)*];
    };
    (@reading) => { false };
    (@proposal) => { true };
}

readings! {
    "synchronization" "A.2" Some(971) => {
        reading REMARK_18_RULE "remark-18-rule"
            "Remark 18 is a rule, and a reduction needs all of its operands.";
        reading DATA_FLOW_ONLY "data-flow-only"
            "Remark 18 only describes the flow of data, so a result that is already decided may be returned early.";
        proposal ALWAYS_SYNCHRONIZE "always-synchronize"
            "The collectives of remark 18 synchronize even with zero counts.";
    }
    "persistent initialization" "6.13" Some(142) => {
        reading INIT_NONLOCAL "init-nonlocal" "Initializing a persistent collective may wait for the group.";
        proposal INIT_LOCAL "init-local" "Initializing a persistent collective is local.";
    }
    "elements of a pair type" "5.1.11" None => {
        reading PAIR_TWO_ELEMENTS "pair-two-elements" "MPI_Get_elements counts the value and the index of a pair, as in the struct that defines it.";
        reading PAIR_ONE_ELEMENT "pair-one-element" "A pair is a predefined datatype, and so one element.";
    }
    "overlap in a scatter" "6.6" Some(840) => {
        reading SCATTER_OVERLAP_ERRONEOUS "scatter-overlap-erroneous" "A scatter that reads a location twice is erroneous.";
        reading SCATTER_OVERLAP_ALLOWED "scatter-overlap-allowed" "Reading a location twice is only discouraged.";
    }
    "precision of a reduction" "6.9.1" Some(101) => {
        reading OPERAND_PRECISION "operand-precision" "Each step of a reduction rounds to the type of its operands.";
        reading WIDER_PRECISION "wider-precision" "A reduction may compute in a wider type.";
    }
    "rest of an in-place reduce-scatter" "6.10.2" Some(15) => {
        reading IN_PLACE_REST_OPEN "in-place-rest-open" "Only the block of the result is defined.";
        reading IN_PLACE_REST_KEPT "in-place-rest-kept" "The rest of the buffer stays as it was.";
    }
    "the group that sizes recvcounts" "6.10.2" None => {
        reading RECVCOUNTS_LOCAL "recvcounts-local-group"
            "On an inter-communicator, recvcounts says how the other group's result is scattered over the caller's own group.";
        proposal RECVCOUNTS_REMOTE "recvcounts-remote-group"
            "It has one entry for each process of the remote group, and says how the result of the caller's group is scattered there.";
    }
    "error handler of a new communicator" "9.3.1" None => {
        reading HANDLER_INHERITED "handler-inherited" "Every new communicator has the error handler of its parent, as the advice to users says.";
        reading HANDLER_OF_DUPLICATES "handler-of-duplicates"
            "Advice binds no library, so only a duplicate and an inter-communicator are sure to. Any other may start with MPI_ERRORS_ARE_FATAL.";
    }
    "attributes of a freed datatype" "7.7.4" None => {
        reading TYPE_ATTRIBUTES_AT_FREE "type-attributes-at-free" "MPI_Type_free runs their delete functions, as MPI_Comm_free does.";
        reading TYPE_ATTRIBUTES_LINGER "type-attributes-at-deallocation"
            "They last until the object is deallocated, which waits until no other datatype is made of it (5.1.9).";
    }
    "balance in MPI_Dims_create" "8.5.2" Some(683) => {
        reading DIMS_ANY_MEASURE "dims-any-measure"
            "The factors are best by some measure: spread, ratio, sum, sum of squares, largest or smallest.";
        reading DIMS_LEAST_SPREAD "dims-least-spread" "The largest factor less the smallest is as small as possible.";
        reading DIMS_LEAST_SUM "dims-least-sum" "The sum of the factors is as small as possible.";
        reading DIMS_LEAST_LARGEST "dims-least-largest" "The largest factor is as small as possible.";
        reading DIMS_PRIME_BY_PRIME "dims-prime-by-prime"
            "An algorithm may deal out the primes one by one: it is enough that moving any one of them brings no two factors closer.";
    }
    "MPI_PROC_NULL in a graph" "8.5.4" Some(87) => {
        reading GRAPH_RANKS_ONLY "graph-ranks-only" "The neighbors in a graph are ranks of the old group.";
        reading GRAPH_PROC_NULL "graph-proc-null" "MPI_PROC_NULL may be a neighbor in a graph, as on a grid.";
    }
    "a shift by 0" "8.5.6" None => {
        reading SHIFT_ZERO_ALLOWED "shift-zero-allowed" "It names the caller, as in the section's example, which shifts its first column by 0.";
        reading SHIFT_ZERO_ERRONEOUS "shift-zero-erroneous" "It is erroneous, as the prose has it in MPI 4.1 and 5.0.";
    }
    "a subgrid that keeps nothing" "8.5.7" Some(315) => {
        reading CART_SUB_EVERY_RANK "cart-sub-every-rank" "Every process gets a communicator of its own.";
        reading CART_SUB_ONE_RANK "cart-sub-one-rank" "There is one grid of no dimensions; all ranks but 0 get MPI_COMM_NULL.";
    }
    "the pointer after a short read" "14.4.1.1" None => {
        reading POINTER_BY_REQUEST "pointer-by-request" "The individual pointer moves by what was requested, as the formula has it.";
        reading POINTER_BY_ACCESS "pointer-by-access" "The individual pointer moves by what was read, as the prose has it.";
    }
    "the shared pointer after a short read" "14.4.4" None => {
        reading SHARED_BY_REQUEST "shared-pointer-by-request" "The shared pointer moves by what was requested.";
        reading SHARED_BY_ACCESS "shared-pointer-by-access" "After an independent read, the shared pointer moves by what was read.";
    }
    "the buffer after a short read" "14.4.1.4" None => {
        reading SHORT_READ_REST_OPEN "short-read-rest-open" "Nothing is promised of the part of the buffer that was not filled.";
        reading SHORT_READ_REST_KEPT "short-read-rest-kept" "The part of the buffer that was not filled stays as it was.";
    }
    "sync on a read-only handle" "14.6.1" None => {
        reading SYNC_ANY_HANDLE "sync-any-handle" "Any handle can be synced, since readers need it to see new data.";
        reading SYNC_NEEDS_WRITE "sync-needs-write" "MPI_File_sync counts as a write, and fails on a read-only handle.";
    }
    "equal pointers in a collective" "2.3" None => {
        reading ALIAS_BY_ADDRESS "alias-by-address"
            "Two buffers are aliases if they share a location, or if both are empty and have the address of one variable.";
        reading ALIAS_BY_LOCATION "alias-by-location" "Two buffers are aliases only if they share a location.";
        reading ALIAS_BY_POINTER "alias-by-pointer"
            "Two buffers with equal pointers are aliases whatever they describe, even if both are NULL or MPI_BOTTOM.";
    }
    "NULL as a significant buffer" "2.3" None => {
        reading NULL_IF_UNUSED "null-if-unused" "A buffer may be NULL if the call touches none of it, as when there is no neighbor.";
        reading NULL_IF_EMPTY "null-if-empty" "A significant buffer may be NULL only if its count and datatype describe nothing.";
    }
    "the status of MPI_Isendrecv" "3.7.2" None => {
        reading ISENDRECV_STATUS_OF_RECEIVE "isendrecv-status-of-receive" "It is that of the receive, as after MPI_Sendrecv.";
        reading ISENDRECV_STATUS_OPEN "isendrecv-status-open" "No sentence defines it.";
    }
    "cancelling a send that has no receive yet" "3.8.4" None => {
        reading CANCEL_UNLESS_MATCHED "cancel-unless-matched" "The cancellation succeeds unless a receive gets the message first.";
        reading CANCEL_MAY_BE_TOO_LATE "cancel-may-be-too-late"
            "A send that is not synchronous may have been buffered, and then completes although its receive comes later.";
    }
    "freeing what an inactive request uses" "2.5.1" None => {
        reading INACTIVE_KEEPS_OBJECTS "inactive-keeps-objects"
            "A persistent request keeps its datatypes and its operation alive until it is freed.";
        reading INACTIVE_NEEDS_OBJECTS "inactive-needs-objects"
            "Only an active operation keeps them alive, so a request cannot be started once one of them has been freed.";
    }
    "a process outside the grid of MPI_Cart_map" "8.5.8" None => {
        reading MAP_MAY_KEEP_RANK "map-may-keep-rank" "A library may give every process its own rank, inside the grid or not.";
        reading MAP_UNDEFINED_OUTSIDE "map-undefined-outside" "A process that is left over always gets MPI_UNDEFINED.";
    }
    "modes that contradict each other" "14.2.1" None => {
        reading AMODE_ERRONEOUS "amode-erroneous" "The open is erroneous, and a library need not notice.";
        reading AMODE_RAISES "amode-raises" "The open has to fail with MPI_ERR_AMODE.";
    }
    "the error of an open that finds the file missing or present" "14.2.1" None => {
        reading OPEN_ERROR_CLASS_FIXED "open-error-class-fixed"
            "It is MPI_ERR_NO_SUCH_FILE or MPI_ERR_FILE_EXISTS, the classes that section 14.8 has for these cases.";
        reading OPEN_ERROR_CLASS_OPEN "open-error-class-open" "The open has to fail, with any class.";
    }
    "an etype that names a location twice" "14.3" None => {
        reading ETYPE_INCREASES "etype-increases" "The displacements of an etype increase strictly, unlike those of a filetype.";
        reading ETYPE_MAY_REPEAT "etype-may-repeat" "They only do not decrease, and overlap is ruled out for writing alone.";
    }
    "reading the buffer of a write in flight" "14.4.1.2" None => {
        reading WRITE_BUFFER_UNTOUCHED "write-buffer-untouched"
            "The buffer of a nonblocking or split write is not even read until the write completes.";
        reading WRITE_BUFFER_READABLE "write-buffer-readable" "It may be read, like that of a send and as section 14.6.5 has it.";
    }
    "pair types in external32" "14.5.2" None => {
        reading PAIRS_CONVERT "pairs-convert" "A pair is converted as the struct that defines it.";
        reading PAIRS_OPEN "pairs-open" "The tables of sizes list no pair, so nothing is promised of a file that holds one.";
    }
    "conversion under the etype MPI_BYTE" "14.6.6" None => {
        reading BYTE_ETYPE_CONVERTS "byte-etype-converts" "The datatype of the access says how its data is converted.";
        reading BYTE_ETYPE_OPAQUE "byte-etype-opaque"
            "Conversion is promised for exact etypes only. Data reads back as it was written, but its bytes in the file are open.";
    }
    "the receive buffer of a neighborhood reduction" "8.6" None => {
        proposal NEIGHBOR_ACCUMULATES "neighbor-reduce-accumulates" "What it holds is the first operand.";
        proposal NEIGHBOR_OVERWRITES "neighbor-reduce-overwrites"
            "Only the neighbors' blocks are operands. Two blocks are then the same locations, or share none.";
    }
    "the order of a neighborhood reduction" "8.6" None => {
        proposal NEIGHBOR_IN_ORDER "neighbor-reduce-in-order" "Blocks are combined in the order of the sources.";
        proposal NEIGHBOR_ANY_ORDER "neighbor-reduce-any-order" "Blocks are combined in any order, such as that of their arrival.";
    }
    "overlap in a neighborhood reduction" "8.6" None => {
        proposal NEIGHBOR_OVERLAP "neighbor-reduce-overlap" "In the v and w forms, the blocks of different neighbors may overlap.";
        proposal NEIGHBOR_DISJOINT "neighbor-reduce-disjoint" "They may not, as in MPI_Neighbor_alltoallw.";
    }
}

pub fn all() -> &'static [&'static Reading] {
    ALL
}

pub fn named(name: &str) -> Option<&'static Reading> {
    ALL.iter()
        .copied()
        .find(|reading| reading.name.eq_ignore_ascii_case(name))
}

impl Reading {
    /// The readings of the same point, the default first.
    pub fn rivals(&self) -> impl Iterator<Item = &'static Reading> + use<> {
        let point = self.point;
        ALL.iter()
            .copied()
            .filter(move |other| other.point == point)
    }

    pub fn is_default(&self) -> bool {
        self.rivals().next() == Some(self)
    }
}

/// A set of readings. As a selection it holds those that replace their point's default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Readings([u64; ALL.len().div_ceil(64)]);

impl Reading {
    /// Its word in a [`Readings`], and its bit there.
    fn bit(&self) -> (usize, u64) {
        (usize::from(self.index / 64), 1 << (self.index % 64))
    }
}

impl Readings {
    /// This selection, with `reading` for its point.
    pub fn with(mut self, reading: &Reading) -> Readings {
        for rival in reading.rivals() {
            let (word, bit) = rival.bit();
            self.0[word] &= !bit;
        }
        if !reading.is_default() {
            self.insert(reading);
        }
        self
    }

    pub fn contains(self, reading: &Reading) -> bool {
        let (word, bit) = reading.bit();
        self.0[word] & bit != 0
    }

    pub fn iter(self) -> impl Iterator<Item = &'static Reading> {
        ALL.iter()
            .copied()
            .filter(move |reading| self.contains(reading))
    }

    pub(crate) fn insert(&mut self, reading: &Reading) {
        let (word, bit) = reading.bit();
        self.0[word] |= bit;
    }

    pub(crate) fn extend(&mut self, other: Readings) {
        for (mine, theirs) in self.0.iter_mut().zip(other.0) {
            *mine |= theirs;
        }
    }
}
