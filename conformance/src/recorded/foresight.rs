//! What the findings and a baseline lead a run to expect, before anything has run.

use super::matching::{has_symptom, is_also_in, kinds, name_in};
use crate::findings::FINDINGS;
use crate::target::{Case, Ruling, Symptom};
use mpiref_reports::{Library, Listed, Verdict};
use mpiref_scenarios::generate::Generated;
use mpiref_scenarios::{Finding, Status};
use rayon::prelude::*;
use std::collections::HashMap;

/// What may show a failure to be known.
pub(crate) enum Witness {
    /// A baseline is being written, so each failure has to be looked at anew.
    Nothing,
    Findings,
    /// Whatever else a finding says, a failure that this lacks turns the run red.
    Baseline(Box<Listed>),
}

/// What a case is expected to do.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outlook {
    Passes,
    /// It may leave its launch standing, and still have damaged it.
    Fails,
    EndsLaunch,
}

/// For one library under one setting.
pub(crate) struct Foresight {
    /// By the id of a case, the findings of this release that it is a scenario of, or has a pattern of.
    findings: HashMap<String, Vec<&'static Finding>>,
    witness: Witness,
}

fn ends_launch(finding: &Finding) -> bool {
    kinds(finding).any(|kind| Symptom::costly_named(kind).is_some())
}

/// Whether a program is on record as ending the launches of some library, with its defaults.
pub(crate) fn has_ended_launches(program: &Generated) -> bool {
    let is_plain = |it: &&Finding| it.setting.is_none() && it.is_reached(None, None);
    let mut findings = FINDINGS
        .iter()
        .filter(is_plain)
        .filter(|it| ends_launch(it));
    findings.any(|finding| finding.fuzz.iter().any(|it| it.matches(program)))
}

impl Foresight {
    pub(crate) fn new(library: &Library, cases: &[Case], witness: Witness) -> Foresight {
        let settings = &library.settings;
        let is_present = |finding: &&Finding| {
            finding.status != Status::Withdrawn
                && finding.is_affected(&library.family, &library.release)
                && finding.is_set(&settings.environment)
                && finding.is_reached(settings.binding.as_deref(), settings.threads)
                && !finding.sections
        };
        let present: Vec<_> = FINDINGS.iter().filter(is_present).collect();
        let of_case = |case: &Case| {
            let is_met = |finding: &&Finding| match case.spelled() {
                Some(program) => finding.fuzz.iter().any(|it| it.matches(program)),
                None => name_in(&case.id) == Some(&finding.name) || is_also_in(finding, &case.id),
            };
            let met = present.iter().copied().filter(is_met);
            (case.id.clone(), met.collect())
        };
        Foresight {
            findings: cases.par_iter().map(of_case).collect(),
            witness,
        }
    }

    fn findings(&self, case: &Case) -> impl Iterator<Item = &'static Finding> {
        self.findings.get(&case.id).into_iter().flatten().copied()
    }

    pub(crate) fn outlook(&self, case: &Case) -> Outlook {
        let listed = match &self.witness {
            Witness::Baseline(listed) => listed.verdict(&case.id),
            Witness::Nothing | Witness::Findings => None,
        };
        let mut findings = self.findings(case).peekable();
        match listed {
            None if findings.peek().is_none() => Outlook::Passes,
            Some(Verdict::Crash | Verdict::Hang) => Outlook::EndsLaunch,
            _ if findings.any(ends_launch) => Outlook::EndsLaunch,
            _ => Outlook::Fails,
        }
    }

    /// Whether a failure is the one that was expected. One fault shows in several procedures, so
    /// with a finding only the kind of failure has to agree, unless another program may be at fault.
    pub(crate) fn knows(&self, ruling: &Ruling) -> bool {
        self.foretells(ruling, ruling.may_be_inherited())
    }

    /// Whether a failure would be known, had it been the first program of its launch.
    pub(crate) fn would_know_alone(&self, ruling: &Ruling) -> bool {
        self.foretells(ruling, false)
    }

    fn foretells(&self, ruling: &Ruling, may_be_inherited: bool) -> bool {
        let Ruling { case, result, .. } = ruling;
        let is_alike = |kind: &str| {
            let symptoms = Symptom::costly_named(kind).zip(ruling.symptom);
            kind == result.symptom() || symptoms.is_some_and(|(a, b)| a.is_alike(b))
        };
        let is_disputed = result.verdict == Verdict::Disputed;
        let foretells = |finding: &Finding| {
            (finding.status == Status::Disputed) == is_disputed
                && (has_symptom(finding, result)
                    || !may_be_inherited && kinds(finding).any(is_alike))
        };
        (ruling.is_finding() || is_disputed)
            && match &self.witness {
                Witness::Nothing => false,
                Witness::Baseline(listed) if !is_disputed => listed.has_steadily(&case.id, result),
                // A baseline lists nothing that is disputed, and that turns no run red.
                Witness::Findings | Witness::Baseline(_) => self.findings(case).any(foretells),
            }
    }
}
