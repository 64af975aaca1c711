//! Everything around the calls of a short program: headers, functions, and the ends of `main`.

use super::Writer;
use super::files::barrier;
use super::focus::Wrong;
use crate::binding::{calls, has_call};
use crate::helpers::Needed;
use crate::request::{PATIENCE_WITH_A_HANG, Request};
use crate::syntax::{Code, Expr, Statement, invoke, text_of};
use mpiref_spec_model::procedures::Fact;
use std::collections::HashSet;

/// Each header, and the words for which it is included. One is there anyway, for `NULL`.
const HEADERS: [(&str, &str); 8] = [
    ("math.h", "NAN INFINITY"),
    ("pthread.h", "pthread_create"),
    ("stddef.h", "wchar_t"),
    (
        "stdint.h",
        "intptr_t INT64_MIN int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t",
    ),
    ("stdio.h", "NULL"),
    ("stdlib.h", "calloc"),
    ("string.h", "memcpy memset strcmp"),
    ("unistd.h", "alarm"),
];

/// Among them are the identifiers of some C.
pub(super) fn words(text: &str) -> HashSet<&str> {
    let is_separator = |c: char| !c.is_ascii_alphanumeric() && c != '_';
    text.split(is_separator).collect()
}

fn simple(text: &str) -> Statement {
    Statement::Simple(text.into())
}

impl Writer<'_> {
    pub(super) fn around(&self, body: Code, request: &Request) -> String {
        let mut needed = Needed::default();
        for function in &self.functions {
            function.add_needs(&mut needed);
        }
        let helpers = needed.0.iter().map(|it| it.definition.trim_start().into());
        let mut parts: Vec<String> = helpers.collect();
        parts.extend(self.functions.iter().map(|function| function.text()));
        let body = self.attempted(body, request);
        parts.push(match request.threads {
            1 => text_of(&[Statement::Function {
                head: "int main(void)".into(),
                body: self.main(body),
            }]),
            _ => self.in_threads(&body, request),
        });
        let code = parts.join("\n");
        let used = words(&code);
        let mut text = String::from("#include <mpi.h>\n");
        for (header, uses) in HEADERS {
            if uses.split(' ').any(|word| used.contains(word)) {
                text += &format!("#include <{header}>\n");
            }
        }
        text + "\n" + &code
    }

    /// The body with its alarm, as often as it has to run.
    fn attempted(&self, mut body: Code, request: &Request) -> Code {
        if matches!(self.focus.wrong, Wrong::Hang) {
            let seconds = PATIENCE_WITH_A_HANG + request.seconds_for_data();
            let note = Statement::Note("The alarm turns the hang into a failure.".into());
            body.splice(..0, [note, invoke("alarm", [Expr::int(seconds)])]);
        }
        if self.attempts == 1 {
            return body;
        }
        body.extend((self.size > 1).then(barrier));
        let head = format!(
            "for (int attempt = 0; attempt < {}; attempt++)",
            self.attempts
        );
        let head = head.into();
        vec![Statement::Block { head, body }]
    }

    fn main(&self, body: Code) -> Code {
        let text = text_of(&body);
        let used = words(&text);
        let (has_rank, has_check) = (used.contains("rank"), used.contains("wrong"));
        let mut code = Code::new();
        code.extend(match (has_rank, has_check) {
            (true, true) => Some(simple("int rank, wrong = 0")),
            (true, false) => Some(simple("int rank")),
            (false, true) => Some(simple("int wrong = 0")),
            (false, false) => None,
        });
        code.push(simple("MPI_Init(NULL, NULL)"));
        code.extend(has_rank.then(|| simple("MPI_Comm_rank(MPI_COMM_WORLD, &rank)")));
        code.extend(self.handlers().iter().copied().map(simple));
        code.push(Statement::Gap);
        code.extend(body);
        code.push(simple("MPI_Finalize()"));
        code.push(simple(if has_check {
            "return wrong"
        } else {
            "return 0"
        }));
        code
    }

    /// Errors are fatal on communicators by default, and are returned on files.
    pub(super) fn handlers(&self) -> &'static [&'static str] {
        if has_call(self.program, Fact::UsesHandler) {
            &[]
        } else if self.goes_on_after_errors() {
            &[
                "MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN)",
                "MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN)",
            ]
        } else if calls(self.program).any(|call| call.procedure().is_io()) {
            &["MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL)"]
        } else {
            &[]
        }
    }
}
