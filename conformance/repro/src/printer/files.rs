//! The statements with which rank 0 makes files before the first call, and checks them after the last.

use super::checks::one_of;
use super::{Printer, calls};
use crate::helpers::{
    CONTENTS, ENTER_DIRECTORY, EXPECT_EQ, EXPECT_TRUE, FILE_SIZE, LEAVE_DIRECTORY, NEW_FILE,
};
use crate::memory::{Verb, View, cell};
use crate::syntax::{Code, Expr, Statement, c, call, invoke, string};
use mpiref_spec_model::platform::Basic;
use mpiref_spec_model::procedures::Fact;
use mpiref_spec_model::program::{Arg, Program};
use mpiref_spec_model::{Contents, Symptom};

fn barrier() -> Statement {
    invoke("MPI_Barrier", ["MPI_COMM_WORLD".into()])
}

fn at_rank_0(code: Code) -> Statement {
    Statement::when("rank == 0".into(), code)
}

/// Whether some view has a representation other than the native one.
fn converts(program: &Program) -> bool {
    let native = Arg::Text("native".into());
    calls(program).any(|call| call.procedure().is(Fact::SetsView) && !call.args.contains(&native))
}

impl<'a> Printer<'a> {
    /// A file as an array of the type that all buffers have, if it is written as in memory.
    fn file_view(&self, len: u64) -> View<'a> {
        let buffers = &self.variables.buffers;
        let suits = |basic: &Basic| {
            buffers.iter().all(|variable| variable.basic == *basic)
                && basic.is_integer()
                && len.is_multiple_of(self.platform.size(*basic))
                && !converts(self.program)
        };
        let common = buffers.first().map(|variable| variable.basic).filter(suits);
        let basic = common.map_or(Basic::UnsignedChar, cell);
        View {
            is_file: true,
            ..View::array("bytes".into(), basic, len, self.platform)
        }
    }

    pub(super) fn make_files(&mut self) {
        self.body.push(invoke(&ENTER_DIRECTORY, []));
        for (name, bytes) in &self.program.files {
            let view = self.file_view(bytes.len());
            let len = Expr::int(bytes.len());
            let mut code = vec![declaration(
                &view,
                call(&NEW_FILE, [string(name), len.clone()]),
            )];
            code.extend(view.store(Verb::Fill(0), 0, bytes));
            code.push(invoke("munmap", [view.name, c![len, " + 1"]]));
            self.body.push(at_rank_0(code));
        }
        if !self.program.files.is_empty() {
            self.body.push(barrier());
        }
    }

    fn check_file(&self, name: &str, contents: &Contents) -> Code {
        let size = call(&FILE_SIZE, [string(name)]);
        let data = match contents {
            Contents::Absent => return vec![invoke(&EXPECT_EQ, [size, Expr::int(-1)])],
            Contents::Unspecified(_) => return vec![invoke(&EXPECT_TRUE, [c![size, " >= 0"]])],
            Contents::Known(data) => data,
        };
        let len = Expr::int(data.bytes.len());
        let mut code = vec![invoke(&EXPECT_EQ, [size.clone(), len.clone()])];
        let view = self.file_view(data.bytes.len());
        let mut checks = view.check(data);
        if !checks.is_empty() {
            checks.insert(0, declaration(&view, call(&CONTENTS, [string(name)])));
            code.push(Statement::when(c![size, " >= ", len], checks));
        }
        code
    }

    pub(super) fn check_and_remove_files(&mut self) {
        let checks_files = self.request.failure.is_none() || self.request.shows(Symptom::WrongFile);
        let mut code = Code::new();
        for name in self.request.files {
            let expected = self.expected.files.iter().find(|(other, _)| other == name);
            if checks_files && let Some((_, endings)) = expected {
                let checks = endings
                    .iter()
                    .map(|(contents, executions)| (self.check_file(name, contents), *executions));
                code.extend(one_of(checks.collect(), self.expected.exhaustive));
            }
            code.push(invoke("remove", [string(name)]));
        }
        self.body.push(barrier());
        self.body.push(at_rank_0(code));
        self.body.push(invoke(&LEAVE_DIRECTORY, []));
    }
}

/// Declares the pointer of a file's view.
fn declaration(view: &View, memory: Expr) -> Statement {
    Statement::Simple(c![view.basic.c_type(), " *", &view.name, " = ", memory])
}
