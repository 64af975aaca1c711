//! Gives a program the datatypes that its author would have used in Fortran.

use mpiref_spec_model::constants::Named;
use mpiref_spec_model::platform::{Basic, Platform};
use mpiref_spec_model::program::{Arg, Handle, Program};

/// The datatype of Fortran that holds the same values.
fn counterpart(basic: Basic) -> Option<Basic> {
    use Basic::*;
    Some(match basic {
        Char => Character,
        Int => Integer,
        Float => Real,
        Double => DoublePrecision,
        FloatComplex => Complex,
        DoubleComplex => FortranDoubleComplex,
        SignedChar | Int8 => Integer1,
        Short | Int16 => Integer2,
        Int32 => Integer4,
        LongLong | Int64 => Integer8,
        _ => return None,
    })
}

/// `None` if nothing changes. Datatypes that Fortran or the library lacks stay those of C, which
/// every language may use (19.3.6.1). The result need not be correct: `MPI_LAND` takes an `MPI_INT`,
/// but no `MPI_INTEGER`.
pub fn with_fortran_types(
    program: &Program,
    platform: &Platform,
    has: impl Fn(Named) -> bool,
) -> Option<Program> {
    let convert = |basic: Basic| {
        let fits =
            |new: &Basic| platform.size(*new) == platform.size(basic) && has(Named::Basic(*new));
        counterpart(basic).filter(fits).unwrap_or(basic)
    };
    let mut program = program.clone();
    let mut has_changed = false;
    for rank in &mut program.ranks {
        let buffers = rank.buffers.iter_mut();
        for run in buffers.flat_map(|buffer| &mut buffer.element.runs) {
            run.basic = convert(run.basic);
        }
        for arg in rank.calls.iter_mut().flat_map(|call| &mut call.args) {
            let handles = match arg {
                Arg::Handle(one) => std::slice::from_mut(one),
                Arg::Handles(many) => many,
                _ => continue,
            };
            for handle in handles {
                let new = Handle::Named(match *handle {
                    Handle::Named(Named::Basic(basic)) => Named::Basic(convert(basic)),
                    Handle::Named(Named::Pair(Basic::Int)) => Named::Pair(convert(Basic::Int)),
                    // Its value and its index have two types, which no pair of Fortran has.
                    Handle::Named(Named::Pair(value)) if value.is_c() => return None,
                    _ => continue,
                });
                has_changed |= std::mem::replace(handle, new) != new;
            }
        }
    }
    has_changed.then_some(program)
}
