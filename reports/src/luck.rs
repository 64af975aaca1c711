//! What the counts of tries can tell about a failure that comes and goes.

use crate::result::{ScenarioResult, Verdict};

/// A failure that came once, and then stayed away for this many tries, did not come back.
pub(crate) const TRIES_WITHOUT_IT: u64 = 20;

/// A smaller chance than this is not put down to luck. It is small because a run has thousands of
/// scenarios, and each is a chance to be unlucky.
pub(crate) const LEAST_CHANCE: f64 = 0.001;

impl ScenarioResult {
    /// Whether another run of the same library could have missed it: it has passed a try, or the
    /// program that led `fuzz` to it has.
    pub(crate) fn comes_and_goes(&self) -> bool {
        self.is_intermittent() || self.unshrunk_tries.get(Verdict::Pass) > 0
    }

    /// Whether it failed once, and never again although it was looked for. No earlier run could
    /// have been counted on to see such a failure.
    pub(crate) fn was_seen_once(&self) -> bool {
        self.tries.findings() == 1 && self.tries.get(Verdict::Pass) >= TRIES_WITHOUT_IT
    }

    /// Whether a failure that comes and goes may have stayed away for `passes` tries by luck.
    pub(crate) fn may_have_been_missed_in(&self, passes: u64) -> bool {
        if self.unshrunk_tries.get(Verdict::Pass) > 0 {
            return true;
        }
        // The tries that such a failure passes are those without its predecessors.
        self.is_intermittent()
            && !self.needs_predecessors()
            && self.chance_of_luck(passes) >= LEAST_CHANCE
    }

    /// Fisher's exact test: if this run and one that passed all its tries were alike, how likely is
    /// it that all failures fell among the tries of this one?
    pub(crate) fn chance_of_luck(&self, passes: u64) -> f64 {
        let tries = self.tries.total();
        let mut chance = 1.0;
        // A damaged file may have any count, and the chance only falls.
        for placed in 0..self.tries.findings().min(1 << 20) {
            let left = (tries - placed) as f64;
            chance *= left / (left + passes as f64);
        }
        chance
    }
}

/// A cause without the features that `fuzz` adds to it. One fault may shrink to other features in
/// another run.
pub(crate) fn stem(cause: &str) -> &str {
    cause.split_once(" when ").map_or(cause, |(stem, _)| stem)
}

/// Whether a cause of `fuzz` is a `known` one that was shrunk less far: it has the same symptom,
/// and each step of the known one with at least the same features.
pub(crate) fn is_variant(cause: &str, known: &str) -> bool {
    let (Some((stem, steps)), Some((known_stem, known_steps))) =
        (cause.split_once(" when "), known.split_once(" when "))
    else {
        return false;
    };
    let includes = |step: &str, known: &str| {
        let mut wanted = known.split(' ');
        wanted.all(|feature| step.split(' ').any(|own| own == feature))
    };
    let mut known_steps = known_steps.split(" + ");
    stem.rsplit('/').next() == known_stem.rsplit('/').next()
        && known_steps.all(|known| steps.split(" + ").any(|step| includes(step, known)))
}

#[test]
fn the_manual_has_the_current_thresholds() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/run-files.md");
    let page = std::fs::read_to_string(path).unwrap();
    assert!(page.contains(&format!("at least {TRIES_WITHOUT_IT} other tries")));
    assert!(page.contains(&format!("a chance below {LEAST_CHANCE}")));
}
