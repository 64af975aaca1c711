//! Which recorded finding a result is, or resembles.

use crate::findings::{FINDINGS, named};
use crate::target::{program_of, without_size};
use mpiref_reports::{Evidence, Library, Match, Scenario, ScenarioResult, Verdict};
use mpiref_scenarios::generate::Generated;
use mpiref_scenarios::{Finding, Status};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

/// A finding's scenario may also be run from a file.
static NAMES_BY_SCENARIO: LazyLock<BTreeMap<&str, &str>> = LazyLock::new(|| {
    FINDINGS
        .iter()
        .map(|it| (it.scenario(), &*it.name))
        .collect()
});

/// For the results of one library under one setting.
pub(super) struct Matcher<'a> {
    library: &'a Library,
    /// The findings whose own scenarios ran, and whether any of those failed.
    fails: BTreeMap<String, bool>,
}

/// One failure, as findings are held against it.
struct Subject<'a> {
    /// The finding whose scenario it is.
    own: Option<&'a str>,
    id: &'a str,
    scenario: &'a Scenario,
    result: &'a ScenarioResult,
    symptom: String,
    program: Option<Generated>,
}

/// The finding whose scenario has this id.
pub(super) fn name_in(id: &str) -> Option<&str> {
    without_size(id).strip_prefix("findings/")
}

/// Whether a finding names a scenario besides its own.
pub(super) fn is_also_in(finding: &Finding, id: &str) -> bool {
    finding.names(without_size(id))
}

/// A failure as the `symptoms` of a finding spell it: the procedure, the kind and a detail.
fn spell(result: &ScenarioResult) -> String {
    let Some(failure) = &result.failure else {
        return String::new();
    };
    let plain = |name: &str| name.strip_suffix("_c").unwrap_or(name).to_owned();
    let detail = failure.actual.clone().unwrap_or_else(|| {
        let call = failure.call.as_deref().and_then(|it| it.split('(').next());
        let mut words = failure.message.split(|c: char| !c.is_ascii_uppercase());
        let signal = words.find(|word| word.starts_with("SIG"));
        let signal = signal.unwrap_or("without a signal");
        format!("in {} {signal}", plain(call.unwrap_or("no call")))
    });
    let procedure = plain(failure.procedure.as_deref().unwrap_or_default());
    format!("{procedure} {} {detail}", result.symptom())
}

fn lists_symptom(finding: &Finding, symptom: &str) -> bool {
    finding.symptoms.iter().any(|start| {
        let rest = symptom.strip_prefix(start);
        rest.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    })
}

/// The kinds of a finding's symptoms and consequences, such as `hang`.
pub(super) fn kinds(finding: &Finding) -> impl Iterator<Item = &str> {
    let of_symptoms = (finding.symptoms.iter()).filter_map(|it| it.split(' ').nth(1));
    of_symptoms.chain(finding.consequences.iter().map(String::as_str))
}

pub(crate) fn has_symptom(finding: &Finding, result: &ScenarioResult) -> bool {
    finding.status == Status::Fault && lists_symptom(finding, &spell(result))
}

/// How much of a finding's scenario another has too, in percent of its names and strings.
fn overlap(finding: &Finding, source: &str) -> usize {
    let words =
        (finding.scenario()).split(|c: char| !c.is_ascii_alphanumeric() && !"_\"".contains(c));
    let names = words.filter(|word| word.starts_with("MPI_") || word.starts_with('"'));
    let names: BTreeSet<_> = names.collect();
    100 * names.iter().filter(|name| source.contains(*name)).count() / names.len().max(1)
}

impl<'a> Matcher<'a> {
    pub(super) fn new(library: &'a Library, results: &BTreeMap<String, ScenarioResult>) -> Self {
        let mut fails = BTreeMap::new();
        for (id, result) in results {
            let is_judged = result.verdict == Verdict::Pass || result.verdict.is_finding();
            if let Some(name) = name_in(id).filter(|_| is_judged) {
                *fails.entry(name.into()).or_default() |= result.verdict.is_finding();
            }
        }
        Matcher { library, fails }
    }

    pub(super) fn best(
        &self,
        id: &str,
        scenario: &Scenario,
        result: &ScenarioResult,
    ) -> Option<Match> {
        if !result.verdict.is_finding() {
            return self.without_failure(id, result);
        }
        let subject = Subject {
            own: name_in(id).or_else(|| NAMES_BY_SCENARIO.get(&*scenario.source).copied()),
            id,
            scenario,
            result,
            symptom: spell(result),
            program: program_of(id),
        };
        let accusing = FINDINGS.iter().filter(|it| it.status != Status::Withdrawn);
        let ties = accusing.filter_map(|finding| Some((finding, self.compare(finding, &subject)?)));
        let best = ties.min_by_key(|(finding, tie)| {
            let likeness = Reverse(overlap(finding, &scenario.source));
            (
                !tie.doubts.is_empty(),
                tie.evidence,
                tie.doubts.len(),
                likeness,
            )
        });
        best.map(|(_, tie)| tie)
    }

    /// A finding's own scenario may be disputed as recorded, or pass where it has failed before.
    fn without_failure(&self, id: &str, result: &ScenarioResult) -> Option<Match> {
        let finding = named(name_in(id)?)?;
        let (evidence, doubt) = match (result.verdict, finding.status) {
            (Verdict::Pass, Status::Fault) => {
                (Evidence::ScenarioAlone, Some("it passed this time"))
            }
            (Verdict::Disputed, Status::Disputed) if lists_symptom(finding, &spell(result)) => {
                (Evidence::Scenario, None)
            }
            _ => return None,
        };
        self.doubts(finding, result).is_empty().then(|| Match {
            finding: finding.name.clone(),
            evidence,
            doubts: doubt.into_iter().map(String::from).collect(),
        })
    }

    fn compare(&self, finding: &Finding, subject: &Subject) -> Option<Match> {
        let Subject {
            own,
            scenario,
            result,
            ..
        } = *subject;
        let is_fault = finding.status == Status::Fault;
        let is_alike = is_fault && lists_symptom(finding, &subject.symptom);
        let is_own = own == Some(&finding.name);
        let Library {
            family, release, ..
        } = self.library;
        if is_own && !is_alike && finding.fails_otherwise_on(family, release) {
            let doubt = "its scenario, which is on record as failing in another way here";
            return Some(Match {
                finding: finding.name.clone(),
                evidence: Evidence::ScenarioAlone,
                doubts: vec![doubt.into()],
            });
        }
        let (evidence, doubt) = if is_alike && (is_own || is_also_in(finding, subject.id)) {
            (Evidence::Scenario, None)
        } else if is_own {
            let doubt = "its scenario, but not its symptom";
            (Evidence::ScenarioAlone, Some(doubt))
        } else if !is_fault || !self.is_plausible(finding, result) {
            return None;
        } else if is_also_in(finding, subject.id) {
            kinds(finding).find(|it| *it == result.symptom())?;
            let doubt = "its scenario and kind of failure, but another procedure or value";
            (Evidence::Scenario, Some(doubt))
        } else if let Some(program) = &subject.program {
            // A pattern is wider than its fault, so a program outside it has another.
            finding.fuzz.iter().find(|it| it.matches(program))?;
            let kind = result.symptom();
            kinds(finding).find(|it| *it == kind)?;
            let doubt = "its pattern and kind of failure, but another procedure or value";
            (Evidence::Pattern, (!is_alike).then_some(doubt))
        } else if is_alike && scenario.rules.contains(&finding.rule) {
            let doubt = "its procedure and symptom, but another scenario";
            (Evidence::SymptomAlone, Some(doubt))
        } else {
            return None;
        };
        let doubts = doubt.into_iter().chain(self.doubts(finding, result));
        Some(Match {
            finding: finding.name.clone(),
            evidence,
            doubts: doubts.map(String::from).collect(),
        })
    }

    /// Whether the finding can be at work here at all, in a scenario that is not its own.
    fn is_plausible(&self, finding: &Finding, result: &ScenarioResult) -> bool {
        let is_present = self.fails.get(&finding.name).copied();
        is_present.unwrap_or_else(|| finding.affected.contains_key(&self.library.family))
            && finding.is_set(&self.library.settings.environment)
            && !needs_other_setting(finding, result)
            && self.is_reached_alike(finding, result)
    }

    /// Whether the binding, the threads and the sections that a failure needs are those on record.
    fn is_reached_alike(&self, finding: &Finding, result: &ScenarioResult) -> bool {
        let settings = &self.library.settings;
        let agrees = |seen: Option<bool>, recorded: bool| seen.is_none_or(|it| it == recorded);
        let failure = result.failure.as_deref();
        let with_c = failure.and_then(|it| it.with_c);
        finding.is_reached(settings.binding.as_deref(), settings.threads)
            && agrees(with_c, finding.bindings.is_empty())
            && agrees(failure.map(|it| it.in_sections), finding.sections)
            && agrees(
                failure.and_then(|it| it.needs_threads),
                finding.threads.is_some(),
            )
    }

    /// How the library and its settings differ from those on record.
    fn doubts(&self, finding: &Finding, result: &ScenarioResult) -> Vec<&'static str> {
        let Library {
            family,
            release,
            settings,
            ..
        } = self.library;
        let mut doubts = Vec::new();
        if !finding.is_affected(family, release) {
            doubts.push(if finding.affected.contains_key(family) {
                "recorded for other releases"
            } else {
                "recorded for other libraries"
            });
        }
        if !finding.is_set(&settings.environment) || needs_other_setting(finding, result) {
            doubts.push("recorded under other settings");
        }
        if !self.is_reached_alike(finding, result) {
            doubts.push("recorded with another binding, or other threads");
        }
        doubts
    }
}

/// The failure takes a forced setting, and the finding does not.
fn needs_other_setting(finding: &Finding, result: &ScenarioResult) -> bool {
    let by_default = result.failure.as_ref().and_then(|it| it.with_defaults);
    by_default == Some(false) && finding.setting.is_none()
}
