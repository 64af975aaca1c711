//! The answer to a scenario's question, from those of its expectations that hold.

use super::{Call, undefined, witness};
use mpiref_reports::document::Timeline;
use mpiref_spec_model::procedures::{Fact, Procedure};
use mpiref_spec_model::program::CallRef;
use mpiref_spec_model::{About, Analysis, Checked, Rule, Standing, Verdict, Wait, rules};
use serde::Serialize;

/// A scenario without `means` leads with at most this many of its expectations.
const CLAIMS: usize = 3;

#[derive(Serialize)]
pub(crate) struct Headline {
    /// What the expectation that holds `means`, such as `No`.
    pub answer: Option<String>,
    pub text: String,
    /// The one that decides.
    pub rule: Option<&'static str>,
    #[serde(skip)]
    pub witness: Option<Timeline>,
}

/// A call by its procedure, and by its label too where that leaves a doubt.
fn name(analysis: &Analysis, at: CallRef) -> String {
    let call = Call::of(&analysis.program, at);
    let own = analysis.program.ranks[at.rank as usize].calls.iter();
    match own
        .filter(|it| it.procedure().name == call.procedure)
        .count()
    {
        1 => call.procedure.into(),
        _ => call.name(),
    }
}

pub(super) fn waiting(analysis: &Analysis, call: CallRef, other: CallRef) -> String {
    let (mine, theirs) = (name(analysis, call), name(analysis, other));
    let theirs = if mine == theirs { "it" } else { &theirs };
    let (i, j) = (call.rank, other.rank);
    match analysis.wait(call, other) {
        Wait::Must => format!("rank {i} cannot leave {mine} before rank {j} has entered {theirs}"),
        Wait::May => format!(
            "rank {i} may leave {mine} before rank {j} has entered {theirs}, or may wait for that"
        ),
        Wait::MustNot => format!("rank {i} leaves {mine} even if rank {j} never enters {theirs}"),
    }
}

fn verdict(analysis: &Analysis) -> String {
    match &analysis.verdict {
        Verdict::Correct => "the program is correct".into(),
        Verdict::MayDeadlock(_) => "every call is legal, but the program may deadlock".into(),
        Verdict::Erroneous(it) => format!("the program is erroneous, since {}", it.message),
    }
}

/// An expectation on values, as a clause.
fn values(checked: &Checked) -> String {
    let claim = checked
        .text
        .strip_prefix("expect ")
        .unwrap_or(&checked.text);
    let claim = match checked.under {
        Some(_) => claim.rsplit_once(" under ").map_or(claim, |it| it.0),
        None => claim,
    };
    match (
        claim.strip_suffix(" unspecified"),
        claim.split_once(" one of "),
    ) {
        (Some(subject), _) => format!("{subject} is unspecified"),
        (_, Some((subject, options))) => format!("{subject} can be each of {options}"),
        _ => format!("in every execution {claim}"),
    }
}

/// What the model finds on the point of an expectation, whether or not that is as expected.
fn finding(analysis: &Analysis, checked: &Checked) -> String {
    match (checked.about, &checked.standing) {
        (_, Standing::Undecided) => format!(
            "exploration hit its bound, which --max-executions sets, before it settled line {}",
            checked.line
        ),
        (About::Waiting(Some((call, other))), _) => waiting(analysis, call, other),
        (About::Verdict, _) | (_, Standing::NotReached) => verdict(analysis),
        (_, Standing::Fails(why)) => why.clone(),
        (_, Standing::Holds) => values(checked),
    }
}

/// Of the rules that the answer rests on, one from the section of the last call that does the work.
fn main_rule(analysis: &Analysis) -> Option<&'static Rule> {
    let calls = analysis.program.ranks.iter().flat_map(|rank| &rank.calls);
    let works = |it: &&Procedure| {
        let means = [Fact::Incidental, Fact::Routine, Fact::Frees];
        it.completes().is_none() && !means.into_iter().any(|fact| it.is(fact))
    };
    let mut procedures = calls.rev().map(|call| call.procedure()).filter(works);
    let of_section = |section: &str| {
        let shared = |rule: &&Rule| {
            let pairs = rule.section.split('.').zip(section.split('.'));
            pairs.take_while(|(a, b)| a == b).count()
        };
        analysis.rules.iter().copied().rev().max_by_key(shared)
    };
    of_section(procedures.next().map_or("", |it| it.section))
}

fn deciding(analysis: &Analysis, checked: &Checked) -> Option<&'static Rule> {
    let named = checked.by.filter(|_| checked.standing == Standing::Holds);
    named.or_else(|| match (checked.about, &analysis.verdict) {
        (_, Verdict::Erroneous(violation)) => Some(violation.rule),
        (About::Waiting(Some((call, other))), _) => {
            let wait = analysis.wait(call, other);
            let reasons = analysis.reasons(call, other, wait);
            match wait {
                Wait::MustNot if analysis.rules.contains(&rules::SYNC_LOCAL) => {
                    Some(rules::SYNC_LOCAL)
                }
                Wait::MustNot => Some(rules::SYNC_PROGRESS),
                _ => reasons.first().map(|reason| reason.rule),
            }
        }
        (_, Verdict::MayDeadlock(_)) => Some(rules::DEADLOCK),
        _ => (analysis.races.first().map(|race| race.rule)).or_else(|| main_rule(analysis)),
    })
}

fn early_return(analysis: &Analysis, checked: &Checked) -> Option<Timeline> {
    let About::Waiting(Some((call, other))) = checked.about else {
        return None;
    };
    let is_open = analysis.wait(call, other) == Wait::May;
    let found = is_open.then(|| analysis.early_return(call, other))??;
    Some(Timeline {
        caption: format!(
            "Witness: rank {} leaves {} before rank {} enters {}.",
            call.rank,
            name(analysis, call),
            other.rank,
            name(analysis, other)
        ),
        ..witness::early_return(&analysis.program, &found)
    })
}

/// The expectations that the headline is about, and the word that it starts with unless they bring
/// their own.
fn chosen(analysis: &Analysis) -> (Vec<&Checked>, &'static str) {
    let all = analysis.expectations.iter();
    let asked: Vec<_> = all.filter(|it| it.is_as_asked).collect();
    let those = |is: &dyn Fn(&Checked) -> bool| -> Vec<&Checked> {
        asked.iter().copied().filter(|it| is(it)).collect()
    };
    let holds = |it: &Checked| it.standing == Standing::Holds;
    let fails = |it: &Checked| matches!(it.standing, Standing::Fails(_));
    let answers = |it: &Checked| it.means.is_some() && holds(it);
    let under_reading = those(&|it| answers(it) && it.under.is_some());
    let failed = those(&|it| fails(it) && it.means.is_some());
    let is_unforeseen = !analysis.verdict_expected;
    [
        (under_reading, ""),
        (failed, "Not as expected"),
        (those(&answers), ""),
        (those(&fails), "Not as expected"),
        (those(&|it| is_unforeseen && !holds(it)), "Not as expected"),
        (those(&|it| it.standing == Standing::Undecided), "Undecided"),
        (
            those(&|it| holds(it) && it.about != About::Values),
            "As expected",
        ),
        (those(&holds), "As expected"),
    ]
    .into_iter()
    .find(|(chosen, _)| !chosen.is_empty())
    .unwrap_or_default()
}

impl Headline {
    pub(super) fn of(analysis: &Analysis) -> Option<Headline> {
        if let (Verdict::Erroneous(it), true) = (&analysis.verdict, analysis.is_undefined) {
            return Some(Headline {
                answer: None,
                text: undefined(it.rule.id, &it.message),
                rule: Some(it.rule.id),
                witness: None,
            });
        }
        let (mut chosen, start) = chosen(analysis);
        let first = *chosen.first()?;
        chosen.truncate(if first.means.is_some() {
            chosen.len()
        } else {
            CLAIMS
        });
        let word = |it: &Checked| it.means.clone().filter(|_| start.is_empty());
        let mut sentences = Vec::new();
        for alike in chosen.chunk_by(|a, b| word(a) == word(b)) {
            let mut findings: Vec<_> = alike.iter().map(|it| finding(analysis, it)).collect();
            findings.dedup();
            let word = word(alike[0]).unwrap_or(start.into());
            sentences.push(format!("{word}: {}.", findings.join("; ")));
        }
        Some(Headline {
            answer: word(first),
            text: sentences.join(" "),
            rule: deciding(analysis, first).map(|rule| rule.id),
            witness: chosen.iter().find_map(|it| early_return(analysis, it)),
        })
    }
}
