//! The C that the shim and the reproducers share.

use mpiref_spec_model::constants::{Callback, Family};
use mpiref_spec_model::platform::{Class, Platform};
use mpiref_spec_model::procedures::{Form, Pattern, Procedure, Type};
use mpiref_spec_model::program::{Buffer, PlacedRun};
use std::ffi::{c_int, c_longlong};

/// The table of type maps that [`OPERATIONS`] and [`REPRESENTATIONS`] walk.
pub const LAYOUTS: &str = include_str!("../c/layouts.c");
pub const OPERATIONS: &str = include_str!("../c/operations.c");
pub const REPRESENTATIONS: &str = include_str!("../c/representations.c");
pub const CLOSING: &str = include_str!("../c/closing.c");
/// The reference implementations of proposals.
pub const PROPOSALS: &[&str] = &[include_str!("../proposals/neighbor_reduce.c")];

/// The bytes for a string that a call puts out: more than any library's `MPI_MAX_` constants.
pub const TEXT_ROOM: usize = 8200;

/// The file of [`PROPOSALS`] that defines a procedure.
pub fn reference_implementation(procedure: &Procedure) -> Option<&'static str> {
    let head = format!(" int {}(", procedure.name);
    PROPOSALS.iter().copied().find(|text| text.contains(&head))
}

/// The kinds of closing collective. Each has the bit of its place here, in `closing.c` too.
#[derive(Clone, Copy, Debug)]
enum ClosingKind {
    Bcast,
    Gather,
    Scatter,
    Allgather,
    Alltoall,
    Reduce,
    Nonblocking,
}

impl ClosingKind {
    const ALL: [Self; 7] = [
        Self::Bcast,
        Self::Gather,
        Self::Scatter,
        Self::Allgather,
        Self::Alltoall,
        Self::Reduce,
        Self::Nonblocking,
    ];

    fn bit(self) -> c_int {
        1 << self as c_int
    }
}

/// Bits of [`closing_kinds`] as `closing.c` spells them.
pub fn closing_names(kinds: c_int) -> String {
    let set = ClosingKind::ALL.iter().filter(|it| kinds & it.bit() != 0);
    let names: Vec<_> = set.map(|kind| format!("{kind:?}").to_uppercase()).collect();
    if names.is_empty() {
        "0".into()
    } else {
        names.join(" | ")
    }
}

pub const EVERY_KIND: c_int = (1 << ClosingKind::ALL.len()) - 1;

/// The bits of `closing.c` for the collectives that would meet a message left by this procedure.
/// I/O may be built on any of them.
pub fn closing_kinds(procedure: &Procedure) -> c_int {
    let kind = match procedure.pattern() {
        _ if procedure.is_io() => return EVERY_KIND,
        None | Some(Pattern::Neighbor) => return 0,
        // A rank that skips one of these is out of step in numbering the next.
        Some(_) if procedure.form != Form::Blocking => ClosingKind::Nonblocking,
        Some(Pattern::Bcast) => ClosingKind::Bcast,
        Some(Pattern::Gather) => ClosingKind::Gather,
        Some(Pattern::Scatter) => ClosingKind::Scatter,
        Some(Pattern::Allgather) => ClosingKind::Allgather,
        Some(Pattern::Alltoall) => ClosingKind::Alltoall,
        Some(Pattern::Reduce) => ClosingKind::Reduce,
        Some(_) => return 0,
    };
    kind.bit()
}

/// The C type of a scalar parameter, or of an array's entries.
pub fn type_name(ty: Type) -> &'static str {
    match ty {
        Type::Int | Type::Ranges => "int",
        Type::Aint => "MPI_Aint",
        Type::Count => "MPI_Count",
        Type::Offset => "MPI_Offset",
        Type::Handle(kind) => kind.c_type(),

        Type::Text => "char",
        Type::Buffer | Type::Function(_) => "void",
        Type::Pointer => "void *",
        Type::Unread(name) => name,
        Type::UserFunction | Type::ConversionFunction | Type::ExtentFunction => "void",
    }
}

/// A callback's name in C, and the line that defines it.
pub fn callback(callback: Callback, large: bool) -> (String, String) {
    if callback.prototype().is_some() {
        return plain_callback(callback);
    }
    let (suffix, count) = if large {
        ("_c", "MPI_Count")
    } else {
        ("", "int")
    };
    let base = callback.name();
    let name = format!("{base}_fn{suffix}");
    let definition = match callback {
        Callback::NoConversion => {
            return (format!("{base}{}", suffix.to_uppercase()), String::new());
        }
        Callback::WideRead => format!("CONVERSION_FUNCTION({name}, 0, {count})\n"),
        Callback::WideWrite => format!("CONVERSION_FUNCTION({name}, 1, {count})\n"),
        Callback::WideExtent => format!("EXTENT_FUNCTION({name}, 2)\n"),
        Callback::NativeExtent => format!("EXTENT_FUNCTION({name}, 1)\n"),
        _ => format!("USER_FUNCTION({name}, {}, {count})\n", base.to_uppercase()),
    };
    (name, definition)
}

/// The same for a callback that has no large-count twin, and needs no other C.
fn plain_callback(callback: Callback) -> (String, String) {
    use Callback::*;
    let base = callback.name();
    let (name, object) = match callback {
        _ if callback.is_predefined() => return (base.into(), String::new()),
        CopyNext(family) | CopyFails(family) | DeleteDigit(family) | DeleteSum(family)
        | DeleteFails(family) => match family {
            Family::Comm => (format!("{base}_fn"), "MPI_Comm"),
            Family::Type => (format!("{base}_fn_type"), "MPI_Datatype"),
            Family::Deprecated => (format!("{base}_fn_old"), "MPI_Comm"),
        },
        _ => (format!("{base}_fn"), ""),
    };
    let copy =
        format!("int {name}({object} old, int key, void *state, void *in, void *out, int *flag)");
    let delete = format!("int {name}({object} object, int key, void *value, void *state)");
    const SUCCEED: &str = "return MPI_SUCCESS;";
    const FAIL: &str = "return MPI_ERR_OTHER;";
    const COPY_UNUSED: &str = "(void)old, (void)key, (void)state;";
    const DELETE_UNUSED: &str = "(void)object, (void)key;";
    let (head, body): (String, &[&str]) = match callback {
        CopyNext(_) => (
            copy,
            &[
                COPY_UNUSED,
                "*(void **)out = (void *)((intptr_t)in + 1);",
                "*flag = 1;",
                SUCCEED,
            ],
        ),
        CopyFails(_) => (
            copy,
            &[COPY_UNUSED, "(void)in, (void)out, (void)flag;", FAIL],
        ),
        DeleteDigit(_) => (
            delete,
            &[
                DELETE_UNUSED,
                "if (state)",
                "    *(unsigned *)state = 10 * *(unsigned *)state + (unsigned)(intptr_t)value;",
                SUCCEED,
            ],
        ),
        DeleteSum(_) => (
            delete,
            &[
                DELETE_UNUSED,
                "if (state)",
                "    *(unsigned *)state += (unsigned)(intptr_t)value;",
                SUCCEED,
            ],
        ),
        DeleteFails(_) => (delete, &[DELETE_UNUSED, "(void)value, (void)state;", FAIL]),
        MarkComm => (
            format!("void {name}(MPI_Comm *comm, int *code, ...)"),
            &["(void)code;", r#"PMPI_Comm_set_name(*comm, "raised");"#],
        ),
        MarkFile => (
            format!("void {name}(MPI_File *file, int *code, ...)"),
            &[
                "(void)code;",
                "int is_null = *file == MPI_FILE_NULL;",
                r#"PMPI_Comm_set_name(MPI_COMM_SELF, is_null ? "raised on no file" : "raised on a file");"#,
            ],
        ),
        CountQuery => (
            format!("int {name}(void *state, MPI_Status *status)"),
            &[
                "if (state)",
                "    ((unsigned *)state)[0]++;",
                "status->MPI_SOURCE = 7, status->MPI_TAG = 8;",
                "PMPI_Status_set_elements(status, MPI_BYTE, 3);",
                "PMPI_Status_set_cancelled(status, 0);",
                SUCCEED,
            ],
        ),
        CountFree => (
            format!("int {name}(void *state)"),
            &["if (state)", "    ((unsigned *)state)[1]++;", SUCCEED],
        ),
        CountCancel => (
            format!("int {name}(void *state, int complete)"),
            &[
                "(void)complete;",
                "if (state)",
                "    ((unsigned *)state)[2]++;",
                SUCCEED,
            ],
        ),
        _ => unreachable!("the others are predefined, or have twins"),
    };
    let definition = format!("static {head}\n{{\n    {}\n}}\n", body.join("\n    "));
    (name, definition)
}

/// `struct run` of `layouts.c`.
#[repr(C)]
pub struct CRun {
    pub offset: c_longlong,
    pub count: c_longlong,
    pub size: c_int,
    pub is_real: c_int,
    pub parts: c_int,
}

impl CRun {
    /// `offset` is where the run really starts.
    pub fn new(offset: c_longlong, run: &PlacedRun, platform: &Platform) -> Self {
        let part = run.basic.component().unwrap_or(run.basic);
        CRun {
            offset,
            count: run.count as c_longlong,
            size: platform.size(part) as c_int,
            is_real: (part.class() == Class::Float).into(),
            parts: if part == run.basic { 1 } else { 2 },
        }
    }
}

/// How far past a 16-byte boundary a buffer has to start for its elements to be aligned.
pub fn misalignment(buffer: &Buffer, platform: &Platform) -> usize {
    let aligns = |shift: &i64| {
        buffer.element.runs.iter().all(|run| {
            (run.offset - buffer.first_byte + shift) % platform.align(run.basic) as i64 == 0
        })
    };
    (0..16).find(aligns).unwrap_or(0) as usize
}
