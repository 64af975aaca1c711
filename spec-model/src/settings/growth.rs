//! How the lists grow of which each rank has one.

use super::limits;

/// Adds to the list of one of so many `ranks`. A list that doubles is the quickest, but with very
/// many ranks its spare room would be a third of all memory.
pub(crate) fn push<T>(list: &mut Vec<T>, entry: T, ranks: usize) {
    if ranks > limits::RANKS as usize && list.len() == list.capacity() {
        list.reserve_exact(list.len() / 4 + 1);
    }
    list.push(entry);
}

/// Puts an entry at a place of such a list. Any places before it that are new get `empty`.
pub(crate) fn put<T: Clone>(list: &mut Vec<T>, place: usize, entry: T, empty: T, ranks: usize) {
    while list.len() <= place {
        push(list, empty.clone(), ranks);
    }
    list[place] = entry;
}
