//! The functions that a program hands to MPI.

use serde::{Deserialize, Serialize};

/// The three sets of procedures for attributes, each with function types of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Family {
    Comm,
    Type,
    /// Those of MPI 1, which are for communicators too (16.1).
    Deprecated,
}

/// A C function type that has no large-count twin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prototype {
    Copy(Family),
    Delete(Family),
    CommHandler,
    FileHandler,
    Query,
    Free,
    Cancel,
}

impl Prototype {
    pub fn c_name(self) -> &'static str {
        match self {
            Prototype::Copy(Family::Comm) => "MPI_Comm_copy_attr_function",
            Prototype::Copy(Family::Type) => "MPI_Type_copy_attr_function",
            Prototype::Copy(Family::Deprecated) => "MPI_Copy_function",
            Prototype::Delete(Family::Comm) => "MPI_Comm_delete_attr_function",
            Prototype::Delete(Family::Type) => "MPI_Type_delete_attr_function",
            Prototype::Delete(Family::Deprecated) => "MPI_Delete_function",
            Prototype::CommHandler => "MPI_Comm_errhandler_function",
            Prototype::FileHandler => "MPI_File_errhandler_function",
            Prototype::Query => "MPI_Grequest_query_function",
            Prototype::Free => "MPI_Grequest_free_function",
            Prototype::Cancel => "MPI_Grequest_cancel_function",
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
    /// `MPI_COMM_NULL_COPY_FN` and its like.
    NullCopy(Family),
    /// `MPI_COMM_DUP_FN` and its like.
    DupCopy(Family),
    /// `MPI_COMM_NULL_DELETE_FN` and its like.
    NullDelete(Family),
    /// Gives the copy the attribute's value plus one.
    CopyNext(Family),
    /// Returns `MPI_ERR_OTHER`.
    CopyFails(Family),
    /// Appends the attribute's value, as a decimal digit, to the `int` that the extra state points to.
    DeleteDigit(Family),
    /// Adds the attribute's value to that `int`.
    DeleteSum(Family),
    /// Returns `MPI_ERR_OTHER`.
    DeleteFails(Family),
    /// An error handler that gives the communicator the name "raised".
    MarkComm,
    /// An error handler that gives `MPI_COMM_SELF` the name "raised on a file", or "raised on no
    /// file" if its handle is null.
    MarkFile,
    /// The functions of a generalized request. Unless the extra state is `NULL`, they add one to the
    /// first, second and third `int` there. This one also makes the status that of 3 bytes from rank 7
    /// with tag 8, not cancelled.
    CountQuery,
    CountFree,
    CountCancel,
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
    ("MPI_COMM_NULL_COPY_FN", Callback::NullCopy(Family::Comm)),
    ("MPI_COMM_DUP_FN", Callback::DupCopy(Family::Comm)),
    (
        "MPI_COMM_NULL_DELETE_FN",
        Callback::NullDelete(Family::Comm),
    ),
    ("copy_next", Callback::CopyNext(Family::Comm)),
    ("copy_fails", Callback::CopyFails(Family::Comm)),
    ("delete_digit", Callback::DeleteDigit(Family::Comm)),
    ("delete_sum", Callback::DeleteSum(Family::Comm)),
    ("delete_fails", Callback::DeleteFails(Family::Comm)),
    ("MPI_TYPE_NULL_COPY_FN", Callback::NullCopy(Family::Type)),
    ("MPI_TYPE_DUP_FN", Callback::DupCopy(Family::Type)),
    (
        "MPI_TYPE_NULL_DELETE_FN",
        Callback::NullDelete(Family::Type),
    ),
    ("copy_next", Callback::CopyNext(Family::Type)),
    ("copy_fails", Callback::CopyFails(Family::Type)),
    ("delete_digit", Callback::DeleteDigit(Family::Type)),
    ("delete_sum", Callback::DeleteSum(Family::Type)),
    ("delete_fails", Callback::DeleteFails(Family::Type)),
    ("MPI_NULL_COPY_FN", Callback::NullCopy(Family::Deprecated)),
    ("MPI_DUP_FN", Callback::DupCopy(Family::Deprecated)),
    (
        "MPI_NULL_DELETE_FN",
        Callback::NullDelete(Family::Deprecated),
    ),
    ("copy_next", Callback::CopyNext(Family::Deprecated)),
    ("copy_fails", Callback::CopyFails(Family::Deprecated)),
    ("delete_digit", Callback::DeleteDigit(Family::Deprecated)),
    ("delete_sum", Callback::DeleteSum(Family::Deprecated)),
    ("delete_fails", Callback::DeleteFails(Family::Deprecated)),
    ("mark_comm", Callback::MarkComm),
    ("mark_file", Callback::MarkFile),
    ("count_query", Callback::CountQuery),
    ("count_free", Callback::CountFree),
    ("count_cancel", Callback::CountCancel),
];

impl Callback {
    /// Its type, unless that has a large-count twin or is not known.
    pub fn prototype(self) -> Option<Prototype> {
        use Callback::*;
        Some(match self {
            NullCopy(family) | DupCopy(family) | CopyNext(family) | CopyFails(family) => {
                Prototype::Copy(family)
            }
            NullDelete(family) | DeleteDigit(family) | DeleteSum(family) | DeleteFails(family) => {
                Prototype::Delete(family)
            }
            MarkComm => Prototype::CommHandler,
            MarkFile => Prototype::FileHandler,
            CountQuery => Prototype::Query,
            CountFree => Prototype::Free,
            CountCancel => Prototype::Cancel,
            _ => return None,
        })
    }

    /// Whether it is one of MPI's constants.
    pub fn is_predefined(self) -> bool {
        use Callback::*;
        matches!(
            self,
            NoConversion | NullCopy(_) | DupCopy(_) | NullDelete(_)
        )
    }

    pub fn name(self) -> &'static str {
        CALLBACKS
            .iter()
            .find(|(_, callback)| *callback == self)
            .map_or("the program's function", |(name, _)| name)
    }
}
