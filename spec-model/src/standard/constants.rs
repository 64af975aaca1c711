//! MPI's named constants and handles. Their values differ between libraries, so a program
//! carries codes of its own, which the worker and the C printer translate by name.

pub use super::callbacks::{CALLBACKS, Callback, Family, Prototype};
use crate::standard::platform::Basic;
use serde::{Deserialize, Serialize};

macro_rules! integer_constants {
    ($($name:ident)*; $($class:ident)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Index { $($name,)* $($class,)* ERR_LASTCODE }
        $(pub const $name: i64 = i64::MIN + Index::$name as i64;)*
        $(pub const $class: i64 = i64::MIN + Index::$class as i64;)*
        pub const ERR_LASTCODE: i64 = i64::MIN + Index::ERR_LASTCODE as i64;
        /// Every named integer with its code. The codes lie far below any real argument.
        pub const INTEGERS: &[(&str, i64)] = &[
            $((concat!("MPI_", stringify!($name)), $name),)*
            $((concat!("MPI_", stringify!($class)), $class),)*
            ("MPI_ERR_LASTCODE", ERR_LASTCODE),
        ];
        /// The names of the error classes (9.4).
        pub const ERROR_CLASSES: &[&str] = &[$(concat!("MPI_", stringify!($class))),*];
        /// Their codes, and that of `MPI_ERR_LASTCODE`.
        pub const ERROR_CODES: &[i64] = &[$($class,)* ERR_LASTCODE];
    };
}

integer_constants! {
    UNDEFINED PROC_NULL ROOT ANY_SOURCE ANY_TAG
    ORDER_C ORDER_FORTRAN DISTRIBUTE_BLOCK DISTRIBUTE_CYCLIC DISTRIBUTE_NONE DISTRIBUTE_DFLT_DARG
    IDENT CONGRUENT SIMILAR UNEQUAL
    COMM_TYPE_SHARED COMM_TYPE_HW_UNGUIDED COMM_TYPE_HW_GUIDED COMM_TYPE_RESOURCE_GUIDED
    CART GRAPH DIST_GRAPH
    SEEK_SET SEEK_CUR SEEK_END DISPLACEMENT_CURRENT
    COMBINER_NAMED COMBINER_DUP COMBINER_CONTIGUOUS COMBINER_VECTOR COMBINER_HVECTOR
    COMBINER_INDEXED COMBINER_HINDEXED COMBINER_INDEXED_BLOCK COMBINER_HINDEXED_BLOCK
    COMBINER_STRUCT COMBINER_SUBARRAY COMBINER_DARRAY COMBINER_F90_REAL COMBINER_F90_COMPLEX
    COMBINER_F90_INTEGER COMBINER_RESIZED COMBINER_VALUE_INDEX
    TYPECLASS_INTEGER TYPECLASS_REAL TYPECLASS_COMPLEX
    THREAD_SINGLE THREAD_FUNNELED THREAD_SERIALIZED THREAD_MULTIPLE
    KEYVAL_INVALID TAG_UB IO HOST WTIME_IS_GLOBAL APPNUM LASTUSEDCODE UNIVERSE_SIZE
    // In C this one is a pointer.
    BUFFER_AUTOMATIC;
    ERR_BUFFER ERR_COUNT ERR_TYPE ERR_TAG ERR_COMM ERR_RANK ERR_REQUEST ERR_ROOT ERR_GROUP ERR_OP
    ERR_TOPOLOGY ERR_DIMS ERR_ARG ERR_UNKNOWN ERR_TRUNCATE ERR_OTHER ERR_INTERN ERR_IN_STATUS
    ERR_PENDING ERR_NO_MEM ERR_INFO ERR_FILE ERR_NOT_SAME ERR_AMODE ERR_UNSUPPORTED_DATAREP
    ERR_UNSUPPORTED_OPERATION ERR_NO_SUCH_FILE ERR_FILE_EXISTS ERR_BAD_FILE ERR_ACCESS ERR_NO_SPACE
    ERR_QUOTA ERR_READ_ONLY ERR_FILE_IN_USE ERR_DUP_DATAREP ERR_CONVERSION ERR_IO ERR_ASSERT
    ERR_BASE ERR_DISP ERR_INFO_KEY ERR_INFO_NOKEY ERR_INFO_VALUE ERR_KEYVAL ERR_LOCKTYPE ERR_NAME
    ERR_PORT ERR_RMA_ATTACH ERR_RMA_CONFLICT ERR_RMA_FLAVOR ERR_RMA_RANGE ERR_RMA_SHARED
    ERR_RMA_SYNC ERR_SERVICE ERR_SIZE ERR_SPAWN ERR_WIN ERR_PROC_ABORTED ERR_VALUE_TOO_LARGE
    ERR_SESSION ERR_ERRHANDLER ERR_ABI
}

/// The one constant whose value the standard fixes for every library (9.4).
pub const SUCCESS: i64 = 0;

/// The bytes that a buffered message may take beyond its data, in the standard ABI (A.1.1).
pub const BSEND_OVERHEAD: i64 = 512;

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
    Message,
    Info,
    Errhandler,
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
            Kind::Message => "MPI_Message",
            Kind::Info => "MPI_Info",
            Kind::Errhandler => "MPI_Errhandler",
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

/// The named pair types (6.9.4), by the type of their value. See [`Basic::index_in_pair`].
pub const PAIRS: &[(&str, Basic)] = &[
    ("MPI_FLOAT_INT", Basic::Float),
    ("MPI_DOUBLE_INT", Basic::Double),
    ("MPI_LONG_INT", Basic::Long),
    ("MPI_2INT", Basic::Int),
    ("MPI_SHORT_INT", Basic::Short),
    ("MPI_LONG_DOUBLE_INT", Basic::LongDouble),
    ("MPI_2REAL", Basic::Real),
    ("MPI_2DOUBLE_PRECISION", Basic::DoublePrecision),
    ("MPI_2INTEGER", Basic::Integer),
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
    ("MPI_MESSAGE_NULL", Kind::Message),
    ("MPI_INFO_NULL", Kind::Info),
    ("MPI_ERRHANDLER_NULL", Kind::Errhandler),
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
    MessageNoProc,
    InfoEnv,
    ErrorsAreFatal,
    ErrorsAbort,
    ErrorsReturn,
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
                ("MPI_MESSAGE_NO_PROC", Named::MessageNoProc),
                ("MPI_INFO_ENV", Named::InfoEnv),
                ("MPI_ERRORS_ARE_FATAL", Named::ErrorsAreFatal),
                ("MPI_ERRORS_ABORT", Named::ErrorsAbort),
                ("MPI_ERRORS_RETURN", Named::ErrorsReturn),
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
            Named::MessageNoProc => Kind::Message,
            Named::InfoEnv => Kind::Info,
            Named::ErrorsAreFatal | Named::ErrorsAbort | Named::ErrorsReturn => Kind::Errhandler,
        }
    }
}
