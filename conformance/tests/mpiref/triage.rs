//! Failures held against the recorded findings. The runs are made up, so no library is needed.

use crate::bench::Bench;
use mpiref_reports::*;
use mpiref_scenarios::findings;

/// A run on one release, with a scenario id and a cause key for each result. The key `pass` passes.
fn run_on(release: &str, results: &[(&str, &str)]) -> RunFile {
    let (family, release) = release.split_once(' ').unwrap();
    let mut entry = LibraryRun::new(Library {
        name: family.into(),
        family: family.into(),
        release: release.into(),
        ..Library::default()
    });
    let mut run = RunFile::new(Command::Run, "0.1.0", Host::default());
    for &(id, key) in results {
        let verdict = Verdict::ALL.into_iter().find(|it| key.ends_with(it.name()));
        let failure = Failure {
            cause: key.into(),
            procedure: key.split('/').next().map(String::from),
            ..Failure::default()
        };
        let result = ScenarioResult::with_failure(verdict.unwrap_or(Verdict::Fail), failure);
        entry.results.insert(id.into(), result);
        let scenario = Scenario {
            rules: vec!["reduce.data".into(), "in-place.data".into()],
            ..Scenario::default()
        };
        run.scenarios.insert(id.into(), scenario);
    }
    run.libraries.push(entry);
    run.complete = true;
    run
}

/// What `mpiref report` says of the first failure of each run.
fn statuses(runs: &[RunFile]) -> Vec<String> {
    let bench = Bench::new();
    let mut arguments = String::from("report");
    for (number, run) in runs.iter().enumerate() {
        run.write(&bench.path(&format!("{number}.json"))).unwrap();
        arguments += &format!(" {number}.json");
    }
    let text = bench.mpiref(&arguments, 0).out;
    let lines = text.lines().filter_map(|it| it.strip_prefix("  status   "));
    lines.map(String::from).collect()
}

const OWN: &str = "findings/reduce-in-place-root@2";
const CRASH: &str = "MPI_Reduce/crash";

#[test]
fn a_failure_is_a_recorded_finding_only_on_evidence() {
    const IN_PATTERN: &str = "generated/ranks=2/call=reduce+size=kib2+root=last+in-place";
    const WRITTEN: &str = "collectives/reduce/in-place-long@2";
    let resembles = |why| format!("new; only resembles the finding reduce-in-place-root ({why})");
    let recorded = || "recorded finding reduce-in-place-root".to_owned();
    let old = |results| run_on("mpich 4.0.2", results);
    let mut forced = old(&[(OWN, CRASH)]);
    let result = forced.libraries[0].results.get_mut(OWN).unwrap();
    result.failure.as_mut().unwrap().with_defaults = Some(false);
    let mut from_a_file = old(&[("scenario.mpi@2", CRASH)]);
    let finding = findings().into_iter().find(|it| OWN.contains(&it.name));
    let scenario = from_a_file.scenarios.values_mut().next().unwrap();
    scenario.source = finding.unwrap().scenario().into();
    let (runs, expected): (Vec<_>, Vec<_>) = [
        (old(&[(OWN, CRASH)]), recorded()),
        (from_a_file, recorded()),
        (old(&[(IN_PATTERN, CRASH)]), recorded()),
        (
            old(&[(IN_PATTERN, "MPI_Reduce/reduce.data/stray-write")]),
            "new".into(),
        ),
        (
            old(&[("systematic/reduce/blocking/plain@3", CRASH)]),
            "new".into(),
        ),
        (
            old(&[(WRITTEN, CRASH)]),
            resembles("its procedure and symptom, but another scenario"),
        ),
        (
            old(&[(OWN, "MPI_Reduce/sync.progress/hang")]),
            resembles("its scenario, but not its symptom"),
        ),
        (
            run_on("mpich 5.0.2", &[(OWN, CRASH)]),
            resembles("recorded for other releases"),
        ),
        (
            run_on("mpich 5.0.2", &[(OWN, "pass"), (IN_PATTERN, CRASH)]),
            "new".into(),
        ),
        (
            run_on("other 1.0", &[(OWN, CRASH)]),
            resembles("recorded for other libraries"),
        ),
        (run_on("other 1.0", &[(WRITTEN, CRASH)]), "new".into()),
        (forced, resembles("recorded under other settings")),
        (
            old(&[("findings/cart-map-leftover@3", "MPI_Cart_map/wrong-output")]),
            "new".into(),
        ),
    ]
    .into_iter()
    .unzip();
    assert_eq!(statuses(&runs), expected);
}

#[test]
fn a_finding_that_needs_a_setting_is_recorded_only_under_it() {
    let plain = run_on(
        "mpich 5.0.2",
        &[("findings/iscan-tsp-offset@2", "MPI_Iscan/crash")],
    );
    let mut set = plain.clone();
    let finding = findings()
        .into_iter()
        .find(|it| it.name == "iscan-tsp-offset");
    for variable in finding.unwrap().setting.unwrap().split(' ') {
        let (name, value) = variable.split_once('=').unwrap();
        let settings = &mut set.libraries[0].library.settings;
        settings.environment.insert(name.into(), value.into());
    }
    let [plain, set] = statuses(&[plain, set]).try_into().unwrap();
    assert!(
        plain.ends_with("(recorded under other settings)"),
        "{plain}"
    );
    assert_eq!(set, "recorded finding iscan-tsp-offset");
}

#[test]
fn a_run_file_carries_its_findings_and_a_crash_its_rule_under_the_same_key() {
    let bench = Bench::new();
    let results = [
        (OWN, CRASH),
        ("a@2", "MPI_Ireduce/crash"),
        ("b@2", "MPI_Barrier/crash"),
    ];
    run_on("mpich 4.0.2", &results)
        .write(&bench.path("old.json"))
        .unwrap();
    bench.mpiref("merge old.json --out new.json", 0);
    let run = RunFile::read(&bench.path("new.json")).unwrap();
    let finding = &run.recorded_findings["reduce-in-place-root"];
    assert!(finding.upstream[0].starts_with("https://github.com/pmodels/mpich/"));
    for ((id, key), rule) in
        results
            .into_iter()
            .zip([&*finding.rule.id, "reduce.data", "sync.progress"])
    {
        let result = &run.libraries[0].results[id];
        assert_eq!(result.cause(), key);
        assert_eq!(result.failure.as_ref().unwrap().rules[0].id, rule);
    }
}

#[test]
fn joined_and_withdrawn_names_and_keys_still_work() {
    const JOINED: &str = "findings/bcast-empty-type@2";
    const KEY: &str = "MPI_Bcast/bcast.data/wrong-value";
    let bench = Bench::new();
    let results = [
        (
            "findings/scatter-empty-type@2",
            "MPI_Scatter/scatter.data/wrong-value",
        ),
        (JOINED, KEY),
        ("findings/cart-map-leftover@3", "pass"),
    ];
    let mut run = run_on("openmpi 4.1.4", &results);
    run.write(&bench.path("run.json")).unwrap();
    run.command = Command::Fuzz;
    run.write(&bench.path("fuzz.json")).unwrap();
    let entries = results.map(|(id, key)| format!("fail {id}\nfail cause {key}\n"));
    bench.write(
        "b",
        &format!("mpiref-baseline 1\nlibrary openmpi\n{}", entries.concat()),
    );
    for file in ["fuzz.json", "run.json"] {
        let text = bench
            .mpiref(&format!("merge {file} --out all.json --baseline b"), 0)
            .out;
        assert!(
            text.contains("(1 cause: 1 in the baseline)") && text.contains("2 known"),
            "{text}"
        );
        assert_eq!(text.contains("1 fixed"), file == "run.json");
    }

    let issue = |arguments| {
        bench
            .mpiref(&format!("report --format issue {arguments}"), 0)
            .out
    };
    for arguments in [
        format!("run.json --cause {KEY}"),
        "run.json --cause bcast-empty-type".into(),
        "bcast-empty-type".into(),
        JOINED.into(),
    ] {
        assert!(issue(arguments).starts_with("# A broadcast of an empty type"));
    }
    assert!(issue("cart-map-leftover".into()).ends_with("there is nothing to file.\n"));
    for id in [JOINED, "findings/cart-map-leftover"] {
        assert!(
            bench
                .mpiref(&format!("repro {id}"), 0)
                .out
                .contains("MPI_Init")
        );
    }
}

#[test]
fn an_issue_needs_a_subject() {
    let bench = Bench::new();
    for (arguments, complaint) in [
        (
            "nowhere --format issue",
            "neither a run file nor a recorded finding",
        ),
        ("min-unsigned --format issue --cause x", "is a finding"),
        ("nowhere --cause x", "go with --format issue"),
    ] {
        let said = bench.mpiref(&format!("report {arguments}"), 2);
        assert!(said.err.contains(complaint), "{}", said.err);
    }
}
