//! Parts of a buffer.

use std::marker::PhantomData;
use std::ops::Range;

/// Evenly spaced elements of a buffer, the same at every rank.
#[derive(Debug)]
pub struct View<T> {
    pub(super) buffer: usize,
    pub(super) start: usize,
    pub(super) len: usize,
    /// In elements.
    pub(super) stride: isize,
    element: PhantomData<T>,
}

impl<T> Clone for View<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for View<T> {}

impl<T> View<T> {
    pub(super) fn whole(buffer: usize, len: usize) -> Self {
        View {
            buffer,
            start: 0,
            len,
            stride: 1,
            element: PhantomData,
        }
    }

    pub fn len(self) -> usize {
        self.len
    }

    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// Where in the buffer one of its elements lies.
    pub(super) fn position(self, index: usize) -> usize {
        self.start
            .saturating_add_signed(index as isize * self.stride)
    }

    /// Panics, as a slice would, if the range does not lie in the view.
    pub fn slice(self, range: Range<usize>) -> Self {
        assert!(
            range.start <= range.end && range.end <= self.len,
            "{range:?} lies outside a view of {} elements",
            self.len
        );
        View {
            start: if range.is_empty() {
                self.start
            } else {
                self.position(range.start)
            },
            len: range.len(),
            ..self
        }
    }

    /// The first element and every `step`th after it. Panics if `step` is 0.
    pub fn step_by(self, step: usize) -> Self {
        let step = step.min(self.len.max(1));
        View {
            len: self.len.div_ceil(step),
            stride: self.stride * step as isize,
            ..self
        }
    }

    /// The same elements, last first.
    pub fn reversed(self) -> Self {
        View {
            start: self.position(self.len.saturating_sub(1)),
            stride: -self.stride,
            ..self
        }
    }
}
