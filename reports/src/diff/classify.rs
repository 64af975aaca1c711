//! What a change of verdict from one run to the next amounts to.

use std::collections::BTreeSet;

use super::Category;
use crate::luck::{is_variant, stem};
use crate::result::{ScenarioResult, Verdict};
use crate::run::{LibraryRun, RunFile};

/// What the old run knew of a library.
pub(super) struct Past<'a> {
    library: &'a LibraryRun,
    /// The causes of its failures.
    causes: BTreeSet<String>,
}

impl<'a> Past<'a> {
    pub(super) fn of(run: &RunFile, library: &'a LibraryRun) -> Self {
        let mut causes = BTreeSet::new();
        for (_, result) in run.findings(library) {
            causes.insert(result.cause());
        }
        Past { library, causes }
    }

    /// A scenario whose text changed is another scenario: it shows neither a regression nor a fix.
    pub(super) fn classify_scenario(
        &self,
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
