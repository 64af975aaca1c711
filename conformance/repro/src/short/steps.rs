//! Pairs the ranks' calls up by their procedures. A recorded program has a list for each rank,
//! so nothing else tells which calls were one statement.

use mpiref_spec_model::program::{CallRef, Program};

/// The most pairs of calls that are compared for one rank.
const MOST_PAIRS: usize = 1 << 24;

/// Calls of different ranks that one C statement makes, in the order of their ranks.
pub(crate) type Step = Vec<CallRef>;

pub(crate) fn ranks(step: &Step) -> Vec<u32> {
    step.iter().map(|at| at.rank).collect()
}

/// As few steps as each further rank allows, in an order that keeps each rank's.
pub(crate) fn steps(program: &Program) -> Option<Vec<Step>> {
    let key = |at: CallRef| {
        let call = program.call(at);
        (call.procedure, call.polls_once)
    };
    let mut steps: Vec<Step> = Vec::new();
    for (rank, own) in (0..).zip(&program.ranks) {
        let calls: Vec<_> = (0..own.calls.len() as u32)
            .map(|index| CallRef { rank, index })
            .collect();
        let theirs: Vec<_> = steps.iter().map(|step| key(step[0])).collect();
        let ours: Vec<_> = calls.iter().copied().map(key).collect();
        let mut old = std::mem::take(&mut steps).into_iter();
        let mut new = calls.into_iter();
        for (takes_old, takes_new) in alignment(&theirs, &ours)? {
            let mut step = if takes_old { old.next()? } else { Step::new() };
            if takes_new {
                step.push(new.next()?);
            }
            steps.push(step);
        }
    }
    Some(steps)
}

/// A shortest sequence that contains both. Each entry says which of the two it is from.
fn alignment<T: PartialEq>(a: &[T], b: &[T]) -> Option<Vec<(bool, bool)>> {
    let common = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let mut entries = vec![(true, true); common];
    let (a, b) = (&a[common..], &b[common..]);
    if a.len() * b.len() > MOST_PAIRS {
        return None;
    }
    // How many entries `a[i..]` and `b[j..]` can share.
    let mut shared = vec![vec![0u16; b.len() + 1]; a.len() + 1];
    for i in (0..a.len()).rev() {
        for j in (0..b.len()).rev() {
            shared[i][j] = if a[i] == b[j] {
                shared[i + 1][j + 1] + 1
            } else {
                shared[i + 1][j].max(shared[i][j + 1])
            };
        }
    }
    let (mut i, mut j) = (0, 0);
    while i < a.len() || j < b.len() {
        let entry = match (a.get(i), b.get(j)) {
            (Some(a), Some(b)) if a == b => (true, true),
            (Some(_), Some(_)) if shared[i + 1][j] < shared[i][j + 1] => (false, true),
            (Some(_), _) => (true, false),
            (None, _) => (false, true),
        };
        i += usize::from(entry.0);
        j += usize::from(entry.1);
        entries.push(entry);
    }
    Some(entries)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_both_have_in_order_is_shared() {
        let (both, first, second) = ((true, true), (true, false), (false, true));
        let entries = alignment(b"osbc", b"orbxc").unwrap();
        assert_eq!(entries, [both, first, second, both, second, both]);
    }
}
