//! What a sanitizer or valgrind has found in a program, from the rank's file and the tool's output.

use super::POLICY;
use super::process::Process;
use super::setup::Pace;
use crate::interrupt;
use mpiref_reports::{Frame, SanitizerReport, ScenarioResult};
use mpiref_worker::protocol::{self, Report, Tool, VALGRIND_MARKS};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

/// What follows the place in a report of undefined behavior.
pub(super) const RUNTIME_ERROR: &str = ": runtime error: ";
/// From here on AddressSanitizer only dumps its own records.
const SHADOW: &str = "Shadow bytes around";
/// The most characters of a report that go with a failure.
const TEXT: usize = 8000;

/// How the first lines of memcheck's errors start, and their kinds.
const VALGRIND_KINDS: [(&str, &str); 8] = [
    ("Invalid read", "invalid-read"),
    ("Invalid write", "invalid-write"),
    ("Invalid free", "invalid-free"),
    ("Mismatched free", "mismatched-free"),
    ("Conditional jump", "uninitialised-value"),
    ("Use of uninitialised", "uninitialised-value"),
    ("Syscall param", "syscall-param"),
    ("Source and destination overlap", "overlap"),
];

pub(super) struct Reported {
    pub rank: u32,
    pub finding: SanitizerReport,
    pub text: String,
    pub frames: Vec<Frame>,
}

fn name(tool: Tool) -> &'static str {
    match tool {
        Tool::Address => "AddressSanitizer",
        Tool::Undefined => "UndefinedBehaviorSanitizer",
        Tool::Valgrind => "valgrind",
    }
}

/// What is worth reading of a report's text.
pub(super) fn without_dump(text: &str) -> String {
    let text = text.split(SHADOW).next().unwrap_or_default();
    let lines: Vec<_> = text.lines().filter(|it| !it.starts_with("====")).collect();
    lines.join("\n").trim_end().chars().take(TEXT).collect()
}

impl Reported {
    pub(super) fn new(report: Report, rank: u32, frames: Vec<Frame>) -> Self {
        Reported {
            rank,
            finding: SanitizerReport {
                tool: name(report.tool).into(),
                place: place(&report).map(String::from),
                kind: report.kind.clone(),
            },
            text: without_dump(&report.text),
            frames,
        }
    }

    /// `place` is such as `in MPI_Bcast`.
    pub(super) fn sentence(&self, place: &str) -> String {
        let SanitizerReport { tool, kind, .. } = &self.finding;
        format!(
            "Rank {} has a report of {tool}, {kind}, {place}.",
            self.rank
        )
    }
}

fn place(report: &Report) -> Option<&str> {
    let (place, _) = report.text.split_once(RUNTIME_ERROR)?;
    (report.tool == Tool::Undefined).then_some(place)
}

/// One line that tells a report from others, and is the same in every process.
pub(super) fn headline(report: &Report) -> String {
    let summary = report
        .text
        .lines()
        .find_map(|it| it.strip_prefix("SUMMARY: "));
    match (place(report), summary) {
        (Some(place), _) => format!("{}: {} at {place}", name(report.tool), report.kind),
        (None, Some(summary)) => summary.into(),
        (None, None) if report.tool == Tool::Valgrind => "valgrind has found errors".into(),
        (None, None) => format!("{}: {}", name(report.tool), report.kind),
    }
}

/// A line of valgrind's without its `==PID==` or `**PID**`, and whatever a launcher puts before
/// that. With the process.
pub(super) fn of_valgrind(line: &str) -> Option<(u32, &str)> {
    let marked = |mark: &str| {
        let (number, rest) = line.split_once(mark)?.1.split_once(mark)?;
        Some((
            number.rsplit(' ').next()?.parse().ok()?,
            rest.strip_prefix(' ').unwrap_or(rest),
        ))
    };
    marked("==").or_else(|| marked("**"))
}

pub(super) fn valgrind_kind(line: &str) -> Option<&'static str> {
    let known = VALGRIND_KINDS
        .iter()
        .find(|(start, _)| line.starts_with(start));
    known.map(|(_, kind)| *kind)
}

/// The error that a process has had valgrind print, once all of it is in `output`. Without a `pid`,
/// it is that of the first process to have done so.
fn valgrinds_error(output: &str, pid: Option<u32>) -> Option<Report> {
    let [before, after] = VALGRIND_MARKS;
    let mut lines = output.lines().filter_map(of_valgrind);
    let (pid, _) = lines.find(|(own, line)| *line == before && pid.is_none_or(|it| it == *own))?;
    let own: Vec<_> = lines
        .filter(|(own, _)| *own == pid)
        .map(|(_, line)| line)
        .collect();
    let error = &own[..own.iter().position(|line| *line == after)?];
    let address = |line: &&str| {
        let line = line.trim_start();
        let rest = line.strip_prefix("at 0x").or(line.strip_prefix("by 0x"))?;
        // It gives an address inside each instruction, and not the one to return to.
        Some(u64::from_str_radix(rest.split(':').next()?, 16).ok()? + 1)
    };
    let stack = error.iter().skip_while(|line| address(line).is_none());
    let mut addresses: Vec<_> = stack.map_while(address).collect();
    // An inlined function has a line of its own.
    addresses.dedup();
    let kind = error.iter().find_map(|line| valgrind_kind(line));
    Some(Report {
        tool: Tool::Valgrind,
        kind: kind.unwrap_or("error").into(),
        text: error.join("\n"),
        addresses,
    })
}

fn of_rank(dir: &Path, rank: u32) -> Option<Report> {
    postcard::from_bytes(&fs::read(protocol::report_file(dir, rank)).ok()?).ok()
}

/// The report of a rank that has said that it has one. Only a patient try waits for the words of
/// AddressSanitizer. Valgrind's are all there is of its report, but it may print them elsewhere.
pub(super) fn read(
    dir: &Path,
    (rank, ranks): (u32, u32),
    pid: Option<u32>,
    process: &mut Process,
    pace: Pace,
) -> Option<Report> {
    let start = Instant::now();
    loop {
        let has_ended = process.status().is_some() || interrupt::check().is_err();
        let mut report = of_rank(dir, rank)?;
        // The first rank to finish its report ends the job, and the others with it.
        if has_ended && report.text.is_empty() {
            let mut others = (0..ranks).filter_map(|other| of_rank(dir, other));
            let alike = others.find(|it| it.kind == report.kind && !it.text.is_empty());
            report.text = alike.map(|it| it.text).unwrap_or_default();
        }
        let patience = match report.tool {
            Tool::Valgrind => match valgrinds_error(&process.unseen(), pid) {
                Some(error) => return Some(error),
                None => POLICY.valgrind_output,
            },
            Tool::Address if pace.is_thorough() && report.text.is_empty() => POLICY.tool_report,
            Tool::Address | Tool::Undefined => return Some(report),
        };
        if has_ended || start.elapsed() > patience {
            return Some(report);
        }
        thread::sleep(Duration::from_millis(5));
    }
}

/// The variable, the option and what separates options, by which a tool that goes on after a report
/// makes the program fail.
pub(super) fn fatal_option(
    report: &SanitizerReport,
) -> Option<(&'static str, &'static str, &'static str)> {
    match &*report.tool {
        tool if tool == name(Tool::Undefined) => Some(("UBSAN_OPTIONS", "halt_on_error=1", ":")),
        tool if tool == name(Tool::Valgrind) => Some(("VALGRIND_OPTS", "--error-exitcode=1", " ")),
        _ => None,
    }
}

/// Whether the output of a reproducer has the report of a failure.
pub(super) fn is_repeated_in(
    report: &SanitizerReport,
    result: &ScenarioResult,
    output: &str,
) -> bool {
    if let Some(place) = &report.place {
        return output.contains(&format!("{place}{RUNTIME_ERROR}"));
    }
    // The kind of a bad access depends on where the program keeps its arrays.
    if report.tool == name(Tool::Address) {
        return output.contains("ERROR: AddressSanitizer");
    }
    let stacks = result.failure.iter().flat_map(|failure| &failure.stacks);
    let function = stacks
        .flat_map(|it| &it.frames)
        .find_map(|it| it.function.as_ref());
    let lines = || output.lines().filter_map(of_valgrind).map(|(_, line)| line);
    lines().any(|line| valgrind_kind(line) == Some(&report.kind))
        && function.is_none_or(|function| lines().any(|line| line.contains(function)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn valgrinds_error_is_the_marked_one_of_the_rank() {
        let [before, after] = VALGRIND_MARKS;
        let output = format!(
            "==7== Invalid write of size 1\n==7==    at 0x1: early (a.c:1)\n\
             [0] **7** {before}\n**8** {before}\n==8== Invalid free()\n\
             [0] ==7== Invalid read of size 4\n==7==    at 0x10: inner (a.c:2)\n\
             ==7==    by 0x10: outer (a.c:3)\n==7==    by 0x2F: MPI_Bcast (a.c:4)\n\
             ==7==  Address 0x99 is 0 bytes after a block\n==7==    at 0x77: malloc\n**7** {after}\n"
        );
        let error = valgrinds_error(&output, Some(7)).unwrap();
        assert_eq!(
            (&*error.kind, &error.addresses[..]),
            ("invalid-read", &[0x11, 0x30][..])
        );
        assert!(valgrinds_error(&output, Some(8)).is_none());
    }
}
