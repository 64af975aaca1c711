//! What real libraries do with a scenario, to stand beside the model's answer.

use super::{Call, ranges, spell, waits};
use crate::target::{Case, Ruling, Target};
use anyhow::Result;
use mpiref_reports::{Ending, Failure, Verdict};
use mpiref_spec_model::program::CallRef;
use mpiref_spec_model::{Analysis, Scenario, Verdict as Analyzed, Wait, analyze};
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

/// Long enough for a rank that has to share its core.
pub(crate) const WATCH: Duration = Duration::from_millis(100);
/// Each is one more run.
const HOLDS: usize = 12;

#[derive(Serialize)]
pub(crate) struct Behavior {
    pub library: String,
    /// Absent if the scenario is not correct, and so is not judged.
    pub verdict: Option<Verdict>,
    /// What the library did with a scenario that may deadlock.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ending: Option<Ending>,
    /// It is made of a proposal's reference implementation, and says nothing of the library.
    pub proposal: bool,
    pub failure: Option<Box<Failure>>,
    #[serde(rename = "probes")]
    pub holds: Vec<SeenHold>,
}

/// One rank was held before a call, while others could have returned from theirs.
#[derive(Serialize)]
pub(crate) struct SeenHold {
    pub held: Call,
    pub held_ms: u64,
    /// Calls that were seen to return meanwhile, which proves that they do not wait.
    pub returned: Vec<Call>,
    /// Calls that were allowed to and were not seen to, which proves nothing.
    pub not_seen: Vec<Call>,
}

/// For each call to hold a rank before, the calls to watch.
fn watched(analysis: &Analysis) -> Vec<(CallRef, Vec<CallRef>)> {
    let operations = waits::chosen(analysis).0;
    let of_operations = operations.iter().flat_map(|(starts, ends)| {
        starts
            .iter()
            .rev()
            .flat_map(move |&start| ends.iter().map(move |&end| (end, start)))
    });
    let mut watched: Vec<(CallRef, Vec<CallRef>)> = Vec::new();
    let mut places = BTreeMap::new();
    for (call, held) in analysis
        .questions
        .iter()
        .copied()
        .chain(of_operations)
        .filter(|(call, held)| call.rank != held.rank)
    {
        if !places.contains_key(&held) && watched.len() < HOLDS {
            places.insert(held, watched.len());
            watched.push((held, Vec::new()));
        }
        if let Some(calls) = places
            .get(&held)
            .map(|&place| &mut watched[place].1)
            .filter(|calls| !calls.contains(&call))
        {
            calls.push(call);
        }
    }
    watched
}

fn seen_holds(ruling: &Ruling, watched: &[(CallRef, Vec<CallRef>)]) -> Vec<SeenHold> {
    let program = ruling.case.program();
    let holds = watched
        .iter()
        .zip(&ruling.case.holds)
        .zip(&ruling.sightings)
        .map(|(((held, calls), hold), sighting)| {
            let has_returned = |call: &CallRef| sighting.returned[call.rank as usize] > call.index;
            let open = calls.iter().filter(|&call| {
                hold.wait(*call) == Wait::May
                    || hold.wait(*call) == Wait::Must && has_returned(call)
            });
            let (returned, not_seen): (Vec<CallRef>, _) = open.partition(|call| has_returned(call));
            let [returned, not_seen] = [returned, not_seen].map(|calls| {
                calls
                    .into_iter()
                    .map(|call| Call::of(program, call))
                    .collect()
            });
            SeenHold {
                held: Call::of(program, *held),
                held_ms: sighting.held_for.as_millis() as u64,
                returned,
                not_seen,
            }
        });
    holds.collect()
}

pub(crate) fn observe(
    target: &mut Target,
    scenario: &Arc<Scenario>,
    ranks: u32,
) -> Result<Behavior> {
    let analysis = analyze(scenario, ranks, &target.settings())?;
    let proposal = analysis
        .program
        .procedures()
        .iter()
        .any(|procedure| procedure.is_proposal());
    let mut behavior = Behavior {
        library: target.library.label(),
        verdict: None,
        ending: None,
        proposal,
        failure: None,
        holds: Vec::new(),
    };
    let watched = match analysis.verdict {
        Analyzed::Erroneous(_) => return Ok(behavior),
        Analyzed::MayDeadlock(_) => Vec::new(),
        Analyzed::Correct => watched(&analysis),
    };
    let holds = watched
        .iter()
        .map(|&(held, _)| analysis.hold(held))
        .collect();
    target.watch = WATCH;
    let id = format!("{}@{ranks}", scenario.name);
    let case = Case::new(id, scenario.clone(), analysis, holds);
    let ruling = target.check(&[case])?.remove(0);
    behavior.holds = seen_holds(&ruling, &watched);
    behavior.ending = ruling.result.ending;
    if behavior.ending.is_none() {
        behavior.verdict = Some(ruling.result.verdict);
    }
    behavior.failure = ruling.result.failure;
    Ok(behavior)
}

impl Behavior {
    pub(crate) fn is_finding(&self) -> bool {
        !self.proposal && self.verdict.is_some_and(Verdict::is_finding)
    }

    /// The verdict, or what stands in its place.
    pub(super) fn word(&self) -> &'static str {
        let verdict = self.verdict.map(Verdict::name);
        verdict
            .or(self.ending.map(Ending::name))
            .unwrap_or("not run")
    }

    /// The first thing that was seen, without the names of labels.
    pub(super) fn gist(&self) -> String {
        let early = self
            .holds
            .iter()
            .find_map(|it| Some((it.returned.first()?, &it.held)));
        match early.filter(|_| self.failure.is_none()) {
            Some((left, held)) => format!(
                "rank {} was seen to leave {} before rank {} had entered {}",
                left.rank, left.procedure, held.rank, held.procedure
            ),
            None => self.remarks().join("; "),
        }
    }

    /// What was seen, a line for each thing.
    pub(super) fn remarks(&self) -> Vec<String> {
        const SHOWN: usize = 3;
        if self.verdict.is_none() && self.ending.is_none() {
            return vec!["an erroneous program is run only by `mpiref run --erroneous`".into()];
        }
        if let Some(failure) = &self.failure {
            let place = failure.call.iter().map(|call| {
                format!(
                    "rank {}, line {}: {call}",
                    failure.rank.unwrap_or(0),
                    failure.line.unwrap_or(0)
                )
            });
            let values = failure
                .element
                .iter()
                .zip(failure.actual.iter().zip(&failure.allowed));
            let values = values.map(|(element, (actual, allowed))| {
                format!("{element} is {actual}; allowed: {allowed}")
            });
            let rule = failure
                .rules
                .iter()
                .take(1)
                .map(|rule| format!("{} ({})", rule.id, rule.section));
            return std::iter::once(failure.message.clone())
                .chain(place)
                .chain(values)
                .chain(rule)
                .collect();
        }
        let early = self
            .holds
            .iter()
            .filter(|hold| !hold.returned.is_empty())
            .map(|hold| {
                let mut ranks: Vec<u32> = hold.returned.iter().map(|call| call.rank).collect();
                ranks.sort_unstable();
                ranks.dedup();
                let plural = if ranks.len() > 1 { "s" } else { "" };
                format!(
                    "rank{plural} {} left early, before {} was entered",
                    spell(&ranges(ranks)),
                    hold.held.at_rank()
                )
            });
        let mut remarks: Vec<String> = early.collect();
        if remarks.len() > SHOWN + 1 {
            let more = remarks.drain(SHOWN..).count();
            remarks.push(format!("and likewise before {more} more calls"));
        }
        if remarks.is_empty() && self.holds.iter().any(|hold| !hold.not_seen.is_empty()) {
            remarks.push(format!(
                "not seen leaving early in {} ms",
                WATCH.as_millis()
            ));
        }
        remarks
    }
}
