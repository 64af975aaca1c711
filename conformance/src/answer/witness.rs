//! The model's witnesses as timelines, without the calls that have no part in them.

use super::Calls;
use mpiref_reports::document::{Document, Event, Phase, Timeline};
use mpiref_spec_model::procedures::{Fact, Procedure};
use mpiref_spec_model::program::CallRef;
use mpiref_spec_model::{Analysis, Deadlock, FileRace, Step, Wait, Witness};
use std::collections::BTreeSet;

const LANES: usize = 6;
const EVENTS: usize = 40;

fn is_local(calls: &impl Calls, call: CallRef) -> bool {
    let call = calls.call(call);
    call.label.is_none()
        && Procedure::named(call.procedure).is_some_and(|it| it.is(Fact::Incidental))
}

fn timeline(
    calls: &impl Calls,
    witness: &Witness,
    mut caption: String,
    is_marked: impl Fn(CallRef, Phase) -> bool,
) -> Timeline {
    let call_of = |step: &Step| match step {
        Step::Enter(call) | Step::Return(call, _) => *call,
    };
    let mut lanes = BTreeSet::new();
    let everyone = witness
        .marked
        .iter()
        .chain(&witness.stuck)
        .copied()
        .chain(witness.steps.iter().rev().map(call_of));
    let all: BTreeSet<u32> = everyone
        .map(|call| call.rank)
        .inspect(|&rank| _ = lanes.len() < LANES && lanes.insert(rank))
        .collect();
    let shown = |call: CallRef| {
        lanes.contains(&call.rank) && (!is_local(calls, call) || witness.marked.contains(&call))
    };
    let event = |call: CallRef, phase, after: &[CallRef]| {
        let named = calls.call(call);
        let after = after.iter().map(|other| other.rank).collect();
        let what = named.label.as_ref().map_or_else(
            || {
                if named.file.is_some() {
                    named.name()
                } else {
                    named.procedure.to_string()
                }
            },
            |label| format!("{label}: {}", named.procedure),
        );
        Event {
            rank: call.rank,
            phase,
            what,
            after,
            marked: is_marked(call, phase),
        }
    };
    // A call that waits for nobody is shown in one line, where it is entered.
    let waitless: BTreeSet<CallRef> = witness
        .steps
        .iter()
        .filter_map(|step| match step {
            Step::Return(call, after) if after.is_empty() && !witness.marked.contains(call) => {
                Some(*call)
            }
            _ => None,
        })
        .collect();
    let steps: Vec<&Step> = witness
        .steps
        .iter()
        .filter(|step| {
            shown(call_of(step))
                && !matches!(step, Step::Return(call, _) if waitless.contains(call))
        })
        .collect();
    let events = steps[steps.len().saturating_sub(EVENTS)..]
        .iter()
        .map(|step| match step {
            Step::Enter(call) => event(
                *call,
                if waitless.contains(call) {
                    Phase::Does
                } else {
                    Phase::Enters
                },
                &[],
            ),
            Step::Return(call, after) => event(*call, Phase::Returns, after),
        });
    let events = events
        .chain(
            witness
                .stuck
                .iter()
                .filter(|&&call| shown(call))
                .map(|&call| event(call, Phase::Stuck, &[])),
        )
        .collect();
    if all.len() > lanes.len() || steps.len() > EVENTS {
        caption += &format!(
            " Shown are its last steps at {} of {} ranks.",
            lanes.len(),
            all.len()
        );
    }
    Timeline { caption, events }
}

pub(super) fn early_return(calls: &impl Calls, witness: &Witness) -> Timeline {
    let [early, late] = [0, 1].map(|index| witness.marked[index]);
    let caption = format!(
        "Witness: {} returns before {} is entered.",
        calls.call(early).at_rank(),
        calls.call(late).at_rank()
    );
    timeline(calls, witness, caption, |call, phase| {
        (call, phase) == (early, Phase::Returns) || (call, phase) == (late, Phase::Enters)
    })
}

pub(super) fn deadlock(calls: &impl Calls, deadlock: &Deadlock) -> Timeline {
    let mut timeline = timeline(
        calls,
        &deadlock.witness,
        "Witness: a library that waits wherever it may gets this far.".into(),
        |_, _| false,
    );
    for event in timeline
        .events
        .iter_mut()
        .filter(|event| event.phase == Phase::Stuck)
    {
        event.after.extend(
            deadlock
                .chain
                .iter()
                .filter(|blocked| blocked.call.rank == event.rank)
                .map(|blocked| blocked.waits_for),
        );
    }
    timeline
}

pub(super) fn race(calls: &impl Calls, race: &FileRace) -> Timeline {
    let caption = format!(
        "Witness: nothing that counts for consistency stands between the two accesses to {:?}.",
        race.file
    );
    timeline(calls, &race.witness, caption, |call, phase| {
        phase == Phase::Enters && race.calls.contains(&call)
    })
}

/// A picture of the races, and of the first early return that the scenario asks about.
pub(crate) fn picture(analysis: &Analysis) -> Option<String> {
    let mut open = analysis
        .questions
        .iter()
        .filter(|&&(call, other)| analysis.wait(call, other) == Wait::May);
    let early = open
        .find_map(|&(call, other)| analysis.early_return(call, other))
        .map(|witness| early_return(&analysis.program, &witness));
    let timelines = analysis
        .races
        .iter()
        .map(|found| race(&analysis.program, found))
        .chain(early);
    Document(
        timelines
            .map(mpiref_reports::document::Block::Timeline)
            .collect(),
    )
    .svg()
}
