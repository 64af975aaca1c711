//! The parameters of a procedure as Fortran has them (A.4, A.5).

use super::{Direction, Fact, Param, Procedure, Type, Word};
use crate::standard::constants::Kind;

/// The Fortran type of a parameter, or of its entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FortranType {
    /// A buffer of any type.
    Choice,
    Integer,
    /// `INTEGER(KIND=MPI_ADDRESS_KIND)`.
    Address,
    Count,
    Offset,
    Logical,
    /// `INTEGER ranges(3, *)`.
    Ranges,
    Handle(Kind),
    Character,
    Subroutine,
    /// Memory that the library has allocated: a `TYPE(C_PTR)` in `mpi_f08`, and else an address.
    Allocated,
    /// A buffer that is given back: a `TYPE(C_PTR)` in `mpi_f08`, and else a buffer that is not used.
    Detached,
}

impl Procedure {
    /// For a procedure that is not [`Fact::OtherInFortran`].
    pub fn fortran_type(&self, param: &Param) -> FortranType {
        let is_logical =
            |fact: &Fact| matches!(fact, Fact::Logical(names) if names.contains(&param.name));
        let is_input = param.direction == Direction::In;
        match (param.ty, param.word) {
            (_, Word::Flag) => FortranType::Logical,
            _ if self.facts.iter().any(is_logical) => FortranType::Logical,
            (_, Word::Attached | Word::Allocated) if is_input => FortranType::Choice,
            (_, Word::Attached) => FortranType::Detached,
            (_, Word::Allocated) => FortranType::Allocated,
            (Type::Buffer, _) => FortranType::Choice,
            (Type::Int, _) => FortranType::Integer,
            (Type::Aint | Type::Pointer | Type::Unread(_), _) => FortranType::Address,
            (Type::Count, _) => FortranType::Count,
            (Type::Offset, _) => FortranType::Offset,
            (Type::Ranges, _) => FortranType::Ranges,
            (Type::Handle(kind), _) => FortranType::Handle(kind),
            (Type::Text, _) => FortranType::Character,
            (
                Type::UserFunction
                | Type::ConversionFunction
                | Type::ExtentFunction
                | Type::Function(_),
                _,
            ) => FortranType::Subroutine,
        }
    }

    /// The name by which Fortran calls it. A large-count form shares that of the plain one, unless
    /// it differs only in the type of a callback (19.2).
    pub fn fortran_name(&self) -> &str {
        let takes_callback = |param| self.fortran_type(param) == FortranType::Subroutine;
        match self.name.strip_suffix("_c") {
            Some(plain) if self.large && !self.params.iter().any(takes_callback) => plain,
            _ => &self.name,
        }
    }

    /// The output with places in a list of requests, which Fortran counts from 1 (3.7.5).
    pub fn places(&self) -> Option<usize> {
        match self.completes()? {
            super::Until::All => None,
            super::Until::Any => self.position("index"),
            super::Until::Some => self.position("indices"),
        }
    }
}
