//! What a baseline leads a run to expect of one library.

use super::{Baseline, Section};
use crate::result::{ScenarioResult, Verdict};
use crate::run::{Library, RunFile};

/// The scenarios that a baseline lists for a library.
#[derive(Debug, Default)]
pub struct Listed(Section);

impl Baseline {
    /// Empty if the baseline has no section for the library.
    pub fn listed(&self, library: &Library, run: &RunFile) -> Listed {
        let section = self.section_for(library, run);
        Listed(section.map(|(_, it)| it.clone()).unwrap_or_default())
    }
}

impl Listed {
    /// How a scenario has failed.
    pub fn verdict(&self, id: &str) -> Option<Verdict> {
        Some(self.0.scenarios.get(id)?.verdict)
    }

    /// Whether a scenario has failed in every try, and from this cause if causes are recorded.
    pub fn has_steadily(&self, id: &str, result: &ScenarioResult) -> bool {
        let causes = &self.0.failed_from;
        let entry = self.0.scenarios.get(id);
        entry.is_some_and(|entry| entry.verdict == result.verdict && !entry.intermittent)
            && (causes.len() == 0 || causes.contains(id, &result.cause()))
    }
}
