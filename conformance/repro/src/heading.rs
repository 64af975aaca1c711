//! The comment at the top of a reproducer.

use crate::request::Request;
use crate::syntax::comment;

pub(crate) fn heading(request: &Request, is_exhaustive: bool) -> String {
    let command = format!("mpicc repro.c -o repro && {} ./repro", request.launcher);
    let mut lines = vec![command, String::new()];
    if !request.scenario.title.is_empty() {
        lines.push(request.scenario.title.clone());
    }
    if let Some(failure) = &request.failure
        && let Some(report) = &failure.result.failure
    {
        lines.push(format!("On {}: {}", failure.library, report.message));
        if let (Some(procedure), Some(rank)) = (&report.procedure, report.rank) {
            lines.push(format!("  call     {procedure} at rank {rank}"));
        }
        for (name, fact) in [
            ("element", &report.element),
            ("allowed", &report.allowed),
            ("actual", &report.actual),
        ] {
            if let Some(fact) = fact {
                lines.push(format!("  {name:8} {fact}"));
            }
        }
        for rule in &report.rules {
            lines.push(format!("{}, restated: {}", rule.section, rule.sentence));
        }
        if report.needs_predecessors {
            lines.push(
                "It showed only after other programs in the same launch, so this may pass.".into(),
            );
        }
    }
    if !is_exhaustive {
        lines.push("A library has more choices here than are listed, so check a complaint with `mpiref run`.".into());
    }
    lines.push(
        "The test is scenario(), near the end. Exits 0 if the library conforms, and 1 if not."
            .into(),
    );
    lines.iter().map(|line| comment(line)).collect()
}
