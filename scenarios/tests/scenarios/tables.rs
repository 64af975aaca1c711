//! The systematic set leaves out no local start and no pair of operation and type.

use crate::{analyses, assert_none};
use mpiref_scenarios::{Entry, systematic};
use mpiref_spec_model::platform::Basic;
use mpiref_spec_model::procedures::{Fact, Form, Procedure};
use mpiref_spec_model::program::CallRef;
use mpiref_spec_model::{Analysis, Settings, Verdict, Wait};
use std::collections::BTreeSet;

fn analysis(entry: &Entry) -> Analysis {
    analyses(entry, &Settings::default()).unwrap().remove(0)
}

/// The procedures whose call has to return at rank 0 before rank 1 can get to the same place.
fn made_in_turn(analysis: &Analysis) -> Vec<&'static str> {
    let [first, second, ..] = &analysis.program.ranks[..] else {
        return Vec::new();
    };
    let mut names = Vec::new();
    for (call, index) in first.calls.iter().zip(0..).take(first.calls.len() - 1) {
        let same = second.calls.iter().position(|it| it.site == call.site);
        let Some(before) = same.and_then(|it| (it as u32).checked_sub(1)) else {
            continue;
        };
        let before = CallRef {
            rank: 1,
            index: before,
        };
        let after = CallRef {
            rank: 0,
            index: index + 1,
        };
        if analysis.wait(before, after) == Wait::Must {
            names.push(&*call.procedure().name);
        }
    }
    names
}

#[test]
fn every_local_start_is_made_while_another_rank_cannot_make_it() {
    let suite = systematic();
    let in_turns = suite.iter().filter(|entry| entry.id.contains("turns=up"));
    let probed: BTreeSet<_> = in_turns
        .flat_map(|entry| made_in_turn(&analysis(entry)))
        .collect();
    // Only the initialization of a collective may wait.
    let is_local = |it: &&Procedure| match it.form {
        _ if it.is_proposal() => false,
        Form::Nonblocking => true,
        Form::Persistent => it.pattern().is_none(),
        _ => it.is(Fact::Starts) || it.base == "MPI_Bsend",
    };
    let missing = Procedure::all()
        .iter()
        .filter(is_local)
        .filter(|it| !probed.contains(&*it.name));
    assert_none(missing.map(|it| it.name.clone()));
}

#[test]
fn a_scenario_that_only_labels_its_calls_has_holds() {
    let suite = systematic();
    let entry = suite
        .iter()
        .find(|it| it.id == "systematic/bcast/nonblocking/probe");
    // The start and the wait, at the first rank and at the last.
    assert_eq!(analysis(entry.unwrap()).holds().len(), 4);
}

#[test]
fn every_procedure_that_reduces_has_every_pair_that_the_model_allows() {
    const OPERATIONS: &str = "MAX MIN SUM PROD LAND LOR LXOR BAND BOR BXOR MAXLOC MINLOC";
    const PAIRS: &str = "2INT SHORT_INT LONG_INT FLOAT_INT DOUBLE_INT LONG_DOUBLE_INT 2INTEGER 2REAL 2DOUBLE_PRECISION";
    let basics = Basic::ALL.iter().map(|basic| basic.name().to_owned());
    let mut legal = Vec::new();
    for datatype in basics.chain(PAIRS.split(' ').map(|name| format!("MPI_{name}"))) {
        for op in OPERATIONS.split(' ') {
            let pair = format!("{datatype}, MPI_{op}");
            let text = format!(
                "ranks 1\nchar a[64] = 0\nchar b[64] = 0\nMPI_Reduce_local(a, b, 1, {pair})"
            );
            let entry = Entry {
                id: pair.clone(),
                text: text.into(),
                opt_in: false,
            };
            if matches!(analysis(&entry).verdict, Verdict::Correct) {
                legal.push(pair);
            }
        }
    }
    assert!(legal.len() > 300);
    let suite = systematic();
    for procedure in Procedure::all().iter().filter(|it| !it.is_proposal()) {
        if procedure
            .position("op")
            .and(procedure.position("datatype"))
            .is_none()
        {
            continue;
        }
        let prefix = format!("systematic/operations/{}/", procedure.name);
        let own = suite.iter().filter(|entry| entry.id.starts_with(&prefix));
        let lines = own.flat_map(|entry| entry.text.lines());
        let calls = lines.filter_map(|line| line.split_once(&format!("{}(", procedure.name)));
        let pairs = calls.map(|(_, args)| {
            let names = args
                .split([',', ')'])
                .map(str::trim)
                .filter(|it| it.starts_with("MPI_"));
            Vec::from_iter(names.take(2)).join(", ")
        });
        let covered: BTreeSet<_> = pairs.collect();
        assert_eq!(
            covered,
            legal.iter().cloned().collect(),
            "{}",
            procedure.name
        );
    }
}
