//! The path through a library's choices that one execution takes.

use crate::machine::Chooser;

/// Walks the tree of choices depth first, one execution for each leaf.
#[derive(Debug, Default)]
pub(super) struct Paths {
    path: Vec<Fork>,
    /// How many forks the current execution has passed.
    passed: usize,
}

#[derive(Debug)]
struct Fork {
    taken: usize,
    options: usize,
}

impl Chooser for Paths {
    fn choose(&mut self, options: usize) -> usize {
        if options < 2 {
            return 0;
        }
        if self.passed == self.path.len() {
            self.path.push(Fork { taken: 0, options });
        }
        self.passed += 1;
        self.path[self.passed - 1].taken
    }
}

impl Paths {
    /// Moves on to the next leaf, if there is one.
    pub fn advance(&mut self) -> bool {
        self.path.truncate(self.passed);
        self.passed = 0;
        while let Some(fork) = self.path.last_mut() {
            fork.taken += 1;
            if fork.taken < fork.options {
                return true;
            }
            self.path.pop();
        }
        false
    }
}
