//! What the order of a file's accesses could change, in an execution that stands for all orders.
//!
//! Such an order holds up nobody, so it bears only on data and on the shared pointer.

use super::consistency::{Order, Review};
use super::effects::Purpose;
use crate::machine::{Aspect, Doubts, Result, give_up};
use crate::standard::{readings, rules};
use crate::values::data::Data;

impl Review<'_, '_> {
    /// Gives the writes whose data has to be left open. Where that is not enough, the file is lost.
    pub(super) fn pool(&mut self, name: &str, accesses: &[usize]) -> Result<Doubts> {
        let known = &self.m.files().hindsight;
        let is_contested = |&index: &usize| {
            let call = self.access(index).call;
            known.contested_data.contains(&call) || known.contested_pointer.contains(&call)
        };
        let (contested, others): (Vec<usize>, Vec<usize>) =
            accesses.iter().copied().partition(is_contested);
        // A query of the pointer is no access to the file.
        let queries =
            (self.m.files().accesses.iter()).filter(|(_, it)| it.purpose == Purpose::Tell);
        let queries: Vec<_> = queries
            .filter(|(index, _)| is_contested(index))
            .map(|(_, it)| it.call)
            .collect();
        self.learned.unsure.extend(queries);
        if contested.is_empty() {
            return Ok(Doubts::new());
        }
        if !self.has_one_etype(accesses) || self.m.reads_as(readings::SHARED_BY_ACCESS) {
            return give_up();
        }
        let calls: Vec<_> = contested.iter().map(|&it| self.access(it).call).collect();
        if !self.fill_the_same_bytes(&contested, &others) {
            self.learned
                .lost
                .entry(name.into())
                .or_insert(rules::CONSISTENT_ATOMIC);
            self.learned.unsure.extend(calls);
            return Ok(Doubts::new());
        }
        if self.write_alike(&contested) {
            return Ok(Doubts::new());
        }
        Ok(calls.into_iter().map(|call| (call, Aspect::Data)).collect())
    }

    /// Then no order lets a read meet data of another type (14.6.6).
    fn has_one_etype(&self, accesses: &[usize]) -> bool {
        let views = (accesses.iter()).filter_map(|index| self.m.files().pooled.get(index));
        let typed = views
            .map(|(view, _)| view)
            .filter(|view| !view.is_of_bytes());
        let mut kinds = typed.map(|view| (view.etype.uniform, view.representation));
        kinds
            .next()
            .is_none_or(|first| first.0.is_some() && kinds.all(|kind| kind == first))
    }

    fn is_shared(&self, index: usize) -> bool {
        let contested = &self.m.files().hindsight.contested_pointer;
        contested.contains(&self.access(index).call)
    }

    /// Whether they are writes that fill the same bytes in every order, and nothing else comes between them.
    fn fill_the_same_bytes(&self, contested: &[usize], others: &[usize]) -> bool {
        let first = contested[0];
        let is_alike = |&it: &usize| {
            self.access(it).purpose == Purpose::Write
                && self.is_shared(it) == self.is_shared(first)
                && self.open(it) == self.open(first)
        };
        let is_apart = |&other: &usize| {
            (contested.iter()).all(|&it| matches!(self.order(it, other), Order::Assured(_)))
        };
        // At the shared pointer, it would depend on the order which two of them overlap.
        let mut ranges: Vec<_> = contested
            .iter()
            .flat_map(|&it| &self.access(it).ranges)
            .collect();
        ranges.sort_unstable_by_key(|range| range.start);
        let overlap = ranges.windows(2).any(|pair| pair[1].start < pair[0].end);
        contested.iter().all(is_alike)
            && others.iter().all(is_apart)
            && !(self.is_shared(first) && overlap)
    }

    /// Whether they write the same data, all at the shared pointer or all to the same bytes.
    fn write_alike(&self, contested: &[usize]) -> bool {
        let data = |index| {
            self.m
                .files()
                .pooled
                .get(index)
                .and_then(|it| it.1.as_ref())
        };
        let first = &contested[0];
        contested.iter().all(|it| {
            data(it).is_some_and(Data::is_exact)
                && data(it) == data(first)
                && (self.is_shared(*it) || self.access(*it).ranges == self.access(*first).ranges)
        })
    }
}
