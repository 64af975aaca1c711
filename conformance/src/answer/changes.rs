//! How the answer for a scenario differs from one reading to another.

use super::waits::collective;
use super::{Call, headline};
use mpiref_spec_model::program::CallRef;
use mpiref_spec_model::{Analysis, NamedValue, Outcomes, Settings, Verdict, outcomes};
use std::collections::{BTreeMap, BTreeSet};

/// The first few of a kind tell what it is about.
const SHOWN: usize = 3;
/// Each costs a pass over the whole program.
const OPERATIONS: usize = 200;

pub(crate) struct Change {
    /// What holds under the second reading, and what did under the first.
    pub text: String,
    /// The same for a reader who has not seen the scenario.
    pub gist: String,
    /// The call before which a rank would be held to show it.
    pub held: Option<CallRef>,
}

impl Change {
    pub(crate) fn plain(text: String) -> Change {
        Change {
            gist: text.clone(),
            text,
            held: None,
        }
    }
}

pub(super) fn verdict(analysis: &Analysis) -> String {
    match &analysis.verdict {
        Verdict::Correct => "is correct".into(),
        Verdict::Erroneous(_) if analysis.is_undefined => "has no defined behavior".into(),
        Verdict::MayDeadlock(_) if analysis.is_stuck => "deadlocks on every library".into(),
        Verdict::Erroneous(violation) => format!("is erroneous ({})", violation.rule.id),
        Verdict::MayDeadlock(_) => "may deadlock".into(),
    }
}

fn waits(old: &Analysis, new: &Analysis) -> Vec<Change> {
    let asked = old
        .questions
        .iter()
        .map(|&(call, other)| (vec![other], vec![call]));
    let mut changes = Vec::new();
    let mut seen = BTreeSet::new();
    let meetings = std::iter::once_with(|| old.meetings()).flatten();
    let messages = meetings.map(|calls| (calls.clone(), calls));
    let all = asked.chain(collective(old)).chain(messages);
    for (starts, ends) in all.take(OPERATIONS) {
        let before = old.table(&ends, &starts);
        let after = new.table(&ends, &starts);
        let pairs =
            (0..ends.len()).flat_map(|row| (0..starts.len()).map(move |column| (row, column)));
        let mut changed = pairs
            .filter(|&(row, column)| before[column][row] != after[column][row])
            .peekable();
        let Some(&(row, column)) = changed.peek() else {
            continue;
        };
        let [call, other] = [ends[row], starts[column]].map(|call| Call::of(&old.program, call));
        if changes.len() < SHOWN && seen.insert((call.line, other.line)) {
            let was = before[column][row].to_string();
            let text = format!(
                "{} {} {} (instead of {})",
                call.at_rank(),
                after[column][row],
                other.at_rank(),
                was.trim_end_matches(" wait for")
            );
            changes.push(Change {
                text,
                gist: headline::waiting(new, ends[row], starts[column]),
                held: Some(starts[column]),
            });
        }
    }
    changes
}

fn values(old: &Analysis, [before, after]: [Outcomes; 2]) -> Vec<Change> {
    let by_place = |outcomes: Outcomes| {
        let mut values: BTreeMap<(Option<CallRef>, String), BTreeSet<String>> = BTreeMap::new();
        for NamedValue { call, name, value } in outcomes
            .certain
            .into_iter()
            .chain(outcomes.alternatives.into_iter().flatten())
        {
            values.entry((call, name)).or_default().insert(value);
        }
        values
    };
    let before = by_place(before);
    let after = by_place(after);
    let spell = |values: Option<&BTreeSet<String>>| {
        values.map_or("none".into(), |values| {
            values
                .iter()
                .take(4)
                .cloned()
                .collect::<Vec<_>>()
                .join(" or ")
        })
    };
    let places: BTreeSet<_> = before
        .keys()
        .chain(after.keys())
        .filter(|place| before.get(place) != after.get(place))
        .collect();
    let mut lines = BTreeSet::new();
    let change = |place: &(Option<CallRef>, String)| {
        let call = place.0.map(|call| Call::of(&old.program, call));
        let after_call = call
            .as_ref()
            .map_or(String::new(), |call| format!(" after {}", call.at_rank()));
        let text = format!(
            "{}{after_call} is {} (instead of {})",
            place.1,
            spell(after.get(place)),
            spell(before.get(place))
        );
        let at = call
            .as_ref()
            .map_or(String::new(), |it| format!(" at rank {}", it.rank));
        let gist = format!("{}{at} is {}", place.1, spell(after.get(place)));
        lines.insert(call.map(|call| call.line)).then_some(Change {
            text,
            gist,
            held: None,
        })
    };
    places.into_iter().filter_map(change).take(SHOWN).collect()
}

pub(crate) fn between(
    (old, old_settings): (&Analysis, &Settings),
    (new, new_settings): (&Analysis, &Settings),
) -> Vec<Change> {
    let lengths = |analysis: &Analysis| {
        analysis
            .program
            .ranks
            .iter()
            .map(|rank| rank.calls.len())
            .collect::<Vec<_>>()
    };
    let text = match (verdict(old), verdict(new)) {
        (before, after) if before != after => {
            return vec![Change {
                gist: format!("the program {after}"),
                ..Change::plain(format!("the program {after} (instead: {before})"))
            }];
        }
        _ if matches!(old.verdict, Verdict::Erroneous(_)) => return Vec::new(),
        _ if lengths(old) != lengths(new) => "the program makes other calls".into(),
        _ => {
            let mut changes = waits(old, new);
            changes.extend(values(
                old,
                [
                    outcomes(&old.program, old_settings),
                    outcomes(&new.program, new_settings),
                ],
            ));
            return changes;
        }
    };
    vec![Change::plain(text)]
}
