//! Whom each of many calls waits for, from one pass over the events in place of one for each rank.

use super::Wait;
use super::graph::{Graph, Library};
use super::places::Places;
use crate::program::CallRef;

/// The places, in a list of other calls, of those whose entry one call waits for.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub must: Places,
    /// Those too that it only may wait for.
    pub can: Places,
}

/// For each of `calls`, the places of the `others` that a library enters before that returns.
fn awaited(graph: &Graph, library: Library, calls: &[CallRef], others: &[CallRef]) -> Vec<Places> {
    let schedule = graph.schedule();
    let entry = |&call| schedule.turn(graph.entry(call));
    let exit = |&call| schedule.turn(graph.exit(call));
    // Only the events from the first entry to the last return can lie between any two.
    let first = others.iter().map(entry).min().unwrap_or(0);
    let end = calls.iter().map(exit).max().map_or(0, |last| last + 1);
    let mut before = vec![Places::default(); end.saturating_sub(first)];
    for (place, other) in (0..).zip(others) {
        if let Some(own) = before.get_mut(entry(other) - first) {
            *own = Places::union(&[own, &Places::range(place..place + 1)]);
        }
    }
    let at = |turn: usize| turn.checked_sub(first);
    for turn in first..end {
        let causes = graph.causes(schedule.order[turn]);
        let binding = causes.filter(|edge| edge.binds(library));
        let earlier = binding.filter_map(|edge| at(schedule.turn(edge.from)));
        let sets = earlier.chain([turn - first]).map(|index| &before[index]);
        let sets: Vec<_> = sets.filter(|set| !set.is_empty()).collect();
        before[turn - first] = Places::union(&sets);
    }
    let of = |call| at(exit(call)).map_or_else(Places::default, |index| before[index].clone());
    calls.iter().map(of).collect()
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
            if !graph.is_settled() || graph.schedule().order.len() < graph.events.len() {
                return None;
            }
            let must = awaited(graph, Library::Weakest, calls, others);
            let can = awaited(graph, Library::Strongest, calls, others);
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
