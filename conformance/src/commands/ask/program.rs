//! `mpiref ask` for a real program.

use super::super::exploring::{self, Limits, RANKS};
use super::super::format::Format;
use super::super::{Status, exec};
use super::Args;
use crate::answer::brief::Brief;
use crate::answer::program::{Shown, page};
use crate::target::{Fate, Subject};
use crate::wording::Assumed;
use crate::{interrupt, output};
use anyhow::Result;
use mpiref_reports::count;
use mpiref_reports::document::{Block, Document};
use mpiref_spec_model::readings;
use serde::Serialize;
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

/// The last lines of the program's output that a page shows.
const OUTPUT: usize = 30;

#[derive(Serialize)]
struct Answer {
    scenario: String,
    ranks: u32,
    #[serde(flatten)]
    shown: Shown,
    executions: usize,
    exhaustive: bool,
    /// The command that gives the execution which is shown.
    replay: String,
    /// What that has printed.
    output: String,
    /// How many different outputs the executions gave, whatever the order of their lines.
    outputs: usize,
    /// One of them ran with AddressSanitizer.
    sanitized: bool,
    /// The other readings of points that the execution has touched, if it is erroneous.
    readings_to_try: Vec<&'static str>,
    libraries: Vec<Fate>,
}

impl Answer {
    /// Says what it means that the executions have shown no fault.
    fn conclude(&mut self) {
        if !self.shown.summary.is_empty() {
            return;
        }
        let executions = count(self.executions, "execution");
        self.shown.summary = if self.exhaustive {
            format!(
                "Correct. Nothing is wrong in {executions}, which cover every choice that a library has."
            )
        } else {
            self.shown.verdict = "undecided";
            format!(
                "Nothing is wrong in the {executions} explored, but a library has more choices than that; --max-executions raises the bound."
            )
        };
    }

    fn output(&self, page: &mut Document) {
        let lines: Vec<_> = self.output.lines().collect();
        if lines.is_empty() {
            return;
        }
        // A sanitizer's report starts with what matters, and ends with a dump.
        let report = lines
            .iter()
            .position(|line| line.contains("ERROR: AddressSanitizer"));
        let start = report.unwrap_or(lines.len().saturating_sub(OUTPUT));
        let shown = lines[start..]
            .iter()
            .take(OUTPUT)
            .take_while(|line| !line.starts_with("Shadow bytes"));
        page.push(Block::Heading(3, "What it printed".into()));
        page.push(Block::Listing(
            shown.copied().collect::<Vec<_>>().join("\n"),
        ));
        if self.outputs > 1 && !self.shown.has_fault() {
            page.push(Block::Paragraph(format!(
                "The executions printed {} different outputs, whatever the order of the lines.",
                self.outputs
            )));
        }
    }

    fn heading(&self) -> String {
        format!("{} ({})", self.scenario, count(self.ranks, "rank"))
    }

    fn brief(&self, assumptions: &[String]) -> Brief {
        let library = |fate: &Fate| match &*fate.seen {
            "" => format!("{}: {}", fate.library, fate.ending),
            seen => format!("{}: {}; {seen}", fate.library, fate.ending),
        };
        Brief {
            title: Block::Heading(2, self.heading()),
            answers: vec![self.shown.summary.clone()],
            assumptions: assumptions.into(),
            libraries: self.libraries.iter().map(library).collect(),
            ..page::brief(&self.shown)
        }
    }

    fn document(&self, args: &Args, assumptions: &[String]) -> Document {
        let mut text = Document(vec![
            Block::Heading(2, self.heading()),
            Block::Lead(self.shown.summary.clone()),
        ]);
        text.0
            .extend(assumptions.iter().cloned().map(Block::Paragraph));
        match args.format {
            _ if args.brief => self.brief(assumptions).fitted(),
            Format::Markdown => {
                let mut text = self.brief(assumptions).fitted();
                text.push(Block::Part(
                    "all".into(),
                    "The whole answer".into(),
                    self.details(),
                ));
                text
            }
            _ => Document([text.0, self.details().0].concat()),
        }
    }

    fn details(&self) -> Document {
        let mut text = Document::default();
        page::faults(&mut text, &self.shown);
        if !self.readings_to_try.is_empty() {
            text.push(Block::Paragraph(format!(
                "The call touches a point on which the text can be read in several ways. Try --reading {}.",
                self.readings_to_try.join(" or --reading ")
            )));
        }
        self.output(&mut text);
        if self.shown.has_fault() {
            text.push(Block::Heading(3, "To replay it".into()));
            text.push(Block::Listing(self.replay.clone()));
        }
        page::leaks(&mut text, &self.shown);
        if !self.libraries.is_empty() {
            let row =
                |fate: &Fate| vec![fate.library.clone(), fate.ending.into(), fate.seen.clone()];
            text.push(Block::Heading(3, "Real libraries".into()));
            text.push(Block::Table(
                ["library", "verdict", "seen"].map(String::from).into(),
                self.libraries.iter().map(row).collect(),
            ));
        }
        page::rules(&mut text, &self.shown);
        text
    }
}

pub(super) fn run(
    args: &Args,
    source: Option<&Path>,
    assumed: &Assumed,
    json: bool,
) -> Result<Status> {
    let settings = &args.settings(assumed);
    interrupt::catch();
    let ranks = args.ranks.unwrap_or(RANKS);
    let most = mpiref_spec_model::limits::RANKS;
    anyhow::ensure!(ranks <= most, "a C program can have at most {most} ranks");
    let targets = if args.libraries.mpi.is_empty() {
        Vec::new()
    } else {
        args.libraries.open()?
    };
    let limits = Limits {
        timeout: args.libraries.timeout,
        is_timed: args.max_executions.is_none(),
    };
    let (exploration, shown) = exploring::explore(source, &args.words, ranks, settings, limits)?;
    let words: Vec<OsString> = source
        .map(Into::into)
        .into_iter()
        .chain(args.words.clone())
        .collect();
    let subject = Subject {
        source,
        words: &args.words,
        ranks,
        takes: if shown.obstacle.is_some() {
            Duration::ZERO
        } else {
            exploration.shortest
        },
    };
    let tried = exploration.shown;
    let others = readings::all().iter().filter(|it| {
        tried.report.disputed.contains(it) && !it.proposal && !settings.readings.contains(it)
    });
    let mut answer = Answer {
        scenario: match source {
            Some(source) => source.display().to_string(),
            None => words
                .iter()
                .map(|word| word.to_string_lossy())
                .collect::<Vec<_>>()
                .join(" "),
        },
        ranks,
        shown,
        executions: exploration.executions,
        exhaustive: exploration.exhaustive,
        replay: exec::replay(ranks, &tried.plan, tried.build, assumed, &words),
        outputs: exploration.outputs,
        sanitized: exploration.was_sanitized,
        readings_to_try: others.map(|reading| reading.name).collect(),
        output: tried.output,
        libraries: targets
            .iter()
            .map(|target| target.run_program(&subject))
            .collect::<Result<_>>()?,
    };
    answer.conclude();
    if json {
        output::print_json(&args.data(assumed, None, &[&answer]))?;
    } else {
        let assumptions = args.assumptions(assumed);
        args.format.print(&answer.document(args, &assumptions))?;
    }
    exec::status(&answer.shown)
}
