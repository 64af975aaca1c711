//! The path through a library's choices that one execution takes.

/// Walks the tree of choices depth first, one execution for each leaf.
#[derive(Debug, Default)]
pub(crate) struct Choices {
    /// What was taken at each point, and out of how many.
    path: Vec<(usize, usize)>,
    next: usize,
}

impl Choices {
    /// One of `0..options`.
    pub fn choose(&mut self, options: usize) -> usize {
        if options < 2 {
            return 0;
        }
        if self.next == self.path.len() {
            self.path.push((0, options));
        }
        self.next += 1;
        self.path[self.next - 1].0
    }

    /// Takes one item out of a list that is not empty.
    pub fn take<T>(&mut self, items: &mut Vec<T>) -> T {
        items.remove(self.choose(items.len()))
    }

    /// Some order of `items`, in which equal ones are not told apart. The first is the given one.
    pub fn order<T: PartialEq>(&mut self, mut items: Vec<T>) -> Vec<T> {
        let mut ordered = Vec::with_capacity(items.len());
        while !items.is_empty() {
            // Telling equals apart only repeats executions, so long lists skip the search for them.
            let is_new = |&i: &usize| items.len() > 16 || !items[..i].contains(&items[i]);
            let distinct: Vec<usize> = (0..items.len()).filter(is_new).collect();
            ordered.push(items.remove(distinct[self.choose(distinct.len())]));
        }
        ordered
    }

    /// Moves on to the next leaf, if there is one.
    pub fn advance(&mut self) -> bool {
        self.path.truncate(self.next);
        self.next = 0;
        while let Some((taken, options)) = self.path.pop() {
            if taken + 1 < options {
                self.path.push((taken + 1, options));
                return true;
            }
        }
        false
    }
}
