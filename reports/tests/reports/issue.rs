//! Bug reports for the causes of a run.

use crate::sample::*;
use mpiref_reports::*;

fn two_causes() -> [RunFile; 1] {
    let mut run = run("c/Gather/a@3=crash c/Gather/b@3=crash c/Bcast/c@2=fail");
    for id in ["c/Gather/a@3", "c/Gather/b@3"] {
        set_cause(&mut run, id, "MPI_Gather/crash");
        failure_mut(&mut run, id).stacks = vec![stack(&[0], "copy gather")];
    }
    record(&mut run, "c/Bcast/c@2", "stale", None).joined = Some("first".into());
    [with(run, library("openmpi", "4.1.4"), "c/Bcast/c@2=hang")]
}

#[test]
fn of_a_new_cause() {
    insta::assert_snapshot!(issue(&two_causes(), Some("MPI_Gather/crash"), None).unwrap());
}

#[test]
fn a_cause_is_named_by_a_scenario_a_key_or_a_finding() {
    let runs = two_causes();
    let title = |wanted, library| {
        let text = issue(&runs, wanted, library).unwrap_or_else(|error| error.to_string());
        text.lines().next().unwrap().replace(['\\', '\u{2060}'], "")
    };
    for name in [
        "c/Bcast/c@2",
        "c/Bcast/c",
        "gather/wrong-element",
        "stale",
        "findings/first",
    ] {
        assert_eq!(title(Some(name), None), "# Title of stale");
    }
    assert_eq!(
        title(Some("c/Gather/b"), None),
        "# MPI_Gather: crash (About c/Gather/b@3)"
    );
    assert_eq!(
        title(None, Some("openmpi")),
        "# MPI_Gather: hang (About c/Bcast/c@2)"
    );
    assert!(title(None, None).starts_with("choose one of 3 causes"));
    assert!(title(Some("stale"), Some("openmpi")).starts_with("`stale` names no failure"));
    assert!(issue(&[run("a=pass")], None, None).is_err());
}

#[test]
fn a_failure_that_only_resembles_a_finding_does_not_take_its_words() {
    let mut run = run("a=fail");
    record(&mut run, "a", "stale", Some("another scenario"));
    let text = issue(&[run], None, None).unwrap();
    assert!(text.starts_with("# MPI_Gather: wrong data") && !text.contains("Text of stale"));
    assert!(text.contains("only resembles") && text.contains("<https://example.org/stale>"));
}
