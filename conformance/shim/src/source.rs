//! Writes the shim's source for one library's `mpi.h`.

use crate::{Binding, c};
use mpiref_spec_model::constants::{self, Kind, Named};
use mpiref_spec_model::edition::Edition;
use mpiref_spec_model::platform::Basic;
use mpiref_spec_model::procedures::{Direction, Param, Procedure, Type};
use std::collections::HashSet;
use std::ffi::c_int;
use std::fmt::Write;

pub const PRELUDE: &str = include_str!("../c/prelude.c");

/// The value of a constant that the library does not define.
pub const ABSENT: i64 = i64::MIN;

/// The constants that are told by their addresses.
pub const ADDRESSES: [&str; 4] = [
    "MPI_IN_PLACE",
    "MPI_BOTTOM",
    "MPI_UNWEIGHTED",
    "MPI_WEIGHTS_EMPTY",
];
pub const STATUS_OFFSETS: [&str; 2] = [
    "offsetof(MPI_Status, MPI_SOURCE)",
    "offsetof(MPI_Status, MPI_TAG)",
];
// The values that `prelude.c` has for C, and that a Fortran binding replaces.
pub const IS_FORTRAN: &str = "IS_FORTRAN";
pub const TRUE: &str = "LOGICAL_TRUE";
pub const SUBARRAYS: &str = "HAS_SUBARRAYS";

pub const KINDS: [Kind; 10] = [
    Kind::Datatype,
    Kind::Op,
    Kind::Comm,
    Kind::Group,
    Kind::Request,
    Kind::File,
    Kind::Status,
    Kind::Message,
    Kind::Info,
    Kind::Errhandler,
];

/// `enum kind`, with a `KIND_MPI_Comm` for `MPI_Comm` and so on.
fn kind_enum() -> String {
    let mut out = String::from("enum kind {\n");
    for kind in KINDS {
        let code = kind as c_int;
        let _ = writeln!(out, "    KIND_{} = {code},", kind.c_type());
    }
    out + "};\n"
}

/// The C expressions whose values `mpiref_values` puts out, in order.
pub fn expressions() -> Vec<String> {
    let integers = constants::INTEGERS.iter().chain(constants::MODES);
    let names = (integers.map(|(name, _)| *name))
        .chain(Named::all().map(|(name, _)| name))
        .chain(ADDRESSES)
        .chain(STATUS_OFFSETS)
        .chain(["LDBL_MANT_DIG", IS_FORTRAN, TRUE, SUBARRAYS]);
    let mut all: Vec<_> = names.map(String::from).collect();
    all.extend(KINDS.map(|kind| format!("sizeof({})", kind.c_type())));
    for basic in Basic::C {
        all.push(format!("sizeof({})", basic.c_type()));
        all.push(format!("_Alignof({})", basic.c_type()));
    }
    for (_, callback) in constants::CALLBACKS {
        all.extend([false, true].map(|large| c::callback(*callback, large).0));
    }
    all
}

/// `declared` holds every identifier of the preprocessed prelude. A Fortran binding has the
/// program's calls in a [source of its own](crate::fortran::Source).
pub fn generate(binding: Binding, declared: &HashSet<&str>) -> String {
    let mut out = String::from(PRELUDE);
    out += if binding.is_fortran() {
        include_str!("../c/for_fortran.c")
    } else {
        include_str!("../c/for_c.c")
    };
    if declared.contains("PMPI_File_close") {
        out += "#define HAS_IO\n";
    }
    out += &kind_enum();
    out.extend([
        include_str!("../c/yield.c"),
        c::LAYOUTS,
        c::OPERATIONS,
        include_str!("../c/shared_layouts.c"),
        c::REPRESENTATIONS,
        c::CLOSING,
        include_str!("../c/restoring.c"),
        include_str!("../c/housekeeping.c"),
        include_str!("../c/variables.c"),
    ]);
    out.extend(c::PROPOSALS.iter().copied());
    for (_, callback) in constants::CALLBACKS {
        out += &c::callback(*callback, false).1;
        if callback.prototype().is_none() {
            out += &c::callback(*callback, true).1;
        }
    }
    out += "void mpiref_values(word *all)\n{\n    word *out = all;\n";
    for expression in expressions() {
        if expression.starts_with("MPI_") && !declared.contains(&*expression) {
            out += "    *out++ = INT64_MIN;\n";
        } else {
            let _ = writeln!(out, "    *out++ = WORD({expression});");
        }
    }
    if binding.is_fortran() {
        out + "    mpiref_fortran_values(all);\n}\n"
    } else {
        out + "}\n" + &calls(declared)
    }
}

/// A function for each procedure that the library has, and `mpiref_procedure`, which finds them.
fn calls(declared: &HashSet<&str>) -> String {
    let mut out = String::new();
    let present = Procedure::all().iter().filter(|procedure| {
        if procedure.is_proposal() {
            c::reference_implementation(procedure).is_some()
        } else {
            declared.contains(&*procedure.name)
        }
    });
    let mut cases = String::new();
    for procedure in present {
        let name = &procedure.name;
        let id = procedure.id.0;
        let found = format!("    case {id}: return call_{id};\n");
        if procedure.is_proposal() {
            cases += &found;
        } else {
            // A header may declare a procedure of a later edition that the library lacks.
            let Edition(major, minor) = procedure.since;
            let later = format!(
                "#if !defined {name} && MPI_VERSION * 10 + MPI_SUBVERSION < {major}{minor}"
            );
            let _ = writeln!(out, "{later}\n#pragma weak {name}\n#endif");
            let _ = write!(
                cases,
                "{later}\n    case {id}: return {name} ? call_{id} : NULL;\n#else\n{found}#endif\n"
            );
        }
        let params = procedure.params.iter().enumerate();
        let args: Vec<_> = params
            .map(|(i, param)| format!("AS({}, a[{i}])", cast(param)))
            .collect();
        let args = args.join(", ");
        let _ = writeln!(
            out,
            "static int call_{id}(const word *a) {{ return {name}({args}); }}"
        );
    }
    let _ = write!(
        out,
        "procedure *mpiref_procedure(int id)\n{{\n    switch (id) {{\n{cases}    }}\n    return NULL;\n}}\n"
    );
    out
}

fn cast(param: &Param) -> &'static str {
    let by_value = param.direction == Direction::In && !param.array;
    match param.ty {
        Type::Handle(Kind::Status) => "void *",
        Type::Int | Type::Aint | Type::Count | Type::Offset | Type::Handle(_) if by_value => {
            c::type_name(param.ty)
        }
        _ => "void *",
    }
}
