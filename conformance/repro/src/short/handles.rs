//! A variable for each handle, and the calls that free those which the scenario leaves.

use super::Writer;
use super::focus::Wrong;
use super::frame::words;
use super::lives::{self, FOREVER, Life, Seats};
use super::loops::Piece;
use super::steps::Step;
use crate::binding::freer;
use crate::syntax::{Code, Expr, Names, Statement, c, invoke, list, text_of};
use mpiref_spec_model::constants::{Kind, Named};
use mpiref_spec_model::observation::Object;
use mpiref_spec_model::procedures::{Direction, Type};
use mpiref_spec_model::program::{Arg, FILLER, Handle, Program, Slot};
use mpiref_spec_model::{Allowed, Analysis};
use std::collections::{BTreeMap, HashMap};

pub(super) struct Handles {
    variables: Vec<Variable>,
    /// By rank and slot.
    entries: BTreeMap<(u32, u32), Entry>,
}

/// An array, if a rank needs several handles of one name at once.
struct Variable {
    name: String,
    kind: Kind,
    len: usize,
    /// A call that puts it out may fail, and leave it as it was.
    starts_null: bool,
}

#[derive(Clone, Copy)]
struct Entry {
    variable: usize,
    index: usize,
    life: Life,
}

/// A recording numbers its handles. Without the numbers they can be rounds of one variable.
fn name_of(slot: Slot, program: &Program) -> String {
    let kind = slot.kind.c_type()["MPI_".len()..].to_lowercase();
    match slot.name.map(|name| &program.names[name as usize]) {
        Some(name) if name.trim_end_matches(|c: char| c.is_ascii_digit()) != kind => name.clone(),
        _ => kind,
    }
}

impl Handles {
    pub(super) fn new(analysis: &Analysis, names: &mut Names) -> Handles {
        let program = &analysis.program;
        let mut variables: Vec<Variable> = Vec::new();
        let mut entries = BTreeMap::new();
        let mut known = HashMap::new();
        for (rank, own) in (0..).zip(&program.ranks) {
            let instruments = &analysis.instrumentation.ranks[rank as usize];
            let mut seats = HashMap::<usize, Seats>::new();
            for (slot, life) in lives::in_order(&lives::of_slots(own)) {
                let kind = own.slots[slot].kind;
                let name = name_of(own.slots[slot], program);
                let variable = *known.entry((name.clone(), kind)).or_insert(variables.len());
                if variable == variables.len() {
                    variables.push(Variable {
                        name: names.fresh(&name),
                        kind,
                        len: 0,
                        starts_null: false,
                    });
                }
                let index = seats.entry(variable).or_default().take(life);
                let it = &mut variables[variable];
                it.len = it.len.max(index + 1);
                it.starts_null |= instruments[life.first as usize].may_fail;
                let entry = Entry {
                    variable,
                    index,
                    life,
                };
                entries.insert((rank, slot as u32), entry);
            }
        }
        Handles { variables, entries }
    }

    fn entry(&self, rank: u32, handle: Handle) -> Option<Entry> {
        match handle {
            Handle::Slot(slot) => self.entries.get(&(rank, slot)).copied(),
            Handle::Named(_) => None,
        }
    }

    /// Whether it is a handle of the program's that is still needed after a call.
    pub(super) fn outlives(&self, rank: u32, handle: Handle, index: u32) -> bool {
        let entry = self.entry(rank, handle);
        entry.is_some_and(|entry| entry.life.last > index)
    }

    pub(super) fn expr(&self, rank: u32, handle: Handle) -> Expr {
        let entry = match handle {
            Handle::Named(named) => return named.name().into(),
            Handle::Slot(slot) => self.entries[&(rank, slot)],
        };
        match &self.variables[entry.variable] {
            Variable { name, len: 1, .. } => name.into(),
            Variable { name, .. } => c![name, "[", Expr::int(entry.index as u64), "]"],
        }
    }

    /// A pointer to the first of some handles, if they lie side by side in one variable.
    pub(super) fn adjacent(&self, rank: u32, handles: &[Handle]) -> Option<Expr> {
        let first = self.entry(rank, *handles.first()?)?;
        for (index, handle) in (first.index..).zip(handles) {
            let entry = self.entry(rank, *handle)?;
            (entry.variable == first.variable && entry.index == index).then_some(())?;
        }
        Some(match first.index {
            0 if handles.len() > 1 => c![&self.variables[first.variable].name],
            _ => c!["&", self.expr(rank, handles[0])],
        })
    }
}

/// Whether an output is an object that has to be freed.
fn is_made(allowed: &Option<&Allowed>) -> bool {
    match allowed {
        None | Some(Allowed::Object(Object::Named(_))) => false,
        Some(Allowed::Object(Object::Group(members))) => !members.is_empty(),
        Some(_) => true,
    }
}

impl Writer<'_> {
    /// Declares the variables that `code` uses.
    pub(super) fn declare_handles(&mut self, code: &Code) {
        let text = text_of(code);
        let used = words(&text);
        // Where a status is in question, one that the library leaves unset must not look empty.
        let asks_a_status = matches!(self.focus.wrong, Wrong::Output { .. })
            && self.focus.call.is_some_and(|at| {
                let mut params = self.program.call(at).procedure().params.iter();
                params.any(|param| param.ty == Type::Handle(Kind::Status))
            });
        let variables = self.handles.variables.iter();
        for variable in variables.filter(|it| used.contains(&*it.name)) {
            let Variable { name, kind, .. } = variable;
            let mut declarator = match variable.len {
                1 => c![name],
                len => c![name, format!("[{len}]")],
            };
            if *kind == Kind::Status && asks_a_status {
                let filler = format!("{FILLER:#X}").into();
                let unset = invoke("memset", [c!["&", name], filler, c!["sizeof ", name]]);
                self.preparations.push(self.everywhere(unset));
            } else if *kind != Kind::Status && variable.starts_null {
                let null = Expr::from(Named::Null(*kind).name());
                declarator.append(match variable.len {
                    1 => c![" = ", null],
                    len => c![" = {", list(vec![null; len]), "}"],
                });
            }
            self.declarations.add(kind.c_type(), declarator);
        }
    }

    /// Later handles first, as the worker has freed them.
    pub(super) fn free_handles(&self, steps: &[Step]) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for step in steps.iter().rev() {
            let params = &self.program.call(step[0]).procedure().params;
            for (position, param) in params.iter().enumerate() {
                let (Type::Handle(kind), Direction::Out) = (param.ty, param.direction) else {
                    continue;
                };
                let mut left = Vec::new();
                let mut may_be_null = false;
                for &at in step {
                    let allowed = self.allowed(at, position);
                    if let Arg::Handle(handle) = self.program.call(at).args[position]
                        && self.handles.outlives(at.rank, handle, FOREVER - 1)
                        && allowed.iter().any(is_made)
                    {
                        may_be_null |= !allowed.iter().all(is_made);
                        left.push((at.rank, self.handles.expr(at.rank, handle)));
                    }
                }
                if !left.is_empty() {
                    pieces.push(self.freeing(kind, left, may_be_null));
                }
            }
        }
        pieces
    }

    fn freeing(&self, kind: Kind, left: Vec<(u32, Expr)>, may_be_null: bool) -> Piece {
        let ranks = left.iter().map(|(rank, _)| *rank).collect();
        let each = |before: &str, after: &str| {
            let around = |(rank, handle): &(u32, Expr)| (*rank, c![before, handle, after]);
            Expr::by_rank(left.iter().map(around).collect(), self.size)
        };
        let mut free = invoke(freer(kind), [each("&", "")]);
        if may_be_null {
            let is_there = each("", &format!(" != {}", Named::Null(kind).name()));
            free = Statement::when(is_there, vec![free]);
        }
        Piece::new(ranks, free)
    }
}
