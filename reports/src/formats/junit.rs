//! JUnit XML, in the subset that both GitLab and Jenkins read.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::table::{Column, columns};
use crate::baseline::{Baseline, Item};
use crate::result::{ScenarioResult, Verdict};
use crate::run::{Command, RunFile};
use crate::terminal::{write_field, write_result};
use crate::text::{one_line, printable, render};

struct Case {
    group: String,
    name: String,
    outcome: Outcome,
    message: String,
    details: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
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
fn tally<'a>(cases: impl Iterator<Item = &'a Case>) -> (usize, usize, usize) {
    cases.fold((0, 0, 0), |(failures, errors, skipped), case| {
        match case.outcome {
            Outcome::Passed => (failures, errors, skipped),
            Outcome::Failure(_) => (failures + 1, errors, skipped),
            Outcome::Error => (failures, errors + 1, skipped),
            Outcome::Skipped => (failures, errors, skipped + 1),
        }
    })
}

fn suite(column: &Column, cases: &[Case]) -> Markup {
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
                    @match case.outcome {
                        Outcome::Passed => {}
                        Outcome::Failure(verdict) => failure type=(verdict) message=(message) { (case.details) },
                        Outcome::Error => error type="incomplete" message=(message) { (message) },
                        Outcome::Skipped => skipped message=(message) {},
                    }
                }
                "\n"
            }
        }
    }
}

fn cases(column: &Column, baseline: Option<&Baseline>) -> Vec<Case> {
    let Column { run, library, .. } = column;
    let check = baseline.map(|baseline| baseline.check_library(run, library));
    let items = check.iter().flat_map(|check| &check.items);
    let excused: BTreeMap<_, _> = items
        .filter(|item| !item.standing.is_regression())
        .filter_map(|item| Some((item.scenario.as_deref()?, item)))
        .collect();
    let of_run = |name: &str, outcome, message: &str| Case {
        group: "run".into(),
        name: name.into(),
        outcome,
        message: message.into(),
        details: String::new(),
    };
    let mut cases = Vec::new();
    if !run.complete {
        cases.push(of_run(
            "the run finished",
            Outcome::Error,
            "the run was interrupted",
        ));
    }
    if run.command == Command::Fuzz && run.counts(library).get(Verdict::Pass) > 0 {
        cases.push(of_run(
            "generated programs that passed",
            Outcome::Passed,
            "",
        ));
    }
    for (id, result) in &library.results {
        let (outcome, message) = outcome(
            result,
            run.is_proposal(id),
            excused.get(id.as_str()).copied(),
        );
        let details = render(|out| match outcome {
            Outcome::Failure(_) => {
                write_result(out, result, usize::MAX)?;
                let command = library.library.command_for(id, result);
                command
                    .iter()
                    .try_for_each(|command| write_field(out, "rerun", &printable(command)))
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
        cases.push(Case {
            group,
            name,
            outcome,
            message,
            details,
        });
    }
    cases
}

fn outcome(result: &ScenarioResult, proposal: bool, excuse: Option<&Item>) -> (Outcome, String) {
    let (verdict, message) = (result.verdict, result.message());
    match excuse {
        _ if proposal => (
            Outcome::Skipped,
            format!("a proposal, which does not count: {verdict}"),
        ),
        _ if verdict == Verdict::Pass => (Outcome::Passed, message),
        _ if !verdict.is_finding() && result.failure.is_none() => (Outcome::Skipped, message),
        _ if !verdict.is_finding() => (Outcome::Skipped, format!("{verdict}: {message}")),
        Some(item) => {
            let notes = [&item.reasons[..], &item.links[..]].concat().join(" ");
            (
                Outcome::Skipped,
                format!("{}: {message} {notes}", item.standing.description()),
            )
        }
        None => (Outcome::Failure(verdict), message),
    }
}
