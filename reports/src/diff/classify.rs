//! What a change of verdict from one run to the next amounts to.

use std::collections::{BTreeMap, BTreeSet};

use super::{Category, Side};
use crate::luck::{LEAST_CHANCE, TRIES_WITHOUT_IT, is_variant, stem};
use crate::result::{ScenarioResult, Verdict};
use crate::run::LibraryRun;

/// What the old run knew of a library.
pub(super) struct Past<'a> {
    library: &'a LibraryRun,
    is_complete: bool,
    /// The causes of its failures.
    causes: BTreeSet<String>,
    /// The scenarios that now fail in every try, and may still have passed by luck.
    lucky: BTreeSet<&'a str>,
}

impl<'a> Past<'a> {
    pub(super) fn new(old: Side<'a>, new: Side<'a>) -> Self {
        let findings = old.run.findings(old.library);
        let mut past = Past {
            library: old.library,
            is_complete: old.run.complete,
            causes: findings.map(|(_, result)| result.cause()).collect(),
            lucky: BTreeSet::new(),
        };
        past.lucky = past.lucky_passes(new);
        past
    }

    /// Where timing decides, a few failures in a row do not show that a fault is steady. All the
    /// scenarios that have begun to fail from one cause are weighed together.
    ///
    /// The tries of one launch share its heap, so a race tends to show in all of them or in none.
    /// Where the old run knew the cause, a few passes of such a scenario are therefore no evidence.
    fn lucky_passes(&self, new: Side<'a>) -> BTreeSet<&'a str> {
        let mut by_cause = BTreeMap::<String, (f64, Vec<&str>)>::new();
        for (id, failure) in new.run.findings(new.library) {
            let (Some(was), Some(scenario)) =
                (self.library.results.get(id), new.run.scenarios.get(id))
            else {
                continue;
            };
            let cause = failure.cause();
            // The file system is a source of chance that the model does not see. A crash or a hang
            // ends its launch, and so is tried only twice.
            let is_chancy = scenario.chapter == "io" || failure.verdict != Verdict::Fail;
            if !was.verdict.is_finding()
                && failure.tries.total() > 0
                && !failure.is_intermittent()
                && (scenario.may_race || is_chancy && self.causes.contains(&cause))
            {
                let passes = was.tries.total().max(1);
                let is_known_race = scenario.may_race && self.causes.contains(&cause);
                let (chance, ids) = by_cause.entry(cause).or_insert((1.0, Vec::new()));
                if !is_known_race || passes >= TRIES_WITHOUT_IT {
                    *chance *= failure.chance_of_luck(passes);
                }
                ids.push(id);
            }
        }
        let groups = by_cause.into_values();
        let lucky = groups.filter(|(chance, _)| *chance >= LEAST_CHANCE);
        lucky.flat_map(|(_, ids)| ids).collect()
    }

    /// A scenario whose text changed is another scenario: it shows neither a regression nor a fix.
    pub(super) fn classify_scenario(
        &self,
        id: &str,
        was: Option<&ScenarioResult>,
        is: Option<&ScenarioResult>,
        rewritten: bool,
    ) -> Option<Category> {
        let was = was.filter(|was| was.verdict.is_judged());
        let Some(is) = is else {
            return was.map(|_| Category::NotRun);
        };
        let Some(was) = was else {
            return is.verdict.is_finding().then_some(Category::Added);
        };
        if was.verdict == is.verdict {
            return None;
        }
        let failed_before = was.verdict.is_finding();
        Some(match is.verdict {
            Verdict::Unsupported if !failed_before && !rewritten => Category::Regression,
            Verdict::Unsupported | Verdict::Inconclusive => Category::NotJudged,
            Verdict::Pass if failed_before && (rewritten || was.is_intermittent()) => {
                Category::NotSeen
            }
            Verdict::Pass if failed_before => Category::Fix,
            Verdict::Pass | Verdict::Disputed => Category::Changed,
            _ if failed_before => Category::Changed,
            _ if rewritten => Category::Added,
            _ if self.lucky.contains(id) => Category::MaybeLucky,
            _ => self.classify_new_failure(is, was.tries.total().max(1)),
        })
    }

    /// Generated programs differ from run to run, so a cause that is gone is not proved fixed.
    pub(super) fn classify_cause(
        &self,
        cause: &str,
        was: Option<&ScenarioResult>,
        is: Option<&ScenarioResult>,
    ) -> Option<Category> {
        let totals = self.library.fuzz.as_ref();
        let was_avoided = totals.is_some_and(|totals| totals.steered_around.contains(cause));
        match (was, is) {
            (_, None) => Some(Category::NotSeen),
            // An interrupted hunt drops the causes that it has not confirmed.
            (None, Some(_)) if !was_avoided && !self.is_complete => Some(Category::Added),
            // A hunt runs a program once at most.
            (None, Some(is)) if !was_avoided => Some(self.classify_new_failure(is, 1)),
            _ => None,
        }
    }

    /// A failure of something that the old run had seen pass so many times.
    fn classify_new_failure(&self, failure: &ScenarioResult, passes: u64) -> Category {
        let cause = failure.cause();
        let is_known = self.causes.iter().any(|known| {
            is_variant(&cause, known) || failure.comes_and_goes() && stem(known) == stem(&cause)
        });
        if is_known || failure.may_have_been_missed_in(passes) {
            Category::MaybeLucky
        } else {
            Category::Regression
        }
    }
}
