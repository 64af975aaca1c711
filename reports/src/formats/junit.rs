//! JUnit XML, in the subset that both GitLab and Jenkins read.

use std::fmt;

use maud::{Markup, html};

use super::fields::{write_facts, write_field, write_finding, write_record, write_result};
use super::table::{Column, Panel, columns, panels};
use crate::baseline::{Baseline, Item};
use crate::result::{ScenarioResult, Verdict};
use crate::run::{Command, RunFile};
use crate::text::{one_line, printable, render};
use crate::triage::{Cause, Entry, Explained, Failed};

struct TestCase {
    group: String,
    name: String,
    status: TestResult,
    message: String,
    details: String,
}

#[derive(Clone, Copy, PartialEq)]
enum TestResult {
    Passed,
    Failure(Verdict),
    /// The run itself went wrong.
    Error,
    Skipped,
}

/// A test suite for each library and a test case for each scenario, or each cause of `fuzz`.
///
/// Failures come first, worst cause first. Whatever neither passed nor counts against the library is skipped. With a baseline,
/// so is every failure that is not a regression.
pub fn junit(runs: &[RunFile], baseline: Option<&Baseline>) -> String {
    let columns = columns(runs);
    let mut suites = Vec::new();
    for panel in panels(runs, baseline) {
        for entry in &panel.triage.entries {
            suites.push((&columns[panel.column(entry.index)], cases(&panel, entry)));
        }
    }
    let all: Vec<_> = suites.iter().flat_map(|(_, cases)| cases).collect();
    let (failures, errors, _) = tally(all.iter().copied());
    let document = html! {
        testsuites name="mpiref" tests=(all.len()) failures=(failures) errors=(errors) {
            "\n"
            @for (column, cases) in &suites { (suite(column, cases)) "\n" }
        }
    };
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n",
        document.into_string()
    )
}

/// Failures, errors and skipped cases.
fn tally<'a>(cases: impl Iterator<Item = &'a TestCase>) -> (usize, usize, usize) {
    cases.fold((0, 0, 0), |(failures, errors, skipped), case| {
        match case.status {
            TestResult::Passed => (failures, errors, skipped),
            TestResult::Failure(_) => (failures + 1, errors, skipped),
            TestResult::Error => (failures, errors + 1, skipped),
            TestResult::Skipped => (failures, errors, skipped + 1),
        }
    })
}

fn suite(column: &Column, cases: &[TestCase]) -> Markup {
    let (failures, errors, skipped) = tally(cases.iter());
    // Jenkins splits a class name at its last dot into a package and a class.
    let class = |group: &str| {
        format!(
            "{}.{}",
            column.label.replace('.', "_"),
            group.replace('.', "_")
        )
    };
    html! {
        testsuite name=(column.label) tests=(cases.len()) failures=(failures) errors=(errors) skipped=(skipped) {
            "\n"
            properties {
                @for (name, value) in column.facts() { property name=(name) value=(value) {} }
            }
            "\n"
            @for case in cases {
                testcase classname=(class(&case.group)) name=(one_line(&case.name)) {
                    @let message = one_line(&case.message);
                    @match case.status {
                        TestResult::Passed => {}
                        TestResult::Failure(verdict) => failure type=(verdict) message=(message) { (case.details) },
                        TestResult::Error => error type="incomplete" message=(message) { (message) },
                        TestResult::Skipped => skipped message=(message) { (case.details) },
                    }
                }
                "\n"
            }
        }
    }
}

fn cases(panel: &Panel, entry: &Entry) -> Vec<TestCase> {
    let Panel { run, triage, .. } = panel;
    let mut cases = Vec::new();
    if !run.complete {
        let message = "the run was interrupted";
        cases.push(TestCase::of_run(
            "the run finished",
            TestResult::Error,
            message,
        ));
    }
    let case = |id: &str, result: &ScenarioResult, (status, message), details| TestCase {
        group: (run.scenarios.get(id).map(|it| it.chapter_name())).unwrap_or_default(),
        name: match run.command {
            Command::Run => id.into(),
            Command::Fuzz => result.cause(),
        },
        status,
        message,
        details,
    };
    for (place, cause) in triage.causes.iter().enumerate() {
        let rank = format!("cause {} of {}", place + 1, triage.causes.len());
        let facts = cause.facts();
        for failed in cause.failures.iter().filter(|it| it.entry == entry.index) {
            let details = render(|out| {
                write_details(out, cause, &rank, failed)?;
                write_facts(out, facts.clone())
            });
            cases.push(case(failed.id, failed.result, outcome(failed), details));
        }
    }
    if entry.index == triage.entries[0].index {
        cases.extend(triage.explained.iter().map(TestCase::explained));
    }
    if run.command == Command::Fuzz && run.counts(entry.library).get(Verdict::Pass) > 0 {
        let name = "generated programs that passed";
        cases.push(TestCase::of_run(name, TestResult::Passed, ""));
    }
    let items = entry.items_by_scenario();
    for (id, result) in &entry.library.results {
        let verdict = result.verdict;
        let outcome = if run.is_proposal(id) {
            let message = format!("a proposal, which does not count: {verdict}");
            (TestResult::Skipped, message)
        } else if verdict.is_finding() {
            continue;
        } else {
            other_outcome(result, items.get(id.as_str()).copied())
        };
        cases.push(case(id, result, outcome, String::new()));
    }
    cases
}

impl TestCase {
    fn of_run(name: &str, status: TestResult, message: &str) -> Self {
        TestCase {
            group: "run".into(),
            name: name.into(),
            status,
            message: message.into(),
            details: String::new(),
        }
    }

    fn explained(explained: &Explained) -> Self {
        let name = format!("explained by {}", explained.name);
        let details = |finding| render(|out| write_finding(out, finding));
        TestCase {
            details: explained.finding.map(details).unwrap_or_default(),
            ..TestCase::of_run(&name, TestResult::Skipped, &explained.status())
        }
    }
}

fn write_details(out: &mut String, cause: &Cause, rank: &str, failed: &Failed) -> fmt::Result {
    write_field(out, "harm", &format!("{} ({rank})", cause.severity()))?;
    write_record(out, failed)?;
    write_result(out, failed.result, usize::MAX)?;
    match failed.command() {
        Some(command) => write_field(out, "rerun", &printable(&command)),
        None => Ok(()),
    }
}

fn outcome(failed: &Failed) -> (TestResult, String) {
    let notes = failed.notes().unwrap_or_default();
    let message = format!("{}: {} {notes}", failed.status(), failed.result.message());
    if failed.item.is_none() || failed.is_regression() {
        (TestResult::Failure(failed.result.verdict), message)
    } else {
        (TestResult::Skipped, message)
    }
}

/// For what is no failure, crash or hang.
fn other_outcome(result: &ScenarioResult, item: Option<&Item>) -> (TestResult, String) {
    let verdict = result.verdict;
    let message = result.message();
    match item {
        Some(item) if item.standing.is_regression() => (TestResult::Failure(verdict), message),
        _ if verdict == Verdict::Pass => (TestResult::Passed, message),
        _ if result.failure.is_none() => (TestResult::Skipped, message),
        _ => (TestResult::Skipped, format!("{verdict}: {message}")),
    }
}
