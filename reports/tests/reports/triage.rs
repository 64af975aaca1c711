//! What the formats say of each failure, and the order and joining of causes.

use crate::sample::*;
use mpiref_reports::*;
use std::slice;

/// The scenario that the terminal shows for each cause, in order.
fn order(run: &RunFile) -> String {
    let text = summary(run, None);
    let headings = text.lines().filter_map(|line| {
        let (verdict, rest) = line.split_once(' ')?;
        ["FAIL", "CRASH", "HANG"]
            .contains(&verdict)
            .then(|| rest.split(' ').next())?
    });
    headings.collect::<Vec<_>>().join(" ")
}

/// The run with a cause of its own for each failure.
fn apart(mut run: RunFile) -> RunFile {
    for (id, result) in run.libraries.iter_mut().flat_map(|it| &mut it.results) {
        if let Some(failure) = &mut result.failure {
            failure.cause = format!("{id}/wrong-value");
        }
    }
    run
}

fn in_every_format(run: &RunFile, baseline: Option<&Baseline>) -> [String; 4] {
    let runs = slice::from_ref(run);
    [
        summary(run, baseline.map(|it| it.check(run)).as_ref()),
        markdown(runs, baseline),
        junit(runs, baseline),
        html(runs, baseline),
    ]
}

fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        let found = rest.split_once(part);
        (_, rest) = found.unwrap_or_else(|| panic!("{part} is missing or out of order in {text}"));
    }
}

#[test]
fn causes_come_by_harm_then_likelihood_then_setting() {
    let mut forced = library("mpich", "4.0.2");
    forced.settings.forced = Some("algorithm=3".into());
    let run = run(
        "a-error=fail b-crash=crash c-hang=hang d-exotic=fail e-unusual=fail f-ordinary=fail g-new=fail",
    );
    let mut run = apart(with(run, forced, "a-forced=fail g-new=fail"));
    set_cause(
        &mut run,
        "a-error",
        "MPI_Gather/gather.data/error when call=gather",
    );
    record(&mut run, "d-exotic", "exotic", None).likelihood = Likelihood::Exotic;
    record(&mut run, "e-unusual", "unusual", None).likelihood = Likelihood::Unusual;
    record(&mut run, "f-ordinary", "ordinary", None);
    let by_default = run.libraries[1].results.get_mut("g-new").unwrap();
    by_default.failure.as_mut().unwrap().with_defaults = Some(true);

    let ranked = "g-new f-ordinary e-unusual d-exotic a-forced c-hang b-crash a-error";
    assert_eq!(order(&run), ranked);
    let ranked: Vec<_> = ranked.split(' ').collect();
    let [_, markdown, junit, _] = in_every_format(&run, None);
    assert_in_order(markdown.split_once("#### 1.").unwrap().1, &ranked);
    // JUnit has a suite for each setting.
    assert_in_order(
        &junit,
        &[&ranked[..4], &ranked[5..], &["a-forced", "cause 5 of 8"]].concat(),
    );
}

#[test]
fn the_harm_is_that_of_the_try_that_was_kept_whatever_the_key_says() {
    let mut run = fuzz(1, &["MPI_Scan/sync.progress/hang when call=scan"]);
    failure_mut(&mut run, "generated/1-0").allowed = Some("MPI_SUCCESS".into());
    assert!(summary(&run, None).contains("harm     error"));
}

#[test]
fn every_format_says_what_is_known_of_each_failure() {
    let mut baseline = Baseline::default();
    baseline.update(&run("listed=fail"));
    let mut run = apart(run("alike=fail fresh=fail listed=fail same=fail"));
    record(&mut run, "same", "stale", None);
    record(&mut run, "alike", "torn", Some("another scenario"));
    for text in in_every_format(&run, Some(&baseline)) {
        for part in [
            "not in the baseline; recorded finding stale",
            "Text of stale.",
            "mpich 3.3.2, 4.0.2",
            "https://example.org/stale",
            "new, not in the baseline; only resembles the finding torn (another scenario)",
        ] {
            assert!(text.contains(part), "{part} is not in {text}");
        }
        assert!(!text.contains("recorded finding torn"), "{text}");
    }
    let xml = junit(&[run], Some(&baseline));
    assert_in_order(
        &xml,
        &[
            "\"fresh\"",
            "message=\"new, not",
            "\"listed\"",
            "message=\"in the baseline",
        ],
    );
}

#[test]
fn every_format_names_the_source_and_tells_proved_from_read() {
    let mistake = |library: &str, source: &str, proved| Mistake {
        library: library.into(),
        source: source.into(),
        revision: "main 0123abcd".into(),
        proved,
    };
    let mut run = run("same=fail");
    let finding = record(&mut run, "same", "stale", None);
    finding.mistakes = vec![
        mistake("mpich", "src/ring.c: pass_on", true),
        mistake("openmpi", "coll/tree.c: <script>descend", false),
    ];
    let tried = OnMain {
        commit: "0123abcd".into(),
        result: MainResult::Affected,
    };
    finding.main.insert("mpich".into(), tried);
    let formats = in_every_format(&run, None);
    let issue = issue(slice::from_ref(&run), None, None).unwrap();
    for text in formats.iter().chain([&issue]) {
        let parts = [
            "src/ring.c: pass_on",
            "(mpich main 0123abcd, proved by a change there)",
            "coll/tree.c: ",
            "(openmpi main 0123abcd, only read)",
        ];
        assert_in_order(text, &parts);
    }
    for text in &formats {
        assert!(text.contains("mpich has it at 0123abcd"), "{text}");
    }
    for markup in &formats[1..] {
        assert!(!markup.contains("<script>descend"), "{markup}");
    }
    let json = serde_json::to_value(&run).unwrap();
    let stored = &json["recorded_findings"]["stale"];
    assert_eq!(stored["mistakes"][0]["source"], "src/ring.c: pass_on");
    assert_eq!(stored["mistakes"][1]["proved"], false);
    assert_eq!(stored["main"]["mpich"]["result"], "affected");
}

#[test]
fn joined_findings_are_one_cause_and_a_likeness_hides_nothing_new() {
    let mut run = apart(run("alike=fail first=fail joined=hang"));
    record(&mut run, "first", "first", None);
    record(&mut run, "joined", "second", None).joined = Some("first".into());
    record(&mut run, "alike", "first", Some("another scenario"));
    assert_eq!(order(&run), "first");
    let text = summary(&run, None);
    assert_in_order(
        &text,
        &[
            "alike: new; only",
            "joined: recorded finding second",
            "Text of second.",
        ],
    );

    let mut new = result_mut(&mut run, "alike").clone();
    new.recorded = None;
    run.scenarios.insert("new".into(), scenario("new"));
    run.libraries[0].results.insert("new".into(), new);
    assert_eq!(order(&run), "alike first");
}

#[test]
fn crashes_are_joined_by_their_innermost_named_frames() {
    let crashes = [
        (
            "a",
            "libc:memcpy poison:free pack copy start ring PMPI_Gather",
        ),
        (
            "b",
            "libc:abort MPIR_Assert_fail pack 7 copy start tree PMPI_Scatter",
        ),
        ("c", "libc:memcpy pack copy wait PMPI_Gather"),
        // Without names, the procedure alone says nothing, and the addresses decide.
        ("d", "1 2 PMPI_Wait"),
        ("e", "1 3 PMPI_Wait"),
        ("f", "1 2 PMPI_Test"),
        ("g", "libc:free PMPI_Wait"),
        ("h", "libc:free PMPI_Wait"),
        // Any fault that damages the heap may show here.
        ("i", "libc:abort libc:malloc pack copy start PMPI_Gather"),
    ];
    let mut run = apart(run(&crashes.map(|(id, _)| format!("{id}=crash ")).concat()));
    for (id, frames) in crashes {
        failure_mut(&mut run, id).stacks = vec![stack(&[0], frames)];
    }
    assert_eq!(order(&run), "a d c e g h i");
    for text in in_every_format(&run, None) {
        assert_in_order(&text, &["b/wrong-value", "the same innermost frames"]);
    }
}

#[test]
fn frames_come_before_the_output_and_warnings_hide_no_backtrace() {
    let mut run = run("a=hang");
    let failure = failure_mut(&mut run, "a");
    failure.algorithm = Some("binomial tree".into());
    failure.stacks = vec![stack(&[0, 1, 2, 5], "progress wait"), stack(&[3], "9 send")];
    failure.stacks[1].frames[1].file = Some("send.c".into());
    failure.stacks[1].frames[1].line = Some(41);
    let warnings = "tcp: no route\n".repeat(60);
    failure.output = format!("{warnings}*** Process received signal ***\n{warnings}");
    let [terminal, markdown, junit, _] = in_every_format(&run, None);
    for text in [
        terminal,
        markdown,
        junit,
        issue(&[run], None, None).unwrap(),
    ] {
        let parts = [
            "binomial tree",
            "ranks 0-2, 5 in MPI_Gather(send)",
            "#0 progress (libmpi.so.6+0x10)",
            "rank 3 in",
            "#0 libmpi.so.6+0x9",
            "#1 send (send.c:41)",
            "received signal",
        ];
        assert_in_order(&text, &parts);
    }
}

#[test]
fn what_fuzz_lays_to_a_finding_is_that_finding_only_with_its_symptom() {
    let mut run = fuzz(1, &["x"]);
    record(&mut run, "generated/1-0", "stale", None);
    run.libraries[0].results.clear();
    let totals = run.libraries[0].fuzz.as_mut().unwrap();
    totals.explained.insert("stale".into(), 5);
    totals.recognized.insert("stale".into(), 2);
    for text in in_every_format(&run, None) {
        for part in [
            "recorded finding stale, in 2 programs; only resembles it",
            "in 3 more",
            "Text of stale.",
        ] {
            assert!(text.contains(part), "{part} is not in {text}");
        }
    }
}

#[test]
fn a_new_cause_is_shown_in_full_behind_any_number_of_recorded_ones() {
    let recorded: String = (0..30).map(|n| format!("s{n}=fail ")).collect();
    let mut run = apart(run(&format!("{recorded} new=crash")));
    for id in (0..30).map(|n| format!("s{n}")) {
        record(&mut run, &id, &id, None);
    }
    assert!(order(&run).ends_with(" new"));
    let text = summary(&run, None);
    assert_eq!(text.matches("recorded finding s").count(), 30);
    assert!(text.contains("(31 causes: 1 new, 30 recorded)"), "{text}");
}

#[test]
fn a_regression_that_is_on_record_says_so() {
    let mut new = run("a=fail");
    record(&mut new, "a", "stale", None);
    let text = Diff::new(&run("a=pass"), &new).unwrap().to_string();
    assert_in_order(
        &text,
        &["recorded finding stale", "https://example.org/stale"],
    );
}
