//! Finds the program in which a library damaged the heap, when only a later one crashed of it.

use super::case::Job;
use super::setup::Pace;
use super::{Ruling, Target};
use anyhow::Result;
use mpiref_reports::Verdict;

/// glibc has its checks in this library from 2.34 on, and in itself before. A loader that does not
/// find it only warns.
const CHECKS: &str = "libc_malloc_debug.so.0";

impl Target {
    /// A twin in which `free` ends the rank if something was written past the block.
    fn checking_heap(&self) -> Target {
        let mut target = self.twin();
        let recorded = &mut target.library.settings.environment;
        let preload = match recorded.get("LD_PRELOAD") {
            Some(theirs) => format!("{theirs} {CHECKS}"),
            None => CHECKS.into(),
        };
        let added = [("LD_PRELOAD", preload), ("MALLOC_CHECK_", "3".into())];
        let added = added.map(|(name, value)| (name.to_owned(), value));
        recorded.extend(added.clone());
        target.environment.extend(added);
        target.checks_heap = true;
        target
    }

    /// A twin that shows what `ruling` shows.
    pub(crate) fn showing(&self, ruling: &Ruling) -> Target {
        if ruling.needs_heap_checks && !self.checks_heap {
            self.checking_heap()
        } else {
            self.twin()
        }
    }

    /// The first of some jobs that passed to crash under heap checks, if it does so alone too.
    pub(super) fn heap_damager(&self, passed: &[Job]) -> Result<Option<Ruling>> {
        let target = self.checking_heap();
        let crash = |jobs: &[Job]| {
            // A sanitizer or another allocator may not start beside the checks.
            let Ok(mut launch) = target.launch(jobs[0].case.ranks()) else {
                return anyhow::Ok(None);
            };
            let last = target.run_on(&mut launch, jobs, Pace::Patient)?.pop();
            Ok(last.filter(|ruling| ruling.result.verdict == Verdict::Crash))
        };
        let Some(suspect) = crash(passed)? else {
            return Ok(None);
        };
        let mut culprit = crash(&[Job::plain(&suspect.case)])?;
        if let Some(culprit) = &mut culprit {
            // Once after the others, and once alone.
            culprit.result.tries.add(Verdict::Crash, 2);
            culprit.result.command = (target.library)
                .command_for(&culprit.case.id, &culprit.result)
                .filter(|_| !culprit.case.id.is_empty());
        }
        Ok(culprit)
    }
}
