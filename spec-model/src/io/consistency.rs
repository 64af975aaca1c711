//! Section 14.6.1: which accesses of a finished execution were ordered, and what follows for
//! those that were not.

use super::clusters;
use super::effects::{Access, Purpose};
use super::names;
use super::state::PointerUse;
use crate::machine::{Doubts, Machine, Result};
use crate::program::CallRef;
use crate::standard::rules::{self, Rule};
use crate::sync::Witness;
use crate::sync::clocks::Clocks;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

/// Two accesses whose consistency the standard does not assure.
#[derive(Clone, Debug)]
pub struct FileRace {
    pub file: String,
    pub calls: [CallRef; 2],
    /// The first bytes that both touch, unless they clash through separate opens only.
    pub bytes: Option<Range<u64>>,
    pub rule: &'static Rule,
    /// What would order them.
    pub remedy: &'static str,
    pub witness: Witness,
}

/// What earlier passes over a program have shown.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hindsight {
    /// Files of whose data and size nothing can be said, and why.
    pub lost: BTreeMap<String, &'static Rule>,
    /// The first race in each of them that has one.
    pub races: Vec<FileRace>,
    /// Accesses that take effect in an order of the library's choosing.
    pub contested_data: HashSet<CallRef>,
    pub contested_pointer: HashSet<CallRef>,
    /// Calls that meet the end of the file or the shared pointer while that may be moving.
    pub unsure: HashSet<CallRef>,
}

impl Hindsight {
    /// Whether an execution has shown anything new.
    pub fn lacks(&self, new: &Hindsight) -> bool {
        let sets = [
            (&self.contested_data, &new.contested_data),
            (&self.contested_pointer, &new.contested_pointer),
            (&self.unsure, &new.unsure),
        ];
        new.lost.keys().any(|name| !self.lost.contains_key(name))
            || sets.iter().any(|(known, new)| !new.is_subset(known))
    }

    pub fn learn(&mut self, new: Hindsight) {
        self.races.extend(
            new.races
                .into_iter()
                .filter(|race| !self.lost.contains_key(&race.file)),
        );
        for (name, rule) in new.lost {
            self.lost.entry(name).or_insert(rule);
        }
        self.contested_data.extend(new.contested_data);
        self.contested_pointer.extend(new.contested_pointer);
        self.unsure.extend(new.unsure);
    }
}

pub(super) enum Order {
    Assured(&'static Rule),
    /// Atomic, in either order.
    Serial,
    /// With the rule that is not met, and what would meet it.
    None(&'static Rule, &'static str),
}

pub(super) struct Review<'a, 'm> {
    pub m: &'a Machine<'m>,
    clocks: Clocks<'a>,
    pub learned: Hindsight,
    cited: Vec<&'static Rule>,
}

/// Looks back over an execution.
pub(crate) fn review(m: &mut Machine) -> Result<Hindsight> {
    if m.files().name_events.is_empty() {
        return Ok(Hindsight::default());
    }
    let learned = std::mem::take(&mut m.files_mut().learned);
    let mut review = Review {
        m,
        clocks: Clocks::new(&m.graph, m.room()),
        learned,
        cited: Vec::new(),
    };
    names::review(m, &review.clocks)?;
    // In a live run every use of a shared pointer is taken to be contested.
    if !m.is_live() {
        review.pointers();
    }
    let mut by_file: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (index, access) in m
        .files()
        .accesses
        .iter()
        .filter(|(_, access)| access.purpose != Purpose::Tell)
    {
        by_file
            .entry(&m.files().open_of(access.handle).name)
            .or_default()
            .push(index);
    }
    let mut doubts = Doubts::new();
    for (name, accesses) in &by_file {
        if m.pooling.is_some() {
            doubts.extend(review.pool(name, accesses)?);
        }
        review.conflicts(accesses);
        if !m.is_erased(rules::CONSISTENT_OPENS) {
            review.separate_opens(accesses);
        }
        review.ends_of_file(accesses);
    }
    if review.clocks.overflowed() {
        return m.too_much_memory();
    }
    let Review { learned, cited, .. } = review;
    if let Some(pooling) = &mut m.pooling {
        pooling.learned.extend(doubts);
    }
    for rule in cited {
        m.mention(rule);
    }
    Ok(learned)
}

/// The first bytes that two sorted lists of ranges share.
fn common_bytes(a: &[Range<u64>], b: &[Range<u64>]) -> Option<Range<u64>> {
    a.iter().find_map(|a| {
        let b = b
            .get(b.partition_point(|b| b.end <= a.start))
            .filter(|b| b.start < a.end)?;
        Some(a.start.max(b.start)..a.end.min(b.end))
    })
}

impl<'a> Review<'a, '_> {
    pub fn access(&self, index: usize) -> &'a Access {
        &self.m.files().accesses[index]
    }

    pub fn open(&self, index: usize) -> usize {
        self.m.files().handles[self.access(index).handle].open
    }

    fn cite(&mut self, rule: &'static Rule) {
        if !self.cited.contains(&rule) {
            self.cited.push(rule);
        }
    }

    /// The cases of section 14.6.1, for two accesses that conflict.
    pub fn order(&self, a: usize, b: usize) -> Order {
        let first = self.access(a);
        let second = self.access(b);
        let one_handle = first.handle == second.handle;
        let one_open = self.open(a) == self.open(b);
        let atomic = one_open && first.atomic && second.atomic;
        let in_turn = || self.ends_before(a, b) || self.ends_before(b, a);
        if one_handle && in_turn() && !self.m.is_erased(rules::CONSISTENT_HANDLE) {
            return Order::Assured(rules::CONSISTENT_HANDLE);
        }
        if atomic && in_turn() {
            return Order::Assured(rules::CONSISTENT_ATOMIC);
        }
        if self.is_synced_before(a, b) || self.is_synced_before(b, a) {
            return Order::Assured(if one_open {
                rules::CONSISTENT_SYNC
            } else {
                rules::CONSISTENT_OPENS
            });
        }
        if atomic && !first.resizes() && !second.resizes() {
            Order::Serial
        } else if atomic {
            Order::None(
                rules::FILE_SIZE,
                "a barrier between the access and the change of size",
            )
        } else if one_handle {
            Order::None(
                rules::CONSISTENT_HANDLE,
                "completing the one before starting the other, or atomic mode",
            )
        } else if one_open {
            Order::None(
                rules::CONSISTENT_SYNC,
                "MPI_File_sync, a barrier and MPI_File_sync between them, or atomic mode",
            )
        } else {
            Order::None(
                rules::CONSISTENT_OPENS,
                "a sync or close after the one, a barrier, and a sync or open before the other",
            )
        }
    }

    /// Whether `a` is complete before `b` starts.
    fn ends_before(&self, a: usize, b: usize) -> bool {
        let end = self.m.end_of_access(a);
        end.is_some_and(|end| self.clocks.precedes(end, self.access(b).call))
    }

    /// Whether the first sync after `a` has returned before the last sync ahead of `b` is entered.
    fn is_synced_before(&self, a: usize, b: usize) -> bool {
        let after = self.sync_after(a);
        after.is_some_and(|after| self.clocks.precedes(after, self.sync_ahead(b)))
    }

    fn sync_after(&self, index: usize) -> Option<CallRef> {
        let access = self.access(index);
        let syncs = &self.m.files().handles[access.handle].syncs;
        syncs.get(access.syncs).copied()
    }

    fn sync_ahead(&self, index: usize) -> CallRef {
        let access = self.access(index);
        self.m.files().handles[access.handle].syncs[access.syncs - 1]
    }

    /// True only if each of `first` is synced before each of `second`.
    fn are_all_synced_before(&self, first: &[usize], second: &[usize]) -> bool {
        let after: Option<Vec<_>> = first.iter().map(|&it| self.sync_after(it)).collect();
        let ahead: Vec<_> = second.iter().map(|&it| self.sync_ahead(it)).collect();
        after.is_some_and(|after| self.clocks.are_all_ordered(&after, &ahead))
    }

    /// Notes what follows for two accesses that conflict.
    fn clash(&mut self, a: usize, b: usize, bytes: Option<Range<u64>>) {
        let calls = [a.min(b), a.max(b)].map(|index| self.access(index).call);
        match self.order(a, b) {
            Order::Assured(rule) => self.cite(rule),
            Order::Serial => {
                self.cite(rules::CONSISTENT_ATOMIC);
                self.learned.contested_data.extend(calls);
            }
            Order::None(rule, remedy) => {
                self.cite(rule);
                self.cite(rules::CONSISTENT_RACE);
                if self.m.is_erased(rules::CONSISTENT_RACE) {
                    return;
                }
                let file = self
                    .m
                    .files()
                    .open_of(self.access(a).handle)
                    .name
                    .to_string();
                if self
                    .learned
                    .lost
                    .insert(file.clone(), rules::CONSISTENT_RACE)
                    != Some(rules::CONSISTENT_RACE)
                {
                    let witness = Witness::concurrent(&self.m.graph, calls);
                    self.learned.races.push(FileRace {
                        file,
                        calls,
                        bytes,
                        rule,
                        remedy,
                        witness,
                    });
                }
            }
        }
    }

    /// Accesses that touch the same bytes.
    fn conflicts(&mut self, accesses: &[usize]) {
        let span = |index: usize| {
            Some((
                self.access(index).ranges.first()?.start,
                self.access(index).ranges.last()?.end,
                index,
            ))
        };
        let mut spans: Vec<_> = accesses.iter().filter_map(|&index| span(index)).collect();
        spans.sort_unstable();
        let mut handles = spans.iter().map(|&(.., index)| self.access(index).handle);
        let first = handles.next();
        let shared = handles.any(|handle| Some(handle) != first);
        if shared {
            self.cite(rules::CONSISTENT_DISJOINT);
            if self.m.is_erased(rules::CONSISTENT_DISJOINT) {
                let (.., first) = spans[0];
                for &(.., other) in &spans[1..] {
                    self.clash(first, other, None);
                }
            }
        } else if !self.m.is_erased(rules::CONSISTENT_HANDLE)
            && (spans.iter())
                .all(|&(.., index)| self.m.end_of_access(index) == Some(self.access(index).call))
        {
            return self.cite(rules::CONSISTENT_HANDLE);
        }
        let ranges: Vec<_> = (spans.iter().map(|&(.., it)| &self.access(it).ranges[..])).collect();
        let next = clusters::successors(&ranges);
        for (position, &(_, end, a)) in spans.iter().enumerate() {
            let later = std::iter::successors(next[position], |&other| next[other]);
            for (.., b) in later
                .map(|it| spans[it])
                .take_while(|&(start, ..)| start < end)
            {
                let first = self.access(a);
                let second = self.access(b);
                let one_resize = first.purpose == second.purpose && first.resizes();
                if (first.writes() || second.writes())
                    && !one_resize
                    && let Some(bytes) = common_bytes(&first.ranges, &second.ranges)
                {
                    self.clash(a, b, Some(bytes));
                }
            }
        }
    }

    /// Between separate opens, the unit is a sequence: all accesses of a handle from one sync to the
    /// next. Two conflict if either writes, whatever their bytes, so one access can stand for each.
    fn separate_opens(&mut self, accesses: &[usize]) {
        let mut all = accesses.iter();
        if all
            .clone()
            .all(|&it| self.open(it) == self.open(accesses[0]))
            || !all.any(|&it| self.access(it).writes())
        {
            return;
        }
        let mut seen = HashSet::new();
        let key = |index: usize| {
            (
                self.access(index).handle,
                self.access(index).syncs,
                self.access(index).writes(),
            )
        };
        let sequences: Vec<usize> = accesses
            .iter()
            .copied()
            .filter(|&index| seen.insert(key(index)))
            .collect();
        if self.are_phases_ordered(&sequences) {
            return self.cite(rules::CONSISTENT_OPENS);
        }
        for (position, &a) in sequences.iter().enumerate() {
            for &b in &sequences[position + 1..] {
                if self.are_rivals(a, b) {
                    self.clash(a, b, None);
                    // A further race would add nothing.
                    if !matches!(self.order(a, b), Order::Assured(_)) {
                        return;
                    }
                }
            }
        }
    }

    /// Whether the sequences of two accesses conflict.
    fn are_rivals(&self, a: usize, b: usize) -> bool {
        self.open(a) != self.open(b) && (self.access(a).writes() || self.access(b).writes())
    }

    /// A *phase* is the reads, or the writes, of all handles of one open between the same two syncs.
    /// True only if some phases conflict, and of any two that do, one is synced before all of the other.
    fn are_phases_ordered(&self, sequences: &[usize]) -> bool {
        let phase = |&it: &usize| {
            (
                self.open(it),
                self.access(it).syncs,
                self.access(it).writes(),
            )
        };
        let mut sorted = sequences.to_vec();
        sorted.sort_by_key(phase);
        let phases: Vec<&[usize]> = sorted.chunk_by(|a, b| phase(a) == phase(b)).collect();
        let pairs = (0..phases.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let mut rivals = pairs
            .map(|(a, b)| (phases[a], phases[b]))
            .filter(|(a, b)| self.are_rivals(a[0], b[0]))
            .peekable();
        rivals.peek().is_some()
            && rivals
                .all(|(a, b)| self.are_all_synced_before(a, b) || self.are_all_synced_before(b, a))
    }

    /// What depends on the size of a file clashes with what changes it, whatever their bytes.
    fn ends_of_file(&mut self, accesses: &[usize]) {
        let growing: Vec<usize> = accesses
            .iter()
            .copied()
            .filter(|&index| self.access(index).grows)
            .collect();
        for &a in accesses {
            let access = self.access(a);
            let beyond = |&b: &usize| {
                self.access(b)
                    .ranges
                    .last()
                    .is_some_and(|last| Some(last.end) > access.frontier)
            };
            if access.frontier.is_some()
                && growing.iter().filter(|b| beyond(b)).any(|&b| {
                    !matches!(self.order(a, b), Order::Assured(_)) && !self.is_serial_with(a, b)
                })
            {
                self.learned.unsure.insert(access.call);
            }
            if access.resizes() {
                for &b in growing
                    .iter()
                    .filter(|&&b| self.m.files().accesses[b].purpose == Purpose::Write)
                {
                    self.clash(a, b, self.access(b).ranges.last().cloned());
                }
            }
        }
    }

    /// Whether both orders of two accesses are tried anyway.
    fn is_serial_with(&self, a: usize, b: usize) -> bool {
        matches!(self.order(a, b), Order::Serial)
            && common_bytes(&self.access(a).ranges, &self.access(b).ranges).is_some()
    }

    /// Uses of a shared pointer that nothing orders.
    fn pointers(&mut self) {
        for open in &self.m.files().opens {
            let uses = &open.pointer_uses;
            for single in uses.iter().filter(|single| single.joint.is_none()) {
                for other in uses
                    .iter()
                    .filter(|other| other.call.rank != single.call.rank)
                {
                    if (single.moves || other.moves)
                        && !self.clocks.precedes(single.call, other.call)
                    {
                        self.pointer_clash(uses, single, other);
                    }
                }
            }
        }
    }

    /// `single` is an independent use, and is not sure to come before another rank's use.
    fn pointer_clash(&mut self, uses: &[PointerUse], single: &PointerUse, other: &PointerUse) {
        let Some(joint) = other.joint else {
            if !self.clocks.precedes(other.call, single.call) {
                self.learned
                    .contested_pointer
                    .extend([single.call, other.call]);
            }
            return;
        };
        let parts = || uses.iter().filter(|part| part.joint == Some(joint));
        let own_part = parts().find(|part| part.call.rank == single.call.rank);
        if own_part.is_some_and(|own| own.call <= single.call) {
            return;
        }
        // The other rank may do its part of the collective call first.
        self.learned.unsure.insert(single.call);
        if single.moves {
            self.learned.unsure.extend(parts().map(|part| part.call));
        }
    }
}
