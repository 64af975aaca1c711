//! Which of many accesses touch the same bytes, without a look at each pair. Interleaved ones, as of
//! a distributed array, all span the whole file.

use std::ops::Range;

/// Two lists of ranges are in one *cluster* if they overlap, or both overlap a third, and so on.
/// Gives, for each list, the next one of its cluster.
pub(super) fn successors(lists: &[&[Range<u64>]]) -> Vec<Option<usize>> {
    /// Comparing so few takes less time than sorting their ranges, so they count as one cluster.
    const FEW: usize = 16;
    if lists.len() <= FEW {
        return (1..lists.len()).map(Some).chain([None]).collect();
    }
    let mut all = Vec::new();
    for (owner, list) in lists.iter().enumerate() {
        all.extend(list.iter().map(|range| (range.start, range.end, owner)));
    }
    all.sort_unstable();
    let mut leaders: Vec<usize> = (0..lists.len()).collect();
    // The range so far that reaches furthest.
    let mut furthest = (0, 0);
    for (start, end, owner) in all {
        if start < furthest.0 {
            let own = leader(&mut leaders, owner);
            leaders[own] = leader(&mut leaders, furthest.1);
        }
        furthest = furthest.max((end, owner));
    }
    let mut next = vec![None; lists.len()];
    let mut firsts = vec![None; lists.len()];
    for owner in (0..lists.len()).rev() {
        next[owner] = firsts[leader(&mut leaders, owner)].replace(owner);
    }
    next
}

/// The list that stands for the cluster of another.
fn leader(leaders: &mut [usize], mut list: usize) -> usize {
    while leaders[list] != list {
        leaders[list] = leaders[leaders[list]];
        list = leaders[list];
    }
    list
}

#[test]
fn interleaved_lists_are_apart_until_a_range_joins_them() {
    let mut lists: Vec<Vec<Range<u64>>> = (0..20).map(|k| vec![k..k + 1, 20 + k..21 + k]).collect();
    let next =
        |lists: &[Vec<Range<u64>>]| successors(&Vec::from_iter(lists.iter().map(|it| &it[..])));
    assert_eq!(next(&lists), [None; 20]);
    lists[3][1] = 23..26;
    let mut expected = [None; 20];
    expected[3] = Some(4);
    expected[4] = Some(5);
    assert_eq!(next(&lists), expected);
}
