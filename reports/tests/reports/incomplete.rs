//! A report that does not have everything never says that all is well.

use crate::sample::*;
use mpiref_reports::*;

const ALL_IS_WELL: [&str; 4] = [
    "Nothing got worse",
    "no failures",
    "No failures",
    "No new failures",
];

fn assert_claims_nothing(text: &str) {
    for claim in ALL_IS_WELL {
        assert!(!text.contains(claim), "{text}");
    }
}

fn baseline_of(run: &RunFile) -> Baseline {
    let mut baseline = Baseline::default();
    baseline.update(run);
    baseline
}

#[test]
fn every_format_marks_an_interrupted_run() {
    let whole = run("a=pass b=pass");
    let baseline = baseline_of(&whole);
    for mut stopped in [run("a=pass"), run(""), empty(Command::Run)] {
        stopped.complete = false;
        let check = baseline.check(&stopped);
        let runs = [stopped];
        for (text, mark) in [
            (summary(&runs[0], None), "incomplete"),
            (summary(&runs[0], Some(&check)), "is not known"),
            (markdown(&runs, None), "is not known"),
            (markdown(&runs, Some(&baseline)), "is not known"),
            (junit(&runs, Some(&baseline)), "errors=\"1\""),
            (html(&runs, None), "an interrupted run or a shard"),
            (matrix(&runs), "(partial)"),
            (svg(&runs), "(partial)"),
        ] {
            assert!(text.contains(mark), "{text}");
            assert_claims_nothing(&text);
        }
    }
    let mut stopped = run("a=pass");
    stopped.complete = false;
    let diff = Diff::new(&whole, &stopped).unwrap();
    assert!(diff.to_string().ends_with("the run is incomplete.\n"));
    assert!(serde_json::to_value(&diff).unwrap()["doubt"].is_string());
}

#[test]
fn what_could_not_be_judged_is_not_called_well() {
    let baseline = baseline_of(&run("a=pass b=pass"));
    let now = run("a=pass b=inconclusive");
    let text = summary(&now, Some(&baseline.check(&now)));
    assert!(
        text.ends_with("1 scenario could not be judged.\n"),
        "{text}"
    );
    assert_claims_nothing(&text);
}

#[test]
fn markdown_that_is_cut_short_names_a_failure_in_the_last_library() {
    for settings in [150, 1500] {
        let mut sweep = empty(Command::Run);
        for number in 1..=settings {
            let mut forced = library(&format!("mpi{number}"), "4.0.2");
            forced.version = "configured with many options ".repeat(20);
            forced.settings.forced = Some(format!("algorithm{number}"));
            let results = if number < settings {
                "a=pass"
            } else {
                "a=fail"
            };
            sweep = with(sweep, forced, results);
        }
        let text = markdown(&[sweep], None);
        assert!(text.len() < 65_536 && text.contains("cut short"));
        assert!(text.contains("recv[2]"));
        let last = text.lines().last().unwrap();
        assert!(last.contains("Failing") && last.contains(&format!("algorithm{settings}")));
        assert_claims_nothing(&text);
    }
}
