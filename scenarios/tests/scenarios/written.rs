//! The written scenarios against the model.

use crate::{analyses, assert_none};
use mpiref_scenarios::{Entry, findings, questions, suite, systematic};
use mpiref_spec_model::procedures::Procedure;
use mpiref_spec_model::{Analysis, Settings, Standing, Verdict, rules};
use std::collections::HashSet;
use std::sync::LazyLock;

type Answers = Vec<(Entry, Result<Vec<Analysis>, String>)>;

fn answer(entries: Vec<Entry>) -> Answers {
    entries
        .into_iter()
        .map(|entry| (entry.clone(), analyses(&entry, &Settings::default())))
        .collect()
}

static WRITTEN: LazyLock<Answers> = LazyLock::new(|| answer(suite()));

fn all(answers: &Answers) -> impl Iterator<Item = &Analysis> {
    answers
        .iter()
        .flat_map(|(_, analyses)| analyses.iter().flatten())
}

fn holds(entry: &Entry, text: String) -> bool {
    let entry = Entry {
        text: text.into(),
        ..entry.clone()
    };
    analyses(&entry, &Settings::default())
        .unwrap_or_else(|error| panic!("{error}"))
        .iter()
        .all(Analysis::expectations_hold)
}

#[test]
fn every_expectation_holds_at_every_size() {
    assert_none(
        WRITTEN
            .iter()
            .filter_map(|(entry, analyses)| match analyses {
                Err(error) => Some(error.clone()),
                Ok(analyses) => {
                    if let Some(wrong) = analyses
                        .iter()
                        .find(|analysis| !analysis.expectations_hold())
                    {
                        return Some(format!(
                            "{}@{}: {:?}",
                            entry.id,
                            wrong.program.ranks.len(),
                            wrong.expectations
                        ));
                    }
                    let is_shown = |index: &usize| {
                        analyses.iter().any(|analysis| {
                            analysis.expectations[*index].standing == Standing::Holds
                        })
                    };
                    let idle =
                        (0..analyses[0].expectations.len()).find(|index| !is_shown(index))?;
                    Some(format!(
                        "{}: never reached: {}",
                        entry.id, analyses[0].expectations[idle].text
                    ))
                }
            }),
    );
}

#[test]
fn the_scenarios_of_public_reports_are_correct_and_their_expectations_hold() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../reports/public");
    let paths: Vec<_> = std::fs::read_dir(folder)
        .unwrap()
        .map(|it| it.unwrap().path())
        .collect();
    assert_eq!(paths.len(), 20);
    for path in paths {
        let entry = Entry {
            id: path.display().to_string(),
            text: std::fs::read_to_string(&path).unwrap().into(),
            opt_in: false,
        };
        for analysis in analyses(&entry, &Settings::default()).unwrap() {
            let is_correct = matches!(analysis.verdict, Verdict::Correct);
            assert!(is_correct && analysis.expectations_hold(), "{}", entry.id);
        }
    }
}

#[test]
fn every_scenario_expects_something() {
    let silent = WRITTEN
        .iter()
        .filter(|(entry, _)| !entry.id.starts_with("findings/") && !entry.text.contains("expect "));
    assert_none(silent.map(|(entry, _)| entry.id.clone()));
}

#[test]
fn the_examples_fail_when_an_expectation_is_changed() {
    const CHANGES: [(&str, &str); 10] = [
        ("must wait", "may wait"),
        ("may wait", "must wait"),
        ("must not wait", "may wait"),
        (" == ", " != "),
        ("unspecified", "== [0]"),
        ("erroneous", "may deadlock"),
        ("may deadlock", "erroneous"),
        ("NO_SUCH_FILE", "FILE_EXISTS"),
        (", [2, 1]]", "]"),
        ("expect ", "expect !"),
    ];
    let mut changed = 0;
    for (entry, _) in WRITTEN
        .iter()
        .filter(|(entry, _)| entry.id.starts_with("examples/"))
    {
        let lines: Vec<_> = entry.text.lines().collect();
        for (index, line) in lines
            .iter()
            .enumerate()
            .filter(|(_, line)| line.trim_start().starts_with("expect"))
        {
            let (from, to) = CHANGES
                .iter()
                .find(|(from, _)| line.contains(from))
                .unwrap();
            let wrong = if line.contains("file(") {
                line.replace("2]", "3]")
            } else {
                line.replacen(from, to, 1)
            };
            let text = [&lines[..index], &[&*wrong], &lines[index + 1..]]
                .concat()
                .join("\n");
            assert!(!holds(entry, text), "{}: {wrong}", entry.id);
            changed += 1;
        }
    }
    assert!(changed >= 30);
}

#[test]
fn files_as_other_editors_save_them_mean_the_same() {
    for (entry, _) in WRITTEN
        .iter()
        .filter(|(entry, _)| entry.id.starts_with("examples/"))
    {
        let text = entry
            .text
            .replace('\n', "\r\n")
            .replace("    ", "\t")
            .replace("MPI_COMM_WORLD", "mpi_comm_world");
        assert!(holds(entry, format!("\u{feff}{text}\r\n")), "{}", entry.id);
    }
}

#[test]
fn every_rule_is_cited() {
    let mut cited: HashSet<_> = all(&WRITTEN)
        .flat_map(|analysis| &analysis.rules)
        .map(|rule| rule.id)
        .collect();
    // Three rules come into play only under other settings.
    let under = |id: &str, settings: Settings| {
        let (entry, _) = WRITTEN.iter().find(|(entry, _)| entry.id == id).unwrap();
        analyses(entry, &settings).unwrap().remove(0).rules
    };
    let always = Settings::default()
        .readings
        .with(mpiref_spec_model::readings::named("always-synchronize").unwrap());
    let proposed = under(
        "questions/alltoall/2-all-counts-zero",
        Settings {
            readings: always,
            ..Settings::default()
        },
    );
    let old = under(
        "examples/persistent-allreduce",
        Settings {
            edition: mpiref_spec_model::edition::Edition(3, 1),
            ..Settings::default()
        },
    );
    let bcast = mpiref_spec_model::procedures::Procedure::named("MPI_Bcast").unwrap();
    let changed = under(
        "questions/bcast-orders/1-root-first",
        Settings {
            synchronizing: vec![bcast.id],
            ..Settings::default()
        },
    );
    let others = proposed.iter().chain(&old).chain(&changed);
    cited.extend(others.map(|rule| rule.id));
    // Only a real program has functions of its own. The tests of `reference` break this rule.
    cited.insert("op.local");
    assert_none(
        rules::all()
            .iter()
            .filter(|rule| !cited.contains(rule.id))
            .map(|rule| rule.id.to_owned()),
    );
}

#[test]
fn every_procedure_is_called_by_a_correct_scenario() {
    let generated = answer(systematic());
    let is_correct = |analysis: &Analysis| matches!(analysis.verdict, Verdict::Correct);
    let wrong = generated.iter().filter(|(_, analyses)| {
        !analyses
            .as_ref()
            .is_ok_and(|analyses| analyses.iter().all(is_correct))
    });
    assert_none(wrong.map(|(entry, _)| entry.id.clone()));

    let correct = all(&WRITTEN)
        .chain(all(&generated))
        .filter(|analysis| is_correct(analysis));
    let called: HashSet<_> = correct
        .flat_map(|analysis| analysis.program.procedures())
        .map(|procedure| procedure.id)
        .collect();
    assert_none(
        Procedure::all()
            .iter()
            .filter(|procedure| procedure.live_only().is_none() && !called.contains(&procedure.id))
            .map(|procedure| procedure.name.clone()),
    );
}

#[test]
fn ids_are_distinct() {
    let mut seen = HashSet::new();
    assert_none(
        suite()
            .into_iter()
            .chain(systematic())
            .map(|entry| entry.id)
            .filter(|id| !seen.insert(id.clone())),
    );
}

#[test]
fn the_book_has_forty_questions_with_scenarios() {
    let book = questions();
    assert!(book.len() >= 40);
    assert_eq!(book[0].name, "alltoall");
    assert_none(
        book.iter()
            .filter(|question| question.scenarios.is_empty() || question.sections.is_empty())
            .map(|question| question.name.into()),
    );
}

#[test]
fn each_finding_names_a_rule_and_has_a_correct_scenario() {
    for finding in findings() {
        assert!(rules::named(&finding.rule).is_some(), "{}", finding.name);
        let (_, analyses) = WRITTEN
            .iter()
            .find(|(entry, _)| entry.id == format!("findings/{}", finding.name))
            .unwrap();
        assert!(
            analyses
                .as_ref()
                .unwrap()
                .iter()
                .all(|analysis| matches!(analysis.verdict, Verdict::Correct)),
            "{}",
            finding.name
        );
    }
}
