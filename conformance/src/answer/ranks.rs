//! Sets of ranks as ranges, each its first and its last.

/// The ranges of a set that are spelled out.
pub(super) const SHOWN: usize = 8;

pub(crate) fn ranges(sorted: impl IntoIterator<Item = u32>) -> Vec<[u32; 2]> {
    let mut ranges: Vec<[u32; 2]> = Vec::new();
    for rank in sorted {
        match ranges.last_mut() {
            Some([_, last]) if *last + 1 == rank => *last = rank,
            _ => ranges.push([rank; 2]),
        }
    }
    ranges
}

/// `0, 2-5`.
pub(crate) fn spell(ranges: &[[u32; 2]]) -> String {
    let count: u32 = ranges.iter().map(|[first, last]| last - first + 1).sum();
    spell_start(ranges, count as usize)
}

/// The same for a set of `count` ranks, given more than [`SHOWN`] of its ranges or all.
pub(super) fn spell_start(ranges: &[[u32; 2]], count: usize) -> String {
    let one = |&[first, last]: &[u32; 2]| match last - first {
        0 => first.to_string(),
        1 => format!("{first}, {last}"),
        _ => format!("{first}-{last}"),
    };
    let shown: Vec<_> = ranges.iter().take(SHOWN).map(one).collect();
    match ranges.len() {
        0 => "-".into(),
        1..=SHOWN => shown.join(", "),
        _ => format!("{}, ... ({count} in all)", shown.join(", ")),
    }
}
