//! Lines up the ranks' calls, so that one statement can make the calls of several.

use super::draft::Call;
use std::collections::{HashMap, VecDeque};

/// Calls of one procedure at different ranks, in the order of the ranks.
pub(super) type Step<'a> = Vec<&'a Call>;

/// The steps, in an order that keeps each rank's. A collective waits until all its calls are next.
pub(super) fn align(calls: &[Call], ranks: u32) -> Vec<Step<'_>> {
    let mut queues = vec![VecDeque::new(); ranks as usize];
    let mut to_come = HashMap::<usize, usize>::new();
    for call in calls {
        queues[call.rank as usize].push_back(call);
        if let Some(operation) = call.operation {
            *to_come.entry(operation).or_default() += 1;
        }
    }
    let mut steps = Vec::new();
    loop {
        let next: Vec<&Call> = queues.iter().filter_map(VecDeque::front).copied().collect();
        let mut here = HashMap::<usize, usize>::new();
        for operation in next.iter().filter_map(|call| call.operation) {
            *here.entry(operation).or_default() += 1;
        }
        let turn = |call: &Call| match call.operation {
            None => Turn::Local,
            Some(operation) if here[&operation] == to_come[&operation] => Turn::Complete,
            Some(_) => Turn::Incomplete,
        };
        let Some(first) = next.iter().min_by_key(|call| turn(call)) else {
            return steps;
        };
        let shape = |call: &Call| (turn(call), call.procedure.id, call.polls_once);
        let alike = next.iter().filter(|call| shape(call) == shape(first));
        let step: Step = alike.copied().collect();
        for call in &step {
            queues[call.rank as usize].pop_front();
            if let Some(left) = call.operation.and_then(|it| to_come.get_mut(&it)) {
                *left -= 1;
            }
        }
        steps.push(step);
    }
}

/// From the first to go to the last.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Local,
    Complete,
    Incomplete,
}
