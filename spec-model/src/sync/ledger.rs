//! A list whose entries keep their numbers when old ones are dropped.

use crate::settings::growth;
use foldhash::HashMap;
use std::ops::{Index, IndexMut};

#[derive(Debug)]
pub(crate) struct Ledger<T> {
    /// The number of the first of `recent`.
    base: usize,
    recent: Vec<T>,
    /// What has outlived a retirement.
    kept: HashMap<usize, T>,
}

impl<T> Default for Ledger<T> {
    fn default() -> Self {
        Ledger {
            base: 0,
            recent: Vec::new(),
            kept: HashMap::default(),
        }
    }
}

impl<T> Ledger<T> {
    /// How many entries it has ever had.
    pub fn len(&self) -> usize {
        self.base + self.recent.len()
    }

    /// How many it still has.
    pub fn held(&self) -> usize {
        self.kept.len() + self.recent.len()
    }

    pub fn push(&mut self, entry: T) {
        self.recent.push(entry);
    }

    /// The same where each of so many `ranks` has a ledger.
    pub fn push_among(&mut self, entry: T, ranks: usize) {
        growth::push(&mut self.recent, entry, ranks);
    }

    /// Takes back the entry that has just been added.
    pub fn pop(&mut self) {
        self.recent.pop();
    }

    #[inline]
    pub fn get(&self, number: usize) -> Option<&T> {
        match number.checked_sub(self.base) {
            Some(place) => self.recent.get(place),
            None => self.kept.get(&number),
        }
    }

    #[inline]
    pub fn get_mut(&mut self, number: usize) -> Option<&mut T> {
        match number.checked_sub(self.base) {
            Some(place) => self.recent.get_mut(place),
            None => self.kept.get_mut(&number),
        }
    }

    /// Those that it still has, with their numbers and in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (usize, &T)> {
        let mut kept: Vec<_> = self.kept.iter().map(|(&n, entry)| (n, entry)).collect();
        kept.sort_unstable_by_key(|&(number, _)| number);
        kept.into_iter()
            .chain((self.base..self.len()).zip(&self.recent))
    }

    /// Drops the entries with numbers below `horizon`, except those to keep.
    pub fn retire(&mut self, horizon: usize, mut keep: impl FnMut(usize, &T) -> bool) {
        self.kept.retain(|&number, entry| keep(number, entry));
        let old = horizon.saturating_sub(self.base);
        for (number, entry) in (self.base..).zip(self.recent.drain(..old)) {
            if keep(number, &entry) {
                self.kept.insert(number, entry);
            }
        }
        self.base += old;
    }
}

impl<T> Index<usize> for Ledger<T> {
    type Output = T;

    #[inline]
    fn index(&self, number: usize) -> &T {
        self.get(number).expect("the entry is still in use")
    }
}

impl<T> IndexMut<usize> for Ledger<T> {
    #[inline]
    fn index_mut(&mut self, number: usize) -> &mut T {
        self.get_mut(number).expect("the entry is still in use")
    }
}
