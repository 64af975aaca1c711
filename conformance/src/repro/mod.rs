//! Prints a scenario as a standalone C program that checks itself.
//!
//! The program needs only `mpi.h`, and nothing of the worker is in it: when it fails too, the
//! failure is the library's and not ours.

mod callbacks;
mod calls;
mod checks;
mod ends;
mod frame;
mod probes;
mod records;
mod steps;
mod text;
mod values;
mod variables;

use crate::target::{Case, Ruling};
use anyhow::{Result, anyhow, ensure};
use mpiref_spec_model::Data;
use mpiref_spec_model::platform::Platform;
use mpiref_spec_model::program::{Arg, CallRef, PlacedLayout, Program};
use mpiref_spec_model::{Expected, Settings, Symptom, expected};
use probes::Probe;
use text::{Body, comment};
use variables::Variables;

/// A reproducer of a whole scenario runs this many of its probes at most.
const MOST_PROBES: usize = 8;
/// The most bytes of statements. A compiler takes minutes over much more.
const LONGEST: usize = 1 << 20;

pub(crate) struct Request<'a> {
    pub case: &'a Case,
    pub settings: &'a Settings,
    /// What starts the ranks, without the program.
    pub launcher: String,
    /// A failure and the library that it was seen on. The program then checks little else.
    pub failure: Option<(&'a Ruling, String)>,
}

struct Printer<'a> {
    program: &'a Program,
    platform: &'a Platform,
    expected: &'a Expected,
    probes: &'a [Probe],
    only_layout: Option<&'a PlacedLayout>,
    /// The call at which the failure was seen.
    focus: Option<CallRef>,
    /// The name of the buffer in which it was seen.
    wrong_buffer: Option<&'a str>,
    /// Check every output, and memory that has to stay as it is.
    thorough: bool,
    /// Check argument arrays too.
    strays: bool,
    /// What each rank's buffers hold at this point, where that is certain.
    known: Vec<Vec<Option<Data>>>,
    variables: Variables<'a>,
    functions: Vec<String>,
    body: Body,
}

pub(crate) fn print(request: &Request) -> Result<String> {
    let Request { case, settings, .. } = *request;
    ensure!(
        case.is_correct(),
        "the program is erroneous or may deadlock, so the standard asks nothing of a library; `mpiref ask` says why"
    );
    let (program, failure) = (
        case.program(),
        request.failure.as_ref().map(|(outcome, _)| *outcome),
    );
    let expected =
        expected(program, settings).map_err(|why| anyhow!("cannot write a reproducer: {why}"))?;
    let shows = |symptom: Symptom| failure.is_some_and(|outcome| outcome.shows(symptom));
    // A representation can be registered only once in a process.
    let can_repeat = case
        .procedures
        .iter()
        .all(|procedure| procedure.base != "MPI_Register_datarep");
    let holds = match failure {
        Some(outcome) => outcome.hold().into_iter().collect(),
        None => case.holds.iter().collect::<Vec<_>>(),
    };
    let probes = holds
        .into_iter()
        .map(|hold| Probe::new(case, settings, hold))
        .filter(|probe| !probe.is_empty());
    let probes: Vec<_> = probes
        .take(if can_repeat { MOST_PROBES } else { 1 })
        .collect();
    let initial = |rank: &mpiref_spec_model::program::RankProgram| {
        rank.buffers
            .iter()
            .map(|buffer| Some(buffer.initial.clone().into()))
            .collect()
    };
    let mut printer = Printer {
        program,
        platform: &settings.platform,
        expected: &expected,
        probes: &probes,
        only_layout: callbacks::only_layout(program),
        focus: failure.and_then(|outcome| outcome.call),
        wrong_buffer: failure
            .filter(|_| shows(Symptom::WrongValue))
            .and_then(|outcome| {
                outcome
                    .result
                    .failure
                    .as_ref()?
                    .element
                    .as_ref()?
                    .split('[')
                    .next()
            }),
        thorough: failure.is_none() || shows(Symptom::StrayWrite),
        strays: shows(Symptom::StrayWrite),
        known: program.ranks.iter().map(initial).collect(),
        variables: Variables::new(program, &settings.platform),
        functions: Vec::new(),
        body: Body {
            size: case.ranks(),
            text: String::new(),
        },
    };
    let closing = failure.map_or(moves_nothing(program), |outcome| outcome.afterwards);
    printer.scenario(
        case,
        closing,
        failure.is_none() || shows(Symptom::WrongFile),
    );
    ensure!(
        printer.body.text.len() <= LONGEST,
        "cannot write a reproducer: its data would take more than {} MiB of C",
        LONGEST >> 20
    );
    let rounds = match failure {
        _ if !can_repeat || !probes.is_empty() => 1,
        Some(outcome) if outcome.result.is_intermittent() && case.may_race() => 2000,
        Some(outcome) if outcome.result.is_intermittent() || case.may_race() => 200,
        _ => 1,
    };
    let frame = frame::Frame {
        case,
        functions: &printer.functions,
        body: &printer.body.text,
        probes: probes.len(),
        patience: if failure.is_some_and(Ruling::is_timeout) {
            5
        } else {
            10
        },
        rounds,
    };
    Ok(heading(request, expected.exhaustive) + &frame.text())
}

/// Whether a count is zero somewhere, which is when libraries tend to leave a message behind.
fn moves_nothing(program: &Program) -> bool {
    let mut calls = program.ranks.iter().flat_map(|rank| &rank.calls);
    calls.any(|call| {
        let mut args = call.procedure().params.iter().zip(&call.args);
        args.any(|(param, arg)| {
            param.name.contains("count")
                && (*arg == Arg::Int(0) || matches!(arg, Arg::Ints(counts) if counts.contains(&0)))
        })
    })
}

impl Printer<'_> {
    fn scenario(&mut self, case: &Case, closing: bool, check_files: bool) {
        let steps = steps::steps(self.program, &self.variables);
        self.declare_buffers();
        self.declare_handles();
        if !case.files.is_empty() {
            self.make_files();
        }
        self.body.gap();
        for step in &steps {
            let start = self.body.text.len();
            let is_suspect = self.wrong_buffer.is_none()
                && self.focus.is_some_and(|focus| step.contains(&focus));
            self.store_before(step);
            self.hold_before(step);
            let made = self.call(step, self.strays);
            self.tell_after(step);
            self.check(step, &made, self.thorough || is_suspect);
            if self.body.text[start..].contains("EXPECT") {
                self.body.gap();
            }
        }
        self.body.gap();
        self.drain_tokens();
        if self.thorough {
            self.check_margins();
        }
        self.free_handles(case, &steps, closing);
        if !case.files.is_empty() {
            self.check_and_remove_files(case, check_files);
        }
        if self.body.text.contains("no_other();") {
            self.body.line("all_agree();");
        }
        // A buffer that no call uses would draw a warning.
        for variable in &self.variables.buffers {
            let words = self
                .body
                .text
                .split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            if words.filter(|word| *word == variable.name).count() == 1 {
                self.body.line(&format!("(void){};", variable.name));
            }
        }
    }
}

fn heading(request: &Request, is_exhaustive: bool) -> String {
    let mut lines = vec![
        format!("mpicc repro.c -o repro && {} ./repro", request.launcher),
        String::new(),
    ];
    lines.extend(Some(request.case.scenario.title.clone()).filter(|title| !title.is_empty()));
    if let Some((outcome, library)) = &request.failure
        && let Some(failure) = &outcome.result.failure
    {
        lines.push(format!("On {library}: {}", failure.message));
        if let (Some(procedure), Some(rank)) = (&failure.procedure, failure.rank) {
            lines.push(format!("  call     {procedure} at rank {rank}"));
        }
        let facts = [
            ("element", &failure.element),
            ("allowed", &failure.allowed),
            ("actual", &failure.actual),
        ];
        lines.extend(
            facts
                .into_iter()
                .filter_map(|(name, fact)| Some(format!("  {name:8} {}", fact.as_ref()?))),
        );
        lines.extend(
            failure
                .rules
                .iter()
                .map(|rule| format!("{}: {}", rule.section, rule.sentence)),
        );
        if failure.needs_predecessors {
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
