//! Keeps a guard on the memory that a live rank has lent to operations, from the call that starts
//! one to the call that completes it.

use super::host::Live;
use super::{Guard, Lost, Ranks};
use crate::machine::{ActivityId, Machine, Result};
use crate::program::CallRef;
use crate::standard::rules::{self, Rule};
use std::ops::Range;

/// An operation's memory has a guard up to this many bytes and runs. Spoiling all of a large
/// buffer would take as long as the transfer, and catch hardly more.
const BYTES: i64 = 1 << 22;
const RUNS: usize = 1 << 12;

#[derive(Clone)]
pub(super) struct Guarded {
    pub number: u64,
    pub call: CallRef,
    pub rule: &'static Rule,
    owner: Option<ActivityId>,
    /// The runs that have the guard, and what they span.
    kept: Vec<Range<i64>>,
    spoilt: Vec<Range<i64>>,
    span: Range<i64>,
}

#[derive(Default)]
pub(super) struct Guards {
    standing: Vec<Guarded>,
    /// The highest number that has had a guard.
    latest: u64,
    /// Those lifted since the rank last said something, which it may yet find spoilt.
    pub lifted: Vec<Guarded>,
}

fn first_part(runs: &[Range<i64>]) -> Vec<Range<i64>> {
    let mut left = BYTES;
    let mut part = Vec::new();
    for run in runs.iter().take(RUNS) {
        let len = left.min(run.end - run.start);
        if len > 0 {
            part.push(run.start..run.start + len);
        }
        left -= len;
    }
    part
}

fn meets(sorted: &[Range<i64>], run: &Range<i64>) -> bool {
    let next = sorted.get(sorted.partition_point(|own| own.end <= run.start));
    next.is_some_and(|own| own.start < run.end)
}

impl Guards {
    fn lift(
        &mut self,
        ranks: &mut dyn Ranks,
        rank: usize,
        mut which: impl FnMut(&Guarded) -> bool,
    ) -> std::result::Result<(), Lost> {
        for guarded in self.standing.extract_if(.., |guarded| which(guarded)) {
            ranks.lift(rank, guarded.number)?;
            self.lifted.push(guarded);
        }
        Ok(())
    }

    /// Lifts the guards that stand in the way of the model's own reading or writing.
    pub fn make_way(
        &mut self,
        ranks: &mut dyn Ranks,
        rank: usize,
        runs: &[Range<i64>],
        writes: bool,
    ) -> std::result::Result<(), Lost> {
        if self.standing.is_empty() {
            return Ok(());
        }
        let start = runs.iter().map(|run| run.start).min().unwrap_or(0);
        let end = runs.iter().map(|run| run.end).max().unwrap_or(0);
        self.lift(ranks, rank, |guarded| {
            let is_met = |run| meets(&guarded.spoilt, run) || writes && meets(&guarded.kept, run);
            guarded.span.start < end && start < guarded.span.end && runs.iter().any(is_met)
        })
    }
}

/// Lifts the guards of memory that the current rank has got back.
pub(super) fn lift_ended(live: &Live, m: &Machine) -> Result<()> {
    let rank = m.rank;
    let guards = &mut live.own(rank).guards;
    let old = m.lent().filter(|lent| lent.number <= guards.latest);
    let mut numbers: Vec<u64> = old.map(|lent| lent.number).collect();
    numbers.sort();
    let is_over = |guarded: &Guarded| numbers.binary_search(&guarded.number).is_err();
    live.ask(|ranks| guards.lift(ranks, rank, is_over))
}

/// Sets the guards of memory that it has newly lent.
pub(super) fn set_new(live: &Live, m: &Machine) -> Result<()> {
    let rank = m.rank;
    let guards = &mut live.own(rank).guards;

    let latest = guards.latest;
    for lent in m.lent().filter(|lent| lent.number > latest) {
        guards.latest = guards.latest.max(lent.number);
        let spoilt = first_part(lent.writes);
        let mut kept = first_part(lent.reads);
        kept.retain(|run| !meets(lent.writes, run));
        let ends = kept
            .iter()
            .chain(&spoilt)
            .flat_map(|run| [run.start, run.end]);
        let Some((start, end)) = ends.clone().min().zip(ends.max()) else {
            continue;
        };
        let guard = Guard {
            number: lent.number,
            kept: &kept,
            spoilt: &spoilt,
            is_readable: !lent.exclusive,
            only_watches: false,
        };
        live.ask(|ranks| ranks.guard(rank, guard))?;
        guards.standing.push(Guarded {
            number: lent.number,
            call: lent.call,
            rule: lent.rule,
            owner: lent.owner,
            kept,
            spoilt,
            span: start..end,
        });
    }
    Ok(())
}

/// An operation has lost its request. Only the model can tell when the program may use its memory
/// again, so from now on that is only watched.
pub(super) fn orphan(live: &Live, rank: usize, owner: ActivityId) -> Result<()> {
    let guards = &live.own(rank).guards;
    let mut own = guards.standing.iter();
    let Some(guarded) = own.rfind(|guarded| guarded.owner == Some(owner)) else {
        return Ok(());
    };
    let guard = Guard {
        number: guarded.number,
        kept: &guarded.kept,
        spoilt: &guarded.spoilt,
        is_readable: true,
        only_watches: true,
    };
    live.ask(|ranks| {
        ranks.lift(rank, guarded.number)?;
        ranks.guard(rank, guard)
    })
}

/// Refuses the program for having changed the memory of a guard.
pub(super) fn refuse_spoilt<T>(live: &Live, m: &Machine, number: u64) -> Result<T> {
    let guards = &live.own(m.rank).guards;
    let mut all = guards.lifted.iter().chain(&guards.standing);
    let guarded = all.find(|guarded| guarded.number == number);
    let (call, rule) = guarded.map_or((m.here(), rules::BUFFER_IN_FLIGHT), |it| (it.call, it.rule));
    let what = if rule == rules::ARRAYS_IN_FLIGHT {
        "an array"
    } else {
        "a buffer"
    };
    m.refuse_at(
        &[call, m.here()],
        rule,
        format!("{what} has been changed between the start of its operation and its completion"),
    )
}
