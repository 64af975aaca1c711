//! What the shim and the reproducers have to know of the Fortran bindings.

mod callbacks;
mod calls;
mod datatypes;
mod limits;
mod sections;
mod source;

pub use callbacks::{callback, user_function};
pub use datatypes::with_fortran_types;
pub use limits::{inexpressible, unbound};
pub use sections::{STRIDE, Sections};
pub use source::Source;

use crate::Binding;
use mpiref_spec_model::constants::Kind;
use mpiref_spec_model::procedures::{Direction, FortranType, Param, Procedure, Type};

/// The statements that bring a binding into a unit, up to its first declaration.
pub fn preamble(binding: Binding) -> [&'static str; 2] {
    match binding {
        // A procedure that the module lacks must not be taken for the one of mpif.h.
        Binding::MpiF08 => ["use mpi_f08", "implicit none (type, external)"],
        Binding::Mpi => ["use mpi", "implicit none"],
        _ => ["implicit none", "include 'mpif.h'"],
    }
}

/// How a variable of a type is declared. A status of the older bindings also needs [`status_shape`].
pub fn type_name(binding: Binding, ty: FortranType) -> String {
    let is_typed = binding == Binding::MpiF08;
    match ty {
        FortranType::Handle(kind) if is_typed => format!("type({})", kind.c_type()),
        FortranType::Allocated | FortranType::Detached if is_typed => "type(c_ptr)".into(),
        FortranType::Integer | FortranType::Ranges | FortranType::Handle(_) => "integer".into(),
        FortranType::Address | FortranType::Allocated | FortranType::Detached => {
            "integer(MPI_ADDRESS_KIND)".into()
        }
        FortranType::Count => "integer(MPI_COUNT_KIND)".into(),
        FortranType::Offset => "integer(MPI_OFFSET_KIND)".into(),
        FortranType::Logical => "logical".into(),
        FortranType::Character => format!("character(len={})", crate::c::TEXT_ROOM - 1),
        FortranType::Choice => "integer(c_int8_t)".into(),
        FortranType::Subroutine => "external".into(),
    }
}

/// The first dimension of a variable, if its type makes it an array by itself.
pub fn status_shape(binding: Binding, ty: FortranType) -> Option<&'static str> {
    (ty == FortranType::Handle(Kind::Status) && binding != Binding::MpiF08)
        .then_some("MPI_STATUS_SIZE")
}

/// Whether an integer is there to be handed to a callback later. Libraries keep its address, and the
/// standard does not say that they must not, so it is passed as a variable that lasts.
pub fn is_kept(procedure: &Procedure, param: &Param) -> bool {
    (param.ty, param.direction) == (Type::Pointer, Direction::In)
        && procedure.fortran_type(param) == FortranType::Address
}

/// The integer that a handle is, or holds.
pub fn handle_value(binding: Binding, handle: &str) -> String {
    match binding {
        Binding::MpiF08 => format!("{handle}%MPI_VAL"),
        _ => handle.into(),
    }
}

/// The source or the tag of a status.
pub fn status_field(binding: Binding, status: &str, field: &str) -> String {
    match binding {
        Binding::MpiF08 => format!("{status}%{field}"),
        _ => format!("{status}({field})"),
    }
}
