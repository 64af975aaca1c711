//! One C statement for the calls of a step.

use super::Printer;
use super::steps::Step;
use crate::binding::is_by_reference;
use crate::helpers::CHECK;
use crate::syntax::{Code, Expr, Statement, c, call, invoke, list};
use mpiref_spec_model::procedures::Form;
use mpiref_spec_model::program::Earlier;

/// The C variables with what a step's call puts out.
pub(super) struct Made {
    /// For each parameter, its variable if it has one of its own.
    pub variables: Vec<Option<Expr>>,
    /// The variable with the return code, if the call may fail.
    pub code: Option<Expr>,
}

impl Printer<'_> {
    pub(super) fn call(&mut self, step: &Step) -> Made {
        let program = self.program;
        let first = program.call(step.calls[0]);
        let procedure = first.procedure();
        // An array needs a variable if it has to outlive the statement, or is checked after it.
        let keeps_arrays = self.strays || procedure.form != Form::Blocking;
        let mut made = Made {
            variables: Vec::new(),
            code: None,
        };
        let mut args = Vec::new();
        let mut afterwards = Code::new();
        for (position, param) in procedure.params.iter().enumerate() {
            let own = step
                .calls
                .iter()
                .map(|at| (at.rank, &program.call(*at).args[position]));
            let given: Vec<_> = own.collect();
            let argument = if is_by_reference(param) {
                self.reference(param, &given)
            } else {
                self.input(param, &given, procedure.large, keeps_arrays)
            };
            args.push(argument.expr);
            made.variables.push(argument.variable);
            afterwards.extend(argument.afterwards);
        }
        self.note_layouts(
            step,
            procedure
                .position("datatype")
                .map(|position| &args[position]),
        );

        let the_call = call(&procedure.name, args);
        let flag = first
            .repeated_until()
            .and_then(|position| made.variables[position].as_ref());
        if self.instrumentation.of(step.calls[0]).may_fail {
            let code = Expr::from(self.variables.fresh("code"));
            self.body.declare(c!["int ", &code, " = MPI_SUCCESS"]);
            made.code = Some(code);
        }
        let mut statements = match (flag, &made.code) {
            (None, None) => vec![invoke(&CHECK, [the_call])],
            (Some(flag), None) => vec![Statement::DoWhile {
                body: call(&CHECK, [the_call]),
                condition: c!["!", flag],
            }],
            (flag, Some(code)) => {
                let body = list([c!["line = __LINE__"], c![code, " = ", the_call]]);
                let making = match flag {
                    Some(flag) => Statement::DoWhile {
                        body,
                        condition: c![code, " == MPI_SUCCESS && !", flag],
                    },
                    None => Statement::Simple(body),
                };
                vec![making, Statement::Simple(c!["(void)", code])]
            }
        };
        statements.extend(afterwards);
        self.body.on(&step.ranks(), statements);
        self.remember_outputs(step, &made);
        made
    }

    fn remember_outputs(&mut self, step: &Step, made: &Made) {
        for at in &step.calls {
            for (param, variable) in (0..).zip(&made.variables) {
                if let Some(variable) = variable {
                    let output = Earlier {
                        call: at.index,
                        param,
                    };
                    self.outputs.insert((at.rank, output), variable.clone());
                }
            }
        }
    }
}
