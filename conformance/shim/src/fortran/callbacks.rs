//! The Fortran subroutines that a program hands to MPI. Each does what its C twin does.

use super::{status_field, type_name};
use crate::Binding;
use mpiref_spec_model::constants::{Callback, Family, Kind, Prototype};
use mpiref_spec_model::procedures::FortranType;

pub(super) fn is_operation(callback: Callback) -> bool {
    use Callback::*;
    matches!(callback, Add | First | Last | Digits | Compose)
}

pub(super) fn exists(callback: Callback) -> bool {
    match callback.prototype() {
        Some(Prototype::Copy(family) | Prototype::Delete(family)) => family != Family::Deprecated,
        Some(_) => true,
        None => is_operation(callback),
    }
}

/// The head and the dummy arguments of a user's operation, and the addresses of its two vectors.
pub fn user_function(
    binding: Binding,
    name: &str,
    large: bool,
) -> (Vec<String>, [&'static str; 2]) {
    let (vectors, addresses) = match binding {
        Binding::MpiF08 => (
            "type(c_ptr), value :: invec, inoutvec",
            ["invec", "inoutvec"],
        ),
        _ => (
            "integer(c_int8_t), target :: invec(*), inoutvec(*)",
            ["c_loc(invec)", "c_loc(inoutvec)"],
        ),
    };
    let count = if large {
        FortranType::Count
    } else {
        FortranType::Integer
    };
    let datatype = type_name(binding, FortranType::Handle(Kind::Datatype));
    let lines = vec![
        format!("subroutine {name}(invec, inoutvec, len, datatype)"),
        format!("  {vectors}"),
        format!("  {} :: len", type_name(binding, count)),
        format!("  {datatype} :: datatype"),
    ];
    (lines, addresses)
}

/// The dummy arguments of a prototype, and their declarations.
fn dummies(binding: Binding, prototype: Prototype) -> (&'static str, Vec<String>) {
    let handle = |kind| type_name(binding, FortranType::Handle(kind));
    let object = |family| match family {
        Family::Type => format!("{} :: object", handle(Kind::Datatype)),
        _ => format!("{} :: object", handle(Kind::Comm)),
    };
    let addresses = |names| format!("integer(MPI_ADDRESS_KIND) :: {names}");
    let handler = |kind| {
        vec![
            format!("{} :: object", handle(kind)),
            "integer :: code, ierror".into(),
        ]
    };
    let (state, ierror) = (addresses("state"), String::from("integer :: ierror"));
    match prototype {
        Prototype::Copy(family) => (
            "object, key, state, old, new, flag, ierror",
            vec![
                object(family),
                addresses("state, old, new"),
                "logical :: flag".into(),
                "integer :: key, ierror".into(),
            ],
        ),
        Prototype::Delete(family) => (
            "object, key, old, state, ierror",
            vec![
                object(family),
                addresses("old, state"),
                "integer :: key, ierror".into(),
            ],
        ),
        Prototype::CommHandler => ("object, code", handler(Kind::Comm)),
        Prototype::FileHandler => ("object, code", handler(Kind::File)),
        Prototype::Query => {
            let status = match binding {
                Binding::MpiF08 => "type(MPI_Status) :: status",
                _ => "integer :: status(MPI_STATUS_SIZE)",
            };
            ("state, status, ierror", vec![state, status.into(), ierror])
        }
        Prototype::Free => ("state, ierror", vec![state, ierror]),
        Prototype::Cancel => (
            "state, complete, ierror",
            vec![state, "logical :: complete".into(), ierror],
        ),
    }
}

/// Changes one of the integers that the extra state is the address of, unless that is 0.
fn count(entry: u32, new: &str) -> Vec<String> {
    vec![
        "integer(c_int), pointer :: counts(:)".into(),
        "ierror = MPI_SUCCESS".into(),
        "if (state /= 0) then".into(),
        format!("  call c_f_pointer(transfer(state, c_null_ptr), counts, [{entry}])"),
        format!(
            "  counts({entry}) = {}",
            new.replace('_', &format!("counts({entry})"))
        ),
        "end if".into(),
    ]
}

fn body(binding: Binding, callback: Callback) -> Vec<String> {
    use Callback::*;
    let lines = |all: &[&str]| all.iter().map(|line| line.to_string()).collect();
    match callback {
        CopyNext(_) => lines(&["new = old + 1", "flag = .true.", "ierror = MPI_SUCCESS"]),
        CopyFails(_) => lines(&["flag = .false.", "ierror = MPI_ERR_OTHER"]),
        DeleteFails(_) => lines(&["ierror = MPI_ERR_OTHER"]),
        DeleteDigit(_) => count(1, "10 * _ + int(old)"),
        DeleteSum(_) => count(1, "_ + int(old)"),
        MarkComm => lines(&["call MPI_Comm_set_name(object, 'raised', ierror)"]),
        MarkFile => lines(&[
            "if (object == MPI_FILE_NULL) then",
            "  call MPI_Comm_set_name(MPI_COMM_SELF, 'raised on no file', ierror)",
            "else",
            "  call MPI_Comm_set_name(MPI_COMM_SELF, 'raised on a file', ierror)",
            "end if",
        ]),
        CountQuery => {
            let mut all = count(1, "_ + 1");
            all.extend([
                format!("{} = 7", status_field(binding, "status", "MPI_SOURCE")),
                format!("{} = 8", status_field(binding, "status", "MPI_TAG")),
                "call MPI_Status_set_elements(status, MPI_BYTE, 3, ierror)".into(),
                "call MPI_Status_set_cancelled(status, .false., ierror)".into(),
            ]);
            all
        }
        CountFree => count(2, "_ + 1"),
        CountCancel => count(3, "_ + 1"),
        _ => unreachable!("the others are predefined, or have no prototype"),
    }
}

/// A callback's name, and the lines that define it. `None` for an operation, which has to know its
/// datatypes, and for what mpiref does not have in Fortran.
pub fn callback(binding: Binding, callback: Callback) -> Option<(String, Vec<String>)> {
    let prototype = callback.prototype().filter(|_| exists(callback))?;
    let (name, _) = crate::c::callback(callback, false);
    if callback.is_predefined() {
        return Some((name, Vec::new()));
    }
    let (arguments, declarations) = dummies(binding, prototype);
    let inside = declarations.into_iter().chain(body(binding, callback));
    let mut lines = vec![format!("subroutine {name}({arguments})")];
    lines.extend(inside.map(|line| format!("  {line}")));
    lines.push("end subroutine".into());
    Some((name, lines))
}
