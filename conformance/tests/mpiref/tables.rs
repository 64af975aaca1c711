//! The systematic set covers whole tables: a fault that is planted in any one procedure is caught.
//!
//! The wrappers are written from the table of procedures, and go around `reference`, which has
//! every procedure and no fault of its own.

use crate::bench::{Bench, succeed};
use mpiref_scenarios::systematic;
use mpiref_spec_model::procedures::{Fact, Form, Procedure};
use std::collections::BTreeSet;
use std::fmt::Write;

/// Each failure takes launches of its own, so the tests take one procedure in so many.
/// `scripts/check-tables` has them take all.
fn stride() -> usize {
    std::env::var_os("MPIREF_WHOLE_TABLES").map_or(11, |_| 1)
}

/// Gives the arguments that wrap each procedure in a function which runs a statement first. Its
/// parameters keep their names, and each is a machine word.
fn planted(bench: &Bench, faults: &[(&Procedure, String)]) -> String {
    let mut source = String::from("#include <mpi.h>\n#include <stdint.h>\n");
    for (procedure, statement) in faults {
        let name = &procedure.name;
        let params: Vec<_> = procedure.params.iter().map(|it| it.name).collect();
        let args = params.join(", ");
        let words = Vec::from_iter(params.iter().map(|it| format!("intptr_t {it}"))).join(", ");
        let _ = writeln!(
            source,
            "int real_{name}({words}) __asm__(\"P{name}\");
             int planted_{name}({words}) __asm__(\"{name}\");
             int planted_{name}({words}) {{ {statement} return real_{name}({args}); }}"
        );
    }
    bench.write("planted.c", &source);
    bench.mpiref("libs add reference --prefix prefix", 0);
    let mut mpicc = std::process::Command::new(bench.path("prefix/bin/mpicc"));
    mpicc.current_dir(bench.path(""));
    succeed(mpicc.args(["-shared", "-fPIC", "planted.c", "-o", "planted.so"]));
    let library = bench.path("planted.so");
    format!("--mpi reference --env LD_PRELOAD={}", library.display())
}

/// Plants a wait for all ranks in each start that passes `test`, and runs a scenario for each.
fn starts_that_wait_are_caught(test: impl Fn(&Procedure) -> bool) {
    let is_start = |it: &&Procedure| {
        !it.is_proposal() && (it.form == Form::Nonblocking || it.is(Fact::Starts)) && test(it)
    };
    let starts: Vec<_> = Procedure::all()
        .iter()
        .filter(is_start)
        .step_by(stride())
        .collect();
    assert!(!starts.is_empty());
    let suite = systematic();
    let scenario = |start: &Procedure| {
        let call = format!("{}(", start.name);
        let mut in_turns = suite.iter().filter(|entry| entry.id.contains("turns="));
        let entry = in_turns.find(|entry| entry.text.contains(&call));
        entry.expect(&start.name).id.clone()
    };
    let ids: BTreeSet<_> = starts.iter().map(|start| scenario(start)).collect();
    let wait = || "PMPI_Barrier(MPI_COMM_WORLD);".to_owned();
    let bench = Bench::new();
    let wrapped = planted(
        &bench,
        &Vec::from_iter(starts.iter().map(|&it| (it, wait()))),
    );
    let run = bench.run(&format!("{} {wrapped}", Vec::from_iter(ids).join(" ")), 1);
    for start in starts {
        let result = &run.libraries[0].results[&format!("{}@3", scenario(start))];
        let message = result.failure.as_ref().map_or("", |it| &it.message);
        assert!(
            message.contains(&format!("in {} (", start.name)),
            "{}: {result:?}",
            start.name
        );
    }
}

/// A scenario that sends has to receive too, so the two are planted apart.
fn receives(procedure: &Procedure) -> bool {
    ["MPI_Recv", "MPI_Mrecv"].contains(&procedure.base)
}

#[test]
fn a_start_that_waits_for_the_other_ranks_is_caught() {
    starts_that_wait_are_caught(|it| !receives(it));
}

#[test]
fn so_is_a_receive_that_does() {
    starts_that_wait_are_caught(|it| it.base == "MPI_Recv");
    starts_that_wait_are_caught(|it| it.base == "MPI_Mrecv");
}

#[test]
fn a_reduction_that_is_wrong_for_one_operation_on_one_type_is_caught() {
    // The group of types, the operation, the type, and the type that it is taken for.
    const SLIPS: [[&str; 4]; 8] = [
        ["unsigned", "MAX", "UINT16_T", "INT16_T"],
        ["signed", "MIN", "SIGNED_CHAR", "UNSIGNED_CHAR"],
        ["signed", "SUM", "LONG_LONG", "DOUBLE"],
        ["addresses", "MAX", "COUNT", "UINT64_T"],
        ["others", "PROD", "C_FLOAT_COMPLEX", "DOUBLE"],
        ["pairs", "MINLOC", "FLOAT_INT", "2INT"],
        ["fortran", "MAX", "REAL", "INTEGER"],
        ["fortran-sized", "MIN", "INTEGER8", "UINT64_T"],
    ];
    let reduces = |it: &&Procedure| {
        !it.is_proposal() && it.position("op").and(it.position("datatype")).is_some()
    };
    let mut faults = Vec::new();
    let mut ids = Vec::new();
    let procedures = Procedure::all().iter().filter(reduces);
    // Six collectives in three forms and MPI_Reduce_local, each with large counts too.
    assert_eq!(procedures.clone().count(), 2 * (6 * 3 + 1));
    let procedures = procedures.step_by(stride());
    for (procedure, [group, op, from, to]) in procedures.zip(SLIPS.iter().cycle()) {
        let is_it = format!("op == (intptr_t)MPI_{op} && datatype == (intptr_t)MPI_{from}");
        faults.push((
            procedure,
            format!("if ({is_it}) datatype = (intptr_t)MPI_{to};"),
        ));
        ids.push(format!("systematic/operations/{}/{group}", procedure.name));
    }
    let bench = Bench::new();
    let run = bench.run(
        &format!("{} {}", ids.join(" "), planted(&bench, &faults)),
        1,
    );
    for (id, (procedure, _)) in ids.iter().zip(faults) {
        let cause = run.libraries[0].results[&format!("{id}@3")].cause();
        let blamed = procedure.name.trim_end_matches("_c");
        assert!(
            cause.starts_with(blamed) && cause.ends_with("/wrong-value"),
            "{id}: {cause}"
        );
    }
}
