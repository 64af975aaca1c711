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
        (Outlook::EndsLaunch, POLICY.share_apart),
        (Outlook::Fails, POLICY.share),
    ] {
        let cases = light.iter().filter(|it| foresight.outlook(it) == outlook);
        let cases: Vec<_> = cases.cloned().collect();
        let is_apart = outlook == Outlook::EndsLaunch;
        if target.is_side_by_side() {
            for alike in cases.chunk_by(|a, b| a.ranks() == b.ranks()) {
                let each = alike.len().div_ceil(alike.len().div_ceil(most));
                shares.extend(alike.chunks(each).map(|cases| share(cases, is_apart)));
            }
        } else {
            shares.push(share(&cases, is_apart));
        }
    }
    shares.push(share(&heavy, false));
    shares.retain(|share| !share.cases.is_empty());
    shares
}
