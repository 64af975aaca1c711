//! A reproducer in Fortran. It shows one failure, or else checks all that a plain program can.
//!
//! Each rank's statements are written by themselves, as lines of text, and `text` prints once what
//! several ranks have in common.

mod arguments;
mod buffers;
mod checks;
mod data;
mod files;
mod operations;
mod text;
mod variables;

use crate::binding::{calls, freer, has_call, needs_freeing};
use crate::request::{Failure, PATIENCE_WITH_A_HANG, Request};
use crate::short::focus::{Focus, Wrong};
use crate::short::{attempts, simplify, steps};
use anyhow::{Context, Result, bail, ensure};
use buffers::Array;
use mpiref_shim::{Binding, fortran};
use mpiref_spec_model::constants::{Kind, Named};
use mpiref_spec_model::platform::Platform;
use mpiref_spec_model::procedures::{Direction, Fact, FortranType};
use mpiref_spec_model::program::{Earlier, Handle, Program};
use mpiref_spec_model::{Analysis, Expected, Verdict, analyze_program, expected};
use std::collections::{BTreeMap, BTreeSet};
use text::{Lines, Parts, block};
use variables::Variables;

/// The seconds after which a program gives up that is not expected to hang.
const PATIENCE: u64 = 10;

const ALARM: [&str; 5] = [
    "interface",
    "  subroutine alarm(seconds) bind(C)",
    "    integer, value :: seconds",
    "  end subroutine",
    "end interface",
];

struct Writer<'a> {
    binding: Binding,
    analysis: &'a Analysis,
    program: &'a Program,
    platform: &'a Platform,
    expected: &'a Expected,
    /// Without one, everything is checked.
    focus: Option<&'a Focus>,
    variables: Variables,
    /// By rank and buffer.
    arrays: Vec<Vec<Array>>,
    /// By rank and slot, the variables that have been given a handle.
    slots: BTreeMap<(u32, u32), String>,
    /// Where the calls so far have put their outputs, by rank.
    outputs: BTreeMap<(u32, Earlier), (String, FortranType)>,
    /// The internal subroutines, by name.
    subroutines: BTreeMap<String, Lines>,
}

pub(crate) fn long(request: &Request) -> Result<String> {
    let needs_hold = request.failure.is_some() && !request.holds.is_empty();
    ensure!(!needs_hold, "it shows only while a rank is held back");
    let mut program = request.analysis.program.clone();
    simplify::rename_files(&mut program).context("a file's name has a folder or a prefix")?;
    write(request, program, None)
}

pub(crate) fn short(request: &Request, failure: &Failure) -> Option<String> {
    let focus = Focus::new(request, failure)?;
    let program = &request.analysis.program;
    let simple = simplify::simplified(program, &focus, &request.settings.platform)?;
    let code = write(request, simple, Some(&focus)).ok()?;
    let needs_check = !matches!(focus.wrong, Wrong::Crash | Wrong::Hang | Wrong::Code);
    (!needs_check || code.contains(checks::VERDICT)).then_some(code)
}

fn write(request: &Request, program: Program, focus: Option<&Focus>) -> Result<String> {
    if let Some(why) = fortran::inexpressible(request.binding, &program) {
        bail!(why);
    }
    // What is printed is this program, so the model has to find it correct and give its results.
    let analysis = analyze_program("reproducer", program, request.settings)?;
    let is_correct = matches!(analysis.verdict, Verdict::Correct);
    ensure!(
        is_correct,
        "it is not correct with other names for its files"
    );
    let expected = expected(&analysis, request.settings).map_err(anyhow::Error::msg)?;
    let mut writer = Writer {
        binding: request.binding,
        analysis: &analysis,
        program: &analysis.program,
        platform: &request.settings.platform,
        expected: &expected,
        focus,
        variables: Variables::new(),
        arrays: Vec::new(),
        slots: BTreeMap::new(),
        outputs: BTreeMap::new(),
        subroutines: BTreeMap::new(),
    };
    let body = writer.body(request)?;
    Ok(writer.around(body, request))
}

impl Writer<'_> {
    fn size(&self) -> u32 {
        self.program.ranks.len() as u32
    }

    /// From the filling of buffers to the check of files.
    fn body(&mut self, request: &Request) -> Result<Lines> {
        let mut lines = self.declare_buffers(request.sections)?.lines(self.size());
        lines.extend(self.prepare_files()?);
        lines.push(String::new());
        for step in steps::steps(self.program).context("it has too many calls")? {
            let mut parts = Parts::default();
            for &at in &step {
                self.call(at, step[0], &mut parts)?;
                self.check(at, &mut parts)?;
            }
            lines.extend(parts.lines(self.size()));
        }
        lines.push(String::new());
        lines.extend(self.free_handles().lines(self.size()));
        lines.extend(self.check_files()?);
        Ok(lines)
    }

    /// Frees what each rank has left, later slots first.
    fn free_handles(&self) -> Parts {
        let mut parts = Parts::default();
        for (rank, program) in (0..).zip(&self.program.ranks) {
            let mut left = BTreeSet::new();
            for call in &program.calls {
                let procedure = call.procedure();
                for (param, arg) in procedure.params.iter().zip(&call.args) {
                    for handle in arg.handles() {
                        let Handle::Slot(slot) = *handle else {
                            continue;
                        };
                        let kind = program.slots[slot as usize].kind;
                        if param.direction == Direction::Out && needs_freeing(procedure, kind) {
                            left.insert(slot);
                        } else if procedure.is(Fact::Frees) {
                            left.remove(&slot);
                        }
                    }
                }
            }
            let free = |slot: &u32| {
                let kind = program.slots[*slot as usize].kind;
                let name = &self.slots[&(rank, *slot)];
                let call = format!("call {}({name}, ierror)", freer(kind));
                let unless = |named: Named| format!("if ({name} /= {}) {call}", named.name());
                match kind {
                    Kind::Group => unless(Named::GroupEmpty),
                    Kind::Comm | Kind::File => unless(Named::Null(kind)),
                    _ => call.clone(),
                }
            };
            // A constructor that may fail leaves its variable undefined.
            if !self.may_fail() {
                parts.add(0, rank, left.iter().rev().map(free).collect());
            }
        }
        parts
    }

    fn may_fail(&self) -> bool {
        let mut instruments = self.analysis.instrumentation.ranks.iter().flatten();
        instruments.any(|it| it.may_fail)
    }

    /// Whether the program expects an error, or chooses handlers itself. If not, the library's
    /// own handler ends it at the first error.
    fn goes_on_after_errors(&self) -> bool {
        self.may_fail() || has_call(self.program, Fact::UsesHandler)
    }

    fn handlers(&self) -> &'static [&'static str] {
        if has_call(self.program, Fact::UsesHandler) {
            &[]
        } else if self.may_fail() {
            &[
                "call MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN, ierror)",
                "call MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN, ierror)",
            ]
        } else if calls(self.program).any(|call| call.procedure().is_io()) {
            &["call MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL, ierror)"]
        } else {
            &[]
        }
    }

    /// The body with its alarm, as often as it has to run.
    fn attempted(&self, mut body: Lines, request: &Request) -> Lines {
        let seconds = match self.focus.map(|focus| &focus.wrong) {
            Some(Wrong::Hang) => Some(PATIENCE_WITH_A_HANG),
            Some(_) => None,
            None => Some(PATIENCE),
        };
        if let Some(seconds) = seconds {
            let seconds = seconds + request.seconds_for_data();
            body.insert(
                0,
                format!("call alarm({seconds}) ! It turns a hang into a failure."),
            );
        }
        let both = request.failure.as_ref().zip(self.focus);
        match both.map_or(1, |(failure, focus)| attempts(request, failure, focus)) {
            1 => body,
            count => {
                body.push(files::BARRIER.into());
                block(&format!("do attempt = 1, {count}"), body, "end do")
            }
        }
    }

    fn around(&self, body: Lines, request: &Request) -> String {
        let body = self.attempted(body, request);
        let subroutines: Lines = self.subroutines.values().flatten().cloned().collect();
        let declarations = self.variables.declarations();
        let all = [&body[..], &subroutines, &declarations].concat().join("\n");
        let used = text::words(&all);
        let mut lines = Lines::new();
        // A kind is a word of its own, or the end of a number.
        if (used.iter()).any(|word| word.starts_with("c_") || word.ends_with("_c_int64_t")) {
            lines.push("use, intrinsic :: iso_c_binding".into());
        }
        lines.extend(fortran::preamble(self.binding).map(String::from));
        if used.contains("alarm") {
            lines.extend(ALARM.map(String::from));
        }
        let counters = ["i", "attempt", "class", "answer", "unit"].into_iter();
        let counters = counters.filter(|name| used.contains(name));
        let integers: Vec<_> = ["rank", "ierror"].into_iter().chain(counters).collect();
        lines.push(format!("integer :: {}", integers.join(", ")));
        let has_check = used.contains("wrong");
        lines.extend(has_check.then(|| "logical :: wrong = .false.".into()));
        lines.extend(declarations);
        lines.push(String::new());
        lines.push("call MPI_Init(ierror)".into());
        lines.push("call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierror)".into());
        lines.extend(self.handlers().iter().map(|line| line.to_string()));
        lines.extend(body);
        lines.push("call MPI_Finalize(ierror)".into());
        lines.extend(has_check.then(|| "if (wrong) stop 1".into()));
        if subroutines.is_empty() {
            return text::source(&block("program repro", lines, "end program"));
        }
        let mut whole = block("program repro", lines, "contains");
        whole.extend(text::indented(subroutines));
        whole.push("end program".into());
        text::source(&whole)
    }
}
