//! Whom each of many calls waits for, from one pass over the events in place of one for each rank.

use super::Wait;
use super::graph::{Graph, Library};
use super::places::Places;
use crate::program::CallRef;
use smallvec::SmallVec;

/// The places, in a list of other calls, of those whose entry one call waits for.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub must: Places,
    /// Those too that it only may wait for.
    pub can: Places,
}

/// For each of `exits`, the places of the `entries` that come before it in a library. Both are turns
/// in the graph's schedule.
fn awaited(graph: &Graph, library: Library, exits: &[usize], entries: &[usize]) -> Vec<Places> {
    let schedule = graph.schedule();
    // Only the events from the first entry to the last return can lie between any two.
    let first = entries.iter().copied().min().unwrap_or(0);
    let end = exits.iter().max().map_or(0, |last| last + 1);
    let mut before = vec![Places::default(); end.saturating_sub(first)];
    for (place, entry) in (0..).zip(entries) {
        if let Some(own) = before.get_mut(entry - first) {
            *own = Places::union(&[own, &Places::range(place..place + 1)]);
        }
    }
    let at = |turn: usize| turn.checked_sub(first);
    for turn in first..end {
        let mut sets = SmallVec::<[_; 8]>::new();
        let mut add = |index: usize| {
            if !before[index].is_empty() {
                sets.push(&before[index]);
            }
        };
        for edge in graph.causes(schedule.order[turn]) {
            if edge.binds(library)
                && let Some(index) = at(schedule.turn(edge.from))
            {
                add(index);
            }
        }
        add(turn - first);
        let all = Places::union(&sets);
        drop(sets);
        before[turn - first] = all;
    }
    let of = |&exit| at(exit).map_or_else(Places::default, |index| before[index].clone());
    exits.iter().map(of).collect()
}

impl Row {
    /// One for each of `calls`. `None` unless every library finishes each graph in just that way.
    pub(crate) fn sweep(
        graphs: &[Graph],
        calls: &[CallRef],
        others: &[CallRef],
    ) -> Option<Vec<Row>> {
        let mut all: Option<Vec<Row>> = None;
        for graph in graphs {
            if !graph.always_finishes() {
                return None;
            }
            let turn = |node| graph.schedule().turn(node);
            let exits: Vec<_> = calls.iter().map(|&it| turn(graph.exit(it))).collect();
            let entries: Vec<_> = others.iter().map(|&it| turn(graph.entry(it))).collect();
            let must = awaited(graph, Library::Weakest, &exits, &entries);
            let can = awaited(graph, Library::Strongest, &exits, &entries);
            let rows = (must.into_iter().zip(can)).map(|(must, can)| Row { must, can });
            all = Some(match all {
                None => rows.collect(),
                Some(known) => known.iter().zip(rows).map(|(a, b)| a.or(&b)).collect(),
            });
        }
        all
    }

    /// Of a program that has both executions.
    fn or(&self, other: &Row) -> Row {
        Row {
            must: self.must.without(&self.must.without(&other.must)),
            can: Places::union(&[&self.can, &other.can]),
        }
    }

    /// From a table that has a column for each of the other calls.
    pub(crate) fn of_table(columns: &[Vec<Wait>], rows: usize) -> Vec<Row> {
        let places = |row: usize, weakest: Wait| {
            let waiting = (0..).zip(columns).filter(|(_, it)| it[row] <= weakest);
            waiting.map(|(place, _)| place..place + 1).collect()
        };
        let row = |row| Row {
            must: places(row, Wait::Must),
            can: places(row, Wait::May),
        };
        (0..rows).map(row).collect()
    }
}
