//! JUnit XML, in the subset that both GitLab and Jenkins read.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::table::{Column, columns};
use crate::baseline::{Baseline, Item};
use crate::formats::terminal::{write_field, write_result};
use crate::result::{ScenarioResult, Verdict};
use crate::run::{Command, RunFile};
use crate::text::{one_line, printable, render};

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
/// Whatever neither passed nor counts against the library is skipped. With a baseline,
/// so is every failure that is not a regression.
pub fn junit(runs: &[RunFile], baseline: Option<&Baseline>) -> String {
    let columns = columns(runs);
    let suites: Vec<_> = columns
        .iter()
        .map(|column| (column, cases(column, baseline)))
        .collect();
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
                        TestResult::Skipped => skipped message=(message) {},
                    }
                }
                "\n"
            }
        }
    }
}

fn cases(column: &Column, baseline: Option<&Baseline>) -> Vec<TestCase> {
    let Column { run, library, .. } = column;
    let check = baseline.map(|baseline| baseline.check_library(run, library));
    let items = check.iter().flat_map(|check| &check.items);
    let standings: BTreeMap<_, _> = items
        .filter_map(|item| Some((item.scenario.as_deref()?, item)))
        .collect();
    let of_run = |name: &str, status, message: &str| TestCase {
        group: "run".into(),
        name: name.into(),
        status,
        message: message.into(),
        details: String::new(),
    };
    let mut cases = Vec::new();
    if !run.complete {
        cases.push(of_run(
            "the run finished",
            TestResult::Error,
            "the run was interrupted",
        ));
    }
    if run.command == Command::Fuzz && run.counts(library).get(Verdict::Pass) > 0 {
        cases.push(of_run(
            "generated programs that passed",
            TestResult::Passed,
            "",
        ));
    }
    for (id, result) in &library.results {
        let (status, message) = status(
            result,
            run.is_proposal(id),
            standings.get(id.as_str()).copied(),
        );
        let details = render(|out| match status {
            TestResult::Failure(_) => {
                write_result(out, result, usize::MAX)?;
                match library.library.command_for(id, result) {
                    Some(command) => write_field(out, "rerun", &printable(&command)),
                    None => Ok(()),
                }
            }
            _ => Ok(()),
        });
        let group = run
            .scenarios
            .get(id)
            .map(|s| s.chapter_name())
            .unwrap_or_default();
        let name = if run.command == Command::Fuzz {
            result.cause()
        } else {
            id.clone()
        };
        cases.push(TestCase {
            group,
            name,
            status,
            message,
            details,
        });
    }
    cases
}

fn status(result: &ScenarioResult, proposal: bool, item: Option<&Item>) -> (TestResult, String) {
    let verdict = result.verdict;
    let message = result.message();
    match item {
        _ if proposal => (
            TestResult::Skipped,
            format!("a proposal, which does not count: {verdict}"),
        ),
        Some(item) if item.standing.is_regression() => (TestResult::Failure(verdict), message),
        _ if verdict == Verdict::Pass => (TestResult::Passed, message),
        _ if !verdict.is_finding() && result.failure.is_none() => (TestResult::Skipped, message),
        _ if !verdict.is_finding() => (TestResult::Skipped, format!("{verdict}: {message}")),
        Some(item) => {
            let notes = [&item.reasons[..], &item.links[..]].concat().join(" ");
            (
                TestResult::Skipped,
                format!("{}: {message} {notes}", item.standing.description()),
            )
        }
        None => (TestResult::Failure(verdict), message),
    }
}
