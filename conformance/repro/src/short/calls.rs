//! One C statement for the calls of a step.

use super::Writer;
use super::focus::Wrong;
use super::loops::Piece;
use super::steps::{Step, ranks};
use crate::binding::{has_call, is_by_reference};
use crate::syntax::{Statement, c, call};
use mpiref_spec_model::procedures::Fact;
use mpiref_spec_model::program::Earlier;

impl Writer<'_> {
    /// Whether the program expects an error, or chooses handlers itself. If not, the library's
    /// own handler ends it at the first error, and tells most about that.
    pub(super) fn goes_on_after_errors(&self) -> bool {
        let mut instruments = self.analysis.instrumentation.ranks.iter().flatten();
        instruments.any(|it| it.may_fail) || has_call(self.program, Fact::UsesHandler)
    }

    /// Whether the program has to look at a return code itself.
    pub(super) fn checks_code(&self) -> bool {
        matches!(self.focus.wrong, Wrong::Code) && self.goes_on_after_errors()
    }

    pub(super) fn call(&mut self, step: &Step) -> Option<()> {
        let first = self.program.call(step[0]);
        let procedure = first.procedure();
        let mut args = Vec::new();
        let mut afterwards = Vec::new();
        for (position, param) in procedure.params.iter().enumerate() {
            args.push(if is_by_reference(param) {
                self.reference(step, position, &mut afterwards)?
            } else {
                self.input(step, position)?
            });
        }
        let mut body = call(&procedure.name, args);
        let is_checked = self.checks_code() && step.contains(&self.focus.call?);
        if is_checked {
            self.declarations.add("int", "code".into());
            body = c!["code = ", body];
        }
        let statement = match first.repeated_until() {
            Some(_) if is_checked => return None,
            Some(position) => {
                let flag = Earlier {
                    call: step[0].index,
                    param: position as u32,
                };
                let condition = c!["!", self.outputs.get(&(step[0].rank, flag))?];
                Statement::DoWhile { body, condition }
            }
            None => Statement::Simple(body),
        };
        self.pieces.push(Piece::new(ranks(step), statement));
        self.pieces.extend(afterwards);
        Some(())
    }
}
