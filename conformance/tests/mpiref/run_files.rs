//! `diff`, `report` and `merge`, which need run files and no MPI library.

use mpiref_reports::{
    Command, Host, Library, LibraryRun, RunFile, Scenario, ScenarioResult, Shards, Verdict,
};
use std::{fs, process};
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    /// `old` passes `a`; `new` fails it; `1` and `2` are shards, and `2` fails `b`.
    fn with_runs() -> Self {
        let folder = TempDir::new().unwrap();
        for (name, id, verdict, shards) in [
            ("old", "a", Verdict::Pass, None),
            ("new", "a", Verdict::Fail, None),
            ("1", "a", Verdict::Pass, Some(Shards::one(1, 2))),
            ("2", "b", Verdict::Hang, Some(Shards::one(2, 2))),
        ] {
            let mut library = LibraryRun::new(Library {
                name: "mpi".into(),
                ..Library::default()
            });
            library
                .results
                .insert(id.into(), ScenarioResult::new(verdict));
            let run = RunFile {
                shards,
                complete: true,
                scenarios: [(id.into(), Scenario::default())].into(),
                libraries: vec![library],
                ..RunFile::new(Command::Run, "1", Host::default())
            };
            run.write(&folder.path().join(name).join("run.json"))
                .unwrap();
        }
        Self(folder)
    }

    /// Checks the exit status, and returns standard output, or standard error for status 2.
    fn mpiref(&self, arguments: &str, status: i32) -> String {
        let mut command = process::Command::new(env!("CARGO_BIN_EXE_mpiref"));
        let output = command
            .args(arguments.split(' '))
            .current_dir(&self.0)
            .output()
            .unwrap();
        assert_eq!(
            output.status.code(),
            Some(status),
            "{arguments}: {output:?}"
        );
        String::from_utf8(if status == 2 {
            output.stderr
        } else {
            output.stdout
        })
        .unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn diff_is_red_only_for_a_regression() {
    let folder = Folder::with_runs();
    assert!(
        folder
            .mpiref("diff new old/run.json", 0)
            .contains("0 regressions, 1 fixed")
    );
    let json: serde_json::Value =
        serde_json::from_str(&folder.mpiref("diff old new --json", 1)).unwrap();
    assert_eq!(json["regressions"], 1);
    assert!(
        folder
            .mpiref("diff old 2", 2)
            .contains("nothing was judged in both")
    );
    assert!(
        folder
            .mpiref("diff old absent.json", 2)
            .contains("absent.json: cannot read")
    );
}

#[test]
fn report_takes_its_format_from_the_flag_or_the_ending() {
    let folder = Folder::with_runs();
    assert!(folder.mpiref("report new", 0).starts_with("FAIL a"));
    assert!(
        folder
            .mpiref("report old new --format junit", 0)
            .contains("tests=\"2\" failures=\"1\"")
    );
    assert_eq!(folder.mpiref("report new --out page.html", 0), "");
    assert!(folder.read("page.html").starts_with("<!DOCTYPE html>"));
    folder.mpiref("report new --format matrix --out table.md", 0);
    assert!(folder.read("table.md").starts_with("| Scenarios |"));
    assert!(
        folder
            .mpiref("report new --format svg --out /dev/stdout", 0)
            .starts_with("<svg")
    );
    assert!(
        folder
            .mpiref("report new --format svg --baseline b", 2)
            .contains("--baseline goes with")
    );
}

#[test]
fn merge_wants_every_shard_and_holds_the_whole_to_a_baseline() {
    let folder = Folder::with_runs();
    assert!(
        folder
            .mpiref("merge 1 --out all.json", 2)
            .contains("shard 2 of 2 is missing")
    );
    assert!(
        folder
            .mpiref("merge 1 1 --out all.json", 2)
            .contains("given twice")
    );
    assert!(
        folder
            .mpiref("merge 1 2 --out all.json --baseline b", 2)
            .contains("b: cannot read")
    );
    folder.mpiref(
        "merge 1 --partial --out all.json --baseline b --update-baseline",
        0,
    );
    assert!(
        folder
            .mpiref("merge 1 2 --out all.json --baseline b", 1)
            .contains("1 pass, 1 hang")
    );
    folder.mpiref("merge 1 2 --out all.json --baseline b --update-baseline", 0);
    assert!(folder.read("b").contains("\nhang  b\n"));
    folder.mpiref("merge 2 1 --out all.json --baseline b", 0);
}

#[test]
fn updates_of_one_baseline_at_once_lose_nothing() {
    const UPDATES: usize = 16;
    let folder = Folder::with_runs();
    let failing = folder.read("new/run.json");
    for number in 0..UPDATES {
        let text = failing.replace("\"mpi\"", &format!("\"mpi{number}\""));
        fs::write(folder.0.path().join(format!("{number}.json")), text).unwrap();
    }
    std::thread::scope(|scope| {
        for number in 0..UPDATES {
            let folder = &folder;
            let update = "--baseline new/b --update-baseline";
            let arguments = format!("merge {number}.json --out {number}.json {update}");
            scope.spawn(move || folder.mpiref(&arguments, 0));
        }
    });
    assert_eq!(folder.read("new/b").matches("\nfail  a\n").count(), UPDATES);
}
