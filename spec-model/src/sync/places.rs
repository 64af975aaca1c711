//! Sets of places in a list, kept as ranges and shared, so that "all" costs one word for each of them.

use smallvec::SmallVec;
use std::ops::Range;
use std::sync::Arc;

/// Ranges that are in order, and do not touch.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Places(Ranges);

#[derive(Clone, Debug, Default, PartialEq)]
enum Ranges {
    #[default]
    None,
    One(Range<u32>),
    Several(Arc<[Range<u32>]>),
}

/// Ranges on their way into a set. Most sets have few.
type Gathered = SmallVec<[Range<u32>; 16]>;

impl FromIterator<Range<u32>> for Places {
    fn from_iter<I: IntoIterator<Item = Range<u32>>>(ranges: I) -> Places {
        let mut ranges: Gathered = ranges.into_iter().filter(|it| !it.is_empty()).collect();
        join(&mut ranges);
        Places::of(&ranges)
    }
}

/// Sorts ranges, and joins those that touch.
fn join(ranges: &mut Gathered) {
    ranges.sort_unstable_by_key(|range| range.start);
    ranges.dedup_by(|next, last| {
        let joins = next.start <= last.end;
        if joins {
            last.end = last.end.max(next.end);
        }
        joins
    });
}

impl Places {
    /// From ranges that are as they should be already.
    fn of(ranges: &[Range<u32>]) -> Places {
        Places(match ranges {
            [] => Ranges::None,
            [only] => Ranges::One(only.clone()),
            _ => Ranges::Several(ranges.into()),
        })
    }

    pub fn range(range: Range<u32>) -> Places {
        if range.is_empty() {
            return Places::default();
        }
        Places(Ranges::One(range))
    }

    pub fn ranges(&self) -> &[Range<u32>] {
        match &self.0 {
            Ranges::None => &[],
            Ranges::One(only) => std::slice::from_ref(only),
            Ranges::Several(ranges) => ranges,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.ranges().is_empty()
    }

    pub fn len(&self) -> usize {
        self.ranges().iter().map(Range::len).sum()
    }

    pub fn first(&self) -> Option<u32> {
        self.ranges().first().map(|range| range.start)
    }

    fn includes(&self, other: &Places) -> bool {
        let (mine, theirs) = (self.ranges(), other.ranges());
        let covers = |part: &Range<u32>| {
            let own = mine.get(mine.partition_point(|it| it.end < part.end));
            own.is_some_and(|own| own.start <= part.start)
        };
        std::ptr::eq(mine, theirs) || theirs.iter().all(covers)
    }

    /// It shares its memory with one of the sets if that includes the others.
    pub(super) fn union(sets: &[&Places]) -> Places {
        let Some((&first, others)) = sets.split_first() else {
            return Places::default();
        };
        let mut widest = first;
        for &set in others {
            if set.includes(widest) {
                widest = set;
            } else if !widest.includes(set) {
                return Places::union_apart(sets);
            }
        }
        widest.clone()
    }

    /// The union of sets of which some two have places that the other lacks.
    fn union_apart(sets: &[&Places]) -> Places {
        let mut ranges = Gathered::new();
        for range in sets.iter().flat_map(|set| set.ranges()) {
            ranges.push(range.clone());
        }
        join(&mut ranges);
        match sets.iter().find(|set| set.ranges() == &ranges[..]) {
            Some(&all) => all.clone(),
            None => Places::of(&ranges),
        }
    }

    pub fn without(&self, other: &Places) -> Places {
        let mut left = Gathered::new();
        let cuts = other.ranges();
        for Range { mut start, end } in self.ranges().iter().cloned() {
            let cuts = &cuts[cuts.partition_point(|cut| cut.end <= start)..];
            for cut in cuts.iter().take_while(|cut| cut.start < end) {
                if start < cut.start {
                    left.push(start..cut.start);
                }
                start = cut.end;
            }
            if start < end {
                left.push(start..end);
            }
        }
        Places::of(&left)
    }
}

#[test]
fn sets_agree_with_the_bits_of_an_integer() {
    let set = |bits: u32| -> Places {
        let places = (0..6).filter(|place| bits >> place & 1 == 1);
        places.map(|place| place..place + 1).collect()
    };
    for (a, b) in (0..64).flat_map(|a| (0..64).map(move |b| (a, b))) {
        assert_eq!(set(a).len(), a.count_ones() as usize);
        assert_eq!(Places::union(&[&set(a), &set(b)]), set(a | b));
        assert_eq!(set(a).without(&set(b)), set(a & !b));
    }
}
