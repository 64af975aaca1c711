//! Puts what is on record into a run file, so that reports need nothing else.

mod foresight;
mod matching;

pub(crate) use foresight::{Foresight, Outlook, Witness, has_ended_launches};
pub(crate) use matching::has_symptom;

use crate::findings::named;
use crate::target::rule_ref;
use matching::Matcher;
use mpiref_reports::{
    Dossier, Harm, Likelihood, MainResult, Match, Mistake, OnMain, RecordedFinding, RunFile,
    Scenario, ScenarioResult, Verdict,
};
use mpiref_scenarios::{self as scenarios, Finding, Status};
use mpiref_spec_model::procedures::Procedure;
use mpiref_spec_model::readings;
use mpiref_spec_model::rules::{self, Rule};
use std::collections::BTreeSet;

/// Says of each result which finding it is or resembles, and gives each crash a rule.
pub(crate) fn annotate(run: &mut RunFile) {
    let mut names = BTreeSet::new();
    for entry in &mut run.libraries {
        let matcher = Matcher::new(&entry.library, &entry.results);
        for (id, result) in &mut entry.results {
            let Some(scenario) = run.scenarios.get(id).filter(|it| !it.proposal) else {
                continue;
            };
            result.recorded = matcher.best(id, scenario, result);
            names.extend(result.recorded.iter().map(|tie| tie.finding.clone()));
            cite_rule(scenario, result);
        }
        names.extend(
            entry
                .fuzz
                .iter()
                .flat_map(|it| it.explained.keys().cloned()),
        );
    }
    let findings = names.iter().filter_map(|name| named(name));
    run.recorded_findings = findings.map(|it| (it.name.clone(), describe(it))).collect();
}

/// A crash breaks the rule that says what its call does, or else the one that calls complete.
fn cite_rule(scenario: &Scenario, result: &mut ScenarioResult) {
    let Some(failure) = &mut result.failure else {
        return;
    };
    // Without a key of its own, the failure's first rule would become a part of its key.
    if result.verdict != Verdict::Crash || !failure.rules.is_empty() || failure.cause.is_empty() {
        return;
    }
    let on_record = |tie: &Match| rules::named(&named(&tie.finding)?.rule);
    let of_procedure = || {
        let called = Procedure::named(failure.procedure.as_ref()?)?;
        let section = Procedure::named(called.base)?.section;
        let is_its_meaning = |rule: &&Rule| rule.id.ends_with(".data") && rule.section == section;
        let mut covered = scenario.rules.iter().filter_map(|id| rules::named(id));
        covered.find(is_its_meaning)
    };
    let certain = result.recorded.as_ref().filter(|it| it.doubts.is_empty());
    let rule = certain.and_then(on_record).or_else(of_procedure);
    (failure.rules).push(rule_ref(rule.unwrap_or(rules::SYNC_PROGRESS)));
}

fn describe(finding: &Finding) -> RecordedFinding {
    let first = finding.joined.as_deref().and_then(named);
    let with_threads = first
        .filter(|_| finding.upstream.is_empty())
        .unwrap_or(finding);
    RecordedFinding {
        title: finding.title.clone(),
        text: finding.text.trim().replace('\n', " "),
        harm: match finding.harm {
            scenarios::Harm::WrongData => Harm::WrongData,
            scenarios::Harm::Hang => Harm::Hang,
            scenarios::Harm::Crash => Harm::Crash,
            scenarios::Harm::Error => Harm::Error,
        },
        likelihood: match finding.likelihood {
            scenarios::Likelihood::Ordinary => Likelihood::Ordinary,
            scenarios::Likelihood::Unusual => Likelihood::Unusual,
            scenarios::Likelihood::Exotic => Likelihood::Exotic,
        },
        rule: rule_ref(rules::named(&finding.rule).expect("a finding names a rule")),
        joined: finding.joined.clone(),
        setting: finding.setting.clone(),
        bindings: finding.bindings.clone(),
        threads: finding.threads,
        releases: finding.affected.clone(),
        upstream: with_threads.upstream.clone(),
        mistakes: finding.mistakes.iter().map(describe_mistake).collect(),
        main: (finding.main.iter())
            .map(|(family, tried)| (family.clone(), describe_main(tried)))
            .collect(),
    }
}

fn describe_mistake(mistake: &scenarios::Mistake) -> Mistake {
    Mistake {
        library: mistake.library.clone(),
        source: mistake.source.clone(),
        revision: mistake.revision.clone(),
        proved: mistake.proved,
    }
}

fn describe_main(tried: &scenarios::OnMain) -> OnMain {
    OnMain {
        commit: tried.commit.clone(),
        result: match tried.result {
            scenarios::MainResult::Affected => MainResult::Affected,
            scenarios::MainResult::FailsOtherwise => MainResult::FailsOtherwise,
            scenarios::MainResult::Passes => MainResult::Passes,
        },
    }
}

/// The bug report for a finding, which is given as `NAME` or as the id of its scenario.
pub(crate) fn issue(wanted: &str) -> Option<String> {
    let finding = named(matching::name_in(wanted).unwrap_or(wanted))?;
    let reading = finding.reading.as_deref().and_then(readings::named);
    let dossier = Dossier {
        name: &finding.name,
        finding: describe(finding),
        scenario: finding.scenario(),
        reproducer: finding.reproducer(),
        reading: reading.map(|reading| reading.text),
        is_withdrawn: finding.status == Status::Withdrawn,
    };
    Some(dossier.issue())
}

#[test]
fn every_finding_has_a_report_with_its_program() {
    for finding in crate::findings::FINDINGS.iter() {
        let text = issue(&finding.name).unwrap();
        let program = finding.reproducer().unwrap_or_default();
        assert!(text.contains(program.trim_end()), "{}", finding.name);
        for mistake in &finding.mistakes {
            assert!(text.contains(&mistake.source), "{text}");
        }
        let cites = text.contains("mpiref's own wording, not a quotation");
        assert_eq!(cites, finding.status != Status::Withdrawn, "{text}");
    }
}
