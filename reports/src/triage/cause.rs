//! Failures gathered into causes, and the order of those.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::failed::Failed;
use crate::recorded::{Evidence, Likelihood};
use crate::result::Verdict;
use crate::text::{one_line, some_of};

/// The failures that are taken for one fault. It may span several cause keys.
pub(crate) struct Cause<'a> {
    /// Never empty.
    pub(crate) failures: Vec<Failed<'a>>,
    /// It has crashes that only their frames have brought together.
    is_joined_by_frames: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    /// The name of the finding that stands for the cause.
    Finding(String),
    /// A cause key, and the setting that it needs.
    Own(String, Option<String>),
}

/// Worst first.
pub(super) fn causes(failures: Vec<Failed>) -> Vec<Cause> {
    let own = |it: &Failed| Key::Own(it.result.cause(), it.forced().map(String::from));
    let unexplained = failures.iter().filter(|it| it.record.is_none());
    let unexplained: BTreeSet<_> = unexplained.map(own).collect();
    let mut groups = BTreeMap::<Key, Vec<Failed>>::new();
    for failed in failures {
        // A symptom alone says no more than a cause key does, and must not hide a new fault.
        let record = failed.record.filter(|(tie, _)| {
            tie.is_close()
                || tie.evidence == Evidence::SymptomAlone && !unexplained.contains(&own(&failed))
        });
        let key = match record {
            Some((tie, it)) => Key::Finding(it.joined.as_ref().unwrap_or(&tie.finding).clone()),
            None => own(&failed),
        };
        groups.entry(key).or_default().push(failed);
    }
    let mut causes = join_by_frames(groups.into_values());
    causes.sort_by_cached_key(Cause::rank);
    causes
}

/// Each group goes by one stack, so that no chain of crashes joins groups that are unlike.
fn join_by_frames<'a>(groups: impl Iterator<Item = Vec<Failed<'a>>>) -> Vec<Cause<'a>> {
    let signature = |failed: &Failed| {
        let failure = failed.result.failure.as_ref();
        failure
            .filter(|_| failed.result.verdict == Verdict::Crash)?
            .signature()
    };
    let mut causes = Vec::<Cause>::new();
    let mut places = BTreeMap::new();
    for mut failures in groups {
        failures.sort_by_cached_key(order_within_a_cause);
        let place = match failures.iter().find_map(signature) {
            Some(signature) => *places.entry(signature).or_insert(causes.len()),
            None => causes.len(),
        };
        if let Some(cause) = causes.get_mut(place) {
            cause.failures.append(&mut failures);
            cause.failures.sort_by_cached_key(order_within_a_cause);
            cause.is_joined_by_frames = true;
        } else {
            causes.push(Cause {
                failures,
                is_joined_by_frames: false,
            });
        }
    }
    causes
}

/// What got worse comes first, then what is worst, best understood and easiest to show again.
fn order_within_a_cause(failed: &Failed) -> impl Ord + use<> {
    let tie = failed
        .record
        .map(|(tie, finding)| Reverse((!tie.is_certain(), tie.evidence, finding.joined.is_some())));
    (
        (!failed.is_regression(), failed.is_in_baseline()),
        failed.harm(),
        failed.library.library.settings.forced.is_some(),
        Reverse(tie),
        failed.result.is_intermittent(),
        failed.result.reproducer.is_none(),
    )
}

impl<'a> Cause<'a> {
    /// The failure that reports show in full.
    pub(crate) fn example(&self) -> &Failed<'a> {
        &self.failures[0]
    }

    /// That of its likeliest finding. Nothing else has a label.
    fn likelihood(&self) -> Option<Likelihood> {
        let records = self.failures.iter().filter_map(|failed| failed.record);
        let close = records.filter(|(tie, _)| tie.is_close());
        close.map(|(_, finding)| finding.likelihood).min()
    }

    fn needs_setting(&self) -> bool {
        self.failures.iter().all(Failed::needs_setting)
    }

    fn rank(&self) -> impl Ord + use<> {
        let example = self.example();
        // Nothing shows that a new failure is rare, unless it takes a forced algorithm.
        let presumed = if self.needs_setting() {
            Likelihood::Exotic
        } else {
            Likelihood::Ordinary
        };
        (
            example.is_in_baseline(),
            example.harm(),
            self.likelihood().unwrap_or(presumed),
            self.needs_setting(),
            example.novelty(),
            Reverse(self.failures.len()),
        )
    }

    /// What it is ranked by, such as `wrong data, in exotic programs, under a forced setting`.
    pub(crate) fn severity(&self) -> String {
        let mut text = self.example().harm().name().to_owned();
        if let Some(likelihood) = self.likelihood() {
            text += &format!(", in {} programs", likelihood.name());
        }
        if self.needs_setting() {
            text += ", under a forced setting";
        }
        text
    }

    /// Its cause keys, with that of the example first.
    pub(crate) fn keys(&self) -> Vec<String> {
        let mut seen = BTreeSet::new();
        let keys = self.failures.iter().map(|it| one_line(&it.result.cause()));
        keys.filter(|key| seen.insert(key.clone())).collect()
    }

    /// Named one-line facts: its keys, and what joins them.
    pub(crate) fn facts(&self) -> Vec<(&'static str, String)> {
        let keys = self.keys();
        let mut facts = vec![("cause", keys[0].clone())];
        if keys.len() > 1 {
            facts.push(("and", some_of(keys[1..].iter())));
        }
        if self.is_joined_by_frames {
            facts.push(("joined", "by crashes with the same innermost frames".into()));
        }
        facts
    }

    /// The failures besides the example, in groups of one status.
    pub(crate) fn others(&self) -> Vec<Vec<&Failed<'a>>> {
        let mut places = BTreeMap::new();
        let mut groups = Vec::<Vec<_>>::new();
        for failed in &self.failures[1..] {
            let place = *places.entry(failed.status()).or_insert(groups.len());
            groups.resize_with(groups.len().max(place + 1), Vec::new);
            groups[place].push(failed);
        }
        groups
    }
}
