use crate::sample::*;
use mpiref_reports::*;
use pulldown_cmark::{Event, Options, Parser, Tag};

/// How `AWKWARD` begins, which every format must show unchanged.
const MARKUP: &str =
    "</script><img src=x onerror=\"document.title='ran'\"> ]]> &amp; <!-- ``` | **b** [l](x)";

fn two_libraries() -> RunFile {
    let first = run(
        "collectives/Gather/a@3=fail collectives/Gather/b@3=flaky collectives/Bcast/c@2=pass io/d@1=unsupported io/proposal@2=fail",
    );
    with(
        first,
        library("openmpi", "4.1.4"),
        "collectives/Gather/a@3=pass collectives/Bcast/c@2=disputed io/d@1=pass",
    )
}

fn has_control_characters(text: &str) -> bool {
    text.chars().any(|c| c.is_control() && c != '\n')
}

/// `name=element` for each test case.
fn cases(xml: &str) -> String {
    let document = roxmltree::Document::parse(xml).unwrap();
    for suite in document
        .descendants()
        .filter(|node| node.has_tag_name("testsuite"))
    {
        for (attribute, tag) in [
            ("tests", "testcase"),
            ("failures", "failure"),
            ("errors", "error"),
            ("skipped", "skipped"),
        ] {
            let count = suite
                .descendants()
                .filter(|node| node.has_tag_name(tag))
                .count();
            assert_eq!(suite.attribute(attribute).unwrap(), count.to_string());
        }
    }
    let cases = document
        .descendants()
        .filter(|node| node.has_tag_name("testcase"))
        .map(|case| {
            let outcome = case
                .first_element_child()
                .map_or("ok", |child| child.tag_name().name());
            format!("{}={outcome}", case.attribute("name").unwrap())
        });
    cases.collect::<Vec<_>>().join(" ")
}

#[test]
fn terminal_text() {
    insta::assert_snapshot!(summary(&two_libraries(), None));
}

#[test]
fn markdown_text() {
    insta::assert_snapshot!(markdown(&[two_libraries()], None));
}

#[test]
fn matrix_counts_passes_among_the_judged() {
    let expected = "\
| Scenarios | mpich 4.0.2 | openmpi 4.1.4 |
|---|--:|--:|
| **all** | **1/3** ✗ | 2/2 |
| **collectives** | **1/3** ✗ | 1/1 |
| &emsp;Bcast | 1/1 | – |
| &emsp;Gather | **0/2** ✗ | 1/1 |
| **io** | – | 1/1 |
";
    let runs = [two_libraries()];
    assert!(matrix(&runs).starts_with(expected), "{}", matrix(&runs));
    let picture = svg(&runs);
    let document = roxmltree::Document::parse(&picture).unwrap();
    let texts: Vec<_> = document
        .descendants()
        .filter(|n| n.has_tag_name("text"))
        .filter_map(|n| n.text())
        .collect();
    assert_eq!(
        texts[..11].join("|"),
        "collectives|io|all|mpich 4.0.2|1 / 3|–|1 / 3|openmpi 4.1.4|1 / 1|1 / 1|2 / 2"
    );
}

#[test]
fn thousands_of_failures_stay_readable() {
    let mut run = run(&(0..3000).map(|n| format!("s{n}=fail ")).collect::<String>());
    let text = summary(&run, None);
    assert!(
        text.lines().count() < 20 && text.contains("and 2996 more"),
        "{text}"
    );
    for (id, result) in &mut run.libraries[0].results {
        result.failure.as_mut().unwrap().cause.clone_from(id);
    }
    let text = markdown(&[run], None);
    assert!(text.len() < 65_536 && text.contains("more causes left out"));
}

#[test]
fn junit_fails_only_what_counts() {
    let runs = [run(
        "a=pass b=fail c=crash d=unsupported e=disputed proposal=pass",
    )];
    assert_eq!(
        cases(&junit(&runs, None)),
        "b=failure c=failure a=ok d=skipped e=skipped proposal=skipped"
    );
    let interrupted = RunFile {
        complete: false,
        ..run("a=pass")
    };
    assert_eq!(
        cases(&junit(&[interrupted], None)),
        "the run finished=error a=ok"
    );
    assert_eq!(
        cases(&junit(&[fuzz(1, &["x"])], None)),
        "x=failure generated programs that passed=ok"
    );
}

#[test]
fn a_baseline_sets_known_failures_apart_in_each_format() {
    let mut baseline = Baseline::default();
    baseline.update(&run("known=fail"));
    let runs = [run("known=fail new=fail")];
    assert_eq!(
        cases(&junit(&runs, Some(&baseline))),
        "new=failure known=skipped"
    );
    for text in [
        markdown(&runs, Some(&baseline)),
        summary(&runs[0], Some(&baseline.check(&runs[0]))),
    ] {
        assert!(
            text.contains("About new")
                && !text.contains("About known")
                && text.contains(": in the baseline\n"),
            "{text}"
        );
    }
}

#[test]
fn text_stays_text_in_xml() {
    let runs = [awkward()];
    for (xml, tag) in [(junit(&runs, None), "failure"), (svg(&runs), "text")] {
        let document = roxmltree::Document::parse(&xml).unwrap();
        assert!(!document.descendants().any(|node| node.has_tag_name("img")));
        let node = document
            .descendants()
            .find(|node| node.has_tag_name(tag))
            .unwrap();
        assert!(node.text().unwrap().contains(MARKUP));
    }
}

#[test]
fn text_stays_text_in_markdown() {
    let runs = [awkward()];
    let report = issue(&runs, None, None).unwrap();
    for text in [markdown(&runs, None), matrix(&runs), report] {
        assert!(!has_control_characters(&text));
        let mut shown = String::new();
        for event in Parser::new_ext(&text, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
            match event {
                Event::Text(text) | Event::Code(text) => shown += &text,
                Event::Html(html) | Event::InlineHtml(html) => {
                    assert!(html.contains("details>") && !html.contains("img"), "{html}")
                }
                Event::Start(Tag::Link { dest_url, .. }) => panic!("a link to {dest_url}"),
                _ => {}
            }
        }
        assert_eq!(
            shown.matches(MARKUP).count(),
            text.matches("onerror").count()
        );
    }
}

#[test]
fn text_does_not_steer_a_terminal() {
    let run = awkward();
    let mut passing = awkward();
    result_mut(&mut passing, AWKWARD).verdict = Verdict::Pass;
    let check = Baseline::default().check(&run);
    for text in [
        summary(&run, Some(&check)),
        Diff::new(&passing, &run).unwrap().to_string(),
    ] {
        assert!(
            text.contains(MARKUP) && !has_control_characters(&text),
            "{text}"
        );
    }
}
