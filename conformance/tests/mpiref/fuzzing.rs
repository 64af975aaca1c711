//! `mpiref fuzz` on real libraries, plain and wrapped.

use crate::bench::{Bench, LIBRARIES};
use mpiref_reports::{RunFile, Verdict};
use mpiref_scenarios::generate::MAX_RANKS;
use std::collections::BTreeSet;
use std::path::Path;

/// The exit status depends on the library's own faults, so any but 2 will do.
pub fn fuzz(bench: &Bench, arguments: &str) -> RunFile {
    let output = bench
        .command(&format!("fuzz --json --timeout 4s {arguments}"))
        .output()
        .unwrap();
    assert!(
        matches!(output.status.code(), Some(0 | 1)),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let run = RunFile::parse(
        &String::from_utf8_lossy(&output.stdout),
        Path::new("stdout"),
    )
    .unwrap();
    assert_eq!(output.status.code() == Some(1), run.has_findings());
    run
}

fn causes(run: &RunFile) -> BTreeSet<String> {
    run.findings(&run.libraries[0])
        .map(|(_, result)| result.cause())
        .collect()
}

#[test]
fn a_planted_fault_is_found_shrunk_and_replayed() {
    let bench = Bench::new();
    let wrapped = bench.wrapped("mpich", "deep");
    let how = "--seed 27 --cases 40 --only collectives --ranks 4";
    let plain = fuzz(&bench, &format!("--mpi mpich {how} --out plain"));
    let broken = fuzz(&bench, &format!("{wrapped} {how} --out broken"));
    let key =
        "MPI_Gatherv/gather.data/wrong-value when call=gatherv form=blocking root=last in-place";
    assert_eq!(
        causes(&broken)
            .difference(&causes(&plain))
            .collect::<Vec<_>>(),
        [key]
    );

    let (id, result) = broken
        .findings(&broken.libraries[0])
        .find(|(_, result)| result.cause() == key)
        .unwrap();
    assert_eq!(id, "generated/ranks=3/call=gatherv+root=last+in-place");
    assert_eq!(
        broken.scenarios[id].source.matches("MPI_Gatherv(").count(),
        1
    );
    assert!(result.reproducer.as_ref().unwrap().contains("MPI_Gatherv("));
    assert!(
        !result
            .failure
            .as_ref()
            .unwrap()
            .message
            .contains("did not fail")
    );
    let folder = bench
        .entries("broken")
        .into_iter()
        .find(|name| name.starts_with("mpich"))
        .unwrap();
    let files = bench.entries(&format!("broken/{folder}"));
    assert_eq!(
        files
            .iter()
            .filter(|name| name.contains("call=gatherv+root=last+in-place."))
            .count(),
        2
    );

    bench.mpiref(&format!("run {id} {wrapped}"), 1);
    bench.mpiref(&format!("run {id} --mpi mpich"), 0);
    assert!(
        bench
            .mpiref("diff plain/run.json broken/run.json", 1)
            .out
            .contains(key)
    );
    assert_eq!(bench.entries("tmp"), [""; 0]);
}

#[test]
fn an_odd_but_legal_library_has_no_cause_of_its_own() {
    let bench = Bench::new();
    for library in LIBRARIES {
        let how = "--seed 7 --cases 150 --only topology --ranks 3";
        let plain = fuzz(&bench, &format!("--mpi {library} {how}"));
        let odd = fuzz(&bench, &format!("{} {how}", bench.wrapped(library, "odd")));
        assert_eq!(
            causes(&odd).difference(&causes(&plain)).collect::<Vec<_>>(),
            [""; 0],
            "{library}"
        );
        let totals = odd.libraries[0].fuzz.as_ref().unwrap();
        assert!(
            totals.programs.get(Verdict::Pass) > 120 && totals.coverage.features["reorder"] > 5
        );
    }
}

#[test]
fn a_blind_hunt_runs_a_corpus_first_and_adds_nothing_to_it() {
    let bench = Bench::new();
    let id = "generated/ranks=3/call=gatherv+root=last+in-place";
    bench.write("corpus/kept.mpi", &format!("# Kept as {id}\n"));
    let wrapped = bench.wrapped("mpich", "deep");
    let run = fuzz(
        &bench,
        &format!("{wrapped} --corpus corpus --blind --cases 1"),
    );
    let failures = run.findings(&run.libraries[0]).map(|(id, _)| id);
    assert_eq!(failures.collect::<Vec<_>>(), [id]);
    assert_eq!(bench.entries("corpus"), ["kept.mpi"]);
    let said = bench.mpiref("fuzz --mpi mpich --corpus nowhere --blind", 2);
    assert!(said.err.contains("cannot read nowhere"), "{}", said.err);
}

#[test]
fn bad_options_are_refused() {
    let bench = Bench::new();
    for options in ["--only graphs", "--cases 0", "--ranks 1000", "--time soon"] {
        assert!(
            bench
                .mpiref(&format!("fuzz {options}"), 2)
                .err
                .contains("invalid value"),
            "{options}"
        );
    }
}

#[test]
fn the_manual_has_the_current_limit_of_ranks() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/fuzzing.md");
    let limit = format!("One size, up to {MAX_RANKS},");
    assert!(std::fs::read_to_string(path).unwrap().contains(&limit));
}
