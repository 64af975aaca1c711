//! The parameters of a procedure.

use crate::standard::constants::{self, Family, Kind, Prototype};

#[derive(Clone, Copy, Debug)]
pub struct Param {
    pub name: &'static str,
    pub ty: Type,
    pub direction: Direction,
    pub array: bool,
    /// For an output array, the parameter that gives its length.
    pub length: Option<&'static str>,
    /// For an integer, what it may hold besides plain numbers.
    pub names: Names,
    /// The word that the table has for its type.
    pub(crate) word: Word,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
    InOut,
}

/// The C type of a parameter, or of its entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// `const void *` if the direction is in, else `void *`. Always stays in the argument list.
    Buffer,
    Int,
    Aint,
    Count,
    Offset,
    /// `int ranges[][3]`.
    Ranges,
    Handle(Kind),
    /// A string.
    Text,
    /// `MPI_User_function`, or its `_c` twin in a large-count form.
    UserFunction,
    /// `MPI_Datarep_conversion_function`, or its `_c` twin in a large-count form.
    ConversionFunction,
    ExtentFunction,
    /// A pointer to a function of another type.
    Function(Prototype),
    /// A `void *` that is kept and not followed. As an output it is declared `void *` too, and
    /// points to one.
    Pointer,
    /// A pointer of this C type, which the model does not look at.
    Unread(&'static str),
}

/// How the library's value of an integer becomes the program's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Names {
    /// These constants by their codes, anything else as it is.
    Codes(&'static [i64]),
    /// Zero or one.
    Flag,
    /// Each `MPI_MODE_` bit by its code.
    Mode,
}

impl Param {
    /// Whether a scenario writes it in the argument list.
    pub fn is_input(&self) -> bool {
        self.direction != Direction::Out || self.ty == Type::Buffer
    }

    /// Whether an observation has an output for it.
    pub fn is_recorded(&self) -> bool {
        self.direction != Direction::In && self.ty != Type::Buffer
    }

    /// Whether a scenario may name it left of `=`.
    pub fn is_result(&self) -> bool {
        let is_integer = matches!(self.ty, Type::Int | Type::Aint | Type::Count);
        self.is_recorded() && (self.direction == Direction::Out || is_integer)
    }

    /// Whether it counts elements of a datatype.
    pub fn is_count(&self) -> bool {
        self.word == Word::Count
    }

    /// Whether it says how much or how far: a count, a size, a displacement or an offset.
    pub fn is_amount(&self) -> bool {
        use Word::*;
        let is_size = matches!(self.word, Count | BigCount | Bytes | Size);
        let is_distance = matches!(self.word, CountDispl | Displ | ByteDispl | Address);
        is_size || is_distance || matches!(self.word, Offset | ViewDispl)
    }

    /// Whether it is a rank.
    pub fn is_rank(&self) -> bool {
        matches!(self.word, Word::Rank | Word::Peer | Word::Root)
    }

    /// Whether it is the name of a data representation.
    pub fn is_datarep(&self) -> bool {
        self.word == Word::Datarep
    }

    /// Whether it takes `MPI_UNWEIGHTED` and `MPI_WEIGHTS_EMPTY`.
    pub(crate) fn is_weights(&self) -> bool {
        self.word == Word::Weight
    }

    /// Whether an absolute address may stand for it.
    pub(crate) fn takes_address(&self) -> bool {
        let is_displacement = matches!(
            self.word,
            Word::Address | Word::ByteDispl | Word::Displ | Word::CountDispl
        );
        is_displacement && self.ty != Type::Int || self.holds_address()
    }

    /// Whether its value is a pointer, or the address of a location.
    pub fn holds_address(&self) -> bool {
        self.ty == Type::Pointer || self.word == Word::Location
    }

    /// Whether its numbers stand for something, and are no amounts.
    pub(crate) fn is_token(&self) -> bool {
        matches!(self.word, Word::Keyval | Word::ErrorCode | Word::Allocated)
    }

    /// Whether it is an attribute's value, which for a predefined key points to an `int`.
    pub fn is_attribute(&self) -> bool {
        self.word == Word::Attribute
    }

    /// Whether it is an info that is only read for its hints, so that a literal may stand for it.
    pub(crate) fn is_hints(&self) -> bool {
        self.word == Word::Info && self.direction == Direction::In
    }

    /// Whether it is an output handle of this kind.
    pub fn puts_out(&self, kind: Kind) -> bool {
        self.direction == Direction::Out && self.ty == Type::Handle(kind)
    }

    /// The parameter of the plain form.
    pub(super) const fn new(direction: Direction, name: &'static str, word: Word) -> Param {
        Param {
            name,
            ty: word.c_type(false),
            direction,
            array: false,
            length: None,
            names: word.names(),
            word,
        }
    }

    /// An array of those, with the parameter that gives the length of an output.
    pub(super) const fn array(self, length: Option<&'static str>) -> Param {
        Param {
            array: true,
            length,
            ..self
        }
    }

    /// The parameter of the large-count form.
    pub(super) fn widened(self) -> Param {
        Param {
            ty: self.word.c_type(true),
            ..self
        }
    }
}

/// The type of a parameter, as the table spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Word {
    Buffer,
    Int,
    /// An `int`, and an `MPI_Count` in the large-count form.
    Count,
    /// A displacement that is like a count.
    CountDispl,
    /// A displacement that is an `int`, and an `MPI_Aint` in the large-count form.
    Displ,
    /// A displacement that is always an `MPI_Aint`.
    ByteDispl,
    /// An `MPI_Aint`, and an `MPI_Count` in the large-count form.
    Bytes,
    /// The same, where it may be an absolute address.
    Address,
    /// Always an `MPI_Count`.
    BigCount,
    Offset,
    /// An `int` that is true or false.
    Flag,
    /// An `int` of `MPI_MODE_` bits.
    Mode,
    /// An `int` that may be `MPI_PROC_NULL` or `MPI_UNDEFINED`.
    Rank,
    /// An `int` that may be `MPI_UNDEFINED`.
    Index,
    /// A destination or a source.
    Peer,
    Tag,
    Root,
    /// The storage order of an array.
    Order,
    /// How a dimension of an array is distributed.
    Distribution,
    /// The size of its blocks.
    Darg,
    /// What a seek counts from.
    Whence,
    SplitType,
    /// Where a view starts.
    ViewDispl,
    /// What `MPI_Comm_compare` gives.
    Comparison,
    /// What `MPI_Topo_test` gives.
    Topology,
    /// The weight of an edge.
    Weight,
    Ranges,
    Datatype,
    Op,
    Comm,
    Group,
    Request,
    File,
    Status,
    Message,
    /// As an input: hints.
    Info,
    /// An info that the procedure is about.
    InfoObject,
    Errhandler,
    Text,
    /// The name of a data representation.
    Datarep,
    UserFunction,
    ConversionFunction,
    ExtentFunction,
    CommCopyFunction,
    CommDeleteFunction,
    TypeCopyFunction,
    TypeDeleteFunction,
    CopyFunction,
    DeleteFunction,
    CommHandlerFunction,
    FileHandlerFunction,
    QueryFunction,
    FreeFunction,
    CancelFunction,
    Pointer,
    /// A pointer that is an attribute's value.
    Attribute,
    /// A pointer that may be `MPI_BUFFER_AUTOMATIC`.
    Attached,
    /// A pointer to memory that the library has allocated.
    Allocated,
    /// An `MPI_Aint` that is the address of a location.
    Location,
    /// Always an `MPI_Aint`.
    Size,
    Combiner,
    Typeclass,
    Keyval,
    /// `MPI_SUCCESS`, an error class or an error code.
    ErrorCode,
    ThreadLevel,
    /// `&argc`.
    ArgcPointer,
    Argv,
    /// `&argv`.
    ArgvPointer,
}

impl Word {
    /// Whether a procedure with such a parameter has a large-count form (2.5.8).
    pub(super) fn widens(self) -> bool {
        use Word::*;
        matches!(
            self,
            Count | CountDispl | Bytes | Address | UserFunction | ConversionFunction
        )
    }

    const fn c_type(self, large: bool) -> Type {
        use Word::*;
        match self {
            Count | CountDispl | Bytes | Address if large => Type::Count,
            Displ if large => Type::Aint,
            Int | Count | CountDispl | Displ | Flag | Mode | Rank | Index | Comparison
            | Topology | Weight | Peer | Tag | Root | Order | Distribution | Darg | Whence
            | SplitType | Combiner | Typeclass | Keyval | ErrorCode | ThreadLevel => Type::Int,
            ByteDispl | Bytes | Address | Location | Size => Type::Aint,
            BigCount => Type::Count,
            Offset | ViewDispl => Type::Offset,
            Ranges => Type::Ranges,
            Buffer => Type::Buffer,
            Datatype => Type::Handle(Kind::Datatype),
            Op => Type::Handle(Kind::Op),
            Comm => Type::Handle(Kind::Comm),
            Group => Type::Handle(Kind::Group),
            Request => Type::Handle(Kind::Request),
            File => Type::Handle(Kind::File),
            Status => Type::Handle(Kind::Status),
            Message => Type::Handle(Kind::Message),
            Info | InfoObject => Type::Handle(Kind::Info),
            Errhandler => Type::Handle(Kind::Errhandler),
            Text | Datarep => Type::Text,
            UserFunction => Type::UserFunction,
            ConversionFunction => Type::ConversionFunction,
            ExtentFunction => Type::ExtentFunction,
            CommCopyFunction => Type::Function(Prototype::Copy(Family::Comm)),
            CommDeleteFunction => Type::Function(Prototype::Delete(Family::Comm)),
            TypeCopyFunction => Type::Function(Prototype::Copy(Family::Type)),
            TypeDeleteFunction => Type::Function(Prototype::Delete(Family::Type)),
            CopyFunction => Type::Function(Prototype::Copy(Family::Deprecated)),
            DeleteFunction => Type::Function(Prototype::Delete(Family::Deprecated)),
            CommHandlerFunction => Type::Function(Prototype::CommHandler),
            FileHandlerFunction => Type::Function(Prototype::FileHandler),
            QueryFunction => Type::Function(Prototype::Query),
            FreeFunction => Type::Function(Prototype::Free),
            CancelFunction => Type::Function(Prototype::Cancel),
            Pointer | Attribute | Attached | Allocated => Type::Pointer,
            ArgcPointer => Type::Unread("int *"),
            Argv => Type::Unread("char **"),
            ArgvPointer => Type::Unread("char ***"),
        }
    }

    const fn names(self) -> Names {
        use constants::*;
        match self {
            Word::Flag => Names::Flag,
            Word::Mode => Names::Mode,
            Word::Rank => Names::Codes(&[PROC_NULL, UNDEFINED]),
            Word::Comparison => Names::Codes(&[IDENT, CONGRUENT, SIMILAR, UNEQUAL]),
            Word::Topology => Names::Codes(&[CART, GRAPH, DIST_GRAPH, UNDEFINED]),
            Word::Peer => Names::Codes(&[PROC_NULL, ANY_SOURCE]),
            Word::Tag => Names::Codes(&[ANY_TAG]),
            Word::Root => Names::Codes(&[ROOT, PROC_NULL]),
            Word::Order => Names::Codes(&[ORDER_C, ORDER_FORTRAN]),
            Word::Distribution => {
                Names::Codes(&[DISTRIBUTE_BLOCK, DISTRIBUTE_CYCLIC, DISTRIBUTE_NONE])
            }
            Word::Darg => Names::Codes(&[DISTRIBUTE_DFLT_DARG]),
            Word::Whence => Names::Codes(&[SEEK_SET, SEEK_CUR, SEEK_END]),
            Word::SplitType => Names::Codes(&[
                COMM_TYPE_SHARED,
                COMM_TYPE_HW_UNGUIDED,
                COMM_TYPE_HW_GUIDED,
                COMM_TYPE_RESOURCE_GUIDED,
                UNDEFINED,
            ]),
            Word::Attached => Names::Codes(&[BUFFER_AUTOMATIC]),
            Word::Combiner => Names::Codes(&[
                COMBINER_NAMED,
                COMBINER_DUP,
                COMBINER_CONTIGUOUS,
                COMBINER_VECTOR,
                COMBINER_HVECTOR,
                COMBINER_INDEXED,
                COMBINER_HINDEXED,
                COMBINER_INDEXED_BLOCK,
                COMBINER_HINDEXED_BLOCK,
                COMBINER_STRUCT,
                COMBINER_SUBARRAY,
                COMBINER_DARRAY,
                COMBINER_F90_REAL,
                COMBINER_F90_COMPLEX,
                COMBINER_F90_INTEGER,
                COMBINER_RESIZED,
                COMBINER_VALUE_INDEX,
            ]),
            Word::Typeclass => {
                Names::Codes(&[TYPECLASS_INTEGER, TYPECLASS_REAL, TYPECLASS_COMPLEX])
            }
            Word::Keyval => Names::Codes(&[
                KEYVAL_INVALID,
                TAG_UB,
                IO,
                HOST,
                WTIME_IS_GLOBAL,
                APPNUM,
                LASTUSEDCODE,
                UNIVERSE_SIZE,
            ]),
            Word::ErrorCode => Names::Codes(ERROR_CODES),
            Word::ThreadLevel => Names::Codes(&[
                THREAD_SINGLE,
                THREAD_FUNNELED,
                THREAD_SERIALIZED,
                THREAD_MULTIPLE,
            ]),
            Word::ViewDispl => Names::Codes(&[DISPLACEMENT_CURRENT]),
            Word::Count | Word::BigCount | Word::Index => Names::Codes(&[UNDEFINED]),
            _ => Names::Codes(&[]),
        }
    }
}
