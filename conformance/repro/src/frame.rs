//! Everything around a reproducer's scenario: headers, the helpers that it uses, and `main`.

use crate::helpers::{GIVE_UP, Needed};
use crate::printer::Test;
use crate::request::{PATIENCE_WITH_A_HANG, Request};
use crate::syntax::{Code, Expr, Statement, invoke, text_at, text_of};
use mpiref_shim::c as shim;
use std::collections::BTreeSet;

const HEADERS: [&str; 8] = [
    "math.h", "signal.h", "stddef.h", "stdint.h", "stdio.h", "stdlib.h", "string.h", "unistd.h",
];

/// The seconds after which a small program gives up.
const PATIENCE: u64 = 10;
/// More seconds for a program that holds a rank back.
const PATIENCE_FOR_A_HOLD: u64 = 10;

const START_OF_MAIN: &str = r#"int main(void)
{
    int size;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (size != RANKS) {
        fprintf(stderr, "this needs %d ranks\n", RANKS);
        MPI_Abort(MPI_COMM_WORLD, 125);
    }
"#;

/// Left out if the scenario looks at error handlers.
const RETURN_ERRORS: &str = "    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
";

const CATCH_SIGNALS: &str = r#"    const int fatal[] = {SIGALRM, SIGSEGV, SIGBUS, SIGFPE, SIGABRT};
    for (int i = 0; i < 5; i++)
        signal(fatal[i], give_up);
"#;

pub(crate) fn around(request: &Request, mut test: Test) -> String {
    let scenario = [Statement::Function {
        head: "static void scenario(void)".into(),
        body: std::mem::take(&mut test.body),
    }];
    let mut needed = Needed::default();
    needed.add(&GIVE_UP);
    needed.add_those_of(&scenario);
    for callback in &test.callbacks {
        callback.add_needs(&mut needed);
    }

    let mut parts = vec![top(request, &test, &needed)];
    for helper in &needed.0 {
        parts.push(helper.definition.trim_start().into());
    }
    let procedures = request.analysis.program.procedures();
    let proposals: BTreeSet<_> = procedures
        .into_iter()
        .filter_map(shim::reference_implementation)
        .collect();
    parts.extend(proposals.into_iter().map(String::from));
    parts.extend(test.callbacks.iter().map(|callback| callback.text()));
    parts.push(text_of(&scenario));
    let handlers = if test.uses_handlers {
        ""
    } else {
        RETURN_ERRORS
    };
    parts.push(format!(
        "{START_OF_MAIN}{handlers}{CATCH_SIGNALS}{}}}\n",
        text_at(1, &rest_of_main(request, &test, &needed))
    ));
    parts.join("\n")
}

/// The headers and the global variables.
fn top(request: &Request, test: &Test, needed: &Needed) -> String {
    let mut headers = BTreeSet::from(HEADERS);
    for helper in &needed.0 {
        headers.extend(helper.headers);
    }
    let mut text = String::from("#include <mpi.h>\n\n");
    for header in headers {
        text += &format!("#include <{header}>\n");
    }
    let ranks = request.analysis.program.ranks.len();
    let turn = if test.holds > 1 { ", turn" } else { "" };
    text + &format!(
        "\nenum {{ RANKS = {ranks} }};\nstatic int rank, wrong{turn};\nstatic volatile int line;\n"
    )
}

fn rest_of_main(request: &Request, test: &Test, needed: &Needed) -> Code {
    let set_ups = needed.0.iter().filter_map(|helper| helper.set_up);
    let mut code: Code = set_ups
        .map(|set_up| Statement::Simple(set_up.into()))
        .collect();
    let mut once = vec![
        invoke("alarm", [Expr::int(seconds(request, test))]),
        invoke("scenario", []),
    ];
    let repetition = match (test.holds, rounds(request, test)) {
        (holds @ 2.., _) => Some(format!("for (turn = 0; turn < {holds}; turn++)")),
        (_, rounds @ 2..) => Some(format!("for (int round = 0; round < {rounds}; round++)")),
        _ => None,
    };
    if let Some(head) = repetition {
        once.push(invoke("MPI_Barrier", ["MPI_COMM_WORLD".into()]));
        code.push(Statement::Block {
            head: head.into(),
            body: once,
        });
    } else {
        code.extend(once);
    }
    let clean_ups = needed.0.iter().filter_map(|helper| helper.clean_up);
    code.extend(clean_ups.map(|clean_up| Statement::Simple(clean_up.into())));
    // Open MPI's launcher may crash or hang if one rank aborts while another is finalizing.
    code.push(invoke("PMPI_Barrier", ["MPI_COMM_WORLD".into()]));
    code.push(invoke("MPI_Finalize", []));
    code.push(Statement::Simple("return wrong > 0".into()));
    code
}

fn rounds(request: &Request, test: &Test) -> u32 {
    match &request.failure {
        Some(failure) if test.can_repeat && test.holds == 0 => failure.rounds(request.may_race),
        _ => 1,
    }
}

/// How long one run of the scenario may take.
fn seconds(request: &Request, test: &Test) -> u64 {
    let hangs = request
        .failure
        .as_ref()
        .is_some_and(|failure| failure.is_timeout);
    let base = if hangs {
        PATIENCE_WITH_A_HANG
    } else {
        PATIENCE
    };
    let for_holds = if test.holds > 0 {
        PATIENCE_FOR_A_HOLD
    } else {
        0
    };
    base + for_holds + request.seconds_for_data()
}
