//! The C for one argument of a step's call, and the declarations that it needs.

use super::Printer;
use crate::binding::integer;
use crate::helpers::{HINTS, NO_WEIGHTS, SET_EACH, UNWEIGHTED};
use crate::syntax::{Code, Expr, Statement, c, call, choice, formulas, invoke, list, string};
use mpiref_shim::c as shim;
use mpiref_spec_model::observation::UNTOUCHED;
use mpiref_spec_model::procedures::{Direction, Param, Type};
use mpiref_spec_model::program::{Arg, Displacement, Handle};
use std::collections::HashSet;

/// An array of fewer columns than this is written into the call.
const SHORT_ARRAY: usize = 40;
/// The entries past the end of an output array, which the call has to leave alone.
const SPARE_ENTRIES: u32 = 8;

/// What a string holds before the call that puts it out.
pub(super) const UNSET_TEXT: &str = "(not set)";

/// Each rank's argument for one parameter.
type Given<'a> = [(u32, &'a Arg)];

#[derive(Default)]
pub(super) struct Argument {
    pub expr: Expr,
    /// The variable that was declared for it.
    pub variable: Option<Expr>,
    /// What has to follow the call.
    pub afterwards: Code,
}

impl From<Expr> for Argument {
    fn from(expr: Expr) -> Argument {
        Argument {
            expr,
            ..Argument::default()
        }
    }
}

/// A pointer that names no memory of the program's.
fn sentinel(arg: &Arg) -> Option<Expr> {
    match arg {
        Arg::InPlace => Some("MPI_IN_PLACE".into()),
        Arg::Bottom => Some("MPI_BOTTOM".into()),
        Arg::Null => Some("NULL".into()),
        Arg::Unweighted => Some(c![&UNWEIGHTED]),
        Arg::WeightsEmpty => Some(c![&NO_WEIGHTS]),
        _ => None,
    }
}

fn info(hints: &[(String, String)]) -> Expr {
    if hints.is_empty() {
        return call(&HINTS, ["NULL".into()]);
    }
    call(
        &HINTS,
        hints
            .iter()
            .flat_map(|(key, value)| [string(key), string(value)]),
    )
}

impl Printer<'_> {
    /// An argument that is passed by value, or an array that the call only reads.
    pub(super) fn input(
        &mut self,
        param: &Param,
        given: &Given,
        large: bool,
        keeps_arrays: bool,
    ) -> Argument {
        let row = |&(rank, arg): &(u32, &Arg)| Some((rank, self.entries(rank, arg)?));
        let rows: Vec<_> = given.iter().filter_map(row).collect();
        let array = if rows.is_empty() {
            Argument::default()
        } else {
            self.array(param, &rows, keeps_arrays)
        };
        let mut pointed_to = HashSet::new();
        let mut values = Vec::new();
        for &(rank, arg) in given {
            let value = match arg {
                Arg::Int(value) if param.ty == Type::Pointer => {
                    c!["(void *)(intptr_t)(", integer(*value), ")"]
                }
                Arg::Address(address) if param.ty == Type::Pointer => c![
                    "(void *)(",
                    self.variables.pointer(rank, *address).expr,
                    ")"
                ],
                Arg::Int(value) => integer(*value),
                Arg::Earlier(output) => self.outputs[&(rank, *output)].clone(),
                Arg::Address(address) if param.ty == Type::Buffer => {
                    let pointer = self.variables.pointer(rank, *address);
                    pointed_to.insert(pointer.to);
                    pointer.expr
                }
                Arg::Address(address) => self
                    .variables
                    .displacement(rank, Displacement::Absolute(*address)),
                Arg::Ints(_) | Arg::Displacements(_) | Arg::Handles(_) => array.expr.clone(),
                Arg::Handle(handle) => self.variables.handle(rank, *handle),
                Arg::Info(hints) => info(hints),
                Arg::Text(text) => string(text),
                Arg::Callback(callback) => self.callback(*callback, large),
                other => sentinel(other).expect("an output is passed by reference"),
            };
            values.push((rank, value));
        }
        // The arms of a conditional need one type.
        if pointed_to.len() > 1 {
            for (_, value) in &mut values {
                *value = c!["(void *)(", &*value, ")"];
            }
        }
        Argument {
            expr: choice(&values, self.body.size),
            ..array
        }
    }

    /// The entries of an argument, if it is an array with values.
    pub(super) fn entries(&self, rank: u32, arg: &Arg) -> Option<Vec<Expr>> {
        Some(match arg {
            Arg::Ints(values) => values.iter().copied().map(integer).collect(),
            Arg::Displacements(all) => all
                .iter()
                .map(|entry| self.variables.displacement(rank, entry))
                .collect(),
            Arg::Handles(handles) => handles
                .iter()
                .map(|handle| self.variables.handle(rank, *handle))
                .collect(),
            _ => return None,
        })
    }

    /// An input array with each rank's row.
    fn array(
        &mut self,
        param: &Param,
        rows: &[(u32, Vec<Expr>)],
        needs_variable: bool,
    ) -> Argument {
        let ty = shim::type_name(param.ty);
        let is_ranges = param.ty == Type::Ranges;
        let cast = if is_ranges { "(int (*)[3])" } else { "" };
        // C has no empty arrays, and compilers want room for one entry of the parameter's type.
        let least = if is_ranges { 3 } else { 1 };
        let initializer = |entries: &[Expr]| {
            if entries.is_empty() {
                list(vec![Expr::int(0); least])
            } else {
                list(entries.to_vec())
            }
        };
        let common = formulas(rows).map(|entries| initializer(&entries));
        if let Some(entries) = &common
            && !needs_variable
            && entries.width() < SHORT_ARRAY
        {
            return c![format!("{cast}({ty}[]){{"), entries, "}"].into();
        }
        let name = self.variables.fresh(param.name);
        let variable = if let Some(entries) = common {
            self.body
                .declare(c![format!("{ty} {name}[] = {{"), entries, "}"]);
            c![name]
        } else {
            let longest = rows
                .iter()
                .map(|(_, row)| row.len())
                .fold(least, usize::max);
            let has_every_rank = rows.len() as u32 == self.body.size;
            let row = |(rank, row): &(u32, Vec<Expr>)| {
                let designator = if has_every_rank {
                    String::new()
                } else {
                    format!("[{rank}] = ")
                };
                c![designator, "{", initializer(row), "}"]
            };
            self.body.declare(c![
                format!("{ty} {name}[RANKS][{longest}] = {{"),
                list(rows.iter().map(row)),
                "}"
            ]);
            c![name, "[rank]"]
        };
        Argument {
            expr: c![cast, &variable],
            variable: Some(variable),
            afterwards: Code::new(),
        }
    }

    /// An argument that is passed by reference. All ranks of a step agree in it, but for the
    /// length of an array of integers.
    pub(super) fn reference(&mut self, param: &Param, given: &Given) -> Argument {
        let (rank, arg) = given[0];
        if let Arg::Handle(slot @ Handle::Slot(_)) = arg {
            return c!["&", self.variables.handle(rank, *slot)].into();
        }
        if let Some(pointer) = self
            .variables
            .adjacent(rank, arg.handles())
            .or(sentinel(arg))
        {
            return pointer.into();
        }
        let name = Expr::from(self.variables.fresh(param.name));
        let declared = c![shim::type_name(param.ty), " ", &name];
        let mut argument = Argument {
            expr: name.clone(),
            variable: Some(name.clone()),
            afterwards: Code::new(),
        };
        match arg {
            Arg::Out if param.is_datarep() => self
                .body
                .declare(c![declared, "[MPI_MAX_DATAREP_STRING + 1] = \"\""]),
            Arg::Out if param.ty == Type::Text => self.body.declare(c![
                declared,
                format!("[{}] = ", shim::TEXT_ROOM),
                string(UNSET_TEXT)
            ]),
            Arg::Out | Arg::Int(_) | Arg::Earlier(_) | Arg::Handle(_) => {
                let before = match arg {
                    Arg::Int(value) => integer(*value),
                    Arg::Handle(handle) => self.variables.handle(rank, *handle),
                    Arg::Earlier(output) => self.outputs[&(rank, *output)].clone(),
                    _ if param.ty == Type::Pointer => {
                        format!("(void *)(intptr_t){UNTOUCHED}").into()
                    }
                    _ => UNTOUCHED.to_string().into(),
                };
                self.body.declare(c![declared, " = ", before]);
                argument.expr = c!["&", name];
            }
            Arg::OutInts(_) => {
                let lengths = given.iter().filter_map(|(_, arg)| match arg {
                    Arg::OutInts(len) => Some(*len),
                    _ => None,
                });
                let room = Expr::int(lengths.max().unwrap_or(0) + SPARE_ENTRIES);
                self.body.declare(c![declared, "[", &room, "]"]);
                self.body
                    .push(invoke(&SET_EACH, [name, room, "unset".into()]));
            }
            _ => {
                let entries = self.entries(rank, arg).unwrap_or_default();
                for (i, handle) in arg.handles().iter().enumerate() {
                    if matches!(handle, Handle::Slot(_)) {
                        let copy_back = c![&entries[i], " = ", &name, format!("[{i}]")];
                        argument.afterwards.push(Statement::Simple(copy_back));
                    }
                }
                if entries.is_empty() || param.direction == Direction::Out {
                    self.body
                        .declare(c![declared, format!("[{}] = {{0}}", entries.len().max(1))]);
                } else {
                    self.body
                        .declare(c![declared, "[] = {", list(entries), "}"]);
                }
            }
        }
        argument
    }
}
