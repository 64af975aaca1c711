//! The statements that declare handles, and that free those which the scenario leaves.

use super::Printer;
use super::steps::Step;
use crate::binding::{freer, needs_freeing};
use crate::helpers::{CHECK, EXPECT_TRUE, STILL_WORKS};
use crate::syntax::{Expr, Statement, c, call, grouped, invoke, list};
use mpiref_shim::c as shim;
use mpiref_spec_model::constants::{Kind, Named};
use mpiref_spec_model::procedures::{Direction, Fact, Lasting, Type};
use mpiref_spec_model::program::{Arg, FILLER, Handle};

/// Varies the values of the closing collectives. Any number will do.
const SALT: i64 = 7;

/// A handle that the scenario has made and not freed.
struct Leftover {
    kind: Kind,
    handle: Expr,
    holders: Vec<u32>,
}

impl Leftover {
    fn unless_it_is(&self, other: Named, statement: Statement) -> Statement {
        Statement::when(c![&self.handle, " != ", other.name()], vec![statement])
    }

    fn freeing(&self) -> Statement {
        let free = invoke(&CHECK, [call(freer(self.kind), [c!["&", &self.handle]])]);
        match self.kind {
            Kind::Group => self.unless_it_is(Named::GroupEmpty, free),
            Kind::Comm | Kind::File => self.unless_it_is(Named::Null(self.kind), free),
            _ => free,
        }
    }
}

impl Printer<'_> {
    /// Declares every handle as null, which is how a slot starts out. A status holds the filler,
    /// so that one which the library leaves unset does not look empty.
    pub(super) fn declare_handles(&mut self) {
        for variable in &self.variables.handles {
            let name = &variable.name;
            let mut declared = c![variable.kind.c_type(), " ", name];
            if variable.len > 1 {
                declared.append(format!("[{}]", variable.len));
            }
            if variable.kind == Kind::Status {
                self.body.declare(declared);
                let args = [
                    c!["&", name],
                    c![format!("{FILLER:#X}")],
                    c!["sizeof ", name],
                ];
                self.body.push(invoke("memset", args));
                continue;
            }
            let null = Expr::from(Named::Null(variable.kind).name());
            self.body.declare(match variable.len {
                1 => c![declared, " = ", null],
                len => c![declared, " = {", list(vec![null; len]), "}"],
            });
        }
    }

    /// In the order of their making.
    fn leftovers(&self, steps: &[Step]) -> Vec<Leftover> {
        let mut left: Vec<Leftover> = Vec::new();
        for step in steps {
            let ranks = step.ranks();
            let call = self.program.call(step.calls[0]);
            let procedure = call.procedure();
            for (param, arg) in procedure.params.iter().zip(&call.args) {
                let (Type::Handle(kind), Arg::Handle(slot @ Handle::Slot(_))) = (param.ty, arg)
                else {
                    continue;
                };
                let handle = self.variables.handle(ranks[0], *slot);
                if param.direction == Direction::Out && needs_freeing(procedure, kind) {
                    left.push(Leftover {
                        kind,
                        handle,
                        holders: ranks.clone(),
                    });
                } else if procedure.is(Fact::Frees) {
                    for freed in left.iter_mut().filter(|other| other.handle == handle) {
                        freed.holders.retain(|holder| !ranks.contains(holder));
                    }
                }
            }
        }
        left.retain(|leftover| !leftover.holders.is_empty());
        left
    }

    /// Detaches the buffers that are left on the process and on the predefined communicators.
    pub(super) fn detach_buffers(&mut self, steps: &[Step]) {
        let mut attached: Vec<(u32, Option<Named>)> = Vec::new();
        for &at in steps.iter().flat_map(|step| &step.calls) {
            let call = self.program.call(at);
            let comm = match call.args.first() {
                Some(Arg::Handle(Handle::Slot(_))) => continue,
                Some(Arg::Handle(Handle::Named(comm))) => Some(*comm),
                _ => None,
            };
            match call.procedure().lasting() {
                Some(Lasting::Buffer) => attached.push((at.rank, comm)),
                Some(Lasting::NoBuffer) => attached.retain(|other| *other != (at.rank, comm)),
                _ => {}
            }
        }
        attached.sort_by_key(|&(rank, _)| rank);
        for (ranks, comm) in grouped(attached) {
            let outputs = ["&(void *){NULL}".into(), "&(int){0}".into()];
            let detach = match comm {
                Some(comm) => call(
                    "MPI_Comm_detach_buffer",
                    [comm.name().into()].into_iter().chain(outputs),
                ),
                None => call("MPI_Buffer_detach", outputs),
            };
            self.body.on(&ranks, vec![invoke(&CHECK, [detach])]);
        }
    }

    /// `closing` adds the collectives that show a message which a call has left behind.
    pub(super) fn free_handles(&mut self, steps: &[Step], closing: bool) {
        let left = self.leftovers(steps);
        let kinds = shim::closing_names(self.request.closing_kinds);
        let still_works = |comm: Expr| {
            invoke(
                &EXPECT_TRUE,
                [call(&STILL_WORKS, [comm, c![&kinds], Expr::int(SALT)])],
            )
        };
        if closing && self.request.closes_every_communicator {
            for comm in left.iter().filter(|leftover| leftover.kind == Kind::Comm) {
                let check =
                    comm.unless_it_is(Named::Null(Kind::Comm), still_works(comm.handle.clone()));
                self.body.on(&comm.holders, vec![check]);
            }
        }
        for leftover in left.iter().rev() {
            self.body.on(&leftover.holders, vec![leftover.freeing()]);
        }
        if closing {
            self.body.push(still_works("MPI_COMM_WORLD".into()));
        }
    }
}
