//! MPI's named constants and handles. Their values differ between libraries, so a program
//! carries codes of its own, which the worker and the C printer translate by name.

use crate::standard::platform::Basic;
use serde::{Deserialize, Serialize};

macro_rules! integer_constants {
    ($($name:ident)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Index { $($name),* }
        $(pub const $name: i64 = i64::MIN + Index::$name as i64;)*
        /// Every named integer with its code. The codes lie far below any real argument.
        pub const INTEGERS: &[(&str, i64)] = &[$((concat!("MPI_", stringify!($name)), $name)),*];
    };
}

integer_constants! {
    UNDEFINED PROC_NULL ROOT ANY_SOURCE ANY_TAG
    ORDER_C ORDER_FORTRAN DISTRIBUTE_BLOCK DISTRIBUTE_CYCLIC DISTRIBUTE_NONE DISTRIBUTE_DFLT_DARG
    IDENT CONGRUENT SIMILAR UNEQUAL COMM_TYPE_SHARED
    CART GRAPH DIST_GRAPH
    SEEK_SET SEEK_CUR SEEK_END DISPLACEMENT_CURRENT
}

/// An access mode is `MODE_NONE` with some of the bits below.
pub const MODE_NONE: i64 = i64::MIN + (1 << 32);
pub const MODE_RDONLY: i64 = MODE_NONE | 1;
pub const MODE_RDWR: i64 = MODE_NONE | 2;
pub const MODE_WRONLY: i64 = MODE_NONE | 4;
pub const MODE_CREATE: i64 = MODE_NONE | 8;
pub const MODE_EXCL: i64 = MODE_NONE | 16;
pub const MODE_DELETE_ON_CLOSE: i64 = MODE_NONE | 32;
pub const MODE_UNIQUE_OPEN: i64 = MODE_NONE | 64;
pub const MODE_SEQUENTIAL: i64 = MODE_NONE | 128;
pub const MODE_APPEND: i64 = MODE_NONE | 256;

pub const MODES: &[(&str, i64)] = &[
    ("MPI_MODE_RDONLY", MODE_RDONLY),
    ("MPI_MODE_RDWR", MODE_RDWR),
    ("MPI_MODE_WRONLY", MODE_WRONLY),
    ("MPI_MODE_CREATE", MODE_CREATE),
    ("MPI_MODE_EXCL", MODE_EXCL),
    ("MPI_MODE_DELETE_ON_CLOSE", MODE_DELETE_ON_CLOSE),
    ("MPI_MODE_UNIQUE_OPEN", MODE_UNIQUE_OPEN),
    ("MPI_MODE_SEQUENTIAL", MODE_SEQUENTIAL),
    ("MPI_MODE_APPEND", MODE_APPEND),
];

/// The error classes that a scenario may name and that the worker reports by name.
pub const ERROR_CLASSES: &[&str] = &[
    "MPI_ERR_BUFFER",
    "MPI_ERR_COUNT",
    "MPI_ERR_TYPE",
    "MPI_ERR_TAG",
    "MPI_ERR_COMM",
    "MPI_ERR_RANK",
    "MPI_ERR_REQUEST",
    "MPI_ERR_ROOT",
    "MPI_ERR_GROUP",
    "MPI_ERR_OP",
    "MPI_ERR_TOPOLOGY",
    "MPI_ERR_DIMS",
    "MPI_ERR_ARG",
    "MPI_ERR_UNKNOWN",
    "MPI_ERR_TRUNCATE",
    "MPI_ERR_OTHER",
    "MPI_ERR_INTERN",
    "MPI_ERR_IN_STATUS",
    "MPI_ERR_PENDING",
    "MPI_ERR_NO_MEM",
    "MPI_ERR_INFO",
    "MPI_ERR_FILE",
    "MPI_ERR_NOT_SAME",
    "MPI_ERR_AMODE",
    "MPI_ERR_UNSUPPORTED_DATAREP",
    "MPI_ERR_UNSUPPORTED_OPERATION",
    "MPI_ERR_NO_SUCH_FILE",
    "MPI_ERR_FILE_EXISTS",
    "MPI_ERR_BAD_FILE",
    "MPI_ERR_ACCESS",
    "MPI_ERR_NO_SPACE",
    "MPI_ERR_QUOTA",
    "MPI_ERR_READ_ONLY",
    "MPI_ERR_FILE_IN_USE",
    "MPI_ERR_DUP_DATAREP",
    "MPI_ERR_CONVERSION",
    "MPI_ERR_IO",
];

pub fn is_mode(value: i64) -> bool {
    value >> 32 == MODE_NONE >> 32
}

/// Whether `value` is the code of a named integer or of an access mode.
pub fn is_named(value: i64) -> bool {
    value < MODE_NONE + (1 << 32)
}

/// An integer as C and the scenario language spell it.
pub fn spell(value: i64) -> String {
    if is_mode(value) {
        let set = MODES.iter().filter(|(_, mode)| value & mode == *mode);
        let names: Vec<_> = set.map(|(name, _)| *name).collect();
        return if names.is_empty() {
            "0".into()
        } else {
            names.join(" | ")
        };
    }
    match INTEGERS.iter().find(|(_, code)| *code == value) {
        Some((name, _)) => (*name).into(),
        None => value.to_string(),
    }
}

/// The kinds of opaque object, and statuses, which a program also keeps in slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Kind {
    Datatype,
    Op,
    Comm,
    Group,
    Request,
    File,
    Status,
}

impl Kind {
    pub fn c_type(self) -> &'static str {
        match self {
            Kind::Datatype => "MPI_Datatype",
            Kind::Op => "MPI_Op",
            Kind::Comm => "MPI_Comm",
            Kind::Group => "MPI_Group",
            Kind::Request => "MPI_Request",
            Kind::File => "MPI_File",
            Kind::Status => "MPI_Status",
        }
    }
}

/// The predefined reduction operations (6.9.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Operation {
    Max,
    Min,
    Sum,
    Prod,
    Land,
    Band,
    Lor,
    Bor,
    Lxor,
    Bxor,
    Maxloc,
    Minloc,
}

/// The named pair types (6.9.4), by the type of their value. The index is an `int`.
pub const PAIRS: &[(&str, Basic)] = &[
    ("MPI_FLOAT_INT", Basic::Float),
    ("MPI_DOUBLE_INT", Basic::Double),
    ("MPI_LONG_INT", Basic::Long),
    ("MPI_2INT", Basic::Int),
    ("MPI_SHORT_INT", Basic::Short),
    ("MPI_LONG_DOUBLE_INT", Basic::LongDouble),
];

pub const OPERATIONS: &[(&str, Operation)] = &[
    ("MPI_MAX", Operation::Max),
    ("MPI_MIN", Operation::Min),
    ("MPI_SUM", Operation::Sum),
    ("MPI_PROD", Operation::Prod),
    ("MPI_LAND", Operation::Land),
    ("MPI_BAND", Operation::Band),
    ("MPI_LOR", Operation::Lor),
    ("MPI_BOR", Operation::Bor),
    ("MPI_LXOR", Operation::Lxor),
    ("MPI_BXOR", Operation::Bxor),
    ("MPI_MAXLOC", Operation::Maxloc),
    ("MPI_MINLOC", Operation::Minloc),
];

const NULLS: &[(&str, Kind)] = &[
    ("MPI_DATATYPE_NULL", Kind::Datatype),
    ("MPI_OP_NULL", Kind::Op),
    ("MPI_COMM_NULL", Kind::Comm),
    ("MPI_GROUP_NULL", Kind::Group),
    ("MPI_REQUEST_NULL", Kind::Request),
    ("MPI_FILE_NULL", Kind::File),
];

/// A predefined handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Named {
    Basic(Basic),
    Pair(Basic),
    Op(Operation),
    World,
    CommSelf,
    GroupEmpty,
    Null(Kind),
}

impl Named {
    /// Every predefined handle with its name.
    pub fn all() -> impl Iterator<Item = (&'static str, Named)> {
        let basics = Basic::ALL
            .iter()
            .map(|&basic| (basic.name(), Named::Basic(basic)));
        basics
            .chain(
                PAIRS
                    .iter()
                    .map(|&(name, value)| (name, Named::Pair(value))),
            )
            .chain(OPERATIONS.iter().map(|&(name, op)| (name, Named::Op(op))))
            .chain(NULLS.iter().map(|&(name, kind)| (name, Named::Null(kind))))
            .chain([
                ("MPI_COMM_WORLD", Named::World),
                ("MPI_COMM_SELF", Named::CommSelf),
                ("MPI_GROUP_EMPTY", Named::GroupEmpty),
            ])
    }

    pub fn name(self) -> &'static str {
        Named::all()
            .find(|(_, named)| *named == self)
            .map_or("?", |(name, _)| name)
    }

    pub fn kind(self) -> Kind {
        match self {
            Named::Basic(_) | Named::Pair(_) => Kind::Datatype,
            Named::Op(_) => Kind::Op,
            Named::World | Named::CommSelf => Kind::Comm,
            Named::GroupEmpty => Kind::Group,
            Named::Null(kind) => kind,
        }
    }
}

/// The fixed set of C functions that a scenario can hand to MPI.
///
/// A user operation works on each basic element of its datatype on its own, as
/// `inout = in ∘ inout`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Callback {
    /// `a + b`, wrapping for integers. The only commutative one.
    Add,
    /// `a`.
    First,
    /// `b`.
    Last,
    /// The decimal digits of `a`, then those of `b`. Positive integers only.
    Digits,
    /// Composes affine maps. An integer's high half is a factor `m`, its low half a term `c`;
    /// the result has `ma * mb` and `ca * mb + cb`, each modulo its half. Integers only.
    Compose,
    /// Read conversion of the `wide` representation, in which each basic element is its native
    /// bytes followed by as many zero bytes.
    WideRead,
    WideWrite,
    /// Twice the size of a basic type.
    WideExtent,
    /// `MPI_CONVERSION_FN_NULL`.
    NoConversion,
    /// The size of a basic type, to go with `MPI_CONVERSION_FN_NULL`.
    NativeExtent,
    /// A function of a live program, by its address.
    Foreign(i64),
}

pub const CALLBACKS: &[(&str, Callback)] = &[
    ("add", Callback::Add),
    ("first", Callback::First),
    ("last", Callback::Last),
    ("digits", Callback::Digits),
    ("compose", Callback::Compose),
    ("wide_read", Callback::WideRead),
    ("wide_write", Callback::WideWrite),
    ("wide_extent", Callback::WideExtent),
    ("MPI_CONVERSION_FN_NULL", Callback::NoConversion),
    ("native_extent", Callback::NativeExtent),
];

impl Callback {
    pub fn name(self) -> &'static str {
        CALLBACKS
            .iter()
            .find(|(_, callback)| *callback == self)
            .map_or("the program's function", |(name, _)| name)
    }
}
