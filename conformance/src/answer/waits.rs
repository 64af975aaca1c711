//! Who waits for whom: a table for each collective operation, and the reason for single pairs.

use super::table::{Rows, Table};
use super::{Call, witness};
use mpiref_reports::document::Timeline;
use mpiref_spec_model::procedures::Fact;
use mpiref_spec_model::program::CallRef;
use mpiref_spec_model::{Analysis, Verdict, Wait};
use serde::Serialize;

/// More tables or reasons than this would bury the answer.
const OPERATIONS: usize = 8;
const QUESTIONS: usize = 64;

#[derive(Serialize)]
pub(crate) struct Operation {
    /// The call that starts it at its first rank.
    pub call: Call,
    /// The call that completes it there, if that is another.
    pub end: Option<Call>,
    pub summary: String,
    /// Whether each rank's completion waits for the others' start.
    pub ranks: Rows,
    /// The same as the page shows it: ranks, and whom they must, may and must not wait for.
    pub table: Vec<Vec<String>>,
    /// The first pair that must wait and the first that only may, each with its reason.
    pub examples: Vec<Question>,
    #[serde(skip)]
    pub is_labelled: bool,
}

#[derive(Serialize)]
pub(crate) struct Question {
    pub call: Call,
    pub other: Call,
    /// `must`, `may`, `must-not`, or `undecided` if exploration hit its bound first.
    pub answer: &'static str,
    pub because: String,
    pub rules: Vec<&'static str>,
    pub witness: Option<Timeline>,
}

/// The collective operations of a program, each as its starts and completions, one for each rank.
pub(super) fn collective(
    analysis: &Analysis,
) -> impl Iterator<Item = (Vec<CallRef>, Vec<CallRef>)> {
    let operations = analysis
        .operations
        .iter()
        .filter(|_| !matches!(analysis.verdict, Verdict::Erroneous(_)));
    let last_of_each = operations.map(|calls| {
        calls
            .chunk_by(|a, b| a.0.rank == b.0.rank)
            .filter_map(|own| own.last().copied())
            .unzip::<_, _, Vec<_>, Vec<_>>()
    });
    last_of_each.filter(|(starts, _)| starts.len() > 1)
}

/// Some calls, and the calls that they might wait for.
type Asked = (Vec<CallRef>, Vec<CallRef>);

/// The labelled operations or, if there are none, all that move data; or else all.
pub(super) fn chosen(analysis: &Analysis) -> (Vec<Asked>, bool) {
    let program = &analysis.program;
    let labelled = |(starts, ends): &(Vec<CallRef>, Vec<CallRef>)| {
        starts
            .iter()
            .chain(ends)
            .any(|&call| program.site(call).label.is_some())
    };
    let is_main = |(starts, _): &(Vec<CallRef>, Vec<CallRef>)| {
        let procedure = program.call(starts[0]).procedure();
        procedure.pattern().is_some()
            || procedure.is(Fact::Starts)
            || procedure.position("recvbuf").is_some()
    };
    // Unlabelled, a collective is only a means in a program about files or one that gets stuck.
    let is_about_them = matches!(analysis.verdict, Verdict::Correct)
        && program
            .procedures()
            .iter()
            .all(|procedure| !procedure.is_io());
    let has_labels = program.sites.iter().any(|site| site.label.is_some());
    let chosen = collective(analysis).filter(|operation| {
        if has_labels {
            labelled(operation)
        } else {
            is_about_them && is_main(operation)
        }
    });
    (chosen.take(OPERATIONS).collect(), has_labels)
}

fn question(analysis: &Analysis, call: CallRef, other: CallRef, wait: Wait) -> Question {
    let program = &analysis.program;
    let reasons = analysis.reasons(call, other, wait);
    let name = |call| Call::of(program, call).at_rank();
    let steps = reasons.iter().map(|reason| {
        format!(
            "{} until {} is entered ({})",
            name(reason.call),
            name(reason.after),
            reason.rule.id
        )
    });
    let steps: Vec<_> = steps.collect();
    let steps = if steps.len() > 4 {
        [
            &steps[..2],
            &[format!("{} more", steps.len() - 3)],
            &steps[steps.len() - 1..],
        ]
        .concat()
    } else {
        steps
    };
    let (answer, because) = match wait {
        Wait::Must | Wait::MustNot if !analysis.exhaustive => {
            ("undecided", "exploration hit its bound".into())
        }
        Wait::Must if steps.is_empty() => (
            "must",
            "it cannot return in any execution that leaves the other out".into(),
        ),
        Wait::Must => (
            "must",
            format!("every library holds {}", steps.join(", and ")),
        ),
        Wait::May if steps.is_empty() => (
            "may",
            "whether it does depends on the library's choices".into(),
        ),
        Wait::May => (
            "may",
            format!(
                "nothing makes it, but a library can hold {}",
                steps.join(", and ")
            ),
        ),
        Wait::MustNot => (
            "must-not",
            "no library may hold it until then, so long as the others keep polling MPI".into(),
        ),
    };
    let witness = (wait == Wait::May)
        .then(|| analysis.early_return(call, other))
        .flatten()
        .map(|witness| witness::early_return(program, &witness));
    Question {
        call: Call::of(program, call),
        other: Call::of(program, other),
        answer,
        because,
        rules: reasons.iter().map(|reason| reason.rule.id).collect(),
        witness,
    }
}

pub(super) fn questions(analysis: &Analysis) -> Vec<Question> {
    analysis
        .questions
        .iter()
        .take(QUESTIONS)
        .map(|&(call, other)| question(analysis, call, other, analysis.wait(call, other)))
        .collect()
}

fn operation(
    analysis: &Analysis,
    starts: &[CallRef],
    ends: &[CallRef],
    is_labelled: bool,
) -> Option<Operation> {
    let members = starts.iter().map(|start| start.rank).collect();
    let table = Table::new(members, analysis.rows(ends, starts)?);
    let [must, may, must_not] = [Wait::Must, Wait::May, Wait::MustNot].map(|it| table.first(it));
    let call = Call::of(&analysis.program, starts[0]);
    let end = Call::of(&analysis.program, ends[0]);
    let name = if starts[0] == ends[0] {
        call.name()
    } else {
        format!("From {} to {}, the operation", call.name(), end.name())
    };
    let summary = match (must, may.or(must_not)) {
        (_, None) => {
            format!("{name} must synchronize: every rank waits until all others have started it.")
        }
        (None, _) => format!("{name} need not synchronize: no rank has to wait for another."),
        (_, Some((row, column))) => format!(
            "{name} need not synchronize: rank {} may finish it before rank {} starts it.",
            ends[row].rank, starts[column].rank
        ),
    };
    let example = |(wait, pair): (Wait, Option<(usize, usize)>)| {
        pair.map(|(row, column)| question(analysis, ends[row], starts[column], wait))
    };
    let examples = [(Wait::Must, must), (Wait::May, may)]
        .into_iter()
        .filter_map(example);
    Some(Operation {
        call,
        end: (starts[0] != ends[0]).then_some(end),
        summary,
        table: table.lines(),
        ranks: table.into(),
        examples: examples.collect(),
        is_labelled,
    })
}

/// None if exploration hit its bound, since "must" speaks of every execution.
pub(super) fn operations(analysis: &Analysis) -> Vec<Operation> {
    let (chosen, labelled) = chosen(analysis);
    chosen
        .iter()
        .filter(|_| analysis.exhaustive)
        .filter_map(|(starts, ends)| operation(analysis, starts, ends, labelled))
        .collect()
}
