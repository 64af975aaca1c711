//! The one rule that a reproducer cites.

use crate::findings::FINDINGS;
use crate::target::{Ruling, rule_ref};
use mpiref_reports::RuleRef;
use mpiref_spec_model::procedures::Procedure;
use mpiref_spec_model::rules::{self, Rule};

/// The rule of the recorded finding whose scenario has failed, if it has done so as is on record.
fn recorded(ruling: &Ruling, procedure: &str) -> Option<&'static Rule> {
    let title = &ruling.case.scenario.title;
    let finding = FINDINGS.iter().find(|it| it.title == *title)?;
    let symptom = format!("{procedure} {}", ruling.symptom?.name());
    let is_on_record = finding.symptoms.iter().any(|it| it.starts_with(&symptom));
    rules::named(&finding.rule).filter(|_| is_on_record)
}

/// That of a recorded finding, or else the judge's main rule. After a crash there is none, and it
/// is one that says what the procedure has to do.
pub(super) fn broken_rule(ruling: &Ruling) -> Option<RuleRef> {
    let failure = ruling.result.failure.as_ref()?;
    let name = failure.procedure.as_deref().unwrap_or_default();
    if let Some(rule) = recorded(ruling, name) {
        return Some(rule_ref(rule));
    }
    if let Some(rule) = failure.rules.first() {
        return Some(rule.clone());
    }
    let procedure = Procedure::named(name)?;
    let sections = [Procedure::named(procedure.base)?.section, procedure.section];
    let mut used = ruling.case.analysis.rules.iter().copied();
    let own = used.find(|rule| sections.contains(&rule.section));
    Some(rule_ref(own.unwrap_or(rules::SYNC_PROGRESS)))
}
