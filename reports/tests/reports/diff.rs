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

fn with_hold(results: &str, left_early: &[u32]) -> RunFile {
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
        ("a=pass", "a=flaky", "a=maybe-lucky"),
        ("a=pass", "a=unsupported", "a=regression"),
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
fn enough_passes_in_the_old_run_rule_out_luck() {
    let mut old = run("a=pass");
    let mut new = run("a=fail");
    // Of 200 tries, 5 failures all fall in the second 100 with a chance of about 2^-5, and 12
    // with one of about 2^-12.
    set_tries(&mut old, "a", 100, 0);
    set_tries(&mut new, "a", 95, 5);
    assert_eq!(changes(&old, &new), ("a=maybe-lucky".into(), false));
    let text = Diff::new(&old, &new).unwrap().to_string();
    assert!(text.contains("may have been lucky") && text.contains("--repeat 100"));
    set_tries(&mut new, "a", 88, 12);
    assert_eq!(changes(&old, &new), ("a=regression".into(), true));
    // Unless the old run had that cause too.
    let mut old = run("a=pass b=fail");
    set_tries(&mut old, "a", 100, 0);
    assert!(!changes(&old, &new).1);
}

#[test]
fn a_cause_of_fuzz_that_comes_and_goes_may_have_been_missed() {
    let old = fuzz(1, &[]);
    let mut new = fuzz(1, &["MPI_Bcast/hang when call=bcast"]);
    assert!(changes(&old, &new).1);
    set_tries(&mut new, "generated/1-0", 1, 3);
    assert_eq!(
        changes(&old, &new),
        ("generated/1-0=maybe-lucky".into(), false)
    );
}

#[test]
fn a_steady_cause_that_fuzz_met_by_chance_may_have_been_missed() {
    let mut new = fuzz(1, &["MPI_Bcast/hang when call=bcast"]);
    let tries = [Verdict::Hang, Verdict::Pass].into_iter().collect();
    result_mut(&mut new, "generated/1-0").unshrunk_tries = tries;
    assert!(!changes(&fuzz(1, &[]), &new).1);
}

#[test]
fn a_known_cause_that_was_shrunk_less_far_is_no_regression() {
    let old = fuzz(1, &["MPI_Bcast/hang when call=bcast size=empty"]);
    for (cause, is_red) in [
        ("MPI_Bcast/hang when call=bcast size=empty root=last", false),
        (
            "MPI_Scan/hang when call=bcast size=empty + call=scan",
            false,
        ),
        ("MPI_Bcast/crash when call=bcast size=empty", true),
        ("MPI_Bcast/hang when call=bcast", true),
        (
            "MPI_Bcast/hang when call=bcast + call=scan size=empty",
            true,
        ),
    ] {
        assert_eq!(changes(&old, &fuzz(1, &[cause])).1, is_red, "{cause}");
    }
}

#[test]
fn where_timing_decides_a_few_failures_in_a_row_prove_nothing() {
    // Five failures against one pass are luck with a chance of 1/6, and 6^-4 is below 1/1000.
    let is_red = |before: &str, ids: &str| {
        let all = |verdict| ids.replace(' ', &format!("={verdict} "));
        let mut new = run(&all("fail"));
        for id in ids.split_whitespace() {
            set_tries(&mut new, id, 0, 5);
        }
        changes(&run(&format!("{before} {}", all("pass"))), &new).1
    };
    assert!(!is_red("", "race1 race2 race3 "));
    assert!(is_red("", "race1 race2 race3 race4 "));
    assert!(!is_red("known=fail", "io/a "));
    assert!(is_red("", "io/a "));
    assert!(is_red("known=fail", "collectives/a "));
}

#[test]
fn a_cause_that_an_interrupted_hunt_lacks_is_no_regression() {
    let mut old = fuzz(1, &[]);
    old.complete = false;
    let found = changes(&old, &fuzz(1, &["new"]));
    assert_eq!(found, ("generated/1-0=added".into(), false));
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
    let waits = with_hold(&format!("{id}=pass"), &[]);
    let leaves = with_hold(&format!("{id}=pass"), &[0]);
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
    let mut old = fuzz(1, &["both", "gone"]);
    let new = fuzz(2, &["new", "both"]);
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
    assert!(Diff::new(&run("a=fail"), &run("a=unsupported")).is_err());
    assert!(Diff::new(&run("a=pass"), &fuzz(1, &[])).is_err());
}

#[test]
fn text() {
    let old = with_hold(
        "collectives/Alltoallv/zero@3=pass a=pass b=pass c=crash d=pass e=fail",
        &[],
    );
    let mut new = with_hold(
        "collectives/Alltoallv/zero@3=pass a=fail b=fail c=pass d=unsupported",
        &[0],
    );
    new.complete = false;
    new.libraries[0].library.release = "4.3.0".into();
    new.libraries[0].library.settings.wrapper = Some("valgrind -q".into());
    insta::assert_snapshot!(Diff::new(&old, &new).unwrap().to_string());
}

#[test]
fn a_race_of_a_known_cause_needs_many_earlier_passes_to_be_a_regression() {
    // Ten failures against eight passes would be luck once in 43,758, if tries were independent.
    let is_red = |before: &str, passes| {
        let mut old = run(&format!("{before} race=pass"));
        let mut new = run("race=fail");
        set_tries(&mut old, "race", passes, 0);
        set_tries(&mut new, "race", 0, 10);
        changes(&old, &new).1
    };
    assert!(!is_red("known=fail", 8));
    assert!(is_red("known=fail", 20));
    assert!(is_red("", 8));
}
