//! Files that mpiref 0.1.0 wrote. They are never written again.

use mpiref_reports::*;
use std::fs;
use std::path::PathBuf;

fn stored(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join("tests/stored")
        .join(name)
}

#[test]
fn run_files_open_whole() {
    for name in ["run.json", "fuzz.json"] {
        let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
        let run = RunFile::read(&stored(name)).unwrap();
        assert!(run.has_findings());
        let original = fs::read_to_string(stored(name)).unwrap();
        assert_eq!(json(&run.to_json()), json(&original));
    }
}

#[test]
fn the_baseline_opens_whole_and_excuses_the_runs_that_made_it() {
    let path = stored("mpi.baseline");
    let baseline = Baseline::read(&path).unwrap();
    assert_eq!(baseline.to_string(), fs::read_to_string(path).unwrap());
    for name in ["run.json", "fuzz.json"] {
        let run = RunFile::read(&stored(name)).unwrap();
        assert!(!baseline.check(&run).is_red());
        assert!(Baseline::default().check(&run).is_red());
    }
}
