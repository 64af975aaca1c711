//! The C for one argument of a step's calls, and the variables that it needs.

use super::Writer;
use super::focus::Wrong;
use super::loops::Piece;
use super::steps::Step;
use crate::binding::integer;
use crate::syntax::{Expr, Statement, c, grouped, invoke, string};
use mpiref_shim::c as shim;
use mpiref_spec_model::constants::Kind;
use mpiref_spec_model::procedures::{Direction, Param, Type};
use mpiref_spec_model::program::{Address, Arg, CallRef, Earlier, Handle};
use std::collections::HashSet;

/// What an output holds before the call, if the library was seen to leave it so.
const UNSET: i64 = -12345;

/// A pointer that names no memory of the program's.
fn sentinel(arg: &Arg) -> Option<Expr> {
    let name = match arg {
        Arg::InPlace => "MPI_IN_PLACE",
        Arg::Bottom => "MPI_BOTTOM",
        Arg::Null => "NULL",
        Arg::Unweighted => "MPI_UNWEIGHTED",
        Arg::WeightsEmpty => "MPI_WEIGHTS_EMPTY",
        _ => return None,
    };
    Some(name.into())
}

impl<'a> Writer<'a> {
    pub(super) fn param(&self, step: &Step, position: usize) -> &'static Param {
        &self.program.call(step[0]).procedure().params[position]
    }

    pub(super) fn arg(&self, at: CallRef, position: usize) -> &'a Arg {
        &self.program.call(at).args[position]
    }

    /// An argument that is passed by value, or an array that the call only reads.
    pub(super) fn input(&mut self, step: &Step, position: usize) -> Option<Expr> {
        let ty = self.param(step, position).ty;
        let array = self.array(step, position);
        let mut pointed_to = HashSet::new();
        let mut values = Vec::new();
        for &at in step {
            let value = match self.arg(at, position) {
                Arg::Int(value) if ty == Type::Pointer => {
                    c!["(void *)(intptr_t)(", integer(*value), ")"]
                }
                Arg::Int(value) => integer(*value),
                Arg::Earlier(output) => self.outputs.get(&(at.rank, *output))?.clone(),
                Arg::Address(address) if matches!(ty, Type::Buffer | Type::Pointer) => {
                    let (pointer, to) = self.buffers.pointer(at.rank, *address);
                    pointed_to.extend(to);
                    pointer
                }
                Arg::Address(address) => self.address(at.rank, *address),
                Arg::Ints(_) | Arg::Displacements(_) | Arg::Handles(_) => array.clone()?,
                Arg::Handle(handle) => self.handles.expr(at.rank, *handle),
                Arg::Info(hints) => self.info(hints),
                Arg::Text(text) => string(text),
                Arg::Callback(callback) => {
                    self.function(*callback, self.program.call(at).procedure().large)?
                }
                other => sentinel(other)?,
            };
            values.push((at.rank, value));
        }
        // The arms of a conditional need one type.
        if pointed_to.len() > 1 {
            for (_, value) in &mut values {
                *value = c!["(void *)(", &*value, ")"];
            }
        }
        Some(Expr::by_rank(values, self.size))
    }

    /// A variable at the top, which is declared when its purpose first comes up. The flag says
    /// whether that is now.
    pub(super) fn shared(&mut self, purpose: String, wanted: &str) -> (String, bool) {
        if let Some(name) = self.declarations.shared.get(&purpose) {
            return (name.clone(), false);
        }
        let name = self.names.fresh(wanted);
        self.declarations.shared.insert(purpose, name.clone());
        (name, true)
    }

    pub(super) fn address(&mut self, rank: u32, address: Address) -> Expr {
        let (pointer, _) = self.buffers.pointer(rank, address);
        let (name, is_new) = self.shared(format!("address {}", pointer.text()), "address");
        if is_new {
            self.declarations.add("MPI_Aint", c![&name]);
            let get = invoke("MPI_Get_address", [pointer, c!["&", &name]]);
            self.preparations.push(self.everywhere(get));
        }
        name.into()
    }

    fn info(&mut self, hints: &[(String, String)]) -> Expr {
        let (name, is_new) = self.shared(format!("hints {hints:?}"), "hints");
        if is_new {
            self.declarations.add("MPI_Info", c![&name]);
            let set = |(key, value): &(String, String)| {
                invoke("MPI_Info_set", [c![&name], string(key), string(value)])
            };
            let create = invoke("MPI_Info_create", [c!["&", &name]]);
            for statement in [create].into_iter().chain(hints.iter().map(set)) {
                self.preparations.push(self.everywhere(statement));
            }
            self.clean_up
                .push(invoke("MPI_Info_free", [c!["&", &name]]));
        }
        name.into()
    }

    /// An argument that is passed by reference. What has to follow the call goes to `afterwards`.
    pub(super) fn reference(
        &mut self,
        step: &Step,
        position: usize,
        afterwards: &mut Vec<Piece>,
    ) -> Option<Expr> {
        let param = self.param(step, position);
        if self.ignores_status(step, position) {
            let plural = if param.array { "ES" } else { "" };
            return Some(format!("MPI_STATUS{plural}_IGNORE").into());
        }
        let mut values = Vec::new();
        let mut others = Step::new();
        for &at in step {
            let arg = self.arg(at, position);
            let pointer = match arg {
                Arg::Handle(Handle::Named(named)) => {
                    let ty = shim::type_name(param.ty);
                    Some(format!("&({ty}){{{}}}", named.name()).into())
                }
                _ => (self.handles.adjacent(at.rank, arg.handles())).or(sentinel(arg)),
            };
            match pointer {
                Some(pointer) => values.push((at.rank, pointer)),
                None => others.push(at),
            }
        }
        if !others.is_empty() {
            let variable = self.variable(&others, position)?;
            let is_array = param.array || param.ty == Type::Text;
            afterwards.extend(self.copies_back(&others, position, &variable));
            for at in others {
                let pointer = c![if is_array { "" } else { "&" }, &variable];
                values.push((at.rank, pointer));
                let output = Earlier {
                    call: at.index,
                    param: position as u32,
                };
                self.outputs.insert((at.rank, output), variable.clone());
            }
            values.sort_by_key(|(rank, _)| *rank);
        }
        Some(Expr::by_rank(values, self.size))
    }

    /// Nobody reads it, and it is not of the procedure that fails, which may depend on having one.
    fn ignores_status(&self, step: &Step, position: usize) -> bool {
        let procedure = |at: CallRef| self.program.call(at).procedure;
        let is_read = |at: &CallRef| {
            let mut handles = self.arg(*at, position).handles().iter();
            handles.any(|handle| self.handles.outlives(at.rank, *handle, at.index))
        };
        self.param(step, position).puts_out(Kind::Status)
            && self.focus.call.map(procedure) != Some(procedure(step[0]))
            && !step.iter().any(is_read)
    }

    /// The variable for an output that is no handle, or for handles that do not lie side by side.
    fn variable(&mut self, step: &Step, position: usize) -> Option<Expr> {
        let param = self.param(step, position);
        let ty = shim::type_name(param.ty);
        if param.direction != Direction::Out {
            if param.array {
                return self.array(step, position);
            }
            let before = self.input(step, position)?;
            let name = self.names.fresh(param.name);
            let declaration = Statement::Simple(c![ty, " ", &name, " = ", before]);
            self.pieces.push(self.everywhere(declaration));
            return Some(name.into());
        }
        let len = |at: &CallRef| match self.arg(*at, position) {
            Arg::OutInts(len) => *len as usize,
            other => other.handles().len(),
        };
        let stays_unset = self.focus.actual == "(not set)"
            && matches!(self.focus.wrong, Wrong::Output { position: it } if it == position)
            && self.focus.call.is_some_and(|at| step.contains(&at));
        let rest = match param.ty {
            Type::Text if param.is_datarep() => "[MPI_MAX_DATAREP_STRING + 1] = \"\"".into(),
            Type::Text => format!("[{}] = \"unset\"", shim::TEXT_ROOM),
            _ if param.array => format!("[{}]", step.iter().map(len).fold(1, usize::max)),
            Type::Int | Type::Aint | Type::Count | Type::Offset if stays_unset => {
                format!(" = {UNSET}")
            }
            _ => String::new(),
        };
        let mut purpose = format!("output {ty} {}{rest}", param.name);
        if step.iter().any(|at| self.is_used_later(*at, position)) {
            purpose += &format!(" of {:?}", step[0]);
        }
        let (name, is_new) = self.shared(purpose, param.name);
        if is_new {
            self.declarations.add(ty, c![&name, rest]);
        }
        Some(name.into())
    }

    fn is_used_later(&self, at: CallRef, position: usize) -> bool {
        let output = Arg::Earlier(Earlier {
            call: at.index,
            param: position as u32,
        });
        let later = &self.program.ranks[at.rank as usize].calls[at.index as usize..];
        later.iter().any(|call| call.args.contains(&output))
    }

    /// Takes the handles that are needed later out of the array that a call has had for them.
    fn copies_back(&self, step: &Step, position: usize, array: &Expr) -> Vec<Piece> {
        let mut copies = Vec::new();
        for at in step {
            for (i, &handle) in self.arg(*at, position).handles().iter().enumerate() {
                if self.handles.outlives(at.rank, handle, at.index) {
                    let own = self.handles.expr(at.rank, handle);
                    copies.push((at.rank, c![own, " = ", array, format!("[{i}]")]));
                }
            }
        }
        let piece = |(ranks, copy)| Piece::new(ranks, Statement::Simple(copy));
        grouped(copies).into_iter().map(piece).collect()
    }
}
