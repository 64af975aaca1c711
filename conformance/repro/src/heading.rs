//! The comment at the top of a reproducer.

use crate::request::{Failure, Request};
use crate::syntax::{comment, paragraph};
use mpiref_reports::RuleRef;
use mpiref_spec_model::Symptom;

/// The lines of comment before and after the remark on whether the program has been tried.
pub(crate) struct Heading {
    before: String,
    after: String,
}

impl Heading {
    pub(crate) fn text(&self, command: &str, remark: &str) -> String {
        comment(command) + &self.before + &paragraph(remark) + &self.after
    }
}

/// The sentence is ours, and must not pass for a quotation.
fn citation(rule: &RuleRef) -> String {
    let RuleRef {
        id,
        section,
        sentence,
        ..
    } = rule;
    paragraph(&format!(
        "Rule {id} ({section}), in mpiref's words: {sentence}"
    ))
}

pub(crate) fn short(request: &Request, failure: &Failure) -> Heading {
    let seen = format!("On {}, {}.", failure.library, seen(request, failure));
    let mut after = String::new();
    if request.binding.is_fortran() {
        after += &lacks_threads(request);
    }
    after.extend(failure.rule.iter().map(citation));
    Heading {
        before: paragraph(&request.scenario.title) + &paragraph(&seen),
        after,
    }
}

/// For a form that has one thread.
fn lacks_threads(request: &Request) -> String {
    match request.threads {
        1 => String::new(),
        n => comment(&format!(
            "It was seen with {n} threads, and this has one, so it may pass."
        )),
    }
}

/// What the library did, in terms of the short program.
fn seen(request: &Request, failure: &Failure) -> String {
    let report = failure.result.failure.as_deref().cloned();
    let report = report.unwrap_or_default();
    let [procedure, element, allowed, actual] = [
        report.procedure,
        report.element,
        report.allowed,
        report.actual,
    ]
    .map(Option::unwrap_or_default);
    let program = &request.analysis.program;
    let at_rank = match failure.call {
        Some(at) if program.ranks.len() > 1 => format!(" at rank {}", at.rank),
        _ => String::new(),
    };
    let place = match failure.call.map(|at| &program.call(at).procedure().name) {
        Some(name) if *name == procedure => name.clone(),
        Some(name) => format!("{name} (after {procedure})"),
        None => "the program".into(),
    };
    match failure.symptom {
        None if failure.is_timeout => format!("{place} hangs"),
        None => format!("{place} crashes{at_rank}"),
        Some(Symptom::WrongValue) => {
            format!("{procedure} leaves a wrong value in {element}{at_rank}")
        }
        Some(Symptom::StrayWrite) => {
            format!("{procedure} changes memory that it has to leave alone{at_rank}")
        }
        Some(Symptom::WrongFile) => format!("the file is wrong after {procedure}"),
        Some(Symptom::Error | Symptom::MissingError) => {
            let class = actual.split(':').next().unwrap_or_default();
            format!("{place} gives {class}{at_rank}, not {allowed}")
        }
        Some(_) => format!("{place} puts out a wrong {element}{at_rank}: {actual}, not {allowed}"),
    }
}

pub(crate) fn long(request: &Request, is_exhaustive: bool) -> Heading {
    let mut before = comment("");
    let mut after = String::new();
    if !request.scenario.title.is_empty() {
        before += &comment(&request.scenario.title);
    }
    if let Some(failure) = &request.failure
        && let Some(report) = &failure.result.failure
    {
        before += &comment(&format!("On {}: {}", failure.library, report.message));
        if let (Some(procedure), Some(rank)) = (&report.procedure, report.rank) {
            before += &comment(&format!("  call     {procedure} at rank {rank}"));
        }
        for (name, fact) in [
            ("element", &report.element),
            ("allowed", &report.allowed),
            ("actual", &report.actual),
        ] {
            if let Some(fact) = fact {
                before += &comment(&format!("  {name:8} {fact}"));
            }
        }
        if report.needs_predecessors {
            let when = if report.beside.is_empty() {
                "after"
            } else {
                "beside"
            };
            after += &comment(&format!(
                "It showed only {when} other programs in the same launch, so this may pass."
            ));
        }
        after += &lacks_threads(request);
        after.extend(failure.rule.iter().map(citation));
    }
    if !is_exhaustive {
        after += &comment(
            "A library has more choices here than are listed, so check a complaint with `mpiref run`.",
        );
    }
    after += &comment(if request.binding.is_fortran() {
        "Exits 0 if the library conforms in all that is checked, and with another status if not."
    } else {
        "The test is scenario(), near the end. Exits 0 if the library conforms, and 1 if not."
    });
    Heading { before, after }
}
