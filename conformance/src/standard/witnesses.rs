//! For each rule, a written scenario whose expectations hold, and would not without that rule.

use mpiref_spec_model::{Rule, Scenario, Settings, Verdict, analyze};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// A scenario at a size at which its expectations hold.
struct Case<'a> {
    scenario: &'a Scenario,
    ranks: u32,
    rules: Vec<&'static Rule>,
    breaks: Option<&'static Rule>,
}

impl Case<'_> {
    fn fails_without(&self, rule: &'static Rule) -> bool {
        if self.breaks.is_some() {
            return self.breaks == Some(rule);
        }
        let settings = Settings {
            erased: Some(rule),
            ..Settings::default()
        };
        // It is bad input if it goes on with a value that is now open.
        self.rules.contains(&rule)
            && !analyze(self.scenario, self.ranks, &settings).is_ok_and(|it| it.expectations_hold())
    }
}

fn case(scenario: &Scenario) -> Option<Case<'_>> {
    let sizes = scenario.sizes.iter().copied();
    let ranks = sizes.clone().filter(|&it| it <= 4).max().or(sizes.min())?;
    let analysis = analyze(scenario, ranks, &Settings::default()).ok()?;
    analysis.expectations_hold().then_some(Case {
        scenario,
        ranks,
        breaks: match &analysis.verdict {
            Verdict::Erroneous(violation) => Some(violation.rule),
            _ => None,
        },
        rules: analysis.rules,
    })
}

/// Why no scenario can break a rule.
pub(super) fn why_none_can(rule: &str) -> Option<&'static str> {
    (rule == "op.local").then_some(
        "It takes a function of the program that calls MPI. Scenarios have none; `reference` refuses the call.",
    )
}

/// By the id of each of these rules that has one. It is the one that rests on the fewest others.
pub(super) fn of(rules: &[&'static Rule]) -> BTreeMap<&'static str, String> {
    let written = mpiref_scenarios::suite();
    let scenarios: Vec<_> = (written.par_iter())
        .filter(|entry| !entry.opt_in && !entry.id.starts_with("findings/"))
        .filter_map(|entry| Scenario::parse(&entry.id, &entry.text).ok())
        .collect();
    let mut cases: Vec<_> = scenarios.par_iter().filter_map(case).collect();
    cases.sort_by_key(|case| (case.breaks.is_some(), case.rules.len()));
    let witness = |&rule: &&'static Rule| {
        let case = cases.iter().find(|case| case.fails_without(rule))?;
        Some((rule.id, format!("{}@{}", case.scenario.name, case.ranks)))
    };
    rules.par_iter().filter_map(witness).collect()
}

#[test]
fn the_rules_of_the_four_chapters_have_scenarios_that_fail_without_them() {
    use mpiref_standard::Ledger;
    let whole = (Ledger::built_in().0.iter())
        .filter(|it| Ledger::CHAPTERS.contains(&it.section.split('.').next().unwrap()));
    let mut rules: Vec<_> = whole
        .flat_map(|entry| entry.rules())
        .map(|id| mpiref_spec_model::rules::named(id).expect(id))
        .collect();
    rules.sort_by_key(|rule| rule.id);
    rules.dedup();
    let found = of(&rules);
    for rule in rules {
        let has_one = found.contains_key(rule.id);
        assert_eq!(has_one, why_none_can(rule.id).is_none(), "{}", rule.id);
    }
}
