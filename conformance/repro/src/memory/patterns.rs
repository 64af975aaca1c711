//! Finds rules in long lists of values, so that they can be written as loops over `i`.

use crate::helpers::LIST;
use crate::syntax::{Expr, c, call, list};

/// A pattern is written as a loop if it goes on for at least this many values.
const LOOP_FROM: usize = 24;
/// Every period up to this is tried.
const SHORT_PERIOD: usize = 8;
/// So is the distance at which the first value comes again, up to this.
const LONGEST_PERIOD: usize = 1024;

/// Values in which each place of a period grows by a step of its own.
pub(super) struct Pattern {
    pub len: usize,
    period: usize,
}

/// What is added to a value to get the next of its kind; 0 for equal values of any sort.
fn step(from: &Expr, to: &Expr) -> Option<i64> {
    match (from.as_int(), to.as_int()) {
        (Some(from), Some(to)) => Some(to - from),
        _ => (from == to).then_some(0),
    }
}

impl Pattern {
    /// The longest one at the start of `values`.
    pub(super) fn starting(values: &[Expr]) -> Option<Pattern> {
        let comes_again = (1..values.len().min(LONGEST_PERIOD)).find(|&i| values[i] == values[0]);
        let with_period = |period: usize| {
            let step_at = |i: usize| step(&values[i], values.get(i + period)?);
            let fits = |&i: &usize| step_at(i).is_some() && step_at(i) == step_at(i % period);
            let len = (0..values.len()).take_while(fits).count() + period;
            (len >= LOOP_FROM.max(3 * period)).then_some(Pattern { len, period })
        };
        let periods = (1..=SHORT_PERIOD).chain(comes_again);
        periods
            .filter_map(with_period)
            .max_by_key(|pattern| (pattern.len, std::cmp::Reverse(pattern.period)))
    }

    /// The `i`th of the `values` that the pattern was found in.
    pub(super) fn formula(&self, pointer: &Expr, values: &[Expr]) -> Expr {
        let period = self.period;
        let step_at = |i: usize| step(&values[i], &values[i + period]).unwrap_or(0);
        let steps: Vec<_> = (0..period).map(step_at).collect();
        let start = cycle(pointer, &values[..period]);
        match steps[..] {
            _ if steps.iter().all(|&step| step == 0) => start,
            [1] => c![start, " + i"],
            [step] => c![start, format!(" + {step} * i")],
            _ => {
                let steps = list(steps.iter().map(|step| step.to_string().into()));
                c![
                    start,
                    " + ((int[]){",
                    steps,
                    format!("}})[i % {period}] * (i / {period})")
                ]
            }
        }
    }
}

/// The `i`th value of an endless repetition of `values`, which have the type of `*pointer`.
pub(super) fn cycle(pointer: &Expr, values: &[Expr]) -> Expr {
    if let [only] = values {
        return only.clone();
    }
    let array = call(&LIST, [pointer.clone(), list(values.iter().cloned())]);
    c![array, format!("[i % {}]", values.len())].fixed()
}

/// The shortest start of `values` that gives all of them when it is repeated.
pub(super) fn shortest_cycle(values: &[Expr]) -> &[Expr] {
    let len = values.len();
    let repeats = |&n: &usize| len.is_multiple_of(n) && values[n..] == values[..len - n];
    &values[..(1..len).find(repeats).unwrap_or(len)]
}
