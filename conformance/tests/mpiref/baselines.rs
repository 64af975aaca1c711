//! The written suite on Debian's libraries, against the baseline that is shipped.

use crate::bench::Bench;
use mpiref_reports::Verdict;
use std::fs;

const TOP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// Every folder of the written suite, and the book of questions.
fn written() -> String {
    let folders = fs::read_dir(format!("{TOP}/scenarios/suite")).unwrap();
    let names = folders.map(|folder| folder.unwrap().file_name().into_string().unwrap());
    let names = names
        .filter(|name| name != "huge")
        .chain(["questions".into()]);
    names.collect::<Vec<_>>().join(" ")
}

fn holds_to_its_baseline(library: &str, at_least: u64) {
    let bench = Bench::new();
    // These would be taken for the suite's folders of the same names.
    for folder in bench.entries("").iter().filter(|name| *name != "tmp") {
        fs::remove_dir_all(bench.path(folder)).unwrap();
    }
    let baseline = format!("'{TOP}/reports/baselines/debian-12.baseline'");
    let arguments = format!(
        "run {} --mpi {library} --baseline {baseline} --out out",
        written()
    );
    bench.mpiref(&arguments, 0);
    let run = mpiref_reports::RunFile::read(&bench.path("out")).unwrap();
    let counts = run.counts(&run.libraries[0]);
    assert!(
        counts.get(Verdict::Pass) >= at_least && counts.findings() > 0,
        "{counts}"
    );
    assert_eq!(counts.get(Verdict::Inconclusive), 0);
}

#[test]
fn open_mpi() {
    holds_to_its_baseline("openmpi", 450);
}

#[test]
fn open_mpi_with_romio() {
    holds_to_its_baseline("openmpi+romio", 100);
}

#[test]
fn mpich() {
    holds_to_its_baseline("mpich", 450);
}
