use crate::sample::*;
use mpiref_reports::*;

/// `scenario=kind`, sorted, and whether the diff is red.
fn changes(old: &RunFile, new: &RunFile) -> (String, bool) {
    let diff = Diff::new(old, new).unwrap();
    let json = serde_json::to_value(&diff).unwrap();
    let mut changes = Vec::new();
    for group in json["libraries"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|l| l["groups"].as_array().unwrap())
    {
        for change in group["changes"].as_array().unwrap() {
            changes.push(format!("{}={}", change["scenario"], group["kind"]).replace('"', ""));
        }
    }
    changes.sort();
    (changes.join(" "), diff.is_red())
}

fn probed(results: &str, left_early: &[u32]) -> RunFile {
    let mut run = run(results);
    let left_early = left_early.iter().copied().collect();
    let held = HeldCall {
        call: "a: MPI_Alltoallv".into(),
        rank: 2,
        left_early,
        hold_ms: 50,
    };
    result_mut(&mut run, "collectives/Alltoallv/zero@3")
        .synchronization
        .push(held);
    run
}

#[test]
fn each_pair_of_verdicts_has_its_kind() {
    for (old, new, kind) in [
        ("a=pass", "a=fail", "a=regression"),
        ("a=pass", "a=flaky", "a=regression"),
        ("a=disputed", "a=hang", "a=regression"),
        ("a=crash", "a=pass", "a=fix"),
        ("a=flaky", "a=pass", "a=not-seen"),
        ("a=fail", "a=fail", ""),
        ("a=fail", "a=crash", "a=changed"),
        ("a=pass", "a=disputed", "a=changed"),
        ("a=fail", "a=unsupported", "a=not-judged"),
        ("a=pass", "a=inconclusive", "a=not-judged"),
        ("a=fail", "", "a=not-run"),
        ("a=unsupported", "a=fail", "a=added"),
        ("", "a=fail", "a=added"),
        ("", "a=pass", ""),
        ("proposal=pass", "proposal=fail", ""),
    ] {
        let found = changes(
            &run(&format!("z=pass {old}")),
            &run(&format!("z=pass {new}")),
        );
        assert_eq!(
            found,
            (kind.into(), kind == "a=regression"),
            "{old} -> {new}"
        );
    }
}

#[test]
fn a_rewritten_scenario_shows_no_regression_and_no_fix() {
    let mut new = run("a=fail b=pass z=pass");
    for id in ["a", "b"] {
        new.scenarios.get_mut(id).unwrap().source += "MPI_Barrier(MPI_COMM_WORLD)";
    }
    assert_eq!(
        changes(&run("a=pass b=fail z=pass"), &new),
        ("a=added b=not-seen".into(), false)
    );
}

#[test]
fn synchronization_is_never_red() {
    let id = "collectives/Alltoallv/zero@3";
    let (waits, leaves) = (
        probed(&format!("{id}=pass"), &[]),
        probed(&format!("{id}=pass"), &[0]),
    );
    assert_eq!(
        changes(&waits, &leaves),
        (format!("{id}=synchronization"), false)
    );
    assert_eq!(
        changes(&leaves, &waits),
        (format!("{id}=synchronization"), false)
    );
    assert_eq!(changes(&leaves, &leaves), (String::new(), false));
}

#[test]
fn fuzz_is_compared_by_cause() {
    let (mut old, new) = (fuzz(1, &["both", "gone"]), fuzz(2, &["new", "both"]));
    assert_eq!(
        changes(&old, &new),
        (
            "generated/1-1=not-seen generated/2-0=regression".into(),
            true
        )
    );
    old.libraries[0]
        .fuzz
        .as_mut()
        .unwrap()
        .steered_around
        .insert("new".into());
    assert!(!changes(&old, &new).1);
}

#[test]
fn libraries_pair_by_name_then_family() {
    let old = with(run("a=fail"), library("openmpi", "4.1.4"), "a=pass");
    let upgraded = Library {
        name: "/opt/ompi".into(),
        ..library("openmpi", "5.0.0")
    };
    let new = with(
        with(empty(Command::Run), upgraded, "a=pass"),
        library("mpich", "4.3"),
        "a=pass",
    );
    assert_eq!(changes(&old, &new), ("a=fix".into(), false));
    let other = with(empty(Command::Run), library("mvapich", "4.1"), "a=fail");
    assert!(changes(&run("a=pass"), &other).1);
    assert!(
        Diff::new(&old, &other)
            .unwrap_err()
            .to_string()
            .contains("which libraries")
    );
}

#[test]
fn runs_with_nothing_in_common_are_refused() {
    assert!(Diff::new(&run("a=pass"), &run("b=pass")).is_err());
    assert!(Diff::new(&run("a=pass"), &run("a=unsupported")).is_err());
    assert!(Diff::new(&run("a=pass"), &fuzz(1, &[])).is_err());
}

#[test]
fn text() {
    let old = probed(
        "collectives/Alltoallv/zero@3=pass a=pass b=pass c=crash d=pass e=fail",
        &[],
    );
    let mut new = probed(
        "collectives/Alltoallv/zero@3=pass a=fail b=fail c=pass d=unsupported",
        &[0],
    );
    new.complete = false;
    new.libraries[0].library.release = "4.3.0".into();
    new.libraries[0].library.settings.wrapper = Some("valgrind -q".into());
    insta::assert_snapshot!(Diff::new(&old, &new).unwrap().to_string());
}
