//! What a Fortran binding cannot express.

use super::callbacks;
use crate::Binding;
use mpiref_spec_model::procedures::{Fact, FortranType, Procedure};
use mpiref_spec_model::program::{Arg, Program};

/// Why a procedure is not called through a binding, whatever the library.
pub fn unbound(binding: Binding, procedure: &Procedure) -> Option<String> {
    let name = &procedure.name;
    let has = |ty| (procedure.params.iter()).any(|it| procedure.fortran_type(it) == ty);
    if !binding.is_fortran() {
        None
    } else if procedure.is_proposal() {
        Some(format!("The proposed {name} has no Fortran binding."))
    } else if procedure.is(Fact::OtherInFortran) {
        Some(format!("{name} has other arguments in Fortran than in C."))
    } else if procedure.is(Fact::RegistersRepresentation) {
        Some("mpiref has no conversion functions in Fortran.".into())
    } else if binding == Binding::MpiF08 {
        None
    } else if procedure.large {
        Some(format!("Only mpi_f08 has large counts, as {name} needs."))
    } else if has(FortranType::Detached) {
        Some(format!("Only in mpi_f08 does {name} give an address."))
    } else {
        None
    }
}

/// Why a program would not be the same one in a binding.
pub fn inexpressible(binding: Binding, program: &Program) -> Option<String> {
    if !binding.is_fortran() {
        return None;
    }
    let has_blank_end = |text: &String| text.is_empty() || text.trim_matches(' ') != text;
    let of_argument = |arg: &Arg| match arg {
        Arg::Text(text) if has_blank_end(text) => {
            Some("Fortran drops the blanks at the ends of a string, and pads an empty one.".into())
        }
        Arg::Info(hints)
            if (hints.iter()).any(|it| has_blank_end(&it.0) || has_blank_end(&it.1)) =>
        {
            Some("Fortran drops the blanks at the ends of a hint.".into())
        }
        Arg::Callback(callback) if !callbacks::exists(*callback) => {
            Some(format!("mpiref has no `{}` in Fortran.", callback.name()))
        }
        _ => None,
    };
    let mut calls = program.ranks.iter().flat_map(|rank| &rank.calls);
    calls.find_map(|call| {
        unbound(binding, call.procedure()).or_else(|| call.args.iter().find_map(of_argument))
    })
}
