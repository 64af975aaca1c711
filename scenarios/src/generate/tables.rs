//! Every procedure that reduces, with every pair of a predefined operation and a type that it takes.

use super::features::{Choice, Op};
use super::operands::{Number, Operands};
use crate::Entry;
use mpiref_spec_model::procedures::{Form, Pattern, Procedure};
use std::fmt::Write;

/// With fewer, an exclusive scan combines nothing.
const RANKS: usize = 3;
/// Libraries combine this many bytes in one instruction, and the rest one by one.
const VECTOR_BYTES: usize = 64;

/// Types that share a scenario. A library has all of a group or none.
struct Group {
    name: &'static str,
    /// Of the integers, only those of C have logical operations (6.9.2).
    is_of_c: bool,
    types: &'static [(&'static str, Number)],
}

#[rustfmt::skip]
const GROUPS: &[Group] = {
    use Number::*;
    &[
        Group { name: "signed", is_of_c: true, types: &[
            ("SIGNED_CHAR", Signed(8)), ("SHORT", Signed(16)), ("INT", Signed(32)), ("LONG", Signed(64)),
            ("LONG_LONG", Signed(64)), ("INT8_T", Signed(8)), ("INT16_T", Signed(16)),
            ("INT32_T", Signed(32)), ("INT64_T", Signed(64)),
        ] },
        Group { name: "unsigned", is_of_c: true, types: &[
            ("UNSIGNED_CHAR", Unsigned(8)), ("UNSIGNED_SHORT", Unsigned(16)), ("UNSIGNED", Unsigned(32)),
            ("UNSIGNED_LONG", Unsigned(64)), ("UNSIGNED_LONG_LONG", Unsigned(64)), ("UINT8_T", Unsigned(8)),
            ("UINT16_T", Unsigned(16)), ("UINT32_T", Unsigned(32)), ("UINT64_T", Unsigned(64)),
        ] },
        Group { name: "addresses", is_of_c: false, types: &[
            ("AINT", Signed(64)), ("COUNT", Signed(64)), ("OFFSET", Signed(64)),
        ] },
        Group { name: "others", is_of_c: true, types: &[
            ("FLOAT", Float(32)), ("DOUBLE", Float(64)), ("LONG_DOUBLE", Float(128)),
            ("C_FLOAT_COMPLEX", Complex(32)), ("C_DOUBLE_COMPLEX", Complex(64)),
            ("C_LONG_DOUBLE_COMPLEX", Complex(128)), ("C_BOOL", Logical), ("BYTE", Byte),
        ] },
        Group { name: "pairs", is_of_c: true, types: &[
            ("2INT", Pair(&Signed(32))), ("SHORT_INT", Pair(&Signed(16))), ("LONG_INT", Pair(&Signed(64))),
            ("FLOAT_INT", Pair(&Float(32))), ("DOUBLE_INT", Pair(&Float(64))),
            ("LONG_DOUBLE_INT", Pair(&Float(128))),
        ] },
        Group { name: "cxx", is_of_c: false, types: &[
            ("CXX_BOOL", Logical), ("CXX_FLOAT_COMPLEX", Complex(32)), ("CXX_DOUBLE_COMPLEX", Complex(64)),
            ("CXX_LONG_DOUBLE_COMPLEX", Complex(128)),
        ] },
        Group { name: "fortran", is_of_c: false, types: &[
            ("INTEGER", Signed(32)), ("REAL", Float(32)), ("DOUBLE_PRECISION", Float(64)),
            ("COMPLEX", Complex(32)), ("DOUBLE_COMPLEX", Complex(64)), ("LOGICAL", Logical),
            ("2INTEGER", Pair(&Signed(32))), ("2REAL", Pair(&Float(32))),
            ("2DOUBLE_PRECISION", Pair(&Float(64))),
        ] },
        Group { name: "fortran-sized", is_of_c: false, types: &[
            ("INTEGER1", Signed(8)), ("INTEGER2", Signed(16)), ("INTEGER4", Signed(32)),
            ("INTEGER8", Signed(64)), ("REAL4", Float(32)), ("REAL8", Float(64)),
            ("COMPLEX8", Complex(32)), ("COMPLEX16", Complex(64)),
        ] },
        Group { name: "fortran-logicals", is_of_c: false, types: &[
            ("LOGICAL1", Logical), ("LOGICAL2", Logical), ("LOGICAL4", Logical), ("LOGICAL8", Logical),
        ] },
        Group { name: "logical16", is_of_c: false, types: &[("LOGICAL16", Logical)] },
        Group { name: "integer16", is_of_c: false, types: &[("INTEGER16", Signed(128))] },
        Group { name: "real2", is_of_c: false, types: &[("REAL2", Float(16)), ("COMPLEX4", Complex(16))] },
        Group { name: "real16", is_of_c: false, types: &[("REAL16", Float(128)), ("COMPLEX32", Complex(128))] },
    ]
};

/// One operation on one type.
struct Cell {
    datatype: String,
    op: String,
    /// The statement that names the operands, and the expression of the `j`th.
    table: String,
    value: String,
    count: usize,
}

fn cells(group: &Group) -> Vec<Cell> {
    let mut cells = Vec::new();
    for &(name, number) in group.types {
        for &op in Op::ALL {
            let is_logical = matches!(op, Op::Land | Op::Lor | Op::Lxor);
            let is_legal = !is_logical || group.is_of_c || number == Number::Logical;
            let Some(operands) = Operands::of(op, number).filter(|_| is_legal) else {
                continue;
            };
            let bytes = match number {
                Number::Signed(bits) | Number::Unsigned(bits) | Number::Float(bits) => {
                    bits as usize / 8
                }
                Number::Byte | Number::Logical => 1,
                Number::Complex(_) | Number::Pair(_) => VECTOR_BYTES,
            };
            cells.push(Cell {
                datatype: format!("MPI_{name}"),
                op: format!("MPI_{op:?}").to_uppercase(),
                table: format!("operands = {}", operands.table()),
                value: operands.value("operands", RANKS),
                count: operands.period(RANKS).max(VECTOR_BYTES / bytes) + 3,
            });
        }
    }
    cells
}

fn scenario(procedure: &Procedure, group: &Group, cells: &[Cell]) -> String {
    let name = &procedure.name;
    let pattern = procedure.pattern();
    let scatters = matches!(
        pattern,
        Some(Pattern::ReduceScatter | Pattern::ReduceScatterBlock)
    );
    let mut text = format!(
        "# {name} with each operation on the types of the group `{}`\nranks {RANKS}\n",
        group.name
    );
    for (number, cell) in cells.iter().enumerate() {
        let Cell {
            datatype,
            op,
            table,
            value,
            count,
        } = cell;
        // A reduce-scatter combines all of its blocks.
        let count = if scatters {
            count.div_ceil(RANKS)
        } else {
            *count
        };
        let len = if scatters { RANKS * count } else { count };
        let second = match pattern {
            None => format!(
                " = [{} for j in 0..{len}]",
                value.replace("rank", "rank + 1")
            ),
            _ => String::new(),
        };
        let counts = match pattern {
            Some(Pattern::ReduceScatter) => format!("{:?}", [count; RANKS]),
            _ => count.to_string(),
        };
        let rest = match pattern {
            None => "",
            Some(Pattern::Reduce) => ", 0, MPI_COMM_WORLD",
            Some(_) => ", MPI_COMM_WORLD",
        };
        let call = format!("{name}(send{number}, recv{number}, {counts}, {datatype}, {op}{rest}");
        let _ = writeln!(
            text,
            "\n{table}\n{datatype} send{number}[{len}] = [{value} for j in 0..{len}]"
        );
        let _ = writeln!(text, "{datatype} recv{number}[{count}]{second}");
        let _ = match procedure.form {
            Form::Nonblocking => writeln!(text, "req = {call}); MPI_Wait(req)"),
            Form::Persistent => writeln!(
                text,
                "req = {call}, MPI_INFO_NULL); MPI_Start(req); MPI_Wait(req); MPI_Request_free(req)"
            ),
            _ => writeln!(text, "{call})"),
        };
    }
    text
}

/// Scenarios with ids such as `systematic/operations/MPI_Iscan_c/unsigned`.
pub(super) fn operations() -> Vec<Entry> {
    let reduces = |procedure: &&Procedure| {
        !procedure.is_proposal()
            && ["op", "datatype"]
                .iter()
                .all(|it| procedure.position(it).is_some())
    };
    let mut entries = Vec::new();
    for group in GROUPS {
        let cells = cells(group);
        entries.extend(
            Procedure::all()
                .iter()
                .filter(reduces)
                .map(|procedure| Entry {
                    id: format!("systematic/operations/{}/{}", procedure.name, group.name),
                    text: scenario(procedure, group, &cells).into(),
                    opt_in: false,
                }),
        );
    }
    entries
}
