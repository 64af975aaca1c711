//! Sets of places in a list, kept as ranges and shared, so that "all" costs one word for each of them.

use std::ops::Range;
use std::sync::Arc;

/// Ranges that are in order, and do not touch.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Places(Arc<[Range<u32>]>);

impl FromIterator<Range<u32>> for Places {
    fn from_iter<I: IntoIterator<Item = Range<u32>>>(ranges: I) -> Places {
        let mut ranges: Vec<_> = ranges.into_iter().filter(|it| !it.is_empty()).collect();
        ranges.sort_unstable_by_key(|range| range.start);
        ranges.dedup_by(|next, last| {
            let joins = next.start <= last.end;
            if joins {
                last.end = last.end.max(next.end);
            }
            joins
        });
        Places(ranges.into())
    }
}

impl Places {
    pub fn range(range: Range<u32>) -> Places {
        std::iter::once(range).collect()
    }

    pub fn ranges(&self) -> &[Range<u32>] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(Range::len).sum()
    }

    pub fn first(&self) -> Option<u32> {
        self.0.first().map(|range| range.start)
    }

    fn includes(&self, other: &Places) -> bool {
        let covers = |part: &Range<u32>| {
            let own = self.0.get(self.0.partition_point(|it| it.end < part.end));
            own.is_some_and(|own| own.start <= part.start)
        };
        Arc::ptr_eq(&self.0, &other.0) || other.0.iter().all(covers)
    }

    /// It shares its memory with one of the sets if that includes the others.
    pub(super) fn union(sets: &[&Places]) -> Places {
        let widest = (sets.iter()).reduce(|a, b| if b.includes(a) { b } else { a });
        match widest {
            None => Places::default(),
            Some(&widest) if sets.iter().all(|set| widest.includes(set)) => widest.clone(),
            Some(_) => sets.iter().flat_map(|set| set.0.iter().cloned()).collect(),
        }
    }

    pub fn without(&self, other: &Places) -> Places {
        let mut left = Vec::new();
        for Range { mut start, end } in self.0.iter().cloned() {
            let cuts = &other.0[other.0.partition_point(|cut| cut.end <= start)..];
            for cut in cuts.iter().take_while(|cut| cut.start < end) {
                left.push(start..cut.start);
                start = cut.end;
            }
            left.push(start..end);
        }
        left.into_iter().collect()
    }
}
