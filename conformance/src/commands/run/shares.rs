//! Divides the cases of a run among launches. The division does not depend on the machine, so a
//! case follows the same cases everywhere.

use crate::recorded::{Foresight, Outlook};
use crate::target::{Case, POLICY, Target};

/// Cases that run one after another, in launches that no other share uses.
pub(super) struct Share {
    pub cases: Vec<Case>,
    /// They are expected to end their launches.
    pub is_apart: bool,
}

impl Share {
    /// Whether it has to have the machine to itself.
    pub(super) fn is_heavy(&self) -> bool {
        self.cases.iter().any(Case::is_heavy)
    }

    /// Whether it is one of those that run first: neither apart nor heavy.
    pub(super) fn is_ordinary(&self) -> bool {
        !self.is_apart && !self.is_heavy()
    }
}

/// How long a case keeps its launch, where one without holds has 1.
fn weight(case: &Case) -> usize {
    let tries = if case.may_race() {
        POLICY.race_tries
    } else {
        1
    };
    1 + tries * POLICY.weight_of_a_hold * case.holds.len()
}

/// As few runs of neighbors as weigh about `most` each, or less.
fn equal_parts<T>(items: &[T], most: usize, weigh: fn(&T) -> usize) -> Vec<&[T]> {
    let total: usize = items.iter().map(weigh).sum();
    let each = total.div_ceil(total.div_ceil(most).max(1));
    let mut parts = Vec::new();
    let (mut start, mut weight) = (0, 0);
    for (index, item) in items.iter().enumerate() {
        weight += weigh(item);
        if weight >= each || index + 1 == items.len() {
            parts.push(&items[start..=index]);
            (start, weight) = (index + 1, 0);
        }
    }
    parts
}

/// `cases` are sorted by their ranks.
pub(super) fn divide(target: &Target, cases: &[Case], foresight: &Foresight) -> Vec<Share> {
    let share = |cases: &[Case], is_apart| Share {
        cases: cases.to_vec(),
        is_apart,
    };
    if !target.takes_shortcuts() {
        return vec![share(cases, false)];
    }
    let (heavy, light): (Vec<_>, Vec<_>) = cases.iter().cloned().partition(Case::is_heavy);
    let mut shares = Vec::new();
    for (outlook, most) in [
        (Outlook::Passes, POLICY.share),
        (Outlook::Fails, POLICY.share),
        (Outlook::EndsLaunch, POLICY.share_apart),
    ] {
        let cases = light.iter().filter(|it| foresight.outlook(it) == outlook);
        let cases: Vec<_> = cases.cloned().collect();
        let is_apart = outlook == Outlook::EndsLaunch;
        if target.is_side_by_side() {
            for alike in cases.chunk_by(|a, b| a.ranks() == b.ranks()) {
                let weigh = if is_apart { |_: &Case| 1 } else { weight };
                let parts = equal_parts(alike, most, weigh).into_iter();
                shares.extend(parts.map(|cases| share(cases, is_apart)));
            }
        } else {
            shares.push(share(&cases, is_apart));
        }
    }
    shares.push(share(&heavy, false));
    shares.retain(|share| !share.cases.is_empty());
    shares
}

#[test]
fn parts_have_all_items_in_order_and_about_one_weight() {
    let parts = |weights, most| equal_parts(weights, most, |&it: &usize| it);
    assert_eq!(parts(&[1; 7], 4), [&[1; 4][..], &[1; 3]]);
    assert_eq!(
        parts(&[1, 1, 2, 4, 3, 1], 5),
        [&[1, 1, 2][..], &[4], &[3, 1]]
    );
    assert_eq!(parts(&[9, 1], 20), [[9, 1]]);
    assert!(parts(&[], 4).is_empty());
}
