use crate::sample::*;
use mpiref_reports::*;
use std::path::Path;

fn parse(text: &str) -> Result<Baseline, String> {
    Baseline::parse(text, Path::new("b")).map_err(|error| error.to_string())
}

/// Goes through the text of the file, as every real use does.
fn updated(mut baseline: Baseline, run: &RunFile) -> Baseline {
    baseline.update(run);
    let read_back = parse(&baseline.to_string()).unwrap();
    assert_eq!(read_back, baseline);
    read_back
}

fn baseline_of(run: &RunFile) -> Baseline {
    updated(Baseline::default(), run)
}

/// `key=standing` for all libraries, sorted.
fn standings(baseline: &Baseline, run: &RunFile) -> String {
    let check = serde_json::to_value(baseline.check(run)).unwrap();
    let items = check["libraries"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|l| l["items"].as_array().unwrap());
    let mut items: Vec<_> = items
        .map(|item| format!("{}={}", item["key"], item["standing"]).replace('"', ""))
        .collect();
    items.sort();
    items.join(" ")
}

fn newer(run: RunFile) -> RunFile {
    RunFile {
        suite: "1.1.0".into(),
        ..run
    }
}

#[test]
fn each_kind_of_change_is_told_apart() {
    let baseline = baseline_of(&run(
        "a=pass b=pass c=fail d=fail e=fail f=flaky g=fail h=fail i=flaky",
    ));
    let mut now =
        run("a=fail b=flaky c=pass d=fail e=crash f=pass g=unsupported i=fail proposal=fail");
    set_cause(&mut now, "b", "another");
    assert_eq!(
        standings(&baseline, &now),
        "a=new b=new-intermittent c=fixed d=known e=changed f=intermittent g=not-judged h=not-run i=intermittent"
    );
    assert_eq!(baseline.check(&now).regressions(), 2);
    assert!(!baseline.check(&run("c=pass d=hang f=fail")).is_red());
}

#[test]
fn upgrading_mpiref_is_not_red_but_a_regression_at_the_same_time_is() {
    let baseline = baseline_of(&run("a=pass b=pass"));
    let mut now = newer(run("a=pass b=fail c=fail"));
    assert_eq!(standings(&baseline, &now), "b=new c=added");
    now.scenarios.get_mut("b").unwrap().source += "MPI_Barrier(MPI_COMM_WORLD)";
    assert_eq!(standings(&baseline, &now), "b=added c=added");
    assert!(!baseline.check(&now).is_red());
    // The same mpiref has added nothing.
    assert_eq!(standings(&baseline, &run("c=fail")), "c=new");
}

#[test]
fn a_partial_update_by_a_newer_mpiref_remembers_just_what_it_ran() {
    let part = RunFile {
        selection: vec!["io".into()],
        ..newer(run("c=pass"))
    };
    let baseline = updated(baseline_of(&run("a=pass")), &part);
    assert_eq!(
        standings(&baseline, &newer(run("a=fail c=fail d=fail"))),
        "a=new c=new d=added"
    );
    let baseline = updated(baseline, &newer(run("a=pass c=pass d=pass")));
    assert_eq!(standings(&baseline, &newer(run("d=fail"))), "d=new");
    assert!(!baseline.to_string().contains("1.0.0"));
}

#[test]
fn ten_thousand_scenarios_take_few_lines_and_none_is_forgotten() {
    let results = |range: std::ops::Range<u32>, word| {
        range
            .map(|n| format!("io/view/v{}@{}={word} ", n / 5, n % 5))
            .collect::<String>()
    };
    let baseline = baseline_of(&run(&results(0..10_000, "pass")));
    let text = baseline.to_string();
    // log2(2^28 / 10,000) + 1.5 bits each, at 6 bits a character, is 27,000 characters. There
    // are two indexes: of the scenarios that ran, and of those that the library supported.
    assert!(
        text.lines().count() < 10 && text.len() < 2 * 28_000,
        "{} bytes",
        text.len()
    );
    assert_eq!(
        baseline
            .check(&newer(run(&results(0..10_000, "fail"))))
            .regressions(),
        10_000
    );
    // 28-bit hashes: 0.4 false matches are expected.
    assert!(
        baseline
            .check(&newer(run(&results(10_000..20_000, "fail"))))
            .regressions()
            <= 3
    );
}

const ANNOTATED: &str = "\
# Kept by the release team.
mpiref-baseline 1

library mpich
release mpich 4.0.2
suite 1.0.0
# Since the first release.
fail  a
      link https://example.org/issues/1#top
      reason the count is truncated to \"int\"
crash b intermittent
hang  c
fail  cause \"two words\"
";

#[test]
fn an_update_keeps_notes_causes_and_intermittent_entries() {
    let text = updated(parse(ANNOTATED).unwrap(), &run("a=crash b=pass c=pass")).to_string();
    let expected = ANNOTATED
        .replace("fail  a", "crash a")
        .replace("hang  c\n", "");
    assert!(text.starts_with(&expected), "{text}");
}

#[test]
fn only_a_whole_run_drops_entries_that_are_absent() {
    let whole = run("z=pass a=unsupported");
    let partial = [
        RunFile {
            complete: false,
            ..whole.clone()
        },
        RunFile {
            shards: Some(Shards::one(1, 2)),
            ..whole.clone()
        },
        RunFile {
            selection: vec!["z".into()],
            ..whole.clone()
        },
    ];
    for run in partial {
        assert!(
            updated(parse(ANNOTATED).unwrap(), &run)
                .to_string()
                .starts_with(ANNOTATED)
        );
    }
    let text = updated(parse(ANNOTATED).unwrap(), &whole).to_string();
    assert!(
        text.contains("fail  a\n") && !text.contains("hang  c"),
        "{text}"
    );
}

#[test]
fn fuzz_goes_by_cause_in_the_same_file() {
    let baseline = updated(baseline_of(&run("a=fail")), &fuzz(1, &["x", "y"]));
    let later = fuzz(2, &["z", "x"]);
    assert_eq!(standings(&baseline, &later), "x=known y=not-run z=new");
    let baseline = updated(baseline, &later);
    assert_eq!(
        baseline.causes(&later.libraries[0].library, &later),
        ["x", "y", "z"]
    );
    assert_eq!(standings(&baseline, &run("a=fail")), "a=known");
}

#[test]
fn libraries_and_forced_settings_do_not_excuse_each_other() {
    let mut forced = library("mpich", "4.0.2");
    forced.settings.forced = Some("ALGORITHM=ring".into());
    let three = |a, b, c| {
        with(
            with(run(a), library("openmpi", "4.1.4"), b),
            forced.clone(),
            c,
        )
    };
    let baseline = baseline_of(&three("a=fail", "b=fail", "c=fail"));
    assert!(
        !baseline
            .check(&three("a=fail", "b=fail", "c=fail"))
            .is_red()
    );
    assert_eq!(
        baseline
            .check(&three("c=fail", "a=fail", "b=fail"))
            .regressions(),
        3
    );
    let baseline = updated(baseline, &run("a=pass"));
    assert!(
        !baseline
            .check(&three("a=pass", "b=fail", "c=fail"))
            .is_red()
    );
}

#[test]
fn a_setting_that_a_newer_mpiref_sweeps_is_not_red() {
    let swept = |name: &str, results| {
        let mut forced = library("mpich", "4.0.2");
        forced.settings.forced = Some(name.into());
        with(run("a=pass"), forced, results)
    };
    let baseline = baseline_of(&swept("old", "a=pass"));
    let standing = |run| standings(&baseline, &run);
    assert_eq!(standing(newer(swept("further", "a=fail"))), "a=added");
    assert_eq!(standing(newer(swept("old", "a=fail"))), "a=new");
    // With the same mpiref it is the library that has the new setting.
    assert_eq!(standing(swept("further", "a=fail")), "a=new");
    let unswept = baseline_of(&run("a=pass"));
    assert!(unswept.check(&newer(swept("old", "a=fail"))).is_red());
}

#[test]
fn a_build_is_held_to_its_family_wherever_it_is_installed() {
    let at = |name: &str, release, results| {
        with(
            empty(Command::Run),
            Library {
                name: name.into(),
                ..library("mpich", release)
            },
            results,
        )
    };
    let baseline = baseline_of(&at("mpich-4.0.2", "4.0.2", "a=fail"));
    assert_eq!(
        standings(&baseline, &at("/job/1", "5.0a1", "a=fail")),
        "a=known"
    );
    let baseline = updated(baseline, &at("/job/1", "5.0a1", "a=pass b=fail"));
    assert_eq!(
        standings(&baseline, &at("/job/2", "5.0a2", "a=fail b=fail")),
        "a=new b=known"
    );
    assert!(!baseline.to_string().contains("/job"));
    // A named library gets a section of its own.
    let baseline = updated(baseline, &at("mpich-3.4", "3.4", "c=fail"));
    assert_eq!(
        standings(&baseline, &at("/job/3", "5.0a1", "b=fail c=fail")),
        "b=known c=new"
    );
}

#[test]
fn any_text_survives_as_a_name() {
    for run in [awkward(), run("cause=fail intermittent=fail #=fail")] {
        assert!(!baseline_of(&run).check(&run).is_red());
    }
}

#[test]
fn bom_crlf_tabs_and_blank_lines_change_nothing() {
    let saved = ANNOTATED.replace("      ", "\t").replace('\n', " \r\n\r\n");
    assert_eq!(parse(&format!("\u{feff}{saved}")), parse(ANNOTATED));
}

#[test]
fn mistakes_are_reported_with_line_and_column() {
    let head = "mpiref-baseline 1\nlibrary x\n";
    for (text, expected) in [
        ("{}".to_owned(), "b:1:1: not a baseline"),
        (
            "mpiref-baseline 2".into(),
            "b:1:17: written by a newer mpiref",
        ),
        (
            "mpiref-baseline 1\nfail a".into(),
            "b:2:1: a `library NAME` line",
        ),
        (format!("{head}  fial a"), "b:3:3: unknown keyword \"fial\""),
        (format!("{head}fail"), "b:3:5: expected a scenario id"),
        (format!("{head}fail é oops"), "b:3:8: unexpected text"),
        (format!("{head}fail \"a"), "b:3:6: this quoted text"),
        (
            format!("{head}fail a\nhang a"),
            "b:4:6: \"a\" is listed twice",
        ),
        (
            format!("{head}reason x"),
            "b:3:1: a link or reason must follow",
        ),
        (
            format!("{head}<<<<<<< HEAD"),
            "b:3:1: an unresolved merge conflict",
        ),
        (
            format!("{head}index 1 99999999999 AAAA"),
            "b:3:21: this index is damaged",
        ),
    ] {
        let message = parse(&text).unwrap_err();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn a_flicker_of_a_known_cause_is_not_red_but_a_steady_failure_is() {
    let baseline = baseline_of(&run("a=fail b=pass"));
    // The listed scenario need not fail this time, or even run.
    assert_eq!(standings(&baseline, &run("b=flaky")), "a=not-run b=flicker");
    assert!(!baseline.check(&run("b=flaky")).is_red());
    let steady = run("b=fail");
    assert!(baseline.check(&steady).is_red());
    assert_eq!(
        baseline.possible_flickers(&steady, &steady.libraries[0]),
        ["b"]
    );
    // A cause is known only as long as an entry has it.
    let fixed = updated(baseline, &run("a=pass b=pass"));
    assert_eq!(standings(&fixed, &run("b=flaky")), "b=new-intermittent");
}

#[test]
fn a_baseline_without_causes_learns_them_from_the_run() {
    let baseline = parse(ANNOTATED).unwrap();
    assert!(!baseline.check(&run("a=fail z=flaky")).is_red());
    assert!(baseline.check(&run("a=pass z=flaky")).is_red());
}

#[test]
fn a_failure_that_never_came_back_is_shown_but_not_red() {
    let baseline = baseline_of(&run("a=pass"));
    let mut now = run("a=fail");
    set_tries(&mut now, "a", 44, 1);
    assert_eq!(standings(&baseline, &now), "a=seen-once");
    assert!(summary(&now, Some(&baseline.check(&now))).starts_with("FAIL a"));
    set_tries(&mut now, "a", 43, 2);
    assert!(baseline.check(&now).is_red());
}

#[test]
fn a_pass_that_is_now_unsupported_is_red_in_every_format() {
    let baseline = baseline_of(&run("a=pass b=unsupported c=fail z=pass"));
    let now = [run(
        "a=unsupported b=unsupported c=unsupported d=unsupported z=pass",
    )];
    assert_eq!(
        standings(&baseline, &now[0]),
        "a=no-longer-supported c=not-judged"
    );
    let check = baseline.check(&now[0]);
    assert!(check.is_red());
    assert!(
        check
            .to_string()
            .ends_with("no longer supports 1 scenario that passed.\n")
    );
    assert!(junit(&now, Some(&baseline)).contains("failures=\"1\""));
    let text = markdown(&now, Some(&baseline));
    assert!(text.contains("now unsupported") && !text.contains("No new failures"));
    assert!(!updated(baseline, &now[0]).check(&now[0]).is_red());
}

#[test]
fn what_another_library_supports_does_not_count() {
    let both = with(run("a=pass"), library("openmpi", "4.1.4"), "z=pass");
    let now = with(
        empty(Command::Run),
        library("openmpi", "4.1.4"),
        "a=unsupported z=pass",
    );
    assert!(!baseline_of(&both).check(&now).is_red());
}

#[test]
fn a_baseline_that_does_not_record_support_says_so() {
    let check = parse(ANNOTATED)
        .unwrap()
        .check(&run("y=unsupported z=pass"));
    assert!(!check.is_red());
    assert!(check.to_string().contains("1 unsupported; the baseline"));
}

#[test]
fn text_that_is_not_utf8_is_reported_with_line_and_column() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let latin1 = b"mpiref-baseline 1\r\nlibrary x\r\n# caf\xe9\r\n";
    let utf16 = b"\xff\xfem\0";
    for (bytes, place) in [(&latin1[..], ":3:6:"), (utf16, ":1:1:")] {
        std::fs::write(&file, bytes).unwrap();
        let message = Baseline::read(file.path()).unwrap_err().to_string();
        assert!(
            message.contains(&format!("{place} this is not UTF-8")),
            "{message}"
        );
    }
}
