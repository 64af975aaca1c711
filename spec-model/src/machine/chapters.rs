//! How the chapters plug into the machine.

use super::{ActivityId, Explanation, Flow, Machine, Result, Seat};
use crate::program::{Call, CallRef};
use std::any::Any;

/// What calls mean.
pub(crate) struct Semantics {
    /// Applies the meaning of a call that the current rank has just entered.
    pub meaning: fn(&mut Machine, &Call) -> Result<Flow>,
    pub chapters: &'static [&'static dyn Chapter],
}

/// A chapter that keeps something from one call to the next, such as messages or files.
pub(crate) trait Chapter: Sync {
    /// What it keeps, at the start of an execution. See [`States`].
    fn state(&self) -> Box<dyn Any>;

    /// The ways in which the library can go on now, where it has a choice of order.
    fn ways(&self, _: &Machine) -> Vec<Way> {
        Vec::new()
    }

    /// Whether the library is known to have taken one of them.
    fn is_known(&self, _: &Machine, _: Way) -> bool {
        false
    }

    /// What taking one of them means.
    fn explain(&self, _: &Machine, _: Way) -> Option<Explanation> {
        None
    }

    /// Takes one of its ways.
    fn take(&self, _: &mut Machine, _: Way) -> Result<()> {
        Ok(())
    }

    /// An operation without a request that the current rank has started and not completed.
    fn pending(&self, _: &Machine) -> Option<ActivityId> {
        None
    }

    /// In a live run: drops what it has finished with.
    fn retire(&self, _: &mut Machine) -> Result<()> {
        Ok(())
    }

    /// In a live run: what it will still ask the machine about, although that has ended.
    fn holds(&self, _: &Machine) -> Held {
        Held::default()
    }

    /// Called once no rank can move any more.
    fn conclude(&self, _: &mut Machine) -> Result<()> {
        Ok(())
    }
}

#[derive(Default)]
pub(crate) struct Held {
    pub calls: Vec<CallRef>,
    pub activities: Vec<ActivityId>,
    pub seats: Vec<Seat>,
}

/// One way to decide an order that the standard leaves to the library. The chapter that offers it
/// knows what the numbers stand for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Way {
    /// The only rank whose calls it bears on, if there is just one.
    pub rank: Option<usize>,
    /// What goes next, such as a receive.
    pub subject: usize,
    /// What it takes, such as a message.
    pub object: usize,
    /// It competes only with ways that have the same subject or object.
    pub unordered: bool,
}

impl Way {
    /// Whether taking both gives the same state in either order.
    pub(super) fn commutes_with(self, other: Way) -> bool {
        if self.unordered && other.unordered {
            return self.subject != other.subject && self.object != other.object;
        }
        self.rank != other.rank
    }
}

/// The states of the chapters, each found by its type.
pub(crate) struct States(Vec<Box<dyn Any>>);

impl States {
    pub(super) fn new(semantics: &Semantics) -> States {
        States(
            semantics
                .chapters
                .iter()
                .map(|chapter| chapter.state())
                .collect(),
        )
    }

    pub fn get<T: Any>(&self) -> &T {
        let state = self.0.iter().find_map(|state| state.downcast_ref());
        state.expect("the chapter is among those of the semantics")
    }

    pub fn get_mut<T: Any>(&mut self) -> &mut T {
        let state = self.0.iter_mut().find_map(|state| state.downcast_mut());
        state.expect("the chapter is among those of the semantics")
    }
}
